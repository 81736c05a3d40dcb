"""The reason for a move: its one or two most telling ideas, in words and as markup."""

from collections.abc import Callable, Generator, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from solvers.hex.ideas import ladders, shapes, threats
from solvers.hex.ideas.idea import Diagram, Idea, Kind, Placement
from solvers.hex.rules import Cell, Position, name_of
from solvers.jobs import Work

Recogniser = Callable[[Placement], Idea | None]

# A must-play region of more cells than this says too little to be named before a move's shape.
_SMALL_REGION = 8
_MAX_IDEAS = 2
_BUILDING = Kind.JOIN, Kind.CORNER, Kind.TEMPLATE, Kind.BRIDGE, Kind.CENTRE


class _Group(NamedTuple):
    """Recognisers of similar ideas. A move gets only the first of them that is recognised."""

    recognisers: tuple[Recogniser, ...]
    implied_by: tuple[Kind, ...] = ()  # the earlier ideas after which the group goes without saying


_GROUPS = (
    _Group((ladders.ladder_push, ladders.ladder_block, threats.save)),
    _Group((threats.fork,), (Kind.LADDER, Kind.SAVE)),
    _Group((ladders.escape,), (Kind.LADDER,)),
    _Group((threats.intrusion,), (Kind.LADDER_BLOCK,)),
    _Group(
        (
            threats.link_up,
            partial(threats.must_play_block, most_cells=_SMALL_REGION),
            partial(threats.winning_threat, most_cells=_SMALL_REGION),
        )
    ),
    _Group((ladders.escape_block,), (Kind.LADDER_BLOCK, Kind.LINK_UP)),
    _Group(
        (shapes.join, shapes.open_corner, shapes.new_links, shapes.open_centre),
        (Kind.LADDER, Kind.SAVE, Kind.FORK),
    ),
    _Group(
        (shapes.cut, shapes.block, shapes.hindrance),
        (Kind.LADDER_BLOCK, Kind.ESCAPE_BLOCK, Kind.CORNER),
    ),
    _Group((shapes.advance,), (Kind.LADDER, Kind.SAVE, Kind.FORK, Kind.LINK_UP, *_BUILDING)),
    _Group((threats.must_play_block,)),
    _Group((threats.winning_threat,), (Kind.LINK_UP,)),
)

# For each kind: the start of a hint's title, and a clue that names no cell.
_PHRASES = {
    Kind.WIN: ("Win with", "One more stone completes your chain."),
    Kind.FORK: ("Fork at", "Look for a fork: one stone with two ways to the same edge."),
    Kind.ESCAPE: ("Escape at", "Your ladder needs an escape before you push it."),
    Kind.LADDER: ("Ladder with", "Push a ladder along your edge."),
    Kind.LADDER_BLOCK: ("Block at", "Your opponent is pushing a ladder. Do not let it down."),
    Kind.ESCAPE_BLOCK: ("Block at", "Your opponent’s ladder has an escape. Spoil it in time."),
    Kind.SAVE: ("Answer at", "Your opponent has stepped into one of your links. Save it."),
    Kind.FORCING: ("Force with", "Look for a forcing move: one that must be answered."),
    Kind.LINK_UP: ("Link up with", "One stone links both your edges, whatever the reply."),
    Kind.MUST_PLAY: ("Block at", "Your opponent threatens to link up. Where do the threats meet?"),
    Kind.JOIN: ("Connect at", "Two of your chains, or one and its edge, need joining."),
    Kind.TEMPLATE: ("Secure with", "Make sure of an edge. Think of an edge template."),
    Kind.BRIDGE: ("Jump to", "Make a bridge: it gains twice the ground, and cannot be cut."),
    Kind.CORNER: ("Play at", "An empty corner lets one stone both attack and defend."),
    Kind.CENTRE: ("Play at", "The middle of the board is still open."),
    Kind.ADVANCE: ("Play at", "Bring your own stones nearer to being joined."),
    Kind.CUT: ("Cut at", "Where would your opponent like to play? Get there first."),
    Kind.DISTANT_BLOCK: ("Block at", "Block from a distance, a few rows ahead of the stone."),
    Kind.CLOSE_BLOCK: ("Block at", "Get in the way of a stone that is heading for its edge."),
}
_NO_IDEA = "Play at", "The move makes no link or threat yet. Stake out new ground."


class Reason(NamedTuple):
    """The explanation of a move: a short title, a sentence or two, and the ideas behind those."""

    title: str
    words: str
    ideas: tuple[Idea, ...] = ()

    @property
    def clue(self) -> str:
        """A sentence that points to the idea, and names no cell."""
        return (_PHRASES[self.ideas[0].kind] if self.ideas else _NO_IDEA)[1]

    @property
    def diagram(self) -> Diagram:
        """What to draw on the board for the first idea."""
        return self.ideas[0].diagram if self.ideas else Diagram()


def ideas_of(position: Position, cell: Cell) -> Iterator[Idea]:
    """Yield what a stone of the player to move would do there, the most telling first."""
    placed = Placement(position, cell)
    found: set[Kind] = set()
    if placed.after.winner:
        yield Idea(Kind.WIN, f"completes {placed.mover_name}’s chain")
        return
    for group in _GROUPS:
        if found.isdisjoint(group.implied_by):
            idea = next(filter(None, (recognise(placed) for recognise in group.recognisers)), None)
            if idea and idea.kind not in found:
                found.add(idea.kind)
                yield idea


def reason_for(position: Position, cell: Cell, lead: Kind | None = None) -> Reason:
    """Return why the player to move might play on a cell, with any idea of the kind `lead` first.

    It does not say that the move is good.
    """
    found = ideas_of(position, cell)
    ranked = sorted(found, key=lambda idea: idea.kind is not lead) if lead else found
    ideas = tuple(islice(ranked, _MAX_IDEAS))
    title = f"{(_PHRASES[ideas[0].kind] if ideas else _NO_IDEA)[0]} {name_of(cell)}"
    if not ideas:
        return Reason(title, "It makes no link or threat yet, and its use shows only later.")
    sentences = [f"It {ideas[0].words}."]
    for idea in ideas[1:]:
        is_something = idea.words.startswith("is ")
        sentences.append(
            f"It is also {idea.words[3:]}." if is_something else f"It also {idea.words}."
        )
    return Reason(title, " ".join(sentences), ideas)


def explaining(position: Position, cell: Cell) -> Generator[Work, None, Reason]:
    """Return why the player to move might play on a cell. This is `reason_for` as a job."""
    yield Work("Looking at the move")
    return reason_for(position, cell)
