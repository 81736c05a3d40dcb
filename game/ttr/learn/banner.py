"""The gold strip above the board, in which the guide, a tip or a puzzle speaks."""

from collections.abc import Mapping

from game.ttr.learn.lesson import Lesson
from game.ui import theme, widgets
from game.ui.controls import Action, Ui
from game.ui.layout import Box

_TITLE_WIDTH = 132
_LEAST_HEIGHT = 76  # so that the board keeps its size from one lesson to the next


def draw_banner(ui: Ui, main: Box, lesson: Lesson, buttons: Mapping[str, Action]) -> Box:
    """Draw a lesson and its buttons at the top of a box, and return the room that is left."""
    canvas = ui.canvas
    widths = [widgets.button_width(canvas, label) + 8 for label in buttons]
    width = main.w - 28 - _TITLE_WIDTH - sum(widths) - 8 * len(widths)
    words_height = canvas.height_of(lesson.words, theme.BODY, width)
    task_height = canvas.height_of(lesson.task, theme.STRONG, width) if lesson.task else 0
    box, main = main.cut_top(max(_LEAST_HEIGHT, words_height + task_height + 18), theme.GUTTER)
    ui.cover(f"Lesson: {lesson.title}", box)
    canvas.rect(box, theme.GOLD_PANEL, theme.PANEL_RADIUS, theme.BEST)
    head, rest = box.inset(14, 8).cut_left(_TITLE_WIDTH)
    label, title = head.centred(h=40).cut_top(18)
    canvas.text(lesson.label.upper(), label, theme.SECTION, theme.GOLD_TEXT)
    canvas.text(lesson.title, title, theme.ROW_TITLE)
    for (label_words, action), button_width in zip(buttons.items(), widths, strict=True):
        cell, rest = rest.cut_right(button_width, 8)
        widgets.button(ui, cell.centred(h=theme.BUTTON), label_words, action)
    words, task = rest.centred(h=words_height + task_height).cut_top(words_height)
    canvas.paragraph(lesson.words, words, theme.BODY, theme.TEXT)
    canvas.paragraph(lesson.task, task, theme.STRONG, theme.GOLD_TEXT)
    return main
