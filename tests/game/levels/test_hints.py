"""A hint's moves lead to a best solution, and its idea is true of the position."""

import pickle
import random
import re
from dataclasses import replace

import pytest

from game.catalogue import all_games
from game.coach.judge import Effort
from game.maze.match import Fire, MazeMatch, Walk
from game.planks.match import PlanksMatch
from game.spider.match import SpiderMatch
from solvers.jobs import finish
from solvers.maze import parse_maze, write_maze
from solvers.maze.shots.solver import Puzzle
from tests.solvers.maze import oracle

EFFORT = Effort(1, 1)


def hint_at(match):
    judge = all_games()[match.game].judge(match)
    hint = finish(judge.grader(match.node).hinting(EFFORT))
    return pickle.loads(pickle.dumps(hint))  # as it comes from the worker


def maze_match(text, shots=0, *moves):
    match = MazeMatch.for_puzzle(Puzzle(parse_maze(text), shots))
    for move in moves:
        match.play(move)
    return match


@pytest.mark.parametrize(
    ("match_type", "number"),
    [(MazeMatch, 4), (MazeMatch, 9), (SpiderMatch, 18), (PlanksMatch, 11)],
)
def test_playing_the_hints_earns_three_stars(match_type, number):
    level = match_type.levels.levels[number - 1]
    match = match_type.for_puzzle(level.puzzle)
    judge = all_games()[match.game].judge(match)
    while not judge.is_solved(match.node):
        match.play(match.read_move(match.state, hint_at(match).play))
    assert judge.spent_at(match.node) == level.best


@pytest.mark.parametrize(
    ("match", "title", "words", "spot"),
    [
        (maze_match("S#G\n...", 1), "Don’t walk round", "1 shot you can save 2 steps", (1, 0)),
        (maze_match("S.#G\n#XXX", 1), "Shoot your way", "walk on before you fire", (2, 0)),
        (maze_match("S..\n##G", 1), "Hold your fire", "No shot would save", (2, 1)),
        (maze_match("S2G\n..."), "Wade in", "1 step more", (1, 0)),
        (maze_match("S3.#G\nXX...", 1), "Don’t walk round", "save 2 steps", (3, 0)),
        (maze_match("S9G\n..."), "Go round the water", "too wet", (1, 0)),
        (maze_match(".SG", 0, Walk([(0, 0)])), "Turn back", "last step", (1, 0)),
        (maze_match("#S#G", 1, Fire((0, 0))), "No way from here", "cannot be reached.", None),
        (maze_match("S##G", 1), "No way from here", "even with 1 shot", None),
    ],
)
def test_each_of_the_mazes_ideas(match, title, words, spot):
    hint = hint_at(match)
    assert (hint.title, hint.spot, words in hint.idea) == (title, spot, True)


def test_hints_and_grades_are_right_after_any_steps_and_shots():
    rng, titles = random.Random(3), set()

    def least(state, shots):
        if state.arrived:
            return 0
        text = write_maze(replace(state.maze, start=state.trail.cell))
        return oracle.least_by_layers(text, shots)

    for _ in range(25):
        match = maze_match(oracle.random_text(rng, 6, 4), 2)
        judge = all_games()["maze"].judge(match)
        while not match.state.arrived and match.length < 4:
            state = match.state
            hint, best = hint_at(match), least(state, state.shots_left)
            titles.add(hint.title)
            assert (hint.play is None) == (best is None)
            if hint.title == "Don’t walk round":
                assert int(re.search(r"save (\d+)", hint.idea)[1]) == least(state, 0) - best
            if hint.title == "Hold your fire":
                assert least(state, 0) == best
            if best is not None:
                after = match.execute(state, match.read_move(state, hint.play))
                paid = sum(map(after.maze.cost, after.trail.cells()[state.trail.steps + 1 :]))
                assert paid + least(after, after.shots_left) == best
            moves = [Walk([cell]) for cell in state.maze.neighbours(state.trail.cell)]
            hedges = filter(state.maze.is_hedge, oracle.beside(state.trail.cell))
            moves += map(Fire, hedges) if state.shots_left else []
            if not moves:
                break
            match.play(rng.choice(moves))
            move = judge.decision(match.node)
            verdict = finish(judge.grader(match.node.parent).judging(move, EFFORT))
            if None not in (best, rest := least(match.state, match.state.shots_left)):
                assert verdict.loss == move.cost + rest - best
    assert len(titles) >= 6


def test_the_spider_is_told_when_to_go_down():
    match = SpiderMatch.for_puzzle(SpiderMatch.levels.levels[2].puzzle)
    seen = [hint_at(match)]
    for letters in ("U", "NE", "DEN", "U", "D"):
        match.play(letters)
        seen.append(hint_at(match))
    assert [hint.title for hint in seen] == [
        "Climb, for now",
        "Go down first",
        "Go down first",
        "Onward and upward",
        "Stay on this level",
        "Turn back",
    ]
    assert seen[1].place == "The hole is in the gold ring, 1 north and 1 east of you."
    assert [seen[2].move, seen[4].move] == ["Drop through the hole.", "Walk west, 2 chambers."]
