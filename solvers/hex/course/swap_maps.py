"""Which first moves to take over, on each size, by the engine's stored analysis."""

from functools import cache

import msgspec

import assets
from solvers.hex.rules import Cell

FILE = assets.ROOT / "hex" / "swap_maps.json"


@cache
def swap_map(size: int) -> dict[Cell, float]:
    """Black's chance after each first move, if White does not swap. Only a proof is 0 or 1.

    >>> swap_map(3)[1, 1], swap_map(3)[0, 0]
    (1.0, 0.0)
    """
    rows = msgspec.json.decode(FILE.read_bytes(), type=dict[int, list[list[int]]])[size]
    return {(x, y): rate / 100 for y, row in enumerate(rows) for x, rate in enumerate(row)}
