"""How the coach grades Ticket to Ride, in a game on screen or one entered in the companion."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any, TypeVar

from game.coach.judge import (
    Effort,
    GameResult,
    HintSteps,
    Judge,
    Line,
    MoveGrader,
    Player,
    Thinking,
)
from game.shell.history import AnyNode
from game.shell.verdict import Grade, Verdict
from game.ttr.match import SeatedMatch, TtrMatch
from solvers import Limit, ttr
from solvers.ttr import Claim, Keep, Move, Outcome, State, View
from solvers.ttr.advice.mistakes import describe_mistake, partial_hints
from solvers.ttr.advice.opponents import find_blocks
from solvers.ttr.advice.phrases import move_title
from solvers.ttr.advice.plan_details import claimed_by
from solvers.ttr.advice.ranking import ranking_moves
from solvers.ttr.advice.reasons.explainer import Explainer
from solvers.ttr.advice.review import comparing, luck_of
from solvers.ttr.course.first_game import script
from solvers.ttr.engine.simulator import KERNELS, Simulator, load_kernels
from solvers.ttr.formats.moves import write_exact_move
from solvers.wording import counted, listed

G = TypeVar("G", bound=SeatedMatch[Any, Any])

_PLAYOUTS_PER_EFFORT = 200  # the playouts in one unit of the coach's effort
_DECIDED = 0.02  # a chance this near to 0 or 1 means that the move hardly matters


@dataclass
class TtrMoveGrader(MoveGrader):
    """Grades and hints the moves of one position, from what its player could see."""

    view: View
    state: State | None = None  # only to measure luck; no verdict or hint may use it
    unseen_tickets: int = 0  # how many tickets of the deck nobody has been offered yet

    def prepare(self) -> None:
        load_kernels()

    def judging(self, move: Move, effort: Effort) -> Thinking[Verdict]:
        """Search the position, and return the move's grade with its reason and any better move."""
        view = self.view
        played, best, chance, loss, forced = yield from comparing(
            view, move, _limit(effort), effort.seed
        )
        title = move_title(move, with_payment=True)
        grade = Grade.of(loss)
        if grade is Grade.BEST:
            why = "There was no other move." if forced else self._explainer(move).why_best(played)
            idle = forced or not _DECIDED < chance < 1 - _DECIDED
            return Verdict(grade, chance, loss, title, title, why, idle=idle)
        advised = best.option.move
        explainer = self._explainer(advised)
        better = move_title(advised, with_payment=True)
        kind, headline = describe_mistake(explainer.facts, played.option, best.option)
        why = explainer.why_best(best, played)
        why = f"{move_title(advised)}: {why[0].lower()}{why[1:]}"
        written = write_exact_move(advised, view.board)
        return Verdict(grade, chance, loss, title, better, why, written, headline, kind)

    def hinting(self, effort: Effort) -> Thinking[HintSteps]:
        """Search the position, and return a hint in steps: the idea, the place, then the move."""
        best = (yield from ranking_moves(self.view, _limit(effort), seed=effort.seed)).moves[0]
        move = best.option.move
        explainer = self._explainer(move)
        words = f"{move_title(move, with_payment=True)}. {explainer.why_best(best)}"
        return HintSteps(*partial_hints(self.view, move, explainer.details), words)

    def luck(self, move: Move) -> float:
        """Return the chance of winning that the move's draw gained over an average draw."""
        return luck_of(self.state, move, self.unseen_tickets) if self.state else 0

    def _explainer(self, move: Move) -> Explainer:
        """Return the object that explains moves, given the plan that follows this move."""
        view = self.view
        blocks = (
            find_blocks(view, Simulator(view).ticket_chances()) if claimed_by(view, move) else ()
        )
        return Explainer(view, move, blocks)


def _limit(effort: Effort) -> Limit:
    """Convert the coach's effort to a limit on the search's seconds and playouts."""
    return Limit(effort.seconds, round(_PLAYOUTS_PER_EFFORT * effort.scale))


