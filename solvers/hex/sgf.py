"""SGF, as HexGui, PlayHex and Little Golem write it.

sgfmill's grammar would not do: it drops small letters from names, so "gm[11]" and "b[a1]" are lost,
its errors name neither line nor move, and it has no limit on nesting.
"""

import re
from itertools import islice, product

import numpy as np

from solvers.errors import BadInput, located, quoted
from solvers.hex.record import Record, check_move_count, read_move, settled_swaps, write_move
from solvers.hex.rules import USUAL_SIZE, Cell, Move, Place, SetUp, Stone, cell_named, name_of

MAX_NESTING = 1000
MAX_PARTS = 100_000  # of the main line: its nodes, values and stones set up

Node = dict[str, list[str]]

_TOKEN = re.compile(r"\s*+(?:([;()])|([A-Za-z]++)((?:\s*+\[(?:[^\\\]]++|\\.)*+\])++))", re.DOTALL)
_VALUE = re.compile(r"\[((?:[^\\\]]++|\\.)*+)\]", re.DOTALL)
_SOUND = re.compile(
    r"(?:[\s();]*;\s*+(?:[A-Za-z]++\s*+(?:\[(?:[^\\\]]++|\\.)*+\]\s*+)++)*+)*+[\s()]*+", re.DOTALL
)
_CUT_OFF = re.compile(r"[A-Za-z]*\s*(\[(?:[^\\\]]++|\\.?)*+)?", re.DOTALL)
_HEX = "11"
_COLOURS = {"B": Stone.BLACK, "W": Stone.WHITE}
_SET_UP = {"AE": Stone.EMPTY, "AB": Stone.BLACK, "AW": Stone.WHITE}


def parse_sgf(text: str) -> Record:
    """The main line of the first game. Raises `BadInput`.

    >>> parse_sgf("(;GM[11]SZ[5];B[b1];W[swap-pieces](;B[c3])(;B[d2]))").end.cells(Stone.WHITE)
    [(0, 1)]
    """
    nodes = _main_line(text)
    root = nodes[0]
    played = [(key, n[key][0]) for n in nodes for key in n if key in _COLOURS]
    game = root.get("GM", [""])[0].strip()
    # Little Golem names no game, spells a cell with two letters, and tags its first mover W.
    cells = [word for _, word in played] + root.get("AB", []) + root.get("AW", [])
    golem = not game and any(re.fullmatch(r"\s*[A-Za-z]{2}\s*", word) for word in cells)
    if game not in ("", _HEX):
        raise BadInput(f"this is a record of another game: GM is {quoted(game)}, and Hex is {_HEX}")
    if golem and not _is_golem_hex(root, first_mover=played[0][0] if played else None):
        cause = "it has no GM[11], and is not Little Golem's Hex"
        raise BadInput(f"this is a record of another game: {cause}")
    check_move_count(len(played))
    moves: list[Move] = []
    number = stones = 0
    for node in filter(None, nodes):
        with located(f"set-up after move {number}"):
            set_up = _set_up(node, MAX_PARTS - stones)
        stones += sum(len(each.stones) for each in set_up)
        moves += set_up
        check_move_count(len(moves))
        for key in (key for key in node if key in _COLOURS):
            number += 1
            with located(f"move {number}"):
                if len(node[key]) > 1:
                    raise BadInput(f"{key} has more than one value")
                colour = _COLOURS[key].other if golem else _COLOURS[key]
                moves.append(read_move(colour, _numbered(node[key][0])))
    black, white = (" ".join(root.get(key, [""])[0].split()) for key in ("PB", "PW"))
    return Record(_size(root), tuple(settled_swaps(moves)), black, white)


def write_sgf(record: Record) -> str:
    """Write the game as SGF, with the players' names and any result."""
    names = {"PB": record.black, "PW": record.white}
    root = f"FF[4]CA[UTF-8]AP[Frontier:1]GM[{_HEX}]SZ[{record.size}]"
    root += "".join(f"{key}[{_escaped(name)}]" for key, name in names.items() if name)
    end = record.end
    if winner := end.victor:
        root += f"RE[{winner.name[0]}+{'' if end.winner else 'Resign'}]"
    return "(;" + "\n;".join([root, *map(_write_node, record.moves)]) + ")\n"


def _is_golem_hex(root: Node, first_mover: str | None) -> bool:
    other_event = re.match(r"(?!hex)[a-z0-9]+\.", root.get("EV", [""])[0].lower())
    return first_mover == "W" and not {"KM", "AB"} & set(root) and not other_event


