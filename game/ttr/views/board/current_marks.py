"""Chooses the marks to paint on the board. It shows only one kind of information at a time."""

from collections.abc import Iterable, Iterator
from itertools import starmap

from game.ttr.base_controller import AnyTtrController
from game.ttr.final_scoring import FinalScoring, StepKind
from game.ttr.jobs import Tab
from game.ttr.views import art
from game.ttr.views.board.board_view import searched_routes
from game.ttr.views.board.notes import DONE, LOST, Note, NoteKind, Pin, player_callout
from game.ttr.views.board.painter import Marks
from game.ttr.views.panels.outlook import route_warnings
from game.ttr.views.panels.parts import Hover
from game.ttr.views.panels.rivals import rival_tickets_on_map
from game.ttr.views.panels.tickets import mark_of
from solvers.ttr import BuildStation, Claim, Route, Score, Ticket
from solvers.ttr.advice.purpose import Purpose
from solvers.wording import counted


def marks_of(game: AnyTtrController, pointed: Hover) -> Marks:
    """Return the marks for the board, given the game and what is pointed at in the panels."""
    jobs = game.jobs
    animation = game.animation
    pieces = game.pieces
    if animation and animation.claimed and animation.laid < 1:
        arriving = animation.claimed
        pieces = pieces._replace(trains=frozenset(t for t in pieces.trains if t[0] != arriving))
    marks = Marks(pieces, pointed=pointed.route)
    ticket = pointed.ticket
    if game.final_scoring:
        return _scoring_marks(marks, game.final_scoring)
    if game.outcome:
        seat = game.shown_seat or 0
        return _final(marks, game.outcome.scores[seat], game.whose(seat))
    calm = marks._replace(pieces=pieces._replace(affordable=frozenset()))  # without the green rims
    if jobs.search and jobs.view and (moment := jobs.moment):
        if not game.playback.finished or jobs.search.path is None:
            return calm._replace(searched=searched_routes(jobs.view, moment))
        return calm._replace(best=frozenset(jobs.search.path))
    if ticket and ticket in jobs.reports and game.hints_allowed:
        return calm._replace(best=frozenset(jobs.path_of(ticket)), pins=_pins(game, [ticket]))
    calm = calm._replace(pins=_pins(game, jobs.reports))
    if pointed.network:
        return calm._replace(best=frozenset(pointed.network))
    if jobs.hints_on and jobs.view and jobs.tab is Tab.RIVALS:
        return calm._replace(rival_tickets=rival_tickets_on_map(game, jobs.view), pins=())
    if jobs.purpose:
        return _watched(game, calm, jobs.purpose)
    last = frozenset(turn.route for turn in game.last_turns.values() if turn.route)
    asked = game.pointed_out
    notes = (*starmap(Note, asked.items()), *_advice_notes(game), *_last_notes(game))
    glowing = frozenset(target for target in asked if isinstance(target, Route))
    marks = marks._replace(pins=calm.pins, last=last, notes=notes, best=glowing)
    if game.shows_plan:
        essential = frozenset(jobs.essential_routes)
        marks = marks._replace(pieces=calm.pieces)
        marks = marks._replace(plan=essential, spare=frozenset(jobs.planned_routes) - essential)
    move = game.hinted_move
    return marks._replace(best=frozenset([move.route])) if isinstance(move, Claim) else marks


def _pins(game: AnyTtrController, tickets: Iterable[Ticket]) -> tuple[Pin, ...]:
    """Return the pins on these tickets' cities.

    A city gets the pin of a completed ticket only if no other ticket has a letter there.
    """
    pins = [Pin(city, *mark_of(game, ticket)) for ticket in tickets for city in ticket.cities]
    lettered = {pin.city for pin in pins if pin.mark != DONE}
    return tuple(dict.fromkeys(p for p in pins if p.mark != DONE or p.city not in lettered))


def _last_notes(game: AnyTtrController) -> Iterator[Note]:
    """Yield a callout on each route or station that another player built in their last turn."""
    landing = game.animation.before.seat if game.animation else None
    for seat, (moves, route) in game.last_turns.items():
        target = moves[0].city if isinstance(moves[0], BuildStation) else route
        if target and seat != landing:
            player = game.match.seats[seat]
            words = f"{game.whose(seat)} last move" if len(player.name) < 9 else "Last move"
            yield player_callout(target, words, player.colour)


def _advice_notes(game: AnyTtrController) -> Iterator[Note]:
    """Yield the hint's notes: where to play, the turn of each claim, and threats and blocks."""
    jobs = game.jobs
    move = game.hinted_move
    if not move:
        return
    if isinstance(move, Claim):
        yield Note(move.route, "Claim this")
    elif isinstance(move, BuildStation):
        yield Note(move.city, "Build here")
    race = jobs.race
    advice = jobs.advice
    if race and game.shows_plan:
        for route, number in race.numbers.items():
            inks = (art.INK, art.GOLD) if race.turns[number - 1].essential else (art.SPARE, art.INK)
            yield Note(route, str(number), NoteKind.NUMBER, *inks)
    if advice and jobs.view and jobs.tab is Tab.MOVES:
        for warning in route_warnings(game, jobs.view, advice):
            yield Note(warning.route, kind=warning.kind)


def _watched(game: AnyTtrController, marks: Marks, purpose: Purpose) -> Marks:
    """Add the marks of a watched hint: what it is for, and the claims likely to follow."""
    seats = game.match.seats
    line = game.jobs.likely_line
    subjects = [item for item, _ in purpose.items]
    return marks._replace(
        best=frozenset(item for item in subjects if isinstance(item, Route)),
        hinted_tickets=frozenset(item for item in subjects if isinstance(item, Ticket)),
        searched=frozenset(each.route for each in line),
        notes=tuple(
            player_callout(route, f"{number}. {seats[seat].name}", seats[seat].colour)
            for number, (seat, route, _) in enumerate(line, 1)
        ),
    )


def _result_pins(tickets: Iterable[Ticket], done: bool) -> tuple[Pin, ...]:
    """Return a pin on each city of the tickets: a green tick if `done`, or else a red cross."""
    mark = (DONE, art.GREEN) if done else (LOST, art.RED)
    return tuple(dict.fromkeys(Pin(city, *mark) for ticket in tickets for city in ticket.cities))


def _scoring_marks(marks: Marks, final_scoring: FinalScoring) -> Marks:
    """Add the marks of the final scoring's present step, such as a ticket's pins and path."""
    kind, _, score, ticket, path = final_scoring.step
    if ticket:
        pins = _result_pins([ticket], ticket in score.completed)
        return marks._replace(pins=pins, best=frozenset(path))
    if kind is StepKind.GLOBETROTTER:
        return marks._replace(pins=_result_pins(score.completed, True))
    return marks


def _final(marks: Marks, score: Score, whose: str) -> Marks:
    """Add the marks of one player's final score: longest path, borrowed routes and tickets."""
    routes = score.longest_path.routes
    trains = counted(score.longest_path.trains, "train")
    notes = [Note(routes[len(routes) // 2], f"{whose} longest path: {trains}")] if routes else []
    return marks._replace(
        best=frozenset(routes),
        plan=frozenset(score.borrowed),
        pins=_result_pins(score.failed, False) + _result_pins(score.completed, True),
        notes=tuple(notes),
    )
