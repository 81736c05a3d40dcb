"""Time the exact Ticket to Ride plan, threats included, on an empty board (its slowest).

python -m benchmarks.ttr_plan
"""

import random
import time
from statistics import median

from solvers import ttr
from solvers.ttr.planner.plan import make_plan

HANDS = 30


def main() -> None:
    board = ttr.load_board("usa")
    chance = random.Random(1)
    for count in (3, 6, 8, 12):
        seconds = []
        exact = 0
        for _ in range(HANDS):
            tickets = [list(ticket.cities) for ticket in chance.sample(board.tickets, count)]
            view = ttr.read_position({"tickets": tickets, "players": [{"routes": []}] * 2})
            start = time.perf_counter()
            exact += make_plan(view).exact
            seconds.append(time.perf_counter() - start)
        print(
            f"{count} tickets: median {median(seconds):.3f} s, worst {max(seconds):.3f} s, "
            f"exact in {exact} of {HANDS}"
        )


if __name__ == "__main__":
    main()
