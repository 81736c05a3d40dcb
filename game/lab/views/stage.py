"""How a game draws its problem in the lab, and the looks that all stages share."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from game.ui import shapes, theme
from game.ui.camera import Camera
from game.ui.canvas import Canvas
from game.ui.controls import Ui
from game.ui.layout import Box, Point
from game.ui.theme import Colour, Type
from solvers.lab.moment import Moment, Standing
from solvers.lab.words import amount
from solvers.search.problem import Id


class Sight(NamedTuple):
    """All that a stage shows of a search."""

    moment: Moment | None
    by_line: bool = False  # whether the edge in hand is singled out, and not the whole expansion
    secret: bool = False  # whether the next node must not be given away
    chosen: Id | None = None
    witness: Id | None = None  # where the heuristic fails
    size: float = 1  # of the words

    @property
    def upcoming(self) -> int | None:
        return self.moment.upcoming if self.moment and not self.secret else None


class Look(NamedTuple):
    fill: Colour
    ring: Colour
    ink: Colour


class Stage(ABC):
    camera: Camera
    fits = True  # if not, the search is shown as a tree
    parent_words = "To its parent"  # what its arrows mean
    pictured = False  # whether a list shows a node as a small picture, and not by its name

    @abstractmethod
    def draw(self, ui: Ui, sight: Sight) -> None:
        """Fill the camera's box."""

    @abstractmethod
    def node_at(self, point: Point) -> Id | None:
        """The node under a point of the screen."""

    @abstractmethod
    def beside(self, id: Id | None, arrow: str) -> Id | None:
        """Where an arrow key leads. It also brings that node into view."""

    def reveal(self, id: Id) -> None:  # noqa: B027 (a stage may always show all that matters)
        """Bring a node into view."""

    def draw_picture(self, canvas: Canvas, box: Box, id: Id) -> None:  # noqa: B027
        """For a `pictured` stage."""


def look_of(standing: Standing | None, upcoming: bool = False) -> Look:
    if upcoming:
        return Look(theme.GOLD, theme.GOLD_DARK, theme.INK)
    if not standing:
        return Look(theme.PANEL, theme.FAINT, theme.SOFT)
    if standing.visited:
        return Look(theme.VISITED, theme.VISITED, theme.WHITE)
    return Look(theme.FRONTIER_PANEL, theme.FRONTIER, theme.TEXT)


def figures(standing: Standing, key: str, brief: bool = False) -> str:
    """What a node's tag says: all that orders the frontier while it waits, and then just its g."""
    g, h = amount(standing.g), amount(standing.h)
    if brief:
        return amount(standing.key) if key and not standing.visited else g
    if standing.visited or key not in ("f", "h"):
        return f"g = {g}"
    return f"{g} + {h} = {amount(standing.key)}" if key == "f" else f"h = {h}"


def bold(size: float) -> Type:
    return Type("Inter-SemiBold", round(size))


def draw_tag(canvas: Canvas, box: Box, words: str, look: Look, style: Type) -> None:
    canvas.rect(box, look.fill, min(9, box.h / 2.6), look.ring, 1.5)
    canvas.text(words, box.inset(2, 0), style, look.ink, "centre")


def draw_head(canvas: Canvas, tip: Point, degrees: float, colour: Colour, size: int) -> None:
    head = shapes.polygon([(0, 0), (-10, 4.6), (-10, -4.6)], fill=colour)
    turned = shapes.placed(head, degrees=round(degrees / 4) * 4)
    canvas.shape(turned, Box(-12, -12, 24, 24), Box.around(tip, 2.4 * size, 2.4 * size))


def draw_marks(canvas: Canvas, sight: Sight, id: Id, at: Point, radius: float) -> None:
    """The rings around a node that the person has chosen, or where the heuristic fails."""
    if id == sight.witness:
        canvas.circle(at, radius + 12, theme.faded(theme.BAD, 0.18), theme.BAD, 3)
    if id == sight.chosen:
        canvas.circle(at, radius + 8, None, theme.TEXT, 2)
