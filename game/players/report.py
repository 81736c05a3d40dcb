"""Entering a finished game in its players' results, and saying what came of it."""

import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.players import results
from game.players.people import People, Person
from game.players.results import Result, Score, Standing
from game.shell.match import AnyMatch, Contest
from solvers.errors import BadInput
from solvers.opponents import Opponent
from solvers.wording import listed

Notify = Callable[[str], object]


class RatingLine(NamedTuple):
    """What a game did to one person's rating."""

    whose: str  # such as "Your rating"
    figure: int
    change: int | None  # None after their first rated game
    margin: int


class RatingReport(NamedTuple):
    """What the result of a game says about ratings."""

    lines: tuple[RatingLine, ...]
    why_not: str  # why it is not rated, if it has no lines
    suggestion: Opponent


def standing_of(person: str, game: str, opponents: Sequence[Opponent], notify: Notify) -> Standing:
    """Return a person's standing in a game as of now, from their stored results."""
    return Standing(results.load_results(person, game, notify), opponents, time.time())


def rated_people(match: AnyMatch, people: People) -> dict[int, Person]:
    """Return, by seat, the people of this computer who play against it in a match."""
    contest = match.contest()
    if not (contest and any(contest.bots)):
        return {}
    humans = (seat for seat, bot in enumerate(contest.bots) if not bot)
    return {seat: person for seat in humans if (person := people.get(match.person_at(seat)))}


def why_not_rated(match: AnyMatch, contest: Contest) -> str | None:
    """Return why a match cannot be rated, as a clause, or None if it can."""
    if match.assists:
        return f"it was played with {listed(list(match.assists))}"
    return contest.objection


def enter_results(match: AnyMatch, people: People, notify: Notify) -> None:
    """Store each person's result in a match whose line has ended, unless its deal has counted."""
    contest = match.contest()
    places = match.places()
    assert contest and places
    rated = not why_not_rated(match, contest)
    for seat, person in rated_people(match, people).items():
        scores = tuple(
            Score(bot, 0.5 if place == places[seat] else float(places[seat] < place))
            for bot, place in zip(contest.bots, places, strict=True)
            if bot
        )
        result = Result(time.time(), _moves_digest(match), scores, not match.assists, rated)
        try:
            results.add_result(person.id, match.game, contest.deal, result)
        except BadInput as error:
            notify(f"This result has not been kept. {error}.")


def rating_report(
    match: AnyMatch, people: People, opponents: Sequence[Opponent], notify: Notify
) -> RatingReport | None:
    """Return the report on a match whose line has ended, or None if it has nobody to rate."""
    contest = match.contest()
    players = list(rated_people(match, people).values())
    if not (contest and players):
        return None
    lines = []
    why_not = why_not_rated(match, contest)
    standings = [standing_of(person.id, match.game, opponents, notify) for person in players]
    for person, standing in zip(players, standings, strict=True):
        result = results.result_of(person.id, match.game, contest.deal)
        if not result:
            why_not = why_not or "it is not among the results on this computer"
        elif result.moves != _moves_digest(match):
            why_not = "only the first ending of a game counts, however often it is played"
        elif change := standing.changes.get(result):
            whose = "Your rating" if len(players) == 1 else f"{person.name}’s rating"
            before, after = (round(rating.value) for rating in change)
            is_first = result == next(iter(standing.changes))
            gain = None if is_first else after - before
            lines.append(RatingLine(whose, after, gain, change.after.margin))
    words = "" if lines else f"Not rated: {why_not or 'it has been played before'}."
    return RatingReport(tuple(lines), words, standings[0].suggestion)


def _moves_digest(match: AnyMatch) -> str:
    return results.digest(repr([node.move for node in match.line[1:]]))
