"""The lab's playback bar: the usual buttons, how far it is, and how far a step goes."""

from functools import partial
from typing import Any

from game.lab.controller import LabController
from game.shell.views.playback_bar import draw_speed, draw_transport
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.lab.moment import Grain

_TIPS = {
    Grain.LINE: "Step by one line of the pseudocode  (S)",
    Grain.EXPANSION: "Step by one node, with all its edges  (S)",
    Grain.LAYER: "Step by all the nodes of equal f, g or h, or of equal depth  (S)",
}


def draw_bar(ui: Ui, box: Box, game: LabController[Any]) -> None:
    canvas, playback, moment = ui.canvas, game.playback, game.moment
    widgets.panel(canvas, box)
    rest = box.inset(theme.GUTTER)
    if game.presenting and not ui.bare:
        cell, rest = rest.cut_right(38, 6)
        leave = partial(setattr, game, "presenting", False)
        widgets.button(ui, cell.centred(h=34), "", leave, icon="x", key="P", tip="Stop presenting")
        ui.shortcut("Esc", leave)
        ui.shortcut("Q", partial(game.set_quiz, not game.quiz))
    if game.quiz:
        cell, rest = rest.cut_right(120, 6)
        widgets.button(
            ui, cell.centred(h=34), "End the quiz", partial(game.set_quiz, False), key="Esc"
        )
        canvas.text(game.status().words, rest.inset(10, 0), theme.COUNTER)
        return
    if not ui.bare:
        transport, rest = rest.cut_left(134, theme.GUTTER)
        draw_transport(ui, transport, playback)
        speed, rest = rest.cut_right(46, 6)
        draw_speed(ui, speed, playback)
        for key, way in (("PageUp", -1), ("PageDown", 1)):  # as a presenter's clicker sends
            ui.shortcut(key, partial(playback.nudge, way))
    if not game.racing and not ui.bare:
        cell, rest = rest.cut_right(206, 10)
        grains = list(Grain)
        names = {grain: grain.value for grain in grains}
        widgets.choice(ui, cell.centred(h=32), "Step by", names, game.grain, game.step_by, _TIPS)
        ui.shortcut(
            "S", partial(game.step_by, grains[(grains.index(game.grain) + 1) % len(grains)])
        )
    if not moment or not playback.length:
        return
    words, track = rest.cut_top(22)
    done, count = (
        (playback.step, playback.length) if game.racing else (moment.expansions, len(moment.record))
    )
    canvas.text(f"Expansion {done:,} of {count:,}", words.inset(7, 0), theme.STRONG)
    if rest.w > 380:
        canvas.text(
            f"{len(moment.waiting):,} on the frontier",
            words.inset(7, 0),
            theme.CAPTION,
            theme.SOFT,
            "right",
        )
    length = playback.length
    widgets.slider(
        ui,
        track,
        "Scrub",
        playback.step / length,
        lambda to: playback.seek(round(to * length)),
        max(1 / length, 0.01),
    )
