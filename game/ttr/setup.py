"""The screen that chooses the map, the players and the options of a new game."""

import random
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from game.shell.dialogs import files
from game.shell.dialogs.picker import FilePicker
from game.shell.scene import App, Game, Scene
from game.shell.window.topbar import open_tool, top_bar
from game.ttr.companion.match import CompanionMatch
from game.ttr.match import LONGEST_NAME, PlayerColour, Seat, SeatedMatch, Setup, TtrMatch
from game.ttr.views import art
from game.ttr.views.board.board_view import BoardView
from game.ttr.views.board.painter import Marks
from game.ttr.views.rulebook import help_for, synopsis
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.layout import Box
from game.ui.text_field import TextField, text_field
from game.ui.widgets import ButtonStyle
from solvers.ttr import Board, Level, load_board
from solvers.ttr.formats.own_maps import choose_board
from solvers.ttr.formats.positions import write_board
from solvers.ttr.rules.board import OWN_MAP, shipped_maps
from solvers.ttr.rules.limits import MAX_PLAYERS, MIN_PLAYERS
from solvers.wording import counted

_NAMES = ("You", "Ada", "Basil", "Cleo", "Dev")
_PERSON = "person"
_KINDS = {_PERSON: "Person", **{level.value: level.title() for level in Level}}
_KIND_TIPS = {
    _PERSON: "Several people can share the screen",
    "easy": "A bot that takes on too many tickets, and wastes locomotives",
    "medium": "A bot that plans well, but claims too early and seldom blocks",
    "hard": "A bot that plays what it learned from many thousands of games",
    "expert": "A bot that also looks a few turns ahead, on many deals",
}
_MODES = {False: "Play here", True: "Table companion"}
_MODE_TIPS = {True: "Get advice on a game that you play on a physical board"}
_ADVISED = "The one who gets the advice"
_ROW = 42  # the height of one seat's row
_HEIGHT = 426  # the height of the form without any seats
_OPTIONS_HEIGHT = 140  # the part of that which the companion does not need


@dataclass
class _Row:
    """One seat of the form, as it is being edited."""

    name: TextField
    colour: PlayerColour
    kind: str  # `_PERSON`, or the value of a bot's level


