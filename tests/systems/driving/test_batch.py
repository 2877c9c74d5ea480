"""Pins what we rely on in `pymunk.batch`, which pymunk calls experimental."""

import random

import numpy as np
import pymunk
import pytest
from pymunk import batch
from pytest import approx

from thumbdrive.systems.driving.batch import Bodies


def add_ball(bodies, entity, x, y=0.0):
    body = pymunk.Body(2, 1)
    body.position = x, y
    bodies.add(entity, body, pymunk.Circle(body, 1))
    return body


@pytest.fixture
def bodies():
    return Bodies(pymunk.Space())


def test_a_row_is_position_angle_velocity_and_spin_and_the_static_body_is_last(bodies):
    body = add_ball(bodies, 7, 1, 2)
    body.angle, body.velocity, body.angular_velocity = 3, (4, 5), 6
    assert bodies.read().tolist() == [[1, 2, 3, 4, 5, 6], [0] * 6]


def test_writes_reach_the_same_fields(bodies):
    body = add_ball(bodies, 7, 0)
    bodies.write_poses(np.array([[1.0, 2, 3], [0, 0, 0]]))
    bodies.write_rates(np.array([[4.0, 5, 6], [0, 0, 0]]))
    assert (*body.position, body.angle, *body.velocity, body.angular_velocity) == (1, 2, 3, 4, 5, 6)
    with pytest.raises(ValueError, match="a row for each of 2 bodies"):
        bodies.write_rates(np.zeros((1, 3)))


def test_our_order_is_the_order_of_the_body_ids_through_adds_removes_and_steps(bodies):
    chance, ids = random.Random(0), batch.Buffer()
    for entity in range(1, 200):
        add_ball(bodies, entity, chance.uniform(0, 30), chance.uniform(0, 30))
        if chance.random() < 0.6:
            bodies.remove(chance.choice(list(bodies.slots)))
        bodies.space.step(0.01)
        ids.clear()
        batch.get_space_bodies(bodies.space, batch.BodyFields.BODY_ID, ids)
        ours = [*(bodies[e].id for e in bodies.entities.tolist()), bodies.static.id]
        assert np.frombuffer(ids.int_buf(), np.uintp).tolist() == ours


def test_a_touch_is_given_once_with_its_impulse_and_a_point_on_each_body(bodies):
    bodies.space.add(pymunk.Circle(bodies.static, 1, (2, 0)))
    ball = add_ball(bodies, 7, 0)
    ball.velocity = 10, 0
    bodies.space.step(0.01)
    assert bodies.new_touches(21) == []
    (touch,) = bodies.new_touches(19)
    assert touch.impulse == approx(20)
    assert {touch.a: touch.on_a, touch.b: touch.on_b} == {7: approx((1.1, 0)), None: approx((1, 0))}
    for velocity in ((10, 0), (-100, 0), (0, 0)):  # still touching, parting and parted
        ball.velocity = velocity
        bodies.space.step(0.01)
        assert bodies.new_touches(0) == []
