"""What the renderer tells RENDER systems."""

__all__: list[str] = []
