"""The engine's interface to the rest of the program: the kernels, in terms of views and moves."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from solvers.ttr.engine import records as r
from solvers.ttr.engine.inputs import ACTION_INPUTS
from solvers.ttr.engine.kernels import playouts
from solvers.ttr.engine.kernels.rules import bartered_count
from solvers.ttr.engine.kernels.seat_analysis import scale_odds
from solvers.ttr.engine.record_types import Vector, dtype_of
from solvers.ttr.engine.records import POSITION, Action, Candidate, Workspace
from solvers.ttr.engine.workspace import owners_of, plain_workspace_of, workspace_of
from solvers.ttr.rules import moves
from solvers.ttr.rules.board import Route, Ticket
from solvers.ttr.rules.cards import CARDS, LOCOMOTIVE, Cards, add, total
from solvers.ttr.rules.moves import Move, Phase
from solvers.ttr.rules.view import View

KERNELS = "solvers.ttr.engine.compiled"
Floats = NDArray[np.float64]

_SIMPLE_MOVES: dict[int, Move] = {
    r.DRAW: moves.DrawCard(),
    r.TICKETS: moves.DrawTickets(),
    r.WITHDRAW: moves.Withdraw(),
    r.PASS: moves.Pass(),
}


class Option(NamedTuple):
    """A move with the policy's rating of it. One that the policy has not rated has inputs of 0."""

    move: Move
    logit: float = 0  # on the seat's last turn, the points that it gains
    inputs: Sequence[float] = (0,) * ACTION_INPUTS  # indexed by `ActionInput`
    follow_up: Move | None = None  # for a playout to make on the seat's next turn, if it still can


class BuildPlan(NamedTuple):
    """The routes that a seat means to claim or to borrow, as `kernels/planning.py` chose them."""

    required: tuple[Route, ...] = ()  # to claim, because its tickets need them
    extras: tuple[Route, ...] = ()  # to claim with the trains that are left over
    to_borrow: tuple[Route, ...] = ()  # opponents' routes, each of which needs a new station
    borrowed: tuple[Route, ...] = ()  # opponents' routes, used by stations that are already built

    @property
    def routes(self) -> tuple[Route, ...]:
        """All the routes to claim."""
        return self.required + self.extras


class Playouts(NamedTuple):
    """What came of playing some moves out on the same deals. `playouts.compare` has the details."""

    results: Floats  # by deal, move and figure
    claims: Floats  # by move, seat and route: how often it was claimed, and how soon
    joined: Floats  # by move and ticket: how often it was completed, or was still going to be


class Kernels(Protocol):
    """The entry points that both `playouts` and its `compiled` twin have."""

    def set_up(
        self, workspace: Workspace, owners: Vector[int], station_owners: Vector[int]
    ) -> None: ...

    def assess(self, workspace: Workspace, row: int, every_claim: bool) -> None: ...

    def evaluate(self, workspace: Workspace) -> tuple[float, float]: ...

    def compare(
        self,
        workspace: Workspace,
        candidates: Vector[Candidate],
        seeds: NDArray[np.int64],
        turns: int,
        results: NDArray[np.float64],
        claims: NDArray[np.float64],
        joined: NDArray[np.float64],
    ) -> None: ...


def can_simulate(view: View) -> bool:
    """Return whether a view can be searched, which needs the seat's hand and an opponent."""
    return view.hand is not None and len(view.players) > 1


@cache
def load_kernels() -> Kernels:
    """Compile the kernels or load them from the cache, so that every later `Simulator` uses them.

    That is slow, so call it before any clock starts. It raises `BadInput` if Numba is missing.
    """
    from solvers.ttr.engine import compiled

    compiled.warm_up()
    return compiled


