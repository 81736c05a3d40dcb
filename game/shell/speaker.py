"""Playing sounds, where there is a device for it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import pygame

from game.shell.sounds import RATE, Sound, samples

_CLOSEST = 0.07  # seconds between two sounds, so that a held key does not buzz


class Speaker:
    """Plays sound effects. With no audio device, it does nothing."""

    def __init__(self) -> None:
        self.absent = False
        self._made: dict[Sound, pygame.mixer.Sound] = {}
        self._last = -_CLOSEST

    def open(self) -> None:
        """Start the mixer if need be, and set `absent` if there is no audio device."""
        if not self.absent and not pygame.mixer.get_init():
            try:
                with _stderr_silenced():
                    pygame.mixer.init(RATE, -16, 1, 1024, allowedchanges=0)
            except (pygame.error, NotImplementedError):
                self.absent = True

    def play(self, sound: Sound, now: float, volume: float) -> None:
        """Play a sound at a volume from 0 to 1, unless another has only just been played."""
        self.open()
        if not self.absent and (now - self._last >= _CLOSEST or sound.ends_game):
            self._last = now
            with suppress(pygame.error):  # the device may have been unplugged
                if sound not in self._made:
                    self._made[sound] = pygame.mixer.Sound(buffer=samples(sound))
                self._made[sound].set_volume(volume**2)  # so that equal steps sound about equal
                self._made[sound].play()

    def close(self) -> None:
        with suppress(NotImplementedError):
            pygame.mixer.quit()


@contextmanager
def _stderr_silenced() -> Iterator[None]:
    """Silence standard error in the block, since ALSA complains at length without a device."""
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
