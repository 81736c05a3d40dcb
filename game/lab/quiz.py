"""The lab's quiz: the search stops, and the learner says what it does next."""

from collections.abc import Iterator
from math import isclose, isnan
from typing import NamedTuple

from solvers.costs import amount, amounts_apart
from solvers.lab.explanations import Explanation, describe_row, tie_reason, why_next
from solvers.lab.moment import Moment, is_recursive, last_step, step_before, step_of
from solvers.search.loop import Event
from solvers.search.method import Container
from solvers.search.problem import Id
from solvers.search.trace import NONE, Trace

# The events whose cost is asked for, the most instructive first
_WORTH_ASKING = Event.BETTER, Event.REOPENED, Event.KEPT, Event.RENEWED, Event.NEW
_TWO_DECIMALS = 0.011  # how far off an answer may be, if the right one is not a whole number
_BEHIND = {Container.STACK: "lower in the stack", Container.QUEUE: "further back in the queue"}


class Question(NamedTuple):
    """A moment at which the quiz asks for the next node, or for a node's cost after an edge."""

    moment: Moment
    edge: int | None = None  # the row of that edge, or None if the next node is asked for
    answered: Moment | None = None  # at which the answer can be seen, if not at `moment`


class Quiz:
    """The questions about one search, from a given moment to its end, and the score so far."""

    def __init__(self, start: Moment) -> None:
        self._trace = start.trace
        self._to_come = _questions(start.trace, start.expansions)
        self._questions = [next(self._to_come, None)]  # those so far. None stands for the end
        self._index = 0
        self._feedback: dict[int, tuple[Explanation, bool]] = {}  # and whether it finds no mistake
        self.asked = 0
        self.right = 0

    @property
    def question(self) -> Question | None:
        """The question on show, or None once the search has ended."""
        return self._questions[self._index]

    @property
    def feedback(self) -> Explanation | None:
        """What is said of the answer to the question on show, once there is one."""
        return self._feedback[self._index][0] if self._index in self._feedback else None

    @property
    def was_right(self) -> bool:
        """Whether the feedback on show finds no mistake."""
        return self._index in self._feedback and self._feedback[self._index][1]

    @property
    def letter_to_hide(self) -> str:
        """The key that gives the next node away, and that could be worked out: f, g or none."""
        letter = self._trace.letter
        return letter if letter in ("f", "g") and not is_recursive(self._trace) else ""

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
        return (self.feedback and self.question.answered) or self.question.moment

    @property
    def explanation(self) -> Explanation:
        """The text to show: the question, the feedback on its answer, or the final score."""
        trace = self._trace
        if self.feedback:
            return self.feedback
        if not self.question:
            score = f"You had {self.right} of {self.asked} right."
            if not self.asked:
                score = "No answer was given." if self._index else "It had no choice to make."
            return Explanation("The search has ended.", score)
        if self.question.edge is None:
            search = trace.method.algorithm if trace.method else "the search"
            if is_recursive(trace):
                return Explanation(
                    f"Which node does {search} visit next?", "Click it on the board."
                )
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
        if self.question and self.wants_node:
            moment = self.question.answered or self.question.moment
            assert moment.upcoming is not None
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
        right = _cost_after(trace, question.edge)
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
        self._mark(mistake, _working(trace, question.edge), row.node)

    def next_question(self) -> None:
        """Go on to the next question, or to the final score."""
        if self.question:
            self._index += 1
            if self._index == len(self._questions):
                self._questions.append(next(self._to_come, None))

    def go_on(self) -> None:
        """Act on a clicker: show the answer without scoring it, or go on if it has been shown."""
        trace, question = self._trace, self.question
        if not question or self.feedback:
            self.next_question()
        elif question.edge is None:
            moment = question.answered or question.moment
            self._feedback[self._index] = Explanation(why_next(moment), "", moment.upcoming), True
        else:
            node = trace.row(question.edge).node
            headline = f"{trace.name(node)}’s g is {amount(_cost_after(trace, question.edge))}."
            answer = Explanation(headline, _working(trace, question.edge), node)
            self._feedback[self._index] = answer, True

    def go_back(self) -> None:
        """Go back to the last question, which shows its answer."""
        self._index = max(0, self._index - 1)

    def _mark(self, mistake: str, detail: str, node: int) -> None:
        """Score an answer and set its feedback. An empty `mistake` means that it was right."""
        self._feedback[self._index] = Explanation(mistake or "Right.", detail, node), not mistake
        self.asked += 1
        if self.was_right:
            self.right += 1


