"""Verdicts against independent answers: brute force, breadth-first search and final scores."""

import random
from dataclasses import replace
from functools import cache
from pathlib import Path
from unittest.mock import patch

import networkx as nx
import pytest

from game.catalogue import all_games
from game.coach.judge import Effort
from game.coach.library.index import read_match
from game.coach.totals import net, totals_by_seat
from game.coach.views.verdict_panel import luck_words
from game.hex.judge import HexJudge
from game.hex.match import Player
from game.hex.move_grader import HexMoveGrader
from game.hex.records import read_record
from game.maze.judge import MazeJudge
from game.maze.match import MazeMatch, Restart, Walk
from game.planks.judge import PlanksJudge
from game.planks.match import ActionSequence, PlanksMatch
from game.shell.storage import saves
from game.shell.verdict import Grade, Verdict
from game.spider.judge import SpiderJudge
from game.spider.match import SpiderMatch
from game.ttr.companion.entries import Edit, SetHand
from game.ttr.definition import GAME as TICKET_TO_RIDE
from game.ttr.judge import TtrJudge, TtrMoveGrader
from game.ttr.match import PlayerColour, Seat, Setup, TtrMatch
from solvers import Limit, hex, maze, planks, spider, ttr
from solvers.documents import parse_json
from solvers.hex.ideas.faults import fault_of
from solvers.jobs import finish
from solvers.ttr.advice.review import comparing, luck_of
from solvers.ttr.engine.simulator import load_kernels
from tests.game.coach.games import hex_game, reviewed
from tests.solvers.ttr.tables import USA, chain, route, table

SAMPLES = Path(__file__).parents[2] / "samples"
SHORT_SEARCH = Effort(1, 1e6)
DRAWS = ttr.DrawCard, ttr.TakeCard


@cache
def wins(position):
    empty = position.cells(hex.Stone.EMPTY)
    moves = (hex.Place(position.to_move, cell) for cell in empty)
    return not position.winner and not all(wins(position.play(move)) for move in moves)


def test_on_a_small_hex_board_a_blunder_is_just_a_move_that_throws_a_win_away():
    chance, seen = random.Random(1), set()
    for _ in range(4):
        position = hex.Position.empty(3)
        while not position.winner:
            move = hex.Place(position.to_move, chance.choice(position.cells(hex.Stone.EMPTY)))
            verdict = finish(HexMoveGrader(position, False).judging(move, SHORT_SEARCH))
            thrown = wins(position) and wins(position.play(move))
            assert verdict.grade is (Grade.BLUNDER if thrown else Grade.BEST)
            assert not thrown or not wins(position.after(verdict.best))
            position, seen = position.play(move), seen | {thrown}
    assert seen == {True, False}


def test_hex_names_a_bridge_left_to_be_cut_and_a_swap_not_taken():
    position = hex.Position.empty(5).after("c3", "b4", "d1", "d2")
    fault = fault_of(position, hex.cell_named("a1"), hex.cell_named("c2"))
    assert (fault.kind, fault.headline) == ("Missed bridges", "Your link needed saving at c2")
    opened = hex.Position.empty(5).after("c3")
    verdict = finish(
        HexMoveGrader(opened, True).judging(hex.Place(hex.Stone.WHITE, (0, 0)), SHORT_SEARCH)
    )
    assert (verdict.grade, verdict.kind) == (Grade.BLUNDER, "The swap")
    assert "swap" in verdict.best


def test_a_fair_opening_is_no_mistake_in_a_record_which_cannot_say_if_a_swap_was_allowed():
    def grade(text):
        judge = HexJudge(read_record(text))
        start, first = judge.main_line()[:2]
        return finish(judge.grader(start).judging(first.move, SHORT_SEARCH)).grade

    assert not grade("(;GM[11]SZ[11];B[a4];W[f6])").sign
    assert not grade("https://hexworld.org/board/#11c1,a4f6").sign
    assert grade("(;GM[11]SZ[11];B[a1];W[f6])").sign
    opening = hex.Place(hex.Stone.BLACK, hex.cell_named("a4"))
    assert finish(
        HexMoveGrader(hex.Position.empty(11), False).judging(opening, SHORT_SEARCH)
    ).grade.sign


def test_after_a_swap_of_sides_each_move_goes_to_the_person_who_made_it():
    moves = "B[b2];W[swap-sides];W[a1];B[b1];W[c1];B[b3]"
    judge = HexJudge(match := read_record(f"(;GM[11]SZ[3]PB[Ann]PW[Bo];{moves})"))
    line = judge.main_line()
    assert [judge.players[judge.mover(node)].name for node in line[1:]] == ["Ann", "Bo"] * 3
    assert judge.result(line[-1]) == ("Bo won as Black", (0, 1))
    assert match.player(hex.Stone.BLACK).name == "Bo"
    match.hand_over(hex.Stone.BLACK, Player("Easy", hex.Level.EASY))
    assert (match.setup.black.bot, match.setup.white.bot) == (None, "easy")


