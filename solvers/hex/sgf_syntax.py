"""SGF's syntax, whatever the game: bytes to text, text to trees of properties, and back.

sgfmill's grammar would not do. It reads bytes, so in Shift JIS half of a character can escape a
bracket. It drops small letters from names, so "gm[11]" and "b[a1]" are lost. Its errors name
neither line nor move, and it has no limits.
"""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from solvers.errors import BadInput, located, quoted
from solvers.files import clean, decode

MAX_NESTING = 1000
MAX_PARTS = 100_000  # the most nodes and values, or stones set up, in a main line
MAX_GAMES = 10_000
MAX_FILE_PARTS = 1_000_000  # the most nodes and values in a file

Properties = dict[str, list[str]]  # each value as it is written, with its escapes

_START = re.compile(r"\(\s*;")
_TOKEN = re.compile(r"\s*+(?:([;()])|([A-Za-z]++)((?:\s*+\[(?:[^\\\]]++|\\.)*+\])++))", re.DOTALL)
_VALUE = re.compile(r"\[((?:[^\\\]]++|\\.)*+)\]", re.DOTALL)
_VALID = re.compile(
    r"(?:[\s();]*;\s*+(?:[A-Za-z]++\s*+(?:\[(?:[^\\\]]++|\\.)*+\]\s*+)++)*+)*+[\s()]*+", re.DOTALL
)
_CUT_OFF = re.compile(r"[A-Za-z]*\s*(\[(?:[^\\\]]++|\\.?)*+)?", re.DOTALL)
_CHARSET = re.compile(rb"(?<![a-z])CA\s*+\[\s*+([\w .:-]{1,40})\]", re.IGNORECASE)
_NEXT_GAME = re.compile(rb"\)\s*+(\(\s*+;)(?=[^;]{0,2000}?(?<![A-Z])(?:CA|GM|FF|SZ)\[[\w-]+\])")
_ASCII = r"(;C[\u0041 +A-]) "  # a usable character set decodes this as ASCII does
# Programs that name one of these character sets really write a wider one.
_WIDER = {
    "shift_jis": "cp932",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "euc_kr": "cp949",
    "big5": "cp950",
}
_USUAL = ("utf-8", "ascii", "iso8859-1")  # often a program's default, and not the file's truth


@dataclass(eq=False, repr=False, slots=True)
class Node:
    """A node of an SGF tree, with its properties and its variations."""

    properties: Properties = field(default_factory=dict)
    children: list["Node"] = field(default_factory=list)  # the main line first

    def main_line(self) -> Iterator["Node"]:
        """Yield this node and those that follow it on the main line."""
        node = self
        yield node
        while node.children:
            node = node.children[0]
            yield node

    def walk(self) -> Iterator["Node"]:
        """Yield this node and every node below it."""
        frontier = [self]
        while frontier:
            node = frontier.pop()
            yield node
            frontier += node.children


def decode_sgf(data: bytes) -> str:
    """Return the text of an SGF file, with each game decoded by its own `CA` property."""
    if data.startswith(codecs.BOM_UTF8) or not _CHARSET.search(data):  # as in any UTF-16
        return decode(data)
    starts = [0, *(found.start(1) for found in _NEXT_GAME.finditer(data))][:MAX_GAMES]
    games = (data[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True))
    runs = groupby(games, _charset_of)
    return "".join(_decoded(b"".join(run), charset) for charset, run in runs)


def _charset_of(game: bytes) -> str:
    """Return the character set that a game names in its `CA`, or "" if it has none."""
    found = _CHARSET.search(game)
    return found[1].decode() if found else ""


def _decoded(data: bytes, charset: str) -> str:
    """Decode games that name this character set, allowing for programs that name the wrong one."""
    with suppress(LookupError, ValueError):
        codec = codecs.lookup(charset or "utf-8").name
        if codec not in _USUAL and _ASCII.encode().decode(codec) == _ASCII:
            return re.sub("\r\n?", "\n", data.decode(_WIDER.get(codec, codec)))
        if codec in _USUAL:
            charset = ""
        if codec == "iso8859-1" and not _is_utf_8(data):
            return clean(data.decode("cp1252", "replace"))  # which such programs really write
    if charset and not _is_utf_8(data):  # an editor may have saved it so, and left the name
        raise BadInput(f"its text cannot be read as {quoted(charset)}, its CA")
    return decode(data)


def _is_utf_8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data


def parse_main_line(text: str) -> Node:
    """Return the first game's tree without its variations, whose syntax is only checked."""
    start = _first_start(text)
    root, _ = _parse_tree(text, start, whole=False)
    moves = sum(key in ("B", "W") for node in root.main_line() for key in node.properties)
    end, _, depths = _outline(text, start)
    last = (depths == 0).argmax()
    with located(f"move {moves + 1}"):
        _check_nesting(depths[: last or None])
    if not last:
        raise BadInput(f"move {moves + 1}, {_syntax_error(text, end)}")
    return root


def parse_collection(text: str) -> list[Node]:
    """Return the whole tree of every game in a text. Text between games is passed over."""
    _check_collection(text)
    games = []
    position = 0
    while start := _START.search(text, position):
        root, position = _parse_tree(text, start.start(), whole=True)
        games.append(root)
    return games


