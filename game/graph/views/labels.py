"""Finding room for each vertex's label.

A label never covers a vertex or another label, and never stands nearer to another vertex than to
its own, by its edge or by the middle of its name. Among the places that are left, it avoids edges
and their weights.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from pygame import FRect

from game.ui.layout import Box, Point
from solvers.search.trace import Floats

_GAP = 3  # between a vertex and its label
_CLEARLY = 2  # how much further than its own vertex any other must be

# What a place for a label is penalised for
_PER_COVERED_AREA = 3  # of an edge's weight
_PER_CROSSING_EDGE = 90
_FOR_LYING_BESIDE = 8  # and not above or below its vertex
_PER_LATER_FORM = 60


class LabelSize(NamedTuple):
    """The size of one form of a label, and of the part of it that has the name."""

    width: float
    height: float
    name_width: float
    name_height: float
    shortening: int = 0  # how many times its name has been cut


class Label(NamedTuple):
    """A place for a label. Its name is in the part that is nearer to the vertex."""

    shortening: int
    form: int  # which of its sizes it has
    box: Box
    name_box: Box
    rest: Box  # the other part of `box`, for the costs
    covered: float  # the area of weights that it hides


class Surroundings(NamedTuple):
    """All that labels must keep clear of, on the screen."""

    points: Mapping[str, Point]  # of the vertices
    radius: float
    edges: Sequence[tuple[Point, Point]]
    weights: Sequence[Box]  # their tags, and whatever else should not be hidden or hide a label
    view: Box


class _Place(NamedTuple):
    """A place that a label might take. The best sorts first."""

    shortening: int
    penalty: float
    form: int
    box: Box
    is_above: bool  # its vertex, so that the name is at the bottom
    covered: float


def place_labels(
    forms: Mapping[str, Sequence[LabelSize]], around: Surroundings, directions: int, needs_all: bool
) -> dict[str, Label]:
    """Choose a place for each vertex's label, given its forms from the best to the worst.

    A label is shortened only if it has no room otherwise, and is left out if it then has none. With
    `needs_all`, it gives up and returns none as soon as one label is seen to have no place.
    """
    widest_first = sorted(forms, key=lambda name: -forms[name][0].width)
    options = _places({name: forms[name] for name in widest_first}, False, around, directions)
    if needs_all and not all(options.values()):
        return {}
    placed: dict[str, _Place] = {}
    for name in sorted(options, key=lambda name: len(options[name])):  # the most cramped first
        if place := _first_free(options[name], placed):
            placed[name] = place
        else:
            _make_room(name, options, placed)
    left_over = {name: forms[name] for name in sorted(forms.keys() - placed.keys())}
    for name, places in _places(left_over, True, around, directions).items():
        if place := _first_free(places, placed):
            placed[name] = place
    return {name: _label_at(place, forms[name][place.form]) for name, place in placed.items()}


def _label_at(place: _Place, size: LabelSize) -> Label:
    cut = place.box.cut_bottom if place.is_above else place.box.cut_top
    line, rest = cut(size.name_height)
    name_box = line.centred(size.name_width)
    return Label(place.shortening, place.form, place.box, name_box, rest, place.covered)


def _places(
    forms: Mapping[str, Sequence[LabelSize]], shortened: bool, around: Surroundings, directions: int
) -> dict[str, list[_Place]]:
    """List where each label may stand, the best first, in its whole or its shortened forms.

    This runs in every frame of a zoom, so the places are tested all at once. The axes of an array
    are the form, the direction from its vertex, and then x and y.
    """
    places: dict[str, list[_Place]] = {name: [] for name in forms}
    wanted = [
        (name, form, size)
        for name, sizes in forms.items()
        for form, size in enumerate(sizes)
        if bool(size.shortening) == shortened
    ]
    if not wanted:
        return places
    angles = np.arange(directions) * math.tau / directions
    rays = np.stack((np.sin(angles), -np.cos(angles)), axis=1)
    is_above = rays[:, 1] < -0.1
    own = np.array([[around.points[name]] for name, _, _ in wanted])
    whole = np.array([[(size.width, size.height)] for _, _, size in wanted])
    of_name = np.array([[(size.name_width, size.name_height)] for _, _, size in wanted])

    # A box touches the point on its ray with a corner, or with the middle of a side.
    reach = around.radius + _GAP
    centres = own + rays * reach + np.clip(1.5 * rays, -1, 1) * whole / 2
    centres += rays * np.maximum(0, reach - _gaps(centres, whole, own))[..., None]
    name_centres = centres.copy()
    name_centres[..., 1] += np.where(is_above, 0.5, -0.5) * (whole - of_name)[..., 1]

    points = np.array(list(around.points.values()))
    is_other = np.array([[name] for name, _, _ in wanted]) != np.array(list(around.points))

    def gaps_to_others(middles: Floats, sizes: Floats) -> Floats:
        gaps = _gaps(middles[:, :, None], sizes[:, :, None], points)
        nearest: Floats = gaps.min(axis=2, where=is_other[:, None], initial=np.inf)
        return nearest

    no_size = np.zeros_like(whole)
    is_allowed = gaps_to_others(name_centres, no_size) > _gaps(name_centres, no_size, own)
    for middles, sizes in ((centres, whole), (name_centres, of_name)):
        least = np.maximum(around.radius, _gaps(middles, sizes, own)) + _CLEARLY
        is_allowed &= gaps_to_others(middles, sizes) >= least

    obstacles = _Obstacles(around)
    frame = FRect(around.view)
    corners = (centres - whole / 2)[is_allowed].tolist()
    aside, above = np.abs(rays[:, 0]).tolist(), is_above.tolist()
    for (index, turn), corner in zip(np.argwhere(is_allowed).tolist(), corners, strict=True):
        name, form, size = wanted[index]
        box = Box(corner[0], corner[1], size.width, size.height)
        rect = FRect(box)
        if not frame.contains(rect) and around.view.contains(around.points[name]):
            continue
        covered, crossings = obstacles.under(rect)
        penalty = _PER_COVERED_AREA * covered + _PER_CROSSING_EDGE * crossings
        penalty += _FOR_LYING_BESIDE * aside[turn] + _PER_LATER_FORM * form
        places[name].append(
            _Place(size.shortening, round(penalty), form, box, above[turn], covered)
        )
    return {name: sorted(each) for name, each in places.items()}


def _gaps(centres: Floats, sizes: Floats, points: Floats) -> Floats:
    """Return the distance from each point to the nearest part of a box. The last axis is x, y."""
    x, y = (
        np.maximum(0, np.abs(points[..., axis] - centres[..., axis]) - sizes[..., axis] / 2)
        for axis in (0, 1)
    )
    distances: Floats = np.sqrt(x * x + y * y)
    return distances


class _Obstacles:
    """The edges and the weights, which a label would rather not hide."""

    def __init__(self, around: Surroundings) -> None:
        self._weights = list(map(FRect, around.weights))
        self._edges = around.edges
        self._bounds = [
            FRect(min(x, to_x) - 1, min(y, to_y) - 1, abs(to_x - x) + 2, abs(to_y - y) + 2)
            for (x, y), (to_x, to_y) in around.edges
        ]

    def under(self, rect: FRect) -> tuple[float, int]:
        """Return the area of weights that a rectangle covers, and the edges that cross it."""
        covered = 0.0
        for index in rect.collidelistall(self._weights):
            overlap = rect.clip(self._weights[index])
            covered += overlap.w * overlap.h
        near = rect.collidelistall(self._bounds)
        return covered, len([index for index in near if rect.clipline(self._edges[index])])


def _in_the_way(place: _Place, placed: Mapping[str, _Place]) -> list[str]:
    """List the vertices whose labels overlap this place."""
    rect = FRect(place.box)
    return [name for name, other in placed.items() if rect.colliderect(other.box)]


def _first_free(options: Iterable[_Place], placed: Mapping[str, _Place]) -> _Place | None:
    return next((place for place in options if not _in_the_way(place, placed)), None)


def _make_room(name: str, options: Mapping[str, list[_Place]], placed: dict[str, _Place]) -> None:
    """Place a label where only one other is in its way, if that one can move elsewhere."""
    for place in options[name]:
        blocker, *more = _in_the_way(place, placed)
        rest = {other: at for other, at in placed.items() if other != blocker} | {name: place}
        if not more and (moved := _first_free(options[blocker], rest)):
            placed |= {name: place, blocker: moved}
            return
