"""What the heuristic sees in one state, so that it can be drawn."""

from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from solvers.errors import BadInput
from solvers.graph import NoPath, UGraph, dijkstra_path
from solvers.planks.rules import Level, Point, Span, State, length, span


class PatternEstimate(NamedTuple):
    """The moves that some planks must make, if all spans of other lengths were bridges."""

    planks: frozenset[Span]
    moves: int | None  # None if even then the goal is out of reach


class Estimate(NamedTuple):
    """A*'s h: the number of `gaps`, or the sum of the `patterns` if that is more."""

    moves: int | None  # None if it proves that the goal is out of reach
    way: tuple[Point, ...]  # the stumps from the walker to the goal with the fewest gaps
    gaps: tuple[Span, ...]  # the spans on that way that have no plank
    patterns: tuple[PatternEstimate, ...]  # none in a small level


def estimate(level: Level, state: State | None = None) -> Estimate:
    """The least number of moves that A* knows to remain. Raises `BadInput` if a plank is in hand.

    >>> from solvers.planks import built_in_puzzles
    >>> estimate(built_in_puzzles()[1].level)
    Estimate(moves=1, way=((0, 1), (2, 1), (4, 1)), gaps=(((2, 1), (4, 1)),), patterns=())
    """
    from solvers.planks.kernels.heuristic import pattern_moves
    from solvers.planks.kernels.states import FAR
    from solvers.planks.model import Model, lengths_in

    state = state or level.initial
    level.check_state(state)
    if state.carried:
        raise BadInput("the search knows only states with empty hands, so lay the plank first")
    model = Model(level, lengths_in(state), level.goal)
    row, patterns = model.row(state, merged=True), []
    tables = model.tables(row)
    for index, lengths in enumerate(model.patterns):
        moves = pattern_moves(tables, index, row, model.scratch)
        planks = frozenset(plank for plank in state.planks if length(plank) in lengths)
        patterns.append(PatternEstimate(planks, moves if moves < FAR else None))
    way, gaps = fewest_gaps(level, state)
    counts = [each.moves for each in patterns if each.moves is not None]
    possible = way and len(counts) == len(patterns)
    return Estimate(max(len(gaps), sum(counts)) if possible else None, way, gaps, tuple(patterns))


def fewest_gaps(level: Level, state: State) -> tuple[tuple[Point, ...], tuple[Span, ...]]:
    """The way to the goal over the fewest empty spans that some plank fits, and those spans."""
    lengths = set(map(length, state.planks))
    graph: UGraph[Point] = UGraph()
    for stump in sorted(level.stumps):
        graph.add_vertex(stump)
        for far in level.neighbours[stump]:
            if stump < far and length((stump, far)) in lengths:
                graph.add_edge(stump, far, int((stump, far) not in state.planks))
    way: tuple[Point, ...] = ()
    with suppress(NoPath):
        way = dijkstra_path(graph, state.at, level.goal).vertices
    return way, tuple(place for ends in pairwise(way) if (place := span(*ends)) not in state.planks)
