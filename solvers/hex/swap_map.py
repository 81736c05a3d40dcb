"""Which first moves to take over, on each size, by the engine's stored analysis.

The bots, the hints, the review and the overlay all go by this map, so they cannot disagree.
"""

from enum import StrEnum
from functools import cache
from statistics import fmean
from typing import Any, NamedTuple

import msgspec

import assets
from solvers.hex.rules import Cell, Position, Stone, name_of, neighbours

FILE = assets.ROOT / "hex" / "swap_maps.json"

_MIN_LEAD = 9  # points from an even chance, from which the engine's estimate is trusted
_NEARLY = 0.2  # how much less than the fairest opening one may be worth, and still pass for fair
_FEWEST_CHOICES = 4  # of openings, so that a bot does not always begin alike


class Advice(StrEnum):
    """What the second player should do about a first move."""

    SWAP = "swap"
    KEEP = "keep"
    CLOSE = "close"  # it is one of the fairest openings, so either choice will do
    UNKNOWN = "unknown"


class Opening(NamedTuple):
    """What is known about one first move."""

    advice: Advice
    chance: float  # for the stone's owner. Only a proof gives 0 or 1

    @property
    def proved(self) -> bool:
        return self.chance in (0, 1)

    @property
    def decided(self) -> bool:
        return self.advice in (Advice.SWAP, Advice.KEEP)

    @property
    def favours_owner(self) -> bool:
        """Whether a player who must choose does better to swap."""
        return self.chance > 0.5

    @property
    def worth(self) -> float:
        """The opener's chance against an opponent who takes the better side."""
        return min(self.chance, 1 - self.chance)


@cache
def swap_map(size: int) -> dict[Cell, Opening]:
    """Return each of Black's first moves, row by row. Raises `BadInput` for a size beyond 3 to 19.

    >>> swap_map(3)[1, 1]
    Opening(advice=<Advice.SWAP: 'swap'>, chance=1.0)
    """
    points = _points(size)
    # About one cell for each row is fair. The count is even, as a half turn pairs the cells.
    fairest = set(_by_fairness(size)[: size // 2 * 2])

    def advice(cell: Cell) -> Advice:
        if abs(points[cell] - 50) >= _MIN_LEAD:
            return Advice.SWAP if points[cell] > 50 else Advice.KEEP
        return Advice.CLOSE if cell in fairest else Advice.UNKNOWN

    return {cell: Opening(advice(cell), points[cell] / 100) for cell in points}


def fairest_openings(size: int) -> list[Cell]:
    """Return the first moves worth making under the swap rule, the fairest first."""
    close = sum(opening.advice is Advice.CLOSE for opening in swap_map(size).values())
    return _by_fairness(size)[: max(close, _FEWEST_CHOICES)]


def is_swappable_opening(position: Position, may_swap: bool) -> bool:
    """Return whether the stone to be played may be taken over. After a pass it may not."""
    return may_swap and not position.turns and not any(position.stones)


def seen_by(colour: Stone, cell: Cell) -> Cell:
    """Return the cell of Black's map that stands for this colour's first move, or the reverse."""
    return cell if colour is Stone.BLACK else (cell[1], cell[0])


def opening_on(position: Position) -> Opening:
    """Return the map's entry for the only stone on the board."""
    colour = max(position.stones)
    (cell,) = position.cells(colour)
    return swap_map(position.size)[seen_by(colour, cell)]


def is_fair(position: Position) -> bool:
    """Return whether the only stone on the board may have been meant to leave the game even."""
    opening, fairest = opening_on(position), swap_map(position.size)[_by_fairness(position.size)[0]]
    return not opening.proved and (not opening.decided or opening.worth > fairest.worth - _NEARLY)


def swap_map_to_json(size: int) -> dict[str, Any]:
    """Return the answer of `hex swaps --json`."""
    cells = {
        name_of(cell): {"advice": each.advice, "chance": each.chance, "proved": each.proved}
        for cell, each in swap_map(size).items()
    }
    return {"size": size, "cells": cells}


@cache
def _points(size: int) -> dict[Cell, int]:
    """Return the opener's chance in 100 for each cell."""
    cells = Position.empty(size).cells(Stone.EMPTY)
    rows = msgspec.json.decode(FILE.read_bytes(), type=dict[int, list[list[int]]])[size]
    return {(x, y): rows[y][x] for x, y in cells}


@cache
def _by_fairness(size: int) -> list[Cell]:
    """Return the cells, the most even first.

    Among equals, as on a solved board, the fairest lies between cells that win and cells that lose,
    where a person finds it hardest to choose a side.
    """
    points = _points(size)

    def unfairness(cell: Cell) -> tuple[int, float, Cell]:
        around = fmean(points[near] for near in (cell, *neighbours(size)[cell]) if near in points)
        twin = size - 1 - cell[0], size - 1 - cell[1]
        return abs(points[cell] - 50), abs(around - 50), min(cell, twin)

    return sorted(points, key=unfairness)
