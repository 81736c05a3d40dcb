"""The screen that sets up a game: a row of boards, the opponents, and the options behind them."""

import math
import random
from abc import abstractmethod
from functools import partial

from game.players import results
from game.players.dialogs.options import OptionsDialog, labelled_row
from game.players.dialogs.who_plays import WhoPlaysDialog
from game.players.lineup import MIN_SEATS, Entrant, Lineup, Seated, in_a_sentence
from game.players.report import standing_of
from game.players.views import cards
from game.players.views.cards import BoardCard, OpponentCard
from game.players.views.chip import draw_chip
from game.players.views.portraits import draw_initial, draw_portrait
from game.shell.dialogs.files import open_file
from game.shell.match import AnyMatch, Contest
from game.shell.scene import App, Game, Scene
from game.shell.window.topbar import Tool, open_tool, top_bar
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.layout import Box
from game.ui.scroll import Column, keep_in_view, scrolling
from game.ui.text_field import TextField, text_field
from solvers.opponents import Opponent
from solvers.wording import listed

_WIDEST = 1400
_ACROSS = 4  # opponents in a row
_LOW_CARD = 88
_TALLEST_CARD = 210
_TAG_ROOM = 10  # above a card, for the tag that stands out from it
_HEADING = theme.TextStyle("InterDisplay-Bold", 26)
_DRAW_LOTS = -1


