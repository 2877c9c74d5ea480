"""The on-screen driving controls."""

__all__: list[str] = []
