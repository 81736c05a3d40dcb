"""The cheapest set of edges that joins given pairs of vertices: a Steiner forest.

terminal: a vertex that some pair names.
tree:     the cheapest network that joins a set of terminals. It may branch at any vertex.
forest:   one tree for each group of pairs, in the cheapest way of grouping them.

Sets of terminals and of pairs are bit masks. The trees come from the Dreyfus-Wagner recurrence: the
best tree for a set and one more vertex runs from that vertex to a junction, where it splits into
the best trees for two parts of the set. That is exact, and takes time 3^terminals.
"""

import math
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from functools import cache
from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.graph.union_find import UnionFind

Pair = tuple[int, int]
Link = tuple[int, int, int]  # two vertices and a positive weight
Table = NDArray[np.int32]

MAX_EXACT_TERMINALS = 16
FAR = 1 << 28  # the distance where there is no path; a sum of a few still fits in 32 bits
_CHUNK = 1 << 12  # splits compared at once, so that their rows stay in the processor's cache
_CACHED_SPLITS = 11  # with more terminals than this, the tables of splits are too large to keep
_INSTANT = 7  # with up to this many terminals, the exact answer is as quick as an estimate
_ESTIMATE_ORDERS = 3  # an estimate begins with this many of the longest pairs, in every order


class Forest(NamedTuple):
    """The links that join some pairs, their total weight, and whether that is surely the least."""

    links: frozenset[int]  # indices into the list of links
    cost: int
    exact: bool


class Distances:
    """The shortest paths between all pairs of vertices, by the Floyd-Warshall algorithm."""

    def __init__(self, size: int, links: Sequence[Link]) -> None:
        self.links = links
        self._direct = np.full((size, size), FAR, np.int32)
        self._link_between: dict[Pair, int] = {}
        for index in sorted(range(len(links)), key=lambda i: links[i][2]):
            u, v, weight = links[index]
            if u != v and (u, v) not in self._link_between:
                self._link_between[u, v] = self._link_between[v, u] = index
                self._direct[u, v] = self._direct[v, u] = weight
        self.table: Table = self._direct.copy()
        np.fill_diagonal(self.table, 0)
        for via in range(size):
            np.minimum(self.table, self.table[via, :, None] + self.table[via], out=self.table)

    def joins(self, pair: Pair) -> bool:
        """Return whether any path leads between the two vertices."""
        return bool(self.table[pair] < FAR)

    def path(self, start: int, goal: int) -> Iterator[int]:
        """Yield the indices of the links on a shortest path between two joined vertices."""
        while start != goal:
            onward = int((self._direct[start] + self.table[goal]).argmin())
            yield self._link_between[start, onward]
            start = onward

    def cheapened(self, links: Iterable[int]) -> "Distances":
        """Return a copy in which these links weigh only 1.

        A weight of 0 would let `path` walk in circles.
        """
        other = copy(self)
        other._direct = self._direct.copy()
        other.table = self.table.copy()
        for u, v, _ in (self.links[index] for index in links):
            other._direct[u, v] = other._direct[v, u] = 1
            across = other.table[u, :, None] + (other.table[v] + 1)
            np.minimum(other.table, np.minimum(across, across.T), out=other.table)
        return other


def steiner_forest(
    distances: Distances,
    pairs: Sequence[Pair],
    max_terminals: int = MAX_EXACT_TERMINALS,
    deadline: float = math.inf,
) -> Forest:
    """Return the cheapest set of links that joins every pair that can be joined.

    With too many terminals, or at the `time.perf_counter` deadline, the result is an estimate.

    >>> star = [(0, 3, 2), (1, 3, 2), (2, 3, 2)]
    >>> triangle = [(0, 1, 3), (1, 2, 4), (0, 2, 4)]
    >>> forest = steiner_forest(Distances(4, star + triangle), [(0, 1), (1, 2)])
    >>> sorted(forest.links), forest.cost, forest.exact
    ([0, 1, 2], 6, True)
    """
    pairs = [pair for pair in pairs if pair[0] != pair[1] and distances.joins(pair)]
    terminals = sorted({vertex for pair in pairs for vertex in pair})
    exact = None
    if len(pairs) <= 1:
        exact = {link for pair in pairs for link in distances.path(*pair)}
    elif len(terminals) <= max_terminals:
        with suppress(TimeoutError):
            trees = _Trees(distances, terminals, deadline)
            exact = {link for group in _grouping(trees, pairs) for link in trees.links(group)}
    links = _estimate(distances, pairs, deadline) if exact is None else exact
    return Forest(frozenset(links), _cost(distances, links), exact is not None)


