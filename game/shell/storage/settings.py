"""What the person has chosen, kept in the data folder."""

from collections.abc import Callable
from typing import Annotated, Any

import msgspec

from game.folders import FIRST_PLAYER, data_folder
from game.shell.storage import stored
from solvers.documents import convert
from solvers.errors import BadInput, located

FILE = "settings.json"
VERSION = 1


class Settings(msgspec.Struct, frozen=True):
    scale: Annotated[float, msgspec.Meta(ge=0.5, le=3)] = 1.0  # multiplies the interface size
    speed: Annotated[float, msgspec.Meta(ge=0.1, le=10)] = 1.0  # multiplies the pace of moves
    reduced_motion: bool = False
    sound: bool = True
    volume: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.8
    light: bool = False  # whether the theme is the light one
    tutor: bool = False
    introduced: tuple[str, ...] = ()  # the introductions that have been seen, by `introduction_key`
    player: str = FIRST_PLAYER  # the id of the person who played last
    draw_lots: bool = False  # whether chance decides who starts a new game


def introduction_key(game: str, person: str) -> str:
    """Return the name under which it is noted that a person has seen a game's introduction."""
    return game if person == FIRST_PLAYER else f"{game} {person}"


def load_settings(report: Callable[[str], object]) -> Settings:
    """Return the stored settings, or the defaults after telling `report` why not."""
    try:
        return _checked(stored.load(data_folder() / FILE, VERSION))
    except BadInput as error:
        report(f"The default settings are in use. {error}.")
        return Settings()


def store_changes(changes: dict[str, Any], report: Callable[[str], object]) -> None:
    """Write these fields to the settings file, and tell `report` if that fails.

    Other fields are left alone, since another copy of Frontier may have changed them. A file that
    cannot be read is left as it is.
    """
    try:
        fields = stored.load(data_folder() / FILE, VERSION)
        _checked(fields)
        stored.store(data_folder() / FILE, VERSION, fields | changes)
    except BadInput as error:
        report(f"This setting will not be remembered. {error}.")


def _checked(fields: dict[str, Any]) -> Settings:
    """Return a file's fields as settings. Raises `BadInput`."""
    with located(FILE):
        return convert(fields, Settings)
