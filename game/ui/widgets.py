"""Buttons, switches, sliders and the other small parts. Each draws itself and adds its control.

A widget's `disabled` is the reason why it cannot be used, which its tooltip then gives.
"""

from collections.abc import Callable, Mapping
from enum import Enum
from functools import partial
from typing import TypeVar

from game.ui import shapes, theme
from game.ui.canvas import Canvas
from game.ui.controls import Action, Control, ControlState, Ui
from game.ui.layout import Box, Point
from game.ui.theme import Colour, OptionalColour, TextStyle

T = TypeVar("T")
Change = Callable[[T], object]  # is given a widget's new value
_ICON = 17
_ICON_GAP = 7
_ARROWS = {"Left": -1, "Right": 1}


class ButtonStyle(Enum):
    """The style of a button."""

    MAIN = 0  # gold; a screen has one such button
    PLAIN = 1
    ON = 2  # a toggle that is switched on
    QUIET = 3  # with no fill or border until it is hovered

    @property
    def colours(self) -> tuple[OptionalColour, Colour, OptionalColour, Colour]:
        """The colours of the fill, the fill when hovered, the border and the text."""
        return {
            ButtonStyle.MAIN: (theme.GOLD, "#FFD466", None, theme.INK),
            ButtonStyle.PLAIN: (theme.RAISED, theme.HOVERED, theme.LINE, theme.TEXT),
            ButtonStyle.ON: (
                theme.SELECTED,
                theme.mix(theme.SELECTED, theme.TEXT, 0.07),
                theme.ACCENT,
                theme.TEXT,
            ),
            ButtonStyle.QUIET: (None, theme.RAISED, None, theme.mix(theme.TEXT, theme.SOFT, 0.5)),
        }[self]


def button(
    ui: Ui,
    box: Box,
    label: str,
    action: Action,
    *,
    icon: str = "",
    look: ButtonStyle = ButtonStyle.PLAIN,
    key: str = "",
    tip: str = "",
    disabled: str | None = None,
    name: str = "",
    style: TextStyle | None = None,
) -> ControlState:
    """Draw a button that calls `action` when it is clicked, or when its `key` is pressed.

    With no label it shows only its icon, and its control is named by its tip.
    """
    canvas = ui.canvas
    if ui.hide_buttons:
        return ControlState(False, False, False)
    hint = disabled or _tooltip(label, tip, key)
    control = Control(name or label or tip, box, None if disabled else action, tip=hint)
    control.hand = not disabled
    state = ui.add(control)
    if key and not disabled:
        ui.shortcut(key, action)
    elif disabled and ((len(key) == 1 and key.isalpha()) or key.startswith("Ctrl+")):
        ui.explain_key(key, disabled)
    fill, hovered, border, ink = look.colours
    if disabled:
        fill = theme.RAISED if fill else None
        border = None
        ink = theme.DISABLED
    elif state.pressed:
        fill = theme.mix(hovered, theme.BLACK, 0.2)
    elif state.hovered:
        fill = hovered
    style = style or (theme.CONTROL if look is ButtonStyle.QUIET else theme.STRONG)
    canvas.part(_draw_button, box, label, icon, style, (fill, border, ink))
    focus_ring(canvas, box, state)
    return state


def _tooltip(label: str, tip: str, key: str) -> str:
    """Return a widget's tooltip, which ends with its shortcut if it has one."""
    return f"{tip or label}  ({key})" if key else tip


def _draw_button(
    canvas: Canvas,
    box: Box,
    label: str,
    icon: str,
    style: TextStyle,
    colours: tuple[OptionalColour, OptionalColour, Colour],
) -> None:
    fill, border, ink = colours
    canvas.rect(box, fill, theme.RADIUS, border)
    icon_size = max(_ICON, style.size * 1.2)
    gap = _ICON_GAP if label else 0
    lead = icon_size + gap if icon else 0  # the room before the label
    inside = box.centred(min(box.w - 8, lead + canvas.width_of(label, style)))
    if icon:
        canvas.icon(icon, (inside.x + icon_size / 2, inside.centre[1]), ink, icon_size)
    if label:
        canvas.text(label, inside.cut_left(lead)[1], style, ink)


