"""The game in a window."""

from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING

from thumbdrive.components import (
    WINDOW,
    Event,
    Key,
    KeyClaim,
    Notice,
    Orbiting,
    Rect,
    Screen,
    Settings,
    SimulateDevice,
)
from thumbdrive.devices import simulator_art
from thumbdrive.devices.frames import RESERVED_KEYS, run_frames
from thumbdrive.devices.gamepads import Gamepads
from thumbdrive.devices.inspector import Inspector
from thumbdrive.devices.opengl import open_window
from thumbdrive.devices.presenter import Presenter
from thumbdrive.devices.simulator import Simulator
from thumbdrive.devices.window_input import WindowInput
from thumbdrive.files.devices import Device, load_device
from thumbdrive.session import Session
from thumbdrive.systems.input.gate_keys import bindings_of
from thumbdrive.systems.world import World

if TYPE_CHECKING:
    import arcade


def run_window(
    session: Session, device: str | Path | None = None, size: tuple[int, int] = (1280, 720)
) -> None:
    """Play until the game quits or the window is closed, then close the session.

    `device` is a profile's name or file, to start inside the device simulator. After an error the
    session is left open, so that its trace can still be kept.
    """
    profile = None if device is None else load_device(device)
    with closing(open_window(size, session.game.title)) as window, ExitStack() as cleanup:
        inspector = Inspector()
        run_frames(window, _Play(window, session, profile, inspector, cleanup), inspector)
    session.close()


class _Play:
    def __init__(
        self,
        window: "arcade.Window",
        session: Session,
        device: Device | None,
        inspector: Inspector,
        cleanup: ExitStack,
    ) -> None:
        self._window, self._session, self._inspector = window, session, inspector
        self._cleanup = cleanup
        self._presenter = Presenter(window, inspector)
        self._simulator = Simulator(self._post, device)
        self._input = cleanup.enter_context(closing(WindowInput(window, self._simulator.handle)))
        self._gamepads: Gamepads | None = None
        self._cursor_shown = True
        self._started = False
        session.listeners.append(self._follow_game)

    @property
    def world(self) -> World:
        return self._session.world

    @property
    def finished(self) -> bool:
        return self._session.finished

    def settle(self) -> None:
        from thumbdrive.devices.sound import Sound

        self._input.listen_for_touch()
        session, enter = self._session, self._cleanup.enter_context
        sound = enter(closing(Sound()))
        self._gamepads = enter(closing(Gamepads(session.post)))
        session.listeners += [self._gamepads.rumble, sound.after_tick]
        session.frame_listeners.append(
            lambda world: sound.hush() if self._inspector.holding else sound.after_frame(world)
        )

    def update(self, seconds: float) -> None:
        session = self._session
        self._input.poll()
        if self._simulator.device:
            self._simulator.keep_clear(self._presenter.beside_inspector(self._presenter.area).x)
            self._simulator.update(seconds, _wants_tilt(self.world), _keys_in_use(self.world))
        if not self._started:
            self._started = True
            session.step()  # so that the first frame is laid out for this window
        elif self._inspector.holding:
            for _ in range(self._inspector.take_steps()):
                session.step()
        else:
            session.advance(seconds)
        if (shown := not self.world.each(Orbiting)) != self._cursor_shown:
            self._cursor_shown = shown
            self._window.set_mouse_visible(shown)

    def draw(self) -> None:
        self._session.present()
        world, presenter, simulator = self.world, self._presenter, self._simulator
        device, layout = simulator.device, simulator.layout
        screen = world.named(Screen, WINDOW)
        assert screen is not None
        if device is None or layout is None:
            view = presenter.fit(world, screen, presenter.area)
            presenter.draw_screen(world, screen, self._session.alpha, view)
        else:
            view = presenter.fit(world, screen, Rect(*layout.viewport.area))
            presenter.draw_items(simulator_art.body_items(device, layout))
            presenter.draw_screen(world, screen, self._session.alpha, view)
            presenter.draw_items(
                simulator_art.hardware_items(device, simulator.orientation, layout)
                + simulator_art.help_items(simulator, device, layout)
                + simulator_art.finger_items(simulator.fingers, view)
            )
        if self._inspector.open:
            presenter.draw_inspector(world, screen, self._devices(), presenter.area)

    def _post(self, event: Event) -> None:
        if not (isinstance(event, Key) and event.key in RESERVED_KEYS):
            self._session.post(event)

    def _follow_game(self, world: World) -> None:
        if world.tick == 1:
            self._simulator.change_scene()
        for command in world.events(SimulateDevice):
            if command.screen != WINDOW:
                continue
            if command.value is None or command.value in self._simulator.devices():
                self._simulator.show(command.value)
            else:
                self._session.post(Notice(f"There is no device named {command.value!r}"))

    def _devices(self) -> list[str]:
        found = [f"keyboard, mouse{', any touchscreen' if self._input.multi_touch else ''}"]
        if device := self._simulator.device:
            found.append(f"simulator: {device.title}")
        pads = self._gamepads.names if self._gamepads else {}
        return found + [f"pad-{number}: {name}" for number, name in pads.items()]


def _wants_tilt(world: World) -> bool:
    settings = world.find(world.named(Screen, WINDOW), Settings) or Settings()
    return settings.touch_controls and settings.controller == "tilt"


def _keys_in_use(world: World) -> set[str]:
    bound = [keys for _, mine in world.each(Settings) for keys in bindings_of(mine).values()]
    return set().union(*bound, *(claim.keys or () for _, claim in world.each(KeyClaim)))
