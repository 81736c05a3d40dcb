"""The race clock: the advised plan turn by turn, against the turns that the rivals may leave.

Both sides are taken to draw just the cards that they need.

A route of the plan is "essential" if a ticket needs it, and "spare" if it is only for points.
"""

import math
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from solvers.ttr.advice.plan_details import PlanDetails, cards_short, claimed_by
from solvers.ttr.rules import moves
from solvers.ttr.rules.board import Route, trains_in
from solvers.ttr.rules.cards import LOCOMOTIVE, add, subtract
from solvers.ttr.rules.moves import Move, Phase
from solvers.ttr.rules.view import View
from solvers.wording import counted

TURNS_SHOWN = 7


class TurnKind(StrEnum):
    """What a planned turn is spent on. Each value is the words that the window shows."""

    CLAIM = "Claim"
    DRAW = "Draw cards"
    TICKETS = "Take tickets"
    STATION = "Build a station"
    NOTHING = "End the turn"


class PlannedTurn(NamedTuple):
    """One turn of the plan's schedule."""

    kind: TurnKind
    route: Route | None = None  # the route that it claims
    essential: bool = False  # whether it builds something that a ticket needs


class Race(NamedTuple):
    """The turns that the plan takes, and how soon a rival could end the game."""

    turns: tuple[PlannedTurn, ...]  # the plan's schedule, from the present turn on
    rival: int | None  # the seat that could start the last round soonest
    rival_turns: int  # the turns that this rival needs to do so
    turns_assured: int | None  # the fewest that the player has left; None if nothing limits them

    @property
    def needed(self) -> int:
        """The number of turns until the plan has completed its tickets."""
        return max((n for n, turn in enumerate(self.turns, 1) if turn.essential), default=0)

    @property
    def short_of_time(self) -> bool:
        """Whether the game could end before the plan has completed its tickets."""
        return self.turns_assured is not None and self.needed > self.turns_assured

    @property
    def numbers(self) -> dict[Route, int]:
        """The number of the turn in which each route is claimed, for the turns that are shown."""
        shown = enumerate(self.turns[:TURNS_SHOWN], 1)
        return {turn.route: number for number, turn in shown if turn.route}

    def summary(self) -> str:
        """Return sentences that compare the turns that are left with those that are needed."""
        work = f"With the right cards, the plan’s tickets take {counted(self.needed, 'turn')}."
        if not self.needed:
            work = "The plan needs no more routes for tickets."
        if self.turns_assured is None:
            return work
        only = "only " if self.short_of_time else ""
        return f"You are sure of {only}{counted(self.turns_assured, 'turn')}. {work}"


def race_of(view: View, move: Move, outlook: PlanDetails, clock: Sequence[int | None]) -> Race:
    """Return the race that follows a move.

    `outlook` is the plan after the move. `clock` has, by seat, the fewest turns in which that
    seat could start the last round.
    """
    turns = tuple(_schedule(view, move, outlook))
    if view.turns_left:
        return Race(turns[:1], None, 0, 1)
    rivals = [(n, seat) for seat, n in enumerate(clock) if n and seat != view.seat]
    if not rivals:
        return Race(turns, None, 0, None)
    # The player has a turn before each of the rival's, and one more in the last round.
    # During the deal, though, a lower seat has its first turn before the player does.
    turns_assured, seat = min(
        (n + 1 - (_is_opening(view) and seat < view.seat), seat) for n, seat in rivals
    )
    return Race(turns, seat, clock[seat] or 0, turns_assured)


def _is_opening(view: View) -> bool:
    """Return whether the player is choosing their first tickets."""
    return view.phase is Phase.KEEP_TICKETS and not view.tickets


def _schedule(view: View, move: Move, outlook: PlanDetails) -> Iterator[PlannedTurn]:
    """Yield the plan's turns in order, starting with the move and including the draws needed.

    Essential routes come before spare ones. Within each, the route that needs the fewest draws
    is next, and then the one that is costliest to lose.
    """
    build_plan = outlook.build_plan
    hand = view.hand or {}
    ideal_cards = 0  # the cards drawn along the way, each taken to be of whatever colour is needed
    trains = view.trains
    first = None
    if claim := claimed_by(view, move):
        first = claim[0]
        hand = subtract(hand, claim[1])
        trains = trains - claim[0].length
        yield PlannedTurn(TurnKind.CLAIM, first, first in build_plan.required)
    elif isinstance(move, moves.TakeCard | moves.DrawCard):
        ideal_cards = 2 if view.phase is Phase.TURN else 1
        if isinstance(move, moves.TakeCard):
            whole = move.card == LOCOMOTIVE and view.board.rules.wild_is_whole_draw
            hand = add(hand, {move.card: 1})
            ideal_cards = 0 if whole else ideal_cards - 1
        yield PlannedTurn(TurnKind.DRAW)
    elif isinstance(move, moves.BuildStation):
        hand = subtract(hand, move.pay)
        yield PlannedTurn(TurnKind.STATION, essential=True)
    elif not _is_opening(view):
        yield PlannedTurn(
            TurnKind.TICKETS
            if isinstance(move, moves.DrawTickets | moves.Keep)
            else TurnKind.NOTHING
        )
    laid: list[Route] = []
    # Barter is left out, since its count is an estimate and the clock must be one that can be kept.
    rules = view.board.rules._replace(ferry_barter=0, long_route_barter=0)

    def draws_for(route: Route) -> int:
        """Return how many turns of drawing cards must come before this route is claimed."""
        short = 0 if view.hand is None else cards_short((*laid, route), hand, rules)
        return math.ceil(max(0, short - ideal_cards) / 2)

    def urgency(route: Route) -> float:
        """Return how many more trains it would take to go round this route."""
        detour = outlook.detours.get(route, 0)
        return math.inf if detour is None else detour

    for routes, essential in ((build_plan.required, True), (build_plan.extras, False)):
        waiting = [route for route in routes if route != first]
        while waiting:
            route = min(waiting, key=lambda each: (draws_for(each), -urgency(each), -each.length))
            draws = draws_for(route)
            if draws and trains - trains_in(laid) <= rules.last_round_trains:
                return  # the seat has started the last round, and has one turn left
            yield from [PlannedTurn(TurnKind.DRAW)] * draws
            yield PlannedTurn(TurnKind.CLAIM, route, essential)
            ideal_cards += 2 * draws
            laid.append(route)
            waiting.remove(route)
        if essential:
            yield from [PlannedTurn(TurnKind.STATION, essential=True)] * len(build_plan.to_borrow)
