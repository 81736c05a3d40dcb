"""The inputs that the features are timed on, all made from one seed."""

import json
import random
from pathlib import Path
from typing import Any, NamedTuple

from solvers import hex, lab, maze, planks, spider, ttr

_SAVE = Path(__file__).parents[2] / "tests" / "samples" / "hex-1.frontier"


class Sizes(NamedTuple):
    """How large each kind of input is. A row of the table names these in braces."""

    edges: int
    events: int
    side: int  # of a maze
    items: int  # of mazes, scenarios, positions or saves
    box: int  # the side of the spider's maze
    swamp: int
    board: int  # the side of a Hex board
    nodes: int  # in a Hex record
    players: int
    playouts: int


SMALL = Sizes(100, 100, 15, 2, 3, 5, 5, 20, 2, 100)
LARGE = Sizes(100_000, 50_000, 301, 100, 50, 16, 19, 99_000, 5, 2000)


def write_inputs(sizes: Sizes, seed: int) -> None:
    """Write a file of each kind in the current folder."""
    chance = random.Random(seed)
    vertices = sizes.edges // 4
    ends = (chance.choices(range(vertices), k=2) for _ in range(sizes.edges))
    grid = maze.shotgun(maze.new_maze(sizes.side, sizes.side, seed), seed)
    box = spider.new_maze(sizes.box, sizes.box, sizes.box, seed)
    level = planks.new_level(sizes.swamp, sizes.swamp, 3, 4, seed)
    positions = (ttr.new_game(sizes.players, seed + n).view() for n in range(sizes.items))
    lines = [json.dumps(ttr.write_position(view)) + "\n" for view in positions]
    event = "- {{type: generate, id: {0}, pId: {1}, g: {0}, f: {0}, x: 1, y: 2}}\n"
    events = (event.format(n, chance.randrange(n)) for n in range(1, sizes.events))
    texts = {
        "graph.ncol": "".join(f"v{a} v{b} {chance.randint(1, 99)}\n" for a, b in ends),
        "tree.trace.yaml": "events:\n- {type: source, id: 0, g: 0}\n" + "".join(events),
        "maze.txt": maze.write_maze(grid),
        "maze.scen": "version 1\n" + "".join(_scenario(grid, chance) for _ in lines),
        "spider.txt": spider.write_mazes([box]).decode(),
        "spider.out": f"{spider.solve(box)}\n",
        "level.json": json.dumps(planks.write_level(level)),
        "actions.json": json.dumps(
            planks.write_actions(getattr(planks.solve(level), "actions", ()))
        ),
        "record.sgf": hex_record(11, sizes.nodes, chance),
        "game.sgf": hex_record(sizes.board, 6, chance),
        "gtp.txt": f"boardsize {sizes.board}\ngenmove b\n",
        "position.json": lines[0],
        "positions.txt": "".join(lines),
        "table.json": json.dumps(_finished_table(sizes.players, seed)),
    }
    save = json.loads(_SAVE.read_bytes())
    texts |= {f"{n}.frontier": json.dumps(save | {"label": str(n)}) for n in range(sizes.items)}
    for name, text in texts.items():
        Path(name).write_text(text, "utf-8")
    lab.save_trace(lab.search(lab.MazeProblem(grid)), "maze.trace.json")


def _scenario(grid: maze.Maze, chance: random.Random) -> str:
    """Return a Moving AI scenario from the maze's start to any open cell, with its true length."""
    y, x = chance.choice(list(zip(*grid.costs().nonzero(), strict=True)))
    cost = maze.solve(grid, goal=(x, y), diagonal=True).cost
    return f"0 maze {grid.width} {grid.height} {grid.start[0]} {grid.start[1]} {x} {y} {cost}\n"


def hex_record(size: int, nodes: int, chance: random.Random) -> str:
    """Return the SGF of a game of Hex with so many random moves in all its variations."""
    cells = [hex.name_of((x, y)) for x in range(size) for y in range(size)]
    return f"(;GM[11]SZ[{size}]{_variations(nodes, cells, chance)})"


def _variations(nodes: int, empty: list[str], chance: random.Random, played: int = 0) -> str:
    """Return the SGF of a tree of so many random moves, which forks in three after every few."""
    cells = chance.sample(empty, nodes if nodes < 14 else chance.randint(1, 4))
    line = "".join(f";{'BW'[n % 2]}[{cell}]" for n, cell in enumerate(cells, played))
    empty = [cell for cell in empty if cell not in cells]
    shares = filter(None, ((nodes - len(cells) + n) // 3 for n in range(3)))
    forks = (_variations(share, empty, chance, played + len(cells)) for share in shares)
    return line + "".join(f"({fork})" for fork in forks)


def _finished_table(players: int, seed: int) -> Any:
    """Return the table at the end of a game between bots, as `ttr score` reads it."""
    state = ttr.new_game(players, seed)
    while not state.over:
        state = state.play(ttr.choose_move(state.view(), ttr.Level.EASY, seed=seed))
    views = (ttr.write_position(state.view(seat)) for seat in range(players))
    rows = [
        {"routes": view["players"][seat]["routes"], "tickets": view["tickets"]}
        for seat, view in enumerate(views)
    ]
    return {"players": rows}
