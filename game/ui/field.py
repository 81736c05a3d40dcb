"""A one-line text field."""

from contextlib import suppress
from dataclasses import dataclass, replace

import pygame

from game.ui import theme
from game.ui.controls import Composition, Control, Ui
from game.ui.layout import Box, Point
from game.ui.text import is_drawn
from game.ui.typesetting.runs import is_backward

_PASSED_ON = ("Enter", "Esc", "F1", "F11", "Up", "Down")


@dataclass
class Field:
    """The text and its caret. Until it is first edited, all of it is selected."""

    text: str = ""
    longest: int = 200
    caret: int = 0
    selected: bool = True

    def set(self, text: str) -> None:
        self.text, self.caret, self.selected = text, len(text), True

    def allows(self, character: str) -> bool:
        return is_drawn(character)

    def composing(self, composition: Composition) -> tuple["Field", range]:
        """The field as it is shown with an input method's text in it, and where that text is."""
        if not composition.text:
            return self, range(0)
        shown = replace(self, longest=len(self.text) + len(composition.text))
        start = 0 if self.selected else self.caret
        shown.type(composition.text)
        composed = range(start, shown.caret)
        shown.caret = min(shown.caret, start + composition.caret)
        return shown, composed

    def type(self, typed: str) -> None:
        if self.selected:
            self.text, self.caret, self.selected = "", 0, False
        typed = "".join(filter(self.allows, typed))[: self.longest - len(self.text)]
        self.text = self.text[: self.caret] + typed + self.text[self.caret :]
        self.caret += len(typed)

    def key(self, key: str) -> bool:
        moves = {"Left": self.caret - 1, "Right": self.caret + 1, "Home": 0, "End": len(self.text)}
        key = key.removeprefix("Shift+")
        if is_backward(self.text):
            key = {"Left": "Right", "Right": "Left"}.get(key, key)
        if key in moves:
            if self.selected:
                moves |= {"Left": 0, "Right": len(self.text)}
            self.caret, self.selected = max(0, min(len(self.text), moves[key])), False
        elif key in ("Backspace", "Delete"):
            if self.selected:
                self.type("")
            elif (at := self.caret - (key == "Backspace")) >= 0:
                self.text, self.caret = self.text[:at] + self.text[at + 1 :], at
        elif key == "Ctrl+A":
            self.selected = True
        elif key in ("Ctrl+V", "Ctrl+C"):
            with suppress(pygame.error):  # some systems have no clipboard
                if key == "Ctrl+V":
                    self.type(pygame.scrap.get_text())
                else:
                    pygame.scrap.put_text(self.text)
        return key not in _PASSED_ON


def text_field(ui: Ui, box: Box, name: str, field: Field, placeholder: str = "") -> None:
    canvas, inside, style = ui.canvas, box.inset(10, 0), theme.PROSE
    active = ui.focus == name
    shown, composed = field.composing(ui.composition if active else Composition())
    carets = canvas.carets(shown.text, style) if active else [0.0]
    caret = carets[min(shown.caret, len(carets) - 1)]
    left = inside.x - max(0, caret - inside.w + 2)

    def place_caret(point: Point, _: int) -> None:
        field.caret = nearest(canvas.carets(field.text, style), point[0] - left)
        field.selected = not active

    control = Control(name, box, press=place_caret, key=field.key, typed=field.type, hand=False)
    feel = ui.add(control)
    field.selected |= not active
    border = theme.ACCENT if active else theme.SELECTED if feel.hovered else theme.LINE
    canvas.rect(box, theme.WINDOW, theme.RADIUS, border)
    line = Box(left, box.y, canvas.width_of(shown.text, style), box.h).centred(h=20)
    with canvas.clipped(inside.inset(-2, 0)):
        if active:
            ui.caret = line._replace(x=left + caret, w=1.5).inset(0, 1)
            if shown.selected and shown.text:
                canvas.fill(line, theme.mix(theme.WINDOW, theme.ACCENT, 0.4))
            else:
                canvas.fill(ui.caret, theme.TEXT)
            underline(ui, line, carets[composed.start : composed.stop + 1])
        row = Box(left, box.y, max(line.w, inside.w) if active else inside.w, box.h)
        ink = theme.TEXT if shown.text else theme.FAINT
        canvas.text(shown.text or placeholder, row, style, ink)


def nearest(carets: list[float], x: float) -> int:
    return min(range(len(carets)), key=lambda index: abs(carets[index] - x))


def underline(ui: Ui, line: Box, carets: list[float]) -> None:
    """Mark what an input method is composing, between these carets of a line."""
    if len(carets) > 1:
        left, right = min(carets), max(carets)
        ui.canvas.fill(Box(line.x + left, line.bottom - 1.5, right - left, 1.5), theme.ACCENT)
