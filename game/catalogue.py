"""The list of games. Nothing here imports pygame, so commands and the worker can use it too."""

from functools import cache
from importlib import import_module

from game.shell.scene import Game

# A game is registered here and nowhere else, in the order of the menu. Its key names the package
# whose `definition.py` holds its `GAME`, and the module of `game/cli/` that holds its `commands`.
GAME_KEYS = ("ttr", "hex", "maze", "spider", "planks")


@cache
def all_games() -> dict[str, Game]:
    """Return every `Game` that has saves, by key: the games, the lab, and the graph editor."""
    # A file is offered to them in this order. A trace holds another game's file, so the lab is
    # first. Almost any text could be a graph, so graphs are last.
    keys = ("lab", *GAME_KEYS, "graph")
    return {key: import_module(f"game.{key}.definition").GAME for key in keys}


def kernel_modules() -> list[str]:
    """Return the name of every module that has kernels to compile."""
    return [module for game in all_games().values() for module in game.kernels]
