"""Gestures, as typed events."""

__all__: list[str] = []