def parse_properties(text: str) -> Properties:
    """Read the properties of one node, given without its semicolon.

    >>> parse_properties("TR[a1][b2]N[x]")
    {'TR': ['a1', 'b2'], 'N': ['x']}
    """
    return _parse_tree(f"(;{text})", 0, whole=False)[0].properties if text else {}


def write_properties(properties: Properties) -> str:
    return "".join(f"{name}[{']['.join(values)}]" for name, values in properties.items())


def write_tree(root: Node) -> str:
    """Return a game's whole tree as SGF, with a line for each node."""
    parts: list[str] = []
    frontier: list[Node | str] = [")\n", root, "("]
    while frontier:
        if isinstance(node := frontier.pop(), str):
            parts.append(node)
            continue
        parts.append(f";{write_properties(node.properties)}")
        for child in reversed(node.children):
            frontier += (")", child, "\n(") if len(node.children) > 1 else (child, "\n")
    return "".join(parts)


def unescaped(value: str) -> str:
    """Return a value as plain text, without SGF's backslashes and soft line breaks."""
    return "".join(filter(None, re.split(r"\\\n|\\(.)", value))) if "\\" in value else value


def escaped(text: str) -> str:
    """Return plain text as a value, with a backslash before each backslash and closing bracket."""
    return re.sub(r"([\\\]])", r"\\\1", text)


def simple_text(properties: Properties, name: str) -> str:
    """Return a property's first value as plain text on one line, or "" if there is none."""
    return " ".join(unescaped(properties.get(name, [""])[0]).split())


def _first_start(text: str) -> int:
    """Return the index at which the first game begins. Raises `BadInput` if none does."""
    if not (start := _START.search(text)):
        raise BadInput('this is neither SGF, which begins "(;", nor a HexWorld link')
    return start.start()


def _parse_tree(text: str, position: int, whole: bool) -> tuple[Node, int]:
    """Parse the game at `position`, and return its tree and the index at which parsing stopped.

    It stops quietly at bad syntax. Unless `whole`, it stops at the end of the main line.
    """
    node = above = Node()
    forks: list[Node] = []
    parts = 0
    mark = ""  # the latest semicolon or bracket
    while (token := _TOKEN.match(text, position)) and (token[1] or mark == ";"):
        position = token.end()
        mark = token[1] or mark
        values = _VALUE.findall(token[3]) if token[3] else []
        parts += len(values) or 1
        if not whole and parts > MAX_PARTS:
            raise BadInput(f"its main line is past the limit of {MAX_PARTS:,} nodes and values")
        if name := token[2]:
            # Old SGF pads a name with small letters, as in "SiZe".
            if not name.isupper():
                name = (len(name) > 2 and re.sub("[a-z]", "", name)) or name.upper()
            node.properties.setdefault(name, []).extend(values)
        elif mark == ";":
            node.children.append(Node())
            node = node.children[-1]
        elif mark == "(":
            forks.append(node)
        else:
            node = forks.pop()
            if not forks or not whole:
                break
    return above.children[0], position


def _outline(text: str, start: int) -> tuple[int, NDArray[np.uint8], NDArray[np.int32]]:
    """Scan the text from `start` for as long as its syntax is valid, without building trees.

    Return the index at which that ends, the characters before it with each value cut down to "[",
    and the depth of the brackets after each of those characters.
    """
    # This works on whole arrays, since a large record has millions of tokens.
    valid = _VALID.match(text, start)
    end = valid.end() if valid else start
    bare = _VALUE.sub("[", text[start:end]).rstrip().rstrip("(")
    marks = np.frombuffer(bare.encode(errors="replace"), np.uint8)
    depths = np.cumsum((marks == ord("(")).view(np.int8) - (marks == ord(")")), dtype=np.int32)
    return end, marks, depths - np.minimum.accumulate(np.minimum(depths, 0))


def _check_collection(text: str) -> None:
    """Refuse a damaged file before any time is spent on building its trees."""
    position = _first_start(text)
    games = parts = 0
    while start := _START.search(text, position):
        position, marks, depths = _outline(text, start.start())
        _check_nesting(depths)
        nodes = marks == ord(";")
        firsts = (marks == ord("(")) & (depths == 1)
        strays = np.flatnonzero(nodes & (depths == 0))
        if strays.size:
            game = games + firsts[: strays[0]].sum()
            raise BadInput(f"game {game}: its moves go on after its last closing bracket")
        games += int(firsts.sum())
        parts += int(nodes.sum() + (marks == ord("[")).sum())
        if depths[-1]:
            raise BadInput(f"game {games}, {_syntax_error(text, position)}")
        if games > MAX_GAMES:
            raise BadInput(f"it has more than the limit of {MAX_GAMES:,} games")
        if parts > MAX_FILE_PARTS:
            raise BadInput(f"it has more than the limit of {MAX_FILE_PARTS:,} nodes and values")


def _check_nesting(depths: NDArray[np.int32]) -> None:
    if depths.max() > MAX_NESTING:
        raise BadInput(f"variations are nested deeper than the limit of {MAX_NESTING}")


def _syntax_error(text: str, position: int) -> str:
    """Return a message that says on which line the syntax goes wrong, and how."""
    rest = text[position:].lstrip()
    cause = "cut off" if _CUT_OFF.fullmatch(rest) else f"malformed at {quoted(rest[:20])}"
    line = text.count("\n", 0, len(text) - len(rest)) + 1
    return f"line {line}: the record is {cause}"
