"""Which marks the moment calls for. The board carries one overlay at a time."""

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
    jobs, animation, pieces = game.jobs, game.animation, game.pieces
    if animation and animation.claimed and animation.laid < 1:
        arriving = animation.claimed
        pieces = pieces._replace(trains=frozenset(t for t in pieces.trains if t[0] != arriving))
    marks, ticket = Marks(pieces, pointed=pointed.route), pointed.ticket
    if game.ceremony:
        return _beat(marks, game.ceremony)
    if game.outcome:
        seat = game.shown_seat or 0
        return _final(marks, game.outcome.scores[seat], game.whose(seat))
    calm = marks._replace(pieces=pieces._replace(affordable=frozenset()))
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
    """A city shows that a ticket is done only if no other ticket has a letter there."""
    pins = [Pin(city, *mark_of(game, ticket)) for ticket in tickets for city in ticket.cities]
    lettered = {pin.city for pin in pins if pin.mark != DONE}
    return tuple(dict.fromkeys(p for p in pins if p.mark != DONE or p.city not in lettered))


def _last_notes(game: AnyDesk) -> Iterator[Note]:
    landing = game.animation.before.seat if game.animation else None
    for seat, (moves, route) in game.last_turns.items():
        target = moves[0].city if isinstance(moves[0], BuildStation) else route
        if target and seat != landing:
            player = game.match.seats[seat]
            words = f"{game.whose(seat)} last move" if len(player.name) < 9 else "Last move"
            yield told(target, words, player.colour)


def _advice_notes(game: AnyDesk) -> Iterator[Note]:
    jobs, move = game.jobs, game.hinted_move
    if not move:
        return
    if isinstance(move, Claim):
        yield Note(move.route, "Claim this")
    elif isinstance(move, BuildStation):
        yield Note(move.city, "Build here")
    race, advice = jobs.race, jobs.advice
    if race and game.shows_plan:
        for route, number in race.numbers.items():
            inks = (art.INK, art.GOLD) if race.turns[number - 1].essential else (art.SPARE, art.INK)
            yield Note(route, str(number), Sign.NUMBER, *inks)
    if advice and jobs.view and jobs.tab is Tab.MOVES:
        for worry in worries(game, jobs.view, advice):
            yield Note(worry.route, sign=worry.sign)


def _watched(game: AnyDesk, marks: Marks, prospect: Prospect) -> Marks:
    seats, line = game.match.seats, game.jobs.likely_line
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
    mark = (DONE, art.GREEN) if done else (LOST, art.RED)
    return tuple(dict.fromkeys(Pin(city, *mark) for ticket in tickets for city in ticket.cities))


def _beat(marks: Marks, ceremony: Ceremony) -> Marks:
    part, _, score, ticket, _ = ceremony.beat
    if ticket:
        pins = _verdict_pins([ticket], ticket in score.completed)
        return marks._replace(pins=pins, best=frozenset(ceremony.beat.path))
    if part is Part.GLOBETROTTER:
        return marks._replace(pins=_verdict_pins(score.completed, True))
    return marks


def _final(marks: Marks, score: Score, whose: str) -> Marks:
    routes, trains = score.longest_path.routes, counted(score.longest_path.trains, "train")
    return marks._replace(
        best=frozenset(routes),
        plan=frozenset(score.borrowed),
        pins=_verdict_pins(score.failed, False) + _verdict_pins(score.completed, True),
        notes=(Note(routes[len(routes) // 2], f"{whose} longest path: {trains}"),)
        if routes
        else (),
    )
