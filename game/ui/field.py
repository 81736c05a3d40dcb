"""A one-line text field."""

from contextlib import suppress
from dataclasses import dataclass

import pygame

from game.ui import theme
from game.ui.controls import Control, Ui
from game.ui.layout import Box, Point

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
        return character.isprintable()

    def type(self, typed: str) -> None:
        if self.selected:
            self.text, self.caret, self.selected = "", 0, False
        typed = "".join(filter(self.allows, typed))[: self.longest - len(self.text)]
        self.text = self.text[: self.caret] + typed + self.text[self.caret :]
        self.caret += len(typed)

    def key(self, key: str) -> bool:
        moves = {"Left": self.caret - 1, "Right": self.caret + 1, "Home": 0, "End": len(self.text)}
        key = key.removeprefix("Shift+")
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
    caret = canvas.width_of(field.text[: field.caret], style)
    left = inside.x - (max(0, caret - inside.w + 2) if active else 0)

    def place_caret(point: Point, _: int) -> None:
        edges = [left + canvas.width_of(field.text[:i], style) for i in range(len(field.text) + 1)]
        field.caret = min(range(len(edges)), key=lambda i: abs(edges[i] - point[0]))
        field.selected = not active

    control = Control(name, box, press=place_caret, key=field.key, typed=field.type, hand=False)
    feel = ui.add(control)
    field.selected |= not active
    border = theme.ACCENT if active else theme.SELECTED if feel.hovered else theme.LINE
    canvas.rect(box, theme.WINDOW, theme.RADIUS, border)
    width = canvas.width_of(field.text, style)
    with canvas.clipped(inside.inset(-2, 0)):
        if active and field.selected and field.text:
            canvas.fill(
                Box(left, box.y, width, box.h).centred(h=20),
                theme.mix(theme.WINDOW, theme.ACCENT, 0.4),
            )
        elif active:
            canvas.fill(Box(left + caret, box.y, 1.5, box.h).centred(h=18), theme.TEXT)
        row = Box(left, box.y, max(width, inside.w) if active else inside.w, box.h)
        ink = theme.TEXT if field.text else theme.FAINT
        canvas.text(field.text or placeholder, row, style, ink)
