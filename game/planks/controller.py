"""A level in play: moving in it, editing it, and letting the solver play."""

import json
from collections.abc import Callable
from functools import partial

from game.levels.base_controller import PuzzleController
from game.planks import user_input
from game.planks.animation import Animation
from game.planks.jobs import Jobs
from game.planks.judge import PlanksJudge
from game.planks.layout import CELL, camera_for
from game.planks.match import ActionSequence, Move, PlanksMatch, stumps_visited
from game.planks.own_levels import keep_own_level
from game.shell.controller import Export, Host, OpenInLab, Status
from game.shell.playback import Readout
from game.shell.sounds import Sound
from game.ui import theme
from game.ui.arrow_keys import step_within
from game.ui.layout import Point
from solvers.errors import BadInput, IllegalMove
from solvers.lab import Method, PlanksProblem, Ties
from solvers.planks import Action, State, Verb, write_level
from solvers.planks.rules import walks
from solvers.wording import counted


class PlanksController(PuzzleController[PlanksMatch]):
    """The state and the actions of the plank swamp's screen."""

    def __init__(self, host: Host, match: PlanksMatch) -> None:
        super().__init__(host, match, PlanksJudge(match))
        self.level = match.state.level
        self.camera = camera_for(self.level)
        self.animation = Animation()
        self.jobs = Jobs(host.worker, self.playback, match)
        self.editing = match.opens_in_editor
        self.tool = user_input.EditorTool.BUILD
        self.editor_cursor: Point = self.level.start
        self._came_from = self.state.at  # the stump that the walker last left
        self.changed(None)

    @property
    def state(self) -> State:
        """Where the walker and the planks now are."""
        return self.match.state.state

    @property
    def solved_cost(self) -> int | None:
        return self.jobs.par

    @property
    def earns_result(self) -> bool:
        return not self.match.state.by_solver

    @property
    def showing_way(self) -> bool:
        return self.jobs.hinting

    def toggle_way(self) -> None:
        self.jobs.toggle_hints()

    # What a person can do

    def click(self, spot: Point) -> None:
        """Handle a click at a spot of the grid: stop watching, edit the level, or move."""
        if self.jobs.watching:
            self.jobs.stop_watching()
        elif self.editing:
            self._attempt(partial(user_input.level_after_click, self.level, self.tool, spot))
        else:
            self._attempt(
                lambda: ActionSequence(user_input.actions_for_click(self.level, self.state, spot))
            )

    def press_arrow(self, direction: tuple[int, int], lifting: bool) -> None:
        """Handle an arrow key: walk or lay a plank in that direction, or if `lifting`, lift one."""
        self._attempt(
            lambda: ActionSequence(
                (user_input.action_for_arrow(self.level, self.state, direction, lifting),)
            )
        )

    def lift_behind(self) -> None:
        """Lift the plank that was last crossed, or else any that ends here."""
        walk_to = walks(self.state.planks, self.state.at)
        beside = [far for far, walk in walk_to.items() if len(walk) == 1]
        far = self._came_from if self._came_from in beside or not beside else beside[0]
        self.play(ActionSequence((Action(Verb.LIFT, far),)))

    def move_cursor(self, arrow: str) -> None:
        """Move the editor's cursor half a square, so that it stops on each point and each gap."""
        halves = round(2 * self.editor_cursor[0]), round(2 * self.editor_cursor[1])
        x, y = step_within(halves, arrow, 2 * self.level.width - 1, 2 * self.level.height - 1)
        self.editor_cursor = x / 2, y / 2
        self.camera.reveal((x / 2 * CELL, y / 2 * CELL))

    def resize(self, width: int, height: int) -> None:
        """Change the level's size, or tell the person why it cannot be changed."""
        self._attempt(partial(user_input.resized, self.level, width, height))

    def toggle_editing(self) -> None:
        """Enter the editor, which restarts the level, or leave it, which saves the level."""
        self.editing = not self.editing
        self.close_hint()
        self.jobs.solving = False
        self.jobs.stop_watching()
        if self.editing and self.state != self.level.initial:
            self.play(self.level)
            self.host.notify("Editing starts the level afresh. Undo brings your position back.")
        elif not self.editing:
            self._save_own_level()

    def leave(self) -> None:
        if self.level != self.match.start.level:
            self._save_own_level()

    def _save_own_level(self) -> None:
        """Add the level to the player's own list, unless it is built in or the day's.

        It replaces an earlier version only if this match saved that one, and has built on it.
        """
        match = self.match
        earlier = None
        if match.saved_node and match.saved_node in match.line[: match.cursor]:
            earlier = match.saved_node.state.level
        given = match.is_daily or match.built_in
        if not given and keep_own_level(self.level, earlier, self.host.notify):
            match.saved_node = match.node

    def toggle_solving(self) -> None:
        """Start or stop the solver playing the level out, which counts as help."""
        self.note_help()
        self.close_hint()
        self.jobs.toggle_solving()

    def toggle_watching(self) -> None:
        """Start or stop watching A*. Once the diamond can be walked to, it searches from home."""
        state = self.state
        if self.level.goal in walks(state.planks, state.at):
            state = self.level.initial
        if self.jobs.watching:
            self.jobs.stop_watching()
        elif len(walks(state.planks, state.at)) == 1 and not state.carried:
            self.host.notify("There is nothing to search: no plank is within reach.")
        else:
            self.note_help()
            self.close_hint()
            self.jobs.watch(state)

    def lab_question(self) -> Callable[[], OpenInLab]:
        position = self.match.state
        method = Method(ties=Ties.LOWEST_H)
        return lambda: OpenInLab(
            self.subtitle(), PlanksProblem(position.level, position.state), method
        )

    def exports(self) -> list[Export]:
        text = json.dumps(write_level(self.level)) + "\n"
        return [Export(".json", "Level", text.encode)]

    def _attempt(self, make_move: Callable[[], Move]) -> None:
        """Play the move that a function works out, or show the rule that it says is broken.

        A move that would change nothing is not played.
        """
        try:
            move = make_move()
        except (IllegalMove, BadInput) as error:  # An invalid level raises `BadInput`.
            self.refuse(str(error))
            return
        if move not in (ActionSequence(()), self.level):
            self.play(move)

    # The course of the game

    def changed(self, move: Move | None) -> None:
        position = self.match.state
        shown = self.level
        self.level = position.level
        if (self.level.width, self.level.height) != (shown.width, shown.height):
            self.camera = camera_for(self.level)
        if isinstance(move, ActionSequence):
            before = self.match.before.state
            self.animation.add(self.level, before, move.actions)
            stood = stumps_visited(before.at, move.actions)
            if len(stood) > 1:
                self._came_from = stood[-2]
        else:
            self.animation = Animation()
        by_solver = isinstance(move, ActionSequence) and move.by_solver
        if position.solved or not by_solver:
            self.jobs.solving = False
        if self.state != self.level.initial:
            self.editing = False
        self.jobs.position_changed()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.animation:
            seconds *= self.host.settings.speed
            self.animation.advance(seconds * (self.playback.speed if self.jobs.solving else 1))
            self.host.redraw()
        if self.jobs.solving and not (self.animation or self.host.asking):
            actions = self.jobs.best_path
            if actions:
                self.play(ActionSequence(actions[:1], by_solver=True))

    # What the window says

    @property
    def finished(self) -> bool:
        return self.match.state.solved

    def sound_of(self, move: Move) -> Sound:
        if not isinstance(move, ActionSequence):
            return Sound.PLACE
        handled = [verb for verb, _ in move.actions if verb is not Verb.WALK]
        if not handled:
            return Sound.STEP
        return Sound.SPLASH if handled[-1] is Verb.LIFT else Sound.PLANK

    def subtitle(self) -> str:
        if level := self.match.built_in:
            return f"{self.match.name} · {level.name} · {level.pack.lower()}"
        return f"{self.match.name} · {self.level.width} × {self.level.height}"

    def status(self) -> Status:
        jobs = self.jobs
        position = self.match.state
        if self.editing:
            return Status("Editing: click the swamp to change it", theme.BEST)
        if jobs.watched:
            return Status("Replaying the search", theme.ACCENT)
        if position.solved:
            return Status(f"Solved in {counted(position.moves, 'move')}", theme.BEST)
        if work := jobs.search.work or (jobs.solving and jobs.hint.work):
            return Status(work.words, theme.ACCENT, busy=True)
        if jobs.solving and jobs.best_path:
            return Status("The solver is playing; [ and ] set its speed", theme.ACCENT)
        if position.state.carried:
            return Status("You are carrying a plank: choose a gap for it")
        return Status("Click a stump to walk there, or a plank to lift it")

    def readout(self) -> Readout:
        search = self.jobs.watched
        step = self.playback.step
        if self.editing:
            return Readout("To watch a search, go back to the game.")
        if not search:
            return Readout("To see how the computer searches for the diamond, press Watch.")
        moves = search.solution.moves
        found = "none" if moves is None else counted(moves, "move")
        counters = {
            "Visited": f"{min(search.trace.first + step, search.solution.expanded):,}",
            "Frontier": f"{search.frontier_size(step):,}",
            "Best path": "…" if step < len(search) else found,
        }
        title = "A* from your position" if search.start == self.state else "A* from home"
        return Readout("The end of A*’s search" if search.trace.first else title, counters)
