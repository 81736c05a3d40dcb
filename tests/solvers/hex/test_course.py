from dataclasses import replace

from solvers import Limit
from solvers.hex import Place, Stone, advise, cell_named, name_of, solve
from solvers.hex.course.exercises import cells_in, grades, lessons
from solvers.hex.course.hints import hinting
from solvers.hex.course.replies import CourseSolver, WinWithoutIdea, answering, replying
from solvers.hex.ideas.reasons import ideas_of
from solvers.hex.virtual_connections import must_play
from solvers.jobs import finish
from tests.solvers.hex.oracle import random_position, winning_moves

PUZZLES = [exercise for grade in grades() for exercise in grade.exercises]
TAUGHT = [exercise for lesson in lessons() for exercise in lesson.exercises]


def test_the_course_is_long_enough_and_repeats_nothing():
    assert len(lessons()) >= 8 and len(PUZZLES) >= 60
    assert len({exercise.key for exercise in PUZZLES + TAUGHT}) == len(PUZZLES + TAUGHT)


def winning_names(exercise):
    found = finish(CourseSolver(exercise.size).outcomes(exercise.position, may_swap=exercise.swap))
    wins = [move for move, outcome in found.items() if not outcome.mover_wins]
    return {name_of(move.cell) if isinstance(move, Place) else "swap" for move in wins}


def test_a_puzzles_answer_is_the_only_move_that_wins():
    for puzzle in PUZZLES[::8]:
        assert winning_names(puzzle) == {puzzle.answers}, puzzle


def test_a_lesson_accepts_the_winning_moves_that_show_its_idea_and_takes_back_the_others():
    refused = set()
    for exercise in TAUGHT:
        position, answers = exercise.position, set(exercise.answers.split())
        wins = winning_names(exercise)
        assert answers <= wins, exercise
        for name in answers if exercise.idea else ():
            assert exercise.idea in [idea.kind for idea in ideas_of(position, cell_named(name))]
        for name in wins - answers:
            move = Place(exercise.learner, cell_named(name))
            assert finish(answering(exercise, position, move)) == WinWithoutIdea(move)
            assert exercise.reminder
            refused.add(name)
    assert refused == {"e2", "e3", "c6", "b7"}


def test_the_lesson_on_bridges_wants_every_later_intrusion_answered_too():
    (exercise,) = (each for each in TAUGHT if "Save it" in each.words)
    position = exercise.position.after("b3", "c1")
    taught = {move.cell for move in finish(CourseSolver(5).taught_moves(exercise, position))}
    assert cell_named("d1") in taught and all(row < 2 for _, row in taught)
    assert finish(hinting(exercise.position, exercise)).move.cell == cell_named("b3")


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
