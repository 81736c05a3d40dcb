"""The swamp in play: the mouse on it, and the marks that the moment calls for."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from game.planks import intent
from game.planks.views.swamp import Swamp
from game.ui import theme
from game.ui.board import board_control, give_cursor, zoom_buttons
from game.ui.canvas import Canvas
from game.ui.controls import Ui
from game.ui.layout import Box, Point
from solvers.errors import IllegalMove
from solvers.planks import Action, State, Verb
from solvers.planks.rules import length, span, walks
from solvers.planks.watch import Recording

if TYPE_CHECKING:
    from game.planks.scene import PlanksTable


def draw_board(ui: Ui, box: Box, table: PlanksTable) -> None:
    canvas, swamp, search = ui.canvas, table.swamp, table.counsel.search
    control = board_control(ui, box, swamp.camera, lambda: table.click(swamp.spot(ui.mouse)))
    if table.editing:
        give_cursor(ui, control, table.move_cursor, lambda: table.click(table.keyed))
    feel = ui.add(control)
    with canvas.clipped(box):
        swamp.draw_scenery(ui, box)
        spot = swamp.spot(ui.mouse) if feel.hovered and not ui.dragging else None
        if search:
            _draw_search(canvas, swamp, search, table.playback.step, table.match.state.state)
        elif table.animation:
            table.animation.draw(canvas, swamp, ui.still)
        elif table.editing:
            control.hand = _draw_editing(canvas, table, table.keyed if feel.focused else spot)
            if feel.focused:
                canvas.circle(swamp.point(table.keyed), 7, theme.FRONTIER, theme.WINDOW, 2)
        else:
            control.hand = _draw_play(canvas, table, spot)
    canvas.round_off(box, theme.PANEL_RADIUS, theme.WINDOW)
    zoom_buttons(ui, swamp.camera, (box.right - 8, box.bottom - 8))


def _draw_play(canvas: Canvas, table: PlanksTable, spot: Point | None) -> bool:
    """True if a click would do something."""
    swamp, position = table.swamp, table.match.state
    level, state = position.level, position.state
    meant: tuple[Action, ...] = ()
    if spot and not position.solved:
        with suppress(IllegalMove):
            meant = intent.clicked(level, state, spot)
    for gap in {span(*place) for place in level.places(state)}:
        swamp.draw_gap(canvas, *gap, theme.FRONTIER)
    swamp.draw_pieces(canvas, state.planks, not position.solved)
    if meant:
        stand = next((far for verb, far in reversed(meant) if verb is Verb.WALK), state.at)
        swamp.draw_ring(canvas, stand, theme.WHITE)
        if meant[-1].verb is not Verb.WALK:
            swamp.draw_gap(canvas, stand, meant[-1].far, theme.WHITE, lit=True)
    if rest := table.counsel.rest:
        verb, far = rest[0]
        if verb is not Verb.WALK:
            swamp.draw_gap(canvas, state.at, far, theme.BEST, lit=True)
        swamp.draw_arrow(canvas, *((far, state.at) if verb is Verb.LIFT else (state.at, far)))
    swamp.draw_walker(canvas, state.at, state.carried, holding_diamond=position.solved)
    return bool(meant)


def _draw_editing(canvas: Canvas, table: PlanksTable, spot: Point | None) -> bool:
    swamp, level = table.swamp, table.match.state.level
    swamp.draw_pieces(canvas, level.initial.planks)
    with suppress(IllegalMove):
        after = intent.edited(level, table.tool, spot) if spot else level
        for plank in after.initial.planks ^ level.initial.planks:
            swamp.draw_gap(
                canvas, *plank, theme.BAD if plank in level.initial.planks else theme.WHITE, True
            )
        moved = {after.start, after.goal} - {level.start, level.goal}
        for stump in (after.stumps ^ level.stumps) | moved:
            swamp.draw_ring(canvas, stump, theme.WHITE if stump in after.stumps else theme.BAD)
        return after != level
    return False


def _draw_search(canvas: Canvas, swamp: Swamp, search: Recording, step: int, start: State) -> None:
    swamp.draw_heat(canvas, search.heat(step))
    state, level = search.state(step - 1) if step else start, swamp.level
    mine = walks(state.planks, state.at)
    if step == len(search) and search.solution.actions:
        at = start.at
        for verb, far in search.solution.actions:
            if verb is Verb.WALK:
                swamp.draw_route(canvas, at, far)
                at = far
    elif step:
        gaps = {
            span(*place)
            for plank in state.planks
            for end in plank
            if end in mine
            for place in level.places(State(end, state.planks - {plank}, length(plank)))
        }
        for gap in gaps - state.planks:
            swamp.draw_gap(canvas, *gap, theme.FRONTIER)
    swamp.draw_pieces(canvas, state.planks)
    for stump in mine if step else ():
        swamp.draw_ring(canvas, stump, theme.CURRENT)
    if not step:
        swamp.draw_walker(canvas, state.at, state.carried)
