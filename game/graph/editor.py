"""Editing a graph: what is selected, and the move that each action makes."""

import math
import unicodedata
from collections.abc import Callable, Iterator
from itertools import count, product
from string import ascii_uppercase
from typing import Any

from msgspec.structs import replace

from game.graph.match import Change, GraphMatch
from game.ui.compass import ARROWS, next_toward
from game.ui.layout import Point, between
from solvers.errors import is_printable
from solvers.graph.drawing import LARGEST, SPACING, Drawing, Link, Vertex

Part = str | int  # a vertex by its name, or an edge by its index
LONGEST_NAME = 40
_NUDGE, _FURTHEST = 15, 1e6


class Editor:
    def __init__(
        self, match: GraphMatch, play: Callable[[Change], bool], refuse: Callable[[str], object]
    ) -> None:
        self._match, self._play, self._refuse = match, play, refuse
        self.selected: Part | None = None
        self.joining: str | None = None  # the vertex from which the next edge starts
        self.carried: Vertex | None = None  # where a drag has it

    @property
    def drawing(self) -> Drawing:
        drawing, carried = self._match.state.drawing, self.carried
        if not carried:
            return drawing
        vertices = (carried if each.name == carried.name else each for each in drawing.vertices)
        return replace(drawing, vertices=tuple(vertices))

    @property
    def vertex(self) -> Vertex | None:
        return next((each for each in self.drawing.vertices if each.name == self.selected), None)

    @property
    def link(self) -> Link | None:
        links = self.drawing.links
        return (
            links[self.selected]
            if isinstance(self.selected, int) and self.selected < len(links)
            else None
        )

    def look(self) -> None:
        """The graph has changed, perhaps by an undo."""
        self.carried = None
        self.selected = self.selected if self.vertex or self.link else None
        self.joining = self.joining if self.joining in self.drawing.places else None

    def click(self, part: Part | None, spot: Point) -> None:
        """End an edge, or select a part, or let go of one, or else add a vertex."""
        if self.joining is not None and isinstance(part, str):
            self.join(self.joining, part)
        elif part is None and self.selected is None:
            self.add_vertex(spot)
            self.selected = None  # so that the next click adds another
        else:
            self.selected, self.joining = part, None

    def add_vertex(self, spot: Point | None = None) -> None:
        """Without a spot, in the nearest room beside the selected one."""
        places = self.drawing.places
        name = next(name for name in _names() if name not in places)
        x, y = spot or _room_near(self._parts().get(self.selected, (0, 0)), list(places.values()))
        if self._play(Change(vertex=Vertex(name, _on_the_page(x), _on_the_page(y)))):
            self.selected, self.joining = name, None

    def start_joining(self) -> None:
        self.joining = self.vertex.name if self.vertex else None

    def join(self, source: str, target: str) -> None:
        """A pair that is joined already has its edge selected."""
        drawing, self.joining = self.drawing, None
        ways = [(source, target), (target, source)][: 2 - drawing.directed]
        found = (n for n, link in enumerate(drawing.links) if (link.source, link.target) in ways)
        index = next(found, len(drawing.links))
        if source != target and (
            index < len(drawing.links) or self._play(Change(link=Link(source, target)))
        ):
            self.selected = index

    def remove(self) -> None:
        part, self.selected = self.selected, None
        if part is not None:
            self._play(Change(named=part) if isinstance(part, str) else Change(index=part))

    def carry(self, name: str, spot: Point) -> None:
        self.selected = name
        if vertex := self.vertex:
            self.carried = replace(vertex, x=_on_the_page(spot[0]), y=_on_the_page(spot[1]))

    def put_down(self) -> None:
        carried, self.carried = self.carried, None
        if carried:
            self._change(x=carried.x, y=carried.y)

    def nudge(self, arrow: str) -> None:
        if vertex := self.vertex:
            dx, dy = ARROWS[arrow]
            self._change(
                x=_on_the_page(vertex.x + _NUDGE * dx), y=_on_the_page(vertex.y + _NUDGE * dy)
            )

    def move_cursor(self, arrow: str) -> Point | None:
        """Among the vertices and edges; while joining, among the vertices. Returns where it is."""
        parts = {
            p: at for p, at in self._parts().items() if self.joining is None or isinstance(p, str)
        }
        self.selected = next_toward(parts, self.selected, arrow) if parts else None
        return parts.get(self.selected)

    def use_cursor(self) -> None:
        if self.joining is None:
            self.start_joining()
        elif isinstance(self.selected, str):
            self.join(self.joining, self.selected)

    def rename(self, typed: str) -> None:
        if not (name := unicodedata.normalize("NFC", typed).strip()) or not is_printable(name):
            self._refuse("a vertex needs a name")
        elif self._change(name=name):
            self.selected = name

    def set_h(self, typed: str) -> None:
        if not typed.strip():
            self._change(h=None)
        elif (h := self._number(typed, "h")) is not None:
            self._change(h=h)

    def set_weight(self, typed: str) -> None:
        if (weight := self._number(typed, "a weight")) is not None:
            self._change(weight=weight)

    def reverse(self) -> None:
        if link := self.link:
            self._change(source=link.target, target=link.source)

    def _change(self, **fields: Any) -> bool:
        vertex, link = self.vertex, self.link
        if vertex and replace(vertex, **fields) != vertex:
            return self._play(Change(vertex=replace(vertex, **fields), named=vertex.name))
        if link and isinstance(self.selected, int) and replace(link, **fields) != link:
            return self._play(Change(link=replace(link, **fields), index=self.selected))
        return False

    def _number(self, typed: str, what: str) -> float | None:
        try:
            number = float(typed.replace(",", ".").replace("−", "-"))
        except ValueError:
            number = math.nan
        if abs(number) <= LARGEST:
            return number
        self._refuse(f"{what} is a number, such as 4 or 2.5")
        return None

    def _parts(self) -> dict[Part | None, Point]:
        places, links = self.drawing.places, enumerate(self.drawing.links)
        parts: dict[Part | None, Point] = dict(places.items())
        return parts | {n: between(places[k.source], places[k.target], 0.49) for n, k in links}


def _on_the_page(coordinate: float) -> int:
    return round(max(-_FURTHEST, min(_FURTHEST, coordinate)))


def _names() -> Iterator[str]:
    for size in count(1):
        yield from map("".join, product(ascii_uppercase, repeat=size))


def _room_near(centre: Point, taken: list[Point]) -> Point:
    rings = (
        (ring, math.tau * n / (6 * ring or 1)) for ring in count() for n in range(6 * ring or 1)
    )
    spots = (
        (centre[0] + SPACING * r * math.cos(a), centre[1] + SPACING * r * math.sin(a))
        for r, a in rings
    )
    return next(s for s in spots if all(math.dist(s, other) > 0.7 * SPACING for other in taken))
