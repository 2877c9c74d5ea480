"""Saves the props that were placed in build mode into the track's TOML file."""

from dataclasses import dataclass, replace

from msgspec import Struct

from thumbdrive import BadInput, Session, World, save_track
from thumbdrive.components import Built, Notice, Prop, Track
from thumbdrive.demo.choices import OWN_TRACKS

_NOTICE_SHOWN = 10.0  # s


class SaveProps(Struct, frozen=True):
    """An event. It is no `Command`, as nothing outside the game should be able to send it."""


@dataclass(slots=True)
class _Saved:
    track: Track | None = None  # as last saved, so that saving twice does not make two copies


def save_props(session: Session, world: World) -> None:
    if world.events(SaveProps) and (track := world.single(Track)):
        session.post(Notice(_save(session, world, track), seconds=_NOTICE_SHOWN))


def _save(session: Session, world: World, track: Track) -> str:
    if session.replaying or session.saved is None:
        return "Props are not saved from a replay, or without a data folder"
    last = world.resource(_Saved)
    # The track's own go back where the file had them, however far they have been knocked.
    kept = [prop for prop in track.props if world.named(Prop, prop.name) is not None]
    props = [*kept, *(prop for _, (prop, _) in world.each(Prop, Built))]
    if last.track is None and props == list(track.props):
        return "Nothing has changed. Choose Look around, then the hammer, to place props."
    try:
        path = save_track(last.track or track, props, session.saved.folder / OWN_TRACKS)
    except BadInput as error:
        return str(error)
    last.track = replace(track, source=path, props=tuple(props))
    where = "Saved to" if path == track.source else "Saved as a new track, now in the menu:"
    return f"{where}\n{path}"
