"""The Go Text Protocol, as HexGui and match runners speak it."""

import random
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from solvers.errors import BadInput, IllegalMove, printable, quoted
from solvers.files import read_bytes, whole_number
from solvers.hex.advisor import Advisor
from solvers.hex.bots.characters import character_of
from solvers.hex.bots.play import choose_move
from solvers.hex.clock import Clock
from solvers.hex.hexworld import parse_game
from solvers.hex.record import (
    MAX_FILE_BYTES,
    read_move,
    turn_taker,
    with_swap_corrected,
    write_move,
)
from solvers.hex.rules import Move, Pass, Place, Position, SetUp, Stone, Swap, name_of
from solvers.hex.sgf import square_size
from solvers.hex.sgf_syntax import decode_sgf
from solvers.jobs import Limit, finish
from solvers.wording import percent

_COLOURS = {"b": Stone.BLACK, "black": Stone.BLACK, "w": Stone.WHITE, "white": Stone.WHITE}
_ANALYZE_COMMANDS = "pspairs/Win rates/frontier-win_rates %m\nstring/Show board/showboard"
_CONTROL = re.compile("[\x00-\x08\x0a-\x1f\x7f]")
_WORD = re.compile(r'"([^"]*)"|(\S+)')  # HexGui quotes a file's name if it has a space


class _Failure(Exception):
    """A command's failure, with one of GTP's standard texts, which controllers compare exactly."""


@contextmanager
def _failing_as(text: str) -> Iterator[None]:
    """Within the block, turn bad input or an illegal move into a failure with this text."""
    try:
        yield
    except (BadInput, IllegalMove) as error:
        raise _Failure(text) from error


