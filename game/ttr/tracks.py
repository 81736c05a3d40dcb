"""The geometry of a route's track: cars along a circular arc, in the board's own units."""

import math
from itertools import pairwise
from typing import NamedTuple

from game.ui.layout import Point, between

CAR_WIDTH = 10.4
CAR_PITCH = 31.0  # the usual distance from one car's centre to the next
DOUBLE_OFFSET = 6.5  # from the middle of a double route to each of its halves
BARE_END = 14.0  # the usual length without cars at each end of a track
_CAR_GAP = 3.6
_CURVE_POINTS = 12


class Car(NamedTuple):
    """The place, direction and length of one train car, or of the slot for one."""

    centre: Point
    degrees: float
    length: float

    def distance_to(self, point: Point) -> float:
        """Return the distance from a point to the line down the car's middle."""
        x = point[0] - self.centre[0]
        y = point[1] - self.centre[1]
        angle = math.radians(self.degrees)
        along = x * math.cos(angle) + y * math.sin(angle)
        across = y * math.cos(angle) - x * math.sin(angle)
        return math.hypot(max(0.0, abs(along) - self.length / 2), across)


class Track(NamedTuple):
    """A route as it lies on the board: its cars, and the line that they follow."""

    cars: tuple[Car, ...]
    curve: tuple[Point, ...]  # the line under the cars alone
    whole: tuple[Point, ...]  # the line from city to city

    @property
    def middle(self) -> Point:
        """The point halfway along the cars."""
        return self.curve[len(self.curve) // 2]

    def train(self, behind: float = 0) -> list[Car]:
        """Return the cars of a train that heads rightward on this track, the engine last.

        `behind` is how many car lengths it has still to roll. Cars not yet on the track are
        left out.
        """
        cars = self.cars
        if self.whole[0][0] > self.whole[-1][0]:
            cars = tuple(car._replace(degrees=car.degrees + 180) for car in reversed(cars))
        (x, y), degrees, length = cars[0]
        angle = math.radians(degrees)
        pitch = length + _CAR_GAP
        siding = Car((x - pitch * math.cos(angle), y - pitch * math.sin(angle)), degrees, length)
        whole, part = divmod(behind, 1)
        stops = (siding, *cars)[: len(cars) + 1 - int(whole)]
        return [_between(car, last, part) for last, car in pairwise(stops)]


def _between(a: Car, b: Car, share: float) -> Car:
    """Return a car that has moved `share` of the way from `a` to `b`."""
    degrees = a.degrees + (b.degrees - a.degrees) * share
    return Car(between(a.centre, b.centre, share), degrees, a.length)


class Arc(NamedTuple):
    """A circular arc from `a` to `b`, whose middle lies `bend` chord lengths off the chord."""

    a: Point
    b: Point
    bend: float

    @property
    def length(self) -> float:
        return 2 * self._half_turn * self._radius

    def heading(self, along: float) -> float:
        """Return the arc's direction, in radians, at the distance `along` from its start."""
        chord = math.atan2(self.b[1] - self.a[1], self.b[0] - self.a[0])
        return chord - self._half_turn + along / self._radius

    def point(self, along: float, aside: float = 0) -> Point:
        """Return the point at the distance `along` from the start, moved sideways by `aside`."""
        radius = self._radius
        first = self.heading(0)
        here = self.heading(along)
        x = self.a[0] + (radius - aside) * math.sin(here) - radius * math.sin(first)
        return x, self.a[1] - (radius - aside) * math.cos(here) + radius * math.cos(first)

    def track(self, cars: int, aside: float, bare: tuple[float, float]) -> Track:
        """Return a track of so many cars on the arc, leaving the `bare` lengths at its ends."""
        span = max(2 * _CAR_GAP * cars, self.length - sum(bare))
        middles = (bare[0] + span / cars * (index + 0.5) for index in range(cars))
        laid = tuple(
            Car(self.point(at, aside), math.degrees(self.heading(at)), span / cars - _CAR_GAP)
            for at in middles
        )
        alongs = (bare[0] + 4 + (span - 8) * n / _CURVE_POINTS for n in range(_CURVE_POINTS + 1))
        curve = tuple(self.point(along, aside) for along in alongs)
        return Track(laid, curve, (self.a, *curve, self.b))

    @property
    def _half_turn(self) -> float:
        """Half the angle through which the arc turns. It is never 0, so the radius is finite."""
        return 2 * math.atan(2 * self.bend) or 1e-6

    @property
    def _radius(self) -> float:
        return max(1e-3, math.dist(self.a, self.b)) / (2 * math.sin(self._half_turn))
