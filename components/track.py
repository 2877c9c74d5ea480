"""A circuit, as data."""

__all__: list[str] = []
