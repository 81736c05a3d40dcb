"""The lab's playback bar: the usual buttons, the progress, and the choice of a step's size."""

from functools import partial

from game.lab.controller import AnyLabController
from game.shell.views.playback_bar import draw_speed, draw_transport
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.lab.moment import Moment, StepSize, is_recursive

_TIPS = {
    StepSize.LINE: "Step by one line of the pseudocode  (S)",
    StepSize.EXPANSION: "Step by one node, with all its edges  (S)",
    StepSize.LAYER: "Step by a round, or by all the nodes of equal f, g, h or depth  (S)",
}


def draw_bar(ui: Ui, box: Box, game: AnyLabController) -> None:
    """Draw the playback bar. During a quiz, it has only the score and the quiz's controls."""
    playback = game.playback
    widgets.panel(ui.canvas, box)
    rest = box.inset(theme.GUTTER)
    if game.presenting and not ui.hide_buttons:
        cell, rest = rest.cut_right(38, 6)
        leave = partial(setattr, game, "presenting", False)
        widgets.button(ui, cell.centred(h=34), "", leave, icon="x", key="P", tip="Stop presenting")
        ui.shortcut("Esc", leave)
        ui.shortcut("Q", partial(game.set_quiz, not game.quiz))
    if game.quiz:
        cell, rest = rest.cut_right(120, 6)
        end_quiz = partial(game.set_quiz, False)
        widgets.button(ui, cell.centred(h=34), "End the quiz", end_quiz, key="Esc")
        if letter := game.quiz.letter_to_hide:
            cell, rest = rest.cut_right(92, 18)
            hide = partial(setattr, game, "hides_keys")
            tip = f"Leave {letter} to be worked out, when the next node is asked for"
            widgets.switch(ui, cell, f"Hide {letter}", game.hides_keys, hide, tip=tip, key="F")
        ui.shortcut("PageDown", game.quiz.go_on)  # a presenter's clicker sends these
        ui.shortcut("PageUp", game.quiz.go_back)
        ui.canvas.text(game.status().words, rest.inset(10, 0), theme.COUNTER)
        return
    if not ui.hide_buttons:
        transport, rest = rest.cut_left(134, theme.GUTTER)
        draw_transport(ui, transport, playback)
        speed, rest = rest.cut_right(46, 6)
        draw_speed(ui, speed, playback)
        for key, way in (("PageUp", -1), ("PageDown", 1)):  # a presenter's clicker sends these
            ui.shortcut(key, partial(playback.nudge, way))
    if not game.racing and not ui.hide_buttons:
        cell, rest = rest.cut_right(206, 10)
        _draw_step_sizes(ui, cell.centred(h=32), game)
    if game.moment and playback.length:
        _draw_progress(ui, rest, game, game.moment)


def _draw_step_sizes(ui: Ui, box: Box, game: AnyLabController) -> None:
    """Draw the choice of how far a step goes, and bind S to go through them in turn."""
    sizes = list(StepSize)
    titles = {size: size.value for size in sizes}
    widgets.choice(ui, box, "Step by", titles, game.step_size, game.set_step_size, _TIPS)
    following = sizes[(sizes.index(game.step_size) + 1) % len(sizes)]
    ui.shortcut("S", partial(game.set_step_size, following))


def _draw_progress(ui: Ui, box: Box, game: AnyLabController, moment: Moment) -> None:
    """Draw the count of expansions, the size of the frontier, and the slider that scrubs."""
    playback = game.playback
    length = playback.length

    def scrub(share: float) -> None:
        playback.seek(round(share * length))

    label, track = box.cut_top(22)
    label = label.inset(7, 0)
    done = playback.step if game.racing else moment.expansions
    total = length if game.racing else len(moment.trace)
    ui.canvas.text(f"Expansion {done:,} of {total:,}", label, theme.STRONG)
    if box.w > 380 and not is_recursive(moment.trace):
        waiting = f"{len(moment.waiting):,} on the frontier"
        ui.canvas.text(waiting, label, theme.CAPTION, theme.SOFT, "right")
    widgets.slider(ui, track, "Scrub", playback.step / length, scrub, max(1 / length, 0.01))