def _main_line(text: str) -> list[Node]:
    """Keep the nodes up to the first closing bracket, and check the rest of the tree."""
    start = re.search(r"\(\s*;", text)
    if not start:
        raise BadInput('this is neither SGF, which begins "(;", nor a HexWorld link')
    nodes, position = list[Node](), start.start()
    parts, mark = 0, ""
    while mark != ")":
        token = _TOKEN.match(text, position)
        if not token or (token[2] and mark != ";"):
            break
        position, mark = token.end(), token[1] or mark
        values = _VALUE.findall(token[3] or "")
        if (parts := parts + (len(values) or 1)) > MAX_PARTS:
            raise BadInput(f"its main line is past the limit of {MAX_PARTS:,} nodes and values")
        if token[1] == ";":
            nodes.append({})
        elif token[2]:
            # Old SGF pads a name with small letters, as in "SiZe".
            name = token[2].upper() if len(token[2]) <= 2 else re.sub("[a-z]", "", token[2])
            nodes[-1].setdefault(name, []).extend(map(_unescaped, values))
    with located(_next_move(nodes)):
        end = _check_tree(text, start.start())
    if end is not None:
        rest = text[end:].lstrip()
        cause = "cut off" if _CUT_OFF.fullmatch(rest) else f"malformed at {quoted(rest[:20])}"
        line = text.count("\n", 0, len(text) - len(rest)) + 1
        raise BadInput(f"{_next_move(nodes)}, line {line}: the record is {cause}")
    return nodes


def _check_tree(text: str, start: int) -> int | None:
    """Where the tree goes wrong before its last bracket, if it does."""
    # In bulk, since a large record has millions of tokens.
    sound = _SOUND.match(text, start)
    end = sound.end() if sound else start
    marks = np.frombuffer(_VALUE.sub("", text[start:end]).encode(errors="replace"), np.uint8)
    depths = np.cumsum((marks == ord("(")).view(np.int8) - (marks == ord(")")), dtype=np.int32)
    last = (depths == 0).argmax()
    closed = depths[last] == 0
    if depths[: last if closed else None].max() > MAX_NESTING:
        raise BadInput(f"variations are nested deeper than the limit of {MAX_NESTING}")
    return None if closed else end


def _next_move(nodes: list[Node]) -> str:
    return f"move {1 + sum(key in _COLOURS for node in nodes for key in node)}"


def _size(root: Node) -> int:
    text = root.get("SZ", [str(USUAL_SIZE)])[0].strip()
    sides = re.fullmatch(r"([0-9]{1,6})(?:\.0*)?(?:\s*:\s*([0-9]{1,6})(?:\.0*)?)?", text)
    if not sides:
        raise BadInput(f"the size {quoted(text)} is not a number")
    return square_size(sides[1], sides[2])


def square_size(width: str, height: str | None) -> int:
    if height and int(height) != int(width):
        raise BadInput(f"the board is {width} by {height}, and only square boards are played here")
    return int(width)


def _numbered(word: str) -> str:
    """A cell of two letters as a letter and a number."""
    word = word.strip().lower()
    return f"{word[0]}{ord(word[1]) - ord('a') + 1}" if re.fullmatch("[a-z]{2}", word) else word


def _set_up(node: Node, room: int) -> list[SetUp]:
    given = ((stone, value) for key, stone in _SET_UP.items() for value in node.get(key, ()))
    places = (Place(stone, cell) for stone, value in given for cell in _cells(value))
    if len(stones := list(islice(places, room + 1))) > room:
        raise BadInput(f"it sets up more than the limit of {MAX_PARTS:,} stones")
    turn = node.get("PL", [""])[0].strip().upper()[:1]
    if turn and turn not in "BW12":
        raise BadInput(f"PL is {quoted(node['PL'][0])}, not B or W")
    to_move = None if not turn else Stone.BLACK if turn in "B1" else Stone.WHITE
    return [SetUp(tuple(stones), to_move)] if stones or to_move else []


def _cells(value: str) -> list[Cell]:
    """One cell, or all those between two corners."""
    if not value.strip():
        return []
    first, _, last = value.partition(":")
    (x1, y1), (x2, y2) = (cell_named(_numbered(corner)) for corner in (first, last or first))
    if abs(y2 - y1) > 26:
        raise BadInput(f"{quoted(value)} reaches off the board")
    return list(product(range(min(x1, x2), max(x1, x2) + 1), range(min(y1, y2), max(y1, y2) + 1)))


def _write_node(move: Move) -> str:
    if not isinstance(move, SetUp):
        return f"{move.colour.name[0]}[{write_move(move)}]"
    node = ""
    for key, stone in _SET_UP.items():
        cells = "".join(f"[{name_of(cell)}]" for colour, cell in move.stones if colour is stone)
        node += key + cells if cells else ""
    return node + (f"PL[{move.to_move.name[0]}]" if move.to_move else "")


def _unescaped(value: str) -> str:
    return "".join(filter(None, re.split(r"\\\n|\\(.)", value))) if "\\" in value else value


def _escaped(text: str) -> str:
    return re.sub(r"([\\\]])", r"\\\1", text)
