"""Time the loading of a million random edges among 300,000 vertices, in each format that fits.

python -m benchmarks.graph_files
"""

import random
import time

from solvers.graph import load_graph

EDGES = 1_000_000
VERTICES = 300_000
LAYOUTS = {
    "colon": ("", "%d:%d:%d\n", ""),
    "csv": ("source,target,weight\n", "%d,%d,%d\n", ""),
    "edgelist": ("", "%d %d {'weight': %d}\n", ""),
    "dot": ("graph {\n", "%d -- %d [label=%d];\n", "}\n"),
    "dimacs": (f"p sp {VERTICES} {EDGES}\n", "a %d %d %d\n", ""),
}


def main() -> None:
    for format, (head, line, tail) in LAYOUTS.items():
        pick = random.Random(1).randint
        lines = (line % (pick(1, VERTICES), pick(1, VERTICES), pick(1, 99)) for _ in range(EDGES))
        text = head + "".join(lines) + tail
        start = time.process_time()
        load_graph(text, format)
        print(f"{format}: {time.process_time() - start:.1f} s")


if __name__ == "__main__":
    main()
