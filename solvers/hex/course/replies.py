"""The opponent in an exercise: it proves whether a move still wins, and defends as best it can.

peep: a move into a bridge. It must be answered, but the answer is plain.
"""

import math
from collections.abc import Collection, Generator
from dataclasses import replace
from typing import NamedTuple, TypeVar

from solvers.hex.advisor import load_kernels
from solvers.hex.course.exercises import CourseExercise
from solvers.hex.ideas.reasons import ideas_of
from solvers.hex.routes import bridges, shortest_route
from solvers.hex.rules import Cell, Place, Position, Stone, Swap, cell_named
from solvers.jobs import Work, relay

T = TypeVar("T")
Proving = Generator[Work, None, T]

_QUICK_PROOF_NODES = 40  # the most positions for a proof that only ranks moves
_FINALISTS = 6  # the most defences for which every answer is tried


class Outcome(NamedTuple):
    """Who is proved to win a position, and how hard that was to prove."""

    mover_wins: bool
    work: int  # the positions that its proof took: 1 if connections settle it


class Reply(NamedTuple):
    """The opponent's reply to a move of the learner's."""

    cell: Cell
    refutes: bool  # whether it wins, so that the learner's move was a mistake


class WinWithoutIdea(NamedTuple):
    """A move that wins, but passes over what the lesson teaches."""

    move: Place | Swap


class CourseSolver:
    """Answers the course's questions about positions of one size, with one table of proofs."""

    def __init__(self, size: int) -> None:
        from solvers.hex.engine.proofs import Prover

        load_kernels()
        self.prover = Prover(size)

    def outcome(self, position: Position, most_nodes: float = math.inf) -> Proving[Outcome | None]:
        """Prove who wins a position, or return None if that takes over `most_nodes` positions."""
        if position.winner:
            return Outcome(position.winner is position.to_move, 0)
        search = self.prover.deciding(position, most_nodes)
        proof = yield from relay(search, lambda _: Work("Checking"))
        return Outcome(proof.mover_wins, proof.work) if proof else None

    def outcomes(
        self, position: Position, most_nodes: float = math.inf, may_swap: bool = False
    ) -> Proving[dict[Place | Swap, Outcome | None]]:
        """Return the outcome of the position after each move, where the opponent is the mover."""
        mover = position.to_move
        moves: list[Place | Swap] = [Place(mover, cell) for cell in position.cells(Stone.EMPTY)]
        if may_swap:
            moves.append(Swap(mover))
        found = {}
        for move in moves:
            found[move] = yield from self.outcome(position.play(move), most_nodes)
        return found

    def taught_moves(
        self, exercise: CourseExercise, position: Position
    ) -> Proving[set[Place | Swap]]:
        """Return the winning moves that show the exercise's idea. With none, any win will do."""
        mover = position.to_move
        taught: set[Place | Swap] = set()
        if position == exercise.position:
            names = exercise.answers.split()
            return {Swap(mover) if n == "swap" else Place(mover, cell_named(n)) for n in names}
        if not exercise.binding:
            return taught
        for cell in position.cells(Stone.EMPTY):
            if any(idea.kind is exercise.idea for idea in ideas_of(position, cell)):
                outcome = yield from self.outcome(position.play(Place(mover, cell)))
                if outcome and not outcome.mover_wins:
                    taught.add(Place(mover, cell))
        return taught

    def plainest_win(
        self, position: Position, may_swap: bool = False, among: Collection[Place | Swap] = ()
    ) -> Proving[Place | Swap]:
        """Return the winning move that leaves least to do, out of `among` if that has any.

        Raises `ValueError` if no such move wins.
        """
        mover = position.to_move
        most_nodes = _QUICK_PROOF_NODES
        wins: dict[Place | Swap, tuple[int, ...]] = {}
        while not wins:
            found = yield from self.outcomes(position, most_nodes, may_swap)
            for move, outcome in found.items():
                if outcome and not outcome.mover_wins and (move in among or not among):
                    after = position.play(move)
                    wins[move] = _needed(after, mover), _gaps(after, mover), outcome.work
            if not wins and all(found.values()):
                raise ValueError("no move wins")
            most_nodes *= 4
        return min(wins, key=wins.__getitem__)

    def best_defence(self, position: Position) -> Proving[Cell]:
        """Return the most stubborn move in a position in which every move loses.

        It makes a threat, is no mere peep, and is hardest to refute. Among equals, it leaves the
        winner the most stones to place, and then the fewest answers.
        """
        loser, winner = position.to_move, position.to_move.other
        peeps = {cell for link in bridges(position, winner, to_edges=True) for cell in link.carrier}
        route = shortest_route(position, winner)
        merits: dict[Cell, tuple[int, ...]] = {}
        for cell in position.cells(Stone.EMPTY):
            after = position.play(Place(loser, cell))
            ignored = yield from self.outcome(replace(after, to_move=loser), _QUICK_PROOF_NODES)
            threatens = not ignored or ignored.mover_wins
            work = 0  # of the proof that refutes its threat
            if threatens:
                answered = yield from self.outcome(after, _QUICK_PROOF_NODES)
                work = answered.work if answered else _QUICK_PROOF_NODES
            needed = _needed(after, winner)
            in_the_way = route is not None and cell in route.cells
            merits[cell] = threatens, threatens and cell not in peeps, work, needed, in_the_way
        finalists = sorted(merits, key=merits.__getitem__, reverse=True)[:_FINALISTS]
        finalists = [cell for cell in finalists if merits[cell][:3] == merits[finalists[0]][:3]]
        if len(finalists) == 1:
            return finalists[0]
        for cell in finalists:
            after = position.play(Place(loser, cell))
            found = yield from self.outcomes(after, _QUICK_PROOF_NODES)
            answers = [move for move, then in found.items() if then and not then.mover_wins]
            left = min(
                (_needed(after.play(move), winner) for move in answers), default=_QUICK_PROOF_NODES
            )
            merits[cell] = left, -len(answers)
        return max(finalists, key=merits.__getitem__)


def answering(
    exercise: CourseExercise, before: Position, move: Place | Swap
) -> Proving[Reply | WinWithoutIdea]:
    """Return the reply to the learner's move, or say that it wins without the lesson's idea."""
    reply = yield from replying(before.play(move))
    if reply.refutes:
        return reply
    taught = yield from CourseSolver(before.size).taught_moves(exercise, before)
    return reply if move in taught or not taught else WinWithoutIdea(move)


def replying(position: Position) -> Proving[Reply]:
    """Return the opponent's reply in an unfinished game: a winning move, or the best defence."""
    solver = CourseSolver(position.size)
    outcome = yield from solver.outcome(position)
    if outcome and outcome.mover_wins:
        move = yield from solver.plainest_win(position)
        assert isinstance(move, Place)
        return Reply(move.cell, True)
    return Reply((yield from solver.best_defence(position)), False)


def _needed(position: Position, colour: Stone) -> int:
    """Return how many more stones the colour needs, if a bridge counts as joined."""
    route = shortest_route(position, colour)
    return route.needed if route else position.size**2


def _gaps(position: Position, colour: Stone) -> int:
    """Return how many more stones the colour needs, if a bridge does not count."""
    return sum(not position[cell] for cell in position.shortest_path(colour) or ())
