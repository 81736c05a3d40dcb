"""What is said about a move, against brute force."""

import random
import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product

import pytest

from solvers.hex import Place, Position, SetUp, Stone, cell_named, name_of
from solvers.hex.ideas.edges import edges_of, reaches
from solvers.hex.ideas.faults import fault_of, punishment
from solvers.hex.ideas.idea import IdeaKind, Placement
from solvers.hex.ideas.ladders import ladder_from
from solvers.hex.ideas.reasons import ideas_of, reason_for
from solvers.hex.ideas.threats import fork
from tests.solvers.hex.oracle import random_position, winning_moves


def board(size, black, white, to_move=Stone.BLACK):
    sides = (Stone.BLACK, black), (Stone.WHITE, white)
    stones = tuple(Place(c, cell_named(name)) for c, names in sides for name in names.split())
    return Position.empty(size).play(SetUp(stones, to_move))


def gets_to(position, stone, goal, moving):
    """Whether a stone can be joined to a cell that is a `goal`, without going through an edge."""
    stride = position.size + 1  # a set of cells has a bit for each, and a spare one between rows

    def bits(cells):
        return sum(1 << y * stride + x for x, y in cells)

    start, goals = bits([stone]), bits(filter(goal, product(range(position.size), repeat=2)))

    @cache
    def joined(cells):
        chain, before = start, 0
        while chain != before:
            before = chain
            for step in (1, stride - 1, stride):
                chain |= (chain << step | chain >> step) & cells
        return bool(chain & goals)

    @cache
    def wins(mine, empty, moving):
        if joined(mine) or not joined(mine | empty):
            return joined(mine)
        moves = [cell for cell in empty_cells if cell & empty]
        if moving:
            return any(wins(mine | cell, empty ^ cell, False) for cell in moves)
        return all(wins(mine, empty ^ cell, True) for cell in moves)

    empty_cells = [bits([cell]) for cell in position.cells(Stone.EMPTY)]
    return wins(bits(position.cells(position[stone])), sum(empty_cells), moving)


def on_edge(name, size):
    axis, line = {"top": (1, 0), "bottom": (1, -1), "left": (0, 0), "right": (0, -1)}[name]
    return lambda cell: cell[axis] == line % size


def test_the_solver_of_one_edge_proves_nothing_false_and_finds_most_links():
    found = Counter()
    for seed in range(60):
        position = random_position(seed, 5, 8)
        stone = next(cell for cell in product((2, 1, 3), repeat=2) if position[cell])
        for edge in edges_of(position[stone], 5):
            area = Position.empty(5).cells(Stone.EMPTY)
            proved = reaches(position, stone, edge, area, position.to_move)
            goal = on_edge(str(edge).removeprefix("the "), 5)
            true = gets_to(position, stone, goal, position.to_move is position[stone])
            found[bool(proved), true] += 1
    assert not found[True, False] and found[True, True] > 3 * found[False, True]


def test_every_claim_about_threats_and_links_is_true():
    seen = Counter()
    for seed in range(70):
        position = random_position(seed, 5, 9)
        winning = winning_moves(position)
        for cell in position.cells(Stone.EMPTY):
            after = position.play(Place(position.to_move, cell))
            for kind, words, markup in ideas_of(position, cell):
                seen[kind] += 1
                if kind in (IdeaKind.WIN, IdeaKind.LINK_UP):
                    assert cell in winning
                    if words.startswith("keeps"):  # so the opponent could not have won either
                        assert not winning_moves(replace(position, to_move=after.to_move))
                elif kind is IdeaKind.MUST_PLAY:
                    assert winning <= set(markup.areas[0]) and cell in markup.areas[0]
                elif "threatens to link up" in words:
                    assert winning_moves(replace(after, to_move=position.to_move))
                    assert winning_moves(after) <= set(markup.areas[0])
                elif kind is IdeaKind.SAVE:
                    start, end = re.search("from (.*?) to (?:the )?(.*?),", words).groups()
                    goal = cell_named(end).__eq__ if end[-1].isdigit() else on_edge(end, 5)
                    assert gets_to(after, cell_named(start), goal, moving=False), (seed, cell)
    tactics = IdeaKind.LINK_UP, IdeaKind.MUST_PLAY, IdeaKind.FORCING, IdeaKind.SAVE
    assert min(seen[kind] for kind in tactics) >= 3, seen


def test_a_fork_cannot_be_kept_from_its_edge():
    forks = 0
    for seed in range(500):
        position = random_position(seed, 5, 11)
        for cell in position.cells(Stone.EMPTY):
            if idea := fork(placed := Placement(position, cell)):
                edge = re.search("ways to the (.*?),", idea.words)[1]
                assert set(idea.markup.areas[0]).isdisjoint(idea.markup.areas[1])
                assert gets_to(placed.after, cell, on_edge(edge, 5), moving=False), (seed, cell)
                forks += 1
    assert forks >= 10


