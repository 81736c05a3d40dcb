"""Turns a click or a key into a move: in play some actions, and in the editor a new level.

A spot is a position in the grid's own coordinates, which may lie between its points.
"""

import math
from dataclasses import replace
from enum import StrEnum

from game.planks.layout import CELL, STUMP_RADIUS
from game.ui.layout import Point as Spot
from solvers.errors import IllegalMove
from solvers.planks import Action, Level, State, Verb
from solvers.planks.rules import MAX_PLANKS, Point, Span, between, span, walks

# How near to a stump, and to a span, a click must be, in squares of the grid.
_STUMP_REACH = STUMP_RADIUS / CELL + 0.02
_PLANK_REACH = 0.22


class EditorTool(StrEnum):
    """What a click in the editor places. Each value is the tool's label."""

    BUILD = "Stumps and planks"
    HOME = "Home"
    DIAMOND = "Diamond"


def point_at(level: Level, spot: Spot) -> Point | None:
    """Return the point of the grid that a spot is on, or None if it is not near one."""
    x, y = round(spot[0]), round(spot[1])
    on_board = 0 <= x < level.width and 0 <= y < level.height
    return (x, y) if on_board and math.dist(spot, (x, y)) <= _STUMP_REACH else None


def spans_at(level: Level, spot: Spot) -> list[Span]:
    """List the spans that pass under a spot, the nearest first."""
    found = []
    for along in (0, 1):
        line = round(spot[1 - along])
        stumps = sorted(stump for stump in level.stumps if stump[1 - along] == line)
        before = [stump for stump in stumps if stump[along] <= spot[along]]
        off = abs(spot[1 - along] - line)
        if off <= _PLANK_REACH and 0 < len(before) < len(stumps):
            found.append((off, (before[-1], stumps[len(before)])))
    return [each for _, each in sorted(found)]


def actions_for_click(level: Level, state: State, spot: Spot) -> tuple[Action, ...]:
    """Return the actions that a click means: a walk, which may end with a lift or a lay.

    A click on open water means none. Raises `IllegalMove`, naming the rule that it would break.
    """
    walk_to = walks(state.planks, state.at)
    places = list(level.places(state))
    stump = point_at(level, spot)
    if stump and stump in level.stumps:
        if stump in walk_to:
            return walk_to[stump]
        for near, far in places:
            if far == stump:
                return (*walk_to[near], Action(Verb.LAY, far))
        if state.carried:
            level.play(state, Action(Verb.LAY, stump))  # This raises why the plank does not fit.
        raise IllegalMove("you can only walk along planks, and none leads to that stump")
    under = spans_at(level, spot)
    if not under:
        return ()
    # Where two spans cross, prefer one that the plank in hand fits, and then one with a plank.
    fitting = {span(*place) for place in places}
    chosen = min(under, key=lambda each: (each not in fitting, each not in state.planks))
    verb = Verb.LIFT if chosen in state.planks else Verb.LAY
    ends = [end for end in chosen if end in walk_to]
    if not ends:
        rule = f"to {verb} a plank there you must stand at one end, and you cannot reach it"
        raise IllegalMove(rule)
    near = min(ends, key=lambda end: math.dist(end, spot))
    action = Action(verb, chosen[1] if near == chosen[0] else chosen[0])
    level.play(state._replace(at=near), action)  # This raises any rule that the action breaks.
    return (*walk_to[near], action)


def action_for_arrow(level: Level, state: State, direction: Point, lifting: bool) -> Action:
    """Return the action that an arrow key means. Raises `IllegalMove` if no stump is that way.

    It is a lift if `lifting`, a lay if a plank is in hand and none lies there, and otherwise a
    walk.
    """
    far = level.next_stump(state.at, direction)
    if far is None:
        raise IllegalMove("there is no stump that way")
    if lifting:
        return Action(Verb.LIFT, far)
    if state.carried and span(state.at, far) not in state.planks:
        return Action(Verb.LAY, far)
    return Action(Verb.WALK, far)


def level_after_click(level: Level, tool: EditorTool, spot: Spot) -> Level:
    """Return the level after a click in the editor with this tool.

    Raises `IllegalMove` or `BadInput` if the new level would break a rule.
    """
    point = point_at(level, spot)
    under = spans_at(level, spot)
    laid = [each for each in under if each in level.initial.planks]
    if point and point not in level.stumps:  # A point between two stumps may be under a plank.
        laid = laid or [p for p in level.initial.planks if point in between(p)]
    if point and (point in level.stumps or not laid):
        if tool is EditorTool.BUILD:
            return _with_stump_toggled(level, point)
        ends = (point, level.goal) if tool is EditorTool.HOME else (level.start, point)
        if ends[0] == ends[1]:
            ends = level.goal, level.start
        return replace(level, stumps=level.stumps | {point}, start=ends[0], goal=ends[1])
    if laid:
        return replace(level, planks=tuple(p for p in level.planks if span(*p) != laid[0]))
    if under and tool is EditorTool.BUILD:
        if len(level.planks) == MAX_PLANKS:
            raise IllegalMove(f"a level holds at most {MAX_PLANKS} planks")
        level.check_place(under[0], level.initial.planks)
        return replace(level, planks=(*level.planks, under[0]))
    return level


def resized(level: Level, width: int, height: int) -> Level:
    """Return the level at another size, without the stumps and planks that fall off its edge."""
    stumps = frozenset((x, y) for x, y in level.stumps if x < width and y < height)
    if not stumps.issuperset((level.start, level.goal)):
        raise IllegalMove("move home and the diamond off that edge first")
    planks = tuple(filter(stumps.issuperset, level.planks))
    return Level(width, height, stumps, planks, level.start, level.goal)


def _with_stump_toggled(level: Level, point: Point) -> Level:
    """Return the level with a stump added at this point, or removed along with its planks."""
    if point in (level.start, level.goal):
        raise IllegalMove("home and the diamond need their stumps; move them first")
    planks = tuple(plank for plank in level.planks if point not in plank)
    return replace(level, stumps=level.stumps ^ {point}, planks=planks)
