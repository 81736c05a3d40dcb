"""A game of Hex: who may move, when the computer does, and what is marked on the board."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from game.hex.art import Layout
from game.hex.board import draw_board
from game.hex.counsel import BLUNDER, PHASES, Counsel
from game.hex.match import HexMatch
from game.hex.panel import draw_panel
from game.hex.setup import WhoPlays, paste_game
from game.hex.view import BoardView
from game.shell.dialogs import Message
from game.shell.picker import Export
from game.shell.playback import Readout
from game.shell.scene import Game
from game.shell.table import Table
from game.shell.topbar import Status
from game.ui import theme
from game.ui.compass import step_within
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.hex import Place, Resign, SetUp, Stone, Swap, name_of, write_link, write_sgf
from solvers.hex.advisor import KERNELS, playing
from solvers.hex.rules import Cell, Move

if TYPE_CHECKING:
    from game.shell.app import App

_BOT = "bot"
_LEGEND = ("Visited", "Cursor", "Latest", "Best move")
_PAUSE = 0.45  # seconds before a quick computer answers, so that its move can be followed
_AIMS = {
    Stone.BLACK: "join the top edge to the bottom",
    Stone.WHITE: "join the left edge to the right",
}


@dataclass
class Options:
    numbers: bool = False
    paths: bool = False
    diamond: bool = False


class HexTable(Table[HexMatch]):
    def __init__(self, app: App, game: Game, match: HexMatch) -> None:
        super().__init__(app, game, match)
        self.options, self.view = Options(), BoardView(Layout(match.setup.size))
        self.counsel = Counsel(app.worker, self.playback, match.setup.swap)
        self.editing, self.brush = False, Stone.BLACK
        self.keyed: Cell = (match.setup.size // 2,) * 2
        self.numbers: dict[Cell, int] = {}
        self.last_cell: Cell | None = None
        self.paths: dict[Stone, list[Cell]] = {}
        self.chain: list[Cell] = []
        self.list_is_stale = 0
        self._bot_move: Move | None = None
        self._waited = 0.0
        self.changed(None)

    @property
    def acting(self) -> bool:
        return not self.match.over and not self.match.player(self.match.state.to_move).bot

    @property
    def may_swap(self) -> bool:
        return self.match.setup.swap and self.match.state.turns < 2

    @property
    def better_move(self) -> Cell | None:
        """After a blunder, what the review would have played."""
        before, after = self.match.states[max(0, self.match.cursor - 1)], self.match.state
        blunder = (self.counsel.loss(before, after) or 0) >= BLUNDER
        return self.counsel.judgements[before].best if blunder else None

    # What a person can do

    def choose(self, cell: Cell | None) -> None:
        position = self.match.state
        if self.counsel.watching:
            self.toggle_watching()
        elif cell and self.editing:
            stone = Stone.EMPTY if position[cell] is self.brush else self.brush
            self.set_up(SetUp((Place(stone, cell),)))
        elif cell and not self.acting:
            self.app.notify("The game is over." if self.match.over else "It is not your turn.")
        elif cell and position[cell] and self.may_swap and position.swappable:
            self.play(Swap(position.to_move))
        elif cell:
            self.play(Place(position.to_move, cell))

    def move_cursor(self, arrow: str) -> None:
        size = self.match.setup.size
        self.keyed = step_within(self.keyed, arrow, size, size)
        self.view.camera.reveal(self.view.layout.point(self.keyed))

    def set_up(self, move: SetUp) -> None:
        self.match.set_up(move)
        self.refresh(None)

    def ask_who_plays(self, colour: Stone) -> None:
        self.app.show_dialog(WhoPlays(self.app, self.match, colour, partial(self.refresh, None)))

    def go_to(self, cursor: int) -> None:
        if cursor != self.match.cursor:
            self.match.cursor = cursor
            self.refresh(None)

    def follow(self, line: list[Move]) -> None:
        self.match.follow(line)
        self.refresh(None)

    def toggle_option(self, name: str) -> None:
        setattr(self.options, name, not getattr(self.options, name))
        if self.options.diamond != self.view.layout.diamond:
            self.view = BoardView(Layout(self.match.setup.size, self.options.diamond))
        self._mark()

    def toggle_editing(self) -> None:
        self.editing = not self.editing
        self.changed(None)

    def toggle_watching(self) -> None:
        self.counsel.toggle_watching(self.match.state)

    def ask_to_resign(self) -> None:
        resign = partial(self.play, Resign(self.match.state.to_move))
        words = "Your opponent wins. You can undo this."
        self.app.show_dialog(Message(self.app, "Resign?", words, ("Resign", resign)))

    def copy_link(self) -> None:
        self.app.copy(write_link(self.match.record()), "A HexWorld link has been copied.")

    def exports(self) -> list[Export]:
        return [Export(".sgf", "Record", lambda: write_sgf(self.match.record()).encode())]

    # The course of the game

    def ask_bot(self) -> None:
        position, setup = self.match.state, self.match.setup
        job = playing, position, self.match.player(position.to_move).bot, self.may_swap, setup.seed
        self.app.worker.start(_BOT, *job, done=partial(setattr, self, "_bot_move"), kernels=KERNELS)

    def changed(self, move: Move | None) -> None:
        match, self._bot_move, self._waited, self.list_is_stale = self.match, None, 0.0, 2
        self.app.worker.cancel(_BOT)
        playable = not match.over and not self.editing
        thinking = playable and not self.acting and (match.at_end or move is not None)
        if thinking:
            self.ask_bot()
        self.counsel.look(match.state if playable and not thinking else None, self.may_swap)
        if isinstance(move, Swap):
            self.app.notify(f"{move.colour.name.title()} swapped, and took over the first stone.")
        self._mark()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.counsel.update()
        self._waited += seconds * self.app.settings.speed
        held = self.counsel.watching or self.app.dialogs
        if self._bot_move and self._waited > _PAUSE and not held:
            self.play(self._bot_move)

    def _mark(self) -> None:
        match, position = self.match, self.match.state
        self.numbers, self.last_cell, self.chain = {}, None, position.winning_chain()
        for move, after in zip(match.moves[: match.cursor], match.states[1:], strict=False):
            if isinstance(move, Place | Swap):
                self.last_cell = (
                    move.cell if isinstance(move, Place) else after.cells(max(after.stones))[0]
                )
                self.numbers[self.last_cell] = after.turns
            elif isinstance(move, SetUp):
                self.last_cell = None
                self.numbers = {
                    c: n for c, n in self.numbers.items() if all(c != s.cell for s in move.stones)
                }
        colours = _AIMS if self.options.paths and not position.winner else ()
        self.paths = {
            colour: path for colour in colours if (path := position.shortest_path(colour))
        }

    # Drawing

    @property
    def finished(self) -> bool:
        return self.match.state.winner is not None

    @property
    def verdict(self) -> str:
        position = self.match.state
        winner = self.match.player(position.victor or position.to_move).name
        how = "" if position.winner else " by resignation"
        return ("You win" if winner == "You" else f"{winner} wins") + how

    def subtitle(self) -> str:
        return self.match.summary()

    def status(self) -> Status:
        match, position = self.match, self.match.state
        name = match.player(position.to_move).name
        if self.editing:
            return Status("Editing: click the board to change it", theme.GOLD)
        if self.counsel.demonstration:
            return Status("Judging each move by random fills", theme.ACCENT)
        if better := self.better_move:
            return Status(f"A blunder: {name_of(better)} was better", theme.BAD)
        if position.victor:
            return Status(self.verdict, theme.GOLD)
        if work := self.counsel.work(_BOT):
            words = f"{name} is thinking" if work.words == "Thinking" else work.words
            return Status(words, theme.ACCENT, busy=True)
        if not self.acting:
            return Status(f"{name} is to move", theme.ACCENT)
        whose, aim = "Your" if name == "You" else f"{name}’s", _AIMS[position.to_move]
        if self.paths:
            needs = (
                f"{c.name.title()} {sum(not position[cell] for cell in path)}"
                for c, path in self.paths.items()
            )
            aim = f"stones still needed: {', '.join(needs)}"
        if self.may_swap and position.swappable:
            aim = "play, or swap"
        return Status(f"{whose} turn: {aim}")

    def draw_table(self, ui: Ui, main: Box, side: Box) -> None:
        ui.shortcut("Ctrl+V", partial(paste_game, self.app, self.game))
        draw_board(ui, main, self)
        draw_panel(ui, side, self)

    def readout(self) -> Readout:
        if shown := self.counsel.demonstration:
            fills = shown.after(self.playback.step // len(PHASES)).playouts
            counters = {"Fills": f"{fills:,}", "Candidates": str(len(shown.moves))}
            return Readout("Flat Monte Carlo", counters, _LEGEND)
        if analysis := self.counsel.analysis:
            counters = {
                "Playouts": f"{analysis.playouts:,}",
                "Tried": str(sum(move.visits > 0 for move in analysis.moves)),
                "Depth": str(analysis.depth),
            }
            return Readout(f"Tree search, {analysis.seconds:.1f} s", counters, _LEGEND)
        if self.finished:
            return Readout("The game is over. Go back a move to watch a search.", None, _LEGEND)
        return Readout("To watch a search, press Hint or Watch.", None, _LEGEND)
