"""Draws the swamp in play, in the editor or in a search, and binds the mouse and the keys."""

from contextlib import suppress
from functools import partial

from game.planks import user_input
from game.planks.animation import Animation
from game.planks.controller import PlanksController
from game.planks.layout import CELL
from game.planks.match import stumps_visited
from game.planks.views.swamp import Swamp
from game.ui import theme
from game.ui.arrow_keys import ARROWS
from game.ui.board import add_keyboard_cursor, board_control, zoom_buttons
from game.ui.canvas import Canvas
from game.ui.controls import Ui, draw_bubble
from game.ui.layout import Box, Point, between, eased
from solvers.errors import IllegalMove
from solvers.planks import Action, State, Verb
from solvers.planks.rules import length, name_of, span, walks
from solvers.planks.watch import WatchedSearch


def draw_board(ui: Ui, box: Box, game: PlanksController, swamp: Swamp) -> None:
    """Draw the swamp with the search, the animation, the editor or the play that is under way."""
    canvas = ui.canvas
    swamp.level = game.level
    control = board_control(ui, box, game.camera, lambda: game.click(swamp.spot(ui.mouse)))
    if game.editing:
        add_keyboard_cursor(ui, control, game.move_cursor, lambda: game.click(game.editor_cursor))
    control_state = ui.add(control)
    with canvas.clipped(box):
        swamp.draw_scenery(ui, box)
        spot = swamp.spot(ui.mouse) if control_state.hovered and not ui.dragging else None
        if search := game.jobs.watched:
            _draw_search(canvas, swamp, search, game.playback.step)
        elif game.animation:
            _draw_animation(canvas, swamp, game.animation, ui.reduced_motion)
        elif game.editing:
            spot = game.editor_cursor if control_state.focused else spot
            control.hand = _draw_editing(canvas, swamp, game.tool, spot)
            if control_state.focused:
                canvas.circle(
                    swamp.point(game.editor_cursor), 7, theme.Fixed.FRONTIER, theme.Fixed.WINDOW, 2
                )
        else:
            control.hand = _draw_play(canvas, swamp, game, spot)
    canvas.round_off(box, theme.PANEL_RADIUS, theme.WINDOW)
    zoom_buttons(ui, game.camera, (box.right - 8, box.bottom - 8))


def add_keys(ui: Ui, game: PlanksController) -> None:
    """Bind the keys that walk, lift and lay."""
    ui.shortcut("Enter", game.lift_behind)
    for key, direction in ARROWS.items():
        ui.shortcut(key, partial(game.press_arrow, direction, False))
        ui.shortcut(f"Ctrl+{key}", partial(game.press_arrow, direction, True))


def _draw_play(canvas: Canvas, swamp: Swamp, game: PlanksController, spot: Point | None) -> bool:
    """Draw the position, any hint, and what a click at `spot` would do.

    Returns whether that click would do anything.
    """
    level = game.level
    state = game.state
    previewed: tuple[Action, ...] = ()
    if spot and not game.finished and not game.jobs.watching:
        with suppress(IllegalMove):
            previewed = user_input.actions_for_click(level, state, spot)
    for gap in {span(*place) for place in level.places(state)}:
        swamp.draw_gap(canvas, *gap, theme.Fixed.FRONTIER)
    swamp.draw_pieces(canvas, state.planks, not game.finished)
    route = stumps_visited(state.at, previewed)
    if previewed:
        swamp.draw_route(canvas, route, theme.WHITE, 4)
        swamp.draw_ring(canvas, route[-1], theme.WHITE)
        if previewed[-1].verb is not Verb.WALK:
            swamp.draw_gap(canvas, route[-1], previewed[-1].far, theme.WHITE, lit=True)
    if game.hinted_spot:
        swamp.draw_ring(canvas, game.hinted_spot, theme.Fixed.BEST)
    if hinted := game.jobs.best_path or game.jobs.quick:
        verb, far = hinted[0]
        if verb is not Verb.WALK:
            swamp.draw_gap(canvas, state.at, far, theme.Fixed.BEST, lit=True)
        tail, tip = (far, state.at) if verb is Verb.LIFT else (state.at, far)
        swamp.draw_arrow(canvas, tail, tip)
    swamp.draw_walker(canvas, state.at, state.carried, won=game.finished)
    if len(route) > 1:
        swamp.draw_ghost(canvas, route[-1])
    if previewed and previewed[-1].verb is not Verb.WALK:
        words = f"{previewed[-1].verb.title()} it, standing on {name_of(route[-1])}"
        draw_bubble(canvas, words, Box.around(swamp.point(route[-1]), 0, CELL * swamp.camera.scale))
    return bool(previewed)


def _draw_animation(canvas: Canvas, swamp: Swamp, animation: Animation, still: bool) -> None:
    """Draw the action that is being animated. If `still`, draw only the state before it."""
    state, (verb, far) = animation.queue[0]
    share = animation.share
    plank = span(state.at, far)
    swinging = verb is not Verb.WALK and not still
    swamp.draw_pieces(canvas, state.planks - {plank} if swinging else state.planks)
    if swinging:
        swamp.draw_walker(canvas, state.at, 0)
        down = eased(share if verb is Verb.LAY else 1 - share)
        swamp.draw_moving_plank(canvas, length(plank), state.at, far, down)
    elif still:
        swamp.draw_walker(canvas, state.at, state.carried)
    else:
        stride = (1, 0, -1, 0)[int(share * 4 * length(plank)) % 4]
        swamp.draw_walker(canvas, between(state.at, far, share), state.carried, stride)


def _draw_editing(
    canvas: Canvas, swamp: Swamp, tool: user_input.EditorTool, spot: Point | None
) -> bool:
    """Draw the level, and what a click at `spot` would change. Returns whether it changes any."""
    level = swamp.level
    swamp.draw_pieces(canvas, level.initial.planks)
    with suppress(IllegalMove):
        after = user_input.level_after_click(level, tool, spot) if spot else level
        for plank in after.initial.planks ^ level.initial.planks:
            colour = theme.Fixed.BAD if plank in level.initial.planks else theme.WHITE
            swamp.draw_gap(canvas, *plank, colour, lit=True)
        moved = {after.start, after.goal} - {level.start, level.goal}
        for stump in (after.stumps ^ level.stumps) | moved:
            swamp.draw_ring(
                canvas, stump, theme.WHITE if stump in after.stumps else theme.Fixed.BAD
            )
        return after != level
    return False


def _draw_search(canvas: Canvas, swamp: Swamp, search: WatchedSearch, step: int) -> None:
    """Draw the state that a search expanded at this step, over a heat map of the earlier ones.

    At the last step it adds the route of the solution.
    """
    start = search.start
    swamp.draw_heat(canvas, search.heat(step))
    state = search.states.state(step - 1) if step else start
    level = swamp.level
    reachable = walks(state.planks, state.at)
    if step == len(search) and search.solution.actions:
        swamp.draw_route(
            canvas, stumps_visited(start.at, search.solution.actions), theme.Fixed.BEST, 7
        )
    elif step:
        gaps = {
            span(*place)
            for plank in state.planks
            for end in plank
            if end in reachable
            for place in level.places(State(end, state.planks - {plank}, length(plank)))
        }
        for gap in gaps - state.planks:
            swamp.draw_gap(canvas, *gap, theme.Fixed.FRONTIER)
    swamp.draw_pieces(canvas, state.planks)
    for stump in reachable if step else ():
        swamp.draw_ring(canvas, stump, theme.Fixed.CURRENT)
    if not step:
        swamp.draw_walker(canvas, state.at, state.carried)
