"""Find the course's puzzles in the engine's own games, and write `assets/ttr/puzzles.json`.

    python -m training.ttr.puzzles --seed 1

A position becomes a puzzle if its best move shows a theme, and beats every other by a clear margin
in a long search. A second long search, on other deals, must then find that the next best move
loses as much even if the best is made a turn later.
"""

import argparse
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import msgspec

from solvers import Limit, ttr
from solvers.files import write_atomically
from solvers.jobs import finish
from solvers.ttr import Claim, DrawTickets, Keep, Move, Phase, State, View
from solvers.ttr.advice.calibration import calibrated
from solvers.ttr.advice.mistakes import partial_hints
from solvers.ttr.advice.opponents import find_blocks
from solvers.ttr.advice.ranking import ranking_moves
from solvers.ttr.advice.reasons.explainer import Explainer
from solvers.ttr.advice.reasons.timing import hurry_words
from solvers.ttr.advice.review import comparing
from solvers.ttr.course.puzzles import FILE, VERSION, Puzzle, PuzzleFile, Theme, counts_as
from solvers.ttr.engine.estimates import Estimate
from solvers.ttr.engine.inputs import ActionInput
from solvers.ttr.engine.search import searching
from solvers.ttr.engine.simulator import Option, Simulator, load_kernels
from solvers.ttr.formats.moves import write_exact_move
from solvers.ttr.rules.cards import LOCOMOTIVE
from solvers.wording import listed

CLEAR_MARGIN = 0.07  # in the chance of winning
_SHORT = Limit(playouts=100)
_LONG = Limit(playouts=2400)
_OPEN_GAME = 0.15  # the value's chance must be this far from 0 and from 1
_OPENINGS = 2  # the most puzzles on the tickets of the deal
_PAIRS = (
    ("surveyor", "baron"),
    ("collector", "express"),
    ("express", "surveyor"),
    ("bandit", "collector"),
)


def positions(seed: int) -> Iterator[tuple[State, list[Any], str]]:
    """Play a game, and yield each state with the moves so far and the waiting seat's character."""
    pair = _PAIRS[seed % len(_PAIRS)]
    state = ttr.new_game(2, seed)
    moves: list[Any] = []
    while not state.over:
        yield state, moves, pair[1 - state.seat]
        move = ttr.choose_move(state.view(), pair[state.seat], seed=seed)
        moves = [*moves, write_exact_move(move, state.board)]
        state = state.play(move)


def likely_themes(view: View, option: Option) -> Iterator[Theme]:
    """Yield the themes that the policy's favourite move may show, so that few need a search."""
    move, inputs = option.move, option.inputs
    if isinstance(move, Keep | DrawTickets):
        yield Theme.TICKETS
    if not isinstance(move, Claim):
        return
    if len(_plain_payments(view, move)) > 1 and not view.turns_left:
        yield Theme.PAYING
    if inputs[ActionInput.ENDS_GAME] or (inputs[ActionInput.IS_REQUIRED] and view.trains < 15):
        yield Theme.RACE
    if inputs[ActionInput.HARM] and not inputs[ActionInput.IS_REQUIRED]:
        yield Theme.BLOCKING
    if inputs[ActionInput.PATH_GAIN] and view.trains < 20:
        yield Theme.LONGEST_PATH


def _plain_payments(view: View, claim: Claim) -> list[dict[str, int]]:
    return [pay for pay in view.payments(claim.route) if LOCOMOTIVE not in pay]


def best_two(view: View, favourite: Option, theme: Theme, limit: Limit) -> Sequence[Estimate]:
    """Return the best move and the best that would count as wrong, if it is clearly worse."""
    move = favourite.move
    if theme is Theme.PAYING and isinstance(move, Claim):
        ways = [favourite._replace(move=replace(move, pay=p)) for p in view.payments(move.route)]
        search = searching(view, ways, limit, thorough=True)
        best, *others = calibrated(finish(search), view).moves
    else:
        best, *others = finish(ranking_moves(view, limit, thorough=True)).moves
    wrong = [each for each in others if not counts_as(each.option.move, best.option.move, theme)]
    if wrong and (best.win_chance or 0) - (wrong[0].win_chance or 0) >= CLEAR_MARGIN:
        return best, wrong[0]
    return ()


