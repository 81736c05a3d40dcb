"""Naming the likely cause of a heap's fault, by finding a known mistake that leaves that array."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from solvers.grader.faults import FaultKind
from solvers.grader.heaps import HeapAttempt, fault_in

_NO_LIMIT = 64  # swaps, which no heap needs
_MAX_SPOILED = 2  # of a program's right arrays, that a mistake may get wrong and yet be blamed


class _Change(NamedTuple):
    """One operation, as a program carried it out."""

    before: list[int]
    key: int | None  # that was added, or None for a removal
    after: list[int]


def _without_root(keys: list[int]) -> list[int]:
    return [*keys[-1:], *keys[1:-1]] if len(keys) > 1 else []


def _both_children(slot: int, size: int) -> list[int]:
    return [2 * slot + 1, 2 * slot + 2]


@dataclass(frozen=True)
class _Mistake:
    """A faulty heap: how it differs from a correct one, and the sentence that says so."""

    cause: str
    less: Callable[[int, int], bool] = operator.lt
    parent: Callable[[int], int] = lambda slot: (slot - 1) // 2
    children: Callable[[int, int], list[int]] = _both_children  # given a slot and the size
    added: Callable[[list[int], int], list[int]] = lambda keys, key: [*keys, key]
    removed: Callable[[list[int]], list[int]] = _without_root
    rises: int = _NO_LIMIT  # the most swaps
    sinks: int = _NO_LIMIT
    highest_slot: int = 0  # that a key can rise to
    # That a key sinks to: the "lesser" or the "greater", or the "first" or "last" that is less
    child: str = "lesser"
    stops_at_tie: bool = False  # between two children
    stops_sinking: bool = True

    def result_of(self, change: _Change) -> list[int]:
        """Return the array that this heap would have left in a program's place."""
        before, key, _ = change
        return self.remove(before) if key is None else self.add(before, key)

    def add(self, before: list[int], key: int) -> list[int]:
        """Return the array after a key has been added."""
        keys = self.added(before, key)
        slot = len(keys) - 1
        for _ in range(self.rises):
            parent = self.parent(slot)
            if slot == 0 or parent < self.highest_slot or not self.less(keys[slot], keys[parent]):
                break
            keys[slot], keys[parent] = keys[parent], keys[slot]
            slot = parent
        return keys

    def remove(self, before: list[int]) -> list[int]:
        """Return the array after the root has been removed."""
        keys = self.removed(before)
        slot = 0
        for _ in range(self.sinks):
            children = [child for child in self.children(slot, len(keys)) if child < len(keys)]
            if not children:
                break
            first, last = children[0], children[-1]
            if self.stops_at_tie and first != last and keys[first] == keys[last]:
                break
            if self.child == "first":
                child = first if self.less(keys[first], keys[slot]) else last
            elif self.child == "last":
                child = last if self.less(keys[last], keys[slot]) else first
            else:
                is_last_less = self.less(keys[last], keys[first])
                child = last if is_last_less == (self.child == "lesser") else first
            if self.stops_sinking and not self.less(keys[child], keys[slot]):
                break
            keys[slot], keys[child] = keys[child], keys[slot]
            slot = child
        return keys


