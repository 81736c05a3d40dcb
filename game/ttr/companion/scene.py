"""The table companion: clicks become entries, and the advisor reads them as a position."""

import json
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.shell.controller import Export, Status
from game.shell.scene import App, Game
from game.ttr.companion.match import CompanionMatch, Ledger, recounted, write_table
from game.ttr.desk import Desk
from game.ttr.views.board.marks import pieces_of
from game.ttr.views.companion.panel import draw_panel
from game.ttr.views.companion.pickers import TicketPicker
from game.ttr.views.companion.tray import draw_tray
from game.ttr.views.panels import results
from game.ui import theme
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers import ttr
from solvers.errors import BadInput
from solvers.ttr import (
    BuildStation,
    Claim,
    DrawCard,
    DrawTickets,
    Keep,
    Move,
    PayTunnel,
    Phase,
    Route,
    TakeCard,
    Ticket,
)
from solvers.ttr.rules.board import City
from solvers.ttr.rules.cards import FULL_DECK, LOCOMOTIVE, Cards, add, subtract
from solvers.ttr.rules.view import cost_of


class Companion(Desk[CompanionMatch]):
    def __init__(self, app: App, game: Game, match: CompanionMatch) -> None:
        super().__init__(app, game, match)
        self.chosen_seat = self.ledger.view.seat  # who gets the routes that are clicked
        self._scoring = any(self.ledger.revealed)
        self._drawing = False  # whether the next card entered is one just drawn from the deck
        self.counsel.look(self.ledger.view)
        self.counsel.toggle()
        self.changed(None)

    @property
    def ledger(self) -> Ledger:
        return self.match.state

    @property
    def acting(self) -> bool:
        return True

    @property
    def hints_wait(self) -> str | None:
        view = self.ledger.view
        fresh = not (view.tickets or view.offered or view.owners)
        return "Hints begin once you have entered some tickets or routes." if fresh else None

    @property
    def shows_plan(self) -> bool:
        return super().shows_plan and not self.hints_wait

    @property
    def choices(self) -> list[Route]:
        return [] if self.outcome else list(self.match.board.routes)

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
            if (
                min(map(ledger.view.trains_of, range(len(self.match.seats))))
                > self.match.board.rules.last_round_trains
            ):
                ledger = ledger.with_view(turns_left=None)
        self.enter(
            ledger if owner == self.chosen_seat else self._claimed(ledger, self.chosen_seat, route)
        )

    def click_site(self, city: City) -> None:
        ledger, owner = self.ledger, self.ledger.view.station_owners.get(city)
        for seat, player in enumerate(ledger.view.players):
            stations = tuple(other for other in player.stations if other != city)
            ledger = ledger.with_player(
                seat, stations=stations + (city,) * (owner != seat == self.chosen_seat)
            )
        self.enter(ledger)

    def count_card(self, card: str, step: int) -> None:
        hand = Counter(self.ledger.view.hand or {})
        first_card, self._drawing = self._drawing and self.ledger.view.phase is Phase.TURN, False
        phase = Phase.SECOND_CARD if first_card else Phase.TURN
        if hand[card] + step >= 0:
            self.enter(self.ledger.with_view(hand=add(hand, {card: step}), phase=phase))

    def show_card(self, slot: int, card: str | None) -> None:
        shown = self.ledger.view.face_up
        self.enter(
            self.ledger.with_view(
                face_up=(*shown[:slot], *filter(None, [card]), *shown[slot + 1 :])
            )
        )

    def edit_tickets(self, seat: int) -> None:
        ledger = self.ledger

        def hold(tickets: tuple[Ticket, ...]) -> None:
            if seat == ledger.view.seat:
                self.enter(ledger.with_view(tickets=tickets))
            else:
                revealed = (*ledger.revealed[:seat], tickets, *ledger.revealed[seat + 1 :])
                self.enter(replace(ledger, revealed=revealed))

        self._pick(f"{self.whose(seat)} tickets", ledger.tickets_of(seat), hold)

    def edit_offer(self) -> None:
        view = self.ledger.view

        def offer(tickets: tuple[Ticket, ...]) -> None:
            least = min(
                len(tickets),
                view.board.rules.drawn_keep if view.tickets else view.board.rules.opening_keep,
            )
            self.enter(self.ledger.with_view(offered=tickets, keep_at_least=least))

        most = view.board.rules.drawn_tickets + bool(view.board.long_tickets)
        self._pick("The tickets that you were offered", view.offered, offer, most)

    def attempt(self, move: Move) -> None:
        """Enter a hint as played."""
        ledger, view = self.ledger, self.ledger.view
        match move:
            case Claim(route, pay):
                self.enter(self._claimed(self._paid(pay), view.seat, route))
            case PayTunnel(extra) if view.tunnel:
                paid = self._paid(add(view.tunnel.pay, extra))
                self.enter(self._claimed(paid, view.seat, view.tunnel.route))
            case BuildStation(city, pay):
                stations = (*view.players[view.seat].stations, city)
                self.enter(self._paid(pay).with_player(view.seat, stations=stations))
            case Keep(tickets):
                self.enter(ledger.with_view(tickets=view.tickets + tickets, offered=()))
            case DrawTickets():
                self.edit_offer()
            case TakeCard(card):
                slot = view.face_up.index(card)
                phase = (
                    Phase.TURN
                    if card == LOCOMOTIVE or view.phase is not Phase.TURN
                    else Phase.SECOND_CARD
                )
                face_up = view.face_up[:slot] + view.face_up[slot + 1 :]
                self.enter(
                    ledger.with_view(
                        hand=add(view.hand or {}, {card: 1}), face_up=face_up, phase=phase
                    )
                )
            case DrawCard():
                self._drawing = True
                self.app.notify("Draw from the deck, then click that colour in your hand below.")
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

    def _claimed(self, ledger: Ledger, seat: int, route: Route) -> Ledger:
        ledger = ledger.with_player(seat, routes=(*ledger.view.players[seat].routes, route))
        ledger = ledger.with_view(phase=Phase.TURN)
        view = ledger.view
        if view.trains_of(seat) <= self.match.board.rules.last_round_trains and not view.turns_left:
            return ledger.with_view(turns_left=(seat - view.seat) % len(view.players) + 1)
        return ledger

    def _pick(
        self,
        title: str,
        ticked: tuple[Ticket, ...],
        done: Callable[[tuple[Ticket, ...]], object],
        most: int | None = None,
    ) -> None:
        ledger = self.ledger
        taken = {
            t for held in (ledger.view.tickets, ledger.view.offered, *ledger.revealed) for t in held
        }
        free = [t for t in self.match.board.tickets if t in ticked or t not in taken]
        self.app.show_dialog(
            TicketPicker(self.app, title, self.match.board, free, ticked, done, most)
        )

    # What is shown

    def changed(self, move: Ledger | None) -> None:
        view = self.ledger.view
        self.outcome = ttr.score(self.ledger.holdings()) if self._scoring else None
        self.view, self.keeping = None if self.outcome else view, []
        self.shown_seat = self.chosen_seat if self.outcome else view.seat
        self.counsel.look(self.view)
        self.pieces = pieces_of(view, (seat.colour for seat in self.match.seats), not self.outcome)

    def show_seat(self, seat: int | None) -> None:
        self.chosen_seat = seat or 0
        if self.outcome:
            self.shown_seat = seat

    def about_route(self, route: Route) -> str:
        view, name = self.ledger.view, self._chosen_name
        owner = view.owners.get(route)
        click = (
            f"Click to give it to {name}." if owner != self.chosen_seat else "Click to clear it."
        )
        if owner is not None:
            return f"Claimed by {self.match.seats[owner].name}. {click * (not self.outcome)}"
        return f"It takes {cost_of(route)}. {click * (not self.outcome)}"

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
            return Status(
                f"As the table stands: {results.verdict(self.match, self.outcome)}", theme.GOLD
            )
        if view.offered:
            return Status("Tick the tickets that you keep, on the right")
        if view.phase is Phase.SECOND_CARD:
            return Status("Enter any new face-up card, then take your second card")
        if not view.tickets:
            return Status("Enter the tickets that you were offered, on the right")
        return Status(f"Click a {'city' if self.siting else 'route'} to give it to {name}")

    def exports(self) -> list[Export]:
        ledger = self.ledger
        if self.outcome:
            label, value = "Table", write_table(ledger.view, ledger.holdings())
        else:
            label, value = "Position", ttr.write_position(ledger.view)
        return [Export(".json", label, partial(str.encode, json.dumps(value, indent=1) + "\n"))]

    def draw_tray(self, ui: Ui, box: Box) -> None:
        draw_tray(ui, box, self)

    def draw_side(self, ui: Ui, box: Box) -> None:
        draw_panel(ui, box, self)
