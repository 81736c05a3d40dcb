"""Telling who has won by merging the stones that touch into sets."""

from solvers.graph.union_find import UnionFind
from solvers.hex.rules import Cell, Position, Stone, name_of, neighbours
from solvers.hex.winner.step import NORTH, SOUTH, WHITE_HAS_WON, Step, root_of, vertex_name
from solvers.wording import listed


class _Forest(UnionFind[Cell]):
    """Disjoint sets whose trees can be looked at, without the look compressing any path."""

    @property
    def parents(self) -> dict[Cell, Cell]:
        return dict(self._parent)

    def size_of(self, root: Cell) -> int:
        return self._size.get(root, 1)


def union_find_steps(position: Position) -> list[Step]:
    """Join each black stone, row by row, to its earlier neighbours, until the edges are one set."""
    forest = _Forest()
    seen = [NORTH, SOUTH]
    words = "North and South begin as two sets. Black’s stones are added row by row."
    steps = [Step(words, tuple(seen), {})]
    for stone in position.cells(Stone.BLACK):
        touching = [other for other in neighbours(position.size)[stone] if other in seen]
        seen.append(stone)
        if not touching:
            words = f"{name_of(stone)} touches no earlier stone, so it is a set of its own."
            steps.append(Step(words, tuple(seen), forest.parents, (stone,)))
        for other in touching:
            words = _union(forest, stone, other)
            steps.append(Step(words, tuple(seen), parents := forest.parents, (stone, other)))
            if (root := root_of(NORTH, parents)) == root_of(SOUTH, parents):
                words = (
                    f"North and South have the same root, {vertex_name(root)}, so Black has won."
                )
                return [
                    *steps,
                    Step(words, tuple(seen), parents, (NORTH, SOUTH), winner=Stone.BLACK),
                ]
    words = f"Every stone is in, and North and South have different roots. {WHITE_HAS_WON}"
    return [*steps, Step(words, tuple(seen), forest.parents, (NORTH, SOUTH), winner=Stone.WHITE)]


def _union(forest: _Forest, stone: Cell, other: Cell) -> str:
    """Merge the sets of two vertices that touch, and return the sentences that say how."""
    before = forest.parents
    own_root, other_root = root_of(stone, before), root_of(other, before)
    sizes = {root: forest.size_of(root) for root in (own_root, other_root)}
    touches = f"{name_of(stone)} touches {vertex_name(other)}"
    if forest.union(other, stone):
        root = forest.find(own_root)
        child = own_root if root == other_root else other_root
        words = (
            f"{touches}, so their trees, of sizes {sizes[own_root]} and {sizes[other_root]}, are "
            f"joined: the root {vertex_name(child)} goes under the root {vertex_name(root)}."
        )
    else:
        words = f"{touches}, but both have the root {vertex_name(own_root)} already."
    after = forest.parents
    if moved := [vertex_name(each) for each in before if after[each] != before[each]]:
        words += f" Finding the roots has shortened the way from {listed(moved)}."
    return words
