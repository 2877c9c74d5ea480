"""Phones as screens, over the local network."""

from thumbdrive.phones.phones import DEFAULT_PORT, Phones

__all__ = ["DEFAULT_PORT", "Phones"]
