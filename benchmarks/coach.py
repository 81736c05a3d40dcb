"""How far a review can be trusted.

    python -m benchmarks.coach ttr --games 50 --log ttr.jsonl
    python -m benchmarks.coach hex --games 50 --log hex.jsonl

The levels play each other in turn. Each game is reviewed twice, with different seeds, and by
counts of playouts, so that a busy machine changes nothing. Then random moves are planted in it,
and a search of five times the review's longest says what they lose. A log lets a run be resumed.
"""

import argparse
import json
import math
import random
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from pathlib import Path
from statistics import fmean, median, stdev
from typing import Any

from benchmarks.ttr_match import wilson_interval
from game.coach.judge import AnyJudge, Effort
from game.coach.reviewing import MoveToGrade, moves_to_grade, reviewing
from game.coach.totals import totals_by_seat
from game.hex import match as hex_match
from game.hex.judge import HexJudge
from game.shell.verdict import MIN_LOSS, Grade, Verdict
from game.ttr.judge import TtrJudge
from game.ttr.match import PlayerColour, Seat, Setup, TtrMatch
from solvers import Limit, hex, ttr
from solvers.jobs import finish
from solvers.ttr.engine.simulator import load_kernels

_ENDLESS = 1e6  # seconds
_EXPERT = Limit(playouts=600)
_PLANTED = 2  # the most mistakes that are planted in a game
_TRIES = 6  # the most random moves that are tried to find them
_FAR_LONGER = 40  # the size of the search that judges those, as a multiple of a short one
_LEVELS = {"ttr": list(map(str, ttr.Level)), "hex": list(map(str, hex.Level))}


def play(game: str, levels: Sequence[str], seed: int) -> AnyJudge:
    """Play one game between bots of these levels, and return its judge."""
    if game == "ttr":
        load_kernels()
        seats = (
            Seat(n, colour, ttr.Level(n)) for n, colour in zip(levels, PlayerColour, strict=False)
        )
        ttr_game = TtrMatch(Setup(tuple(seats), seed))
        while not ttr_game.state.over:
            level = ttr.Level(levels[ttr_game.state.seat])
            ttr_game.play(ttr.choose_move(ttr_game.state.view(), level, seed=seed, limit=_EXPERT))
        return TtrJudge(ttr_game)
    black, white = (hex_match.Player(name, hex.Level(name)) for name in levels)
    hex_game = hex_match.HexMatch(hex_match.Setup(black, white, swap=True, seed=seed))
    while not hex_game.over:
        bot = hex.Level(levels[hex_game.state.turns % 2])
        limit = _EXPERT if bot is hex.Level.EXPERT else None
        hex_game.play(
            hex.choose_move(hex_game.state, bot, may_swap=hex_game.may_swap, seed=seed, limit=limit)
        )
    return HexJudge(hex_game)


def review(to_grade: Sequence[MoveToGrade], seed: int, depth: float = 1) -> list[Verdict]:
    """Grade the moves with no limit of time, and return their verdicts."""
    return [
        verdict
        for verdict in finish(reviewing(to_grade, _ENDLESS, seed, depth)).verdicts
        if verdict
    ]


def planted(judge: AnyJudge, seed: int) -> Iterator[tuple[float, Grade]]:
    """Try random moves in a reviewed game, and yield those that a far longer search blames.

    Each comes as its loss by that search, and the grade that an ordinary review gives it.
    """
    chance = random.Random(seed)
    line = judge.main_line()
    alive = [n.parent for n in line if n.parent and n.verdict and n.verdict.value > 0.2]
    for node in chance.sample(alive, min(len(alive), _TRIES)):
        state = node.state
        if isinstance(state, hex.Position):
            move: Any = hex.Place(state.to_move, chance.choice(state.cells(hex.Stone.EMPTY)))
        else:
            move = chance.choice(state.view().legal_moves())
        grader = judge.grader(node)
        loss = finish(grader.judging(move, Effort(_FAR_LONGER, _ENDLESS, seed + 1))).loss
        if loss >= MIN_LOSS[Grade.MISTAKE]:
            yield loss, review([MoveToGrade(grader, move)], seed)[0].grade


