"""The board in play: what the mouse and keys do on it, and which marks the moment calls for."""

from dataclasses import replace
from functools import partial

from game.ttr.counsel import Tab
from game.ttr.desk import AnyDesk
from game.ttr.match import pieces_of
from game.ttr.review import Decision
from game.ttr.views.board.marks import BoardView, searched_routes
from game.ttr.views.board.painter import Marks
from game.ttr.views.panels.parts import POINTING, Pointing
from game.ttr.views.panels.rivals import goals_on_map
from game.ui import theme, widgets
from game.ui.board import BOARD, board_control, give_cursor, zoom_buttons
from game.ui.canvas import Canvas
from game.ui.controls import Ui, draw_bubble
from game.ui.layout import Box
from solvers.graph.algorithms import Algorithm
from solvers.ttr import BuildStation, Claim, Keep, Move, Route, Ticket
from solvers.ttr.rules.board import City
from solvers.wording import counted

_ALGORITHM_TIPS = {
    Algorithm.DFS: "Depth first: the newest city next. It finds some path",
    Algorithm.BFS: "Breadth first: the oldest city next. It finds the fewest routes",
    Algorithm.DIJKSTRA: "The nearest city next. It finds the fewest trains",
    Algorithm.A_STAR: "Like Dijkstra, but drawn toward the goal by the distance as the crow flies",
}


def draw_board(ui: Ui, box: Box, game: AnyDesk, board: BoardView) -> Box:
    """Returns the part of the box that the board fills."""
    canvas, camera = ui.canvas, game.camera
    box = board.place(box)
    pointed = ui.memory.pop(POINTING, Pointing())
    control = board_control(ui, box, camera, lambda: game.choose(game.target_at(ui.mouse)))
    give_cursor(ui, control, game.move_cursor, game.use_cursor if game.keyed else None)
    feel = ui.add(control)
    target = game.target_at(ui.mouse) if feel.hovered and not ui.dragging else None
    control.hand = isinstance(target, City) or target in game.choices
    target = game.keyed if feel.focused and game.keyed else target
    target = None if game.view and game.view.tunnel else target
    with canvas.clipped(box):
        route = target if isinstance(target, Route) else pointed.route
        board.draw(ui, _marks(game, replace(pointed, route=route)))
        _draw_marks(ui, game, board, pointed.ticket)
        if isinstance(target, Route):
            point = board.point_of(target) if feel.focused else ui.mouse
            kind = " tunnel" * target.tunnel + " ferry" * bool(target.ferry)
            title = f"{target}{kind} · {counted(target.points, 'point')}"
            draw_bubble(canvas, game.about_route(target), Box.around(point, 0, 36), title)
        elif target:
            search = f"Click to search {'to' if game.counsel.first_city else 'from'} here"
            words = game.about_site(target) if game.siting else search
            draw_bubble(canvas, words, Box.around(board.point_of(target), 0, 36), target)
        elif feel.focused:
            words = "The arrows choose, and Enter clicks. C is for cities."
            draw_bubble(canvas, words, box.cut_top(4)[0])
    canvas.round_off(box, theme.PANEL_RADIUS, theme.WINDOW)
    widgets.focus_ring(canvas, box, feel, theme.PANEL_RADIUS)
    zoom = Box(box.right - 40, box.y + 8, 32, 88)
    corner = board.clearest((zoom._replace(y=box.bottom - 96), zoom))
    zoom_buttons(ui, camera, (corner.right, corner.bottom))
    if game.can_search:
        ui.shortcut("C", partial(_toggle_cursor, ui, game))
        ui.shortcut("W", game.counsel.watch_hint)
    if (game.counsel.search or game.counsel.first_city) and not ui.bare:
        strip = Box(box.x + 8, box.y + 8, 250, 34)
        _search_tools(ui, board.clearest((strip._replace(y=box.bottom - 42), strip)), game)
    if game.siting:
        ui.shortcut("Esc", game.toggle_siting)
    return box


def _toggle_cursor(ui: Ui, game: AnyDesk) -> None:
    game.toggle_cursor()
    ui.focus_on(BOARD)


