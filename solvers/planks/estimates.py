"""Breaks the heuristic's value for one state into its parts, so that they can be drawn."""

from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from solvers.errors import BadInput
from solvers.graph import NoPath, UGraph, dijkstra_path
from solvers.planks.rules import Level, Point, Span, State, length, span


class PatternEstimate(NamedTuple):
    """One pattern database's share of h.

    It is the moves that these planks must make, if every span of another length were a bridge.
    """

    planks: frozenset[Span]
    moves: int | None  # None if even then the goal is out of reach


class Estimate(NamedTuple):
    """The heuristic's value for a state, with its parts.

    `moves` is the number of `gaps`, or the sum of the `patterns` if that is more.
    """

    moves: int | None  # None if it proves that the goal is out of reach
    way: tuple[Point, ...]  # the stumps from the walker to the goal with the fewest gaps
    gaps: tuple[Span, ...]  # the spans on that way that have no plank
    patterns: tuple[PatternEstimate, ...]  # empty for a small level, which has no databases


def estimate(level: Level, state: State | None = None) -> Estimate:
    """Return A*'s lower bound on the moves left from a state, by default the level's first.

    Raises `BadInput` if a plank is in hand.

    >>> from solvers.planks import built_in_puzzles
    >>> estimate(built_in_puzzles()[1].level)
    Estimate(moves=1, way=((0, 1), (2, 1), (4, 1)), gaps=(((2, 1), (4, 1)),), patterns=())
    """
    from solvers.planks.compiled_level import CompiledLevel, lengths_in
    from solvers.planks.kernels.heuristic import pattern_moves
    from solvers.planks.kernels.states import UNREACHABLE

    state = state or level.initial
    level.check_state(state)
    if state.carried:
        raise BadInput("the search knows only states with empty hands, so lay the plank first")
    compiled_level = CompiledLevel(level, lengths_in(state), level.goal)
    row = compiled_level.row(state, merged=True)
    tables = compiled_level.tables(row)
    patterns = []
    for index, lengths in enumerate(compiled_level.patterns):
        moves = pattern_moves(tables, index, row, compiled_level.scratch)
        planks = frozenset(plank for plank in state.planks if length(plank) in lengths)
        patterns.append(PatternEstimate(planks, moves if moves < UNREACHABLE else None))
    way, gaps = fewest_gaps(level, state)
    counts = [each.moves for each in patterns if each.moves is not None]
    possible = way and len(counts) == len(patterns)
    bound = max(len(gaps), sum(counts)) if possible else None
    return Estimate(bound, way, gaps, tuple(patterns))


def fewest_gaps(level: Level, state: State) -> tuple[tuple[Point, ...], tuple[Span, ...]]:
    """Return the stumps of the route to the goal that has the fewest gaps, and those gaps.

    A gap is an empty span that some plank fits. If there is no such route, both are empty.
    """
    lengths = set(map(length, state.planks))
    graph: UGraph[Point] = UGraph()
    for stump in sorted(level.stumps):
        graph.add_vertex(stump)
        for far in level.neighbours[stump]:
            if stump < far and length((stump, far)) in lengths:
                graph.add_edge(stump, far, int((stump, far) not in state.planks))
    route: tuple[Point, ...] = ()
    with suppress(NoPath):
        route = dijkstra_path(graph, state.at, level.goal).vertices
    spans = [span(*ends) for ends in pairwise(route)]
    return route, tuple(each for each in spans if each not in state.planks)