def test_a_ladder_gets_through_just_when_it_is_said_to():
    chance, seen = random.Random(1), Counter()
    for _ in range(80):
        cells = chance.sample([(x, y) for x in range(2, 6) for y in range(3, 6)], 4)
        cells = [name_of(cell) for cell in cells if cell not in ((2, 4), (2, 5))]
        wall = " ".join(f"{column}{row}" for column in "acdef" for row in (1, 2, 3))
        black, white = " ".join(cells[:1]), " ".join(cells[1:3])
        position = board(6, f"b1 b2 b3 b4 b5 {black}", f"{wall} a4 a5 a6 b6 {white}")
        if ladder := ladder_from(position, cell_named("c5"), Stone.BLACK):
            through = gets_to(position.after("c5"), (2, 4), on_edge("bottom", 6), moving=False)
            assert through == bool(ladder.escape) and not (through and ladder.fails)
            seen[through] += 1
    assert min(seen[True], seen[False]) >= 5, seen


LADDER = "b1 b2 b3 b4 b5 b6 b7 b8 b9 b10", "a11 b11 c9 a10 d8 e8 f8"


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize(("stone", "escapes"), [("h10", True), ("h9", True), ("h6", False)])
def test_a_ladder_is_seen_along_every_edge_with_its_escape(stone, escapes, turned, mirrored):
    def moved(name):
        x, y = cell_named(name)
        x, y = (10 - x, 10 - y) if turned else (x, y)
        return (y, x) if mirrored else (x, y)

    attacker = Stone.WHITE if mirrored else Stone.BLACK
    sides = (attacker, f"{LADDER[0]} {stone}"), (attacker.other, LADDER[1])
    stones = tuple(Place(colour, moved(n)) for colour, names in sides for n in names.split())
    ladder = ladder_from(Position.empty().play(SetUp(stones)), moved("c10"), attacker)
    assert ladder.line[:4] == tuple(map(moved, ["c10", "c11", "d10", "d11"]))
    assert (ladder.escape, ladder.fails) == (moved(stone) if escapes else None, not escapes)


@pytest.mark.parametrize(
    ("black", "white", "move", "title", "words"),
    [
        ("f6", "a1", "e8", "Secure with e8", "It bridges to f6 and secures the bottom by an edge"),
        ("", "c6 e5", "d5", "Force with d5", "unless White answers, d6 cuts the bridge from c6 to"),
        ("f6 e8", "f7", "e7", "Answer at e7", "It saves the bridge from e8 to f6, which f7"),
        ("f6 f8", "", "f7", "Connect at f7", "It joins f6 and f8."),
        ("", "", "f2", "Secure with f2", "It secures the top by an edge template."),
        ("", "", "d8", "Play at d8", "takes an empty corner"),
        ("", "f6", "c6", "Block at c6", "White’s way from f6 to the left from a distance"),
        ("h2 g4 f6 e8", "", "d10", "Link up with d10", "whatever White does"),
        (*LADDER, "h10", "Escape at h10", "an escape for the second-row ladder along the bottom"),
    ],
)
def test_reasons(black, white, move, title, words):
    reason = reason_for(board(11, black, white), cell_named(move), lead=IdeaKind.DISTANT_BLOCK)
    assert reason.title == title
    assert words in reason.words
    assert not re.search(r"[a-s]\d", reason.clue)


def test_a_ladder_with_no_escape_is_named_as_the_fault_and_in_the_line_that_punishes():
    position, push = board(11, *LADDER), cell_named("c10")
    assert fault_of(position, push, cell_named("h10")).headline.endswith("that has no escape")
    assert fault_of(position, (5, 2), cell_named("h10")).headline.endswith("ladder escape at h10")
    words, markup = punishment(position.after("c10"), [cell_named("c11")])
    assert "White plays c11, which blocks Black’s second-row ladder along the bottom" in words
    assert markup.line[:2] == (cell_named("d10"), cell_named("d11"))


def test_a_stone_can_spoil_an_escape():
    position = board(11, f"{LADDER[0]} h10 c1", f"{LADDER[1]}", Stone.WHITE)
    kinds = {name: [i.kind for i in ideas_of(position, cell_named(name))] for name in ("f10", "j3")}
    assert IdeaKind.ESCAPE_BLOCK in kinds["f10"] and IdeaKind.ESCAPE_BLOCK not in kinds["j3"]
