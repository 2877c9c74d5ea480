"""The tracks and cars that the menus picture. They are read between ticks, when first wanted."""

from dataclasses import dataclass, field
from pathlib import Path

from thumbdrive import BadInput, World, load_car, load_track
from thumbdrive.components import CarModel, Track
from thumbdrive.demo.records import Records, record_key


@dataclass(slots=True)
class Catalogue:
    """A resource. It is only ever drawn. A file that cannot be read has the reason in its place."""

    base: Path = Path()
    tracks: dict[str, Track | str] = field(default_factory=dict)
    cars: dict[str, CarModel | str] = field(default_factory=dict)
    wanted_tracks: list[str] = field(default_factory=list)
    wanted_cars: list[str] = field(default_factory=list)
    keys: dict[tuple[str, str], str] = field(default_factory=dict)


def record_of(world: World, track_name: str, car_name: str) -> float:
    """The best lap's time, or 0."""
    catalogue = world.resource(Catalogue)
    track, car = catalogue.tracks.get(track_name), catalogue.cars.get(car_name)
    if not (isinstance(track, Track) and isinstance(car, CarModel)):
        return 0.0
    if (track_name, car_name) not in catalogue.keys:
        catalogue.keys[track_name, car_name] = record_key(track, car)
    return world.resource(Records).laps.get(catalogue.keys[track_name, car_name], 0.0)


def stock_catalogue(world: World) -> None:
    """Reads at most one track a tick, as each takes a few frames."""
    if (catalogue := world.single(Catalogue)) is None:
        return
    while catalogue.wanted_cars:
        if (name := catalogue.wanted_cars.pop()) not in catalogue.cars:
            try:
                catalogue.cars[name] = load_car(name, catalogue.base)
            except BadInput as error:
                catalogue.cars[name] = str(error)
    if catalogue.wanted_tracks and (name := catalogue.wanted_tracks.pop()) not in catalogue.tracks:
        try:
            catalogue.tracks[name] = load_track(name, catalogue.base)
        except BadInput as error:
            catalogue.tracks[name] = str(error)
