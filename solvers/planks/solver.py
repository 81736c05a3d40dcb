"""Optimal solutions from any position, and a player that follows them."""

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
    from solvers.planks.engine import Engine

KERNELS = "solvers.planks.engine"
MAX_STATES = 16_000_000
# The methods that come nearest to the kernel's, for the heading of a trace
METHODS = {
    Algorithm.A_STAR: Method(Algorithm.A_STAR, ties=Ties.LOWEST_H),
    Algorithm.DIJKSTRA: Method(Algorithm.DIJKSTRA, ties=Ties.NEWEST),
}

_Way = tuple[tuple[Action, ...], Point]  # with the stump where it leaves the walker


class Cost(StrEnum):
    """What a best solution has the fewest of."""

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
    """The cheapest solution from the state, or from the start. Raises `LimitReached`."""
    state = state or level.initial
    level.check_state(state)
    if Algorithm(algorithm) not in METHODS:
        raise BadInput(f"the planks are solved by A* or Dijkstra, not by {algorithm}")
    return finish(solving(level, state, Cost(cost), Algorithm(algorithm), max_states))


def solving(
    level: Level, state: State, cost: Cost, algorithm: Algorithm, max_states: int = MAX_STATES
) -> Generator[Work, None, Solution]:
    return (yield from searching(level, state, cost, algorithm, max_states))[0]


def searching(
    level: Level, state: State, cost: Cost, algorithm: Algorithm, max_states: int
) -> Generator[Work, None, tuple[Solution, Engine | None]]:
    """The solution, and the engine that found it if a search was needed."""
    from solvers.planks import engine as module
    from solvers.planks.kernels.search import RUNS, STEPS

    module.warm_up()
    began = time.perf_counter()
    by_steps = cost is Cost.STEPS
    stroll, starts = walks(state.planks, state.at).get(level.goal), _starts(level, state, by_steps)
    if not starts or (stroll is not None and not (by_steps and stroll)):
        return Solution(stroll, seconds=time.perf_counter() - began), None
    informed, edges = algorithm is Algorithm.A_STAR, STEPS if by_steps else RUNS
    engine = module.Engine(
        level, level.goal, starts, edges=edges, informed=informed, max_states=max_states
    )
    for expanded in engine.run():
        yield Work(f"{expanded:,} positions searched")
    if engine.at_limit:
        raise LimitReached(
            f"the search stopped at its limit of {counted(max_states, 'state')}, "
            "so it is not known whether there is a solution"
        )
    path = engine.path()
    actions = None if path is None else _actions(level, state, path, by_steps)
    if stroll and (actions is None or len(stroll) <= len(actions)):  # with the plank still in hand
        actions = stroll
    seconds = time.perf_counter() - began
    return Solution(actions, engine.expanded, engine.model.table_entries, seconds), engine


def solving_plainly(
    level: Level, state: State, patience: float = math.inf
) -> Generator[Work, None, Solution]:
    """By moves, with no kernel. After `patience` states, it settles for any solution."""
    if (stroll := walks(state.planks, state.at).get(level.goal)) is not None:
        return Solution(stroll)
    path, expanded = yield from plain.searching(level, _starts(level, state, False), patience)
    return Solution(_actions(level, state, path, False) if path else None, expanded)


class Plan:
    """A solution, by the states that it passes through."""

    def __init__(self, level: Level, state: State, actions: Sequence[Action]) -> None:
        self._actions, self._index = tuple(actions), {state: 0}
        for index, action in enumerate(actions, 1):
            state = level.play(state, action)
            self._index[state] = index

    def rest(self, state: State) -> tuple[Action, ...] | None:
        """What remains to be done, or None if the position has left the plan."""
        return self._actions[self._index[state] :] if state in self._index else None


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
        self.level, self.cost, self.searches = level, cost, 0
        self._plan: Plan | None = None

    def reset(self) -> None:
        """Forget the plan, so that the next call searches again."""
        self._plan = None

    def next_action(self, state: State) -> Action | None:
        """The next action of a best solution. None at the goal, or if there is no solution."""
        rest = self._plan.rest(state) if self._plan else None
        if rest is None:
            rest = solve(self.level, state, cost=self.cost).actions or ()
            self._plan = Plan(self.level, state, rest)
            self.searches += 1
        return rest[0] if rest else None


def _starts(level: Level, state: State, by_steps: bool) -> list[tuple[State, int]]:
    """Where a search begins, with the cost of laying any plank that is in hand."""
    ways = walks(state.planks, state.at)
    starts = [(state, 0)] if state.planks and not state.carried else []
    for near, far in level.places(state):
        laid = State(near, state.planks | {span(near, far)})
        starts.append((laid, 1 + by_steps * len(ways[near])))
    return starts


def _run(level: Level, before: State, after: State) -> list[State]:
    """The state after each move, on a shortest way for the one plank that differs."""
    (old,), (new,) = before.planks - after.planks, after.planks - before.planks
    others = before.planks - {old}
    ways: dict[Span, list[State]] = {old: []}
    frontier = deque([old])
    while new not in ways:
        plank = frontier.popleft()
        for end in plank:
            for near, far in level.places(State(end, others, length(old))):
                if (place := span(near, far)) not in ways:
                    ways[place] = [*ways[plank], State(near, others | {place})]
                    frontier.append(place)
    return ways[new]


def _actions(level: Level, start: State, path: list[State], by_steps: bool) -> tuple[Action, ...]:
    """Spell out the walking, lifting and laying between the search's states."""
    if not by_steps:
        path = [path[0], *(each for ends in pairwise(path) for each in _run(level, *ends))]
    actions: list[Action] = []
    at = start.at
    for before, after in pairwise([start, *path]):
        for place in after.planks - before.planks:
            lifted = next(iter(before.planks - after.planks), None)
            stands = [after.at] if by_steps else place
            ways = _carries(_fetches(before, at, lifted), after.planks - {place}, place, stands)
            way, at = min(ways, key=lambda option: len(option[0]))
            actions += way
    return (*actions, *walks(path[-1].planks, at)[level.goal])


def _carries(
    fetches: list[_Way], laid: frozenset[Span], place: Span, stands: Sequence[Point]
) -> Iterator[_Way]:
    """Each way to fetch a plank, walk to one of `stands`, and lay it in its place."""
    for fetch, end in fetches:
        carry = walks(laid, end)
        for near in stands:
            if near in carry:
                yield (*fetch, *carry[near], Action(Verb.LAY, _other_end(place, near))), near


def _fetches(state: State, at: Point, plank: Span | None) -> list[_Way]:
    """The ways to get the plank in hand."""
    if plank is None:
        return [((), at)]
    ways = walks(state.planks, at)
    return [((*ways[end], Action(Verb.LIFT, _other_end(plank, end))), end) for end in plank]


def _other_end(plank: Span, end: Point) -> Point:
    return plank[0] if end == plank[1] else plank[1]
