"""Make the swap maps. Run it again whenever the network changes.

    python -m training.hex_course.swap_maps [--playouts 1000] [--nodes 0] [--sizes N ...]

The tree search judges each first move, and also its image under a half turn, which is the same
position but looks different to the network. The two rates are averaged. A move that a short search
leaves in doubt gets a long one. With `--nodes`, the solver first tries for a proof on boards up to
8x8. A proof owes nothing to the network, so the cells that the file has as proved are kept.
"""

import argparse
import json
import statistics

from solvers import Limit
from solvers.files import write_atomically
from solvers.hex import Cell, Place, Position, Stone, advise
from solvers.hex.course.replies import CourseSolver
from solvers.hex.rules import MAX_SIZE, MIN_SIZE
from solvers.hex.swap_map import FILE
from solvers.jobs import finish

Rows = list[list[int]]

_LARGEST_SOLVED = 8
_SHORT_SHARE = 0.1  # the share of the playouts that a short search gets
_CLEAR = 0.92  # a short search is enough if it gives either side this chance


def estimate(twins: list[Position], playouts: int) -> int:
    """Return the opener's chance in 100, from 1 to 99, averaged over two equivalent positions."""
    for share in (_SHORT_SHARE, 1):
        limit = Limit(playouts=round(share * playouts))
        chance = 1 - statistics.fmean(advise(twin, limit).win_rate for twin in twins)
        if not 1 - _CLEAR < chance < _CLEAR:
            break
    return min(99, max(1, round(100 * chance)))


def first_moves(size: int, known: Rows | None, playouts: int, nodes: int) -> Rows:
    """Return Black's chance in 100 after opening on each cell. Only a proof gives 0 or 100."""
    empty = Position.empty(size)
    solver = CourseSolver(size)
    percentages: dict[Cell, int] = {}
    cells = empty.cells(Stone.EMPTY)
    for cell, twin in zip(cells[: (len(cells) + 1) // 2], reversed(cells), strict=False):
        twins = [empty.play(Place(Stone.BLACK, each)) for each in (cell, twin)]
        solvable = nodes and size <= _LARGEST_SOLVED
        if known and known[cell[1]][cell[0]] in (0, 100):
            percentages[cell] = known[cell[1]][cell[0]]
        elif solvable and (proof := finish(solver.outcome(twins[0], nodes))):
            percentages[cell] = 0 if proof.mover_wins else 100
        else:
            percentages[cell] = estimate(twins, playouts)
        percentages[twin] = percentages[cell]
    return [[percentages[column, row] for column in range(size)] for row in range(size)]


def write_maps(maps: dict[str, Rows]) -> None:
    """Write the file with a line for each row of a board, so that it can be read as a map."""
    parts = [
        f'"{size}": [\n' + ",\n".join(f" {json.dumps(row)}" for row in maps[size]) + "\n]"
        for size in sorted(maps, key=int)
    ]
    write_atomically(FILE, ("{" + ",\n".join(parts) + "}\n").encode())


def read_maps() -> dict[str, Rows]:
    return dict(json.loads(FILE.read_bytes())) if FILE.exists() else {}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--playouts", type=int, default=1000, help="the playouts of a long search")
    parser.add_argument("--nodes", type=int, default=0, help="the most positions in a cell's proof")
    parser.add_argument("--sizes", type=int, nargs="+", default=range(MIN_SIZE, MAX_SIZE + 1))
    options = parser.parse_args()
    for size in options.sizes:
        rows = first_moves(size, read_maps().get(str(size)), options.playouts, options.nodes)
        write_maps(read_maps() | {str(size): rows})  # read again, as another run may have written
        print(f"{size}x{size}: swap {sum(r > 50 for row in rows for r in row)} cells", flush=True)


if __name__ == "__main__":
    main()
