"""Print a table of the time that each command and main library call takes, on two sizes of input.

    python -m benchmarks.features [WORD ...] [--seed N]

With words, only the rows that hold one of them are timed. Times are the processor's, and a
command's is that of its whole process, which Windows does not report. A peer that is not
installed is left out.
"""

import argparse
import gc
import os
import subprocess
import sys
import time
from contextlib import chdir
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from benchmarks.features.inputs import LARGE, SMALL, Sizes, write_inputs
from game.catalogue import kernel_modules
from solvers.compiling import compile_now

_MAIN = Path(__file__).parents[2] / "main.py"


class Row(NamedTuple):
    """A command's arguments or a line of Python, with what it works on and any peer's Python."""

    work: str
    input: str = ""  # with none, it is timed only once
    peer: str = ""  # which begins with the name of its package


_EDGES, _MAZE, _BOX, _SWAMP = "{edges:,} edges", "side {side}", "side {box}", "side {swamp}"
_BOARD, _RECORD, _PLAYERS = "side {board}", "{nodes:,} nodes", "{players} players"
_IGRAPH = "igraph.Graph.Read_Ncol('graph.ncol', directed=False)"
COMMANDS = [
    Row(
        "graph path graph.ncol v1 v2", _EDGES, _IGRAPH + ".get_shortest_path('v1', 'v2', 'weight')"
    ),
    Row("graph distances graph.ncol v1", _EDGES, _IGRAPH + ".distances('v1', weights='weight')"),
    Row("graph dot graph.ncol", _EDGES, _IGRAPH + ".write_dot('graph.dot')"),
    Row("maze new --size {side}x{side}", _MAZE),
    Row("maze solve maze.txt", _MAZE),
    Row("maze solve maze.txt --trace new.trace.json", _MAZE),
    Row("maze scenarios maze.txt maze.scen", "{items} scenarios"),
    Row("maze evaluate --mazes {items}", "{items} mazes"),
    Row("spider new --size {box}x{box}x{box}", _BOX),
    Row("spider solve spider.txt", _BOX),
    Row("spider check spider.txt spider.out", _BOX),
    Row("planks new --size {swamp}x{swamp} --min-moves 4", _SWAMP),
    Row("planks solve level.json", _SWAMP),
    Row("planks check level.json actions.json", _SWAMP),
    Row("hex show record.sgf", _RECORD),
    Row("hex convert record.sgf", _RECORD),
    Row("hex advise game.sgf --playouts 200", _BOARD),
    Row("hex gtp --playouts 200 < gtp.txt", _BOARD),
    Row("hex solve game.sgf --seconds 1", _BOARD),
    Row("hex swaps --size {board}", _BOARD),
    Row("ttr advise position.json --rollouts {playouts}", "{playouts:,} playouts"),
    Row("ttr bot --level hard < positions.txt", "{items} positions"),
    Row("ttr score table.json", _PLAYERS),
    Row("review record.sgf --seconds 1", _RECORD),
    Row("games", "{items} saves"),
    Row("lab check maze.trace.json", _MAZE),
    *map(Row, ["lab problems astar", "lab starter astar python", "opponents hex"]),
    *map(Row, ["maze levels", "spider levels"]),
]
CALLS = [
    Row("roads = graph.load_graph(Path('graph.ncol')).graph", _EDGES, _IGRAPH),
    Row(
        "graph.dijkstra(roads, 'v1')",
        _EDGES,
        "networkx.shortest_path_length(nx_roads, 'v1', None, 'weight')",
    ),
    Row("graph.reachable(roads, 'v1')", _EDGES, "networkx.descendants(nx_roads, 'v1')"),
    Row("grid = maze.parse_maze(text('maze.txt'))", _MAZE),
    Row("maze.solve(grid)", _MAZE),
    Row("trace = lab.search(lab.MazeProblem(grid))", _MAZE),
    Row("lab.save_trace(trace, 'new.trace.json')", _MAZE),
    Row("lab.read_trace('maze.trace.json')", _MAZE),
    Row(
        "lab.read_trace('tree.trace.yaml')",
        "{events:,} events",
        "yaml.load(text('tree.trace.yaml'), yaml.CBaseLoader)",
    ),
    Row("spider.solve(spider.parse_mazes(text('spider.txt')).mazes[0])", _BOX),
    Row("planks.solve(planks.read_level(value('level.json')))", _SWAMP),
    Row(
        "hex.convert_game(text('record.sgf'))",
        _RECORD,
        "sgfmill.sgf_grammar.parse_sgf_game(text('record.sgf').encode())",
    ),
    Row("hex.advise(hex.parse_game(text('game.sgf')).end, Limit(playouts=200))", _BOARD),
    Row("ttr.advise(ttr.read_position(value('position.json')), Limit(playouts=200))", _PLAYERS),
    Row("ttr.score(ttr.read_table(value('table.json')))", _PLAYERS),
]
_SETUP = """
import json
from contextlib import suppress
from pathlib import Path
from solvers import Limit, graph, hex, lab, maze, planks, spider, ttr
text = lambda name: Path(name).read_text("utf-8")
value = lambda name: json.loads(text(name))
import networkx, yaml
nx_roads = networkx.read_weighted_edgelist("graph.ncol")
with suppress(ImportError):
    import igraph
with suppress(ImportError):
    import sgfmill.sgf_grammar
"""