def _marks(game: AnyDesk, pointed: Pointing) -> Marks:
    """One thing is shown at a time: a hovered ticket, or else the search, or else the hints."""
    counsel, animation, pieces = game.counsel, game.animation, game.pieces
    if animation and animation.claimed and animation.laid < 1:
        arriving = animation.claimed
        pieces = pieces._replace(trains=frozenset(t for t in pieces.trains if t[0] != arriving))
    marks, ticket = Marks(pieces, pointed=pointed.route), pointed.ticket
    calm = marks._replace(pieces=pieces._replace(affordable=frozenset()))
    if game.review.moment:
        (view, played, *_), judgement = game.review.moment
        then = pieces_of(view, game.match.liveries)
        better = [judgement.best.route] if isinstance(judgement.best, Claim) else []
        return Marks(then, best=frozenset(better), pointed=getattr(played, "route", None))
    if game.outcome:
        score = game.outcome.scores[game.shown_seat or 0]
        path = frozenset(score.longest_path.routes)
        return marks._replace(best=path, plan=frozenset(score.borrowed))
    if ticket in counsel.reports and game.hints_allowed and ticket != counsel.watched:
        return calm._replace(best=frozenset(counsel.path_of(ticket)))
    if pointed.network:
        return calm._replace(best=frozenset(pointed.network))
    if counsel.search and counsel.view and (moment := counsel.moment):
        if not game.playback.finished or counsel.search.path is None:
            return calm._replace(searched=searched_routes(counsel.view, moment))
        return calm._replace(best=frozenset(counsel.search.path))
    if counsel.on and counsel.view and counsel.tab is Tab.RIVALS:
        return calm._replace(goals=goals_on_map(game, counsel.view))
    if counsel.watched_report:
        marks = calm._replace(searched=frozenset(each.route for each in counsel.likely_line))
    elif game.shows_plan:
        marks = marks._replace(plan=frozenset(counsel.planned_routes))
    move = game.hinted_move
    return marks._replace(best=frozenset([move.route])) if isinstance(move, Claim) else marks


def _draw_marks(ui: Ui, game: AnyDesk, board: BoardView, ticket: Ticket | None) -> None:
    canvas, counsel = ui.canvas, game.counsel
    move, moment = game.hinted_move, counsel.moment
    if (animation := game.animation) and animation.claimed:
        seat, route = game.match.seats[animation.before.seat], animation.claimed
        shown = board.backdrop.shown
        if animation.laid < 1 or not shown or (route, seat.colour) not in shown.pieces.trains:
            board.draw_laying(canvas, route, seat.colour, 1 if ui.still else animation.laid)
        board.draw_callout(canvas, route, f"{seat.name} +{route.points}")
    if ticket and ticket != counsel.watched:
        board.draw_rings(canvas, ticket.cities, theme.BEST)
    elif counsel.search and moment:
        board.draw_rings(canvas, (counsel.search.start, counsel.search.goal), theme.WHITE)
        board.draw_search(canvas, moment)
    elif reviewed := game.review.moment:
        _draw_reviewed(canvas, board, reviewed[0], reviewed[1].best)
    elif game.outcome:
        line = game.outcome.scores[game.shown_seat or 0].longest_path
        if line.routes:
            middle = line.routes[len(line.routes) // 2]
            board.draw_callout(canvas, middle, f"Longest path: {counted(line.trains, 'train')}")
    else:
        marked = game.keeping or (move.tickets if isinstance(move, Keep) else ())
        cities: list[City] = [city for each in marked for city in each.cities]
        board.draw_rings(canvas, cities, theme.GOOD if game.keeping else theme.BEST)
        board.draw_rings(canvas, [counsel.first_city] if counsel.first_city else [], theme.WHITE)
        for number, (claimer, route, _) in enumerate(counsel.likely_line, 1):
            board.draw_callout(canvas, route, f"{number}. {game.match.seats[claimer].name}")
        if counsel.chosen and counsel.tab is not Tab.RIVALS:
            rank = counsel.hints.index(counsel.chosen)
            words = (
                "Best move"
                if not rank
                else "As good"
                if counsel.chosen.as_good
                else f"Hint {rank + 1}"
            )
            if isinstance(move, Claim):
                board.draw_callout(canvas, move.route, words)
            elif isinstance(move, BuildStation):
                board.draw_callout(canvas, move.city, words)


def _draw_reviewed(canvas: Canvas, board: BoardView, decision: Decision, best: Move) -> None:
    cities = {city for ticket in decision.view.tickets for city in ticket.cities}
    board.draw_rings(canvas, cities, theme.GOOD)
    if isinstance(best, Claim) and best != decision.move:
        board.draw_callout(canvas, best.route, "Better")
    if isinstance(decision.move, Claim):
        board.draw_callout(canvas, decision.move.route, "Played")


def _search_tools(ui: Ui, box: Box, game: AnyDesk) -> None:
    counsel = game.counsel
    ui.cover("Search tools", box)
    ui.canvas.rect(box, theme.PANEL, theme.RADIUS + 2)
    close, picker = box.inset(2).cut_right(30, 2)
    options = {algorithm: algorithm.value for algorithm in Algorithm}
    choose = counsel.choose_algorithm
    widgets.choice(ui, picker, "Algorithm", options, counsel.algorithm, choose, _ALGORITHM_TIPS)
    stop, tip = counsel.stop_watching, "Close the search"
    widgets.quiet_button(ui, close, "", stop, icon="x", key="Esc", tip=tip)
