import os
import subprocess
import sys

import numpy as np
import pytest

from thumbdrive.components import (
    Camera,
    CarModel,
    Clicked,
    Collision,
    CountdownBeep,
    Handling,
    Motion,
    Nitro,
    Paused,
    Screen,
    Seat,
    Settings,
)
from thumbdrive.devices.mixer import RATE, Mixer, Tone
from thumbdrive.devices.sound import Sound
from thumbdrive.systems import World
from thumbdrive.systems.driving import spawn_car


class Booth:
    """A window's screen, and what its speakers would play."""

    def __init__(self, world):
        self.world, self.mixer = world, Mixer()
        self.sound = Sound(self.mixer)
        self.screen = world.spawn(Screen(), Settings(volume=1), Seat(), Camera())

    def sit(self):
        car = spawn_car(self.world, CarModel(), "car", 0, 0, 0)
        self.world.set(self.screen, Seat(car))
        return car

    def hear(self, *events):
        self.world.step(events)
        self.sound.after_tick(self.world)
        self.sound.after_frame(self.world)
        self.mixer.mix(64)  # the glide from what was playing
        return self.mixer.mix(RATE // 2) / 32_768


@pytest.fixture
def booth():
    with World() as world:
        yield Booth(world)


def spectrum(samples):
    """Of the left channel, in steps of 2 Hz."""
    return abs(np.fft.rfft(samples[:, 0] * np.hanning(len(samples))))


def pitch(samples):
    return 2 * spectrum(samples).argmax()


def test_engine_pitch_follows_speed(booth):
    car, pitches = booth.sit(), []
    for speed in (0, 4, 10, 15, 20):
        booth.world.get(car, Handling).forward = speed
        pitches.append(pitch(booth.hear()))
    assert pitches == sorted(set(pitches))
    assert pitches[-1] > 2.5 * pitches[0]


def test_tyres_and_nitro_are_heard(booth):
    car = booth.sit()
    plain = spectrum(booth.hear())
    booth.world.get(car, Handling).skid = 1
    assert spectrum(booth.hear())[450:520].sum() > 5 * plain[450:520].sum()
    booth.world.set(car, Nitro(burning=1))
    assert spectrum(booth.hear())[750:900].sum() > 5 * plain[750:900].sum()


def test_a_rival_is_heard_on_its_side_and_not_from_afar(booth):
    rival = spawn_car(booth.world, CarModel(), "rival", 20, 0, 0)
    left, right = booth.hear().std(axis=0)
    assert right > 1.5 * left > 0
    booth.world.get(rival, Motion).x = 200
    assert not booth.hear().any()


def test_the_start_is_an_octave_above_the_countdown(booth):
    assert pitch(booth.hear(CountdownBeep(3))) == pytest.approx(523, abs=3)
    assert pitch(booth.hear(CountdownBeep(0))) == pytest.approx(1046, abs=3)


def test_a_harder_hit_is_louder_and_a_pile_up_is_one_hit(booth):
    def loudness(speed, count=1):
        booth.world.tick += 120
        return booth.hear(*[Collision(0, None, 0, 0, speed)] * count).std()

    assert loudness(20) > 2 * loudness(3) > 0
    assert loudness(20, count=50) == pytest.approx(loudness(20), rel=0.01)


def test_a_pause_is_quiet_but_for_the_windows_own_clicks(booth):
    booth.sit()
    assert booth.hear().any()
    booth.world.spawn(Paused())
    assert not booth.hear(Clicked(0, "phone-1", "pause")).any()
    assert booth.hear(Clicked(0, "window", "resume")).any()


def test_volume_scales_everything_down_to_silence(booth):
    booth.sit()
    full = booth.hear().std()
    booth.world.update(booth.screen, Settings, volume=0.5)
    assert 0.1 * full < booth.hear().std() < 0.5 * full
    booth.world.update(booth.screen, Settings, volume=0)
    assert not booth.hear(CountdownBeep(0)).any()


@pytest.mark.parametrize("sound", ["engine", "tyres", "gravel", "nitro"])
def test_a_loop_never_clicks_at_its_seam_or_when_it_starts_changes_or_stops(sound):
    mixer, blocks = Mixer(), []
    mixer.volume = 1
    for tone in [Tone(sound, 0.5)] * 3 + [Tone(sound, 0.1, 0.8), None, None]:
        mixer.loops = {"it": tone} if tone else {}
        blocks.append(mixer.mix(40_001)[:, 0].astype(int))
    steps = abs(np.diff(np.concatenate(blocks), prepend=0))
    assert steps.max() < 1.5 * steps[40_001:80_002].max()
    assert not blocks[-1].any()


_PLAY = """
from thumbdrive.components import CountdownBeep
from thumbdrive.devices.mixer import Mixer, Tone
from thumbdrive.devices.sound import Sound
from thumbdrive.devices.speaker import _Stream
from thumbdrive.systems import World
import pyglet
sound, world = Sound(), World()
world.step([CountdownBeep(0)])
sound.after_tick(world), sound.after_frame(world), sound.close()

mixer, player = Mixer(), pyglet.media.Player()
mixer.play(Tone("click"))
player.queue(_Stream(mixer))
player.play()
print(len(mixer._waiting))
player.delete()
"""


def test_with_no_sound_device_it_is_silent_and_pyglet_can_still_pull_the_stream():
    environment = os.environ | {"PYGLET_AUDIO": "silent", "ARCADE_SOUND_BACKENDS": "silent"}
    done = subprocess.run(
        [sys.executable, "-c", _PLAY], env=environment, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "0\n", "")
