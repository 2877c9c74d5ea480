"""A race on the plain loop: the same laps and pilots as ours, worked out a car at a time.

It shares our prepared tables, as lists, and thinks and senses as seldom as we do.
"""

import cmath
import math
from dataclasses import dataclass

import esper
import pymunk

from benchmarks.peers import DT, Controls, PlainLoop, Vehicle
from thumbdrive.components import SURFACES, CarModel, Track
from thumbdrive.systems.driving.drive import GRIP_PERIOD
from thumbdrive.systems.race import ground, pilots, racecraft, standings, steering, traffic
from thumbdrive.systems.race.course import CELL, course_of
from thumbdrive.systems.race.grid import grid_slots
from thumbdrive.systems.race.route import STRIDE, route_of

_THINK, _SENSE, _RANK = (
    120 // rate
    for rate in (pilots.THOUGHTS_PER_SECOND, ground.SENSES_PER_SECOND, standings.RANKS_PER_SECOND)
)


@dataclass(slots=True)
class Racer:
    skill: float
    node: int
    along: float
    offset: float
    distance: float
    lane: float
    phase: float
    pace: float = 0.0
    laps: int = 0
    lap_start: float = 0.0
    best_lap: float = math.inf
    place: int = 0
    stuck_for: float = 0.0
    reverse_for: float = 0.0
    backwards_for: float = 0.0


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


