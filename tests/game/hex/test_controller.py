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
    game.counsel.toggle_hints()
    host.until(lambda: game.counsel.hint.done)
    hint = game.counsel.analysis
    play(game, "a1")
    assert game.counsel.analysis is None
    game.undo()
    assert (game.counsel.analysis, host.worker.busy) == (hint, False)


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
    monkeypatch.setattr(HexMatch, "most_moves", 1)
    game = start(host, Level.BEGINNER)
    play(game, "b2")
    host.until(lambda: host.notices)
    game.update(5)
    assert host.notices == ["A game holds at most 1 moves."]
    game.toggle_editing()
    play(game, "a1")
    assert (len(host.notices), game.match.state.cells(Stone.BLACK)) == (2, [(1, 1)])
