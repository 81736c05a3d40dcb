"""Drawing a binary heap as a tree and as an array together, for a search or to play with."""

from collections.abc import Mapping
from typing import NamedTuple

from game.lab.views.renderer import NodeColours, bold, bold_to_fit, draw_tag
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import Box, Point, between
from game.ui.theme import Colour

_TAG_HEIGHT = 28
_LEAST_CELL_WIDTH = 22
_MAX_LEVEL_HEIGHT = 62


class HeapCell(NamedTuple):
    """How the item in one slot is drawn."""

    name: str  # of its node, if it is a search's
    key: str
    colours: NodeColours
    picked: bool = False  # whether the step is about it
    branch: Colour | None = None  # of the line to its parent, if that stands out
    breaks_order: bool = False  # whether it is less than its parent


def slots_below(root: int, levels: int) -> list[range]:
    """List the slots on each of so many levels of the subtree at `root`.

    >>> slots_below(2, 2)
    [range(2, 3), range(5, 7)]
    """
    return [range(((root + 1) << n) - 1, ((root + 2) << n) - 1) for n in range(levels)]


def draw_heap(
    canvas: Canvas, box: Box, cells: Mapping[int, HeapCell], levels: int, size: float = 1
) -> dict[int, Box]:
    """Draw the slots of a subtree with room for so many levels, and return each one's box in it.

    The array beneath the tree has as many of the same slots as fit.
    """
    array, tree = box.cut_bottom(12 * size**0.5 + 22 * size, 2 * size)
    tree = tree.centred(h=min(tree.h, _MAX_LEVEL_HEIGHT * size * levels))
    places: dict[int, Box] = {}
    rows = zip(slots_below(min(cells, default=0), levels), tree.rows(levels), strict=True)
    for slots, row in rows:
        places |= dict(zip(slots, row.columns(len(slots)), strict=True))
    for slot, cell in cells.items():
        if (parent := (slot - 1) // 2) in cells:
            ends = places[slot].centre, places[parent].centre
            canvas.part(_draw_branch, *ends, cell.branch, cell.breaks_order, size)
    for slot, cell in cells.items():
        canvas.part(_draw_item, places[slot], cell, size)
    _draw_array(canvas, array, cells, len(places), size)
    return {slot: places[slot] for slot in cells}


def _draw_branch(
    canvas: Canvas, child: Point, parent: Point, ink: Colour | None, is_fault: bool, size: float
) -> None:
    """Draw the line from a slot to its parent, with a cross if it breaks the heap property."""
    ink = ink or (theme.BAD if is_fault else None)
    canvas.stroke([child, parent], ink or theme.DISABLED, (3 if ink else 1.5) * size**0.5)
    if is_fault:
        middle = between(child, parent, 0.5)
        canvas.circle(middle, 7 * size, theme.BAD)
        canvas.icon("x", middle, theme.PANEL, 10 * size)


def _draw_item(canvas: Canvas, room: Box, cell: HeapCell, size: float) -> None:
    """Draw an item in the tree: its key, and its name beside or beneath that if there is room."""
    height = min(_TAG_HEIGHT * size, room.h - 4)
    widest = room.w - 3
    style = bold_to_fit(canvas, cell.key, widest - 6, min(13 * size, height * 0.6))
    label = f"{cell.name}  {cell.key}".strip()
    name_goes_beneath = canvas.width_of(label, style) + 10 > widest
    if name_goes_beneath:
        label = cell.key
    width = min(widest, max(height, canvas.width_of(label, style) + 14 * size))
    tag = Box.around(room.centre, width, height)
    if cell.picked:
        canvas.rect(tag.inset(-3), None, min(9, height / 2.6) + 3, theme.CURRENT, 2.5)
    draw_tag(canvas, tag, label, cell.colours, style)
    if name_goes_beneath and cell.name and room.h - height >= 24:
        beneath = Box(room.x, tag.bottom + 2, room.w, min(14 * size, (room.h - height) / 2))
        small = bold_to_fit(canvas, cell.name, room.w, 10 * size)
        canvas.text(cell.name, beneath, small, theme.SOFT, "centre")


def _draw_array(
    canvas: Canvas, box: Box, cells: Mapping[int, HeapCell], slots: int, size: float
) -> None:
    """Draw slots in a row, each under its index: by name if all the names fit, or else by key."""
    widest_key = max((canvas.width_of(cell.key, bold(11)) for cell in cells.values()), default=0)
    count = max(1, min(slots, int(box.w // max(_LEAST_CELL_WIDTH, widest_key + 8))))
    if len(cells) <= count // 2:
        count //= 2  # wider cells have room for names
    shown = sorted(cells)[:count]
    columns = box.centred(min(box.w, 80 * size * count)).columns(count, 2)
    style = bold(11 * size)
    labels = [f"{cells[slot].name} {cells[slot].key}".strip() for slot in shown]
    if any(canvas.width_of(label, style) > columns[0].w - 4 for label in labels):
        labels = [cells[slot].key for slot in shown]
    for column in columns[len(shown) :]:
        canvas.rect(column.cut_bottom(22 * size)[0], None, 5, theme.LINE)
    for slot, label, column in zip(shown, labels, columns, strict=False):
        canvas.part(_draw_array_cell, column, slot, label, cells[slot].picked, size)


def _draw_array_cell(
    canvas: Canvas, column: Box, slot: int, label: str, picked: bool, size: float
) -> None:
    cell, above = column.cut_bottom(22 * size)
    fill, border = (theme.PINK_PANEL, theme.CURRENT) if picked else (theme.RAISED, None)
    canvas.rect(cell, fill, 5, border, 2)
    canvas.text(
        label, cell, bold_to_fit(canvas, label, cell.w - 4, 11 * size), theme.TEXT, "centre"
    )
    index = bold_to_fit(canvas, str(slot), above.w, 9 * size**0.5)
    canvas.text(str(slot), above, index, theme.CURRENT if picked else theme.FAINT, "centre")
