"""A text field of several lines, which wraps and scrolls."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from operator import itemgetter

from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.controls import Action, Composition, Control, Ui
from game.ui.layout import Box, Point
from game.ui.scroll import keep_in_view, scrolling
from game.ui.text_field import TextField, nearest_caret, underline


@dataclass
class TextArea(TextField):
    """The text and the caret of a field that may hold several lines."""

    selected: bool = False

    def allows(self, character: str) -> bool:
        return character == "\n" or super().allows(character)


def text_area(
    ui: Ui, box: Box, name: str, area: TextArea, edited: Action, placeholder: str
) -> None:
    """Draw a text field of several lines, which calls `edited` after each change.

    Enter begins a new line, and Esc leaves the field.
    """
    canvas = ui.canvas
    style = theme.PROSE
    active = ui.focus == name
    canvas.rect(box, theme.WINDOW, theme.RADIUS, theme.ACCENT if active else theme.LINE)
    room = box.inset(10, 6)
    height = style.line_height
    shown, composed = area.composing(ui.composition if active else Composition())
    starts, lines = zip(*_wrapped(canvas, shown.text, room.w - 12), strict=True)

    def caret_row_and_x() -> tuple[int, float]:
        row = bisect_right(starts, shown.caret) - 1
        return row, canvas.carets(lines[row], style)[: shown.caret - starts[row] + 1][-1]

    def move_caret(row: int, x: float) -> None:
        row = max(0, min(len(lines) - 1, row))
        index = starts[row] + nearest_caret(canvas.carets(lines[row], style), x)
        area.caret = min(index, len(area.text))
        area.selected = False

    def edit(change: Callable[[str], object], given: str) -> None:
        before = area.text
        change(given)
        if area.text != before:
            edited()

    def key(pressed: str) -> bool:
        row, x = caret_row_and_x()
        home, end = itemgetter(0, -1)(canvas.carets(lines[row], style))
        moves = {"Up": (row - 1, x), "Down": (row + 1, x), "Home": (row, home), "End": (row, end)}
        if pressed in moves:
            move_caret(*moves[pressed])
        elif pressed == "Esc":
            ui.focus = None
        elif pressed in ("Enter", "Shift+Enter"):
            edit(area.type, "\n")
        else:
            edit(area.key, pressed)
        return pressed not in ("F1", "Ctrl+S", "PageUp", "PageDown")

    with scrolling(ui, room, f"{name} lines") as column:
        x, top, width, _ = column.take(len(lines) * height)

        def press(point: Point, _: int) -> None:
            move_caret(int((point[1] - top) // height), point[0] - x)

        typed = partial(edit, area.type)
        ui.add(Control(name, room._replace(w=width), press=press, key=key, typed=typed, hand=False))
        first = max(0, int((room.y - top) // height))
        for row in range(first, min(len(lines), first + int(room.h // height) + 2)):
            line = Box(x, top + row * height, width, height)
            if active and shown.selected:
                chosen = line._replace(w=canvas.width_of(lines[row], style))
                canvas.fill(chosen, theme.mix(theme.WINDOW, theme.ACCENT, 0.4))
            canvas.text(lines[row], line, style)
            if composed:
                carets = enumerate(canvas.carets(lines[row], style), starts[row])
                underline(ui, line, [x for n, x in carets if composed.start <= n <= composed.stop])
        if not area.text and not active:
            canvas.text(placeholder, Box(x, top, width, height), style, theme.FAINT)
        if active:
            row, offset = caret_row_and_x()
            ui.caret = caret = Box(x + offset, top + row * height, 1.5, height)
            canvas.fill(caret, theme.TEXT)
            keep_in_view(ui, f"{name} caret", starts[row], caret)


def _wrapped(canvas: Canvas, text: str, width: float) -> list[tuple[int, str]]:
    """Wrap the text, and return each line with the index in the text at which it starts."""
    lines = []
    start = 0
    for paragraph in text.split("\n"):
        at = 0
        for line in canvas.lines(paragraph, theme.PROSE, width):
            at = paragraph.index(line, at) if line else len(paragraph)
            lines.append((start + at, line))
            at += len(line)
        start += len(paragraph) + 1
    return lines
