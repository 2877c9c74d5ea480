"""Commands for the window and its devices."""

__all__: list[str] = []
