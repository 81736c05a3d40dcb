"""Drawing the search tree, with each node beneath its parent.

Every node has its label. A tree that would then be too small to read is shown in part, and the
view follows the search.
"""

import math
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from game.lab.views.renderer import (
    NodeColours,
    ProblemRenderer,
    SearchDisplay,
    bold,
    colours_of,
    draw_rings,
)
from game.ui import text, theme
from game.ui.arrow_keys import next_toward
from game.ui.camera import Camera
from game.ui.canvas import Canvas
from game.ui.controls import Ui
from game.ui.layout import Box, Point
from solvers.costs import amount
from solvers.lab.estimates import key_of
from solvers.lab.moment import Moment, end_of_entry, insertion_index
from solvers.search.loop import Event
from solvers.search.problem import Id
from solvers.search.trace import NONE, Trace

# How much of a large tree is shown: so many ancestors, with about so many children each
_GENERATIONS = 4
_CHILDREN = 8
# The size of the labels' text. Below the last, which only zooming out reaches, a node is a dot.
_LARGEST_TEXT = 14
_SMALLEST_TEXT = 10
_LEGIBLE_TEXT = 7
# Lengths in a layout are in units of that size.
_MEASURED_AT = 20
_PADDING = 0.9
_GAP = 0.5
_TAG_HEIGHT = 1.7
_LEVEL_HEIGHT = 2.3
_MAX_SPREAD = 2.2  # how far the nodes are moved apart, to fill the room
_MAX_NAME_LENGTH = 20
_MAX_PATH = 1000  # entries that are followed back from the goal, which is more than a tree shows
_CLICK_RADIUS = 24


class _Layout(NamedTuple):
    """Where a tree's nodes stand. Each is known by its row of the trace."""

    places: dict[int, Point]
    widths: dict[int, float]
    width: float
    height: float
    shows_keys: bool


