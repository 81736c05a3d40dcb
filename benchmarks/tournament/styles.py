"""Measure how each Ticket to Ride character's style shows, in games on USA against the Baron.

python -m benchmarks.tournament.styles --games 40
"""

import argparse
from statistics import fmean, median

from solvers import ttr
from solvers.ttr.advice.characters import CHARACTERS
from solvers.ttr.engine.simulator import load_kernels


def figures_of(character: str, seed: int) -> dict[str, float]:
    """Play one game, and return what the character did in it."""
    state = ttr.new_game(2, seed)
    seat = seed % 2
    moves: list[tuple[int, ttr.Move]] = []
    largest_hand = 0
    while not state.over:
        view = state.view()
        move = ttr.choose_move(view, character if view.seat == seat else "baron", seed=seed)
        if view.seat == seat:
            moves.append((state.round, move))
            largest_hand = max(largest_hand, view.players[seat].cards or 0)
        state = state.play(move)
    cards = [move for _, move in moves if isinstance(move, ttr.TakeCard | ttr.DrawCard)]
    claims = [number for number, move in moves if isinstance(move, ttr.Claim)]
    scores = state.outcome().scores
    return {
        "first claim": min(claims, default=state.round),
        "draws tickets": any(move == ttr.DrawTickets() for _, move in moves),
        "face up": fmean(isinstance(move, ttr.TakeCard) for move in cards),
        "largest hand": largest_hand,
        "longest path": scores[seat].longest_path.trains,
        "ends the game": state.seat != seat,  # whoever starts the last round also moves last
        "opponent's failed tickets": len(scores[1 - seat].failed),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=40)
    options = parser.parse_args()
    load_kernels()
    for id in (id for id, character in CHARACTERS.items() if not character.searches):
        games = [figures_of(id, seed) for seed in range(options.games)]
        means = (f"{name} {fmean(game[name] for game in games):.2f}" for name in list(games[0])[1:])
        first = median(game["first claim"] for game in games)
        print(f"{id}: median first claim {first}, {', '.join(means)}", flush=True)


if __name__ == "__main__":
    main()
