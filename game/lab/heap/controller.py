"""The state and the actions of a heap that is stepped through, and of the one to play with."""

import math
import random
import re
from collections.abc import Callable
from typing import NamedTuple

from game.shell.playback import Playback
from solvers.lab.heap_steps import Item, Recording, Step, StepKind, new_playground
from solvers.search.frontiers import heap_faults

MAX_KEYS = 31  # five levels
MAX_STEPS = 20_000
_MAX_KEY = 99_999
_STEPS_A_SECOND = 0.8
_QUIZ_KEYS = 9  # about how many the playground's quiz keeps in the heap


class Feedback(NamedTuple):
    """What is said of an answer to the quiz."""

    words: str
    is_right: bool


class HeapStepper:
    """A recording of a heap's steps, with its playback and its quiz.

    The quiz stops wherever an item is about to be compared, and asks where it goes.
    """

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.playback = Playback()
        self.playback.load(len(recording.steps) - 1, _STEPS_A_SECOND)
        self.playback.seek(0)
        self.quizzing = False
        self.feedback: Feedback | None = None  # on the last answer, until the quiz goes on
        self.asked = self.right = 0
        self._shown: tuple[int, list[Item], list[int]] | None = None  # a step, its items and faults

    @property
    def step(self) -> Step:
        """The step on show."""
        return self.recording.steps[self.playback.step]

    @property
    def items(self) -> list[Item]:
        """The heap's array at the step on show."""
        return self._state()[1]

    @property
    def faults(self) -> list[int]:
        """The slots that break the heap property at the step on show."""
        return self._state()[2]

    def _state(self) -> tuple[int, list[Item], list[int]]:
        index = self.playback.step
        if not self._shown or self._shown[0] != index:
            items = self.recording.items_after(index)
            self._shown = index, items, heap_faults([item.priority for item in items])
        return self._shown

    def seek_row(self, row: int) -> None:
        """Go to the first step that a search's heap takes at this row of its trace, or after it."""
        steps = self.recording.steps
        self.playback.seek(next((n for n, step in enumerate(steps) if step.row >= row), len(steps)))

    # The quiz

    @property
    def is_asking(self) -> bool:
        """Whether the quiz waits to be told where the item that is being sifted goes next."""
        return self.quizzing and self.recording.decision_after(self.playback.step) is not None

    @property
    def answers(self) -> dict[str, int]:
        """The slots to which the item that is being sifted could go, its own included, by title."""
        slot = self.step.slots[0]
        slots = {"Its parent": (slot - 1) // 2, "Left child": 2 * slot + 1}
        slots |= {"Right child": 2 * slot + 2, "It stays": slot}
        return {title: each for title, each in slots.items() if 0 <= each < len(self.items)}

    def set_quiz(self, on: bool) -> None:
        """Start the quiz at the next question, or end it and stay at its step."""
        self.quizzing = on
        self.feedback = None
        self.playback.playing = False
        if on:
            self.asked = self.right = 0
            if not self.is_asking:
                self.go_on()

    def answer(self, slot: int | None) -> None:
        """Mark the answer that the item goes to this slot. With None, only show the right one."""
        deciding = self.recording.decision_after(self.playback.step)
        if not self.quizzing or deciding is None:
            return
        steps = self.recording.steps
        following = steps[deciding + 1]
        right = following.slots[0] if following.kind is StepKind.SWAP else self.step.slots[0]
        reasons = " ".join(step.words for step in steps[self.playback.step + 1 : deciding + 1])
        verdict = ""
        if slot is not None:
            self.asked += 1
            self.right += slot == right
            verdict = "Right. " if slot == right else "No. "
        self.feedback = Feedback(verdict + reasons, slot in (None, right))
        self.playback.seek(deciding)

    def go_on(self) -> None:
        """Show the answer if a question is open, or else go to the next question."""
        if self.is_asking:
            self.answer(None)
            return
        self.feedback = None
        while not self.is_asking and (not self.playback.finished or self._lengthen()):
            self.playback.nudge(1)
        self.quizzing = self.is_asking

    def go_back(self) -> None:
        """Go back to the last question, if there is one."""
        earlier = range(self.playback.step - 1, -1, -1)
        questions = (n for n in earlier if self.recording.decision_after(n) is not None)
        if (index := next(questions, None)) is not None:
            self.feedback = None
            self.playback.seek(index)

    def _lengthen(self) -> bool:
        """Add steps for the quiz to ask about, and return whether there are any."""
        return False


class HeapPlayground(HeapStepper):
    """A heap of a person's own keys. Each action adds its steps to the end, and plays them."""

    def __init__(self, refuse: Callable[[str], object], seed: int) -> None:
        self._recorder = new_playground()
        self._refuse = refuse
        self._chance = random.Random(seed)
        super().__init__(self._recorder.recording)

    @property
    def why_not_add(self) -> str | None:
        """The reason why no key can be added, or None if one can."""
        if len(self._recorder.items) >= MAX_KEYS:
            return f"This heap holds up to {MAX_KEYS} keys"
        return self._why_not_a_heap

    @property
    def why_not_remove(self) -> str | None:
        """The reason why no key can be removed, or None if one can."""
        return self.why_not_test or self._why_not_a_heap

    @property
    def why_not_test(self) -> str | None:
        """The reason why there is nothing to test or to heapify, or None if there is."""
        return None if self._recorder.items else "The heap is empty"

    @property
    def _why_not_a_heap(self) -> str | None:
        return None if self._recorder.is_heap else "The array is not a heap, so heapify it first"

    def add(self, typed: str) -> bool:
        """Add each key that was typed, or with none a random one. Returns whether it did."""
        keys = self._parse(typed, MAX_KEYS - len(self._recorder.items))
        if keys is None:
            return False
        first = self._make_room()
        for key in keys or [self._random_key()]:
            self._recorder.add(Item(key))
        self._play_from(first)
        return True

    def arrange(self, typed: str) -> bool:
        """Make the array the keys that were typed, or with none random ones, in that order."""
        keys = self._parse(typed, MAX_KEYS)
        if keys is not None:
            items = [Item(key) for key in keys or self._chance.sample(range(1, 100), _QUIZ_KEYS)]
            self._do(lambda: self._recorder.arrange(items))
        return keys is not None

    def remove(self) -> None:
        """Remove the least key."""
        self._do(self._recorder.remove)

    def heapify(self) -> None:
        """Make the array a heap."""
        self._do(self._recorder.heapify)

    def test(self) -> None:
        """Test the heap property, one slot at a time."""
        self._do(self._recorder.test)

    def clear(self) -> None:
        """Empty the heap. Its earlier steps can still be looked at."""
        self._do(lambda: self._recorder.arrange([]))

    def _do(self, operation: Callable[[], None]) -> None:
        first = self._make_room()
        operation()
        self._play_from(first)

    def _make_room(self) -> int:
        """Forget the oldest steps if there are too many, and return the index of the next."""
        if len(self.recording.steps) > MAX_STEPS:
            items = self._recorder.items
            self._recorder = new_playground()
            self._recorder.arrange(items)
            self.recording, self._shown = self._recorder.recording, None
        return len(self.recording.steps)

    def _play_from(self, first: int) -> None:
        self.playback.load(len(self.recording.steps) - 1, _STEPS_A_SECOND)
        self.playback.seek(first)
        self.playback.playing = not self.playback.finished and not self.quizzing

    def _lengthen(self) -> bool:
        recorder = self._recorder
        if not recorder.is_heap:
            self.heapify()
        elif len(recorder.items) + self._chance.uniform(-4, 4) < _QUIZ_KEYS:
            self.add("")
        else:
            self.remove()
        self.playback.nudge(-1)  # the quiz goes on by a step
        return True

    def _random_key(self) -> float:
        used = {item.key for item in self._recorder.items}
        return self._chance.choice([key for key in range(1, 100) if key not in used])

    def _parse(self, typed: str, room: int) -> list[float] | None:
        """Return the keys in a text, or else tell the person what is wrong and return None."""
        try:
            keys = [float(word) for word in re.split(r"[\s,;]+", typed.replace("−", "-")) if word]
        except ValueError:
            keys = [math.nan]
        if not all(abs(key) <= _MAX_KEY for key in keys):
            self._refuse(f"type numbers of up to {_MAX_KEY:,}, with spaces between them")
        elif max(1, len(keys)) > room:
            self._refuse(f"this heap holds up to {MAX_KEYS} keys")
        else:
            return keys
        return None
