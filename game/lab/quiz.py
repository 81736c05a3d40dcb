"""Quiz me: the search stops, and the learner says what it does next."""

from collections.abc import Iterator
from math import isclose
from typing import NamedTuple

from solvers.lab.moment import Moment, step_of
from solvers.lab.words import Words, amount, describe, tie_rule, why_next
from solvers.search.loop import Event
from solvers.search.problem import Id
from solvers.search.trace import NONE, Trace

_WORTH_ASKING = (
    Event.BETTER,
    Event.REOPENED,
    Event.KEPT,
    Event.RENEWED,
    Event.NEW,
)  # the best first


class Question(NamedTuple):
    moment: Moment
    edge: int | None = None  # the row whose cost is asked for, or None for the next node


class Quiz:
    def __init__(self, start: Moment) -> None:
        self._record = start.record
        self._questions = _questions(start.record, start.expansions)
        self.question = next(self._questions, None)
        self.verdict: Words | None = None
        self.was_right = False
        self.asked = self.right = 0

    @property
    def wants_node(self) -> bool:
        return bool(self.question and not self.verdict and self.question.edge is None)

    @property
    def wants_cost(self) -> bool:
        return bool(self.question and not self.verdict and self.question.edge is not None)

    @property
    def moment(self) -> Moment:
        record, question = self._record, self.question
        if not question:
            return Moment(record, int(record.steps[-1]) - 1)
        if self.verdict and question.edge is not None:
            return Moment(record, step_of(record, question.edge))
        return question.moment

    @property
    def words(self) -> Words:
        record, question = self._record, self.question
        if self.verdict:
            return self.verdict
        if not question:
            score = f"You had {self.right} of {self.asked} right."
            return Words(
                "The search has ended.", score if self.asked else "It had no choice to make."
            )
        if question.edge is None:
            name = record.method.algorithm if record.method else "the search"
            return Words(
                f"Which node does {name} take next?", "Click it, on the board or in the list."
            )
        row = record.row(question.edge)
        source = record.row(row.source)
        u, v, cost = record.name(source.node), record.name(row.node), amount(row.g - source.g)
        had = "is new" if row.prior == NONE else f"has g = {amount(record.row(row.prior).g)}"
        facts = f"{u} has g = {amount(source.g)}, the edge costs {cost}, and {v} {had}."
        return Words(f"What is {v}’s g after the edge from {u}?", facts, row.node)

    def pick(self, id: Id) -> None:
        moment, record = self.moment, self._record
        if not self.wants_node or (due := moment.upcoming) is None:
            return
        node, unseen = record.node_with(id), record.problem and record.problem.name(id)
        picked, first = None if node is None else moment.standing(node), moment.standing(due)
        name, method = (unseen or "That node") if node is None else record.name(node), record.method
        if node == due:
            mistake = ""
        elif not picked or not first:
            mistake = f"{name} has not been reached, so it is not on the frontier"
        elif picked.visited:
            mistake = f"{name} has been visited already"
        elif method and not method.key:
            behind = {"stack": "lower in the stack", "queue": "further back in the queue"}
            mistake = f"{name} is {behind[method.container]}"
        elif picked.key == first.key:
            rule = tie_rule(record, first, picked) or "was taken"
            mistake = f"{name} ties with {record.name(due)}, but {record.name(due)} {rule}"
        else:
            key = method.key if method else "f"
            mistake = f"{name} has {key} = {amount(picked.key)}, "
            mistake += f"but {record.name(due)} has {amount(first.key)}"
        self._mark(f"No: {mistake}." if mistake else "", why_next(moment), due)

    def answer(self, cost: float) -> None:
        record, question = self._record, self.question
        if not question or question.edge is None or self.verdict:
            return
        row = record.row(question.edge)
        source, old = record.row(row.source), None if row.prior == NONE else record.row(row.prior).g
        right = row.g if row.event < Event.TAKEN or old is None else old
        slips = {
            "that is the edge alone, and g counts the whole way": row.g - source.g,
            "that is g + h, and g leaves out the estimate": right + record.h.item(row.node),
            "that is the new way, but the old one stands": row.g,
            "that is the old way, but the new one replaces it": old,
        }
        slip = next((words for words, value in slips.items() if _close(cost, value)), None)
        sum_ = f"{amount(source.g)} + {amount(row.g - source.g)} = {amount(row.g)}"
        detail = f"The way through {record.name(source.node)} costs {sum_}. "
        mistake = f"No: {slip}. It is {amount(right)}." if slip else f"No: it is {amount(right)}."
        self._mark(
            "" if _close(cost, right) else mistake,
            detail + describe(record, question.edge),
            row.node,
        )

    def go_on(self) -> None:
        self.question, self.verdict = next(self._questions, None), None

    def _mark(self, mistake: str, detail: str, node: int) -> None:
        self.was_right, self.verdict = not mistake, Words(mistake or "Right.", detail, node)
        self.asked, self.right = self.asked + 1, self.right + self.was_right


def _questions(record: Trace, first: int) -> Iterator[Question]:
    """For each expansion: its node, if there is a choice, and then its most telling edge."""
    for count in range(first, len(record)):
        taken = int(record.takes[count])
        before = Moment(record, max(0, int(record.steps[taken]) - 1))
        if len(before.waiting) > 1:
            yield Question(before)
        beyond = int(record.takes[count + 1]) if count + 1 < len(record) else len(record.rows)
        rows = ((record.row(index), index) for index in range(taken + 1, beyond))
        edges = [
            (_WORTH_ASKING.index(row.event), index)
            for row, index in rows
            if row.event in _WORTH_ASKING and row.source != NONE
        ]
        if edges and count:
            yield Question(Moment(record, int(record.steps[min(edges)[1]])), min(edges)[1])


def _close(given: float, value: float | None) -> bool:
    """As near as two decimals can be."""
    return value is not None and isclose(given, value, abs_tol=0.011 * (value != int(value)) + 1e-9)
