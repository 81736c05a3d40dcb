"""The built-in levels of the maze."""

import json
from functools import cache
from typing import NamedTuple

import assets
from solvers.maze.formats import parse_maze
from solvers.maze.shots.solver import Puzzle

FILE = assets.ROOT / "maze" / "levels.json"


class BuiltInLevel(NamedTuple):
    name: str
    pack: str
    puzzle: Puzzle
    best: int  # the least cost
    tip: str  # a sentence on what it teaches, if anything


@cache
def built_in_levels() -> tuple[BuiltInLevel, ...]:
    """Return the levels that come with Frontier, in the order in which they are played."""
    levels = []
    for row in json.loads(FILE.read_text("utf-8"))["levels"]:
        puzzle = Puzzle(parse_maze("\n".join(row["rows"])), row["shots"])
        levels.append(BuiltInLevel(row["name"], row["pack"], puzzle, row["best"], row["tip"]))
    return tuple(levels)
