"""The save file: a set-up and the moves since, which are played again to open it.

So a save cannot hold an impossible position, and undo still works after opening one.

Positions are numbered as the file reaches them: 0 is the start, then one for each of `moves`, then
one for each move of each branch. That keeps a tree of any depth flat.
"""

import base64
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Any

import msgspec

from game.shell.history import Node
from game.shell.match import MAX_MOVES, AnyMatch, Assist
from game.shell.verdict import Verdict
from solvers.documents import convert, parse_json
from solvers.errors import BadInput, located
from solvers.files import MEGABYTE, decode

FORMAT = "frontier-save"
VERSION = 3
SUFFIX = ".frontier"
MAX_FILE_BYTES = 64 * MEGABYTE
LONGEST_LABEL = 80
_SMALL_BYTES = 2 * MAX_MOVES  # a file no larger cannot hold too many moves


class Branch(msgspec.Struct):
    """A line of moves that leaves the saved line, or an earlier branch."""

    after: int  # the number of the position from which it parts
    moves: list[Any]


class Comment(msgspec.Struct):
    position: int
    text: str


class Judged(msgspec.Struct):
    """The verdict on the move that led to a position."""

    position: int
    verdict: Verdict


class Saved(msgspec.Struct):
    """The content of a save file. Its fields are the file's format."""

    format: str
    version: int
    game: str
    setup: Any
    moves: list[Any]
    cursor: int
    summary: str = ""
    branches: list[Branch] = []
    comments: list[Comment] = []
    label: Annotated[str, msgspec.Meta(max_length=LONGEST_LABEL)] = ""
    hinted: bool = False
    ending: int | None = None  # the position at which the game ended, before any second try
    review: list[Judged] = []
    helped: tuple[Assist, ...] = ()
    persons: Annotated[tuple[str, ...], msgspec.Meta(max_length=16)] = ()


class _Moves(msgspec.Struct, gc=False):
    moves: list[msgspec.Raw] = []


class _Outline(_Moves):
    """Enough of a save to count its moves, without building them."""

    branches: list[_Moves] = []


def snapshot(match: AnyMatch) -> Saved:
    """Return a match as a `Saved`, with all its lines, comments and verdicts."""
    nodes = list(match.line)
    moves = [node.written for node in match.line[1:]]
    setup = match.write_setup()
    summary = match.summary()
    saved = Saved(FORMAT, VERSION, match.game, setup, moves, match.cursor, summary)
    saved.label = match.label
    saved.hinted = match.hinted
    saved.helped = match.helped
    saved.persons = match.persons
    for number, node in enumerate(nodes):  # the list grows by each branch that is found
        if node.comment:
            saved.comments.append(Comment(number, node.comment))
        if node.verdict:
            saved.review.append(Judged(number, node.verdict))
        if node is match.ending:
            saved.ending = number
        if len(node.children) > 1:
            for branch in (child.onward() for child in node.children[1:]):
                saved.branches.append(Branch(number, [each.written for each in branch]))
                nodes += branch
    return saved


def write_save(saved: Saved) -> bytes:
    """Return the bytes of a save file."""
    # The JSON reader takes a bare no-break space for a typing error, so a comment's is escaped.
    return msgspec.json.encode(saved).replace("\xa0".encode(), rb"\u00a0") + b"\n"


def pack(cells: bytes) -> str:
    """Compress a grid into text for a save.

    A save holds the grid, not its seed, so that generators may change.
    """
    return base64.b64encode(zlib.compress(cells, 1)).decode()


def unpack(text: str, size: int) -> bytes:
    """Return the grid that `pack` wrote. Raises `BadInput` unless it has `size` cells.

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


def parse_save(data: bytes) -> Saved:
    """Parse a save file, without replaying its moves. Raises `BadInput`.

    Its text is taken exactly as it was written, since two spellings of a name may both be in use.
    """
    if len(data) > _SMALL_BYTES:
        with suppress(msgspec.MsgspecError, RecursionError, UnicodeError):  # reported below
            outline = msgspec.json.decode(data, type=_Outline)
            _check_moves(len(outline.moves) + sum(len(each.moves) for each in outline.branches))
    return read_save(parse_json(decode(data, composed=False)))


def _check_moves(count: int) -> None:
    if count > MAX_MOVES:
        raise BadInput(f"moves: there are more than the limit of {MAX_MOVES:,}")


def read_save(value: Any) -> Saved:
    """Check a save's JSON, and migrate it, without replaying its moves. Raises `BadInput`."""
    if not isinstance(value, dict) or value.get("format") != FORMAT:
        raise BadInput("this is not a game that Frontier saved")
    version = value.get("version")
    if isinstance(version, int) and version > VERSION:
        newer = f"a newer Frontier saved this, in format {version}"
        raise BadInput(f"{newer}; this one reads up to {VERSION}")
    saved = convert(value, Saved)
    if saved.version < 1:
        raise BadInput(f"version: there is no format {saved.version}")
    if saved.version == 1:
        _migrate_from_1(saved)
    _check_moves(len(saved.moves) + sum(len(branch.moves) for branch in saved.branches))
    if not 0 <= saved.cursor <= len(saved.moves):
        raise BadInput(f"cursor: {saved.cursor} is not between 0 and {len(saved.moves)}")
    return saved


def replayed(saved: Saved, read_setup: Callable[[Any], AnyMatch]) -> AnyMatch:
    """Return the match in a save, by playing its moves again. Raises `BadInput`."""
    with located("setup"):
        match = read_setup(saved.setup)
    replay(match, saved)
    return match


def replay(match: AnyMatch, saved: Saved) -> None:
    """Play a save's moves into a new match, and restore its notes. Raises `BadInput`."""
    nodes = [match.node]

    def position(number: int) -> Node[Any, Any, Any]:
        if not 0 <= number < len(nodes):
            raise BadInput(f"there is no position {number}")
        return nodes[number]

    def extend(branch: Branch) -> None:
        node = position(branch.after)
        for number, value in enumerate(branch.moves, 1):
            with located(f"move {number}"):
                node = match.restore(node, value)
            nodes.append(node)

    extend(Branch(0, saved.moves))
    for number, branch in enumerate(saved.branches, 1):
        with located(f"branch {number}"):
            extend(branch)
    with located("comments"):
        for comment in saved.comments:
            position(comment.position).comment = comment.text
    with located("review"):
        for judged in saved.review:
            position(judged.position).verdict = judged.verdict
    with located("ending"):
        match.ending = None if saved.ending is None else position(saved.ending)
    match.label = saved.label
    match.hinted = saved.hinted
    match.helped = tuple(dict.fromkeys(saved.helped))
    match.persons = saved.persons
    match.line = nodes[0].onward()
    match.cursor = saved.cursor


def _migrate_from_1(saved: Saved) -> None:
    """Bring a save of format 1 up to date, in place.

    Only Hex kept other lines then: in its set-up, and each from the first move on.
    """
    if saved.game == "hex" and isinstance(saved.setup, dict):
        with located("setup: other_lines"):
            lines = convert(saved.setup.pop("other_lines", []), list[list[Any]])
        saved.branches = [Branch(0, line) for line in lines]
