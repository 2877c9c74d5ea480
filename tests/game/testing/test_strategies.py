from hypothesis import find, given, settings

from thumbdrive.components import DriveInput, PointerDown, ScreenReport
from thumbdrive.testing import Rig
from thumbdrive.testing.strategies import hostile_touches


@settings(max_examples=25)
@given(hostile_touches(targets=[(1200, 100), (80, 80)]))
def test_a_hostile_sequence_ends_with_nothing_held(ticks):
    with Rig(handbrake="hold") as rig:
        for events in ticks:
            rig.send(*events)
            rig.step()
        assert rig.state["pointers"] == {}
        rig.wait(0.25)
        assert rig.drive == DriveInput()


def test_hostile_sequences_reuse_ids_hit_targets_and_resize():
    def hostile(ticks):
        events = [event for tick in ticks for event in tick]
        downs = [event for event in events if isinstance(event, PointerDown)]
        return (
            len({down.id for down in downs}) < len(downs)
            and any((down.x, down.y) == (77, 99) for down in downs)
            and any(isinstance(event, ScreenReport) for event in events)
        )

    generate_only = settings(phases=["generate"])
    assert hostile(find(hostile_touches(targets=[(77, 99)]), hostile, settings=generate_only))
