"""Checking that a position has no more cards or tickets than the game does.

A count that the position leaves out is taken to be as small as it can be.
"""

from collections import Counter
from collections.abc import Mapping

from solvers.errors import BadInput
from solvers.ttr.rules.cards import CARDS, FULL_DECK, Cards, describe, subtract, total
from solvers.ttr.rules.view import View
from solvers.wording import counted, listed


def check_counts(view: View) -> None:
    """Raise `BadInput`, naming the count, if the view has more of anything than the game."""
    _check_cards(view)
    _check_tickets(view)


def _check_cards(view: View) -> None:
    # The keys of both are the names of the position's fields, for the message.
    hands: dict[str, Cards] = {}  # the cards whose kinds are known
    sizes: dict[str, int] = {}  # how many cards there are, of known kinds or not
    for seat, player in enumerate(view.players):
        field = f"players[{seat}].known_cards"
        known = player.known_cards
        if seat == view.seat and view.hand is not None:
            if lacking := subtract(known, view.hand):
                raise BadInput(f"{field}: {describe(lacking)} more than the hand has")
            hands["hand"] = view.hand
            sizes["hand"] = total(view.hand)
        elif player.cards is None:
            hands[field] = known
            sizes[field] = total(known)
        elif total(known) > player.cards:
            count = counted(total(known), "card")
            raise BadInput(f"{field}: {count}, but the player holds {player.cards}")
        else:
            hands[field] = known
            sizes[f"players[{seat}].cards"] = player.cards

    hands["face_up"] = Counter(view.face_up)
    # The cards turned up for a tunnel have gone to the discards, or from there to the deck.
    turned = Counter(view.tunnel.turned if view.tunnel else ())
    hands |= {"discards": view.discards, "tunnel.turned": subtract(turned, view.discards)}
    for card in CARDS:
        parts = {field: cards.get(card, 0) for field, cards in hands.items()}
        _check_total(parts, f"{card} cards", FULL_DECK[card])
    sizes |= {"face_up": len(view.face_up), "discards": total(view.discards), "deck": view.deck}
    _check_total(sizes, "cards", total(FULL_DECK))


def _check_tickets(view: View) -> None:
    board = view.board
    in_view = {"tickets": view.tickets, "offered": view.offered}
    tickets = {
        f"players[{seat}].tickets": player.tickets
        for seat, player in enumerate(view.players)
        if seat != view.seat
    }
    deck = {"ticket_deck": view.ticket_deck}
    parts = {field: len(each) for field, each in in_view.items()}
    _check_total(parts | tickets | deck, "tickets", len(board.tickets))
    if long := set(board.long_tickets):  # these are never in the deck, and each player gets one
        parts = {field: len(set(each) - long) for field, each in in_view.items()}
        parts |= {field: max(0, count - 1) for field, count in tickets.items()}
        _check_total(parts | deck, "tickets that are not long", len(board.tickets) - len(long))


def _check_total(parts: Mapping[str, int], things: str, most: int) -> None:
    """Raise `BadInput`, listing the parts, if they add up to more than `most`."""
    if (count := sum(parts.values())) > most:
        where = listed([f"{number} in {field}" for field, number in parts.items() if number])
        raise BadInput(f"{count} {things}, but the game has {most}: {where}")
