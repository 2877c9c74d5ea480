"""One phone's place in the game, which outlasts any one link. It belongs to the game's thread."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from thumbdrive.components import Blur, Event, ScreenReport
from thumbdrive.phones import limits
from thumbdrive.phones.feed import Feed
from thumbdrive.phones.link import Link
from thumbdrive.phones.protocol import Resend


@dataclass(eq=False, slots=True)
class Phone:
    screen: str
    device: str
    name: str = ""
    feed: Feed | None = None  # None while it is away
    heard: float = 0.0
    released: bool = False  # its controls have been let go, and it has been silent since

    @property
    def link(self) -> Link | None:
        return self.feed.link if self.feed else None

    def relay(self, post: Callable[[Event], None], now: float) -> None:
        """Pass on what the page has sent, as from this screen, and let go if it has gone quiet."""
        if self.feed is None:
            return
        link = self.feed.link
        if link.closed:
            self.feed = None
            self.release(post)
            return
        self.heard = link.heard
        silent = now - self.heard > limits.RELEASE_AFTER
        if self.released and (link.inbox or not silent):
            self.released = False
            self.feed.say(Resend(fingers=True))
        count = min(len(link.inbox), limits.EVENTS_PER_FRAME)
        events = [link.inbox.popleft() for _ in range(count)]
        # Each size costs a layout, and only the last one can be seen.
        size = next((event for event in reversed(events) if type(event) is ScreenReport), None)
        for event in events:
            if event is size or type(event) is not ScreenReport:
                post(replace(event, screen=self.screen))
        if silent and not link.inbox:
            self.release(post)

    def release(self, post: Callable[[Event], None]) -> None:
        if not self.released:
            self.released = True
            post(Blur(screen=self.screen))
