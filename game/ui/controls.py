"""Hover, focus, clicks, drags, keys and tooltips.

There are no widget objects. While a frame is drawn, each widget adds a `Control` that says where it
is and what it does; events then go to the controls of the frame that the person is looking at. So a
button that is not on screen cannot be pressed, by mouse or by key.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import dist
from typing import Any, NamedTuple

import pygame

from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.keys import key_name
from game.ui.layout import Box, Drag, Point

Action = Callable[[], object]

NOWHERE = (-1.0, -1.0)
_TIP_DELAY = 0.45  # seconds
_TIP_WIDTH = 300
_DRAG_DISTANCE = 4  # how far the mouse must move before a press becomes a drag
_DOUBLE_CLICK = 0.4  # seconds
# Only these keys repeat when held. Any other might confirm a question or play a second move.
_REPEATING = {"Left", "Right", "Up", "Down", "PageUp", "PageDown", "Tab", "Backspace", "Delete"}
_REPEATING |= {",", ".", "+", "-", "Ctrl+Z", "Ctrl+Y"}


@dataclass
class Control:
    """An area of one frame that responds to the mouse or the keyboard, and its handlers."""

    name: str  # the same from frame to frame, so that hover and focus can follow it
    box: Box
    click: Action | None = None
    press: Callable[[Point, int], object] | None = None  # is given the point and the mouse button
    drag: Callable[[Drag], object] | None = None
    release: Action | None = None
    wheel: Callable[[float], object] | None = None
    key: Callable[[str], bool] | None = None  # gets keys while focused; True if it used one
    typed: Callable[[str], object] | None = None  # gets text that is typed while it is focused
    reveal: Callable[[], object] | None = None  # scrolls it into view
    tip: str = ""
    focusable: bool = True
    hand: bool = True  # whether the pointer shows that it can be clicked


class ControlState(NamedTuple):
    """Whether a control is hovered, pressed and focused, so that its widget can show that."""

    hovered: bool
    pressed: bool
    focused: bool  # by the keyboard, so that a ring should show it

    @property
    def highlighted(self) -> bool:
        """Whether the control is hovered, or has the keyboard's focus."""
        return self.hovered or self.focused


class Composition(NamedTuple):
    """The text that an input method is composing, which is not yet part of the field's own."""

    text: str = ""
    caret: int = 0
    field: str | None = None  # the name of the control that it is being typed in


