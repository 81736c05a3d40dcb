"""Grades any move in one position of Hex for the coach, and gives a hint there in steps."""

from dataclasses import dataclass

import msgspec

from game.coach.judge import Effort, HintSteps, MoveGrader, Thinking
from game.hex.drawings import cells_named, drawing_of, names_of
from game.shell.verdict import Grade, Verdict
from solvers import Limit
from solvers.hex import Place, Position, Resign, Swap, name_of
from solvers.hex.advisor import hinting, load_kernels, should_swap
from solvers.hex.ideas.faults import Fault, fault_of, punishment
from solvers.hex.ideas.reasons import Reason, reason_for
from solvers.hex.record import read_move, write_move
from solvers.hex.review import MoveComparison, Turn, checking, comparing
from solvers.hex.swap_map import is_fair, is_swappable_opening, opening_on
from solvers.hex.virtual_connections import must_play
from solvers.wording import percent

_PLAYOUTS = 60  # the playouts of each search, at the coach's least effort
_DECIDED = 0.03  # with a chance this near to 0 or 1, the choice of move hardly matters
_CONTESTED = 0.1  # with a chance farther than this from 0 and 1, a move is worth a longer search
_FEW_CELLS = 6  # the most cells that a hint lists
_SWAP = "The swap"  # the kind of all mistakes that concern the swap rule


@dataclass
class HexMoveGrader(MoveGrader):
    """Grades the moves of one position, by the tree search and then by the solver."""

    checking_share = 0.35

    position: Position
    may_swap: bool
    rule_unknown: bool = False  # whether this opens a record that may have had the swap rule

    def prepare(self) -> None:
        load_kernels()

    def judging(self, move: Turn, effort: Effort) -> Thinking[Verdict]:
        position = self.position
        played = write_move(move)
        if self.rule_unknown and isinstance(move, Place) and is_fair(position.play(move)):
            chance = opening_on(position.play(move)).chance
            why = (
                f"The engine gives its owner about {percent(chance)}, so it may be meant for the"
                " swap rule. The record does not say if a swap was allowed."
            )
            return Verdict(Grade.BEST, chance, 0, played, played, why)
        found = yield from comparing(position, move, self.may_swap, _limit(effort))
        return self._verdict(move, found)

    def checking(self, move: Turn, verdict: Verdict) -> Thinking[Verdict]:
        if verdict.kind == _SWAP:  # the swap map already holds what has been proved
            return verdict
        position = self.position
        best = read_move(position.to_move, verdict.best)
        assert isinstance(best, Place)
        found = MoveComparison(
            best, verdict.value, verdict.loss, cells_named(verdict.line, position.size)
        )
        return self._verdict(move, (yield from checking(position, move, found)))

    def is_contested(self, verdict: Verdict) -> bool:
        """Return whether the game is still open, so that the move deserves a longer search.

        The first, short search looks little further than Hard does, and so finds few of its
        mistakes.
        """
        return _CONTESTED < verdict.value < 1 - _CONTESTED and not self._opening

    def hinting(self, effort: Effort) -> Thinking[HintSteps]:
        position = self.position
        if self.may_swap and should_swap(position):
            return HintSteps(
                "Whose side would you rather have?", "Look at the first stone.", "Swap."
            )
        cell = (yield from hinting(position, _limit(effort), self.may_swap)).moves[0].cell
        region = must_play(position)
        place = f"Look along row {cell[1] + 1}."
        if self._opening:
            return HintSteps(
                "Open evenly, as you may be swapped.", place, f"Open at {name_of(cell)}."
            )
        if cell in region and 1 < len(region) <= _FEW_CELLS:
            place = f"It is one of {', '.join(names_of(region))}."
        reason = reason_for(position, cell)
        return HintSteps(reason.clue, place, f"{reason.title}. {reason.words}")

    @property
    def _opening(self) -> bool:
        """Whether this is the first move of a game with the swap rule."""
        return is_swappable_opening(self.position, self.may_swap)

    def _verdict(self, move: Turn, found: MoveComparison) -> Verdict:
        """Return the coach's verdict on a move, from its comparison with the best one."""
        played = write_move(move)
        chance = round(found.chance, 4)
        loss = round(found.loss, 4)
        grade = Grade.of(loss)
        if grade is Grade.BEST:
            reason = self._reason_for_turn(move)
            idle = not _DECIDED < chance < 1 - _DECIDED
            if not chance and not self._opening:
                reason = Reason("", "The game was lost with best play, whatever was tried.")
            drawing = drawing_of(reason.markup)
            return Verdict(
                grade, chance, 0, played, played, reason.words, drawing=drawing, idle=idle
            )
        best = write_move(found.best)
        reason = self._reason_for_turn(found.best)
        fault = self._fault(move, found)
        lead = "Swapping is better." if isinstance(found.best, Swap) else f"{best} is better."
        verdict = Verdict(
            grade,
            chance,
            loss,
            played,
            best,
            why=f"{lead} {reason.words}",
            better={"colour": str(self.position.to_move), "move": best},
            headline=fault.headline,
            kind=fault.kind,
            region=names_of(fault.region),
            drawing=drawing_of(reason.markup),
        )
        if not found.line:
            return verdict
        words, markup = punishment(self.position.play(move), found.line)
        return msgspec.structs.replace(
            verdict,
            why=f"{verdict.why} {words}",
            line=names_of(found.line),
            line_drawing=drawing_of(markup),
        )

    def _fault(self, move: Turn, found: MoveComparison) -> Fault:
        """Return what kind of mistake a move was, given the better one."""
        if self._opening:
            return Fault(_SWAP, "The opening was not even")
        if not isinstance(found.best, Place):
            return Fault(_SWAP, "The first stone was worth taking")
        if isinstance(move, Swap):
            return Fault(_SWAP, "The first stone was not worth taking")
        if isinstance(move, Resign):
            return Fault("Early resignations", "The game was not lost yet")
        played = move.cell if isinstance(move, Place) else None
        return fault_of(self.position, played, found.best.cell)

    def _reason_for_turn(self, move: Turn) -> Reason:
        """Return the reason that speaks for a move."""
        if isinstance(move, Swap):
            if opening_on(self.position).decided:
                return Reason("", "The first stone favours whoever has it.")
            return Reason("", "The engine cannot tell which side the first stone favours.")
        if not isinstance(move, Place):
            return Reason("", "No stone would have done more.")
        if self._opening:
            opening = opening_on(self.position.play(move))
            if opening.proved:
                words = "With best play, the opponent can take the winning side of any opening."
            elif opening.decided:
                words = "The opponent may take either side, and no opening is much more even."
            else:
                words = "The engine cannot tell which side it favours, so a swap gains little."
            return Reason("", words)
        return reason_for(self.position, move.cell)


def _limit(effort: Effort) -> Limit:
    return Limit(effort.seconds, round(_PLAYOUTS * effort.scale))
