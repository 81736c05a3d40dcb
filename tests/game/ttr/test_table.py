"""The race clock, the marks of last turns, the celebration and the final scoring."""

import random
from dataclasses import replace

import msgspec
import pytest

from game.ttr.controller import TtrController
from game.ttr.definition import GAME as TICKET_TO_RIDE
from game.ttr.final_scoring import FinalScoring, StepKind
from game.ttr.match import PlayerColour, Seat, Setup, TtrMatch, study_of
from game.ttr.views.board.current_marks import marks_of
from game.ttr.views.panels.parts import Hover
from game.ui import text
from solvers import Limit, ttr
from solvers.ttr.advice.plan_details import plan_after
from solvers.ttr.advice.race import TurnKind, race_of
from tests.solvers.ttr.tables import USA, chain, route, table

NAMES = "Wolfgang Amadeus", "Maximiliane Wemb", "Bartholomew Mumm", "Cleopatra Selene", "Gwendolyn"
SEATS = [
    Seat(name, colour, ttr.Level.EASY) for name, colour in zip(NAMES, PlayerColour, strict=True)
]
SEATS[0] = Seat(NAMES[0], PlayerColour.BLUE, None)
TICKET, EL_PASO = USA.ticket("Denver", "El Paso"), route("El Paso", "Santa Fe")
NEARLY = {"routes": chain("Denver", "Santa Fe"), "tickets": (TICKET,), "hand": {"red": 2}}


def match_at(*players, **rest):
    match = TtrMatch(Setup(tuple(SEATS[: max(2, len(players))]), 1))
    match.node.state = table(*players, **rest)
    return match


def advised(match):
    """Put the policy's advice on the match's node, so that no job is needed, and return it."""
    study_of(match.node).advice[0] = [ttr.advise(match.state.view(0), Limit(playouts=0))]
    return match


def played_at_random(name, seed, moves=1000):
    state, chance = ttr.new_game(2, seed, ttr.load_board(name)), random.Random(seed)
    while not state.over and (moves := moves - 1):
        legal = state.view().legal_moves()
        state = state.play(chance.choice([m for m in legal if isinstance(m, ttr.Claim)] or legal))
    return state


def test_the_clock_counts_the_draws_that_the_tickets_need():
    mine = {"tickets": (USA.ticket("Duluth", "Houston"),), "hand": {"red": 1}}
    view = table(mine, {}).view()
    outlook = plan_after(view, ttr.DrawCard())
    race, core = race_of(view, ttr.DrawCard(), outlook, (9, 3)), outlook.build_plan.required
    assert {turn.route for turn in race.turns if turn.essential} == set(core)
    cards = 1
    for turn in race.turns:
        cards += 2 if turn.kind is TurnKind.DRAW else -turn.route.length
        assert cards >= 0
    assert race.needed == len(core) + sum(each.length for each in core) // 2
    assert all(race.turns[number - 1].route == each for each, number in race.numbers.items())
    assert (race.rival, race.turns_assured, race.short_of_time) == (1, 4, True)
    assert len(race_of(replace(view, turns_left=2), ttr.DrawCard(), outlook, (0, 0)).turns) == 1


def test_the_second_seat_is_sure_of_one_turn_fewer_at_the_start():
    first = ttr.new_game(2, 1)
    second = first.play(ttr.Keep(first.view().offered))
    outlook = plan_after(first.view(), keep := ttr.Keep(first.view().offered))
    assert [race_of(s.view(), keep, outlook, (9, 9)).turns_assured for s in (first, second)] == [
        10,
        9,
    ]


def test_watch_shows_something_for_every_hint(host):
    mine = NEARLY | {"routes": chain("Denver", "Helena")}
    game = host.control(TtrController, advised(match_at(mine)))
    game.jobs.toggle()
    kinds = {type(hint.move): hint.move for hint in game.jobs.hints}
    assert kinds.keys() == {ttr.Claim, ttr.TakeCard, ttr.DrawCard, ttr.DrawTickets}
    game.jobs.watch_hint()
    for move in kinds.values():
        game.jobs.pick_hint(move)
        before = marks_of(game, Hover())
        game.playback.advance(60)
        after = marks_of(game, Hover())
        assert (
            bool(before.best | before.hinted_tickets),
            bool(after.best | after.hinted_tickets),
        ) == (False, True)
        assert bool(after.hinted_tickets) == isinstance(move, ttr.DrawTickets)


