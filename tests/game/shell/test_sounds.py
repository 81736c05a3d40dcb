"""Nobody can listen in a test, so the sounds are measured."""

from functools import cache

import numpy as np
import pytest

from game.hex.controller import HexController
from game.hex.match import HexMatch, Player, Setup
from game.shell.sounds import RATE, Sound, samples
from solvers.hex import Level, Resign, Stone


@cache
def wave_of(sound):
    return np.frombuffer(samples(sound), np.int16) / 32768


def decibels(sound):
    """The level of the loudest 50 ms, tried at every millisecond."""
    wave = np.pad(wave_of(sound), RATE // 20)
    stretches = (wave[at : at + RATE // 20] for at in range(0, len(wave) - RATE // 20, 44))
    return 10 * np.log10(max(np.mean(stretch**2) for stretch in stretches))


def pitch(sound, start, end):
    part = wave_of(sound)[int(start * RATE) : int(end * RATE)]
    return abs(np.fft.rfft(part * np.hanning(len(part)), RATE)).argmax()


def test_each_sound_is_quiet_short_and_free_of_clicks():
    assert len({samples(sound) for sound in Sound}) == len(Sound.__members__)
    for sound in Sound:
        wave = wave_of(sound)
        assert 0.05 < abs(wave).max() <= 0.6, sound
        assert -31 < decibels(sound) < -18, sound
        assert 0.05 < len(wave) / RATE < (2.1 if sound.ends_game else 1), sound
        assert max(abs(wave[0]), abs(wave[-20:]).max(), abs(wave.mean())) < 0.002, sound


def test_a_win_and_a_climb_rise_and_a_loss_and_a_drop_fall():
    for rising, falling, early, late in (
        (Sound.WIN, Sound.LOSS, (0, 0.1), (0.5, 0.8)),
        (Sound.CLIMB, Sound.DROP, (0, 0.04), (0.1, 0.2)),
    ):
        assert pitch(rising, *late) > 1.3 * pitch(rising, *early)
        assert pitch(falling, *late) < pitch(falling, *early) / 1.3
    assert decibels(Sound.LOSS) < decibels(Sound.WIN) - 3


@pytest.mark.parametrize(("loser", "heard"), [(Stone.BLACK, Sound.LOSS), (Stone.WHITE, Sound.WIN)])
def test_only_a_winner_hears_the_fanfare(host, loser, heard):
    setup = Setup(Player("You"), Player("Easy", Level.EASY), 5)
    host.control(HexController, HexMatch(setup)).play(Resign(loser))
    assert host.sounds == [heard]