class NewGame(Scene):
    """The form for a new game. It starts from the choices of the game that was last open."""

    def __init__(
        self, app: App, game: Game, board: Board | None = None, companion: bool = False
    ) -> None:
        super().__init__(app)
        self._hints = self._free_undo = True
        self._rows: list[_Row] = []
        earlier = getattr(app.scene, "match", None)
        if isinstance(earlier, SeatedMatch):  # the same people may well play again
            board = board or earlier.board
            companion = companion or earlier.setup.companion
            self._hints = earlier.setup.hints
            self._free_undo = earlier.setup.free_undo
            for seat in earlier.seats:
                kind = seat.bot.value if seat.bot else _PERSON
                if earlier.setup.companion and self._rows:  # the others were at a real table
                    kind = Level.MEDIUM.value
                self._rows.append(_Row(TextField(seat.name, LONGEST_NAME), seat.colour, kind))
        self._game = game
        self._companion = companion
        self._board = BoardView(board or load_board())
        self._recent = app.autosaves.newest(game.key)
        self._seed = TextField(str(app.next_seed()), longest=40)
        while len(self._rows) < MIN_PLAYERS:
            self._add_seat()

    def draw(self, ui: Ui) -> None:
        canvas = ui.canvas
        edition = self._board.layout.board
        game = self._game.with_screens(rules=help_for(edition))
        most = edition.rules.most_players
        room = top_bar(ui, self.app, game, "New game", None, [open_tool(self.app)])
        board = self._board.place(room)
        self._board.draw(ui, Marks())
        canvas.fill(board, "#0E131B70")
        canvas.round_off(board, theme.PANEL_RADIUS, theme.WINDOW)
        # The top stays put as seats come and go, so that a button stays under the mouse.
        box = room.centred(680, _HEIGHT + MAX_PLAYERS * _ROW)
        box = box._replace(h=_HEIGHT + len(self._rows) * _ROW)
        if self._companion:
            box = box._replace(h=box.h - _OPTIONS_HEIGHT)
        canvas.rect(box, theme.PANEL, 14, theme.SELECTED)
        head, rest = self._draw_choices(ui, box.inset(24)).cut_top(32, 14)
        canvas.text("Who is playing?", head, theme.HEADLINE)
        full = f"{edition.title} is for at most {most} players" if len(self._rows) >= most else None
        add = head.cut_right(124)[0]
        widgets.button(ui, add, "Add a seat", self._add_seat, icon="plus", disabled=full)
        for number, row in enumerate(self._rows, 1):
            line, rest = rest.cut_top(theme.BUTTON, _ROW - theme.BUTTON)
            self._draw_seat(ui, line, number, row)
        bad = None if self._companion else self._draw_options(ui, rest)
        if len(self._rows) > most:
            bad = f"{full}: remove {counted(len(self._rows) - most, 'seat')}"
            words = f"Too many: at most {most}"
            canvas.text(words, head.cut_right(136)[1], theme.STRONG, theme.BAD, "right")
        start, line = rest.cut_bottom(40)[0].cut_right(170, theme.GUTTER)
        if self._recent:
            resume = partial(files.open_file, self.app, self._recent.path)
            tip = self._recent.summary or ""
            widgets.button(ui, line.cut_left(190)[0], "Continue the last game", resume, tip=tip)
        widgets.main_button(ui, start, "Start", self._start, icon="play", disabled=bad)

    def _draw_choices(self, ui: Ui, box: Box) -> Box:
        """Draw the choices of mode and map, and return the room below them."""
        board = self._board.layout.board
        maps = {name: load_board(name).title for name in shipped_maps()} | {OWN_MAP: "Own map…"}
        files_wanted = "Choose a file of routes, then one of tickets"
        own = board.title if board.name == OWN_MAP else files_wanted
        row, box = box.cut_top(theme.BUTTON, theme.GUTTER)
        change = partial(setattr, self, "_companion")
        widgets.choice(ui, row, "Mode", _MODES, self._companion, change, _MODE_TIPS)
        row, box = box.cut_top(theme.BUTTON, 4)
        widgets.choice(ui, row, "Map", maps, board.name, self._choose_map, {OWN_MAP: own})
        row, box = box.cut_top(20, 10)
        ui.canvas.text(synopsis(board), row, theme.CAPTION, theme.SOFT, "centre")
        return box

    def _choose_map(self, name: str) -> None:
        """Switch to a shipped map, or ask for the two files of an own map."""
        app = self.app

        def read(routes: Path, tickets: Path) -> None:
            show = partial(setattr, self, "_board")
            files.read(app, routes.name, lambda _: BoardView(choose_board(routes, tickets)), show)

        def ask_for_tickets(routes: Path) -> None:
            app.show_dialog(
                FilePicker(app, "Open the tickets, as CSV or text", partial(read, routes))
            )

        if name == OWN_MAP:
            app.show_dialog(FilePicker(app, "Open the routes, as CSV or text", ask_for_tickets))
        else:
            self._board = BoardView(load_board(name))

    def _draw_seat(self, ui: Ui, box: Box, number: int, row: _Row) -> None:
        """Draw one seat's row: its colour, its name, who plays it and a button to remove it."""
        chip, box = box.cut_left(54, theme.GUTTER)
        recolour = partial(self._recolour, row)
        tip = f"{row.colour.name.title()}. Click for another colour"
        widgets.button(ui, chip, "", recolour, name=f"Colour {number}", tip=tip)
        art.draw_player_badge(ui.canvas, chip, row.colour)
        name, box = box.cut_left(180, theme.GUTTER)
        text_field(ui, name, f"Name {number}", row.name, f"Player {number}")
        remove, box = box.cut_right(theme.BUTTON, 4)
        change = partial(self._change_kind, row)
        if self._companion:
            words = "The next to play, round the table" if number > 1 else _ADVISED
            ui.canvas.text(words, box.inset(8, 0), theme.BODY, theme.FAINT)
        else:
            widgets.choice(ui, box, f"Seat {number}", _KINDS, row.kind, change, _KIND_TIPS)
        few = "The game needs two players" if len(self._rows) == MIN_PLAYERS else None
        cross = partial(widgets.button, icon="x", look=ButtonStyle.QUIET, tip="Remove this seat")
        leave = partial(self._rows.remove, row)
        cross(ui, remove, "", leave, name=f"Remove {number}", disabled=few)

    def _draw_options(self, ui: Ui, box: Box) -> str | None:
        """Draw the options and the seed. Return what is wrong with them, or None."""
        canvas = ui.canvas
        divider, box = box.cut_top(16)
        widgets.rule(canvas, divider)
        head, box = box.cut_top(26)
        widgets.heading(canvas, head, "Options", "Switch both off for a fair game")
        row, box = box.cut_top(32)
        widgets.switch(
            ui, row, "Allow hints and the tutor", self._hints, partial(setattr, self, "_hints")
        )
        row, box = box.cut_top(32, 6)
        change = partial(setattr, self, "_free_undo")
        widgets.switch(ui, row, "Allow undo past a revealed card", self._free_undo, change)
        row, box = box.cut_top(theme.BUTTON)
        dice, row = row.cut_right(theme.BUTTON, 6)
        field, row = row.cut_right(140)
        canvas.text("Seed: the same number deals the same game", row, theme.BODY, theme.SOFT)
        text_field(ui, field, "Seed", self._seed)
        widgets.button(ui, dice, "", self._reseed, icon="dices", tip="Another seed")
        if self._seed.text.strip().removeprefix("-").isdecimal():
            return None
        canvas.rect(field, None, border=theme.BAD)
        return "The seed must be a whole number"

    def _add_seat(self) -> None:
        """Add a seat with an unused name and colour: a person if it is the first, else a bot."""
        name = next(n for n in _NAMES if all(row.name.text != n for row in self._rows[:4]))
        colour = next(c for c in art.PLAYER_COLOURS if all(row.colour != c for row in self._rows))
        kind = Level.MEDIUM.value if self._rows else _PERSON
        if self._rows and name == _NAMES[0]:
            name = f"Player {len(self._rows) + 1}"
        self._rows.append(_Row(TextField(name, LONGEST_NAME), colour, kind))

    def _change_kind(self, row: _Row, kind: str) -> None:
        """Set who plays a seat, and rename "You" unless that is still the only person."""
        row.kind = kind
        people = [other for other in self._rows if other.kind == _PERSON]
        for number, other in enumerate(self._rows, 1):
            if other.name.text == _NAMES[0] and people != [other]:
                other.name.set(f"Player {number}")

    def _recolour(self, row: _Row) -> None:
        """Give a seat the next colour, swapping with any seat that has it."""
        colours = list(art.PLAYER_COLOURS)
        wanted = colours[(colours.index(row.colour) + 1) % len(colours)]
        for other in self._rows:
            if other.colour == wanted:
                other.colour = row.colour
        row.colour = wanted

    def _reseed(self) -> None:
        """Put a random number in the seed's field."""
        self._seed.set(str(random.randrange(1_000_000)))

    def _start(self) -> None:
        """Open a game, or the companion, with the choices on the form."""
        seats = tuple(
            Seat(
                row.name.text.strip() or f"Player {number}",
                row.colour,
                None if row.kind == _PERSON or self._companion else Level(row.kind),
            )
            for number, row in enumerate(self._rows, 1)
        )
        board = write_board(self._board.layout.board)
        if self._companion:
            self.app.play(self._game, CompanionMatch(Setup(seats, 0, board, companion=True)))
        else:
            setup = Setup(seats, int(self._seed.text), board, self._hints, self._free_undo)
            self.app.play(self._game, TtrMatch(setup))
