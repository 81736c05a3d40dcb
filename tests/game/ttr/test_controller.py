"""The game and the companion, without pixels."""

import pytest

from game.shell.sounds import Sound
from game.ttr.companion.controller import CompanionController
from game.ttr.companion.match import CompanionMatch
from game.ttr.controller import TtrController
from game.ttr.jobs import Tab
from game.ttr.match import Seat, Setup, TtrMatch, study_of
from solvers import Limit, ttr
from tests.game.ttr.scene_helpers import failing
from tests.solvers.ttr.tables import USA, L, route, table

YOU, BASIL = Seat("You", "teal", None), Seat("Basil", "navy", None)
ADA = Seat("Ada", "wine", ttr.Level.EASY)
SANTA_FE, OMAHA = route("Denver", "Santa Fe"), route("Denver", "Omaha")


@pytest.fixture(autouse=True)
def short_simulations(monkeypatch):
    monkeypatch.setattr("game.ttr.jobs._SEARCH_LIMIT", Limit(playouts=50))


def start(host, other=ADA, **options):
    return host.control(TtrController, TtrMatch(Setup((YOU, other), 1, **options)))


def companion(host):
    return host.control(CompanionController, CompanionMatch(Setup((YOU, BASIL), 0, companion=True)))


def keep(game, count=2):
    game.attempt(ttr.Keep(game.view.offered[:count]))


def test_finished_advice_is_kept_on_its_node_and_unfinished_advice_is_not(host):
    game = start(host)
    jobs, first = game.jobs, game.match.node
    jobs.toggle()
    host.until(lambda: jobs.hints)
    assert jobs.simulation.work
    assert not study_of(first).advice
    host.until(lambda: jobs.simulation.done)
    advice = jobs.advice
    assert advice.rollouts
    keep(game)
    assert not jobs.hints
    game.undo()
    assert jobs.hints is advice.moves
    assert not host.worker.busy


def test_one_seat_is_never_shown_the_advice_of_another(host):
    bots = ADA, Seat("Cleo", "navy", ttr.Level.EASY)
    game = host.control(TtrController, TtrMatch(Setup(bots, 1)))
    game.paused = True
    game.jobs.toggle()
    host.until(lambda: game.jobs.simulation.done)
    game.show_seat(1)
    game.jobs.toggle()
    assert (game.jobs.advice, game.jobs.hints) == (None, ())


def test_a_line_is_kept_and_its_name_hides_the_tickets(host):
    game = start(host)
    keep(game)
    host.until(lambda: game.acting)
    end = game.match.node
    game.undo()
    keep(game, 3)
    (left,) = game.match.other_lines()
    assert game.match.describe(game.match.start, left.move) == "Keep 2 tickets (You)"
    game.go_to(end)
    assert (len(game.view.tickets), game.acting, game.bot.work) == (2, True, None)


def test_the_bot_answers_a_move_that_is_made_again(host):
    game = start(host)
    keep(game)
    host.until(lambda: game.acting)
    game.undo()
    keep(game)
    assert (game.match.at_end, len(game.log)) == (False, 1)
    host.until(lambda: game.acting)
    assert (game.match.at_end, game.match.forked) == (True, False)


def test_a_fair_game_cannot_change_lines_past_a_revealed_card(host):
    game = start(host, free_undo=False)
    keep(game)
    left = game.match.node
    game.undo()
    keep(game, 3)
    host.until(lambda: game.acting)
    game.attempt(ttr.DrawCard())
    drawn = game.match.node
    game.go_to(left)
    assert game.match.node is drawn
    assert ("revealed" in host.notices[-1], host.sounds[-1]) == (True, Sound.REFUSAL)


def test_another_line_comes_up_behind_the_cover(host):
    game = start(host, BASIL)
    game.show_seat(0)
    keep(game)
    left = game.match.node
    game.undo()
    game.show_seat(0)
    game.go_to(left)
    assert game.covered


def test_a_bot_waits_while_a_dialog_is_open(host):
    game = start(host)
    host.asking = True
    keep(game)
    host.until(lambda: game.bot.done)
    game.update(5)
    assert game.match.cursor == 1
    host.asking = False
    game.update(0)
    assert len(host.saved.moves) == 2


def test_a_choice_of_payments_is_asked_for(host):
    match = TtrMatch(Setup((YOU, ADA), 1))
    match.node.state = table({"hand": {"red": 2, L: 1}})
    game = host.control(TtrController, match)
    game.choose(SANTA_FE)
    question = host.questions.pop()
    assert (len(question.ways), match.cursor) == (2, 0)
    question.done({"red": 2})
    assert game.view.hand == {L: 1}


def test_nothing_claims_to_be_at_work_after_a_failure(host, monkeypatch):
    for solver in ("controller.choosing", "jobs.advising", "jobs.guessing_tickets"):
        monkeypatch.setattr(f"game.ttr.{solver}", failing)
    game = start(host)
    game.jobs.toggle()
    game.jobs.tab = Tab.RIVALS
    keep(game)
    host.until(lambda: len(host.worker.failures) == 3)
    assert (game.status().words, game.status().busy) == ("Ada could not choose a move", False)
    assert (game.jobs.progress, game.shows_plan, host.worker.busy) == (None, False, False)


def test_the_companion_keeps_its_hints_and_its_lines(host):
    game = companion(host)
    game.edit_tickets(0)
    host.questions.pop().done((USA.ticket("Denver", "El Paso"),))
    game.show_seat(0)
    host.until(lambda: game.jobs.hints)
    hints = game.jobs.hints
    game.choose(SANTA_FE)
    game.undo()
    assert (game.jobs.hints, host.worker.busy) == (hints, False)
    game.show_seat(1)
    game.choose(OMAHA)
    (left,) = game.match.other_lines()
    assert game.match.describe(left.parent.state, left.move) == "You claimed Denver – Santa Fe"
    game.go_to(left)
    assert game.view.owners == {SANTA_FE: 0}
