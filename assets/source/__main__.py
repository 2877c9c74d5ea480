"""Remakes every shipped image and sound, or the folders named: `... cars sounds`."""

import sys

from thumbdrive.assets import FOLDER
from thumbdrive.assets.source.cars import cars
from thumbdrive.assets.source.ground import grounds
from thumbdrive.assets.source.icons import icons
from thumbdrive.assets.source.props import props
from thumbdrive.assets.source.sheet import save
from thumbdrive.assets.source.sounds import save_sound, sounds

IMAGES = {"cars": cars, "ground": grounds, "props": props, "ui": icons}


def main(folders: list[str]) -> None:
    known = [*IMAGES, "sounds"]
    if not set(folders) <= set(known):
        sys.exit(f"Name any of {', '.join(known)}, or none for all.")
    for folder in folders or known:
        if folder == "sounds":
            for name, samples in sounds():
                save_sound(samples, FOLDER / folder / f"{name}.wav")
        else:
            for name, image in IMAGES[folder]():
                save(image, FOLDER / "images" / folder / f"{name}.png")


if __name__ == "__main__":
    main(sys.argv[1:])
