"""What speaks for taking a card: the routes that it is for."""

from collections.abc import Sequence

from solvers.ttr.advice.reasons.facts import Facts
from solvers.ttr.planner.plan import cards_needed
from solvers.ttr.rules.board import Route
from solvers.ttr.rules.cards import GREY, LOCOMOTIVE, add
from solvers.ttr.rules.moves import Phase
from solvers.wording import counted, listed

_COLOURS_NAMED = 3


def card_reason(facts: Facts, card: str) -> str:
    """Return a clause that says what a face-up card is good for."""
    more = add(facts.hand, {card: 1})
    for route in facts.planned:
        price = facts.view.price(route)
        if price.payments(more) and not price.payments(facts.hand):
            return f"with it you can pay for {route}, {_role_of(facts, route)}"
    if card == LOCOMOTIVE:
        return _locomotive_reason(facts)
    if card in facts.lacking:
        routes = [route for route in facts.planned if route.colour == card]
        return f"you need {facts.lacking[card]} more {card} for {_route_words(routes)}"
    held = facts.hand.get(card, 0)
    greys = [route for route in facts.planned if route.colour == GREY]
    if greys and facts.helps(card):
        spare = held + 1 - sum(r.length - r.ferry for r in facts.planned if r.colour == card)
        goal = min(greys, key=lambda route: (route.length < spare, abs(route.length - spare)))
        return f"it gives you {spare} spare {card}, toward the grey route {goal}"
    gives = f"it gives you a set of {held + 1} {card}" if held else f"it starts a set of {card}"
    shown = max((opponent.known_cards.get(card, 0) for opponent in facts.opponents), default=0)
    if shown > 1:
        return f"{gives}, and keeps it from an opponent who has taken {shown}"
    if reserve := _best_route_for(facts, card, held + 1):
        return f"{gives}, toward {reserve} ({counted(reserve.points, 'point')}) if the plan changes"
    return gives


def _role_of(facts: Facts, route: Route) -> str:
    """Return a clause that says why a route is in the plan."""
    if route in facts.required:
        return "which your tickets need"
    return f"which scores {counted(route.points, 'point')}"


def _best_route_for(facts: Facts, card: str, held: int) -> Route | None:
    """Return the open route that scores the most for each card of a colour that it still lacks.

    Routes are left out that would take more than one such card in each turn that is left.
    """
    view, turns = facts.view, facts.race.turns_assured
    # This turn is under way, and the claim takes another.
    longest = view.trains if turns is None else min(view.trains, held + turns - 2)
    routes = [
        route
        for route in view.open_routes
        if route.colour in (card, GREY) and held <= route.length <= longest
    ]
    return max(routes, key=lambda route: route.points / (route.length - held + 1), default=None)


def _locomotive_reason(facts: Facts) -> str:
    """Return a clause that says what a face-up locomotive is good for."""
    if LOCOMOTIVE in facts.lacking:
        return f"your planned ferries lack {counted(facts.lacking[LOCOMOTIVE], LOCOMOTIVE)}"
    if not facts.rules.wild_on_plain_routes:
        routes = [route for route in facts.planned if facts.view.price(route).takes_wild]
        where = _route_words(routes) if routes else "a tunnel or a ferry"
        return f"it stands for any colour on {where}"
    short = facts.cards_short(facts.planned)
    if short > 2:
        return f"it stands for any of the {counted(short, 'card')} that your plan lacks"
    return "it stands for any colour"


def deck_reason(facts: Facts) -> str:
    """Return a clause that says what the seat is collecting for, and the deck's odds."""
    wild = _locomotive_odds(facts)
    if facts.view.hand is None:
        return f"{wild}, and nobody sees which you get"
    if not facts.cards_short(facts.planned):
        return f"more cards give you other ways to build if you are blocked, and {wild}"
    for_tickets = facts.cards_short(facts.required)
    lacking = cards_needed(facts.required if for_tickets else facts.planned, facts.hand)
    odds = _odds_words(facts, lacking)
    if for_tickets:
        return f"{_need_words(facts, lacking)}; {odds}"
    extras = [route for route in facts.planned if route not in facts.required]
    unaffordable = [route for route in extras if facts.cards_short([route])]
    goal = max(unaffordable or extras, key=lambda route: route.points)
    return f"you are saving for {goal} ({counted(goal.points, 'point')}); {odds}"


def _need_words(facts: Facts, lacking: dict[str, int]) -> str:
    """Return a clause on the cards that the tickets' routes lack, and what any long way is for."""
    needs = f"still needs {_lacking_words(lacking)}"
    if way := facts.long_way:
        return f"the plan goes a long way round for {way.points} more points, and {needs}"
    return f"the plan {needs}" if facts.gives_up else f"the plan for your tickets {needs}"


def _locomotive_odds(facts: Facts) -> str:
    return f"{facts.card_chances[LOCOMOTIVE]:.0%} of the unseen cards are locomotives"


def _odds_words(facts: Facts, named: dict[str, int]) -> str:
    """Return a clause on why the deck will do, given the cards that were just said to be needed."""
    view = facts.view
    colours = facts.lacking.keys() - {GREY, LOCOMOTIVE}
    if not colours:
        return _locomotive_odds(facts) if facts.locomotive_helps else "nobody sees what you draw"
    waiting = [card for card in view.face_up if card in colours and card in named]
    if waiting and view.phase is Phase.TURN:  # or the advice would seem to pass it over
        return f"the face-up {waiting[0]} will still be there for your second card"
    helpful = {*colours, LOCOMOTIVE} if facts.locomotive_helps else colours
    share = f"{sum(facts.card_chances[card] for card in helpful):.0%} of the unseen cards"
    wild = "locomotives or " if facts.locomotive_helps else ""
    # A card of any colour may help with a grey route.
    if any(facts.helps(card) for card in view.face_up if card != LOCOMOTIVE):
        return f"{share} are {wild}colours that the plan lacks"
    return f"no colour that the plan lacks is face up, and {share} are {wild}such colours"


def _lacking_words(lacking: dict[str, int]) -> str:
    """Return the largest shortages in words, such as "4 red, 2 pink and 3 more cards"."""
    largest = sorted((card for card in lacking if card != GREY), key=lambda card: -lacking[card])
    named = largest[:_COLOURS_NAMED]
    parts = [
        counted(lacking[card], card) if card == LOCOMOTIVE else f"{lacking[card]} {card}"
        for card in named
    ]
    if rest := sum(count for card, count in lacking.items() if card not in named):
        is_grey = rest == lacking.get(GREY)
        parts.append(
            f"{counted(rest, 'card')} for grey routes" if is_grey else counted(rest, "other")
        )
    return listed(parts)


def _route_words(routes: Sequence[Route]) -> str:
    """Return the names of two routes at most, and "more" for any others."""
    names = list(map(str, routes))
    return listed([*names[:2], "more"] if len(names) > 2 else names)