class SeatedJudge(Judge[G]):
    """What the judges of a game on screen and of the companion have in common."""

    kernels = KERNELS
    perfect_information = False

    @abstractmethod
    def view_at(self, node: AnyNode) -> View:
        """Return the view of the seat whose move is judged at this node."""

    @abstractmethod
    def round_at(self, node: AnyNode) -> int:
        """Return the number of the round at this node, or 0 during the deal."""

    @abstractmethod
    def outcome_at(self, node: AnyNode) -> Outcome | None:
        """Return the final scores if the game is over at this node, or else None."""

    @property
    def players(self) -> list[Player]:
        return [Player(seat.name, seat.bot) for seat in self.match.seats]

    def practice_setup(self) -> Any:
        setup = self.match.write_setup()
        # Practice knows a position by a digest of this, so it must hold no new field.
        return {key: each for key, each in setup.items() if key != "guided" or each}

    def result(self, node: AnyNode) -> GameResult | None:
        """Return who won and by what score, or None if the game is not over at this node."""
        if not (outcome := self.outcome_at(node)):
            return None
        seats = range(len(self.players))
        winners = outcome.winners
        totals = sorted((score.total for score in outcome.scores), reverse=True)
        verb = "won" if len(winners) == 1 else "shared the win"
        words = f"{listed([self.players[seat].name for seat in winners])} {verb}"
        shares = tuple((seat in winners) / len(winners) for seat in seats)
        return GameResult(f"{words}, {' to '.join(map(str, totals[:2]))}", shares)

    def describe_when(self, node: AnyNode) -> str:
        """Return words for when the move to this node was made, such as "in round 17"."""
        number = self.round_at(node.parent or node)
        return f"in round {number}" if number else "at the deal"

    def read_better(self, node: AnyNode, written: Any) -> Move:
        """Read a verdict's better move from its JSON, and raise if it is illegal at this node."""
        view = self.view_at(node)
        move = ttr.read_move(written, view)
        view.check(move)
        return move

    def describe_aftermath(self, line: Line, node: AnyNode) -> str:
        """Return a sentence on what came of a move: who got the better route, or what failed."""
        better = self.better_move(node)
        seat = self.mover(node)
        if isinstance(better, Claim) and (words := self._fate_of(better, line, node)):
            return words
        if not (outcome := self.outcome_at(line[-1])) or not node.parent:
            return ""
        move = self.decision(node)
        name = self.players[seat].name
        tickets = move.tickets if isinstance(move, Keep) else outcome.scores[seat].failed
        if failed := [ticket for ticket in tickets if ticket in outcome.scores[seat].failed]:
            cost = counted(sum(ticket.points for ticket in failed), "point")
            return f"{name} failed {listed(list(map(str, failed)))}, which cost {cost}."
        return f"{name} completed every ticket kept here." if isinstance(move, Keep) else ""

    def _fate_of(self, better: Claim, line: Line, node: AnyNode) -> str:
        """Return a sentence on who later claimed the route of the better move, or ""."""
        view = self.view_at(node.parent or node)
        seat = self.mover(node)
        tracks = [t for t in view.board.between(*better.route.cities) if t in view.open_routes]
        rivals: dict[int, str] = {}
        for later in line[node.depth :]:
            owners = self.view_at(later).owners
            for owner in (owners[track] for track in tracks if track in owners):
                when = self.describe_when(later)
                words = f"{self.players[owner].name} claimed {better.route} {when}."
                if owner == seat:
                    return "" if later is node else words
                rivals.setdefault(owner, words)
        if rivals:
            return next(iter(rivals.values()))
        return f"Nobody ever claimed {better.route}." if self.outcome_at(line[-1]) else ""


class TtrJudge(SeatedJudge[TtrMatch]):
    """The coach's judge of a game that was played on screen, where every card is on record."""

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
        state = node.state
        step = node
        seen = set()
        while step.parent:
            step = step.parent
            seen.update(step.state.players[step.state.seat].offered)
        return TtrMoveGrader(state.view(), state, len(set(state.ticket_deck) - seen))

    def decision(self, node: AnyNode) -> Move | None:
        """Return the move that led to a node, unless the guide left no choice about it."""
        is_scripted = self.match.setup.guided and node.depth <= len(script())
        return None if is_scripted else node.move

    def hidden_seats(self, line: Line) -> list[int]:
        """Return the seats that must not be reviewed yet, since that would show their cards."""
        seats = range(len(self.players))
        people = self.match.people
        if line[-1].state.over or not people:
            return []
        return [seat for seat in seats if [seat] != people]

    def coaching_objection(self, node: AnyNode) -> str | None:
        """Return why the coach may not help at this node, or None if it may."""
        if node.state.over or self.match.setup.hints:
            return None
        return "Hints are off for this game, so the coach waits until it is over"
