"""From a file to the game that it belongs to."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from game.shell import saves
from game.shell.match import Match
from game.shell.scene import Game
from solvers.documents import parse_json
from solvers.errors import BadInput, located, quoted
from solvers.files import read_text, source_name


class Opened(NamedTuple):
    game: Game
    match: Match[Any, Any]


def open_match(path: str | Path, games: Sequence[Game]) -> Opened:
    """Raises `BadInput`, naming the file. The file is only ever read."""
    with located(source_name(path)):
        text = read_text(path, saves.MAX_FILE_BYTES)
        if not text.lstrip().startswith("{") and Path(path).suffix != saves.SUFFIX:
            raise BadInput("this is not a kind of file that Frontier opens")
        saved = saves.read_save(parse_json(text))
        game = next((game for game in games if game.key == saved.game), None)
        if game is None:
            raise BadInput(f"it is a save of {quoted(saved.game)}, which this Frontier lacks")
        with located("setup"):
            match = game.read_setup(saved.setup)
        saves.replay(match, saved)
    return Opened(game, match)
