"""Telling the system's input method where the caret is, and keeping it from the shortcuts."""

from unicodedata import category

import pygame

from game.ui.controls import Ui

_LETTERS = ("Ll", "Lu", "Lo")  # a dead key composes too, but only an accent


class InputMethod:
    """Switches SDL's text input on and off, so that both typing and shortcuts work.

    SDL says which symbol a key types only while text input is on, so that is left on. But a Chinese
    or Japanese input method would take every letter. Once one has shown itself, text input is on
    only in a field.
    """

    def __init__(self) -> None:
        self._takes_letters = False
        self._on = True
        self._composing_in: str | None = None
        self._place: pygame.Rect | None = None

    def handle(self, event: pygame.Event, ui: Ui) -> None:
        """Note from an event whether an input method is composing text, and in which field."""
        if event.type == pygame.TEXTEDITING:
            self._takes_letters |= any(category(each) in _LETTERS for each in event.text)
            self._composing_in = ui.focus if event.text else None
        elif event.type == pygame.TEXTINPUT:
            self._composing_in = None
        elif event.type == pygame.KEYMAPCHANGED:
            self._takes_letters = False

    def follow(self, ui: Ui) -> None:
        """Tell the input method about the focus and the caret. Call this after each frame."""
        if self._composing_in not in (None, ui.focus):  # its text must not go to the next field
            self._composing_in = None
            self._switch(False)
        self._switch(ui.caret is not None or not self._takes_letters)
        place = ui.caret and pygame.Rect([n * ui.canvas.scale / ui.pixel_ratio for n in ui.caret])
        if place and place != self._place:
            pygame.key.set_text_input_rect(place)
        self._place = place

    def _switch(self, on: bool) -> None:
        if on != self._on:
            self._on = on
            (pygame.key.start_text_input if on else pygame.key.stop_text_input)()
