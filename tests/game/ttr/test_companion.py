import json
import os
import random
from collections import defaultdict
from itertools import islice
from pathlib import Path
from statistics import mean
from typing import get_args

import pytest

from game.shell.storage import saves
from game.ttr.companion import entries as e
from game.ttr.companion.controller import CompanionController
from game.ttr.companion.match import CompanionMatch
from game.ttr.companion.prompts import next_prompt
from game.ttr.definition import GAME as TICKET_TO_RIDE
from game.ttr.match import PlayerColour, Seat, Setup
from solvers import BadInput, ttr
from solvers.documents import parse_json
from solvers.ttr.engine.simulator import load_kernels
from solvers.ttr.rules.cards import subtract, total
from tests.game.ttr.companion_input import Clicks, Keyboard, Mouse, enter_game
from tests.solvers.ttr.tables import USA, L, route

ROUNDS = int(os.environ.get("COMPANION_ROUNDS", 2))  # that are entered in the window
OMAHA, SANTA_FE = route("Denver", "Omaha"), route("Denver", "Santa Fe")
DISPLAY = "red", "red", "blue", L, L

# The most that each kind of turn, and a whole round, may take on average. Every turn takes at
# least one click, so one more for each claim or each draw breaks its bound. Tunnels and ferries
# take extra clicks, and so does a choice of payments for your own claim.
MOST_CLICKS = {
    "usa-mega": {
        "their claim": 1,
        "your claim": 1.6,
        "their draw": 2,
        "your draw": 2,
        "round": 5.3,
    },
    "europe": {
        "their claim": 1.3,
        "your claim": 1.9,
        "their draw": 2,
        "your draw": 2,
        "round": 5.3,
    },
    "nordic": {
        "their claim": 1.5,
        "your claim": 1.6,
        "their draw": 2,
        "your draw": 2,
        "round": 5.8,
    },
}
# By keyboard, a claim is A and a label of one or two keys, and a face-up card is two keys.
MOST_KEYS = {"their claim": 3, "your claim": 2.9, "their draw": 4, "your draw": 4, "round": 10.5}


def new_match(board="usa"):
    seats = tuple(
        Seat(*each, None) for each in zip(("You", "Ada", "Basil"), PlayerColour, strict=False)
    )
    return CompanionMatch(Setup(seats, 0, board, companion=True))


def start(host, board="usa"):
    game = host.control(CompanionController, new_match(board))
    game.jobs.toggle()
    return game


def under_way(host, board="usa", first=1):
    """Return a companion with a hand and face-up cards entered, and seat `first` to move."""
    game = start(host, board)
    shown = (e.SetFaceUpCard(slot, card) for slot, card in enumerate(DISPLAY))
    game.enter(e.SetHand({"pink": 3, "red": 2, "blue": 2, L: 1}), *shown, e.SetTurn(first))
    return game


def medium_move(view):
    load_kernels()
    return ttr.choose_move(view, "medium")


def recorded_moves(board):
    """Return a player of one recorded game, so that the counts of clicks depend on no bot."""
    path = Path(__file__).parents[2] / "data" / "ttr" / "games-of-seed-1.json"
    moves = iter(json.loads(path.read_text())[board])
    return lambda view: ttr.read_move(next(moves), view)


def early_claim_move(view):
    """Return a claim as soon as one is likely, so that the first rounds have claims in them."""
    claims = [move for move in view.legal_moves() if isinstance(move, ttr.Claim)]
    return claims[0] if claims and total(view.hand) > 5 and not view.routes else medium_move(view)


def reopened(saved):
    """Return the match that a save gives when it is written and read again."""
    saved = saves.read_save(parse_json(saves.write_save(saved).decode()))
    match = TICKET_TO_RIDE.read_setup(saved.setup)
    saves.replay(match, saved)
    return match


def warnings_of(game):
    return [line.warning for line in game.log if line.warning]


