"""Putting into words whether a heuristic is sound, and how good a search's path is."""

from math import inf
from typing import Any, NamedTuple

from solvers.costs import amount, is_close
from solvers.grader.audit import Audit
from solvers.lab.checks import HeuristicFaults
from solvers.search.problem import Id, StoredProblem
from solvers.wording import counted

_TOLERANCE = 1e-6  # the share by which two costs may differ, and count as equal
_LEAST_SHARE_SHOWN = 0.005  # any less would be shown as 0%


class CheckSummary(NamedTuple):
    """The outcome of a check of a heuristic or a path, as the lab shows it."""

    title: str
    words: str
    good: bool
    witness: Id | None = None  # a node at which the heuristic goes wrong


def summarise_heuristic(
    problem: StoredProblem[Any], faults: HeuristicFaults, nodes_checked: int | None
) -> CheckSummary:
    """Say whether a heuristic is admissible and consistent, and if it is not, where it fails."""

    def name(id: Id) -> str:
        return problem.name(id) or "one state"

    if over := faults.overestimate:
        if over.cost_to_goal == -inf:
            words = "A negative cycle makes every estimate too high."
            return CheckSummary("No best path", words, good=False)
        words = (
            f"At {name(over.id)} the estimate is {amount(over.h)}, but the goal can be reached "
            f"from there for {amount(over.cost_to_goal)}."
        )
        return CheckSummary("Not admissible", words, good=False, witness=over.id)
    unchecked = ""
    if faults.nodes_with_h is not None:
        given = counted(faults.nodes_with_h, "node")
        unchecked = f" The trace gives h for {given} here, and no other could be checked."
    elif nodes_checked:
        unchecked = f" Only the {nodes_checked:,} nodes nearest the start were checked."
    never_high = "never found to be too high" if unchecked else "never too high"
    if edge := faults.inconsistency:
        words = (
            f"The estimate falls from {amount(edge.source_h)} to {amount(edge.target_h)} along the "
            f"edge from {name(edge.source)} to {name(edge.target)}, which costs only "
            f"{amount(edge.cost)}. But it is {never_high}.{unchecked}"
        )
        return CheckSummary("Not consistent", words, good=False, witness=edge.source)
    if unchecked:
        words = f"The estimate is admissible and consistent as far as is known.{unchecked}"
        return CheckSummary("No fault found", words, good=True)
    words = (
        "The estimate is never too high, and along no edge does it fall by more than the edge "
        "costs."
    )
    return CheckSummary("Admissible, consistent", words, good=True)


def summarise_stated_path(audit: Audit | None) -> CheckSummary | None:
    """Warn that the path on the board is not a program's own, if the one that it gave is wrong."""
    if not audit or not audit.is_about_stated_path:
        return None
    words = "That is where its steps lead, but the program gives another answer."
    return CheckSummary("Not its answer", words, good=False)


def summarise_path(cost: float | None, best: float | None, from_file: bool) -> CheckSummary | None:
    """Say how the cost of a search's path, or None for no path, compares with the least cost.

    Returns None if the least cost is unknown, or if the search was right to find no path. A cost
    `from_file` may have been rounded, and gets the same allowance as the referee gives it.
    """
    if best == -inf:
        words = "No path is best: a cycle of negative cost can be run again and again."
        return CheckSummary("No best path", words, good=False)
    if best is None or (cost is None and best == inf):
        return None
    if cost is None:
        words = f"Yet there is a path that costs {amount(best)}."
        return CheckSummary("No path found", words, good=False)
    excess = cost - best
    if abs(excess) <= _TOLERANCE * max(1, abs(best)) or (from_file and is_close(cost, best)):
        return CheckSummary("The best", "No path costs less.", good=True)
    if excess < 0:
        words = f"That is impossible: the best path costs {amount(best)}."
        return CheckSummary("Too cheap", words, good=False)
    share = f" ({excess / best:.0%})" if best > 0 and excess >= best * _LEAST_SHARE_SHOWN else ""
    words = f"That is {amount(excess)} more{share} than the best path, which costs {amount(best)}."
    return CheckSummary(f"The best is {amount(best)}", words, good=False)