main_button = partial(button, look=ButtonStyle.MAIN, key="Enter")
quiet_button = partial(button, look=ButtonStyle.QUIET)
slim_button = partial(button, style=theme.CAPTION_BOLD)


def button_width(canvas: Canvas, label: str, icon: bool = False) -> float:
    return canvas.width_of(label, theme.STRONG) + 22 + (_ICON + _ICON_GAP if icon else 0)


def focus_ring(canvas: Canvas, box: Box, state: ControlState, radius: float = theme.RADIUS) -> None:
    """Draw a ring around the box if its control has the keyboard's focus."""
    if state.focused:
        canvas.rect(box.inset(-2), None, radius + 2, theme.FRONTIER, 2)


def switch(
    ui: Ui, box: Box, label: str, on: bool, change: Change[bool], *, tip: str = "", key: str = ""
) -> None:
    """Draw a labelled on-off switch, which calls `change` with its new value."""
    canvas = ui.canvas
    hint = _tooltip(label, tip, key)
    state = ui.add(Control(label or tip, box, lambda: change(not on), tip=hint))
    if key:
        ui.shortcut(key, lambda: change(not on))
    track, words = box.cut_right(34, theme.GUTTER)
    track = track.centred(h=20)
    canvas.text(label, words, theme.BODY, theme.TEXT if state.highlighted else theme.SOFT)
    canvas.rect(track, theme.ACCENT if on else theme.SELECTED, 10)
    knob = (track.right - 10 if on else track.x + 10, track.centre[1])
    canvas.circle(knob, 8, theme.WHITE if on else theme.SOFT)
    focus_ring(canvas, track, state, 10)


def choice(
    ui: Ui,
    box: Box,
    name: str,
    options: Mapping[T, str],
    chosen: T | None,
    change: Change[T],
    tips: Mapping[T, str] | None = None,
) -> None:
    """Draw a few options side by side, and call `change` with the one that is picked.

    The whole row is one stop for Tab, and the arrows move within it.
    """
    canvas = ui.canvas
    values = list(options)

    def step(way: int) -> None:
        index = values.index(chosen) + way if chosen in values else 0
        change(values[index % len(values)])

    whole = ui.add(Control(name, box, key=partial(_sideways, step), hand=False))
    canvas.rect(box, theme.WINDOW)
    widths = [canvas.width_of(label, theme.CAPTION_BOLD) for label in options.values()]
    rest = box.inset(3)
    spare = (rest.w - sum(widths)) / len(widths)
    for (value, label), width in zip(options.items(), widths, strict=True):
        cell, rest = rest.cut_left(width + spare)
        control = Control(f"{name}: {label}", cell, partial(change, value), focusable=False)
        control.tip = (tips or {}).get(value, "")
        state = ui.add(control)
        if value == chosen or state.hovered:
            canvas.rect(cell, theme.SELECTED if value == chosen else theme.RAISED, 6)
        ink = theme.TEXT if value == chosen else theme.SOFT
        canvas.text(label, cell, theme.CAPTION_BOLD, ink, "centre")
    focus_ring(canvas, box, whole)


def slider(ui: Ui, box: Box, name: str, share: float, change: Change[float], step: float) -> None:
    """Draw a slider whose value `share` runs from 0 to 1. An arrow key moves it by `step`."""
    canvas = ui.canvas
    track = box.inset(7, 0).centred(h=4)

    def move_to(to: float) -> None:
        change(max(0.0, min(1.0, to)))

    state = ui.add(scrubber(name, box, track, move_to, lambda way: move_to(share + way * step)))
    progress(canvas, track, share)
    knob = (track.x + track.w * share, track.centre[1])
    canvas.circle(knob, 8 if state.highlighted else 7, theme.TEXT)
    focus_ring(canvas, Box.around(knob, 18, 18), state, 9)


def scrubber(name: str, box: Box, track: Box, seek: Change[float], step: Change[int]) -> Control:
    """Return a control for moving along a horizontal track, such as a slider's.

    The mouse calls `seek` with its share of the way along the track, and an arrow calls `step` with
    1 or -1.
    """
    control = Control(name, box, key=partial(_sideways, step))
    control.press = lambda point, _: seek((point[0] - track.x) / track.w)
    control.drag = lambda drag: seek((drag.now[0] - track.x) / track.w)
    return control


