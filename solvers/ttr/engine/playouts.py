"""Playing a few turns on from a position, on sampled deals."""

from typing import Any

from solvers.ttr.engine import records as r
from solvers.ttr.engine.dealing import deal
from solvers.ttr.engine.network import critic, rate_actions, remember, value
from solvers.ttr.engine.observation import observe
from solvers.ttr.engine.records import DEAL, PLAY, POSITION, Action, World
from solvers.ttr.engine.scoring import final_scores, result
from solvers.ttr.engine.table import build, is_over, lay, play

Array = Any
ENDLESS = 1500  # decisions; no game takes so many
_REDRAWS = 6, 36  # of an opponent's holding in each deal, at the start of a game and at its end


def set_up(world: World, owners: Array, stations: Array) -> None:
    """Put the routes and stations of the position on the board."""
    for route in range(len(owners)):
        if owners[route] != r.NOBODY:
            lay(world.board, world.games[POSITION], world.plan, owners[route], route)
    for city in range(len(stations)):
        if stations[city] != r.NOBODY:
            build(world.board, world.games[POSITION], stations[city], city)


def as_action(row: Array) -> Action:
    return row[0], row[1], row[2], row[3], row[4]


def assess(world: World, row: int, every: bool) -> None:
    """Observe one of the games, rate its actions, and choose the policy's."""
    board, games, surveys, network, plan, choice = world
    observe(board, games[row], surveys, network, plan, choice, every)
    choice.chosen = rate_actions(network, choice) if choice.count > 1 else 0


def evaluate(world: World) -> tuple[float, float]:
    """The value of the game that was last assessed."""
    return value(world.network, world.choice)


def compare(
    world: World, actions: Array, seeds: Array, turns: int, results: Array, claims: Array
) -> None:
    """Fill `results[deal, action]`. All actions meet the same deals.

    A row of `actions` ends with the kind and object of another, which the seat takes on its next
    turn if it can. Otherwise the policy plays on, until the seat has had so many more turns. The
    result is then the critic's chance and lead, and the value's chance. But once the last round has
    begun, the game is played out and scored. `claims[action, seat, route]` counts the claims that
    followed, and adds up how many decisions later they came.
    """
    board, games, _, network, plan, choice = world
    seat, game = games[POSITION].seat, games[PLAY]
    lateness = 0.0
    for other in range(board.players):
        lateness = max(lateness, 1 - games[POSITION].trains[other] / board.trains)
    redraws = int(_REDRAWS[0] + (_REDRAWS[1] - _REDRAWS[0]) * lateness**2 / (board.players - 1))
    for row in range(len(seeds)):
        deal(world, seeds[row], redraws)
        for index in range(len(actions)):
            games[PLAY] = games[DEAL]
            action, outcome, left = as_action(actions[index]), results[row][index], turns
            then_kind, then_what = actions[index][5], actions[index][6]
            for step in range(ENDLESS):
                if step and action[0] == r.CLAIM:
                    claims[index][game.seat][action[1]][0] += 1
                    claims[index][game.seat][action[1]][1] += step
                play(board, game, plan, action)
                if is_over(board, game):
                    final_scores(board, game, plan)
                    outcome[0], outcome[1] = result(board, plan, seat)
                    outcome[2] = outcome[0]
                    break
                mine = game.seat == seat and game.phase == r.TURN
                follows = mine and left == turns and then_kind != r.NOTHING
                assess(world, PLAY, follows)
                for other in range(choice.count if follows else 0):
                    if (
                        choice.actions[other][0] == then_kind
                        and choice.actions[other][1] == then_what
                    ):
                        choice.chosen = other
                action = as_action(choice.actions[choice.chosen])
                remember(game, choice)
                left -= mine
                if left == 0 and game.turns_left < 0:
                    outcome[0], outcome[1] = critic(network, game, choice)
                    outcome[2] = evaluate(world)[0]
                    break
