"""How one person is getting on at one game, from the library's entries alone."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.coach.library.index import Entry, Seat

_RECENT, _ENOUGH = 5, 3  # games at one level
_UP, _DOWN = 1.2, 0.5  # wins, as a multiple of an even share


class Outing(NamedTuple):
    """One finished game."""

    date: float
    own: Seat
    others: tuple[Seat, ...]


def people(entries: Iterable[Entry]) -> list[str]:
    """Who has played, the keenest first."""
    seats = (seat for entry in entries if entry.facts for seat in entry.facts.seats)
    return [name for name, _ in Counter(s.name for s in seats if not s.level).most_common()]


def outings(entries: Iterable[Entry], name: str, game: str) -> list[Outing]:
    """The oldest first. Of the copies of a game, a reviewed one counts."""
    found: dict[str, Outing] = {}
    for entry in entries:
        if (facts := entry.facts) and facts.game == game and facts.result:
            for seat in (seat for seat in facts.seats if seat.name == name and not seat.level):
                if facts.id not in found or found[facts.id].own.accuracy is None:
                    others = tuple(other for other in facts.seats if other is not seat)
                    found[facts.id] = Outing(entry.date, seat, others)
    return sorted(found.values(), key=lambda outing: outing.date)


def commonest_slips(games: Iterable[Outing]) -> list[tuple[str, int]]:
    return Counter(
        slip.kind for game in games for slip in game.own.slips if slip.kind
    ).most_common()


def next_level(games: Sequence[Outing], levels: Sequence[str]) -> tuple[str, str]:
    """The bot to play next, and why. A game counts for its strongest bot."""
    rated = [
        (max(ranks), game)
        for game in games
        if (ranks := [levels.index(seat.level) for seat in game.others if seat.level in levels])
    ]
    if not rated:
        return levels[0], "You have not finished a game against the computer yet."
    rank = rated[-1][0]
    recent = [game for level, game in rated if level == rank][-_RECENT:]
    wins = sum(game.own.share or 0 for game in recent)
    even = sum(1 / (1 + len(game.others)) for game in recent)
    played = f"{len(recent)} games"
    record = f"You won {round(wins, 1):g} of your last {played} against {levels[rank].title()}"
    if not recent[1:]:
        record = f"You {'won' if wins else 'lost'} your one game against {levels[rank].title()}"
    if len(recent) < _ENOUGH:
        return levels[rank], f"{record}. It takes {_ENOUGH} to tell."
    rank += (wins >= _UP * even - 1e-9) - (wins < _DOWN * even)
    return levels[max(0, min(len(levels) - 1, rank))], f"{record}."
