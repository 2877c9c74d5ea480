"""Thumbdrive: an ECS runtime for 2D driving games that are played with fingers."""

from thumbdrive.systems import Stage, World, system

__all__ = ["Stage", "World", "system"]
