"""Make the spider's boxes: a few lessons that are laid out here, Abbott's, and a seeded rest.

python -m training.levels.spider [--seed 1] [-o assets/spider/levels.json]
"""

import argparse
import math
from itertools import chain
from pathlib import Path

import numpy as np

from solvers.jobs import finish
from solvers.spider import Maze, built_in_mazes, solve, write_mazes
from solvers.spider.levels import FILE, designing, difficulty, open_passage
from solvers.spider.maze import LETTERS, Place
from training.levels import write_pack

SEED = 1
_TRIES = 80  # changes that are tried for more false leads
_ABBOTT = "Robert Abbott made this maze, for his book Mad Mazes."
# Each lesson's name, sentence, size and drain, and then its passages as walks from the drain.
# The first walk ends at the spout.
LESSONS: tuple[tuple[str, str, Place, Place, str], ...] = (
    (
        "The first ladder",
        "Walk with the arrow keys. Click a ladder to climb it, or stand on it and press U.",
        (2, 3, 3),
        (0, 2, 0),
        "EENUWNE NNEE NNES EENUSWWNN",
    ),
    (
        "Two ladders",
        "Not every ladder leads on. Click a level on the left to see what is up there.",
        (2, 3, 3),
        (0, 2, 0),
        "EENNUWW NUS NUES NUEES NNES",
    ),
    (
        "Down the hole",
        "A wall can be passed from below. Click a hole to drop, or stand on it and press D.",
        (2, 3, 3),
        (0, 2, 0),
        "UNEDENUWW EE UEEN UNEDNWS",
    ),
    (
        "So near",
        "The spout is just beyond a wall. Work backward from it: how is its room entered?",
        (3, 3, 3),
        (0, 2, 0),
        "UUEEDNNUW UUNN UUNE UUEEN UNNE UE UNE EEN NNEE NE",
    ),
)
# For each later box, in order: its name, its size, and how many descents it forces.
BOXES: tuple[tuple[str, Place, int], ...] = (
    ("Drizzle", (3, 3, 3), 1),
    ("The gutter", (3, 4, 4), 1),
    ("Rain butt", (3, 3, 3), 2),
    ("Cobwebs", (3, 4, 4), 2),
    ("Under the eaves", (4, 3, 3), 2),
    ("Downpipe", (4, 4, 4), 2),
    ("Second thoughts", (3, 3, 3), 3),
    ("The cellar", (3, 4, 4), 3),
    ("Trapdoor", (4, 4, 4), 3),
    ("Washed out", (4, 3, 3), 4),
    ("Silk road", (3, 4, 4), 4),
    ("Yo-yo", (4, 4, 4), 4),
    ("Loose slate", (3, 4, 4), 5),
    ("Back stairs", (4, 4, 4), 5),
    ("Cloudburst", (5, 4, 4), 5),
    ("Snakes and ladders", (4, 4, 4), 6),
    ("The long drop", (5, 4, 4), 6),
    ("Switchback", (4, 4, 4), 7),
    ("Tangle", (4, 5, 5), 7),
    ("Eight legs", (4, 4, 4), 8),
    ("Thunderhead", (5, 4, 4), 9),
    ("Corkscrew", (4, 5, 5), 10),
    ("The belfry", (5, 4, 4), 11),
    ("Monsoon", (5, 5, 5), 12),
    ("Out came the sun", (5, 5, 5), 15),
)
PACKS = ("Up the spout", "Down before up", "Round and round")
_BOXES_IN_A_PACK = 10


def generated(name: str, size: Place, descents: int, seed: int) -> Maze:
    """Return one generated box. Its name is part of its seed, so it depends on no other."""
    return finish(designing(size, descents, _TRIES, f"{seed} {name}"))


def _laid_out(size: Place, start: Place, walks: str) -> Maze:
    """Return the box whose only passages are these walks from the drain."""
    box = Maze(size, start, start, np.zeros(math.prod(size), np.uint8))
    ends = []
    for walk in walks.split():
        cell = box.cell(start)
        for letter in walk:
            cell = open_passage(box, cell, LETTERS.index(letter))
        ends.append(box.place(cell))
    return Maze(size, start, ends[0], box.exits)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("-o", "--output", type=Path, default=FILE)
    options = parser.parse_args()
    lessons = [(name, tip, _laid_out(size, at, walks)) for name, tip, size, at, walks in LESSONS]
    graded = [(name, "", generated(name, size, down, options.seed)) for name, size, down in BOXES]
    graded.append(("Abbott’s maze", _ABBOTT, built_in_mazes()["Abbott’s maze"]))
    graded.sort(key=lambda box: difficulty(box[2]))
    rows = []
    for index, (name, tip, maze) in enumerate(chain(lessons, graded)):
        best = len(solve(maze) or "")
        print(f"{name}: best {best}, {difficulty(maze)}")
        row = {"name": name, "pack": PACKS[index // _BOXES_IN_A_PACK], "best": best, "tip": tip}
        rows.append(row | {"text": write_mazes([maze]).decode()})
    write_pack(options.output, rows)


if __name__ == "__main__":
    main()
