"""The command line. It imports nothing heavy until a command runs, so that --help is quick."""

import contextlib
import importlib
import io
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Context, Option

from thumbdrive.errors import BadInput
from thumbdrive.plugin_imports import Importer, Origin, is_importing

if TYPE_CHECKING:
    from thumbdrive.definitions import Game, Plugin

# By name, as the runtime knows no more of the demo than of any other game.
_DEMO = "thumbdrive.demo"

app = typer.Typer(
    help="Driving games that are played with fingers. With no command, it plays.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

Plugins = Annotated[
    list[str] | None, Option("--plugin", metavar="FILE|MODULE", help="Load a plugin; repeatable.")
]
DataDir = Annotated[Path | None, Option(metavar="DIR", help="Keep saved data in this folder.")]


@app.command()
def play(
    context: Context,
    scene: Annotated[str | None, Option(metavar="NAME", help="Go straight into a scene.")] = None,
    track: Annotated[str | None, Option(metavar="NAME|FILE", help="Race on this track.")] = None,
    car: Annotated[str | None, Option(metavar="NAME|FILE", help="The player's car.")] = None,
    rivals: Annotated[int | None, Option(metavar="N", help="0 to 10,000; 7 by default.")] = None,
    laps: Annotated[int | None, Option(metavar="N", help="3 by default.")] = None,
    skill: Annotated[str | None, Option(metavar="NAME", help="easy, medium or hard.")] = None,
    seed: Annotated[int | None, Option(metavar="N", help="Seeds world.random.")] = None,
    controller: Annotated[
        str | None, Option(metavar="NAME", help="buttons, tilt, wheel or joystick.")
    ] = None,
    autopilot: Annotated[bool, Option("--autopilot", help="Let a pilot drive your car.")] = False,
    device: Annotated[
        str | None, Option(metavar="NAME|FILE", help="Run inside the device simulator.")
    ] = None,
    phones: Annotated[bool, Option("--phones", help="Let phones on this network join.")] = False,
    host: Annotated[str | None, Option(metavar="ADDRESS", help="Listen only here.")] = None,
    port: Annotated[
        int | None, Option(metavar="N", min=0, max=65535, help="0 picks a free port.")
    ] = None,
    cert: Annotated[Path | None, Option(metavar="FILE", help="Your own certificate.")] = None,
    key: Annotated[Path | None, Option(metavar="FILE", help="Its private key.")] = None,
    record: Annotated[Path | None, Option(metavar="FILE", help="Record a trace.")] = None,
    plugin: Plugins = None,
    reload: Annotated[
        bool, Option("--reload", help="Swap in a plugin's code each time it is saved.")
    ] = False,
    data_dir: DataDir = None,
    headless: Annotated[bool, Option("--headless", help="No window; print the results.")] = False,
    duration: Annotated[float | None, Option(metavar="S", help="Stop after S seconds.")] = None,
) -> None:
    """Play the game."""
    from thumbdrive import launch

    chosen = {
        "scene": scene,
        "track": track,
        "car": car,
        "rivals": rivals,
        "laps": laps,
        "skill": skill,
        "seed": seed,
        "autopilot": autopilot or None,
        "duration": duration,
        "settings": controller
        and {"controller": _name_or_index(controller), "touch_controls": True},
    }
    origins, parts = _load(context, plugin)
    attach = None
    if reload:
        if not origins:
            raise BadInput("--reload needs a --plugin, or a script that keeps its game in GAME")
        from thumbdrive.reloading import Reloader

        reloader = Reloader(origins, parts)
        parts, attach = reloader.guarded(), reloader.attach
    game, plugins = _choose_game(context, parts)
    how = launch.Launch(
        plugins=plugins,
        attach=attach,
        real_time=reload,
        own_game=bool(context.obj or game.source),
        data_dir=data_dir,
        record=record,
        device=device,
        headless=headless,
        phones=phones,
        host=host,
        port=port,
        cert=cert,
        key=key,
    )
    launch.play(game, {k: v for k, v in chosen.items() if v is not None}, how)


@app.command()
def replay(
    context: Context,
    file: Annotated[Path, Argument(help="A trace.")],
    json: Annotated[bool, Option("--json", help="No window; print the final state.")] = False,
    every: Annotated[
        int | None, Option(metavar="N", min=1, help="With --json, print every Nth tick too.")
    ] = None,
    screenshot: Annotated[
        Path | None, Option(metavar="FILE.png", help="No window; draw the final state.")
    ] = None,
    plugin: Plugins = None,
    data_dir: DataDir = None,
) -> None:
    """Play a trace back."""
    from thumbdrive import launch

    game, plugins = _choose_game(context, _load(context, plugin)[1])
    launch.replay(game, file, plugins, data_dir, json, every, screenshot)


@app.command()
def track(
    file: Annotated[str, Argument(metavar="NAME|FILE", help="TOML, CSV, GeoJSON or Tiled.")],
    png: Annotated[Path | None, Option(metavar="FILE.png", help="Draw it to this file.")] = None,
) -> None:
    """Check a track, and print its length and width."""
    from thumbdrive.files.track_report import describe_track, draw_track
    from thumbdrive.files.tracks import load_track

    loaded = load_track(file)
    print(describe_track(loaded))
    if png:
        draw_track(loaded, png)


@app.command()
def systems(
    context: Context,
    scene: Annotated[str | None, Option(metavar="NAME", help="The scene to list.")] = None,
    plugin: Plugins = None,
) -> None:
    """Print the schedule, with what each system owns."""
    from thumbdrive import launch

    game, plugins = _choose_game(context, _load(context, plugin)[1])
    usual = game.start if context.obj or game.source else "race"
    print(launch.describe_systems(game, plugins, scene or usual))


@app.command()
def new(name: Annotated[Path, Argument(help="A folder that is new or empty.")]) -> None:
    """Write a small project with a scene, a system and a test."""
    from thumbdrive.scaffold import write_project

    write_project(name)
    print(f"Wrote {name}. In that folder, `python main.py` plays it and `pytest` tests it.")


def run(game: "Game | None", arguments: Sequence[str] | None = None) -> None:
    """Give a game the whole command line: play, replay, record, phones and the rest."""
    if is_importing():
        raise BadInput('to load this file as a plugin, call run under `if __name__ == "__main__":`')
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] != "--help"):
        words.insert(0, "play")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name may have letters that the terminal lacks
    try:
        app(words, prog_name=None if game else "thumbdrive", obj=game)
    except BadInput as error:
        print(f"thumbdrive: {error}", file=sys.stderr)
        sys.exit(2)


def main() -> None:
    run(None)


def _load(context: Context, names: list[str] | None) -> "tuple[list[Origin], list[Plugin]]":
    """The plugins, after the running script if the game is its own."""
    from thumbdrive.plugins import find_plugins, load_plugins, main_origin

    script = context.obj and main_origin(context.obj)
    origins = [*filter(None, [script]), *find_plugins(names or ())]
    # What a plugin prints as it loads must not get into a command's output.
    with contextlib.redirect_stdout(sys.stderr):
        return origins, load_plugins(origins, Importer())


def _choose_game(context: Context, parts: "list[Plugin]") -> "tuple[Game, list[Plugin]]":
    from thumbdrive.plugins import split_game

    game, plugins = split_game(parts)
    return game or context.obj or importlib.import_module(_DEMO).GAME, plugins


def _name_or_index(word: str) -> str | int:
    return int(word) if word.isdecimal() else word
