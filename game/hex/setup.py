"""Choosing the board and the players for a new game."""

from contextlib import suppress
from functools import partial

import pygame

from game.hex.controller import HexController
from game.hex.layout import Layout
from game.hex.match import HexMatch, Player, Setup
from game.hex.records import read_record
from game.hex.views import art, swaps
from game.hex.views.marks import BoardView
from game.shell.dialogs.dialog import Dialog, Message
from game.shell.dialogs.waiting import ReadingDialog
from game.shell.scene import App, Game, Scene
from game.shell.window.topbar import Tool, open_tool, top_bar
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.errors import BadInput
from solvers.hex import Level, Position, Stone
from solvers.hex.record import MAX_FILE_BYTES
from solvers.hex.rules import MAX_SIZE, MIN_SIZE
from solvers.wording import sentence

_DEFAULT_SETUP = Setup(Player(""), Player("", Level.EASY))
_PERSON = "person"
_PLAYER_LABELS = {_PERSON: "Person", **{level.value: level.title() for level in Level}}
_CLOCKS: dict[tuple[float, float] | None, str] = {None: "None"}
_CLOCKS |= {
    (60 * minutes, increment): f"{minutes} min + {increment} s"
    for minutes, increment in ((3, 2), (5, 3), (10, 5), (30, 15))
}
_TIPS = {
    "beginner": "Plays any move that looks sensible",
    "easy": "Mostly plays good-looking moves, without looking ahead",
    "medium": "Plays by instinct, and seldom slips",
    "hard": "Looks a few moves ahead, and sees forced wins",
    "expert": "Full strength: two seconds a move",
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


class PlayerDialog(Dialog):
    """Hands a side to the computer, or takes it back, in the middle of a game."""

    def __init__(self, app: App, game: HexController, colour: Stone) -> None:
        super().__init__(app)
        self._game = game
        self._colour = colour

    def draw(self, ui: Ui) -> None:
        row = self.frame(ui, f"Who plays {self._colour.name.title()}?", 560, theme.BUTTON)
        kind = str(self._game.match.player(self._colour).bot or _PERSON)
        widgets.choice(ui, row, "Player", _PLAYER_LABELS, kind, self._choose, _TIPS)

    def _choose(self, kind: str) -> None:
        self._game.hand_over(self._colour, None if kind == _PERSON else Level(kind))


class NewGame(Scene):
    """The screen that chooses the players, board, clocks and swap rule of a new game."""

    def __init__(self, app: App, game: Game) -> None:
        super().__init__(app)
        earlier = getattr(app.scene, "match", None)
        last = earlier.setup if isinstance(earlier, HexMatch) else _DEFAULT_SETUP
        self._game = game
        self._swap = last.swap
        self._view = BoardView(Layout(last.size))
        self._clock = last.clock
        self._showing_swap_map = False
        players = {Stone.BLACK: last.black, Stone.WHITE: last.white}
        self._kinds = {colour: str(player.bot or _PERSON) for colour, player in players.items()}

    def draw(self, ui: Ui) -> None:
        canvas = ui.canvas
        size = self._view.layout.size
        paste = Tool("Paste a link", "link", "Ctrl+V", partial(paste_game, self.app, self._game))
        room = top_bar(ui, self.app, self._game, "New game", None, [paste, open_tool(self.app)])
        form, board = room.cut_bottom(284, theme.GUTTER)
        with canvas.clipped(board):
            self._view.draw_board(ui, board)
            if self._showing_swap_map:
                swaps.draw_swap_map(canvas, board, self._view, Position.empty(size))
        self._draw_board_buttons(
            ui, board.inset(12).cut_left(190)[0].cut_bottom(2 * theme.BUTTON + 6)[0]
        )
        canvas.round_off(board, theme.PANEL_RADIUS, theme.WINDOW)
        widgets.panel(canvas, form)
        *sides, sizing, timing, last = form.centred(700).inset(0, 20).rows(5, 12)
        for (colour, kind), row in zip(self._kinds.items(), sides, strict=True):
            label, row = row.cut_left(190)
            canvas.circle((label.x + 10, label.centre[1]), 9, art.INKS[colour], theme.FAINT)
            words = "Black, who begins" if colour is Stone.BLACK else "White"
            canvas.text(words, label.moved(30, 0), theme.ROW_TITLE)
            change = partial(self._kinds.__setitem__, colour)
            widgets.choice(ui, row, colour.name.title(), _PLAYER_LABELS, kind, change, _TIPS)
        label, row = sizing.cut_left(190)
        canvas.text(f"Board: {size} × {size}", label, theme.ROW_TITLE)
        span = MAX_SIZE - MIN_SIZE
        widgets.slider(ui, row, "Size", (size - MIN_SIZE) / span, self._resize, 1 / span)
        label, row = timing.cut_left(190)
        canvas.text("Clocks, with increment", label, theme.ROW_TITLE)
        widgets.choice(ui, row, "Clocks", _CLOCKS, self._clock, partial(setattr, self, "_clock"))
        start, row = last.cut_right(170, 40)
        tip = "It makes the game fair: the first player dares not open too strongly"
        swap = "Swap rule: White may take over Black’s first stone"
        toggle = partial(setattr, self, "_swap")
        widgets.switch(ui, row.cut_left(400)[0], swap, self._swap, toggle, tip=tip)
        widgets.main_button(ui, start, "Start", self._start, icon="play")

    def _draw_board_buttons(self, ui: Ui, box: Box) -> None:
        """Draw the buttons for the course and for the swap map."""
        upper, lower = box.rows(2, 6)
        go = partial(self.app.start, self._game, course=True)
        widgets.button(ui, upper, "Lessons and puzzles", go, icon="graduation-cap", key="K")
        look = widgets.ButtonStyle.ON if self._showing_swap_map else widgets.ButtonStyle.PLAIN
        tip = "Which first moves to take over, on this size"
        toggle = partial(setattr, self, "_mapped", not self._showing_swap_map)
        widgets.button(ui, lower, "Swap map", toggle, icon="repeat-2", look=look, key="X", tip=tip)

    def _resize(self, share: float) -> None:
        """Set the size of the board from its slider, which runs from 0 to 1."""
        layout = Layout(MIN_SIZE + round(share * (MAX_SIZE - MIN_SIZE)))
        self._view.layout = layout
        self._view.camera.world = layout.world
        self._view.camera.fit()

    def _start(self) -> None:
        alone = list(self._kinds.values()).count(_PERSON) == 1
        black, white = (
            Player("You" if alone else colour.name.title())
            if kind == _PERSON
            else Player(kind.title(), Level(kind))
            for colour, kind in self._kinds.items()
        )
        size = self._view.layout.size
        seed = self.app.next_seed()
        setup = Setup(black, white, size, self._swap, seed, clock=self._clock)
        self.app.play(self._game, HexMatch(setup))
