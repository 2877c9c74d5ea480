"""One page's connection: all that the server's thread and the game's thread share about it."""

from collections import deque
from dataclasses import dataclass, field

from thumbdrive.components import Event
from thumbdrive.phones.protocol import Beat, Bye, Hello

Outgoing = str | bytes | Bye  # encoded JSON, a picture, or the last word


@dataclass(eq=False, slots=True)
class Link:
    """The server's thread writes every field. The game's reads them and empties `inbox`."""

    hello: Hello
    heard: float  # time.monotonic() of the last message
    inbox: deque[Event] = field(default_factory=deque)
    beat: Beat = field(default_factory=Beat)
    closed: bool = False
