"""A game's hint in steps, on a strip above the board. A puzzle has a card in its panel instead."""

from game.coach.stepped_hint import STEPS, SteppedHint
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.layout import Box


def draw_hint_strip(ui: Ui, box: Box, hint: SteppedHint) -> None:
    canvas = ui.canvas
    canvas.rect(box, theme.GOLD_PANEL, theme.PANEL_RADIUS, theme.BEST)
    close, rest = box.inset(10, 6).cut_right(30, 6)
    more, rest = rest.cut_right(116, 10)
    title, rest = rest.cut_left(104)
    canvas.icon("lightbulb", (title.x + 12, title.centre[1]), theme.GOLD_TEXT)
    canvas.text(STEPS[hint.step], title.cut_left(28)[1], theme.STRONG, theme.GOLD_TEXT)
    if steps := hint.steps:
        words = " ".join(steps[: hint.step + 1]) if hint.step < 2 else steps.move
        fits = canvas.height_of(words, theme.BODY, rest.w) <= rest.h
        style = theme.BODY if fits else theme.TINY
        height = min(rest.h, canvas.height_of(words, style, rest.w))
        with canvas.clipped(box):
            canvas.paragraph(words, rest.centred(h=height), style, theme.TEXT)
    elif work := hint.job.work:
        widgets.working(ui, rest.centred(h=24), work.words, None)
    label = (*STEPS, "All the advice")[hint.step + 1]
    widgets.slim_button(ui, more.centred(h=30), label, hint.advance, tip=f"{label}  (H)")
    widgets.quiet_button(ui, close.centred(h=30), "", hint.close, icon="x", tip="Close the hint")
