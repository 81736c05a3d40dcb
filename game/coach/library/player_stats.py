"""A person's results and commonest mistakes, worked out from the library's index."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from game.coach.library.index import IndexEntry, SeatInfo
from game.players.people import YOU


class FinishedGame(NamedTuple):
    """One finished game, as one of its players saw it."""

    date: float
    own: SeatInfo
    others: tuple[SeatInfo, ...]
    helped: bool = False

    @property
    def is_fair_win(self) -> bool:
        return bool(self.own.share) and not self.helped


def with_current_names(entry: IndexEntry, names: Mapping[str, str], owner: str) -> IndexEntry:
    """Return an entry whose people have the names that they go by now.

    `names` are by id. A seat that is only called "You" is the `owner`'s, whose folder it is in.
    """

    def name_of(seat: SeatInfo) -> str:
        return names.get(seat.person) or (owner if seat.name == YOU else seat.name)

    info = entry.info
    if not info or all(seat.name == name_of(seat) for seat in info.seats):
        return entry
    seats = tuple(replace(seat, name=name_of(seat)) for seat in info.seats)
    return replace(entry, info=replace(info, seats=seats))


def people(entries: Iterable[IndexEntry]) -> list[str]:
    """Return the names of the people who have played, those with the most games first."""
    seats = (seat for entry in entries if entry.info for seat in entry.info.seats)
    return [name for name, _ in Counter(s.name for s in seats if not s.level).most_common()]


def finished_games(entries: Sequence[IndexEntry], name: str, game: str) -> list[FinishedGame]:
    """Return a person's finished matches of one game, the oldest first.

    Copies of a match count once, and a reviewed copy is preferred. It was helped if any copy was.
    """
    helped = {entry.info.id for entry in entries if entry.info and entry.info.assists}
    found: dict[str, FinishedGame] = {}
    for entry in entries:
        info = entry.info
        if not (info and info.game == game and info.result):
            continue
        for seat in info.seats:
            is_theirs = seat.name == name and not seat.level
            if is_theirs and (info.id not in found or found[info.id].own.accuracy is None):
                others = tuple(other for other in info.seats if other is not seat)
                found[info.id] = FinishedGame(entry.date, seat, others, info.id in helped)
    return sorted(found.values(), key=lambda finished: finished.date)


def commonest_mistakes(games: Iterable[FinishedGame]) -> list[tuple[str, int]]:
    """Return each kind of mistake in these games with its count, the commonest first."""
    kinds = (mistake.kind for game in games for mistake in game.own.mistakes if mistake.kind)
    return Counter(kinds).most_common()