class PlainRace:
    def __init__(self, track: Track, model: CarModel, skills: list[float]) -> None:
        course, route = course_of(track), route_of(track, (), ())
        self.count, self.spacing, self.length = course.count, course.spacing, course.length
        self.centre, self.tangent = course.centre.tolist(), course.tangent.tolist()
        self.curvature, self.surfaces = track.curvature.tolist(), course.surfaces.tolist()
        self.left, self.right = track.left.wall.tolist(), track.right.wall.tolist()
        self.reach = course.reach
        self.line, self.low, self.high = (a.tolist() for a in (route.line, *route.way[:2]))
        self.radius, self.slip = route.radius.tolist(), route.slip.tolist()
        self.tick, self.loop, self.racers = 0, PlainLoop(), list[Racer]()
        self.loop.add_walls(track.walls)
        self.loop.before.append(self.pilot)
        self.loop.after += [self.count_laps, self.rank]

        along, offsets = grid_slots(track, len(skills), model.length, model.width)
        spots, directions = (array.tolist() for array in course.spot(along, offsets))
        for row, (skill, past, offset) in enumerate(
            zip(skills, along.tolist(), offsets.tolist(), strict=True)
        ):
            node = round(past / self.spacing) % self.count
            racer = Racer(
                skill, node, past % self.length, offset, past, offset - self.line[node], row * 2.4
            )
            heading = math.degrees(cmath.phase(directions[row]))
            self.loop.add_car(model, spots[row].real, spots[row].imag, heading, Controls(), racer)
            self.racers.append(racer)

    def step(self) -> None:
        self.tick += 1
        self.loop.step()

    def count_laps(self) -> None:
        sensing, length, spacing = self.tick % _SENSE == 0, self.length, self.spacing
        for _, (racer, car) in esper.get_components(Racer, Vehicle):
            node = racer.node
            local = (complex(car.x, car.y) - self.centre[node]) / self.tangent[node]
            offset = racer.offset = local.imag
            if not -self.right[node] - 1.5 < offset < self.left[node] + 1.5:
                continue
            along = node * spacing + local.real / max(1 - self.curvature[node] * offset, 0.5)
            moved = (along - racer.along + length / 2) % length - length / 2
            racer.along, racer.node = along % length, round(along / spacing) % self.count
            racer.distance += moved
            racer.pace = moved / DT
            if (over := racer.distance - (racer.laps + 1) * length) >= 0:
                now = (self.tick - over / moved) * DT
                racer.best_lap = min(racer.best_lap, now - racer.lap_start)
                racer.laps, racer.lap_start = racer.laps + 1, now
            if sensing:
                surface = SURFACES[self.surfaces[node][int((offset + self.reach) / CELL) - 1]]
                car.grip, car.drag = surface.grip, surface.drag

    def rank(self) -> None:
        if self.tick % _RANK == 0:
            for place, racer in enumerate(sorted(self.racers, key=lambda r: -r.distance), 1):
                racer.place = place
                racer.backwards_for = racer.backwards_for + _RANK * DT if racer.pace < -1 else 0.0

    def pilot(self) -> None:
        if (self.tick - 1) % _THINK:
            return
        cars = [parts for _, parts in esper.get_components(Racer, Vehicle, Controls, pymunk.Body)]
        cars.sort(key=lambda parts: parts[0].along)
        watched = traffic.cars_watched(len(cars), self.length)
        steps = [step for step in range(-(watched // 3), watched + 1) if step]
        for rank, (racer, car, controls, body) in enumerate(cars):
            others = [cars[(rank + step) % len(cars)] for step in steps]
            self.think(racer, car, controls, body, others)

    def think(
        self,
        racer: Racer,
        car: Vehicle,
        controls: Controls,
        body: pymunk.Body,
        others: list[tuple[Racer, Vehicle, Controls, pymunk.Body]],
    ) -> None:
        model, seconds, unturn = car.model, _THINK * DT, cmath.rect(1, -body.angle)
        velocity = complex(*body.velocity) * unturn
        speed, yaw = abs(velocity), math.radians(model.turn_rate)
        bite = -math.log(model.drift) / GRIP_PERIOD
        look = round((racecraft.LOOK_AHEAD + racecraft.LOOK_SECONDS * speed) / self.spacing)
        ahead = (racer.node + look) % self.count
        wanted, limit = self.mind_traffic(racer, model, ahead, others)
        limit = min(limit, self.corner_speed(racer, model, speed, bite, yaw))
        form = 0.985 + 0.015 * math.sin(self.tick * DT * 0.3 + racer.phase)
        top = model.max_speed * (0.76 + 0.25 * racer.skill) * form
        ready = car.tank > (0.02 if controls.nitro else 1.3 - racer.skill * 0.8)
        boost = ready and racer.skill >= racecraft.NITRO_SKILL and limit > speed + 9 and speed > 12
        limit = min(limit, top + model.nitro.extra_speed if boost and model.nitro else top)

        racer.reverse_for = max(racer.reverse_for - seconds, 0.0)
        racer.stuck_for = racer.stuck_for + seconds if speed < 1 and not racer.reverse_for else 0.0
        if racer.stuck_for > pilots.REVERSE_AFTER:
            racer.reverse_for = pilots.REVERSE_FOR

        aim = self.centre[ahead] + 1j * self.tangent[ahead] * wanted
        aim, forward = (aim - complex(car.x, car.y)) * unturn, velocity.real
        bite *= 1 + (car.grip - 1) * model.surface_effect
        slip = math.atan2(velocity.imag, abs(forward) + 2)
        bend = 2 * math.sin(clamp(cmath.phase(aim) - slip, -1.57, 1.57)) / (abs(aim) + 0.1)
        swing = bend * max(speed, steering.TURNING_SPEED)
        lean = clamp(math.atan(swing / bite), -0.8, 0.8)
        turn = swing + steering.HEADING_GAIN * (lean + slip) - (body.angular_velocity - car.turn)
        fade = min((abs(forward) + 1) / (model.full_steer_speed + 1e-9), 1.0)
        steer = turn / (yaw * (fade if forward < 0 < model.full_steer_speed else -fade))
        can_turn = min(yaw, 1.6 * steering.SLIP * bite) / (abs(bend) + 1e-6)
        limit = min(limit, max(can_turn, steering.TURNING_SPEED))
        pedal = -1.0 if racer.reverse_for else (limit - forward) * steering.PEDAL_GAIN + 0.3
        controls.steer = clamp(steer, -1, 1)
        controls.throttle, controls.brake = clamp(pedal, 0, 1), clamp(-pedal, 0, 1)
        controls.nitro = float(boost and pedal > 1 and abs(steer) < 0.5)

    def corner_speed(
        self, racer: Racer, model: CarModel, speed: float, bite: float, yaw: float
    ) -> float:
        braking = model.braking * (0.55 + 0.3 * racer.skill) + 0.1
        nodes = int((speed + 10) ** 2 / (2 * braking) / self.spacing) + 2 * STRIDE
        daring, slowest = 0.68 + 0.32 * racer.skill, math.inf
        for step in range(0, nodes, STRIDE):
            node = (racer.node + step) % self.count
            grip = 1 - self.slip[node] * model.surface_effect
            corner = self.radius[node] * min(grip * steering.SLIP * bite, 0.9 * yaw) * daring
            slowest = min(slowest, corner * corner + 2 * self.spacing * step * braking)
        return math.sqrt(slowest)

    def mind_traffic(
        self,
        racer: Racer,
        model: CarModel,
        ahead: int,
        others: list[tuple[Racer, Vehicle, Controls, pymunk.Body]],
    ) -> tuple[float, float]:
        line, low, high = self.line[ahead], self.low[ahead], self.high[ahead]
        wanted = passing = clamp(line + racer.lane * (1 - 0.7 * _THINK * DT), low, high)
        nearest = following = most = math.inf
        least = -math.inf
        for other, car, _, _ in others:
            gap = (other.along - racer.along + self.length / 2) % self.length - self.length / 2
            room = abs(gap) - (model.length + car.model.length) / 2
            berth = (model.width + car.model.width) / 2 + traffic.ELBOW_ROOM
            pace = max(other.pace, 0.0)
            if gap > 0 and room > -1 and abs(other.offset - racer.offset) < berth - 0.6:
                following = min(following, pace + math.sqrt(max(room - 1, 0) * model.braking) - 1)
            if room < 0.5:
                if other.offset > racer.offset:
                    most = min(most, other.offset - berth)
                else:
                    least = max(least, other.offset + berth)
            catching = max(racer.pace - pace + 3, 0) * 1.5 if gap > 0 else 0.0
            if room >= min(nearest, catching + 0.5):
                continue
            if (
                abs(other.offset - (wanted + racer.offset) / 2) - abs(wanted - racer.offset) / 2
                < berth
            ):
                nearest, left, right = room, other.offset + berth, other.offset - berth
                if racer.offset > other.offset:
                    go_left = room <= 1 or left <= high
                else:
                    go_left = room > 1 and right < low
                passing = clamp(max(wanted, left) if go_left else min(wanted, right), low, high)
        passing = clamp(passing, min(least, racer.offset), max(most, racer.offset))
        racer.lane = passing - line
        return passing, max(following, racecraft.CRAWL)
