"""The Itsy-Bitsy Spider, as the shell, the coach, the lab and the commands know it."""

import re

from game.shell.scene import Game, Reader, Screens
from game.spider.judge import SpiderJudge
from game.spider.match import MAX_CELLS, SpiderMatch
from solvers.spider.formats import KERNELS


def _is_mazes(head: str, suffix: str) -> bool:
    """Return whether a file begins with a maze's size, after an optional count of mazes."""
    whole_numbers = re.sub(r"(?<=\d)\.0+", "", head)
    return bool(re.match(r"(\d+\s+)?\d+[ \t]+\d+[ \t]+\d+[ \t]*\n", whole_numbers))


def _load_screens() -> Screens:
    """Import the game's screens late, since they need pygame and the commands do not."""
    from game.spider.screens import SCREENS

    return SCREENS


GAME = Game(
    key=SpiderMatch.game,
    title="Itsy-Bitsy Spider",
    short_title="Spider",
    read_setup=SpiderMatch.from_setup,
    load_screens=_load_screens,
    readers=(Reader(_is_mazes, SpiderMatch.from_file, 20 * MAX_CELLS),),
    judge=SpiderJudge,
    kernels=(KERNELS,),
)
