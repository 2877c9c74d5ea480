"""The demo game, built on the public API alone."""

from thumbdrive import Game

GAME = Game(start="race", settings={"touch_controls": True, "handbrake": "hold"})
