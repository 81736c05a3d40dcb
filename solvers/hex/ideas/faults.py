"""What kind of mistake a move was, and what the opponent makes of it."""

from collections.abc import Sequence
from typing import NamedTuple

from solvers.hex.ideas.idea import IdeaKind, Markup
from solvers.hex.ideas.ladders import ladder_from
from solvers.hex.ideas.reasons import ideas_of, reason_for
from solvers.hex.routes import bridges
from solvers.hex.rules import Cell, Place, Position, distance, name_of
from solvers.hex.virtual_connections import HSearch, must_play

# The kind of mistake and its headline, by an idea that the better move has and the move lacks.
_MISSED = {
    IdeaKind.FORK: ("Missed forks", "You missed the fork at {}"),
    IdeaKind.ESCAPE: ("Ladders", "You missed the ladder escape at {}"),
    IdeaKind.LADDER: ("Ladders", "You missed the ladder from {}"),
    IdeaKind.LADDER_BLOCK: ("Ladders", "The ladder had to be blocked at {}"),
    IdeaKind.ESCAPE_BLOCK: ("Ladders", "You left the ladder its escape"),
    IdeaKind.SAVE: ("Missed bridges", "Your link needed saving at {}"),
    IdeaKind.FORCING: ("Missed forcing moves", "You missed the forcing move at {}"),
    IdeaKind.JOIN: ("Missed links", "You missed the connection at {}"),
    IdeaKind.TEMPLATE: ("Missed links", "You could have secured an edge at {}"),
    IdeaKind.BRIDGE: ("Missed bridges", "You missed the bridge at {}"),
    IdeaKind.CORNER: ("The wrong area", "The empty corner was worth more"),
    IdeaKind.CENTRE: ("The wrong area", "The open centre was worth more"),
    IdeaKind.CUT: ("Missed blocks", "You missed the cut at {}"),
    IdeaKind.DISTANT_BLOCK: ("Missed blocks", "You missed the block at {}"),
}
# After a reply with one of these ideas, a later ladder is not worth a mention.
_SAY_ENOUGH = IdeaKind.LADDER, IdeaKind.LADDER_BLOCK, IdeaKind.WIN, IdeaKind.LINK_UP
_NEARBY = 2  # a move within this many cells of the better one was in the right area


class Fault(NamedTuple):
    """What kind of mistake a move was."""

    kind: str  # the heading under which a player's commonest mistakes are counted
    headline: str
    region: tuple[Cell, ...] = ()  # the must-play region, if the move lay outside it


def fault_of(position: Position, played: Cell | None, better: Cell) -> Fault:
    """Name the mistake of playing one cell, or of passing, where another was better."""
    mover = position.to_move
    name = name_of(better)
    wanted = [idea.kind for idea in ideas_of(position, better)]
    had = [idea.kind for idea in ideas_of(position, played)] if played else []
    if IdeaKind.WIN in wanted or HSearch(position.play(Place(mover, better)), mover).linked:
        return Fault("Missed wins", f"{name} would have won")
    missed = [kind for kind in wanted if kind not in had]
    if played and (ladder := ladder_from(position, played, mover)) and ladder.fails:
        return Fault("Ladders", "You pushed a ladder that has no escape")
    if missed[:1] not in ([IdeaKind.SAVE], [IdeaKind.LADDER_BLOCK]):
        if (region := must_play(position)) and played not in region:
            headline = f"You ignored {mover.other.name.title()}’s winning threat"
            return Fault("Ignored threats", headline, region)
        if _is_in_a_safe_bridge(position, played) and IdeaKind.FORCING not in had:
            return Fault("Wasted moves", "You filled in a bridge that was safe already")
    if IdeaKind.DISTANT_BLOCK in missed and IdeaKind.CLOSE_BLOCK in had:
        return Fault("Missed blocks", "You blocked too close to the stone")
    for kind in missed:
        if kind in _MISSED:
            return Fault(_MISSED[kind][0], _MISSED[kind][1].format(name))
    if played and distance(played, better) <= _NEARBY:
        return Fault("The wrong cell", "The right area, but the wrong cell")
    return Fault("The wrong area", f"The play near {name} mattered more")


def _is_in_a_safe_bridge(position: Position, cell: Cell | None) -> bool:
    """Return whether a cell lies in a bridge of the mover's that shares no cell with another.

    Two bridges that share a cell are not safe, as one stone there threatens both.
    """
    carriers = [set(link.carrier) for link in bridges(position, position.to_move)]
    own = [carrier for carrier in carriers if cell in carrier]
    return len(own) == 1 and sum(not own[0].isdisjoint(other) for other in carriers) == 1


def punishment(after: Position, line: Sequence[Cell]) -> tuple[str, Markup]:
    """Return a description of the line that follows a mistake, and its first move's markup."""
    reason = reason_for(after, line[0])
    words = f"After your move, {after.to_move.name.title()} plays {name_of(line[0])}"
    words += f", which {reason.ideas[0].words}." if reason.ideas else "."
    if not any(idea.kind in _SAY_ENOUGH for idea in reason.ideas[:1]):
        words = f"{words} {_first_ladder(after, line)}".strip()
    return words, reason.markup


def _first_ladder(position: Position, line: Sequence[Cell]) -> str:
    """Return a sentence on the line's first ladder that favours the player to move, or ""."""
    punisher = position.to_move
    for cell in line:
        ladder = ladder_from(position, cell, position.to_move)
        if ladder and position.to_move is punisher and ladder.escape:
            return f"That leads to a {ladder}, with an escape at {name_of(ladder.escape)}."
        if ladder and position.to_move is not punisher and ladder.fails:
            return f"Your {ladder} then has no escape."
        position = position.play(Place(position.to_move, cell))
    return ""