def _sideways(step: Change[int], key: str) -> bool:
    """Call `step` with -1 for Left or 1 for Right, and return whether the key was one of them."""
    if key in _ARROWS:
        step(_ARROWS[key])
    return key in _ARROWS


def progress(
    canvas: Canvas,
    box: Box,
    share: float,
    fill: OptionalColour = None,
    track: OptionalColour = None,
) -> None:
    """Draw a progress bar that is filled to `share`, from 0 to 1."""
    canvas.rect(box, track or theme.LINE, box.h / 2)
    if share > 0:
        canvas.rect(
            box._replace(w=max(box.h, box.w * min(1, share))), fill or theme.ACCENT, box.h / 2
        )


def spinner(ui: Ui, centre: Point, colour: OptionalColour = None, size: float = 16) -> None:
    """Draw a turning ring that shows work in progress. With reduced motion it stands still."""
    colour = colour or theme.ACCENT
    ring = shapes.circle((0, 0), 8, stroke=theme.faded(colour, 0.25), width=3)
    arc = shapes.path("M8 0A8 8 0 0 1 0 8", stroke=colour, width=3)
    turned = ring + shapes.placed(
        arc, degrees=0 if ui.reduced_motion else int(ui.now * 24) % 24 * 15
    )
    ui.canvas.shape(turned, Box(-10, -10, 20, 20), Box.around(centre, size, size))
    if not ui.reduced_motion:
        ui.animate()


def working(ui: Ui, box: Box, words: str, share: float | None) -> None:
    """Draw a spinner and a line about a running job, with a progress bar if `share` is known."""
    mark, rest = box.cut_left(18, theme.GUTTER)
    spinner(ui, mark.centre)
    if share is not None and box.h >= 30:
        bar, rest = rest.cut_bottom(4, 4)
        progress(ui.canvas, bar, share)
    ui.canvas.text(f"{words}…", rest, theme.BODY, theme.SOFT)


def figure(canvas: Canvas, box: Box, value: str, name: str) -> None:
    """Draw a statistic: its value, with its name in small letters beneath."""
    top, bottom = box.centred(h=40).cut_top(22)
    fits = canvas.width_of(value, theme.COUNTER) <= top.w - 4
    canvas.text(value, top, theme.COUNTER if fits else theme.STRONG)
    canvas.text(name, bottom, theme.TINY, theme.FAINT)


def panel(canvas: Canvas, box: Box, border: OptionalColour = None) -> None:
    """Draw the rounded background of a panel."""
    canvas.rect(
        box, theme.PANEL, theme.PANEL_RADIUS, border or theme.mix(theme.PANEL, theme.LINE, 0.5)
    )


def heading(canvas: Canvas, box: Box, title: str, aside: str = "") -> None:
    """Draw a section's title in capitals, with an optional remark on the right."""
    used = canvas.text(aside, box.cut_right(box.w * 0.7)[0], theme.CAPTION, theme.FAINT, "right")
    canvas.text(title.upper(), box.cut_right(used + 4)[1], theme.SECTION, theme.FAINT)


def rule(canvas: Canvas, box: Box) -> None:
    """Draw a thin horizontal line across the middle of the box."""
    canvas.fill(box.centred(h=1), theme.LINE)


def upright_rule(canvas: Canvas, box: Box) -> None:
    """Draw a thin vertical line down the middle of the box."""
    canvas.fill(box.centred(w=1), theme.LINE)


def chip(canvas: Canvas, right: Point, label: str, colour: Colour) -> Box:
    """Draw a small coloured pill with a label, ending at the point `right`. Return its box."""
    width = canvas.width_of(label, theme.SECTION) + 18
    box = Box(right[0] - width, right[1] - 10, width, 20)
    canvas.rect(box, theme.mix(theme.PANEL, colour, 0.18), 10)
    canvas.text(label, box, theme.SECTION, colour, "centre")
    return box
