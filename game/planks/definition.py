"""The plank swamp, as the shell, the coach, the lab and the commands know it."""

from game.planks.judge import PlanksJudge
from game.planks.match import PlanksMatch
from game.shell.scene import Game, Reader, Screens
from solvers.planks import formats
from solvers.planks.solver import KERNELS


def _is_level(head: str, suffix: str) -> bool:
    """Return whether a file that begins with `head` looks like a level's JSON."""
    return head.startswith("{") and any(f'"{key}"' in head.lower() for key in ("stumps", "planks"))


def _load_screens() -> Screens:
    """Import the game's screens late, since they need pygame and the commands do not."""
    from game.planks.screens import SCREENS

    return SCREENS


GAME = Game(
    key=PlanksMatch.game,
    title="Plank Swamp",
    short_title="Planks",
    read_setup=PlanksMatch.from_setup,
    load_screens=_load_screens,
    readers=(Reader(_is_level, PlanksMatch.from_file, formats.MAX_FILE_BYTES),),
    judge=PlanksJudge,
    kernels=(KERNELS,),
)
