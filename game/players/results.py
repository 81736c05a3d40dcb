"""A person's results against the computer, and the rating that follows from them.

The rating is never stored, but worked out from the results in order. Each result is a small file
that is named by its game's deal, and is written once. So no deal counts twice, and two windows
cannot overwrite each other.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from hashlib import blake2b
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec

from game.folders import folder_of
from game.players.glicko import Rating
from game.shell.storage import stored
from solvers.documents import convert
from solvers.errors import BadInput, located
from solvers.opponents import Opponent
from solvers.wording import counted

FOLDER = "results"
VERSION = 1

_OPPONENTS_DEVIATION = 50  # a person meets a character's quirks otherwise than its rivals do
_SETTLED = 110  # the deviation from which down a rating is no longer provisional
_DAY = 86_400


class Score(msgspec.Struct, frozen=True):
    """How a person did against one opponent: 1 if they finished ahead, 0 if behind, or a half."""

    opponent: str
    score: Annotated[float, msgspec.Meta(ge=0, le=1)]


class Result(msgspec.Struct, frozen=True):
    """One finished game, as one person played it. Its fields are stored."""

    date: Annotated[float, msgspec.Meta(ge=0, le=1e11)]  # seconds since the epoch
    moves: str  # a digest, which tells this game from another with the same deal
    scores: Annotated[tuple[Score, ...], msgspec.Meta(max_length=16)]
    fair: bool  # whether it was played without help
    rated: bool


class Standing:
    """Where a person stands in one game: their rating, and their record against each opponent.

    Someone new starts level with the weakest opponent, and as uncertain as can be.
    """

    def __init__(
        self, results: Iterable[Result], opponents: Sequence[Opponent], now: float
    ) -> None:
        self.results = sorted(results, key=lambda result: (result.date, result.moves))
        self.opponents = opponents
        self.changes: dict[Result, Change] = {}  # for each rated game
        known = {each.id: Rating(each.rating, _OPPONENTS_DEVIATION) for each in opponents}
        rating = Rating(opponents[0].rating)
        last = 0.0
        for result in self.results:
            games = [(known[s.opponent], s.score) for s in result.scores if s.opponent in known]
            if result.rated and games:
                after = rating.after_days((result.date - last) / _DAY).after_games(games)
                self.changes[result] = Change(rating, after)
                rating = after
                last = result.date
        self.rating = rating.after_days((now - last) / _DAY)

    @property
    def figure(self) -> str:
        """The rating as it is shown: with "?" while it is provisional, and "" before any game."""
        doubt = "?" if self.rating.deviation > _SETTLED else ""
        return f"{self.rating.value:.0f}{doubt}" if self.changes else ""

    @property
    def explanation(self) -> str:
        """A sentence on the rating and how far it can be trusted."""
        if not self.changes:
            return "Your first fair game against the computer gives you a rating."
        games = counted(len(self.changes), "rated game")
        rating = self.rating
        return f"Your rating is {rating.value:.0f}, give or take {rating.margin}, after {games}."

    @property
    def suggestion(self) -> Opponent:
        """The opponent whose rating is nearest to the person's."""
        return min(self.opponents, key=lambda opponent: abs(opponent.rating - self.rating.value))

    def record_against(self, opponent: str) -> str:
        """Return words for the fair games against an opponent, such as "Won 3 of 5"."""
        met = [r for r in self.results if any(s.opponent == opponent for s in r.scores)]
        fair = [r for r in met if r.fair]
        wins = sum(all(s.score == 1 for s in r.scores if s.opponent == opponent) for r in fair)
        if not fair:
            return "Played with help" if met else "No record yet"
        return f"Won {wins:,} of {len(fair):,}"


class Change(NamedTuple):
    """What one game did to a rating."""

    before: Rating
    after: Rating


def load_results(person: str, game: str, report: Callable[[str], object]) -> list[Result]:
    """Return a person's results in a game. `report` is told of the first that cannot be read."""
    results = []
    faults = []
    with suppress(OSError):
        for path in sorted((folder_of(person) / FOLDER).glob(f"{game}-*.json")):
            try:
                results.append(_read(path))
            except BadInput as error:
                faults.append(error)
    if faults:
        report(f"The rating leaves out {counted(len(faults), 'result')}. {faults[0]}.")
    return results


def result_of(person: str, game: str, deal: str) -> Result | None:
    """Return a person's result with a deal, or None if they have none that can be read."""
    with suppress(BadInput):
        return _read(_path(person, game, deal))
    return None


def add_result(person: str, game: str, deal: str, result: Result) -> None:
    """Store a result, unless the person has one with this deal already. Raises `BadInput`."""
    path = _path(person, game, deal)
    if not stored.load(path, VERSION):
        stored.store(path, VERSION, msgspec.to_builtins(result))


def digest(text: str) -> str:
    return blake2b(ascii(text).encode(), digest_size=8).hexdigest()


def _path(person: str, game: str, deal: str) -> Path:
    return folder_of(person) / FOLDER / f"{game}-{digest(deal)}.json"


def _read(path: Path) -> Result:
    """Return the result in a file. Raises `BadInput`."""
    try:
        status = path.stat()
    except OSError:
        raise BadInput(f"{path.name}: cannot be read") from None
    return _parsed(path, status.st_ino, status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=20_000)
def _parsed(path: Path, *_: int) -> Result:
    """Read a result. The other arguments tell one version of the file from another."""
    fields = stored.load(path, VERSION)
    with located(path.name):
        return convert(fields, Result)
