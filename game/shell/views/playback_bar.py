"""The bar under the board, which plays, steps and scrubs any search."""

from collections.abc import Sequence
from functools import partial

from game.shell.playback import Playback, Readout
from game.ui import theme, widgets
from game.ui.canvas import Canvas
from game.ui.controls import Action, Control, Ui
from game.ui.layout import Box

BAR = "Playback"  # the name of the whole bar, as a control
_NO_SEARCH = "No search is being shown"
_ROOMY = 980  # the width from which the bar spreads out


def playback_bar(
    ui: Ui, box: Box, playback: Playback, readout: Readout, lab: Action | None
) -> None:
    """Draw the playback bar. `lab`, if given, is the action that opens the search in the lab."""
    title, counters, names = readout
    canvas = ui.canvas
    roomy = box.w >= _ROOMY
    widgets.panel(canvas, box)
    ui.cover(BAR, box)
    rest = box.inset(theme.GUTTER, 8)
    if not ui.hide_buttons:
        transport, rest = rest.cut_left(134, theme.GUTTER)
        draw_transport(ui, transport, playback)
    if lab and not ui.hide_buttons:
        cell, rest = rest.cut_right(74 if roomy else 36, 4)
        tip = "Why? Step through this search in the lab"
        label = "Why?" if roomy else ""
        widgets.slim_button(
            ui, cell.centred(h=34), label, lab, icon="graduation-cap", key="I", tip=tip, name="Why?"
        )
    if not playback.length:
        lines = canvas.lines(title, theme.BODY, rest.w)
        canvas.paragraph(title, rest.centred(h=len(lines) * theme.BODY.line_height), theme.BODY)
        return
    legend, rest = rest.cut_right(186 if roomy else 164)
    _legend(canvas, legend, names)
    divider, rest = rest.cut_right(24 if roomy else 14)
    widgets.upright_rule(canvas, divider.inset(0, 4))
    for name, figure in reversed((counters or {}).items()):
        width = max(canvas.width_of(name, theme.TINY), canvas.width_of(figure, theme.COUNTER))
        cell, rest = rest.cut_right(max(width + 14, 76 if roomy else 50))
        widgets.figure(canvas, cell, figure, name)
    speed, rest = rest.cut_right(12)[1].cut_right(68 if roomy else 46, 4)
    draw_speed(ui, speed, playback)
    _scrubber(ui, rest, playback, title, roomy)


def draw_speed(ui: Ui, box: Box, playback: Playback) -> None:
    """Draw the button that cycles through the playback speeds, and bind its keys."""
    label = f"{playback.speed:g}×"
    icon = "gauge" if box.w > 60 else ""
    tip = "Speed  ( [ and ] )"
    faster = partial(playback.change_speed, 1, wrap=True)
    widgets.slim_button(ui, box.centred(h=30), label, faster, icon=icon, name="Speed", tip=tip)
    ui.shortcut("[", partial(playback.change_speed, -1))
    ui.shortcut("]", partial(playback.change_speed, 1))


def _scrubber(ui: Ui, box: Box, playback: Playback, title: str, roomy: bool) -> None:
    """Draw the search's title, its step count, and the slider that seeks through it."""
    canvas = ui.canvas
    step = playback.step
    length = playback.length
    words, track = box.cut_top(22)
    words = words.inset(7, 0)
    place = f"Step {step:,} of {length:,}" if roomy else f"{step:,}/{length:,}"
    used = canvas.text(place, words, theme.CAPTION, theme.SOFT, "right")
    canvas.text(title, words.cut_right(used + theme.GUTTER)[1], theme.CAPTION_BOLD)
    ui.cover("Search title", words, title)
    share = step / length
    by_key = max(1 / length, 0.01)
    widgets.slider(ui, track, "Scrub", share, lambda to: playback.seek(round(to * length)), by_key)


def draw_transport(ui: Ui, box: Box, playback: Playback) -> None:
    """Draw the buttons that step back, play or pause, step on, and skip to the result."""
    idle = None if playback.length else _NO_SEARCH
    at_start = idle or (None if playback.step else "This is the start of the search")
    at_end = idle or ("The search has ended" if playback.finished else None)
    back, rest = box.cut_left(30, 2)
    play, rest = rest.cut_left(38, 2)
    forward, skip = rest.columns(2, 2)

    quiet = partial(widgets.quiet_button, ui, label="")
    step_back = partial(playback.nudge, -1)
    step_on = partial(playback.nudge, 1)
    quiet(back, action=step_back, icon="step-back", key=",", tip="Step back", disabled=at_start)
    tip = idle or f"{'Pause' if playback.playing else 'Play'} the search  (Space)"
    control_state = ui.add(
        Control("Play", play, None if idle else playback.toggle, tip=tip, hand=not idle)
    )
    if idle:
        fill = theme.RAISED
    elif control_state.hovered:
        fill = theme.TEXT
    else:
        fill = theme.mix(theme.TEXT, theme.PANEL, 0.08)
    ui.canvas.circle(play.centre, 18, fill)
    icon = "pause" if playback.playing else "play"
    ui.canvas.icon(icon, play.centre, theme.DISABLED if idle else theme.WINDOW)
    widgets.focus_ring(ui.canvas, play.centred(38, 38), control_state, 19)
    quiet(forward, action=step_on, icon="step-forward", key=".", tip="Step on", disabled=at_end)
    finish = partial(playback.seek, playback.length)
    tip = "Skip to the result"
    quiet(skip, action=finish, icon="skip-forward", key="End", tip=tip, disabled=at_end)
    if not idle:
        ui.shortcut("Space", playback.toggle)
        ui.shortcut("Home", partial(playback.seek, 0))


def _legend(canvas: Canvas, box: Box, words: Sequence[str]) -> None:
    """Draw the key to a search's four colours."""
    left, right = box.cut_left(box.w * 0.49)
    (visited, current) = left.rows(2)
    (frontier, best) = right.rows(2)
    cells = visited, frontier, current, best
    for name, cell in zip(words, cells, strict=True):
        canvas.text(name, cell.cut_left(20)[1], theme.CAPTION, theme.SOFT)
    visited, frontier, current, best = (cell.cut_left(14)[0] for cell in cells)
    if words[0]:
        canvas.circle(visited.centre, 6, theme.mix(theme.VISITED_EARLY, theme.VISITED_LATE, 0.6))
    if all(words[1:]):  # some searches have no frontier and no current node
        canvas.circle(frontier.centre, 6, None, theme.FRONTIER, 2)
        canvas.circle(current.centre, 6, theme.WHITE, theme.CURRENT, 3.5)
    canvas.rect(best.centred(h=4), theme.BEST, 2)
