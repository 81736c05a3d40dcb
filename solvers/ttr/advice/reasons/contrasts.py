"""How another move falls short of the best, by facts of the position alone.

A clause is given only if it would not be just as true of the best move.
"""

from collections.abc import Sequence

from solvers.ttr.advice.plan_details import claimed_by
from solvers.ttr.advice.reasons.facts import Facts, ticket_words
from solvers.ttr.advice.reasons.tickets import points_added, trains_added
from solvers.ttr.engine.inputs import ActionInput
from solvers.ttr.engine.simulator import Option
from solvers.ttr.rules.board import Route, Ticket
from solvers.ttr.rules.cards import LOCOMOTIVE, Cards, describe, subtract
from solvers.ttr.rules.moves import BuildStation, DrawCard, DrawTickets, Keep, TakeCard, Withdraw
from solvers.ttr.rules.scoring import ticket_points
from solvers.wording import counted

_SHORT_DETOUR = 3  # a route can wait if the way round it takes fewer further trains


def contrast_words(facts: Facts, best: Option, other: Option) -> str:
    """Return a clause on how another move falls short of the best, or "" if none applies."""
    view = facts.view
    if claim := claimed_by(view, other.move):
        return _against_claim(facts, *claim)
    match other.move:
        case Keep(tickets) if isinstance(best.move, Keep):
            return _against_keep(best, other, best.move.tickets, tickets)
        case TakeCard() | DrawCard() if view.turns_left:
            return "cards score nothing now" if claimed_by(view, best.move) else ""
        case TakeCard() | DrawCard() if not isinstance(best.move, TakeCard | DrawCard):
            has_cards = facts.required and not facts.cards_short(facts.required)
            return f"you already hold the cards for {facts.your_tickets}" if has_cards else ""
        case TakeCard(card):
            return _against_card(facts, card)
        case DrawCard() if isinstance(best.move, TakeCard):
            kinds = [best.move.card]
            if facts.locomotive_helps and LOCOMOTIVE not in kinds:
                kinds.append(LOCOMOTIVE)
            share = sum(facts.card_chances[kind] for kind in kinds)
            return f"only {share:.0%} of the unseen cards are {' or '.join(kinds)} cards"
        case DrawTickets() if view.turns_left:
            return "new tickets would be a gamble, as you must keep one"
        case DrawTickets() if unfinished := len(view.tickets) - len(facts.completed):
            return f"new tickets would come on top of {unfinished} unfinished"
        case DrawTickets():
            return f"new tickets would have to fit {counted(view.trains, 'train')}"
        case BuildStation(city) if not isinstance(best.move, BuildStation):
            return f"a station in {city} would cost {counted(facts.rules.station_points, 'point')}"
        case Withdraw():
            return "withdrawing would lose the turn"
    return ""


def _against_card(facts: Facts, card: str) -> str:
    """Return a clause on why a face-up card is worse than the best card to take, or ""."""
    best, lacking = facts.best, facts.lacking
    if card == LOCOMOTIVE:
        if facts.rules.wild_is_whole_draw:
            return "the face-up locomotive would be your only card this turn"
        if not facts.rules.wild_on_plain_routes:
            return "the locomotive would count only on a tunnel or a ferry"
        return ""
    if not isinstance(best, TakeCard):
        if facts.helps(card):
            return f"the {card} card would show the others what you collect"
        return f"no planned route lacks {card}" if facts.cards_short(facts.planned) else ""
    if best.card == LOCOMOTIVE:
        fits_all = facts.rules.wild_on_plain_routes
        return f"the {card} card fits only its own colour and grey" if fits_all else ""
    if not facts.helps(best.card):
        return ""
    if not facts.helps(card):
        return f"no planned route lacks {card}"
    if card not in lacking:
        return f"the {card} card would help only with a grey route" if best.card in lacking else ""
    if lacking[card] < lacking.get(best.card, 0):
        return f"you lack only {lacking[card]} {card}"
    if facts.card_chances[best.card] < facts.card_chances[card]:
        return f"fewer {best.card} cards than {card} are still unseen"
    face_up = facts.view.face_up
    if face_up.count(card) > face_up.count(best.card):
        return f"{face_up.count(card)} {card} cards are face up, so those can wait"
    return ""


