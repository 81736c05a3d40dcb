"""The board in play: what the mouse and keys do on it, and which marks the moment calls for."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from game.ttr import art
from game.ttr.board_view import searched_routes
from game.ttr.counsel import Aim, Tab
from game.ttr.painter import Marks
from game.ui import theme, widgets
from game.ui.camera import zoom_buttons
from game.ui.controls import Control, Ui, draw_bubble
from game.ui.layout import Box
from game.ui.widgets import Look
from solvers.ttr import Claim, Keep, Route
from solvers.ttr.board import City
from solvers.ttr.view import cost_of
from solvers.ttr.watch import Algorithm
from solvers.wording import counted, sentence

if TYPE_CHECKING:
    from game.ttr.scene import TtrTable

_KEY_STEPS = {"Left": -1, "Up": -1, "Right": 1, "Down": 1}
_ALGORITHM_TIPS = {
    Algorithm.DFS: "Depth first: the newest city next. It finds some path",
    Algorithm.BFS: "Breadth first: the oldest city next. It finds the fewest routes",
    Algorithm.DIJKSTRA: "The nearest city next. It finds the fewest trains",
    Algorithm.A_STAR: "Like Dijkstra, but drawn toward the goal by the distance as the crow flies",
}


def draw_board(ui: Ui, box: Box, table: TtrTable) -> None:
    canvas, board = ui.canvas, table.board
    box, camera = board.place(box), board.camera
    spot = camera.to_world(ui.mouse)
    hovered = bool(ui.hovered and ui.hovered.name == "Board") and not ui.dragging
    city = board.layout.city_at(spot) if hovered else None
    route = board.layout.route_at(spot) if hovered and not city else None
    control = Control("Board", box, partial(_click, ui, table), drag=camera.drag)
    control.wheel = lambda notches: camera.wheel(notches, ui.mouse)
    control.key = partial(_key, table)
    control.hand = route in table.pieces.affordable or bool(city and _can_search(table))
    feel = ui.add(control)
    if feel.focused and not route and table.keyed_route in table.pieces.affordable:
        route = table.keyed_route
    with canvas.clipped(box):
        board.draw(ui, _marks(table, route))
        _draw_marks(ui, table)
        if route:
            point = ui.mouse if hovered and not feel.focused else board.route_point(route)
            title = f"{route} · {counted(route.points, 'point')}"
            draw_bubble(canvas, _about_route(table, route), Box.around(point, 0, 36), title)
        elif city and _can_search(table):
            words = (
                "Click to search to here"
                if table.counsel.first_city
                else "Click to search from here"
            )
            draw_bubble(canvas, words, Box.around(board.city_point(city), 0, 36), city)
        elif feel.focused:
            words = "The arrows choose among the routes that you can afford, and Enter claims one."
            draw_bubble(canvas, words, box.cut_top(4)[0])
    canvas.round_off(box, theme.PANEL_RADIUS, theme.WINDOW)
    widgets.focus_ring(canvas, box, feel, theme.PANEL_RADIUS)
    zoom_buttons(ui, camera, (box.right - 8, box.bottom - 8))
    for key in _KEY_STEPS:
        ui.shortcut(key, partial(_take_focus, ui, table, key))
    if table.counsel.search or table.counsel.first_city:
        _search_tools(ui, Box(box.x + 8, box.bottom - 42, 250, 34), table)
    if table.covered:
        _cover(ui, box, table)


def _can_search(table: TtrTable) -> bool:
    return table.hints_allowed and table.view is not None


def _click(ui: Ui, table: TtrTable) -> None:
    spot, layout = table.board.camera.to_world(ui.mouse), table.board.layout
    if city := layout.city_at(spot):
        if _can_search(table):
            table.counsel.pick(city)
    elif route := layout.route_at(spot):
        table.claim(route)


def _take_focus(ui: Ui, table: TtrTable, key: str) -> None:
    ui.focus_on("Board")
    _key(table, key)


def _key(table: TtrTable, key: str) -> bool:
    tracks = table.board.layout.tracks
    routes = sorted(table.pieces.affordable, key=lambda route: tracks[route].middle)
    if key in _KEY_STEPS and routes:
        step, here = _KEY_STEPS[key], table.keyed_route
        index = routes.index(here) + step if here in routes else min(step, 0)
        table.keyed_route = routes[index % len(routes)]
        table.board.camera.reveal(tracks[table.keyed_route].middle)
    elif key in ("Enter", "Space") and table.keyed_route in routes:
        table.claim(table.keyed_route)
    return key in (*_KEY_STEPS, "Enter", "Space")


def _about_route(table: TtrTable, route: Route) -> str:
    owner = table.match.state.view().owners.get(route)
    if owner is not None:
        return f"Claimed by {table.match.seats[owner].name}."
    if table.view and (obstacle := table.view.obstacle(route)):
        return sentence(obstacle)
    if route in table.pieces.affordable:
        return f"It takes {cost_of(route)}. Click to claim it."
    return f"It takes {cost_of(route)}. {sentence(table.objection(Claim(route, {})) or '')}"


def _marks(table: TtrTable, pointed: Route | None) -> Marks:
    """One thing is shown at a time: a hovered ticket, or else the search, or else the hints."""
    counsel, animation, pieces = table.counsel, table.animation, table.pieces
    if animation and isinstance(animation.move, Claim) and animation.laid < 1:
        arriving = animation.move.route
        pieces = pieces._replace(trains=frozenset(t for t in pieces.trains if t[0] != arriving))
    marks = Marks(pieces, pointed=pointed or table.pointing.route)
    calm = marks._replace(pieces=pieces._replace(affordable=frozenset()))
    if table.outcome:
        line = table.outcome.scores[table.shown_seat or 0].longest_path
        return marks._replace(best=frozenset(line.routes))
    ticket = table.pointing.ticket
    if ticket in counsel.reports and table.hints_allowed and ticket != counsel.watched:
        return calm._replace(best=frozenset(counsel.reports[ticket].path))
    if counsel.search and counsel.view and (moment := counsel.moment):
        if not table.playback.finished or counsel.search.path is None:
            return calm._replace(searched=searched_routes(counsel.view, moment))
        plan = counsel.planned_routes(Aim.FEWEST_TRAINS) if counsel.watched else ()
        return calm._replace(best=frozenset(counsel.search.path), plan=frozenset(plan))
    if counsel.on and counsel.show_plan:
        aim = counsel.aim if counsel.tab is Tab.PLAN else Aim.MOST_POINTS
        marks = marks._replace(plan=frozenset(counsel.planned_routes(aim)))
    move = table.hinted_move
    return marks._replace(best=frozenset([move.route])) if isinstance(move, Claim) else marks


def _draw_marks(ui: Ui, table: TtrTable) -> None:
    canvas, board, counsel, ticket = ui.canvas, table.board, table.counsel, table.pointing.ticket
    move, moment = table.hinted_move, counsel.moment
    if (animation := table.animation) and isinstance(animation.move, Claim):
        seat, route = table.match.seats[animation.before.seat], animation.move.route
        shown = board.backdrop.shown
        if animation.laid < 1 or not shown or (route, seat.colour) not in shown.pieces.trains:
            board.draw_laying(canvas, route, seat.colour, animation.laid)
        board.draw_callout(canvas, board.route_point(route), f"{seat.name} +{route.points}")
    if ticket and ticket != counsel.watched:
        board.draw_rings(canvas, ticket.cities, theme.BEST)
    elif counsel.search and moment:
        board.draw_rings(canvas, (counsel.search.start, counsel.search.goal), theme.WHITE)
        board.draw_search(canvas, moment)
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
        if isinstance(move, Claim):
            words = f"Hint {counsel.chosen + 1}" if counsel.chosen else "Best move"
            board.draw_callout(canvas, board.route_point(move.route), words)


def _search_tools(ui: Ui, box: Box, table: TtrTable) -> None:
    counsel = table.counsel
    ui.cover("Search tools", box)
    ui.canvas.rect(box, theme.PANEL, theme.RADIUS + 2)
    close, picker = box.inset(2).cut_right(30, 2)
    options = {algorithm: algorithm.value for algorithm in Algorithm}
    choose = counsel.choose_algorithm
    widgets.choice(ui, picker, "Algorithm", options, counsel.algorithm, choose, _ALGORITHM_TIPS)
    stop, tip = counsel.stop_watching, "Close the search"
    widgets.button(ui, close, "", stop, icon="x", look=Look.QUIET, key="Esc", tip=tip)


def _cover(ui: Ui, board: Box, table: TtrTable) -> None:
    canvas, seat = ui.canvas, table.match.mover
    canvas.rect(board, "#0E131B66", theme.PANEL_RADIUS)
    box = board.centred(400, 196)
    ui.cover("Cover", box)
    canvas.rect(box, theme.PANEL, 14, theme.SELECTED)
    chip, rest = box.inset(24).cut_top(24, 8)
    art.draw_livery(canvas, chip, seat.colour)
    title, rest = rest.cut_top(30)
    canvas.text(f"Next: {seat.name}", title, theme.FIGURE, align="centre")
    words = "Cards, tickets and hints are hidden until the others look away."
    canvas.paragraph(words, rest.inset(30, 2), theme.BODY, align="centre")
    reveal = partial(table.show_seat, table.match.state.seat)
    row = rest.cut_bottom(theme.BUTTON)[0].centred(220)
    widgets.button(ui, row, "Show my cards", reveal, icon="eye", look=Look.MAIN, key="Enter")
