"""The Go Text Protocol, as HexGui and match runners speak it."""

import random
import re
from collections.abc import Callable
from dataclasses import replace

from solvers.errors import BadInput, IllegalMove, located, printable, quoted
from solvers.files import whole_number
from solvers.hex.advisor import Advisor
from solvers.hex.record import read_move, settled_swaps, write_move
from solvers.hex.rules import Move, Position, Stone, Swap, name_of
from solvers.hex.sgf import square_size
from solvers.jobs import Limit, finish

_COLOURS = {"b": Stone.BLACK, "black": Stone.BLACK, "w": Stone.WHITE, "white": Stone.WHITE}
_ANALYZE_COMMANDS = "pspairs/Win rates/frontier-win_rates\nstring/Show board/showboard"


class Gtp:
    """
    >>> engine = Gtp(Advisor(), None, may_swap=False, version="1")
    >>> engine.answer("7 play b z9")
    '?7 z9 is off the 11x11 board\\n\\n'
    """

    def __init__(
        self, advisor: Advisor, limit: Limit | None, may_swap: bool, version: str, seed: int = 0
    ) -> None:
        self._advisor = advisor
        self._limit = limit
        self._may_swap = may_swap
        self._chance = random.Random(seed)
        self._positions, self._moves = [Position.empty()], list[Move]()
        self.finished = False
        # Each command with the least and the most arguments that it takes.
        self._commands: dict[str, tuple[Callable[..., object], int, int]] = {
            "protocol_version": (lambda: 2, 0, 0),
            "name": (lambda: "Frontier", 0, 0),
            "version": (lambda: version, 0, 0),
            "known_command": (lambda name: str(name.lower() in self._commands).lower(), 1, 1),
            "list_commands": (lambda: "\n".join(self._commands), 0, 0),
            "hexgui-analyze_commands": (lambda: _ANALYZE_COMMANDS, 0, 0),
            "boardsize": (self._resize, 1, 2),
            "clear_board": (lambda: self._resize(str(self._positions[0].size)), 0, 0),
            "play": (lambda colour, word: self._play(read_move(_colour(colour), word)), 2, 2),
            "genmove": (self._generate, 1, 1),
            "undo": (self._undo, 0, 0),
            "showboard": (lambda: "\n" + self._positions[-1].diagram(), 0, 0),
            "final_score": (self._score, 0, 0),
            "frontier-win_rates": (self._win_rates, 0, 0),
            "quit": (lambda: setattr(self, "finished", True), 0, 0),
        }

    def answer(self, line: str) -> str:
        """The whole reply; nothing for a blank line or a comment."""
        words = line.partition("#")[0].split()
        if not words:
            return ""
        number = words.pop(0) if re.fullmatch("[0-9]+", words[0]) else ""
        name, *arguments = words or [""]
        try:
            if name.lower() not in self._commands:
                raise BadInput("unknown command")
            command, least, most = self._commands[name.lower()]
            if not least <= len(arguments) <= most:
                wanted = least if least == most else f"{least} or {most}"
                raise BadInput(f"wrong number of arguments: {name.lower()} takes {wanted}")
            result = command(*arguments)
        except (BadInput, IllegalMove) as error:
            return f"?{number} {printable(str(error))}\n\n"
        return f"={number} {'' if result is None else result}\n\n"

    def _resize(self, width: str, height: str | None = None) -> None:
        with located("unacceptable size"):
            sides = [str(whole_number(side)) for side in (width, height or width)]
        self._positions, self._moves = [Position.empty(square_size(*sides))], []

    def _before(self, move: Move) -> Position:
        """The position that the move is made in. Its colour tells the kind of a swap before it."""
        if self._moves and isinstance(self._moves[-1], Swap):
            return self._positions[-2].play(next(settled_swaps([self._moves[-1], move])))
        return self._positions[-1]

    def _play(self, move: Move) -> None:
        self._positions.append(self._before(move).play(move))
        self._moves.append(move)

    def _generate(self, word: str) -> str:
        colour = _colour(word)
        position = replace(self._before(read_move(colour, "pass")), to_move=colour)
        if position.winner:
            return "resign"
        may_swap = self._may_swap and colour not in position.stones and position.turns < 2
        move = finish(self._advisor.choosing(position, self._limit, may_swap, self._chance))
        self._play(move)
        return write_move(move)

    def _undo(self) -> None:
        if not self._moves:
            raise BadInput("cannot undo")
        del self._positions[-1], self._moves[-1]

    def _score(self) -> str:
        if not (winner := self._positions[-1].victor):
            raise BadInput("cannot score")
        return f"{winner.name[0]}+"

    def _win_rates(self) -> str:
        moves = self._advisor.advise(self._positions[-1], self._limit).moves
        return " ".join(f"{name_of(m.cell)} {m.win_rate:.0%}" for m in moves if m.visits)


def _colour(word: str) -> Stone:
    if word.lower() not in _COLOURS:
        raise BadInput(f"{quoted(word)} is not a colour")
    return _COLOURS[word.lower()]
