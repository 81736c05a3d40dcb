"""What speaks for claiming a route, or for building a station."""

from collections.abc import Iterator
from itertools import islice

from solvers.ttr.advice.reasons.facts import Facts, ticket_words
from solvers.ttr.advice.reasons.tickets import globetrotter_words
from solvers.ttr.engine.inputs import ActionInput
from solvers.ttr.engine.simulator import Option
from solvers.ttr.rules.board import City, Route
from solvers.ttr.rules.cards import Cards, subtract
from solvers.ttr.rules.longest_path import longest_path
from solvers.ttr.rules.moves import Claim
from solvers.ttr.rules.scoring import ticket_points
from solvers.ttr.rules.tunnels import Tunnel
from solvers.wording import counted, percent

_LONG_PHRASE = 40  # the characters from which a phrase is followed by a comma
_LARGE_HAND = 4  # the cards from which an opponent's hand is worth mentioning at the game's end


def claim_reason(facts: Facts, route: Route, pay: Cards, option: Option) -> str:
    """Return a clause with the two things that speak most for a claim."""
    phrases = list(islice(_achievements(facts, route, pay, option), 2))
    joiner = " and " if len(phrases[0]) < _LONG_PHRASE else ", and "
    words = f"it {joiner.join(phrases)}"
    if isinstance(option.move, Claim) and route.tunnel and facts.view.hand is not None:
        words += _tunnel_words(facts, option.move)
    return f"on your last turn, {words}" if facts.view.turns_left else words


def _achievements(facts: Facts, route: Route, pay: Cards, option: Option) -> Iterator[str]:
    """Yield what a claim achieves, as phrases that follow "it", the most important first."""
    view = facts.view
    yield from _for_tickets(facts, route)
    if block := facts.blocks.get(route):
        yield f"blocks the shortest way for {block.ticket}, an opponent’s likely ticket"
    elif option.inputs[ActionInput.OPPONENT_LINK] and option.inputs[ActionInput.OPPONENT_DETOUR]:
        yield "cuts the shortest way between two parts of an opponent’s network"
    if facts.starts_last_round(route):
        held = max((opponent.cards or 0 for opponent in facts.opponents), default=0)
        caught = f" while an opponent holds {held} cards" if held >= _LARGE_HAND else ""
        yield f"starts the last round{caught}"

    before = longest_path(view.routes).trains
    after = longest_path((*view.routes, route)).trains
    rival = max((longest_path(each.routes).trains for each in facts.opponents), default=0)
    lengthens = facts.rules.longest_path_bonus and after > max(before, route.length)
    takes_the_lead = lengthens and before <= rival < after
    if takes_the_lead:
        yield f"gives you the longest path, {after} trains against {rival}"
    points = f"scores {counted(route.points, 'point')}"
    is_spare = facts.spare_trains >= route.length and not facts.required_track(route)
    if is_spare and facts.joins_all_by_routes and not view.turns_left:
        points += " with spare trains"
    yield points
    if lengthens and not takes_the_lead:
        yield f"takes your longest path from {before} to {after} trains"
    rest = subtract(facts.hand, pay)
    unharmed = facts.cards_short(facts.required, rest) == facts.cards_short(facts.required)
    if facts.required and unharmed and not view.turns_left:
        yield f"spends only cards that {facts.your_tickets} can spare"


def _for_tickets(facts: Facts, route: Route) -> Iterator[str]:
    """Yield what a claim achieves for the seat's tickets, as phrases that follow "it"."""
    step = facts.required_track(route)
    if finished := facts.finished_by(route):
        yield f"completes {ticket_words(finished)} (worth {ticket_points(finished)})"
        had = len(facts.completed)
        if race := globetrotter_words(facts, had, len(finished), "completed ticket"):
            yield race
        return
    if served := facts.served_by(step):
        yield f"is on your way for {ticket_words(served)}"
    if step and not facts.view.turns_left:
        if facts.details.detours[step] is None:
            yield "cannot be done without"
        elif served and step.length == route.length:
            detours = facts.detours_without(step, served)
            detour, ticket = max((trains, each) for each, trains in detours.items())
            if detour:
                which = ticket if served[1:] else "that ticket"
                yield f"saves {which} a detour of {counted(detour, 'train')}"


def _tunnel_words(facts: Facts, claim: Claim) -> str:
    """Return a clause on the chance of affording a tunnel, or "" if that is all but sure."""
    turned = facts.rules.tunnel_cards
    chance = Tunnel(claim.route, claim.pay).chance(facts.hand, facts.card_chances, turned)
    if chance >= 0.999:
        return ""
    words = f"; you get through the tunnel {percent(chance)} of the time"
    if chance < 0.5 and not facts.view.turns_left:
        words += ", and otherwise keep your cards"
    return words


def station_reason(facts: Facts, city: City) -> str:
    """Return a clause that says which route a station would borrow, and for which tickets."""
    view = facts.view
    at_city = [r for r, seat in view.owners.items() if seat != view.seat and city in r.cities]
    finishing = max(at_city, key=lambda r: ticket_points(facts.finished_by(r)), default=None)
    if finishing and (finished := facts.finished_by(finishing)):
        worth = f"{ticket_words(finished)} (worth {ticket_points(finished)})"
        return f"it lends you {finishing}, which completes {worth}"
    for route in at_city:
        if served := facts.served_by(route):
            return f"it lends you {route}, which is on your way for {ticket_words(served)}"
    return f"it lends you any one opponent’s route at {city}"
