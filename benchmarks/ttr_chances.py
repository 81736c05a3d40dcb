"""Hold the advisor's stated chances to the outcomes, in games in which every seat follows it.

python -m benchmarks.ttr_chances --games 300 --rollouts 500
"""

import argparse
from statistics import fmean

from solvers import Limit, ttr


def stated_chances(seed: int, board: str, players: int, limit: Limit) -> list[tuple[float, float]]:
    """Play a game by the advisor, and return each stated chance with its seat's actual win."""
    state = ttr.new_game(players, seed, board)
    stated = []
    while not state.over:
        hint = ttr.advise(state.view(), limit, threads=1).moves[0]
        stated.append((state.seat, hint.win_chance or 0))
        state = state.play(hint.move)
    winners = state.outcome().winners
    return [(chance, (seat in winners) / len(winners)) for seat, chance in stated]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, usual in (("games", 100), ("seed", 1), ("players", 2), ("rollouts", 500)):
        parser.add_argument(f"--{name}", type=int, default=usual)
    parser.add_argument("--map", default="usa")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.games)
    limit = Limit(playouts=options.rollouts)
    pairs = [p for seed in seeds for p in stated_chances(seed, options.map, options.players, limit)]
    for fifth in range(5):
        if inside := [pair for pair in pairs if min(4, int(5 * pair[0])) == fifth]:
            said, won = map(fmean, zip(*inside, strict=True))
            print(f"Stated {said:.1%}, won {won:.1%}, of {len(inside):,} decisions")
    print(f"Brier score {fmean((chance - won) ** 2 for chance, won in pairs):.3f}")


if __name__ == "__main__":
    main()
