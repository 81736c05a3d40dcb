"""The graph in play: the mouse and keys on it, and rings around the vertices chosen."""

from game.graph.controller import RADIUS, GraphController
from game.graph.views.picture import Moment
from game.ui import theme, widgets
from game.ui.backdrop import Backdrop
from game.ui.board import board_control, give_cursor, zoom_buttons
from game.ui.controls import Ui, draw_bubble
from game.ui.layout import Box


def draw_board(ui: Ui, box: Box, game: GraphController, backdrop: Backdrop[Moment]) -> None:
    canvas, camera, question = ui.canvas, game.camera, game.match.state
    camera.box = box
    control = board_control(ui, box, camera, lambda: game.pick(game.vertex_at(ui.mouse)))
    give_cursor(ui, control, game.move_cursor, lambda: game.pick(game.keyed))
    feel = ui.add(control)
    pointed = game.vertex_at(ui.mouse) if feel.hovered else None
    if feel.focused:
        pointed = game.keyed
    control.hand = pointed is not None
    moment = Moment(game.answer, game.playback.step, question.directed)
    rings = (question.start, theme.GOOD), (question.goal, theme.BEST), (pointed, theme.WHITE)
    radius = RADIUS * camera.scale + 4
    with canvas.clipped(box):
        backdrop.draw(ui, box, camera.view, moment)
        for vertex, ink in rings:
            if vertex is not None:
                centre = camera.to_screen(game.match.places[vertex])
                canvas.circle(centre, radius, None, ink, 2.5)
        if pointed is not None:
            draw_bubble(canvas, pointed[:200], Box.around(centre, 0, 2 * radius))
    canvas.round_off(box, theme.PANEL_RADIUS, theme.WINDOW)
    widgets.focus_ring(canvas, box, feel, theme.PANEL_RADIUS)
    zoom_buttons(ui, camera, (box.right - 8, box.bottom - 8))