def follow(user, board, choose, turns=None):
    """Enter a game, checking after each turn that the companion's table is the true one.

    Return the last state, and the mean clicks or keys for each kind of turn and for a round.
    They leave out the cards that replace three locomotives, which depend on luck alone.
    """
    counts = defaultdict(list)
    for turn in islice(enter_game(user, ttr.new_game(3, 1, board), choose), turns):
        state = turn.state
        table, truth = user.game.table, state.view(0)
        view = table.view
        assert (table.turn, table.turns_left) == (state.seat, state.turns_left)
        assert (view.hand, view.tickets) == (truth.hand, truth.tickets)
        assert view.ticket_deck == truth.ticket_deck
        if not state.over:
            assert view.face_up == truth.face_up and not subtract(view.discards, truth.discards)
            assert total(view.discards) + table.unknown_discards == total(truth.discards)
        assert not warnings_of(user.game)
        for seen, real, player in zip(view.players, truth.players, state.players, strict=True):
            assert [r[:4] for r in seen.routes] == [r[:4] for r in real.routes]
            assert (seen.cards, seen.tickets) == (real.cards, real.tickets)
            assert seen.stations == real.stations
            assert not subtract(seen.known_cards, player.hand)
        counts[turn.kind].append(turn.inputs - turn.reset_inputs)
    means = {kind: mean(each) for kind, each in counts.items()}
    means["round"] = len(state.players) * mean(n for each in counts.values() for n in each)
    return state, means


def over_bounds(means, bounds):
    return {kind: means[kind] for kind, most in bounds.items() if means[kind] > most}


@pytest.mark.parametrize("board", MOST_CLICKS)
def test_a_whole_game_takes_few_clicks_and_all_else_follows(host, board):
    game = start(host, board)
    state, means = follow(Clicks(game), board, recorded_moves(board))
    assert not over_bounds(means, MOST_CLICKS[board])
    assert (game.unrevealed, game.status().words) == ([1, 2], "Enter Ada’s tickets")
    for seat in (1, 2):
        game.edit_tickets(seat)
        question = host.questions.pop()
        assert question.expected == len(state.players[seat].tickets)
        question.done(state.players[seat].tickets)
    assert [s.total for s in game.outcome.scores] == [s.total for s in state.outcome().scores]
    assert reopened(host.saved).state.view == game.table.view


@pytest.mark.parametrize("user", [Mouse, Keyboard])
def test_the_window_takes_as_few(open_app, user):
    driver = open_app(size=(1100, 700))
    driver.app.play(TICKET_TO_RIDE, new_match())
    driver.wait(0)
    driver.press("H")
    state, means = follow(user(driver), "usa", turns=3 * ROUNDS + 1, choose=early_claim_move)
    assert all(player.routes for player in state.players)
    assert not over_bounds(means, MOST_CLICKS["usa-mega"] if user is Mouse else MOST_KEYS)


def test_cards_taken_face_up_are_known_until_they_may_have_been_spent(host):
    game = under_way(host)
    game.take(0, "green")
    game.take(2, "white")
    game.take(3, "black")  # a locomotive is the whole of Basil's turn
    assert [p.known_cards for p in game.view.players] == [{}, {"blue": 1, "red": 1}, {L: 1}]
    game.choose(OMAHA)
    assert (game.view.hand, game.view.discards) == ({"blue": 2, "red": 2}, {"pink": 3, L: 1})
    game.choose(route("Duluth", "Chicago"))  # three red
    assert (game.view.players[1].cards, game.view.players[1].known_cards) == (3, {"blue": 1})


def test_three_locomotives_clear_the_display_only_where_the_rules_say_so(host):
    for board, left in ("usa", 0), ("nordic", 5):
        game = under_way(host, board)
        game.take(0, L)
        assert len(game.view.face_up) == left


def test_a_grey_route_asks_for_its_colour_only_if_there_is_a_choice(host):
    game = under_way(host, first=0)
    game.choose(SANTA_FE)
    next_prompt(game).pick("blue")
    assert game.view.hand == {"pink": 3, "red": 2, L: 1}
    game.undo()
    game.choose(route("Phoenix", "Santa Fe"))
    assert game.view.hand == {"blue": 2, "red": 2, L: 1}


def test_a_missed_turn_is_passed_over_and_can_be_entered_later(host):
    game = under_way(host)
    game.show_seat(2)
    game.choose(SANTA_FE)
    assert (game.view.owners, game.view.players[1].cards, game.mover) == ({SANTA_FE: 2}, 6, 0)
    game.enter_again(game.log[-2])
    assert (game.view.owners, game.mover) == ({}, 1)
    game.choose(OMAHA)
    assert (game.view.owners, game.view.players[1].cards) == ({OMAHA: 1, SANTA_FE: 2}, 0)
    game.undo()
    assert game.view.owners == {SANTA_FE: 2}


