"""The reason for a move: its one or two most telling ideas, in words and as markup."""

from collections.abc import Callable, Generator, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from solvers.hex.ideas import ladders, shapes, threats
from solvers.hex.ideas.idea import Idea, IdeaKind, Markup, Placement
from solvers.hex.rules import Cell, Position, name_of
from solvers.jobs import Work

Recogniser = Callable[[Placement], Idea | None]

# A must-play region of more cells than this says too little to be named before a move's shape.
_SMALL_REGION = 8
_MAX_IDEAS = 2
_BUILDING = IdeaKind.JOIN, IdeaKind.CORNER, IdeaKind.TEMPLATE, IdeaKind.BRIDGE, IdeaKind.CENTRE


class _Group(NamedTuple):
    """Recognisers of similar ideas. A move gets only the first of them that is recognised."""

    recognisers: tuple[Recogniser, ...]
    # The earlier ideas after which the group goes without saying
    implied_by: tuple[IdeaKind, ...] = ()


_GROUPS = (
    _Group((ladders.ladder_push, ladders.ladder_block, threats.save)),
    _Group((threats.fork,), (IdeaKind.LADDER, IdeaKind.SAVE)),
    _Group((ladders.escape,), (IdeaKind.LADDER,)),
    _Group((threats.intrusion,), (IdeaKind.LADDER_BLOCK,)),
    _Group(
        (
            threats.link_up,
            partial(threats.must_play_block, most_cells=_SMALL_REGION),
            partial(threats.winning_threat, most_cells=_SMALL_REGION),
        )
    ),
    _Group((ladders.escape_block,), (IdeaKind.LADDER_BLOCK, IdeaKind.LINK_UP)),
    _Group(
        (shapes.join, shapes.open_corner, shapes.new_links, shapes.open_centre),
        (IdeaKind.LADDER, IdeaKind.SAVE, IdeaKind.FORK),
    ),
    _Group(
        (shapes.cut, shapes.block, shapes.hindrance),
        (IdeaKind.LADDER_BLOCK, IdeaKind.ESCAPE_BLOCK, IdeaKind.CORNER),
    ),
    _Group(
        (shapes.advance,),
        (IdeaKind.LADDER, IdeaKind.SAVE, IdeaKind.FORK, IdeaKind.LINK_UP, *_BUILDING),
    ),
    _Group((threats.must_play_block,)),
    _Group((threats.winning_threat,), (IdeaKind.LINK_UP,)),
)

# For each kind: the start of a hint's title, and a clue that names no cell.
_PHRASES = {
    IdeaKind.WIN: ("Win with", "One more stone completes your chain."),
    IdeaKind.FORK: ("Fork at", "Look for a fork: one stone with two ways to the same edge."),
    IdeaKind.ESCAPE: ("Escape at", "Your ladder needs an escape before you push it."),
    IdeaKind.LADDER: ("Ladder with", "Push a ladder along your edge."),
    IdeaKind.LADDER_BLOCK: ("Block at", "Your opponent is pushing a ladder. Do not let it down."),
    IdeaKind.ESCAPE_BLOCK: ("Block at", "Your opponent’s ladder has an escape. Spoil it in time."),
    IdeaKind.SAVE: ("Answer at", "Your opponent has stepped into one of your links. Save it."),
    IdeaKind.FORCING: ("Force with", "Look for a forcing move: one that must be answered."),
    IdeaKind.LINK_UP: ("Link up with", "One stone links both your edges, whatever the reply."),
    IdeaKind.MUST_PLAY: (
        "Block at",
        "Your opponent threatens to link up. Where do the threats meet?",
    ),
    IdeaKind.JOIN: ("Connect at", "Two of your chains, or one and its edge, need joining."),
    IdeaKind.TEMPLATE: ("Secure with", "Make sure of an edge. Think of an edge template."),
    IdeaKind.BRIDGE: ("Jump to", "Make a bridge: it gains twice the ground, and cannot be cut."),
    IdeaKind.CORNER: ("Play at", "An empty corner lets one stone both attack and defend."),
    IdeaKind.CENTRE: ("Play at", "The middle of the board is still open."),
    IdeaKind.ADVANCE: ("Play at", "Bring your own stones nearer to being joined."),
    IdeaKind.CUT: ("Cut at", "Where would your opponent like to play? Get there first."),
    IdeaKind.DISTANT_BLOCK: ("Block at", "Block from a distance, a few rows ahead of the stone."),
    IdeaKind.CLOSE_BLOCK: ("Block at", "Get in the way of a stone that is heading for its edge."),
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
    def markup(self) -> Markup:
        """What to draw on the board for the first idea."""
        return self.ideas[0].markup if self.ideas else Markup()


def ideas_of(position: Position, cell: Cell) -> Iterator[Idea]:
    """Yield what a stone of the player to move would do there, the most telling first."""
    placed = Placement(position, cell)
    found: set[IdeaKind] = set()
    if placed.after.winner:
        yield Idea(IdeaKind.WIN, f"completes {placed.mover_name}’s chain")
        return
    for group in _GROUPS:
        if found.isdisjoint(group.implied_by):
            idea = next(filter(None, (recognise(placed) for recognise in group.recognisers)), None)
            if idea and idea.kind not in found:
                found.add(idea.kind)
                yield idea


def reason_for(position: Position, cell: Cell, lead: IdeaKind | None = None) -> Reason:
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
