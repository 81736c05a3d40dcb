"""Playing actions out on screen, one after another."""

from collections import deque
from collections.abc import Iterable

from game.planks.views.swamp import Swamp
from game.ui.canvas import Canvas
from game.ui.layout import between, eased
from solvers.planks import Action, Level, State, Verb
from solvers.planks.rules import length, span

_SWING_SECONDS, _WALK_SECONDS, _SECONDS_A_CELL = 0.3, 0.14, 0.09


class Animation:
    def __init__(self) -> None:
        self._queue: deque[tuple[State, Action]] = deque()
        self._share = 0.0

    def __bool__(self) -> bool:
        return bool(self._queue)

    def add(self, level: Level, state: State, actions: Iterable[Action]) -> None:
        for action in actions:
            self._queue.append((state, action))
            state = level.play(state, action)

    def advance(self, seconds: float) -> None:
        seconds *= 1 + len(self._queue) // 4  # hurry, rather than fall behind a quick player
        while self._queue:
            state, (verb, far) = self._queue[0]
            walk = _WALK_SECONDS + _SECONDS_A_CELL * length((state.at, far))
            duration = walk if verb is Verb.WALK else _SWING_SECONDS
            self._share += seconds / duration
            if self._share < 1:
                return
            seconds, self._share = (self._share - 1) * duration, 0.0
            self._queue.popleft()

    def draw(self, canvas: Canvas, swamp: Swamp, still: bool) -> None:
        state, (verb, far) = self._queue[0]
        plank = span(state.at, far)
        if still:
            swamp.draw_pieces(canvas, state.planks)
            swamp.draw_walker(canvas, state.at, state.carried)
        elif verb is Verb.WALK:
            swamp.draw_pieces(canvas, state.planks)
            stride = (1, 0, -1, 0)[int(self._share * 4 * length(plank)) % 4]
            swamp.draw_walker(canvas, between(state.at, far, self._share), state.carried, stride)
        else:
            swamp.draw_pieces(canvas, state.planks - {plank})
            swamp.draw_walker(canvas, state.at, 0)
            down = eased(self._share if verb is Verb.LAY else 1 - self._share)
            swamp.draw_flying(canvas, length(plank), state.at, far, down)
