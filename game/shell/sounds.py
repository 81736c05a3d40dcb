"""Quiet sound effects, synthesised from tones and bands of noise when they are first needed."""

from enum import Enum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

RATE = 44_100
_FADES = 6  # a voice lasts this many times its fade, by when it is 52 dB down
_RELEASE = 0.005  # seconds over which the end is brought to silence, so that it does not click
_WINDOW = 0.05  # seconds over which loudness is measured
_MAX_PEAK = 0.6  # as a share of full scale, which leaves room for two sounds at once

Wave = NDArray[np.float64]


class _Tone(NamedTuple):
    """A sine wave that rises and fades away. Times are in seconds."""

    start: float
    hertz: float
    fade: float  # the time in which it falls to a third
    level: float = 1
    bend: float = 1  # the multiple of its pitch toward which it glides as it fades
    attack: float = 0.003

    def wave(self, age: Wave) -> Wave:
        glide = self.bend + (1 - self.bend) * np.exp(-age / self.fade)
        return np.sin(2 * np.pi * np.cumsum(self.hertz * glide) / RATE)


class _Noise(NamedTuple):
    """Noise about an octave wide that rises and fades away. Times are in seconds."""

    start: float
    hertz: float  # the middle of its band
    fade: float
    level: float = 1
    attack: float = 0.003

    def wave(self, age: Wave) -> Wave:
        white = np.random.default_rng(round(self.hertz)).normal(size=len(age))
        octaves = np.log2((np.fft.rfftfreq(len(age), 1 / RATE) + 1) / self.hertz)
        band = np.fft.irfft(np.fft.rfft(white) * np.exp(-2 * octaves**2), len(age))
        return np.asarray(band / band.std() / np.sqrt(2), np.float64)


_Voice = _Tone | _Noise


class _Recipe(NamedTuple):
    """A sound's voices, and the loudness to which their sum is brought."""

    decibels: float  # of its loudest twentieth of a second, below full scale
    voices: tuple[_Voice, ...]


def _mix(decibels: float, *voices: _Voice) -> _Recipe:
    return _Recipe(decibels, voices)


def _knock(start: float, hertz: float, fade: float, level: float = 1) -> tuple[_Voice, ...]:
    """Return the voices of something hard being struck, with the overtone of a wooden bar."""
    return (
        _Tone(start, hertz, fade, level, attack=0.001),
        _Tone(start, hertz * 2.76, fade / 2.5, level * 0.45, attack=0.001),
        _Noise(start, hertz * 4, fade / 5, level * 0.5, attack=0.001),
    )


def _chime(start: float, hertz: float, fade: float) -> tuple[_Voice, ...]:
    """Return the voices of one soft note of a tune."""
    return _Tone(start, hertz, fade, attack=0.006), _Tone(start, 2 * hertz, fade / 2, 0.2)


def _tune(gap: float, last_fade: float, *pitches: float) -> tuple[_Voice, ...]:
    """Return the voices of notes that are `gap` seconds apart, the last of which rings on."""
    fades = [gap] * (len(pitches) - 1) + [last_fade]
    notes = (_chime(n * gap, pitch, fades[n]) for n, pitch in enumerate(pitches))
    return tuple(voice for note in notes for voice in note)


class Sound(Enum):
    """A sound effect. Its value is its recipe."""

    # Ticket to Ride
    CARD = _mix(-27, _Noise(0, 3200, 0.022, attack=0.02), _Noise(0.05, 1300, 0.01, 0.8))
    TICKETS = _mix(-27, *(_Noise(0.055 * n, 2100 + 400 * n, 0.018, attack=0.012) for n in range(3)))
    TRAIN = _mix(  # wheels over two joints of the rail, and a whistle
        -21,
        *(voice for at in (0, 0.09, 0.26, 0.35) for voice in _knock(at, 190, 0.022)),
        _Tone(0.42, 587, 0.08, 0.5, attack=0.05),
        _Tone(0.42, 740, 0.08, 0.4, attack=0.05),
    )
    STATION = _mix(-22, _Tone(0, 880, 0.13), _Tone(0, 2112, 0.06, 0.35), *_knock(0, 240, 0.02))
    # Hex
    STONE = _mix(-23, *_knock(0, 620, 0.014), _Tone(0, 210, 0.024, 0.6))
    SWAP = _mix(
        -23, *_knock(0, 480, 0.014), _Noise(0.03, 1500, 0.04, 0.3, 0.05), *_knock(0.19, 720, 0.014)
    )
    # The heap maze and the spider
    STEP = _mix(-30, _Tone(0, 300, 0.014, bend=0.7), _Noise(0, 900, 0.009, 0.6))
    SHOT = _mix(
        -19, _Tone(0, 150, 0.08, bend=0.4), _Noise(0, 500, 0.06), _Noise(0.07, 1900, 0.07, 0.25)
    )
    CLIMB = _mix(-26, _Tone(0, 330, 0.055, bend=2.2, attack=0.02))
    DROP = _mix(-26, _Tone(0, 780, 0.055, bend=0.35, attack=0.02))
    # Plank Swamp, and the maze's puddles
    PLANK = _mix(-22, *_knock(0, 175, 0.035), *_knock(0.075, 205, 0.02, 0.45))
    SPLASH = _mix(
        -24,
        _Noise(0, 1500, 0.07, attack=0.015),
        _Noise(0.02, 4200, 0.06, 0.4, attack=0.03),
        _Tone(0.03, 380, 0.03, 0.9, bend=2.4),
        _Tone(0.14, 620, 0.02, 0.4, bend=2),
    )
    # Every game
    PLACE = _mix(-24, *_knock(0, 330, 0.026))  # any other move, such as an edit
    POINT = _mix(-24, *_tune(0.06, 0.07, 784, 1047))  # a ticket that counts, or a right answer
    REFUSAL = _mix(-24, _Tone(0, 196, 0.04), _Tone(0.09, 165, 0.06))
    WIN = _mix(-19, *_tune(0.11, 0.28, 523, 659, 784, 1047))  # up a major chord
    LOSS = _mix(-23, *_tune(0.2, 0.22, 392, 311, 262))  # down a minor one, slower and softer

    @property
    def ends_game(self) -> bool:
        return self in (Sound.WIN, Sound.LOSS)


def samples(sound: Sound) -> bytes:
    """Synthesise a sound at full volume, as 16-bit mono samples at `RATE`."""
    decibels, voices = sound.value
    wave = np.zeros(round(RATE * max(v.start + v.attack + _FADES * v.fade for v in voices)))
    for voice in voices:
        first = round(RATE * voice.start)
        age = np.arange(len(wave) - first) / RATE
        envelope = np.minimum(1, age / voice.attack)
        envelope *= np.exp(-np.maximum(0, age - voice.attack) / voice.fade)
        wave[first:] += voice.level * envelope * voice.wave(age)
    wave *= np.minimum(1, np.arange(len(wave))[::-1] / (RATE * _RELEASE))
    gain = min(10 ** (decibels / 20) / _loudness(wave), _MAX_PEAK / abs(wave).max())
    return bytes((wave * gain * 32767).astype(np.int16).tobytes())


def _loudness(wave: Wave) -> float:
    """Return the root mean square of the wave's loudest stretch of `_WINDOW` seconds."""
    width = round(RATE * _WINDOW)
    energy = np.cumsum(np.pad(wave, width) ** 2)
    return float(np.sqrt((energy[width:] - energy[:-width]).max() / width))
