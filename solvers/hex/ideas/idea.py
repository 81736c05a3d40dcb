"""An idea that a move shows, and the facts about a move that the ideas' recognisers share."""

from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from solvers.hex.routes import chains
from solvers.hex.rules import Cell, Place, Position, is_cell, neighbours


class IdeaKind(StrEnum):
    """The kinds of idea. A lesson names the one that it teaches by its value."""

    WIN = "win"
    FORK = "fork"
    ESCAPE = "escape"
    LADDER = "ladder"
    LADDER_BLOCK = "ladder block"
    ESCAPE_BLOCK = "escape block"
    SAVE = "save"
    FORCING = "forcing"
    LINK_UP = "link up"
    MUST_PLAY = "must play"
    JOIN = "join"
    TEMPLATE = "template"
    BRIDGE = "bridge"
    CORNER = "corner"
    CENTRE = "centre"
    ADVANCE = "advance"
    CUT = "cut"
    DISTANT_BLOCK = "distant block"
    CLOSE_BLOCK = "close block"


class Markup(NamedTuple):
    """What to draw on the board to show an idea."""

    areas: tuple[tuple[Cell, ...], ...] = ()  # groups of empty cells, such as a fork's two ways
    stones: tuple[Cell, ...] = ()  # the stones that the words speak of
    line: tuple[Cell, ...] = ()  # the moves that would follow in turn, the opponent's first


class Idea(NamedTuple):
    """One thing that a move does, such as making a bridge, in words and as markup."""

    kind: IdeaKind
    words: str  # what the move does, to follow "It" or "which"
    markup: Markup = Markup()


class Placement:
    """A stone of the player to move, with the positions before and after it."""

    def __init__(self, before: Position, cell: Cell) -> None:
        self.before = before
        self.cell = cell
        self.size = before.size
        self.mover = before.to_move
        self.opponent = before.to_move.other
        self.mover_name = self.mover.name.title()
        self.opponent_name = self.opponent.name.title()
        self.after = before.play(Place(self.mover, cell))

    @cached_property
    def chains(self) -> dict[Cell, Cell]:
        """The mover's stones and edges after the move, each mapped to one member of its chain."""
        return chains(self.after, self.mover)

    @cached_property
    def chain(self) -> list[Cell]:
        """The stones of the new stone's chain, itself included."""
        own = self.after.cells(self.mover)
        return [stone for stone in own if self.chains[stone] == self.chains[self.cell]]

    @cached_property
    def touched_opponents(self) -> list[Cell]:
        """The opponent's stones that are next to the new one."""
        around = neighbours(self.size)[self.cell]
        return [near for near in around if is_cell(near) and self.before[near] is self.opponent]
