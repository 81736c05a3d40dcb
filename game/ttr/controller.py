"""The controller of a game on screen: whose cards are shown, who acts, and when bots move."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import msgspec

from game.shell.controller import Host, Status
from game.shell.job import Job
from game.shell.match import Assist
from game.shell.sounds import Sound
from game.ttr import log
from game.ttr.animation import Animation
from game.ttr.base_controller import BaseController
from game.ttr.final_scoring import FinalScoring
from game.ttr.match import TtrMatch, pieces_of
from game.ui import theme
from solvers import ttr
from solvers.jobs import Limit
from solvers.ttr import (
    BuildStation,
    Claim,
    DrawTickets,
    Keep,
    Move,
    Pass,
    Phase,
    Route,
    Ticket,
    View,
)
from solvers.ttr.advice.bots import choosing, choosing_quickly
from solvers.ttr.advice.characters import character_of
from solvers.ttr.advice.payments import PaymentAdvice
from solvers.ttr.engine.simulator import KERNELS
from solvers.ttr.rules.board import City
from solvers.ttr.rules.cards import Cards, total
from solvers.ttr.rules.prices import Price, cards_of_one_colour
from solvers.wording import counted, sentence

_EXPERT_LIMIT = Limit(playouts=2000)  # a count, not a time, so that a seed repeats a game
_HURRIED = 10  # how many times faster the bots’ moves are shown when they are hurried
_ANY_MOVE = "claim a route, draw cards or take tickets"


class HowToPay(NamedTuple):
    """A question for the player: which cards to spend on a route or a station."""

    what: str  # the name of the route or station
    ways: Sequence[Cards]  # the payments to choose among
    done: Callable[[Cards], object]  # called with the chosen payment
    hand: Cards
    price: Price | None = None  # set only where any few cards may replace one
    advice: PaymentAdvice | None = None  # None in a game without hints
    advised: Cards | None = None  # the way to show in gold


def _kernels_of(view: View, level: str, *_: object, **__: object) -> str | None:
    """Return the kernel module that a bot needs, or None if it needs none."""
    return KERNELS if character_of(level).searches else None


class TtrController(BaseController[TtrMatch]):
    """The state and actions of a game that people and bots play on this screen."""

    def __init__(self, host: Host, match: TtrMatch) -> None:
        super().__init__(host, match)
        # Chooses the move of the bot whose turn it is.
        self.bot = Job(host.worker, choosing, kernels=_kernels_of, quick=choosing_quickly)
        self.public = match.state.view()  # read only for what every seat can see
        self.must_pass = False
        self.log: list[log.LogLine] = []
        self.paused = False
        self.pace = 1  # how many times faster than usual moves are animated
        self.hurrying = False  # whether the bots are being hurried, until a person's turn comes
        self._sync_with_match()

    @property
    def active_seat(self) -> int:
        """The seat to show as playing. It stays the last mover's while that move is animated."""
        if self.animation and not self.acting:
            return self.animation.before.seat
        return self.match.state.seat

    @property
    def covered(self) -> bool:
        """Whether all cards are hidden while the screen is handed to the next person."""
        return self.view is None and not self.outcome and self.match.mover.bot is None

    @property
    def can_hurry(self) -> bool:
        """Whether a person is waiting for the bots to finish their turns."""
        return bool(self.match.people and self.match.mover.bot and not self.outcome)

    @property
    def bot_move(self) -> Move | None:
        """The move of the bot whose turn it is, once it has chosen one."""
        return self.bot.answer or self.bot.quick

    @property
    def advises_payments(self) -> bool:
        """Whether the ways to pay are ordered, and marked, by what the tickets need."""
        return self.hints_allowed

    # What a person can do

    def hurry(self) -> None:
        """Rush through the bots' moves, up to the next turn of a person."""
        self.hurrying = self.can_hurry

    def objection(self, move: Move) -> str | None:
        """Return why the person at the screen cannot make this move now, or None if they can."""
        if self.view and self.acting:
            return self.view.objection(move)
        return "the game is over" if self.outcome else "it is not your turn"

    def attempt(self, move: Move) -> None:
        """Play the move, or tell the person why it is not allowed."""
        if objection := self.objection(move):
            self.refuse(objection)
        else:
            self.play(move)

    def click_route(self, route: Route) -> None:
        """Claim the route, first asking how to pay if there is a choice."""
        ways = self.view.payments(route) if self.view else []
        price = self.public.price(route)
        self._pay(str(route), ways, partial(Claim, route), price if price.barter else None)

    def click_station_city(self, city: City) -> None:
        """Build a station in the city, first asking how to pay if there is a choice."""
        ways = self.view.station_payments() if self.view else []
        self._pay(f"a station in {city}", ways, partial(BuildStation, city))

    def route_tip(self, route: Route) -> str:
        if (owner := self.public.owners.get(route)) is not None:
            name = self.match.seats[owner].name
            return f"Claimed by {'you' if name == 'You' else name}."
        if self.view and (obstacle := self.view.obstacle(route)):
            return sentence(obstacle)
        cost = f"It takes {self.public.price(route)}"
        if route.tunnel:
            cost += f", and up to {self.match.board.rules.tunnel_cards} more"
        if route in self.pieces.affordable:
            return f"{cost}. Click to claim it."
        return f"{cost}. {sentence(self.objection(Claim(route, {})) or '')}"

    def station_tip(self, city: City) -> str:
        price = cards_of_one_colour(self.public.station_price)
        return sentence(self.public.station_obstacle(city) or f"click to build here, for {price}")

    def skip_final_scoring(self) -> None:
        """End the animation of the final scoring, and show the result."""
        if self.final_scoring:
            self.final_scoring = self.animation = None
            self.show_seat(self._seat_to_show())
            self.host.sound(self.sound_of_ending())

    def play_again(self, same_deal: bool) -> None:
        """Open a new game with the same players, edition and options."""
        setup = self.match.setup
        seed = setup.seed if same_deal else random.randrange(1_000_000)
        first = random.randrange(len(setup.seats))
        first = first if self.host.settings.draw_lots and not same_deal else 0
        seats = setup.seats[first:] + setup.seats[:first]
        match = TtrMatch(msgspec.structs.replace(setup, seats=seats, seed=seed, guided=False))
        match.persons = self.match.persons[first:] + self.match.persons[:first]
        self.host.open(match)

    def _pay(
        self,
        what: str,
        ways: Sequence[Cards],
        move: Callable[[Cards], Move],
        price: Price | None = None,
    ) -> None:
        """Attempt the move that `move` makes of a payment, asking for one if there is a choice."""

        def pay_with(cards: Cards) -> None:
            self.attempt(move(cards))

        hand = (self.view and self.view.hand) or {}
        # Where spare cards may replace missing ones, the player can pick which to give up.
        bartering = price and any(price.length < total(way) < total(hand) for way in ways)
        if (len(ways) > 1 or bartering) and not self.objection(move(ways[0])):
            advice = (
                self.jobs.advise_payment(move(ways[0]), ways) if self.advises_payments else None
            )
            hinted = next((way for way in ways if move(way) == self.hinted_move), None)
            advised = advice.advised if advice else hinted
            self.host.ask(
                HowToPay(what, ways, pay_with, hand, price if bartering else None, advice, advised)
            )
        else:
            pay_with(ways[0] if ways else {})

    def show_seat(self, seat: int | None) -> None:
        """Show this seat's cards, tickets and hints, or nobody's if it is None."""
        state = self.match.state
        self.shown_seat = seat
        self.set_view(None if seat is None or state.over else state.view(seat))
        self.acting = self.view is not None and seat == state.seat and seat in self.match.people
        if seat == state.seat:
            self.why_no_hints = None
        else:
            self.why_no_hints = f"Hints return on {self.whose(seat or 0, 'your')} turn."
        self.must_pass = self.acting and not self.objection(Pass())
        claiming = self.acting and state.phase is Phase.TURN
        self.pieces = pieces_of(self.public, self.match.player_colours, claiming)
        self.clickable_routes = sorted(self.pieces.affordable)
        viewer = self.match.people[0] if len(self.match.people) == 1 else state.seat
        self.last_turns = {} if state.over else log.last_turns(self.match, viewer)
        self.host.redraw()

    # The course of the game

    def changed(self, move: Move | None) -> None:
        """Animate and announce a move, or show the position after a jump if `move` is None."""
        self.animation = self.final_scoring = None
        done = self._done_tickets()
        if move is None:
            self.paused = not self.match.people  # bots alone would replay what was undone
        else:
            before, after = self.match.before, self.match.state
            self.animation = Animation(move, before, after)
            if before.turns_left is None and after.turns_left is not None:
                self.host.notify(log.last_round(self.match.seats[before.seat].name))
            elif after.filled:
                self.host.notify("No route is left to claim, so the game is over.")
            elif after.over:
                self.host.notify("")  # clear any notice of the last round
            elif after.tunnel and not after.tunnel.extra:
                self.host.notify(f"The tunnel costs nothing more: {log.turned_up(after.tunnel)}.")
            elif after.piles.resets > before.piles.resets:
                self.host.notify(log.RESET)
        self._sync_with_match()
        if (animation := self.animation) and animation.before.seat == self.shown_seat:
            animation.completed = tuple(t for t in self._done_tickets() if t not in done)
        if self.animation and self.outcome and not self.host.settings.reduced_motion:
            self.final_scoring = FinalScoring(self.match.state, self.outcome)
            self.show_seat(self.final_scoring.step.seat)

    def _done_tickets(self) -> list[Ticket]:
        """Return the completed tickets of the seat that is shown."""
        held = self.view.tickets if self.view else ()
        return [ticket for ticket in held if self.jobs.reports[ticket].status is ttr.Status.DONE]

    def update(self, seconds: float) -> None:
        """Advance any animation by `seconds`, and play a bot's move once it is ready."""
        super().update(seconds)
        if self.jobs.search and not self.jobs.watched:  # pointing at a ticket shows its path anyway
            self.note_assist(Assist.ANALYSIS)
        self.hurrying &= self.can_hurry
        if self.animation:
            pace = _HURRIED if self.hurrying else self.pace
            self.animation.advance(seconds * pace * self.host.settings.speed)
            self.host.redraw()
            if not self.animation.over:
                return
            self.animation = None
            if not self.outcome and (seat := self._seat_to_show()) != self.shown_seat:
                self.show_seat(seat)
        elif self.final_scoring:
            self._advance_scoring(
                self.final_scoring, seconds * self.pace * self.host.settings.speed
            )
        move = self.bot_move
        if move and not (self.paused or self._held_for_search or self.host.asking):
            self.play(move)

    def _advance_scoring(self, final_scoring: FinalScoring, seconds: float) -> None:
        """Advance the final scoring, with a sound and a change of seat for each new step."""
        step = final_scoring.step
        final_scoring.advance(seconds)
        self.host.redraw()
        if final_scoring.over or self.host.settings.reduced_motion:
            self.skip_final_scoring()
        elif final_scoring.step is not step:
            self.shown_seat = final_scoring.step.seat
            self.host.sound(Sound.POINT if final_scoring.gain > 0 else Sound.CARD)

    @property
    def _held_for_search(self) -> bool:
        """Whether the bots must wait, because a spectator is watching a search on this position."""
        jobs = self.jobs
        return not self.match.people and bool(jobs.search or jobs.first_city or jobs.watched_report)

    def _sync_with_match(self) -> None:
        """Rebuild all that is shown from the match's state, and start the bot if it is to move."""
        match = self.match
        state = self.match.state
        self.ticked_tickets = []
        self.keyed = None
        self.placing_station = False
        self.public = state.view()
        self.log = log.read_log(match)
        if self.outcome:  # the final screen may have shown anyone's tickets
            self.shown_seat = None
        self.outcome = state.outcome() if state.over else None
        self.show_seat(self._seat_to_show())
        self.bot.cancel()
        if match.mover.bot and not state.over:
            self.bot.want(self.public, match.mover.bot, match.setup.seed, _EXPERT_LIMIT)

    def _seat_to_show(self) -> int | None:
        """Return the seat whose cards may be shown now, or None to hide them between people."""
        people = self.match.people
        if self.outcome:
            return self.outcome.winners[0]
        if len(people) < 2:
            return people[0] if people else self.shown_seat or 0
        # A person sees their last card land before the cover comes down.
        mover = self.animation.before.seat if self.animation else self.match.state.seat
        return self.shown_seat if self.shown_seat == mover else None

    # What the window says

    @property
    def finished(self) -> bool:
        return self.outcome is not None and not self.final_scoring

    def sound_of(self, move: Move) -> Sound:
        if self.animation and self.animation.claimed:
            return Sound.TRAIN
        if isinstance(move, BuildStation):
            return Sound.STATION
        return Sound.TICKETS if isinstance(move, DrawTickets | Keep) else Sound.CARD

    def sound_of_ending(self) -> Sound:
        """Return the sound of a loss if people played and none of them won, and else of a win."""
        people = self.match.people
        winners = self.outcome.winners if self.outcome else ()
        return Sound.LOSS if people and set(people).isdisjoint(winners) else Sound.WIN

    def subtitle(self) -> str:
        return f"{self.match.board.title} · {self.match.stage}"

    def status(self) -> Status:
        state = self.match.state
        name = self.match.mover.name
        if self.final_scoring:
            return Status("Game over: the final scoring", theme.BEST)
        if self.outcome:
            return Status(f"Game over: {self.winner_words(self.outcome)}", theme.BEST)
        if self.paused:
            return Status("Paused", theme.FAINT)
        if self.bot.failure:
            return Status(f"{name} could not choose a move", theme.BAD)
        if self.match.mover.bot:
            if self._held_for_search:
                return Status("The bots wait until you close the search", theme.FAINT)
            active = self.match.seats[self.active_seat]
            words = f"{active.name if active.bot else name} is playing"
            return Status(words, theme.ACCENT, bool(self.bot.work))
        if not self.view or not self.acting:
            return Status(f"Pass the screen to {name}", theme.BEST)
        task = _ANY_MOVE
        if state.phase is Phase.KEEP_TICKETS:
            task = f"keep at least {counted(self.view.keep_at_least, 'ticket')}, on the right"
        elif state.phase is Phase.SECOND_CARD:
            task = "take a second card"
        elif state.phase is Phase.TUNNEL:
            can_pay = len(self.view.legal_moves()) > 1  # withdrawing is always legal
            task = "the tunnel costs too much"
            if can_pay:
                task = "pay more for the tunnel, or withdraw"
        elif self.placing_station:
            task = "click a city for your station"
        elif self.jobs.first_city:
            task = f"click the city to search for from {self.jobs.first_city}"
        elif self.must_pass:
            task = "nothing can be taken, so pass"
        turn, colour = ("last turn", theme.BAD) if state.turns_left else ("turn", theme.GOOD)
        claims = [(seat, last.route) for seat, last in self.last_turns.items() if last.route]
        if task == _ANY_MOVE and claims:
            seat, route = claims[-1]
            news = f"{self.match.seats[seat].name} claimed {route}"
            points = counted(route.points, "point")
            return Status(f"{news} for {points}. {self.whose(state.seat)} {turn}.", colour)
        if task == _ANY_MOVE and not self.clickable_routes:
            task = "draw cards or take tickets"
        return Status(f"{self.whose(state.seat)} {turn}: {task}", colour)
