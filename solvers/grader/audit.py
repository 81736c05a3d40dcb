"""The verdict on a trace, for the window and for `lab check`.

The referee judges the steps. This module works out what to hold them to, and checks the h.
"""

from collections.abc import Callable, Generator, Sequence
from typing import Any, NamedTuple

from solvers.costs import PRECISION, amount, is_close
from solvers.grader.faults import Fault, FaultKind
from solvers.grader.heap_trace import HeapTrace
from solvers.grader.referee import Referee
from solvers.grader.variants import BY_COST, INFORMED, JUDGED, Estimate
from solvers.graph.problem import GraphProblem
from solvers.jobs import Work
from solvers.lab.checks import exploring, faults_in
from solvers.lab.estimates import weighted_heuristic
from solvers.lab.moment import Moment, last_step, rows_about, step_before, step_of
from solvers.lab.recorder import ReportedTrace
from solvers.lab.rerun import rerun
from solvers.search.loop import Event
from solvers.search.method import Algorithm, Duplicates, Method, Ties
from solvers.search.problem import FROM_TRACE, Id, StoredProblem
from solvers.search.trace import NONE, Row, Trace
from solvers.search.tracing import searching
from solvers.wording import counted, listed

_ROWS_A_REPORT = 2000
_TITLES = {
    FaultKind.OUT_OF_ORDER: "Out of order",
    FaultKind.WRONG_COST: "A wrong cost",
    FaultKind.STOPPED_EARLY: "It stops too early",
    FaultKind.WRONG_PATH: "A wrong path",
    FaultKind.NOT_BEST_PATH: "Not the best path",
    FaultKind.H_TOO_HIGH: "Its h is too high",
}
_ILLEGAL = "An illegal step"  # the title of any other fault


class Finding(NamedTuple):
    """Something that is wrong or different in a trace, and the step of playback that shows it."""

    title: str
    words: str
    step: int


class Audit(NamedTuple):
    """The verdict on a trace."""

    title: str
    words: str
    fault: Fault | None = None
    step: int | None = None  # of playback, which shows the fault, or what a doubt is about
    fits: Sequence[Algorithm] = ()  # the searches that could have made every step
    unchecked: Sequence[str] = ()  # a sentence for each thing that could not be checked
    is_judged: bool = True
    is_about_stated_path: bool = False  # whether the fault is in the answer, and not in the steps
    witness: Id | None = None  # the node whose h is too high


def audit_heap(trace: HeapTrace) -> Audit:
    """Judge each array in the trace of a heap."""
    if fault := trace.first_fault():
        return Audit("First fault", fault.words, fault)
    return Audit("No fault", "Every array has the right keys, with none less than its parent.")


def auditing(trace: Trace, algorithm: Algorithm | None = None) -> Generator[Work, None, Audit]:
    """Judge a trace as a run of this algorithm, or else of the one that it names, or else of any.

    With an h, "any" means A* or greedy search.
    """
    problem, method = trace.problem, trace.method
    if not problem:
        words = "The trace has no problem that its steps could be checked against."
        if isinstance(trace, ReportedTrace) and trace.why_no_problem:
            words = f"The trace cannot be checked, since {trace.why_no_problem}."
        return Audit("Not checked", words, is_judged=False)
    if method and not (method.is_basic and (algorithm or _has_usual_order(method))):
        return _compared_with_ours(trace, problem, method, algorithm)

    stated = algorithm or (method and Algorithm(method.algorithm))
    candidates = [each for each in JUDGED if (each in INFORMED) == trace.has_estimates]
    auditor = _Auditor(trace, problem, [stated] if stated else candidates, _estimate_of(trace))
    audit = yield from auditor.auditing()
    if stated or trace.has_estimates or not auditor.is_out_of_order:
        return audit

    # A search may have an h that it does not report. The problem's own are the likely ones.
    for name, heuristic in problem.heuristics.items():
        if name not in ("zero", FROM_TRACE):
            h = _by_id(problem, problem.heuristic(name))
            retrial = yield from _Auditor(trace, problem, [Algorithm.A_STAR], h).auditing()
            if not retrial.fault:
                guess = f"The trace gives no h, so “{heuristic.title}” was tried, and fits."
                return retrial._replace(unchecked=[guess, *retrial.unchecked])
    doubt = "The trace gives no h, so if the search has one of its own, report it."
    return audit._replace(unchecked=[*audit.unchecked, doubt])


