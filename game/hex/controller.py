"""A game of Hex: who may move, when the computer does, and what is marked on the board."""

import math
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from game.hex import records
from game.hex.jobs import PHASES, Jobs, findings_of
from game.hex.judge import HexJudge
from game.hex.layout import Layout
from game.hex.match import HexMatch, HexNode, Player, alternatives, lost_on_time
from game.hex.study.marking import Mark, toggle_mark
from game.hex.study.variations import Variations
from game.shell.controller import Confirm, Controller, Export, Host, Status
from game.shell.job import Job
from game.shell.match import Assist
from game.shell.playback import Readout
from game.shell.sounds import Sound
from game.shell.verdict import Grade
from game.ui import theme
from game.ui.arrow_keys import step_within
from solvers import Limit
from solvers.errors import BadInput, IllegalMove
from solvers.hex import Ending, Place, Resign, SetUp, Stone, Swap, name_of
from solvers.hex.advisor import KERNELS
from solvers.hex.bots.characters import character_of
from solvers.hex.bots.play import playing, playing_quickly
from solvers.hex.clock import Clock
from solvers.hex.hexworld import write_link
from solvers.hex.routes import Route, shortest_route
from solvers.hex.rules import Cell, Move
from solvers.hex.sgf import read_marks, read_result
from solvers.wording import counted

_LEGEND = ("Visited", "Cursor", "Latest", "Best move")
_IDLE_LEGEND = ("", *_LEGEND[1:])  # with no search on show, nothing has been visited
_PAUSE = 0.45  # seconds before a quick computer answers, so that its move can be followed
_AIMS = {
    Stone.BLACK: "join the top edge to the bottom",
    Stone.WHITE: "join the left edge to the right",
}


class Overlay(StrEnum):
    """What is drawn over the board. Each value is the label of its button."""

    SWAPS = "Swaps"
    PLAIN = "Plain"
    LINKS = "Links"
    PATHS = "Paths"
    NUMBERS = "Numbers"
    HEAT = "Heat"


_ANALYSING = Overlay.SWAPS, Overlay.LINKS, Overlay.PATHS  # Heat only shows a hint that is on


@dataclass
class Options:
    """How the board is shown."""

    overlay: Overlay = Overlay.PLAIN
    diamond: bool = False  # whether the board is turned to stand on a corner


class WhoPlays(NamedTuple):
    """A request for the dialog that hands this side to a person or to the computer."""

    colour: Stone


class WhichGame:
    """A request for the dialog that lists the games of a collection."""


class OpenCourse:
    """A request to leave the game for the list of lessons and puzzles."""


class EditDetails:
    """A request for the dialog that edits the game's players, event, date and result."""


