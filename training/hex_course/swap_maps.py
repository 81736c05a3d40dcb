"""Make the swap map of every size. Run it again whenever the network changes.

    python -m training.hex_course.swap_maps [--playouts 40000] [--nodes 0]

The tree search judges each first move, and also its image under a half turn, which is the same
position. The two rates are averaged. With `--nodes`, the solver first tries for a proof on boards
up to 7x7. A proof owes nothing to the network, so the cells that the file has as proved are kept.
"""

import argparse
import json
import statistics

from solvers import Limit
from solvers.files import write_atomically
from solvers.hex import Advisor, Place, Position, Stone
from solvers.hex.course.swap_maps import FILE, swap_map
from solvers.hex.course.tutor import Tutor
from solvers.hex.rules import MAX_SIZE, MIN_SIZE
from solvers.jobs import finish

_LARGEST_SOLVED = 7


def first_moves(size: int, playouts: int, nodes: int) -> list[list[int]]:
    """Row by row, Black's chance in 100 after opening there. Only a proof gives 0 or 100."""
    empty, advisor, rates = Position.empty(size), Advisor(threads=1), list[int]()
    cells, known = empty.cells(Stone.EMPTY), swap_map(size) if FILE.exists() else {}
    tutor, limit = Tutor(size), Limit(playouts=playouts // len(cells))
    for pair in zip(cells[: (len(cells) + 1) // 2], reversed(cells), strict=False):
        twins, rate = [empty.play(Place(Stone.BLACK, cell)) for cell in pair], known.get(pair[0])
        if rate not in (0, 1) and nodes and size <= _LARGEST_SOLVED:
            proof = finish(tutor.outcome(twins[0], nodes))
            rate = float(not proof.mover_wins) if proof else None
        if rate is None or 0 < rate < 1:
            reply = statistics.mean(advisor.advise(twin, limit).win_rate for twin in twins)
            rate = min(0.99, max(0.01, 1 - reply))
        rates.append(round(100 * rate))
    rates += reversed(rates[: len(cells) // 2])
    return [rates[start : start + size] for start in range(0, len(rates), size)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--playouts", type=int, default=40_000, help="for each board")
    parser.add_argument("--nodes", type=int, default=0, help="for each cell's proof")
    parser.add_argument("--largest", type=int, default=MAX_SIZE, help="leave larger boards alone")
    options, parts = parser.parse_args(), []
    for size in range(MIN_SIZE, MAX_SIZE + 1):
        if size <= options.largest:
            rows = first_moves(size, options.playouts, options.nodes)
        else:
            rows = json.loads(FILE.read_bytes())[str(size)]
        parts.append(f'"{size}": [\n' + ",\n".join(f" {json.dumps(row)}" for row in rows) + "\n]")
        print(f"{size}x{size}: swap {sum(r > 50 for row in rows for r in row)} cells", flush=True)
    write_atomically(FILE, ("{" + ",\n".join(parts) + "}\n").encode())


if __name__ == "__main__":
    main()
