"""The two strips of a demonstration that goes step by step: its sentence, and its playback bar."""

from functools import partial

from game.shell.playback import Playback
from game.shell.views.playback_bar import draw_speed, draw_transport
from game.ui import theme, widgets
from game.ui.canvas import Canvas
from game.ui.controls import Ui
from game.ui.layout import Box

_TEXT_SIZES = 26, 23, 20, 17, 14  # which are tried in turn until the sentence fits


def draw_sentence(
    canvas: Canvas, box: Box, heading: str, words: str, fill: theme.OptionalColour = None
) -> None:
    """Draw a step's sentence as large as fits, beneath a small heading."""
    canvas.rect(box, fill or theme.GOLD_PANEL, theme.PANEL_RADIUS)
    head, room = box.inset(18, 8).cut_top(20 if heading else 0)
    canvas.text(heading, head, theme.ROW_TITLE, theme.SOFT)
    styles = [theme.TextStyle("InterDisplay-Bold", size) for size in _TEXT_SIZES]
    fitting = (style for style in styles if canvas.height_of(words, style, room.w) <= room.h)
    style = next(fitting, styles[-1])
    with canvas.clipped(box):
        height = canvas.height_of(words, style, room.w)
        canvas.paragraph(words, room.centred(h=min(height, room.h)), style, theme.TEXT)


def draw_step_bar(ui: Ui, box: Box, playback: Playback) -> None:
    """Draw the buttons and the slider that move through the steps, and bind a clicker's keys."""
    transport, rest = box.cut_left(134, theme.GUTTER)
    draw_transport(ui, transport, playback)
    speed, rest = rest.cut_right(46, 6)
    draw_speed(ui, speed, playback)
    for key, way in (("PageUp", -1), ("PageDown", 1)):
        ui.shortcut(key, partial(playback.nudge, way))
    if not (length := playback.length):
        return

    def scrub(share: float) -> None:
        playback.seek(round(share * length))

    label, track = rest.cut_top(22)
    ui.canvas.text(f"Step {playback.step:,} of {length:,}", label.inset(7, 0), theme.STRONG)
    widgets.slider(ui, track, "Step", playback.step / length, scrub, 1 / length)
