import random
from pathlib import Path

import pytest

from game.hex import records
from game.launch import GAMES
from game.shell.opening import open_match
from game.shell.storage import saves
from solvers.hex import Place, Stone, cell_named, parse_game
from solvers.hex.hexworld import write_link
from solvers.hex.sgf_syntax import parse_collection

ROOT = "FF[4]CA[UTF-8]GM[11]SZ[5]"
WHOLE = (
    f"(;{ROOT}PB[Zoë]EV[Club]RE[W+Time]XX[a\\:b][c]AB[e5]C[Find\xa0it \\] \\\\]TR[e5]"
    ";W[a1]WL[59.5]LB[a1:x\\:y];C[Only words]N[x]"
    "(;B[b2]C[main];AE[a1]W[c3](;B[d4];W[resign];C[after])(;B[c3]C[taken];W[a2]))"
    "(;B[b2]C[twin]GB[2])(;B[e1]))"
    f"(;{ROOT}PB[Second];B[a1];W[swap-sides];W[b1])(;CA[UTF-8]GM[1]SZ[19];B[dd])"
)


def trees(text):
    def plain(node):
        return node.properties, [plain(child) for child in node.children]

    return [plain(root) for root in parse_collection(text)]


def reopened(match, folder):
    (path := folder / "a.frontier").write_bytes(saves.write_save(saves.snapshot(match)))
    return open_match(path, GAMES).match


def play(match, name):
    match.play(Place(match.state.to_move, cell_named(name)))


def test_a_record_is_whole_after_browsing_a_save_and_another_game(tmp_path):
    match = records.read_file(WHOLE.encode(), Path())
    assert "1 variation against the rules" in records.notice_on_opening(match)
    match.follow(match.other_lines()[1])
    match = reopened(match, tmp_path)
    assert trees(records.write_record(match)) == trees(WHOLE)
    second = reopened(records.other_game(match, 1), tmp_path)
    assert second.setup.black.name == "Second"
    assert trees(records.write_record(second)) == trees(WHOLE)


@pytest.mark.parametrize("seed", range(8))
def test_random_trees_keep_their_order(seed, tmp_path):
    chance = random.Random(seed)

    def grown(depth):
        node = f";{'BW'[depth % 2]}[{chance.choice('ab')}{depth + 1}]C[{chance.random()}]"
        return node + "".join(
            f"({grown(depth + 1)})" for _ in range(chance.randrange(4) * (depth < 4))
        )

    text = f"(;{ROOT}({grown(0)})({grown(0)}))"
    match = records.read_record(text)
    for _ in range(5):
        match.follow(chance.choice(match.other_lines()))
        match = reopened(match, tmp_path)
    assert trees(records.write_record(match)) == trees(text)


def test_new_moves_are_variations_of_a_record_and_go_on_from_its_end():
    match = records.read_record(f"(;{ROOT};B[a1];W[b1])")
    play(match, "c1")
    match.undo()
    play(match, "d1")
    match.cursor = 1
    play(match, "e1")
    expected = f"(;{ROOT};B[a1](;W[b1](;B[d1])(;B[c1]))(;W[e1]))"
    assert trees(records.write_record(match)) == trees(expected)


def test_a_link_opens_at_the_move_on_show():
    match = records.read_record("https://hexworld.org/board/#5c1,a1b2c3")
    match.undo()
    assert write_link(match.record()).endswith("#5c1,a1b2,c3")
    match = records.read_record(f"(;{ROOT}AB[a1]PL[W];W[b1];B[c1])")
    match.undo()
    assert parse_game(write_link(match.record())).end.cells(Stone.BLACK) == [(0, 0)]


def test_a_collection_opens_with_a_chooser(driver, tmp_path):
    (tmp_path / "all.sgf").write_text(WHOLE, "utf-8")
    driver.drop(tmp_path / "all.sgf")
    driver.click("Game 3")
    assert "another game" in driver.app.notice
    driver.press("G")
    driver.click("Game 2")
    assert (driver.scene.match.setup.black.name, driver.app.dialogs) == ("Second", [])
