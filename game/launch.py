"""What the commands do, once the command line has been read."""

import contextlib
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
import platformdirs

from thumbdrive import headless
from thumbdrive.definitions import Game, Plugin
from thumbdrive.errors import BadInput
from thumbdrive.files.reading import convert
from thumbdrive.files.saved import SavedData
from thumbdrive.options import Options
from thumbdrive.replay import Replay
from thumbdrive.session import Session
from thumbdrive.staging import Repertoire
from thumbdrive.systems.render import ImageError, render_systems


@dataclass(frozen=True, slots=True, kw_only=True)
class Launch:
    """How to run a game, as opposed to what to play."""

    plugins: Sequence[Plugin] = ()
    attach: Callable[[Session], None] | None = None  # given the session before its first tick
    real_time: bool = False  # even with no window
    own_game: bool = False  # not the demo: with no window, too, it opens with its `start`
    data_dir: Path | None = None
    record: Path | None = None
    device: str | None = None
    headless: bool = False
    phones: bool = False
    host: str | None = None
    port: int | None = None
    cert: Path | None = None
    key: Path | None = None


@contextlib.contextmanager
def _missing_images_are_bad_input() -> Iterator[None]:
    try:
        yield
    except ImageError as error:
        raise BadInput(str(error)) from None


@_missing_images_are_bad_input()
def play(game: Game, chosen: dict[str, Any], launch: Launch) -> None:
    """`chosen` has the fields of `Options` that the user gave."""
    options = _options(game, chosen, launch)
    Repertoire(game, launch.plugins, render_systems()).check()
    folder = launch.data_dir or platformdirs.user_data_path(game.name, appauthor=False)
    drawn = launch.phones or not launch.headless
    if launch.device:
        from thumbdrive.files.devices import load_device

        device = load_device(launch.device)
    if not launch.headless:
        from thumbdrive.devices.opengl import load_arcade

        load_arcade()
    session = Session(
        game,
        options,
        launch.plugins,
        SavedData(folder),
        launch.record or True,
        extra_systems=render_systems() if drawn else (),
    )
    with session, contextlib.ExitStack() as stack:
        # So that being told to stop finishes the recording and the saving, as Ctrl-C does.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        if launch.attach:
            launch.attach(session)
        if drawn:
            _offer_phones(session, launch, folder, stack)
        if not launch.headless:
            from thumbdrive.devices.window import run_window

            with contextlib.suppress(KeyboardInterrupt):
                run_window(session, launch.device)
            return
        if launch.device:
            session.post(device.report())
        with contextlib.suppress(KeyboardInterrupt):
            paced = launch.phones or launch.real_time
            (headless.run_in_real_time if paced else headless.run_flat_out)(session)
        print(headless.results(session))


def _options(game: Game, chosen: dict[str, Any], launch: Launch) -> Options:
    racing = not chosen.keys().isdisjoint({"track", "rivals", "laps", "skill", "autopilot"})
    if launch.headless:
        default = "sandbox" if launch.phones and not racing else "race"
        if launch.own_game and not racing:
            default = game.start
    else:
        default = "race" if racing or "car" in chosen else game.start
    fields = {"scene": default, **chosen}
    if launch.headless and "duration" not in fields:
        if fields["scene"] != "race" and not launch.phones:
            raise BadInput(f"--headless needs --duration, as {fields['scene']} has no end")
        fields["autopilot"] = True  # Nobody is there to drive, so the race would never end.
    return convert(fields, Options, None)


def _offer_phones(
    session: Session, launch: Launch, folder: Path, stack: contextlib.ExitStack
) -> None:
    from thumbdrive.components import OpenPhones
    from thumbdrive.phones.phones import Phones

    phones = Phones(session, launch.host, launch.port, launch.cert, launch.key, folder)
    stack.enter_context(phones)
    if launch.phones:
        phones.start()
        print("\n".join(f"Join at {url}" for url in phones.urls), flush=True)
        if not launch.headless:
            session.post(OpenPhones(pause=session.options.scene == "race"))


@_missing_images_are_bad_input()
def replay(
    game: Game,
    path: Path,
    plugins: Sequence[Plugin],
    data_dir: Path | None,
    as_json: bool,
    every: int | None,
    picture: Path | None,
) -> None:
    if every is not None and not as_json:
        raise BadInput("--every needs --json")
    Repertoire(game, plugins, render_systems()).check()
    saved = SavedData(data_dir) if data_dir else None
    drawn = picture is not None or not as_json
    out = sys.stdout

    def print_state(session: Session) -> None:
        # As bytes, since JSON is UTF-8 whatever the terminal's encoding.
        out.buffer.write(msgspec.json.encode(session.state()) + b"\n")

    # A plugin's own printing must not get into the JSON.
    with (
        contextlib.redirect_stdout(sys.stderr),
        Replay(path, game, plugins, saved, render_systems() if drawn else ()) as run,
    ):
        if not as_json and picture is None:
            from thumbdrive.devices.opengl import load_arcade

            load_arcade()
            from thumbdrive.devices.viewer import run_viewer

            run_viewer(run)
            return
        while run.step():
            if every and run.tick % every == 0 and not run.finished:
                print_state(run.session)
        if picture is not None:
            from thumbdrive.devices.screenshot import screenshot

            screenshot(run.session, picture)
        if as_json:
            print_state(run.session)


def describe_systems(game: Game, plugins: Sequence[Plugin], scene: str) -> str:
    from thumbdrive.systems.schedule import arrange

    repertoire = Repertoire(game, plugins, render_systems())
    repertoire.check()
    lines, stage = [], None
    for item in arrange(repertoire.systems(scene)):
        owns = f"owns {', '.join(kind.__name__ for kind in item.owns)}" if item.owns else ""
        lines.append(f"{item.stage.name if item.stage != stage else '':<9}{item.name:<24}{owns}")
        stage = item.stage
    return "\n".join(line.rstrip() for line in lines)
