"""The store of the levels that the player has made."""

from collections.abc import Callable
from typing import Any

import msgspec

from game.folders import data_folder
from game.shell.storage import stored
from solvers.documents import convert
from solvers.errors import BadInput, located
from solvers.planks import Level, read_level, write_level

FILE = "planks-levels.json"
VERSION = 1


class _File(msgspec.Struct):
    """The contents of the file of levels."""

    levels: list[Any] = []


def own_levels(report: Callable[[str], object]) -> list[Level] | None:
    """Load the player's own levels. If their file cannot be used, `report` why and return None."""
    try:
        fields = stored.load(data_folder() / FILE, VERSION)
        with located(FILE):
            return list(map(read_level, convert(fields, _File).levels))
    except BadInput as error:
        report(f"Your own levels cannot be listed. {error}.")
        return None


def keep_own_level(level: Level, replaces: Level | None, report: Callable[[str], object]) -> bool:
    """Save a level at the end of the player's list, and drop the one that it `replaces`.

    Returns False if it is already listed, or if the file cannot be read or written.
    """
    levels = own_levels(report)
    if levels is None or level in levels:
        return False
    return _store_own([*(each for each in levels if each != replaces), level], report)


def remove_own_level(level: Level, report: Callable[[str], object]) -> None:
    """Remove a level from the player's list. Any trouble with the file goes to `report`."""
    if (levels := own_levels(report)) is not None:
        _store_own([each for each in levels if each != level], report)


def _store_own(levels: list[Level], report: Callable[[str], object]) -> bool:
    """Write the list of levels, and return whether that worked. A failure goes to `report`."""
    try:
        stored.store(data_folder() / FILE, VERSION, {"levels": list(map(write_level, levels))})
    except BadInput as error:
        report(f"Your list of levels has not changed. {error}.")
        return False
    return True
