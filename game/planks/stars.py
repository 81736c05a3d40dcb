"""How a solved level is scored, and the key under which its result is stored."""

import hashlib
from functools import lru_cache

import msgspec

from solvers.planks import Level


def stars(moves: int, par: int) -> int:
    """Return 3 stars for the best possible, 2 for a little more, and 1 for any other solution.

    >>> [stars(moves, par=20) for moves in (20, 25, 26)]
    [3, 2, 1]
    """
    if moves <= par:
        return 3
    return 2 if moves <= par + max(2, par // 4) else 1


@lru_cache(maxsize=128)
def progress_key(level: Level) -> str:
    """Return a digest of a level's layout, so that levels can be renamed and reordered."""
    layout = sorted(level.stumps), sorted(level.initial.planks), level.start, level.goal
    return hashlib.sha256(msgspec.json.encode(layout)).hexdigest()[:16]
