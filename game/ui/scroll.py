"""An area that scrolls by wheel, by its bar and by keyboard."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from game.ui import theme
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from game.ui.widgets import focus_ring

_NOTCH = 48  # how far one notch of the wheel scrolls
_BAR = 10  # the width of the scroll bar
_RING_ROOM = 3  # the margin that is left unclipped, so that a focus ring shows


@dataclass
class Column:
    """Hands out the rows of a scroll area from the top down, and so measures its contents."""

    x: float
    y: float
    w: float

    def take(self, height: float, gap: float = 0) -> Box:
        """Return the box of the next row, and leave a gap below it."""
        box = Box(self.x, self.y, self.w, height)
        self.y += height + gap
        return box


@dataclass
class _Position:
    """How far an area has been scrolled, and the furthest that it can be."""

    offset: float = 0
    limit: float = 0

    def move(self, distance: float) -> None:
        self.offset = max(0.0, min(self.limit, self.offset + distance))


@contextmanager
def scrolling(ui: Ui, box: Box, name: str) -> Iterator[Column]:
    """Make a scroll area in the box. The block draws its contents in the column's rows."""
    position: _Position = ui.memory.setdefault(name, _Position())
    keys = {"Up": -_NOTCH, "Down": _NOTCH, "PageUp": -box.h, "PageDown": box.h}

    def by_key(key: str) -> bool:
        position.move(keys.get(key, 0))
        return key in keys

    def reveal(child: Box) -> None:
        position.move(min(0, child.y - box.y) or max(0, child.bottom - box.bottom))

    area = Control(name, box, key=by_key, focusable=position.limit > 0, hand=False)
    area.wheel = lambda notches: position.move(-notches * _NOTCH)
    state = ui.add(area)
    top = box.y - round(position.offset)
    column = Column(box.x, top, box.w - (_BAR if position.limit else 0))
    outer = ui.revealer
    ui.revealer = reveal
    with ui.canvas.clipped(box.inset(-_RING_ROOM, 0 if position.limit else -_RING_ROOM)):
        yield column
    ui.revealer = outer
    limit = max(0.0, column.y - top - box.h)
    if limit <= theme.GUTTER:  # the gap below the last row need not fit
        limit = 0
    if limit != position.limit:
        position.limit = limit
        position.move(0)
        ui.animate()
    if limit:
        _draw_scroll_bar(ui, box, name, position)
    focus_ring(ui.canvas, box, state)


def _draw_scroll_bar(ui: Ui, box: Box, name: str, position: _Position) -> None:
    length = max(24, box.h * box.h / (box.h + position.limit))
    travel = max(1, box.h - length)
    thumb = Box(box.right - _BAR, box.y + travel * position.offset / position.limit, _BAR, length)
    control = Control(f"{name} bar", thumb, focusable=False)
    control.drag = lambda d: position.move((d.now[1] - d.previous[1]) * position.limit / travel)
    state = ui.add(control)
    ui.canvas.rect(thumb.cut_right(5)[0], theme.FAINT if state.hovered else theme.SELECTED, 2.5)


def keep_in_view(ui: Ui, name: str, subject: object, box: Box) -> None:
    """Inside a scroll area, scroll to the box whenever `subject` has changed."""
    last, frames = ui.memory.get(name, (None, 0))
    frames = frames if last == subject else 0
    if frames < 2 and ui.revealer:  # the first frame is when the area learns its new length
        ui.memory[name] = subject, frames + 1
        ui.revealer(box)
        ui.animate()
