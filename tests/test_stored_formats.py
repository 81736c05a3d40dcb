"""One sample of each stored format, as its first release wrote it. Never rewrite a sample."""

import json
import shutil
from pathlib import Path

import pytest

from game.catalogue import all_games
from game.coach.library import index, schedule
from game.launch import WINDOW_GAMES
from game.levels.progress_store import Aid, ProgressStore
from game.planks.levels import progress_key
from game.planks.own_levels import own_levels
from game.players.people import People
from game.players.report import standing_of
from game.shell.match import LIBRARY
from game.shell.opening import open_match
from game.shell.storage.settings import Settings, load_settings
from game.shell.verdict import Grade, Verdict
from solvers import planks
from solvers.hex.course.exercises import CourseExercise

SAMPLES = Path(__file__).parent / "samples"


def totals(state):
    return [score.total for score in state.outcome().scores]


SAVES = {
    "ttr-usa-1": (134, totals, [127, 101]),
    "ttr-europe-1": (122, totals, [118, 110]),
    "ttr-guided-3": (52, totals, [24, 29]),
    "ttr-own-1": (8, totals, [18, 11]),
    "ttr-companion-1": (
        1,
        lambda table: (table.view.hand, len(table.view.owners)),
        ({"red": 2}, 1),
    ),
    "ttr-companion-2": (
        27,
        lambda table: (table.view.hand, [player.cards for player in table.view.players]),
        ({"blue": 1, "red": 3, "white": 1, "yellow": 2}, [7, 4, 8]),
    ),
    "graph-1": (1, lambda question: question.goal, "C"),
    "graph-edited-2": (1, lambda lesson: (lesson.page, len(lesson.methods)), (1, 2)),
    "lab-maze-2": (1, lambda methods: methods[0].heuristic, "euclidean"),
    "hex-1": (3, lambda position: position[4, 6].name, "WHITE"),
    "hex-lines-1": (2, lambda position: position[3, 3].name, "WHITE"),
    "hex-lines-2": (2, lambda position: position[3, 3].name, "WHITE"),
    "hex-record-2": (3, lambda position: position[1, 1].name, "BLACK"),
    "hex-reviewed-2": (1, lambda position: position[1, 2].name, "BLACK"),
    "hex-handicap-3": (
        3,
        lambda position: (position[4, 2].name, position.to_move.name),
        ("BLACK", "WHITE"),
    ),
    "maze-1": (2, lambda state: state.maze.cost((3, 3)), 5),
    "maze-shots-3": (5, lambda state: (state.cleared, state.maze.is_stone((2, 1))), (((5, 3),), 1)),
    "spider-1": (3, lambda state: len(state.last_cells(9)), 4),
    "planks-1": (1, lambda position: position.solved, True),
}


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.frontier")), ids=lambda path: path.stem)
def test_a_save_opens_whole(path):
    match, (moves, read, expected) = open_match(path, WINDOW_GAMES).match, SAVES[path.stem]
    assert (match.cursor, read(match.state)) == (moves, expected)


def test_a_trace_opens_whole():
    trace = open_match(SAMPLES / "planks-1.trace.json", WINDOW_GAMES).match.trace
    assert trace.cost == planks.built_in_puzzles()[3].par


def test_every_scene_has_a_sample():
    assert (
        {name.split("-")[0] for name in SAVES}
        == {s.key for s in WINDOW_GAMES} - {LIBRARY}
        == set(all_games())
    )


def test_settings_progress_and_own_levels_open_whole(data_folder):
    data_folder.mkdir()
    for sample in SAMPLES.glob("*-1.json"):
        shutil.copy(sample, data_folder / sample.name.replace("-1", ""))
    level = planks.built_in_puzzles()[1].level
    assert load_settings(pytest.fail) == Settings(1.25, 2, True, False, introduced=("hex",))
    assert ProgressStore("planks", pytest.fail).best(progress_key(level)) == (1, "unaided")
    assert own_levels(pytest.fail) == [level]
    bridge = CourseExercise(7, "c6 e2", "b4 b5 e5 f3", "d4")
    assert ProgressStore("hex", pytest.fail).best(bridge.key).aid == "hinted"
    assert [card.streak for card in schedule.load_flashcards().values()] == [1]


def test_a_person_a_result_and_a_rated_game_open_whole(data_folder):
    (data_folder / "results").mkdir(parents=True)
    shutil.copy(SAMPLES / "person-1.json", data_folder / "person.json")
    shutil.copy(SAMPLES / "result-1.json", data_folder / "results" / "hex-0.json")
    (person,) = People(pytest.fail).present
    standing = standing_of(person.id, "hex", all_games()["hex"].opponents(), pytest.fail)
    assert (person.name, standing.record_against("doodler")) == ("Zoë", "Won 1 of 1")
    match = open_match(SAMPLES / "hex-handicap-3.frontier", WINDOW_GAMES).match
    assert (match.persons, match.assists) == (("first", ""), ("undo",))


def test_a_review_and_a_second_try_open_whole():
    match = open_match(SAMPLES / "hex-reviewed-2.frontier", WINDOW_GAMES).match
    info = index.game_info(match, all_games())
    assert (info.label, info.moves, info.result) == ("Club night", 8, "Bo won as White")
    assert [mistake.depth for mistake in info.seats[0].mistakes] == [1]


@pytest.mark.parametrize(
    ("sample", "id"),
    [
        ("hex-1", "4e0260711bf5d7ca"),
        ("hex-record-2", "6697af8e25f49994"),
        ("ttr-usa-1", "196b036aee043f7d"),
        ("ttr-europe-1", "e4e5cd2240a4e288"),
        ("ttr-own-1", "79608e7dc81de174"),
    ],
)
def test_a_position_keeps_the_id_under_which_its_practice_is_stored(sample, id):
    """The id is a digest of the set-up and of each move's `repr`, so a new field changes it."""
    match = open_match(SAMPLES / f"{sample}.frontier", WINDOW_GAMES).match
    assert index.game_info(match, all_games()).id == id


def test_progress_of_version_1_is_written_whole_as_version_2(data_folder):
    data_folder.mkdir()
    old = {"version": 1, "best": {"a": 5, "b": 7, "c": 2}, "unaided": {"a": 5, "b": 9}}
    (file := data_folder / "planks-progress.json").write_text(json.dumps(old))
    ProgressStore("planks", pytest.fail).note("d", Aid.RETRIED, 3)
    assert json.loads(file.read_text()) == json.loads(
        (SAMPLES / "planks-progress-2.json").read_text()
    )
    results = [ProgressStore("planks", pytest.fail).best(key) for key in "abcde"]
    assert results == [(5, "unaided"), (7, "hinted"), (2, "hinted"), (3, "retried"), None]


def test_of_repeated_mistakes_that_cost_the_same_the_last_keeps_its_practice():
    match = open_match(SAMPLES / "hex-1.frontier", WINDOW_GAMES).match
    seat = next(
        n for n, each in enumerate(index.game_info(match, all_games()).seats) if not each.level
    )
    judge = all_games()["hex"].judge(match)
    own = [node for node in judge.decisions(match.line) if judge.mover(node) == seat][-2:]
    for node in own:
        node.verdict = Verdict(Grade.BLUNDER, 1, 1, "", "a1", "")
    mistakes = index.game_info(match, all_games()).seats[seat].mistakes
    assert (len(own), [mistake.depth for mistake in mistakes]) == (2, [own[1].depth])
