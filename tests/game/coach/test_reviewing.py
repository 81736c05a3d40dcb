"""Which moves a review looks at again, with a judge whose answers are known."""

from game.coach.judge import MoveGrader
from game.coach.reviewing import MoveToGrade, reviewing
from game.shell.verdict import Grade, Verdict
from solvers.jobs import finish


class Scripted(MoveGrader):
    """A move is its name, its value, and what it loses by a short and by a long search."""

    def __init__(self):
        self.long_searches = []

    def judging(self, move, effort):
        name, value, *losses = move
        self.long_searches += [name] * (effort.scale > 1)
        loss = losses[effort.scale > 1]
        yield
        return Verdict(Grade.of(loss), value, loss, name, name, "")

    def hinting(self, effort):
        raise NotImplementedError

    def is_contested(self, verdict):
        return verdict.value < 0.9


MOVES = [
    ("close", 0.5, 0, 0.15),
    ("blunder", 0.5, 0.3, 0.25),
    ("decided", 0.99, 0, 0.5),
    ("false alarm", 0.5, 0.06, 0),
]


def review(seconds):
    grader = Scripted()
    verdicts = finish(reviewing([MoveToGrade(grader, move) for move in MOVES], seconds)).verdicts
    return grader.long_searches, [verdict.loss for verdict in verdicts]


def test_doubtful_moves_are_judged_afresh_and_then_the_contested_ones():
    assert review(1e6) == (["false alarm", "blunder", "close"], [0.15, 0.25, 0, 0])


def test_without_time_every_move_keeps_its_first_verdict():
    assert review(0) == ([], [0, 0.3, 0, 0.06])
