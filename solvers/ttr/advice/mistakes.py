"""Naming what is wrong with a move, and hinting at a better one without giving it away."""

from typing import NamedTuple

from solvers.ttr.advice.opponents import race_clock
from solvers.ttr.advice.plan_details import PlanDetails, claimed_by, plan_after
from solvers.ttr.advice.race import race_of
from solvers.ttr.advice.reasons.facts import Facts
from solvers.ttr.advice.reasons.timing import hurry_words
from solvers.ttr.engine.inputs import ActionInput
from solvers.ttr.engine.simulator import Option
from solvers.ttr.rules.board import Route
from solvers.ttr.rules.cards import LOCOMOTIVE, Cards, subtract
from solvers.ttr.rules.moves import BuildStation, DrawCard, DrawTickets, Keep, Move, TakeCard
from solvers.ttr.rules.view import View
from solvers.wording import counted


class MistakeLabel(NamedTuple):
    """What was wrong with a move."""

    kind: str  # the heading under which the coach counts such mistakes
    headline: str  # one sentence about this move


def describe_mistake(facts: Facts, played: Option, best: Option) -> MistakeLabel:
    """Return what was wrong with the played move, given the best move and the facts of its plan."""
    view, details = facts.view, facts.details
    move, better = played.move, best.move
    claim, missed = claimed_by(view, move), claimed_by(view, better)
    if isinstance(move, Keep) and isinstance(better, Keep):
        more = len(move.tickets) - len(better.tickets)
        if not more:
            return MistakeLabel("Wrong tickets", "You kept the wrong tickets")
        return MistakeLabel(
            "Wrong tickets", f"You kept too {'many' if more > 0 else 'few'} tickets"
        )
    if isinstance(move, DrawTickets):
        return MistakeLabel("Wrong tickets", "It was no time for more tickets")
    if isinstance(better, DrawTickets):
        return MistakeLabel("Wrong tickets", "It was time to draw tickets")
    if claim and missed and claim[0].cities == missed[0].cities:
        if (wasted := _optional_locomotives(claim) - _optional_locomotives(missed)) > 0:
            return MistakeLabel(
                "Wasted locomotives", f"You could have saved {counted(wasted, LOCOMOTIVE)}"
            )
        return MistakeLabel("Misspent cards", "The right route, but the wrong cards")
    if view.turns_left:
        return MistakeLabel("Last turns", "Your last turn had a better use")
    if claim and played.inputs[ActionInput.ENDS_GAME] and not best.inputs[ActionInput.ENDS_GAME]:
        return MistakeLabel("Last turns", "You started the last round too soon")
    if _loses_the_race(facts, move):
        sure = facts.race.turns_assured
        return MistakeLabel("Lost turns", f"Your tickets needed all {sure} of your sure turns")
    if missed:
        return _missed_claim(view, claim, missed[0], best, details)
    if claim and _optional_locomotives(claim) > 0:
        spent = counted(_optional_locomotives(claim), LOCOMOTIVE)
        return MistakeLabel("Wasted locomotives", f"{claim[0]} was not worth {spent} yet")
    if claim and not _is_needed(claim[0], details):
        return MistakeLabel("Needless routes", f"Your tickets did not need {claim[0]}")
    if claim:
        return MistakeLabel("Early claims", f"{claim[0]} could wait")
    if isinstance(better, BuildStation):
        return MistakeLabel("Stations", f"{better.city} was the place for a station")
    if isinstance(move, BuildStation):
        return MistakeLabel("Stations", "That station was not worth its price")
    if view.tunnel:
        return MistakeLabel("Misspent cards", "The tunnel was not worth its price")
    return MistakeLabel("Wrong cards", "There was a better card to take")


def _loses_the_race(facts: Facts, move: Move) -> bool:
    """Return whether the tickets needed every sure turn, and this move did less for them."""
    race = facts.race
    if race.turns_assured is None or race.needed < race.turns_assured or not hurry_words(facts):
        return False
    details = plan_after(facts.view, move)
    if facts.details.paths.keys() - details.paths.keys():
        return True
    return race_of(facts.view, move, details, race_clock(facts.view)).needed > race.needed


def _missed_claim(
    view: View, claim: tuple[Route, Cards] | None, route: Route, best: Option, details: PlanDetails
) -> MistakeLabel:
    """Return the mistake of not claiming the best move's route. `claim` is any made instead."""
    if claim and not view.price(route).payments(subtract(view.hand or {}, claim[1])):
        return MistakeLabel("Misspent cards", f"You spent the cards that {route} needed")
    if _is_needed(route, details):
        return MistakeLabel("Late links", f"You left {route} open")
    if best.inputs[ActionInput.ENDS_GAME]:
        return MistakeLabel("Last turns", "It was time to start the last round")
    if best.inputs[ActionInput.HARM] and not best.inputs[ActionInput.IS_EXTRA]:
        return MistakeLabel("Missed blocks", f"You could have blocked at {route}")
    return MistakeLabel("Missed points", f"You passed up {route}")


def partial_hints(view: View, move: Move, details: PlanDetails) -> tuple[str, str]:
    """Return two hints that stop short of naming a move: its idea, and then where to look."""
    if isinstance(move, Keep):
        idea = "Tickets that share routes cost few trains, and one that fails costs its points."
        return idea, f"Keep {len(move.tickets)} of the {len(view.offered)}."
    if view.tunnel:
        needed = "needs" if _is_needed(view.tunnel.route, details) else "can do without"
        return "Weigh the extra cards against a lost turn.", f"The best plan {needed} this tunnel."
    if claim := claimed_by(view, move):
        needed = (
            "that your tickets need" if _is_needed(claim[0], details) else "beyond your tickets"
        )
        return f"It is time to claim a route {needed}.", f"Look at {claim[0].a}."
    if isinstance(move, BuildStation):
        return "An opponent’s route could serve you.", f"Look at {move.city}."
    if isinstance(move, DrawTickets):
        return "Think beyond the tickets that you hold.", "Look at the deck of tickets."
    if isinstance(move, TakeCard | DrawCard):
        place = f"Look {'at' if isinstance(move, TakeCard) else 'past'} the face-up cards."
        return "Work out which cards your routes still lack, and collect.", place
    return "You have no choice.", "Nothing can be taken."


def _is_needed(route: Route, details: PlanDetails) -> bool:
    """Return whether the plan's tickets need a track between this route's cities."""
    return any(route.cities == step.cities for step in details.build_plan.required)


def _optional_locomotives(claim: tuple[Route, Cards]) -> int:
    """Return the locomotives that a claim pays beyond those that its ferry needs."""
    route, pay = claim
    return pay.get(LOCOMOTIVE, 0) - route.ferry
