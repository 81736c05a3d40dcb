"""Tells the coach how to grade a move in the plank swamp, and how to hint at the best one."""

from collections.abc import Hashable, Iterable

from game.coach.judge import GameResult, Thinking
from game.coach.puzzle import Continuation, PuzzleJudge, PuzzleSolver
from game.planks.match import ActionSequence, PlanksMatch, describe_action
from game.shell.history import AnyNode
from solvers import planks
from solvers.planks import Action, Algorithm, Level, State, Verb
from solvers.planks.rules import length, moves_in, name_of, span
from solvers.planks.solver import KERNELS, Cost, solving


class _Solver(PuzzleSolver):
    """The exact solver of one level, as the coach asks it."""

    def __init__(self, level: Level) -> None:
        super().__init__(level.initial)
        self._level = level

    def solving(self, position: State) -> Thinking[Iterable[tuple[State, Continuation]]]:
        actions = yield from self._finding_actions(position)
        if actions is None:
            return []
        continuations = []
        for done, action in enumerate(actions):
            move = {"actions": planks.write_actions([action])}
            words = describe_action(position.at, action)
            continuations.append((position, Continuation(moves_in(actions[done:]), words, move)))
            position = self._level.play(position, action)
        return [*continuations, (position, Continuation(0))]

    def hinting(self, position: State, onward: Continuation) -> Thinking[tuple[str, str]]:
        actions = yield from self._finding_actions(position)
        for action in actions or ():
            place = f"Look at the stump {name_of(position.at)}."
            if action.verb is Verb.LAY:
                return "The plank in your hands has its place.", place
            if action.verb is Verb.LIFT:
                size = length(span(position.at, action.far))
                return f"A plank of length {size} is needed somewhere else.", place
            position = self._level.play(position, action)
        return "No plank need be moved any more.", "Follow the planks to the diamond."

    def _finding_actions(self, state: State) -> Thinking[tuple[Action, ...] | None]:
        """Find the actions of a best solution from a state, or None if there is none."""
        solution = yield from solving(self._level, state, Cost.MOVES, Algorithm.A_STAR)
        return solution.actions


class PlanksJudge(PuzzleJudge[PlanksMatch]):
    """Grades an attempt at a level by the number of planks laid."""

    kernels = KERNELS

    def position_at(self, node: AnyNode) -> State:
        state: State = node.state.state
        return state

    def puzzle_at(self, node: AnyNode) -> Hashable:
        return id(node.state.level)

    def new_solver(self, node: AnyNode) -> PuzzleSolver:
        return _Solver(node.state.level)

    def spent_at(self, node: AnyNode) -> float:
        return int(node.state.moves)

    def is_solved(self, node: AnyNode) -> bool:
        return bool(node.state.solved)

    def result(self, node: AnyNode) -> GameResult | None:
        by_solver = node.state.solved and node.state.by_solver
        return GameResult("The solver did it", (1,)) if by_solver else super().result(node)

    def is_puzzle_move(self, node: AnyNode) -> bool:
        return isinstance(node.move, ActionSequence)
