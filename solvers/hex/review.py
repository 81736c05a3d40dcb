"""Looking back at one move: what it gave up, and what kind of mistake that was."""

import time
from collections.abc import Generator
from typing import Any, NamedTuple

from solvers.hex.advisor import Advisor
from solvers.hex.analysis import Analysis
from solvers.hex.race import bridges, spoken
from solvers.hex.rules import (
    Cell,
    Pass,
    Place,
    Position,
    Resign,
    SetUp,
    Stone,
    Swap,
    name_of,
    neighbours,
)
from solvers.hex.survey import HSearch, must_play
from solvers.jobs import Limit

Turn = Place | Swap | Pass | Resign

_SEARCHES = 3  # of the position, and after each of two moves
_EVEN = 0.5


class Weighing(NamedTuple):
    best: Turn
    chance: float  # of winning, with the best move
    loss: float
    reply: Cell | None = None  # the best answer to the move that was played


class Fault(NamedTuple):
    kind: str
    headline: str
    words: str = ""


def is_swappable_opening(position: Position, may_swap: bool) -> bool:
    """Whether the stone to be played may be taken over. After a pass it may not."""
    return may_swap and not position.turns and not any(position.stones)


def weighing(
    position: Position, move: Turn, may_swap: bool, limit: Limit
) -> Generator[Any, None, Weighing]:
    """A search neglects a bad move, so the move and the best each get a search of their own."""
    mover, advisor = position.to_move, Advisor(threads=1)
    limit = Limit(limit.seconds and limit.seconds / _SEARCHES, limit.playouts)

    def after(turn: Turn) -> Generator[Any, None, tuple[float, Cell | None]]:
        if isinstance(turn, Resign):
            return 0, None
        reply = yield from advisor.advising(position.play(turn), limit)
        return 1 - reply.win_rate, reply.moves[0].cell if reply.moves else None

    if is_swappable_opening(position, may_swap):
        return (yield from _weighing_opening(position, move, advisor, limit))
    analysis = yield from advisor.advising(position, limit)
    swaps = may_swap and position.swappable and analysis.win_rate < _EVEN
    best: Turn = Swap(mover) if swaps else Place(mover, analysis.moves[0].cell)
    if move == best or (analysis.proven and not analysis.win_rate and not swaps):
        return Weighing(move, 1 - analysis.win_rate if swaps else analysis.win_rate, 0)
    own, reply = yield from after(move)
    chance = 1.0 if analysis.proven else (yield from after(best))[0]
    if own >= chance:
        return Weighing(move, own, 0)
    return Weighing(best, chance, chance - own, reply)


def _weighing_opening(
    position: Position, move: Turn, advisor: Advisor, limit: Limit
) -> Generator[Any, None, Weighing]:
    """The opponent takes whichever side is better, so the best opening is the most even."""

    def worth(turn: Turn) -> Generator[Any, None, float]:
        rate = (yield from advisor.advising(position.play(turn), limit)).win_rate
        return min(rate, 1 - rate)

    own = (yield from worth(move)) if isinstance(move, Place) else 0
    search = advisor.search(position.size).weighing_openings(position, 1)
    evenest = yield from _until(limit.deadline(), search)
    best = Place(position.to_move, evenest.moves[0].cell)
    chance = own if best == move else (yield from worth(best))
    return Weighing(best, chance, chance - own) if chance > own else Weighing(move, own, 0)


def _until(
    deadline: float, search: Generator[Analysis, None, Analysis]
) -> Generator[Any, None, Analysis]:
    """Its answer, or the one that it has when time is up."""
    while True:
        try:
            so_far = next(search)
        except StopIteration as stop:
            answer: Analysis = stop.value
            return answer
        if time.perf_counter() > deadline:
            return so_far
        yield so_far


def fault_of(position: Position, move: Turn, found: Weighing, may_swap: bool) -> Fault:
    mover, best = position.to_move, found.best
    opponent = mover.other.name.title()
    if isinstance(move, Resign):
        return Fault("Early resignations", "The game was not lost yet")
    if is_swappable_opening(position, may_swap):
        words = f"{opponent} may swap, and so takes whichever side is better."
        return Fault("The swap", "The opening was not even", words)
    if not isinstance(best, Place):
        return Fault("The swap", "The first stone was worth taking")
    if isinstance(move, Swap):
        return Fault("The swap", "The first stone was not worth taking")
    cell, name = move.cell if isinstance(move, Place) else None, name_of(best.cell)
    after = position.play(best)
    if after.winner or HSearch(after, mover).linked:
        return Fault("Missed wins", f"{name} would have won")
    answer = (
        f"After your move, {opponent}’s best answer is {name_of(found.reply)}."
        if found.reply
        else ""
    )
    if end := _broken_bridge(position, best.cell):
        return Fault("Missed bridges", f"Your bridge to {spoken(end)} needed saving", answer)
    if (region := must_play(position)) and cell not in region:
        return Fault("Ignored threats", f"You ignored {opponent}’s winning threat", answer)
    if cell and any(cell in link.carrier for link in bridges(position, mover)):
        return Fault("Wasted moves", "You filled in a bridge that was safe already", answer)
    made = [link for link in bridges(after, mover) if best.cell in (link.stone, link.end)]
    played = bridges(position.play(move), mover)
    if made and not any(cell in (link.stone, link.end) for link in played):
        return Fault("Missed bridges", f"You missed the bridge at {name}", answer)
    if cell and _distance(cell, best.cell) > 2:
        return Fault("The wrong area", f"The game was to be decided near {name}", answer)
    return Fault("The wrong cell", "The right area, but the wrong cell", answer)


def _broken_bridge(position: Position, cell: Cell) -> Cell | None:
    """An end of the mover's bridge of which this is the last free cell."""
    mover, stones = position.to_move, position.cells(position.to_move.other)
    for intruder in set(stones) & set(neighbours(position.size)[cell]):
        for link in bridges(position.play(SetUp((Place(Stone.EMPTY, intruder),))), mover):
            if set(link.carrier) == {cell, intruder}:
                return link.end
    return None


def _distance(one: Cell, other: Cell) -> int:
    x, y = one[0] - other[0], one[1] - other[1]
    return max(abs(x), abs(y), abs(x + y))