def _compared_with_ours(
    trace: Trace, problem: StoredProblem[Any], method: Method, algorithm: Algorithm | None
) -> Audit:
    """Return the verdict on a search that the referee does not know.

    Frontier's own run shows that it is right if the two are the same. A difference shows nothing.
    """
    order = [trace.ids[node] for node in trace.expanded]
    if algorithm or rerun(problem, method, order, _known_h(trace)) is None:
        words = f"The steps of {method.algorithm} with this trace’s settings are not judged."
        return Audit("Not checked", words, is_judged=False)
    words = f"Frontier’s own {method.algorithm} makes the same expansions with these settings."
    unchecked = ["Its costs, its h and its path were not checked."]
    return Audit("No fault found", words, fits=[method.algorithm], unchecked=unchecked)


def _has_usual_order(method: Method) -> bool:
    """Return whether the referee knows the order in which a method takes its nodes."""
    rule = method.rule_for_duplicates
    if method.algorithm == Algorithm.DFS:
        return rule in (Duplicates.KEEP_FIRST, Duplicates.KEEP_NEWEST)
    if method.algorithm == Algorithm.BFS:
        return rule is Duplicates.KEEP_FIRST
    return method.algorithm in JUDGED


def _known_h(trace: Trace) -> dict[Id, float]:
    """Return the h of each node for which a trace gives one."""
    if not trace.has_estimates and not trace.method:
        return {}  # a search with no h is written with zeros
    if isinstance(trace, ReportedTrace):
        return trace.known_h
    return dict(zip(trace.ids, trace.h.tolist(), strict=True))


def _estimate_of(trace: Trace) -> Estimate:
    """Return the h by which a trace's search went: as it reports, or else as its method says."""
    known = _known_h(trace)
    problem, method = trace.problem, trace.method
    if not problem or not method or not method.informed:
        return known.get
    named = _by_id(problem, weighted_heuristic(problem, method))
    if isinstance(trace, ReportedTrace) and not trace.has_estimates:
        known = {}
    return lambda id: known[id] if id in known else named(id)


def _by_id(problem: StoredProblem[Any], heuristic: Callable[[Any], float]) -> Estimate:
    return lambda id: None if (node := problem.node_of(id)) is None else heuristic(node)


