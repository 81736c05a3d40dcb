"""The problems for a student's heap, and the judging of its arrays.

Any array passes that holds the right keys with none less than its parent. Correct heaps differ in
how they break ties and in how they sink a key, and no array of that kind can give a wrong answer.
"""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

from solvers.grader.faults import Fault, FaultKind
from solvers.grader.output import lines_of, why_none
from solvers.wording import counted

_MAX_SHOWN = 16  # keys in a sentence
_MAX_LEVELS = 4  # of a tree that is drawn


@dataclass(frozen=True)
class HeapProblem:
    """Operations for a min-heap: a key to add, or None to remove. An empty heap is never asked."""

    name: str
    operations: tuple[int | None, ...]

    @property
    def text(self) -> str:
        """The problem as a program reads it."""
        return "".join(f"{operation_line(key)}\n" for key in self.operations)


def operation_line(key: int | None) -> str:
    """Return the line that asks a program to add a key, or with None to remove the least."""
    return "remove" if key is None else f"add {key}"


def _designed(name: str, operations: str) -> HeapProblem:
    """Make a problem from keys to add, with an x for each removal."""
    return HeapProblem(name, tuple(None if op == "x" else int(op) for op in operations.split()))


_DESIGNED = (
    _designed("rise", "3 2 1"),
    _designed("empty-again", "4 x 6 5 x x"),
    _designed("lone-child", "1 2 3 x"),
    _designed("sink-left", "1 2 3 4 x"),
    _designed("sink-right", "1 3 2 4 x"),
    _designed("right-parent", "1 5 2 6 3 4"),
    _designed("equal-keys", "2 2 3 1 1 2 x x x"),
    _designed("digits-and-signs", "10 9 0 100 -2 -11 x x x x"),
    _designed("rise-far", "9 8 7 6 5 4 3 2 1"),
    _designed("sink-far", "1 2 3 4 5 6 7 8 9 x x x"),
    _designed("sink-and-stop", "1 2 3 8 9 4 5 x"),
)


def heap_problems(seed: int = 0) -> list[HeapProblem]:
    """List the problems, the shortest first. The seed decides only the three longest."""
    chance = random.Random(seed)
    drawn = [
        _random_problem("many-ties", 16, 5, chance),
        _random_problem("mixed", 30, 99, chance),
        _random_problem("large", 96, 999, chance),
    ]
    return sorted([*_DESIGNED, *drawn], key=lambda problem: len(problem.operations))


def _random_problem(name: str, keys: int, highest: int, chance: random.Random) -> HeapProblem:
    """Make a problem that adds so many keys, with a removal after every fourth, and then drains."""
    operations: list[int | None] = []
    for count in range(1, keys + 1):
        operations.append(chance.randint(0, highest))
        if count % 4 == 0:
            operations.append(None)
    return HeapProblem(name, (*operations, *[None] * (keys - keys // 4)))


@dataclass
class HeapAttempt:
    """What a program did on one problem, up to and with its first fault."""

    problem: HeapProblem
    arrays: list[list[int]] = field(default_factory=list)  # after each operation
    fault: Fault | None = None
    has_ended: bool = False  # whether every array was right, so that only their number is in doubt

    @property
    def stops_at_only_key(self) -> bool:
        """Whether its arrays are right, and end just before the removal of a heap's only key."""
        is_removal = self.problem.operations[len(self.arrays) :][:1] == (None,)
        return self.has_ended and is_removal and len(self.arrays[-1]) == 1


def judge_heap(problem: HeapProblem, output: str) -> HeapAttempt:
    """Judge each array that a program has printed."""
    attempt = HeapAttempt(problem)
    operations = problem.operations
    arrays = [numbers for _, numbers in islice(lines_of(output, "heap"), len(operations) + 1)]
    if len(arrays) > len(operations) and not arrays[0]:
        words = "It prints an empty array before the first operation. Print one only after each."
        attempt.fault = Fault(FaultKind.WRONG_OUTPUT, words, 1)
        return attempt
    before: list[int] = []
    for step, numbers in enumerate(arrays, 1):
        if step > len(operations):
            words = f"It prints more arrays than the {len(operations)} operations ask for."
            attempt.fault = Fault(FaultKind.WRONG_OUTPUT, words, step)
            return attempt
        after = list(map(int, numbers))
        empties = operations[step - 1] is None and len(before) == 1
        if empties and after and len(arrays) < len(operations):
            words = 'It prints no array once the heap is empty. Print "heap" alone then.'
            attempt.fault = Fault(FaultKind.WRONG_OUTPUT, words, step)
            return attempt
        attempt.arrays.append(after)
        attempt.fault = fault_in(before, operations[step - 1], after, step)
        if attempt.fault:
            return attempt
        before = after
    attempt.has_ended = True
    printed = len(attempt.arrays)
    if printed < len(operations):
        words = f"It prints {counted(printed, 'array')} for {len(operations)} operations."
        words = words if printed else why_none(output, "heap")
        attempt.fault = Fault(FaultKind.WRONG_OUTPUT, words, printed + 1)
    return attempt


def fault_in(before: list[int], key: int | None, after: list[int], step: int) -> Fault | None:
    """Return what is wrong with the array that an operation has left, if anything is."""
    right = Counter(before[1:] if key is None else [*before, key])
    held = Counter(after)
    words = f'"{operation_line(key)}" turns {_shown(before)} into {_shown(after)}'
    if lost := right - held:
        return Fault(FaultKind.WRONG_KEYS, f"{words}, which has lost a {min(lost)}.", step)
    if extra := held - right:
        return Fault(FaultKind.WRONG_KEYS, f"{words}, which has a {min(extra)} too many.", step)
    for child in range(1, len(after)):
        parent = (child - 1) // 2
        if after[child] < after[parent]:
            words += (
                f", where the {after[child]} in slot {child} is less than its parent, the "
                f"{after[parent]} in slot {parent}."
            )
            return Fault(FaultKind.NOT_A_HEAP, words, step)
    return None


def as_tree(keys: Sequence[int]) -> str:
    """Draw an array as a tree of up to four levels, with each key above its children.

    >>> print(as_tree([1, 5, 2, 3]))
         1
      5     2
     3
    """
    levels = min(len(keys).bit_length(), _MAX_LEVELS)
    cell = max(len(str(key)) for key in [0, *keys]) + 2
    rows = []
    for level in range(levels):
        width = cell << (levels - 1 - level)
        row = keys[(1 << level) - 1 : (2 << level) - 1]
        rows.append("".join(f"{key:^{width}}" for key in row).rstrip())
    return "\n".join(rows)


def _shown(keys: Sequence[int]) -> str:
    more = " ..." if len(keys) > _MAX_SHOWN else ""
    return f"[{' '.join(map(str, keys[:_MAX_SHOWN]))}{more}]"
