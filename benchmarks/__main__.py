"""Run the benchmarks in turn, beside whichever peers are given or installed.

    python -m benchmarks [NAME ...] [--games 100] [--data FOLDER] [--ttr-bot CMD] [--hex-engine CMD]

Peers from PyPI are used if present: pyastar2d, tcod, scipy, igraph, sgfmill and open_spiel.
`--data` may hold `maze/movingai/`, `planks/levels.json`, `planks/oracle.py`,
`hex/solved_positions.json` and `hex/openings.json`. The matches take hours; name the others to
skip them. `tournament` and `ttr_chances` are run only by themselves.
"""

import argparse
import subprocess
import sys
from pathlib import Path


def commands(options: argparse.Namespace) -> dict[str, list[list[object]]]:
    """Return each benchmark's runs by its name. A run is a module here, and its arguments."""

    def given(flag: str, path: str) -> list[object]:
        """Return a flag with its file in the folder of data, or nothing if the file is missing."""
        found = options.data and (options.data / path).exists()
        return [flag, options.data / path] if found else []

    games = ["--games", options.games]
    rivals = ["hard", *([options.ttr_bot] if options.ttr_bot else [])]
    levels = given("", "planks/levels.json")[1:]
    oracle = given("--oracle", "planks/oracle.py")
    baseline = ["--baseline", options.spider_baseline] if options.spider_baseline else []
    positions = given("--positions", "hex/solved_positions.json")
    openings = given("--openings", "hex/openings.json")
    setups = [part for line in options.hex_setup for part in ("--setup", line)]
    engine = f'"{sys.executable}" main.py hex gtp --seconds 1 --threads 1'
    return {
        "window": [["window"]],
        "first-hint": [["first_hint"]],
        "features": [["features"], ["features.hex_study"]],
        "graph-files": [["graph_files"]],
        "grader": [["grader"]],
        "library": [["library"]],
        "coach": [["coach", "ttr"], ["coach", "hex"]],
        "ttr-plan": [["ttr_plan"]],
        "maze": [["maze", "--seed", 11, *given("--moving-ai", "maze/movingai")]],
        "planks": [["planks", *levels, "--only", "large", *oracle]] if levels else [],
        "spider": [["spider", *baseline]],
        "hex": [["hex_engines", *positions, *openings]],
        "hex-solver": [["hex_solver", *openings]] if openings else [],
        "ttr-matches": [
            ["ttr_match", *games, f"expert:{seconds}", rival]
            for rival in rivals
            for seconds in (0.03, 0.1, 0.3)
        ],
        "hex-matches": [["hex_match", *games, engine, options.hex_engine or "hard", *setups]],
    }


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--games", type=int, default=100, help="in each match")
    parser.add_argument("--data", type=Path, help="a folder of reference cases")
    parser.add_argument("--spider-baseline", type=Path, help="a compiled spider solver")
    parser.add_argument("--ttr-bot", help="a command that speaks the `ttr bot` protocol")
    parser.add_argument("--hex-engine", help="a command that speaks GTP")
    parser.add_argument("--hex-setup", action="append", default=[], help="a GTP line for it")
    options = parser.parse_args()
    plans = commands(options)
    failed = []
    if unknown := set(options.names) - set(plans):
        parser.error(f"there is no {', '.join(sorted(unknown))}; the names are {', '.join(plans)}")
    for name in options.names or plans:
        if not plans[name]:
            print(f"\n== {name}: skipped, for lack of its files in --data")
        for module, *arguments in plans[name]:
            print(f"\n== {module}", *arguments, flush=True)
            command = [sys.executable, "-m", f"benchmarks.{module}", *map(str, arguments)]
            if subprocess.run(command, check=False).returncode:
                failed.append(name)
    if failed:
        print(f"\nFailed: {', '.join(failed)}", file=sys.stderr)
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