class _Auditor:
    """Judges one trace as a run of any of some algorithms, with a given h."""

    def __init__(
        self,
        trace: Trace,
        problem: StoredProblem[Any],
        algorithms: Sequence[Algorithm],
        h: Estimate,
    ) -> None:
        self.is_out_of_order = False
        self._trace = trace
        self._problem = problem
        self._algorithms = algorithms
        self._h = h
        self._referee = Referee(problem, algorithms, h, self._name)
        self._unchecked: list[str] = []
        # A search that reports only its expansions gives no costs.
        self._has_costs = len(trace.rows) > len(trace.takes) + 1

    def auditing(self) -> Generator[Work, None, Audit]:
        """Return the verdict: on the steps, then on the h, and then on the path."""
        trace, referee = self._trace, self._referee
        for index in range(1, len(trace.rows)):  # the first row is the start, by no edge
            if index % _ROWS_A_REPORT == 0:
                yield Work("Checking the trace", index / len(trace.rows))
            if fault := self._judge_row(trace.row(index)):
                self.is_out_of_order = fault.kind is FaultKind.OUT_OF_ORDER
                # The frontier shows a wrong choice best just before it is made.
                step = (step_before if self.is_out_of_order else step_of)(trace, index)
                return self._wrong_step(fault, step)
        path = trace.stated_path if isinstance(trace, ReportedTrace) else None
        if fault := referee.finish(path):
            is_in_path = fault.kind is not FaultKind.STOPPED_EARLY
            return self._wrong_step(fault, last_step(trace))._replace(
                is_about_stated_path=is_in_path
            )

        algorithm = referee.fitting[0]
        self._note_what_is_unknown()
        promises = algorithm in BY_COST and not self._problem.has_negative_edge
        if trace.method and algorithm is Algorithm.A_STAR:
            promises = promises and trace.method.weight <= 1
        lost = None
        if self._has_costs and self._may_have_lost_path(algorithm):
            lost = yield from _finding_lost_path(trace, self._problem)
        if promises and algorithm is Algorithm.A_STAR and (lost or not trace.method):
            too_high = yield from self._checking_h(lost)
            if too_high:
                return too_high
        if lost and (promises or not trace.found):
            kind = FaultKind.NOT_BEST_PATH if trace.found else FaultKind.STOPPED_EARLY
            return self._verdict(Fault(kind, lost.words, self._expansion_at(lost.step)), lost.step)
        return self._no_fault(lost)

    def _judge_row(self, row: Row) -> Fault | None:
        """Put one row to the referee. A trace must also have generated the way that it expands."""
        trace, referee = self._trace, self._referee
        id = trace.ids[row.node]
        if row.event is Event.EMPTY:
            return None
        if row.event is not Event.TAKEN:
            parent = None if row.source == NONE else trace.ids[trace.row(row.source).node]
            return referee.generate(id, row.g, parent)
        if not self._has_costs:
            return referee.expand(id)
        if row.prior == NONE:
            words = f"{trace.name(row.node)} is expanded, but no edge has put it on the frontier."
            unseen = Fault(FaultKind.NOT_ON_FRONTIER, words, referee.expansions + 1)
            fault = referee.expand(id)
            return fault if fault and fault.kind is not FaultKind.OUT_OF_ORDER else unseen
        if fault := referee.expand(id, row.g):
            return fault
        had = trace.row(row.prior).g
        if is_close(row.g, had) or referee.plainest.took_stale:
            return None
        words = f"{trace.name(row.node)} is expanded at g = {amount(row.g)}, but had {amount(had)}."
        return Fault(FaultKind.WRONG_COST, words, referee.expansions)

    def _may_have_lost_path(self, algorithm: Algorithm) -> bool:
        """Return whether a better path could exist, though the referee has allowed every step."""
        if self._problem.has_negative_edge or algorithm is Algorithm.DIJKSTRA:
            return False
        is_in_doubt = len(self._algorithms) > 1
        return is_in_doubt or algorithm is Algorithm.A_STAR or not self._trace.found

    def _note_what_is_unknown(self) -> None:
        """Add a sentence for each thing that the trace left the referee unable to check."""
        if unknown := len(self._referee.plainest.without_h):
            self._unchecked.append(
                f"The order could not be checked for {counted(unknown, 'node')} whose h is not "
                "known."
            )
        if not self._has_costs and len(self._trace) > 1:
            self._unchecked.append("It generates no node, so no cost or path could be checked.")
        if self._problem.has_negative_edge:
            self._unchecked.append("An edge is negative, so no search promises the best path.")

    def _checking_h(self, lost: Finding | None) -> Generator[Work, None, Audit | None]:
        """Return the verdict if the h is too high anywhere, and otherwise note what is unknown."""
        trace, problem = self._trace, self._problem
        region = yield from exploring(problem, trace.order())
        faults = faults_in(problem, region, lambda node: self._h(problem.id_of(node)), PRECISION)
        if over := faults.overestimate:
            words = (
                f"At {self._name(over.id)} its h is {amount(over.h)}, but the goal can be reached "
                f"from there for {amount(over.cost_to_goal)}."
            )
            if lost:
                words += " The search misses the best path."
            else:
                words += " Each step follows from that h, but A* may then miss the best path."
            node = trace.node_with(over.id)
            step = step_of(trace, 0 if node is None else min(rows_about(trace, node), default=0))
            fault = Fault(FaultKind.H_TOO_HIGH, words, self._expansion_at(step))
            return self._verdict(fault, step)._replace(witness=over.id)
        if faults.nodes_with_h is not None:
            nodes = counted(faults.nodes_with_h, "node")
            self._unchecked.append(f"Its h could be checked only at the {nodes} where it is given.")
        if not region.is_whole:
            self._unchecked.append("The problem is too large to prove that h is never too high.")
        return None

    def _wrong_step(self, fault: Fault, step: int) -> Audit:
        """Return the verdict on a step that no search could take, saying which it seemed to be."""
        words = fault.words
        if fault.kind is FaultKind.EXPANDED_AGAIN and len(self._algorithms) > 1:
            self._unchecked.append("It was not judged as a search in rounds, such as IDA*.")
        if self._referee.ruled_out:
            words += f" Until then it fits {_either(self._referee.fitting)}.{self._about_first()}"
        return self._verdict(fault._replace(words=words), step)

    def _verdict(self, fault: Fault, step: int) -> Audit:
        title = _TITLES.get(fault.kind, _ILLEGAL)
        return Audit(title, fault.words, fault, step, unchecked=self._unchecked)

    def _no_fault(self, lost: Finding | None) -> Audit:
        """Return the verdict on a correct search. If it could be a faulty one too, say so."""
        fits = self._referee.fitting
        words = f"A correct {_either(fits)} could take every step."
        if not lost:
            return Audit("No fault", words, fits=fits, unchecked=self._unchecked)
        words += f" It does not promise the best path, and misses it.{self._about_first()}"
        title = "No fault" if len(self._algorithms) == 1 else f"No fault, if it is {_either(fits)}"
        return Audit(title, words, None, lost.step, fits, self._unchecked)

    def _about_first(self) -> str:
        """Say where the trace goes wrong as the likeliest of the algorithms, if that is known."""
        likeliest = self._algorithms[0]
        fault = self._referee.ruled_out.get(likeliest)
        return f" As {likeliest} it fails at step {fault.step:,}: {fault.words}" if fault else ""

    def _expansion_at(self, step: int) -> int:
        return max(1, Moment(self._trace, step).expansions)

    def _name(self, id: Id) -> str:
        node = self._trace.node_with(id)
        if node is None:
            return self._problem.name(id) or "a state that the trace never generates"
        return self._trace.name(node)