def measure(game: str, seed: int, whole: bool) -> dict[str, Any]:
    """Play and review one game, and return its figures.

    With `whole`, it is also reviewed a second time, and random moves are planted in it.
    """
    pairs = list(combinations(_LEVELS[game], 2))
    lap, pair = divmod(seed, len(pairs))
    levels = pairs[pair] if lap % 2 else pairs[pair][::-1]  # so that each level starts in turn
    judge = play(game, levels, seed)
    line = judge.main_line()
    nodes = judge.decisions(line)
    began = time.process_time()
    to_grade = moves_to_grade(judge, nodes)
    first = review(to_grade, 1)
    seconds = time.process_time() - began
    for node, verdict in zip(nodes, first, strict=True):
        node.verdict = verdict
    # Hex's search draws no random numbers, so only another depth can put its grades to the test.
    second = review(to_grade, 2, depth=1 if game == "ttr" else 0.7) if whole else []
    pairs_of_verdicts = zip(nodes, first, second, strict=whole)
    return {
        "seed": seed,
        "seconds": seconds,
        "moves": [
            (levels[judge.mover(node)], a.grade, b.grade) for node, a, b in pairs_of_verdicts
        ],
        "seats": [
            (n, a.accuracy, a.drawn, a.luck)
            for n, a in zip(levels, totals_by_seat(judge, line), strict=True)
        ],
        "planted": list(islice(planted(judge, seed), _PLANTED)) if whole else [],
    }


def report(game: str, records: Sequence[dict[str, Any]]) -> None:
    """Print what the games' figures add up to."""
    moves, seats, plants = (
        [x for r in records for x in r[key]] for key in ("moves", "seats", "planted")
    )
    seconds = [record["seconds"] for record in records]
    rank = list(Grade).index
    print(f"{len(records)} games. A review's processor time:", end=" ")
    print(f"median {median(seconds):.1f} s, most {max(seconds):.1f} s")
    print("Planted moves flagged:", _share([bool(Grade(grade).sign) for _, grade in plants]))
    print(
        "Expert's moves flagged:",
        _share([bool(Grade(a).sign) for n, a, _ in moves if n == "expert"]),
    )
    print("Same or neighbouring grade:", _share([abs(rank(a) - rank(b)) < 2 for _, a, b in moves]))
    by_level = defaultdict(list)
    for level, *figures in seats:
        by_level[level].append(figures)
        by_level["all"].append(figures)
    for level in [*_LEVELS[game], "all"]:
        if len(by_level[level]) > 1:
            accuracy, drawn, luck = zip(*by_level[level], strict=True)
            words = f"{level}, {len(accuracy)} seats: accuracy {_mean(accuracy)}"
            if game == "ttr":
                words += f", draws {_mean(drawn)}, all luck {_mean(luck)}"
            print(words)


def _share(hits: Sequence[bool]) -> str:
    """Return the share of hits as text, with its 95% interval."""
    if not hits:
        return "none to count"
    low, high = wilson_interval(fmean(hits), len(hits))
    return f"{fmean(hits):.1%} of {len(hits):,} ({low:.1%} to {high:.1%})"


def _mean(values: Sequence[float]) -> str:
    """Return the mean of the values as text, with its 95% interval."""
    return f"{fmean(values):.1%} ± {1.96 * stdev(values) / math.sqrt(len(values)):.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("game", choices=_LEVELS)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--accuracy", action="store_true", help="only accuracy and luck")
    parser.add_argument("--log", type=Path)
    options = parser.parse_args()
    lines = options.log.read_text().splitlines() if options.log and options.log.exists() else []
    records = list(map(json.loads, lines))
    for seed in range(options.seed + len(records), options.seed + options.games):
        records.append(measure(options.game, seed, not options.accuracy))
        if options.log:
            with options.log.open("a") as log:
                print(json.dumps(records[-1]), file=log)
    report(options.game, records)


if __name__ == "__main__":
    main()
