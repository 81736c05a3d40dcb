"""How long My games takes to open, with and without its index.

    python -m benchmarks.library --games 5000

The games are copies of the samples, each with a name of its own so that no two files are alike.
Times are the processor's.
"""

import argparse
import json
import os
import tempfile
import time
from itertools import cycle
from pathlib import Path

from game.catalogue import all_games
from game.coach.library.index import indexing
from game.launch import WINDOW_GAMES
from game.shell.match import LIBRARY
from game.shell.window.loop import Window
from solvers.jobs import finish

_SAMPLES = Path(__file__).parent.parent / "tests" / "samples"
_COPIED = "ttr-usa-1", "hex-reviewed-2", "hex-1", "planks-1", "maze-1"


def time_opening() -> float:
    """Return the seconds from a click on My games to the end of its first frame."""
    app = Window(WINDOW_GAMES)
    app.frame(0)
    began = time.thread_time()
    app.start(next(game for game in WINDOW_GAMES if game.key == LIBRARY))
    app.frame(0)
    seconds = time.thread_time() - began
    app.close()
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=5000)
    count = parser.parse_args().games
    samples = [json.loads((_SAMPLES / f"{name}.frontier").read_bytes()) for name in _COPIED]
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FRONTIER_DATA_DIR"] = folder
        for number, sample in zip(range(count), cycle(samples)):
            Path(folder, f"{number}.frontier").write_text(
                json.dumps(sample | {"label": str(number)})
            )
        print(f"Opening with no index: {time_opening():.2f} s")
        began = time.process_time()
        finish(indexing(Path(folder), all_games()))
        print(f"Making the index, in the background: {time.process_time() - began:.0f} s")
        print(f"Opening with it: {time_opening():.2f} s")


if __name__ == "__main__":
    main()
