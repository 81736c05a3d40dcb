"""Shortest paths between a colour's edges, and the corridor of cells along them.

H-search holds only so many empty cells. On a board with more, it runs in the corridor, and the
opponent is given the rest. An extra stone never harms its owner, so what it finds there is true.
"""

from solvers.hex.engine.grid import BLACK, EMPTY, Grid, Numbers, Stones
from solvers.kernels import inlined, kernel, subroutine

_LONGEST_DETOUR = 12  # the most extra stones that a path through a cell of the corridor may need


@subroutine
def _fill_costs(grid: Grid, stones: Stones, colour: int, from_far: bool, cost: Numbers) -> None:
    """Fill `cost` with the stones that the colour needs to reach each spot from one of its edges.

    The count includes the spot itself, if that is empty. The method is Bellman-Ford.
    """
    last = len(stones) - 1
    cost[:] = len(stones)
    for border in range(1, grid.stride):
        spot = border if colour == BLACK else grid.mirror[border]
        cost[last - spot if from_far else spot] = 0
    changed = True
    while changed:
        changed = False
        for cell in grid.cells:
            spot = cell if colour == BLACK else grid.mirror[cell]  # to sweep away from the edge
            spot = last - spot if from_far else spot
            if stones[spot] == 3 - colour:
                continue
            step = 1 if stones[spot] == EMPTY else 0
            for offset in grid.ring[:6]:
                if cost[spot + offset] + step < cost[spot]:
                    cost[spot] = cost[spot + offset] + step
                    changed = True


@kernel
def stones_needed(grid: Grid, stones: Stones, colour: int, cost: Numbers) -> int:
    """Return the fewest more stones that would join the colour's edges.

    If they cannot be joined, the number is larger than the board. `cost` is left with the stones
    needed from the near edge to each spot.
    """
    _fill_costs(grid, stones, colour, False, cost)
    needed = len(stones)
    for spot in grid.cells[-grid.size :]:
        needed = min(needed, cost[spot if colour == BLACK else grid.mirror[spot]])
    return needed


@inlined
def _count_within(grid: Grid, stones: Stones, detour: Numbers, most: int) -> int:
    """Return how many empty cells need a detour of at most `most` stones."""
    count = 0
    for spot in grid.cells:
        count += stones[spot] == EMPTY and detour[spot] <= most
    return count


@subroutine
def narrow(grid: Grid, stones: Stones, colour: int, room: int, costs: Numbers) -> None:
    """Give the opponent every empty cell but those nearest the shortest paths: `room` at most.

    A bridge spans two rows for one stone, and a template little less. So a colour that needs far
    more stones than that has no connection to find, and is left no cell.
    """
    detour, onward = costs[0], costs[1]
    needed = stones_needed(grid, stones, colour, detour)
    if needed > 2 * grid.size // 3 + 1:
        room = 0
    else:
        _fill_costs(grid, stones, colour, True, onward)
    for spot in grid.cells:
        detour[spot] += onward[spot] - 1 - needed
    most = 0
    while room and most < _LONGEST_DETOUR and _count_within(grid, stones, detour, most) < room:
        most += 1
    # Cells whose detour is exactly `most` get whatever room the shorter detours leave.
    spare = room - _count_within(grid, stones, detour, most - 1)
    for spot in grid.cells:
        if stones[spot] == EMPTY:
            spare -= detour[spot] == most
            if not room or detour[spot] > most or (detour[spot] == most and spare < 0):
                stones[spot] = 3 - colour
