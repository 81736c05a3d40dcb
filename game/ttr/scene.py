"""A game of Ticket to Ride: whose cards may be seen, who may act, and when the bots move."""

from collections.abc import Callable, Sequence
from functools import partial

from game.shell.controller import Status
from game.shell.scene import App, Game
from game.shell.sounds import Sound
from game.shell.worker import COMPILING
from game.ttr import log
from game.ttr.animation import Animation
from game.ttr.desk import Desk
from game.ttr.match import TtrMatch
from game.ttr.views.board.marks import pieces_of
from game.ttr.views.board.overlays import draw_cover, draw_tunnel
from game.ttr.views.dialogs import Payment
from game.ttr.views.panels import results
from game.ttr.views.panels.side import draw_side_panel
from game.ttr.views.panels.tray import draw_tray
from game.ui import theme
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.jobs import Limit, Work
from solvers.ttr import BuildStation, Claim, Level, Move, Pass, Phase, Route
from solvers.ttr.advice.bots import choosing
from solvers.ttr.engine.expert import KERNELS
from solvers.ttr.rules.board import City
from solvers.ttr.rules.cards import Cards
from solvers.ttr.rules.view import cards_of_one_colour, cost_of
from solvers.wording import counted, sentence

BOT_CHANNEL = "bot"
_EXPERT_LIMIT = Limit(playouts=5000)  # a count, not a time, so that a seed repeats a game


