"""Any order of input, thrown at the whole pipeline."""

import math
from dataclasses import astuple

import msgspec
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from thumbdrive import add_build_toolbar, add_card
from thumbdrive.components import (
    CONTROLLERS,
    Arm,
    Blur,
    CancelLayout,
    DeadZones,
    DriveInput,
    FinishLayout,
    GestureAnchor,
    LookAt,
    Modal,
    Orbiting,
    Placed,
    Pointer,
    PointerCancel,
    PointerDown,
    PointerMove,
    Pointers,
    PointerUp,
    Pressed,
    RestoreLayout,
    ReturnCamera,
    Screen,
    SetCanControl,
    SetController,
    SetPaused,
    SetTouchControls,
    ShowPanel,
    Spawn,
    TakeCar,
    ToggleLayout,
    Widget,
)
from thumbdrive.testing import Rig
from thumbdrive.testing.strategies import resizes, touch_events

MODES = [Arm("build"), Arm("demolish"), Arm(), ToggleLayout(), CancelLayout(), FinishLayout()]
COMMANDS = [
    *(kind(on) for kind in (SetTouchControls, SetCanControl, SetPaused) for on in (False, True)),
    *(TakeCar(name) for name in ("player", "other", None)),
    RestoreLayout(),
    ReturnCamera(),
    LookAt((0, 0), 60),
]


class HostileInput(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.rig = rig = Rig(handbrake="hold", camera="free")
        add_build_toolbar(rig.world)
        add_card(rig.world)
        rig.world.spawn(Widget("dialog", (300, 200), z=50, visible=False), Modal())
        self.owners, self.down = {}, set()
        rig.session.listeners.append(self.follow_owners)
        rig.send(Spawn("other", 12, 0, 0))
        rig.step()

    def teardown(self):
        self.rig.session.close()

    def follow_owners(self, world):
        for pointer in world.events(Pointer):
            if pointer.phase == "press":
                assert pointer.id not in self.owners, "the old owner was not told"
                self.owners[pointer.id] = pointer.owner
            else:
                assert self.owners[pointer.id] == pointer.owner
                if pointer.phase != "move":
                    del self.owners[pointer.id]

    def send(self, *events):
        self.down |= {event.id for event in events if isinstance(event, PointerDown)}
        self.rig.send(*events)
        self.rig.step()

    def live(self):
        return list(self.rig.world.get(self.rig.screen, Pointers).live.values())

    def shown(self):
        return [placed.rect.centre for _, placed in self.rig.world.each(Placed) if placed.shown]

    def any_touch(self):
        screen = self.rig.world.get(self.rig.screen, Screen)
        return touch_events((screen.width, screen.height), self.shown())

    def change(self, data, event):
        """The change lands in one tick with up to two touches, in any order."""
        touches = data.draw(st.lists(self.any_touch(), max_size=2))
        self.send(*data.draw(st.permutations([event, *touches])))

    @initialize(controller=st.sampled_from(CONTROLLERS))
    def choose(self, controller):
        self.send(SetController(controller))

    @rule(data=st.data())
    def touch(self, data):
        self.send(*data.draw(st.lists(self.any_touch(), min_size=1, max_size=5)))

    @precondition(shown)
    @rule(data=st.data(), id=st.integers(0, 5))
    def press_a_widget(self, data, id):
        self.send(PointerDown(id, *data.draw(st.sampled_from(self.shown()))))
        self.rig.step(3)

    @precondition(live)
    @rule(data=st.data())
    def slide(self, data):
        steps = st.integers(-150, 150)
        moved = [(p, p.x + data.draw(steps), p.y + data.draw(steps)) for p in self.live()]
        self.send(*(PointerMove(p.id, x, y, p.kind, p.button) for p, x, y in moved))

    @rule(data=st.data(), report=resizes())
    def resize(self, data, report):
        self.change(data, report)

    @rule(data=st.data(), panel=st.sampled_from(["dialog", "settings"]), visible=st.booleans())
    def show_modal(self, data, panel, visible):
        self.change(data, ShowPanel(panel, visible))

    @rule(data=st.data(), command=st.sampled_from(MODES))
    def change_mode(self, data, command):
        self.change(data, command)

    @rule(data=st.data(), controller=st.sampled_from(CONTROLLERS))
    def switch_controller(self, data, controller):
        self.change(data, SetController(controller))

    @rule(data=st.data(), command=st.sampled_from(COMMANDS))
    def command(self, data, command):
        self.change(data, command)

    @precondition(lambda self: self.rig.camera.mode == "free")
    @rule(
        data=st.data(), id=st.integers(6, 7), x=st.integers(0, 1280), ticks=st.sampled_from([1, 70])
    )
    def still_fingers_never_move_the_camera(self, data, id, x, ticks):
        """Not by repeating their positions, nor as another lands among them or is cancelled."""
        self.rig.step()
        before = self.rig.camera
        self.send(*(PointerMove(p.id, p.x, p.y, p.kind, p.button) for p in self.live()))
        self.send(PointerDown(id, x, 400))
        self.rig.step(ticks)
        self.send(PointerCancel(data.draw(st.sampled_from(sorted(self.down)))))
        assert self.rig.camera == before

    @rule(blur=st.booleans())
    def input_returns_to_zero_once_everything_is_released(self, blur):
        rig = self.rig
        self.send(*([Blur()] if blur else [PointerUp(id, -9, -9) for id in sorted(self.down)]))
        self.down.clear()
        rig.wait(0.25)
        assert self.owners == {}
        assert not any(
            rig.world.each(kind) for kind in (GestureAnchor, DeadZones, Orbiting, Pressed)
        )
        if not rig.settings.auto_throttle and rig.settings.handbrake == "hold":
            assert all(drive == DriveInput() for _, drive in rig.world.each(DriveInput))

    @invariant()
    def each_pointer_has_one_owner(self):
        assert {pointer.id: pointer.owner for pointer in self.live()} == self.owners

    @invariant()
    def only_the_worlds_pointers_are_in_its_gesture(self):
        anchor = self.rig.world.find(self.rig.screen, GestureAnchor)
        held = {p.id for p in self.live() if p.owner == self.rig.screen and p.button == "left"}
        assert set(anchor.ids if anchor else ()) == held

    @invariant()
    def every_output_is_finite_and_in_range(self):
        self.rig.session.present()
        camera, state = self.rig.camera, self.rig.state
        assert 8 <= camera.distance <= 1000 and -180 < camera.angle <= 180
        assert all(map(math.isfinite, astuple(camera)[:4]))
        assert b"null" not in msgspec.json.encode([state["container"], state["controls"]])
        for _, drive in self.rig.world.each(DriveInput):
            steer, *pedals = drive.as_dict().values()
            assert -1 <= steer <= 1 and all(0 <= pedal <= 1 for pedal in pedals)


TestHostileInput = HostileInput.TestCase
TestHostileInput.settings = settings(max_examples=40, stateful_step_count=40)
