"""What goes down one link. Nothing queues: a page that is behind skips to the newest."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from thumbdrive.components import DisplayItem, Image
from thumbdrive.phones.link import Link, Outgoing
from thumbdrive.phones.protocol import ToPhone, Update, Vibrate, encode
from thumbdrive.systems.render.images import image_path

_UNREAD_UPDATES = 24  # more than a healthy page gets between two of its beats


@dataclass(slots=True)
class Post:
    """What the game's thread has for the server's: this frame's messages, and files to offer."""

    files: dict[str, Path]
    letters: list[tuple[Link, Outgoing]] = field(default_factory=list)
    _images: dict[str, str] = field(default_factory=dict)

    def offer(self, image: str) -> str:
        """The name by which a page can fetch an image. It tells nothing of where that is kept."""
        if (public := self._images.get(image)) is None:
            public = self._images[image] = f"image-{len(self._images)}.png"
            self.files[public] = image_path(image)
        return public


class Feed:
    def __init__(self, link: Link, post: Post) -> None:
        self.link, self._post = link, post
        self._items: list[DisplayItem] = []
        self._modes: tuple[bool, bool] | None = None
        self._updates = self._pictures = self._vibration = 0

    @property
    def wants_picture(self) -> bool:
        """Whether the page shows the mirror, and has drawn the last picture that it was sent."""
        return bool(self._modes and self._modes[1]) and self.link.beat.pictures >= self._pictures

    def say(self, message: ToPhone) -> None:
        self._post.letters.append((self.link, encode(message)))

    def vibrate(self, milliseconds: int) -> None:
        """A pile-up has a hit in every tick. Only the hardest of a frame's is sent."""
        self._vibration = max(self._vibration, milliseconds)

    def picture(self, jpeg: bytes) -> None:
        self._pictures += 1
        self._post.letters.append((self.link, jpeg))

    def show(self, items: Sequence[DisplayItem], *, tilt: bool, mirror: bool) -> None:
        """Send the items that differ from what the page has, if it is keeping up."""
        vibration, self._vibration = self._vibration, 0
        if self._updates - self.link.beat.updates >= _UNREAD_UPDATES:
            return
        if vibration:
            self.say(Vibrate(vibration))
        old = self._items
        if items == old and (tilt, mirror) == self._modes:
            return
        changed = [
            (index, self._public(item))
            for index, item in enumerate(items)
            if index >= len(old) or item != old[index]
        ]
        self._items, self._modes = list(items), (tilt, mirror)
        self._updates += 1
        self.say(Update(len(items), changed, tilt, mirror))

    def _public(self, item: DisplayItem) -> DisplayItem:
        return replace(item, name=self._post.offer(item.name)) if type(item) is Image else item
