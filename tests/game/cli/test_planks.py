import json

import pytest

LEVEL = {
    "width": 5,
    "height": 3,
    "stumps": [[0, 1], [2, 1], [4, 1], [1, 0], [1, 2]],
    "planks": [[[2, 1], [0, 1]]],
    "start": [0, 1],
    "goal": [4, 1],
}
ACTIONS = [["walk", [2, 1]], ["lift", [0, 1]], ["lay", [4, 1]], ["walk", [4, 1]]]


def solve(frontier, *options, **changes):
    return frontier("planks", "solve", "-", "--json", *options, stdin=json.dumps(LEVEL | changes))


def test_solve_reads_a_level_as_people_save_it(frontier, as_saved):
    found = frontier(
        "planks", "solve", "-", "--json", stdin=as_saved(json.dumps(LEVEL, indent=1))
    ).json
    assert (found["actions"], found["moves"], found["steps"], found["expanded"]) == (
        ACTIONS,
        1,
        4,
        1,
    )


@pytest.mark.parametrize("changes", [{"goal": [1, 0]}, {"planks": []}, {"start": [1, 2]}])
def test_no_solution_is_status_1(frontier, changes):
    ran = solve(frontier, **changes)
    assert (ran.status, ran.json["actions"], ran.json["moves"], ran.json["steps"]) == (
        1,
        None,
        None,
        None,
    )


def test_a_walker_on_the_goal_needs_no_actions(frontier):
    assert solve(frontier, "--cost", "steps", goal=[0, 1]).json["actions"] == []


def test_the_state_limit_is_not_reported_as_no_solution(frontier):
    solve(frontier, "--max-states", 1).refused("limit")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"planks": [[[0, 1], [1, 0]]]}, "diagonally"),
        ({"planks": [[[0, 1], [2, 1]], [[2, 1], [0, 1]]]}, "overlap"),
        ({"planks": [[[0, 1], [2, 1]], [[1, 0], [1, 2]]]}, "cross"),
        ({"planks": [[[0, 1], [4, 1]]]}, "over a stump"),
        ({"planks": [[[0, 1], [1, 1]]]}, "stump at each end"),
        ({"width": 4}, "off the 4x3 board"),
        ({"width": 10**9}, "limit"),
        ({"planks": [[[0, 1], [2, 1]]] * 13}, "limit"),
        ({"goal": [3, 1]}, "goal"),
        ({"start": [0.5, 1]}, "start"),
        ({"version": 2}, "newer"),
    ],
)
def test_bad_levels_are_refused(frontier, changes, cause):
    solve(frontier, **changes).refused("standard input", cause)


def test_check_tells_right_from_wrong_from_malformed(frontier, tmp_path):
    (tmp_path / "level.json").write_text(json.dumps(LEVEL))

    def check(actions):
        return frontier("planks", "check", tmp_path / "level.json", "-", stdin=json.dumps(actions))

    assert check(ACTIONS).status == check(solve(frontier).json).status == 0
    assert (check(ACTIONS[:3]).status, check(ACTIONS[1:]).status) == (1, 1)
    assert "action 1" in check(ACTIONS[1:]).out
    check([["jump", [4, 1]]]).refused("action 1", "jump")
    check([["walk"]]).refused("action 1")


def test_new_levels_follow_their_seed_and_are_as_hard_as_asked(frontier):
    command = "planks", "new", "--size", "6x7", "--planks", 3, "--min-moves", 9, "--seed", 2
    level = frontier(*command).json
    assert level == frontier(*command).json
    assert (level["width"], level["height"], len(level["planks"])) == (6, 7, 3)
    assert solve(frontier, **level).json["moves"] >= 9


def test_a_new_level_names_the_seed_that_makes_it_again(frontier):
    made = frontier("planks", "new", "--size", "4x4", "--min-moves", 1, "--json").json
    again = frontier("planks", "new", "--size", "4x4", "--min-moves", 1, "--seed", made.pop("seed"))
    assert again.json == made


def test_files_that_cannot_be_meant_are_refused_before_any_work(frontier, tmp_path):
    frontier("planks", "check", "-", "-").refused("standard input")
    frontier("planks", "new", "-o", "").refused("empty")
    frontier("planks", "new", "--min-moves", 999, "-o", tmp_path / "no" / "a").refused("folder")
