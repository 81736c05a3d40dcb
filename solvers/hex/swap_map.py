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

_MIN_LEAD = 9  # an estimate is trusted if it lies at least this many points from 50
_NEARLY = 0.2  # how much less than the fairest opening one may be worth, and still pass for fair
_FEWEST_CHOICES = 4  # the fewest openings that a bot picks among, so that its games vary


class Advice(StrEnum):
    """What the second player should do about a first move."""

    SWAP = "swap"
    KEEP = "keep"
    CLOSE = "close"  # it is one of the fairest openings, so either choice will do
    UNKNOWN = "unknown"


class Opening(NamedTuple):
    """What is known about one first move."""

    advice: Advice
    chance: float  # the chance that the stone's owner wins. Only a proof gives 0 or 1

    @property
    def proved(self) -> bool:
        return self.chance in (0, 1)

    @property
    def decided(self) -> bool:
        """Whether the map says clearly to swap, or clearly not to."""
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
    """Return what is known about each of Black's first moves, row by row.

    Raises `BadInput` unless the size is 3 to 19.

    >>> swap_map(3)[1, 1]
    Opening(advice=<Advice.SWAP: 'swap'>, chance=1.0)
    """
    percentages = _percentages(size)
    # About one cell for each row is fair. The count is even, as a half turn pairs the cells.
    fairest = set(_by_fairness(size)[: size // 2 * 2])

    def advice(cell: Cell) -> Advice:
        if abs(percentages[cell] - 50) >= _MIN_LEAD:
            return Advice.SWAP if percentages[cell] > 50 else Advice.KEEP
        return Advice.CLOSE if cell in fairest else Advice.UNKNOWN

    return {cell: Opening(advice(cell), percentages[cell] / 100) for cell in percentages}


def fairest_openings(size: int) -> list[Cell]:
    """Return the first moves worth making under the swap rule, the fairest first."""
    close = sum(opening.advice is Advice.CLOSE for opening in swap_map(size).values())
    return _by_fairness(size)[: max(close, _FEWEST_CHOICES)]


def is_swappable_opening(position: Position, may_swap: bool) -> bool:
    """Return whether the next stone is the game's first move, and may be swapped."""
    return may_swap and not position.turns and not any(position.stones)


def seen_by(colour: Stone, cell: Cell) -> Cell:
    """Return a cell as it is for Black, or mirrored for White.

    The swap map is for Black, so this converts a colour's first move to the map's cell, and back.
    """
    return cell if colour is Stone.BLACK else (cell[1], cell[0])


def opening_on(position: Position) -> Opening:
    """Return the map's entry for the only stone on the board."""
    colour = max(position.stones)
    (cell,) = position.cells(colour)
    return swap_map(position.size)[seen_by(colour, cell)]


def is_fair(position: Position) -> bool:
    """Return whether the only stone on the board may have been meant to leave the game even."""
    opening = opening_on(position)
    fairest = swap_map(position.size)[_by_fairness(position.size)[0]]
    return not opening.proved and (not opening.decided or opening.worth > fairest.worth - _NEARLY)


def swap_map_to_json(size: int) -> dict[str, Any]:
    """Return the answer of `hex swaps --json`."""
    cells = {
        name_of(cell): {"advice": each.advice, "chance": each.chance, "proved": each.proved}
        for cell, each in swap_map(size).items()
    }
    return {"size": size, "cells": cells}


@cache
def _percentages(size: int) -> dict[Cell, int]:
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
    percentages = _percentages(size)

    def unfairness(cell: Cell) -> tuple[int, float, Cell]:
        around = fmean(
            percentages[near] for near in (cell, *neighbours(size)[cell]) if near in percentages
        )
        twin = size - 1 - cell[0], size - 1 - cell[1]
        return abs(percentages[cell] - 50), abs(around - 50), min(cell, twin)

    return sorted(percentages, key=unfairness)
