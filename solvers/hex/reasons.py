"""What a move does, in words. Each claim is read off the board, or proved by a connection."""

import itertools
from collections.abc import Generator
from typing import NamedTuple

from solvers.hex.race import bridges, chains, shortest_route, spoken
from solvers.hex.rules import EDGES, Cell, Place, Position, name_of, neighbours
from solvers.hex.survey import HSearch, groups, must_play, templates
from solvers.jobs import Work
from solvers.wording import counted, listed, sentence

UNEXPLAINED = "It makes no bridge or template yet. The search trusts it most."


class Reason(NamedTuple):
    title: str
    words: str


def explaining(position: Position, cell: Cell) -> Generator[Work, None, Reason]:
    """For the player to move: first what the stone links, then what that means for the game."""
    yield Work("Looking at the move")
    name, mover = name_of(cell), position.to_move
    after = position.play(Place(mover, cell))
    if after.winner:
        return Reason(f"Win with {name}", f"It completes {mover.name.title()}’s chain.")
    verb, shape = _shape(position, after, cell)
    urgent, effect = _effect(position, after, cell, said=shape)
    words = " ".join(map(sentence, filter(None, (shape, effect))))
    return Reason(f"{urgent or verb} {name}", words or UNEXPLAINED)


def _shape(position: Position, after: Position, cell: Cell) -> tuple[str, str]:
    """A title's first words, and a clause."""
    mover = position.to_move
    chain, now = chains(position, mover), chains(after, mover)
    touched = {chain[near]: near for near in neighbours(position.size)[cell] if near in chain}
    if len(touched) > 1:
        return "Connect at", f"it joins {listed([spoken(near) for near in touched.values()])}"
    ends = [b.end if b.stone == cell else b.stone for b in bridges(after, mover) if cell in b[1:3]]
    spanned = {now[end]: name_of(end) for end in ends}
    deeds = [f"extends from {spoken(near)}" for near in touched.values()]
    deeds += [f"bridges to {listed(list(spanned.values()))}"] if spanned else []
    group = next(group for group in groups(after, mover) if cell in group)
    for link in templates(after, mover, group):
        if link.stone == cell:
            deeds.append(f"reaches {spoken(link.end)} by an edge template")
    verb = "Extend to" if touched else "Jump to" if spanned else "Play at"
    deeds = deeds or _intrusion(position, cell)
    return verb, f"it {listed(deeds)}" if deeds else ""


def _effect(position: Position, after: Position, cell: Cell, said: str) -> tuple[str, str]:
    """A title's first words if they matter more than the shape's, and a clause."""
    mover = position.to_move
    me, opponent = mover.name.title(), mover.other.name.title()
    if HSearch(after, mover).linked:
        return "Link up with", f"{me}’s edges are then linked, whatever {opponent} does"
    if cell in (region := must_play(position)):
        others = f"outside a region of {len(region)} cells" if len(region) > 1 else "elsewhere"
        return "Block at", f"{opponent} threatens to link up, and any move {others} loses"
    search = HSearch(after, mover, after.cells(mover))
    safe = [edge for edge in EDGES[mover] if search.carrier(cell, edge) is not None]
    old, new = (shortest_route(each, mover.other) for each in (position, after))
    if old and new and new.needed > old.needed:
        longer = f"from {counted(old.needed, 'stone')} to {new.needed}"
        return "", f"{opponent}’s shortest path, counting bridges, grows {longer}"
    if len(safe) == 1 and spoken(safe[0]) not in said:
        return "", f"{opponent} cannot cut it from {spoken(safe[0])}"
    return "", ""


def _intrusion(position: Position, cell: Cell) -> list[str]:
    """A clause for the first of the opponent's links that needs this cell."""
    opponent = position.to_move.other
    held = (templates(position, opponent, group) for group in groups(position, opponent))
    for link in itertools.chain(bridges(position, opponent), *held):
        if cell in link.carrier:
            kind = "bridge" if len(link.carrier) == 2 else "template"
            ends = f"from {name_of(link.stone)} to {spoken(link.end)}"
            return [f"intrudes on {opponent.name.title()}’s {kind} {ends}"]
    return []
