"""The board during play: what the mouse and keys do on it, and its tooltips and tools."""

from dataclasses import replace
from functools import partial

from game.ttr.animation import Animation
from game.ttr.base_controller import AnyTtrController
from game.ttr.final_scoring import StepKind
from game.ttr.views import art
from game.ttr.views.board.board_view import BoardView
from game.ttr.views.board.current_marks import marks_of
from game.ttr.views.board.notes import Note, NoteKind, player_callout
from game.ttr.views.board.overlays import draw_completed_banners
from game.ttr.views.board.painter import Marks
from game.ttr.views.panels.parts import HOVER, Hover, draw_plan_box
from game.ui import theme, widgets
from game.ui.board import BOARD, add_keyboard_cursor, board_control, zoom_buttons
from game.ui.controls import Ui, draw_bubble
from game.ui.layout import Box
from solvers.search.method import Algorithm
from solvers.ttr import Route, Ticket
from solvers.ttr.planner.watch import ALGORITHMS
from solvers.ttr.rules.board import City
from solvers.wording import counted

_ALGORITHM_TIPS = {
    Algorithm.DFS: "Depth first: the newest city next. It finds some path",
    Algorithm.BFS: "Breadth first: the oldest city next. It finds the fewest routes",
    Algorithm.DIJKSTRA: "The nearest city next. It finds the fewest trains",
    Algorithm.A_STAR: "Like Dijkstra, but drawn toward the goal by the distance as the crow flies",
}


def draw_board(ui: Ui, box: Box, game: AnyTtrController, board: BoardView) -> Box:
    """Draw the board with its controls, and return the part of the box that it fills."""
    canvas = ui.canvas
    camera = game.camera
    box = board.place(box)
    pointed = ui.memory.pop(HOVER, Hover())
    control = board_control(ui, box, camera, lambda: game.choose(game.target_at(ui.mouse)))
    add_keyboard_cursor(ui, control, game.move_cursor, game.use_cursor if game.keyed else None)
    control_state = ui.add(control)
    target = game.target_at(ui.mouse) if control_state.hovered and not ui.dragging else None
    control.hand = isinstance(target, City) or target in game.clickable_routes
    if ui.mouse_is_parked and not control.hand:
        target = None  # such as a route that was just claimed, whose bubble hides its neighbours
    if control_state.focused and game.keyed:
        target = game.keyed
    if game.view and game.view.tunnel:
        target = None
    with canvas.clipped(box):
        route = target if isinstance(target, Route) else pointed.route
        marks = marks_of(game, replace(pointed, route=route))
        board.draw(ui, marks)
        _draw_transient(ui, game, board, pointed.ticket)
        if not (game.outcome or game.jobs.first_city):
            _draw_legend(ui, box, board, marks)
        if isinstance(target, Route):
            point = board.point_of(target) if control_state.focused else ui.mouse
            kind = " tunnel" if target.tunnel else ""
            if target.ferry:
                kind += " ferry"
            title = f"{target}{kind} · {counted(target.points, 'point')}"
            draw_bubble(canvas, game.route_tip(target), Box.around(point, 0, 36), title)
        elif target:
            search = f"Click to search {'to' if game.jobs.first_city else 'from'} here"
            words = game.station_tip(target) if game.placing_station else search
            draw_bubble(canvas, words, Box.around(board.point_of(target), 0, 36), target)
        elif control_state.focused:
            words = "The arrows choose, and Enter clicks. C is for cities."
            draw_bubble(canvas, words, box.cut_top(4)[0])
    canvas.round_off(box, theme.PANEL_RADIUS, theme.WINDOW)
    widgets.focus_ring(canvas, box, control_state, theme.PANEL_RADIUS)
    zoom = Box(box.right - 40, box.y + 8, 32, 88)
    corner = board.clearest((zoom._replace(y=box.bottom - 96), zoom))
    zoom_buttons(ui, camera, (corner.right, corner.bottom))
    if game.can_search:
        ui.shortcut("C", partial(_toggle_cursor, ui, game))
        ui.shortcut("W", game.jobs.watch_hint)
    if (game.jobs.search or game.jobs.first_city) and not ui.hide_buttons:
        strip = Box(box.x + 8, box.y + 8, 250, 34)
        _search_tools(ui, board.clearest((strip._replace(y=box.bottom - 42), strip)), game)
    if game.placing_station:
        ui.shortcut("Esc", game.toggle_placing_station)
    return box


