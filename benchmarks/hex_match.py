"""Play two Hex engines against each other, each opening once from either side.

    python -m benchmarks.hex_match --games 100 easy medium
    python -m benchmarks.hex_match 'frontier hex gtp --seconds 1' 'ENGINE' --setup 'GTP COMMAND'

A player is a level, a character's id, or any command that speaks GTP. `--setup` lines go to the
second one.
"""

import argparse
import random
import shlex
import subprocess
from collections.abc import Callable, Sequence
from itertools import takewhile

from benchmarks.ttr_match import wilson_interval
from solvers.hex import Level, Place, Position, Stone, cell_named, choose_move, name_of
from solvers.hex.bots.characters import CHARACTERS

# Given the game's number, its moves and its position, a player returns a move, or None to resign.
Player = Callable[[int, Sequence[Place], Position], Place | None]


def make_player(name: str, setup: Sequence[str]) -> Player:
    """Return the level with this name, or else start the GTP command and send it `setup`."""
    if name in (*Level, *CHARACTERS):

        def by_level(game: int, _: Sequence[Place], position: Position) -> Place | None:
            move = choose_move(position, name, seed=game)
            return move if isinstance(move, Place) else None

        return by_level
    process = subprocess.Popen(
        shlex.split(name), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )

    def ask(command: str) -> str:
        assert process.stdin and process.stdout
        print(command, file=process.stdin, flush=True)
        reply = "".join(takewhile(bool, map(str.strip, process.stdout)))
        assert reply.startswith("="), f"{name}: {command} gave {reply!r}"
        return reply[1:].strip().lower()

    def by_gtp(_: int, moves: Sequence[Place], position: Position) -> Place | None:
        if len(moves) <= 2:
            ask(f"boardsize {position.size} {position.size}")
            ask("clear_board")
        for colour, cell in moves if len(moves) <= 2 else moves[-1:]:
            ask(f"play {colour} {name_of(cell)}")
        word = ask(f"genmove {position.to_move}")
        return None if word == "resign" else Place(position.to_move, cell_named(word))

    for line in setup:
        ask(line)
    return by_gtp


def play(players: dict[Stone, Player], game: int, size: int, opening: Place) -> Stone:
    """Play one game from Black's opening stone, and return the winner."""
    moves = [opening]
    position = Position.empty(size).play(opening)
    while not position.winner:
        if not (move := players[position.to_move](game, moves, position)):
            return position.to_move.other
        moves.append(move)
        position = position.play(move)
    return position.winner


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs=2)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--size", type=int, default=11)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--setup", action="append", default=[])
    options = parser.parse_args()
    first = make_player(options.players[0], ())
    second = make_player(options.players[1], options.setup)
    # Stones near the rim give Black the least advantage.
    rim = [
        c
        for c in Position.empty(options.size).cells(Stone.EMPTY)
        if min(c) < 2 or max(c) >= options.size - 2
    ]
    random.Random(options.seed).shuffle(rim)
    wins = 0
    for game in range(options.games):
        colour = Stone.WHITE if game % 2 else Stone.BLACK
        opening = Place(Stone.BLACK, rim[game // 2 % len(rim)])
        wins += play({colour: first, colour.other: second}, game, options.size, opening) is colour
    low, high = wilson_interval(wins / options.games, options.games)
    print(f"{options.players[0]} won {wins} of {options.games} ({low:.1%} to {high:.1%})")


if __name__ == "__main__":
    main()
