"""The screen that chooses the map, the players and the options of a new game."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from game.players.dialogs.options import labelled_row
from game.players.lineup import Entrant, Seated, in_a_sentence
from game.players.new_game import NewGameScene
from game.players.views.cards import BoardCard, draw_board_card, draw_icon_picture
from game.shell.dialogs import files
from game.shell.dialogs.dialog import Dialog
from game.shell.dialogs.picker import FilePicker
from game.shell.match import AnyMatch, Contest
from game.shell.scene import App, Game
from game.shell.storage.settings import introduction_key
from game.shell.window.topbar import Tool
from game.ttr.companion.match import CompanionMatch
from game.ttr.geometry import geometry
from game.ttr.learn.guide import guided_match
from game.ttr.match import PlayerColour, Seat, SeatedMatch, Setup, TtrMatch, contest_on
from game.ttr.views import art
from game.ttr.views.map_picture import MapPictures
from game.ttr.views.rulebook import help_for, synopsis
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.layout import Box
from game.ui.scroll import Column, scrolling
from solvers.ttr import Board, load_board
from solvers.ttr.course import first_game
from solvers.ttr.formats.own_maps import choose_board
from solvers.ttr.formats.positions import write_board
from solvers.ttr.rules.board import OWN_MAP, shipped_maps
from solvers.ttr.rules.limits import MAX_PLAYERS
from solvers.wording import counted, listed

# The maps that have a card on the screen itself, with their captions. The rest are under More.
_FEATURED = {"usa": "The classic", "europe": "Tunnels and ferries", "nordic": "Tight, for 2 or 3"}
_COLOURS = list(PlayerColour)
_MODES = {False: "Play here", True: "Table companion"}
_MODE_TIPS = {True: "Get advice on a game that you play on a physical board"}


def start_guided_game(app: App, game: Game) -> None:
    """Open the guided first game. It takes the place of the game's introduction."""
    seen = (*app.settings.introduced, introduction_key(game.key, app.person.id))
    app.change_settings(introduced=tuple(dict.fromkeys(seen)))
    app.play(game, guided_match())


