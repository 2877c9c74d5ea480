"""The demo game, built on the public API alone."""
