"""Things that stand in the world."""

from dataclasses import dataclass

__all__ = ["PROP_KINDS", "Prop", "PropKind", "Wall"]


@dataclass(frozen=True, slots=True)
class PropKind:
    """A prop's shape: a capsule on the ground, `length` long between its round ends."""

    name: str
    radius: float  # m, of what cars hit
    length: float = 0.0
    height: float = 0.0  # m; a tall prop leans away from the camera
    crown: float = 0.0  # m, the radius of what is drawn at a tall prop's top
    mass: float | None = None  # kg, if a car can knock it away
    image: str = ""  # a PNG's path; by default props/<name>


PROP_KINDS = {
    kind.name: kind
    for kind in (
        PropKind("cone", radius=0.4, mass=4),
        PropKind("barrier", radius=0.45, length=3.0),
        PropKind("tyres", radius=0.7),
        PropKind("rock", radius=1.3),
        PropKind("lamp", radius=0.3, height=9, crown=0.8),
        PropKind("tree", radius=0.5, height=7, crown=3.0),
        PropKind("pine", radius=0.5, height=9, crown=2.4),
        PropKind("palm", radius=0.4, height=8, crown=2.8),
        PropKind("tower", radius=2.0, height=16, crown=2.6),
        PropKind("bush", radius=1.2),
        PropKind("hay", radius=0.65, length=0.9, mass=60),
        PropKind("boat", radius=1.7, length=6.4),
        PropKind("cactus", radius=0.4, height=4, crown=1.3),
        PropKind("container", radius=1.25, length=6.5, height=2.8, crown=1.25),
        PropKind("cabin", radius=3.2, length=2.4, height=4, crown=3.2),
        PropKind("house", radius=4.0, length=3.0, height=6, crown=4.0),
        PropKind("warehouse", radius=6.0, length=10.0, height=7, crown=6.0),
        PropKind("mesa", radius=7.0, height=7, crown=7.0),
        PropKind("stand", radius=4.5, length=15.0, height=4, crown=4.5),
    )
}


@dataclass(frozen=True, slots=True)
class Prop:
    """`step_physics` replaces it while it is being knocked about; watch `world.changes(Prop)`."""

    name: str
    kind: PropKind
    x: float
    y: float
    heading: float = 0.0
    solid: bool = True  # False for scenery that no car can reach


@dataclass(frozen=True, slots=True)
class Wall:
    """A line that cars cannot cross. Repeat the first point to close it."""

    points: tuple[tuple[float, float], ...]
    radius: float = 0.5  # m; cars snag on the joints of thinner walls
