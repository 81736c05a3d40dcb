from dataclasses import replace

import pytest

from solvers import Limit
from solvers.hex import Place, Position, Stone, advise, cell_named, name_of, solve
from solvers.hex.course.exercises import cells_in, grades, lessons
from solvers.hex.course.hints import hinting
from solvers.hex.course.swap_maps import swap_map
from solvers.hex.course.tutor import Tutor, replying
from solvers.hex.survey import must_play
from solvers.jobs import finish
from tests.solvers.hex.oracle import random_position, winning_moves

PUZZLES = [exercise for grade in grades() for exercise in grade.exercises]
TAUGHT = [exercise for lesson in lessons() for exercise in lesson.exercises]


def test_the_course_is_long_enough_and_repeats_nothing():
    assert len(lessons()) >= 8 and len(PUZZLES) >= 60
    assert len({exercise.key for exercise in PUZZLES + TAUGHT}) == len(PUZZLES + TAUGHT)


def test_the_answers_are_exactly_the_moves_that_win():
    for exercise in TAUGHT + PUZZLES[::8]:
        found = finish(Tutor(exercise.size).outcomes(exercise.position, may_swap=exercise.swap))
        wins = [move for move, outcome in found.items() if not outcome.mover_wins]
        names = {name_of(move.cell) if isinstance(move, Place) else "swap" for move in wins}
        assert names == set(exercise.answers.split()), exercise


def test_every_answer_is_proved_again_and_some_by_the_tree_search_too():
    for number, puzzle in enumerate(PUZZLES):
        after = puzzle.position.after(puzzle.answers)
        assert solve(after).proven == "loss", puzzle
        assert number % 9 or advise(after, Limit(playouts=10**7)).proven == "loss"


def test_the_lesson_on_the_must_play_region_marks_it():
    (lesson,) = (lesson for lesson in lessons() if "must-play" in lesson.title)
    for exercise in lesson.exercises:
        assert sorted(cells_in(exercise.marked)) == list(must_play(exercise.position))


def test_replies_and_hints_agree_with_brute_force():
    seen = set()
    for seed in range(30):
        position = random_position(seed, size=4 + seed % 2, empty=8)
        reply, winning = finish(replying(position)), winning_moves(position)
        assert reply.refutes == bool(winning) and not position[reply.cell]
        seen.add(reply.refutes)
        if winning:
            hint = finish(hinting(position))
            assert {reply.cell, hint.move.cell} <= winning
            assert hint.move.cell in hint.place and name_of(hint.move.cell) not in hint.idea
            continue
        # If any defence makes a threat, the best one does.
        tries = {c: position.play(Place(position.to_move, c)) for c in position.cells(Stone.EMPTY)}
        threats = [c for c, p in tries.items() if winning_moves(replace(p, to_move=p[c]))]
        assert not threats or reply.cell in threats
    assert len(seen) == 2


def test_the_defence_pushes_a_ladder():
    (lesson,) = (lesson for lesson in lessons() if lesson.title == "Ladders")
    assert finish(replying(lesson.exercises[0].position.after("b7"))).cell == cell_named("c6")


@pytest.mark.parametrize("size", range(3, 20))
def test_a_swap_map_is_whole_and_alike_under_a_half_turn(size):
    rates = swap_map(size)
    assert list(rates) == Position.empty(size).cells(Stone.EMPTY)
    assert list(rates.values()) == list(reversed(rates.values()))
    assert rates[0, 0] < 0.5 < rates[size // 2, (size - 1) // 2]


def test_the_smallest_swap_map_is_that_of_brute_force():
    winning = winning_moves(Position.empty(3))
    assert swap_map(3) == {cell: float(cell in winning) for cell in swap_map(3)}
