"""The table companion's controller. It follows the turns, so a click only says what was done."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

import msgspec

from game.shell.controller import Status
from game.ttr.companion import entries as e
from game.ttr.companion.entry_builder import EntryBuilder
from game.ttr.companion.labels import labelled, likely_routes
from game.ttr.companion.questions import Choice, Prompt, WhichTickets
from game.ttr.companion.replay import price_paid
from game.ttr.geometry import Target
from game.ui import theme
from solvers import ttr
from solvers.ttr import Move, Route, Ticket, Tunnel
from solvers.ttr.rules.board import City
from solvers.ttr.rules.cards import LOCOMOTIVE, Cards, add, describe, subtract, total

D = TypeVar("D", e.ClaimedRoute, e.BuiltStation)

_NOT_BEGUN = "first click the player whose turn it is"


class CompanionController(EntryBuilder):
    """Turns the user's clicks and keys into entries about a game on a physical board."""

    @property
    def shows_plan(self) -> bool:
        return super().shows_plan and not self.why_no_hints

    @property
    def hinted_move(self) -> Move | None:
        """The hinted move, but only on your own turn, since that is what the advice is for."""
        return super().hinted_move if self.table.turn in (None, self.table.you) else None

    @property
    def holds_cards(self) -> bool:
        """Whether you are the mover and your hand has been entered."""
        return self.mover == self.table.you and self.table.view.hand is not None

    @property
    def drawn(self) -> bool:
        """Whether the mover has taken the first of their two cards."""
        return self.table.drawn and self.mover == self.table.turn

    @property
    def actor(self) -> int:
        """The seat to credit with a claim, a station or a draw of tickets that is entered now.

        It is the next seat if the mover has taken only one card, since a second card from the
        deck is easily missed.
        """
        moves_on = self.drawn and not (self.holds_cards or self.correcting)
        return (self.mover + 1) % len(self.match.seats) if moves_on else self.mover

    @property
    def unrevealed(self) -> list[int]:
        """The seats whose tickets have not been entered."""
        return [seat for seat in range(len(self.match.seats)) if not self.table.tickets_of(seat)]

    def whose(self, seat: int, own: str = "Your") -> str:
        return self.table.whose(seat, own)

    # Players and modes

    def show_seat(self, seat: int | None) -> None:
        """Select a player: to see their score, to enter or correct for them, or to go first."""
        self.question = None
        if self.outcome:
            self.shown_seat = seat
        elif self.correcting or self.table.turn is not None:
            self.chosen = seat
        elif self.table.view.offered:
            self.refuse("first tick the tickets that you keep")
        elif seat is not None:
            self.enter(e.SetTurn(seat, self.table.turns_left))

    def miss_turn(self) -> None:
        """Enter the mover's turn as one that the user did not see."""
        self.enter(e.MissedTurn(self.mover))

    def skip(self, question: str) -> None:
        """Stop asking one of the questions "hand", "display", "tickets" and "counts"."""
        self.skipped.add(question)
        self.continue_rewrite()

    def toggle_correcting(self) -> None:
        """Enter or leave the mode in which clicks set how things stand, and take no turns."""
        self.correcting = not self.correcting
        self.chosen = None
        self.changed(None)

    def toggle_scoring(self) -> None:
        """Show or hide the scores of the table as it stands."""
        self.scoring = not self.scoring
        self.correcting = False
        self.rewrite = None
        self.changed(None)

    def toggle_placing_station(self) -> None:
        """Start or stop placing a station, with a label on each city for the keyboard."""
        super().toggle_placing_station()
        self.question = None
        self.typed = "" if self.placing_station else None

    def toggle_labels(self) -> None:
        """Show or hide the labels by which the keyboard chooses a route."""
        self.question = None
        self.placing_station = False
        self.typed = "" if self.typed is None else None

    def labels(self) -> dict[str, Target]:
        """Return the routes or cities by label, for the labels that begin with what is typed."""
        view = self.table.view
        targets = list[Target]()
        if self.placing_station:
            targets += (
                c for c in view.board.cities if self.correcting or c not in view.station_owners
            )
        else:
            targets += view.board.routes if self.correcting else likely_routes(view, self.actor)
        return {
            key: at for key, at in labelled(targets).items() if key.startswith(self.typed or "")
        }

    def type_label(self, key: str) -> None:
        """Add a key to the label being typed, and click its route or city once it is whole."""
        typed = (self.typed or "") + key
        labels = self.labels()
        if typed in labels:
            self.typed = None
            self.choose(labels[typed])
        elif any(label.startswith(typed) for label in labels):
            self.typed = typed
        else:
            self.refuse(f"no label begins with {typed}")

    # The board

    def click_route(self, route: Route) -> None:
        """Enter a claim of the route, or while correcting give it to the mover or clear it."""
        view = self.table.view
        seat = self.actor
        if self.correcting:
            self.enter(e.SetRouteOwner(route, None if view.owners.get(route) == seat else seat))
        elif self.outcome:
            self.refuse("the game is being scored. Press E to correct a route")
        elif self._may_begin_turn():
            ways = view.payments(route) if seat == view.seat and route in view.open_routes else []
            self._choose_payment(e.ClaimedRoute(seat, route), ways, self._claim)

    def click_station_city(self, city: City) -> None:
        """Enter a station in the city, or while correcting put one there or take it away."""
        view = self.table.view
        seat = self.actor
        if self.correcting:
            self.enter(
                e.SetStationOwner(city, None if view.station_owners.get(city) == seat else seat)
            )
        elif self._may_begin_turn():
            ways = view.station_payments() if seat == view.seat else []
            self._choose_payment(e.BuiltStation(seat, city), ways, self.enter)

    def ask_payment(
        self, action: D, done: Callable[[D], object], cards: Sequence[str] = ()
    ) -> None:
        """Ask card by card what was paid, and then call `done` with the payment filled in.

        `cards` are those named so far. If they are too few, the last colour named makes up the
        rest.
        """
        pay = {card: cards.count(card) for card in cards}
        if cards:
            rest = next((card for card in reversed(cards) if card != LOCOMOTIVE), LOCOMOTIVE)
            least = price_paid(self.table.view, action).length
            pay = add(pay, {rest: max(0, least - len(cards))})
        paid = Choice("Done", "Enter", lambda: done(msgspec.structs.replace(action, pay=pay)))
        words = f"Paid: {describe(pay)}" if cards else "Name the cards that were paid"
        choices = [paid] if cards else []
        self._ask(words, choices, lambda card: self.ask_payment(action, done, [*cards, card]))

    def _choose_payment(
        self, action: D, ways: Sequence[Cards], done: Callable[[D], object]
    ) -> None:
        """Choose a payment among `ways`, and call `done` with it filled in.

        The one with the fewest locomotives is taken, and the user is asked only if that leaves
        a choice. With no ways, the payment stays unknown.
        """

        def pay(cards: Cards) -> None:
            done(msgspec.structs.replace(action, pay=dict(cards)))

        least = price_paid(self.table.view, action).length
        plain = [way for way in ways if total(way) == least]
        thrifty = [way for way in plain if way.get(LOCOMOTIVE) == plain[0].get(LOCOMOTIVE)]
        if not ways:
            done(action)
        elif len(thrifty) == 1:
            pay(thrifty[0])
        elif thrifty:
            by_colour: dict[str, Cards] = {next(iter(way)): way for way in plain[::-1]}
            self._ask("Which colour did you pay?", (), lambda c: pay(by_colour[c]), [*by_colour])
        else:
            self.ask_payment(action, done)

    def _claim(self, claim: e.ClaimedRoute) -> None:
        """Enter a claim. For a tunnel whose payment is known, first ask how many cards matched."""
        if not (claim.route.tunnel and claim.pay):
            self.enter(claim)
            return
        counts = range(1, self.match.board.rules.tunnel_cards + 1)
        answers: list[e.Entry] = [claim]
        answers += (e.TriedTunnel(claim.seat, claim.route, claim.pay, n) for n in counts)
        kind = Tunnel(claim.route, claim.pay).colour
        kinds = "locomotives" if kind == LOCOMOTIVE else f"{kind} or wild"
        choices = [
            Choice(str(n), str(n), partial(self.enter, entry)) for n, entry in enumerate(answers)
        ]
        choices.append(Choice("Paid…", "V", partial(self.ask_payment, claim, self._claim)))
        self._ask(f"You offer {describe(claim.pay)}. How many {kinds} turn up?", choices)

    # Cards

    def take(self, slot: int, then: str | None = None) -> None:
        """Enter that the mover took the card in a face-up slot, and that `then` replaced it.

        Before play, while correcting, or if the card is unknown, ask which card lies there
        instead.
        """
        if self.correcting or self.table.turn is None:
            unknown = Choice("Unknown", "0", partial(self.enter, e.SetFaceUpCard(slot, None)))
            self._ask(f"Which is face-up card {slot + 1}?", [unknown], partial(self._show, slot))
        elif (card := self.table.display[slot]) is None:
            self._ask(f"Which is face-up card {slot + 1}?", (), partial(self.turn_up, slot))
        else:
            self.skipped.discard("display")
            self.enter(
                e.TookCard(self.mover, slot, card), *([e.TurnedUpCard(slot, then)] if then else [])
            )

    def turn_up(self, slot: int, card: str) -> None:
        """Enter the card that came up in a face-up slot."""
        self.enter(e.TurnedUpCard(slot, card))
        if not any(self.table.display):
            self.skipped.discard("display")

    def _show(self, slot: int, card: str) -> None:
        """Correct the card that lies in a face-up slot."""
        self.enter(e.SetFaceUpCard(slot, card))

    def draw(self, most: int = 2) -> None:
        """Enter up to `most` draws from the deck. If your hand is known, ask what you drew."""
        if not self._may_enter():
            return
        if self.holds_cards:
            self._ask("Which card did you draw?", (), self.click_hand)
        else:
            count = min(most, 1 if self.drawn else 2)
            self.enter(*[e.DrewCard(self.mover)] * count)

    def click_hand(self, card: str) -> None:
        """Enter that you drew this card. Before play or while correcting, add it to your hand."""
        if self.correcting or self.table.turn is None:
            self.count_card(card, 1)
        elif self.holds_cards:
            self.enter(e.DrewCard(self.mover, card))
        elif self.mover == self.table.you:
            self.refuse("your hand has not been entered. Press E to enter it")
        else:
            self.refuse(f"it is {self.whose(self.mover)} turn. Press E to correct your hand")

    def count_card(self, card: str, step: int) -> None:
        """Correct your hand by one card of this kind: one more if `step` > 0, else one fewer."""
        hand = self.table.view.hand or {}
        if step > 0 or card in hand:
            self.enter(e.SetHand(add(hand, {card: 1}) if step > 0 else subtract(hand, {card: 1})))
        else:
            self.refuse(f"your hand holds no {card} card")

    def forget_hand(self) -> None:
        """Mark your hand as unknown, so that the advice is on routes and tickets alone."""
        self.enter(e.SetHand(None))

    # Tickets

    def draw_tickets(self) -> None:
        """Enter a draw of tickets: ask which you were offered, or how many another player kept."""
        table = self.table
        seat = self.actor
        if self.correcting:
            self.edit_tickets(seat)
        elif table.turn is None or table.view.offered:
            self._ask_offer()
        elif self._may_begin_turn():
            if seat == table.you:
                self._ask_offer()
                return
            counts = range(table.view.board.rules.drawn_keep, table.most_offered + 1)
            choices = [
                Choice(str(n), str(n), partial(self.enter, e.KeptTickets(seat, n))) for n in counts
            ]
            self._ask(f"How many tickets did {table.who(seat)} keep?", choices)

    def edit_tickets(self, seat: int) -> None:
        """Open the dialog that sets all the tickets that a seat holds."""
        table = self.table
        yours = seat == self.table.you

        def hold(tickets: tuple[Ticket, ...]) -> None:
            self.shown_seat = seat
            self.enter(e.SetTickets(seat, tickets))

        verb = "These are mine" if yours else f"Give to {table.who(seat)}"
        question = self._tickets(seat, "tickets", verb, table.tickets_of(seat), hold)
        self.host.ask(
            question._replace(expected=None if yours else table.view.players[seat].tickets)
        )

    def _ask_offer(self) -> None:
        """Open the dialog that asks which tickets you were offered."""
        you = self.table.you
        most = self.table.most_offered

        def offer(tickets: tuple[Ticket, ...]) -> None:
            if tickets:
                self.enter(e.OfferedTickets(you, tickets))

        question = self._tickets(
            you, "tickets on offer", "Choose among them", self.table.view.offered, offer
        )
        self.host.ask(question._replace(expected=most, most=most))

    def _tickets(
        self,
        seat: int,
        what: str,
        verb: str,
        ticked: tuple[Ticket, ...],
        done: Callable[[tuple[Ticket, ...]], object],
    ) -> WhichTickets:
        """Return the question for the ticket dialog, with who is entered as holding each ticket."""
        table = self.table
        seats = range(len(self.match.seats))
        holders = {t: self.whose(s, "yours") for s in seats for t in table.tickets_of(s)}
        holders = {ticket: whose for ticket, whose in holders.items() if ticket not in ticked}
        title = f"{self.whose(seat)} {what}"
        player_colour = self.match.player_colours[seat]
        return WhichTickets(title, player_colour, verb, self.match.board, holders, ticked, done)

    # Hints

    def attempt(self, move: Move) -> None:
        """Enter a hint, or the tickets that are ticked, as your move."""
        view = self.table.view
        you = self.table.you
        if self.correcting:
            self.toggle_correcting()
        if self.mover != you:
            self.refuse(f"it is {self.whose(self.mover)} turn. Enter it, or click your own name")
            return
        if self.table.turn is None and not isinstance(move, ttr.Keep):
            self.enter(e.SetTurn(you))
        pay = None if view.hand is None else dict(getattr(move, "pay", {}))
        match move:
            case ttr.Claim(route):
                self._claim(e.ClaimedRoute(you, route, pay))
            case ttr.PayTunnel(extra) if view.tunnel:
                self.enter(e.ClaimedRoute(you, view.tunnel.route, add(view.tunnel.pay, extra)))
            case ttr.Withdraw() if view.tunnel:
                self.enter(e.WithdrewFromTunnel(you, view.tunnel.route))
            case ttr.BuildStation(city):
                self.enter(e.BuiltStation(you, city, pay))
            case ttr.Keep(tickets):
                self.enter(e.KeptTickets(you, len(tickets), tickets))
            case ttr.DrawTickets():
                self.draw_tickets()
            case ttr.TakeCard(card):
                self.take(self.table.display.index(card))
            case ttr.DrawCard():
                self.draw(1)
            case _:
                self.miss_turn()

    def _may_enter(self) -> bool:
        """Return whether play has begun. If it has not, tell the user what to do first."""
        if self.table.turn is None:
            self.refuse(_NOT_BEGUN)
        return self.table.turn is not None

    def _may_begin_turn(self) -> bool:
        """Return whether a new turn can be entered now. If it cannot, tell the user why."""
        if self.drawn and self.holds_cards:
            self.refuse("first enter your second card")
            return False
        return self._may_enter()

    def _ask(
        self,
        words: str,
        choices: Sequence[Choice],
        pick: Callable[[str], object] | None = None,
        cards: Sequence[str] = (),
    ) -> None:
        """Put a question in the bar, with a Cancel button. With `pick`, a card answers it too."""
        cancel = Choice("Cancel", "Esc", partial(setattr, self, "question", None))
        prompt = Prompt(words, [*choices, cancel], pick)
        self.typed = None
        self.question = prompt._replace(cards=cards or prompt.cards)

    # What the window says

    def route_tip(self, route: Route) -> str:
        table = self.table
        view = self.table.view
        seat = self.actor
        owner = view.owners.get(route)
        name = table.who(seat, "you")
        about = f"It takes {view.price(route)}."
        if owner is not None:
            about = f"Claimed by {table.who(owner, 'you')}."
        if self.correcting:
            return f"{about} Click to {'clear it' if owner == seat else f'give it to {name}'}."
        if self.outcome or table.turn is None or owner is not None:
            return about
        if route not in view.routes_open_to(seat):
            return f"{about} Closed: {replace(view, seat=seat).obstacle(route)}."
        return f"{about} Click if {name} claimed it."

    def station_tip(self, city: City) -> str:
        if self.correcting and self.table.view.station_owners.get(city) == self.actor:
            return "Click to take this station away"
        return f"Click to put {self.whose(self.actor, 'your')} station here"

    def subtitle(self) -> str:
        table = self.table
        stage = "the deal" if table.turn is None else f"round {table.turns // len(table.names) + 1}"
        return f"{self.match.board.title} · companion · {'finished' if table.over else stage}"

    def status(self) -> Status:
        table = self.table
        if self.outcome and self.unrevealed:
            return Status(f"Enter {self.whose(self.unrevealed[0], 'your')} tickets", theme.BEST)
        if self.outcome:
            winner_words = self.winner_words(self.outcome)
            return Status(winner_words if table.over else f"So far: {winner_words}", theme.BEST)
        if self.rewrite or self.correcting:
            return Status("Correcting the past" if self.rewrite else "Correcting", theme.BEST)
        if table.turn is None or table.over:
            return Status("The game is over" if table.over else "Enter the deal")
        if table.turns_left:
            return Status(f"{self.whose(self.mover)} last turn", theme.BAD)
        return Status(f"{self.whose(self.mover)} turn")
