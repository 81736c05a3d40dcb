"""From a file to the game that it belongs to."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from game.shell.match import AnyMatch
from game.shell.scene import Game
from game.shell.storage import saves
from solvers.documents import parse_json
from solvers.errors import BadInput, located, quoted
from solvers.files import beginning, check_length, decode, read_bytes, source_name


class Opened(NamedTuple):
    game: Game
    match: AnyMatch


def open_match(path: str | Path, games: Sequence[Game]) -> Opened:
    """Raises `BadInput`, naming the file. The file is only ever read."""
    readers = [(game, reader) for game in games for reader in game.readers]
    with located(source_name(path)):
        most = max([saves.MAX_FILE_BYTES, *(reader.max_bytes for _, reader in readers)])
        # A link holds its game in itself, so it is read as the text of a file would be.
        linked = isinstance(path, str) and re.match("https?://", path)
        data = str(path).encode(errors="replace") if linked else read_bytes(path, most)
        head, suffix = beginning(data), Path(path).suffix.lower()
        is_json = head.startswith("{")
        if suffix != saves.SUFFIX and not (is_json and f'"{saves.FORMAT}"' in head):
            # What a file holds counts for more than its name.
            for clues in ((head, ""), ("", suffix)):
                for game, reader in readers:
                    if reader.recognises(*clues):
                        check_length(len(data), reader.max_bytes)
                        return Opened(game, reader.read(data, Path(path)))
            if not is_json:
                raise BadInput("this is not a kind of file that Frontier opens")
        check_length(len(data), saves.MAX_FILE_BYTES)
        return _open_save(saves.read_save(parse_json(decode(data))), games)


def _open_save(saved: saves.Saved, games: Sequence[Game]) -> Opened:
    game = next((game for game in games if game.key == saved.game), None)
    if game is None:
        raise BadInput(f"it is a save of {quoted(saved.game)}, which this Frontier lacks")
    with located("setup"):
        match = game.read_setup(saved.setup)
    saves.replay(match, saved)
    return Opened(game, match)