def time_process(*arguments: str | Path, stdin: str = "") -> float:
    """Return the processor time of a run of Python, with the file `stdin` as its input."""
    before = os.times()
    with Path(stdin or os.devnull).open("rb") as source:
        subprocess.run([sys.executable, *arguments], stdin=source, capture_output=True, check=True)
    after = os.times()
    return (
        after.children_user + after.children_system - before.children_user - before.children_system
    )


def time_call(code: str, names: dict[str, Any]) -> float:
    """Return the processor time of a line of Python."""
    gc.collect()  # so that no row pays for the garbage of another
    began = time.process_time()
    exec(code, names)
    return time.process_time() - began


def time_row(row: Row, sizes: Sizes, names: dict[str, Any]) -> str:
    """Return a row's cell for one size of input: its time, and any peer's."""
    if not row.input and sizes is LARGE:
        return ""
    package = row.peer.partition(".")[0]
    if row in CALLS:
        cell = f"{time_call(row.work, names):.3f}"
    else:
        command, _, stdin = row.work.format(**sizes._asdict()).partition(" < ")
        cell = f"{time_process(_MAIN, *command.split(), stdin=stdin):.2f}"
    if not (package and find_spec(package)):
        return cell
    if row in CALLS:
        return f"{cell} ({package} {time_call(row.peer, names):.3f})"
    return f"{cell} ({package} {time_process('-c', f'import {package}; {row.peer}'):.2f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", metavar="WORD")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    words = options.words or [""]
    cells: dict[Row, list[str]] = {
        row: [] for row in COMMANDS + CALLS if any(w in row.work for w in words)
    }
    for module in kernel_modules():
        compile_now(module)
    for sizes in (SMALL, LARGE):
        with TemporaryDirectory() as folder, chdir(folder):
            os.environ["FRONTIER_DATA_DIR"] = folder
            write_inputs(sizes, options.seed)
            names: dict[str, Any] = {}
            exec(_SETUP, names)
            for row in COMMANDS + CALLS:
                if row in cells:
                    cells[row].append(time_row(row, sizes, names))
                elif " = " in row.work:  # later rows use the name that it sets
                    exec(row.work, names)
    print("| Work | Small input | Seconds | Large input | Seconds |\n|---|---|---|---|---|")
    for row, (small, large) in cells.items():
        inputs = [row.input.format(**sizes._asdict()) for sizes in (SMALL, LARGE)]
        print(f"| `{row.work}` | {inputs[0]} | {small} | {inputs[1]} | {large} |")


if __name__ == "__main__":
    main()