def test_an_entry_that_cannot_be_right_says_why_and_is_mended_at_its_cause(host):
    game = under_way(host, first=0)
    game.click_hand("green")
    game.click_hand("white")  # a mistake: it was green
    game.draw()
    game.draw()
    game.choose(route("Chicago", "Saint Louis"))
    game.draw()
    game.delete(game.log[-4])
    assert warnings_of(game) == ["It was Ada’s turn."]
    game.insert_before(game.log[-3])
    game.draw()
    assert not warnings_of(game)
    game.enter_again(game.log[-5])
    for card in ("white", "white"):
        game.click_hand(card)
    assert warnings_of(game) == ["It took 1 green and 1 locomotive, and you held 1 locomotive."]
    assert "cannot be right" in host.notices[-1]
    game.enter_again(game.log[-5])
    for card in ("green", "green"):
        game.click_hand(card)
    assert (warnings_of(game), game.mover, game.view.players[1].cards) == ([], 2, 8)
    assert reopened(host.saved).state.view == game.view


def test_your_tunnel_is_put_to_the_advisor_and_the_last_can_still_be_withdrawn(host):
    game = under_way(host, "europe", first=0)
    (tunnel,) = game.match.board.between("Munchen", "Venezia")  # two blue

    def answer(key):
        next(choice for choice in next_prompt(game).choices if choice.key == key).action()

    game.enter(e.SetTurn(0, turns_left=2))
    game.choose(tunnel)
    answer("1")
    assert set(game.view.legal_moves()) == {ttr.PayTunnel({L: 1}), ttr.Withdraw()}
    answer("U")
    game.choose(tunnel)
    assert (game.view, game.table.view.owners) == (None, {tunnel: 1})
    game.toggle_scoring()
    answer("U")
    assert (game.view.owners, game.view.hand["blue"], game.table.over) == ({}, 2, True)


def test_what_cannot_be_done_at_all_is_refused(host):
    game = under_way(host)
    game.choose(route("Dallas", "Houston", 1))
    entries = game.match.cursor
    for act, cause in (
        (lambda: game.choose(route("Dallas", "Houston", 1)), "belonged to Ada already"),
        (lambda: game.choose(route("Dallas", "Houston")), "only one half of a double"),
        (lambda: game.click_hand("red"), "Basil’s turn"),
        (lambda: game.attempt(ttr.DrawCard()), "Basil’s turn"),
        (lambda: game.enter(e.SetHand({"red": 11})), "13 red cards, but the game has 12"),
    ):
        act()
        assert cause in host.notices[-1]
    assert game.match.cursor == entries


def test_free_entry_costs_no_cards_and_a_wrong_click_does_not_end_the_game(host):
    game = under_way(host, first=0)
    game.toggle_correcting()
    game.show_seat(1)
    sixes = [each for each in USA.routes if each.length == 6][:7]
    for each in (*sixes, route("Dallas", "Houston")):
        game.choose(each)
    assert (game.view.turns_left, game.view.players[1].cards, game.table.turn) == (2, 4, 0)
    game.choose(sixes[0])
    game.show_seat(2)
    game.choose(sixes[1])
    assert (game.view.turns_left, game.view.owners[sixes[1]], len(game.view.owners)) == (None, 2, 7)


@pytest.mark.parametrize("seed", range(2))
def test_any_clicks_leave_a_possible_position_and_a_save_that_opens(host, seed):
    chance = random.Random(seed)
    game = under_way(host, ["europe", "nordic"][seed % 2], first=0)
    board = game.match.board

    def answer():
        prompt = next_prompt(game)
        if prompt.pick and chance.random() < 0.7:
            prompt.pick(chance.choice(prompt.cards))
        elif prompt.choices:
            chance.choice(prompt.choices).action()

    def tickets():
        game.draw_tickets()
        if host.questions:
            host.questions.pop().done(tuple(chance.sample(board.tickets, 2)))

    actions = [
        *[answer, lambda: game.choose(chance.choice(board.routes))] * 3,
        tickets,
        game.draw,
        game.undo,
        game.toggle_correcting,
        lambda: game.take(chance.randrange(5), chance.choice([None, "red", L])),
        lambda: game.click_hand(chance.choice(["red", L])),
        lambda: game.click_station_city(chance.choice(board.cities)),
        lambda: game.show_seat(chance.randrange(3)),
        lambda: game.attempt(chance.choice(game.table.view.legal_moves())),
    ]
    for _ in range(int(os.environ.get("FUZZ_CASES", 60))):
        if game.log and not game.rewrite and chance.random() < 0.1:
            chance.choice([game.delete, game.enter_again, game.insert_before])(
                chance.choice(game.log)
            )
        chance.choice(actions)()
        ttr.read_position(ttr.write_position(game.table.view))
    assert reopened(host.saved).state.view == game.match.state.view


