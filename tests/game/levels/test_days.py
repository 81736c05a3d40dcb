from datetime import date

import pytest

from game.levels.days import day_key, streak
from game.levels.progress_store import Aid, ProgressStore
from game.maze.match import MazeMatch
from game.planks.match import PlanksMatch
from game.spider.match import SpiderMatch
from solvers.jobs import finish

PINNED = [
    (MazeMatch, "2027-01-02", "dd5b47141b80eef9"),
    (SpiderMatch, "2027-01-02", "29af1f1551070c4d"),
    (SpiderMatch, "2040-02-29", "d1bffe0e873aface"),
    (PlanksMatch, "2027-01-06", "763f0f4030755ced"),
    (PlanksMatch, "2027-01-03", "0808f974cf8c9d51"),
]


@pytest.mark.parametrize(("match_type", "day", "fingerprint"), PINNED)
def test_a_days_puzzle_never_changes(match_type, day, fingerprint):
    levels = match_type.levels
    assert levels.key(finish(levels.making_daily(day))) == fingerprint


def test_a_streak_lasts_until_a_whole_day_is_missed():
    progress = ProgressStore("maze", pytest.fail)
    for day in (date(2026, 12, 29), date(2026, 12, 31), date(2027, 1, 1)):
        progress.note(day_key(day), Aid.HINTED, 20)
    assert [streak(progress, date(2027, 1, day)) for day in (1, 2, 3)] == [2, 2, 0]
