"""Learn the Hex network's weights from self-play. It needs PyTorch, which Frontier does not.

    python -m training.hex.train FOLDER --minutes 600 [--start assets/hex/network.npz]

FOLDER gets the latest weights as network.npz, a checkpoint and a log. The same command resumes a
run that was stopped or killed. It uses every core, and a GPU where there is one.
"""

import argparse
import json
import os
import subprocess
import threading
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any

import numpy as np
import torch

from solvers.hex.engine.weights import CHANNEL_COUNTS, FILE_VARIABLE, read_weights
from solvers.jobs import usable_cores
from training.hex import model
from training.hex.device import ON_GPU
from training.hex.run import SIZES, Run, RunSettings

_REPORTS_PER_CHECKPOINT = 10


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    cores = usable_cores()
    add("folder", type=Path)
    add("--minutes", type=float, default=60, help="the run's length, over all its restarts")
    add("--start", type=Path, help="weights to begin from, in place of random ones")
    add("--channels", type=int, default=64, choices=CHANNEL_COUNTS, help="a new network's channels")
    add("--blocks", type=int, default=12, help="a new network's residual blocks")
    add("--sizes", type=int, nargs="+", default=list(SIZES), choices=SIZES, metavar="N")
    add("--rate", type=float, default=0.004, help="the learning rate at the start")
    add("--seed", type=int, default=1)
    # With a GPU there are more threads than cores, since each spends some time waiting for it.
    add("--threads", type=int, default=cores * 3 // 2 if ON_GPU else cores)
    add("--games", type=int, default=7000 if ON_GPU else 100, help="the games played at a time")
    add("--batch-cells", type=int, default=96_000 if ON_GPU else 16_000)
    add("--buffer", type=int, default=3_000_000 if ON_GPU else 300_000, help="the most samples")
    add("--reuse", type=float, default=4 if ON_GPU else 2.5, help="the mean uses of a sample")
    add("--report-seconds", type=float, default=60)
    add(
        "--check",
        action="append",
        default=[],
        metavar="COMMAND",
        help="a shell command, such as a match, that is run at each checkpoint with the latest "
        "weights as the engine's. Its last line of output is logged",
    )
    return parser.parse_args()


def log(folder: Path, entry: dict[str, Any]) -> None:
    """Print an entry as a line of JSON, and add that line to the folder's log."""
    line = json.dumps(entry)
    print(line, flush=True)
    with (folder / "log.jsonl").open("a", encoding="utf-8") as file:
        print(line, file=file)


def check(folder: Path, commands: list[str], minutes: float) -> None:
    """Run each command with the folder's weights, and log what it printed last."""
    environment = os.environ | {FILE_VARIABLE: str((folder / "network.npz").resolve())}
    for command in commands:
        done = subprocess.run(command, shell=True, env=environment, capture_output=True, text=True)
        lines = (done.stderr if done.returncode else done.stdout).splitlines()
        log(folder, {"minutes": minutes, "check": command, "result": lines[-1] if lines else ""})


def train(run: Run, options: argparse.Namespace) -> None:
    """Keep the threads working until the time is up, and save and report meanwhile."""
    folder = options.folder
    stop = threading.Event()
    reports = 0
    with ThreadPoolExecutor(options.threads + 1) as pool:
        workers = [pool.submit(run.work, stop) for _ in range(options.threads)]
        checking = pool.submit(check, folder, [], 0)
        finished = False
        try:
            while not finished:
                done, working = wait(workers, options.report_seconds, FIRST_EXCEPTION)
                for worker in done:
                    worker.result()
                finished = not working
                reports += 1
                run.save_network(folder / "network.npz")
                report = run.report()
                log(folder, report)
                if finished or reports % _REPORTS_PER_CHECKPOINT == 0:
                    run.save(folder / "checkpoint.npz")
                    if finished or checking.done():
                        checking = pool.submit(check, folder, options.check, report["minutes"])
        finally:
            stop.set()


def main() -> None:
    options = parse_options()
    torch.set_num_threads(1)  # the run's own threads share the cores
    torch.set_float32_matmul_precision("high")
    options.folder.mkdir(parents=True, exist_ok=True)
    if options.start:
        weights = read_weights(options.start)
    else:
        rng = np.random.default_rng(options.seed)
        weights = model.initial_weights(options.channels, options.blocks, rng)
    settings = RunSettings(
        seconds=60 * options.minutes,
        games=options.games,
        batch_cells=options.batch_cells,
        buffer=options.buffer,
        reuse=options.reuse,
        rate=options.rate,
        seed=options.seed,
        sizes={size: SIZES[size] for size in options.sizes},
    )
    run = Run(weights, settings)
    if (options.folder / "checkpoint.npz").exists():
        run.restore(options.folder / "checkpoint.npz")
    run.prepare()
    train(run, options)


if __name__ == "__main__":
    main()
