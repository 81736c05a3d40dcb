from itertools import product

import pytest

from game.hex.controller import HexController
from game.hex.match import HexMatch, Player, Setup
from solvers.hex import Level, Stone, cell_named


def start(host, bot=None, size=4):
    return host.control(HexController, HexMatch(Setup(Player("You"), Player("White", bot), size)))


def play(game, *names):
    for name in names:
        game.choose(cell_named(name))


def test_a_finished_hint_is_kept_on_its_node(host):
    game = start(host)
    game.jobs.toggle_hints()
    host.until(lambda: game.jobs.hint.done)
    hint = game.jobs.analysis
    play(game, "a1")
    assert game.jobs.analysis is None
    game.undo()
    assert (game.jobs.analysis, host.worker.busy) == (hint, False)


def test_the_computer_waits_while_a_dialog_is_open(host):
    game = start(host, Level.BEGINNER)
    host.asking = True
    play(game, "b2")
    host.until(lambda: game.bot.done)
    game.update(5)
    assert game.match.cursor == 1
    host.asking = False
    game.update(0)
    assert (game.match.cursor, len(host.saved.moves)) == (2, 2)


def test_resigning_asks_first(host):
    game = start(host)
    game.ask_to_resign()
    assert not game.match.over
    host.questions.pop().action()
    assert game.status().words == "White wins by resignation"


def test_changes_in_a_row_are_one_set_up_and_leave_no_other_line(host):
    game = start(host)
    game.toggle_editing()
    play(game, "a1", "b1", "a1", "c2")
    assert (game.match.length, game.match.forked) == (1, False)
    assert game.match.state.cells(Stone.BLACK) == [(1, 0), (2, 1)]


def test_a_full_game_refuses_the_computer_once_and_an_edit_too(host, monkeypatch):
    monkeypatch.setattr(HexMatch, "max_moves", 1)
    game = start(host, Level.BEGINNER)
    play(game, "b2")
    host.until(lambda: host.notices)
    game.update(5)
    assert host.notices == ["A game holds at most 1 moves."]
    game.toggle_editing()
    play(game, "a1")
    assert (len(host.notices), game.match.state.cells(Stone.BLACK)) == (2, [(1, 1)])


def test_a_second_visit_to_the_editor_leaves_the_first_position_to_undo_to(host):
    game = start(host)
    for name in ("a1", "b1"):
        game.toggle_editing()
        play(game, name)
        game.toggle_editing()
    game.undo()
    assert game.match.state.cells(Stone.BLACK) == [(0, 0)]


@pytest.mark.parametrize("editing", [False, True])
def test_a_click_does_what_was_shown(host, editing):
    for name, brush in product(("a2", "b1"), Stone):
        setup = Setup(Player("A"), Player("B"), 4, swap=True)
        game = host.control(HexController, HexMatch(setup))
        play(game, "a2")
        game.editing, game.brush = editing, brush
        before, preview = game.match.state, game.move_at(cell_named(name))
        play(game, name)
        assert game.match.state == (before.play(preview) if preview else before)
        assert preview or (name, brush) == ("b1", Stone.EMPTY)
