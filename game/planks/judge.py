"""Tells the coach how to grade a move in the plank swamp, and how to hint at the best one."""

from collections.abc import Hashable, Iterable
from itertools import takewhile

from game.coach.judge import GameResult, Thinking
from game.coach.puzzle import Continuation, PuzzleHint, PuzzleJudge, PuzzleSolver
from game.planks.match import ActionSequence, PlanksMatch, describe_action, stumps_visited
from game.shell.history import AnyNode
from solvers import planks
from solvers.planks import Action, Algorithm, Level, State, Verb, watch
from solvers.planks.plain import is_small
from solvers.planks.rules import length, moves_in, name_of, span
from solvers.planks.solver import KERNELS, Cost, solving
from solvers.wording import sentence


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

    def hinting(self, position: State, came_from: None, quick: bool) -> Thinking[PuzzleHint]:
        found = yield from (watch.hinting_quickly if quick else watch.hinting)(
            self._level, position
        )
        if isinstance(found, str):
            return PuzzleHint.no_way(sentence(found), "No hint")
        if not found.actions:
            return PuzzleHint.no_way("No way of moving the planks reaches the diamond.")
        actions = found.actions
        walk = list(takewhile(lambda action: action.verb is Verb.WALK, actions))
        stump = stumps_visited(position.at, walk)[-1]
        move = {"actions": planks.write_actions(actions[: len(walk) + 1])}
        if len(walk) == len(actions):
            idea = "No plank need be moved any more."
            steps = idea, "Follow the planks to the diamond.", f"Walk to {name_of(stump)}."
            return PuzzleHint.of("The way is open", steps, stump, move)
        action = actions[len(walk)]
        size = length(span(stump, action.far))
        if action.verb is Verb.LIFT:
            title = "Fetch a plank" if walk else "Lift a plank"
            idea = f"A plank of length {size} is needed somewhere else."
        elif walk:
            title, idea = "Carry it on", "The plank in your hands belongs at another stump."
        else:
            title, idea = "Lay it here", "The plank in your hands belongs beside this stump."
        place = f"Look at the stump {name_of(stump)}, in the gold ring."
        words = describe_action(stump, action)
        if walk:
            words = f"walk to {name_of(stump)}, and {words}"
        return PuzzleHint.of(title, (idea, place, sentence(words)), stump, move)

    def _finding_actions(self, state: State) -> Thinking[tuple[Action, ...] | None]:
        """Find the actions of a best solution from a state, or None if there is none."""
        solution = yield from solving(self._level, state, Cost.MOVES, Algorithm.A_STAR)
        return solution.actions


class PlanksJudge(PuzzleJudge[PlanksMatch]):
    """Grades an attempt at a level by the number of planks laid."""

    kernels = KERNELS

    def hint_kernels(self, node: AnyNode) -> str | None:
        return None if is_small(node.state.level) else KERNELS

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
