"""Remakes every shipped image and sound, or the folders named: `... cars sounds`."""

import sys

from thumbdrive.assets import FOLDER
from thumbdrive.assets.source.cars import cars
from thumbdrive.assets.source.ground import grounds
from thumbdrive.assets.source.icons import icons
from thumbdrive.assets.source.props import props
from thumbdrive.assets.source.sheet import save

IMAGES = {"cars": cars, "ground": grounds, "props": props, "ui": icons}

for folder in sys.argv[1:] or IMAGES:
    for name, image in IMAGES[folder]():
        save(image, FOLDER / "images" / folder / f"{name}.png")
