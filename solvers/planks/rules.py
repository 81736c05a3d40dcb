"""The plank puzzle's rules.

stump: a point (x, y) from the top left, where the walker can stand.
span:  two stumps in a row or column with no stump between them, the lesser first.
plank: a span with a plank on it.
move:  a plank laid.
step:  any action: a walk along one plank, a lift or a lay.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from solvers.errors import BadInput, IllegalMove, located

Point = tuple[int, int]
Span = tuple[Point, Point]

MAX_SIDE = 26
MAX_PLANKS = 12
DIRECTIONS = ((0, -1), (1, 0), (0, 1), (-1, 0))


class Verb(StrEnum):
    """What the walker can do with a plank."""

    WALK = "walk"
    LIFT = "lift"
    LAY = "lay"


class Action(NamedTuple):
    """One step: a walk along a plank, a lift or a lay."""

    verb: Verb
    far: Point  # the plank's other end, as seen from the walker's stump


class State(NamedTuple):
    """Where the walker stands, where the planks lie, and what he carries."""

    at: Point
    planks: frozenset[Span]
    carried: int = 0  # the length of the plank in hand


@dataclass(frozen=True)
class Level:
    """A swamp with its stumps, planks, start and goal. An invalid one raises `BadInput`.

    >>> stumps = frozenset({(0, 0), (1, 0), (2, 0)})
    >>> level = Level(3, 1, stumps, (((0, 0), (1, 0)),), start=(0, 0), goal=(2, 0))
    >>> level.play(level.initial, Action(Verb.LIFT, (1, 0)))
    State(at=(0, 0), planks=frozenset(), carried=1)
    """

    width: int
    height: int
    stumps: frozenset[Point]
    planks: tuple[Span, ...]
    start: Point
    goal: Point

    def __post_init__(self) -> None:
        check_limits(self.width, self.height, len(self.planks))
        for x, y in sorted(self.stumps):
            if not (0 <= x < self.width and 0 <= y < self.height):
                raise BadInput(f"stumps: [{x}, {y}] is off the {self.width}x{self.height} board")
        for role, point in (("start", self.start), ("goal", self.goal)):
            if point not in self.stumps:
                raise BadInput(f"{role}: {list(point)} is not a stump")
        for index, plank in enumerate(self.planks):
            with located(f"planks[{index}], {list(plank[0])} to {list(plank[1])}"):
                self.check_place(span(*plank), [span(*other) for other in self.planks[:index]])

    def __getstate__(self) -> dict[str, object]:
        return dict(vars(self))  # Copy it, as another thread may be filling a cached property.

    @cached_property
    def initial(self) -> State:
        """The state before the first action."""
        return State(self.start, frozenset(span(*plank) for plank in self.planks))

    @cached_property
    def neighbours(self) -> dict[Point, list[Point]]:
        """For each stump, the far end of every span that begins there."""
        neighbours = {}
        for stump in self.stumps:
            nearest = (self.next_stump(stump, direction) for direction in DIRECTIONS)
            neighbours[stump] = [far for far in nearest if far]
        return neighbours

    def next_stump(self, point: Point, direction: Point) -> Point | None:
        """Return the nearest stump in a direction from the point, or None if there is none."""
        x, y = point
        while 0 <= x < self.width and 0 <= y < self.height:
            x, y = x + direction[0], y + direction[1]
            if (x, y) in self.stumps:
                return x, y
        return None

    def check_place(self, plank: Span, laid: Iterable[Span]) -> None:
        """Raise `IllegalMove` unless a plank could lie on this span, among those already `laid`."""
        (x1, y1), (x2, y2) = plank
        if x1 != x2 and y1 != y2:
            raise IllegalMove("a plank cannot lie diagonally")
        if plank[0] == plank[1] or not self.stumps.issuperset(plank):
            raise IllegalMove("a plank must rest on a stump at each end")
        if not self.stumps.isdisjoint(between(plank)):
            raise IllegalMove("a plank cannot pass over a stump")
        for other in laid:
            if other == plank:
                raise IllegalMove("a plank cannot overlap another by lying on it")
            if crosses(plank, other):
                raise IllegalMove("a plank cannot cross another plank")

    def check_state(self, state: State) -> None:
        """Raise `BadInput` unless the state's walker and planks fit this level."""
        lengths = [length(plank) for plank in state.planks]
        if state.carried:
            lengths.append(state.carried)
        if state.at not in self.stumps or sorted(lengths) != sorted(map(length, self.planks)):
            raise BadInput("the state is not one of this level")
        for plank in state.planks:
            with located("the state"):
                self.check_place(plank, state.planks - {plank})

    def play(self, state: State, action: Action) -> State:
        """Return the state after an action. Raises `IllegalMove`, naming the broken rule."""
        verb = action[0]
        far = action[1][0], action[1][1]  # A point from JSON is a list, which cannot be hashed.
        plank = span(state.at, far)
        if verb == Verb.WALK:
            if plank not in state.planks:
                raise IllegalMove("the walker can only walk along a plank, and none leads there")
            return State(far, state.planks, state.carried)
        if verb == Verb.LIFT:
            if state.carried:
                raise IllegalMove("only one plank can be carried at a time")
            if plank not in state.planks:
                raise IllegalMove("a plank can only be lifted from one of its ends")
            return State(state.at, state.planks - {plank}, length(plank))
        if verb != Verb.LAY:
            raise IllegalMove(f"an action is walk, lift or lay, not {verb!r}")
        if not state.carried:
            raise IllegalMove("no plank is being carried, so none can be laid")
        self.check_place(plank, state.planks)
        if length(plank) != state.carried:
            sizes = f"this one is {state.carried} long, and the gap {length(plank)}"
            raise IllegalMove(f"a plank must fit exactly: {sizes}")
        return State(state.at, state.planks | {plank})

    def places(self, state: State) -> Iterator[tuple[Point, Point]]:
        """Yield each span on which the plank in hand can be laid, as its near and its far end.

        The near end is a stump that the walker can walk to.
        """
        for near in walks(state.planks, state.at):
            for far in self.neighbours[near]:
                plank = span(near, far)
                free = plank not in state.planks and length(plank) == state.carried
                if free and not any(crosses(plank, other) for other in state.planks):
                    yield near, far

    def replay(self, actions: Iterable[Action]) -> State:
        """Play actions from the level's start, and return the state that they lead to.

        Raises `IllegalMove`, naming the number of the action.
        """
        state = self.initial
        for number, action in enumerate(actions, 1):
            try:
                state = self.play(state, action)
            except IllegalMove as error:
                named = f"action {number}, {action[0]} {list(action[1])}"
                raise IllegalMove(f"{named}: {error}") from None
        return state


