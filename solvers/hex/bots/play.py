"""How each of the computer's characters chooses a move."""

import random
from collections.abc import Callable, Generator
from typing import NamedTuple

from solvers.errors import IllegalMove
from solvers.hex.advisor import Advisor, swap_rule_move
from solvers.hex.analysis import Analysis, Candidate, Proof
from solvers.hex.bots.characters import Character, Level, character_of
from solvers.hex.bots.habits import habitual_move
from solvers.hex.engine import quick_hint
from solvers.hex.rules import Cell, Place, Position, Stone, Swap, winning_cell
from solvers.jobs import Limit, Work, finish, relay

_CHOICES = 8  # how many of the network's likeliest moves a character without a search picks among
_VARIED_TURNS = 8  # for so many turns, one that searches picks among the moves that seem as good
_AS_GOOD = 0.02  # in the chance of winning


class Decision(NamedTuple):
    """A bot's move, and whether it has proved that it is lost and would give up."""

    move: Place | Swap
    lost: bool = False


def choose_move(
    position: Position,
    level: str = Level.EXPERT,
    *,
    may_swap: bool = False,
    seed: int = 0,
    limit: Limit | None = None,
    threads: int | None = None,
) -> Place | Swap:
    """Choose a bot's move, given a `Level` or an opponent's id.

    A limit replaces the playouts of a bot that searches. Without one, the move depends only on the
    position, the bot and the seed.
    """
    return finish(playing(position, level, may_swap, seed, limit, threads)).move


def playing(
    position: Position,
    level: str,
    may_swap: bool,
    seed: int,
    limit: Limit | None = None,
    threads: int | None = None,
) -> Generator[Work, None, Decision]:
    """Choose a bot's move as `choose_move` does, as a job.

    A character with a beginner's habits never gives up, since its opponent may yet go wrong too.
    """
    character = character_of(level)
    rng = _rng_for(position, seed)
    if may_swap and (move := swap_rule_move(position, rng)):
        return Decision(move)
    advisor = Advisor(threads=threads)
    if character.playouts:
        limit = (limit or Limit()).or_else(Limit(playouts=character.playouts))
        analysis = yield from relay(advisor.advising(position, limit), lambda _: Work("Thinking"))
        cell = _searched_move(position, analysis, rng)
        lost = analysis.proven is Proof.LOSS
    else:
        cell = _glanced_move(position, character, lambda p: advisor.search(p.size).policy(p), rng)
        lost = not character.habits and advisor.search(position.size).is_lost(position)
    return Decision(Place(position.to_move, cell), lost)


def playing_quickly(
    position: Position, level: str, may_swap: bool, seed: int, limit: Limit | None = None
) -> Generator[Work, None, Decision]:
    """Choose a bot's move without any kernel, for the time while those are compiled.

    A character that would search plays the quick hint instead, so the limit is not used.
    """
    character = character_of(level)
    rng = _rng_for(position, seed)
    if may_swap and (move := swap_rule_move(position, rng)):
        return Decision(move)
    yield Work("Thinking")
    if character.playouts:
        cell = quick_hint.analyse(position).moves[0].cell
    else:
        cell = _glanced_move(position, character, quick_hint.policy, rng)
    return Decision(Place(position.to_move, cell))


def _rng_for(position: Position, seed: int) -> random.Random:
    """Return the random generator for a move, which depends only on the seed and the stones.

    Raises `IllegalMove` if the game is over.
    """
    if position.winner:
        raise IllegalMove("the game is over")
    return random.Random(f"{seed} {bytes(position.stones).hex()}")


def _glanced_move(
    position: Position,
    character: Character,
    policy: Callable[[Position], list[Candidate]],
    rng: random.Random,
) -> Cell:
    """Return a cell that wins at once, or else one chosen by a habit or by the policy."""
    mover = position.to_move
    lines = {cell[mover is Stone.BLACK] for cell in position.cells(mover)}  # its rows or columns
    if len(lines) >= position.size - 1 and (win := winning_cell(position, mover)):
        return win  # not even a beginner misses that
    roll = rng.random()
    for habit, share in character.habits.items():
        if (roll := roll - share) < 0:
            return habitual_move(position, habit, rng)
    moves = policy(position)[:_CHOICES]
    return rng.choices(moves, [move.prior ** (1 / character.temperature) for move in moves])[0].cell


def _searched_move(position: Position, analysis: Analysis, rng: random.Random) -> Cell:
    """Return the search's best move, or early on one about as good, so that games differ."""
    best = analysis.moves[0]
    if position.turns >= _VARIED_TURNS or analysis.proven or not best.visits:
        return best.cell
    moves = [move for move in analysis.moves if move.win_rate >= best.win_rate - _AS_GOOD]
    return rng.choices(moves, [move.visits**2 for move in moves])[0].cell
