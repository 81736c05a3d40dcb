"""How the coach reads a game of Hex. Seat 0 is the player who began as Black."""

from typing import Any

import msgspec

from game.coach.judge import GameResult, Judge, Line, MoveGrader, Player
from game.hex.match import NO_MOVE, HexMatch, main_line
from game.hex.move_grader import HexMoveGrader
from game.hex.records import write_record
from game.shell.controller import Export
from game.shell.history import AnyNode
from solvers.hex import Place, Position, Resign, SetUp, Stone, name_of
from solvers.hex.advisor import KERNELS
from solvers.hex.review import Turn
from solvers.hex.swap_map import is_swappable_opening

COLOURS = Stone.BLACK, Stone.WHITE


def _seat_of(colour: Stone, position: Position) -> int:
    """Return the seat of the player who has this colour in a position, after any swap of sides."""
    return COLOURS.index(colour) ^ position.sides_swapped


class HexJudge(Judge[HexMatch]):
    """Tells the coach about a match of Hex: its players, its moves and its result."""

    kernels = KERNELS

    @property
    def players(self) -> list[Player]:
        return [Player(each.name, each.bot) for each in self.match.players]

    def seat_at(self, node: AnyNode) -> int:
        return _seat_of(node.state.to_move, node.state)

    def grader(self, node: AnyNode) -> MoveGrader:
        setup = self.match.setup
        position = node.state
        unknown = bool(setup.source) and not setup.swap and is_swappable_opening(position, True)
        return HexMoveGrader(position, setup.swap and position.turns < 2, unknown)

    def decision(self, node: AnyNode) -> Turn | None:
        """Return the move that led to a node, or None if it is not one to grade.

        Set-ups, forfeits, a handicap's stones, and moves out of turn or after the end are not.
        """
        move = node.move
        if not (node.parent and move) or isinstance(move, SetUp) or node.parent.state.victor:
            return None
        if self.match.is_extra_stone(node.parent.state):
            return None
        forfeit = isinstance(move, Resign) and move.forfeit
        return None if forfeit or move.colour is not node.parent.state.to_move else move

    def is_a_persons_turn(self, node: AnyNode) -> bool:
        return super().is_a_persons_turn(node) and not self.match.setup.studying

    def practice_setup(self) -> Any:
        played = msgspec.structs.replace(
            self.match.setup, studying=False, clock=None, spent=0, source=None
        )
        # Practice knows a position by a digest of this, so it must hold no new field.
        left_out = {"edits", "hints", "free_undo"} | (set() if played.handicap else {"handicap"})
        return {
            key: each for key, each in msgspec.to_builtins(played).items() if key not in left_out
        }

    def exports(self) -> list[Export]:
        return [Export(".sgf", "Record", lambda: write_record(self.match).encode())]

    def main_line(self) -> list[AnyNode]:
        return super().main_line() if self.match.ending else main_line(self.match.line[0])

    def number_moves(self, line: Line) -> dict[AnyNode, int]:
        moves = [node for node in line[1:] if node.move != NO_MOVE]
        return {node: number for number, node in enumerate(moves, 1)}

    def result(self, node: AnyNode) -> GameResult | None:
        if not (victor := node.state.victor):
            return None
        winner = _seat_of(victor, node.state)
        words = f"{self.players[winner].name} won as {victor.name.title()}"
        return GameResult(words, (float(winner == 0), float(winner == 1)))

    def describe_when(self, node: AnyNode) -> str:
        return f"at move {(node.parent or node).state.turns + 1}"

    def describe_aftermath(self, line: Line, node: AnyNode) -> str:
        if isinstance(better := self.better_move(node), Place):
            for later in line[node.depth :]:
                if isinstance(later.move, Place) and later.move.cell == better.cell:
                    name = self.players[_seat_of(later.move.colour, later.state)].name
                    return f"{name} played {name_of(better.cell)} {self.describe_when(later)}."
        reply = line[node.depth + 1] if node.depth + 1 < len(line) else None
        if reply and reply.verdict and reply.verdict.grade.serious:
            name = self.players[self.mover(reply)].name
            return f"{name} answered with a {reply.verdict.grade}, {reply.verdict.played}."
        return ""

    def coaching_objection(self, node: AnyNode) -> str | None:
        timed = self.match.setup.clock and not node.state.victor and not self.match.setup.studying
        if timed:
            return "This game is on the clock, so the coach waits until it is over"
        return self.match.help_objection
