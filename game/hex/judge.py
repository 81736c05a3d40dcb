"""Hex before the coach."""

from dataclasses import dataclass
from typing import Any

import msgspec

from game.coach.judge import Case, Effort, Judge, Line, Player, Result, Steps, Thinking
from game.hex.match import NO_MOVE, HexMatch, main_line
from game.hex.records import write_record
from game.shell.controller import Export
from game.shell.history import AnyNode
from game.shell.verdict import Grade, Verdict
from solvers import Limit
from solvers.hex import Place, Position, Resign, SetUp, Stone, Swap, name_of
from solvers.hex.advisor import KERNELS, hinting, load_kernels
from solvers.hex.reasons import UNEXPLAINED, explaining
from solvers.hex.record import write_move
from solvers.hex.review import Turn, fault_of, is_swappable_opening, weighing
from solvers.hex.survey import must_play

SEATS = Stone.BLACK, Stone.WHITE
_GLANCE = 150  # playouts, for each search
_DECIDED = 0.03  # how near a chance is to 0 or 1 when most moves are alike
_CONTESTED = 0.1
FAIR_OPENING = 0.4  # the least chance after one that may have been meant to be even
_IDEAS = {  # by the first word of a reason's title
    "Win": "You can finish your chain.",
    "Link": "One stone makes your connection unstoppable.",
    "Block": "Your opponent threatens to link up. Find the cells that every threat needs.",
    "Connect": "Two of your chains need joining.",
    "Extend": "Push on from one of your stones.",
    "Jump": "Make a bridge: it gains twice the ground, and cannot be cut.",
}


@dataclass
class HexCase(Case):
    position: Position
    may_swap: bool
    rule_unknown: bool = False  # a record does not say if a swap was allowed, and declined

    def prepare(self) -> None:
        load_kernels()

    def judging(self, move: Turn, effort: Effort) -> Thinking[Verdict]:
        position, played = self.position, write_move(move)
        found = yield from weighing(position, move, self.may_swap, _limit(effort))
        chance, loss = round(found.chance, 4), round(found.loss, 4)
        if self.rule_unknown and loss and chance - loss > FAIR_OPENING:
            why = "It is a fair opening. The record does not say if a swap was allowed."
            return Verdict(Grade.BEST, round(chance - loss, 4), 0, played, played, why)
        if (grade := Grade.of(loss)) is Grade.BEST:
            why = yield from self._merit(move)
            why = (
                why
                if chance or self._opening
                else "The game was lost with best play, whatever was tried."
            )
            idle = not _DECIDED < chance < 1 - _DECIDED
            return Verdict(grade, chance, loss, played, played, why, idle=idle)
        kind, headline, more = fault_of(position, move, found, self.may_swap)
        best, merit = write_move(found.best), (yield from self._merit(found.best))
        merit = ", by the search alone." if merit == UNEXPLAINED else f". {merit}"
        why = f"{best} is better{merit} {more}".strip()
        written = {"colour": str(position.to_move), "move": best}
        region = tuple(map(name_of, must_play(position))) if "threat" in why else ()
        return Verdict(grade, chance, loss, played, best, why, written, headline, kind, region)

    def is_contested(self, verdict: Verdict) -> bool:
        """A glance searches little further than Hard does, and so finds few of its faults."""
        return _CONTESTED < verdict.value < 1 - _CONTESTED and not self._opening

    def hinting(self, effort: Effort) -> Thinking[Steps]:
        position = self.position
        analysis = yield from hinting(position, _limit(effort), self.may_swap)
        if self.may_swap and position.swappable and analysis.win_rate < 0.5:
            return Steps("Whose side would you rather have?", "Look at the first stone.", "Swap.")
        cell = analysis.moves[0].cell
        title, words = yield from explaining(position, cell)
        idea = _IDEAS.get(title.split()[0], "Stake out new ground, in your opponent’s way.")
        if self._opening:
            idea, title, words = (
                "Open evenly, as you may be swapped.",
                f"Open at {name_of(cell)}",
                "",
            )
        region = must_play(position)
        few = cell in region and 1 < len(region) <= 6
        cells = ", ".join(map(name_of, region))
        place = f"It is one of {cells}." if few else f"Look along row {cell[1] + 1}."
        return Steps(idea, place, f"{title}. {words}".strip())

    @property
    def _opening(self) -> bool:
        return is_swappable_opening(self.position, self.may_swap)

    def _merit(self, move: Turn) -> Thinking[str]:
        if isinstance(move, Swap):
            return "The first stone favours whoever has it."
        if not isinstance(move, Place):
            return "No stone would have done more."
        if self._opening:
            return "It leaves the game about even, whether it is swapped or not."
        return (yield from explaining(self.position, move.cell)).words


