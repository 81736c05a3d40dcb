"""Works out the state of the table by replaying the entries.

The real table is right and the entries may be wrong. So an entry that the rules forbid is carried
out as far as it can be, with a warning that says why. One that cannot be carried out at all is
marked impossible, but still takes its turn. An early entry can therefore be changed, and all the
later ones replayed.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from typing import Any

from game.ttr.companion import entries as e
from game.ttr.companion.table_state import TableState, apply_position_entry
from solvers.errors import BadInput, IllegalMove
from solvers.ttr import Phase, Route, Ticket, Tunnel, View
from solvers.ttr.formats.counts import check_counts
from solvers.ttr.rules.board import City, trains_in
from solvers.ttr.rules.cards import (
    CARDS,
    COLOURS,
    FULL_DECK,
    GREY,
    LOCOMOTIVE,
    Cards,
    add,
    describe,
    subtract,
    total,
)
from solvers.ttr.rules.piles import DISPLAY_SIZE, TOO_MANY_LOCOMOTIVES
from solvers.ttr.rules.prices import Price
from solvers.wording import counted


def apply_entries(table: TableState, entries: Iterable[e.Entry]) -> TableState:
    """Return the table after these entries, which are applied in order."""
    return reduce(_apply_entry, entries, table)


def price_paid(view: View, action: e.ClaimedRoute | e.BuiltStation, cards: int = 0) -> Price:
    """Return the price of a claim or a station.

    `cards` is how many cards were paid. It raises a tunnel's price, as far as the rules allow.
    """
    if isinstance(action, e.BuiltStation):  # a player's nth station costs n cards
        stations = (*view.players[action.seat].stations, action.city)
        return Price(GREY, stations.index(action.city) + 1)
    most = action.route.length + (view.board.rules.tunnel_cards if action.route.tunnel else 0)
    return view.price(action.route)._replace(length=max(action.route.length, min(most, cards)))


def _apply_entry(table: TableState, entry: e.Entry) -> TableState:
    """Return the table after one entry, with a warning if the entry breaks a rule."""
    if isinstance(entry, e.SetPosition):
        after = apply_position_entry(table, entry)
        excess = _excess(after.view)
        return replace(after, entry=entry, before=table, warning=excess, excess=excess)
    update = _TableUpdate(table, entry)
    try:
        update.apply()
        after = update.finish()
        if after.excess and not table.excess:
            raise IllegalMove(f"that would make {after.excess}")
    except IllegalMove as error:
        after = replace(_TableUpdate(table, entry).finish(), warning=str(error), impossible=True)
    return after


def _guess_payment(price: Price, hand: Cards) -> Cards:
    """Return a guess at what was paid: the hand's best colour, and locomotives for the rest."""
    colour = max(COLOURS, key=lambda c: hand.get(c, 0)) if price.colour == GREY else price.colour
    plain = min(hand.get(colour, 0), price.length - price.ferry)
    return {colour: plain, LOCOMOTIVE: price.length - plain if price.takes_wild else 0}


def _excess(view: View) -> str | None:
    """Return words for any cards or tickets that a view has too many of, or None."""
    try:
        check_counts(view)
    except BadInput as error:
        # Keep the part that starts with the count. A JSON field's name means nothing here.
        return max(str(error).split(": ")[:2], key=lambda part: part[0].isdigit())
    return None


