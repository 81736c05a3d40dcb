"""Shortest paths between a colour's edges, and the corridor of cells along them.

H-search holds only so many empty cells. On a board with more, it runs in the corridor, and the
opponent is given the rest. An extra stone never harms its owner, so what it finds there is true.
"""

from solvers.hex.engine.grid import BLACK, EMPTY, Grid, Numbers, Stones
from solvers.kernels import inlined, kernel, subroutine

_LONGEST_DETOUR = 12  # in stones


@subroutine
def _measure(grid: Grid, stones: Stones, colour: int, from_far: bool, cost: Numbers) -> None:
    """The empty cells on the way from one edge to each spot, itself included, by Bellman-Ford."""
    last, changed = len(stones) - 1, True
    cost[:] = len(stones)
    for border in range(1, grid.stride):
        spot = border if colour == BLACK else grid.mirror[border]
        cost[last - spot if from_far else spot] = 0
    while changed:
        changed = False
        for cell in grid.cells:
            spot = cell if colour == BLACK else grid.mirror[cell]  # to sweep away from the edge
            spot = last - spot if from_far else spot
            for offset in grid.ring[: 0 if stones[spot] == 3 - colour else 6]:
                if cost[spot + offset] + (stones[spot] == EMPTY) < cost[spot]:
                    cost[spot] = cost[spot + offset] + (stones[spot] == EMPTY)
                    changed = True


@kernel
def stones_needed(grid: Grid, stones: Stones, colour: int, cost: Numbers) -> int:
    """The fewest more stones to join the colour's edges; too many if none can."""
    _measure(grid, stones, colour, False, cost)
    needed = len(stones)
    for spot in grid.cells[-grid.size :]:
        needed = min(needed, cost[spot if colour == BLACK else grid.mirror[spot]])
    return needed


@inlined
def _within(grid: Grid, stones: Stones, detour: Numbers, most: int) -> int:
    count = 0
    for spot in grid.cells:
        count += stones[spot] == EMPTY and detour[spot] <= most
    return count


@subroutine
def narrow(grid: Grid, stones: Stones, colour: int, room: int, costs: Numbers) -> None:
    """Give the opponent all empty cells but the `room` that need the shortest detours.

    A bridge spans two rows for one stone, and a template little less. So a colour that needs far
    more stones than that has no connection to find, and is left no cell.
    """
    detour, onward = costs[0], costs[1]
    needed = stones_needed(grid, stones, colour, detour)
    if needed > 2 * grid.size // 3 + 1:
        room = 0
    else:
        _measure(grid, stones, colour, True, onward)
    for spot in grid.cells:
        detour[spot] += onward[spot] - 1 - needed
    most = 0
    while room and most < _LONGEST_DETOUR and _within(grid, stones, detour, most) < room:
        most += 1
    spare = room - _within(grid, stones, detour, most - 1)  # for those at exactly the limit
    for spot in grid.cells:
        if stones[spot] == EMPTY:
            spare -= detour[spot] == most
            if not room or detour[spot] > most or (detour[spot] == most and spare < 0):
                stones[spot] = 3 - colour
