"""Plays a trace back through a game."""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

import msgspec

from thumbdrive.components import FileUsed
from thumbdrive.definitions import Game, Plugin
from thumbdrive.errors import BadInput
from thumbdrive.files.saved import SavedData
from thumbdrive.files.trace import Codec, Entry, Trace
from thumbdrive.options import Options
from thumbdrive.session import Session
from thumbdrive.systems import System

log = logging.getLogger("thumbdrive")


class Replay:
    """The whole file is checked first, so a bad last line is refused before any tick is run."""

    def __init__(
        self,
        path: Path | str,
        game: Game | None = None,
        plugins: Iterable[Plugin] = (),
        saved: SavedData | None = None,
        extra_systems: Iterable[System] = (),
    ) -> None:
        self.path = Path(path)
        self._game, self._plugins = game or Game(), tuple(plugins)
        self._saved, self._extra = saved, tuple(extra_systems)
        self._next: Entry | None = None
        events = (kind for part in (self._game, *self._plugins) for kind in part.events)
        self.trace = Trace(self.path, Codec(events))
        header = self.trace.header
        last_event = max((entry.tick for entry in self.trace), default=0)
        self.last_tick = max(last_event, round((header.duration or 0) * header.tick_rate))
        if self.trace.cut_off_at:
            line = self.trace.cut_off_at
            log.warning("%s, line %d: cut off; replaying the lines before it", self.path, line)
        self._begin()
        for name, digest in header.files.items():
            self._compare(name, digest)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.session.close()

    @property
    def tick(self) -> int:
        return self.session.tick

    @property
    def finished(self) -> bool:
        # A recording says itself where it ends: its player may have gone on to another race.
        early = not self.trace.header.recorded and self.session.race_over
        return early or self.tick >= self.last_tick or self.session.finished

    def step(self) -> bool:
        """Run the next tick. False if there is none."""
        if self.finished:
            return False
        entries = []
        while self._next and self._next.tick <= self.tick + 1:
            entries.append(self._next)
            self._next = next(self._entries, None)
        self.session.step([entry.event for entry in entries])
        refused = {id(rejection.event): rejection.reason for rejection in self.session.rejected}
        for _, line, event in entries:
            if id(event) in refused:
                raise BadInput(refused[id(event)], self.path, line)
            if type(event) is FileUsed:
                self._compare(event.name, event.sha256)
        return True

    def restart(self) -> None:
        """Go back to the start. A copied physics space diverges, so seeking re-runs the trace."""
        self.session.close()
        self._begin()

    def _begin(self) -> None:
        fields: dict[str, Any] = {**msgspec.structs.asdict(self.trace.header), "duration": None}
        options = Options(**{name: fields[name] for name in Options.__struct_fields__})
        try:
            self.session = Session(
                self._game,
                options,
                self._plugins,
                self._saved,
                base=self.path.parent,
                extra_systems=self._extra,
                replaying=True,
            )
        except BadInput as error:
            raise BadInput(str(error), self.path, self.trace.header_line) from None
        self._entries = iter(self.trace)
        self._next = next(self._entries, None)

    def _compare(self, name: str, digest: str) -> None:
        if (now := self.session.hashes.get(name)) != digest:
            what = "has changed since the recording" if now else "was recorded but is not loaded"
            log.warning("%s: %r %s, so the replay may differ", self.path, name[:200], what)
