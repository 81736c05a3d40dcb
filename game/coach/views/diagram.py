"""How a game shows the coach a position, with the move that was made and a better one."""

from abc import ABC, abstractmethod
from typing import Any, Generic, NamedTuple, TypeVar

from game.coach.judge import AnyJudge
from game.shell.history import AnyNode
from game.shell.verdict import Grade
from game.ui import theme
from game.ui.board import board_control, zoom_buttons
from game.ui.camera import Camera
from game.ui.canvas import Canvas
from game.ui.controls import Ui
from game.ui.layout import Box, Point
from game.ui.shapes import Shape

J = TypeVar("J", bound=AnyJudge)


class ReviewedMove(NamedTuple):
    """A move as a diagram draws it: the nodes before and after, its grade, and a better move."""

    before: AnyNode
    after: AnyNode
    played: Any  # as the judge's `decision` gives it
    better: Any  # or None
    grade: Grade | None

    @classmethod
    def of(cls, judge: AnyJudge, node: AnyNode) -> "ReviewedMove":
        """Describe the move that led to a node."""
        grade = node.verdict.grade if node.verdict else None
        return cls(node.parent or node, node, judge.decision(node), judge.better_move(node), grade)

    @property
    def colour(self) -> theme.Colour:
        """The colour in which to draw the move that was played."""
        return theme.Fixed.BAD if self.grade and self.grade.sign else "#FFF6E0"

    @property
    def past(self) -> bool:
        """Whether the move was made, and is not only intended."""
        return self.after in self.before.children

    @property
    def label(self) -> str:
        """The callout for the move that was played, such as "Played ?!"."""
        who = "Played" if self.past else "Yours"
        return f"{who} {self.grade.sign}".strip() if self.grade else who


class Thumbnail(NamedTuple):
    """A small picture of a position: its shapes, the part to show, and its background colour."""

    shape: Shape
    view: Box
    ground: theme.Colour


class MoveDiagram(ABC, Generic[J]):
    """Draws one game's positions for the coach."""

    def __init__(self, judge: J) -> None:
        self.judge = judge

    @abstractmethod
    def draw(self, ui: Ui, box: Box, reviewed: ReviewedMove) -> None:
        """Draw the position before a move, with that move and any better one on it.

        It must show nothing that the mover could not see before the move.
        """

    @abstractmethod
    def thumbnail(self, node: AnyNode) -> Thumbnail:
        """Return a small picture of a node for My games. This runs off the window's thread."""

    def draw_player(self, canvas: Canvas, box: Box, seat: int) -> None:
        """Draw the small mark that stands beside a seat's name."""
        canvas.icon("footprints", box.centre, theme.SOFT)


AnyDiagram = MoveDiagram[Any]


def add_zoom(ui: Ui, box: Box, camera: Camera, left: bool = False) -> None:
    """Round off a board that has been drawn in the box, and let it be zoomed and panned."""
    ui.canvas.round_off(box, theme.PANEL_RADIUS, theme.PANEL if ui.hide_buttons else theme.WINDOW)
    ui.add(board_control(ui, box, camera, lambda: None))
    zoom_buttons(ui, camera, (box.x + 40 if left else box.right - 8, box.bottom - 8))


def draw_labels(
    canvas: Canvas, reviewed: ReviewedMove, played: Point, better: Point | None, gap: float
) -> None:
    """Draw callouts for the two moves, `gap` above and below them so that they never meet."""
    way = 1 if better and better[1] < played[1] else -1
    callouts = [(played, way, reviewed.label, reviewed.colour)]
    if better:
        callouts.append((better, -way, "Better", theme.GOLD))
    for point, side, words, paper in callouts:
        width = canvas.width_of(words, theme.CAPTION_BOLD) + 18
        box = Box.around((point[0], point[1] + side * (gap + 13)), width, 22)
        box = box.kept_inside(canvas.clip.inset(4))
        canvas.rect(box, paper, 11, theme.INK)
        canvas.text(words, box, theme.CAPTION_BOLD, theme.INK, "centre")
