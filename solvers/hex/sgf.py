"""Reading and writing games of Hex as SGF, as HexGui, PlayHex and Little Golem write it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice, product

from solvers.errors import BadInput, located, quoted
from solvers.hex.record import (
    Ending,
    Record,
    Result,
    check_move_count,
    read_move,
    turn_taker,
    with_swaps_corrected,
    write_move,
)
from solvers.hex.rules import DEFAULT_SIZE, Cell, Move, Place, SetUp, Stone, cell_named, name_of
from solvers.hex.sgf_syntax import (
    MAX_PARTS,
    Node,
    Properties,
    escaped,
    parse_collection,
    parse_main_line,
    simple_text,
    unescaped,
    write_tree,
)

_HEX = "11"  # SGF's number for the game
_COLOURS = {"B": Stone.BLACK, "W": Stone.WHITE}
_SET_UP = {"AE": Stone.EMPTY, "AB": Stone.BLACK, "AW": Stone.WHITE}
_ENDINGS = {"T": Ending.TIME, "F": Ending.FORFEIT}
_SETTING_UP = frozenset((*_SET_UP, "PL"))
MOVING = frozenset((*_COLOURS, *_SETTING_UP))  # the properties that change the position
MARKS = ("CR", "SQ", "TR", "MA", "SL", "LB")


def parse_sgf(text: str) -> Record:
    """Read the main line of the first game in an SGF text. Raises `BadInput`.

    >>> parse_sgf("(;GM[11]SZ[5];B[b1];W[swap-pieces](;B[c3])(;B[d2]))").end.cells(Stone.WHITE)
    [(0, 1)]
    """
    return record_of(parse_main_line(text))


def record_of(root: Node) -> Record:
    """Return the main line of a game's tree. Raises `BadInput`.

    A tree from Little Golem is first rewritten in place, in the usual spelling.
    """
    _standardise(root)
    nodes = [node.properties for node in root.main_line()]
    check_move_count(sum(key in _COLOURS for node in nodes for key in node))
    moves: list[Move] = []
    number = stones = 0
    for node in filter(None, nodes):
        for move in read_moves(node, number, MAX_PARTS - stones):
            moves.append(move)
            stones += len(move.stones) if isinstance(move, SetUp) else 0
            number += not isinstance(move, SetUp)
        check_move_count(len(moves))
    black, white = (simple_text(nodes[0], key) for key in ("PB", "PW"))
    stated = read_result(next((node for node in nodes if "RE" in node), {}))
    return Record(_size(nodes[0]), tuple(with_swaps_corrected(moves)), black, white, stated=stated)


def read_moves(node: Properties, played: int, room: int = MAX_PARTS) -> list[Move]:
    """Return the moves of one node: any set-up, of at most `room` stones, and then its move.

    `played` is how many moves came before, for the messages of errors.
    """
    moves: list[Move] = []
    if not _SETTING_UP.isdisjoint(node):
        with located(f"set-up after move {played}"):
            moves += _set_up(node, room)
    for key in node:
        if key in _COLOURS:
            played += 1
            try:  # `located` would cost more than reading the move
                moves.append(_move(key, *node[key]))
            except BadInput as error:
                raise BadInput(f"move {played}: {error}") from None
    return moves


def next_colour(node: Node) -> Stone | None:
    """Return who takes the next turn on the main line, or None if a set-up or nothing is next."""
    for later in islice(node.main_line(), 1, None):
        with suppress(BadInput):
            for move in read_moves(later.properties, 0):
                return turn_taker(move)
    return None


def read_marks(node: Properties, size: int) -> Iterator[tuple[str, Cell, str]]:
    """Yield each of a node's marks that is on the board, as its property, cell and label."""
    for name in MARKS:
        for value in node.get(name, ())[: size * size]:
            place, _, label = value.partition(":") if name == "LB" else (value, "", "")
            with suppress(BadInput):  # it stays in the record, but has no place to be shown
                cells = (cell for cell in _cells(place) if 0 <= min(cell) <= max(cell) < size)
                yield from ((name, cell, unescaped(label)) for cell in cells)


def read_result(node: Properties) -> Result | None:
    """Return the result that a node's `RE` states, or None if it names no winner."""
    found = re.fullmatch(
        r"(B(?:LACK)?|W(?:HITE)?) ?(?:\+ ?(.?).*)?", simple_text(node, "RE").upper()
    )
    return found and Result(_COLOURS[found[1][0]], _ENDINGS.get(found[2], Ending.RESIGN))


def write_result(result: Result) -> str:
    """Return a result as the value of `RE`, such as "B+" or "W+Resign"."""
    return f"{result.winner.name[0]}+{'' if result.by is Ending.CONNECTION else result.by.title()}"


def read_games(text: str) -> list[Node]:
    """Return the whole tree of every game in a text, ready to be written as UTF-8.

    Raises `BadInput` unless the first is a valid game of Hex.
    """
    parse_sgf(text)  # this refuses a bad file before time is spent on all its games
    games = parse_collection(text)
    for root in games:
        with suppress(BadInput):  # a record of another game is kept as it is
            _standardise(root)
        root.properties["CA"] = ["UTF-8"]
        # The character set comes first, so that a reader knows it before it meets any text.
        first = {key: root.properties[key] for key in ("FF", "CA") if key in root.properties}
        root.properties = first | root.properties
    return games


