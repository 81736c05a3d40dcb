"""Chooses the marks to paint on the board. It shows only one kind of information at a time."""

from collections.abc import Iterable, Iterator

from game.ttr.ceremony import Ceremony, Part
from game.ttr.desk import AnyDesk
from game.ttr.hints.prospects import Prospect
from game.ttr.jobs import Tab
from game.ttr.views import art
from game.ttr.views.board.marks import searched_routes
from game.ttr.views.board.notes import DONE, LOST, Note, Pin, Sign, told
from game.ttr.views.board.painter import Marks
from game.ttr.views.panels.outlook import worries
from game.ttr.views.panels.parts import Pointing
from game.ttr.views.panels.rivals import goals_on_map
from game.ttr.views.panels.tickets import mark_of
from solvers.ttr import BuildStation, Claim, Route, Score, Ticket
from solvers.wording import counted


def marks_of(game: AnyDesk, pointed: Pointing) -> Marks:
    """Return the marks for the board, given the game and what is pointed at in the panels."""
    jobs = game.jobs
    animation = game.animation
    pieces = game.pieces
    if animation and animation.claimed and animation.laid < 1:
        arriving = animation.claimed
        pieces = pieces._replace(trains=frozenset(t for t in pieces.trains if t[0] != arriving))
    marks = Marks(pieces, pointed=pointed.route)
    ticket = pointed.ticket
    if game.ceremony:
        return _beat(marks, game.ceremony)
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
    if jobs.on and jobs.view and jobs.tab is Tab.RIVALS:
        return calm._replace(goals=goals_on_map(game, jobs.view), pins=())
    if jobs.prospect:
        return _watched(game, calm, jobs.prospect)
    last = frozenset(turn.route for turn in game.last_turns.values() if turn.route)
    notes = (*_advice_notes(game), *_last_notes(game))
    marks = marks._replace(pins=calm.pins, last=last, notes=notes)
    if game.shows_plan:
        essential = frozenset(jobs.essential_routes)
        marks = marks._replace(pieces=calm.pieces)
        marks = marks._replace(plan=essential, spare=frozenset(jobs.planned_routes) - essential)
    move = game.hinted_move
    return marks._replace(best=frozenset([move.route])) if isinstance(move, Claim) else marks


def _pins(game: AnyDesk, tickets: Iterable[Ticket]) -> tuple[Pin, ...]:
    """Return the pins on these tickets' cities.

    A city gets the pin of a completed ticket only if no other ticket has a letter there.
    """
    pins = [Pin(city, *mark_of(game, ticket)) for ticket in tickets for city in ticket.cities]
    lettered = {pin.city for pin in pins if pin.mark != DONE}
    return tuple(dict.fromkeys(p for p in pins if p.mark != DONE or p.city not in lettered))


def _last_notes(game: AnyDesk) -> Iterator[Note]:
    """Yield a callout on each route or station that another player built in their last turn."""
    landing = game.animation.before.seat if game.animation else None
    for seat, (moves, route) in game.last_turns.items():
        target = moves[0].city if isinstance(moves[0], BuildStation) else route
        if target and seat != landing:
            player = game.match.seats[seat]
            words = f"{game.whose(seat)} last move" if len(player.name) < 9 else "Last move"
            yield told(target, words, player.colour)


def _advice_notes(game: AnyDesk) -> Iterator[Note]:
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
            yield Note(route, str(number), Sign.NUMBER, *inks)
    if advice and jobs.view and jobs.tab is Tab.MOVES:
        for worry in worries(game, jobs.view, advice):
            yield Note(worry.route, sign=worry.sign)


def _watched(game: AnyDesk, marks: Marks, prospect: Prospect) -> Marks:
    """Add the marks of a watched hint: what it is for, and the claims likely to follow."""
    seats = game.match.seats
    line = game.jobs.likely_line
    subjects = [item for item, _ in prospect.items]
    return marks._replace(
        best=frozenset(item for item in subjects if isinstance(item, Route)),
        aims=frozenset(item for item in subjects if isinstance(item, Ticket)),
        searched=frozenset(each.route for each in line),
        notes=tuple(
            told(route, f"{number}. {seats[seat].name}", seats[seat].colour)
            for number, (seat, route, _) in enumerate(line, 1)
        ),
    )


def _verdict_pins(tickets: Iterable[Ticket], done: bool) -> tuple[Pin, ...]:
    """Return a pin on each city of the tickets: a green tick if `done`, or else a red cross."""
    mark = (DONE, art.GREEN) if done else (LOST, art.RED)
    return tuple(dict.fromkeys(Pin(city, *mark) for ticket in tickets for city in ticket.cities))


def _beat(marks: Marks, ceremony: Ceremony) -> Marks:
    """Add the marks of the final scoring's present step, such as a ticket's pins and path."""
    kind, _, score, ticket, path = ceremony.beat
    if ticket:
        pins = _verdict_pins([ticket], ticket in score.completed)
        return marks._replace(pins=pins, best=frozenset(path))
    if kind is Part.GLOBETROTTER:
        return marks._replace(pins=_verdict_pins(score.completed, True))
    return marks


def _final(marks: Marks, score: Score, whose: str) -> Marks:
    """Add the marks of one player's final score: longest path, borrowed routes and tickets."""
    routes = score.longest_path.routes
    trains = counted(score.longest_path.trains, "train")
    notes = [Note(routes[len(routes) // 2], f"{whose} longest path: {trains}")] if routes else []
    return marks._replace(
        best=frozenset(routes),
        plan=frozenset(score.borrowed),
        pins=_verdict_pins(score.failed, False) + _verdict_pins(score.completed, True),
        notes=tuple(notes),
    )
