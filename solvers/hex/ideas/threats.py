"""Moves that threaten something, or meet a threat.

fork:         a stone with two ways on that share no cell, so that one reply cannot stop both.
forcing move: one that must be answered, or a link is cut or the game is lost.
"""

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

from solvers.hex.ideas.idea import Idea, IdeaKind, Markup, Placement
from solvers.hex.routes import Link, bridges, name_of_end, steps
from solvers.hex.rules import EDGES, Cell, Place, Position, SetUp, Stone, is_cell, name_of
from solvers.hex.virtual_connections import HSearch, groups, must_play, templates


class JoinThreat(NamedTuple):
    """A threat to join a stone to `end` by one move, with neighbours and bridges alone."""

    end: Cell  # a stone or an edge
    key: Cell  # the move
    carrier: tuple[Cell, ...]  # the empty cells that it needs, the key among them


def join_threats(placed: Placement) -> list[JoinThreat]:
    """Return the new stone's threats to join a chain or an edge, the simplest first.

    What its chain already reaches by a bridge is left out.
    """
    chains = placed.chains
    reach = steps(placed.size)
    empty = set(placed.after.cells(Stone.EMPTY))
    linked = {
        chains[end]
        for stone in placed.chain
        for end, carrier in reach[stone]
        if end in chains and empty.issuperset(carrier)
    }
    linked.add(chains[placed.cell])
    found = []
    for key, first in reach[placed.cell]:
        if key not in empty:
            continue
        for end, second in reach[key]:
            cells = (key, *first, *second)
            free = empty.issuperset(cells) and len(set(cells)) == len(cells)
            if free and end in chains and chains[end] not in linked:
                found.append(JoinThreat(end, key, cells))
    return sorted(found, key=lambda threat: len(threat.carrier))


def fork(placed: Placement) -> Idea | None:
    """Recognise two ways to different chains, which both lead on to the same edge."""
    chains = placed.chains
    threats = join_threats(placed)
    pairs = [
        (one, other)
        for one, other in itertools.combinations(threats, 2)
        if chains[one.end] != chains[other.end] and set(one.carrier).isdisjoint(other.carrier)
    ]
    if not pairs:
        return None
    own = placed.before.cells(placed.mover)
    before = HSearch(placed.before, placed.mover, own, near=placed.cell)
    after = HSearch(placed.after, placed.mover, [*own, placed.cell], near=placed.cell)
    older = [stone for stone in placed.chain if stone != placed.cell]
    for edge in EDGES[placed.mover]:
        if not after.links(placed.cell, edge) or any(before.links(old, edge) for old in older):
            continue
        for one, other in pairs:
            if before.links(one.end, edge) and before.links(other.end, edge):
                words = (
                    f"is a fork with two ways to {name_of_end(edge)},"
                    f" {_describe_threat(one)} and {_describe_threat(other)},"
                    f" and {placed.opponent_name} can stop only one"
                )
                ends = tuple(threat.end for threat in (one, other) if is_cell(threat.end))
                return Idea(IdeaKind.FORK, words, Markup((one.carrier, other.carrier), ends))
    return None


def _describe_threat(threat: JoinThreat) -> str:
    """Return the words for one threat of a fork, such as "by c4 to d5"."""
    through = f"by {name_of(threat.key)}"
    return (
        f"{through} to {name_of(threat.end)}" if is_cell(threat.end) else f"straight on {through}"
    )


def intrusion(placed: Placement) -> Idea | None:
    """Recognise a step into a link of the opponent's that the next move would cut."""
    for link in _links_of(placed.before, placed.opponent):
        if placed.cell in link.carrier and (cut := _cutting_move(placed, link)):
            words = (
                f"is a forcing move: unless {placed.opponent_name} answers, {name_of(cut)} cuts"
                f" the {_name_of(link)}"
            )
            rest = tuple(cell for cell in link.carrier if cell != placed.cell)
            return Idea(IdeaKind.FORCING, words, Markup((rest,), _stones_of(link)))
    return None


