"""Ticket to Ride: the rules, the scorer, the advisor and the bots.

>>> from solvers import Limit
>>> state = new_game(players=2, seed=7)
>>> for _ in range(4):
...     state = state.play(choose_move(state.view(), Level.HARD))
>>> advice = advise(state.view(), Limit(playouts=0))  # the policy alone, with no search
>>> advice.moves[0].move in state.view().legal_moves(), advice.plan.exact
(True, True)
"""

from solvers.ttr.advice.advisor import Advice, Hint, advise, likely_tickets, write_advice
from solvers.ttr.advice.bots import choose_move
from solvers.ttr.advice.characters import Level
from solvers.ttr.advice.opponents import Block
from solvers.ttr.formats.moves import read_move, write_move
from solvers.ttr.formats.own_maps import parse_map
from solvers.ttr.formats.positions import read_position, read_table, write_outcome, write_position
from solvers.ttr.planner.paths import Status, TicketReport
from solvers.ttr.planner.plan import Plan, Threat
from solvers.ttr.rules.board import Board, Route, Ticket, load_board
from solvers.ttr.rules.longest_path import Line
from solvers.ttr.rules.moves import (
    BuildStation,
    Claim,
    DrawCard,
    DrawTickets,
    Keep,
    Move,
    Pass,
    PayTunnel,
    Phase,
    TakeCard,
    Withdraw,
)
from solvers.ttr.rules.ruleset import Ruleset
from solvers.ttr.rules.scoring import Holding, Outcome, Score, score
from solvers.ttr.rules.state import Player, State, new_game
from solvers.ttr.rules.tunnels import Tunnel
from solvers.ttr.rules.view import Seen, View

__all__ = [
    "Advice",
    "Block",
    "Board",
    "BuildStation",
    "Claim",
    "DrawCard",
    "DrawTickets",
    "Hint",
    "Holding",
    "Keep",
    "Level",
    "Line",
    "Move",
    "Outcome",
    "Pass",
    "PayTunnel",
    "Phase",
    "Plan",
    "Player",
    "Route",
    "Ruleset",
    "Score",
    "Seen",
    "State",
    "Status",
    "TakeCard",
    "Threat",
    "Ticket",
    "TicketReport",
    "Tunnel",
    "View",
    "Withdraw",
    "advise",
    "choose_move",
    "likely_tickets",
    "load_board",
    "new_game",
    "parse_map",
    "read_move",
    "read_position",
    "read_table",
    "score",
    "write_advice",
    "write_move",
    "write_outcome",
    "write_position",
]
