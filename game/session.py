"""A running game: the one door for events, and all that happens between ticks."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, Protocol, Self

import msgspec

from thumbdrive.clock import FixedClock
from thumbdrive.components import (
    WINDOW,
    CancelLayout,
    ChangeScene,
    Editing,
    Event,
    FileUsed,
    Garage,
    Join,
    Notice,
    PadPlugged,
    Quit,
    Race,
    Rejected,
    Screen,
    ScreenReport,
    Spawn,
)
from thumbdrive.definitions import Game, Plugin
from thumbdrive.errors import BadInput
from thumbdrive.files.reading import convert
from thumbdrive.files.recorder import Recorder
from thumbdrive.files.saved import SavedData
from thumbdrive.files.trace import Codec
from thumbdrive.options import Options
from thumbdrive.profiles import Profiles
from thumbdrive.setup import Setup
from thumbdrive.staging import Carried, Repertoire, carried_screens
from thumbdrive.state import world_state
from thumbdrive.systems import System, World
from thumbdrive.systems.input.modes import is_editing
from thumbdrive.systems.input.pause import from_guest

_FIXED_OPTIONS = frozenset({"tick_rate", "duration", "settings", "layout"})


class InputDevice(Protocol):
    def poll(self) -> Iterable[Event]:
        """What has happened since the last frame. Any `close` method is called at the end."""


def close_devices(devices: Iterable[InputDevice]) -> None:
    for device in devices:
        if close := getattr(device, "close", None):
            close()


class Session:
    """`record` is a file for the trace, or True to keep one only in case of a crash.

    While `replaying`, the game's default settings and all that is posted are left out, as the
    trace holds them.
    """

    def __init__(
        self,
        game: Game | None = None,
        options: Options | None = None,
        plugins: Iterable[Plugin] = (),
        saved: SavedData | None = None,
        record: Path | bool | None = None,
        base: Path = Path(),
        extra_systems: Iterable[System] = (),
        replaying: bool = False,
    ) -> None:
        self.game = game or Game()
        self.options = options or Options(scene=self.game.start)
        self.saved, self.replaying = saved, replaying
        self.repertoire = Repertoire(self.game, plugins, extra_systems)
        self.devices: list[InputDevice] = []
        self.listeners: list[Callable[[World], None]] = []  # called after each tick
        self.frame_listeners: list[Callable[[World], None]] = []  # called after each PRESENT
        self.tick = 0  # counted across scenes
        self.rejected: list[Rejected] = []  # in the last tick
        self.hashes = _source_hashes(self.repertoire)  # of the files in use, by name
        self._base, self._clock = base, FixedClock(self.options.tick_rate)
        self._posted: deque[object] = deque()
        self._pads: dict[int, PadPlugged] = {}
        self._profiles = Profiles(saved)
        self._quit = False
        self._crash: Exception | None = None
        self._recorder: Recorder | None = None
        self._start(record)
        for part in self.repertoire.parts:
            if part.attach:
                part.attach(self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        # A RENDER system runs outside `step` and `present`.
        if isinstance(error, Exception) and not isinstance(error, BadInput):
            self._leave_trace(error)
        elif isinstance(error, BadInput) and self._recorder and not self.tick:
            self._recorder.discard()
        self.close()

    @property
    def alpha(self) -> float:
        """How far to draw between the last two ticks."""
        return self._clock.alpha

    @property
    def finished(self) -> bool:
        """`Quit` was sent, or the duration is over."""
        duration = self.options.duration
        return self._quit or (duration is not None and self.tick >= self.ticks_in(duration))

    @property
    def race_over(self) -> bool:
        race = self.world.single(Race)
        return race is not None and race.finished

    def ticks_in(self, seconds: float) -> int:
        return round(seconds * self.options.tick_rate)

    def post(self, event: object) -> None:
        """Queue an event for the next tick. Safe from any thread. Only an `Event` is recorded."""
        if not (self.replaying and isinstance(event, Event)):
            self._posted.append(event)

    def join(self, screen: str, player_name: str, device_id: str) -> None:
        """Let a guest in, with the settings and layout that were saved for their device."""
        self._profiles.remember(screen, device_id)
        defaults = {**self.game.settings, "touch_controls": True}
        self.post(Join(player_name, *self._profiles.load(screen, defaults, {}), screen=screen))

    def advance(self, seconds: float) -> None:
        """Poll the devices, and run the ticks that fall due in a frame of this length."""
        for device in self.devices:
            for event in device.poll():
                self.post(event)
        for _ in range(self._clock.advance(seconds)):
            if not self.finished:
                self.step()

    def step(self, events: Iterable[object] = ()) -> None:
        """Run one tick on what has been posted and on these events."""
        self.tick += 1
        self.rejected = []
        posted = self._posted
        inputs = [*(posted.popleft() for _ in range(len(posted))), *events]
        try:
            self.world.step(self._admit(inputs) if inputs else inputs)
            if self.world.events(Rejected, ChangeScene, Quit):
                self._after_tick()
            else:
                self._notify()
        except Exception as error:
            self._record(inputs)
            self._leave_trace(error)
            raise
        self._record(inputs)

    def present(self) -> None:
        """Fill the display lists for a frame."""
        while self.saved and self.saved.problems:
            self.post(Notice(self.saved.problems.popleft(), seconds=10))
        if self._recorder and self._recorder.problem:
            self.post(Notice(self._recorder.problem, seconds=10))
            self._recorder.problem = None
        try:
            self.world.present()
        except Exception as error:
            self._leave_trace(error)
            raise
        for listener in self.frame_listeners:
            listener(self.world)

    def state(self) -> dict[str, Any]:
        time = {"t": self.tick / self.options.tick_rate, "tick": self.tick}
        return {**time, "scene": self.options.scene, **world_state(self.world)}

    def set_plugins(self, plugins: Iterable[Plugin], game: Game | None = None) -> None:
        """Swap the plugins' systems, scenes and events, and keep the world."""
        repertoire = Repertoire(game or self.game, plugins, self.repertoire.extra)
        codec = Codec(repertoire.events)
        self.world.schedule(*repertoire.systems(self.options.scene))
        self.repertoire, self.game = repertoire, repertoire.game
        if self._recorder:
            self._recorder.codec = codec
        self._note_files(_source_hashes(repertoire))

    def restart(self) -> None:
        """Between ticks: fill the scene again, at once."""
        self._change_scene(request := ChangeScene())
        if self.tick:
            self._record([request])

    def close(self) -> None:
        """Finish the recording and any saving. Closing twice does nothing."""
        if self._recorder:
            self._recorder.close()
        if self.saved:
            self.saved.flush()
        self.world.close()
        devices, self.devices = self.devices, []
        close_devices(devices)

    def _record(self, inputs: list[object]) -> None:
        if self._recorder:
            refused = {id(rejection.event) for rejection in self.rejected}
            self._recorder.add(self.tick, [event for event in inputs if id(event) not in refused])

    def _leave_trace(self, error: Exception) -> None:
        if error is self._crash:
            return
        self._crash = error
        folder = self.saved.folder / "crashes" if self.saved else None
        if self._recorder and (path := self._recorder.copy_to(folder)):
            error.add_note(f"To reproduce this, with the same plugins, replay {path}")

    def _start(self, record: Path | bool | None) -> None:
        defaults = {} if self.replaying else self.game.settings
        try:
            settings, layout = self._profiles.load(WINDOW, defaults, self.options.settings)
        except msgspec.ValidationError as error:
            raise BadInput(f"settings: {error}") from None
        layout = self.options.layout or layout
        self._open(self.options, [(Screen(), settings, (layout,))])
        if record:
            whole = {"settings": msgspec.to_builtins(settings), "layout": layout}
            try:
                self._recorder = Recorder(
                    None if record is True else record,
                    msgspec.structs.replace(self.options, **whole),
                    self.hashes,
                    Codec(self.repertoire.events),
                    self._base,
                )
            except BadInput:
                self.world.close()
                raise

    def _open(self, options: Options, screens: Sequence[Carried]) -> None:
        setup = Setup(options, self.post, self.saved, self._base, tuple(self._pads.values()))
        self.world = self.repertoire.build(setup, screens)
        self.options, self._setup = options, setup
        self._note_files()

    def _note_files(self, hashes: dict[str, str] | None = None) -> None:
        for name, digest in (hashes or self._setup.hashes).items():
            if self.hashes.get(name) != digest and self.tick:
                self.post(FileUsed(name, digest))
            self.hashes[name] = digest

    def _admit(self, events: list[object]) -> list[object]:
        """Do the I/O that the events call for, and turn away those that cannot be met."""
        admitted: list[object] = []
        arriving = {WINDOW}
        for event in events:
            if isinstance(event, Event) and (problem := self._prepare(event, arriving)):
                admitted.append(Rejected(event, problem))
            else:
                admitted.append(event)
        return admitted

    def _prepare(self, event: Event, arriving: set[str]) -> str | None:
        if isinstance(event, (ScreenReport, Join)):
            arriving.add(event.screen)
        elif event.screen not in arriving and self.world.named(Screen, event.screen) is None:
            return f"there is no screen named {event.screen!r}; a `screen` event makes one"
        elif isinstance(event, PadPlugged):
            self._pads.pop(event.pad, None)
            if event.connected:
                self._pads[event.pad] = event
        elif isinstance(event, Spawn):
            models = self.world.resource(Garage).models
            if event.car not in models:
                try:
                    models[event.car] = self._setup.car(event.car)
                except BadInput as error:
                    return str(error)
                self._note_files()
        return None

    def _notify(self) -> None:
        if self.saved:
            self._profiles.save_changes(self.world)
        for listener in self.listeners:
            listener(self.world)

    def _after_tick(self) -> None:
        world = self.world
        self.rejected = list(world.events(Rejected))
        self._notify()
        requests = [e for e in world.events(ChangeScene, Quit) if not from_guest(world, e.screen)]
        self._quit |= any(isinstance(request, Quit) for request in requests)
        for request in requests[-1:]:
            if isinstance(request, ChangeScene) and not is_editing(world, request.screen):
                try:
                    self._change_scene(request)
                except BadInput as error:
                    self.rejected.append(Rejected(request, str(error)))
        for rejection in self.rejected:
            self.post(Notice(rejection.reason, rejection.event.screen))

    def _change_scene(self, request: ChangeScene) -> None:
        if fixed := _FIXED_OPTIONS.intersection(request.options):
            raise BadInput(f"`{min(fixed)}` cannot change with the scene")
        fields = msgspec.structs.asdict(self.options) | request.options
        fields["scene"] = request.value or self.options.scene
        options, old = convert(fields, Options, None), self.world
        if editors := old.each(Screen, Editing):
            # The settings that a cancel puts back arrive a tick after it.
            for events in ([CancelLayout(screen=screen.name) for _, (screen, _) in editors], []):
                old.step(events)
                self._profiles.save_changes(old)
        self._open(options, carried_screens(old))
        old.close()
        # One tick, so that no frame shows the new scene before it is laid out.
        self.world.step()
        self._notify()


def _source_hashes(repertoire: Repertoire) -> dict[str, str]:
    return {name: digest for part in repertoire.parts for name, digest in part.hashes.items()}