class Simulator:
    """The engine's copy of one view. Until the kernels are loaded, it runs them as plain Python."""

    def __init__(self, view: View, slots: int = 1) -> None:
        """Set up a view, with room for `slots` analyses of each seat. Only playouts need more."""
        self.view = view
        self._kernels: Kernels
        if load_kernels.cache_info().currsize:
            self._kernels = load_kernels()
            self._workspace = workspace_of(view, slots)
        else:
            self._kernels = playouts
            self._workspace = plain_workspace_of(view)
        self._kernels.set_up(self._workspace, *owners_of(view))

    def options(self, every_claim: bool = True) -> list[Option]:
        """Return the legal moves, with the policy's best first.

        A route has one payment, and only stations that could serve a ticket are listed. Without
        `every_claim`, claims that serve no purpose and stations beyond the plan are left out too.
        """
        unchecked = self.unchecked_options(every_claim)
        legal = [option for option in unchecked if not self.view.objection(option.move)]
        return legal or [Option(self.view.legal_moves()[0])]

    def unchecked_options(self, every_claim: bool = True) -> list[Option]:
        """Return the policy's moves, best first, without checking that they are legal.

        The check takes most of the time of `options`.
        """
        self._kernels.assess(self._workspace, POSITION, every_claim)
        decision = self._workspace.decision
        actions = decision.actions[: decision.action_count]
        rows = zip(actions, decision.logits, decision.action_inputs, strict=False)
        options = [
            Option(move_of(action, self.view), float(logit), list(inputs))
            for action, logit, inputs in rows
        ]
        return sorted(options, key=lambda option: -option.logit)

    def value(self) -> tuple[float, float]:
        """Return the seat's chance of winning and its expected final lead, with no search."""
        self._kernels.assess(self._workspace, POSITION, False)
        chance, lead = self._kernels.evaluate(self._workspace)
        return float(chance), float(lead)

    def set_hand(self, hand: Cards) -> None:
        """Give the seat other cards. That is far quicker than setting up another view."""
        game, seat = self._workspace.games[POSITION], self.view.seat
        game.card_count[seat] = total(hand)
        for number, card in enumerate(CARDS):
            game.hand[seat][number] = hand.get(card, 0)

    def build_plan(self) -> BuildPlan:
        """Return the routes that the seat means to use. Tickets that are on offer are ignored."""
        view, plan = self.view, self._workspace.plan
        if view.offered:
            return Simulator(replace(view, offered=(), phase=Phase.TURN)).build_plan()
        self._kernels.assess(self._workspace, POSITION, False)
        steps = [view.board.routes[number] for number in plan.steps[: plan.step_count]]
        return BuildPlan(
            tuple(route for route in steps[: plan.required_count] if route not in view.owners),
            tuple(steps[plan.required_count :]),
            tuple(route for route in steps if route in view.owners),
            tuple(route for route in view.owners if plan.role[route.number] == r.BORROWED),
        )

    def ticket_chances(self) -> dict[int, dict[Ticket, float]]:
        """Return each opponent's chance of holding each ticket, by seat, the likeliest first."""
        view, workspace = self.view, self._workspace
        self._kernels.assess(workspace, POSITION, False)
        unseen = [ticket not in view.tickets + view.offered for ticket in view.board.tickets]
        guesses = {}
        for seat, seen in enumerate(view.players):
            if seat != view.seat:
                analysis = workspace.analyses[seat][workspace.plan.slots[seat]]
                odds = np.where(unseen, np.asarray(analysis.odds[: len(unseen)]), 0).tolist()
                for _ in range(3):  # each call only comes close to the total
                    scale_odds(odds, len(odds), seen.tickets)
                chances = zip(view.board.tickets, (each / (1 + each) for each in odds), strict=True)
                guesses[seat] = dict(sorted(chances, key=lambda pair: -pair[1]))
        return guesses

    def compare(self, options: Sequence[Option], seeds: NDArray[np.int64], turns: int) -> Playouts:
        """Play out each option on one deal for each row of seeds. It needs compiled kernels."""
        view = self.view
        rows = []
        for option in options:
            later = action_of(option.follow_up, view) if option.follow_up else Action(r.NOTHING)
            actions = action_of(option.move, view), later
            rows.append(tuple(tuple(vars(action).values()) for action in actions))
        candidates = np.array(rows, dtype_of(Candidate))
        results = np.zeros((len(seeds), len(options), playouts.RESULT_FIGURES))
        claims = np.zeros(
            (len(options), len(view.players), len(view.board.routes), playouts.CLAIM_FIGURES)
        )
        joined = np.zeros((len(options), len(view.board.tickets)))
        self._kernels.compare(self._workspace, candidates, seeds, turns, results, claims, joined)
        return Playouts(results, claims, joined)


def move_of(action: Action, view: View) -> Move:
    """Return the rules' move for one of the kernels' actions."""
    kind, target = int(action.kind), int(action.target)

    def pay(cards: int) -> Cards:
        wild = int(action.wild)
        return add({CARDS[action.colour]: cards - wild}, {LOCOMOTIVE: wild})

    if kind == r.CLAIM:
        route = view.board.routes[target]
        packed = int(action.bartered)
        bartered = {card: bartered_count(packed, number) for number, card in enumerate(CARDS)}
        sets = total(bartered) // (view.price(route).barter or 1)
        return moves.Claim(route, add(pay(route.length - sets), bartered))
    if kind == r.STATION:
        return moves.BuildStation(view.board.cities[target], pay(view.station_price))
    if kind == r.PAY and view.tunnel:
        return moves.PayTunnel(pay(view.tunnel.extra))
    if kind == r.KEEP:
        return moves.Keep(tuple(each for bit, each in enumerate(view.offered) if target >> bit & 1))
    if kind == r.TAKE:
        return moves.TakeCard(CARDS[target])
    return _SIMPLE_MOVES[kind]


def action_of(move: Move, view: View) -> Action:
    """Return the kernels' action for one of the rules' moves."""
    match move:
        case moves.Claim(route, pay) if paid := view.price(route).read(pay):
            bartered = sum(
                count << CARDS.index(card) * r.BARTER_BITS for card, count in paid.bartered.items()
            )
            return Action(r.CLAIM, route.number, CARDS.index(paid.colour), paid.wild, bartered)
        case moves.BuildStation(city, pay):
            return Action(r.STATION, view.board.cities.index(city), *_colour_and_wild(pay))
        case moves.PayTunnel(pay):
            return Action(r.PAY, 0, *_colour_and_wild(pay))
        case moves.TakeCard(card):
            return Action(r.TAKE, CARDS.index(card))
        case moves.Keep(tickets):
            return Action(r.KEEP, sum(1 << view.offered.index(ticket) for ticket in tickets))
    return Action(next(kind for kind, each in _SIMPLE_MOVES.items() if each == move))


def _colour_and_wild(pay: Cards) -> tuple[int, int]:
    """Return a payment's colour, which is WILD if it has no other, and its locomotives."""
    return min(CARDS.index(card) for card in pay if pay[card]), pay.get(LOCOMOTIVE, 0)