class HexController(Controller[HexMatch]):
    """The state and the actions of a game or a study of Hex, apart from how it is drawn."""

    def __init__(self, host: Host, match: HexMatch) -> None:
        super().__init__(host, match)
        self.options = Options()
        self.layout = Layout(match.setup.size)
        self.camera = self.layout.camera()
        self.jobs = Jobs(host.worker, self.playback, match)
        self.bot = Job(host.worker, playing, kernels=KERNELS, quick=playing_quickly)
        self.editing = False
        self.brush = Stone.BLACK  # what a click places while editing
        self.cursor_cell: Cell = (match.setup.size // 2,) * 2  # what the arrow keys have chosen
        self.numbers: dict[Cell, int] = {}  # the number of the move that placed each stone
        self.last_cell: Cell | None = None
        self.paths: dict[Stone, Route] = {}
        self.marks: list[tuple[str, Cell, str]] = []  # SGF's marks: property, cell and label
        self.marker: Mark | None = None  # what a click puts on the board, in place of a stone
        self.occasion = records.occasion(match.properties(match.line[0]))
        self._variations: Variations | None = None
        self._timed_node = match.node  # the node at which `match.spent` has been counted
        self.chain: list[Cell] = []  # the winning chain, once there is one
        self._waited = 0.0  # the seconds since the position changed
        self._offered: HexNode | None = None  # the move with which the computer offered to resign
        self._declined = False
        self._edit: HexNode | None = None  # the set-up made in this visit to the editor
        self.changed(None)

    @property
    def acting(self) -> bool:
        bot = self.match.player(self.match.state.to_move).bot
        return not self.match.over and (self.studying or not bot)

    @property
    def studying(self) -> bool:
        return self.match.setup.studying

    @property
    def overlays(self) -> list[Overlay]:
        """The overlays on offer. The swap map is only for the first stone and the answer to it.

        A game without the swap rule has no use for that map, but a study always offers it.
        """
        position, setup = self.match.state, self.match.setup
        opening = (position.swappable or not any(position.stones)) and not setup.handicap
        has_swaps = opening and (setup.swap or setup.studying)
        return [overlay for overlay in Overlay if has_swaps or overlay is not Overlay.SWAPS]

    @property
    def variations(self) -> Variations:
        """The layout of the tree of variations, which is made again when the tree has grown."""
        known = self._variations
        if not known or len(known.rows) != self.match.size + 1 or self.match.node not in known.rows:
            known = self._variations = Variations(self.match.line[0])
        return known

    @property
    def better_move(self) -> Cell | None:
        """The cell that should have been played, if the move on show is a blunder."""
        node = self.match.node
        before = node.parent and findings_of(node.parent).value
        return before.best if before and self.jobs.grade(node) is Grade.BLUNDER else None

    @property
    def resigning(self) -> Stone | None:
        """The side of a computer player whose offer to resign waits for an answer."""
        open_offer = self.match.node is self._offered and not self._declined
        return self.match.state.to_move.other if open_offer and self.acting else None

    def move_at(self, cell: Cell) -> Move | None:
        """Return the move that choosing this cell would make, or None if it would make none."""
        position = self.match.state
        if self.jobs.watching or self.marker:
            return None
        if self.editing:
            stone = Stone.EMPTY if position[cell] is self.brush else self.brush
            return None if stone is position[cell] else SetUp((Place(stone, cell),))
        if not self.acting:
            return None
        if position[cell]:
            return Swap(position.to_move) if self.match.may_swap and position.swappable else None
        return Place(position.to_move, cell)

    # What a person can do

    def choose(self, cell: Cell | None) -> None:
        """Act on a cell that was clicked: play, edit or mark there, or say why not."""
        move = self.move_at(cell) if cell else None
        if isinstance(move, SetUp):
            self.set_up(move)
        elif move:
            self.play(move)
        elif self.jobs.watching:
            self.jobs.toggle_watching()
        elif cell and self.marker:
            toggle_mark(self.match, cell, self.marker)
            self._update_markings()
            self.host.autosave()
        elif cell and not self.editing and self.acting:
            self.refuse(f"{name_of(cell)} is already taken")
        elif cell and not self.editing:
            self.host.notify("The game is over." if self.match.over else "It is not your turn.")

    def move_cursor(self, arrow: str) -> None:
        size = self.match.setup.size
        self.cursor_cell = step_within(self.cursor_cell, arrow, size, size)
        self.camera.reveal(self.layout.point(self.cursor_cell))

    def set_up(self, move: SetUp) -> None:
        """Make an edit of the board, merged with the others of this visit to the editor."""
        try:
            self.match.set_up(move, self._edit)
            self._edit = self.match.node
        except IllegalMove as error:
            self.refuse(str(error))
        self.refresh()

    def hand_over(self, colour: Stone, player: Player, person: str = "") -> None:
        """Give a side to another player. `person` is their id, if they are of this computer."""
        if not self.may_use(Assist.EDITING):
            return
        self.match.hand_over(colour, player, person)
        if player.bot:
            self.match.set_studying(False)
            self.marker = None
        self.refresh()

    def may_use(self, assist: Assist) -> bool:
        """Return whether some help may be used now. Either mark the game for it, or say why not."""
        if objection := self.match.help_objection:
            self.refuse(objection)
        else:
            self.note_assist(assist)
        return not objection

    def toggle_watching(self) -> None:
        if self.jobs.watching or self.may_use(Assist.ANALYSIS):
            self.jobs.toggle_watching()

    def toggle_studying(self) -> None:
        if not (self.studying or self.may_use(Assist.ANALYSIS)):
            return
        self.match.set_studying(not self.studying)
        self.jobs.pondering = self.studying
        self._variations = None
        self.marker = None
        self.refresh()

    def comment(self, text: str) -> None:
        self.match.node.comment = text
        self.host.autosave()

    def promote(self) -> None:
        """Make the line being followed the main line."""
        self.match.promote()
        self._variations = None
        self.host.autosave()

    def choose_marker(self, mark: Mark | None) -> None:
        """Make a click put this mark on the board. Choosing it again goes back to stones."""
        self.marker = None if mark is self.marker else mark
        if self.marker and self.editing:
            self.toggle_editing()
        if self.marker and self.options.overlay is Overlay.NUMBERS:  # numbers would hide the marks
            self.show(Overlay.PLAIN)

    def set_details(self, details: dict[str, str]) -> None:
        self.match.set_details(details)
        self.occasion = records.occasion(self.match.properties(self.match.line[0]))
        self.host.autosave()

    def ask_to_delete(self) -> None:
        """Ask whether to delete the variation on show, or the main line from this move on."""
        match = self.match
        start = match.variation_start()
        node = start or match.node
        if not (node.parent and node.move):
            return
        name = match.describe(node.parent.state, node.move)
        count = len(node.subtree())
        title = "Delete this variation?" if start else "Delete the main line from here?"
        more = f" and the {counted(count - 1, 'move')} after it" if count > 1 else ""
        words = f"{name}{more} will go, with any comments and marks there. This cannot be undone."
        self.host.ask(Confirm(title, words, "Delete", partial(self._delete, node)))

    def _delete(self, node: HexNode) -> None:
        self.match.delete(node)
        self._variations = None
        self.refresh()

    def step(self, moves: int) -> None:
        """Go forward along the line, or back, as far as it reaches."""
        self.go_to_move(max(0, min(self.match.length, self.match.cursor + moves)))

    def go_beside(self, step: int) -> None:
        """Go to the next variation (1) or the previous one (-1), at the latest fork."""
        for node in self.match.line[self.match.cursor : 0 : -1]:
            if node.parent and len(others := alternatives(node.parent)) > 1:
                self.go_to(others[(others.index(node) + step) % len(others)])
                return

    def go_to_move(self, cursor: int) -> None:
        self.go_to(self.match.line[cursor])

    def show(self, overlay: Overlay) -> None:
        """Switch to an overlay, if the game allows what it shows."""
        if overlay in _ANALYSING and not self.may_use(Assist.ANALYSIS):
            return
        self.options.overlay = overlay
        self._update_markings()

    def toggle_overlay(self, overlay: Overlay) -> None:
        self.show(Overlay.PLAIN if self.options.overlay is overlay else overlay)

    def turn_board(self) -> None:
        """Switch the board between its usual shape and a diamond."""
        self.options.diamond = not self.options.diamond
        self.layout = Layout(self.match.setup.size, self.options.diamond)
        self.camera = self.layout.camera()

    def toggle_editing(self) -> None:
        if not self.editing and (objection := self.match.help_objection):
            self.refuse(objection)
            return
        self.editing = not self.editing
        self._edit = None
        self.marker = None if self.editing else self.marker
        self.changed(None)

    def ask_to_resign(self) -> None:
        resign = partial(self.play, Resign(self.match.state.to_move))
        words = "Your opponent wins. You can still go back and try other moves afterwards."
        self.host.ask(Confirm("Resign?", words, "Resign", resign))

    def answer_offer(self, accept: bool) -> None:
        """Accept the computer's offer to resign, or play on."""
        if accept and (colour := self.resigning):
            self.play(Resign(colour))
        else:
            self._declined = True

    def copy_link(self) -> None:
        self.host.copy(write_link(self.match.record()), "A HexWorld link has been copied.")

    def open_game(self, index: int) -> None:
        """Leave this match for the game at this index of its collection."""
        try:
            self.host.open(records.other_game(self.match, index))
        except BadInput as error:
            self.refuse(f"game {index + 1} cannot be shown: {error}")

    def exports(self) -> list[Export]:
        return HexJudge(self.match).exports()

    # The course of the game

    def ask_bot(self) -> None:
        """Start the computer thinking about its move, if it has the side to move."""
        match = self.match
        if level := match.player(match.state.to_move).bot:
            limit = None
            left = match.time_left(match.state.to_move)
            if left is not None and (playouts := character_of(level).playouts):
                limit = Limit(Clock(left).allowance(match.state), playouts)
            self.bot.want(match.state, level, match.may_swap, match.setup.seed, limit)

    def leave(self) -> None:
        if self.match.spent:
            self.host.autosave()

    def refresh(self, move: Move | None = None) -> None:
        if self.match.node is not self._timed_node:
            self._timed_node = self.match.node
            self.match.spent = 0
        super().refresh(move)

    def changed(self, move: Move | None) -> None:
        match = self.match
        self._waited = 0.0
        self.bot.cancel()
        playable = not match.over and not self.editing
        thinking = playable and not self.acting and (match.at_end or move is not None)
        if thinking:
            self.ask_bot()
        self.jobs.position_changed(playable and not thinking)
        if isinstance(move, Swap):
            self.host.notify(f"{move.colour.name.title()} swapped, and took over the first stone.")
        self._update_markings()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.jobs.find_reason()
        self.jobs.check_mistakes()
        self._run_clock(seconds)
        self._waited += seconds * self.host.settings.speed
        held = self.jobs.watching or self.host.asking
        decision = self.bot.answer or self.bot.quick
        if decision and self._waited > _PAUSE and not held:
            self.bot.cancel()  # or a move that is refused would be tried in every frame
            if self.play(decision.move) and decision.lost:
                self._offer_to_resign()

    def _offer_to_resign(self) -> None:
        """Have the computer offer to resign: only to a person, and once in a line of play."""
        if self.acting and self._offered not in self.match.line[: self.match.cursor]:
            self._offered = self.match.node
            self._declined = False

    def _run_clock(self, seconds: float) -> None:
        """Charge this time to the player to move, who forfeits the game if it runs out.

        The clock starts with the first move, and stands still unless the game is waiting for one.
        """
        match = self.match
        mover = match.state.to_move
        thinking = self.acting or self.bot.solving
        paused = self.studying or self.editing or self.jobs.watching or self.host.asking
        live = match.at_end and match.state.turns and thinking and not paused
        left = match.time_left(mover) if live else None
        if left is None:
            return
        match.spent += min(seconds, left)
        if left <= seconds:
            match.spent += 1  # so that no rounding leaves a moment on it
            self.play(Resign(mover, forfeit=True))
        elif math.ceil(left) != math.ceil(left - seconds):
            self.host.redraw()

    def _update_markings(self) -> None:
        """Work out again what is drawn on the board: numbers, last move, paths, marks and links."""
        match = self.match
        position = match.state
        if self.options.overlay not in self.overlays:
            self.options.overlay = Overlay.PLAIN
        self.numbers = {}
        self.last_cell = None
        self.chain = position.winning_chain()
        for _, move, after in match.played():
            if isinstance(move, Place | Swap):
                cells = [move.cell] if isinstance(move, Place) else after.cells(max(after.stones))
                self.last_cell = cells[0]
                self.numbers[self.last_cell] = after.turns
            elif isinstance(move, SetUp) and move.stones:
                self.last_cell = None
                for _, cell in move.stones:
                    self.numbers.pop(cell, None)
        self.paths = {}
        if self.options.overlay is Overlay.PATHS and not position.winner:
            for colour in (Stone.BLACK, Stone.WHITE):
                if route := shortest_route(position, colour):
                    self.paths[colour] = route
        self.marks = list(dict.fromkeys(read_marks(match.properties(match.node), position.size)))
        if self.options.overlay is Overlay.LINKS:
            self.jobs.find_links()

    # What the window says

    @property
    def finished(self) -> bool:
        return self.match.state.winner is not None

    def sound_of(self, move: Move) -> Sound:
        if isinstance(move, Resign):
            return self.sound_of_ending()
        return Sound.SWAP if isinstance(move, Swap) else Sound.STONE

    def sound_of_ending(self) -> Sound:
        """Return the sound of a loss if the computer has beaten a person, and else of a win."""
        match = self.match
        victor = match.state.victor or match.state.to_move
        lost = match.player(victor).bot and not match.player(victor.other).bot
        return Sound.LOSS if lost else Sound.WIN

    @property
    def result_words(self) -> str:
        """The words that announce the winner of a finished game, such as "You win on time"."""
        position = self.match.state
        winner = self.match.player(position.victor or position.to_move).name
        how = "" if position.winner else " by resignation"
        move = self.match.node.move
        if isinstance(move, Resign) and move.forfeit and how:
            stated = read_result(self.match.properties(self.match.line[0]))
            late = lost_on_time(self.match.node) or (stated and stated.by is Ending.TIME)
            how = " on time" if late else " by forfeit"
        return ("You win" if winner == "You" else f"{winner} wins") + how

    def subtitle(self) -> str:
        return self.match.summary()

    def status(self) -> Status:
        match = self.match
        position = match.state
        name = match.player(position.to_move).name
        if self.jobs.flat.answer:
            return Status("Judging each move by random fills", theme.ACCENT)
        if self.editing:
            return Status("Editing: click the board to change it", theme.BEST)
        if better := self.better_move:
            return Status(f"A blunder: {name_of(better)} was better", theme.BAD)
        if position.victor:
            return Status(self.result_words, theme.BEST)
        if self.marker:
            return Status(f"Click a cell to add or remove a {self.marker.name.lower()}", theme.BEST)
        if self.resigning:
            return Status(f"{match.player(self.resigning).name} offers to resign", theme.BEST)
        if self.bot.work:
            return Status(f"{name} is thinking", theme.ACCENT, busy=True)
        if not self.acting:
            return Status(f"{name} is to move", theme.ACCENT)
        whose = "Your" if name == "You" else f"{name}’s"
        aim = _AIMS[position.to_move]
        if self.paths:
            needs = ", ".join(f"{c.name.title()} {path.needed}" for c, path in self.paths.items())
            return Status(f"Stones needed, counting bridges: {needs}")
        if self.studying:
            return Status(f"Move {position.turns + 1}: {position.to_move.name.title()} to play")
        if self.match.may_swap and position.swappable:
            aim = "play, or swap"
        if extra := match.is_extra_stone(position) and match.setup.handicap - position.turns:
            aim = f"place {extra + 1} stones in a row, and {aim}"
        return Status(f"{whose} turn: {aim}")

    def readout(self) -> Readout | None:
        if shown := self.jobs.flat.answer:
            fills = shown.after(self.playback.step // len(PHASES)).playouts
            counters = {"Fills": f"{fills:,}", "Candidates": str(len(shown.moves))}
            return Readout("Flat Monte Carlo", counters, _LEGEND)
        if self.studying:
            return None
        if self.jobs.showing_quick:
            return Readout("A quick hint, without looking ahead", None, _LEGEND)
        if analysis := self.jobs.analysis:
            counters = {
                "Positions": f"{analysis.playouts:,}",
                "Moves tried": str(sum(move.visits > 0 for move in analysis.moves)),
                "Depth": str(analysis.depth),
            }
            return Readout(f"Looking ahead, {analysis.seconds:.1f} s", counters, _LEGEND)
        if self.finished:
            return Readout("The game is over. Click any move to go back to it.", None, _IDLE_LEGEND)
        if self.match.help_objection:
            return None
        return Readout("To see how the computer thinks, press Hint or Watch.", None, _IDLE_LEGEND)
