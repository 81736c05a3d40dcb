"""The board in play: what the mouse and keys do on it, and which marks the moment calls for."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from game.ttr.counsel import Aim, Tab
from game.ttr.review import Decision
from game.ttr.views.board.marks import BoardView, pieces_of, searched_routes
from game.ttr.views.board.painter import PLAN, Marks
from game.ttr.views.panels.rivals import goals_on_map
from game.ui import theme, widgets
from game.ui.board import board_control, give_cursor, zoom_buttons
from game.ui.canvas import Canvas
from game.ui.compass import next_toward
from game.ui.controls import Ui, draw_bubble
from game.ui.layout import Box, Point
from game.ui.widgets import Look
from solvers.graph.algorithms import Algorithm
from solvers.ttr import BuildStation, Claim, Keep, Route
from solvers.ttr.advice.review import Judgement
from solvers.ttr.rules.board import City
from solvers.wording import counted

if TYPE_CHECKING:
    from game.ttr.desk import Desk

_ALGORITHM_TIPS = {
    Algorithm.DFS: "Depth first: the newest city next. It finds some path",
    Algorithm.BFS: "Breadth first: the oldest city next. It finds the fewest routes",
    Algorithm.DIJKSTRA: "The nearest city next. It finds the fewest trains",
    Algorithm.A_STAR: "Like Dijkstra, but drawn toward the goal by the distance as the crow flies",
}


def draw_board(ui: Ui, box: Box, table: Desk[Any]) -> Box:
    """Returns the part of the box that the board fills."""
    canvas, board = ui.canvas, table.board
    box, camera = board.place(box), board.camera
    control = board_control(ui, box, camera, partial(_click, ui, table))
    use = partial(_use_cursor, table) if table.keyed else None
    give_cursor(ui, control, partial(_move_cursor, table), use)
    feel, target = ui.add(control), None
    if feel.hovered and not ui.dragging:
        target = _target_at(table, camera.to_world(ui.mouse))
    control.hand = isinstance(target, City) or target in table.choices
    target = table.keyed if feel.focused and table.keyed else target
    target = None if table.view and table.view.tunnel else target
    with canvas.clipped(box):
        board.draw(ui, _marks(table, target if isinstance(target, Route) else None))
        _draw_marks(ui, table)
        if isinstance(target, Route):
            point = board.route_point(target) if feel.focused else ui.mouse
            kind = " tunnel" * target.tunnel + " ferry" * bool(target.ferry)
            title = f"{target}{kind} · {counted(target.points, 'point')}"
            draw_bubble(canvas, table.about_route(target), Box.around(point, 0, 36), title)
        elif target:
            search = f"Click to search {'to' if table.counsel.first_city else 'from'} here"
            words = table.about_site(target) if table.siting else search
            draw_bubble(canvas, words, Box.around(board.city_point(target), 0, 36), target)
        elif feel.focused:
            draw_bubble(
                canvas, "The arrows choose, and Enter clicks. C is for cities.", box.cut_top(4)[0]
            )
    canvas.round_off(box, theme.PANEL_RADIUS, theme.WINDOW)
    widgets.focus_ring(canvas, box, feel, theme.PANEL_RADIUS)
    zoom = Box(box.right - 40, box.y + 8, 32, 88)
    corner = board.clearest((zoom._replace(y=box.bottom - 96), zoom))
    zoom_buttons(ui, camera, (corner.right, corner.bottom))
    if table.hints_allowed and table.view:
        ui.shortcut("C", table.toggle_cursor)
    if (table.counsel.search or table.counsel.first_city) and not ui.bare:
        strip = Box(box.x + 8, box.y + 8, 316 if table.counsel.watched else 250, 34)
        _search_tools(ui, board.clearest((strip._replace(y=box.bottom - 42), strip)), table)
    if table.siting:
        ui.shortcut("Esc", table.toggle_siting)
    return box


def _target_at(table: Desk[Any], spot: Point) -> Route | City | None:
    layout, can_search = table.board.layout, table.hints_allowed and table.view is not None
    if city := layout.city_at(spot):
        return city if can_search or table.siting else None
    return layout.route_at(spot)


def _click(ui: Ui, table: Desk[Any]) -> None:
    _use(table, _target_at(table, table.board.camera.to_world(ui.mouse)))


def _use(table: Desk[Any], target: Route | City | None) -> None:
    if isinstance(target, Route):
        table.click_route(target)
    elif target:
        (table.click_site if table.siting else table.counsel.pick)(target)


def _cursor_stops(table: Desk[Any]) -> dict[Route | City, Point]:
    on_cities = table.siting or isinstance(table.keyed, City)
    stops = table.board.layout.places if on_cities else table.choices
    return {stop: table.board.spot_of(stop) for stop in stops}


def _move_cursor(table: Desk[Any], arrow: str) -> None:
    if stops := _cursor_stops(table):
        table.keyed = next_toward(stops, table.keyed, arrow)
        table.board.camera.reveal(stops[table.keyed])


def _use_cursor(table: Desk[Any]) -> None:
    if table.keyed in _cursor_stops(table):
        _use(table, table.keyed)


def _marks(table: Desk[Any], pointed: Route | None) -> Marks:
    """One thing is shown at a time: a hovered ticket, or else the search, or else the hints."""
    counsel, animation, pieces = table.counsel, table.animation, table.pieces
    if animation and animation.claimed and animation.laid < 1:
        arriving = animation.claimed
        pieces = pieces._replace(trains=frozenset(t for t in pieces.trains if t[0] != arriving))
    marks = Marks(pieces, pointed=pointed or table.pointing.route)
    calm = marks._replace(pieces=pieces._replace(affordable=frozenset()))
    if table.review.moment:
        (view, played, _), judgement = table.review.moment
        then = pieces_of(view, (seat.colour for seat in table.match.seats))
        better = [judgement.best.route] if isinstance(judgement.best, Claim) else []
        return Marks(then, best=frozenset(better), pointed=getattr(played, "route", None))
    if table.outcome:
        score = table.outcome.scores[table.shown_seat or 0]
        return marks._replace(
            best=frozenset(score.longest_path.routes), plan=frozenset(score.borrowed)
        )
    ticket = table.pointing.ticket
    if ticket in counsel.reports and table.hints_allowed and ticket != counsel.watched:
        return calm._replace(best=frozenset(counsel.reports[ticket].path))
    if counsel.search and counsel.view and (moment := counsel.moment):
        if not table.playback.finished or counsel.search.path is None:
            return calm._replace(searched=searched_routes(counsel.view, moment))
        plan = counsel.planned_routes(Aim.FEWEST_TRAINS) if counsel.watched else ()
        return calm._replace(best=frozenset(counsel.search.path), plan=frozenset(plan))
    if counsel.on and counsel.view and counsel.tab is Tab.RIVALS:
        return calm._replace(goals=goals_on_map(table, counsel.view))
    if table.shows_plan:
        aim = counsel.aim if counsel.tab is Tab.PLAN else Aim.MOST_POINTS
        marks = marks._replace(plan=frozenset(counsel.planned_routes(aim)))
    move = table.hinted_move
    return marks._replace(best=frozenset([move.route])) if isinstance(move, Claim) else marks


def _draw_marks(ui: Ui, table: Desk[Any]) -> None:
    canvas, board, counsel, ticket = ui.canvas, table.board, table.counsel, table.pointing.ticket
    move, moment = table.hinted_move, counsel.moment
    if (animation := table.animation) and animation.claimed:
        seat, route = table.match.seats[animation.before.seat], animation.claimed
        shown = board.backdrop.shown
        if animation.laid < 1 or not shown or (route, seat.colour) not in shown.pieces.trains:
            board.draw_laying(canvas, route, seat.colour, 1 if ui.still else animation.laid)
        board.draw_callout(canvas, board.route_point(route), f"{seat.name} +{route.points}")
    if ticket and ticket != counsel.watched:
        board.draw_rings(canvas, ticket.cities, theme.BEST)
    elif counsel.search and moment:
        board.draw_rings(canvas, (counsel.search.start, counsel.search.goal), theme.WHITE)
        board.draw_search(canvas, moment)
    elif table.review.moment:
        _draw_reviewed(canvas, board, *table.review.moment)
    elif table.outcome:
        line = table.outcome.scores[table.shown_seat or 0].longest_path
        if line.routes:
            middle = board.route_point(line.routes[len(line.routes) // 2])
            board.draw_callout(canvas, middle, f"Longest path: {counted(line.trains, 'train')}")
    else:
        marked = table.keeping or (move.tickets if isinstance(move, Keep) else ())
        cities: list[City] = [city for each in marked for city in each.cities]
        board.draw_rings(canvas, cities, theme.GOOD if table.keeping else theme.BEST)
        board.draw_rings(canvas, [counsel.first_city] if counsel.first_city else [], theme.WHITE)
        if counsel.chosen and counsel.tab is not Tab.RIVALS:
            rank = counsel.hints.index(counsel.chosen)
            words = f"Hint {rank + 1}" if rank else "Best move"
            if isinstance(move, Claim):
                board.draw_callout(canvas, board.route_point(move.route), words)
            elif isinstance(move, BuildStation):
                board.draw_callout(canvas, board.city_point(move.city), words)


def _draw_reviewed(
    canvas: Canvas, board: BoardView, decision: Decision, judgement: Judgement
) -> None:
    cities = {city for ticket in decision.view.tickets for city in ticket.cities}
    board.draw_rings(canvas, cities, theme.GOOD)
    if isinstance(judgement.best, Claim) and judgement.best != decision.move:
        board.draw_callout(canvas, board.route_point(judgement.best.route), "Better")
    if isinstance(decision.move, Claim):
        board.draw_callout(canvas, board.route_point(decision.move.route), "Played")


def _search_tools(ui: Ui, box: Box, table: Desk[Any]) -> None:
    counsel = table.counsel
    ui.cover("Search tools", box)
    ui.canvas.rect(box, theme.PANEL, theme.RADIUS + 2)
    close, picker = box.inset(2).cut_right(30, 2)
    if counsel.watched:
        key, picker = picker.cut_right(66)
        ui.cover("Plan key", key, "When the search ends, pale gold joins all your tickets at once")
        swatch, name = key.inset(8, 0).cut_left(16, 6)
        ui.canvas.rect(swatch.centred(h=8), PLAN, 4, theme.GOLD_DARK)
        ui.canvas.text("Plan", name, theme.CAPTION, theme.SOFT)
    options = {algorithm: algorithm.value for algorithm in Algorithm}
    choose = counsel.choose_algorithm
    widgets.choice(ui, picker, "Algorithm", options, counsel.algorithm, choose, _ALGORITHM_TIPS)
    stop, tip = counsel.stop_watching, "Close the search"
    widgets.button(ui, close, "", stop, icon="x", look=Look.QUIET, key="Esc", tip=tip)