class NewGameScene(Scene):
    """The screen for a new game against people or the computer. A subclass adds one game's part.

    It starts with the person who is playing against the opponent that suits their rating.
    """

    board_question: str  # the heading of the row of boards
    invitation: str  # the words beside the heading of the opponents
    undo_label: str  # of the switch that allows undo
    seed_tip: str
    options_height: int

    def __init__(self, app: App, game: Game, most_seats: int) -> None:
        super().__init__(app)
        self._game = game
        self.hints = self.free_undo = True
        self.standing = standing_of(app.person.id, game.key, game.opponents(), app.notify)
        self.lineup = Lineup(app.people, game.opponents(), most_seats)
        self.lineup.add(person=app.person.id)
        self.lineup.add(bot=self.standing.suggestion.id)
        self._seed = TextField(str(app.next_seed()), longest=40)
        self._recent = app.autosaves.newest(game.key)

    @abstractmethod
    def board_cards(self) -> list[BoardCard]:
        """Return the cards of the row of boards, from left to right."""

    @abstractmethod
    def board_words(self) -> str:
        """Return the words that say where the game is played, such as "on the USA map"."""

    @abstractmethod
    def contest(self, seed: int) -> Contest:
        """Return what the game would count as, if it began now."""

    @abstractmethod
    def make_match(self, seats: list[Seated], seed: int) -> AnyMatch:
        """Return the new match, for these seats in their order of play."""

    def draw_rules(self, ui: Ui, column: Column) -> None:
        """Draw any rows of Options that only this game has."""

    def restore(self, seats: list[Seated]) -> None:
        """Take the seats of an earlier game. If it names no person, its first human is this one."""
        humans = [index for index, seat in enumerate(seats) if not seat.bot]
        if humans and not any(self.app.people.get(seat.person) for seat in seats):
            seats[humans[0]] = seats[humans[0]]._replace(person=self.app.person.id)
        self.lineup.restore(seats)

    def draw_colour(self, ui: Ui, box: Box, number: int, entrant: Entrant) -> Box:
        """Draw any choice of colour at the left of a seat's row, and return the room left."""
        return box

    def described_game(self) -> Game:
        """Return the game as the top bar's help should describe it."""
        return self._game

    def tools(self) -> list[Tool]:
        """Return the buttons of the top bar, from left to right."""
        tools = [open_tool(self.app)]
        if self._recent:
            resume = partial(open_file, self.app, self._recent.path)
            tools.insert(0, Tool("Continue the last game", "play", "C", resume))
        return tools

    def objection(self) -> str | None:
        """Return why the game cannot start as it is set up, or None if it can."""
        return "The seed in Options must be a whole number" if self.seed is None else None

    @property
    def seed(self) -> int | None:
        """The seed in its field, or None if that holds no whole number."""
        text = self._seed.text.strip()
        return int(text) if text.removeprefix("-").isdecimal() else None

    def draw(self, ui: Ui) -> None:
        app = self.app
        chip = partial(
            draw_chip, app=app, then=partial(app.start, self._game), standing=self.standing
        )
        game = self.described_game()
        room = top_bar(ui, app, game, "New game", None, self.tools(), chip=chip)
        roomy = room.h >= 780
        gap = 18 if roomy else 12
        room = room.centred(min(_WIDEST, room.w - 2 * gap - 12)).inset(0, gap - 8)
        footer, room = room.cut_bottom(80 if roomy else 66, gap)
        head, room = room.cut_top(44 if roomy else 34, 4)
        ui.canvas.text(self.board_question, head, _HEADING)
        row, room = room.cut_top(170 if roomy else 122, gap)
        boards = self.board_cards()
        for card, box in zip(boards, row.columns(len(boards), gap), strict=True):
            cards.draw_board_card(ui, box, card)
        self.draw_players(ui, room, gap)
        self._draw_footer(ui, footer)

    def draw_players(self, ui: Ui, room: Box, gap: float) -> None:
        """Draw the heading and the cards of the opponents, which scroll if they must."""
        head, room = room.cut_top(theme.BUTTON, 2)
        add, head = head.cut_right(140, 12)
        self.draw_heading(ui, head, "Against whom?", self.invitation)
        label = "Add a person" if self.lineup.most > MIN_SEATS else "Play a person"
        widgets.button(ui, add, label, self._ask_for_person)
        opponents = list(self.lineup.opponents.values())
        rows = math.ceil(len(opponents) / _ACROSS)
        gap = gap if rows <= 2 else _TAG_ROOM + 2
        height = (room.h - _TAG_ROOM - (rows - 1) * gap) // rows
        height = max(_LOW_CARD, min(_TALLEST_CARD, height))
        chosen = self.lineup.bots[-1:]
        with scrolling(ui, room, "Opponents") as column:
            column.take(_TAG_ROOM)
            for first in range(0, len(opponents), _ACROSS):
                is_last = first + _ACROSS >= len(opponents)
                boxes = column.take(height, 0 if is_last else gap).columns(_ACROSS, gap)
                for opponent, box in zip(opponents[first:], boxes, strict=False):
                    cards.draw_opponent_card(ui, box, self._card_of(opponent))
                    if [opponent] == chosen:
                        keep_in_view(ui, "Chosen opponent", opponent, box.inset(0, -_TAG_ROOM))

    def draw_heading(self, ui: Ui, box: Box, title: str, remark: str) -> None:
        used = ui.canvas.text(title, box, _HEADING)
        ui.canvas.text(remark, box.cut_left(used + 14)[1].moved(0, 4), theme.PROSE, theme.SOFT)

    def _card_of(self, opponent: Opponent) -> OpponentCard:
        lineup = self.lineup
        standing = self.standing
        seats = lineup.bots.count(opponent)
        tag = "A good match" if standing.changes else "Start here"
        has_room = len(lineup.entrants) < lineup.most
        can_leave = seats and len(lineup.entrants) > MIN_SEATS
        return OpponentCard(
            opponent,
            self._game.screens.portraits[opponent.id],
            standing.record_against(opponent.id),
            tag if opponent == standing.suggestion else "",
            seats,
            partial(lineup.choose_only, opponent.id),
            partial(lineup.add, bot=opponent.id) if has_room else None,
            partial(lineup.dismiss, opponent.id) if can_leave else None,
        )

    def _draw_footer(self, ui: Ui, box: Box) -> None:
        """Draw the sentences that sum the game up, and the buttons Options and Start."""
        canvas = ui.canvas
        widgets.panel(canvas, box, theme.LINE)
        start, rest = box.inset(20, 0).centred(h=44).cut_right(160, 12)
        options, words = rest.cut_right(120, 16)
        title, note = words.cut_top(24)
        objection = self.objection()
        summary = self.summary()
        fits = canvas.width_of(summary, theme.TITLE) <= title.w
        canvas.text(summary, title, theme.TITLE if fits else theme.ROW_TITLE)
        outlook = f"{objection}." if objection else self.outlook()
        style = theme.PROSE if canvas.width_of(outlook, theme.PROSE) <= note.w else theme.CAPTION
        canvas.text(outlook, note.moved(0, 2), style, theme.BAD if objection else theme.SOFT)
        widgets.button(ui, options, "Options", self.show_options, key="O")
        widgets.main_button(ui, start, "Start", self._start, disabled=objection)

    def summary(self) -> str:
        """Return the words that say who plays whom, and where."""
        first, *others = self.lineup.names()
        return f"{first} against {listed(list(map(in_a_sentence, others)))}, {self.board_words()}"

    def outlook(self) -> str:
        """Return sentences on the person's chance, and on whether the game will be rated."""
        lineup = self.lineup
        person = self.app.person.id
        contest = self.contest(self.seed or 0)
        if not lineup.humans:
            return "The computer plays every seat, and you watch."
        if not lineup.bots:
            return "People take turns at this screen. Only games against the computer are rated."
        if not any(entrant.person for entrant in lineup.humans):
            return "A guest’s games are kept, but not rated."
        if contest.objection:
            return f"This game will not be rated: {contest.objection}."
        if results.result_of(person, self._game.key, contest.deal):
            return "You have finished a game with this seed before, so this one will not be rated."
        fairness = "A game with hints or undo is kept, but not rated."
        if self.hints and self.app.settings.tutor:
            return "The tutor is on in Settings, so this game will not be rated."
        if not (self.hints or self.free_undo):
            fairness = "This is a fair game: hints are off."
        if [entrant.person for entrant in lineup.humans] != [person]:
            return fairness
        if not self.standing.changes:
            return "The numbers are ratings. Finish a game without hints or undo to get your own."
        chance = self.standing.rating.chance_against(bot.rating for bot in lineup.bots)
        return f"{chance_words(chance)} {fairness}"

    def show_options(self) -> None:
        self.app.show_dialog(OptionsDialog(self.app, self.options_height, self.draw_options))

    def draw_options(self, ui: Ui, column: Column) -> None:
        """Draw the rows of Options: the seats, this game's rules, the fair game and the seed."""
        canvas = ui.canvas
        self.draw_seats(ui, column)
        self._draw_starter(ui, labelled_row(ui, column, "Who starts"))
        self.draw_rules(ui, column)
        widgets.heading(canvas, column.take(28), "Help", "Switch both off for a fair game")
        change = partial(setattr, self, "hints")
        widgets.switch(ui, column.take(30), "Allow hints and the tutor", self.hints, change)
        change = partial(setattr, self, "free_undo")
        widgets.switch(ui, column.take(30, 6), self.undo_label, self.free_undo, change)
        field, rest = labelled_row(ui, column, "Seed").cut_left(140, 6)
        dice, note = rest.cut_left(theme.BUTTON, 12)
        text_field(ui, field, "Seed", self._seed)
        widgets.button(ui, dice, "", self._reseed, icon="dices", tip="Another seed")
        if self.seed is None:
            canvas.rect(field, None, border=theme.BAD)
            canvas.text("It must be a whole number", note, theme.CAPTION, theme.BAD)
        else:
            canvas.text(self.seed_tip, note, theme.CAPTION, theme.FAINT)

    def draw_seats(self, ui: Ui, column: Column, with_bots: bool = True) -> None:
        """Draw a row for each seat, and where the table can grow, a button that adds one."""
        lineup = self.lineup
        head = column.take(30, 4)
        widgets.heading(ui.canvas, head, "Seats")
        if lineup.most > MIN_SEATS:
            full = "Every seat is taken" if len(lineup.entrants) >= lineup.most else None
            add = partial(lineup.add, bot=self.standing.suggestion.id if with_bots else None)
            box = head.cut_right(120)[0]
            widgets.slim_button(ui, box, "Add a seat", add, icon="plus", disabled=full)
        rows = zip(lineup.entrants, lineup.usual_names(), strict=True)
        for number, (entrant, usual) in enumerate(rows, 1):
            row = self.draw_colour(ui, column.take(theme.BUTTON, 6), number, entrant)
            if lineup.most > MIN_SEATS:
                cell, row = row.cut_right(theme.BUTTON, 4)
                self._draw_remove(ui, cell, number, entrant)
            who, name = row.columns(2, theme.GUTTER)
            self._draw_who(ui, who, number, entrant, with_bots)
            text_field(ui, name, f"Name {number}", entrant.name, f"Called “{usual}”")

    def _draw_remove(self, ui: Ui, box: Box, number: int, entrant: Entrant) -> None:
        few = "The game needs two players" if len(self.lineup.entrants) <= MIN_SEATS else None
        leave = partial(self.lineup.remove, entrant)
        name = f"Remove {number}"
        tip = "Remove this seat"
        widgets.quiet_button(ui, box, "", leave, icon="x", tip=tip, name=name, disabled=few)

    def _draw_who(self, ui: Ui, box: Box, number: int, entrant: Entrant, with_bots: bool) -> None:
        """Draw the button that says who has a seat, and that chooses someone else."""
        canvas = ui.canvas
        seat = partial(self.lineup.seat, entrant)
        title = f"Who takes seat {number}?"

        def ask() -> None:
            self.app.show_dialog(WhoPlaysDialog(self.app, self._game, title, seat, (), with_bots))

        widgets.button(ui, box, "", ask, name=f"Seat {number}", tip="Choose who takes this seat")
        face, words = box.inset(6, 4).cut_left(28, 8)
        arrow, words = words.cut_right(20)
        canvas.icon("chevron-down", arrow.centre, theme.FAINT, 14)
        if entrant.bot:
            draw_portrait(canvas, face, self._game.screens.portraits[entrant.bot])
            canvas.text(self.lineup.opponents[entrant.bot].name, words, theme.STRONG)
        else:
            person = self.app.people.get(entrant.person)
            draw_initial(canvas, face, person)
            canvas.text(person.name if person else "A guest", words, theme.STRONG)

    def _draw_starter(self, ui: Ui, box: Box) -> None:
        lineup = self.lineup
        labels = dict(enumerate(name.removeprefix("The ") for name in lineup.names()))
        chosen = lineup.entrants.index(lineup.starter) if lineup.starter else 0

        def choose(index: int) -> None:
            lineup.starter = None if index == _DRAW_LOTS else lineup.entrants[index]
            if self.app.settings.draw_lots != (index == _DRAW_LOTS):
                self.app.change_settings(draw_lots=index == _DRAW_LOTS)

        chosen = _DRAW_LOTS if self.app.settings.draw_lots else chosen
        widgets.choice(ui, box, "Who starts", labels | {_DRAW_LOTS: "Draw lots"}, chosen, choose)

    def _ask_for_person(self) -> None:
        seated = [entrant.person for entrant in self.lineup.entrants]
        title = "Who else is playing?"
        self.app.show_dialog(
            WhoPlaysDialog(self.app, self._game, title, self.lineup.add, seated, False)
        )

    def _reseed(self) -> None:
        self._seed.set(str(random.randrange(1_000_000)))

    def _start(self) -> None:
        seed = self.seed or 0
        seats = self.seats(seed)
        match = self.make_match(seats, seed)
        match.persons = tuple(seat.person for seat in seats)
        self.app.play(self._game, match)

    def seats(self, seed: int) -> list[Seated]:
        """Return the seats in their order of play."""
        return self.lineup.seated(seed, self.app.settings.draw_lots)


def chance_words(chance: float) -> str:
    """Return a sentence that gives a chance of winning in games out of ten.

    >>> chance_words(0.42), chance_words(0.02)
    ('You should win about 4 games in 10.', 'You should seldom win.')
    """
    wins = round(10 * chance)
    if wins in (0, 10):
        return "You should nearly always win." if wins else "You should seldom win."
    return f"You should win about {wins} game{'s' * (wins > 1)} in 10."
