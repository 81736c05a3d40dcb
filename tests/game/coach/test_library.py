import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from game.catalogue import all_games
from game.coach.library import game_files, index, player_stats, schedule
from game.coach.library.index import Mistake, SeatInfo
from game.hex.judge import HexJudge
from game.shell.verdict import Grade, Verdict
from solvers import BadInput
from solvers.jobs import finish
from tests.game.coach.games import THROWN, hex_game, reviewed, store

SAMPLES = Path(__file__).parents[2] / "samples"


def test_games_lists_every_sample_newest_first_and_a_damaged_file_as_damaged(frontier, data_folder):
    shutil.copytree(SAMPLES, data_folder / "saves")
    undone = hex_game()
    undone.undo()
    paths = [store(undone, data_folder / "autosaves" / "hex-1.frontier")]
    paths.append(paths[0].with_name("hex-2.frontier"))
    paths[1].write_text(paths[0].read_text().replace("d2", "a1"))
    for age, path in enumerate(paths):
        os.utime(path, (4e9 - age,) * 2)
    good, bad, *rest = games = frontier("games", "--json").json["games"]
    assert (good["file"], good["moves"], good["finished"]) == (str(paths[0]), len(THROWN), True)
    assert (bad["game"], bad["damaged"], "move 8" in bad["summary"]) == ("hex", True, True)
    assert {Path(game["file"]).name for game in rest} == {
        p.name for p in SAMPLES.glob("*.frontier")
    }
    assert not any(game["damaged"] for game in rest)
    for broken in (b"", b'{"version": 1, "entries": [[1]]}', b"\xff"):
        (data_folder / index.INDEX).write_bytes(broken)
        assert frontier("games", "--json").json["games"] == games


def test_the_index_spares_only_the_files_that_are_unchanged(data_folder):
    kept, changed = (store(hex_game(), data_folder / f"{name}.frontier") for name in "ab")
    finish(index.indexing(data_folder, all_games()))
    store(hex_game(THROWN[:2]), changed)
    assert {e.file: bool(e.info) for e in index.listing(data_folder)} == {
        str(kept): True,
        str(changed): False,
    }


def test_a_review_is_saved_without_changing_the_date_or_overwriting_a_newer_game(data_folder):
    path = store(hex_game(), data_folder / "a.frontier")
    os.utime(path, (1e9, 1e9))
    game = game_files.load_game(path, all_games())
    verdicts = [node.verdict for node in reviewed(HexJudge(game.match))]
    game = game_files.save_changes(game)
    again = game_files.load_game(path, all_games()).match
    assert ([node.verdict for node in again.line[1:]], path.stat().st_mtime) == (verdicts, 1e9)
    store(hex_game(THROWN[:2]), path)
    with pytest.raises(BadInput, match="changed since"):
        game_files.save_changes(game)
    assert game_files.load_game(path, all_games()).match.length == 2


def test_a_mistake_returns_at_growing_intervals_until_it_is_learned(data_folder):
    match = hex_game()
    reviewed(HexJudge(match))
    for name in "ab":
        store(match, data_folder / f"{name}.frontier")
    entries, now, waits = finish(index.indexing(data_folder, all_games())), 1e9, []

    def due(when):
        return schedule.due(schedule.exercises(entries, "Ann", schedule.load_flashcards()), when)

    for right in (True, False, True, True, True, True):
        (exercise,) = due(now)  # once, though there are two copies of the game
        waits.append(schedule.note_answer(exercise.mistake, right, now).due - now)
        assert not due(now + waits[-1] - 1)
        now += waits[-1]
    assert waits[1] < waits[0] == waits[2] < waits[3] < waits[4]
    assert not due(now + 1e9)
    assert len(player_stats.finished_games(entries, "Ann", "hex")) == 1


