"""A rule with a HUD: points for sliding, lost in a crash.

thumbdrive play --scene race --plugin examples/drift_score.py
"""

from dataclasses import dataclass

from thumbdrive import Setup, Stage, World, system
from thumbdrive.components import Collision, Handling, Label, Panel, Screen, Seat, Widget

SLIDING = 3.0  # m/s sideways


@dataclass
class DriftScore:
    banked: float = 0.0
    at_stake: float = 0.0  # from the slide that is going on


@system(Stage.RULES)
def score_drifts(world: World) -> None:
    crashed = {hit.car for hit in world.events(Collision)}
    for car, (handling, score) in world.each(Handling, DriftScore):
        if car in crashed:
            score.at_stake = 0.0
        elif abs(handling.sideways) > SLIDING:
            score.at_stake += 10 * abs(handling.sideways) * world.dt
        else:
            score.banked, score.at_stake = score.banked + score.at_stake, 0.0


@dataclass
class Readout:
    score: DriftScore


@system(Stage.PRESENT)
def show_drift_score(world: World) -> None:
    for _, (readout, label) in world.each(Readout, Label):
        score = readout.score
        label.text = f"Drift {score.banked:.0f}"
        if score.at_stake:
            label.text += f" + {score.at_stake:.0f}"


def setup(world: World, scene: Setup) -> None:
    for _, (screen, seat) in world.each(Screen, Seat):
        if seat.car is not None:
            world.set(seat.car, score := DriftScore())
            widget = Widget("drift", (200, 36), "top", (0, -66), screen.name, see_through=True)
            world.spawn(widget, Panel(), Label(size=22), Readout(score))


SYSTEMS = (score_drifts, show_drift_score)
