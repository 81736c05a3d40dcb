"""Make the course's puzzles from games of the engine against itself.

    python -m training.hex_course.puzzles [--seed 1] [--each 18]

A position is kept if the solver settles every move in it, and exactly one wins. Its grade depends
on how long the win takes against the best defence, on whether connections alone prove it, and on
whether it is the network's first thought. A game gives at most one puzzle.
"""

import argparse
import itertools
import random
from collections.abc import Iterator

import msgspec

from solvers.files import write_atomically
from solvers.hex import Advisor, Cell, Level, Place, Position, Stone, choose_move, name_of
from solvers.hex.course.exercises import PUZZLES_FILE, CourseExercise, Unit
from solvers.hex.course.replies import CourseSolver, replying
from solvers.hex.routes import chains
from solvers.hex.rules import neighbours
from solvers.jobs import finish

GRADES = {
    "Easy": "Two or three moves",
    "Medium": "Four to six moves",
    "Hard": "A long win, or a first move that is easy to miss",
    "Expert": "Links and templates are not enough: read ahead",
}
_SIZES = (5, 6, 7, 6, 7, 8)  # the games use these boards in turn
_MAX_NODES = 100  # the most positions in any move's proof, so that the window can answer at once
_LONGEST = 10  # the most moves that the learner may need


def grade_of(size: int, moves: int, work: int, natural: bool) -> str | None:
    """Return the grade of a puzzle that takes this many moves, or None if it is not worth keeping.

    `work` is the positions in the answer's proof: 1 if connections alone settle it. `natural` says
    whether the answer is the network's likeliest move.
    """
    if not 2 <= moves <= _LONGEST or (size == 5 and (moves > 4 or not natural)):
        return None
    if work > 1:
        return "Expert" if moves >= 5 else None
    if moves >= 7 or (moves >= 4 and not natural):
        return "Hard"
    return "Medium" if moves >= 4 else "Easy"


def play_game(size: int, rng: random.Random) -> list[Position]:
    """Play one game from a random first stone, and return its positions after the opening.

    The players are weak levels, whose mistakes leave wins to find.
    """
    empty = Position.empty(size)
    seed = rng.randrange(10**9)
    positions = [empty.play(Place(Stone.BLACK, rng.choice(empty.cells(Stone.EMPTY))))]
    levels = {colour: rng.choice([Level.EASY, Level.MEDIUM]) for colour in Stone}
    while not (last := positions[-1]).winner:
        positions.append(last.play(choose_move(last, levels[last.to_move], seed=seed)))
    return positions[size - 2 : -1]


def puzzles_in(positions: list[Position]) -> Iterator[tuple[str, int, CourseExercise]]:
    """Yield a game's puzzles, each with its grade and its length.

    It works back from the end of the game, and stops where the proofs get long.
    """
    size = positions[0].size
    solver = CourseSolver(size)
    search = Advisor().search(size)
    for position in reversed(positions):
        if not (outcome := finish(solver.outcome(position, _MAX_NODES))):
            return
        liked = [move.cell for move in search.policy(position)] if outcome.mover_wins else []
        answer = only_win(solver, position, liked)
        if not answer or is_a_plain_join(position, answer):
            continue
        black, white = (" ".join(map(name_of, position.cells(Stone(c)))) for c in (1, 2))
        exercise = CourseExercise(size, black, white, name_of(answer.cell))
        if position.to_move is Stone.WHITE:
            exercise = msgspec.structs.replace(exercise, to_move="white")
        proof = finish(CourseSolver(size).outcome(position.play(answer)))  # with an empty table
        moves = length_of(exercise)
        if proof and (grade := grade_of(size, moves, proof.work, answer.cell == liked[0])):
            yield grade, moves, exercise


def only_win(solver: CourseSolver, position: Position, liked: list[Cell]) -> Place | None:
    """Return the one winning move, or None unless short proofs show that there is exactly one.

    The `liked` moves are tried first, since a second win ends the search. With none, nothing is
    tried.
    """
    wins: list[Place] = []
    for cell in dict.fromkeys([*liked, *position.cells(Stone.EMPTY)] if liked else []):
        move = Place(position.to_move, cell)
        outcome = finish(solver.outcome(position.play(move), _MAX_NODES))
        if not outcome or (wins and not outcome.mover_wins):
            return None
        if not outcome.mover_wins:
            wins.append(move)
    return wins[0] if wins else None


def is_a_plain_join(position: Position, move: Place) -> bool:
    """Return whether a move touches two of its own chains, as in saving a bridge: no puzzle."""
    chain = chains(position, move.colour)
    return len({chain[near] for near in neighbours(position.size)[move.cell] if near in chain}) > 1


def length_of(exercise: CourseExercise) -> int:
    """Return how many moves the plainest win takes against the best defence.

    Each move gets a new solver, as in the window, since what a solver knows changes its choice.
    """
    position = exercise.position
    moves = 0
    while moves <= _LONGEST:
        position = position.play(finish(CourseSolver(exercise.size).plainest_win(position)))
        moves += 1
        if exercise.is_won(position):
            break
        position = position.play(Place(position.to_move, finish(replying(position)).cell))
    return moves


def make_puzzles(each: int, seed: int) -> list[Unit]:
    """Play games until every grade has `each` puzzles, and return the grades."""
    rng = random.Random(seed)
    ranks = {grade: rank for rank, grade in enumerate(GRADES)}
    keys: set[str] = set()
    kept: dict[str, list[tuple[int, CourseExercise]]] = {grade: [] for grade in GRADES}
    for games, size in enumerate(itertools.cycle(_SIZES), 1):
        found = puzzles_in(play_game(size, rng))
        wanted = [
            (grade, moves, exercise)
            for grade, moves, exercise in found
            if len(kept[grade]) < each and exercise.key not in keys
        ]
        if wanted:
            grade, moves, exercise = max(wanted, key=lambda puzzle: ranks[puzzle[0]])
            kept[grade].append((moves, exercise))
            keys.add(exercise.key)
            print(f"game {games}: {grade} {len(kept[grade])}", flush=True)
        if len(keys) == each * len(GRADES):
            break
    for puzzles in kept.values():
        puzzles.sort(key=lambda puzzle: (puzzle[0], puzzle[1].size))
    return [Unit(grade, GRADES[grade], tuple(e for _, e in kept[grade])) for grade in GRADES]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--each", type=int, default=18, help="puzzles of each grade")
    options = parser.parse_args()
    text = msgspec.json.encode(make_puzzles(options.each, options.seed))
    write_atomically(PUZZLES_FILE, msgspec.json.format(text, indent=1) + b"\n")


if __name__ == "__main__":
    main()
