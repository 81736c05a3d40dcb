"""The solver against a brute-force graph of every state, built here from the rules as stated."""

import random
from functools import cache
from itertools import accumulate, combinations, pairwise, product

import networkx as nx
import pytest

from solvers import IllegalMove, LimitReached
from solvers.graph import Graph, dijkstra
from solvers.jobs import finish
from solvers.planks import (
    Action,
    Algorithm,
    Cost,
    Level,
    Player,
    State,
    Verb,
    built_in_puzzles,
    estimate,
    new_level,
    read_level,
    solve,
)
from solvers.planks.compiled import CompiledSearch
from solvers.planks.kernels import heuristic
from solvers.planks.kernels.search import RUNS, STEPS
from solvers.planks.kernels.states import UNREACHABLE
from solvers.planks.rules import span
from solvers.planks.solver import solving_plainly


def covered(a, b):
    return set(product(range(a[0], b[0] + 1), range(a[1], b[1] + 1))) - {a, b}


def all_states(level):
    pairs = combinations(sorted(level.stumps), 2)
    spans = {(a, b): covered(a, b) for a, b in pairs if a[0] == b[0] or a[1] == b[1]}
    spans = {ends: inside for ends, inside in spans.items() if not inside & level.stumps}
    graph, waiting = nx.DiGraph(), [level.initial]
    graph.add_node(level.initial)
    while waiting:
        at, laid, carried = state = waiting.pop()
        for ends in (ends for ends in spans if at in ends):
            far, size, options = ends[ends[0] == at], len(spans[ends]) + 1, []
            if ends in laid:
                options = [(State(far, laid, carried), 0)]
                options += [] if carried else [(State(at, laid - {ends}, size), 0)]
            elif size == carried and not any(spans[ends] & spans[other] for other in laid):
                options = [(State(at, laid | {ends}, 0), 1)]
            for after, moves in options:
                waiting += [] if after in graph else [after]
                graph.add_edge(state, after, moves=moves, steps=1)
    return graph


@cache
def true_costs(level, graph, cost):
    goals = {state for state in graph if state.at == level.goal}
    if not goals:
        return {}
    return nx.multi_source_dijkstra_path_length(graph.reverse(copy=False), goals, weight=str(cost))


def small_levels():
    for seed in range(14):
        level = new_level(5, 5, planks=2 + seed % 3, min_moves=3 + seed % 4, seed=seed)
        yield level
        elsewhere = random.Random(seed).choice(sorted(level.stumps))
        yield Level(5, 5, level.stumps, level.planks[: 1 + seed % 4], level.start, elsewhere)


@pytest.fixture(params=["no tables", "tables"])
def tables(request, monkeypatch):
    """Levels as small as these would have none."""
    if request.param == "tables":
        monkeypatch.setattr("solvers.planks.compiled_level._PUZZLE_TO_TABLES", 1)
        monkeypatch.setattr("solvers.planks.compiled_level._MIN_BUDGET", 0)
    return request.param == "tables"


@pytest.fixture(scope="module")
def explored():
    return [(level, all_states(level)) for level in small_levels()]


@pytest.mark.parametrize(
    ("cost", "algorithm"), list(product(Cost, [Algorithm.A_STAR, Algorithm.DIJKSTRA]))
)
def test_solutions_are_optimal_from_any_position(explored, cost, algorithm):
    unsolvable = carrying = 0
    for level, graph in explored:
        best = true_costs(level, graph, cost)
        for state in [level.initial, *random.Random(1).choices(list(graph), k=8)]:
            found = solve(level, state, cost=cost, algorithm=algorithm)
            assert getattr(found, cost) == best.get(state)
            unsolvable = unsolvable + (found.actions is None)
            carrying = carrying + bool(state.carried)
            for action in found.actions or ():
                after = level.play(state, action)
                assert graph.has_edge(state, after)
                state = after
            assert found.actions is None or state.at == level.goal
    assert unsolvable and carrying


def test_the_plain_search_is_optimal_and_when_impatient_still_arrives(explored):
    longer = 0
    for level, graph in explored:
        best = true_costs(level, graph, Cost.MOVES)
        for state in [level.initial, *random.Random(1).choices(list(graph), k=8)]:
            exact, hasty = (finish(solving_plainly(level, state, n)) for n in (10**9, 1))
            assert exact.moves == best.get(state)
            assert (hasty.actions is None) == (exact.actions is None)
            longer += hasty.moves != exact.moves
            for found in (exact, hasty) if exact.actions else ():
                states = list(accumulate(found.actions, level.play, initial=state))
                assert (nx.is_path(graph, states), states[-1].at) == (True, level.goal)
    assert longer


