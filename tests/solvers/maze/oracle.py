"""Least costs with aimed shots, worked out from maze text with none of the solver's code."""

from itertools import combinations, pairwise

import networkx as nx


def letters_of(text):
    return {(x, y): c for y, row in enumerate(text.split()) for x, c in enumerate(row)}


def beside(cell):
    x, y = cell
    return (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)


def price(letter):
    return int(letter) if letter.isdigit() else 1


def _ends(letters):
    return (next(cell for cell in letters if letters[cell] == end) for end in "SG")


def least_by_layers(text, shots):
    """Dijkstra's search over the whole graph of cells and shots fired."""
    letters = letters_of(text)
    start, goal = _ends(letters)
    graph = nx.DiGraph()
    graph.add_node((start, 0))
    graph.add_weighted_edges_from(
        ((cell, fired), (far, fired + (letters[far] == "#")), price(letters[far]))
        for cell in letters
        if letters[cell] != "X"
        for far in beside(cell)
        if letters.get(far, "X") != "X"
        for fired in range(shots + 1 - (letters[far] == "#"))
    )
    costs = nx.single_source_dijkstra_path_length(graph, (start, 0))
    return min((cost for (cell, _), cost in costs.items() if cell == goal), default=None)


def least_by_trying_every_set(text, shots):
    """Clears every set of so many hedges in turn, and walks."""
    cells = list(text)
    hedges = [index for index, letter in enumerate(cells) if letter == "#"]
    costs = []
    for chosen in combinations(hedges, min(shots, len(hedges))):
        opened = "".join("." if index in chosen else letter for index, letter in enumerate(cells))
        costs.append(least_by_layers(opened, 0))
    return min((cost for cost in costs if cost is not None), default=None)


def replayed_cost(text, path, shot):
    """Checks that a path is a legal walk that clears just these hedges, and returns its cost."""
    letters = letters_of(text)
    path = list(map(tuple, path))
    assert [path[0], path[-1]] == list(_ends(letters))
    assert all(far in beside(cell) for cell, far in pairwise(path))
    assert "X" not in map(letters.get, path)
    assert {cell for cell in path if letters[cell] == "#"} == set(map(tuple, shot))
    return sum(price(letters[cell]) for cell in path[1:])


def random_text(rng, width, height):
    cells = rng.choices("#X.39", (6, 2, 7, 1, 1), k=width * height)
    for index, letter in zip(rng.sample(range(len(cells)), 2), "SG", strict=True):
        cells[index] = letter
    return "".join("".join(cells[y * width : (y + 1) * width]) + "\n" for y in range(height))
