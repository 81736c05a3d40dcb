"""The truth about a search and its heuristic, in words."""

from math import inf
from typing import Any, NamedTuple

from solvers.lab.judge import Soundness, Truth
from solvers.lab.words import amount
from solvers.search.problem import Id, StoredProblem
from solvers.search.trace import Trace


class HeuristicCheck(NamedTuple):
    title: str
    words: str
    good: bool
    witness: Id | None = None  # a node where it goes wrong


def of_heuristic(
    problem: StoredProblem[Any], found: Soundness, surveyed: int | None
) -> HeuristicCheck:
    def name(id: Id) -> str:
        return problem.name(id) or "one state"

    if (over := found.overestimate) and over.left == -inf:
        return HeuristicCheck(
            "No best path", "A negative cycle makes every estimate too high.", False
        )
    if over:
        words = f"At {name(over.id)} the estimate is {amount(over.h)}, but the goal can be reached "
        return HeuristicCheck(
            "Not admissible", f"{words}from there for {amount(over.left)}.", False, over.id
        )
    where = f" among the {surveyed:,} nodes nearest the start" if surveyed else ""
    if drop := found.drop:
        fall = f"falls from {amount(drop.h)} to {amount(drop.onward_h)}"
        edge = f"from {name(drop.id)} to {name(drop.onward)}, which costs only {amount(drop.cost)}"
        words = f"The estimate {fall} along the edge {edge}. But it is never too high{where}."
        return HeuristicCheck("Not consistent", words, False, drop.id)
    words = f"The estimate is never too high{where}, and along no edge does it fall by more than "
    title = "No fault found" if surveyed else "Admissible, consistent"
    return HeuristicCheck(title, f"{words}the edge costs.", True)


def of_path(record: Trace, truth: Truth) -> HeuristicCheck | None:
    cost, best = record.cost, truth.best
    if best == -inf:
        words = "No path is best: a cycle of negative cost can be run again and again."
        return HeuristicCheck("No best path", words, False)
    if best is None or (cost is None and best == inf):
        return None
    if cost is None:
        return HeuristicCheck(
            "No path found", f"Yet there is a path that costs {amount(best)}.", False
        )
    if abs(more := cost - best) <= 1e-6 * max(1, abs(best)):
        return HeuristicCheck("The best", "No path costs less.", True)
    if more < 0:
        return HeuristicCheck(
            "Too cheap", f"That is impossible: the best path costs {amount(best)}.", False
        )
    share = f" ({more / best:.0%})" if best > 0 and more >= best / 200 else ""
    words = f"That is {amount(more)} more{share} than the best path, which costs {amount(best)}."
    return HeuristicCheck(f"The best is {amount(best)}", words, False)
