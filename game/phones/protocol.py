"""What a page and the game say to each other, and the reader that holds a phone to it."""

from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

from thumbdrive.components import (
    WINDOW,
    Blur,
    DisplayItem,
    Event,
    PointerCancel,
    PointerDown,
    PointerMove,
    PointerUp,
    ScreenReport,
    Tilt,
)
from thumbdrive.phones import limits

T = TypeVar("T")
Count = Annotated[int, Meta(ge=0, lt=2**53)]


class Hello(Struct, frozen=True, tag="hello", forbid_unknown_fields=True):
    """A phone's first message. Each later one is a list of events and beats."""

    name: Annotated[str, Meta(max_length=64)]
    # It keys saved data, so it is spelt the same on every file system.
    device: Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
    report: ScreenReport


class Beat(Struct, frozen=True, tag="beat", forbid_unknown_fields=True, gc=False):
    """The page is alive, and has had this many display updates and pictures on this link."""

    updates: Count = 0
    pictures: Count = 0


PhoneEvent = PointerDown | PointerMove | PointerUp | PointerCancel | Tilt | ScreenReport | Blur


class Welcome(Struct, frozen=True, tag="welcome"):
    screen: str
    name: str


class Update(Struct, frozen=True, tag="update"):
    """The display list is now `length` long, and these items of it have changed."""

    length: int
    items: list[tuple[int, DisplayItem]]
    tilt: bool  # whether the sensor should run
    mirror: bool  # whether pictures lie beneath the list


class Resend(Struct, frozen=True, tag="resend"):
    """The game has forgotten the phone's tilt, and perhaps the fingers that it still has down."""

    fingers: bool


class Vibrate(Struct, frozen=True, tag="vibrate"):
    milliseconds: int


class Rename(Struct, frozen=True, tag="rename"):
    pass


class Alive(Struct, frozen=True, tag="alive"):
    pass


class Bye(Struct, frozen=True, tag="bye"):
    reason: str
    retry: bool = False  # whether the page should reconnect by itself


ToPhone = Welcome | Update | Resend | Vibrate | Rename | Alive | Bye

# A game's display items may hold NumPy's numbers.
_encoder = msgspec.json.Encoder(enc_hook=float)
_hello = msgspec.json.Decoder(Hello)
_batch = msgspec.json.Decoder(list[PhoneEvent | Beat])


def encode(message: ToPhone) -> str:
    return _encoder.encode(message).decode()


class Refused(Exception):
    """The phone broke the protocol or a limit, and is dropped."""


class Reader:
    """Reads one connection's messages. Anything but a result is `Refused`."""

    def __init__(self) -> None:
        self.beat = Beat()  # the latest
        self._messages = limits.Allowance(limits.MESSAGES)
        self._events = limits.Allowance(limits.EVENTS)
        self._pointers: set[int] = set()

    def hello(self, message: str) -> Hello:
        hello = _decode(_hello, message)
        self._check(hello.report)
        # Control characters could break a line, reverse its neighbours or drive a terminal.
        name = "".join(filter(str.isprintable, " ".join(hello.name.split())))
        return msgspec.structs.replace(hello, name=name[: limits.NAME_LENGTH].strip())

    def events(self, message: str, now: float) -> list[Event]:
        if not self._messages.spend(1, now):
            raise Refused(f"more than {limits.MESSAGES.per_second} messages a second")
        batch = _decode(_batch, message)
        if not self._events.spend(len(batch), now):
            raise Refused(f"more than {limits.EVENTS.per_second} events a second")
        events: list[Event] = []
        for item in batch:
            if isinstance(item, Beat):
                self.beat = item
            else:
                self._check(item)
                events.append(item)
        return events

    def _check(self, event: PhoneEvent) -> None:
        if event.screen != WINDOW:  # the default; the game fills in the phone's own
            raise Refused("an event may not name a screen")
        if isinstance(event, Tilt):
            return
        if isinstance(event, ScreenReport):
            if max(event.width, event.height) > limits.SCREEN_PIXELS:
                raise Refused(f"a screen of more than {limits.SCREEN_PIXELS} pixels on a side")
            if event.no_tilt and not event.no_tilt.isprintable():
                raise Refused("control characters in `no_tilt`")
        elif isinstance(event, Blur):
            self._pointers.clear()
        elif not 0 <= event.id < 2**31:
            raise Refused("a pointer id outside 0 to 2**31")
        elif isinstance(event, PointerDown):
            self._pointers.add(event.id)
            if len(self._pointers) > limits.POINTERS:
                raise Refused(f"more than {limits.POINTERS} pointers at once")
        elif not isinstance(event, PointerMove):
            self._pointers.discard(event.id)


def _decode(decoder: "msgspec.json.Decoder[T]", message: str) -> T:
    if len(message) > limits.MESSAGE_BYTES:
        raise Refused(f"a message of more than {limits.MESSAGE_BYTES} bytes")
    try:
        return decoder.decode(message)
    except RecursionError:
        raise Refused("a message that is nested too deeply") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refused(str(error)[:200]) from None