class TtrTable(Desk[TtrMatch]):
    def __init__(self, app: App, game: Game, match: TtrMatch) -> None:
        super().__init__(app, game, match)
        self.public = match.state.view()  # for what every seat can see
        self.must_pass = False
        self.log: list[log.Entry] = []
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
    def hints_wait(self) -> str | None:
        if (seat := self.shown_seat) == self.match.state.seat:
            return None
        return f"Hints return on {self.whose(seat or 0, 'your')} turn."

    @property
    def choices(self) -> list[Route]:
        return sorted(self.pieces.affordable)

    # What a person can do

    def objection(self, move: Move) -> str | None:
        if self.view and self.acting:
            return self.view.objection(move)
        return "the game is over" if self.outcome else "it is not your turn"

    def attempt(self, move: Move) -> None:
        if objection := self.objection(move):
            self.refuse(objection)
        else:
            self.play(move)

    def click_route(self, route: Route) -> None:
        self._pay(str(route), self.view.payments(route) if self.view else [], partial(Claim, route))

    def click_site(self, city: City) -> None:
        ways = self.view.station_payments() if self.view else []
        self._pay(f"a station in {city}", ways, partial(BuildStation, city))

    def about_route(self, route: Route) -> str:
        if (owner := self.public.owners.get(route)) is not None:
            return f"Claimed by {self.match.seats[owner].name}."
        if self.view and (obstacle := self.view.obstacle(route)):
            return sentence(obstacle)
        cost = f"It takes {cost_of(route)}{', and up to 3 more' * route.tunnel}."
        if route in self.pieces.affordable:
            return f"{cost} Click to claim it."
        return f"{cost} {sentence(self.objection(Claim(route, {})) or '')}"

    def about_site(self, city: City) -> str:
        price = cards_of_one_colour(self.public.station_price)
        return sentence(self.public.station_obstacle(city) or f"click to build here, for {price}")

    def begin_review(self) -> None:
        """Of the player on show, unless that is a bot and a person has played."""
        people, seat = self.match.people, self.shown_seat or 0
        self.show_seat(seat := seat if seat in people or not people else people[0])
        self.review.begin(self.match, seat)

    def _pay(self, what: str, ways: Sequence[Cards], move: Callable[[Cards], Move]) -> None:
        """Make the move, first asking how to pay if there is a choice."""
        if len(ways) > 1 and not self.objection(move(ways[0])):
            self.app.show_dialog(Payment(self.app, what, ways, lambda pay: self.attempt(move(pay))))
        else:
            self.attempt(move(ways[0] if ways else {}))

    def show_seat(self, seat: int | None) -> None:
        self.shown_seat, state = seat, self.match.state
        self.view = None if seat is None or state.over else state.view(seat)
        self.counsel.look(self.view)
        self.review.close()
        acting = self.view if self.acting else None
        self.must_pass = acting is not None and not acting.objection(Pass())
        claiming = acting if acting and acting.phase is Phase.TURN else None
        self.pieces = pieces_of(
            claiming or self.public, (seat.colour for seat in self.match.seats), bool(claiming)
        )
        self.app.ui.animate()

    # The course of the game

    def changed(self, move: Move | None) -> None:
        self.animation = None
        if move is None:
            self.paused = not self.match.people  # or the bots would play over what was undone
        else:
            before, after = self.match.before, self.match.state
            self.animation = Animation(move, before, after)
            if before.turns_left is None and after.turns_left is not None:
                self.app.notify(log.last_round(self.match.seats[before.seat].name))
            elif after.filled:
                self.app.notify("No route is left to claim, so the game is over.")
            elif after.over:
                self.app.notify("")  # the last round's may still be up
            elif after.tunnel and not after.tunnel.extra:
                self.app.notify(f"The tunnel costs nothing more: {log.turned_up(after.tunnel)}.")
            elif after.piles.resets > before.piles.resets:
                self.app.notify(log.RESET)
        self._refresh()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.animation:
            self.animation.advance(seconds * self.pace * self.app.settings.speed)
            self.app.ui.animate()
            if self.animation.share < 1:
                return
            self.animation = None
            if not self.outcome and (seat := self._seat_to_show()) != self.shown_seat:
                self.show_seat(seat)
        if self._bot_move and not (self.paused or self._held_for_search or self.app.dialogs):
            self.play(self._bot_move)

    @property
    def _held_for_search(self) -> bool:
        """A move would change the board under the search that a spectator is watching."""
        return not self.match.people and bool(self.counsel.search or self.counsel.first_city)

    def _refresh(self) -> None:
        match, state = self.match, self.match.state
        self.keeping, self.keyed, self._bot_move, self.siting = [], None, None, False
        self.public = state.view()
        self.log = log.read_log(match)
        if self.outcome:  # the final screen may have shown anyone's tickets
            self.shown_seat = None
        self.outcome = state.outcome() if state.over else None
        self.show_seat(self._seat_to_show())
        self.app.channels.cancel(BOT_CHANNEL)
        if match.mover.bot and not state.over:
            job = choosing, state.view(), match.mover.bot, match.setup.seed, _EXPERT_LIMIT
            kernels = KERNELS if match.mover.bot is Level.EXPERT else None
            done = partial(setattr, self, "_bot_move")
            self.app.channels.start(BOT_CHANNEL, *job, done=done, kernels=kernels)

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

    @property
    def finished(self) -> bool:
        return self.outcome is not None

    def sound_of(self, move: Move) -> Sound:
        return Sound.PLACE if self.animation and self.animation.claimed else Sound.CARD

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
            if (
                isinstance(work := self.app.channels.progress(BOT_CHANNEL), Work)
                and work is COMPILING
            ):
                words = work.words
            return Status(words, theme.ACCENT, self.app.channels.running(BOT_CHANNEL))
        if not self.view or not self.acting:
            return Status(f"Pass the screen to {name}", theme.GOLD)
        task = "claim a route, draw cards or take tickets"
        if state.phase is Phase.KEEP_TICKETS:
            task = f"keep at least {counted(self.view.keep_at_least, 'ticket')}, on the right"
        elif state.phase is Phase.SECOND_CARD:
            task = "take a second card"
        elif state.phase is Phase.TUNNEL:
            can_pay = len(self.view.legal_moves()) > 1
            task = (
                "pay more for the tunnel, or withdraw" if can_pay else "the tunnel costs too much"
            )
        elif self.siting:
            task = "click a city for your station"
        elif self.must_pass:
            task = "nothing can be taken, so pass"
        turn, colour = ("last turn", theme.BAD) if state.turns_left else ("turn", theme.GOOD)
        return Status(f"{self.whose(state.seat)} {turn}: {task}", colour)

    def draw_tray(self, ui: Ui, box: Box) -> None:
        draw_tray(ui, box, self)

    def draw_side(self, ui: Ui, box: Box) -> None:
        draw_side_panel(ui, box, self)

    def draw_over_board(self, ui: Ui, box: Box) -> None:
        if self.covered:
            draw_cover(ui, box, self)
        elif self.view and self.view.tunnel and self.acting:
            draw_tunnel(ui, box, self, self.view, self.view.tunnel)
