"""Make the maze's levels: a few lessons that are drawn here, and the rest by a seeded search.

python -m training.levels.maze [--seed 1] [-o assets/maze/levels.json]
"""

import argparse
from pathlib import Path
from typing import Any

from solvers.jobs import finish
from solvers.maze import parse_maze, write_maze
from solvers.maze.shots.design import Recipe, designing, greedy_cost
from solvers.maze.shots.levels import FILE
from solvers.maze.shots.solver import Puzzle, solve
from training.levels import write_pack

SEED = 1
_FIRST_PACK = "The old garden"
# Each lesson's name, shots, sentence and maze.
LESSONS = (
    (
        "To the flag",
        0,
        "Walk with the arrow keys, or click along a path. The fewest steps earn three stars.",
        """
        XXXXXXXXXXX
        X.........X
        X.###.###.X
        XS..#...#GX
        X.#.###.#.X
        X.#.....#.X
        XXXXXXXXXXX
        """,
    ),
    (
        "Through the hedge",
        1,
        "Walk up to a hedge, face it, and press Shotgun. Or just click a hedge beside you.",
        """
        XXXXXXXXXXX
        X....#....X
        X.##.#.##.X
        XS...#...GX
        X.##.#.##.X
        X....#....X
        XXXXXXXXXXX
        """,
    ),
    (
        "Set in stone",
        1,
        "No shot clears stone. Find the weak spot in the wall.",
        """
        XXXXXXXXXXX
        X....#....X
        X.##.X.##.X
        XS.#.X...GX
        X.##.X.##.X
        X....X.#..X
        X.##.X.#.#X
        X.........X
        XXXXXXXXXXX
        """,
    ),
    (
        "Wet boots",
        0,
        "A puddle counts as the number of steps written on it. Some are worth wading through.",
        """
        XXXXXXXXXXXXX
        X.....#.....X
        X.###.#.###.X
        X.###.#.###.X
        XS.3.....9.GX
        X#####.####.X
        X#####......X
        XXXXXXXXXXXXX
        """,
    ),
    (
        "Hold your fire",
        1,
        "The first short cut that you see may not be the best. You have only one shot.",
        """
        XXXXXXXXXXXXX
        XS#.....#..GX
        X.#.###.#.##X
        X...#.#.#...X
        X####.#.###.X
        X.....#.#...X
        X.#####.#.##X
        X.........##X
        XXXXXXXXXXXXX
        """,
    ),
    (
        "Both barrels",
        2,
        "A thick hedge takes two shots. Together they may save more than they would apart.",
        """
        XXXXXXXXXXXXX
        XS...##....GX
        X.##.##.###.X
        X.#..##.#...X
        X.#.###.#.#XX
        X.#...X.#...X
        X.###.XXX##.X
        X...#.......X
        XXXXXXXXXXXXX
        """,
    ),
)
# For each pack: the names of its generated levels, with the recipes that they share in turn.
PACKS = {
    _FIRST_PACK: (
        ("Box border, Rose walk", Recipe(6, 4, 1, 0.35, 2, 20)),
        ("The sundial, Gardener’s gate", Recipe(6, 5, 2, 0.35, 3, 24)),
    ),
    "The orchard": (
        ("Windfall, Pippin row, Cider press", Recipe(7, 5, 2, 0.3, 4, 24)),
        ("Wasps’ corner, Russet lane, The ladder shed, Leaf mould", Recipe(8, 5, 2, 0.4, 6, 36)),
        ("Scrumping, Bonfire night, Last apple", Recipe(8, 6, 3, 0.4, 7, 28)),
    ),
    "The frozen park": (
        ("First frost, Thin ice, Holly walk", Recipe(8, 6, 2, 0.5, 9, 44)),
        ("Snowdrift, Robin’s round, Slush, The ice house", Recipe(9, 6, 3, 0.45, 10, 36)),
        ("Whiteout, Icicle arch, Midwinter", Recipe(9, 7, 3, 0.5, 12, 40)),
    ),
    "The moonlit ruins": (
        ("Owl’s gate, Ivy cloister, Glow-worms", Recipe(10, 7, 3, 0.55, 12, 40)),
        ("The dry well, Bat tower, Nightshade, Fallen nave", Recipe(10, 7, 4, 0.55, 14, 40)),
        ("The crypt, Witching hour, Heart of the maze", Recipe(11, 8, 4, 0.6, 16, 44)),
    ),
}


def generated(name: str, recipe: Recipe, seed: int) -> Puzzle:
    """Return one generated level. Its name is part of its seed, so it depends on no other."""
    return finish(designing(recipe, f"{seed} {name}"))


def _row(name: str, pack: str, puzzle: Puzzle, tip: str = "") -> dict[str, Any]:
    """Return a level as its file holds it."""
    about = {"name": name, "pack": pack, "shots": puzzle.shots, "best": solve(*puzzle).cost}
    return about | {"tip": tip, "rows": write_maze(puzzle.maze).split()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("-o", "--output", type=Path, default=FILE)
    options = parser.parse_args()
    rows = [
        _row(name, _FIRST_PACK, Puzzle(parse_maze(text), shots), tip)
        for name, shots, tip, text in LESSONS
    ]
    for pack, groups in PACKS.items():
        for names, recipe in groups:
            for name in names.split(", "):
                puzzle = generated(name, recipe, options.seed)
                rows.append(_row(name, pack, puzzle))
                print(f"{name}: best {rows[-1]['best']}, greedy {greedy_cost(puzzle):g}")
    write_pack(options.output, rows)


if __name__ == "__main__":
    main()
