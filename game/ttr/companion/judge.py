"""Your own moves at a physical table, as far as the entries tell what you knew and did."""

from typing import Any

from game.coach.judge import Line, MoveGrader
from game.shell.history import AnyNode
from game.ttr.companion import entries as e
from game.ttr.companion.ledger import Ledger
from game.ttr.companion.match import CompanionMatch
from game.ttr.judge import SeatedJudge, TtrJudge, TtrMoveGrader
from solvers import ttr
from solvers.ttr import Move, Outcome, View
from solvers.ttr.engine.simulator import can_simulate
from solvers.ttr.rules.scoring import score


class CompanionJudge(SeatedJudge[CompanionMatch]):
    replayable = False

    def view_at(self, node: AnyNode) -> View:
        ledger: Ledger = node.state
        return ledger.view

    def round_at(self, node: AnyNode) -> int:
        ledger: Ledger = node.state
        return 0 if ledger.turn is None else 1 + ledger.turns // len(ledger.names)

    def outcome_at(self, node: AnyNode) -> Outcome | None:
        """Without the others' tickets, nobody knows who won."""
        ledger: Ledger = node.state
        known = all(map(ledger.tickets_of, range(len(ledger.names))))
        return score(ledger.holdings()) if ledger.over and known else None

    def seat_at(self, node: AnyNode) -> int:
        return int(node.state.you)

    def grader(self, node: AnyNode) -> MoveGrader:
        return TtrMoveGrader(self.view_at(node))

    def decision(self, node: AnyNode) -> Move | None:
        edit: e.Edit | None = node.move
        if not (edit and node.parent) or edit.replaces or not edit.entries:
            return None
        ledger, entry = node.parent.state, edit.entries[0]
        mine = isinstance(entry, e.Deed) and entry.seat == ledger.you
        view = ledger.view
        informed = can_simulate(view) and (view.offered or (view.tickets and view.face_up))
        move = _move_of(entry, view) if mine and informed and not ledger.excess else None
        return move if move and not view.objection(move) else None

    def decisions(self, line: Line) -> list[AnyNode]:
        """Not those that were corrected afterwards, or made on a table that was."""
        standing = set(line[-1].state.history())
        return [node for node in super().decisions(line) if node.state in standing]


def _move_of(entry: e.Entry, view: View) -> Move | None:
    match entry:
        case e.Took(card=card):
            return ttr.TakeCard(card)
        case e.Drew():
            return ttr.DrawCard()
        case e.Claimed(route=route, pay=pay) | e.Tried(route=route, pay=pay) if pay:
            return None if view.tunnel else ttr.Claim(route, pay)
        case e.Built(city=city, pay=pay) if pay:
            return ttr.BuildStation(city, pay)
        case e.Offered() if view.tickets:
            return ttr.DrawTickets()
        case e.Kept(tickets=tickets):
            return ttr.Keep(tickets)
    return None


def judge_for(match: Any) -> SeatedJudge[Any]:
    return CompanionJudge(match) if isinstance(match, CompanionMatch) else TtrJudge(match)
