"""A hint in three steps: the idea, the place, and the move, which is proved to win."""

import random
from typing import NamedTuple

from solvers.hex.course.exercises import CourseExercise
from solvers.hex.course.replies import CourseSolver, Proving
from solvers.hex.ideas.idea import Markup
from solvers.hex.ideas.reasons import reason_for
from solvers.hex.rules import Cell, Place, Position, Swap, is_cell, neighbours
from solvers.hex.virtual_connections import nearest_empty

_PLACE = 5  # how many cells the second step shows


class Hint(NamedTuple):
    """A hint for an exercise, whose fields are shown one after another."""

    idea: str  # a clue that names no cell
    place: tuple[Cell, ...]  # a few cells, of which one is the move
    move: Place | Swap
    reason: str
    markup: Markup = Markup()


def hinting(position: Position, exercise: CourseExercise | None = None) -> Proving[Hint]:
    """Return a hint in a position that the player to move can win.

    In a lesson, the hint keeps to the lesson's idea.
    """
    solver = CourseSolver(position.size)
    taught = (yield from solver.taught_moves(exercise, position)) if exercise else set()
    may_swap = bool(exercise and exercise.may_swap(position))
    move = yield from solver.plainest_win(position, may_swap, among=taught)
    if isinstance(move, Swap):
        stone = tuple(position.cells(position.to_move.other))
        idea = "Which side would you rather have, with that stone on the board?"
        return Hint(idea, stone, move, "The first stone wins, so take it over.")
    reason = reason_for(position, move.cell, lead=exercise.idea if exercise else None)
    return Hint(reason.clue, _place(position, move.cell), move, reason.words, reason.markup)


def _place(position: Position, cell: Cell) -> tuple[Cell, ...]:
    """Return a few empty cells that include the move.

    They surround the move or a random neighbour of it, so that their middle gives nothing away.
    """
    around = [near for near in neighbours(position.size)[cell] if is_cell(near)]
    middle = random.Random(bytes(position.stones)).choice([cell, *around])
    others = [near for near in nearest_empty(position, [middle]) if near != cell]
    return tuple(sorted([cell, *others[: _PLACE - 1]]))
