"""Quiet sound effects, made from sine waves when they are first needed."""

from enum import Enum
from typing import NamedTuple

import numpy as np

RATE = 44_100
_VOLUME = 0.14


class _Note(NamedTuple):
    """A sine wave that fades away, mixed with some noise."""

    start: float  # seconds
    hertz: float
    fade: float  # seconds in which it falls to a third
    noise: float = 0.0  # its share of hiss


class Sound(Enum):
    """A sound effect. Its value is its notes."""

    STEP = (_Note(0, 520, 0.012, 0.1),)
    PLACE = (_Note(0, 330, 0.028, 0.2), _Note(0, 790, 0.01))
    CARD = (_Note(0, 1400, 0.025, 0.9),)
    SHOT = (_Note(0, 70, 0.11), _Note(0, 200, 0.09, 1.0))
    REFUSAL = (_Note(0, 196, 0.04), _Note(0.09, 165, 0.06))
    FINISH = (_Note(0, 523, 0.14), _Note(0.11, 659, 0.14), _Note(0.22, 784, 0.3))


def samples(sound: Sound) -> bytes:
    """Synthesise a sound, as 16-bit mono samples at `RATE`."""
    time = np.arange(int(RATE * max(note.start + 6 * note.fade for note in sound.value))) / RATE
    hiss = np.convolve(np.random.default_rng(0).uniform(-1, 1, len(time)), np.ones(6) / 4, "same")
    wave = np.zeros(len(time))
    for start, hertz, fade, noise in sound.value:
        age = np.maximum(0, time - start)
        tone = (1 - noise) * np.sin(2 * np.pi * hertz * age) + noise * hiss
        wave += tone * np.minimum(1, age / 0.003) * np.exp(-age / fade)
    return (wave * _VOLUME * 32767).astype(np.int16).tobytes()