def test_a_hex_review_says_what_followed():
    judge = HexJudge(hex_game())
    first = reviewed(judge)[0]
    assert (first.verdict.grade, first.verdict.loss) == (Grade.BLUNDER, pytest.approx(1, abs=0.1))
    assert sum(judge.better_move(first).cell) == 3  # the short diagonal
    first.verdict = Verdict(Grade.BLUNDER, 1, 1, "", "", "", {"colour": "black", "move": "c2"})
    assert judge.describe_aftermath(judge.main_line(), first) == "Bo played c2 at move 2."
    first.verdict = Verdict(Grade.BLUNDER, 1, 1, "", "", "", {"colour": "black", "move": "z9"})
    assert judge.better_move(first) is None


def test_a_last_turn_that_fails_a_ticket_loses_the_whole_game():
    me = {"routes": chain("Denver", "Santa Fe"), "hand": {"red": 2}}
    me["tickets"] = (USA.ticket("Denver", "El Paso"),)
    grader = TtrMoveGrader(
        table(me, {"routes": chain("Helena", "Salt Lake City")}, turns_left=1).view()
    )
    winning = ttr.Claim(route("El Paso", "Santa Fe"), {"red": 2})
    good, bad = (finish(grader.judging(move, Effort(3, 1e6))) for move in (winning, ttr.DrawCard()))
    assert (good.grade, bad.grade, round(bad.loss, 1)) == (Grade.BEST, Grade.BLUNDER, 1)
    assert "completes Denver – El Paso" in bad.why
    steps = finish(grader.hinting(SHORT_SEARCH))
    assert (
        "El Paso" not in steps.idea and "Santa Fe" not in steps.place and "Santa Fe" in steps.move
    )


def bots_game(players, moves=1000):
    load_kernels()
    seats = tuple(
        Seat(f"P{n}", colour, None) for n, colour in zip(range(players), PlayerColour, strict=False)
    )
    match = TtrMatch(Setup(seats, 4))
    while not match.state.over and match.length < moves:
        match.play(ttr.choose_move(match.state.view(), ttr.Level.HARD))
    return match


def test_hidden_cards_never_change_a_verdict_or_a_hint():
    state = bots_game(2, 20).state
    mover, other = state.players[state.seat], state.players[1 - state.seat]
    other = replace(other, tickets=state.ticket_deck[: len(other.tickets)])
    players = (mover, other)[:: -1 if state.seat else 1]
    twin = replace(state, players=players, piles=replace(state.piles, deck=state.piles.deck[::-1]))
    graders = [TtrMoveGrader(each.view(), each) for each in (state, twin)]
    assert (
        len({repr(finish(grader.judging(ttr.DrawCard(), SHORT_SEARCH))) for grader in graders}) == 1
    )
    assert len({finish(grader.hinting(SHORT_SEARCH)) for grader in graders}) == 1


def test_a_better_move_that_can_wait_costs_only_the_wait():
    limit, savings = Limit(playouts=160), []
    for node in bots_game(2).line[-32:-20]:
        view = node.state.view()
        if view.objection(ttr.DrawCard()):
            continue
        found = finish(comparing(view, ttr.DrawCard(), limit, 0))
        with patch("solvers.ttr.advice.review._SLIGHT_LOSS", 2):
            never_made = finish(comparing(view, ttr.DrawCard(), limit, 0))
        assert found.loss == never_made.loss or not isinstance(found.best.option.move, DRAWS)
        savings.append(never_made.loss - found.loss)
    assert min(savings) == 0 < max(savings)


def test_a_turn_wasted_in_a_race_is_blamed_on_the_clock():
    path = Path(__file__).parents[2] / "data" / "ttr" / "reviewed.frontier"
    saved = saves.read_save(parse_json(path.read_text()))
    match = TICKET_TO_RIDE.read_setup(saved.setup)
    saves.replay(match, saved)
    wasted = route("Duluth", "Helena")
    node = next(each for each in match.line if getattr(each.move, "route", None) == wasted)
    grader = TtrMoveGrader(node.parent.state.view())
    verdict = finish(grader.judging(node.move, Effort(2, 1e6)))
    assert verdict.headline == "Your tickets needed all 5 of your sure turns"
    assert "You are sure of 5 turns, and your tickets need all 5." in verdict.why


def test_a_chance_and_its_luck_lead_to_the_next_chance_or_the_difference_is_named():
    drew = Verdict(Grade.BEST, 0.55, 0, "", "", "", luck=0.2)
    same, lower = (Verdict(Grade.BEST, chance, 0, "", "", "") for chance in (0.75, 0.43))
    assert luck_words(drew, same).endswith("+20%, which makes 75%.")
    assert "starts from 43%. The other −32% is" in luck_words(drew, lower)


