"""What the last move looks like while it happens."""

from dataclasses import dataclass

from game.ttr.log import laid_by
from solvers.ttr import (
    Claim,
    DrawCard,
    DrawTickets,
    Move,
    PayTunnel,
    Route,
    State,
    TakeCard,
    Ticket,
)

_SECONDS = {Claim: 1.3, PayTunnel: 1.3, TakeCard: 0.6, DrawCard: 0.5, DrawTickets: 0.6}
_OTHER_SECONDS, _CHEER_SECONDS = 0.35, 1.8
_LINGER = 0.35  # the share of a claim's time in which the finished train is left to be seen


@dataclass
class Animation:
    move: Move
    before: State
    after: State
    share: float = 0.0
    completed: tuple[Ticket, ...] = ()  # by this move, if the mover's tickets are on show
    cheer: float = 0.0  # the share of their celebration, which begins when the train is in place

    @property
    def over(self) -> bool:
        return self.share == 1 and (self.cheer == 1 or not self.completed)

    @property
    def claimed(self) -> Route | None:
        return laid_by(self.before, self.after)

    @property
    def laid(self) -> float:
        """How much of a claimed route's train is down."""
        return min(1.0, self.share / (1 - _LINGER))

    def advance(self, seconds: float) -> None:
        self.share = min(1.0, self.share + seconds / _SECONDS.get(type(self.move), _OTHER_SECONDS))
        if self.laid == 1:
            self.cheer = min(1.0, self.cheer + seconds / _CHEER_SECONDS)