class Gtp:
    """An engine that answers GTP commands, one line at a time.

    With an `opponent`, it plays as that character, and seconds only cut its search short.

    >>> engine = Gtp(Advisor(), None, may_swap=False, version="1")
    >>> engine.answer("7 play b z9")
    '?7 illegal move\\n\\n'
    >>> engine.answer("frontier-last_error")
    '= z9 is off the 11x11 board\\n\\n'
    """

    def __init__(
        self,
        advisor: Advisor,
        limit: Limit | None,
        may_swap: bool,
        version: str,
        seed: int = 0,
        opponent: str | None = None,
    ) -> None:
        self._advisor = advisor
        self._limit = limit
        self._may_swap = may_swap
        self._rng = random.Random(seed)
        self._opponent = opponent
        self._positions = [Position.empty()]  # the start, and the position after each move
        self._moves: list[Move] = []
        self._full_clock: Clock | None = None  # each side's clock at the start of a game
        self._clocks: dict[Stone, Clock] = {}
        self._last_error = ""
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
            "komi": (_check_number, 1, 1),  # Hex has none, but runners made for Go send it
            "play": (lambda colour, word: self._play(read_move(_colour(colour), word)), 2, 2),
            "genmove": (self._generate, 1, 1),
            "reg_genmove": (lambda colour: _reply(self._choose(_colour(colour))), 1, 1),
            "loadsgf": (self._load, 1, 2),
            "time_settings": (self._set_time, 3, 3),
            "time_left": (self._set_time_left, 2, 3),
            "undo": (self._undo, 0, 0),
            "showboard": (lambda: "\n" + self._positions[-1].diagram(), 0, 0),
            "final_score": (self._score, 0, 0),
            "frontier-win_rates": (self._win_rates, 0, 1),
            "frontier-last_error": (lambda: self._last_error, 0, 0),
            "quit": (lambda: setattr(self, "finished", True), 0, 0),
        }

    def answer(self, line: str) -> str:
        """Run one line's command and return the reply, or "" for a blank line or a comment."""
        words = ["".join(word) for word in _WORD.findall(_CONTROL.sub("", line).partition("#")[0])]
        if not words:
            return ""
        number = words.pop(0) if re.fullmatch("[0-9]+", words[0]) else ""
        name, *arguments = words or [""]
        try:
            with _failing_as("syntax error"):
                result = self._run(name.lower(), arguments)
        except _Failure as failure:
            self._last_error = printable(str(failure.__cause__ or failure))
            return f"?{number} {failure}\n\n"
        return f"={number} {'' if result is None else result}\n\n"

    def _run(self, name: str, arguments: list[str]) -> object:
        """Check a command's name and its number of arguments, run it, and return its result."""
        if name not in self._commands:
            raise _Failure("unknown command")
        command, least, most = self._commands[name]
        if not least <= len(arguments) <= most:
            wanted = least if least == most else f"{least} or {most}"
            raise BadInput(f"wrong number of arguments: {name} takes {wanted}")
        return command(*arguments)

    def _resize(self, width: str, height: str | None = None) -> None:
        """Start a new game on a board of this size."""
        sides = [str(whole_number(side)) for side in (width, height or width)]
        with _failing_as("unacceptable size"):
            self._positions = [Position.empty(square_size(*sides))]
        self._moves = []
        self._reset_clocks()

    def _load(self, name: str, before: str | None = None) -> None:
        """Load a file's main line, up to the move numbered `before` or else to its end."""
        number = None if before is None else _count(before)
        with _failing_as("cannot load file"):
            record = parse_game(decode_sgf(read_bytes(Path(name), MAX_FILE_BYTES)))
        turns = [i for i, move in enumerate(record.moves) if not isinstance(move, SetUp)]
        left_out = [] if number is None else turns[max(0, number - 1) :]
        self._moves = list(record.moves[: left_out[0]] if left_out else record.moves)
        empty = Position.empty(record.size)
        self._positions = list(accumulate(self._moves, Position.play, initial=empty))

    def _set_time(self, main: str, period: str, stones: str) -> None:
        clock = Clock(_seconds(main), _seconds(period), _count(stones))
        unlimited = not clock.period_stones if clock.period else not clock.left
        self._full_clock = None if unlimited else clock
        self._reset_clocks()

    def _reset_clocks(self) -> None:
        self._clocks = (
            dict.fromkeys(_COLOURS.values(), self._full_clock) if self._full_clock else {}
        )

    def _set_time_left(self, colour: str, left: str, stones: str = "0") -> None:
        clock = self._full_clock or Clock(0)
        self._clocks[_colour(colour)] = clock._replace(left=_seconds(left), stones=_count(stones))

    def _before(self, move: Move) -> Position:
        """Return the position in which a move would be made.

        If the last move was a swap, this move's colour decides whether that was of pieces or of
        sides.
        """
        if self._moves and isinstance(self._moves[-1], Swap):
            return self._positions[-2].play(with_swap_corrected(self._moves[-1], turn_taker(move)))
        return self._positions[-1]

    def _turn_of(self, colour: Stone) -> Position:
        """Return the current position, with this colour to move."""
        return replace(self._before(Pass(colour)), to_move=colour)

    def _play(self, move: Move) -> None:
        with _failing_as("illegal move"):
            position = self._before(move)
            if isinstance(move, Swap) and move.colour in position.stones:
                raise IllegalMove("only the second player may swap")
            self._positions.append(position.play(move))
        self._moves.append(move)

    def _generate(self, word: str) -> str:
        """Choose and play a move for the named colour, charge its clock, and return the reply."""
        colour = _colour(word)
        began = time.perf_counter()
        if move := self._choose(colour):
            self._play(move)
        if colour in self._clocks:  # a controller need not send time_left
            self._clocks[colour] = self._clocks[colour].after(time.perf_counter() - began)
        return _reply(move)

    def _choose(self, colour: Stone) -> Place | Swap | None:
        """Return the colour's move without playing it, or None if the game is over."""
        position = self._turn_of(colour)
        limit = self._limit or Limit()
        if position.winner:
            return None
        # A lone white stone is how some controllers pass on a swap that has been made.
        may_swap = self._may_swap and (colour is Stone.WHITE) == any(position.stones)
        if clock := self._clocks.get(colour):
            allowed = clock.allowance(position)
            limit = replace(limit, seconds=min(allowed, limit.seconds or allowed))
        if self._opponent:
            limit = Limit(limit.seconds, character_of(self._opponent).playouts)
            seed = self._rng.getrandbits(32)  # so that the games of one match differ
            return choose_move(position, self._opponent, may_swap=may_swap, seed=seed, limit=limit)
        return finish(self._advisor.choosing(position, limit, may_swap, self._rng))

    def _undo(self) -> None:
        if not self._moves or isinstance(self._moves[-1], SetUp):
            raise _Failure("cannot undo")
        del self._positions[-1], self._moves[-1]

    def _score(self) -> str:
        """Return "B+" or "W+" for the winner, and fail if the game is not over."""
        if not (winner := self._positions[-1].victor):
            raise _Failure("cannot score")
        return f"{winner.name[0]}+"

    def _win_rates(self, colour: str | None = None) -> str:
        """Return each reliable move's cell and win rate, for HexGui to draw."""
        position = self._turn_of(_colour(colour)) if colour else self._positions[-1]
        analysis = self._advisor.advise(position, self._limit)
        moves = (move for move in analysis.moves if move.visits and analysis.is_reliable(move))
        return " ".join(f"{name_of(move.cell)} {percent(move.win_rate)}" for move in moves)


def _reply(move: Place | Swap | None) -> str:
    """Return GTP's word for a chosen move, or "resign" if there is none."""
    return write_move(move) if move else "resign"


def _count(word: str) -> int:
    """Read a whole number that is not negative. Raises `BadInput`."""
    if (count := whole_number(word)) < 0:
        raise BadInput(f"{count} is below 0")
    return count


def _seconds(word: str) -> float:
    """Read a number of seconds. GTP has only whole ones, but some controllers send fractions."""
    if not re.fullmatch(r"[0-9]{1,10}(\.[0-9]*)?", word):
        raise BadInput(f"{quoted(word)} is not a number of seconds")
    return float(word)


def _check_number(word: str) -> None:
    if not re.fullmatch(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?", word):
        raise BadInput(f"{quoted(word)} is not a number")


def _colour(word: str) -> Stone:
    """Read GTP's word for a colour. Raises `BadInput`."""
    if word.lower() not in _COLOURS:
        raise BadInput(f"{quoted(word)} is not a colour")
    return _COLOURS[word.lower()]
