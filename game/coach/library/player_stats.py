"""A person's results, commonest mistakes and next level, worked out from the library's index."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.coach.library.index import IndexEntry, SeatInfo

_RECENT = 5  # the advice goes by at most so many games at one level,
_ENOUGH = 3  # and by at least so many
_UP = 1.2  # wins, as a multiple of an even share, from which it is to move up
_DOWN = 0.5  # and below which it is to move down


class FinishedGame(NamedTuple):
    """One finished game, as one of its players saw it."""

    date: float
    own: SeatInfo
    others: tuple[SeatInfo, ...]


def people(entries: Iterable[IndexEntry]) -> list[str]:
    """Return the names of the people who have played, those with the most games first."""
    seats = (seat for entry in entries if entry.info for seat in entry.info.seats)
    return [name for name, _ in Counter(s.name for s in seats if not s.level).most_common()]


def finished_games(entries: Iterable[IndexEntry], name: str, game: str) -> list[FinishedGame]:
    """Return a person's finished matches of one game, the oldest first.

    Copies of a match count once, and a reviewed copy is preferred.
    """
    found: dict[str, FinishedGame] = {}
    for entry in entries:
        info = entry.info
        if not (info and info.game == game and info.result):
            continue
        for seat in info.seats:
            is_theirs = seat.name == name and not seat.level
            if is_theirs and (info.id not in found or found[info.id].own.accuracy is None):
                others = tuple(other for other in info.seats if other is not seat)
                found[info.id] = FinishedGame(entry.date, seat, others)
    return sorted(found.values(), key=lambda finished: finished.date)


def commonest_mistakes(games: Iterable[FinishedGame]) -> list[tuple[str, int]]:
    """Return each kind of mistake in these games with its count, the commonest first."""
    kinds = (mistake.kind for game in games for mistake in game.own.mistakes if mistake.kind)
    return Counter(kinds).most_common()


def next_level(games: Sequence[FinishedGame], levels: Sequence[str]) -> tuple[str, str]:
    """Return the level of bot to play next, and why. A game counts for its strongest bot."""
    rated = []
    for game in games:
        ranks = [levels.index(seat.level) for seat in game.others if seat.level in levels]
        if ranks:
            rated.append((max(ranks), game))
    if not rated:
        return levels[0], "You have not finished a game against the computer yet."
    rank = rated[-1][0]
    recent = [game for level, game in rated if level == rank][-_RECENT:]
    wins = sum(game.own.share or 0 for game in recent)
    even = sum(1 / (1 + len(game.others)) for game in recent)
    played = f"{len(recent)} games"
    record = f"You won {round(wins, 1):g} of your last {played} against {levels[rank].title()}"
    if len(recent) == 1:
        record = f"You {'won' if wins else 'lost'} your one game against {levels[rank].title()}"
    if len(recent) < _ENOUGH:
        return levels[rank], f"{record}. It takes {_ENOUGH} games to tell."
    if wins >= _UP * even - 1e-9:  # allowing for rounding
        rank += 1
    elif wins < _DOWN * even:
        rank -= 1
    return levels[max(0, min(len(levels) - 1, rank))], f"{record}."
