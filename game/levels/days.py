"""The puzzle of the day's name, the key of its result, and the player's run of solved days."""

from datetime import date, timedelta

from game.levels.progress_store import ProgressStore


def day_name(day: date) -> str:
    """Return the name of a day's puzzle.

    >>> day_name(date(2027, 1, 2))
    'Puzzle of 2 January 2027'
    """
    return f"Puzzle of {day.day} {day:%B} {day.year}"


def day_key(day: date) -> str:
    """Return the key of a day's result. It goes by the date, so no puzzle need be made for it."""
    return f"day-{day.isoformat()}"


def streak(progress: ProgressStore, today: date) -> int:
    """Count the days in a row whose puzzles are solved, up to today or, if it is not, yesterday."""
    last = today if progress.best(day_key(today)) else today - timedelta(1)
    days = 0
    while progress.best(day_key(last - timedelta(days))):
        days += 1
    return days