def test_the_luck_of_a_draw_averages_zero_over_the_deck():
    state = bots_game(2, 20).state
    deck, lucks = state.piles.deck, {}
    for card in set(deck):
        rest = list(deck)
        rest.remove(card)
        dealt = replace(state, piles=replace(state.piles, deck=(card, *rest)))
        lucks[card] = luck_of(dealt, ttr.DrawCard(), 0)
    assert sum(map(lucks.get, deck)) == pytest.approx(0, abs=1e-4)
    assert lucks["locomotive"] > 0 > min(lucks.values())


@pytest.mark.parametrize("players", [2, 4])
def test_moves_and_luck_add_up_to_the_result(players):
    match, chance = bots_game(players), random.Random(players)
    for node in match.line[1:]:
        luck = chance.uniform(-0.02, 0.02)
        node.verdict = Verdict(Grade.GOOD, 0.5, chance.random() / 50, "", "", "", luck=luck)
    gains = [each.luck - each.loss for each in totals_by_seat(TtrJudge(match), match.line)]
    winners = match.state.outcome().winners
    for seat in range(players):
        assert 1 / players + net(gains, seat) == pytest.approx((seat in winners) / len(winners))


def test_the_companion_is_reviewed_as_far_as_its_entries_go():
    match = read_match((SAMPLES / "ttr-companion-2.frontier").read_bytes(), all_games())
    judge = all_games()["ttr"].judge(match)
    nodes = reviewed(judge)
    assert nodes and all(node.move.entries[0].seat == 0 and node.verdict.why for node in nodes)
    assert [own.accuracy is None for own in totals_by_seat(judge, match.line)] == [
        False,
        True,
        True,
    ]
    match.play(Edit((SetHand({"black": 1, "locomotive": 3}),), replaces=(3, 4)))
    assert not judge.decisions(match.line)


def check_detours(judge, distance, spent):
    """Each loss is what the move added to the oracle's shortest solution."""
    nodes = reviewed(judge)
    for node in nodes:
        extra = spent(node) + distance(node) - spent(node.parent) - distance(node.parent)
        assert (node.verdict.loss, bool(node.verdict.grade.sign)) == (extra, extra > 0)
        if extra:
            better = judge.match.child(node.parent, judge.better_move(node))
            assert spent(better) + distance(better) == spent(node.parent) + distance(node.parent)
    assert {node.verdict.loss > 0 for node in nodes} == {True, False}
    assert len(set(finish(judge.grader(nodes[0].parent).hinting(SHORT_SEARCH)))) == 3
    return nodes


def test_a_maze_is_reviewed_from_its_last_restart():
    match, chance = MazeMatch(maze.parse_maze("S..#.\n.#...\n...#G"), 0, ""), random.Random(2)
    grid = nx.grid_2d_graph(5, 3)
    grid.remove_nodes_from([(3, 0), (1, 1), (3, 2)])
    far = nx.shortest_path_length(grid, (4, 2))
    match.play(Walk([(1, 0)]))
    match.play(Restart(False))
    while not match.state.arrived:
        match.play(Walk([chance.choice(sorted(grid[match.state.trail.cell]))]))
    nodes = check_detours(
        MazeJudge(match), lambda n: far[n.state.trail.cell], lambda n: n.state.trail.steps
    )
    assert nodes[0].depth == 3


def test_the_spiders_extra_moves_are_found():
    match, chance = SpiderMatch(box := spider.new_maze(2, 2, 3, seed=1), ""), random.Random(3)
    graph = nx.Graph((cell, far) for cell in range(len(box)) for _, far in box.neighbours(cell))
    far = nx.shortest_path_length(graph, match.goal)
    while match.state.cell != match.goal:
        match.play("NESWUD"[chance.choice(list(box.neighbours(match.state.cell)))[0]])
    check_detours(SpiderJudge(match), lambda n: far[n.state.cell], lambda n: n.state.moves)


def test_a_plank_lifted_and_put_back_costs_a_move():
    level = planks.built_in_puzzles()[3].level
    match, actions = PlanksMatch(level), list(planks.solve(level).actions)
    lift = next(n for n, action in enumerate(actions) if action.verb is planks.Verb.LIFT)
    actions[lift:lift] = actions[lift], planks.Action(planks.Verb.LAY, actions[lift].far)
    for action in actions:
        match.play(ActionSequence((action,)))

    def distance(node):
        return planks.solve(level, node.state.state, algorithm="dijkstra").moves

    nodes = check_detours(PlanksJudge(match), distance, lambda node: node.state.moves)
    assert sum(node.verdict.loss for node in nodes) == 1


def test_a_move_passed_over_turn_after_turn_counts_once_for_accuracy():
    match = hex_game()
    for node, best in zip(match.line[1::2], ["d1", "d1", "a2", "d1"], strict=True):
        node.verdict = Verdict(Grade.BEST if best == "a2" else Grade.MISTAKE, 1, 0, "", best, "")
    assert totals_by_seat(HexJudge(match), match.line)[0].accuracy == 1 / 2
