import random

import pytest

from game.hex import records, scene
from game.hex.study.variations import Variations
from game.shell.storage import saves


def random_lines(chance, depth=0):
    forks = chance.choice([0, 1, 1, 2, 3]) if 2 < depth < 8 else 2 * (depth <= 2)
    return ";B[pass]" + "".join(f"({random_lines(chance, depth + 1)})" for _ in range(forks))


@pytest.mark.parametrize("seed", range(5))
def test_the_tree_finds_every_node_and_branch_between_two_rows(seed):
    match = records.read_record(f"(;GM[11]{random_lines(random.Random(seed))})")
    tree = Variations(match.line[0])
    rows = tree.rows
    for depth, column in tree.columns.items():
        for top in range(tree.height):
            seen = [n for n in column if rows[n] >= top and rows[n.parent or n] <= top + 2]
            assert tree.reaching(depth, top, top + 2) == seen


@pytest.fixture
def saved_comment(driver, tmp_path, monkeypatch):
    """Open a study that counts as large, and give a function that reads its autosave."""
    monkeypatch.setattr(scene, "_LARGE", 1)
    (path := tmp_path / "study.sgf").write_text("(;GM[11];B[a1]C[x])")
    driver.drop(path)
    driver.click("Comment")
    slot = driver.scene.slot

    def read():
        driver.app.autosaves.flush()
        return saves.parse_save(slot.path.read_bytes()).comments[0].text

    return read


def test_a_large_study_is_saved_at_a_pause_or_after_ten_seconds(driver, saved_comment):
    driver.type("y")
    assert saved_comment() == "x"
    driver.wait(1.1)
    assert saved_comment() == "xy"
    for _ in range(12):
        driver.type("z")
        driver.wait(0.9)
    assert saved_comment() == "xy" + "z" * 12


def test_a_new_move_in_a_large_study_is_saved_at_once(driver, saved_comment):
    driver.type("y")
    driver.scene.controller.choose((5, 5))
    assert saved_comment() == "xy"


@pytest.mark.parametrize("button", ["Menu", "Details"])
def test_a_large_study_is_saved_before_anything_else_is_shown(driver, saved_comment, button):
    driver.type("y")
    driver.click(button)
    assert saved_comment() == "xy"