class TreeRenderer(ProblemRenderer):
    """Draws the search tree. Of one with more than `max_nodes`, it draws the current branch.

    A node stands in it once for each way to it, and a way that has been replaced is faint. For
    iterative deepening it is the tree of one round.
    """

    arrow_meaning = ""

    def __init__(self, max_nodes: int = 600) -> None:
        self._max_nodes = max_nodes
        self._points: list[tuple[Id, Point]] = []  # as last drawn, in the camera's world
        self._readable_zoom = 1.0  # at which the labels have their full size
        self._followed: Moment | None = None
        self.camera = Camera(Box(0, 0, 1, 1), 12)

    def node_at(self, point: Point) -> Id | None:
        to_screen = self.camera.to_screen
        distances = [(math.dist(to_screen(at), point), id) for id, at in self._points]
        distance, id = min(distances, key=itemgetter(0), default=(math.inf, None))
        return id if distance < _CLICK_RADIUS else None

    def node_toward(self, id: Id | None, arrow: str) -> Id | None:
        if not self._points:
            return None
        onward = next_toward(dict(self._points), id, arrow)
        self.reveal(onward)
        return onward

    def reveal(self, id: Id) -> None:
        if point := dict(self._points).get(id):
            self.camera.reveal(point)

    def draw(self, ui: Ui, display: SearchDisplay) -> None:
        canvas, camera, moment = ui.canvas, self.camera, display.moment
        if not moment:
            return
        trace = moment.trace
        for shows_keys in (True, False):  # the keys go if that lets more of the tree be seen
            whole = _whole_layout(trace, moment.round_start, self._max_nodes, shows_keys)
            layout = whole or _lay_out(trace, _current_branch(moment), shows_keys)
            if layout.width * _SMALLEST_TEXT <= camera.box.w:
                break
        text_size, across, down = self._fit(layout, display.size, 0 if whole else 16)
        statuses = {
            n: moment.status_of_row(n) for n in sorted(layout.places) if n < moment.rows_done
        }
        in_world = {row: (x * across, y * down) for row, (x, y) in layout.places.items()}
        self._points = [(trace.ids[each.node], in_world[row]) for row, each in statuses.items()]
        current = _current_entry(moment)
        upcoming = NONE if display.upcoming is None else moment.entry_of(display.upcoming)
        if moment != self._followed and statuses:
            self._followed = moment
            subject = next(row for row in (upcoming, current, min(statuses)) if row in statuses)
            camera.reveal(in_world[subject])

        points = {row: camera.to_screen(in_world[row]) for row in statuses}
        path = _path_entries(moment)
        for row in statuses:
            if (parent := trace.row(row).source) in points:
                ink, width = (theme.BEST, 3) if row in path else (theme.DISABLED, 1.5)
                canvas.stroke((points[row], points[parent]), ink, width)
        text_size *= camera.scale
        in_view = camera.box.inset(-100, -20)
        for row, status in statuses.items():
            if not in_view.contains(points[row]):
                continue
            colours = colours_of(status, row == upcoming)
            if row == current:
                colours = colours._replace(ring=theme.CURRENT)
            tag = Box.around(points[row], layout.widths[row] * text_size, _TAG_HEIGHT * text_size)
            label = _label(trace, row, layout.shows_keys, display.hides_key_of(status))
            canvas.part(_draw_node, tag, label, colours, round(text_size))
            draw_rings(canvas, display, trace.ids[status.node], points[row], tag.h / 2)
        if not whole:
            words = "The tree is large, so this is only the end of the current branch."
            caption, _ = camera.box.cut_bottom(16)
            canvas.fill(caption, theme.PANEL)
            canvas.text(words, caption, theme.TINY, theme.FAINT, "centre")

    def _fit(self, layout: _Layout, size: float, foot: float) -> tuple[float, float, float]:
        """Give the camera the tree's world. Returns the text's size, and a unit across and down."""
        camera = self.camera
        room = camera.box.inset(6, 4 + foot)
        across, down = room.w / layout.width, room.h / layout.height
        text_size = max(_SMALLEST_TEXT, int(min(_LARGEST_TEXT * size, across, down)))
        across, down = (
            min(max(unit, text_size), _MAX_SPREAD * text_size) for unit in (across, down)
        )
        tree = Box(0, 0, layout.width * across, layout.height * down).inset(-6, -4 - foot)
        camera.world = tree.centred(max(tree.w, camera.box.w), max(tree.h, camera.box.h))
        readable = max(camera.world.w / camera.box.w, camera.world.h / camera.box.h)
        camera.most_zoom = 3 * readable
        camera.zoom = max(1, min(camera.most_zoom, camera.zoom * readable / self._readable_zoom))
        self._readable_zoom = readable
        return text_size, across, down


def _draw_node(canvas: Canvas, tag: Box, label: str, colours: NodeColours, text_size: int) -> None:
    if text_size < _LEGIBLE_TEXT:
        canvas.circle(tag.centre, max(2, tag.h / 2), colours.fill, colours.ring, 1.5)
        return
    canvas.rect(tag, colours.fill, min(9, tag.h / 2.6), colours.ring, 1.5)
    canvas.text(label, tag.inset(-4, 0), bold(text_size), colours.ink, "centre")


def _label(trace: Trace, index: int, shows_key: bool, hides_key: bool = False) -> str:
    """Return the name of a row's node, perhaps with the g, h or f that the search goes by."""
    row = trace.row(index)
    name = trace.name(row.node)
    if len(name) > _MAX_NAME_LENGTH:
        name = f"{name[:_MAX_NAME_LENGTH]}…"
    key = "?" if hides_key else amount(key_of(trace, row))
    return f"{name} · {key}" if trace.letter and shows_key else name


def _current_entry(moment: Moment) -> int:
    """Return the entry of the node that is being expanded, or `NONE`."""
    if len(moment.rounds):
        return next((call.entry for call in moment.calls(1)), NONE)
    return NONE if moment.current is None else moment.entry_of(moment.current)


def _path_entries(moment: Moment) -> set[int]:
    """Return the entries along the path that a search has found, once it has ended."""
    trace = moment.trace
    if not moment.ended or not trace.found:
        return set()
    meeting = moment.meeting
    ends = (meeting.prior, meeting.source) if meeting else (trace.row(trace.takes[-1]).prior,)
    entries: set[int] = set()
    for entry in ends:
        while entry != NONE and len(entries) < _MAX_PATH:
            entries.add(entry)
            entry = trace.row(entry).source
    return entries


