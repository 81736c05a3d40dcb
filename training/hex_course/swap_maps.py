"""Make the swap map of every size. Run it again whenever the network changes.

    python -m training.hex_course.swap_maps [--playouts 400] [--nodes 3000]

The tree search judges each first move, and also its image under a half turn, which is the same
position. The two rates are averaged. On small boards the solver tries for a proof first.
"""

import argparse
import json
import statistics

from solvers import Limit
from solvers.files import write_atomically
from solvers.hex import Advisor, Place, Position, Proof, Stone, solve
from solvers.hex.course.swap_maps import FILE
from solvers.hex.rules import MAX_SIZE, MIN_SIZE

_LARGEST_SOLVED = 7


def first_moves(size: int, playouts: int, nodes: int) -> list[list[int]]:
    """Row by row, Black's chance in 100 after opening there. Only a proof gives 0 or 100."""
    empty, advisor, rates = Position.empty(size), Advisor(threads=1), list[int]()
    cells = empty.cells(Stone.EMPTY)
    for pair in zip(cells[: (len(cells) + 1) // 2], reversed(cells), strict=False):
        twins = [empty.play(Place(Stone.BLACK, cell)) for cell in pair]
        if size <= _LARGEST_SOLVED and (proven := solve(twins[0], Limit(playouts=nodes)).proven):
            rates.append(100 * (proven is Proof.LOSS))
            continue
        reply = statistics.mean(advisor.advise(p, Limit(playouts=playouts)).win_rate for p in twins)
        rates.append(min(99, max(1, round(100 * (1 - reply)))))
    rates += reversed(rates[: len(cells) // 2])
    return [rates[start : start + size] for start in range(0, len(rates), size)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--playouts", type=int, default=400, help="for each cell")
    parser.add_argument("--nodes", type=int, default=3000, help="for each cell's proof")
    options, parts = parser.parse_args(), []
    for size in range(MIN_SIZE, MAX_SIZE + 1):
        rows = first_moves(size, options.playouts, options.nodes)
        parts.append(f'"{size}": [\n' + ",\n".join(f" {json.dumps(row)}" for row in rows) + "\n]")
        print(f"{size}x{size}: swap {sum(r > 50 for row in rows for r in row)} cells", flush=True)
    write_atomically(FILE, ("{" + ",\n".join(parts) + "}\n").encode())


if __name__ == "__main__":
    main()
