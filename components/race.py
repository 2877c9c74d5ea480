"""Laps, places and rivals."""

__all__: list[str] = []
