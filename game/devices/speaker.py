"""Plays a mixer on the sound device, if there is one."""

import arcade  # noqa: F401  # it sets the options that pyglet.media reads on import
import pyglet
from pyglet.media import Player, StreamingSource
from pyglet.media.codecs import AudioData, AudioFormat
from pyglet.media.drivers.base import AbstractAudioPlayer
from pyglet.media.drivers.silent.adaptation import SilentDriver

from thumbdrive.devices.mixer import RATE, Mixer

_AHEAD = 0.11  # s that are mixed before they are heard; pyglet tops it up every 20 ms
_FRAME = 4  # bytes


class _Stream(StreamingSource):
    def __init__(self, mixer: Mixer) -> None:
        self.audio_format = AudioFormat(2, 16, RATE)  # type: ignore[assignment]
        self._mixer = mixer

    def is_precise(self) -> bool:
        return True

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData:
        # After a long stall pyglet asks for all that was missed, only to throw it away.
        frames = max(num_bytes // _FRAME, 1)
        data = self._mixer.mix(min(frames, RATE // 4)).tobytes().rjust(frames * _FRAME, b"\0")
        return AudioData(data, len(data))


def open_speaker(mixer: Mixer) -> Player | None:
    """The player, to be deleted afterwards. None if there is nothing to play on."""
    if isinstance(pyglet.media.get_audio_driver(), SilentDriver):  # type: ignore[no-untyped-call]
        return None
    player, usual = Player(), AbstractAudioPlayer.audio_buffer_length
    # There is no setting for one player, and a game's own music needs the usual long buffer.
    AbstractAudioPlayer.audio_buffer_length = _AHEAD
    try:
        player.queue(_Stream(mixer))
        player.play()
    except Exception:  # a sound server with no output; each driver has its own class for that
        return None
    finally:
        AbstractAudioPlayer.audio_buffer_length = usual
    return player
