"""The base of each game's drawing of a search in the lab, and the marks that they all share."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from game.ui import shapes, theme
from game.ui.camera import Camera
from game.ui.canvas import Canvas
from game.ui.controls import Ui
from game.ui.layout import Box, Point
from game.ui.theme import Colour, TextStyle
from solvers.lab.explanations import figures_of
from solvers.lab.moment import Moment, NodeStatus
from solvers.search.problem import Id

BACKWARD = "#7A4FC9"  # behind the name of a node that a search from the goal has visited
_ARROWHEAD_TURN = 4  # degrees to which an arrowhead is rounded, so that few sprites are cached


class SearchDisplay(NamedTuple):
    """The moment of a search that is to be drawn, if any, and what to pick out in it."""

    moment: Moment | None
    by_line: bool = False  # whether to pick out one edge, and not the whole expansion
    hides_next: bool = False  # whether the quiz is asking for the next node
    chosen: Id | None = None  # the node that the person has chosen
    witness: Id | None = None  # a node at which the heuristic goes wrong
    size: float = 1  # the scale of the text
    hides_keys: bool = False  # whether the quiz also hides the f or g that would give that away
    estimate: Callable[[Id], float | None] | None = None  # the h to write on a board with no search
    marks_goal: bool = True  # on a board with no search
    in_race: bool = False  # whether the board is one of several small ones

    @property
    def has_goal(self) -> bool:
        """Whether to mark the goal, which a search for all that it can reach ignores."""
        method = self.moment.trace.method if self.moment else None
        return method.has_goal if method else self.marks_goal

    def hides_key_of(self, status: NodeStatus) -> bool:
        """Return whether a node's key is to be hidden, which it is only while the node waits."""
        return self.hides_keys and not status.visited

    @property
    def upcoming(self) -> int | None:
        """The node that is about to be taken, unless the quiz hides it."""
        return self.moment.upcoming if self.moment and not self.hides_next else None


class NodeColours(NamedTuple):
    """The colours of a node's disc or tag, of its border and of its text."""

    fill: Colour
    ring: Colour
    ink: Colour


class ProblemRenderer(ABC):
    """Draws one problem with a search on it, and finds its nodes on the screen."""

    camera: Camera
    can_draw = True  # False if the problem is too large, so that the search tree is drawn instead
    arrow_meaning = "To its parent"  # for the legend; empty if no arrows are drawn
    has_pictures = False  # whether the frontier shows each node as a picture, and not by name

    @abstractmethod
    def draw(self, ui: Ui, display: SearchDisplay) -> None:
        """Draw the problem and the search in the camera's box."""

    @abstractmethod
    def node_at(self, point: Point) -> Id | None:
        """Return the id of the node at a point of the screen, if there is one."""

    @abstractmethod
    def node_toward(self, id: Id | None, arrow: str) -> Id | None:
        """Return the node to which an arrow key leads from this one, and bring it into view."""

    @property
    def shape(self) -> Box:
        """A box in the proportions in which the problem is best drawn."""
        return self.camera.world

    def writes_everything(self, display: SearchDisplay) -> bool:
        """Return whether the last drawing had room for every name, cost and weight."""
        return False

    def reveal(self, id: Id) -> None:  # noqa: B027 (some always show all that matters)
        """Move the camera so that a node is in view."""

    def draw_picture(self, canvas: Canvas, box: Box, id: Id) -> None:  # noqa: B027
        """Draw a small picture of a node for the frontier's panel. See `has_pictures`."""


def colours_of(status: NodeStatus | None, upcoming: bool = False) -> NodeColours:
    """Return the colours of a node that is next, not yet reached, visited or waiting."""
    if status and status.stale:
        return NodeColours(theme.PANEL, theme.LINE, theme.FAINT)
    if upcoming:
        return NodeColours(theme.GOLD, theme.GOLD_DARK, theme.INK)
    if not status:
        return NodeColours(theme.PANEL, theme.FAINT, theme.SOFT)
    if status.visited:
        fill = BACKWARD if status.backward else theme.VISITED
        return NodeColours(fill, fill, theme.WHITE)
    if status.backward:
        return NodeColours(theme.mix(theme.PANEL, BACKWARD, 0.2), backward_ink(), theme.TEXT)
    return NodeColours(theme.FRONTIER_PANEL, theme.FRONTIER, theme.TEXT)


def backward_ink() -> Colour:
    """Return the colour of the lines and words that belong to a search from the goal."""
    return theme.either("#BFA0FA", BACKWARD)


def costs_text(status: NodeStatus, letter: str, brief: bool = False, hidden: bool = False) -> str:
    """Return the costs to write by a node: what orders the frontier while it waits, and then g.

    A search that counts edges has the depth instead. If the key is `hidden`, it is a question mark.
    """
    g, h, key = figures_of(status, hidden)
    if not letter:
        return f"d {key}" if brief else f"depth {key}"
    if status.backward:
        return f"{key} left"
    if status.visited:
        letter, key = "g", g
    if letter == "f" and (hidden or not brief):
        return f"{g}+{h}" if brief else f"{g} + {h} = {key}"
    return f"{letter} {key}" if brief else f"{letter} = {key}"


def bold(size: float) -> TextStyle:
    """Return the lab's semi-bold style of text, at the nearest whole size."""
    return TextStyle("Inter-SemiBold", round(size))


def bold_to_fit(
    canvas: Canvas, words: str, width: float, size: float, least: float = 8
) -> TextStyle:
    """Return `bold(size)`, or a smaller one down to `least` in which some words fit a width."""
    wanted = canvas.width_of(words, bold(size))
    return bold(size if wanted <= width else max(least, int(size * width / (wanted or 1))))


def draw_tag(canvas: Canvas, box: Box, words: str, colours: NodeColours, style: TextStyle) -> None:
    """Draw a few words in a rounded box."""
    canvas.rect(box, colours.fill, min(9, box.h / 2.6), colours.ring, 1.5)
    canvas.text(words, box.inset(2, 0), style, colours.ink, "centre")


def draw_arrowhead(canvas: Canvas, tip: Point, degrees: float, colour: Colour, size: int) -> None:
    """Draw an arrowhead of length `size`. At 0 degrees it points to the right."""
    head = shapes.polygon([(0, 0), (-10, 4.6), (-10, -4.6)], fill=colour)
    turned = shapes.placed(head, degrees=round(degrees / _ARROWHEAD_TURN) * _ARROWHEAD_TURN)
    canvas.shape(turned, Box(-12, -12, 24, 24), Box.around(tip, 2.4 * size, 2.4 * size))


def draw_rings(canvas: Canvas, display: SearchDisplay, id: Id, at: Point, radius: float) -> None:
    """Ring a node if the person has chosen it, or if the heuristic goes wrong at it."""
    if id == display.witness:
        canvas.circle(at, radius + 12, theme.faded(theme.BAD, 0.18), theme.BAD, 3)
    if id == display.chosen:
        canvas.circle(at, radius + 8, None, theme.TEXT, 2)
