"""Who is in: each device keeps its screen, and so its car, from one link to the next."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from thumbdrive.components import MAX_PHONES, Leave, Screen
from thumbdrive.phones import limits
from thumbdrive.phones.feed import Feed, Post
from thumbdrive.phones.link import Link
from thumbdrive.phones.phone import Phone
from thumbdrive.phones.protocol import Bye, Welcome

if TYPE_CHECKING:
    from thumbdrive.session import Session

_SCREENS = [f"phone-{number}" for number in range(1, MAX_PHONES + 1)]


class Roster:
    def __init__(self, session: "Session", post: Post) -> None:
        self.phones: dict[str, Phone] = {}  # by device id
        self._session, self._post = session, post

    @property
    def away(self) -> tuple[str, ...]:
        return tuple(phone.screen for phone in self.phones.values() if phone.feed is None)

    def admit(self, link: Link, now: float) -> bool:
        """Seat a page or turn it away. False if it must wait for a screen to finish leaving."""
        hello = link.hello
        phone = self.phones.get(hello.device)
        if phone is None:
            if len(self.phones) == MAX_PHONES and not self._make_room(now):
                full = Bye(f"The game is full: it takes {MAX_PHONES} phones.", retry=True)
                self._post.letters.append((link, full))
                return True
            if (screen := self._free_screen()) is None:
                return False
            phone = self.phones[hello.device] = Phone(screen, hello.device)
        elif phone.link is not None:
            self._post.letters.append((phone.link, Bye("This phone has joined in another tab.")))
            phone.release(self._session.post)
        name = hello.name or phone.screen.replace("phone-", "Player ")
        if name != phone.name:
            self._session.join(phone.screen, name, phone.device)
        self._session.post(replace(hello.report, screen=phone.screen))
        phone.name, phone.feed, phone.heard = name, Feed(link, self._post), now
        phone.released = False
        phone.feed.say(Welcome(phone.screen, name))
        return True

    def relay(self, now: float) -> None:
        for phone in list(self.phones.values()):
            phone.relay(self._session.post, now)
            if phone.feed is None and now - phone.heard > limits.FORGET_AFTER:
                self.remove(phone)

    def remove(self, phone: Phone) -> None:
        del self.phones[phone.device]
        self._session.post(Leave(screen=phone.screen))

    def _make_room(self, now: float) -> bool:
        absent = [phone for phone in self.phones.values() if phone.feed is None]
        longest = min(absent, key=lambda phone: phone.heard, default=None)
        if longest is None or now - longest.heard < limits.GIVE_WAY_AFTER:
            return False
        self.remove(longest)
        return True

    def _free_screen(self) -> str | None:
        taken = {phone.screen for phone in self.phones.values()}
        taken.update(screen.name for _, screen in self._session.world.each(Screen))
        return next((screen for screen in _SCREENS if screen not in taken), None)