@lru_cache(maxsize=16)
def _whole_layout(trace: Trace, first: int, max_nodes: int, shows_keys: bool) -> _Layout | None:
    """Lay out a tree as it will be at the end, so that nothing moves while it grows.

    `first` is the first row of its round. Returns None if it has too many nodes.
    """
    rounds = trace.rows_of(Event.ROUND)
    end = next(iter(rounds[rounds > first].tolist()), len(trace.rows))
    events = trace.rows["event"][first:end]
    rows = np.flatnonzero((events < Event.TAKEN) | (events == Event.CUT_OFF)) + first
    if len(rows) > max_nodes:
        return None
    return _lay_out(trace, {row: trace.row(row).source for row in rows.tolist()}, shows_keys)


def _current_branch(moment: Moment) -> dict[int, int]:
    """Return the current entry, its nearest ancestors and their children, each with its parent."""
    trace = moment.trace
    parents: dict[int, int] = {}
    entry = _current_entry(moment)
    if entry == NONE and moment.rows_done > trace.entries[0]:
        entry = trace.entries.item(insertion_index(trace.entries, moment.round_start))
    for _ in range(_GENERATIONS):
        if entry == NONE:
            break
        # A node's edges follow the row that took it. Not all of them lead to children.
        first = end_of_entry(trace, entry) + 1
        for index in range(first, min(moment.rows_done, first + 4 * _CHILDREN)):
            row = trace.row(index)
            is_child = row.source == entry and (
                row.event < Event.TAKEN or row.event is Event.CUT_OFF
            )
            if is_child and len(parents) <= _GENERATIONS * _CHILDREN:
                parents[index] = entry
        parents[entry] = trace.row(entry).source
        entry = parents[entry]
    return parents


def _lay_out(trace: Trace, parents: Mapping[int, int], shows_keys: bool) -> _Layout:
    """Place a tree's nodes, given each one's parent, which has an earlier row.

    Each subtree is pushed against those on its left, and a parent stands above the middle of its
    children. It is the method of Reingold and Tilford.
    """
    children = defaultdict(list)
    widths = {}
    for row in sorted(parents):
        children[parents[row] if parents[row] in parents else NONE].append(row)
        label = _label(trace, row, shows_keys)
        measured = text.measure(label, bold(_MEASURED_AT).face, _MEASURED_AT) / _MEASURED_AT
        widths[row] = max(_TAG_HEIGHT, measured + _PADDING)

    offsets: dict[int, float] = {}  # of each node from its parent
    outlines: dict[int, list[Point]] = {}  # each subtree's left and right, level by level
    for row in (*sorted(parents, reverse=True), NONE):
        below: list[Point] = []
        for child in children[row]:
            outline = outlines.pop(child)
            clashes = (right - left for (_, right), (left, _) in zip(below, outline, strict=False))
            offsets[child] = shift = max(clashes, default=0) + _GAP
            lefts = [left for left, _ in below] + [x + shift for x, _ in outline[len(below) :]]
            rights = [x + shift for _, x in outline] + [x for _, x in below[len(outline) :]]
            below = list(zip(lefts, rights, strict=True))
        middle = (offsets[children[row][0]] + offsets[children[row][-1]]) / 2 if below else 0
        for child in children[row]:
            offsets[child] -= middle
        half = widths.get(row, 0) / 2
        outlines[row] = [(-half, half), *((left - middle, right - middle) for left, right in below)]

    left, right = min(x for x, _ in outlines[NONE]), max(x for _, x in outlines[NONE])
    places = {NONE: (-left, -_LEVEL_HEIGHT / 2)}
    for row in sorted(parents):
        x, y = places.get(parents[row], places[NONE])
        places[row] = x + offsets[row], y + _LEVEL_HEIGHT
    del places[NONE]
    levels = max(1, len(outlines[NONE]) - 1)
    return _Layout(places, widths, max(1, right - left), levels * _LEVEL_HEIGHT, shows_keys)
