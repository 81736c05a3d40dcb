"""A level in play: moving in it, editing it, and letting the solver play."""

import json
from collections.abc import Callable
from functools import cached_property, partial

from game.levels.progress import Aid, Progress
from game.planks import intent
from game.planks.animation import Animation
from game.planks.jobs import Jobs
from game.planks.layout import CELL, camera_for
from game.planks.match import Act, Move, PlanksMatch, stands
from game.planks.own_levels import keep_own_level
from game.planks.stars import progress_key
from game.shell.controller import Controller, Export, Host, OpenInLab, Status
from game.shell.playback import Readout
from game.shell.sounds import Sound
from game.ui import theme
from game.ui.compass import step_within
from game.ui.layout import Point
from solvers.errors import BadInput, IllegalMove
from solvers.lab import Method, PlanksProblem, Ties
from solvers.planks import Action, Puzzle, State, Verb, built_in_puzzles, write_level
from solvers.planks.rules import walks
from solvers.wording import counted


class PlanksController(Controller[PlanksMatch]):
    def __init__(self, host: Host, match: PlanksMatch) -> None:
        super().__init__(host, match)
        self.level = match.state.level
        self.camera = camera_for(self.level)
        self.animation = Animation()
        self.jobs = Jobs(host.worker, self.playback, match)
        self.editing, self.tool = match.opens_in_editor, intent.Tool.BUILD
        self.keyed: Point = self.level.start  # the editor's cursor
        self._came_from = self.state.at
        self.changed(None)

    @property
    def state(self) -> State:
        return self.match.state.state

    @cached_property
    def progress(self) -> Progress:
        """Read on first use, since a notice about the file would not outlast the scene's start."""
        return Progress(PlanksMatch.game, self.host.notify)

    @property
    def next_puzzle(self) -> Puzzle | None:
        puzzle, puzzles = self.match.puzzle, built_in_puzzles()
        return puzzles[puzzle.number] if puzzle and puzzle.number < len(puzzles) else None

    # What a person can do

    def click(self, spot: Point) -> None:
        if self.jobs.watching:
            self.jobs.stop_watching()
        elif self.editing:
            self._attempt(partial(intent.edited, self.level, self.tool, spot))
        else:
            self._attempt(lambda: Act(intent.clicked(self.level, self.state, spot)))

    def push(self, direction: tuple[int, int], lifting: bool) -> None:
        self._attempt(lambda: Act((intent.pushed(self.level, self.state, direction, lifting),)))

    def lift_behind(self) -> None:
        """Lift the plank that was last crossed, or else any that ends here."""
        ways = walks(self.state.planks, self.state.at)
        beside = [far for far, way in ways.items() if len(way) == 1]
        far = self._came_from if self._came_from in beside or not beside else beside[0]
        self.play(Act((Action(Verb.LIFT, far),)))

    def move_cursor(self, arrow: str) -> None:
        """By half a square, so that it stops on each crossing and on each gap."""
        halves = round(2 * self.keyed[0]), round(2 * self.keyed[1])
        x, y = step_within(halves, arrow, 2 * self.level.width - 1, 2 * self.level.height - 1)
        self.keyed = x / 2, y / 2
        self.camera.reveal((x / 2 * CELL, y / 2 * CELL))

    def resize(self, width: int, height: int) -> None:
        self._attempt(partial(intent.resized, self.level, width, height))

    def toggle_editing(self) -> None:
        self.editing = not self.editing
        self.jobs.solving = False
        self.jobs.stop_watching()
        if self.editing and self.state != self.level.initial:
            self.play(self.level)
            self.host.notify("Editing starts the level afresh. Undo brings your position back.")
        elif not self.editing:
            self._list_level()

    def leave(self) -> None:
        if self.level != self.match.start.level:
            self._list_level()

    def _list_level(self) -> None:
        """It replaces only its own draft: a level that this match listed, and has built on."""
        match, listed = self.match, self.match.listed
        draft = listed.state.level if listed and listed in match.line[: match.cursor] else None
        if not match.puzzle and keep_own_level(self.level, draft, self.host.notify):
            match.listed = match.node

    def toggle_watching(self) -> None:
        ways = walks(self.state.planks, self.state.at)
        if self.level.goal in ways:
            self.host.notify("There is nothing to search for: you can walk to the diamond.")
        elif len(ways) == 1 and not self.state.carried:
            self.host.notify("There is nothing to search: no plank is within reach.")
        elif self.jobs.watching:
            self.jobs.stop_watching()
        else:
            self.jobs.watch()

    def go_on(self) -> None:
        if puzzle := self.next_puzzle:
            self.host.open(PlanksMatch(puzzle.level))
        else:
            self.new_game()

    def lab_question(self) -> Callable[[], OpenInLab]:
        position, method = self.match.state, Method(ties=Ties.LOWEST_H)
        return lambda: OpenInLab(
            self.subtitle(), PlanksProblem(position.level, position.state), method
        )

    def exports(self) -> list[Export]:
        text = json.dumps(write_level(self.level)) + "\n"
        return [Export(".json", "Level", text.encode)]

    def _attempt(self, meaning: Callable[[], Move]) -> None:
        try:
            move = meaning()
        except (IllegalMove, BadInput) as error:  # the second, from a level that breaks a rule
            self.refuse(str(error))
            return
        if move not in (Act(()), self.level):
            self.play(move)

    # The course of the game

    def changed(self, move: Move | None) -> None:
        position, shown = self.match.state, self.level
        self.level = position.level
        if (self.level.width, self.level.height) != (shown.width, shown.height):
            self.camera = camera_for(self.level)
        if isinstance(move, Act):
            before = self.match.before.state
            self.animation.add(self.level, before, move.actions)
            stood = stands(before.at, move.actions)
            self._came_from = stood[-2] if stood[1:] else self._came_from
            if position.solved and not position.by_solver:
                aid = Aid.HINTED if self.match.is_aided(self.match.node) else Aid.UNAIDED
                self.progress.note(progress_key(self.level), aid, position.moves)
        else:
            self.animation = Animation()
        self.jobs.solving &= isinstance(move, Act) and move.by_solver and not position.solved
        self.editing &= self.state == self.level.initial
        self.jobs.look()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.animation.queue:
            seconds *= self.host.settings.speed
            self.animation.advance(seconds * (self.playback.speed if self.jobs.solving else 1))
            self.host.redraw()
        held = self.animation.queue or self.host.asking
        if self.jobs.solving and not held and (rest := self.jobs.rest):
            self.play(Act(rest[:1], by_solver=True))

    # What the window says

    @property
    def finished(self) -> bool:
        return self.match.state.solved

    def sound_of(self, move: Move) -> Sound:
        walked = isinstance(move, Act) and all(verb is Verb.WALK for verb, _ in move.actions)
        return Sound.STEP if walked else Sound.PLACE

    def subtitle(self) -> str:
        if puzzle := self.match.puzzle:
            return f"{self.match.name} · {puzzle.name} · {puzzle.tier.lower()}"
        return f"{self.match.name} · {self.level.width} × {self.level.height}"

    def status(self) -> Status:
        jobs, position = self.jobs, self.match.state
        if self.editing:
            return Status("Editing: click the swamp to change it", theme.BEST)
        if position.solved:
            return Status(f"Solved in {counted(position.moves, 'move')}", theme.BEST)
        if jobs.search.answer:
            return Status("Replaying the search from your position", theme.ACCENT)
        if work := jobs.search.work or (jobs.solving and jobs.hint.work):
            return Status(work.words, theme.ACCENT, busy=True)
        if jobs.solving and jobs.rest:
            return Status("The solver is playing; [ and ] set its speed", theme.ACCENT)
        if position.state.carried:
            return Status("You are carrying a plank: choose a gap for it")
        return Status("Click a stump to walk there, or a plank to lift it")

    def readout(self) -> Readout:
        search, step = self.jobs.search.answer, self.playback.step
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