def write_sgf(record: Record) -> str:
    """Write the game as SGF, with the players' names and any result."""
    node = root = Node(root_properties(record))
    for move in record.moves:
        node.children.append(Node(move_properties(move)))
        node = node.children[0]
    return write_tree(root)


def root_properties(record: Record) -> Properties:
    """Return the properties of a game's first node: its format, size, players and result."""
    root = {"FF": "4", "CA": "UTF-8", "AP": "Frontier:1", "GM": _HEX, "SZ": str(record.size)}
    root |= {"PB": record.black, "PW": record.white}
    root["RE"] = write_result(record.result) if record.result else ""
    return {key: [escaped(value)] for key, value in root.items() if value}


def move_properties(move: Move) -> Properties:
    """Return the properties of the node that makes a move or a set-up."""
    if not isinstance(move, SetUp):
        return {move.colour.name[0]: [write_move(move)]}
    node = {
        key: [name_of(cell) for colour, cell in move.stones if colour is stone]
        for key, stone in _SET_UP.items()
    }
    node["PL"] = [move.to_move.name[0]] if move.to_move else []
    return {key: values for key, values in node.items() if values}


def _standardise(root: Node) -> None:
    """Rewrite a tree from Little Golem as standard SGF. Raises `BadInput` if it is not Hex.

    Little Golem names no game, spells a cell with two letters, and tags its first mover W.
    """
    head = root.properties
    if (game := simple_text(head, "GM")) not in ("", _HEX):
        raise BadInput(f"this is a record of another game: GM is {quoted(game)}, and Hex is {_HEX}")
    if game:
        return
    nodes = [node.properties for node in root.main_line()]
    played = [(key, node[key][0]) for node in nodes for key in node if key in _COLOURS]
    cells = [word for _, word in played] + head.get("AB", []) + head.get("AW", [])
    if any(re.fullmatch(r"\s*[A-Za-z]{2}\s*", word) for word in cells):
        other_event = re.match(r"(?!hex)[a-z0-9]+\.", simple_text(head, "EV").lower())
        if not played or played[0][0] != "W" or {"KM", "AB"} & set(head) or other_event:
            cause = "it has no GM[11], and is not Little Golem's Hex"
            raise BadInput(f"this is a record of another game: {cause}")
        for node in root.walk():
            node.properties = dict(map(_respelled, node.properties.items()))
    root.properties["GM"] = [_HEX]
    root.properties.setdefault("SZ", [str(DEFAULT_SIZE)])


def _respelled(given: tuple[str, list[str]]) -> tuple[str, list[str]]:
    """Return one property of Little Golem's in the usual spelling, with the colours exchanged."""
    key, values = given
    if key not in _COLOURS:
        return given
    words = ["swap-pieces" if word == "swap" else word for word in map(_numbered, values)]
    return _COLOURS[key].other.name[0], words


def _size(root: Properties) -> int:
    """Return the size of board that a game's `SZ` gives, or the default if it has none."""
    text = root.get("SZ", [str(DEFAULT_SIZE)])[0].strip()
    sides = re.fullmatch(r"([0-9]{1,6})(?:\.0*)?(?:\s*:\s*([0-9]{1,6})(?:\.0*)?)?", text)
    if not sides:
        raise BadInput(f"the size {quoted(text)} is not a number")
    return square_size(sides[1], sides[2])


def square_size(width: str, height: str | None) -> int:
    """Return a board's side from its width and any height. Raises `BadInput` if they differ."""
    if height and int(height) != int(width):
        raise BadInput(f"the board is {width} by {height}, and only square boards are played here")
    return int(width)


def _numbered(word: str) -> str:
    """Return a move's word in lower case, with a two-letter cell such as "cd" as "c4"."""
    word = unescaped(word).strip().lower()
    return f"{word[0]}{ord(word[1]) - ord('a') + 1}" if re.fullmatch("[a-z]{2}", word) else word


@lru_cache(maxsize=1024)  # a large record has the same few hundred moves again and again
def _move(key: str, word: str, *more: str) -> Move:
    """Return the move that the values of a `B` or a `W` give. Raises `BadInput`."""
    if more:
        raise BadInput(f"{key} has more than one value")
    return read_move(_COLOURS[key], _numbered(word))


def _set_up(node: Properties, room: int) -> list[SetUp]:
    """Return a node's set-up as a list of one move, or an empty list if it has none."""
    given = ((stone, value) for key, stone in _SET_UP.items() for value in node.get(key, ()))
    places = (Place(stone, cell) for stone, value in given for cell in _cells(value))
    stones = list(islice(places, room + 1))
    if len(stones) > room:
        raise BadInput(f"it sets up more than the limit of {MAX_PARTS:,} stones")
    turn = node.get("PL", [""])[0].strip().upper()[:1]
    if turn and turn not in "BW12":
        raise BadInput(f"PL is {quoted(node['PL'][0])}, not B or W")
    to_move = None
    if turn:
        to_move = Stone.BLACK if turn in "B1" else Stone.WHITE
    return [SetUp(tuple(stones), to_move)] if stones or to_move else []


def _cells(value: str) -> list[Cell]:
    """Return the cells that a value names: one, or all those between two corners."""
    if not value.strip():
        return []
    first, _, last = value.partition(":")
    (x1, y1), (x2, y2) = (cell_named(_numbered(corner)) for corner in (first, last or first))
    if abs(y2 - y1) > 26:
        raise BadInput(f"{quoted(value)} reaches off the board")
    return list(product(range(min(x1, x2), max(x1, x2) + 1), range(min(y1, y2), max(y1, y2) + 1)))
