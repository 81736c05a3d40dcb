"""The card under a game's result, with the rating's change and the opponent to play next."""

from collections.abc import Callable, Mapping
from functools import partial

from game.players.lineup import in_a_sentence
from game.players.report import RatingReport
from game.players.views.portraits import Portrait, draw_portrait
from game.ui import theme, widgets
from game.ui.controls import Control, Ui
from game.ui.layout import Box

_LINE = 26
_NEXT = 44


def draw_rating_report(
    ui: Ui,
    room: Box,
    report: RatingReport,
    portraits: Mapping[str, Portrait],
    play: Callable[[str], object],
) -> float:
    """Draw the report at the top of `room`, and return its height. `play` is given a bot's id."""
    canvas = ui.canvas
    words = canvas.height_of(report.why_not, theme.BODY, room.w - 24) if report.why_not else 0
    card = room.cut_top(words + len(report.lines) * _LINE + _NEXT + 22)[0]
    canvas.rect(card, theme.RAISED)
    onward, rest = card.inset(6).cut_bottom(_NEXT)
    rest = rest.inset(6, 2)
    canvas.paragraph(report.why_not, rest, theme.BODY)
    for line in report.lines:
        row, rest = rest.cut_top(_LINE)
        tip = f"Give or take {line.margin}. More games make it surer"
        ui.cover(line.whose, row, tip)
        change = "new" if line.change is None else f"{line.change:+}".replace("-", "−")
        ink = theme.BAD if line.change and line.change < 0 else theme.GOOD
        row = row.cut_right(canvas.text(change, row, theme.ROW_TITLE, ink, "right") + 10)[1]
        spread = f" ± {line.margin}"
        row = row.cut_right(canvas.text(spread, row, theme.CAPTION, theme.FAINT, "right"))[1]
        used = canvas.text(str(line.figure), row, theme.COUNTER, align="right")
        canvas.text(line.whose, row.cut_right(used + 6)[1], theme.BODY, theme.SOFT)
    opponent = report.suggestion
    state = ui.add(Control("Next opponent", onward, partial(play, opponent.id), tip=opponent.style))
    fill = theme.mix(theme.GOLD_PANEL, theme.GOLD, 0.15 if state.hovered else 0)
    canvas.rect(onward, fill, border=theme.BEST)
    widgets.focus_ring(canvas, onward, state)
    face, label = onward.inset(8, 5).cut_left(34, 10)
    draw_portrait(canvas, face, portraits[opponent.id])
    arrow, label = label.cut_right(20)
    canvas.icon("arrow-right", arrow.centre, theme.GOLD_TEXT)
    canvas.text(f"Play {in_a_sentence(opponent.name)} next", label, theme.STRONG)
    return card.h