def _cutting_move(placed: Placement, link: Link) -> Cell | None:
    """Return a second stone after which H-search finds no link between the two ends."""
    own = placed.before.cells(link.colour)
    threatened = HSearch(placed.after, link.colour, own, near=placed.cell)
    if threatened.linked or threatened.links(link.stone, link.end):
        return None
    if not (repairs := threatened.threats(link.stone, link.end)):
        return None
    shared = set(link.carrier).intersection(*(repairs if len(link.carrier) > 2 else ()))
    for cut in sorted(shared - {placed.cell}):
        ignored = placed.after.play(Place(placed.mover, cut))
        if ignored.winner:
            return cut
        search = HSearch(ignored, link.colour, own, near=placed.cell)
        if not search.links(link.stone, link.end):
            return cut
    return None


def save(placed: Placement) -> Idea | None:
    """Recognise the answer to a stone that has stepped into one of the mover's links."""
    nearby = {end for end, _ in steps(placed.size)[placed.cell]}
    nearby |= {far for end in nearby if is_cell(end) for far, _ in steps(placed.size)[end]}
    intruders = [cell for cell in placed.before.cells(placed.opponent) if cell in nearby]
    for intruder in sorted(intruders, key=lambda cell: cell not in placed.touched_opponents):
        earlier = placed.before.play(SetUp((Place(Stone.EMPTY, intruder),)))
        for link in _links_of(earlier, placed.mover, through=(placed.cell, intruder)):
            if not _holds(placed.before, link) and _holds(placed.after, link):
                words = f"saves the {_name_of(link)}, which {name_of(intruder)} threatens to cut"
                return Idea(IdeaKind.SAVE, words, Markup(stones=(intruder, *_stones_of(link))))
    return None


def _holds(position: Position, link: Link) -> bool:
    """Return whether a link's ends cannot be parted within its own cells."""
    stones = [cell for cell in position.cells(link.colour) if cell in link.carrier]
    ends = [group for group in groups(position, link.colour) if {link.stone, link.end} & set(group)]
    stones += itertools.chain(*ends)
    return HSearch(position, link.colour, stones, within=link.carrier).links(link.stone, link.end)


def link_up(placed: Placement) -> Idea | None:
    """Recognise a stone after which the mover's two edges cannot be parted."""
    search = HSearch(placed.after, placed.mover)
    if not search.linked:
        return None
    edges = f"{placed.mover_name}’s two edges"
    was_linked = HSearch(placed.before, placed.mover).linked
    words = f"keeps {edges} linked" if was_linked else f"links {edges}"
    words += f", whatever {placed.opponent_name} does"
    return Idea(IdeaKind.LINK_UP, words, Markup((search.carrier(*EDGES[placed.mover]) or (),)))


def must_play_block(placed: Placement, most_cells: float = math.inf) -> Idea | None:
    """Recognise a move in the must-play region, if that has at most `most_cells` cells."""
    region = must_play(placed.before)
    if placed.cell not in region or len(region) > most_cells:
        return None
    others = f"outside a region of {len(region)} cells" if len(region) > 1 else "elsewhere"
    words = f"meets {placed.opponent_name}’s threat to link up, and any move {others} loses"
    return Idea(IdeaKind.MUST_PLAY, words, Markup((region,)))


def winning_threat(placed: Placement, most_cells: float = math.inf) -> Idea | None:
    """Recognise a threat to link up that leaves at most `most_cells` cells to answer in."""
    region = must_play(placed.after)
    if not 0 < len(region) <= most_cells:
        return None
    where = f"in a region of {len(region)} cells" if len(region) > 1 else f"at {name_of(region[0])}"
    words = (
        f"is a forcing move: it threatens to link up, so {placed.opponent_name} must answer {where}"
    )
    return Idea(IdeaKind.FORCING, words, Markup((region,)))


def _links_of(position: Position, colour: Stone, through: tuple[Cell, ...] = ()) -> Iterator[Link]:
    """Yield the colour's bridges, then its templates, whose carriers hold all of `through`."""
    held = (templates(position, colour, group) for group in groups(position, colour))
    for link in itertools.chain(bridges(position, colour), itertools.chain.from_iterable(held)):
        if set(through) <= set(link.carrier):
            yield link


def _name_of(link: Link) -> str:
    """Return the words for a link, such as "bridge from c4 to d5"."""
    shape = "bridge" if len(link.carrier) == 2 else "template"
    return f"{shape} from {name_of(link.stone)} to {name_of_end(link.end)}"


def _stones_of(link: Link) -> tuple[Cell, ...]:
    """Return the ends of a link that are stones."""
    return tuple(end for end in (link.stone, link.end) if is_cell(end))
