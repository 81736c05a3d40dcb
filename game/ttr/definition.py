"""Ticket to Ride, as the shell, the coach, the lab and the commands know it."""

import re

from game.shell.scene import Game, Reader, Screens
from game.ttr.companion.judge import judge_for
from game.ttr.companion.match import CompanionMatch, read_setup
from game.ttr.match import TtrMatch
from solvers.opponents import Opponent, ladder
from solvers.ttr.advice.characters import CHARACTERS, LEVELS
from solvers.ttr.engine.simulator import KERNELS
from solvers.ttr.formats.positions import MAX_FILE_BYTES


def _is_position(head: str, _: str) -> bool:
    """Return whether a file that begins with this text is a position in JSON."""
    return head.startswith("{") and bool(re.search(r'(?i)"(players|tickets|map|hand)"\s*:', head))


def _opponents() -> tuple[Opponent, ...]:
    return ladder(TtrMatch.game, CHARACTERS)


def _load_screens() -> Screens:
    from game.ttr.screens import SCREENS

    return SCREENS


GAME = Game(
    key=TtrMatch.game,
    title="Ticket to Ride",
    short_title="Ticket to Ride",
    read_setup=read_setup,
    load_screens=_load_screens,
    readers=(Reader(_is_position, CompanionMatch.from_file, MAX_FILE_BYTES),),
    judge=judge_for,
    opponents=_opponents,
    levels=LEVELS,
    kernels=(KERNELS,),
)
