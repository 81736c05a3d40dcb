"""Hex: its rules and records, and two engines.

>>> from solvers import Limit
>>> analysis = advise(Position.empty(4).after("b3", "c1"), Limit(playouts=500))
>>> analysis.proven
<Proof.WIN: 'win'>
"""

from solvers.hex.advisor import Advisor, Engine, advise
from solvers.hex.analysis import Analysis, Candidate, Proof
from solvers.hex.bots.characters import Level
from solvers.hex.bots.play import choose_move
from solvers.hex.hexworld import convert_game, parse_game, write_link
from solvers.hex.record import Ending, Record, Result
from solvers.hex.rules import (
    Cell,
    Move,
    Pass,
    Place,
    Position,
    Resign,
    SetUp,
    Stone,
    Swap,
    cell_named,
    name_of,
)
from solvers.hex.sgf import write_sgf
from solvers.hex.sgf_syntax import decode_sgf
from solvers.hex.solver import Solution, solve

__all__ = [
    "Advisor",
    "Analysis",
    "Candidate",
    "Cell",
    "Ending",
    "Engine",
    "Level",
    "Move",
    "Pass",
    "Place",
    "Position",
    "Proof",
    "Record",
    "Resign",
    "Result",
    "SetUp",
    "Solution",
    "Stone",
    "Swap",
    "advise",
    "cell_named",
    "choose_move",
    "convert_game",
    "decode_sgf",
    "name_of",
    "parse_game",
    "solve",
    "write_link",
    "write_sgf",
]
