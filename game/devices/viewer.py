"""A replay in a window."""

from contextlib import closing
from typing import TYPE_CHECKING

from thumbdrive.components import DisplayItem, Pane, Pointers, Screen
from thumbdrive.devices.frames import run_frames
from thumbdrive.devices.inspector import Inspector
from thumbdrive.devices.opengl import open_window
from thumbdrive.devices.playback import Playback
from thumbdrive.devices.presenter import Presenter, screens_in
from thumbdrive.devices.shapes import ACCENT, finger
from thumbdrive.devices.simulated_fingers import FINGER_RADIUS
from thumbdrive.devices.transport import Transport
from thumbdrive.devices.viewport import Viewport
from thumbdrive.devices.window_input import WindowInput
from thumbdrive.replay import Replay
from thumbdrive.systems.world import World

if TYPE_CHECKING:
    import arcade

    from thumbdrive.devices.sound import Sound


def run_viewer(replay: Replay, size: tuple[int, int] = (1280, 796)) -> None:
    """Show a replay until the window is closed, then close the replay."""
    with replay:
        transport = Transport(playback := Playback(replay))
        with (
            closing(open_window(size, f"{replay.session.game.title}: replay")) as window,
            closing(WindowInput(window, transport.handle)) as window_input,
        ):
            inspector = Inspector()
            with closing(_Watch(window, window_input, playback, transport, inspector)) as show:
                run_frames(window, show, inspector)


class _Watch:
    def __init__(
        self,
        window: "arcade.Window",
        window_input: WindowInput,
        playback: Playback,
        transport: Transport,
        inspector: Inspector,
    ) -> None:
        self._input, self._playback, self._transport = window_input, playback, transport
        self._inspector = inspector
        self._sound: Sound | None = None
        self._presenter = Presenter(window, inspector)

    @property
    def world(self) -> World:
        return self._playback.replay.session.world

    @property
    def finished(self) -> bool:
        return self._transport.quit

    def settle(self) -> None:
        from thumbdrive.devices.sound import Sound

        self._input.listen_for_touch()
        self._sound = Sound()
        self._playback.heard = self._sound.after_tick

    def close(self) -> None:
        if self._sound:
            self._sound.close()

    def update(self, seconds: float) -> None:
        self._input.poll()
        if steps := self._inspector.take_steps():
            self._playback.seek(self._playback.position + steps)
        self._playback.update(0.0 if self._inspector.holding else seconds)
        if self._sound and self._playback.audible and not self._inspector.holding:
            self._sound.after_frame(self.world)
        elif self._sound:
            self._sound.hush()

    def draw(self) -> None:
        self._playback.replay.session.present()
        world, presenter, stage = self.world, self._presenter, self._transport.stage
        screens = [entity for entity, _ in world.each(Screen) if not world.has(entity, Pane)]
        screen = screens[self._transport.screen_turns % len(screens)]
        view = presenter.fit(world, screen, presenter.beside_inspector(stage))
        presenter.draw_screen(world, screen, self._playback.alpha, view)
        presenter.draw_items(_fingers(world, screen, view) + self._transport.items())
        presenter.draw_inspector(world, screen, [], stage)


def _fingers(world: World, screen: int, view: Viewport) -> list[DisplayItem]:
    """A finger at its true size, and a mouse button as a smaller mark."""
    items: list[DisplayItem] = []
    for entity, part in screens_in(world, screen, view):
        radius = FINGER_RADIUS * world.get(entity, Screen).dp * part.scale
        for pointer in (world.find(entity, Pointers) or Pointers()).live.values():
            at = part.to_window(pointer.x, pointer.y)
            items += (
                finger(at, radius) if pointer.kind == "touch" else finger(at, radius / 2, ACCENT)
            )
    return items
