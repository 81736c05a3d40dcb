"""The kernels that Python calls. Each takes a `World` or two, since kernels cannot allocate."""

from typing import Any, NamedTuple

import numpy as np

from solvers.kernels import inlined, kernel
from solvers.ttr.engine.dealing import (
    _deal,
    _first_guess,
    _gather_clues,
    _guess_again,
    _price_for_rival,
    _swap_ticket,
)
from solvers.ttr.engine.planning import _plan_core
from solvers.ttr.engine.policy import _decide
from solvers.ttr.engine.records import CLUES, FAR, NOBODY, NOTHING, Record, Records
from solvers.ttr.engine.table import _lay, _play, below, is_done, is_over
from solvers.ttr.engine.ways import _longest_line
from solvers.ttr.rules.ruleset import USUAL

Array = Any
ENDLESS = 1500  # decisions; no game takes so many
POSITION, DEAL, PLAY = range(3)
_GUESSES_A_DEAL = 4


class World(NamedTuple):
    """`games` and `players` have a row each for the position, a deal, and a game from that."""

    board: Records
    games: Records
    players: Records
    beliefs: Records


@inlined
def _copy(world: World, source: int, target: int) -> None:
    world.games[target] = world.games[source]
    for seat in range(world.board[0].players):
        world.players[target, seat] = world.players[source, seat]


@kernel
def lay_routes(world: World, owners: Array) -> None:
    for route in range(len(owners)):
        if owners[route] != NOBODY:
            _lay(
                world.board[0], world.games[POSITION], world.players[POSITION], owners[route], route
            )


@kernel
def guess(world: World, first: bool, steps: int, counts: Array) -> None:
    """Walk on through the opponents' possible tickets, counting how often each is held."""
    board, game = world.board[0], world.games[POSITION]
    for step in range(steps):
        for seat in range(board.players):
            rival = world.players[POSITION, seat]
            if seat != game.seat:
                if first and not step:
                    _first_guess(board, game, rival, world.beliefs[seat])
                _guess_again(board, game, rival, world.beliefs[seat])
                for index in range(rival.ticket_count):
                    counts[seat, rival.tickets[index]] += 1


@kernel
def deal(world: World, styles: Records) -> None:
    """Each opponent gets one of the styles, so that no move is chosen for one kind of opponent."""
    board, position = world.board[0], world.games[POSITION]
    _copy(world, POSITION, DEAL)
    world.games[DEAL].chance = np.uint64(below(position, 1 << 30)) * np.uint64(0x9E3779B97F4A7C15)
    _deal(board, world.games[DEAL], world.players[DEAL], world.beliefs)
    for seat in range(board.players * (len(styles) > 0)):
        if seat != position.seat:
            world.players[DEAL, seat].style = styles[below(position, len(styles))]


@kernel
def play_on(world: World, action: Array, decisions: int) -> float:
    """From the deal, play the action, if it is one, then the policy's. Returns the margin.

    The last action is left in `action`.
    """
    board, game, players = world.board[0], world.games[PLAY], world.players[PLAY]
    _copy(world, DEAL, PLAY)
    move = action[0], action[1], action[2], action[3]
    for count in range(decisions):
        if is_over(board, game):
            break
        if count or move[0] == NOTHING:
            move = _decide(board, game, players)
        _play(board, game, players, move)
    action[0], action[1], action[2], action[3] = move
    _score(board, game, players)
    seat, best = world.games[DEAL].seat, -FAR
    for other in range(board.players):
        best = best if other == seat else max(best, players[other].total)
    return float(players[seat].total - best)


@kernel
def compare(world: World, styles: Records, actions: Array, counts: Array, margins: Array) -> None:
    """Fill `margins[deal, action]`: every action is played out on the same deals."""
    for row in range(len(margins)):
        guess(world, False, _GUESSES_A_DEAL, counts)
        deal(world, styles)
        for index in range(len(actions) - 1):  # the last row is room for `play_on` to write in
            for part in range(4):
                actions[-1, part] = actions[index, part]
            margins[row, index] = play_on(world, actions[-1], ENDLESS)


@kernel
def clues_of_swaps(world: World, seat: int, index: int, clues: Array) -> int:
    """For learning: the clues of a played game's true tickets, then of each swap of one."""
    board, game, rival = world.board[0], world.games[DEAL], world.players[DEAL, seat]
    _price_for_rival(board, world.games[PLAY], world.players[PLAY, seat], world.beliefs[seat])
    count = world.games[PLAY].tickets_left + 1
    for row in range(count):
        _copy(world, PLAY, DEAL)
        if row:
            _swap_ticket(board, game, rival, index, row - 1)
        _gather_clues(board, game, rival, world.beliefs[seat])
        for clue in range(CLUES):
            clues[row, clue] = world.beliefs[seat].clues[clue]
    return int(count)


@kernel
def _score(board: Record, game: Record, players: Records) -> None:
    """The tie-breaks are hundredths of a point."""
    longest = 0
    for seat in range(board.players):
        players[seat].total = _longest_line(board, game, players[seat], 0)
        longest = max(longest, int(players[seat].total))
    for seat in range(board.players):
        me = players[seat]
        bonus = (USUAL.longest_path_bonus + 0.0001) * (0 < me.total == longest)
        me.total = me.points + bonus + (USUAL.station_points + 0.001) * me.stations_left
        if me.stations_left < board.stations:  # so that the last station is given its route
            me.trains = me.stations_left = 0
            _plan_core(board, game, me)
        for index in range(me.ticket_count):
            points = board.ticket_points[me.tickets[index]]
            me.total += points + 0.01 if is_done(board, me, me.tickets[index]) else -points
