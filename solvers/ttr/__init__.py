"""Ticket to Ride: the rules, the scorer, the advisor and the bots.

>>> state = new_game(players=2, seed=7)
>>> for _ in range(4):
...     state = state.play(choose_move(state.view(), Level.HARD))
>>> advice = advise(state.view())
>>> advice.moves[0].move in state.view().legal_moves(), advice.plan.exact
(True, True)
"""

from solvers.ttr.advisor import Advice, Hint, advise, write_advice
from solvers.ttr.board import Board, Route, Ticket, load_board
from solvers.ttr.bots import Level, choose_move
from solvers.ttr.formats import (
    read_move,
    read_position,
    read_table,
    write_move,
    write_outcome,
    write_position,
)
from solvers.ttr.moves import Claim, DrawCard, DrawTickets, Keep, Move, Pass, Phase, TakeCard
from solvers.ttr.network import Status, TicketReport
from solvers.ttr.plan import Plan, Threat, make_plan
from solvers.ttr.rules import State, new_game
from solvers.ttr.scoring import Holding, Outcome, Score, longest_path, score
from solvers.ttr.view import View

__all__ = [
    "Advice",
    "Board",
    "Claim",
    "DrawCard",
    "DrawTickets",
    "Hint",
    "Holding",
    "Keep",
    "Level",
    "Move",
    "Outcome",
    "Pass",
    "Phase",
    "Plan",
    "Route",
    "Score",
    "State",
    "Status",
    "TakeCard",
    "Threat",
    "Ticket",
    "TicketReport",
    "View",
    "advise",
    "choose_move",
    "load_board",
    "longest_path",
    "make_plan",
    "new_game",
    "read_move",
    "read_position",
    "read_table",
    "score",
    "write_advice",
    "write_move",
    "write_outcome",
    "write_position",
]
