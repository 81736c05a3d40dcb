"""Playing a tournament’s games, and keeping them in a file."""

import math
import time
import zlib
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path

import msgspec

import assets
from benchmarks.tournament.games import GAMES, Pair

_CHECKING_SEEDS = 1 << 32  # added to each seed of a check, so that none was used for the fit


class Played(msgspec.Struct, frozen=True):
    """One game, as a line of the log."""

    pair: Pair
    number: int  # within its pair. The first of the pair starts the even ones
    checking: bool
    stamp: int  # a digest of both players' settings and of the network
    score: float  # of the first of the pair: 1, 0 or a half
    seconds: float


class Log:
    """The games of a tournament, or of its check, that still count. They are kept in a file."""

    def __init__(self, path: Path, game: str, checking: bool) -> None:
        self._path = path
        self._rules = GAMES[game]
        self._checking = checking
        self._network = zlib.crc32((assets.ROOT / game / "network.npz").read_bytes())
        ids = list(self._rules.characters)
        self.games: dict[Pair, list[Played]] = {
            (first, second): []
            for first, second in combinations(ids, 2)
            if ids.index(second) - ids.index(first) <= self._rules.reach
        }
        for line in path.read_bytes().splitlines() if path.exists() else ():
            played = msgspec.json.decode(line, type=Played)
            if played.pair in self.games and played.checking == checking:
                earlier = self.games[played.pair]
                if played.stamp == self._stamp(played.pair) and played.number == len(earlier):
                    earlier.append(played)

    def extend(self, pairs: Sequence[Pair], games: int, seconds: float) -> None:
        """Play until each pair has so many games, or the processor has spent so many seconds.

        Quick pairs get ahead of slow ones, by as much as narrows the intervals fastest.
        """

        def effort(pair: Pair) -> float:
            played = self.games[pair]
            return math.sqrt(len(played) * sum(game.seconds for game in played))

        deadline = time.process_time() + seconds
        while time.process_time() < deadline:
            if not (waiting := [pair for pair in pairs if len(self.games[pair]) < games]):
                return
            pair = min(waiting, key=effort)
            self._play(pair)
            if len(self.games[pair]) % 2:  # each seed is played from both sides
                self._play(pair)

    def _play(self, pair: Pair) -> None:
        """Play a pair's next game, and add it to the file."""
        number = len(self.games[pair])
        seed = zlib.crc32(f"{pair} {number // 2}".encode()) + _CHECKING_SEEDS * self._checking
        began = time.process_time()
        if number % 2:
            score = 1 - self._rules.play((pair[1], pair[0]), seed)
        else:
            score = self._rules.play(pair, seed)
        seconds = round(time.process_time() - began, 3)
        played = Played(pair, number, self._checking, self._stamp(pair), score, seconds)
        self.games[pair].append(played)
        with self._path.open("ab") as file:
            file.write(msgspec.json.encode(played) + b"\n")

    def _stamp(self, pair: Pair) -> int:
        settings = [self._rules.characters[id]._replace(name="", style="") for id in pair]
        return zlib.crc32(repr(settings).encode(), self._network)