@pytest.mark.parametrize("tables", ["tables"], indirect=True)
@pytest.mark.parametrize("cost", Cost)
def test_the_heuristic_is_admissible_and_consistent(explored, cost, tables):
    by_steps, informative = cost is Cost.STEPS, 0
    for level, graph in explored[:12]:
        starts, edges = [(level.initial, 0)], STEPS if by_steps else RUNS
        search = CompiledSearch(level, level.goal, starts, edges=edges, informed=True, max_states=9)
        compiled_level, best = search.compiled_level, true_costs(level, graph, cost)
        h = {
            state: heuristic.estimate(
                compiled_level.graph,
                search.tables,
                compiled_level.row(state, not by_steps),
                by_steps,
                compiled_level.scratch,
            )
            for state in graph
            if not state.carried
        }
        for state in (state for state in h if state in best):
            assert h[state] <= best[state]
            informative += h[state] > 2
        for state in random.Random(2).choices(list(h), k=25):
            near = nx.single_source_dijkstra_path_length(
                graph, state, 6 if by_steps else 1, str(cost)
            )
            assert all(h[state] <= way + h[other] for other, way in near.items() if other in h)
    assert informative


def test_an_estimate_is_the_searchs_own_and_shows_what_it_counts(explored, tables):
    raised, harder = 0, built_in_puzzles()[14].level
    for level, graph in [*explored[:8], (harder, all_states(harder))]:
        best = true_costs(level, graph, Cost.MOVES)
        search = CompiledSearch(
            level, level.goal, [(level.initial, 0)], informed=True, max_states=9
        )
        compiled_level = search.compiled_level
        assert solve(level).moves == best.get(level.initial)
        others = random.Random(3).choices([s for s in graph if not s.carried], k=5)
        for state in [level.initial, *others]:
            seen, row = estimate(level, state), compiled_level.row(state, True)
            h = heuristic.estimate(
                compiled_level.graph, search.tables, row, False, compiled_level.scratch
            )
            assert seen.moves == (h if h < UNREACHABLE else None)
            if state in best:
                assert seen.moves <= best[state]
                assert (seen.way[0], seen.way[-1]) == (state.at, level.goal)
                assert set(seen.gaps) == {span(*ends) for ends in pairwise(seen.way)} - state.planks
                raised += seen.moves > len(seen.gaps)
    assert bool(raised) == tables


def test_the_large_levels_take_few_states():
    levels = [built_in_puzzles()[number - 1].level for number in (34, 35, 37, 40, 42, 47)]
    assert sum(solve(level).expanded for level in levels) <= 25_000


def test_the_graph_library_gives_the_kernels_answer(explored):
    level, states = explored[4]
    costs = dijkstra(Graph(states.edges(data="moves")), level.initial)
    assert solve(level).moves == min(
        cost for state, cost in costs.items() if state.at == level.goal
    )


def test_a_plank_may_be_laid_across_the_place_that_it_came_from():
    stumps = [[0, 1], [2, 1], [0, 0], [1, 0], [1, 2]]
    planks = [[[0, 1], [2, 1]], [[0, 0], [0, 1]], [[0, 0], [1, 0]]]
    level = read_level(
        {
            "width": 3,
            "height": 3,
            "stumps": stumps,
            "planks": planks,
            "start": [0, 1],
            "goal": [1, 2],
        }
    )
    assert solve(level).moves == 1


def test_every_built_in_par_is_the_optimum_and_they_rise():
    puzzles = built_in_puzzles()
    assert len({puzzle.level for puzzle in puzzles}) >= 40
    assert [solve(p.level).moves for p in puzzles] == [p.par for p in puzzles]
    assert [p.par for p in puzzles[4:]] == sorted(p.par for p in puzzles[4:])


def test_a_search_at_its_limit_does_not_claim_that_there_is_no_solution():
    with pytest.raises(LimitReached, match="limit of 50 states"):
        solve(built_in_puzzles()[-1].level, max_states=50)


def test_the_player_plans_again_only_off_its_plan_or_after_a_reset():
    level = built_in_puzzles()[10].level
    player, state = Player(level), level.initial
    for _ in range(5):
        state = level.play(state, player.next_action(state))
    assert player.searches == 1
    player.reset()
    player.next_action(state)
    assert player.searches == 2
    player.next_action(level.initial)
    assert player.searches == 3


def test_illegal_actions_name_their_rule():
    level = built_in_puzzles()[2].level
    with pytest.raises(IllegalMove, match=r"action 3.*fit exactly"):
        level.replay(
            [Action(Verb.WALK, (1, 3)), Action(Verb.LIFT, (0, 3)), Action(Verb.LAY, (4, 3))]
        )
