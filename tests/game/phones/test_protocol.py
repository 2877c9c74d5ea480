"""The reader of a phone's messages."""

import json
import math
import random
from typing import get_args

import msgspec
import pytest

from thumbdrive.components import WINDOW, PointerDown, Tilt
from thumbdrive.phones import limits
from thumbdrive.phones.protocol import Beat, PhoneEvent, Reader, Refused

REPORT = {"type": "screen", "width": 844, "height": 390, "dpi": 480, "safe": [47, 21, 750, 369]}
HELLO = {"type": "hello", "name": "Ada", "device": "0f" * 16, "report": REPORT}
BATCH = [
    {"type": "down", "id": 1, "x": 10.5, "y": 20},
    {"type": "move", "id": 1, "x": 12, "y": -3},
    {"type": "up", "id": 1, "x": 12, "y": -3},
    {"type": "cancel", "id": 2},
    {"type": "tilt", "x": 0.25, "y": -0.5, "z": -0.8},
    {"type": "blur"},
    REPORT | {"no_tilt": "No sensor"},
    {"type": "beat", "updates": 3, "pictures": 1},
]


def read(*events, reader=None, now=0.0):
    return (reader or Reader()).events(json.dumps(events), now)


def test_a_batch_becomes_trace_events_and_its_beat_is_kept_apart():
    reader = Reader()
    events = read(*BATCH, reader=reader)
    assert (len(events), events[0], events[4]) == (
        7,
        PointerDown(1, 10.5, 20),
        Tilt(0.25, -0.5, -0.8),
    )
    assert reader.beat == Beat(3, 1)


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        ({"type": "command", "name": "quit"}, "'command'"),
        ({"type": "spawn", "name": "a", "x": 0, "y": 0, "heading": 0, "car": "a.toml"}, "'spawn'"),
        ({"type": "key", "key": "ESCAPE", "pressed": True}, "'key'"),
        ({"type": "leave"}, "'leave'"),
        (HELLO, "'hello'"),
        ({"type": "blur", "screen": "phone-2"}, "may not name a screen"),
        ({"type": "blur", "t": 1}, "unknown field `t`"),
        ({"type": "tilt", "x": math.nan}, "malformed"),
        ({"type": "move", "id": 1, "x": math.inf, "y": 0}, "malformed"),
        ({"type": "move", "id": 1, "x": 1e300, "y": 0}, r"\.x"),
        ({"type": "cancel", "id": 2**70}, "pointer id"),
        (REPORT | {"width": limits.SCREEN_PIXELS + 1}, "8192 pixels"),
        (REPORT | {"dpi": 0}, "dpi"),
        (REPORT | {"no_tilt": "\x1b[2J"}, "control characters"),
    ],
)
def test_anything_else_is_refused_with_its_cause(event, cause):
    with pytest.raises(Refused, match=cause):
        read(event)


def test_deep_nesting_is_refused():
    with pytest.raises(Refused):
        Reader().events('[{"x":' + "[" * 4000, 0)


def test_the_pointer_limit_counts_only_those_that_are_down():
    reader = Reader()
    downs = [{"type": "down", "id": id, "x": 0, "y": 0} for id in range(limits.POINTERS + 2)]
    read(*downs[:-2], {"type": "blur"}, *downs[2:], {"type": "cancel", "id": 2}, reader=reader)
    read(downs[0], reader=reader)
    with pytest.raises(Refused, match="16 pointers"):
        read(downs[1], reader=reader)


def test_ten_fingers_and_tilt_are_within_the_rates_even_after_a_two_second_stall():
    reader = Reader()
    batch = [{"type": "move", "id": id, "x": 0, "y": 0} for id in range(10)] + [BATCH[4]]
    arrivals = [2.0] * 240 + [2 + frame / 120 for frame in range(1200)]
    assert sum(len(read(*batch, reader=reader, now=now)) for now in arrivals) == 11 * 1440


@pytest.mark.parametrize(("size", "cause"), [(0, "300 messages"), (50, "1500 events")])
def test_a_sustained_flood_is_refused(size, cause):
    reader = Reader()
    with pytest.raises(Refused, match=cause):
        for count in range(2000):
            read(*[BATCH[4]] * size, reader=reader, now=count / 600)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Zoë \t Ng\n", "Zoë Ng"),
        ("<b>[red]{0}", "<b>[red]{0}"),
        ("\x1b[2Ja\u202eb\0", "[2Jab"),
        ("名前" * 20, "名前" * 8),
    ],
)
def test_a_name_keeps_its_printable_text(typed, kept):
    assert Reader().hello(json.dumps(HELLO | {"name": typed})).name == kept


@pytest.mark.parametrize("device", ["", "../" * 10 + "ab", "0F" * 16, "0f" * 16 + "\n", 7])
def test_a_device_id_is_thirty_two_hex_digits(device):
    with pytest.raises(Refused, match="device"):
        Reader().hello(json.dumps(HELLO | {"device": device}))


SPLINTERS = [
    *'{}[]",:-.\\\0é\ud800',
    *("1e999", "NaN", "-0", "null", "true", "9" * 400, "[" * 1500, '"\\ud800"', '"\\u0000"'),
    *('"screen":"window",', '"type":"beat",', '"kind":"mouse",', '"button":"right",', "1e-320"),
]


def mangled(chance, text):
    for _ in range(chance.choice([1, 1, 2, 5])):
        start = chance.randrange(len(text) + 1)
        elsewhere = chance.randrange(len(text) + 1)
        piece = chance.choice([chance.choice(SPLINTERS), text[elsewhere : elsewhere + 12], "", "7"])
        text = text[:start] + piece + text[start + chance.choice([0, 0, 1, 3]) :]
    return text


def fuzz(seed, rounds):
    """The events that got through. Nothing but `Refused` may be raised."""
    chance, accepted = random.Random(seed), []
    for _ in range(rounds):
        try:
            if chance.random() < 0.3:
                hello = Reader().hello(mangled(chance, json.dumps(HELLO)))
                assert hello.name.isprintable()
                accepted.append(hello.report)
            else:
                batch = json.dumps(chance.sample(BATCH, 2))
                accepted += Reader().events(mangled(chance, batch), 0)
        except Refused as refusal:
            msgspec.json.encode(str(refusal))  # it is sent to the page
    return accepted


def test_a_mangled_message_is_refused_or_is_safe_to_play(rig):
    events = fuzz(seed=1, rounds=6000)
    assert {type(event) for event in events} == set(get_args(PhoneEvent))
    assert {event.screen for event in events} == {WINDOW}
    for event in events[:400]:
        rig.session.step([event])
        rig.session.present()
    json.dumps(rig.session.state(), allow_nan=False)
