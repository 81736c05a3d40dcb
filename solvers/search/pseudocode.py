"""Each search's pseudocode. A line has a role, by which a trace knows the events that run it.

The words in braces depend on a method's settings, and the lab fills them in.
"""

from enum import Enum, auto
from typing import NamedTuple


class Role(Enum):
    """What a line of pseudocode does. A listing has at most one line for each."""

    ROUND = auto()  # sets the bound of a new round
    START = auto()
    LOOP = auto()  # tests whether to go on
    TAKE = auto()  # takes the node u from the frontier, or enters the call for it
    STALE = auto()  # tests whether u's entry has been replaced
    GOAL = auto()  # tests whether u is the goal
    NEIGHBOUR = auto()  # picks u's next neighbour v
    COST = auto()  # adds up the new way to v
    TEST = auto()  # tests that way against what is known of v
    BOUND = auto()  # tests that way against the bound
    UPDATE = auto()  # takes that way
    ADD = auto()  # puts v on the frontier, in the same step as `UPDATE`
    MEET = auto()  # joins that way to the other side's
    RETURN = auto()  # leaves the call for u
    FINISH = auto()  # ends with the best path that was seen
    FAIL = auto()  # ends with no path


class Line(NamedTuple):
    """One line of pseudocode."""

    role: Role
    indent: int
    text: str


Listing = tuple[Line, ...]

_RELAXATION = (
    Line(Role.COST, 2, "new = g[u] + cost(u, v)"),
    Line(Role.TEST, 2, "if {test}:"),
    Line(Role.UPDATE, 3, "g[v] = new, parent[v] = u"),
    Line(Role.ADD, 3, "{add}"),
)
_VISIT = (
    Line(Role.TAKE, 0, "define visit(u):"),
    Line(Role.GOAL, 1, "if u is the goal: stop with its path"),
    Line(Role.NEIGHBOUR, 1, "for each neighbour v:"),
)
_ROUND = (
    Line(Role.START, 1, "visit(start)"),
    Line(Role.FAIL, 1, "if nothing was cut off: no path"),
)
_RETURN = Line(Role.RETURN, 1, "return")

LOOP: Listing = (
    Line(Role.START, 0, "add the start, with g = 0"),
    Line(Role.LOOP, 0, "while the frontier is not empty:"),
    Line(Role.TAKE, 1, "u = remove {next}"),
    Line(Role.STALE, 1, "if that entry is stale: skip it"),
    Line(Role.GOAL, 1, "if u is the goal: return its path"),
    Line(Role.NEIGHBOUR, 1, "for each neighbour v:"),
    *_RELAXATION,
)
RECURSION: Listing = (
    Line(Role.START, 0, "visit(start)"),
    Line(Role.FAIL, 0, "{fail}"),
    *_VISIT,
    Line(Role.TEST, 2, "if v is not visited:"),
    Line(Role.UPDATE, 3, "parent[v] = u, visit(v)"),
    _RETURN,
)
DEEPENING_BY_DEPTH: Listing = (
    Line(Role.ROUND, 0, "for bound = 0, 1, 2, …:"),
    *_ROUND,
    *_VISIT,
    Line(Role.TEST, 2, "if {test}: skip v"),
    Line(Role.BOUND, 2, "elif depth + 1 > bound: cut v off"),
    Line(Role.UPDATE, 2, "else: visit(v)"),
    _RETURN,
)
DEEPENING_BY_F: Listing = (
    Line(Role.ROUND, 0, "for bound = h(start), then least f cut:"),
    *_ROUND,
    *_VISIT,
    Line(Role.COST, 2, "new = g[u] + cost(u, v)"),
    Line(Role.TEST, 2, "if {test}: skip v"),
    Line(Role.BOUND, 2, "elif new + h(v) > bound: cut v off"),
    Line(Role.UPDATE, 2, "else: g[v] = new, visit(v)"),
    _RETURN,
)
BOTH_ENDS: Listing = (
    Line(Role.START, 0, "add the start and the goal, at g = 0"),
    Line(Role.LOOP, 0, "while the two tops’ sum < best:"),
    Line(Role.TAKE, 1, "u = remove the lower top"),
    Line(Role.NEIGHBOUR, 1, "for each neighbour v, on u’s side:"),
    *_RELAXATION,
    Line(Role.MEET, 3, "lower best, if the sides meet at v"),
    Line(Role.FINISH, 0, "return the best path"),
)
