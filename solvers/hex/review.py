"""Looking back at one move: what it gave up, by the tree search and then by the solver."""

import time
from collections.abc import Generator
from contextlib import closing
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
from solvers.jobs import Limit, Work, relay

Turn = Place | Swap | Pass | Resign
T = TypeVar("T")

_SEARCHES = 3  # of the position, and after each of two moves
_LINE_LENGTH, _LINE_LIMIT = 7, Limit(playouts=12)  # of a line, and for each move that is added
_PROOF_SECONDS = 1.5  # of processor time, for each position that the solver is asked about
_HOPELESS = 15  # a proof number. In proofs that take a second or less, it stays under half of that
_UNPROVED = 0.001  # the least chance of a position that has not been proved lost


class Weighing(NamedTuple):
    best: Turn
    chance: float  # of winning, with the best move. Only a proof gives 0 or 1
    loss: float
    line: tuple[Cell, ...] = ()  # what is expected after the move that was played


def weighing(
    position: Position, move: Turn, may_swap: bool, limit: Limit
) -> Generator[Any, None, Weighing]:
    """A search neglects a bad move, so the move and the best each get a search of their own."""
    mover, advisor = position.to_move, Advisor(threads=1)
    limit = Limit(limit.seconds and limit.seconds / _SEARCHES, limit.playouts)

    def after(turn: Turn) -> Generator[Any, None, tuple[float, tuple[Cell, ...]]]:
        if isinstance(turn, Resign):
            return 0, ()
        reply = yield from advisor.advising(position.play(turn), limit)
        return 1 - reply.win_rate, reply.line

    if is_swappable_opening(position, may_swap):
        return weigh_opening(position, move)
    if isinstance(move, Swap):
        if (opening := opening_on(position)).advice is not Advice.KEEP:
            return Weighing(move, opening.chance, 0)
        answer = (yield from advisor.advising(position, limit)).moves[0].cell
        return Weighing(Place(mover, answer), 1 - opening.chance, 1 - 2 * opening.chance)
    if may_swap and position.swappable and (opening := opening_on(position)).advice is Advice.SWAP:
        own, line = yield from after(move)
        return Weighing(Swap(mover), opening.chance, opening.chance - min(own, opening.worth), line)
    analysis = yield from advisor.advising(position, limit)
    best = Place(mover, analysis.moves[0].cell)
    if move == best or (analysis.proven and not analysis.win_rate):
        return Weighing(move, analysis.win_rate, 0)
    own, line = yield from after(move)
    chance = 1.0 if analysis.proven else (yield from after(best))[0]
    if own >= chance:
        return Weighing(move, max(own, _UNPROVED), 0)
    return Weighing(best, chance, chance - own, line)


def weigh_opening(position: Position, move: Turn) -> Weighing:
    """The opponent takes whichever side is better, so the best opening is the most even."""
    mover, openings = position.to_move, swap_map(position.size)
    fairest = fairest_openings(position.size)[0]
    best, chance = Place(mover, seen_by(mover, fairest)), openings[fairest].worth
    if not isinstance(move, Place):
        return Weighing(best, chance, chance)
    own = openings[seen_by(mover, move.cell)]
    if own.decided and own.worth < chance:
        return Weighing(best, chance, chance - own.worth)
    return Weighing(move, own.worth, 0)


def checking(position: Position, move: Turn, found: Weighing) -> Generator[Work, None, Weighing]:
    """Ask the solver about a move that the search has blamed, and complete its line.

    The blame is withdrawn if the move is proved to win. If the better move is proved to lose, the
    blame stands only where the solver finds another that wins. The swap rule is not allowed for.
    """
    return relay(_checking(position, move, found), lambda _: Work("Checking"))


def _checking(position: Position, move: Turn, found: Weighing) -> Generator[Any, None, Weighing]:
    from solvers.hex.engine.proofs import Prover

    load_kernels()
    prover, mover = Prover(position.size), position.to_move

    def wins(turn: Turn, **bounds: float) -> Generator[Any, None, bool | None]:
        """Return whether a move wins, if that is proved within these bounds of the solver's."""
        after = position.play(turn)
        if after.victor:
            return after.victor is mover
        proof = yield from _briefly(prover.deciding(after, **bounds))
        return None if proof is None else not proof.mover_wins

    best, chance, own = found.best, found.chance, found.chance - found.loss
    if own > 0 and (played_wins := (yield from wins(move, most_disproof=_HOPELESS))) is not None:
        if played_wins:
            return Weighing(move, 1, 0)
        own = 0
    best_wins = chance == 1 or (yield from wins(best, most_proof=_HOPELESS))
    if best_wins is False:
        if not (solved := (yield from _briefly(prover.proving(position)))):
            return Weighing(move, max(own, _UNPROVED), 0)
        if solved[1] is None or (best := Place(mover, solved[1])) == move:
            return Weighing(move, float(solved[0]), 0)
    # A proof for the better move alone adds no blame, since the move played may win too.
    if best_wins is not None and not own:
        chance = 1
    line = yield from _completed(position.play(move), found.line)
    return Weighing(best, chance, chance - own, line)


def _briefly(proof: Generator[None, None, T]) -> Generator[None, None, T | None]:
    """Run the solver until it ends, or else return None when its time is up."""
    until = time.process_time() + _PROOF_SECONDS
    with closing(proof):
        try:
            while time.process_time() < until:
                yield next(proof)
        except StopIteration as stop:
            answer: T = stop.value
            return answer
    return None


def _completed(
    position: Position, line: tuple[Cell, ...]
) -> Generator[Any, None, tuple[Cell, ...]]:
    """Return the line, played on if it is short. A search's line stops at the first proof."""
    advisor, moves = Advisor(threads=1), list(line)
    for number in range(_LINE_LENGTH):
        if position.victor:
            break
        if number == len(moves):
            moves.append((yield from advisor.advising(position, _LINE_LIMIT)).moves[0].cell)
        position = position.play(Place(position.to_move, moves[number]))
    return tuple(moves)
