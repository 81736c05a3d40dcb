"""Generates levels by hill climbing with restarts.

A random level is changed a little at a time. A change is kept if the hardest stump to reach takes
no fewer moves than before. Once a stump takes enough moves, it becomes the goal.
"""

import itertools
import random
from collections.abc import Generator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from solvers.errors import BadInput, IllegalMove, LimitReached
from solvers.jobs import Work, finish
from solvers.planks.rules import DIRECTIONS, Level, Point, Span, check_limits, length, span
from solvers.planks.solver import solving_plainly
from solvers.stable_random import AnyRandom, StableRandom

MIN_SIDE = 3
_NOWHERE = (-1, -1)  # a goal that is never found, so that a search explores every state
_MAX_STATES = 30_000  # the most states of one candidate that are explored
_PATIENCE = 600  # changes without a gain before starting afresh
_MAX_TRIES = 30_000
_DENSITY = 0.3  # roughly the share of a fresh candidate's points that get a stump
_DAILY_SHAPE = 7, 6, 3  # the width, the height and the planks of a puzzle of the day
_DAILY_MOVES = 14
_DAILY_PATIENCE = 150
_DAILY_TRIES = 3000


def new_level(
    width: int = 7, height: int = 7, planks: int = 3, min_moves: int = 8, seed: int = 0
) -> Level:
    """Make a level that takes at least `min_moves`. Raises `LimitReached` if none turns up."""
    return finish(generating(width, height, planks, min_moves, seed))


def generating(
    width: int, height: int, planks: int, min_moves: int, seed: int
) -> Generator[Work, None, Level]:
    """Search for a level that takes at least `min_moves`, yielding progress, and return it."""
    check_limits(width, height, planks)
    if min(width, height) < MIN_SIDE or planks < 1:
        raise BadInput(f"a new level is at least {MIN_SIDE}x{MIN_SIDE}, and has a plank")
    most = width * height // 2
    if planks > most:
        raise BadInput(f"a {width}x{height} board has room for {most} planks at most")
    rng = random.Random(seed)
    hardest = 0
    level = None  # the best candidate since the last restart
    moves = 0  # the moves to that level's hardest stump
    stale = 0  # the tries since that number last rose
    for attempt in range(_MAX_TRIES):
        if attempt % 10 == 0:
            yield Work(f"The hardest so far takes {hardest} moves", hardest / max(1, min_moves))
        if not level or stale > _PATIENCE:
            candidate = _random_level(width, height, planks, rng)
            moves = -1
            stale = 0
        else:
            candidate = _mutated(level, rng)
        stale += 1
        if not candidate:
            continue
        depths = _moves_to_stumps(candidate)
        deepest = max(depths.values())
        if deepest >= min_moves and len(depths) > 1:
            # Of the stumps that are hard enough, the farthest from home makes the best picture.
            enough = [stump for stump, depth in depths.items() if depth >= min_moves]
            goal = max(enough, key=lambda stump: (length((stump, candidate.start)), stump))
            return replace(candidate, goal=goal)
        if deepest > moves:
            stale = 0
        if deepest >= moves:
            level = candidate
            moves = deepest
            hardest = max(hardest, deepest)
    raise LimitReached(
        f"no level of {min_moves} moves turned up in {_MAX_TRIES:,} tries (the hardest took "
        f"{hardest}); ask for fewer moves, or change the board or the number of planks"
    )


def generating_daily(day: str) -> Generator[Work, None, Level]:
    """Make the puzzle of a day, from its ISO date. It is the same on every computer.

    The goal is fixed on the far bank, so that each try is one search that needs no kernel.
    """
    rng = StableRandom(f"planks {day}")
    width, height, planks = _DAILY_SHAPE
    found: list[tuple[int, Level]] = []  # each level that was kept, after its fewest moves
    stale = _DAILY_PATIENCE  # the tries since the number of moves last rose
    for attempt in itertools.count():
        if attempt % 50 == 0:
            yield Work("Growing a swamp")
        afresh = stale >= _DAILY_PATIENCE
        if not afresh:
            candidate = _mutated(found[-1][1], rng)
        elif candidate := _random_level(width, height, planks, rng):
            goal = width - 1, rng.randrange(height)
            roomy = _replaced_if_legal(candidate, candidate.stumps | {goal}, candidate.planks)
            candidate = roomy and replace(roomy, goal=goal)
        stale += 1
        moves = finish(solving_plainly(candidate, candidate.initial)).moves if candidate else None
        if candidate and moves is not None and (afresh or moves >= found[-1][0]):
            if afresh or moves > found[-1][0]:
                stale = 0
            found.append((moves, candidate))
        if found and (found[-1][0] >= _DAILY_MOVES or attempt >= _DAILY_TRIES):
            break
    return max(found, key=lambda each: each[0])[1]


