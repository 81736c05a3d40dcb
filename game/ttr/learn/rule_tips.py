"""The rules that only some editions have, each explained when it first comes up."""

from collections.abc import Iterable, Iterator

from game.ttr.learn.lesson import Lesson
from solvers.ttr import Phase, TicketReport, View
from solvers.ttr.rules.cards import LOCOMOTIVE
from solvers.wording import counted

_LABEL = "A new rule"


def rules_in_play(view: View, reports: Iterable[TicketReport]) -> Iterator[Lesson]:
    """Yield a lesson for each special rule that bears on the seat's move, most urgent first.

    A route's rule does once the seat can claim it, or one of its tickets' paths leads over it.
    """
    board, rules = view.board, view.board.rules
    reports = list(reports)
    if view.offered:
        yield from _ticket_rules(view)
        return
    on_the_way = {route for report in reports for route in report.path}
    routes = [r for r in view.open_routes if r in on_the_way or not view.obstacle(r)]
    if view.tunnel or any(route.tunnel for route in routes):
        yield Lesson(
            _LABEL,
            "Tunnels",
            "A route with a toothed rim is a tunnel. When you pay for it, "
            f"{rules.tunnel_cards} cards are turned up from the deck, and each that is a "
            "locomotive or of the colour that you paid costs you one more. If you cannot or will "
            "not pay, you keep your cards and the turn is over.",
        )
    if view.phase is not Phase.TURN:
        return
    if not rules.wild_on_plain_routes and LOCOMOTIVE in (*view.face_up, *(view.hand or {})):
        yield Lesson(
            _LABEL,
            "Locomotives",
            "On this map a locomotive stands for a colour only on a tunnel (a route with a "
            "toothed rim) or a ferry (one that shows a locomotive). In return, a face-up one "
            "counts as just one of your two cards.",
        )
    if any(route.ferry for route in routes):
        words = (
            "A route with a locomotive on some of its spaces is a ferry. Each of those spaces "
            "takes a locomotive, and the others take cards as usual."
        )
        if rules.ferry_barter:
            words += f" On a ferry, any {rules.ferry_barter} cards may replace one that you lack."
        yield Lesson(_LABEL, "Ferries", words)
    if long := [route for route in routes if view.price(route).barter and not route.ferry]:
        words = f"On {long[0]}, any {rules.long_route_barter} cards may replace one that you lack."
        yield Lesson(_LABEL, "The long route", words)
    if view.stations_left and (view.station_owners or _is_in_the_way(view)):
        yield Lesson(
            _LABEL,
            "Stations",
            "As your turn, you may build a station in a city: click the house beside the cards. "
            "It lets your tickets use one opponent’s route into that city. The first costs 1 card, "
            f"and each of your {board.stations} that you do not build scores "
            f"{rules.station_points} points.",
        )


def _ticket_rules(view: View) -> Iterator[Lesson]:
    """Yield a lesson for each special rule that bears on a choice of tickets."""
    board = view.board
    if long := [ticket for ticket in view.offered if ticket in board.long_tickets]:
        words = (
            f"{long[0]} is a long ticket. Each player is dealt one, and none can be drawn later."
        )
        yield Lesson(_LABEL, "Long tickets", words)
    if bonus := board.rules.most_tickets_bonus:
        words = f"On this map, whoever completes the most tickets gets {counted(bonus, 'point')}."
        if not board.rules.longest_path_bonus:
            words += " The longest path earns nothing."
        yield Lesson(_LABEL, "Globetrotter", words)


def _is_in_the_way(view: View) -> bool:
    """Return whether an opponent has claimed a route at a city of one of the seat's tickets."""
    cities = {city for ticket in view.tickets for city in ticket.cities}
    theirs = (route for route, seat in view.owners.items() if seat != view.seat)
    return any(cities.intersection(route.cities) for route in theirs)
