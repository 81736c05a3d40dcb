"""Ladders, and the moves that push, hold, escape or spoil one.

ladder: a run of threats along a row near an edge. The attacker pushes, threatening to step down to
        the edge, and the defender blocks on the row beneath.
escape: a stone of the attacker's ahead of the ladder, by which it gets through.
"""

from collections.abc import Iterator
from typing import NamedTuple

from solvers.hex.ideas.edges import Edge, edges_of, reaches, solid_chain
from solvers.hex.ideas.idea import Idea, IdeaKind, Markup, Placement
from solvers.hex.rules import Cell, Place, Position, SetUp, Stone, distance, name_of, neighbours

_ROWS = {2: "second", 3: "third", 4: "fourth"}
_HEADROOM = 2  # the rows above a ladder in which an escape is looked for
_MAX_ESCAPES = 3  # the most stones that are tried as its escape


class Ladder(NamedTuple):
    """A ladder that has been played out, and what becomes of it."""

    edge: Edge
    line: tuple[Cell, ...]  # a push, its block, the next push, and so on
    escape: Cell | None  # the stone with which the solver has proved that it gets through
    fails: bool  # whether it meets no stone of the attacker's, and cannot get through

    def __str__(self) -> str:
        return f"{_ROWS[self.edge.row(self.line[0])]}-row ladder along {self.edge}"


def ladder_from(position: Position, push: Cell, attacker: Stone) -> Ladder | None:
    """Return the ladder that a stone on this empty cell would begin or continue, if any."""
    for edge in edges_of(attacker, position.size):
        if edge.row(push) in _ROWS:
            one, other = edge.beneath(push)
            for blocked, block in ((one, other), (other, one)):
                if _has_ladder_shape(position, attacker, push, blocked, block):
                    return _follow(position, edge, push, block, _minus(block, blocked))
    return None


def ladders_of(position: Position, attacker: Stone) -> Iterator[Ladder]:
    """Yield the ladders that a colour could push now."""
    around = neighbours(position.size)
    beside = {near for stone in position.cells(attacker) for near in around[stone]}
    for push in sorted(beside):
        if position.at(push) is Stone.EMPTY and (ladder := ladder_from(position, push, attacker)):
            yield ladder


def ladder_push(placed: Placement) -> Idea | None:
    """Recognise a stone that begins or continues a ladder."""
    if not (ladder := ladder_from(placed.before, placed.cell, placed.mover)):
        return None
    if ladder.escape:
        words = f"pushes a {ladder}, which gets through by the escape at {name_of(ladder.escape)}"
    else:
        words = f"pushes a {ladder}, and threatens to reach that edge"
    return Idea(IdeaKind.LADDER, words, Markup(stones=_escapes(ladder), line=ladder.line[1:]))


def ladder_block(placed: Placement) -> Idea | None:
    """Recognise a stone that blocks the latest push of the opponent's ladder."""
    for push in placed.touched_opponents:
        ladder = ladder_from(_without(placed.before, {push}), push, placed.opponent)
        if ladder and ladder.line[1:2] == (placed.cell,):
            words = f"blocks {placed.opponent_name}’s {ladder}"
            if ladder.fails:
                words += ", which has no escape"
            markup = Markup(stones=(push, *_escapes(ladder)), line=ladder.line[2:])
            return Idea(IdeaKind.LADDER_BLOCK, words, markup)
    return None


def escape(placed: Placement) -> Idea | None:
    """Recognise a stone with which a ladder gets through that did not before."""
    for ladder in ladders_of(placed.after, placed.mover):
        if ladder.escape in placed.chain:
            old = ladder_from(placed.before, ladder.line[0], placed.mover)
            if old and not old.escape:
                words = f"is an escape for the {ladder} from {name_of(ladder.line[0])}"
                return Idea(IdeaKind.ESCAPE, words, _path_of(ladder))
    return None