class _Trees:
    """The cheapest Steiner tree for every set of terminals.

    Raises `TimeoutError` at the deadline.
    """

    def __init__(self, distances: Distances, terminals: list[int], deadline: float) -> None:
        self.terminals = terminals
        self._distances = distances
        # `_best[set, v]` joins the set and vertex v. The last terminal is left out of the sets,
        # since it can be that one more vertex; this saves two thirds of the work.
        count = len(terminals) - 1
        self._last = 1 << count
        self._best: Table = np.zeros((self._last, len(distances.table)), np.int32)
        self._best[1 << np.arange(count)] = distances.table[terminals[:count]]
        for sets, parts in _cached_splits(count) if count <= _CACHED_SPLITS else _splits(count):
            if count > _INSTANT and time.perf_counter() > deadline:
                raise TimeoutError
            halves = self._best.take(parts, 0)
            halves += self._best.take(parts ^ sets, 0)
            junction = np.minimum(halves.min(0), FAR)
            self._best[sets] = (junction.T[:, :, None] + distances.table[:, None]).min(0)

    def cost(self, group: int) -> int:
        """Return the weight of the cheapest tree that joins a set of terminals."""
        rest, root = self._rooted(group)
        return int(self._best[rest, root])

    def links(self, group: int) -> Iterator[int]:
        """Yield the links of the cheapest tree that joins a set of terminals."""
        pending = [self._rooted(group)]
        while pending:
            members, vertex = pending.pop()
            if members.bit_count() == 1:
                yield from self._distances.path(vertex, self.terminals[members.bit_length() - 1])
                continue
            parts = _parts(np.array([members]), members.bit_count())[:, 0]
            costs = self._best[parts] + self._best[parts ^ members] + self._distances.table[vertex]
            row, junction = divmod(int(costs.argmin()), costs.shape[1])
            yield from self._distances.path(vertex, junction)
            pending += [(int(parts[row]), junction), (int(parts[row]) ^ members, junction)]

    def _rooted(self, group: int) -> tuple[int, int]:
        """Return a set of terminals without its last member, and that member's vertex."""
        top = group.bit_length() - 1
        return group ^ (1 << top), self.terminals[top]


def _splits(count: int) -> Iterator[tuple[Table, Table]]:
    """Yield batches of the sets of two or more terminals, smallest first, with their `_parts`."""
    by_size: list[list[int]] = [[] for _ in range(count + 1)]
    for members in range(1 << count):
        by_size[members.bit_count()].append(members)
    for size in range(2, count + 1):
        sets = np.array(by_size[size], np.int32)
        parts = _parts(sets, size)
        step = max(1, _CHUNK >> (size - 1))
        for first in range(0, len(sets), step):
            yield sets[first : first + step], parts[:, first : first + step]


@cache
def _cached_splits(count: int) -> list[tuple[Table, Table]]:
    return list(_splits(count))


def _parts(sets: Table, size: int) -> Table:
    """Return one part of every way to split each set in two, with a column for each set.

    Every set has `size` members. The parts are its non-empty subsets that lack its highest member.
    """
    parts = np.zeros((1, len(sets)), np.int32)
    for _ in range(size - 1):
        lowest = sets & -sets
        parts = np.concatenate([parts, parts | lowest])
        sets = sets ^ lowest
    return parts[1:]


def _grouping(trees: _Trees, pairs: Sequence[Pair]) -> tuple[int, ...]:
    """Return the sets of terminals that get a tree each in the cheapest forest."""
    joined = UnionFind(pairs)
    chains: dict[int, int] = {}  # pairs that share a terminal are in one tree anyway
    for bit, terminal in enumerate(trees.terminals):
        chains[joined.find(terminal)] = chains.get(joined.find(terminal), 0) | 1 << bit
    groups = [0]
    for chain in chains.values():
        groups += [group | chain for group in groups]
    costs = [trees.cost(group) if group else 0 for group in groups]

    best: list[tuple[int, tuple[int, ...]]] = [(0, ())]
    for chosen in range(1, len(groups)):
        options = []
        part = chosen
        while part:
            if part & chosen & -chosen:  # each grouping is met once, by its first chain's tree
                cost, others = best[chosen ^ part]
                options.append((cost + costs[part], (*others, groups[part])))
            part = (part - 1) & chosen
        best.append(min(options))
    return best[-1][1]


def _estimate(distances: Distances, pairs: Sequence[Pair], deadline: float) -> set[int]:
    """Return the links of a cheap forest: the best that `_greedy` finds in a few orders."""
    longest = sorted(pairs, key=lambda pair: -distances.table[pair])
    orders = [[*head, *longest[len(head) :]] for head in permutations(longest[:_ESTIMATE_ORDERS])]
    in_time = (order for order in orders if order is orders[0] or time.perf_counter() < deadline)
    forests = (_pruned(distances, _greedy(distances, order), pairs) for order in in_time)
    return min(forests, key=lambda links: _cost(distances, links))


def _greedy(distances: Distances, pairs: Sequence[Pair]) -> set[int]:
    """Join the pairs one by one, each by its cheapest path with the earlier links nearly free."""
    chosen: set[int] = set()
    for pair in pairs:
        if new := set(distances.path(*pair)) - chosen:
            chosen |= new
            distances = distances.cheapened(new)
    return chosen


def _pruned(distances: Distances, links: set[int], pairs: Sequence[Pair]) -> set[int]:
    """Return the links without those that no pair needs, dropping the heaviest first."""
    for link in sorted(links, key=lambda index: -distances.links[index][2]):
        joined = UnionFind(distances.links[index][:2] for index in links - {link})
        if all(joined.connected(*pair) for pair in pairs):
            links = links - {link}
    return links


def _cost(distances: Distances, links: set[int]) -> int:
    return sum(distances.links[index][2] for index in links)
