"""Quiet sound effects, made from sine waves when they are first needed."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum
from typing import NamedTuple

import numpy as np
import pygame

_RATE, _VOLUME = 44_100, 0.14
_CLOSEST = 0.07  # seconds between two sounds, so that a held key does not buzz


class _Note(NamedTuple):
    start: float  # seconds
    hertz: float
    fade: float  # seconds in which it falls to a third
    noise: float = 0.0  # its share of hiss


class Sound(Enum):
    STEP = (_Note(0, 520, 0.012, 0.1),)
    PLACE = (_Note(0, 330, 0.028, 0.2), _Note(0, 790, 0.01))
    CARD = (_Note(0, 1400, 0.025, 0.9),)
    SHOT = (_Note(0, 70, 0.11), _Note(0, 200, 0.09, 1.0))
    REFUSAL = (_Note(0, 196, 0.04), _Note(0.09, 165, 0.06))
    FINISH = (_Note(0, 523, 0.14), _Note(0.11, 659, 0.14), _Note(0.22, 784, 0.3))


class Sounds:
    """With no audio device, playing does nothing."""

    def __init__(self) -> None:
        self.absent = False
        self._made: dict[Sound, pygame.mixer.Sound] = {}
        self._last = -_CLOSEST

    def open(self) -> None:
        if not self.absent and not pygame.mixer.get_init():
            try:
                with _hushed():
                    pygame.mixer.init(_RATE, -16, 1, 1024, allowedchanges=0)
            except (pygame.error, NotImplementedError):
                self.absent = True

    def play(self, sound: Sound, now: float) -> None:
        self.open()
        if not self.absent and (now - self._last >= _CLOSEST or sound is Sound.FINISH):
            self._last = now
            with suppress(pygame.error):  # the device may have been unplugged
                if sound not in self._made:
                    self._made[sound] = pygame.mixer.Sound(buffer=samples(sound))
                self._made[sound].play()

    def close(self) -> None:
        with suppress(NotImplementedError):
            pygame.mixer.quit()


def samples(sound: Sound) -> bytes:
    time = np.arange(int(_RATE * max(note.start + 6 * note.fade for note in sound.value))) / _RATE
    hiss = np.convolve(np.random.default_rng(0).uniform(-1, 1, len(time)), np.ones(6) / 4, "same")
    wave = np.zeros(len(time))
    for start, hertz, fade, noise in sound.value:
        age = np.maximum(0, time - start)
        tone = (1 - noise) * np.sin(2 * np.pi * hertz * age) + noise * hiss
        wave += tone * np.minimum(1, age / 0.003) * np.exp(-age / fade)
    return (wave * _VOLUME * 32767).astype(np.int16).tobytes()


@contextmanager
def _hushed() -> Iterator[None]:
    """Where there is no sound card, ALSA says so on standard error, at length."""
    try:
        kept = os.dup(2)
    except OSError:  # a windowed program on Windows has no standard error
        yield
        return
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
