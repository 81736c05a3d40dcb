"""The actions that the screen has yet to play out, one after another."""

from collections import deque
from collections.abc import Iterable

from solvers.planks import Action, Level, State, Verb
from solvers.planks.rules import length

_SWING_SECONDS, _WALK_SECONDS, _SECONDS_A_CELL = 0.3, 0.14, 0.09


class Animation:
    def __init__(self) -> None:
        self.queue: deque[tuple[State, Action]] = deque()
        self.share = 0.0  # of the first action, that has been played

    def add(self, level: Level, state: State, actions: Iterable[Action]) -> None:
        for action in actions:
            self.queue.append((state, action))
            state = level.play(state, action)

    def advance(self, seconds: float) -> None:
        seconds *= 1 + len(self.queue) // 4  # hurry, rather than fall behind a quick player
        while self.queue:
            state, (verb, far) = self.queue[0]
            walk = _WALK_SECONDS + _SECONDS_A_CELL * length((state.at, far))
            duration = walk if verb is Verb.WALK else _SWING_SECONDS
            self.share += seconds / duration
            if self.share < 1:
                return
            seconds, self.share = (self.share - 1) * duration, 0.0
            self.queue.popleft()
