"""The lab's quiz: the search stops, and the learner says what it does next."""

from collections.abc import Iterator
from math import isclose
from typing import NamedTuple

from solvers.lab.explanations import Explanation, amount, describe_row, tie_reason, why_next
from solvers.lab.moment import Moment, last_step, step_before, step_of
from solvers.search.loop import Event
from solvers.search.problem import Id
from solvers.search.trace import NONE, Trace

# The events whose cost is asked for, the most instructive first
_WORTH_ASKING = Event.BETTER, Event.REOPENED, Event.KEPT, Event.RENEWED, Event.NEW
_TWO_DECIMALS = 0.011  # how far off an answer may be, if the right one is not a whole number
_BEHIND = {"stack": "lower in the stack", "queue": "further back in the queue"}


class Question(NamedTuple):
    """A moment at which the quiz asks for the next node, or for a node's cost after an edge."""

    moment: Moment
    edge: int | None = None  # the row of that edge, or None if the next node is asked for


class Quiz:
    """The questions about one search, from a given moment to its end, and the score so far."""

    def __init__(self, start: Moment) -> None:
        self._trace = start.trace
        self._questions = _questions(start.trace, start.expansions)
        self.question = next(self._questions, None)  # None once the search has ended
        self.feedback: Explanation | None = None  # on the answer to `question`, once there is one
        self.was_right = False
        self.asked = 0
        self.right = 0

    @property
    def wants_node(self) -> bool:
        """Whether the quiz is waiting to be told which node is next."""
        return bool(self.question and not self.feedback and self.question.edge is None)

    @property
    def wants_cost(self) -> bool:
        """Whether the quiz is waiting to be told a cost."""
        return bool(self.question and not self.feedback and self.question.edge is not None)

    @property
    def moment(self) -> Moment:
        """The moment of the search to show. An edge has its effect once it has been answered."""
        trace = self._trace
        if not self.question:
            return Moment(trace, last_step(trace))
        if self.feedback and self.question.edge is not None:
            return Moment(trace, step_of(trace, self.question.edge))
        return self.question.moment

    @property
    def explanation(self) -> Explanation:
        """The text to show: the question, the feedback on its answer, or the final score."""
        trace = self._trace
        if self.feedback:
            return self.feedback
        if not self.question:
            score = f"You had {self.right} of {self.asked} right."
            detail = score if self.asked else "It had no choice to make."
            return Explanation("The search has ended.", detail)
        if self.question.edge is None:
            search = trace.method.algorithm if trace.method else "the search"
            headline = f"Which node does {search} take next?"
            return Explanation(headline, "Click it, on the board or in the list.")
        row = trace.row(self.question.edge)
        source = trace.row(row.source)
        u, v = trace.name(source.node), trace.name(row.node)
        cost = amount(row.g - source.g)
        so_far = "is new" if row.prior == NONE else f"has g = {amount(trace.row(row.prior).g)}"
        facts = f"{u} has g = {amount(source.g)}, the edge costs {cost}, and {v} {so_far}."
        return Explanation(f"What is {v}’s g after the edge from {u}?", facts, row.node)

    def answer_node(self, id: Id) -> None:
        """Mark the answer that the node with this id is next, if that is what was asked."""
        moment = self.moment
        if self.wants_node and moment.upcoming is not None:
            reason = _why_not_next(moment, id, moment.upcoming)
            self._mark(f"No: {reason}." if reason else "", why_next(moment), moment.upcoming)

    def answer_cost(self, cost: float) -> None:
        """Mark an answer to the question of a node's cost, and name any common mistake."""
        trace, question = self._trace, self.question
        if not question or question.edge is None or self.feedback:
            return
        row = trace.row(question.edge)
        source = trace.row(row.source)
        old = None if row.prior == NONE else trace.row(row.prior).g
        right = row.g if row.event < Event.TAKEN or old is None else old
        common_mistakes = {
            "that is the edge alone, and g counts the whole way": row.g - source.g,
            "that is g + h, and g leaves out the estimate": right + trace.h.item(row.node),
            "that is the new way, but the old one stands": row.g,
            "that is the old way, but the new one replaces it": old,
        }
        made = [words for words, value in common_mistakes.items() if _is_close(cost, value)]
        if _is_close(cost, right):
            mistake = ""
        elif made:
            mistake = f"No: {made[0]}. It is {amount(right)}."
        else:
            mistake = f"No: it is {amount(right)}."
        total = f"{amount(source.g)} + {amount(row.g - source.g)} = {amount(row.g)}"
        working = f"The way through {trace.name(source.node)} costs {total}."
        self._mark(mistake, f"{working} {describe_row(trace, question.edge)}", row.node)

    def next_question(self) -> None:
        """Go on to the next question, or to the final score."""
        self.question = next(self._questions, None)
        self.feedback = None

    def _mark(self, mistake: str, detail: str, node: int) -> None:
        """Score an answer and set its feedback. An empty `mistake` means that it was right."""
        self.was_right = not mistake
        self.feedback = Explanation(mistake or "Right.", detail, node)
        self.asked += 1
        if self.was_right:
            self.right += 1


def _why_not_next(moment: Moment, id: Id, upcoming: int) -> str:
    """Say why the node with this id is not the upcoming one, or return "" if it is."""
    trace = moment.trace
    node = trace.node_with(id)
    if node == upcoming:
        return ""
    if node is None:
        name = (trace.problem and trace.problem.name(id)) or "That node"
        picked = None
    else:
        name = trace.name(node)
        picked = moment.status_of(node)
    first = moment.status_of(upcoming)
    first_name = trace.name(upcoming)
    if not picked or not first:
        return f"{name} has not been reached, so it is not on the frontier"
    if picked.visited:
        return f"{name} has been visited already"
    if trace.method and not trace.method.key:
        return f"{name} is {_BEHIND[trace.method.container]}"
    if picked.key == first.key:
        reason = tie_reason(trace, first, picked) or "was taken"
        return f"{name} ties with {first_name}, but {first_name} {reason}"
    letter = trace.method.key if trace.method else "f"
    return f"{name} has {letter} = {amount(picked.key)}, but {first_name} has {amount(first.key)}"


def _questions(trace: Trace, first: int) -> Iterator[Question]:
    """Yield the questions about each expansion from number `first` on.

    An expansion gives up to two: its node, if there was a choice, and its most instructive edge.
    """
    for count in range(first, len(trace)):
        take = int(trace.takes[count])
        before = Moment(trace, step_before(trace, take))
        if len(before.waiting) > 1:
            yield Question(before)
        end = int(trace.takes[count + 1]) if count + 1 < len(trace) else len(trace.rows)
        rows = ((index, trace.row(index)) for index in range(take + 1, end))
        edges = [
            (_WORTH_ASKING.index(row.event), index)
            for index, row in rows
            if row.event in _WORTH_ASKING and row.source != NONE
        ]
        if edges and count > 0:  # from the start, a node's cost is only that of its edge
            _, edge = min(edges)
            yield Question(Moment(trace, int(trace.steps[edge])), edge)


def _is_close(answer: float, value: float | None) -> bool:
    """Return whether an answer equals a value: exactly if it is whole, or to two decimals."""
    if value is None:
        return False
    tolerance = 0 if value == int(value) else _TWO_DECIMALS
    return isclose(answer, value, abs_tol=tolerance + 1e-9)
