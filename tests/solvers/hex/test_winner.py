"""The two tests of who has won a full board, step by step, against networkx."""

import random

import networkx as nx

from solvers.hex import Position, Stone
from solvers.hex.flat import random_fill
from solvers.hex.winner.by_path_search import path_search_steps
from solvers.hex.winner.by_union_find import union_find_steps
from solvers.hex.winner.step import NORTH, SOUTH, root_of


def graph_of(position):
    stones = position.cells(Stone.BLACK)
    graph = nx.Graph()
    graph.add_nodes_from([NORTH, SOUTH, *stones])
    for x, y in stones:
        ends = [(x + 1, y), (x, y + 1), (x - 1, y + 1)]
        graph.add_edges_from(((x, y), end) for end in ends if end in stones)
        edges = [NORTH] * (y == 0) + [SOUTH] * (y == position.size - 1)
        graph.add_edges_from(((x, y), edge) for edge in edges)
    return graph


def test_both_find_the_winner_and_each_set_is_what_has_been_joined():
    winners = set()
    for seed in range(30):
        position = random_fill(Position.empty(3 + seed % 6), (1, 1), random.Random(seed))
        graph = graph_of(position)
        winner = Stone.BLACK if nx.has_path(graph, NORTH, SOUTH) else Stone.WHITE
        winners.add(winner)

        *unions, end = union_find_steps(position)
        joined = nx.Graph()
        for step in unions:
            joined.add_nodes_from(step.seen)
            if len(step.picked) == 2:
                assert graph.has_edge(*step.picked)
                assert ("already" in step.words) == nx.has_path(joined, *step.picked)
                joined.add_edge(*step.picked)
            roots = [
                {root_of(v, step.parents) for v in part} for part in nx.connected_components(joined)
            ]
            assert all(len(each) == 1 for each in roots) and len(set().union(*roots)) == len(roots)

        last = path_search_steps(position)[-1]
        assert end.winner is last.winner is winner
        assert all(f"{winner.name.title()} has won" in step.words for step in (end, last))
        if winner is Stone.BLACK:
            assert nx.is_path(graph, [NORTH, *last.chain, SOUTH])
            assert len(last.chain) + 1 == nx.shortest_path_length(graph, NORTH, SOUTH)
        else:
            assert set(last.seen) == nx.node_connected_component(graph, NORTH)
    assert len(winners) == 2
