"""Phones as screens."""

__all__: list[str] = []
