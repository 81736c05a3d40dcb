import random
from itertools import pairwise

from solvers.hex import Place, Position, Stone, choose_move
from solvers.hex.bots.characters import CHARACTERS
from solvers.hex.bots.habits import Habit, habitual_move
from solvers.hex.rules import distance
from solvers.opponents import ladder


def test_the_ladder_is_measured_in_its_own_order_and_no_rung_is_out_of_reach():
    rungs = ladder("hex", CHARACTERS)
    assert [rung.id for rung in rungs] == list(CHARACTERS)
    assert max(upper.rating - lower.rating for lower, upper in pairwise(rungs)) < 300


def test_every_habit_finds_an_empty_cell_to_the_end_of_any_game():
    for seed in range(24):
        rng = random.Random(seed)
        position = Position.empty(3 + seed % 3)
        while not position.winner:
            cells = {habit: habitual_move(position, habit, rng) for habit in Habit}
            assert not any(position[cell] for cell in cells.values())
            position = position.play(Place(position.to_move, rng.choice(list(cells.values()))))


def test_the_habits_keep_close_as_beginners_do():
    position = Position.empty(9).after("c3", "g7")
    for rng in map(random.Random, range(5)):
        cells = {habit: habitual_move(position, habit, rng) for habit in Habit}
        steps = [
            distance(cells[habit], (2, 2)) for habit in (Habit.HUDDLE, Habit.CHAIN, Habit.BRIDGE)
        ]
        assert (steps, distance(cells[Habit.BLOCK], (6, 6))) == ([1, 1, 2], 1)


def test_the_weakest_loses_to_a_child_who_only_builds_a_straight_line():
    wins = 0
    for seed in range(12):
        position = Position.empty(7)
        while not position.winner:
            if position.to_move is Stone.BLACK:
                cell = next(c for c in position.shortest_path(Stone.BLACK) if not position[c])
                position = position.play(Place(Stone.BLACK, cell))
            else:
                position = position.play(choose_move(position, "doodler", seed=seed))
        wins += position.winner is Stone.BLACK
    assert wins >= 8


def test_gtp_plays_as_an_opponent_and_refuses_an_unknown_one(frontier):
    lines = "boardsize 9\nplay b c3\nplay w g7\ngenmove b\n"
    reply = frontier("hex", "gtp", "--opponent", "doodler", stdin=lines).out.split()[-1]
    assert reply in ("c2", "d2", "b3", "d3", "b4", "c4")
    frontier("hex", "gtp", "--opponent", "dodler").refused('did you mean "doodler"')
    frontier("ttr", "bot", "--opponent", "baron", "--level", "easy").refused("only one")