class _TableUpdate:
    """A mutable copy of the table, to which one entry is applied."""

    def __init__(self, table: TableState, entry: e.Entry) -> None:
        view = self.view = table.view
        self.table = table
        self.entry = entry
        self.you = view.seat
        self.rules = view.board.rules
        self.players = list(view.players)
        self.revealed = list(table.revealed)
        self.hand = view.hand
        self.discards = view.discards
        self.unknown_discards = table.unknown_discards
        self.display = list(table.display)
        self.tunnel = view.tunnel
        self.tickets = view.tickets
        self.offered = view.offered
        self.ticket_deck_limit = table.ticket_deck_limit
        self.turn = table.turn
        self.turns = table.turns
        self.turns_left = table.turns_left
        self.drawn = table.drawn
        self.warnings = list[str]()
        # The first tickets are chosen before play begins.
        opening = self.turn is None and isinstance(entry, e.OfferedTickets | e.KeptTickets)
        self.mover = entry.seat if isinstance(entry, e.PlayerAction) and not opening else None
        if self.mover is not None:
            self._begin(self.mover)

    def apply(self) -> None:
        """Apply the entry, noting each rule that it breaks. Raise `IllegalMove` if impossible."""
        if self.mover is not None and self.table.over:
            raise IllegalMove("the game was over")
        match self.entry:
            case e.TookCard(seat, slot, card):
                self._take(seat, slot, card)
            case e.DrewCard(seat, card):
                if not self.view.can_draw:
                    self.warnings.append("the deck and the discards were empty")
                self._receive(seat, card, min(1, self.view.can_draw))
            case e.MissedTurn(seat):
                self._receive(seat, None, min(2 - self.drawn, self.view.deck))
            case e.ClaimedRoute() as claim:
                self._give_route(claim.seat, claim.route)
                self._turn_up(claim.route)
                self._pay(claim, claim.extra)
            case e.TriedTunnel(seat, route, pay, matches):
                self._check_open(seat, route)
                if matches > (self.rules.tunnel_cards if route.tunnel else 0):
                    raise IllegalMove(f"fewer than {matches} cards are turned up for {route}")
                self._turn_up(route)
                # Only the number of matches is entered, so take the kind with more cards unseen.
                unseen = subtract(FULL_DECK, add(self.hand or {}, Counter(self.view.face_up)))
                kind = max(LOCOMOTIVE, Tunnel(route, pay).colour, key=lambda c: unseen.get(c, 0))
                if subtract(pay, self.hand or {}) or not self.view.price(route).read(pay):
                    raise IllegalMove(f"you could not offer {describe(pay)} for {route}")
                self.tunnel = Tunnel(route, pay, (kind,) * matches)
            case e.WithdrewFromTunnel(_, route):
                self._turn_up(route)
            case e.BuiltStation(seat, city) as station:
                self._place_station(seat, city)
                self._pay(station, 0)
            case e.OfferedTickets(_, tickets):
                most = self.table.most_offered
                if len(tickets) > most:
                    raise IllegalMove(f"at most {most} tickets are offered at once")
                self._remove_tickets(tickets)
                self.offered = tickets
            case e.KeptTickets(seat, count, tickets):
                self._keep(seat, count, tickets)
            case e.TurnedUpCard(slot, card):
                self.display[slot] = card
                crowded = self.display.count(LOCOMOTIVE) >= TOO_MANY_LOCOMOTIVES
                if crowded and all(self.display) and self.rules.wilds_reset_display:
                    self.discards = add(self.discards, Counter(filter(None, self.display)))
                    self.display = [None] * DISPLAY_SIZE
            case _:
                self._correct()

    def finish(self) -> TableState:
        """End the turn if it is complete, and return the new state of the table."""
        if self.mover is not None:
            self._end(self.mover)
        view = self._view()
        return replace(
            self.table,
            view=view,
            revealed=tuple(self.revealed),
            ticket_deck_limit=self.ticket_deck_limit,
            display=tuple(self.display),
            unknown_discards=self.unknown_discards,
            turn=self.turn,
            drawn=self.drawn,
            turns=self.turns,
            turns_left=self.turns_left,
            excess=_excess(view),
            entry=self.entry,
            before=self.table,
            warning=next(iter(self.warnings), None),
            impossible=False,
        )

    # Turns

    def _begin(self, seat: int) -> None:
        """Give the turn to this seat, with a warning if it was not theirs or is half done."""
        if self.turn is not None and self.turn != seat:
            self.warnings.append(f"it was {self.table.whose(self.turn, 'your')} turn")
            self.drawn = False
            self.tunnel = None
            self.offered = ()
        elif self.drawn and not isinstance(self.entry, e.TookCard | e.DrewCard | e.MissedTurn):
            self.warnings.append("a turn that begins with a card must end with one")
        self.turn = seat

    def _end(self, seat: int) -> None:
        """Pass the turn on and count down the last round, unless the seat has more to do."""
        entry = self.entry
        whole = isinstance(entry, e.TookCard) and self._is_whole_draw(entry.card)
        self.drawn = isinstance(entry, e.TookCard | e.DrewCard) and not (self.drawn or whole)
        if self.drawn or isinstance(entry, e.TriedTunnel | e.OfferedTickets):
            return
        self.turn = (seat + 1) % len(self.players)
        self.turns = self.turns + 1
        self.tunnel = None
        self.offered = ()
        if self.turns_left is not None:
            self.turns_left = max(0, self.turns_left - 1)
        elif self._is_low(seat):
            self.turns_left = len(self.players)

    def _is_whole_draw(self, card: str) -> bool:
        """Return whether taking this face-up card uses both of a turn's draws."""
        return card == LOCOMOTIVE and self.rules.wild_is_whole_draw

    def _trains(self, seat: int) -> int:
        """Return how many trains a seat has left."""
        return self.view.board.trains - trains_in(self.players[seat].routes)

    def _is_low(self, seat: int) -> bool:
        """Return whether a seat has so few trains that it starts the last round."""
        return self._trains(seat) <= self.rules.last_round_trains

    # Cards

    def _take(self, seat: int, slot: int, card: str) -> None:
        """Move a face-up card to a seat's hand, and leave its slot unknown."""
        if self.display[slot] != card and card in self.display:
            slot = self.display.index(card)
        elif self.display[slot] not in (card, None):
            self.warnings.append(f"no {card} card was face up")
        if self.drawn and self._is_whole_draw(card):
            raise IllegalMove("a face-up locomotive cannot be the second card")
        self.display[slot] = None
        self._receive(seat, card, 1)
        self._change(seat, known_cards=add(self.players[seat].known_cards, {card: 1}))

    def _receive(self, seat: int, card: str | None, count: int) -> None:
        """Add `count` cards to a seat's hand, or only to its size if the hand is not known."""
        if seat == self.you and self.hand is not None:
            self.hand = add(self.hand, {card: count} if card else {})
            if count and not card:
                self.warnings.append("what you drew is missing from your hand")
        elif (cards := self.players[seat].cards) is not None:
            self._change(seat, cards=cards + count)

    def _turn_up(self, route: Route) -> None:
        """Discard the cards that a tunnel turns up, unless this attempt has already done so."""
        if route.tunnel and not self.tunnel:
            if self.view.deck - self.unknown_discards <= self.rules.tunnel_cards:
                # The deck runs out, so the discards are shuffled before this turn's join them.
                self.discards = {}
                self.unknown_discards = 0
            self.unknown_discards += self.rules.tunnel_cards

    def _pay(self, action: e.ClaimedRoute | e.BuiltStation, extra: int) -> None:
        """Move the cards for a claim or a station from its player's hand to the discards.

        If the entry does not name them, the price and `extra` more are counted as unknown
        discards.
        """
        seat = action.seat
        pay = action.pay
        player = self.players[action.seat]
        price = price_paid(self.view, action, total(pay or {}))
        count = total(pay) if pay else price.length + extra
        if pay and not price.read(pay):
            self.warnings.append(f"it takes {price}, not {describe(pay)}")
        if seat == self.you and self.hand is not None:
            if not pay or subtract(pay, self.hand):
                held = price.held_in(self.hand)
                self.warnings.append(
                    f"it took {describe(pay) if pay else price}, and you held {held}"
                )
            self.hand = subtract(self.hand, pay or _guess_payment(price, self.hand))
        # Any known card that may have been spent is known no longer.
        kinds = list(COLOURS) if price.colour == GREY else [price.colour]
        if price.barter and extra:
            kinds = list(CARDS)
        elif price.takes_wild:
            kinds.append(LOCOMOTIVE)
        known = subtract(player.known_cards, pay or dict.fromkeys(kinds, count))
        cards = None if player.cards is None else player.cards - count
        if cards is not None and cards < total(known):
            usable = counted(max(0, cards + count - total(known)), "card")
            self.warnings.append(
                f"it took {count}, and {self._name(seat)} held {usable} for it at most"
            )
            cards = max(0, cards)
            known = {}
        self._change(seat, cards=cards, known_cards=known)
        self.discards = add(self.discards, pay or {})
        if not pay:
            self.unknown_discards += count

    # Routes, stations and tickets

    def _check_open(self, seat: int, route: Route) -> None:
        """Raise `IllegalMove` unless the route is open to the seat, with trains enough for it."""
        view = replace(self.view, players=tuple(self.players), seat=seat)
        if (owner := view.owners.get(route)) is not None:
            raise IllegalMove(f"{route} belonged to {self._name(owner)} already")
        if route not in view.open_routes:
            raise IllegalMove(view.obstacle(route))
        if route.length > view.trains:
            left = f"{self._name(seat)} had {view.trains} left"
            raise IllegalMove(f"{route} takes {counted(route.length, 'train')}, and {left}")

    def _give_route(self, seat: int, route: Route) -> None:
        """Give a route to a seat, or raise `IllegalMove` if the seat cannot have it."""
        self._check_open(seat, route)
        self._change(seat, routes=(*self.players[seat].routes, route))

    def _place_station(self, seat: int, city: City) -> None:
        """Put a seat's station in a city, or raise `IllegalMove` if it cannot go there."""
        if any(city in player.stations for player in self.players):
            raise IllegalMove(f"{city} had a station already")
        if len(self.players[seat].stations) >= self.view.board.stations:
            raise IllegalMove(f"{self._name(seat)} had no station left")
        self._change(seat, stations=(*self.players[seat].stations, city))

    def _keep(self, seat: int, count: int, tickets: tuple[Ticket, ...]) -> None:
        """Give a seat the tickets that it kept, and take them out of the deck."""
        drawn = min(self.rules.drawn_tickets, self.view.ticket_deck)
        if seat == self.you:
            drawn = len(self.offered)
            least = self.view.keep_at_least
            if not set(tickets) <= set(self.offered):
                self.warnings.append("those tickets were not all on offer")
            self._remove_tickets(tickets)
            self.tickets = self.tickets + tickets
            self.offered = ()
        else:
            least = min(drawn, self.rules.drawn_keep)
            self._change(seat, tickets=self.players[seat].tickets + count)
        if not least <= count <= drawn:
            self.warnings.append(f"{counted(drawn, 'ticket')} came, to keep at least {least}")
        if self.mover is not None:
            self.ticket_deck_limit -= drawn if self.rules.drawn_returns_leave else count

    def _remove_tickets(self, tickets: tuple[Ticket, ...]) -> None:
        """Remove these tickets from your offer, and from any player who holds them."""
        held = (self.tickets, self.offered, *self.revealed)
        rest = (tuple(ticket for ticket in each if ticket not in tickets) for each in held)
        self.tickets, self.offered, *self.revealed = rest

    # Corrections

    def _correct(self) -> None:
        """Apply the entry as a correction, which sets one fact and takes no turn."""
        seats = range(len(self.players))
        match self.entry:
            case e.SetHand(cards):
                self.hand = None if cards is None else add(cards, {})
            case e.SetFaceUpCard(slot, card):
                self.display[slot] = card
            case e.SetRouteOwner(route, owner):
                was_low = any(map(self._is_low, seats))
                for seat, player in enumerate(self.view.players):
                    self._change(seat, routes=tuple(r for r in player.routes if r != route))
                if was_low and not any(map(self._is_low, seats)):
                    self.turns_left = None
                if owner is not None:
                    self._place_route(owner, route)
            case e.SetStationOwner(city, owner):
                for seat, player in enumerate(self.view.players):
                    self._change(seat, stations=tuple(c for c in player.stations if c != city))
                if owner is not None:
                    self._place_station(owner, city)
            case e.SetCount(seat, "cards", count):
                known = self.players[seat].known_cards
                self._change(seat, cards=count, known_cards=known if total(known) <= count else {})
            case e.SetCount(seat, "tickets", count):
                self._change(seat, tickets=count)
            case e.SetTickets(seat, tickets):
                self._remove_tickets(tickets)
                if seat == self.you:
                    self.tickets = tickets
                else:
                    self.revealed[seat] = tickets
            case e.SetTurn(seat, turns_left):
                if seat != self.turn and self.turn is not None:
                    self.drawn = False
                    self.tunnel = None
                    self.offered = ()
                self.turn = seat
                self.turns_left = turns_left

    def _place_route(self, owner: int, route: Route) -> None:
        """Give a route to a seat as a correction, starting the last round if that follows."""
        self._give_route(owner, route)
        if self.turn is None:  # the game is under way, and nobody has counted its cards
            self.players = [replace(player, cards=None) for player in self.players]
        if self.turns_left is None and self._is_low(owner):
            mover = self.you if self.turn is None else self.turn
            self.turns_left = (owner - mover) % len(self.players) + 1

    # Building the new view

    def _view(self) -> View:
        """Return your view of the changed table, as if you were to move."""
        face_up = tuple(filter(None, self.display))
        rules = self.rules
        self._change(self.you, tickets=len(self.tickets))
        if self.hand is not None:
            known = Counter(self.players[self.you].known_cards) & Counter(self.hand)
            self._change(self.you, cards=total(self.hand), known_cards=add(known, {}))
        if self.tunnel and (
            subtract(self.tunnel.pay, self.hand or {})
            or any(self.tunnel.route in player.routes for player in self.players)
        ):
            self.tunnel = None  # a correction has undone the attempt
        deck = self._settle_cards(Counter(face_up))
        mover = self.you if self.turn is None else self.turn
        if self.offered:
            phase = Phase.KEEP_TICKETS
        elif self.tunnel:
            phase = Phase.TUNNEL
        elif self.drawn and mover == self.you:
            phase = Phase.SECOND_CARD
        else:
            phase = Phase.TURN
        least = rules.opening_keep if self.turn is None else rules.drawn_keep
        turns_left = self.turns_left
        if turns_left is not None:  # count from your turn, and not from the mover's
            turns_left = max(1, turns_left - (self.you - mover) % len(self.players))
        return replace(
            self.view,
            players=tuple(self.players),
            phase=phase,
            hand=self.hand,
            tickets=self.tickets,
            offered=self.offered,
            keep_at_least=min(len(self.offered), least),
            face_up=face_up,
            deck=deck,
            discards=self.discards,
            ticket_deck=self._ticket_deck(),
            turns_left=turns_left,
            tunnel=self.tunnel,
        )

    def _settle_cards(self, face_up: Cards) -> int:
        """Make the card counts agree with the full deck, and return the size of the draw pile.

        A card that is in sight cannot also be in another hand or in the discards.
        """
        room = subtract(FULL_DECK, add(self.hand or {}, face_up))
        for seat, player in enumerate(self.players):
            if seat != self.you or self.hand is None:
                if over := subtract(player.known_cards, room):
                    held = f"{self._name(seat)} held {describe(player.known_cards)}"
                    self.warnings.append(f"the game has too few {min(over)} cards if {held}")
                    self._change(seat, known_cards=subtract(player.known_cards, over))
                room = subtract(room, player.known_cards)
        self.discards = add(Counter(self.discards) & Counter(room), {})
        dealt = self.rules.starting_cards
        hands = (
            max(dealt, total(p.known_cards)) if p.cards is None else p.cards for p in self.players
        )
        rest = total(FULL_DECK) - sum(hands) - total(face_up)
        if rest - self.display.count(None) <= total(self.discards) + self.unknown_discards:
            # The deck has run out, so the discards are shuffled into it.
            self.discards = {}
            self.unknown_discards = 0
        return max(0, rest - total(self.discards))

    def _ticket_deck(self) -> int:
        """Return the size of the ticket deck, as far as the tickets that players hold allow."""
        board = self.view.board
        yours = {*self.tickets, *self.offered}
        long = set(board.long_tickets)
        others = [p.tickets for seat, p in enumerate(self.players) if seat != self.you]
        spare = len(board.tickets) - len(long | yours) - sum(max(0, n - bool(long)) for n in others)
        spare = min(spare, len(board.tickets) - len(yours) - sum(others))
        just_drawn = 0 if self.turn is None else len(self.offered)
        return max(0, min(spare, self.ticket_deck_limit - just_drawn))

    def _change(self, seat: int, **changes: Any) -> None:
        """Set fields of one seat's player."""
        self.players[seat] = replace(self.players[seat], **changes)

    def _name(self, seat: int) -> str:
        """Return a seat's name for the middle of a sentence, or "you"."""
        return self.table.who(seat, "you")
