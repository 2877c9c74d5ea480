"""The trace format: JSON Lines, a header and then events in time order."""

import codecs
import math
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec

from thumbdrive import components
from thumbdrive.components import Command, Event, Turned
from thumbdrive.errors import BadInput
from thumbdrive.files.parsing import parse_json
from thumbdrive.files.reading import convert
from thumbdrive.options import MAX_DURATION, Options

FORMAT = "thumbdrive-trace"
VERSION = 1
MAX_LINE_BYTES = 2**20
MAX_EVENTS_PER_TICK = 100_000


class Header(Options, frozen=True, kw_only=True):
    format: Literal["thumbdrive-trace"]
    version: Literal[1]
    recorded: bool = False  # by a game, which may have been killed in the middle of a line
    files: dict[str, str] = msgspec.field(default_factory=dict)  # the SHA-256 of each, by name


class Entry(NamedTuple):
    tick: int
    line: int
    event: Event


class Codec:
    """Between events and a trace's JSON objects, for the built-in types and a game's own."""

    def __init__(self, own: Iterable[type[Event]] = ()) -> None:
        built_in = (kind for kind in vars(components).values() if isinstance(kind, type))
        self._types: dict[tuple[bool, object], type[Event]] = {}
        for kind in (*(k for k in built_in if issubclass(k, Event)), *own):
            if kind in (Event, Command, Turned):
                continue
            tag = kind.__struct_config__.tag
            if tag is None or tag == "command" or "t" in kind.__struct_fields__:
                raise TypeError(f"{kind.__name__} needs a tag of its own, and no field named t")
            if self._types.setdefault((issubclass(kind, Command), tag), kind) is not kind:
                raise TypeError(f"{kind.__name__} has the tag {tag!r}, which is taken")
        self._known = frozenset(self._types.values())

    def encode(self, t: float, event: Event) -> bytes:
        if type(event) not in self._known:
            raise TypeError(f"To record {type(event).__name__}, list it in its game's events")
        fields = msgspec.to_builtins(event)
        if isinstance(event, Command):
            fields = {"type": "command", "name": fields.pop("type"), **fields}
        return msgspec.json.encode({"t": t, **fields}) + b"\n"

    def decode(self, fields: dict[str, Any], path: Path, line: int) -> Event:
        if is_command := fields.get("type") == "command":
            fields["type"] = fields.pop("name", None)
        tag = fields.get("type")
        kind = self._types.get((is_command, tag)) if isinstance(tag, str) else None
        if kind is None:
            noun, key = ("command", "name") if is_command else ("event type", "type")
            cause = f"the event has no `{key}`" if tag is None else f"unknown {noun} {tag!r:.80}"
            raise BadInput(cause, path, line)
        return convert(fields, kind, path, line)


def tick_of(t: float, tick_rate: int) -> int:
    """The n for which `(n - 1) / tick_rate <= t < n / tick_rate`."""
    tick = math.floor(t * tick_rate) + 1
    # The product can round across a boundary that the quotients do not.
    return tick + (t >= tick / tick_rate) - (t < (tick - 1) / tick_rate)


class Trace:
    """A trace file. It is read a line at a time, so its length costs no memory."""

    def __init__(self, path: Path, codec: Codec) -> None:
        self.path, self._codec = path, codec
        self.cut_off_at: int | None = None  # the line, once it has been reached
        self.header_line, text = next(self._lines(), (1, b""))
        if not text:
            raise BadInput("empty: a trace starts with a header", path, 1)
        fields = self._object(self.header_line, text)
        if fields.get("format") != FORMAT:
            cause = f'not a trace: its header needs "format": "{FORMAT}"'
            raise BadInput(cause, path, self.header_line)
        if (version := fields.get("version", VERSION)) != VERSION:
            cause = f"trace version {version!r:.20}; this release reads version {VERSION}"
            raise BadInput(cause, path, self.header_line)
        self.header = convert(fields, Header, path, self.header_line)

    def __iter__(self) -> Iterator[Entry]:
        last_t, last_tick, crowd = 0.0, 0, 0
        for line, text in self._lines():
            if line == self.header_line:
                continue
            try:
                fields = self._object(line, text)
            except BadInput:
                if not self.header.recorded or text.endswith(b"\n"):
                    raise
                self.cut_off_at = line
                return
            t = fields.pop("t", None)
            if type(t) not in (int, float) or not 0 <= t <= MAX_DURATION:
                raise BadInput(f"`t` must be seconds from 0 to {MAX_DURATION}", self.path, line)
            if t < last_t:
                raise BadInput(f"out of time order: `t` is {t} after {last_t}", self.path, line)
            tick = tick_of(t, self.header.tick_rate)
            last_t, last_tick, crowd = t, tick, crowd + 1 if tick == last_tick else 1
            if crowd > MAX_EVENTS_PER_TICK:
                cause = f"more than the limit of {MAX_EVENTS_PER_TICK:,} events in one tick"
                raise BadInput(cause, self.path, line)
            yield Entry(tick, line, self._codec.decode(fields, self.path, line))

    def _object(self, line: int, text: bytes) -> dict[str, Any]:
        fields = parse_json(text, self.path, line)
        if not isinstance(fields, dict):
            raise BadInput("each line must be a JSON object", self.path, line)
        return fields

    def _lines(self) -> Iterator[tuple[int, bytes]]:
        try:
            if self.path.exists() and not self.path.is_file():
                raise BadInput("not a regular file", self.path)
            with self.path.open("rb") as file:
                for line, text in enumerate(
                    iter(lambda: file.readline(MAX_LINE_BYTES + 2), b""), 1
                ):
                    if len(text.rstrip(b"\r\n")) > MAX_LINE_BYTES:
                        raise BadInput("longer than the limit of 1 MB a line", self.path, line)
                    if (text := text.removeprefix(codecs.BOM_UTF8)).strip():
                        yield line, text
        except OSError as error:
            raise BadInput(error.strerror or str(error), self.path) from None
