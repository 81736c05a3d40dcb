"""HexWorld links, which hold a whole game. They are only ever parsed, never fetched."""

import re
from itertools import chain, zip_longest
from urllib.parse import unquote

from solvers.errors import BadInput, located, quoted
from solvers.hex import rules
from solvers.hex.record import Record
from solvers.hex.rules import Move, Pass, Place, Position, Resign, SetUp, Stone, Swap
from solvers.hex.sgf import parse_sgf, read_games, square_size, write_sgf
from solvers.hex.sgf_syntax import write_tree

_ADDRESS = "https://hexworld.org/board/#"
_LONGEST = 100_000
_LINK = re.compile(r"\s*(?:https?://)?(?:www\.)?hexworld\.org/[^#\s]*+#?(\S*)\s*", re.IGNORECASE)
_VIEW = re.compile(r"(?:[rc][0-9]+|[mn])*", re.IGNORECASE)  # rotation, colours, mirror, numbers
_WORD = re.compile(r":[rf][bw]|:[sp]|,|[a-z][0-9]+", re.IGNORECASE)


def is_link(text: str) -> bool:
    """Return whether a text is the address of a page on HexWorld."""
    return bool(_LINK.fullmatch(text))


def parse_game(text: str) -> Record:
    """Read SGF, a Little Golem file or a HexWorld link. Raises `BadInput`."""
    return parse_link(text) if is_link(text) else parse_sgf(text)


def convert_game(text: str) -> str:
    """Return SGF for any text that `parse_game` reads, with every game, variation and property."""
    if is_link(text):
        return write_sgf(parse_link(text))
    return "".join(map(write_tree, read_games(text)))


def parse_link(text: str) -> Record:
    """Read the game in a HexWorld link. Raises `BadInput`.

    >>> parse_link("https://hexworld.org/board/#11r9c1,b4:sh4").end.cells(Stone.WHITE)
    [(3, 1)]
    """
    link = _LINK.fullmatch(text)
    if not link:
        raise BadInput("this is not a HexWorld link")
    if len(link[1]) > _LONGEST:
        raise BadInput(f"it is longer than the limit of {_LONGEST:,} characters")
    options, comma, words = unquote(link[1]).partition(",")
    sides = re.match(r"([0-9]{1,6})(?:x([0-9]{1,6}))?", options, re.IGNORECASE)
    if not sides and not comma and not _VIEW.fullmatch(options):
        raise BadInput(f"{quoted(options)} is not a size, such as 11")
    size = square_size(sides[1], sides[2]) if sides else rules.DEFAULT_SIZE
    moves: list[Move] = []
    colour = Stone.BLACK
    position = 0
    shown = None
    while position < len(words):
        with located(f"move {len(moves) + 1}"):
            if not (match := _WORD.match(words, position)):
                raise BadInput(f"{quoted(words[position : position + 6])} is not a move")
            word = match[0].lower()
            position = match.end()
            if word == ",":
                shown = len(moves)
            elif word[:2] in (":r", ":f"):
                moves.append(Resign(Stone.BLACK if word[2] == "b" else Stone.WHITE, word[1] == "f"))
            elif match[0] == ":S":
                moves.append(Swap(colour, pieces=False))
            else:
                special: dict[str, Move] = {":s": Swap(colour), ":p": Pass(colour)}
                moves.append(special.get(word) or Place(colour, rules.cell_named(word)))
                colour = colour.other
    return Record(size, tuple(moves), shown=shown)


def write_link(record: Record) -> str:
    """Write a HexWorld link, which opens at the move `record.shown`.

    Moves out of turn are spelled with passes. If the game has set-up stones, the link holds only
    the position on show, as moves and passes.
    """
    moves = list(record.moves)
    end = record.end
    shown = record.shown
    if any(isinstance(move, SetUp) for move in moves):
        end = Record(record.size, record.moves[:shown]).end
        shown = None
        sides = ([Place(c, cell) for cell in end.cells(c)] for c in (Stone.BLACK, Stone.WHITE))
        moves = [move for move in chain(*zip_longest(*sides)) if move]
        if end.resigned:
            moves.append(Resign(end.resigned))
    words = ""
    position = Position.empty(record.size)
    for index, move in enumerate(moves):
        if index == shown:
            words += ","
        if isinstance(move, Place | Pass) and move.colour is not position.to_move:
            words += ":p"
        if isinstance(move, Resign):
            words += f":{'f' if move.forfeit else 'r'}{str(move.colour)[0]}"
        elif isinstance(move, Swap):
            words += ":s" if move.pieces else ":S"
        else:
            words += rules.name_of(move.cell) if isinstance(move, Place) else ":p"
        position = position.play(move)
    if position.to_move is not end.to_move:
        words += ":p"
    return f"{_ADDRESS}{record.size}c1,{words}"
