"""Hex, as the shell, the coach, the lab and the commands know it."""

import re

from game.hex.judge import HexJudge
from game.hex.match import HexMatch
from game.hex.records import read_file
from game.shell.scene import Game, Reader, Screens
from solvers.hex.advisor import KERNELS
from solvers.hex.bots.characters import CHARACTERS, LEVELS
from solvers.hex.hexworld import is_link
from solvers.hex.record import MAX_FILE_BYTES
from solvers.opponents import Opponent, ladder


def _is_record(head: str, suffix: str) -> bool:
    """Return whether a file is SGF or a HexWorld link, by its first text or its suffix."""
    return bool(re.match(r"\(\s*;", head)) or is_link(head) or suffix in (".sgf", ".hsgf")


def _opponents() -> tuple[Opponent, ...]:
    return ladder(HexMatch.game, CHARACTERS)


def _load_screens() -> Screens:
    from game.hex.screens import SCREENS

    return SCREENS


GAME = Game(
    key=HexMatch.game,
    title="Hex",
    short_title="Hex",
    read_setup=HexMatch.from_setup,
    load_screens=_load_screens,
    readers=(Reader(_is_record, read_file, MAX_FILE_BYTES),),
    judge=HexJudge,
    opponents=_opponents,
    levels=LEVELS,
    kernels=(KERNELS,),
)