class NewGame(NewGameScene):
    """Ticket to Ride's screen for a new game. It starts from the game that was last open.

    `opponent` is the id of a character to play in place of that game's.
    """

    board_question = "Where to?"
    invitation = "Click one, or press + to seat up to four."
    undo_label = "Allow undo past a revealed card"
    seed_tip = "The same number deals the same game"
    options_height = 520

    def __init__(
        self,
        app: App,
        game: Game,
        board: Board | None = None,
        companion: bool = False,
        opponent: str | None = None,
    ) -> None:
        super().__init__(app, game, MAX_PLAYERS)
        earlier = getattr(app.scene, "match", None)
        # The same people may well play again.
        if isinstance(earlier, SeatedMatch) and not earlier.setup.guided:
            board = board or earlier.board
            companion = companion or earlier.setup.companion
            self.hints = earlier.setup.hints
            self.free_undo = earlier.setup.free_undo
            if len(earlier.seats) > 1:
                self.restore(_seats_of(earlier))
        if opponent:
            self.lineup.choose_only(opponent)
        self._board = board or load_board()
        self._pictures = MapPictures()
        self._companion = False
        self._set_companion(companion)

    def board_cards(self) -> list[BoardCard]:
        island = partial(self._pictures.draw, load_board(first_game.MAP))
        learn = partial(start_guided_game, self.app, self._game)
        row = [BoardCard("Learn to play", "A small island, with a guide", island, learn, key="K")]
        row += [self._map_card(load_board(name), caption) for name, caption in _FEATURED.items()]
        board = self._board
        more = partial(self.app.show_dialog, _MoreMaps(self.app, self._further_cards))
        if board.name in _FEATURED:
            picture = partial(draw_icon_picture, "layout-grid")
            return [*row, BoardCard("More…", "USA 1910, or your own map", picture, more)]
        picture = partial(self._pictures.draw, board)
        return [*row, BoardCard("More…", board.title, picture, more, True, synopsis(board))]

    def _further_cards(self) -> list[BoardCard]:
        """Return the cards of the maps that are not featured, and the one that opens an own map."""
        boards = [load_board(name) for name in shipped_maps() if name not in _FEATURED]
        row = [self._map_card(board, counted(len(board.tickets), "ticket")) for board in boards]
        tip = "Choose a file of routes, then one of tickets"
        picture = partial(draw_icon_picture, "folder-open")
        return [*row, BoardCard("Own map…", "From two files", picture, self._ask_for_map, tip=tip)]

    def _map_card(self, board: Board, caption: str) -> BoardCard:
        choose = partial(setattr, self, "_board", board)
        chosen = board.name == self._board.name
        picture = partial(self._pictures.draw, board)
        return BoardCard(board.title, caption, picture, choose, chosen, synopsis(board))

    def _ask_for_map(self) -> None:
        """Ask for the two files of an own map, and choose it once they have been read."""
        app = self.app

        def read(routes: Path, tickets: Path) -> None:
            choose = partial(setattr, self, "_board")
            files.read(
                app, routes.name, lambda _: geometry(choose_board(routes, tickets)).board, choose
            )

        def ask_for_tickets(routes: Path) -> None:
            title = "Open the tickets, as CSV or text"
            app.show_dialog(FilePicker(app, title, partial(read, routes)))

        app.show_dialog(FilePicker(app, "Open the routes, as CSV or text", ask_for_tickets))

    def tools(self) -> list[Tool]:
        puzzles = partial(self.app.start, self._game, course=True)
        return [Tool("Puzzles", "target", "Z", puzzles), *super().tools()]

    def described_game(self) -> Game:
        return self._game.with_screens(rules=help_for(self._board))

    def board_words(self) -> str:
        board = self._board
        return "on your own map" if board.name == OWN_MAP else f"on the {board.title} map"

    def contest(self, seed: int) -> Contest:
        return contest_on(self._board, seed, [entrant.bot for entrant in self.lineup.entrants])

    def objection(self) -> str | None:
        most = self._board.rules.most_players
        if (extra := len(self.lineup.entrants) - most) > 0:
            seats = counted(extra, "seat")
            return f"{self._board.title} is for at most {most} players: remove {seats}"
        return None if self._companion else super().objection()

    def draw_colour(self, ui: Ui, box: Box, number: int, entrant: Entrant) -> Box:
        chip, box = box.cut_left(54, theme.GUTTER)
        colour = _COLOURS[entrant.colour]
        recolour = partial(self.lineup.recolour, entrant)
        tip = f"{colour.name.title()}. Click for another colour"
        widgets.button(ui, chip, "", recolour, name=f"Colour {number}", tip=tip)
        art.draw_player_badge(ui.canvas, chip, colour)
        return box

    def draw_options(self, ui: Ui, column: Column) -> None:
        row = labelled_row(ui, column, "Mode")
        widgets.choice(ui, row, "Mode", _MODES, self._companion, self._set_companion, _MODE_TIPS)
        if self._companion:
            self.draw_seats(ui, column, with_bots=False)
        else:
            super().draw_options(ui, column)

    def draw_players(self, ui: Ui, room: Box, gap: float) -> None:
        if not self._companion:
            super().draw_players(ui, room, gap)
            return
        head, room = room.cut_top(theme.BUTTON, 12)
        remark = "The first gets the advice. The others follow in their order of play."
        self.draw_heading(ui, head, "Who is at the table?", remark)
        widgets.panel(ui.canvas, room, theme.LINE)
        with scrolling(ui, room.inset(20, 14).centred(w=660), "Table") as column:
            self.draw_seats(ui, column, with_bots=False)

    def summary(self) -> str:
        if not self._companion:
            return super().summary()
        names = listed(list(map(in_a_sentence, self.lineup.names())))
        return f"The table companion for {names}, {self.board_words()}"

    def outlook(self) -> str:
        if self._companion:
            return "You play on a real board and enter each turn here, and Frontier gives advice."
        return super().outlook()

    def _set_companion(self, companion: bool) -> None:
        """Switch between a game on screen and one at a real table, where no seat is a bot's."""
        others = self.lineup.entrants[1:]
        if companion:
            for entrant in self.lineup.entrants:
                if entrant.bot:
                    self.lineup.seat(entrant)
        elif self._companion:
            for entrant in others:
                if not (entrant.person or entrant.name.text):
                    self.lineup.seat(entrant, bot=self.standing.suggestion.id)
        self._companion = self.lineup.speaks_to_first = companion

    def seats(self, seed: int) -> list[Seated]:
        if self._companion:  # whose first seat is always the one that is advised
            self.lineup.starter = None
            return self.lineup.seated(seed, draw_lots=False)
        return super().seats(seed)

    def make_match(self, seats: list[Seated], seed: int) -> AnyMatch:
        table = tuple(Seat(seat.name, _COLOURS[seat.colour], seat.bot) for seat in seats)
        board = write_board(self._board)
        if self._companion:
            return CompanionMatch(Setup(table, 0, board, companion=True))
        return TtrMatch(Setup(table, seed, board, self.hints, self.free_undo))


class _MoreMaps(Dialog):
    """The dialog with the cards of the further maps. Choosing one closes it."""

    def __init__(self, app: App, cards: Callable[[], list[BoardCard]]) -> None:
        super().__init__(app)
        self._cards = cards

    def draw(self, ui: Ui) -> None:
        cards = self._cards()
        rows = math.ceil(len(cards) / 2)
        room = self.frame(ui, "More maps", 640, 184 * rows - 14)
        boxes = [box for row in room.rows(rows, 14) for box in row.columns(2, 14)]
        for card, box in zip(cards, boxes, strict=False):
            draw_board_card(ui, box, card._replace(choose=partial(self._choose, card)))

    def _choose(self, card: BoardCard) -> None:
        self.close()
        card.choose()


def _seats_of(match: SeatedMatch[Any, Any]) -> list[Seated]:
    return [
        Seated(seat.name, match.person_at(index), seat.opponent, _COLOURS.index(seat.colour))
        for index, seat in enumerate(match.seats)
    ]
