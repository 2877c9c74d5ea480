"""The mirror view: pictures of the game from each phone's own camera."""

import io
from collections.abc import Iterable
from typing import TYPE_CHECKING

from thumbdrive.components import Screen
from thumbdrive.devices.opengl import offscreen_context
from thumbdrive.errors import BadInput
from thumbdrive.phones.phone import Phone
from thumbdrive.systems.world import World

if TYPE_CHECKING:
    from thumbdrive.systems.render import Renderer

LONGEST_SIDE = 1024  # px
_QUALITY = 70


class Mirror:
    """Draws at most one picture a frame, for the phone that has waited longest."""

    def __init__(self) -> None:
        self.problem = ""  # why there can be no pictures, once that is known
        self._renderer: Renderer | None = None
        self._served: dict[str, int] = {}  # by screen, the number of its last picture
        self._pictures = 0

    def serve(self, world: World, alpha: float, phones: Iterable[Phone]) -> None:
        waiting = [
            (screen, phone.feed)
            for phone in phones
            if phone.feed and phone.feed.wants_picture and not phone.released
            if (screen := world.find(world.named(Screen, phone.screen), Screen))
            if min(picture_size(screen)) > 0
        ]
        if not waiting or (renderer := self._open()) is None:
            return
        screen, feed = min(waiting, key=lambda pair: self._served.get(pair[0].name, 0))
        self._served[screen.name] = self._pictures = self._pictures + 1
        # The page draws the interface itself, at its full density.
        picture = renderer.picture(world, screen.name, alpha, picture_size(screen), interface=False)
        picture.save(jpeg := io.BytesIO(), "JPEG", quality=_QUALITY)
        feed.picture(jpeg.getvalue())

    def _open(self) -> "Renderer | None":
        if self._renderer is None and not self.problem:
            try:
                ctx = offscreen_context()
            except BadInput as error:
                self.problem = error.cause
            else:
                from thumbdrive.systems.render import Renderer

                self._renderer = Renderer(ctx)
        return self._renderer


def picture_size(screen: Screen) -> tuple[int, int]:
    """One pixel per dp: a phone's every pixel would take nine times the drawing and the Wi-Fi."""
    scale = 1 / max(screen.dp, max(screen.width, screen.height) / LONGEST_SIDE)
    return round(screen.width * scale), round(screen.height * scale)
