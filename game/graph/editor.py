"""Editing a graph: what is selected, and the move that each action makes."""

import math
import unicodedata
from collections.abc import Callable, Iterator
from itertools import count, product
from string import ascii_uppercase
from typing import Any

from msgspec.structs import replace

from game.graph.match import Change, GraphMatch
from game.ui.arrow_keys import ARROWS, next_toward
from game.ui.layout import Point, between
from solvers.errors import is_printable
from solvers.graph.drawing import MAX_NUMBER, SPACING, DrawnEdge, DrawnVertex, GraphDrawing

Part = str | int  # a vertex by its name, or an edge by its index
MAX_NAME_LENGTH = 40
_NUDGE = 15  # how far Ctrl and an arrow move a vertex
_MAX_COORDINATE = 1e6
# The arrow keys find an edge just short of its middle, so that two opposite edges differ.
_ALONG_EDGE = 0.49


class Editor:
    """The graph editor's selection and its actions. Each action that edits is a move."""

    def __init__(
        self, match: GraphMatch, play: Callable[[Change], bool], refuse: Callable[[str], object]
    ) -> None:
        self._match = match
        self._play = play
        self._refuse = refuse
        self.selected: Part | None = None
        self.joining: str | None = None  # the vertex from which the next edge starts
        self.placed: str | None = None  # the vertex that has just been added, which typing names
        self._dragged: DrawnVertex | None = None  # at the place to which it has been dragged

    @property
    def drawing(self) -> GraphDrawing:
        """The graph to show: the match's, with any dragged vertex where the mouse has it."""
        drawing = self._match.state.drawing
        dragged = self._dragged
        if not dragged:
            return drawing
        vertices = (dragged if each.name == dragged.name else each for each in drawing.vertices)
        return replace(drawing, vertices=tuple(vertices))

    @property
    def vertex(self) -> DrawnVertex | None:
        """The selected vertex, if the selection is one."""
        return next((each for each in self.drawing.vertices if each.name == self.selected), None)

    @property
    def edge(self) -> DrawnEdge | None:
        """The selected edge, if the selection is one."""
        edges = self.drawing.edges
        if isinstance(self.selected, int) and self.selected < len(edges):
            return edges[self.selected]
        return None

    def forget_stale_selection(self) -> None:
        """After the graph has changed, cancel any drag, and deselect what no longer exists."""
        self._dragged = None
        if not self.vertex and not self.edge:
            self.selected = None
        self.placed = None
        if self.joining not in self.drawing.places:
            self.joining = None

    def click(self, part: Part | None, point: Point) -> None:
        """Act on a click: end a new edge, select a part, deselect, or else add a vertex there."""
        if self.joining is not None and isinstance(part, str):
            self.join(self.joining, part)
        elif part is None and self.joining is None and self.selected in (None, self.placed):
            self.add_vertex(point)
        else:
            self.placed = None
            self.selected = part
            self.joining = None

    def add_vertex(self, point: Point | None = None) -> None:
        """Add a vertex and select it. With no point, it goes in free room near the selection."""
        places = self.drawing.places
        name = next(name for name in _letter_names() if name not in places)
        if not point:
            selection = self._places_of_parts().get(self.selected, (0, 0))
            point = _free_point_near(selection, list(places.values()))
        if self._play(Change(vertex=DrawnVertex(name, _clamped(point[0]), _clamped(point[1])))):
            self.selected = self.placed = name
            self.joining = None

    def start_joining(self) -> None:
        """Begin a new edge at the selected vertex, if there is one."""
        self.joining = self.vertex.name if self.vertex else None

    def join(self, source: str, target: str) -> None:
        """Add an edge between two different vertices, unless they have one, and select it."""
        self.joining = None
        if source == target:
            return
        drawing = self.drawing
        ways = [(source, target)] if drawing.directed else [(source, target), (target, source)]
        for index, edge in enumerate(drawing.edges):
            if (edge.source, edge.target) in ways:
                self.selected = index
                return
        if self._play(Change(edge=DrawnEdge(source, target))):
            self.selected = len(drawing.edges)

    def remove(self) -> None:
        """Remove the selected edge, or the selected vertex with its edges."""
        part = self.selected
        self.selected = None
        if part is not None:
            self._play(Change(named=part) if isinstance(part, str) else Change(index=part))

    def drag(self, name: str, point: Point) -> None:
        """Select a vertex, and show it at a point. It becomes a move only with `end_drag`."""
        self.selected = name
        if vertex := self.vertex:
            self._dragged = replace(vertex, x=_clamped(point[0]), y=_clamped(point[1]))

    def end_drag(self) -> None:
        """Make a move that leaves any dragged vertex where it now is."""
        dragged = self._dragged
        self._dragged = None
        if dragged:
            self._change_selected(x=dragged.x, y=dragged.y)

    def nudge(self, arrow: str) -> None:
        """Move the selected vertex a little way in an arrow key's direction."""
        if vertex := self.vertex:
            dx, dy = ARROWS[arrow]
            x, y = vertex.x + _NUDGE * dx, vertex.y + _NUDGE * dy
            self._change_selected(x=_clamped(x), y=_clamped(y))

    def move_cursor(self, arrow: str) -> Point | None:
        """Select the next vertex or edge in an arrow key's direction, and return where it is.

        While a new edge is being drawn, only vertices can be selected.
        """
        places = self._places_of_parts()
        if self.joining is not None:
            places = {part: at for part, at in places.items() if isinstance(part, str)}
        self.selected = next_toward(places, self.selected, arrow) if places else None
        return places.get(self.selected)

    def use_cursor(self) -> None:
        """Act on Enter: begin a new edge at the selected vertex, or end one there."""
        if self.joining is None:
            self.start_joining()
        elif isinstance(self.selected, str):
            self.join(self.joining, self.selected)

    def rename(self, typed: str) -> None:
        """Give the selected vertex the name that was typed, or refuse that name."""
        name = unicodedata.normalize("NFC", typed).strip()
        is_new = self.selected == self.placed
        if not name or not is_printable(name):
            self._refuse("a vertex needs a name")
        elif self._change_selected(name=name):
            self.selected = name
            self.placed = name if is_new else None  # so that the next click still adds a vertex

    def set_h(self, typed: str) -> None:
        """Give the selected vertex the estimate that was typed. A blank removes its estimate."""
        if not typed.strip():
            self._change_selected(h=None)
        elif (h := self._parse_number(typed, "h")) is not None:
            self._change_selected(h=h)

    def set_weight(self, typed: str) -> None:
        """Give the selected edge the weight that was typed, or refuse it if it is no number."""
        if (weight := self._parse_number(typed, "a weight")) is not None:
            self._change_selected(weight=weight)

    def reverse(self) -> None:
        """Swap the two ends of the selected edge."""
        if edge := self.edge:
            self._change_selected(source=edge.target, target=edge.source)

    def _change_selected(self, **fields: Any) -> bool:
        """Play a move that sets fields of the selected vertex or edge. Returns whether it did."""
        vertex, edge = self.vertex, self.edge
        if vertex and replace(vertex, **fields) != vertex:
            return self._play(Change(vertex=replace(vertex, **fields), named=vertex.name))
        if edge and isinstance(self.selected, int) and replace(edge, **fields) != edge:
            return self._play(Change(edge=replace(edge, **fields), index=self.selected))
        return False

    def _parse_number(self, typed: str, what: str) -> float | None:
        """Return the number that was typed, or tell the person that it is none and return None."""
        try:
            number = float(typed.replace(",", ".").replace("−", "-"))
        except ValueError:
            number = math.nan
        if abs(number) <= MAX_NUMBER:
            return number
        self._refuse(f"{what} is a number, such as 4 or 2.5")
        return None

    def _places_of_parts(self) -> dict[Part | None, Point]:
        """Return the point at which the arrow keys find each vertex and each edge."""
        drawing = self.drawing
        places = drawing.places
        parts: dict[Part | None, Point] = dict(places.items())
        for index, edge in enumerate(drawing.edges):
            parts[index] = between(places[edge.source], places[edge.target], _ALONG_EDGE)
        return parts


def _clamped(coordinate: float) -> int:
    """Round a coordinate, and keep it within the range that a vertex may have."""
    return round(max(-_MAX_COORDINATE, min(_MAX_COORDINATE, coordinate)))


def _letter_names() -> Iterator[str]:
    """Yield A to Z, then AA, AB and so on, without end."""
    for size in count(1):
        yield from map("".join, product(ascii_uppercase, repeat=size))


def _free_point_near(centre: Point, taken: list[Point]) -> Point:
    """Return a point that is clear of the `taken` ones, by trying ever wider rings of points."""
    ring = 0
    while True:
        points = max(1, 6 * ring)
        for index in range(points):
            angle = math.tau * index / points
            x = centre[0] + SPACING * ring * math.cos(angle)
            y = centre[1] + SPACING * ring * math.sin(angle)
            if all(math.dist((x, y), other) > 0.7 * SPACING for other in taken):
                return x, y
        ring += 1
