import json
import random
from pathlib import Path

import pytest

from game.launch import WINDOW_GAMES
from game.shell.match import Match
from game.shell.opening import open_match
from game.shell.storage import saves
from solvers import BadInput, IllegalMove
from solvers.hex import name_of

SAMPLES = Path(__file__).parents[2] / "samples"


class Spelling(Match):
    """A state is the word so far, so the tree is a trie and a set of words is its oracle."""

    game = "spelling"

    def execute(self, state, move):
        return state + move

    def write_setup(self):
        return None

    def write_move(self, move):
        return move

    def read_move(self, state, value):
        return value

    def describe(self, state, move):
        return move

    def summary(self):
        return self.state


def nodes_of(match):
    nodes = [match.line[0]]
    for node in nodes:
        nodes += node.children
    return nodes


def reopened(saved):
    match = Spelling("")
    saves.replay(match, saves.read_save(json.loads(saves.write_save(saved))))
    return match


@pytest.mark.parametrize("seed", range(20))
def test_no_line_is_lost_by_any_undo_move_jump_or_save(seed):
    chance, match, words = random.Random(seed), Spelling(""), {"": ""}
    for _ in range(150):
        before, action = match.state, chance.randrange(8)
        if action < 3:
            match.play(letter := chance.choice("abc"))
            assert match.state == before + letter
            words.setdefault(match.state, "")
        elif action < 5:
            match.undo()
            assert match.state == before[:-1]
            if before and chance.random() < 0.3:
                match.redo()
                assert match.state == before
        elif action == 5:
            match.follow(node := chance.choice(nodes_of(match)))
            assert match.state == node.state
        elif action == 6:
            match.node.comment = words[before] = f"Über {chance.random()}"
        else:
            order, match = [n.state for n in nodes_of(match)], reopened(saves.snapshot(match))
            assert ([n.state for n in nodes_of(match)], match.state) == (order, before)
        last = match.line[-1].state
        assert [node.state for node in match.line] == [last[:n] for n in range(len(last) + 1)]
        assert match.forked == any(not last.startswith(word) for word in words)
    assert {node.state: node.comment for node in nodes_of(match)} == words


def test_a_tree_deeper_than_json_may_nest_is_saved():
    match = Spelling("")
    for _ in range(3000):
        match.play("a")
        match.play("b")
        match.undo()
    assert len(nodes_of(reopened(saves.snapshot(match)))) == 6001


def test_a_game_never_grows_past_what_a_save_may_hold(monkeypatch):
    monkeypatch.setattr("game.shell.match.MAX_MOVES", 3)
    monkeypatch.setattr(saves, "MAX_MOVES", 3)
    match = Spelling("")
    for letter in "abc":
        match.play(letter)
        match.undo()
    with pytest.raises(IllegalMove, match="at most 3 moves, with its other lines"):
        match.play("d")
    match.play("a")
    assert [node.state for node in nodes_of(reopened(saves.snapshot(match)))] == ["", *"acb"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"branches": [saves.Branch(2, ["a"])]}, "branch 1: there is no position 2"),
        ({"comments": [saves.Comment(-1, "")]}, "comments: there is no position -1"),
    ],
)
def test_a_branch_or_comment_that_hangs_from_nothing_is_refused(fields, cause):
    with pytest.raises(BadInput, match=cause):
        reopened(saves.Saved(saves.FORMAT, 2, "spelling", None, ["a"], 1, **fields))


@pytest.mark.parametrize("name", ["hex-lines-1", "hex-lines-2"])
def test_the_other_lines_of_a_hex_save_open_as_branches(name):
    match = open_match(SAMPLES / f"{name}.frontier", WINDOW_GAMES).match

    def spelled(node):
        return f"{spelled(node.parent)} {name_of(node.move.cell)}".strip() if node.parent else ""

    lines = [spelled(node) for node in nodes_of(match) if not node.children]
    assert sorted(lines) == ["a1 b2 c3", "a1 b2 e5 e4", "a1 d4 d5"]
    assert (spelled(match.line[-1]), spelled(match.node)) == ("a1 d4 d5", "a1 d4")


@pytest.mark.parametrize("name", ["graph", "hex", "maze", "planks", "spider", "ttr-usa"])
def test_in_every_game_the_old_line_can_be_gone_back_to(driver, name):
    driver.drop(SAMPLES / f"{name}-1.frontier")
    game = driver.scene.controller
    last = game.match.node
    driver.press("Ctrl+L")
    assert "Undo and make a different move" in driver.app.notice
    assert "Other lines" not in driver.names()
    places = [driver.control(tool).box for tool in ("Undo", "Redo", "New")]
    game.go_to(game.match.line[0])
    game.play(game.match.read_move(game.match.state, OTHER_FIRST_MOVES[name](game.match)))
    assert last not in game.match.line
    driver.wait(0)
    assert [driver.control(tool).box for tool in ("Undo", "Redo", "New")] == places
    assert driver.control("Other lines").box.right <= places[0].x
    driver.press("Ctrl+L")
    driver.click("Line 1")
    assert game.match.node is last


def _other_tickets(match):
    moves = map(match.write_move, match.state.view().legal_moves())
    return next(move for move in moves if move != match.line[1].written)


OTHER_FIRST_MOVES = {
    "graph": lambda match: {"start": "C"},
    "hex": lambda match: {"colour": "black", "move": "a1"},
    "maze": lambda match: {"type": "restart", "diagonal": True},
    "planks": lambda match: {"level": match.write_setup()["level"]},
    "spider": lambda match: "restart",
    "ttr-usa": _other_tickets,
}
