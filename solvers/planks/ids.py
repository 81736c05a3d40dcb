"""Converts plank states to and from the text ids that a trace uses."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solvers.planks.rules import Point, Span, State, name_of, span


def state_id(state: State) -> str:
    """Return a state's id: the walker's stump and then each plank, as in "A1 A1C1 C1C2"."""
    planks = (name_of(a) + name_of(b) for a, b in sorted(state.planks))
    return " ".join([name_of(state.at), *planks])


def state_with_id(id: str) -> State:
    """Parse an id into a state, without checking that the state belongs to any level."""
    points = [(ord(x) - ord("A"), int(y) - 1) for x, y in re.findall(r"([A-Z])([0-9]{1,2})", id)]
    at, *ends = points or [(-1, -1)]
    return State(at, frozenset(map(span, ends[::2], ends[1::2])))


class StateIds(Sequence[str]):
    """The ids of the states in a kernel's rows. Each is spelled out only when it is asked for."""

    def __init__(self, rows: NDArray[np.int16], spans: list[Span], stumps: list[Point]) -> None:
        self.rows = rows  # by state: each plank's span, then the walker's stump, as numbers
        self.spans = spans
        self._stumps = stumps

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return StateIds(self.rows[index], self.spans, self._stumps)
        return state_id(self.state(index))

    def state(self, index: int) -> State:
        """Return the state in one row."""
        *planks, walker = self.rows[index].tolist()
        return State(self._stumps[walker], frozenset(self.spans[number] for number in planks))
