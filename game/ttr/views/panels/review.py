"""The review's graph, and its list of costly moves."""

from functools import partial

from game.shell.views.plot import chance_plot
from game.ttr.review import Review
from game.ttr.views.panels.parts import heading, note
from game.ui import theme, widgets
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from game.ui.scroll import scrolling
from solvers.ttr.advice.phrases import move_title
from solvers.ttr.advice.review import COSTLY

_MOVES_SHOWN = 5


def draw_review(ui: Ui, box: Box, review: Review, whose: str) -> None:
    if work := review.job.work:
        widgets.working(ui, box.inset(8).cut_top(36)[0], *work)
        return
    if review.job.failure:
        note(ui, box, "The review could not be finished.")
        return
    canvas, judged = ui.canvas, review.judged
    choose = partial(setattr, review, "chosen")
    here = f"{review.moment[1].win_chance:.0%}" if review.moment else ""
    box = heading(ui, box, 24, f"{whose} chance of winning", here, gap=4)
    plot, box = box.cut_top(min(130, box.h / 3), 8)
    costly = [index for index, (_, each) in enumerate(judged) if each.cost >= COSTLY]
    chances = {index: each.win_chance for index, (_, each) in enumerate(judged)}
    chance_plot(ui, plot.inset(8, 0), chances, len(chances) - 1, costly, review.chosen, choose)
    costly.sort(key=lambda index: -judged[index][1].cost)
    with scrolling(ui, heading(ui, box, 24, "Costliest moves"), "Costliest moves") as column:
        for index in costly[:_MOVES_SHOWN]:
            decision, judgement = judged[index]
            words = f"Played: {move_title(decision.move)}\n"
            words += f"Better: {move_title(judgement.best, True)}"
            row = column.take(canvas.height_of(words, theme.CAPTION, column.w - 20) + 36, 6)
            feel = ui.add(Control(f"Decision {index + 1}", row, partial(choose, index)))
            border = theme.BEST if index == review.chosen else None
            canvas.rect(row, theme.HOVERED if feel.hovered else theme.RAISED, border=border)
            title, rest = row.inset(10, 8).cut_top(18, 2)
            canvas.text(f"Round {max(1, decision.round)}", title, theme.STRONG)
            canvas.text(f"−{judgement.cost:.0%}", title, theme.STRONG, theme.BAD, "right")
            canvas.paragraph(words, rest, theme.CAPTION)
            widgets.focus_ring(canvas, row, feel)
        if not costly:
            words = f"No move gave away {COSTLY:.0%} or more of the chance of winning."
            canvas.paragraph(words, column.take(40).inset(8, 0), theme.BODY)
