"""The command line. It imports nothing heavy until a command runs, so that --help is quick."""

import contextlib
import importlib
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Context, Option

from thumbdrive.errors import BadInput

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
    how = launch.Launch(
        plugins=_plugins(plugin),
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
    launch.play(_game(context), {k: v for k, v in chosen.items() if v is not None}, how)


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

    launch.replay(_game(context), file, _plugins(plugin), data_dir, json, every, screenshot)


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
    scene: Annotated[str, Option(metavar="NAME", help="The scene to list them for.")] = "race",
    plugin: Plugins = None,
) -> None:
    """Print the schedule, with what each system owns."""
    from thumbdrive import launch

    print(launch.describe_systems(_game(context), _plugins(plugin), scene))


def run(game: "Game | None", arguments: Sequence[str] | None = None) -> None:
    """Give a game the whole command line: play, replay, record, phones and the rest."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] != "--help"):
        words.insert(0, "play")
    try:
        app(words, prog_name=None if game else "thumbdrive", obj=game)
    except BadInput as error:
        print(f"thumbdrive: {error}", file=sys.stderr)
        sys.exit(2)


def main() -> None:
    run(None)


def _game(context: Context) -> "Game":
    game: Game = context.obj or importlib.import_module(_DEMO).GAME
    return game


def _plugins(names: list[str] | None) -> "list[Plugin]":
    from thumbdrive.plugins import load_plugins

    # What a plugin prints as it loads must not get into a command's output.
    with contextlib.redirect_stdout(sys.stderr):
        return load_plugins(names or ())


def _name_or_index(word: str) -> str | int:
    return int(word) if word.isdecimal() else word
