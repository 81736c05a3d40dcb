"""What can be wrong with a search, a heap, or the program that runs one."""

from enum import StrEnum
from typing import NamedTuple


class FaultKind(StrEnum):
    """A kind of fault, by the name that it has in JSON and CSV."""

    UNKNOWN_NODE = "unknown-node"
    NO_SUCH_EDGE = "no-such-edge"
    NOT_ON_FRONTIER = "not-on-frontier"
    EXPANDED_AGAIN = "expanded-again"
    OUT_OF_ORDER = "out-of-order"
    WRONG_COST = "wrong-cost"
    PAST_GOAL = "past-goal"
    STOPPED_EARLY = "stopped-early"
    WRONG_PATH = "wrong-path"
    NOT_BEST_PATH = "not-best-path"
    H_TOO_HIGH = "h-too-high"

    WRONG_KEYS = "wrong-keys"
    NOT_A_HEAP = "not-a-heap"

    WRONG_OUTPUT = "wrong-output"
    CRASH = "crash"
    TIMEOUT = "timeout"
    FLOOD = "flood"
    NOT_RUN = "not-run"


class Fault(NamedTuple):
    """The first step that no correct program could take."""

    kind: FaultKind
    words: str
    # Counted from 1: a search's expansion, or a heap's operation. A generated node belongs to the
    # expansion before it, and the ending is one step after the last.
    step: int | None
