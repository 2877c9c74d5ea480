"""The scripts that make the shipped images and sounds: `python -m thumbdrive.assets.source`."""
