"""The animation of the move that was just made."""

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
_OTHER_SECONDS = 0.35
_CELEBRATION_SECONDS = 1.8
_LINGER = 0.35  # the share of a claim's time for which the finished train stands still


@dataclass
class Animation:
    """The progress of one move's animation, and of celebrating any tickets that it completed."""

    move: Move
    before: State
    after: State
    share: float = 0.0  # the progress of the move, from 0 to 1
    completed: tuple[Ticket, ...] = ()  # the tickets that the move completed, if they are visible
    celebration: float = 0.0  # the progress of the celebration, from 0 to 1

    @property
    def over(self) -> bool:
        """Whether the move and any celebration have both been shown to their end."""
        return self.share == 1 and (self.celebration == 1 or not self.completed)

    @property
    def claimed(self) -> Route | None:
        """The route on which the move put a train, or None if it put none."""
        return laid_by(self.before, self.after)

    @property
    def laid(self) -> float:
        """How far the claimed route's train has rolled into place, from 0 to 1."""
        return min(1.0, self.share / (1 - _LINGER))

    def advance(self, seconds: float) -> None:
        """Move the animation on by `seconds`. The celebration starts once the train is in place."""
        self.share = min(1.0, self.share + seconds / _SECONDS.get(type(self.move), _OTHER_SECONDS))
        if self.laid == 1:
            self.celebration = min(1.0, self.celebration + seconds / _CELEBRATION_SECONDS)
