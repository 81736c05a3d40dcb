"""The actions that the screen has yet to play out, one after another."""

from collections import deque
from collections.abc import Iterable

from solvers.planks import Action, Level, State, Verb
from solvers.planks.rules import length

_SWING_SECONDS = 0.3  # for a lift or a lay
_WALK_SECONDS = 0.14  # for any walk, to which each cell of the plank adds `_SECONDS_A_CELL`
_SECONDS_A_CELL = 0.09


class Animation:
    """The walker's actions that have been made but not yet shown. It is true while any remain."""

    def __init__(self) -> None:
        self.queue: deque[tuple[State, Action]] = deque()  # each action, with the state before it
        self.share = 0.0  # how much of the first action has been shown, from 0 to 1

    def __bool__(self) -> bool:
        return bool(self.queue)

    def add(self, level: Level, state: State, actions: Iterable[Action]) -> None:
        """Queue actions that are made in turn from this state."""
        for action in actions:
            self.queue.append((state, action))
            state = level.play(state, action)

    def advance(self, seconds: float) -> None:
        """Let time pass, and drop each action that has been shown in full."""
        seconds *= 1 + len(self.queue) // 4  # Hurry, so as not to fall behind a quick player.
        while self.queue:
            state, (verb, far) = self.queue[0]
            walk = _WALK_SECONDS + _SECONDS_A_CELL * length((state.at, far))
            duration = walk if verb is Verb.WALK else _SWING_SECONDS
            self.share += seconds / duration
            if self.share < 1:
                return
            seconds = (self.share - 1) * duration
            self.share = 0.0
            self.queue.popleft()