def _against_claim(facts: Facts, route: Route, pay: Cards) -> str:
    """Return a clause on how a claim falls short of the best move, or ""."""
    best_route, best_pay = claimed_by(facts.view, facts.best) or (None, {})
    if facts.view.turns_left:
        return _against_last_claim(facts, route, best_route)
    wild = pay.get(LOCOMOTIVE, 0) - route.ferry
    if best_route and best_route.cities == route.cities:
        return _against_payment(facts, route, pay, best_pay)
    if wild > best_pay.get(LOCOMOTIVE, 0):
        return f"claiming {route} now would spend {counted(wild, LOCOMOTIVE)}"
    best_ends_game = best_route is not None and facts.starts_last_round(best_route)
    if facts.starts_last_round(route) and not best_ends_game:
        return f"claiming {route} would start the last round"
    step = facts.required_track(route)
    best_step = facts.required_track(best_route) if best_route else None
    if not step and (best_step or not best_route):
        return f"{facts.your_tickets} do not need {route}, which would spend {describe(pay)}"
    if step and (best_step or not best_route):
        detour = facts.details.detours[step]
        best_detour = facts.details.detours[best_step] if best_step else _SHORT_DETOUR
        if detour is not None and (best_detour is None or detour < best_detour):
            way_round = f"only {counted(detour, 'more train')}" if detour else "no more trains"
            return f"{route} can wait, as the way round it takes {way_round}"
    if not best_route:
        is_taking_cards = isinstance(facts.best, TakeCard | DrawCard)
        return f"claiming {route} now would show the others your way" if is_taking_cards else ""
    if route.points < best_route.points:
        return f"{route} would score only {route.points}"
    if facts.finished_by(best_route) and not facts.finished_by(route):
        return f"{route} would complete no ticket yet"
    if best_route in facts.blocks and route not in facts.blocks:
        return f"{route} would block no likely ticket"
    return ""


def _against_payment(facts: Facts, route: Route, pay: Cards, best_pay: Cards) -> str:
    """Return a clause on why another payment for the same cities is worse, or ""."""
    rest = [each for each in facts.planned if each.cities != route.cities]
    more = facts.cards_short(rest, subtract(facts.hand, pay))
    more -= facts.cards_short(rest, subtract(facts.hand, best_pay))
    if more > 0:
        return f"paying {describe(pay)} would leave the plan {counted(more, 'more card')} to find"
    wild = pay.get(LOCOMOTIVE, 0) - best_pay.get(LOCOMOTIVE, 0)
    if wild > 0:
        return f"paying {describe(pay)} would spend {counted(wild, 'more locomotive')}"
    return ""


def _against_last_claim(facts: Facts, route: Route, best_route: Route | None) -> str:
    """Return a clause on what another claim would score on the last turn, or "" if not less."""

    def gain(route: Route) -> int:
        return route.points + 2 * ticket_points(facts.finished_by(route))

    if not best_route or gain(route) >= gain(best_route):
        return ""
    if finished := facts.finished_by(route):
        return f"{route} would score {route.points}, and complete only {ticket_words(finished)}"
    if facts.finished_by(best_route):
        return f"{route} would score {route.points}, and complete no ticket"
    return f"{route} would score only {route.points}"


def _against_keep(
    best: Option, other: Option, kept: Sequence[Ticket], instead: Sequence[Ticket]
) -> str:
    """Return a clause on why the tickets `kept` beat those `instead`, or ""."""
    added = [ticket for ticket in instead if ticket not in kept]
    left = [ticket for ticket in kept if ticket not in instead]
    more = trains_added(other) - trains_added(best)
    points = ticket_points(added) - ticket_points(left)
    lost, other_lost = (each.inputs[ActionInput.LOST_POINTS] for each in (best, other))
    if added and other_lost > 0 >= lost:
        return f"with {ticket_words(added)}, the plan would lack the trains or the time for all"
    if lost or other_lost:
        poorer_by = points_added(best) - points_added(other)
        poorer = f"the other choice would leave the plan {counted(poorer_by, 'point')} poorer"
        return poorer if poorer_by > 0 else ""
    if not added:
        saving = counted(-more, "train") if more < 0 else "no trains"
        leaving = f"leaving {ticket_words(left)} would give up {-points} points to save {saving}"
        return leaving if points < more else ""
    change = f"keeping {ticket_words(added)} {'instead' if left else 'too'}"
    if more > 0 and more >= points:
        gain = counted(points, "more point") if points > 0 else "no more points"
        return f"{change} would take {counted(more, 'more train')}, for {gain}"
    return f"{change} would be worth {counted(-points, 'point')} less" if points < 0 else ""
