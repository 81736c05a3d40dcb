"""What a click or a key means: in play, some actions; in the editor, a changed level."""

import math
from dataclasses import replace
from enum import StrEnum

from game.planks.layout import CELL, STUMP_RADIUS
from game.ui.layout import Point as Spot
from solvers.errors import IllegalMove
from solvers.planks import Action, Level, State, Verb
from solvers.planks.rules import MAX_PLANKS, Point, Span, between, span, walks

_STUMP_REACH, _PLANK_REACH = STUMP_RADIUS / CELL + 0.02, 0.22


class Tool(StrEnum):
    BUILD = "Stumps and planks"
    HOME = "Home"
    DIAMOND = "Diamond"


def point_at(level: Level, spot: Spot) -> Point | None:
    x, y = round(spot[0]), round(spot[1])
    on_board = 0 <= x < level.width and 0 <= y < level.height
    return (x, y) if on_board and math.dist(spot, (x, y)) <= _STUMP_REACH else None


def spans_at(level: Level, spot: Spot) -> list[Span]:
    """The spans that pass under a spot, the nearest first."""
    found = []
    for along in (0, 1):
        line = round(spot[1 - along])
        stumps = sorted(stump for stump in level.stumps if stump[1 - along] == line)
        before = [stump for stump in stumps if stump[along] <= spot[along]]
        if (off := abs(spot[1 - along] - line)) <= _PLANK_REACH and 0 < len(before) < len(stumps):
            found.append((off, (before[-1], stumps[len(before)])))
    return [each for _, each in sorted(found)]


def clicked(level: Level, state: State, spot: Spot) -> tuple[Action, ...]:
    """Raises `IllegalMove`, naming the rule that the click would break."""
    ways, places = walks(state.planks, state.at), list(level.places(state))
    if (stump := point_at(level, spot)) in level.stumps and stump:
        if stump in ways:
            return ways[stump]
        for near, far in places:
            if far == stump:
                return (*ways[near], Action(Verb.LAY, far))
        if state.carried:
            level.play(state, Action(Verb.LAY, stump))
        raise IllegalMove("you can only walk along planks, and none leads to that stump")
    fitting = {span(*place) for place in places}
    under = sorted(spans_at(level, spot), key=lambda s: (s not in fitting, s not in state.planks))
    if not under:
        return ()
    ends = sorted((end for end in under[0] if end in ways), key=lambda end: math.dist(end, spot))
    verb = Verb.LIFT if under[0] in state.planks else Verb.LAY
    if not ends:
        rule = f"to {verb} a plank there you must stand at one end, and you cannot reach it"
        raise IllegalMove(rule)
    action = Action(verb, under[0][under[0][0] == ends[0]])
    level.play(state._replace(at=ends[0]), action)
    return (*ways[ends[0]], action)


def pushed(level: Level, state: State, direction: Point, lifting: bool) -> Action:
    """An arrow key: walk that way if there is a plank, and otherwise lay one."""
    far = level.next_stump(state.at, direction)
    if far is None:
        raise IllegalMove("there is no stump that way")
    laying = state.carried and span(state.at, far) not in state.planks
    return Action(Verb.LIFT if lifting else Verb.LAY if laying else Verb.WALK, far)


def edited(level: Level, tool: Tool, spot: Spot) -> Level:
    """Raises `IllegalMove` or `BadInput` if the level would break a rule."""
    point, under = point_at(level, spot), spans_at(level, spot)
    laid = [each for each in under if each in level.initial.planks]
    if point and point not in level.stumps:  # a click between two stumps may fall on a plank
        laid = laid or [p for p in level.initial.planks if point in between(p)]
    if point and (point in level.stumps or not laid):
        if tool is Tool.BUILD:
            return _with_stump_toggled(level, point)
        ends = (point, level.goal) if tool is Tool.HOME else (level.start, point)
        if ends[0] == ends[1]:
            ends = level.goal, level.start
        return replace(level, stumps=level.stumps | {point}, start=ends[0], goal=ends[1])
    if laid:
        return replace(level, planks=tuple(p for p in level.planks if span(*p) != laid[0]))
    if under and tool is Tool.BUILD:
        if len(level.planks) == MAX_PLANKS:
            raise IllegalMove(f"a level holds at most {MAX_PLANKS} planks")
        level.check_place(under[0], level.initial.planks)
        return replace(level, planks=(*level.planks, under[0]))
    return level


def resized(level: Level, width: int, height: int) -> Level:
    stumps = frozenset((x, y) for x, y in level.stumps if x < width and y < height)
    if not stumps.issuperset((level.start, level.goal)):
        raise IllegalMove("move home and the diamond off that edge first")
    planks = tuple(filter(stumps.issuperset, level.planks))
    return Level(width, height, stumps, planks, level.start, level.goal)


def _with_stump_toggled(level: Level, point: Point) -> Level:
    if point in (level.start, level.goal):
        raise IllegalMove("home and the diamond need their stumps; move them first")
    planks = tuple(plank for plank in level.planks if point not in plank)
    return replace(level, stumps=level.stumps ^ {point}, planks=planks)
