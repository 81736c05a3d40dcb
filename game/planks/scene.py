"""A level on the table: playing it, editing it, and letting the solver play."""

import json
from collections.abc import Callable
from functools import partial

from game.planks import intent
from game.planks.animation import Animation
from game.planks.counsel import Counsel
from game.planks.intent import Tool
from game.planks.match import Act, Move, PlanksMatch
from game.planks.records import Records, keep_own_level
from game.planks.views.board import draw_board
from game.planks.views.panel import draw_panel
from game.planks.views.swamp import Swamp
from game.shell.controller import Export, Status
from game.shell.playback import Readout
from game.shell.scene import App, Game
from game.shell.sounds import Sound
from game.shell.window.legacy import Table
from game.ui import theme
from game.ui.compass import ARROWS, step_within
from game.ui.controls import Ui
from game.ui.layout import Box, Point
from solvers.errors import BadInput, IllegalMove
from solvers.planks import Action, Level, Puzzle, Verb, built_in_puzzles, write_level
from solvers.planks.rules import walks
from solvers.wording import counted


class PlanksTable(Table[PlanksMatch]):
    def __init__(self, app: App, game: Game, match: PlanksMatch) -> None:
        super().__init__(app, game, match)
        self.swamp, self.animation = Swamp(match.state.level), Animation()
        self.counsel = Counsel(app.channels, self.playback)
        self.editing, self.tool = match.opens_in_editor, Tool.BUILD
        self.keyed: Point = match.state.level.start  # the editor's cursor
        self._came_from = match.state.state.at
        self._kept: Level | None = match.state.level  # the version that an edit will replace
        self.changed(None)

    def shown(self) -> None:
        self.records = Records(self.app.notify)

    @property
    def next_puzzle(self) -> Puzzle | None:
        puzzle, puzzles = self.match.puzzle, built_in_puzzles()
        return puzzles[puzzle.number] if puzzle and puzzle.number < len(puzzles) else None

    # What a person can do

    def click(self, spot: Point) -> None:
        position = self.match.state
        if self.counsel.watching:
            self.counsel.stop_watching()
        elif self.editing:
            self._attempt(partial(intent.edited, position.level, self.tool, spot))
        else:
            self._attempt(lambda: Act(intent.clicked(position.level, position.state, spot)))

    def move_cursor(self, arrow: str) -> None:
        """By half a square, so that it stops on each crossing and on each gap."""
        level, (x, y) = self.match.state.level, self.keyed
        halves = round(2 * x), round(2 * y)
        x, y = step_within(halves, arrow, 2 * level.width - 1, 2 * level.height - 1)
        self.keyed = x / 2, y / 2
        self.swamp.reveal(self.keyed)

    def resize(self, width: int, height: int) -> None:
        self._attempt(partial(intent.resized, self.match.state.level, width, height))

    def toggle_editing(self) -> None:
        position, self.editing = self.match.state, not self.editing
        self.counsel.solving = False
        self.counsel.stop_watching()
        if self.editing and position.state != position.level.initial:
            self.play(position.level)
            self.app.notify("Editing starts the level afresh. Undo brings your position back.")
        elif not self.editing and not self.match.puzzle:
            self._kept = keep_own_level(position.level, self._kept, self.app.notify)

    def watch(self) -> None:
        level, state = self.match.state.level, self.match.state.state
        if level.goal in walks(state.planks, state.at):
            self.app.notify("There is nothing to search for: you can walk to the diamond.")
        elif len(walks(state.planks, state.at)) == 1 and not state.carried:
            self.app.notify("There is nothing to search: no plank is within reach.")
        else:
            self.counsel.toggle_watching()

    def go_on(self) -> None:
        if puzzle := self.next_puzzle:
            self.app.play(self.game, PlanksMatch(puzzle.level))
        else:
            self.new_game()

    def exports(self) -> list[Export]:
        text = json.dumps(write_level(self.match.state.level)) + "\n"
        return [Export(".json", "Level", text.encode)]

    def _push(self, direction: tuple[int, int], lifting: bool) -> None:
        level, state = self.match.state.level, self.match.state.state
        self._attempt(lambda: Act((intent.pushed(level, state, direction, lifting),)))

    def _lift_behind(self) -> None:
        """Lift the plank that was last crossed, or else any that ends here."""
        state = self.match.state.state
        beside = [far for far, way in walks(state.planks, state.at).items() if len(way) == 1]
        far = self._came_from if self._came_from in beside or not beside else beside[0]
        self._attempt(lambda: Act((Action(Verb.LIFT, far),)))

    def _attempt(self, meaning: Callable[[], Move]) -> None:
        try:
            move = meaning()
        except (IllegalMove, BadInput) as error:  # the second, from a level that breaks a rule
            self.refuse(str(error))
            return
        if move not in (Act(()), self.match.state.level):
            self.play(move)

    # The course of the game

    def changed(self, move: Move | None) -> None:
        position, puzzle = self.match.state, self.match.puzzle
        if isinstance(move, Act):
            before = self.match.before.state
            self.animation.add(position.level, before, move.actions)
            stood = [before.at, *(far for verb, far in move.actions if verb is Verb.WALK)]
            self._came_from = stood[-2] if stood[1:] else self._came_from
            if position.solved and not position.by_solver:
                self.records.note(position.level, position.moves)
        else:
            self.animation = Animation()
        self.counsel.solving &= isinstance(move, Act) and move.by_solver and not position.solved
        self.editing &= position.state == position.level.initial
        self._show_level(position.level)
        self.counsel.look(position, puzzle.par if puzzle else None)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.animation:
            seconds *= self.app.settings.speed
            self.animation.advance(seconds * (self.playback.speed if self.counsel.solving else 1))
            self.app.ui.animate()
        held = self.animation or self.app.dialogs
        if self.counsel.solving and not held and (rest := self.counsel.rest):
            self.play(Act(rest[:1], by_solver=True))

    def _show_level(self, level: Level) -> None:
        if (level.width, level.height) != (self.swamp.level.width, self.swamp.level.height):
            self.swamp = Swamp(level)
        self.swamp.level = level

    # Drawing

    @property
    def finished(self) -> bool:
        return self.match.state.solved

    def sound_of(self, move: Move) -> Sound:
        walked = isinstance(move, Act) and all(verb is Verb.WALK for verb, _ in move.actions)
        return Sound.STEP if walked else Sound.PLACE

    def subtitle(self) -> str:
        level, puzzle = self.match.state.level, self.match.puzzle
        about = (
            f"{puzzle.name} · {puzzle.tier.lower()}"
            if puzzle
            else f"{level.width} × {level.height}"
        )
        return f"{self.match.name} · {about}"

    def status(self) -> Status:
        counsel, position = self.counsel, self.match.state
        if self.editing:
            return Status("Editing: click the swamp to change it", theme.GOLD)
        if position.solved:
            return Status(f"Solved in {counted(position.moves, 'move')}", theme.GOLD)
        if counsel.search:
            return Status("Replaying the search from your position", theme.ACCENT)
        if counsel.watching or (counsel.solving and not counsel.rest):
            work = counsel.search_work if counsel.watching else counsel.work()
            return Status(work.words, theme.ACCENT, busy=True)
        if counsel.solving:
            return Status("The solver is playing; [ and ] set its speed", theme.ACCENT)
        if position.state.carried:
            return Status("You are carrying a plank: choose a gap for it")
        return Status("Click a stump to walk there, or a plank to lift it")

    def draw_table(self, ui: Ui, main: Box, side: Box) -> None:
        if not self.editing:
            ui.shortcut("Enter", self._lift_behind)
            for key, direction in ARROWS.items():
                ui.shortcut(key, partial(self._push, direction, False))
                ui.shortcut(f"Ctrl+{key}", partial(self._push, direction, True))
        draw_panel(ui, side, self)
        draw_board(ui, main, self)

    def readout(self) -> Readout:
        search, step = self.counsel.search, self.playback.step
        if self.editing:
            return Readout("To watch a search, go back to the game.")
        if not search and self.finished:
            return Readout("The level is solved. Restart it to watch a search.")
        if not search:
            return Readout("To watch A* search from where you stand, press Watch.")
        moves = search.solution.moves
        found = "none" if moves is None else counted(moves, "move")
        counters = {
            "Visited": f"{min(search.skipped + step, search.solution.expanded):,}",
            "Frontier": f"{search.frontier[step - 1] if step else 1:,}",
            "Best path": "…" if step < len(search) else found,
        }
        title = "The end of A*’s search" if search.skipped else "A* from your position"
        return Readout(title, counters)
