"""All bodies of a pymunk space as arrays. Only this file knows the layout of `pymunk.batch`."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pymunk
from numpy.typing import NDArray
from pymunk import batch
from pymunk.batch import ArbiterFields, BodyFields

from thumbdrive.systems.driving.scalars import Floats

_POSE = BodyFields.POSITION | BodyFields.ANGLE
_RATES = BodyFields.VELOCITY | BodyFields.ANGULAR_VELOCITY
_STATE = _POSE | _RATES
_CONTACT = (
    ArbiterFields.BODY_A_ID
    | ArbiterFields.BODY_B_ID
    | ArbiterFields.IS_FIRST_CONTACT
    | ArbiterFields.TOTAL_IMPULSE
    | ArbiterFields.POINT_A_1
    | ArbiterFields.POINT_B_1
)

# pymunk never frees a Buffer's memory, so all spaces share these two.
_incoming, _outgoing = batch.Buffer(), batch.Buffer()


class Touch(NamedTuple):
    """Two bodies that have just met. An entity is None for the static body."""

    a: int | None
    b: int | None
    impulse: float  # N·s
    on_a: tuple[float, float]
    on_b: tuple[float, float]


class Bodies:
    """A space's moving bodies, an entity each, in the order in which batch calls visit them.

    That is the order of adding, but a removal moves the last body into the gap. The static body
    comes after them all, so what is read and written has a spare last row.
    """

    def __init__(self, space: pymunk.Space) -> None:
        self.space = space
        self.static = space.static_body
        # A contact that lingers after its shapes part has no points, and reading one aborts.
        space.collision_persistence = 1
        self.slots: dict[int, int] = {}
        self.revision = 0  # goes up whenever the slots change
        self._bodies: list[pymunk.Body] = []
        self._entities = np.zeros(16, np.int64)
        self._notes = np.zeros((6, 16))
        self._entity_of_id: dict[int, int] = {}

    def __getitem__(self, entity: int) -> pymunk.Body:
        return self._bodies[self.slots[entity]]

    @property
    def entities(self) -> NDArray[np.int64]:
        return self._entities[: len(self._bodies)]

    @property
    def notes(self) -> Floats:
        """Six numbers that move with each body from slot to slot, a column each."""
        return self._notes[:, : len(self._bodies)]

    def entity_of(self, body: pymunk.Body) -> int:
        return self._entity_of_id[body.id]

    def add(
        self,
        entity: int,
        body: pymunk.Body,
        shape: pymunk.Shape,
        notes: Sequence[float] = (0,) * 6,
    ) -> None:
        slot = self.slots[entity] = len(self._bodies)
        if slot == len(self._entities):
            self._entities = np.resize(self._entities, 2 * slot)
            self._notes = np.tile(self._notes, 2)
        self._entities[slot] = self._entity_of_id[body.id] = entity
        self._notes[:, slot] = notes
        self._bodies.append(body)
        self.space.add(body, shape)
        self.revision += 1

    def remove(self, entity: int) -> None:
        body, slot = self[entity], self.slots.pop(entity)
        last = self._bodies.pop()
        if last is not body:
            moved = self._entities[slot] = self._entities.item(len(self._bodies))
            self._notes[:, slot] = self._notes[:, len(self._bodies)]
            self._bodies[slot], self.slots[moved] = last, slot
        del self._entity_of_id[body.id]
        self.space.remove(*body.shapes, body)
        self.revision += 1

    def read(self) -> Floats:
        """Rows of x, y, angle, vx, vy and angular velocity, valid until the next batch call."""
        _incoming.clear()
        batch.get_space_bodies(self.space, _STATE, _incoming)
        return np.frombuffer(_incoming.float_buf()).reshape(-1, 6)

    def write_poses(self, poses: Floats) -> None:
        """From rows of x, y and angle."""
        self._write(_POSE, poses)

    def write_rates(self, rates: Floats) -> None:
        """From rows of vx, vy and angular velocity."""
        self._write(_RATES, rates)

    def new_touches(self, least_impulse: float) -> list[Touch]:
        """The contacts that began in the last step, in no fixed order."""
        _incoming.clear()
        batch.get_space_arbiters(self.space, _CONTACT, _incoming)
        if not (buffer := _incoming.int_buf()):
            return []
        ints = np.frombuffer(buffer, np.uintp).reshape(-1, 3)
        if not len(first := ints[:, 2].nonzero()[0]):
            return []
        floats = np.frombuffer(_incoming.float_buf()).reshape(-1, 6)[first]
        impulses = np.hypot(floats[:, 0], floats[:, 1])
        hard, entity = impulses >= least_impulse, self._entity_of_id.get
        return [
            Touch(entity(a), entity(b), impulse, (ax, ay), (bx, by))
            for (a, b, _), (_, _, ax, ay, bx, by), impulse in zip(
                ints[first[hard]].tolist(),
                floats[hard].tolist(),
                impulses[hard].tolist(),
                strict=True,
            )
        ]

    def _write(self, fields: BodyFields, rows: Floats) -> None:
        # pymunk would read past the end of a short array.
        if rows.shape != (len(self._bodies) + 1, 3):
            raise ValueError(f"Expected a row for each of {len(self._bodies) + 1} bodies")
        _outgoing.set_float_buf(rows)
        batch.set_space_bodies(self.space, fields, _outgoing)
