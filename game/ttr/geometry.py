"""Where the cities and routes of a board lie, in the board's own units."""

import json
import math
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from game.ttr import map_layout
from game.ttr.map_layout import Layout
from game.ttr.tracks import BARE_END, DOUBLE_OFFSET, Arc, Track
from game.ui.camera import Camera
from game.ui.layout import Box, Point
from solvers.ttr import Board, Route, load_board
from solvers.ttr.rules.board import MAPS, OWN_MAP, City, shipped_maps

Target = Route | City  # anything on the board that can be clicked

CITY_RADIUS = 8.0
_MARGINS = 260, 150  # how far the coasts reach beyond the board
_MAX_ZOOM = 3.5
# How near the mouse must be to hit a city or a route.
_CITY_REACH = 13.0
_ROUTE_REACH = 10.0


class Label(NamedTuple):
    """A city's name as lines of text, and how far from the city its centre lies."""

    lines: tuple[str, ...]
    offset: Point


class Geometry:
    """The positions of one board's cities, names and tracks. Use `geometry`, which is cached."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.scenery = _layout_of(board)
        self.box = Box(0, 0, *self.scenery["size"])
        self.extent = self.box.inset(-_MARGINS[0], -_MARGINS[1])
        cities = self.scenery["cities"]
        self.places = {c: (at["x"] * self.box.w, at["y"] * self.box.h) for c, at in cities.items()}
        self.labels = {
            city: Label(tuple(at.get("label_lines", [city])), tuple(at["label_offset"]))
            for city, at in cities.items()
        }
        self._bends = {(a, b): bend for a, b, bend in self.scenery["bends"]}
        self._bends |= {(b, a): -bend for (a, b), bend in self._bends.items()}
        self._bare = {(a, b): (at_a, at_b) for a, b, at_a, at_b in self.scenery["insets"]}
        self._bare |= {(b, a): (at_b, at_a) for (a, b), (at_a, at_b) in self._bare.items()}
        self.tracks = {route: self._track(route) for route in board.routes}

    @cached_property
    def coast(self) -> dict[str, Any]:
        """The outlines of the land and the lakes, under the keys "land" and "lakes"."""
        coast = self.scenery["coast"]
        return _read(coast, "coast.json") if isinstance(coast, str) else dict(coast)

    def camera(self) -> Camera:
        """Return a new camera that shows the whole board."""
        return Camera(self.box, max(_MAX_ZOOM, self.box.w / 320))

    def spot_of(self, target: Target) -> Point:
        """Return the position of a city, or of the middle of a route."""
        return self.tracks[target].middle if isinstance(target, Route) else self.places[target]

    def city_at(self, point: Point) -> City | None:
        """Return the nearest city if it is within the mouse's reach of a point, or else None."""
        distance, city = min((math.dist(point, at), city) for city, at in self.places.items())
        return city if distance <= _CITY_REACH else None

    def route_at(self, point: Point) -> Route | None:
        """Return the nearest route if it is within the mouse's reach of a point, or else None."""
        near = [
            (car.distance_to(point), route)
            for route, track in self.tracks.items()
            for car in track.cars
            if math.dist(car.centre, point) < car.length + _ROUTE_REACH
        ]
        return min(near)[1] if near and min(near)[0] <= _ROUTE_REACH else None

    def _track(self, route: Route) -> Track:
        """Lay out a route's cars along its arc, shifted sideways if it is half of a double."""
        arc = Arc(self.places[route.a], self.places[route.b], self._bends.get(route.cities, 0.0))
        halves = self.board.between(*route.cities)
        if list(route.cities) in self.scenery.get("swapped", ()):
            halves = halves[::-1]
        aside = DOUBLE_OFFSET * (2 * halves.index(route) - len(halves) + 1)
        return arc.track(route.length, aside, self._bare.get(route.cities, (BARE_END, BARE_END)))


geometry = lru_cache(maxsize=8)(Geometry)


def _read(name: str, file: str) -> dict[str, Any]:
    """Read a JSON file from the folder of the shipped map with this name."""
    return dict(json.loads((MAPS / name / file).read_text("utf-8")))


def _layout_of(board: Board) -> Layout:
    """Return a board's layout: read from its file, or made up for a user's own map.

    An own map with no coordinates is drawn on the land of a shipped map that has all its
    cities. Any other is drawn on an island.
    """
    if board.name != OWN_MAP:
        return _read(board.geography, "layout.json") | {"coast": board.geography}
    for known in map(load_board, () if board.places else shipped_maps()):
        if known.knows(board.cities):
            land = geometry(known)
            places = {city: land.places[known.city(city)] for city in board.cities}
            return land.scenery | map_layout.lay_out_tracks(board, places, land.scenery["size"])
    return map_layout.island_layout(board)
