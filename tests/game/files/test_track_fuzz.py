"""Damaged files give a track or a refusal. For a long run: FUZZ_CASES=5000 pytest THIS_FILE."""

import json
import os
import random
import re
import shutil
from pathlib import Path

import numpy as np
import pytest

from thumbdrive.errors import BadInput
from thumbdrive.files.track_report import describe_track
from thumbdrive.files.tracks import load_track
from thumbdrive.systems.race import RACE, Entrant, GridFull, start_race
from thumbdrive.systems.world import World

CASES = int(os.environ.get("FUZZ_CASES", "60"))
MAPS = Path(__file__).with_name("maps")
LOOP = [(0, 0), (60, 0), (70, 35.5), (10, 50), (-50, 45), (-45, 0)]
SAMPLES = {
    "lap.csv": "# x_m,y_m,w_tr_right_m,w_tr_left_m\n"
    + "".join(f"{x},{y},5,6.5\n" for x, y in LOOP),
    "lap.geojson": json.dumps(
        {
            "type": "Feature",
            "properties": {"name": "lap", "width": 9},
            "geometry": {
                "type": "MultiLineString",
                "coordinates": [
                    [[7 + x / 1e5, 43 + y / 1e5] for x, y in part] for part in (LOOP[:3], LOOP[2:])
                ],
            },
        }
    ),
    "lap.toml": f"""version = 1
width = 11
runoff = 3
radius = 15
centre = {json.dumps(LOOP)[:-1]}, {{ x = -20, y = 0, left = 5, surface = "ice" }}]
props = [{{ kind = "barrier", x = 30, y = 2, heading = 10 }}]
walls = [{{ points = [[0, 48], [-9, 50]] }}]
water = [{{ outline = [[0, 15], [30, 15], [30, 30], [0, 30]], smooth = true }}]
patches = [{{ surface = "sand", outline = [[9, 0], [20, 0], [20, 9]] }}]
""",
    **{name: (MAPS / name).read_text() for name in ("yard.tmx", "yard.tmj", "ground.tsx")},
}
NUMBERS = ["0", "-1", "1", "7", "30", "60", "200", "1e-9", "1e5", "1e308", "nan", "9" * 30, "-0.0"]
PIECES = [
    *NUMBERS,
    *'[]{}<>",;#=\n\t\0',
    "null",
    "true",
    '""',
    "[]",
    "{}",
    "[[]]",
    "\u0663",
    '"\\ud800"',
]


def damage(text, chance):
    for _ in range(chance.randint(1, 3)):
        pattern, choices = chance.choice(
            [
                (r"-?\d[\d.]*", NUMBERS),
                (r'"[^"]*"|\w+|\[[^][]*\]|\{[^{}]*\}', ["", *PIECES]),
                (r"[^\n]*\n|.", ["", *PIECES]),
            ]
        )
        if found := list(re.finditer(pattern, text)):
            spot, other = chance.choice(found), chance.choice(found)
            new = chance.choice(choices) if chance.random() < 0.7 else other[0]
            text = text[: spot.start()] + new + text[spot.end() :]
    return text


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", SAMPLES)
def test_a_damaged_file_gives_a_track_or_a_refusal(tmp_path, name):
    shutil.copytree(MAPS, tmp_path, dirs_exist_ok=True)
    refused = 0
    for case in range(CASES):
        (tmp_path / name).write_bytes(damage(SAMPLES[name], random.Random(case)).encode())
        try:
            track = load_track(tmp_path / name.replace("ground.tsx", "yard.tmx"))
            with World(*RACE) as world:
                start_race(world, track, [Entrant("rival", skill=1.0)])
                world.step()
        except (BadInput, GridFull) as error:
            assert len(str(error).encode(errors="replace")) < 600
            refused += 1
        else:
            assert np.isfinite([track.left.edge, track.right.edge]).all()
            assert "nan" not in describe_track(track).partition("\n")[2]
    assert 0 < refused < CASES
