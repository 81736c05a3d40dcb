"""Choosing the function that runs a method. What holds its frontier decides which it is."""

from solvers.errors import BadInput
from solvers.search.bidirectional import TwoHeaps, bidirectional
from solvers.search.depth_first import deepening, recursive
from solvers.search.frontiers import IndexedHeap
from solvers.search.loop import Frontier, Observer, Search, Strategy, expansions
from solvers.search.method import Container
from solvers.search.problem import N


def run(
    strategy: Strategy[N], frontier: Frontier[N] | None = None, observe: Observer[N] | None = None
) -> Search[N]:
    """Start a search by any algorithm.

    Raises `BadInput` if a `frontier` is given to an algorithm that cannot use it.
    """
    method = strategy.method
    if method.container is Container.CALL_STACK and frontier is None:
        return deepening(strategy, observe) if method.deepens else recursive(strategy, observe)
    if method.container is Container.TWO_HEAPS and isinstance(frontier, TwoHeaps | None):
        return bidirectional(strategy, frontier, observe)
    if not method.container.is_single:
        raise BadInput(f"{method.algorithm} has no single frontier that another could replace")
    return expansions(strategy, frontier, observe)


def reporting_frontier(strategy: Strategy[N]) -> Frontier[N] | None:
    """Return a frontier whose heaps tell what moves in them, or None if the method has no heap."""
    method = strategy.method
    if method.container is Container.TWO_HEAPS:
        return TwoHeaps(strategy)
    if method.keeps_stale_entries:
        return IndexedHeap(strategy.priority, lambda entry: entry.serial)
    if method.container is Container.HEAP:
        return IndexedHeap(strategy.priority, lambda entry: entry.node)
    return None
