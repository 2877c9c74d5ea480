"""The error for anything that the user, not the program, has to put right."""

from pathlib import Path


class BadInput(Exception):
    """The command line prints this as one line, with no traceback, and exits with status 2."""

    def __init__(self, cause: str, path: Path | str | None = None, line: int | None = None) -> None:
        self.cause, self.path, self.line = cause, path, line
        place = [str(path)] if path is not None else []
        place += [f"line {line}"] if line is not None else []
        super().__init__(f"{', '.join(place)}: {cause}" if place else cause)
