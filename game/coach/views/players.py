"""What Practice and Progress share: whose page it is, and the games that wait for a review."""

from functools import partial

from game.coach.library.controller import LibraryController
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.wording import counted


def draw_player_bar(ui: Ui, box: Box, library: LibraryController) -> None:
    """Draw the chooser of the player, and the button that reviews their waiting games."""
    if library.backlog or library.to_review:
        button, box = box.cut_right(80 if library.backlog else 190, 10)
        label = "Stop" if library.backlog else f"Review {counted(library.to_review, 'game')}"
        tip = "A game counts for accuracy and practice once it has been reviewed"
        widgets.button(ui, button, label, library.toggle_backlog, tip=tip, name="Review all")
    if library.backlog:
        line, box = box.cut_right(200, 10)
        work = library.review.work if library.review else None
        widgets.working(
            ui, line, f"{counted(len(library.backlog), 'game')} to review", work and work.share
        )
    if not (people := library.people):
        return
    back, box = box.cut_left(34, 4)
    name, box = box.cut_left(min(220, box.w - 38), 4)
    ui.canvas.rect(name, theme.PANEL)
    ui.canvas.text(library.player, name.inset(8, 0), theme.ROW_TITLE, align="centre")
    alone = None if len(people) > 1 else "Nobody else has played"
    place = people.index(library.player)
    for cell, way, icon, tip in (
        (back, -1, "arrow-left", "The player before"),
        (box.cut_left(34)[0], 1, "arrow-right", "The next player"),
    ):
        other = people[(place + way) % len(people)]
        widgets.quiet_button(
            ui, cell, "", partial(library.choose_player, other), icon=icon, tip=tip, disabled=alone
        )


def draw_empty_page(ui: Ui, box: Box, icon: str, title: str, words: str) -> None:
    """Draw the panel of a page that has nothing to show yet."""
    widgets.panel(ui.canvas, box)
    mark, rest = box.centred(460, 170).cut_top(56, 4)
    ui.canvas.icon(icon, mark.centre, theme.FAINT, 40)
    head, rest = rest.cut_top(32, 6)
    ui.canvas.text(title, head, theme.HEADLINE, align="centre")
    ui.canvas.paragraph(words, rest, theme.PROSE, align="centre")
