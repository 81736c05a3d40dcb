"""A hint in three steps: the idea, the place, and the move, which is proved to win."""

import random
from typing import NamedTuple

from solvers.hex.course.tutor import Checking, Tutor
from solvers.hex.race import bridges, chains, spoken
from solvers.hex.reasons import explaining
from solvers.hex.rules import EDGES, Cell, Place, Position, Swap, neighbours
from solvers.hex.survey import HSearch, groups, must_play, nearest_empty, templates

_PLACE = 5  # cells


class Hint(NamedTuple):
    idea: str  # it names no cell
    place: tuple[Cell, ...]  # a few cells, of which one is the move
    move: Place | Swap
    reason: str


def hinting(position: Position, may_swap: bool = False) -> Checking[Hint]:
    """The player to move must have a win."""
    move = yield from Tutor(position.size).plainest_win(position, may_swap)
    if isinstance(move, Swap):
        stone = tuple(position.cells(position.to_move.other))
        idea = "Which side would you rather have, with that stone on the board?"
        return Hint(idea, stone, move, "The first stone wins, so take it over.")
    reason = yield from explaining(position, move.cell)
    return Hint(_idea(position, move), _place(position, move.cell), move, reason.words)


def _idea(position: Position, move: Place) -> str:
    (mover, cell), after = move, position.play(move)
    if after.winner:
        return "One more stone completes your chain."
    opponent, chain = mover.other.name.title(), chains(position, mover)
    touched = {chain[near] for near in neighbours(position.size)[cell] if near in chain}
    if len(touched) > 1:
        return f"One of your links hangs by a single cell. Secure it before {opponent} cuts it."
    theirs = bridges(position, mover.other, to_edges=True)
    if any(cell in link.carrier for link in theirs):
        return f"Step into one of {opponent}’s bridges, where the stone also works for you."
    search = HSearch(after, mover)
    if search.linked:
        return f"One stone links you both ways, whatever {opponent} does. {_shape(after, cell)}"
    safe = [edge for edge in EDGES[mover] if search.carrier(cell, edge) is not None]
    if must_play(position):
        gain = f"cannot be cut from {spoken(safe[0])}" if safe else "holds"
        return f"{opponent} threatens to link up. Find the block that {gain}."
    aim = f"Make sure of {spoken(safe[0])} first." if safe else "No link is certain yet."
    return f"{aim} {_shape(after, cell)}"


def _shape(after: Position, cell: Cell) -> str:
    mover = after[cell]
    if any(cell in (link.stone, link.end) for link in bridges(after, mover)):
        return "Think of a bridge."
    group = next(group for group in groups(after, mover) if cell in group)
    if any(link.stone == cell for link in templates(after, mover, group)):
        return "Think of an edge template."
    return "It touches one of your own." if len(group) > 1 else "It stands apart from your own."


def _place(position: Position, cell: Cell) -> tuple[Cell, ...]:
    """Round the move or one of its neighbours, so that its middle gives nothing away."""
    around = [near for near in neighbours(position.size)[cell] if min(near) >= 0]
    middle = random.Random(bytes(position.stones)).choice([cell, *around])
    others = [near for near in nearest_empty(position, [middle]) if near != cell]
    return tuple(sorted([cell, *others[: _PLACE - 1]]))
