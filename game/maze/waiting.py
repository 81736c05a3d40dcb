"""The frontier of a kernel's search at any step, worked out from the visits that it recorded.

Each visit adds a trail to every unvisited neighbour, in the order of `STEPS`. A cell that has been
reached but not visited still has all such trails on the frontier, and leaves by the first of them.
"""

import numpy as np

from solvers.maze import Algorithm
from solvers.maze.grid import DIAGONAL, STEPS, STRAIGHT, Cell
from solvers.maze.search import PRIORITIES
from solvers.maze.watch import Recording

_SLANT = DIAGONAL / STRAIGHT
_DECIMALS = 6  # so that sums of √2 that are equal tie


def next_to_leave(search: Recording, step: int, count: int) -> list[tuple[Cell, float]]:
    """The first few cells, each with its g, in the order in which they would leave."""
    maze = search.maze
    if not step:
        return [(maze.start, 0)]
    waiting = np.flatnonzero((search.reached_at < step) & (search.visited_at >= step))
    if not len(waiting):
        return []
    ys, xs = np.divmod(waiting, maze.width)
    costs, expanded = maze.costs(), min(step, len(search) - (search.solution.path is not None))
    across, down = abs(xs - maze.goal[0]), abs(ys - maze.goal[1])
    h = across + down + (_SLANT - 2) * np.minimum(across, down) * search.diagonal
    g_weight, h_weight = PRIORITIES.get(search.algorithm, (0, 0))
    newest_first = search.algorithm is not Algorithm.QUEUE
    trails: list[tuple[float, int, int, int, float]] = []  # key, tie, x, y and g
    for direction, (dx, dy) in enumerate(STEPS if search.diagonal else STEPS[:4]):
        from_x, from_y = (xs - dx).clip(0, maze.width - 1), (ys - dy).clip(0, maze.height - 1)
        when = search.visited_at[from_y, from_x]
        added = (when < expanded) & (from_x == xs - dx) & (from_y == ys - dy)
        if dx and dy:
            added &= (costs[from_y, xs] > 0) & (costs[ys, from_x] > 0)
        x, y, when = xs[added], ys[added], when[added].astype(np.int64)
        g = search.g[when] + costs[y, x] * (_SLANT if dx and dy else 1.0)
        key = (g_weight * g + h_weight * h[added]).round(_DECIMALS)
        tie = (len(STEPS) * when + direction) * (-1 if newest_first else 1)
        first = np.lexsort((tie, key))[:count]
        trails += zip(*(column[first].tolist() for column in (key, tie, x, y, g)), strict=True)
    cells: dict[Cell, float] = {}
    for _, _, column, row, cost in sorted(trails):
        cells.setdefault((column, row), cost)
    return list(cells.items())[:count]
