"""What the last move looks like while it happens."""

from dataclasses import dataclass

from game.ttr.views import art
from game.ui.canvas import Canvas
from game.ui.layout import Box, between, eased
from solvers.ttr import Claim, DrawCard, DrawTickets, Move, PayTunnel, Route, State, TakeCard
from solvers.ttr.rules.cards import subtract

_SECONDS = {Claim: 1.3, PayTunnel: 1.3, TakeCard: 0.6, DrawCard: 0.5, DrawTickets: 0.6}
_OTHER_SECONDS = 0.35
_LINGER = 0.35  # the share of a claim's time in which the finished train is left to be seen


@dataclass
class Animation:
    move: Move
    before: State
    after: State
    share: float = 0.0

    @property
    def claimed(self) -> Route | None:
        """An attempt on a tunnel may lay no train, and paying for one lays it."""
        seat = self.before.seat
        new = self.after.players[seat].routes[len(self.before.players[seat].routes) :]
        return new[0] if new else None

    @property
    def laid(self) -> float:
        """How much of a claimed route's train is down."""
        return min(1.0, self.share / (1 - _LINGER))

    def advance(self, seconds: float) -> None:
        self.share = min(1.0, self.share + seconds / _SECONDS.get(type(self.move), _OTHER_SECONDS))

    def draw_flight(self, canvas: Canvas, spots: dict[str, Box], viewer: int | None) -> None:
        """A card on its way to its new owner. `spots` are where the panels have drawn things."""
        seat = self.before.seat
        match self.move:
            case TakeCard(card, slot):
                slot = self.before.piles.face_up.index(card) if slot is None else slot
                source = f"face up {slot}"
            case DrawCard():
                (drawn,) = subtract(self.after.players[seat].hand, self.before.players[seat].hand)
                card, source = drawn if seat == viewer else art.DECK, art.DECK
            case DrawTickets():
                card = source = art.TICKETS
            case _:
                return
        target = spots.get(f"hand {card}") if seat == viewer else None
        target = target or spots.get(f"seat {seat}")
        if source in spots and target:
            x, y = between(spots[source].centre, target.centre, eased(self.share))
            hop = 120 * self.share * (1 - self.share)
            box = Box.around((x, y - hop), spots[source].w, spots[source].h)
            canvas.rect(box.inset(-2).moved(1, 3), "#00000055", 8)
            art.draw_card(canvas, box, card)
