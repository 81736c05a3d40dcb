"""What the clock means for the best move: how much time there is, and when to build."""

from solvers.ttr.advice.plan_details import claimed_by
from solvers.ttr.advice.reasons.facts import Facts
from solvers.ttr.engine.estimates import Estimate
from solvers.ttr.rules.moves import BuildStation, DrawCard, TakeCard
from solvers.wording import counted, listed

_LIKELY = 0.5  # the share of the deals in which a claim must come, for a hint to foretell it
_EXPECTED = 0.85  # and the share from which it does so with no hedge
_ALL = {1: "it", 2: "both"}  # in place of "all 1" and "all 2"


def hurry_words(facts: Facts) -> str:
    """Return a clause on a clock that leaves the tickets a turn to spare at most, or ""."""
    race = facts.race
    if facts.view.turns_left or facts.view.hand is None or race.turns_assured is None:
        return ""
    if not _serves_tickets(facts) or race.needed < race.turns_assured - 1:
        return ""
    sure = counted(race.turns_assured, "turn")
    if race.short_of_time:
        return f"you are sure of only {sure}, and {facts.your_tickets} need {race.needed}"
    needed = str(race.needed)
    if race.needed == race.turns_assured:
        needed = _ALL.get(race.needed, f"all {needed}")
    return f"you are sure of {sure}, and {facts.your_tickets} need {needed}"


def _serves_tickets(facts: Facts) -> bool:
    """Return whether the best move is a step toward the tickets, so that their hurry favours it."""
    if claim := claimed_by(facts.view, facts.best):
        return facts.required_track(claim[0]) is not None
    if isinstance(facts.best, TakeCard):
        return facts.is_short_of(facts.best.card, facts.required)
    if isinstance(facts.best, DrawCard):
        return facts.cards_short(facts.required) > 0
    return isinstance(facts.best, BuildStation) and bool(facts.race.needed)


def building_words(facts: Facts, best: Estimate) -> str:
    """Return a clause that says when to build, for a best move that takes cards, or ""."""
    view, race = facts.view, facts.race
    if view.turns_left or view.hand is None:
        return ""
    own = (each for each in best.line if each.seat == view.seat and each.share >= _LIKELY)
    if (coming := next(own, None)) and coming.route in facts.planned:
        likelihood = "expect to" if coming.share >= _EXPECTED else "you may well"
        return f"{likelihood} claim {coming.route} next turn"
    if race.turns_assured is None:
        return ""
    sure = counted(race.turns_assured, "turn")
    if not race.needed:
        return f"you are sure of {sure}, and cards that are left at the end score nothing"
    claims = sum(turn.essential for turn in race.turns)
    wait = race.turns_assured - claims
    if wait <= 1:
        return f"you are sure of only {sure}, so build as soon as this turn is over"
    stations = len(facts.details.build_plan.to_borrow)
    counts = {"claim": claims - stations, "station": stations}
    work = listed([counted(count, noun) for noun, count in counts.items() if count])
    clock = f"you are sure of {sure}, and {facts.your_tickets} take {work}"
    return f"building can wait for {wait} turns at most: {clock}"


def long_way_words(facts: Facts) -> str:
    """Return a clause that says what a long way round is for, if the best move takes it, or ""."""
    claim = claimed_by(facts.view, facts.best)
    way = facts.long_way if claim and not facts.view.turns_left else None
    if not (claim and way and facts.required_track(claim[0]) in way.routes):
        return ""
    trains = counted(way.trains, "more train")
    return f"the plan goes the long way round because its {trains} score {way.points} more points"
