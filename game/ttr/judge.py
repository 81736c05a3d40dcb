"""Ticket to Ride before the coach: a game at the table, or one entered in the companion."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any, TypeVar

from game.coach.judge import Effort, HintSteps, Judge, Line, MoveGrader, Player, Result, Thinking
from game.shell.history import AnyNode
from game.shell.verdict import Grade, Verdict
from game.ttr.match import SeatedMatch, TtrMatch
from solvers import Limit, ttr
from solvers.ttr import Claim, Keep, Move, Outcome, State, View
from solvers.ttr.advice.faults import fault_of, idea_and_place
from solvers.ttr.advice.outlook import claimed_by, look_ahead
from solvers.ttr.advice.phrases import move_title
from solvers.ttr.advice.reasons import Reasons
from solvers.ttr.advice.review import luck_of, weighing
from solvers.ttr.advice.rivals import find_blocks
from solvers.ttr.engine.search import searching
from solvers.ttr.engine.simulator import KERNELS, Simulator, load_kernels
from solvers.ttr.formats.moves import write_exact_move
from solvers.wording import counted, listed

G = TypeVar("G", bound=SeatedMatch[Any, Any])

_GLANCE = 200  # playouts
_DECIDED = 0.02  # how near a chance is to 0 or 1 when most moves are alike


@dataclass
class TtrMoveGrader(MoveGrader):
    view: View
    state: State | None = None  # for luck alone: no verdict or hint may depend on it
    unseen_tickets: int = 0

    def prepare(self) -> None:
        load_kernels()

    def judging(self, move: Move, effort: Effort) -> Thinking[Verdict]:
        view = self.view
        played, best, chance, loss, forced = yield from weighing(
            view, move, _limit(effort), effort.seed
        )
        title, grade = move_title(move, with_payment=True), Grade.of(loss)
        if grade is Grade.BEST:
            why = "There was no other move." if forced else self._reasons(move).why(played)
            idle = forced or not _DECIDED < chance < 1 - _DECIDED
            return Verdict(grade, chance, loss, title, title, why, idle=idle)
        reasons, better = self._reasons(best.move), move_title(best.move, with_payment=True)
        kind, headline = fault_of(view, played, best, reasons.outlook)
        why = reasons.why(best, played)
        why = f"{move_title(best.move)}: {why[0].lower()}{why[1:]}"
        written = write_exact_move(best.move, view.board)
        return Verdict(grade, chance, loss, title, better, why, written, headline, kind)

    def hinting(self, effort: Effort) -> Thinking[HintSteps]:
        best = (yield from searching(self.view, _limit(effort), seed=effort.seed)).moves[0].option
        reasons = self._reasons(best.move)
        move = f"{move_title(best.move, with_payment=True)}. {reasons.why(best)}"
        return HintSteps(*idea_and_place(self.view, best.move, reasons.outlook), move)

    def luck(self, move: Move) -> float:
        return luck_of(self.state, move, self.unseen_tickets) if self.state else 0

    def _reasons(self, move: Move) -> Reasons:
        view = self.view
        blocks = (
            find_blocks(view, Simulator(view).ticket_chances()) if claimed_by(view, move) else ()
        )
        return Reasons(view, look_ahead(view, move), blocks)


def _limit(effort: Effort) -> Limit:
    return Limit(effort.seconds, round(_GLANCE * effort.glances))


class SeatedJudge(Judge[G]):
    kernels, is_open = KERNELS, False

    @abstractmethod
    def view_at(self, node: AnyNode) -> View:
        """Of the seat to move."""

    @abstractmethod
    def round_at(self, node: AnyNode) -> int: ...

    @abstractmethod
    def outcome_at(self, node: AnyNode) -> Outcome | None: ...

    @property
    def players(self) -> list[Player]:
        return [Player(seat.name, seat.bot) for seat in self.match.seats]

    def result(self, node: AnyNode) -> Result | None:
        if not (outcome := self.outcome_at(node)):
            return None
        seats, winners = range(len(self.players)), outcome.winners
        totals = sorted((score.total for score in outcome.scores), reverse=True)
        verb = "won" if len(winners) == 1 else "shared the win"
        words = f"{listed([self.players[seat].name for seat in winners])} {verb}"
        shares = tuple((seat in winners) / len(winners) for seat in seats)
        return Result(f"{words}, {' to '.join(map(str, totals[:2]))}", shares)

    def when(self, node: AnyNode) -> str:
        number = self.round_at(node.parent or node)
        return f"in round {number}" if number else "at the deal"

    def read_better(self, node: AnyNode, written: Any) -> Move:
        move = ttr.read_move(written, view := self.view_at(node))
        view.check(move)
        return move

    def followed(self, line: Line, node: AnyNode) -> str:
        better, seat = self.better(node), self.mover(node)
        if isinstance(better, Claim) and (words := self._fate_of(better, line, node)):
            return words
        if not (outcome := self.outcome_at(line[-1])) or not node.parent:
            return ""
        move, name = self.decision(node), self.players[seat].name
        tickets = move.tickets if isinstance(move, Keep) else outcome.scores[seat].failed
        if failed := [ticket for ticket in tickets if ticket in outcome.scores[seat].failed]:
            cost = counted(sum(ticket.points for ticket in failed), "point")
            return f"{name} failed {listed(list(map(str, failed)))}, which cost {cost}."
        return f"{name} completed every ticket kept here." if isinstance(move, Keep) else ""

    def _fate_of(self, better: Claim, line: Line, node: AnyNode) -> str:
        view, seat = self.view_at(node.parent or node), self.mover(node)
        tracks = [t for t in view.board.between(*better.route.cities) if t in view.open_routes]
        rivals: dict[int, str] = {}
        for later in line[node.depth :]:
            owners = self.view_at(later).owners
            for owner in (owners[track] for track in tracks if track in owners):
                words = f"{self.players[owner].name} claimed {better.route} {self.when(later)}."
                if owner == seat:
                    return "" if later is node else words
                rivals.setdefault(owner, words)
        ended = self.outcome_at(line[-1]) is not None
        return next(iter(rivals.values()), f"Nobody ever claimed {better.route}." * ended)


class TtrJudge(SeatedJudge[TtrMatch]):
    has_luck = True

    def view_at(self, node: AnyNode) -> View:
        state: State = node.state
        return state.view()

    def round_at(self, node: AnyNode) -> int:
        return int(node.state.round)

    def outcome_at(self, node: AnyNode) -> Outcome | None:
        state: State = node.state
        return state.outcome() if state.over else None

    def seat_at(self, node: AnyNode) -> int:
        return int(node.state.seat)

    def grader(self, node: AnyNode) -> MoveGrader:
        state, step, seen = node.state, node, set()
        while step.parent:
            step = step.parent
            seen.update(step.state.players[step.state.seat].offered)
        return TtrMoveGrader(state.view(), state, len(set(state.ticket_deck) - seen))

    def decision(self, node: AnyNode) -> Move | None:
        return node.move

    def secrets(self, line: Line) -> list[int]:
        seats, people = range(len(self.players)), self.match.people
        if line[-1].state.over or not people:
            return []
        return [seat for seat in seats if [seat] != people]

    def ban(self, node: AnyNode) -> str | None:
        if node.state.over or self.match.setup.hints:
            return None
        return "Hints are off for this game, so the coach waits until it is over"
