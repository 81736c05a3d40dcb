"""What speaks for drawing tickets, or for keeping some of them."""

from collections.abc import Sequence

from solvers.ttr.advice.reasons.facts import Facts
from solvers.ttr.engine.inputs import ActionInput
from solvers.ttr.engine.kernels.actions import TRAINS_A_KEEP_UNIT
from solvers.ttr.engine.simulator import Option
from solvers.ttr.rules.board import Ticket, trains_in
from solvers.ttr.rules.scoring import completed, route_points, ticket_points
from solvers.wording import counted

_SHARED_TRAINS = 3  # that tickets must save together, before it is worth saying
_MANY_JOINED = 3  # to say that the plan joins fewer tickets would argue against drawing


def draw_reason(facts: Facts) -> str:
    """Return a clause that says why it is a good time to draw tickets."""
    view, board = facts.view, facts.view.board
    unseen = [t for t in board.tickets if t not in view.tickets and t not in board.long_tickets]
    joined = len(completed((*facts.network, *facts.required), unseen))
    fit = f"{joined} of the {len(unseen)} other tickets"
    if view.turns_left and joined:
        return f"a new ticket scores if it is already done, and your routes join {fit}"
    if view.turns_left:
        return "it ends your turn, with a ticket that you must keep"
    words = f"{facts.your_tickets} leave {counted(facts.spare_trains, 'train')} to spare"
    if stations := len(facts.details.build_plan.to_borrow):
        words = f"with {counted(stations, 'more station')}, {words}"
    if not facts.spare_trains:
        words = "a ticket along your way would take no more trains"
    if joined >= _MANY_JOINED:
        words += f", and your {'plan joins' if facts.required else 'routes join'} {fit}"
    held = len(view.tickets)
    if globetrotter_words(facts, held, 2):
        most = facts.most_tickets
        words += f"; for the Globetrotter bonus, you hold {held} to an opponent’s {most}"
    return words


def keep_reason(facts: Facts, tickets: tuple[Ticket, ...], option: Option) -> str:
    """Return a clause that says why some tickets are worth keeping."""
    words = _fit_words(facts, tickets, option)
    if option.inputs[ActionInput.LOST_POINTS] > 0:
        return words
    race = globetrotter_words(facts, len(facts.view.tickets), len(tickets))
    return f"{words}. That {race}" if race else words


def _fit_words(facts: Facts, tickets: tuple[Ticket, ...], option: Option) -> str:
    """Return a clause on how some tickets fit each other, the held ones, and the trains."""
    view = facts.view
    they, are, their = ("they", "are", "their") if tickets[1:] else ("it", "is", "its")
    points = counted(ticket_points(tickets), "point")
    worth = f"{they} {are} worth {points}"
    if len(completed(facts.network, tickets)) == len(tickets):
        return f"{worth}, which your routes have already earned"
    if option.inputs[ActionInput.LOST_POINTS] > 0:
        return _risk_words(facts, tickets, option)
    added = trains_added(option)
    if view.tickets and added <= 0:
        return f"{worth}, and the plan takes no more trains for {their} sake"
    if not any(map(facts.is_cut_off, tickets)):
        held = tuple(ticket for ticket in view.tickets if ticket in facts.details.paths)
        together = trains_in(facts.short_way(held + tickets)) - trains_in(facts.short_way(held))
        apart = sum(trains_in(facts.short_way((ticket,))) for ticket in tickets)
        if together > 0 and apart - together >= _SHARED_TRAINS:
            if held:
                more = counted(together, "more train")
                return f"{worth}, and {more} will do, by sharing track with the tickets in hand"
            ways = f"their shortest ways take {together} trains together, and {apart} apart"
            return f"{worth} and share track: {ways}"
    if option.move == facts.best and not view.tickets and facts.required:
        routes = (
            f"{counted(len(facts.required), 'route')} that score {route_points(facts.required)}"
        )
        return f"{worth}, and the plan joins {'them' if tickets[1:] else 'it'} by {routes} more"
    spare = facts.spare_trains if option.move == facts.best else 0
    if spare > 0:
        return f"{worth}, and the plan still has {counted(spare, 'train')} to spare"
    return f"{worth}, and the plan has the trains for {'them' if tickets[1:] else 'it'}"


def _risk_words(facts: Facts, tickets: Sequence[Ticket], option: Option) -> str:
    """Return a clause on a choice of tickets with which the plan would fail some."""
    view = facts.view
    if (gained := points_added(option)) > 0:
        return (
            f"the plan gains {counted(gained, 'point')}, even though it cannot finish every ticket"
        )
    cheapest = sorted(view.offered, key=lambda ticket: ticket.points)[: view.keep_at_least]
    risked = counted(ticket_points(tickets), "point")
    if ticket_points(tickets) == ticket_points(cheapest):
        return f"you must keep {len(tickets)}, and no choice risks less than {risked}"
    return f"it is a gamble on {risked}, which the plan does not count on"


def globetrotter_words(facts: Facts, had: int, more: int, noun: str = "ticket") -> str:
    """Return a phrase on the bonus for the most tickets, or "" unless `more` tickets matter.

    They matter if they pass the opponents' count or come within one, since those may fail one.
    """
    bonus = facts.rules.most_tickets_bonus
    most = facts.most_tickets
    if not (bonus and most and had <= most <= had + more + 1):
        return ""
    race = f"makes {counted(had + more, noun)} for the Globetrotter bonus of {bonus}"
    return f"{race}, where no opponent holds more than {most}"


def trains_added(option: Option) -> int:
    """Return the trains that a choice of tickets adds to the plan."""
    return round(TRAINS_A_KEEP_UNIT * option.inputs[ActionInput.LENGTH])


def points_added(option: Option) -> int:
    """Return the points that a choice of tickets adds to the plan, less those that it loses."""
    gained = option.inputs[ActionInput.COMPLETED_POINTS] + option.inputs[ActionInput.PLANNED_POINTS]
    return round(gained - option.inputs[ActionInput.LOST_POINTS])