def _cost_after(trace: Trace, edge: int) -> float:
    """Return a node's g once the edge in this row has been looked at."""
    row = trace.row(edge)
    return row.g if row.event < Event.TAKEN or row.prior == NONE else trace.row(row.prior).g


def _working(trace: Trace, edge: int) -> str:
    """Return the sentences that add up the way along an edge, and say what became of it."""
    row = trace.row(edge)
    source = trace.row(row.source)
    total = f"{amount(source.g)} + {amount(row.g - source.g)} = {amount(row.g)}"
    return f"The way through {trace.name(source.node)} costs {total}. {describe_row(trace, edge)}"


def _why_not_next(moment: Moment, id: Id, upcoming: int) -> str:
    """Say why the node with this id is not the upcoming one, or return "" if it is."""
    trace = moment.trace
    node = trace.node_with(id)
    if node in trace.with_twin(upcoming):
        return ""
    if node is None:
        name = (trace.problem and trace.problem.name(id)) or "That node"
        picked = None
    else:
        name = trace.name(node)
        picked = min(moment.statuses_of(node), key=lambda s: (s.visited, s.key), default=None)
    first = moment.status_of(upcoming)
    first_name = trace.name(upcoming)
    if is_recursive(trace):
        return f"it is {first_name}"
    if not picked or not first:
        return f"{name} has not been reached, so it is not on the frontier"
    if picked.visited:
        return f"{name} has been visited already"
    if trace.method and trace.method.container in _BEHIND:
        return f"{name} is {_BEHIND[trace.method.container]}"
    if isnan(picked.key) or isnan(first.key):
        return f"the trace takes {first_name}"
    if picked.key == first.key:
        reason = tie_reason(trace, first, picked) or "was taken"
        return f"{name} ties with {first_name}, but {first_name} {reason}"
    own, other = amounts_apart(picked.key, first.key)
    return f"{name} has {trace.letter} = {own}, but {first_name} has {other}"


def _questions(trace: Trace, first: int) -> Iterator[Question]:
    """Yield the questions about each expansion from number `first` on.

    An expansion gives up to two: its node, if there was a choice, and its most instructive edge.
    A recursion is asked for each next call before it has looked at any edge.
    """
    for count in range(first, len(trace)):
        take = int(trace.takes[count])
        before = Moment(trace, step_before(trace, take))
        if is_recursive(trace):
            if count and trace.takes[count - 1] > before.round_start:
                yield Question(Moment(trace, step_of(trace, trace.takes[count - 1])), None, before)
            continue
        if len(before.waiting) > 1:
            yield Question(before)
        end = int(trace.takes[count + 1]) if count + 1 < len(trace) else len(trace.rows)
        rows = ((index, trace.row(index)) for index in range(take + 1, end))
        edges = [
            (_WORTH_ASKING.index(row.event), index)
            for index, row in rows
            if row.event in _WORTH_ASKING and row.source != NONE
        ]
        # From the start, a node's cost is only that of its edge. DFS and BFS never look at g.
        if edges and count > 0 and trace.letter:
            _, edge = min(edges)
            asked, answered = int(trace.steps[edge]), step_of(trace, edge)
            yield Question(Moment(trace, asked), edge, Moment(trace, answered))


def _is_close(answer: float, value: float | None) -> bool:
    """Return whether an answer equals a value: exactly if it is whole, or to two decimals."""
    if value is None:
        return False
    tolerance = 0 if float(value).is_integer() else _TWO_DECIMALS
    return isclose(answer, value, abs_tol=tolerance + 1e-9)
