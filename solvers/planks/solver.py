"""Finds optimal solutions from any position, and has a player that follows them."""

from __future__ import annotations

import math
import time
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from typing import TYPE_CHECKING

from solvers.errors import BadInput, LimitReached
from solvers.jobs import Work, finish
from solvers.planks import plain
from solvers.planks.rules import (
    Action,
    Level,
    Point,
    Span,
    State,
    Verb,
    length,
    moves_in,
    span,
    walks,
)
from solvers.search.method import Algorithm, Method, Ties
from solvers.wording import counted

if TYPE_CHECKING:
    from solvers.planks.compiled import CompiledSearch

KERNELS = "solvers.planks.compiled"
MAX_STATES = 16_000_000
# The methods that come nearest to the kernel's, for the heading of a trace
METHODS = {
    Algorithm.A_STAR: Method(Algorithm.A_STAR, ties=Ties.LOWEST_H),
    Algorithm.DIJKSTRA: Method(Algorithm.DIJKSTRA, ties=Ties.NEWEST),
}

_Leg = tuple[tuple[Action, ...], Point]  # some actions, and the stump where they leave the walker


class Cost(StrEnum):
    """What a solution is measured in: moves or steps."""

    MOVES = "moves"  # planks laid
    STEPS = "steps"  # all actions


@dataclass(frozen=True)
class Solution:
    """A search's answer. `actions` is None when it is proved that there is no solution."""

    actions: tuple[Action, ...] | None
    expanded: int = 0
    table_entries: int = 0
    seconds: float = 0.0

    @property
    def moves(self) -> int | None:
        """The number of planks laid, if there is a solution."""
        return None if self.actions is None else moves_in(self.actions)

    @property
    def steps(self) -> int | None:
        """The number of actions, if there is a solution."""
        return None if self.actions is None else len(self.actions)


def solve(
    level: Level,
    state: State | None = None,
    *,
    cost: Cost = Cost.MOVES,
    algorithm: Algorithm = Algorithm.A_STAR,
    max_states: int = MAX_STATES,
) -> Solution:
    """Return the cheapest solution from a state, by default the level's first.

    Raises `LimitReached` if the search would have to store more than `max_states`.
    """
    state = state or level.initial
    level.check_state(state)
    if Algorithm(algorithm) not in METHODS:
        raise BadInput(f"the planks are solved by A* or Dijkstra, not by {algorithm}")
    return finish(solving(level, state, Cost(cost), Algorithm(algorithm), max_states))


def solving(
    level: Level, state: State, cost: Cost, algorithm: Algorithm, max_states: int = MAX_STATES
) -> Generator[Work, None, Solution]:
    """Find the cheapest solution by the kernels, yielding progress. Raises `LimitReached`."""
    solution, _ = yield from searching(level, state, cost, algorithm, max_states)
    return solution


def searching(
    level: Level,
    state: State,
    cost: Cost,
    algorithm: Algorithm,
    max_states: int,
    every_move: bool = False,
) -> Generator[Work, None, tuple[Solution, CompiledSearch | None]]:
    """Find the cheapest solution, and return it with the finished search, which has the trace.

    The search is None if the answer needed none. Raises `LimitReached`. With `every_move`, it is a
    search to be watched: it stores the forced states of a run too, and takes no short cut.
    """
    from solvers.planks import compiled
    from solvers.planks.kernels.search import MOVES, RUNS, STEPS

    compiled.warm_up()
    began = time.perf_counter()
    by_steps = cost is Cost.STEPS
    walk = walks(state.planks, state.at).get(level.goal)
    starts = _start_states(level, state, by_steps)
    # Walking costs no moves. In steps, though, moving a plank may be shorter than a long walk.
    walk_is_best = walk is not None and (not by_steps or not walk)
    if (walk_is_best and not every_move) or not starts:
        return Solution(walk, seconds=time.perf_counter() - began), None
    informed = algorithm is Algorithm.A_STAR
    edges = MOVES if every_move else RUNS
    if by_steps:
        edges = STEPS
    search = compiled.CompiledSearch(
        level, level.goal, starts, edges=edges, informed=informed, max_states=max_states
    )
    for expanded in search.run():
        yield Work(f"{expanded:,} positions searched")
    if search.at_limit:
        raise LimitReached(
            f"the search stopped at its limit of {counted(max_states, 'state')}, "
            "so it is not known whether there is a solution"
        )
    path = search.path()
    actions = None if path is None else _actions_along(level, state, path, by_steps)
    # The search begins by laying any plank in hand, so it misses a walk that keeps hold of it.
    if walk and (actions is None or walk_is_best or len(walk) <= len(actions)):
        actions = walk
    seconds = time.perf_counter() - began
    return Solution(actions, search.expanded, search.compiled_level.table_entries, seconds), search


