"""An idea that a move shows, and the move as the recognisers look at it."""

from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from solvers.hex.race import chains
from solvers.hex.rules import Cell, Place, Position, neighbours


class Kind(StrEnum):
    """A lesson names the kind of move that it teaches by one of these values."""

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


class Diagram(NamedTuple):
    """What to draw on the board to show an idea."""

    areas: tuple[tuple[Cell, ...], ...] = ()  # of empty cells, such as each way of a fork
    stones: tuple[Cell, ...] = ()  # that the words speak of
    line: tuple[Cell, ...] = ()  # the moves that would follow in turn, the opponent's first


class Idea(NamedTuple):
    kind: Kind
    words: str  # what the move does, to follow "It" or "which"
    diagram: Diagram = Diagram()


class Placement:
    """A stone of the player to move, with the positions before and after it."""

    def __init__(self, before: Position, cell: Cell) -> None:
        self.before, self.cell, self.size = before, cell, before.size
        self.mover, self.opponent = before.to_move, before.to_move.other
        self.mover_name, self.opponent_name = self.mover.name.title(), self.opponent.name.title()
        self.after = before.play(Place(self.mover, cell))

    @cached_property
    def chains(self) -> dict[Cell, Cell]:
        """The mover's stones and edges afterwards, each with the one that stands for its chain."""
        return chains(self.after, self.mover)

    @cached_property
    def chain(self) -> list[Cell]:
        """The stones that the new one is joined to, and itself."""
        own = self.after.cells(self.mover)
        return [stone for stone in own if self.chains[stone] == self.chains[self.cell]]

    @cached_property
    def touched_opponents(self) -> list[Cell]:
        around = neighbours(self.size)[self.cell]
        return [near for near in around if min(near) >= 0 and self.before[near] is self.opponent]
