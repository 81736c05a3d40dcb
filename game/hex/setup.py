"""Choosing the board and the players for a new game."""

from contextlib import suppress
from functools import partial

import pygame

from game.hex.layout import Layout
from game.hex.match import HexMatch, Player, Setup, contest_of, most_handicap
from game.hex.records import read_record
from game.hex.views import swaps
from game.hex.views.marks import BoardView
from game.players.dialogs.options import labelled_row
from game.players.lineup import Seated
from game.players.new_game import NewGameScene
from game.players.views.cards import BoardCard, draw_icon_picture
from game.shell.dialogs.dialog import Dialog, Message
from game.shell.dialogs.waiting import ReadingDialog
from game.shell.match import AnyMatch, Contest
from game.shell.scene import App, Game
from game.shell.window.topbar import Tool
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.layout import Box
from game.ui.scroll import Column
from solvers.errors import BadInput
from solvers.hex import Position
from solvers.hex.record import MAX_FILE_BYTES
from solvers.hex.rules import MAX_SIZE, MIN_SIZE
from solvers.wording import counted, sentence

_DEFAULT_SETUP = Setup(Player(""), Player(""))
# The sizes that have a card on the screen itself, with their captions. The rest are under More.
_FEATURED = {9: "A quick game", 11: "The classic", 13: "A long game"}
_LESSON_PICTURE = Position.empty(5).after("c3", "c2", "d2", "b4", "d1", "a4", "c4", "e3", "c5")
_CLOCKS: dict[tuple[float, float] | None, str] = {None: "None"}
_CLOCKS |= {
    (60 * minutes, increment): f"{minutes} min + {increment} s"
    for minutes, increment in ((3, 2), (5, 3), (10, 5), (30, 15))
}


def paste_game(app: App, game: Game) -> None:
    """Open the HexWorld link or SGF text on the clipboard, or say why that cannot be done."""
    text = ""
    with suppress(pygame.error):  # some systems have no clipboard
        text = pygame.scrap.get_text()
    reading = app.disk.thread.submit(_pasted, text)

    def finish() -> None:
        try:
            app.play(game, reading.result())
        except BadInput as error:
            app.show_dialog(Message(app, "The clipboard cannot be opened", sentence(str(error))))

    ReadingDialog(
        app, "Opening the clipboard", "Reading the game", reading, finish
    ).show_unless_quick()


def _pasted(text: str) -> HexMatch:
    """Return the match for the clipboard's text. Raises `BadInput`."""
    if not text.strip() or len(text) > MAX_FILE_BYTES:
        raise BadInput("first copy a HexWorld link, or the text of an SGF file")
    return read_record(text)