def escape_block(placed: Placement) -> Idea | None:
    """Recognise a stone after which a ladder of the opponent's no longer gets through."""
    for old in ladders_of(placed.before, placed.opponent):
        push = old.line[0]
        if old.escape and placed.cell != push:
            step = _minus(old.line[2], push) if old.line[2:] else (0, 0)
            area = _ladder_area(old.edge, push, step)
            pushed = placed.after.play(Place(placed.opponent, push))
            if reaches(pushed, push, old.edge, area, placed.mover) is False:
                words = f"spoils {name_of(old.escape)} as the escape for"
                words += f" {placed.opponent_name}’s {old}"
                return Idea(IdeaKind.ESCAPE_BLOCK, words, _path_of(old))
    return None


def _has_ladder_shape(
    position: Position, attacker: Stone, push: Cell, blocked: Cell, block: Cell
) -> bool:
    """Return whether the push comes from a chain, and has one way down and no way back."""
    if position.at(blocked) is not attacker.other or position.at(block) is not Stone.EMPTY:
        return False
    step = _minus(block, blocked)
    way_back = _minus(push, step), _minus(blocked, step)
    leaks = all(position.at(cell) in (Stone.EMPTY, attacker) for cell in way_back)
    attached = any(position.at(near) is attacker for near in neighbours(position.size)[push])
    return attached and not leaks


def _follow(position: Position, edge: Edge, push: Cell, block: Cell, step: Cell) -> Ladder | None:
    """Play a ladder out, and return it with what the solver proves, or None if it is no ladder."""
    attacker = edge.colour
    pushed = position.play(Place(attacker, push))
    chain = solid_chain(pushed, push)
    area = _ladder_area(edge, push, step)
    if any(edge.row(stone) == 1 for stone in chain):
        return None
    others = [cell for cell in pushed.cells(attacker) if cell in area and cell not in chain]
    line, met = _play_out(position, push, block, step, others)
    continued = position.at(_minus(push, step)) is attacker
    if (len(line) < 3 and not continued) or not reaches(pushed, push, edge, area, attacker):
        return None  # one push is no run, and a push must be a threat
    through = reaches(pushed, push, edge, area, attacker.other)
    if not through:
        return Ladder(edge, line, None, fails=not met and (through is False or not others))
    for stone in sorted(others, key=lambda other: distance(other, line[-1]))[:_MAX_ESCAPES]:
        alone = _without(pushed, solid_chain(pushed, stone))
        if len(line) > 2 and not reaches(alone, push, edge, area, attacker.other):
            return Ladder(edge, line, stone, fails=False)
    return None  # it is linked to the edge without running


def _play_out(
    position: Position, push: Cell, block: Cell, step: Cell, others: list[Cell]
) -> tuple[tuple[Cell, ...], bool]:
    """Return the pushes and blocks, and whether they end at one of the attacker's other stones."""
    line: list[Cell] = []
    while position.at(push) is Stone.EMPTY:
        line.append(push)
        if any(distance(push, other) == 1 for other in others):
            return tuple(line), True
        if position.at(block) is not Stone.EMPTY:
            break
        line.append(block)
        push, block = _plus(push, step), _plus(block, step)
    return tuple(line), False


def _ladder_area(edge: Edge, push: Cell, step: Cell) -> set[Cell]:
    """Return the cells in which a ladder is fought: near its edge, and not far behind it."""

    def is_ahead(cell: Cell) -> bool:
        return distance(cell, _plus(push, step)) <= distance(cell, push) or distance(cell, push) < 3

    top = edge.row(push) + _HEADROOM
    cells = Position.empty(edge.size).cells(Stone.EMPTY)
    return {cell for cell in cells if edge.row(cell) <= top and is_ahead(cell)}


def _path_of(ladder: Ladder) -> Markup:
    """Return markup that tints a ladder's pushes and rings its escape."""
    return Markup(areas=(ladder.line[::2],), stones=_escapes(ladder))


def _escapes(ladder: Ladder) -> tuple[Cell, ...]:
    """Return a ladder's escape as a tuple of one stone, or of none."""
    return (ladder.escape,) if ladder.escape else ()


def _without(position: Position, stones: set[Cell]) -> Position:
    """Return the position with these stones taken off."""
    return position.play(SetUp(tuple(Place(Stone.EMPTY, stone) for stone in stones)))


def _plus(cell: Cell, step: Cell) -> Cell:
    return cell[0] + step[0], cell[1] + step[1]


def _minus(cell: Cell, step: Cell) -> Cell:
    return cell[0] - step[0], cell[1] - step[1]