def check_limits(width: int, height: int, planks: int) -> None:
    """Raise `BadInput` unless a level may have this size and this many planks."""
    if min(width, height) < 1:
        raise BadInput("the width and the height must be at least 1")
    if max(width, height) > MAX_SIDE:
        raise BadInput(f"a {width}x{height} board is past the limit of {MAX_SIDE}x{MAX_SIDE}")
    if planks > MAX_PLANKS:
        raise BadInput(f"{planks} planks are past the limit of {MAX_PLANKS}")


def span(a: Point, b: Point) -> Span:
    """Return the span between two stumps, with its ends in order."""
    return (a, b) if a <= b else (b, a)


def length(plank: Span) -> int:
    (x1, y1), (x2, y2) = plank
    return abs(x2 - x1) + abs(y2 - y1)


def between(plank: Span) -> list[Point]:
    """List the points that a span passes over, without its two ends."""
    (x1, y1), (x2, y2) = plank
    return [(x, y) for x in range(x1, x2 + 1) for y in range(y1, y2 + 1)][1:-1]


def crosses(one: Span, other: Span) -> bool:
    """Return whether two spans cross each other. Meeting at an end does not count."""
    across, down = (one, other) if one[0][1] == one[1][1] else (other, one)
    return across[0][0] < down[0][0] < across[1][0] and down[0][1] < across[0][1] < down[1][1]


def walks(planks: Iterable[Span], start: Point) -> dict[Point, tuple[Action, ...]]:
    """Return the shortest walk to each stump that these planks join to the start, nearest first."""
    ordered = sorted(planks)
    found: dict[Point, tuple[Action, ...]] = {start: ()}
    frontier = deque([start])
    while frontier:
        here = frontier.popleft()
        for a, b in ordered:
            if here != a and here != b:
                continue
            far = b if a == here else a
            if far not in found:
                found[far] = (*found[here], Action(Verb.WALK, far))
                frontier.append(far)
    return found


def moves_in(actions: Iterable[Action]) -> int:
    """Count the moves among some actions. Only laying a plank is a move."""
    return sum(verb == Verb.LAY for verb, _ in actions)


def name_of(point: Point) -> str:
    """Return a point's name on the board: a letter for its column, and its row from 1.

    >>> name_of((3, 1))
    'D2'
    """
    return f"{chr(ord('A') + point[0])}{point[1] + 1}"
