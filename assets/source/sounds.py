"""Every sound, from sines and noise. A loop is built from whole cycles, so it has no seam."""

import wave
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float64]

RATE = 22_050


def sounds() -> Iterator[tuple[str, Samples]]:
    yield "engine", _engine()
    yield "tyres", _tyres()
    yield (
        "gravel",
        _noise(1, 110, 1.1, 3) + 0.5 * _noise(1, 1300, 0.9, 4) * _noise(1, 22, 0.6, 5) ** 2 / 2,
    )
    yield "nitro", _noise(1, 1500, 1.0, 6) + 0.8 * _noise(1, 160, 0.6, 7)
    yield "crash", _crash()
    yield "knock", _knock()
    yield "beep", _notes([523.25], 0, 0.3)
    yield "go", _notes([1046.5], 0, 0.8)
    yield "lap", _notes([783.99, 1046.5], 0.1, 0.35)
    yield "finish", _notes([523.25, 659.26, 783.99, 1046.5, 783.99, 1046.5], 0.12, 0.6)
    yield "click", _struck(0.06, {1250: 1.0, 2600: 0.3}, 70)


def save_sound(samples: Samples, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((samples / abs(samples).max() * 30_000).astype("<i2").tobytes())


def _seconds(length: float) -> Samples:
    return np.arange(round(length * RATE)) / RATE


def _noise(length: float, hertz: float, octaves: float, seed: int) -> Samples:
    """A band of noise with a deviation of 1."""
    white = np.random.default_rng(seed).normal(size=round(length * RATE))
    pitches = np.maximum(np.fft.rfftfreq(len(white), 1 / RATE), 1e-3)
    band = np.exp(-((np.log2(pitches / hertz) / octaves) ** 2))
    noise = np.fft.irfft(np.fft.rfft(white) * band, len(white))
    return np.asarray(noise / noise.std())


def _engine() -> Samples:
    """Firing 80 times a second. The orders between the harmonics are its growl."""
    rng, turn = np.random.default_rng(1), 2 * np.pi * 20 * _seconds(1)
    turn += 0.035 * _noise(1, 9, 1, 1)
    tone = np.zeros(RATE)
    for order in range(1, 100):
        weight = 1 if order % 4 == 0 else 0.42 if order % 2 == 0 else 0.2
        exhaust = 1 + 1.2 * np.exp(-(((20 * order - 420) / 160) ** 2))
        tone += (
            weight * exhaust / max(order / 4, 1) ** 0.9 * np.sin(order * turn + 7 * rng.random())
        )
    rasp = _noise(1, 900, 1.2, 2) * (1 + np.sin(4 * turn)) ** 2
    return np.asarray(np.tanh(0.4 * tone + 0.025 * rasp))


def _tyres() -> Samples:
    turn = 2 * np.pi * 880 * _seconds(1) + 2.4 * _noise(1, 14, 1.2, 8)
    squeal = np.sin(turn) + 0.35 * np.sin(2 * turn) + 0.3 * np.sin(1.25 * turn)
    return np.asarray(squeal * (1 + 0.25 * _noise(1, 25, 1, 9)) + 0.4 * _noise(1, 1300, 0.8, 10))


def _faded(samples: Samples, decay: float) -> Samples:
    """It starts and ends at rest, so that it does not click."""
    time = np.arange(len(samples)) / RATE
    ends = np.minimum(np.minimum(time / 0.002, (time[-1] - time) / 0.03), 1)
    return np.asarray(samples * np.exp(-decay * time) * ends)


def _struck(length: float, partials: dict[float, float], decay: float) -> Samples:
    turn = 2 * np.pi * _seconds(length)
    return _faded(
        np.sum([gain * np.sin(hertz * turn) for hertz, gain in partials.items()], 0), decay
    )


def _crash() -> Samples:
    thud = _struck(0.5, {62: 1.4, 97: 1.0}, 14) + 0.7 * _faded(_noise(0.5, 260, 1.3, 11), 16)
    metal = _struck(0.5, {433: 0.3, 719: 0.25, 1187: 0.2, 1931: 0.12}, 15)
    return np.asarray(np.tanh(thud + metal + 0.3 * _faded(_noise(0.5, 2600, 1.2, 12), 13)))


def _knock() -> Samples:
    return _struck(0.18, {210: 1.0, 340: 0.7, 590: 0.4}, 32) + 0.3 * _faded(
        _noise(0.18, 1400, 1, 13), 70
    )


def _notes(pitches: list[float], gap: float, length: float) -> Samples:
    step, notes = round(gap * RATE), []
    for number, hertz in enumerate(pitches):
        note = _struck(length, {hertz: 1.0, 2 * hertz: 0.2, 3 * hertz: 0.14}, 2 / length + 30 * gap)
        notes.append(np.pad(note, (number * step, (len(pitches) - 1 - number) * step)))
    return np.asarray(np.sum(notes, axis=0))
