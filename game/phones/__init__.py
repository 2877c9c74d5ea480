"""Phones as screens, over the local network."""
