"""Each fact that the advice states is worked out afresh here, with networkx for the paths."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache

import networkx as nx
import pytest

from solvers import Limit, ttr
from solvers.ttr import Claim, Keep, Level, PayTunnel
from solvers.ttr.advice.opponents import race_clock
from solvers.ttr.advice.reasons.causes import cause_words
from solvers.ttr.advice.reasons.explainer import Explainer
from solvers.ttr.engine.estimates import Forecast
from solvers.ttr.engine.inputs import Figure
from solvers.ttr.engine.simulator import load_kernels
from solvers.ttr.rules.cards import COLOURS, FULL_DECK
from solvers.ttr.rules.longest_path import longest_path
from tests.solvers.ttr.tables import USA, chain, stored_position, table


@cache
def advised():
    """Return views and their advice, from games of weak bots, which often get into trouble."""
    load_kernels()
    views = [stored_position("long-way")]
    for seed, (board, players) in enumerate([("usa", 2), ("usa", 4), ("europe", 3), ("nordic", 2)]):
        state = ttr.new_game(players, seed, board)
        while not state.over:
            late = board == "nordic" and state.view().trains < 25
            if (state.turn + seed) % 5 == 0 or late or state.turns_left or state.view().offered:
                views.append(state.view())
            state = state.play(ttr.choose_move(state.view(), Level.EASY))
    return [(view, ttr.advise(view, Limit(playouts=0))) for view in views]


def graph_of(view, free, claimable=()):
    graph = nx.MultiGraph()
    graph.add_nodes_from(view.board.cities)
    graph.add_weighted_edges_from(
        [(r.a, r.b, 0) for r in free] + [(*r[:2], r.length) for r in claimable]
    )
    return graph


def trains_between(graph, a, b):
    return nx.dijkstra_path_length(graph, a, b) if nx.has_path(graph, a, b) else None


def still_open(view, seat, lost):
    closes = view.doubles_close
    return [
        r for r in view.routes_open_to(seat) if r != lost and not (closes and r[:2] == lost[:2])
    ]


def unseen(view):
    known = (Counter(p.known_cards) for seat, p in enumerate(view.players) if seat != view.seat)
    return Counter(FULL_DECK) - sum(
        known, Counter(view.hand) + Counter(view.face_up) + Counter(view.discards)
    )


def route_in(routes, name):
    return next(each for each in routes if str(each) == name)


def need_of(routes, card):
    return sum(each.length - each.ferry for each in routes if each.colour == card)


def check_completes(view, advice, move, lent, name, points):
    gained = move.route if isinstance(move, Claim) else route_in(view.owners, lent)
    before, after = graph_of(view, view.routes), graph_of(view, (*view.routes, gained))
    new = [
        t for t in view.tickets if nx.has_path(after, *t[:2]) and not nx.has_path(before, *t[:2])
    ]
    assert sum(ticket.points for ticket in new) == int(points)
    assert all(str(ticket) in name for ticket in new) or name == f"{len(new)} tickets"


def check_detour(view, advice, move, name, more):
    served = [
        t for t, path in advice.outlook.paths.items() if move.route[:2] in {r[:2] for r in path}
    ]
    (ticket,) = served if name == "that ticket" else [t for t in served if str(t) == name]
    now = graph_of(view, view.routes, view.open_routes)
    then = graph_of(view, view.routes, still_open(view, view.seat, move.route))
    assert trains_between(then, *ticket.cities) - trains_between(now, *ticket.cities) == int(more)


def check_spare(view, advice, move):
    plan = advice.outlook.build_plan
    assert not advice.give_up and not plan.to_borrow
    assert sum(each.length for each in plan.required) + move.route.length <= view.trains


def check_need(view, advice, move, count, card):
    assert (move.card, need_of(advice.campaign, card) - view.hand.get(card, 0)) == (
        card,
        int(count),
    )


def check_pays(view, advice, move, name):
    richer = {**view.hand, move.card: view.hand.get(move.card, 0) + 1}
    planned = next(r for r in advice.campaign if str(r) == name)
    assert not view.payments(planned)
    assert replace(view, hand=richer).payments(planned)


def check_share(view, advice, move, percent, kinds):
    cards = unseen(view)
    assert f"{sum(cards[kind] for kind in kinds.split(' or ')) / cards.total():.0%}" == percent


def check_longest(view, advice, move, before, after):
    lines = view.routes, (*view.routes, move.route)
    assert [longest_path(each).trains for each in lines] == [int(before), int(after)]


def check_points(view, advice, move, name, points):
    assert (route_in(advice.campaign, name) if name else move.route).points == int(points)


def check_globetrotter(view, advice, move, count, bonus, most):
    graph = graph_of(view, (*view.routes, move.route))
    assert sum(nx.has_path(graph, *ticket.cities) for ticket in view.tickets) == int(count)
    assert view.players[1 - view.seat].tickets == int(most)
    assert view.board.rules.most_tickets_bonus == int(bonus)


def short_colours(view, advice):
    return {c for c in COLOURS if need_of(advice.campaign, c) > view.hand.get(c, 0)}


def check_deck(view, advice, move, percent, wild):
    cards = unseen(view)
    kinds = short_colours(view, advice) | ({"locomotive"} if wild else set())
    assert f"{sum(cards[kind] for kind in kinds) / cards.total():.0%}" == percent
    if view.board.rules.wild_on_plain_routes:
        assert wild
    elif wild:
        assert any(route.tunnel or route.ferry for route in advice.campaign)


def check_none_face_up(view, advice, move):
    assert short_colours(view, advice).isdisjoint(view.face_up)


def check_reserve(view, advice, move, name):
    clocks = [turns for seat, turns in enumerate(advice.clock) if seat != view.seat and turns]
    lacking = route_in(view.open_routes, name).length - view.hand.get(move.card, 0)
    assert lacking <= min(clocks)


def check_counts_every_ticket(view, advice, move):
    assert not advice.give_up


def check_gives_up(view, advice, move):
    assert advice.give_up


def check_hurry(view, advice, move):
    if isinstance(move, ttr.TakeCard) and move.card != "locomotive":
        required = advice.outlook.build_plan.required
        assert any(route.colour in (move.card, "grey") for route in required)


def check_waits(view, advice, move, card):
    assert need_of(advice.campaign, card) > view.hand.get(card, 0)
    assert (card in view.face_up, view.phase) == (True, ttr.Phase.TURN)


def check_lacks(view, advice, move, count, card):
    assert need_of(advice.outlook.build_plan.required, card) - view.hand.get(card, 0) == int(count)


def check_clock(view, advice, move, sure):
    clocks = [turns for seat, turns in enumerate(advice.clock) if seat != view.seat and turns]
    assert int(sure) == min(clocks) + 1


def check_claims(view, advice, move, wait, sure, work):
    plan = advice.outlook.build_plan
    counts = {noun: int(count) for count, noun in re.findall(r"(\d+) (claim|station)", work)}
    assert counts.get("claim", 0) <= len(plan.required)
    assert counts.get("station", 0) == len(plan.to_borrow)
    assert int(wait) + sum(counts.values()) == int(sure)


def check_shared(view, advice, move, together, apart):
    graph = graph_of(view, view.routes, view.open_routes)
    alone = [trains_between(graph, *ticket.cities) for ticket in move.tickets]
    assert max(alone) <= int(together) < sum(alone) == int(apart)


def check_long_way_points(view, advice, move, points):
    assert 0 < int(points) < sum(each.points for each in advice.outlook.build_plan.required)


def check_long_way(view, advice, move, trains):
    spent = sum(each.length for each in advice.outlook.build_plan.required)
    graph = graph_of(view, view.routes, view.open_routes)
    assert spent - int(trains) >= max(trains_between(graph, *t[:2]) for t in advice.outlook.paths)


FACTS = {
    r"the face-up (\w+) will still be there": check_waits,
    r"(\d+%) of the unseen cards are (locomotives or )?(?:such )?colours": check_deck,
    r"no colour that the plan lacks is face up": check_none_face_up,
    r"toward ([^;:]*?) \(\d+ points?\) if the plan changes": check_reserve,
    r"our tickets (?:still|leave|need (?:\d|all|both|it)|take|can)": check_counts_every_ticket,
    r"tickets left in your plan": check_gives_up,
    r"turns?, and [a-z ]* need ": check_hurry,
    rf"still needs (\d+) ({'|'.join(COLOURS)})": check_lacks,
    r"ou are sure of (?:only )?(\d+)": check_clock,
    r"for (\d+) turns at most: you are sure of (\d+) turns, and .* take (.*)": check_claims,
    r"shortest ways take (\d+) trains together, and (\d+)": check_shared,
    r"long way round for (\d+) more points": check_long_way_points,
    r"long way round because its (\d+) more": check_long_way,
    r"(\d+) completed .*? Globetrotter bonus of (\d+), .*? than (\d+)": check_globetrotter,
    r"(?:lends you (.*), which )?completes (.*?) \(worth (\d+)\)": check_completes,
    r"saves (.*?) a detour of (\d+)": check_detour,
    r"with spare trains": check_spare,
    r"You need (\d+) more (\w+) for": check_need,
    r"With it you can pay for (.*?), which": check_pays,
    r"Only (\d+%) of the unseen cards are (.*?) cards": check_share,
    r"longest path from (\d+) to (\d+)": check_longest,
    r"(?:pay for (.*), which )?scores (\d+) point": check_points,
}


@pytest.mark.parametrize("pattern", FACTS)
def test_every_stated_fact_is_true(pattern):
    checked = 0
    for view, advice in advised():
        for hint in advice.moves if not view.players[view.seat].stations else ():
            if (found := re.search(pattern, hint.why)) and not isinstance(hint.move, PayTunnel):
                FACTS[pattern](view, advice, hint.move, *found.groups())
                checked += 1
    assert checked


# What counts against a move, and a test of whether it would count against the advised move too
OBJECTIONS = {
    r"station in .* would cost": lambda move, advice: isinstance(move, ttr.BuildStation),
    r"would show the others what": lambda move, advice: isinstance(move, ttr.TakeCard),
    r"would show the others your way": lambda move, advice: isinstance(move, Claim),
    r"do not need .*, which would": lambda move, advice: (
        isinstance(move, Claim) and move.route not in advice.outlook.build_plan.required
    ),
    r"New tickets would": lambda move, advice: move == ttr.DrawTickets(),
    r"already hold the cards": lambda move, advice: isinstance(move, ttr.TakeCard | ttr.DrawCard),
    r"would start the last round": lambda move, advice: "starts the last" in advice.moves[0].why,
    r"\bbut\b|would fail": lambda move, advice: True,
}


def test_no_reason_argues_against_its_own_move_or_contradicts_another():
    hints = 0
    for _, advice in advised():
        best, *others = advice.moves
        for pattern, applies in OBJECTIONS.items():
            assert not (re.search(pattern, best.why) and applies(best.move, advice)), best.why
            assert not any(re.search(pattern, other.why) for other in others)
        everything = " ".join(hint.why for hint in advice.moves)
        if unwanted := re.search(r"No planned route lacks (\w+)", best.why):
            assert not re.search(rf"(need[^.;]*|spare) {unwanted[1]}\b", everything)
        if needless := re.search(r"do not need (.*), which would", best.why):
            claims = (each for each in others if isinstance(each.move, Claim))
            rival = next(each for each in claims if str(each.move.route) == needless[1])
            assert "on your way" not in rival.why
        assert not ("already hold the cards" in best.why and "still need" in everything)
        hints += len(advice.moves)
    assert hints > 2000


def test_an_advised_station_is_not_argued_against():
    best = ttr.advise(stored_position("station-reason"), Limit(playouts=200)).moves[0]
    assert isinstance(best.move, ttr.BuildStation)
    assert "lends you" in best.why and "would cost" not in best.why


@pytest.mark.parametrize(
    ("gains", "words"),
    [
        (
            {"TICKETS": 6, "ROUTES": 3},
            "El Paso safer, and your tickets should score about 6",
        ),
        ({"TICKETS": 2, "ROUTES": 3}, "about 3 more points from routes"),
        ({"THEIR_TICKETS": -5, "TICKETS": -9}, "cost your opponent about 5 points in tickets"),
        ({"LONGEST_PATH": 0.3, "ROUTES": 4}, "longest path from 40% to 70%"),
        ({"ENDS_GAME": 0.5, "THEIR_ROUTES": -2}, "end the game from 40% to 90%"),
        ({"ROUTES": 0.8, "TICKETS": -3}, None),
    ],
)
def test_the_reason_names_the_largest_difference_from_the_next_move(gains, words):
    ticket = USA.ticket("Denver", "El Paso")
    view = table({"tickets": (ticket,), "hand": {"red": 2}}).view()
    errors = [0.01] * len(Figure)
    ours = Forecast([0.4 + gains.get(each.name, 0) for each in Figure], errors, {ticket: 1})
    theirs = Forecast([0.4] * len(Figure), errors, {ticket: 0.7})
    facts = Explainer(view, ttr.DrawCard(), ()).facts
    said = cause_words(facts, ours, theirs, "passing")
    assert words in said if words else not said
    assert not cause_words(facts, ours._replace(errors=[9] * len(Figure)), theirs, "passing")


def test_there_is_one_plan():
    for view, advice in advised():
        move, outlook = advice.moves[0].move, advice.outlook
        assert not isinstance(move, Claim) or move.route in advice.campaign
        assert set(advice.campaign) <= set(view.open_routes)
        assert sum(each.length for each in advice.campaign) <= view.trains
        borrowed = outlook.build_plan.to_borrow + outlook.build_plan.borrowed
        network = {*view.routes, *advice.campaign, *borrowed}
        graph = graph_of(view, network)
        for ticket in view.tickets + (move.tickets if isinstance(move, Keep) else ()):
            assert nx.has_path(graph, *ticket.cities) == (ticket in outlook.paths)
            assert (ticket in advice.give_up) == (
                ticket in view.tickets and ticket not in outlook.paths
            )
        for ticket, path in outlook.paths.items():
            assert set(path) <= network
            assert nx.has_path(graph_of(view, path), *ticket.cities)


def test_a_block_costs_the_opponent_what_it_says():
    blocks = [(view, block) for view, advice in advised() for block in advice.blocks]
    for view, block in blocks:
        owned, ends = view.players[block.seat].routes, block.ticket.cities
        now = trains_between(graph_of(view, owned, view.routes_open_to(block.seat)), *ends)
        then = trains_between(
            graph_of(view, owned, still_open(view, block.seat, block.route)), *ends
        )
        assert (block.route in view.open_routes, 0.5 <= block.chance <= 1) == (True, True)
        assert (then is None and block.extra_trains == 0) or block.extra_trains == then - now > 0
    assert blocks


@pytest.mark.parametrize("seed", range(3))
def test_nobody_starts_the_last_round_sooner_than_the_clock_said(seed):
    load_kernels()
    state, said, turns = ttr.new_game(3, seed), [], [0, 0, 0]
    while not state.turns_left:
        mover, view = state.seat, state.view()
        if view.phase is ttr.Phase.TURN:
            said.append((list(turns), race_clock(view)))
            turns[mover] += 1
        state = state.play(ttr.choose_move(view))
    assert all(turns[mover] - then[mover] >= clock[mover] for then, clock in said)
    assert said[-1][1][mover] == 1


def test_a_ticket_that_is_given_up_is_named_with_the_cause():
    theirs = {"routes": chain("Charleston", "Miami", "Atlanta") + chain("Miami", "New Orleans")}
    view = table({"tickets": (USA.ticket("Boston", "Miami"),), "hand": {"red": 2}}, theirs).view()
    written = ttr.write_advice(ttr.advise(view, Limit(playouts=0)))
    assert (written["give_up"], written["give_up_why"]) == (
        [["Boston", "Miami"]],
        ["it is cut off"],
    )


def test_a_game_with_no_ticket_done_and_the_rival_nearly_out_is_not_called_won():
    advice = ttr.advise(stored_position("usa-round-29"), Limit(playouts=400))
    assert advice.moves[0].win_chance < 0.9