def test_last_turns_stay_marked_until_the_turn_is_over(host):
    match = match_at({}, {"hand": {"red": 2}}, {})
    draw = ttr.DrawCard()
    for move in (draw, draw, ttr.Claim(EL_PASO, {"red": 2}), draw, draw):
        match.play(move)
    game = host.control(TtrController, match)
    assert game.status().words.startswith(f"{NAMES[1]} claimed El Paso – Santa Fe for 2 points.")
    game.attempt(draw)
    assert (marks_of(game, Hover()).last, game.last_turns[2].moves) == ({EL_PASO}, (draw, draw))
    game.attempt(draw)
    assert not game.last_turns


def test_only_the_tickets_on_show_are_celebrated(host):
    theirs = {"routes": chain("Atlanta", "Raleigh", "Washington"), "hand": {"black": 2}}
    theirs["tickets"] = (USA.ticket("Atlanta", "New York"),)
    game = host.control(TtrController, match_at(NEARLY, theirs))
    game.attempt(ttr.Claim(EL_PASO, {"red": 2}))
    assert game.animation.completed == (TICKET,)
    (black,) = (r for r in USA.between("New York", "Washington") if r.colour == "black")
    game.play(ttr.Claim(black, {"black": 2}))
    assert game.animation.completed == ()


@pytest.mark.parametrize("name", ["usa-mega", "europe", "usa-big-cities"])
def test_the_final_scoring_turns_every_ticket_and_adds_up_to_the_score(name):
    state = played_at_random(name, 2)
    final_scoring, steps = FinalScoring(state, state.outcome()), []
    while not final_scoring.over:
        if final_scoring.step not in steps:
            steps.append(final_scoring.step)
        totals = [score.total for score in final_scoring.scores]
        final_scoring.advance(0.5)
    assert totals == [score.total for score in state.outcome().scores]
    assert [s.ticket for s in steps if s.ticket] == [t for p in state.players for t in p.tickets]
    assert any(s.kind is StepKind.PATH for s in steps) == bool(state.board.rules.longest_path_bonus)


@pytest.mark.parametrize("still", [False, True])
def test_the_winner_is_named_after_the_final_scoring_and_a_rematch_keeps_the_seats(host, still):
    host.settings = msgspec.structs.replace(host.settings, reduced_motion=still)
    game = host.control(TtrController, match_at(NEARLY, turns_left=1))
    game.attempt(ttr.Claim(EL_PASO, {"red": 2}))
    assert ("wins" in game.status().words, any(s.ends_game for s in host.sounds)) == (still, still)
    host.until(lambda: not game.final_scoring, step=3)
    assert ("wins" in game.status().words, sum(s.ends_game for s in host.sounds)) == (True, 1)
    game.play_again(same_deal=True)
    game.play_again(same_deal=False)
    same, other = (match.setup for match in host.matches)
    assert (same, other.seats) == (game.match.setup, same.seats)


def test_nothing_is_cut_short_in_the_smallest_window(open_app, monkeypatch):
    cut, fitted = set(), text.fitted

    def spy(words, face, size, colour, width):
        if text.measure(words, face, size) > width:
            cut.add(words)
        return fitted(words, face, size, colour, width)

    driver = open_app(size=(1100, 700))
    monkeypatch.setattr(text, "fitted", spy)
    mine = {"tickets": (USA.ticket("Oklahoma City", "Sault St. Marie"), TICKET), "hand": {"red": 3}}
    match = match_at(mine, {}, {}, {"hand": {"orange": 5}}, {})
    (long,) = (r for r in USA.between("Salt Lake City", "San Francisco") if r.colour == "orange")
    for move in (*[ttr.DrawCard()] * 6, ttr.Claim(long, {"orange": 5}), *[ttr.DrawCard()] * 2):
        match.play(move)
    driver.app.play(TICKET_TO_RIDE, advised(match))
    driver.wait(0)
    driver.press("H", "W", "End", "Esc")
    driver.click("Advisor: Plan")
    match.node.state = replace(match.state, turns_left=1)
    driver.scene.controller.refresh()
    driver.press("H", "D", "D")
    for _ in range(4):
        driver.wait(0.9)
    driver.click("Skip to the result")
    assert "Rematch" in driver.names()
    assert not cut
