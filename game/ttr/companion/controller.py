"""The table companion: clicks become entries, and the advisor reads them as a position."""

import json
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from game.shell.controller import Export, Host, Status
from game.ttr.companion.match import CompanionMatch, Ledger, recounted, write_table
from game.ttr.desk import Desk
from game.ttr.match import pieces_of
from game.ui import theme
from solvers import ttr
from solvers.errors import BadInput
from solvers.ttr import Board, Move, Phase, Route, Ticket
from solvers.ttr.rules.board import City
from solvers.ttr.rules.cards import FULL_DECK, LOCOMOTIVE, Cards, add, subtract
from solvers.ttr.rules.view import cost_of

_NO_HINTS_YET = "Hints begin once you have entered some tickets or routes."


class WhichTickets(NamedTuple):
    """A question: which of the free tickets to tick, up to `most`."""

    title: str
    board: Board
    free: Sequence[Ticket]
    ticked: Sequence[Ticket]
    done: Callable[[tuple[Ticket, ...]], object]
    most: int | None = None


class WhichCard(NamedTuple):
    """A question: which card lies in a place of the display, if any."""

    done: Callable[[str | None], object]


class Companion(Desk[CompanionMatch]):
    def __init__(self, host: Host, match: CompanionMatch) -> None:
        super().__init__(host, match)
        self.chosen_seat = self.ledger.view.seat  # who gets the routes that are clicked
        self._scoring = any(self.ledger.revealed)
        self._drawing = False  # whether the next card entered is one just drawn from the deck
        self.counsel.asking.add(self.chosen_seat)
        self.changed(None)

    @property
    def ledger(self) -> Ledger:
        return self.match.state

    @property
    def shows_plan(self) -> bool:
        return super().shows_plan and not self.hints_wait

    @property
    def unrevealed(self) -> list[int]:
        """The seats whose tickets have not been entered."""
        return [seat for seat in range(len(self.match.seats)) if not self.ledger.tickets_of(seat)]

    @property
    def _chosen_name(self) -> str:
        name = self.match.seats[self.chosen_seat].name
        return "yourself" if name.lower() == "you" else name

    def whose(self, seat: int, own: str = "Your") -> str:
        return own if seat == self.ledger.view.seat else f"{self.match.seats[seat].name}’s"

    # Entries

    def enter(self, ledger: Ledger) -> None:
        """Record the table as it now stands, or say why it cannot stand so."""
        view = ledger.view
        if view.offered or view.phase is not Phase.SECOND_CARD or view.hand is None:
            ledger = ledger.with_view(phase=Phase.KEEP_TICKETS if view.offered else Phase.TURN)
        # Cards that turn up again must have left the discards, and the other hands.
        room = subtract(FULL_DECK, Counter(view.hand or {}) + Counter(view.face_up))
        for seat, player in enumerate(view.players):
            if seat != view.seat:
                known = Counter(player.known_cards) & Counter(room)
                ledger, room = ledger.with_player(seat, known_cards=known), subtract(room, known)
        ledger = ledger.with_view(discards=Counter(view.discards) & Counter(room), tunnel=None)
        try:
            self.play(recounted(ledger))
        except BadInput as error:
            names = [seat.name for seat in self.match.seats]
            cause = re.sub(r"^[^:]*: ", "", str(error))  # a field's name means nothing here
            self.refuse(re.sub(r"players\[(\d)]", lambda m: names[int(m[1])], cause))

    def click_route(self, route: Route) -> None:
        """Give it to the chosen player, or take it from them."""
        ledger, owner = self.ledger, self.ledger.view.owners.get(route)
        if self.outcome:
            return
        if owner is None and route not in ledger.view.routes_open_to(self.chosen_seat):
            self.refuse(replace(ledger.view, seat=self.chosen_seat).obstacle(route) or "")
            return
        if owner is not None:
            kept = tuple(other for other in ledger.view.players[owner].routes if other != route)
            ledger = ledger.with_player(owner, routes=kept)
            if not any(_ends_game(ledger, seat) for seat in range(len(self.match.seats))):
                ledger = ledger.with_view(turns_left=None)
        seat = self.chosen_seat
        self.enter(ledger if owner == seat else _claimed(ledger, seat, route))

    def click_site(self, city: City) -> None:
        ledger, owner = self.ledger, self.ledger.view.station_owners.get(city)
        for seat, player in enumerate(ledger.view.players):
            stations = tuple(other for other in player.stations if other != city)
            stations += (city,) * (owner != seat == self.chosen_seat)
            ledger = ledger.with_player(seat, stations=stations)
        self.enter(ledger)

    def count_card(self, card: str, step: int) -> None:
        hand = Counter(self.ledger.view.hand or {})
        first_card, self._drawing = self._drawing and self.ledger.view.phase is Phase.TURN, False
        phase = Phase.SECOND_CARD if first_card else Phase.TURN
        if hand[card] + step >= 0:
            self.enter(self.ledger.with_view(hand=add(hand, {card: step}), phase=phase))

    def show_card(self, slot: int, card: str | None) -> None:
        shown = list(self.ledger.view.face_up)
        shown[slot : slot + 1] = [card] if card else []
        self.enter(self.ledger.with_view(face_up=tuple(shown)))

    def edit_card(self, slot: int) -> None:
        self.host.ask(WhichCard(partial(self.show_card, slot)))

    def forget_cards(self) -> None:
        self.enter(self.ledger.with_view(hand=None, face_up=()))

    def count_held(self, field: str, number: int) -> None:
        """Say how many "cards" or "tickets" the chosen opponent holds."""
        self.enter(self.ledger.with_player(self.chosen_seat, **{field: number}))

    def mark_last_turn(self, last: bool) -> None:
        self.enter(self.ledger.with_view(turns_left=1 if last else None))

    def edit_tickets(self, seat: int) -> None:
        ledger = self.ledger

        def hold(tickets: tuple[Ticket, ...]) -> None:
            if seat == ledger.view.seat:
                self.enter(ledger.with_view(tickets=tickets))
            else:
                revealed = (*ledger.revealed[:seat], tickets, *ledger.revealed[seat + 1 :])
                self.enter(replace(ledger, revealed=revealed))

        title, held = f"{self.whose(seat)} tickets", ledger.tickets_of(seat)
        self.host.ask(WhichTickets(title, self.match.board, ledger.free_tickets(held), held, hold))

    def edit_offer(self) -> None:
        view, board = self.ledger.view, self.match.board
        rules = board.rules

        def offer(tickets: tuple[Ticket, ...]) -> None:
            least = min(len(tickets), rules.drawn_keep if view.tickets else rules.opening_keep)
            self.enter(self.ledger.with_view(offered=tickets, keep_at_least=least))

        most = max(rules.drawn_tickets, rules.opening_tickets + bool(board.long_tickets))
        title, free = "The tickets that you were offered", self.ledger.free_tickets(view.offered)
        self.host.ask(WhichTickets(title, board, free, view.offered, offer, most))

    def attempt(self, move: Move) -> None:
        """Enter a hint as played."""
        ledger, view = self.ledger, self.ledger.view
        match move:
            case ttr.Claim(route, pay):
                self.enter(_claimed(self._paid(pay), view.seat, route))
            case ttr.PayTunnel(extra) if view.tunnel:
                paid = self._paid(add(view.tunnel.pay, extra))
                self.enter(_claimed(paid, view.seat, view.tunnel.route))
            case ttr.BuildStation(city, pay):
                stations = (*view.players[view.seat].stations, city)
                self.enter(self._paid(pay).with_player(view.seat, stations=stations))
            case ttr.Keep(tickets):
                self.enter(ledger.with_view(tickets=view.tickets + tickets, offered=()))
            case ttr.DrawTickets():
                self.edit_offer()
            case ttr.TakeCard(card):
                slot = view.face_up.index(card)
                whole_draw = card == LOCOMOTIVE or view.phase is not Phase.TURN
                phase = Phase.TURN if whole_draw else Phase.SECOND_CARD
                face_up = view.face_up[:slot] + view.face_up[slot + 1 :]
                hand = add(view.hand or {}, {card: 1})
                self.enter(ledger.with_view(hand=hand, face_up=face_up, phase=phase))
            case ttr.DrawCard():
                self._drawing = True
                self.host.notify("Draw from the deck, then click that colour in your hand below.")
            case _:
                self.enter(ledger)

    def toggle_scoring(self) -> None:
        self._scoring = not self._scoring
        if self._scoring and self.unrevealed:
            self.chosen_seat = self.unrevealed[0]
        self.changed(None)

    def _paid(self, pay: Cards) -> Ledger:
        hand = self.ledger.view.hand
        return self.ledger.with_view(hand=None if hand is None else subtract(hand, pay))

    # What is shown

    def changed(self, move: Ledger | None) -> None:
        view = self.ledger.view
        self.outcome = ttr.score(self.ledger.holdings()) if self._scoring else None
        self.keeping = []
        self.shown_seat = self.chosen_seat if self.outcome else view.seat
        self.look(None if self.outcome else view)
        self.hints_wait = None if view.tickets or view.offered or view.owners else _NO_HINTS_YET
        self.pieces = pieces_of(view, self.match.liveries, not self.outcome)
        self.choices = [] if self.outcome else list(self.match.board.routes)

    def show_seat(self, seat: int | None) -> None:
        self.chosen_seat = seat or 0
        if self.outcome:
            self.shown_seat = seat

    def about_route(self, route: Route) -> str:
        owner = self.ledger.view.owners.get(route)
        click = "clear it" if owner == self.chosen_seat else f"give it to {self._chosen_name}"
        offer = "" if self.outcome else f"Click to {click}."
        if owner is not None:
            return f"Claimed by {self.match.seats[owner].name}. {offer}"
        return f"It takes {cost_of(route)}. {offer}"

    def about_site(self, city: City) -> str:
        if self.ledger.view.station_owners.get(city) == self.chosen_seat:
            return "Click to take this station away"
        return f"Click to put {self.whose(self.chosen_seat, 'your')} station here"

    def subtitle(self) -> str:
        return f"{self.match.board.title} · table companion"

    def status(self) -> Status:
        view, name = self.ledger.view, self._chosen_name
        if self.outcome and self.unrevealed:
            return Status(f"Enter {self.whose(self.unrevealed[0], 'your')} tickets", theme.GOLD)
        if self.outcome:
            return Status(f"As the table stands: {self.verdict(self.outcome)}", theme.GOLD)
        if view.offered:
            return Status("Tick the tickets that you keep, on the right")
        if view.phase is Phase.SECOND_CARD:
            return Status("Enter any new face-up card, then take your second card")
        if not view.tickets:
            return Status("Enter the tickets that you were offered, on the right")
        return Status(f"Click a {'city' if self.siting else 'route'} to give it to {name}")

    def exports(self) -> list[Export]:
        if self.outcome:
            label, value = "Table", write_table(self.ledger)
        else:
            label, value = "Position", ttr.write_position(self.ledger.view)
        return [Export(".json", label, partial(str.encode, json.dumps(value, indent=1) + "\n"))]


def _ends_game(ledger: Ledger, seat: int) -> bool:
    return ledger.view.trains_of(seat) <= ledger.view.board.rules.last_round_trains


def _claimed(ledger: Ledger, seat: int, route: Route) -> Ledger:
    view = ledger.view
    ledger = ledger.with_player(seat, routes=(*view.players[seat].routes, route))
    if _ends_game(ledger, seat) and not view.turns_left:
        ledger = ledger.with_view(turns_left=(seat - view.seat) % len(view.players) + 1)
    return ledger.with_view(phase=Phase.TURN)