def _moves_to_stumps(level: Level) -> dict[Point, int]:
    """Return the fewest moves to each stump that the walker can reach within `_MAX_STATES`."""
    from solvers.planks.compiled import CompiledSearch
    from solvers.planks.kernels.search import MOVES, STATE, G

    starts = [(level.initial, 0)]
    search = CompiledSearch(
        level, _NOWHERE, starts, informed=False, max_states=_MAX_STATES, edges=MOVES
    )
    finish(search.run())
    order = search.arrays.order[: search.expanded, STATE]
    rows = search.arrays.store.rows[order]
    # For each state, which of its planks the walker can reach. States come in order of depth, so
    # the first to reach a span does so in the fewest moves.
    reached = ((search.walker_masks(rows)[:, None] >> np.arange(len(level.planks))) & 1) > 0
    spans, first = np.unique(rows[:, :-1][reached], return_index=True)
    moves = search.arrays.state_data[order[reached.nonzero()[0][first]], G]
    depths = {level.start: 0}
    for depth, number in sorted(zip(moves.tolist(), spans.tolist(), strict=True)):
        for stump in search.compiled_level.spans[number]:
            depths.setdefault(stump, depth)
    return depths


def _random_level(width: int, height: int, count: int, rng: AnyRandom) -> Level | None:
    """Return a random level with `count` planks, or None if they could not all be placed.

    The planks are placed first, one of them at the start. More stumps are then scattered among
    them.
    """
    wide = width >= height
    start = (0, rng.randrange(height)) if wide else (rng.randrange(width), height - 1)
    level = Level(width, height, frozenset([start]), (), start, start)
    longest = min(4, max(width, height) // 2)
    for _ in range(40 * count):
        if len(level.planks) < count:
            near = _random_point(level, rng) if level.planks else start
            dx, dy = rng.choice(DIRECTIONS)
            size = rng.randint(1, longest)
            plank = span(near, (near[0] + dx * size, near[1] + dy * size))
            level = (
                _replaced_if_legal(level, level.stumps | set(plank), (*level.planks, plank))
                or level
            )
    for _ in range(round(_DENSITY * width * height) - count):
        level = (
            _replaced_if_legal(level, level.stumps | {_random_point(level, rng)}, level.planks)
            or level
        )
    return level if len(level.planks) == count else None


def _mutated(level: Level, rng: AnyRandom) -> Level | None:
    """Return the level with one random change, or None if that change breaks a rule."""
    stumps = set(level.stumps)
    planks = list(level.planks)
    change = rng.choice(("remove stump", "move stump", "add stump", "move plank"))
    if change in ("remove stump", "move stump"):
        stumps.remove(rng.choice(sorted(stumps)))
    if change in ("move stump", "add stump"):
        stumps.add(_random_point(level, rng))
    if change == "move plank":
        near = rng.choice(sorted(stumps))
        if level.neighbours[near]:
            far = rng.choice(level.neighbours[near])
            planks[rng.randrange(len(planks))] = span(near, far)
    return _replaced_if_legal(level, frozenset(stumps), tuple(planks))


def _random_point(level: Level, rng: AnyRandom) -> Point:
    return rng.randrange(level.width), rng.randrange(level.height)


def _replaced_if_legal(
    level: Level, stumps: frozenset[Point], planks: tuple[Span, ...]
) -> Level | None:
    """Return the level with these stumps and planks, or None if they break a rule."""
    with suppress(BadInput, IllegalMove):
        return replace(level, stumps=stumps, planks=planks)
    return None