def _either(algorithms: Sequence[Algorithm]) -> str:
    names = ["greedy search" if each is Algorithm.GREEDY else str(each) for each in algorithms]
    return listed(names).replace(" and ", " or ")


def _finding_lost_path(
    trace: Trace, problem: StoredProblem[Any]
) -> Generator[Work, None, Finding | None]:
    """Point at the first node of a best path that a trace missed at its least cost.

    Returns None if the trace's own path is as cheap.
    """
    # A graph's h comes from its author, and may be too high. The games' heuristics never are.
    trusted = Algorithm.DIJKSTRA if isinstance(problem, GraphProblem) else Algorithm.A_STAR
    right = yield from searching(problem, Method(trusted, ties=Ties.LOWEST_H))
    best, cost = right.cost, trace.cost
    if best is None or (cost is not None and (cost < best or is_close(cost, best))):
        return None
    title = _TITLES[FaultKind.NOT_BEST_PATH]
    end = Moment(trace, last_step(trace))
    right_end = Moment(right, last_step(right))
    parent = "the start"
    parent_step = 0
    for wanted in filter(None, map(right_end.status_of, right.path_nodes.tolist())):
        node = trace.node_with(right.ids[wanted.node])
        if node is None:
            name = problem.name(right.ids[wanted.node]) or "the next state of a best path"
        else:
            name = trace.name(node)
        own = None if node is None else end.status_of(node)
        if not own or not is_close(own.g, wanted.g):
            does = f"keeps it at {amount(own.g)}" if own else "never adds it"
            words = f"Through {parent}, {name} costs {amount(wanted.g)}, but the trace {does}."
            return Finding(title, words, parent_step)
        if not own.visited:
            words = f"{name} lies on a best path, but is still waiting at the end."
            return Finding(title, words, end.step)
        parent = name
        parent_step = step_of(trace, max(rows_about(trace, own.node)))
    return None
