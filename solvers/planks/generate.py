"""Making levels by hill climbing with restarts, toward a farthest stump that is far enough."""

import random
from collections.abc import Generator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from solvers.errors import BadInput, IllegalMove, LimitReached
from solvers.jobs import Work, finish
from solvers.planks.rules import DIRECTIONS, Level, Point, Span, check_limits, length, span

MIN_SIDE = 3
_NOWHERE = (-1, -1)
_MAX_STATES = 30_000  # of one candidate; the rest of a larger one is left unexplored
_PATIENCE = 600  # changes without a gain before starting afresh
_MAX_TRIES = 30_000
_DENSITY = 0.3


def new_level(
    width: int = 7, height: int = 7, planks: int = 3, min_moves: int = 8, seed: int = 0
) -> Level:
    """A level that takes at least `min_moves`. Raises `LimitReached` if none turns up."""
    return finish(generating(width, height, planks, min_moves, seed))


def generating(
    width: int, height: int, planks: int, min_moves: int, seed: int
) -> Generator[Work, None, Level]:
    check_limits(width, height, planks)
    if min(width, height) < MIN_SIDE or planks < 1:
        raise BadInput(f"a new level is at least {MIN_SIDE}x{MIN_SIDE}, and has a plank")
    if planks > (most := width * height // 2):
        raise BadInput(f"a {width}x{height} board has room for {most} planks at most")
    chance = random.Random(seed)
    hardest = 0
    level, moves, stale = None, 0, 0
    for attempt in range(_MAX_TRIES):
        if attempt % 10 == 0:
            yield Work(f"The hardest so far takes {hardest} moves", hardest / max(1, min_moves))
        if not level or stale > _PATIENCE:
            candidate, moves, stale = _scattered(width, height, planks, chance), -1, 0
        else:
            candidate = _changed(level, chance)
        stale += 1
        if not candidate:
            continue
        depths = _depths(candidate)
        if (deepest := max(depths.values())) >= min_moves and len(depths) > 1:
            # Of the stumps that are hard enough, the farthest from home makes the best picture.
            enough = [stump for stump, depth in depths.items() if depth >= min_moves]
            goal = max(enough, key=lambda stump: (length((stump, candidate.start)), stump))
            return replace(candidate, goal=goal)
        if deepest >= moves:
            level, moves, stale = candidate, deepest, stale * (deepest == moves)
            hardest = max(hardest, deepest)
    raise LimitReached(
        f"no level of {min_moves} moves turned up in {_MAX_TRIES:,} tries (the hardest took "
        f"{hardest}); ask for fewer moves, or change the board or the number of planks"
    )


def _depths(level: Level) -> dict[Point, int]:
    """The fewest moves to each stump that can be reached."""
    from solvers.planks.engine import Engine
    from solvers.planks.kernels.search import MOVES, STATE, G

    starts = [(level.initial, 0)]
    engine = Engine(level, _NOWHERE, starts, informed=False, max_states=_MAX_STATES, edges=MOVES)
    finish(engine.run())
    order = engine.search.order[: engine.expanded, STATE]
    rows, model = engine.search.store.rows[order], engine.model
    # For each state, which of its planks the walker can reach. States come in order of depth, so
    # the first to reach a span does so in the fewest moves.
    reached = ((engine.walker_masks(rows)[:, None] >> np.arange(len(level.planks))) & 1) > 0
    spans, first = np.unique(rows[:, :-1][reached], return_index=True)
    moves = engine.search.notes[order[reached.nonzero()[0][first]], G]
    depths = {level.start: 0}
    for depth, number in sorted(zip(moves.tolist(), spans.tolist(), strict=True)):
        for stump in model.spans[number]:
            depths.setdefault(stump, depth)
    return depths


def _scattered(width: int, height: int, count: int, chance: random.Random) -> Level | None:
    """Planks first, of as many lengths as may be and the first at home, then stumps among them."""
    wide = width >= height
    start = (0, chance.randrange(height)) if wide else (chance.randrange(width), height - 1)
    level = Level(width, height, frozenset([start]), (), start, start)
    longest = min(4, max(width, height) // 2)
    for _ in range(40 * count):
        if len(level.planks) < count:
            near = _anywhere(level, chance) if level.planks else start
            (dx, dy), size = chance.choice(DIRECTIONS), chance.randint(1, longest)
            plank = span(near, (near[0] + dx * size, near[1] + dy * size))
            level = _tried(level, level.stumps | set(plank), (*level.planks, plank)) or level
    for _ in range(round(_DENSITY * width * height) - count):
        level = _tried(level, level.stumps | {_anywhere(level, chance)}, level.planks) or level
    return level if len(level.planks) == count else None


def _changed(level: Level, chance: random.Random) -> Level | None:
    stumps, planks = set(level.stumps), list(level.planks)
    kind = chance.randrange(4)
    if kind in (0, 1):
        stumps.remove(chance.choice(sorted(stumps)))
    if kind in (1, 2):
        stumps.add(_anywhere(level, chance))
    if kind == 3:
        near = chance.choice(sorted(stumps))
        with suppress(IndexError):
            far = chance.choice(level.neighbours[near])
            planks[chance.randrange(len(planks))] = span(near, far)
    return _tried(level, frozenset(stumps), tuple(planks))


def _anywhere(level: Level, chance: random.Random) -> Point:
    return chance.randrange(level.width), chance.randrange(level.height)


def _tried(level: Level, stumps: frozenset[Point], planks: tuple[Span, ...]) -> Level | None:
    with suppress(BadInput, IllegalMove):
        return replace(level, stumps=stumps, planks=planks)
    return None
