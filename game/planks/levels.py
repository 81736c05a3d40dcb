"""The plank swamp's levels, as every puzzle's list, stars and progress know them."""

from collections.abc import Iterator
from functools import lru_cache

from game.levels.packs import LevelSet, PackLevel, fingerprint
from solvers.planks import Level, built_in_puzzles
from solvers.planks.generate import generating_daily


@lru_cache(maxsize=128)
def progress_key(level: Level) -> str:
    """Return the key under which a level's results are stored."""
    return fingerprint(
        (sorted(level.stumps), sorted(level.initial.planks), level.start, level.goal)
    )


def _load() -> Iterator[PackLevel[Level]]:
    for each in built_in_puzzles():
        yield PackLevel(each.number, each.name, each.tier, each.level, each.par, each.tip)


LEVELS = LevelSet("Level", "Levels", "move", _load, progress_key, generating_daily)
