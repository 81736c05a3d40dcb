"""Where each move stands in the tree of variations: depth is the column, and a line is a row."""

from bisect import bisect_left, bisect_right
from collections import defaultdict

from game.hex.match import HexNode, alternatives


class Variations:
    """The layout of a tree of moves: each node's row, and the nodes in each column."""

    def __init__(self, start: HexNode) -> None:
        self.rows: dict[HexNode, int] = {}
        self.columns: defaultdict[int, list[HexNode]] = defaultdict(list)
        free = defaultdict[int, int](int)  # the first row of each column below all that is in it
        frontier = [start]
        while frontier:  # the latest fork first, so that no two lines cross
            line = [frontier.pop()]
            for node in line:  # which grows to the end of its main line
                if later := alternatives(node):
                    line.append(later[0])
                    frontier += later[:0:-1]
            first = line[0].depth
            depths = range(first, first + len(line))
            row = max(map(free.__getitem__, depths))
            for node in line:
                self.rows[node] = row
                free[node.depth] = row + 1
                self.columns[node.depth].append(node)
            free[first - 1] = max(free[first - 1], row)
        self.height = max(free.values())

    def reaching(self, depth: int, top: float, bottom: float) -> list[HexNode]:
        """Return the nodes of a column that stand between two rows, or whose branches pass there.

        No two lines cross, so a column is in order of its nodes' rows, and of their parents' too.
        """
        column = self.columns[depth]
        first = bisect_left(column, top, key=self.rows.__getitem__)
        last = bisect_right(column, bottom, key=lambda node: self.rows[node.parent or node])
        return column[first:last]
