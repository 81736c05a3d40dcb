"""How many first moves the solver settles, against a table of the winning ones by size.

python -m benchmarks.hex_solver --openings openings.json [--seconds 10] [--sizes 6 7]

Time is the processor's. A cell counts for its image under a half turn too.
"""

import argparse
import json
import time
from pathlib import Path

from solvers import Limit
from solvers.hex import Position, Proof, Solution, Stone, name_of, solve
from solvers.hex.solver import solving
from solvers.jobs import cut_short, finish


def solve_within(position: Position, seconds: float) -> Solution:
    """Solve a position within this much processor time, or return a solution with no proof."""
    search = solving(position, Limit(seconds=1e9))
    deadline = time.process_time() + seconds
    return finish(cut_short(search, lambda: time.process_time() >= deadline)) or Solution(None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--openings", type=Path, required=True)
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--sizes", type=int, nargs="+")
    options = parser.parse_args()
    table = json.loads(options.openings.read_text())
    solve(Position.empty(3))  # loads the kernels
    for size in options.sizes or map(int, table):
        empty = Position.empty(size)
        winning = table[str(size)]
        cells = empty.cells(Stone.EMPTY)
        proved = {Proof.WIN: 0, Proof.LOSS: 0}
        for cell, image in zip(cells[: (len(cells) + 1) // 2], reversed(cells), strict=False):
            if reply := solve_within(empty.after(name_of(cell)), options.seconds).proven:
                if (reply is Proof.LOSS) != (name_of(cell) in winning):
                    raise SystemExit(f"a false proof of {name_of(cell)} on {size}x{size}")
                proved[reply] += len({cell, image})
        wins = f"{proved[Proof.LOSS]} of {len(winning)} winning"
        losses = f"{proved[Proof.WIN]} of {len(cells) - len(winning)} losing"
        first = solve_within(empty, options.seconds)
        move = f"{name_of(first.move)} in {first.nodes} positions" if first.move else "unsolved"
        print(f"{size}x{size}: {wins}, {losses}; the empty board: {move}", flush=True)


if __name__ == "__main__":
    main()
