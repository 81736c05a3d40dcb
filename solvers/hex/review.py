"""Reviewing one move: how much of the chance of winning it lost, by search and then by proof."""

import time
from collections.abc import Generator
from typing import Any, NamedTuple, TypeVar

from solvers.hex.advisor import Advisor, load_kernels
from solvers.hex.rules import Cell, Pass, Place, Position, Resign, Swap
from solvers.hex.swap_map import (
    Advice,
    fairest_openings,
    is_swappable_opening,
    opening_on,
    seen_by,
    swap_map,
)
from solvers.jobs import Limit, Work, cut_short, relay

Turn = Place | Swap | Pass | Resign
T = TypeVar("T")

_SEARCHES = 3  # one of the position, one after the move played and one after the best move
_LINE_LENGTH = 7  # the moves of the line that is shown after a mistake
_LINE_LIMIT = Limit(playouts=12)  # the search for each move that is added to a short line
_PROOF_SECONDS = 1.5  # the processor time for each position that the solver is asked about
# The solver gives up at this proof number. Proofs of a second or less stay below half of it.
_HOPELESS = 15
_UNPROVED = 0.001  # the least chance of a position that has not been proved lost


class MoveComparison(NamedTuple):
    """How a move that was played compares with the best one."""

    best: Turn  # the move that was played, if none was better
    chance: float  # the chance of winning with the best move. Only a proof gives 0 or 1
    loss: float  # how much of that chance the move that was played gave up
    line: tuple[Cell, ...] = ()  # the expected play after the move that was played


def comparing(
    position: Position, move: Turn, may_swap: bool, limit: Limit
) -> Generator[Any, None, MoveComparison]:
    """Compare a move with the best one in a position, by the tree search and the swap map.

    A search neglects a bad move, so the move and the best each get a search of their own.
    """
    mover = position.to_move
    advisor = Advisor(threads=1)
    limit = Limit(limit.seconds and limit.seconds / _SEARCHES, limit.playouts)

    def after(turn: Turn) -> Generator[Any, None, tuple[float, tuple[Cell, ...]]]:
        """Return the mover's chance of winning after a move, and the expected line."""
        if isinstance(turn, Resign):
            return 0, ()
        reply = yield from advisor.advising(position.play(turn), limit)
        return 1 - reply.win_rate, reply.line

    if is_swappable_opening(position, may_swap):
        return compare_opening(position, move)
    if isinstance(move, Swap):
        opening = opening_on(position)
        if opening.advice is not Advice.KEEP:
            return MoveComparison(move, opening.chance, 0)
        answer = (yield from advisor.advising(position, limit)).moves[0].cell
        return MoveComparison(Place(mover, answer), 1 - opening.chance, 1 - 2 * opening.chance)
    if may_swap and position.swappable and opening_on(position).advice is Advice.SWAP:
        opening = opening_on(position)
        played_chance, line = yield from after(move)
        return MoveComparison(
            Swap(mover), opening.chance, opening.chance - min(played_chance, opening.worth), line
        )
    analysis = yield from advisor.advising(position, limit)
    best = Place(mover, analysis.moves[0].cell)
    if move == best or (analysis.proven and not analysis.win_rate):
        return MoveComparison(move, analysis.win_rate, 0)
    played_chance, line = yield from after(move)
    chance = 1.0 if analysis.proven else (yield from after(best))[0]
    if played_chance >= chance:
        return MoveComparison(move, max(played_chance, _UNPROVED), 0)
    return MoveComparison(best, chance, chance - played_chance, line)


def compare_opening(position: Position, move: Turn) -> MoveComparison:
    """Compare a first move with the fairest one, under the swap rule.

    The opponent takes whichever side is better, so the best opening is the most even.
    """
    mover = position.to_move
    openings = swap_map(position.size)
    fairest = fairest_openings(position.size)[0]
    best = Place(mover, seen_by(mover, fairest))
    chance = openings[fairest].worth
    if not isinstance(move, Place):
        return MoveComparison(best, chance, chance)
    played = openings[seen_by(mover, move.cell)]
    if played.decided and played.worth < chance:
        return MoveComparison(best, chance, chance - played.worth)
    return MoveComparison(move, played.worth, 0)


def checking(
    position: Position, move: Turn, found: MoveComparison
) -> Generator[Work, None, MoveComparison]:
    """Check with the solver a move that the search found to be a mistake, and return the result.

    The move is no mistake if it is proved to win. If the better move is proved to lose, it stays a
    mistake only where the solver finds another that wins. A short line is played on. The swap rule
    is not allowed for.
    """
    return relay(_checking(position, move, found), lambda _: Work("Checking"))


def _checking(
    position: Position, move: Turn, found: MoveComparison
) -> Generator[Any, None, MoveComparison]:
    from solvers.hex.engine.proofs import Prover

    load_kernels()
    prover = Prover(position.size)
    mover = position.to_move

    def wins(turn: Turn, **bounds: float) -> Generator[Any, None, bool | None]:
        """Return whether a move wins, or None if the solver cannot tell within these bounds."""
        after = position.play(turn)
        if after.victor:
            return after.victor is mover
        proof = yield from _within_time_limit(prover.deciding(after, **bounds))
        return None if proof is None else not proof.mover_wins

    best = found.best
    chance = found.chance
    played_chance = found.chance - found.loss
    if played_chance > 0:
        played_wins = yield from wins(move, most_disproof=_HOPELESS)
        if played_wins:
            return MoveComparison(move, 1, 0)
        if played_wins is False:
            played_chance = 0
    best_wins = chance == 1 or (yield from wins(best, most_proof=_HOPELESS))
    if best_wins is False:
        solved = yield from _within_time_limit(prover.proving(position))
        if not solved:
            return MoveComparison(move, max(played_chance, _UNPROVED), 0)
        mover_wins, winning_cell = solved
        if winning_cell is None or Place(mover, winning_cell) == move:
            return MoveComparison(move, float(mover_wins), 0)
        best = Place(mover, winning_cell)
    # A proof for the better move alone adds nothing to the loss, since the move played may win too.
    if best_wins is not None and not played_chance:
        chance = 1
    line = yield from _completed(position.play(move), found.line)
    return MoveComparison(best, chance, chance - played_chance, line)


def _within_time_limit(proof: Generator[None, None, T]) -> Generator[None, None, T | None]:
    """Run the solver until it ends, or else return None when its time is up."""
    until = time.process_time() + _PROOF_SECONDS
    return cut_short(proof, lambda: time.process_time() >= until)


def _completed(
    position: Position, line: tuple[Cell, ...]
) -> Generator[Any, None, tuple[Cell, ...]]:
    """Return the line, played on if it is short. A search's line stops at the first proof."""
    advisor = Advisor(threads=1)
    moves = list(line)
    for number in range(_LINE_LENGTH):
        if position.victor:
            break
        if number == len(moves):
            moves.append((yield from advisor.advising(position, _LINE_LIMIT)).moves[0].cell)
        position = position.play(Place(position.to_move, moves[number]))
    return tuple(moves)
