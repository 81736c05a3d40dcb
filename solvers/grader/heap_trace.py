"""The trace of a student's heap: its file, its first fault, and its steps for the lab to show."""

from typing import Annotated, Final, Literal, NamedTuple

import msgspec

from solvers.documents import convert, parse_json
from solvers.errors import BadInput
from solvers.files import MEGABYTE, decode
from solvers.grader.faults import Fault, FaultKind
from solvers.grader.heaps import HeapAttempt, fault_in, operation_line
from solvers.lab.heap_steps import HeapRecorder, Item, Recording, new_playground

FORMAT: Final = "frontier-heap-trace"
VERSION = 1
MAX_FILE_BYTES = MEGABYTE
_MAX_LENGTH = 1000  # operations, or keys in one array

_Key = Annotated[int, msgspec.Meta(ge=-(10**18), le=10**18)]
_Array = Annotated[list[_Key], msgspec.Meta(max_length=_MAX_LENGTH)]


class HeapTrace(msgspec.Struct):
    """Operations on a heap that starts empty, and the array that a program printed after each."""

    format: Literal["frontier-heap-trace"]
    version: int
    # A key to add, or None to remove
    operations: Annotated[list[_Key | None], msgspec.Meta(min_length=1, max_length=_MAX_LENGTH)]
    arrays: list[_Array]

    def array_before(self, index: int) -> list[int]:
        """Return the array that the operation with this index was given."""
        return self.arrays[index - 1] if index else []

    def first_fault(self) -> Fault | None:
        """Return the first array that is wrong or missing, as a fault, or None if none is."""
        for index, key in enumerate(self.operations):
            before = self.array_before(index)
            if key is None and not before:
                raise BadInput(f"operation {index + 1} removes from an empty heap")
            if index == len(self.arrays):
                words = f'The program printed no array after "{operation_line(key)}".'
                return Fault(FaultKind.WRONG_OUTPUT, words, index + 1)
            if fault := fault_in(before, key, self.arrays[index], index + 1):
                return fault
        return None


class HeapReplay(NamedTuple):
    """A trace's steps, and the index of the one that shows its fault, or else 0."""

    recording: Recording
    opening_step: int


def is_heap_trace(head: str) -> bool:
    """Return whether a file that begins with this text is a heap's trace."""
    return head.startswith("{") and f'"{FORMAT}"' in head


def write_heap_trace(attempt: HeapAttempt) -> bytes:
    """Return the trace file of an attempt, with its operations as far as any fault."""
    operations = attempt.problem.operations[: attempt.fault.step if attempt.fault else None]
    return msgspec.json.encode(HeapTrace(FORMAT, VERSION, list(operations), attempt.arrays))


def parse_heap_trace(data: bytes) -> HeapTrace:
    """Read a heap's trace. Raises `BadInput`."""
    trace = convert(parse_json(decode(data)), HeapTrace)
    if trace.version != VERSION:
        raise BadInput(f"this Frontier reads only version {VERSION} of a heap’s trace")
    if len(trace.arrays) > len(trace.operations):
        raise BadInput("it has more arrays than operations")
    return trace


def replay_of(trace: HeapTrace) -> HeapReplay:
    """Return a step for each array up to the first fault, then a correct heap's steps for it."""
    fault = trace.first_fault()
    right_count = fault.step - 1 if fault and fault.step else len(trace.operations)
    recorder = new_playground()
    for index in range(right_count):
        words = "The program prints this array, which is right."
        _show(recorder, trace.arrays[index], _heading(trace, index), words)
    if not fault:
        return HeapReplay(recorder.recording, 0)

    before, key = trace.array_before(right_count), trace.operations[right_count]
    printed = trace.arrays[right_count] if right_count < len(trace.arrays) else before
    _show(recorder, printed, f"{_heading(trace, right_count)} · The first fault", fault.words)
    opening_step = len(recorder.recording.steps) - 1
    words = f'This was the array before "{operation_line(key)}". A correct heap takes it from here.'
    _show(recorder, before, "The right way", words)
    if key is None:
        recorder.remove()
    else:
        recorder.add(Item(key))
    return HeapReplay(recorder.recording, opening_step)


def _heading(trace: HeapTrace, index: int) -> str:
    return f"Operation {index + 1}: {operation_line(trace.operations[index])}"


def _show(recorder: HeapRecorder, keys: list[int], heading: str, words: str) -> None:
    recorder.show([Item(key) for key in keys], heading, words)
