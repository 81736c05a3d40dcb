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
    covered: float  # the area of weights that it hides


class Surroundings(NamedTuple):
    """All that labels must keep clear of, on the screen."""

    points: Mapping[str, Point]  # of the vertices
    radius: float
    edges: Sequence[tuple[Point, Point]]
    weights: Sequence[Box]
    view: Box


def place_labels(
    forms: Mapping[str, Sequence[LabelSize]], around: Surroundings, directions: int = 16
) -> dict[str, Label]:
    """Choose a place for each vertex's label, given its forms from the best to the worst.

    A label for which no form has room is left out.
    """
    names = list(around.points)
    side = 2 * around.radius + 2
    discs = [FRect(Box.around(at, side, side)) for at in around.points.values()]
    options = {}
    for name, sizes in forms.items():
        reach = 2 * (side + max(sizes[0].width, sizes[0].height)) + side
        zone = FRect(Box.around(around.points[name], reach, reach))
        near = around._replace(
            points={names[n]: around.points[names[n]] for n in zone.collidelistall(discs)},
            edges=[edge for edge in around.edges if zone.clipline(edge)],
            weights=[box for box in around.weights if zone.colliderect(box)],
        )
        options[name] = sorted(_places(name, sizes, near, directions))

    placed: dict[str, Label] = {}
    for name in sorted(options, key=lambda name: len(options[name])):  # the most cramped first
        if label := _first_free(options[name], placed):
            placed[name] = label
    for name, wanted in options.items():
        if name not in placed or placed[name].shortening:
            _make_room(name, wanted, options, placed)
    return placed


def gap_between(box: Box, point: Point) -> float:
    """Return the distance from a point to the nearest part of a box."""
    x, y = point
    return math.hypot(max(box.x - x, 0, x - box.right), max(box.y - y, 0, y - box.bottom))


def _places(
    name: str, sizes: Sequence[LabelSize], around: Surroundings, directions: int
) -> Iterable[Label]:
    """Yield each place round a vertex where its label may stand, with its penalty."""
    x, y = own = around.points[name]
    others = [point for other, point in around.points.items() if other != name]
    frame = FRect(around.view) if around.view.contains(own) else None
    for form, size in enumerate(sizes):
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
            name_box = cut(size.name_height)[0].centred(size.name_width)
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


def _make_room(
    name: str, wanted: list[Label], options: Mapping[str, list[Label]], placed: dict[str, Label]
) -> None:
    """Give a label a fuller form, if the one label in its way can move and keep its own."""
    present = placed.pop(name, None)
    for label in wanted:
        if present and label.shortening >= present.shortening:
            break
        blockers = _in_the_way(label, placed)
        if len(blockers) > 1:
            continue
        rest = {other: at for other, at in placed.items() if other not in blockers} | {name: label}
        moved = {other: _first_free(options[other], rest) for other in blockers}
        if all(to and to.shortening <= placed[other].shortening for other, to in moved.items()):
            placed |= {other: to for other, to in moved.items() if to} | {name: label}
            return
    if present:
        placed[name] = present
