"""A one-line text field."""

from contextlib import suppress
from dataclasses import dataclass, replace

import pygame

from game.ui import theme
from game.ui.controls import Composition, Control, Ui
from game.ui.layout import Box, Point
from game.ui.text import is_drawn
from game.ui.typesetting.runs import is_backward

_PASSED_ON = ("Enter", "Esc", "F1", "F11", "Up", "Down", "PageUp", "PageDown")


@dataclass
class TextField:
    """The text and the caret of a text field. Until it is first edited, all of it is selected."""

    text: str = ""
    longest: int = 200  # the most characters that can be typed
    caret: int = 0
    selected: bool = True

    def set(self, text: str) -> None:
        """Replace the text, and select all of it."""
        self.text = text
        self.caret = len(text)
        self.selected = True

    def allows(self, character: str) -> bool:
        """Return whether a character may be typed into the field."""
        return is_drawn(character)

    def composing(self, composition: Composition) -> tuple["TextField", range]:
        """Return a field that shows an input method's text in this one, and that text's range."""
        if not composition.text:
            return self, range(0)
        shown = replace(self, longest=len(self.text) + len(composition.text))
        start = 0 if self.selected else self.caret
        shown.type(composition.text)
        composed = range(start, shown.caret)
        shown.caret = min(shown.caret, start + composition.caret)
        return shown, composed

    def type(self, typed: str) -> None:
        """Insert text at the caret, or in place of everything if that is selected."""
        if self.selected:
            self.text = ""
            self.caret = 0
            self.selected = False
        typed = "".join(filter(self.allows, typed))[: self.longest - len(self.text)]
        self.text = self.text[: self.caret] + typed + self.text[self.caret :]
        self.caret += len(typed)

    def key(self, key: str) -> bool:
        """Handle an editing key. Return False for a key, such as Enter, that is left to others."""
        moves = {"Left": self.caret - 1, "Right": self.caret + 1, "Home": 0, "End": len(self.text)}
        key = key.removeprefix("Shift+")
        if is_backward(self.text):
            key = {"Left": "Right", "Right": "Left"}.get(key, key)
        if key in moves:
            if self.selected:
                moves |= {"Left": 0, "Right": len(self.text)}
            self.caret = max(0, min(len(self.text), moves[key]))
            self.selected = False
        elif key in ("Backspace", "Delete"):
            at = self.caret - 1 if key == "Backspace" else self.caret
            if self.selected:
                self.type("")
            elif at >= 0:
                self.text = self.text[:at] + self.text[at + 1 :]
                self.caret = at
        elif key == "Ctrl+A":
            self.selected = True
        elif key in ("Ctrl+V", "Ctrl+C"):
            with suppress(pygame.error):  # some systems have no clipboard
                if key == "Ctrl+V":
                    self.type(pygame.scrap.get_text())
                else:
                    pygame.scrap.put_text(self.text)
        return key not in _PASSED_ON


def text_field(ui: Ui, box: Box, name: str, field: TextField, placeholder: str = "") -> None:
    """Draw a one-line text field, which edits `field` while it has the focus."""
    canvas = ui.canvas
    inside = box.inset(10, 0)
    style = theme.PROSE
    active = ui.focus == name
    shown, composed = field.composing(ui.composition if active else Composition())
    carets = canvas.carets(shown.text, style) if active else [0.0]
    caret = carets[min(shown.caret, len(carets) - 1)]
    left = inside.x - max(0, caret - inside.w + 2)

    def place_caret(point: Point, _: int) -> None:
        field.caret = nearest_caret(canvas.carets(field.text, style), point[0] - left)
        field.selected = not active

    control = Control(name, box, press=place_caret, key=field.key, typed=field.type, hand=False)
    state = ui.add(control)
    field.selected |= not active
    if active:
        border = theme.ACCENT
    elif state.hovered:
        border = theme.SELECTED
    else:
        border = theme.LINE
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


def nearest_caret(carets: list[float], x: float) -> int:
    """Return the index of the caret position that is nearest to `x`."""
    return min(range(len(carets)), key=lambda index: abs(carets[index] - x))


def underline(ui: Ui, line: Box, carets: list[float]) -> None:
    """Underline the text that an input method is composing, between these carets of a line."""
    if len(carets) > 1:
        left, right = min(carets), max(carets)
        ui.canvas.fill(Box(line.x + left, line.bottom - 1.5, right - left, 1.5), theme.ACCENT)
