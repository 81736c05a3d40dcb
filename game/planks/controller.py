"""A level in play: moving in it, editing it, and letting the solver play."""

import json
from collections.abc import Callable
from functools import cached_property, partial

from game.levels.progress_store import Aid, ProgressStore
from game.planks import user_input
from game.planks.animation import Animation
from game.planks.jobs import Jobs
from game.planks.layout import CELL, camera_for
from game.planks.match import ActionSequence, Move, PlanksMatch, stumps_visited
from game.planks.own_levels import keep_own_level
from game.planks.stars import progress_key
from game.shell.controller import Controller, Export, Host, OpenInLab, Status
from game.shell.playback import Readout
from game.shell.sounds import Sound
from game.ui import theme
from game.ui.arrow_keys import step_within
from game.ui.layout import Point
from solvers.errors import BadInput, IllegalMove
from solvers.lab import Method, PlanksProblem, Ties
from solvers.planks import Action, Puzzle, State, Verb, built_in_puzzles, write_level
from solvers.planks.rules import walks
from solvers.wording import counted


class PlanksController(Controller[PlanksMatch]):
    """The state and the actions of the plank swamp's screen."""

    def __init__(self, host: Host, match: PlanksMatch) -> None:
        super().__init__(host, match)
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

    @cached_property
    def progress(self) -> ProgressStore:
        """The player's best results.

        They are read on first use, since a notice about the file would be lost as the scene starts.
        """
        return ProgressStore(PlanksMatch.game, self.host.notify)

    @property
    def next_puzzle(self) -> Puzzle | None:
        """The built-in level after this one, or None if this is the last or is not built in."""
        puzzle = self.match.puzzle
        puzzles = built_in_puzzles()
        return puzzles[puzzle.number] if puzzle and puzzle.number < len(puzzles) else None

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
        """Add the level to the player's own list, unless it is built in.

        It replaces an earlier version only if this match saved that one, and has built on it.
        """
        match = self.match
        earlier = None
        if match.saved_node and match.saved_node in match.line[: match.cursor]:
            earlier = match.saved_node.state.level
        if not match.puzzle and keep_own_level(self.level, earlier, self.host.notify):
            match.saved_node = match.node

    def toggle_watching(self) -> None:
        """Start or stop watching A*, or say why there is nothing to search for."""
        walk_to = walks(self.state.planks, self.state.at)
        if self.level.goal in walk_to:
            self.host.notify("There is nothing to search for: you can walk to the diamond.")
        elif len(walk_to) == 1 and not self.state.carried:
            self.host.notify("There is nothing to search: no plank is within reach.")
        elif self.jobs.watching:
            self.jobs.stop_watching()
        else:
            self.jobs.watch()

    def open_next_level(self) -> None:
        """Open the next built-in level, or the list of levels if there is none."""
        if puzzle := self.next_puzzle:
            self.host.open(PlanksMatch(puzzle.level))
        else:
            self.new_game()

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
            if position.solved and not position.by_solver:
                aid = Aid.HINTED if self.match.is_aided(self.match.node) else Aid.UNAIDED
                self.progress.note(progress_key(self.level), aid, position.moves)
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
        if puzzle := self.match.puzzle:
            return f"{self.match.name} · {puzzle.name} · {puzzle.tier.lower()}"
        return f"{self.match.name} · {self.level.width} × {self.level.height}"

    def status(self) -> Status:
        jobs = self.jobs
        position = self.match.state
        if self.editing:
            return Status("Editing: click the swamp to change it", theme.BEST)
        if position.solved:
            return Status(f"Solved in {counted(position.moves, 'move')}", theme.BEST)
        if jobs.watched:
            return Status("Replaying the search from your position", theme.ACCENT)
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
        if not search and self.finished:
            return Readout("The level is solved. Restart it to watch a search.")
        if not search:
            return Readout("To watch A* search from where you stand, press Watch.")
        moves = search.solution.moves
        found = "none" if moves is None else counted(moves, "move")
        counters = {
            "Visited": f"{min(search.trace.first + step, search.solution.expanded):,}",
            "Frontier": f"{search.frontier_size(step):,}",
            "Best path": "…" if step < len(search) else found,
        }
        title = "The end of A*’s search" if search.trace.first else "A* from your position"
        return Readout(title, counters)
