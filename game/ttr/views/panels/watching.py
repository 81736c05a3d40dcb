"""A hint being watched: the search that ranked it, and what it is for."""

from functools import partial

from game.shell.views import actions
from game.ttr.base_controller import AnyTtrController
from game.ttr.views.panels.outlook import draw_paragraph, figure_row, title_of
from game.ttr.views.panels.parts import fit_text, hover
from game.ui import theme, widgets
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from game.ui.scroll import Column, scrolling
from solvers.ttr import Advice, Route

_MOVES_WATCHED = 4
_ABOUT = "Each bar is where a move’s chance may lie. It narrows as the move meets more deals."
_UNSEARCHED = "No search has weighed these moves, so they are in the order of the first impression."


def draw_watched(ui: Ui, box: Box, game: AnyTtrController, report: Advice) -> None:
    canvas, jobs = ui.canvas, game.jobs
    with scrolling(ui, box, "The search") as column:
        actions.back_to_game(ui, column, jobs.stop_watching)
        _candidates(ui, column, game, report)
        draw_paragraph(
            ui, column, _ABOUT if report.rollouts else _UNSEARCHED, theme.FAINT, theme.CAPTION
        )
        if jobs.likely_line:
            head = column.take(24).inset(6, 0)
            widgets.heading(canvas, head, "Likely to follow", "Share of deals")
        for number, (seat, route, share) in enumerate(jobs.likely_line, 1):
            words = f"{number}. {game.match.seats[seat].name}: {route}"
            if figure_row(ui, column, words, f"{share:.0%}"):
                hover(ui).route = route
        if purpose := jobs.purpose:
            widgets.heading(canvas, column.take(24).inset(6, 0), purpose.title)
            for item, words in purpose.items:
                if figure_row(ui, column, str(item), words) and isinstance(item, Route):
                    hover(ui).route = item


def _candidates(ui: Ui, column: Column, game: AnyTtrController, report: Advice) -> None:
    """The moves that end up best, as the search saw them at one moment."""
    canvas, jobs = ui.canvas, game.jobs
    seen = {hint.move: hint for hint in report.moves}
    finals = jobs.hints[: _MOVES_WATCHED - 1]
    others = [hint for hint in (jobs.chosen, *jobs.hints) if hint and hint not in finals]
    finals += tuple(others[:1])
    best = finals[0].win_chance or 0
    lowest = min(hint.win_chance or best for hint in finals) - 0.03
    span = best + 0.03 - lowest
    for final in finals:
        hint, chosen = seen[final.move], final is jobs.chosen
        row, pick = (
            column.take(40 if report.rollouts else 28, 4),
            partial(jobs.pick_hint, hint.move),
        )
        widgets.focus_ring(canvas, row, ui.add(Control(f"Candidate: {hint.move}", row, pick)))
        fill, border = (theme.GOLD_PANEL, theme.BEST) if chosen else (theme.RAISED, None)
        canvas.rect(row, fill, border=border)
        words, track = row.inset(10, 5).cut_top(18, 4)
        chance = "" if hint.win_chance is None else f"{hint.win_chance:.1%}"
        used = canvas.text(chance, words, theme.CAPTION_BOLD, theme.TEXT, "right")
        title = title_of(game, hint.move, brief=True)
        fit_text(canvas, title, words.cut_right(used + 6)[1], theme.BODY, theme.TEXT)
        if hint.win_chance is not None:
            canvas.rect(track.centred(h=2), theme.LINE, 1)
            x = track.x + track.w * max(0, min(1, (hint.win_chance - lowest) / span))
            bar = Box.around((x, track.centre[1]), 4 * hint.doubt * track.w / span, 6)
            canvas.rect(bar.overlap(track), theme.BEST if chosen else theme.ACCENT, 3)
            canvas.circle((x, track.centre[1]), 3.5, theme.TEXT)