_MISTAKES = (
    _Mistake("It is a max-heap. The least key belongs at the root.", less=operator.gt),
    _Mistake(
        "Keys are compared as text, in which 10 comes before 9.", lambda a, b: str(a) < str(b)
    ),
    _Mistake("A new key never rises.", rises=0),
    _Mistake("A new key rises by one level at most.", rises=1),
    _Mistake("A new key never rises as far as the root.", highest_slot=1),
    _Mistake(
        "The parent of slot i is taken to be i / 2, not (i - 1) / 2.", parent=lambda i: i // 2
    ),
    _Mistake(
        "A key that is there already is dropped.",
        added=lambda keys, key: [*keys, key][: len({*keys, key})],
    ),
    _Mistake(
        "An unused slot is printed before the root.",
        added=lambda keys, key: [*(keys or [0]), key],
        rises=0,
    ),
    _Mistake("The key that fills the root never sinks.", sinks=0),
    _Mistake("A key sinks by one level at most.", sinks=1),
    _Mistake("A key sinks only to the left.", children=lambda i, _: [2 * i + 1]),
    _Mistake("A key sinks only to the right.", children=lambda i, _: [2 * i + 2]),
    _Mistake("A key sinks toward its greater child.", child="greater"),
    _Mistake("A key sinks to the left whenever it can, though the right is less.", child="first"),
    _Mistake("A key sinks to the right whenever it can, though the left is less.", child="last"),
    _Mistake("A key stops sinking where its two children are equal.", stops_at_tie=True),
    _Mistake("A key sinks to the bottom, even past greater keys.", stops_sinking=False),
    _Mistake(
        "A key does not sink to a left child that has no sibling.",
        children=lambda i, size: _both_children(i, size) if 2 * i + 2 < size else [],
    ),
    _Mistake(
        "The last slot is not looked at while a key sinks.",
        children=lambda i, size: [child for child in _both_children(i, size) if child < size - 1],
    ),
    _Mistake(
        "A right child in the last slot is not looked at while a key sinks.",
        children=lambda i, size: _both_children(i, size)[: 1 if 2 * i + 2 == size - 1 else 2],
    ),
    _Mistake(
        "The children of slot i are taken to be 2i and 2i + 1, not 2i + 1 and 2i + 2.",
        children=lambda i, _: [2 * i, 2 * i + 1],
    ),
    _Mistake(
        "The root is removed by shifting the array. Move the last key there, and sink it.",
        removed=lambda keys: keys[1:],
        sinks=0,
    ),
    _Mistake(
        "The root is removed by shifting the array. Move the last key there, and sink it.",
        removed=lambda keys: keys[1:],
    ),
    _Mistake("The last key is removed, and not the least.", removed=lambda keys: keys[:-1]),
    _Mistake(
        "The only key of a heap is put back after it is removed.",
        removed=lambda keys: _without_root(keys) or keys,
    ),
)


def likely_causes(attempts: Sequence[HeapAttempt]) -> list[str | None]:
    """Return the likely cause of each attempt's fault, or None if there is none, or none fits.

    The blame goes to the mistake that leaves the most of the program's wrong arrays, and then the
    most of its right ones. It must leave half of the wrong ones, and spoil few right ones.
    """
    kinds = FaultKind.WRONG_KEYS, FaultKind.NOT_A_HEAP
    wrong = {
        index: list(_changes(attempt))[-1]
        for index, attempt in enumerate(attempts)
        if attempt.fault and attempt.fault.kind in kinds
    }
    every = [change for attempt in attempts for change in _changes(attempt)]
    right = [change for change in every if change not in wrong.values()]
    likely = [
        mistake
        for mistake in (_MISTAKES if wrong else ())
        if 2 * _reproduced(mistake, [*wrong.values()]) >= len(wrong)
        and _spoiled(mistake, right) <= _MAX_SPOILED
    ]
    likely.sort(key=lambda each: (-_reproduced(each, [*wrong.values()]), -_reproduced(each, every)))
    causes: list[str | None] = [None] * len(attempts)
    for index, change in wrong.items():
        causes[index] = next((each.cause for each in likely if _reproduced(each, [change])), None)
    return causes


def _changes(attempt: HeapAttempt) -> Iterator[_Change]:
    return map(_Change, [[], *attempt.arrays], attempt.problem.operations, attempt.arrays)


def _reproduced(mistake: _Mistake, changes: Sequence[_Change]) -> int:
    """Count the changes that a faulty heap would make in just the same way."""
    return sum(change.after == mistake.result_of(change) for change in changes)


def _spoiled(mistake: _Mistake, changes: Sequence[_Change]) -> int:
    """Count the changes in which a faulty heap would leave a wrong array."""
    return sum(
        bool(fault_in(each.before, each.key, mistake.result_of(each), 0)) for each in changes
    )
