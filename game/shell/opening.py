"""Opening any file: finding the game that it belongs to, and reading its match."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from game.shell.match import AnyMatch
from game.shell.scene import Game, Reader
from game.shell.storage import saves
from solvers.errors import BadInput, quoted
from solvers.files import about_file, beginning, read_bytes


class Opened(NamedTuple):
    """A match that was read from a file, with its game."""

    game: Game
    match: AnyMatch


def open_match(
    path: str | Path, games: Sequence[Game], answers: Mapping[str, Any] | None = None
) -> Opened:
    """Read a save, a link or any game's own kind of file. Raises `BadInput`, naming the file.

    `answers` settle the questions of an `Ambiguous` that an earlier call raised.
    """
    suffix = Path(path).suffix.lower()

    def limit(start: bytes) -> int:
        found = _reader_for(beginning(start), suffix, games)
        return found[1].max_bytes if found else saves.MAX_FILE_BYTES

    with about_file(path):
        # A link holds its game in itself, so it is read as the text of a file would be.
        linked = isinstance(path, str) and re.match("https?://", path)
        data = str(path).encode(errors="replace") if linked else read_bytes(path, limit)
        if found := _reader_for(beginning(data), suffix, games):
            game, reader = found
            if answers and reader.read_answered:
                return Opened(game, reader.read_answered(data, Path(path), answers))
            return Opened(game, reader.read(data, Path(path)))
        return _open_save(saves.parse_save(data), games)


def _reader_for(head: str, suffix: str, games: Sequence[Game]) -> tuple[Game, Reader] | None:
    """Return the game and reader for a file with this beginning and suffix, or None for a save."""
    is_json = head.startswith("{")
    if suffix == saves.SUFFIX or (is_json and f'"{saves.FORMAT}"' in head):
        return None
    readers = [(game, reader) for game in games for reader in game.readers]
    found = [each for each in readers if suffix in each[1].suffixes]
    for clues in ((head, ""), ("", suffix)):  # otherwise its text counts for more than its name
        found += [each for each in readers if each[1].recognises(*clues)]
    if not found and not is_json:
        raise BadInput("this is not a kind of file that Frontier opens")
    return found[0] if found else None


def _open_save(saved: saves.Saved, games: Sequence[Game]) -> Opened:
    """Replay a save in its game. Raises `BadInput`."""
    game = next((game for game in games if game.key == saved.game), None)
    if game is None:
        raise BadInput(f"it is a save of {quoted(saved.game)}, which this Frontier lacks")
    return Opened(game, saves.replayed(saved, game.read_setup))
