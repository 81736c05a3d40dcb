import pytest

from solvers.hex import Advisor, Analysis, Candidate, Position, Stone
from solvers.hex.clock import Clock
from solvers.hex.gtp import Gtp


class Pessimist(Advisor):
    """Names the first empty cell at once, thinks that it is losing, and notes what it is asked."""

    def advising(self, position, limit=None):
        self.position, self.limit = position, limit
        yield (analysis := Analysis((Candidate(position.cells(Stone.EMPTY)[0], 0.1, 1),)))
        return analysis


def talk(*lines, advisor=None):
    engine = Gtp(advisor or Pessimist(), None, may_swap=True, version="1")
    return [engine.answer(line).strip() for line in lines]


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("play w a1", "illegal move"),
        ("play w z9", "illegal move"),
        ("play b swap-pieces", "illegal move"),
        ("play red b1", "syntax error"),
        ("play w", "syntax error"),
        ("boardsize x", "syntax error"),
        ("time_left b soon 0", "syntax error"),
        ("boardsize 99", "unacceptable size"),
        ("boardsize 5 6", "unacceptable size"),
        ("loadsgf -", "cannot load file"),
        ("komi much", "syntax error"),
        ("dance", "unknown command"),
    ],
)
def test_a_failure_has_its_standard_text_and_changes_nothing(line, text):
    _, before, failure, after = talk("play b a1", "showboard", line, "showboard")
    assert (failure, after) == (f"? {text}", before)


def test_only_white_swaps_and_only_once():
    assert talk("play white f6", "genmove black")[-1] == "= a1"
    replies = talk("play b f6", "reg_genmove w", "genmove w", "genmove b", "genmove w")
    assert replies[1:] == ["= swap-pieces", "= swap-pieces", "= a1", "= b1"]


def test_komi_is_accepted_and_changes_nothing():
    assert talk("komi 0", "komi -7.5", "known_command komi") == [
        "=",
        "=",
        "= true",
    ]


def test_win_rates_are_for_the_colour_that_is_sent():
    advisor = Pessimist()
    assert talk("frontier-win_rates w", advisor=advisor) == ["= a1 10%"]
    assert advisor.position.to_move is Stone.WHITE


def test_loadsgf_stops_before_the_numbered_move(tmp_path):
    (path := tmp_path / "a game.sgf").write_text("(;GM[11]SZ[3]AB[a1];W[b1];B[c1];W[a2])")
    for number, free in (("1", "b1"), ("3", "a2"), ("9", "b2"), ("", "b2")):
        assert talk(f'loadsgf "{path}" {number}', "reg_genmove w") == ["=", f"= {free}"]
    assert talk(f'loadsgf "{path}" 2', "undo", "undo") == ["=", "=", "? cannot undo"]


def test_the_clock_sets_the_limit():
    def seconds(*lines):
        talk("play b a1", "play w a2", *lines, "genmove b", advisor=(advisor := Pessimist()))
        return advisor.limit.seconds

    assert 5 < seconds("time_settings 300 0 0") < 20
    assert seconds("time_settings 300 0 0", "time_left b 3 0", "time_left w 300 0") < 0.2
    assert 4 < seconds("time_settings 0 10 2") < 5
    assert seconds("time_settings 0 1 0") is None


@pytest.mark.parametrize("clock", [Clock(10), Clock(600), Clock(5, 10, 5), Clock(0, 1, 1)])
def test_time_lasts_until_the_board_is_full(clock):
    position = Position.empty(11)
    while len(empty := position.cells(Stone.EMPTY)) > 1:
        clock = clock.after(clock.allowance(position) + 0.02)
        assert clock.left > 0
        position = position.after(*(f"{chr(97 + x)}{y + 1}" for x, y in empty[:2]))
