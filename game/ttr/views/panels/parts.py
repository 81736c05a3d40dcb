"""Small parts that several panels use."""

from dataclasses import dataclass

from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.ttr import Route, Ticket

POINTING = "Pointing"


@dataclass
class Pointing:
    """What the mouse or the focus rests on in the panels, for the board to show in this frame."""

    ticket: Ticket | None = None
    route: Route | None = None
    network: tuple[Route, ...] = ()


def pointing(ui: Ui) -> Pointing:
    found: Pointing = ui.memory.setdefault(POINTING, Pointing())
    return found


def chip_of(row: Box) -> tuple[Box, Box]:
    """Where a player's row shows their train, and the rest of it."""
    return row.inset(6, 0).cut_left(42, 8)


def heading(ui: Ui, box: Box, height: float, title: str, aside: str = "", gap: float = 0) -> Box:
    """Returns the room below it."""
    head, rest = box.cut_top(height, gap)
    widgets.heading(ui.canvas, head.inset(8, 0), title, aside)
    return rest


def note(ui: Ui, box: Box, words: str) -> None:
    """In place of a panel's content."""
    ui.canvas.paragraph(words, box.inset(8, 16), theme.BODY, theme.FAINT, "centre")
