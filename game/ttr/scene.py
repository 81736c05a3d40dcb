"""A game of Ticket to Ride: whose cards may be seen, who may act, and when the bots move."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from game.shell.playback import playback_bar
from game.shell.scene import Game
from game.shell.table import Table
from game.shell.topbar import Status
from game.ttr import log, results
from game.ttr.animation import Animation
from game.ttr.board_panel import draw_board
from game.ttr.board_view import BoardView, pieces_of
from game.ttr.counsel import Counsel
from game.ttr.match import TtrMatch
from game.ttr.painter import Pieces
from game.ttr.payment import Payment
from game.ttr.side_panel import draw_side_panel
from game.ttr.tray import draw_tray
from game.ui import theme
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.ttr import Claim, Move, Outcome, Pass, Phase, Route, Ticket, View
from solvers.ttr.bots import choosing
from solvers.ttr.cards import payments
from solvers.wording import counted, sentence

if TYPE_CHECKING:
    from game.shell.app import App

BOT_CHANNEL = "bot"


@dataclass
class Pointing:
    """What the mouse or the focus rests on in the panels, for the board to show."""

    ticket: Ticket | None = None
    route: Route | None = None


class TtrTable(Table[TtrMatch]):
    def __init__(self, app: App, game: Game, match: TtrMatch) -> None:
        super().__init__(app, game, match)
        self.board = BoardView(match.board.name)
        self.counsel = Counsel(app.worker, self.playback, self.board.layout)
        self.hints_allowed = match.setup.hints
        self.shown_seat: int | None = None  # whose cards and tickets are on screen
        self.view: View | None = None
        self.outcome: Outcome | None = None
        self.pieces = Pieces()
        self.must_pass = False
        self.log: list[log.Entry] = []
        self.keeping: list[Ticket] = []
        self.keyed_route: Route | None = None
        self.pointing = Pointing()
        self.spots: dict[str, Box] = {}
        self.animation: Animation | None = None
        self.paused, self.pace = False, 1
        self._bot_move: Move | None = None
        self._refresh()

    @property
    def acting(self) -> bool:
        """Whether the person whose cards are shown is to move."""
        mover = self.match.state.seat
        return self.view is not None and self.view.seat == mover and mover in self.match.people

    @property
    def active_seat(self) -> int:
        """Whose move is on screen, which is the last mover's until it has landed."""
        landing = self.animation and not self.acting
        return self.animation.before.seat if self.animation and landing else self.match.state.seat

    @property
    def covered(self) -> bool:
        """Whether the screen is being handed to the next person."""
        return self.view is None and not self.outcome and self.match.mover.bot is None

    @property
    def hinted_move(self) -> Move | None:
        hints, to_move = self.counsel.hints, self.shown_seat == self.match.state.seat
        return hints[self.counsel.chosen].move if hints and to_move else None

    def whose(self, seat: int, own: str = "Your") -> str:
        name = self.match.seats[seat].name
        return own if self.match.people == [seat] or name.lower() == "you" else f"{name}’s"

    # What a person can do

    def objection(self, move: Move) -> str | None:
        if self.view and self.acting:
            return self.view.objection(move)
        return "the game is over" if self.outcome else "it is not your turn"

    def attempt(self, move: Move) -> None:
        if objection := self.objection(move):
            self.app.notify(sentence(objection))
        else:
            self.play(move)

    def claim(self, route: Route) -> None:
        """Claim the route, first asking how to pay if there is a choice."""
        ways = payments((self.view and self.view.hand) or {}, route.colour, route.length)
        if len(ways) > 1 and not self.objection(Claim(route, ways[0])):
            self.app.show_dialog(Payment(self.app, route, ways, self.attempt))
        else:
            self.attempt(Claim(route, ways[0] if ways else {}))

    def toggle_ticket(self, ticket: Ticket) -> None:
        (self.keeping.remove if ticket in self.keeping else self.keeping.append)(ticket)

    def show_seat(self, seat: int | None) -> None:
        self.shown_seat, state = seat, self.match.state
        self.view = None if seat is None or state.over else state.view(seat)
        self.counsel.look(self.view)
        acting = self.view if self.acting else None
        self.must_pass = acting is not None and not acting.objection(Pass())
        claiming = acting if acting and acting.phase is Phase.TURN else None
        self.pieces = pieces_of(state, (seat.colour for seat in self.match.seats), claiming)
        self.app.ui.animate()

    # The course of the game

    def changed(self, move: Move | None) -> None:
        self.animation = None
        if move is None:
            self.paused = not self.match.people  # or the bots would play over what was undone
        else:
            before, after = self.match.states[-2:]
            self.animation = Animation(move, before, after)
            if before.turns_left is None and after.turns_left is not None:
                self.app.notify(log.last_round(self.match.seats[before.seat].name))
            elif after.piles.resets > before.piles.resets:
                self.app.notify(log.RESET)
        self._refresh()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.animation:
            self.animation.advance(seconds * self.pace)
            self.app.ui.animate()
            if self.animation.share < 1:
                return
            self.animation = None
            if not self.outcome and (seat := self._seat_to_show()) != self.shown_seat:
                self.show_seat(seat)
        if self._bot_move and not self.paused and not self._held_for_search:
            self.play(self._bot_move)

    @property
    def _held_for_search(self) -> bool:
        """A move would change the board under the search that a spectator is watching."""
        return not self.match.people and bool(self.counsel.search or self.counsel.first_city)

    def _refresh(self) -> None:
        match, state = self.match, self.match.state
        self.keeping, self.keyed_route, self._bot_move = [], None, None
        self.log = log.read_log(match)
        if self.outcome:  # the final screen may have shown anyone's tickets
            self.shown_seat = None
        self.outcome = state.outcome() if state.over else None
        self.show_seat(self._seat_to_show())
        self.app.worker.cancel(BOT_CHANNEL)
        if match.mover.bot and not state.over:
            job = choosing, state.view(), match.mover.bot, match.setup.seed
            self.app.worker.start(BOT_CHANNEL, *job, done=partial(setattr, self, "_bot_move"))

    def _seat_to_show(self) -> int | None:
        people = self.match.people
        if self.outcome:
            return max(range(len(self.match.seats)), key=self._longest_path)
        if len(people) < 2:
            return people[0] if people else self.shown_seat or 0
        # A person sees their last card land before the cover comes down.
        mover = self.animation.before.seat if self.animation else self.match.state.seat
        return self.shown_seat if self.shown_seat == mover else None

    def _longest_path(self, seat: int) -> int:
        return self.outcome.scores[seat].longest_path.trains if self.outcome else 0

    # Drawing

    def subtitle(self) -> str:
        stage = "finished" if self.outcome else f"round {max(1, self.match.state.round)}"
        return f"{self.match.board.title} · {stage} · seed {self.match.setup.seed}"

    def status(self) -> Status:
        state, name = self.match.state, self.match.mover.name
        if self.outcome:
            return Status(f"Game over: {results.verdict(self.match, self.outcome)}", theme.GOLD)
        if self.paused:
            return Status("Paused", theme.FAINT)
        if self.match.mover.bot:
            active = self.match.seats[self.active_seat]
            if self._held_for_search:
                return Status("The bots wait until you close the search", theme.FAINT)
            words = f"{active.name if active.bot else name} is playing"
            return Status(words, theme.ACCENT, self.app.worker.running(BOT_CHANNEL))
        if not self.view or not self.acting:
            return Status(f"Pass the screen to {name}", theme.GOLD)
        task = "claim a route, draw cards or take tickets"
        if state.phase is Phase.KEEP_TICKETS:
            task = f"keep at least {counted(self.view.keep_at_least, 'ticket')}, on the right"
        elif state.phase is Phase.SECOND_CARD:
            task = "take a second card"
        elif self.must_pass:
            task = "nothing can be taken, so pass"
        turn, colour = ("last turn", theme.BAD) if state.turns_left else ("turn", theme.GOOD)
        return Status(f"{self.whose(state.seat)} {turn}: {task}", colour)

    def draw_table(self, ui: Ui, box: Box) -> None:
        side, main = box.cut_right(theme.side_panel_width(ui.canvas.box.w), theme.GUTTER)
        bar, main = main.cut_bottom(theme.PLAYBACK_BAR, theme.GUTTER)
        tray, board = main.cut_bottom(96 if main.w > 900 else 80, theme.GUTTER)
        self.pointing = Pointing()
        if self.outcome:
            results.draw_scores(ui, tray._replace(h=bar.bottom - tray.y), self, self.outcome)
        else:
            draw_tray(ui, tray, self)
            playback_bar(ui, bar, self.playback, *self._about_search())
        draw_side_panel(ui, side, self)
        draw_board(ui, board, self)
        if self.animation:
            self.animation.draw_flight(ui.canvas, self.spots, self.shown_seat)

    def _about_search(self) -> tuple[str, list[tuple[str, str]]]:
        search, moment = self.counsel.search, self.counsel.moment
        if not self.hints_allowed:
            return "Searches are hints, and hints are off for this game.", []
        if self.counsel.first_city:
            return f"From {self.counsel.first_city}: now click the city to search for.", []
        if not search or not moment:
            return "To watch a search, click one of your tickets, or any two cities.", []
        found = "none" if search.cost is None else counted(search.cost, "train")
        counters = [
            (str(len(moment.visited)), "Visited"),
            (str(len(moment.frontier)), "Frontier"),
            (found if self.playback.finished else "…", "Path found"),
        ]
        return f"{search.algorithm}: {search.start} to {search.goal}, in trains", counters
