"""How the coach grades your own moves at a physical table, from what the entries tell."""

from typing import Any

from game.coach.judge import Line, MoveGrader
from game.shell.history import AnyNode
from game.ttr.companion import entries as e
from game.ttr.companion.match import CompanionMatch
from game.ttr.companion.table_state import TableState
from game.ttr.judge import SeatedJudge, TtrJudge, TtrMoveGrader
from solvers import ttr
from solvers.ttr import Move, Outcome, View
from solvers.ttr.engine.simulator import can_simulate
from solvers.ttr.rules.scoring import score


class CompanionJudge(SeatedJudge[CompanionMatch]):
    """The coach's judge of a game entered in the companion. It grades only your own moves."""

    replayable = False

    def view_at(self, node: AnyNode) -> View:
        table: TableState = node.state
        return table.view

    def round_at(self, node: AnyNode) -> int:
        table: TableState = node.state
        return 0 if table.turn is None else 1 + table.turns // len(table.names)

    def outcome_at(self, node: AnyNode) -> Outcome | None:
        """Return the final scores, or None until the game is over and all tickets are entered."""
        table: TableState = node.state
        known = all(map(table.tickets_of, range(len(table.names))))
        return score(table.holdings()) if table.over and known else None

    def seat_at(self, node: AnyNode) -> int:
        return int(node.state.you)

    def grader(self, node: AnyNode) -> MoveGrader:
        return TtrMoveGrader(self.view_at(node))

    def decision(self, node: AnyNode) -> Move | None:
        """Return your move that led to this node, or None if too little is known to grade one."""
        edit: e.Edit | None = node.move
        if not (edit and node.parent) or edit.replaces or not edit.entries:
            return None
        table = node.parent.state
        entry = edit.entries[0]
        mine = isinstance(entry, e.PlayerAction) and entry.seat == table.you
        view = table.view
        informed = can_simulate(view) and (view.offered or (view.tickets and view.face_up))
        move = _move_of(entry, view) if mine and informed and not table.excess else None
        return move if move and not view.objection(move) else None

    def decisions(self, line: Line) -> list[AnyNode]:
        """Return the nodes whose moves can be reviewed.

        A move is left out if it, or an entry before it, was corrected later.
        """
        standing = set(line[-1].state.history())
        return [node for node in super().decisions(line) if node.state in standing]


def _move_of(entry: e.Entry, view: View) -> Move | None:
    """Return the move that an entry stands for, or None if it is not one that can be graded."""
    match entry:
        case e.TookCard(card=card):
            return ttr.TakeCard(card)
        case e.DrewCard():
            return ttr.DrawCard()
        case e.ClaimedRoute(route=route, pay=pay) | e.TriedTunnel(route=route, pay=pay) if pay:
            return None if view.tunnel else ttr.Claim(route, pay)
        case e.BuiltStation(city=city, pay=pay) if pay:
            return ttr.BuildStation(city, pay)
        case e.OfferedTickets() if view.tickets:
            return ttr.DrawTickets()
        case e.KeptTickets(tickets=tickets):
            return ttr.Keep(tickets)
    return None


def judge_for(match: Any) -> SeatedJudge[Any]:
    """Return the judge for a match, whether it is a game on screen or the companion's."""
    return CompanionJudge(match) if isinstance(match, CompanionMatch) else TtrJudge(match)
