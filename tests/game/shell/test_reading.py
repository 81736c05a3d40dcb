"""Opening files in the window, and saving without harming them."""

import shutil
from pathlib import Path

import pytest

from game.launch import WINDOW_GAMES
from game.shell.dialogs.preview import ImportPreview
from game.shell.opening import open_match

FILES = Path(__file__).parents[2] / "data" / "files"


def links(driver):
    return [(k.source, k.target, k.weight) for k in driver.scene.match.state.drawing.edges]


def test_rival_columns_are_chosen_in_a_preview(driver):
    driver.drop(FILES / "wrong-columns.csv")
    assert isinstance(driver.app.dialogs[-1], ImportPreview)
    driver.click("From: source_id")
    driver.click("To: target_id")
    driver.press("Enter")
    assert links(driver) == [("1", "2", 3), ("2", "3", 4)]


def test_one_doubt_after_another_is_asked_about(driver, tmp_path):
    (file := tmp_path / "roads.csv").write_text("from;to;toll;delay\nA;B;1.200;1\nB;C;950;2\n")
    driver.drop(file)
    for answer in ("Weight: toll", "The “.” marks: Thousands"):
        driver.click(answer)
        driver.press("Enter")
    assert links(driver) == [("A", "B", 1200), ("B", "C", 950)]


def test_what_was_inferred_is_said_in_the_window(driver):
    driver.drop(FILES / "weight-heading.csv")
    assert "travel_time" in driver.app.notice


def test_labels_are_the_names_and_north_is_up():
    names = open_match(FILES / "names.graphml", WINDOW_GAMES).match.state.drawing.places
    assert {"Ash", "Birch"} <= set(names)
    places = open_match(FILES / "north-up.graphml", WINDOW_GAMES).match.state.drawing.places
    assert places["North"][1] < places["South"][1]
    assert places["East"][0] > places["South"][0]


def test_a_save_with_two_spellings_of_one_name_opens_whole():
    names = open_match(FILES / "two-cafes.frontier", WINDOW_GAMES).match.state.drawing.places
    assert {"Caf\u00e9", "Cafe\u0301"} <= set(names)


def test_a_trace_ends_at_its_goal_and_may_hold_infinity(driver):
    driver.drop(FILES / "goal.trace.yaml")
    assert driver.scene.match.trace.cost == 4
    driver.drop(FILES / "infinite-f.trace.yaml")
    assert not driver.app.dialogs


def save_as(driver, path):
    driver.press("Ctrl+S", "Ctrl+A")
    driver.type(str(path))
    driver.press("Enter")


@pytest.mark.parametrize("name", ["names.graphml", "count-line.txt", "weight-heading.csv"])
def test_saving_over_an_opened_file_never_changes_its_format(driver, tmp_path, name):
    file = Path(shutil.copy(FILES / name, tmp_path))
    driver.drop(file)
    save_as(driver, file)
    if "Replace" in driver.names():
        driver.click("Replace")
    driver.until(lambda: hasattr(driver.app.dialogs[-1], "words"), step=0)
    assert file.read_bytes() == (FILES / name).read_bytes()


@pytest.mark.parametrize(
    ("typed", "written"), [("round 1.2", "round 1.2.frontier"), ("a.json", "a.trace.json")]
)
def test_a_name_gets_its_whole_suffix(driver, tmp_path, typed, written):
    driver.drop(FILES.parents[1] / "samples" / "graph-edited-2.frontier")
    driver.settle()
    save_as(driver, tmp_path / typed)
    driver.until((tmp_path / written).exists, step=0, timeout=10)
