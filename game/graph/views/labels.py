"""Finding room for each vertex's label.

A label never covers a vertex or another label, and never stands nearer to another vertex than to
its own, by its edge or by the middle of its name. Among the places that are left, it avoids edges
and their weights.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from pygame import FRect

from game.ui.layout import Box, Point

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
    penalty: float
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
    weights: Sequence[Box]
    view: Box


def place_labels(
    forms: Mapping[str, Sequence[LabelSize]], around: Surroundings, directions: int, needs_all: bool
) -> dict[str, Label]:
    """Choose a place for each vertex's label, given its forms from the best to the worst.

    A label is shortened only if it has no room otherwise, and is left out if it then has none. With
    `needs_all`, it gives up and returns none as soon as one label is seen to have no place.
    """
    names = list(around.points)
    side = 2 * around.radius + 2
    discs = [FRect(Box.around(at, side, side)) for at in around.points.values()]

    def places_of(name: str, shortened: bool) -> list[Label]:
        size = forms[name][0]
        # No vertex outside this zone can be as near to the label as its own is.
        across, down = 2 * size.width + 2 * size.height, size.width + 4 * size.height
        zone = FRect(Box.around(around.points[name], across + 2 * side, down + 2 * side))
        near = around._replace(
            points={names[n]: around.points[names[n]] for n in zone.collidelistall(discs)},
            edges=[edge for edge in around.edges if zone.clipline(edge)],
            weights=[box for box in around.weights if zone.colliderect(box)],
        )
        sizes = {
            n: each for n, each in enumerate(forms[name]) if bool(each.shortening) == shortened
        }
        return sorted(_places(name, sizes, near, directions))

    options = {}
    for name in sorted(
        forms, key=lambda name: -forms[name][0].width
    ):  # the likeliest to fail first
        options[name] = places_of(name, shortened=False)
        if not options[name] and needs_all:
            return {}
    placed: dict[str, Label] = {}
    for name in sorted(options, key=lambda name: len(options[name])):  # the most cramped first
        if label := _first_free(options[name], placed):
            placed[name] = label
        else:
            _make_room(name, options, placed)
    for name in sorted(options.keys() - placed.keys()):
        if label := _first_free(places_of(name, shortened=True), placed):
            placed[name] = label
    return placed


def gap_between(box: Box, point: Point) -> float:
    """Return the distance from a point to the nearest part of a box."""
    x, y = point
    return math.hypot(max(box.x - x, 0, x - box.right), max(box.y - y, 0, y - box.bottom))


def _places(
    name: str, sizes: Mapping[int, LabelSize], around: Surroundings, directions: int
) -> Iterable[Label]:
    """Yield each place round a vertex where its label may stand, with its penalty."""
    x, y = own = around.points[name]
    others = [point for other, point in around.points.items() if other != name]
    frame = FRect(around.view) if around.view.contains(own) else None
    for form, size in sizes.items():
        for turn in range(directions):
            angle = turn * math.tau / directions
            dx, dy = math.sin(angle), -math.cos(angle)
            # The box touches the point on this ray with a corner, or with the middle of a side.
            to_x, to_y = (max(-1.0, min(1.0, 1.5 * each)) / 2 for each in (dx, dy))
            reach = around.radius + _GAP
            centre = x + dx * reach + to_x * size.width, y + dy * reach + to_y * size.height
            box = Box.around(centre, size.width, size.height)
            if (short := reach - gap_between(box, own)) > 0:
                box = box.moved(dx * short, dy * short)
            cut = box.cut_bottom if dy < -0.1 else box.cut_top
            line, rest = cut(size.name_height)
            name_box = line.centred(size.name_width)
            rect = FRect(box)
            if frame and not frame.contains(rect):
                continue
            if any(_misleads(each, own, others, around.radius) for each in {box, name_box}):
                continue
            middle = name_box.centre
            if any(math.dist(middle, other) <= math.dist(middle, own) for other in others):
                continue
            overlaps = map(box.overlap, around.weights)
            covered = sum(overlap.w * overlap.h for overlap in overlaps)
            crossings = sum(bool(rect.clipline(edge)) for edge in around.edges)
            penalty = _PER_COVERED_AREA * covered + _PER_CROSSING_EDGE * crossings
            penalty += _FOR_LYING_BESIDE * abs(dx)
            yield Label(
                size.shortening,
                round(penalty + _PER_LATER_FORM * form),
                form,
                box,
                name_box,
                rest,
                covered,
            )


def _misleads(box: Box, own: Point, others: Iterable[Point], radius: float) -> bool:
    """Return whether a box covers another vertex, or is not clearly nearest to its own."""
    least = max(radius, gap_between(box, own)) + _CLEARLY
    return any(gap_between(box, other) < least for other in others)


def _in_the_way(label: Label, placed: Mapping[str, Label]) -> list[str]:
    """List the vertices whose labels overlap this one."""
    rect = FRect(label.box)
    return [name for name, other in placed.items() if rect.colliderect(other.box)]


def _first_free(options: Iterable[Label], placed: Mapping[str, Label]) -> Label | None:
    return next((label for label in options if not _in_the_way(label, placed)), None)


def _make_room(name: str, options: Mapping[str, list[Label]], placed: dict[str, Label]) -> None:
    """Place a label where only one other is in its way, if that one can move elsewhere."""
    for label in options[name]:
        blocker, *more = _in_the_way(label, placed)
        rest = {other: at for other, at in placed.items() if other != blocker} | {name: label}
        if not more and (moved := _first_free(options[blocker], rest)):
            placed |= {name: label, blocker: moved}
            return
