"""Makes a layout for a map that came without one: its cities, bends, names and coast."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.ttr.tracks import BARE_END, CAR_PITCH, DOUBLE_OFFSET, Arc
from game.ui.layout import Box, Point
from solvers.graph import UGraph
from solvers.graph.layout import lay_out
from solvers.ttr.rules.board import Board, City

Layout = dict[str, Any]  # with the fields of `assets/maps/usa/layout.json`
Pair = tuple[City, City]
Points = NDArray[np.float64]

_SMALLEST = 653, 400  # the least width and height of a board
_MARGIN = 130, 84  # between the outermost cities and the board's edges
_ROOM = 92  # the distance to keep between cities
_BENDS = (0, 0.06, -0.06, 0.12, -0.12, 0.19, -0.19, 0.27, -0.27)  # the values of `Arc.bend` to try
_LETTER = 7.0  # the rough width of a letter in a city's name
_LINE = 14  # the height of a city's name
_SAMPLES = 14  # the points along a track at which its clearance is measured
_WIDEST = 3000  # the most that a map with coordinates is scaled up to
_NUDGES = 60  # the rounds in which its crowded cities are pushed apart


def island_layout(board: Board) -> Layout:
    """Return a whole layout for a board, on an island that is drawn around its cities."""
    places = _places_from_coordinates(board) if board.places else _places_from_graph(board)
    points = np.array(list(places.values()))
    needed = np.ptp(points, axis=0) + 2 * np.array(_MARGIN)
    size = np.array(_SMALLEST) * max(1.0, *(needed / _SMALLEST))
    points += (size - np.ptp(points, axis=0)) / 2
    layout = lay_out_tracks(
        board, dict(zip(places, map(tuple, points.tolist()), strict=True)), size.tolist()
    )
    everywhere = [[int(n) for n in (*size / 2, *size / 2)]]
    scenery = {"seas": [], "mountains": [], "forests": everywhere, "compass": [52, 66]}
    return layout | scenery | {"coast": {"land": [_coast(points, size / 2)], "lakes": []}}


def _places_from_graph(board: Board) -> dict[City, Point]:
    """Place the cities by a graph layout, in which each route is about as long as its cars."""
    graph: UGraph[City] = UGraph()
    for route in board.routes:
        graph.add_edge(route.a, route.b, route.length)
    return lay_out(graph, lambda edge: _span(edge.weight), _ROOM)


def _places_from_coordinates(board: Board) -> dict[City, Point]:
    """Place the cities by the map's own coordinates.

    The scale is one that suits most routes, and crowded cities are then pushed apart.
    """
    number = {city: index for index, (city, _, _) in enumerate(board.places)}
    points = np.array([(x, -y) for _, x, y in board.places])
    points = (points - points.min(0)) / (np.ptp(points, axis=0).max() or 1)
    a, b = np.array([(number[route.a], number[route.b]) for route in board.routes]).T
    spans = np.array([_span(route.length) for route in board.routes])
    gaps = np.linalg.norm(points[a] - points[b], axis=1)
    points *= min(_WIDEST, np.median(spans / np.maximum(gaps, 1e-9)))
    points += np.random.default_rng(0).uniform(0, 0.01, points.shape)  # some may coincide
    least = np.full((len(points), len(points)), 0.7 * _ROOM)
    np.maximum.at(least, (a, b), 0.85 * spans)
    least = np.maximum(least, least.T)
    for _ in range(_NUDGES):
        away = points[:, None] - points
        apart = np.maximum(1e-9, np.linalg.norm(away, axis=2))
        points += (away * (np.maximum(0, least - apart) / apart)[:, :, None]).sum(1) / 4
    return dict(zip(number, map(tuple, (points - points.min(0)).tolist()), strict=True))


def _span(length: float) -> float:
    """Return the best distance between the two cities of a route of this length."""
    return length * CAR_PITCH + 2.6 * BARE_END


def lay_out_tracks(board: Board, places: Mapping[City, Point], size: list[float]) -> Layout:
    """Return the layout of the tracks and names, for cities that have been placed.

    Each track bends clear of the others, and each name goes where it hides least.
    """
    pairs = {route.cities: board.between(*route.cities) for route in board.routes}
    widths = {pair: DOUBLE_OFFSET * len(tracks) for pair, tracks in pairs.items()}
    lengths = {pair: max(r.length for r in tracks) * CAR_PITCH for pair, tracks in pairs.items()}
    arcs = _bend_tracks(places, lengths, widths)
    busy = np.vstack([*(_samples(arc) for arc in arcs.values()), list(places.values())])
    margins = np.array([*np.repeat(list(widths.values()), _SAMPLES), *[11] * len(places)])
    cities = {}
    for city, (x, y) in places.items():
        name = _name_box(city, (x, y), busy, margins, Box(0, 0, *size))
        offset = [round(name.centre[0] - x), round(name.centre[1] - y)]
        cities[city] = {
            "x": round(x / size[0], 4),
            "y": round(y / size[1], 4),
            "label_offset": offset,
        }
        letters = [cell.centre for cell in name.columns(6)]
        busy = np.vstack([busy, letters])
        margins = np.append(margins, [_LINE * 0.7] * len(letters))
    return {
        "size": size,
        "cities": cities,
        "bends": [[*pair, round(arc.bend, 3)] for pair, arc in arcs.items() if arc.bend],
        "insets": [[*pair, *_bare_ends(pair, arcs, widths, lengths[pair])] for pair in arcs],
    }


def _samples(arc: Arc) -> Points:
    """Return evenly spaced points along an arc, leaving out its two ends."""
    alongs = np.linspace(1.5 * BARE_END, arc.length - 1.5 * BARE_END, _SAMPLES)
    return np.array([arc.point(along) for along in alongs])


def _bend_tracks(
    places: Mapping[City, Point], lengths: Mapping[Pair, float], widths: Mapping[Pair, float]
) -> dict[Pair, Arc]:
    """Return an arc for each pair of cities, bent to keep clear of other tracks and cities.

    A bend costs more the closer it comes to them, the sharper it is, and the less room it
    leaves for the cars.
    """
    arcs = {(a, b): Arc(places[a], places[b], 0) for a, b in lengths}
    cities = np.array(list(places.values()))
    laid = np.array([_samples(arc) for arc in arcs.values()])
    room = np.array([widths[pair] for pair in arcs])
    for _ in range(2):  # the second pass sees how the later tracks were bent
        for index, pair in enumerate(arcs):
            near = (
                np.linalg.norm(laid - laid[index].mean(0), axis=2).min(1) < arcs[pair].length * 0.7
            )
            near[index] = False
            costs = {}
            for bend in _BENDS:
                arc = arcs[pair]._replace(bend=bend)
                points = _samples(arc)
                gaps = np.linalg.norm(laid[near][:, :, None] - points, axis=3).min(1)
                cost = np.maximum(0, room[near, None] + room[index] + 5 - gaps).sum()
                gaps = np.linalg.norm(cities[:, None] - points, axis=2).min(1)
                cost += 12 * np.maximum(0, room[index] + 16 - gaps[gaps > 0]).sum()
                short = max(0.0, lengths[pair] + 2 * BARE_END - arc.length)
                costs[arc] = cost + 60 * abs(bend) + 1.2 * short
            arcs[pair] = min(costs, key=costs.__getitem__)
            laid[index] = _samples(arcs[pair])
    return arcs


def _bare_ends(
    pair: Pair, arcs: Mapping[Pair, Arc], widths: Mapping[Pair, float], cars: float
) -> list[float]:
    """Return how much of a track to leave without cars at each of its two ends.

    Tracks that leave a city at a narrow angle begin further out, where both have room.
    """

    def heading(of: Pair, city: City) -> float:
        """Return the angle, in radians, at which a track leaves one of its cities."""
        arc = arcs[of]
        x, y = arc.point(2 * BARE_END if city == of[0] else arc.length - 2 * BARE_END)
        start = arc.a if city == of[0] else arc.b
        return math.atan2(y - start[1], x - start[0])

    wants = []
    for city in pair:
        want = BARE_END
        for other in arcs:
            if other != pair and city in other:
                angle = abs(math.remainder(heading(pair, city) - heading(other, city), math.tau))
                half = min(max(angle, 0.2), 2.0) / 2
                want = max(want, (widths[pair] + widths[other]) / 2 / math.tan(half))
        wants.append(want - BARE_END)
    spare = max(0.0, arcs[pair].length - 2 * BARE_END - 0.8 * cars)
    share = min(1.0, spare / (sum(wants) or 1))
    slack = max(0.0, arcs[pair].length - 2 * BARE_END - share * sum(wants) - 1.25 * cars) / 2
    return [round(BARE_END + want * share + slack, 1) for want in wants]


def _name_box(name: str, at: Point, busy: Points, margins: Points, board: Box) -> Box:
    """Return the box near a city in which its name hides least of the `busy` points."""
    width = _LETTER * len(name)
    costs = {}
    # Try 24 directions at three distances. Near is best, and so is straight across or down.
    for step in range(24):
        across, down = math.cos(step * math.tau / 24), math.sin(step * math.tau / 24)
        for reach in (13, 19, 27):
            x = at[0] + across * reach + max(-1, min(1, 1.5 * across)) * width / 2
            y = at[1] + down * reach + max(-1, min(1, 1.5 * down)) * _LINE / 2
            box = Box.around((x, y), width, _LINE).kept_inside(board.inset(6))
            outside = np.maximum(0, abs(busy - box.centre) - (width / 2, _LINE / 2))
            hidden = np.maximum(0, margins + 3 - np.linalg.norm(outside, axis=1)).sum()
            costs[box] = hidden + 0.7 * reach + 0.3 * (step % 6 > 0)
    return min(costs, key=costs.__getitem__)


def _coast(cities: Points, centre: Points) -> list[float]:
    """Return a wavy outline around the cities' convex hull, as x, y, x, y and so on."""
    angles = np.linspace(0, math.tau, 240, endpoint=False)
    outward = np.stack([np.cos(angles), np.sin(angles)], 1)
    walls = ((cities - centre) @ outward.T).max(0) + 62
    radii = (walls / np.maximum(outward @ outward.T, 1e-6)).min(1)
    chance = np.random.default_rng(len(cities))
    for waves, height in ((5, 12), (11, 8), (23, 4), (47, 2)):
        radii += height * (0.6 + np.sin(waves * angles + chance.uniform(0, math.tau)))
    outline: list[float] = (centre + outward * radii[:, None]).ravel().tolist()
    return outline
