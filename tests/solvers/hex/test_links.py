import pytest

from solvers.hex import Place, Position, SetUp, Stone, name_of
from solvers.hex.routes import name_of_end, shortest_route
from solvers.hex.virtual_connections import finding_links
from solvers.jobs import finish
from tests.solvers.hex.oracle import AROUND, random_position, winning_moves


def holds(mine, empty, start, reached):
    """Whether `start` gets to a cell that is `reached` with the opponent first, by brute force."""
    chain = [start]
    for x, y in chain:
        chain += [c for dx, dy in AROUND if (c := (x + dx, y + dy)) in mine and c not in chain]
    if any(map(reached, chain)):
        return True
    return len(empty) > 1 and all(
        any(holds(mine | {b}, empty - {a, b}, start, reached) for b in empty - {a}) for a in empty
    )


def test_every_link_and_threat_is_true():
    seen = set()
    for seed in range(60):
        position = random_position(seed, 4 + seed % 2, 9)
        links, winning = finish(finding_links(position)), winning_moves(position)
        if links.must_play:
            assert winning <= set(links.must_play)
        if links.linked:
            assert bool(winning) == (links.linked is position.to_move)
        for colour, stone, end, carrier in (*links.bridges, *links.templates):
            axis, line = int(colour is Stone.BLACK), 0 if end[1] == -1 else position.size - 1
            reached = end.__eq__ if min(end) >= 0 else lambda c, a=axis, n=line: c[a] == n
            assert holds(set(position.cells(colour)), set(carrier), stone, reached)
        seen |= {field for field, value in links._asdict().items() if value}
    assert len(seen) == 4


def test_a_route_that_needs_no_stone_wins():
    found = 0
    for seed in range(60):
        position = random_position(seed, 4 + seed % 2, 9)
        waiting = position.to_move.other
        route, plain = shortest_route(position, waiting), position.shortest_path(waiting)
        assert route.needed <= sum(not position[cell] for cell in plain)
        found += not route.needed
        assert route.needed or not winning_moves(position)
    assert found


@pytest.mark.parametrize("size", [11, 19])
def test_the_ziggurat_is_found_on_any_board(size):
    link = finish(finding_links(Position.empty(size).after("h3", "i3"))).templates[0]
    assert (name_of_end(link.end), sorted(map(name_of, link.carrier))) == (
        "the top",
        ["g1", "g2", "g3", "h1", "h2", "i1", "i2", "j1"],
    )


def test_a_threat_across_the_largest_board_is_found_among_stones_that_play_no_part():
    chain = [(13 - step, 2 + 2 * step) for step in range(8)]  # from a ziggurat to a ziggurat
    strays = [(column, row) for column in range(0, 9, 2) for row in range(0, 7, 2)]
    stones = tuple(Place(Stone.BLACK, cell) for cell in chain + strays)
    linked = Position.empty(19).play(SetUp(stones, Stone.WHITE))
    assert finish(finding_links(linked)).linked is Stone.BLACK
    walls = [Place(Stone.WHITE, (column, 8)) for column in range(19) if column != 10]
    gap = linked.play(SetUp((*walls, Place(Stone.EMPTY, (10, 8)))))
    assert (10, 8) in finish(finding_links(gap)).must_play
