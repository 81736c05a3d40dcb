"""Where each move stands in the tree of variations: depth is the column, and a line is a row."""

from collections import defaultdict

from game.hex.match import HexNode, alternatives, main_line


class Variations:
    """The layout of a tree of moves: each node's row, and the nodes in each column."""

    def __init__(self, start: HexNode) -> None:
        self.rows: dict[HexNode, int] = {}
        self.columns: defaultdict[int, list[HexNode]] = defaultdict(list)
        free = defaultdict[int, int](int)  # the first row of each column below all that is in it
        frontier = [start]
        while frontier:  # the latest fork first, so that no two lines cross
            line = main_line(frontier.pop())
            row = max(free[node.depth] for node in line)
            for node in line:
                self.rows[node] = row
                free[node.depth] = row + 1
                self.columns[node.depth].append(node)
                frontier += reversed(alternatives(node)[1:])
            free[line[0].depth - 1] = max(free[line[0].depth - 1], row)
        self.height = max(free.values())