def shows(theme: Theme, explainer: Explainer, best: Estimate, other: Estimate) -> bool:
    """Return whether a theme is what makes the best move better, and what its reason speaks of."""
    facts, move = explainer.facts, best.option.move
    if theme is Theme.TICKETS:
        return isinstance(move, Keep | DrawTickets)
    if not isinstance(move, Claim):
        return False
    why = explainer.why_best(best, other)
    is_for_path = "chance of the longest path" in why or "gives you the longest path" in why
    if theme is Theme.PAYING:
        spends_locomotive = LOCOMOTIVE in {*move.pay, *getattr(other.option.move, "pay", ())}
        return not spends_locomotive and "to find" in why
    if theme is Theme.BLOCKING:
        is_block = move.route in facts.blocks and not facts.required_track(move.route)
        return is_block and "points in tickets" in why
    if theme is Theme.LONGEST_PATH:
        return is_for_path and not facts.finished_by(move.route)
    return not is_for_path and (facts.starts_last_round(move.route) or bool(hurry_words(facts)))


def _hints(theme: Theme, view: View, move: Move, explainer: Explainer) -> tuple[str, str]:
    """Return a puzzle's first two hints: its idea, and where to look."""
    idea, place = partial_hints(view, move, explainer.details)
    if theme is Theme.PAYING and isinstance(move, Claim):
        rest = [str(r) for r in explainer.facts.planned if r.cities != move.route.cities]
        return "Work out which cards your other routes will take.", f"Think of {listed(rest)}."
    ideas = {
        Theme.BLOCKING: "Find the route that your opponent can least do without.",
        Theme.LONGEST_PATH: "Count both longest paths, and see what would change the lead.",
        Theme.RACE: "Count the trains and the cards of both players: how soon can the game end?",
    }
    return ideas.get(theme, idea), place


def puzzle_at(
    state: State, favourite: Option, theme: Theme, seed: int, moves: list[Any], opponent: str
) -> Puzzle | None:
    """Return the puzzle that a position makes on a theme, or None if it makes none."""
    view = state.view()
    blocks = find_blocks(view, Simulator(view).ticket_chances())
    for limit in (_SHORT, _LONG):
        if not (found := best_two(view, favourite, theme, limit)):
            return None
        best, other = found
        move = best.option.move
        explainer = Explainer(view, move, blocks)
        if not shows(theme, explainer, best, other):
            return None
    again = finish(comparing(view, other.option.move, _LONG, seed=1))
    if again.loss < CLEAR_MARGIN or not counts_as(again.best.option.move, move, theme):
        return None
    return Puzzle(
        theme,
        state.board.name,
        seed,
        opponent,
        tuple(moves),
        write_exact_move(move, state.board),
        round(best.win_chance or 0, 3),
        round(other.win_chance or 0, 3),
        *_hints(theme, view, move, explainer),
        explainer.why_best(best, other),
    )


def find(first_seed: int, each: int) -> list[Puzzle]:
    """Return so many puzzles on each theme. No game gives two on one theme."""
    found: dict[Theme, list[Puzzle]] = {theme: [] for theme in Theme}
    for seed in itertools.count(first_seed):
        wanted = {theme for theme in Theme if len(found[theme]) < each}
        if not wanted:
            break
        for state, moves, opponent in positions(seed):
            view = state.view()
            simulator = Simulator(view)
            is_open = _OPEN_GAME < simulator.value()[0] < 1 - _OPEN_GAME
            is_spare_opening = not state.round and len(found[Theme.TICKETS]) >= _OPENINGS
            if view.phase is Phase.SECOND_CARD or is_spare_opening or not is_open:
                continue
            favourite = simulator.options()[0]
            for theme in filter(wanted.__contains__, likely_themes(view, favourite)):
                if puzzle := puzzle_at(state, favourite, theme, seed, moves, opponent):
                    found[theme].append(puzzle)
                    wanted.remove(theme)
                    print(f"Seed {seed}, {theme}: {puzzle.why}", flush=True)
                    break
    return [
        puzzle
        for theme in Theme
        for puzzle in sorted(found[theme], key=lambda each: each.next_chance - each.chance)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="of the first game")
    parser.add_argument("--each", type=int, default=7, help="the puzzles on each theme")
    options = parser.parse_args()
    load_kernels()
    file = PuzzleFile(VERSION, tuple(find(options.seed, options.each)))
    write_atomically(FILE, msgspec.json.encode(file) + b"\n")


if __name__ == "__main__":
    main()