def _limit(effort: Effort) -> Limit:
    return Limit(effort.seconds, round(_GLANCE * effort.glances))


class HexJudge(Judge[HexMatch]):
    kernels = KERNELS

    @property
    def players(self) -> list[Player]:
        return [Player(each.name, each.bot) for each in map(self.match.player, SEATS)]

    def seat_at(self, node: AnyNode) -> int:
        return SEATS.index(node.state.to_move)

    def case(self, node: AnyNode) -> Case:
        setup, position = self.match.setup, node.state
        unknown = bool(setup.source) and not setup.swap and is_swappable_opening(position, True)
        return HexCase(position, setup.swap and position.turns < 2, unknown)

    def decision(self, node: AnyNode) -> Turn | None:
        """A record may have set-ups, moves out of turn, and moves after the end."""
        move = node.move
        if not (node.parent and move) or isinstance(move, SetUp) or node.parent.state.victor:
            return None
        forfeit = isinstance(move, Resign) and move.forfeit
        return None if forfeit or move.colour is not node.parent.state.to_move else move

    def is_a_persons_turn(self, node: AnyNode) -> bool:
        return super().is_a_persons_turn(node) and not self.match.setup.studying

    def practice_setup(self) -> Any:
        return msgspec.to_builtins(
            msgspec.structs.replace(
                self.match.setup, studying=False, clock=None, spent=0, source=None
            )
        )

    def exports(self) -> list[Export]:
        return [Export(".sgf", "Record", lambda: write_record(self.match).encode())]

    def main_line(self) -> list[AnyNode]:
        return super().main_line() if self.match.ending else main_line(self.match.line[0])

    def number_moves(self, line: Line) -> dict[AnyNode, int]:
        moves = [node for node in line[1:] if node.move != NO_MOVE]
        return {node: number for number, node in enumerate(moves, 1)}

    def result(self, node: AnyNode) -> Result | None:
        if not (victor := node.state.victor):
            return None
        words = f"{self.match.player(victor).name} won as {victor.name.title()}"
        return Result(words, tuple(float(seat is victor) for seat in SEATS))

    def when(self, node: AnyNode) -> str:
        return f"at move {(node.parent or node).state.turns + 1}"

    def followed(self, line: Line, node: AnyNode) -> str:
        if isinstance(better := self.better(node), Place):
            for later in line[node.depth :]:
                if isinstance(later.move, Place) and later.move.cell == better.cell:
                    name = self.match.player(later.move.colour).name
                    return f"{name} played {name_of(better.cell)} {self.when(later)}."
        reply = line[node.depth + 1] if node.depth + 1 < len(line) else None
        if reply and reply.verdict and reply.verdict.grade.serious:
            name = self.players[self.mover(reply)].name
            return f"{name} answered with a {reply.verdict.grade}, {reply.verdict.played}."
        return ""

    def ban(self, node: AnyNode) -> str | None:
        timed = self.match.setup.clock and not node.state.victor and not self.match.setup.studying
        return "This game is on the clock, so the coach waits until it is over" if timed else None
