"""Mixes the shipped sounds into one stream.

pyglet's own players cannot carry an engine: they restart a loop from the main thread, which
leaves a gap, and they drop samples to keep a sound that has been pitched in step with the clock.
"""

import wave
from collections import deque
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from thumbdrive.assets import FOLDER

# pyglet buffers at least 32 kB, which at a lower rate would be heard as lag.
RATE = 96_000
MOST_SHOTS = 8  # that sound at once


class Tone(NamedTuple):
    sound: str  # assets/sounds/<sound>.wav
    gain: float = 1.0
    pitch: float = 1.0
    pan: float = 0.0  # -1 is left


@dataclass(slots=True)
class _Voice:
    tone: Tone
    position: float = 0.0  # in the file's samples


class Mixer:
    """The game sets `loops` and calls `play`; the audio thread calls `mix`."""

    def __init__(self) -> None:
        self.volume = 0.0
        self.loops: Mapping[Hashable, Tone] = {}  # replace it whole: the other thread reads it
        self._sounds = {path.stem: _read(str(path)) for path in (FOLDER / "sounds").glob("*.wav")}
        self._waiting: deque[Tone] = deque(maxlen=MOST_SHOTS)
        self._shots: list[_Voice] = []
        self._looping: dict[Hashable, _Voice] = {}

    def play(self, tone: Tone) -> None:
        self._waiting.append(tone)

    def mix(self, frames: int) -> NDArray[np.int16]:
        """The next stereo frames. A loop glides to its new tone across them, so nothing clicks."""
        loops, mixed = self.loops, np.zeros((2, frames))
        for key, tone in loops.items():
            # Each from its own place, or two engines at one pitch would cancel and swell.
            self._looping.setdefault(key, _Voice(tone._replace(gain=0), 4999 * len(self._looping)))
        glide = np.arange(1, frames + 1) / frames
        for key, voice in list(self._looping.items()):
            mixed += self._sound(voice, loops.get(key, voice.tone._replace(gain=0)), glide, True)
            if key not in loops:
                del self._looping[key]
        while self._waiting:
            tone = self._waiting.popleft()
            if len(self._shots) < MOST_SHOTS:
                self._shots.append(_Voice(tone))
        for voice in self._shots:
            mixed += self._sound(voice, voice.tone, glide, False)
        self._shots = [v for v in self._shots if v.position < len(self._sounds[v.tone.sound][0])]
        # Squared, so that the slider is even to the ear; tanh rounds off a pile-up.
        return np.ascontiguousarray((np.tanh(mixed * self.volume**2) * 32_767).T, np.int16)

    def _sound(
        self, voice: _Voice, tone: Tone, glide: NDArray[np.float64], loop: bool
    ) -> NDArray[np.float64]:
        (samples, rate), old = self._sounds[tone.sound], voice.tone
        steps = (old.pitch + (tone.pitch - old.pitch) * glide) * (rate / RATE)
        positions = voice.position + steps.cumsum()
        whole, mode = positions.astype(np.intp), "wrap" if loop else "clip"
        here, ahead = samples.take([whole, whole + 1], mode=mode)  # type: ignore[call-overload]
        voice.tone, voice.position = tone, positions[-1] % len(samples) if loop else positions[-1]
        before, after = _channels(old), _channels(tone)
        sounded: NDArray[np.float64] = (here + (ahead - here) * (positions - whole)) * (
            before + (after - before) * glide
        )
        return sounded


def _channels(tone: Tone) -> NDArray[np.float64]:
    return tone.gain * np.sqrt([[1 - tone.pan], [1 + tone.pan]])


def _read(path: str) -> tuple[NDArray[np.float64], int]:
    with wave.open(path) as file:
        return np.frombuffer(
            file.readframes(file.getnframes()), "<i2"
        ) / 32_768, file.getframerate()
