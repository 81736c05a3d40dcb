"""Why a move is good or bad, in one sentence each."""

from collections.abc import Sequence

from solvers.ttr.planner.campaign import Campaign
from solvers.ttr.planner.plan import cards_needed
from solvers.ttr.rules.board import Route, Ticket, trains_in
from solvers.ttr.rules.cards import GREY, LOCOMOTIVE
from solvers.ttr.rules.longest_path import longest_path
from solvers.ttr.rules.moves import Keep, Move, TakeCard
from solvers.ttr.rules.ruleset import USUAL
from solvers.ttr.rules.scoring import completed
from solvers.ttr.rules.view import View, cost_of
from solvers.wording import counted, listed, sentence

PASS = "No card, route or ticket can be taken."
IDLE_STATION = "It helps no ticket, and costs the 4 points of an unused station."


def claim(
    view: View,
    route: Route,
    campaign: Campaign,
    contested: bool = False,
    stranded: bool = False,
    blocks: bool = False,
) -> str:
    points = f"scores {counted(route.points, 'point')}"
    if stranded:
        return sentence(f"{points}, but leaves too few trains or turns for your tickets")
    if not any(other.cities == route.cities for other in campaign.routes):
        if blocks:
            return sentence(f"{points}, and cuts a gap that an opponent seems to need")
        return sentence(f"{points}, outside the routes that you plan")
    others = [other for other in campaign.core if other.cities != route.cities]
    without = completed((*view.network, *others), campaign.tickets)
    served = [ticket for ticket in campaign.tickets if ticket not in without]
    clauses = [points]
    if finished := completed((*view.network, route), campaign.tickets):
        clauses.insert(0, f"completes {_tickets(finished)}")
    elif served:
        clauses.insert(0, f"serves {_tickets(served)}")
    elif longest_path((*view.routes, route)).trains > longest_path(view.routes).trains > 0:
        clauses.append("lengthens your longest path")
    if view.trains - route.length <= USUAL.last_round_trains:
        clauses.append("starts the last round")
    return sentence(listed(clauses) + ("; an opponent may take it soon" if contested else ""))


def last_claim(route: Route, finished: Sequence[Ticket], wins_bonus: bool) -> str:
    clauses = [f"scores {counted(route.points, 'point')}"]
    if finished:
        clauses.append(f"completes {_tickets(finished)}")
    if wins_bonus:
        clauses.append("contests the longest path bonus")
    return f"On your last turn, it {listed(clauses)}."


def overruled(why: str) -> str:
    """For a move that the planner did not put first."""
    return f"It wins most often when played out. {why}"


def tunnel_risk(why: str, chance: float) -> str:
    if chance > 0.995:
        return why
    return f"{why[:-1]}; your spare cards get through this tunnel {chance:.0%} of the time."


def withdraw(can_pay: bool) -> str:
    if can_pay:
        return "You keep your cards, but the turn is lost."
    return "You cannot pay the extra cards, so you take yours back."


def station(crossing: Route, finished: Sequence[Ticket]) -> str:
    use = f"completes {_tickets(finished)}" if finished else "your tickets need"
    return f"For 4 points, it lends you {crossing}, which {use}."


def if_affordable(route: Route, why: str) -> str:
    return f"If you hold {cost_of(route)}: {why[0].lower()}{why[1:]}"


def card(view: View, move: Move, campaign: Campaign) -> str:
    if view.turns_left:
        return "Cards score nothing once your last turn is over."
    hand = view.hand or {}
    needed = cards_needed(campaign.routes, hand)
    if move == TakeCard(LOCOMOTIVE) and LOCOMOTIVE in needed:
        return "A ferry that you plan needs a locomotive."
    spare_wild = hand.get(LOCOMOTIVE, 0) - sum(route.ferry for route in campaign.routes)
    if sum(needed.values()) <= spare_wild:
        return "You already hold the cards for every route that you plan."
    if not isinstance(move, TakeCard):
        colours = sum(colour != GREY for colour in needed)
        if colours > 2:
            return f"You need {colours} colours, so an unseen card may well help, or be wild."
        return "It may be a locomotive, and it shows the others nothing."
    if move.card == LOCOMOTIVE:
        return "It stands for any colour, but it is your only card this turn."
    if move.card in needed:
        routes = [route for route in campaign.routes if route.colour == move.card]
        names = listed([str(route) for route in routes[:2]] + ["more"] * (len(routes) > 2))
        return f"You need {needed[move.card]} more {move.card} for {names}."
    after = cards_needed(campaign.routes, {**hand, move.card: hand.get(move.card, 0) + 1})
    if after.get(GREY, 0) < needed.get(GREY, 0):
        return f"More {move.card} helps to pay for the grey routes that you plan."
    return f"No route that you plan needs more {move.card}."


def draw_tickets(view: View, gain: float, worth_it: bool) -> str:
    if worth_it:
        return f"New tickets should add about {counted(round(gain), 'point')} on your network."
    if view.turns_left:
        return "You must keep one, and no turn is left to build for it."
    if len(completed(view.network, view.tickets)) < len(view.tickets):
        return "You have unfinished tickets, and each new one can cost its points."
    if gain < 1:
        return "With the trains and time left, a new ticket is unlikely to pay."
    return f"New tickets would add about {counted(round(gain), 'point')}, too few for the risk."


def keep(view: View, move: Keep, campaign: Campaign) -> str:
    done = completed(view.network, move.tickets)
    doomed = [t for t in move.tickets if t not in done and t not in campaign.tickets]
    if doomed:
        cost = counted(sum(ticket.points for ticket in doomed), "point")
        return f"You would probably fail {_tickets(doomed)}, which costs {cost}."
    points = counted(sum(ticket.points for ticket in move.tickets), "point")
    if len(done) == len(move.tickets):
        return f"Your routes already earn these {points}."
    work = f"{counted(trains_in(campaign.core), 'train')} on {counted(len(campaign.core), 'route')}"
    return f"Worth {points}; the best-scoring way to join all your tickets takes {work}."


def _tickets(tickets: Sequence[Ticket]) -> str:
    return str(tickets[0]) if len(tickets) == 1 else f"{len(tickets)} tickets"
