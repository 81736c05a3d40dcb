"""How each game’s tournament is played."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from benchmarks import ttr_match
from solvers import hex, ttr
from solvers.hex.bots import characters as hex_characters
from solvers.ttr.advice import characters as ttr_characters
from solvers.ttr.engine.simulator import load_kernels

Pair = tuple[str, str]


class Rules(NamedTuple):
    """How one game's tournament is played."""

    characters: Mapping[str, Any]  # about in order of strength
    play: Callable[[Pair, int], float]  # from who starts and a seed, the starter's score
    conditions: str
    anchor_rating: int  # of the first character
    reach: int  # how many places apart two may be, and still meet


def play_hex(pair: Pair, seed: int) -> float:
    """Play one game with the swap rule, and return the score of the player who starts."""
    position = hex.Position.empty()
    while not position.winner:
        bot = pair[position.to_move is hex.Stone.WHITE]
        move = hex.choose_move(position, bot, may_swap=position.turns < 2, seed=seed)
        position = position.play(move)
    return float(position.winner is hex.Stone.BLACK)


def play_ttr(pair: Pair, seed: int) -> float:
    """Play one game on the USA map, and return the score of the player who starts."""
    load_kernels()
    bots = [partial(ttr.choose_move, level=bot, seed=seed) for bot in pair]
    winners = ttr_match.play(bots, seed, "usa").winners
    return (0 in winners) / len(winners)


GAMES = {
    "hex": Rules(hex_characters.CHARACTERS, play_hex, "11x11, with the swap rule", 400, 2),
    "ttr": Rules(ttr_characters.CHARACTERS, play_ttr, "USA, two players", 700, 7),
}