class Ui:
    """Sends events to the controls on screen, and keeps what outlives a frame, such as focus."""

    def __init__(self, tell: Callable[[str], object] = lambda _: None) -> None:
        self._tell = tell  # shows the person a short notice
        self.canvas = Canvas(pygame.Surface((1, 1)))
        self.now = 0.0
        self.mouse = NOWHERE
        self.stale = True  # whether the next frame would look different from the last
        self.painting = False  # whether this frame shows a stand-in for a picture that is not ready
        self.reduced_motion = False  # whether motion is to be reduced
        self.hide_buttons = False  # set while a board is drawn for a saved picture
        self.controls: list[Control] = []
        self.focus: str | None = None
        self.hovered: Control | None = None
        self.dragging = False
        self.memory: dict[str, Any] = {}  # such as scroll offsets, by control name
        self.revealer: Callable[[Box], object] | None = None  # in a scroll area, scrolls to a box
        self.pixel_ratio = 1.0  # pixels for each of the units in which the system gives the mouse
        self.composition = Composition()
        self.caret: Box | None = None  # where the focused text field shows its caret
        self._shortcuts: dict[str, Action] = {}
        self._held: Control | None = None  # the control on which a mouse button is down
        self._drag: Drag | None = None
        self._focus_by_keyboard = (
            False  # whether the keyboard, and not a click, last moved the focus
        )
        self._key_was_used = False  # whether the key that is down has run a shortcut
        self._tip_due: float | None = None
        self._tip_shown = False
        self._keys_down: set[int] = set()
        self._last_press: tuple[str | None, Point, float] = None, NOWHERE, 0.0

    # While drawing

    def begin(self, canvas: Canvas) -> None:
        """Start a new frame on this canvas, forgetting the last frame's controls."""
        self.canvas = canvas
        self.stale = False
        self.painting = False
        self.block()

    def block(self) -> None:
        """Disable every control and shortcut that this frame has added so far, as a dialog does."""
        self.controls = []
        self._shortcuts = {}
        self.caret = None

    def add(self, control: Control) -> ControlState:
        """Add a control to this frame, and return whether it is hovered, pressed and focused."""
        if revealer := self.revealer:
            whole = control.box
            control.reveal = lambda: revealer(whole)
        if self.canvas.clip is not self.canvas.box:
            control.box = control.box.overlap(self.canvas.clip)
        self.controls.append(control)
        hovered = self.hovered is not None and self.hovered.name == control.name
        pressed = self._held is not None and self._held.name == control.name
        return ControlState(
            hovered, pressed, self._focus_by_keyboard and self.focus == control.name
        )

    def cover(self, name: str, box: Box, tip: str = "") -> ControlState:
        """Add an area that does nothing, but keeps the mouse from the controls beneath it."""
        return self.add(Control(name, box, tip=tip, focusable=False, hand=False))

    def shortcut(self, key: str, action: Action) -> None:
        """Bind a key, such as "Ctrl+Z", to an action for this frame."""
        self._shortcuts[key] = action

    def explain_key(self, key: str, reason: str) -> None:
        """Make a key show the reason why it does nothing just now, unless it has a shortcut."""
        self._shortcuts.setdefault(key, partial(self._tell, reason))

    def animate(self) -> None:
        """Ask for another frame to be drawn after this one."""
        self.stale = True

    def end(self) -> None:
        """Finish the frame: work out what is hovered, and draw any tooltip on top."""
        self._update_hover()
        if self.composition.field != self.focus:
            self.composition = Composition()
        if self._tip_shown:
            self._draw_tip()

    # Between frames

    def tick(self, seconds: float) -> None:
        """Advance the clock, and show a tooltip whose delay has passed."""
        self.now += seconds
        if self._tip_due is not None and self.now >= self._tip_due:
            self._tip_due = None
            self._tip_shown = True
            self.stale = True

    def find(self, name: str | None) -> Control | None:
        """Return the control on screen that has this name, or None."""
        return next((control for control in self.controls if control.name == name), None)

    def reset(self) -> None:
        """Forget the focus, any drag and all scrolling, for a new screen."""
        self.focus = self._held = self._drag = None
        self.dragging = self._tip_shown = False
        self.memory.clear()
        self.stale = True

    def handle(self, event: pygame.Event) -> None:
        """Send a pygame event to the control or the shortcut that it is for."""
        if hasattr(event, "pos"):
            scale = self.canvas.scale / self.pixel_ratio
            self.mouse = event.pos[0] / scale, event.pos[1] / scale
            self._update_hover()
        if event.type == pygame.MOUSEMOTION:
            self._move()
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            self._press(event.button)
        elif event.type == pygame.MOUSEBUTTONUP:
            self._release(event.button)
        elif event.type == pygame.MOUSEWHEEL:
            under = [c.wheel for c in self.controls if c.wheel and c.box.contains(self.mouse)]
            if under:
                under[-1](getattr(event, "precise_y", event.y))
        elif event.type == pygame.KEYDOWN and not self.composition.text:
            # While an input method is composing, the keys are its own.
            key = key_name(event)
            self._key_was_used = False
            if event.key not in self._keys_down or key.removeprefix("Shift+") in _REPEATING:
                self._keys_down.add(event.key)
                self._key(key)
        elif event.type == pygame.KEYUP:
            self._keys_down.discard(event.key)
            self._key_was_used = False
        elif event.type in (pygame.TEXTINPUT, pygame.TEXTEDITING) and not self._key_was_used:
            self._type(event)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.composition = Composition()
        elif event.type == pygame.WINDOWLEAVE and not self._held:
            self.mouse = NOWHERE
        self.stale = True

    def _type(self, event: pygame.Event) -> None:
        """Send typed text to the focused control, or keep what an input method is composing."""
        self.composition = Composition()
        if (focused := self.find(self.focus)) and focused.typed:
            if event.type == pygame.TEXTINPUT:
                focused.typed(event.text)
            elif event.text:
                caret = max(0, min(len(event.text), event.start))
                self.composition = Composition(event.text, caret, self.focus)

    @property
    def mouse_is_parked(self) -> bool:
        """Whether the mouse is still where it last clicked, and so points at nothing by choice."""
        return dist(self._last_press[1], self.mouse) <= _DRAG_DISTANCE

    def _update_hover(self) -> None:
        """Find the topmost control under the mouse. A new one restarts the tooltip's delay."""
        under = next((c for c in reversed(self.controls) if c.box.contains(self.mouse)), None)
        if self.dragging:
            under = self._held
        if (under and under.name) != (self.hovered and self.hovered.name):
            self.stale = True
            self._restart_tip_delay()
            if self.mouse_is_parked and not self._focus_by_keyboard:
                self._tip_due = None
        self.hovered = under

    def _restart_tip_delay(self) -> None:
        self._tip_due = self.now + _TIP_DELAY
        self._tip_shown = False

    def _press(self, button: int) -> None:
        if self._held or self._is_stray_second_click():
            return
        self._focus_by_keyboard = self._tip_shown = False
        self._tip_due = None
        self._held = self.hovered
        self._drag = Drag(self.mouse, self.mouse, self.mouse, button)
        self.focus = self._held.name if self._held and self._held.focusable else None
        if self._held and self._held.press:
            self._held.press(self.mouse, button)

    def _is_stray_second_click(self) -> bool:
        """Record a press, and return whether it ends a double click that began on another control.

        The second half of a double click must not hit what the first half uncovered.
        """
        name, point, when = self._last_press
        under = self.hovered.name if self.hovered else None
        self._last_press = under, self.mouse, self.now
        quick = 0 < self.now - when < _DOUBLE_CLICK and dist(point, self.mouse) <= _DRAG_DISTANCE
        return quick and under != name

    def _still_held(self) -> Control | None:
        """Return this frame's copy of the pressed control, or None if it has left the screen."""
        return self.find(self._held.name) if self._held else None

    def _move(self) -> None:
        held = self._still_held()
        if held and held.drag and self._drag:
            # A control that also clicks waits to see that the mouse has really moved.
            far = not held.click or dist(self._drag.start, self.mouse) > _DRAG_DISTANCE
            if self.dragging or far:
                self.dragging = True
                self._drag = self._drag._replace(previous=self._drag.now, now=self.mouse)
                held.drag(self._drag)

    def _release(self, button: int) -> None:
        if not self._drag or button != self._drag.button:
            return
        held = self._still_held()
        dragged = self.dragging
        self._held = None
        self._drag = None
        self.dragging = False
        if held and held.release:
            held.release()
        over = held is not None and held is self.hovered
        if held and held.click and over and not dragged and button == pygame.BUTTON_LEFT:
            held.click()

    def _key(self, key: str) -> None:
        """Offer a key to the focused control, and then to the shortcuts. Tab moves the focus."""
        if key in ("Tab", "Shift+Tab"):
            self.move_focus(-1 if key == "Shift+Tab" else 1)
            return
        # A control that was merely clicked must not take Space or the arrows from the game.
        focused = self.find(self.focus)
        if focused and (self._focus_by_keyboard or focused.typed):
            if focused.key and focused.key(key):
                return
            # A control that drags, such as a board, needs a place for a click, and a key has none.
            if focused.click and not focused.drag and key in ("Enter", "Space"):
                focused.click()
                return
        if action := self._shortcuts.get(key):
            self._key_was_used = True  # so its letter must not land in a field that it opens
            action()

    def move_focus(self, step: int) -> None:
        """Move the focus to the next control (`step` 1) or the previous (-1), and reveal it."""
        order = [control for control in self.controls if control.focusable]
        if not order:
            return
        names = [control.name for control in order]
        index = names.index(self.focus) + step if self.focus in names else min(step, 0)
        control = order[index % len(order)]
        self.focus_on(control.name)
        if control.reveal:
            control.reveal()

    def focus_on(self, name: str) -> None:
        """Give a control the focus as the keyboard would, so that it shows a focus ring."""
        self.focus = name
        self._focus_by_keyboard = True
        self._restart_tip_delay()

    def _draw_tip(self) -> None:
        control = (self.find(self.focus) if self._focus_by_keyboard else None) or self.hovered
        if control and control.tip and not self.dragging:
            draw_bubble(self.canvas, control.tip, control.box)


def draw_bubble(canvas: Canvas, words: str, about: Box, title: str = "") -> None:
    """Draw a tooltip below the box `about`, or above it where there is no room."""
    lines = canvas.lines(words, theme.CAPTION, _TIP_WIDTH)
    widths = [canvas.width_of(line, theme.CAPTION) for line in lines]
    width = max([*widths, canvas.width_of(title, theme.STRONG)]) + 22
    height = len(lines) * theme.CAPTION.line_height + 14 + (20 if title else 0)
    below = about.bottom + 6 + height < canvas.clip.bottom - 4
    y = about.bottom + 6 if below else about.y - 6 - height
    box = Box(about.centre[0] - width / 2, y, width, height).kept_inside(canvas.clip.inset(4))
    canvas.rect(box, theme.WINDOW, theme.RADIUS, theme.SELECTED)
    inside = box.inset(10, 7)
    if title:
        heading, inside = inside.cut_top(18, 2)
        canvas.text(title, heading, theme.STRONG)
    for line, row in zip(lines, inside.rows(len(lines)), strict=True):
        canvas.text(line, row, theme.CAPTION, theme.SOFT if title else theme.TEXT)