class NewGame(NewGameScene):
    """Hex's screen for a new game. It starts from the game that was last open.

    `opponent` is the id of a character to play in place of that game's.
    """

    board_question = "Which board?"
    invitation = "Each is a little stronger than the last. Options can give you a head start."
    undo_label = "Allow undo"
    seed_tip = "The same number gives the same replies"
    options_height = 464

    def __init__(self, app: App, game: Game, opponent: str | None = None) -> None:
        super().__init__(app, game, most_seats=2)
        last = _DEFAULT_SETUP
        if isinstance(earlier := getattr(app.scene, "match", None), HexMatch):
            last = earlier.setup
            if not last.source:  # the players of a record are not at this computer
                self.restore(_seats_of(earlier))
        if opponent:
            self.lineup.choose_only(opponent)
        self.size = last.size
        self.hints = last.hints
        self.free_undo = last.free_undo
        self._swap = last.swap
        self._clock = last.clock
        self._handicap = last.handicap
        self._views: dict[int, BoardView] = {}  # of the cards' pictures, by size

    def board_cards(self) -> list[BoardCard]:
        lessons = partial(self.app.start, self._game, course=True)
        picture = partial(self._draw_picture, _LESSON_PICTURE)
        row = [BoardCard("Learn to play", "Lessons and puzzles", picture, lessons, key="K")]
        for size, caption in _FEATURED.items():
            picture = partial(self._draw_picture, Position.empty(size))
            choose = partial(setattr, self, "size", size)
            row.append(BoardCard(f"{size} × {size}", caption, picture, choose, size == self.size))
        more = partial(self.app.show_dialog, _MoreSizes(self.app, self))
        if self.size in _FEATURED:
            picture = partial(draw_icon_picture, "layout-grid")
            return [*row, BoardCard("More…", "Any size from 3 to 19", picture, more, key="X")]
        picture = partial(self._draw_picture, Position.empty(self.size))
        return [
            *row,
            BoardCard("More…", f"{self.size} × {self.size}", picture, more, True, key="X"),
        ]

    def _draw_picture(self, position: Position, ui: Ui, box: Box) -> None:
        """Draw a board and its stones on a card, without letters."""
        if position.size not in self._views:
            self._views[position.size] = BoardView(Layout(position.size))
        view = self._views[position.size]
        view.draw_board(ui, box, lettered=False)
        view.draw_stones(ui.canvas, position)

    def tools(self) -> list[Tool]:
        paste = Tool("Paste a link", "link", "Ctrl+V", partial(paste_game, self.app, self._game))
        return [*super().tools(), paste]

    def board_words(self) -> str:
        words = f"on {self.size} × {self.size}"
        if self._extra_stones:
            return f"{words}, with {counted(self._extra_stones, 'extra stone')} for whoever starts"
        return f"{words}, with the swap rule" if self._swap else words

    @property
    def _extra_stones(self) -> int:
        """The handicap, as far as the board has room for it."""
        return min(self._handicap, most_handicap(self.size))

    def draw_rules(self, ui: Ui, column: Column) -> None:
        stones = {count: str(count or "None") for count in range(most_handicap(self.size) + 1)}
        tips = {n: f"Whoever starts plays {n + 1} stones in a row" for n in stones if n}
        row = labelled_row(ui, column, "Handicap: extra stones")
        change = partial(setattr, self, "_handicap")
        widgets.choice(ui, row, "Handicap", stones, self._extra_stones, change, tips)
        row = labelled_row(ui, column, "Clocks, with increment")
        widgets.choice(ui, row, "Clocks", _CLOCKS, self._clock, partial(setattr, self, "_clock"))
        swap = "Swap rule: the second player may take over the first stone"
        tip = "The first player then dares not open too strongly. It replaces any handicap"
        on = self._swap and not self._extra_stones
        widgets.switch(ui, column.take(30, 6), swap, on, self._set_swap, tip=tip)

    def _set_swap(self, on: bool) -> None:
        self._swap = on
        self._handicap = 0 if on else self._handicap

    def contest(self, seed: int) -> Contest:
        return contest_of(self._setup(self.seats(seed), seed))

    def make_match(self, seats: list[Seated], seed: int) -> AnyMatch:
        return HexMatch(self._setup(seats, seed))

    def _setup(self, seats: list[Seated], seed: int) -> Setup:
        black, white = (Player(seat.name, seat.bot) for seat in seats)
        return Setup(
            black,
            white,
            self.size,
            self._swap and not self._extra_stones,
            seed,
            clock=self._clock,
            handicap=self._extra_stones,
            hints=self.hints,
            free_undo=self.free_undo,
        )


class _MoreSizes(Dialog):
    """The dialog that chooses any size of board, and shows its swap map if asked."""

    def __init__(self, app: App, screen: NewGame) -> None:
        super().__init__(app)
        self._screen = screen
        self._view: BoardView | None = None
        self._showing_swap_map = False

    def draw(self, ui: Ui) -> None:
        canvas = ui.canvas
        size = self._screen.size
        if not self._view or self._view.layout.size != size:
            self._view = BoardView(Layout(size))
        row, board = self.frame(ui, "The size of the board", 1000, 600).cut_bottom(theme.BUTTON, 12)
        with canvas.clipped(board):
            self._view.draw_board(ui, board)
            if self._showing_swap_map:
                swaps.draw_swap_map(canvas, board, self._view, Position.empty(size))
        canvas.round_off(board, theme.RADIUS, theme.PANEL)
        label, row = row.cut_left(80)
        canvas.text(f"{size} × {size}", label, theme.COUNTER)
        done, row = row.cut_right(110, theme.GUTTER)
        toggle, row = row.cut_right(130, 24)
        span = MAX_SIZE - MIN_SIZE
        widgets.slider(ui, row, "Size", (size - MIN_SIZE) / span, self._resize, 1 / span)
        look = widgets.ButtonStyle.ON if self._showing_swap_map else widgets.ButtonStyle.PLAIN
        tip = "With the swap rule, which first moves to take over"
        flip = partial(setattr, self, "_showing_swap_map", not self._showing_swap_map)
        widgets.button(ui, toggle, "Swap map", flip, icon="repeat-2", look=look, key="X", tip=tip)
        widgets.main_button(ui, done, "Done", self.close)

    def _resize(self, share: float) -> None:
        """Set the size of the board from its slider, which runs from 0 to 1."""
        self._screen.size = MIN_SIZE + round(share * (MAX_SIZE - MIN_SIZE))


def _seats_of(match: HexMatch) -> list[Seated]:
    players = match.setup.black, match.setup.white
    return [
        Seated(player.name, match.person_at(seat), player.opponent, seat)
        for seat, player in enumerate(players)
    ]
