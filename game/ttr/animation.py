"""What the last move looks like while it happens."""

from dataclasses import dataclass

from solvers.ttr import Claim, DrawCard, DrawTickets, Move, PayTunnel, Route, State, TakeCard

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