def _toggle_cursor(ui: Ui, game: AnyTtrController) -> None:
    """Switch the keyboard's cursor between routes and cities, and give the board the focus."""
    game.toggle_cursor()
    ui.focus_on(BOARD)


def _draw_transient(
    ui: Ui, game: AnyTtrController, board: BoardView, ticket: Ticket | None
) -> None:
    """Draw what changes too often to be painted into the map: animations, rings and searches."""
    canvas = ui.canvas
    jobs = game.jobs
    final_scoring = game.final_scoring
    if animation := game.animation:
        _draw_claim(ui, game, board, animation)
    elif final_scoring and final_scoring.step.kind is StepKind.PATH:
        board.draw_path_progress(
            canvas, final_scoring.step.score.longest_path, min(1, 1.3 * final_scoring.share)
        )
    if ticket and ticket != jobs.watched:
        board.draw_rings(canvas, ticket.cities, art.GOLD)
    elif jobs.search and (moment := jobs.moment):
        board.draw_rings(canvas, (jobs.search.start, jobs.search.goal), art.CREAM)
        board.draw_search(canvas, moment)
    elif jobs.first_city:
        board.draw_rings(canvas, [jobs.first_city], art.CREAM)
        board.draw_callout(canvas, Note(jobs.first_city, "From here: now click the goal"))


def _draw_claim(ui: Ui, game: AnyTtrController, board: BoardView, animation: Animation) -> None:
    """Draw a claim's train as it rolls in, and celebrate any tickets that it completes."""
    canvas = ui.canvas
    seat = game.match.seats[animation.before.seat]
    if route := animation.claimed:
        shown = board.backdrop.shown
        if animation.laid < 1 or not shown or (route, seat.colour) not in shown.pieces.trains:
            board.draw_arriving_train(
                canvas, route, seat.colour, 1 if ui.reduced_motion else animation.laid
            )
        board.draw_callout(
            canvas, player_callout(route, f"{seat.name} +{route.points}", seat.colour)
        )
    if animation.completed and animation.celebration:
        for ticket in () if ui.reduced_motion else animation.completed:
            for city in ticket.cities:
                board.draw_confetti(canvas, city, animation.celebration)
        draw_completed_banners(canvas, game.camera.box, animation.completed)


def _draw_legend(ui: Ui, box: Box, board: BoardView, marks: Marks) -> None:
    """Draw the key to the plan's routes and numbers, in the corner where it hides less."""
    kinds = (True, marks.plan), (False, marks.spare)
    shown = [essential for essential, routes in kinds if routes]
    if not shown or ui.hide_buttons:
        return
    canvas = ui.canvas
    is_numbered = any(note.kind is NoteKind.NUMBER for note in marks.notes)
    count = len(shown) + is_numbered
    corner = Box(box.x + 8, box.y + 8, 156, 12 + 20 * count)
    corner = board.clearest((corner._replace(y=box.bottom - 8 - corner.h), corner))
    tip = "The routes that the hint expects you to claim, and how soon you could if you began now"
    ui.cover("Legend", corner, tip)
    canvas.rect(corner, theme.PANEL, theme.RADIUS + 2)
    rows = [row.cut_left(28, 8) for row in corner.inset(10, 6).rows(count)]
    for essential, (swatch, words) in zip(shown, rows, strict=False):
        draw_plan_box(canvas, swatch.centred(h=11), essential)
        canvas.text(f"Plan: for {'tickets' if essential else 'points'}", words, theme.CAPTION)
    if is_numbered:
        swatch, words = rows[-1]
        canvas.circle(swatch.centre, 8, art.SPARE, art.INK)
        canvas.text("2", swatch, theme.CAPTION_BOLD, art.INK, "centre")
        canvas.text("Turn, if you hurry", words, theme.CAPTION)


def _search_tools(ui: Ui, box: Box, game: AnyTtrController) -> None:
    """Draw the choice of search algorithm, and the button that closes the search."""
    jobs = game.jobs
    ui.cover("Search tools", box)
    ui.canvas.rect(box, theme.PANEL, theme.RADIUS + 2)
    close, picker = box.inset(2).cut_right(30, 2)
    options = {algorithm: algorithm.value for algorithm in ALGORITHMS}
    choose = jobs.choose_algorithm
    widgets.choice(ui, picker, "Algorithm", options, jobs.algorithm, choose, _ALGORITHM_TIPS)
    stop = jobs.stop_watching
    tip = "Close the search"
    widgets.quiet_button(ui, close, "", stop, icon="x", key="Esc", tip=tip)
