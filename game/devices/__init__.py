"""The window and what feeds it."""