def solving_plainly(
    level: Level, state: State, patience: float = math.inf
) -> Generator[Work, None, Solution]:
    """Find a solution of the fewest moves without any kernel, yielding progress.

    After expanding `patience` states, it settles for a solution that may be longer.
    """
    walk = walks(state.planks, state.at).get(level.goal)
    if walk is not None:
        return Solution(walk)
    path, expanded = yield from plain.searching(level, _start_states(level, state, False), patience)
    return Solution(_actions_along(level, state, path, False) if path else None, expanded)


class Plan:
    """A solution that can be resumed from any state that it passes through."""

    def __init__(self, level: Level, state: State, actions: Sequence[Action]) -> None:
        self._actions_along = tuple(actions)
        self._index = {state: 0}  # by state: how many actions lead to it
        for index, action in enumerate(actions, 1):
            state = level.play(state, action)
            self._index[state] = index

    def remaining(self, state: State) -> tuple[Action, ...] | None:
        """Return the actions that remain from this state, or None if it is not on the plan."""
        return self._actions_along[self._index[state] :] if state in self._index else None


class Player:
    """Plans once, and hands out one action a call. `searches` counts its plans.

    >>> from solvers.planks import built_in_puzzles
    >>> level = built_in_puzzles()[5].level
    >>> player, state = Player(level), level.initial
    >>> while action := player.next_action(state):
    ...     state = level.play(state, action)
    >>> state.at == level.goal, player.searches
    (True, 1)
    """

    def __init__(self, level: Level, cost: Cost = Cost.MOVES) -> None:
        self.level = level
        self.cost = cost
        self.searches = 0
        self._plan: Plan | None = None

    def reset(self) -> None:
        """Forget the plan, so that the next call searches again."""
        self._plan = None

    def next_action(self, state: State) -> Action | None:
        """Return the next action of a best solution, or None at the goal or if there is none."""
        rest = self._plan.remaining(state) if self._plan else None
        if rest is None:
            rest = solve(self.level, state, cost=self.cost).actions or ()
            self._plan = Plan(self.level, state, rest)
            self.searches += 1
        return rest[0] if rest else None


def _start_states(level: Level, state: State, by_steps: bool) -> list[tuple[State, int]]:
    """List the states with empty hands from which a search begins, each with its cost so far.

    With a plank in hand, there is one for each place where it can be laid.
    """
    if not state.carried:
        return [(state, 0)] if state.planks else []
    walk_to = walks(state.planks, state.at)
    starts = []
    for near, far in level.places(state):
        laid = State(near, state.planks | {span(near, far)})
        cost = 1 + len(walk_to[near]) if by_steps else 1
        starts.append((laid, cost))
    return starts


def _moves_of_run(level: Level, before: State, after: State) -> list[State]:
    """List the state after each single move of the run that leads from `before` to `after`.

    The two differ in one plank, whose shortest route is found by breadth-first search.
    """
    (old,) = before.planks - after.planks
    (new,) = after.planks - before.planks
    others = before.planks - {old}
    routes: dict[Span, list[State]] = {old: []}
    frontier = deque([old])
    while new not in routes:
        plank = frontier.popleft()
        for end in plank:
            for near, far in level.places(State(end, others, length(old))):
                place = span(near, far)
                if place not in routes:
                    routes[place] = [*routes[plank], State(near, others | {place})]
                    frontier.append(place)
    return routes[new]


def _actions_along(
    level: Level, start: State, path: list[State], by_steps: bool
) -> tuple[Action, ...]:
    """Return the walks, lifts and lays that take the walker through these states to the goal."""
    if not by_steps:
        path = [path[0], *(each for ends in pairwise(path) for each in _moves_of_run(level, *ends))]
    actions: list[Action] = []
    at = start.at
    for before, after in pairwise([start, *path]):
        for place in after.planks - before.planks:
            lifted = next(iter(before.planks - after.planks), None)
            lay_from = [after.at] if by_steps else place
            options = _ways_to_lay(
                _ways_to_lift(before, at, lifted), after.planks - {place}, place, lay_from
            )
            shortest, at = min(options, key=lambda option: len(option[0]))
            actions += shortest
    return (*actions, *walks(path[-1].planks, at)[level.goal])


def _ways_to_lay(
    fetches: list[_Leg], laid: frozenset[Span], place: Span, lay_from: Sequence[Point]
) -> Iterator[_Leg]:
    """Yield each way to go on from one of the `fetches`, and lay the plank on `place`.

    The walker lays it from one of the stumps in `lay_from`.
    """
    for fetch, end in fetches:
        carry = walks(laid, end)
        for near in lay_from:
            if near in carry:
                yield (*fetch, *carry[near], Action(Verb.LAY, _other_end(place, near))), near


def _ways_to_lift(state: State, at: Point, plank: Span | None) -> list[_Leg]:
    """List the ways to walk from `at` to an end of the plank and lift it.

    With None, a plank is in hand already, so the only way is to do nothing.
    """
    if plank is None:
        return [((), at)]
    walk_to = walks(state.planks, at)
    return [((*walk_to[end], Action(Verb.LIFT, _other_end(plank, end))), end) for end in plank]


def _other_end(plank: Span, end: Point) -> Point:
    return plank[0] if end == plank[1] else plank[1]
