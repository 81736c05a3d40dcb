"""Where everything lies on a board, in the board's own units."""

import json
import math
from functools import cache
from typing import Any, NamedTuple

from game.ui.layout import Box, Point
from solvers.ttr import Route, load_board
from solvers.ttr.board import MAPS, City

CAR_WIDTH = 10.4
CITY_RADIUS = 8.0
_CAR_GAP = 3.6
_DOUBLE_OFFSET = 6.5
_BARE_END = 14.0
_CURVE_POINTS = 12
_CITY_REACH, _ROUTE_REACH = 13.0, 10.0  # how near the mouse must be


class Car(NamedTuple):
    centre: Point
    degrees: float
    length: float


class Track(NamedTuple):
    cars: tuple[Car, ...]
    curve: tuple[Point, ...]  # under the cars alone
    whole: tuple[Point, ...]  # from city to city

    @property
    def middle(self) -> Point:
        return self.curve[len(self.curve) // 2]


class Label(NamedTuple):
    lines: tuple[str, ...]
    offset: Point


class Geometry:
    def __init__(self, name: str) -> None:
        self.board = load_board(name)
        self.scenery: dict[str, Any] = json.loads((MAPS / name / "layout.json").read_text("utf-8"))
        self.box = Box(0, 0, *self.scenery["size"])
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
        self.tracks = {route: self._track(route) for route in self.board.routes}

    def city_at(self, point: Point) -> City | None:
        distance, city = min((math.dist(point, at), city) for city, at in self.places.items())
        return city if distance <= _CITY_REACH else None

    def route_at(self, point: Point) -> Route | None:
        near = [
            (_distance_to(car, point), route)
            for route, track in self.tracks.items()
            for car in track.cars
            if math.dist(car.centre, point) < car.length
        ]
        return min(near)[1] if near and min(near)[0] <= _ROUTE_REACH else None

    def _track(self, route: Route) -> Track:
        a, b = self.places[route.a], self.places[route.b]
        half_turn = 2 * math.atan(2 * self._bends.get(route.cities, 0.0)) or 1e-6
        radius = math.dist(a, b) / (2 * math.sin(half_turn))
        setting_off = math.atan2(b[1] - a[1], b[0] - a[0]) - half_turn
        halves = self.board.between(*route.cities)
        aside = _DOUBLE_OFFSET * (2 * halves.index(route) - len(halves) + 1)

        def point(along: float) -> Point:
            heading = setting_off + along / radius
            x = a[0] + (radius - aside) * math.sin(heading) - radius * math.sin(setting_off)
            return x, a[1] - (radius - aside) * math.cos(heading) + radius * math.cos(setting_off)

        first, last = self._bare.get(route.cities, (_BARE_END, _BARE_END))
        span = 2 * half_turn * radius - first - last
        pitch = span / route.length
        middles = (first + pitch * (index + 0.5) for index in range(route.length))
        cars = tuple(
            Car(point(at), math.degrees(setting_off + at / radius), pitch - _CAR_GAP)
            for at in middles
        )
        steps = range(_CURVE_POINTS + 1)
        curve = tuple(point(first + 4 + (span - 8) * step / _CURVE_POINTS) for step in steps)
        return Track(cars, curve, (a, *curve, b))


@cache
def geometry(board_name: str) -> Geometry:
    return Geometry(board_name)


def _distance_to(car: Car, point: Point) -> float:
    """From the line down the car's middle."""
    x, y, angle = point[0] - car.centre[0], point[1] - car.centre[1], math.radians(car.degrees)
    along, across = (
        (x * math.cos(angle) + y * math.sin(angle)),
        (y * math.cos(angle) - x * math.sin(angle)),
    )
    return math.hypot(max(0.0, abs(along) - car.length / 2), across)