def test_a_save_of_format_1_opens_though_its_cards_do_not_add_up_and_goes_on(host):
    players = [
        {"routes": []},
        {"routes": [], "cards": 1, "known_cards": {"blue": 9}},
        {"routes": []},
    ]
    position = {"tickets": [["Denver", "El Paso"]], "players": players}
    saved = saves.snapshot(new_match())
    saved.moves = [{"position": position, "revealed": [[]] * 3, "tracks": [[]] * 3}]
    saved.version = saved.cursor = 1
    game = host.control(CompanionController, reopened(saved))
    assert "9 cards, but the player holds 1" in game.why_no_hints
    game.enter(e.SetCount(1, "cards", 9))
    game.choose(OMAHA)
    assert (game.why_no_hints, game.view.owners, game.mover) == (None, {OMAHA: 0}, 1)


@pytest.mark.parametrize(
    "entry",
    [
        e.DrewCard(3),
        e.DrewCard(0, "mauve"),
        e.ClaimedRoute(0, OMAHA._replace(length=1)),
        e.SetHand({"grey": 1}),
    ],
)
def test_a_save_may_name_only_what_the_table_has(entry):
    match = new_match()
    with pytest.raises(BadInput, match="no place here"):
        match.read_move(match.state, match.write_move(e.Edit((entry,))))


def test_each_kind_of_entry_keeps_the_tag_that_saves_store():
    tags = "took drew claimed tried withdrew built offered kept missed turned"
    tags += " hand shown placed sited counted holds next stood"
    assert [kind.__struct_config__.tag for kind in get_args(e.Entry)] == tags.split()


@pytest.fixture
def companion(driver):
    driver.click("New game: Ticket to Ride")
    driver.click("Options")
    driver.click("Mode: Table companion")
    driver.press("Enter", "Enter")
    return driver


def give(driver, seat, a, b):
    driver.click(f"Player {seat + 1}")
    driver.click(driver.scene.board.point_of(route(a, b)))


def enter_tickets(driver, *searches):
    driver.press("T")
    for words in searches:
        driver.type(words)
        driver.press("Enter")
    driver.press("Enter")


def test_without_cards_it_advises_on_tickets_and_then_routes(companion):
    game = companion.scene.controller
    companion.press("Space", "Space")
    enter_tickets(companion, "denver el", "nyc atl", "la seattle")
    assert (len(game.view.offered), game.view.keep_at_least) == (3, 2)
    companion.until(lambda: game.jobs.hints)
    companion.press("P")
    assert len(game.view.tickets) >= 2 and not game.view.offered
    companion.until(lambda: game.jobs.hints)
    best = game.jobs.hints[0]
    companion.press("P")
    assert (game.view.routes, game.view.hand, game.mover) == ((best.move.route,), None, 1)


def test_a_position_is_saved_in_the_format_of_advise_and_opens_again(companion, tmp_path):
    companion.press("H", "E")
    enter_tickets(companion, "denver pitt")
    give(companion, 1, "Denver", "Omaha")
    companion.click("More cards")
    for button in (1, 1, 1, 3):
        companion.click("Hand: red", button)
    companion.click("Face up 1")
    companion.press("L", "Ctrl+S")
    companion.type(str(tmp_path / "table.json"))
    companion.press("Enter")
    view = ttr.read_position(json.loads((tmp_path / "table.json").read_text()))
    assert (view.hand, view.face_up, view.players[1].cards) == ({"red": 2}, (L,), 5)
    assert view.tickets == (USA.ticket("Denver", "Pittsburgh"),)
    companion.drop(tmp_path / "table.json")
    assert companion.scene.controller.view == view


def test_tickets_go_to_the_player_who_is_named_and_can_be_moved(companion):
    game = companion.scene.controller
    companion.press("H", "E")
    give(companion, 0, "Helena", "Salt Lake City")
    give(companion, 1, "Denver", "Santa Fe")
    give(companion, 1, "El Paso", "Santa Fe")
    companion.press("F")
    assert game.status().words == "Enter your tickets"
    enter_tickets(companion, "denver el")
    assert game.status().words == "Enter Guest’s tickets"
    enter_tickets(companion, "denver el")
    assert [score.total for score in game.outcome.scores] == [4, 2 + 2 + 4 + 10]


def test_shift_d_takes_the_second_card_too_and_an_idle_key_says_so(companion):
    game = companion.scene.controller
    shown = (e.SetFaceUpCard(slot, card) for slot, card in enumerate(DISPLAY))
    game.enter(e.SetHand({"red": 4}), *shown, e.SetTurn(1))
    companion.wait(0)
    companion.press("Shift+D", "Shift+D")
    assert (game.mover, game.drawn) == (0, False)
    companion.press("Shift+Q")
    assert "enters nothing" in companion.app.notice