def test_a_win_with_help_is_no_win_and_mistakes_are_counted_by_kind(data_folder):
    match = hex_game()
    match.hinted = True
    store(match, data_folder / "a.frontier")
    entries = finish(index.indexing(data_folder, all_games()))
    (game,) = player_stats.finished_games(entries, "Bo", "hex")
    assert (game.own.share, game.is_fair_win) == (1, False)
    kinds = "Late links", "Wrong cards", "Late links"
    own = SeatInfo("Ann", None, 1, 0.5, tuple(Mistake("", 1, "", kind, True) for kind in kinds))
    assert player_stats.commonest_mistakes([game._replace(own=own)] * 2)[0] == ("Late links", 4)


def test_review_grades_a_record_and_a_save_and_leaves_them_as_they_are(frontier, tmp_path):
    record = tmp_path / "a.sgf"
    record.write_text("(;GM[11]SZ[4];B[a1];C[a note](;W[c2];B[resign])(;W[d4]))")
    moves, players = frontier("review", record, "--json").json.values()
    assert [(m["number"], m["seat"], m["played"]) for m in moves] == [
        (1, 0, "a1"),
        (2, 1, "c2"),
        (3, 0, "resign"),
    ]
    assert ([m["grade"] for m in moves], players[0]["luck"]) == (["blunder", "best", "best"], None)
    assert "a1 ??" in frontier("review", record).out
    before = (save := SAMPLES / "ttr-own-1.frontier").read_bytes()
    moves, (first, second) = frontier("review", save, "--seconds", 1, "--json").json.values()
    assert [move["number"] for move in moves] == list(range(1, 9))
    net = first["luck"] - first["loss"] - second["luck"] + second["loss"]
    assert (0.5 + net, save.read_bytes()) == (pytest.approx(1, abs=1e-3), before)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ((SAMPLES / "maze-1.frontier").read_text(), "a save of maze"),
        ("(;GM[11]SZ[4])", "no move"),
        ('{"tickets": []}', "not a game that Frontier saved"),
        ("(;GM[11]SZ[4];B[a1];W[a1])", "a1"),
        ("", "a.txt"),
    ],
    ids=range(5),
)
def test_a_file_that_cannot_be_reviewed_is_refused_with_the_cause(
    frontier, tmp_path, content, cause
):
    (tmp_path / "a.txt").write_text(content)
    frontier("review", tmp_path / "a.txt").refused(cause)


def test_being_killed_in_mid_write_loses_no_game_and_no_practice(data_folder):
    script = """
from game.catalogue import all_games
from game.coach.library import game_files, index, schedule
from game.folders import data_folder
game = game_files.load_game(data_folder() / "a.frontier", all_games())
game.match.node.comment = "x" * 2_000_000
while True:
    game = game_files.save_changes(game)
    schedule.note_answer(index.Mistake("a", 1, "", "", True), True, 0)
    list(index.indexing(data_folder(), all_games()))
    print(flush=True)
"""
    store(hex_game(), data_folder / "a.frontier")
    with subprocess.Popen(
        [sys.executable, "-c", script], cwd=SAMPLES.parents[1], stdout=subprocess.PIPE
    ) as copy:
        assert copy.stdout.readline() and copy.stdout.readline()
        copy.kill()
    (entry,) = finish(index.indexing(data_folder, all_games()))
    assert (entry.info.moves, schedule.load_flashcards()["a"].streak >= 2) == (len(THROWN), True)


def test_the_same_moves_on_another_board_or_by_another_person_are_another_game():
    games = hex_game(["a1"]), hex_game(["a1"], size=5), hex_game(["a1"], black="Cy")
    assert len({index.game_info(match, all_games()).id for match in games}) == 3


def test_two_different_mistakes_with_one_better_move_are_practised_apart():
    match = hex_game()
    nodes = all_games()["hex"].judge(match).main_line()[1:]
    for place, headline in ((0, "It cuts nothing"), (2, "It cuts nothing"), (4, "It is dead")):
        nodes[place].verdict = Verdict(
            Grade.BLUNDER, 0.9, 0.5 + place / 100, "", "b3", "", None, headline
        )
    assert [mistake.depth for mistake in index.game_info(match, all_games()).seats[0].mistakes] == [
        3,
        5,
    ]
