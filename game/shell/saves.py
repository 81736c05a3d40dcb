"""The save file: a set-up and the moves since, which are played again to open it.

So a save cannot hold an impossible position, and undo still works after opening one.
"""

import base64
import zlib
from typing import Any

import msgspec

from game.shell.match import Match
from solvers.documents import convert
from solvers.errors import BadInput, located
from solvers.files import MEGABYTE

FORMAT, VERSION, SUFFIX = "frontier-save", 1, ".frontier"
MAX_FILE_BYTES = 64 * MEGABYTE
MAX_MOVES = 500_000


class Saved(msgspec.Struct):
    format: str
    version: int
    game: str
    setup: Any
    moves: list[Any]
    cursor: int
    summary: str = ""


def snapshot(match: Match[Any, Any]) -> Saved:
    moves = list(match.written_moves)
    setup, summary = match.write_setup(), match.summary()
    return Saved(FORMAT, VERSION, match.game, setup, moves, match.cursor, summary)


def write_save(saved: Saved) -> bytes:
    return msgspec.json.encode(saved) + b"\n"


def pack(cells: bytes) -> str:
    """A grid as JSON text. A save holds the grid, not its seed, so generators may change."""
    return base64.b64encode(zlib.compress(cells, 1)).decode()


def unpack(text: str, size: int) -> bytes:
    """
    >>> unpack(pack(b"abc"), 3)
    b'abc'
    """
    try:
        reader = zlib.decompressobj()
        cells = reader.decompress(base64.b64decode(text), size + 1)
    except (ValueError, zlib.error):
        raise BadInput("cells: they are damaged") from None
    if len(cells) != size or not reader.eof:
        raise BadInput(f"cells: there should be {size:,}")
    return cells


def read_save(value: Any) -> Saved:
    """Check a parsed file as far as that can be done without its game. Raises `BadInput`."""
    if not isinstance(value, dict) or value.get("format") != FORMAT:
        raise BadInput("this is not a game that Frontier saved")
    version = value.get("version")
    if isinstance(version, int) and version > VERSION:
        raise BadInput(
            f"a newer Frontier saved this, in format {version}; this one reads up to {VERSION}"
        )
    saved = convert(value, Saved)
    if saved.version < 1:
        raise BadInput(f"version: there is no format {saved.version}")
    if len(saved.moves) > MAX_MOVES:
        raise BadInput(f"moves: there are more than the limit of {MAX_MOVES:,}")
    if not 0 <= saved.cursor <= len(saved.moves):
        raise BadInput(f"cursor: {saved.cursor} is not between 0 and {len(saved.moves)}")
    return saved


def replay(match: Match[Any, Any], saved: Saved) -> None:
    """Bring a new match to where the save was made. Raises `BadInput`."""
    for number, value in enumerate(saved.moves, 1):
        with located(f"move {number}"):
            match.play(match.read_move(value))
    match.cursor = saved.cursor
