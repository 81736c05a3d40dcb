"""The editor on screen: the graph under the mouse and keys, and the panel beside it."""

import math
from collections.abc import Callable
from functools import partial

from game.graph.controller import GraphController
from game.graph.editor import LONGEST_NAME
from game.graph.match import Change
from game.graph.views.screen import draw_ends
from game.graph.views.stage import GraphStage
from game.lab.views.stage import Sight
from game.shell.views.score import draw_note
from game.ui import theme, widgets
from game.ui.board import BOARD, board_control, give_cursor, zoom_buttons
from game.ui.compass import ARROWS
from game.ui.controls import Ui
from game.ui.field import Field, text_field
from game.ui.layout import Box, Drag, Point
from game.ui.scroll import Column, scrolling
from solvers.wording import number

_HELP = (
    "Click the page to add a vertex, and drag a vertex to move it. Drag from its + to another to "
    "join them. Click a vertex or an edge to change it.",
    "By keyboard: the arrows select, A adds a vertex, J starts an edge and Enter ends it. Ctrl and "
    "an arrow move the vertex. Tab reaches its fields.",
)
_HANDLE = 10


class Editing:
    """It outlives a frame to keep the field that is being typed in, and what the mouse holds."""

    def __init__(self, game: GraphController, stage: GraphStage) -> None:
        self._game, self._editor, self._stage = game, game.editor, stage
        self._typing: tuple[str, Field, str, Callable[[str], None]] | None = (
            None  # and its old text
        )
        self._held: str | None = None
        self._pulling = False  # a new edge, from the selected vertex

    def commit(self) -> None:
        """What has been typed counts, however the field is left."""
        typing, self._typing = self._typing, None
        if typing and typing[1].text != typing[2]:
            typing[3](typing[1].text)

    def draw(self, ui: Ui, main: Box, side: Box) -> None:
        if self._typing and ui.focus != self._typing[0]:
            self.commit()
            ui.animate()
        self._draw_page(ui, main)
        widgets.panel(ui.canvas, side)
        done, room = side.inset(12).cut_bottom(theme.BUTTON, 8)
        with scrolling(ui, room, "Panel") as column:
            self._draw_panel(ui, column)
        widgets.main_button(ui, done, "Done", self._game.toggle_editing, key="E")
        zoom_buttons(ui, self._stage.camera, (main.right - 8, main.bottom - 8))  # last for Tab
        if self._typing:
            ui.shortcut("Enter", lambda: ui.focus_on(BOARD))
        ui.shortcut("Esc", partial(self._back, ui))

    def _back(self, ui: Ui) -> None:
        if self._typing:
            self._typing = None
            ui.focus_on(BOARD)
        elif self._editor.selected is not None:
            self._editor.selected = self._editor.joining = None
        else:
            self._game.toggle_editing()

    def _draw_page(self, ui: Ui, box: Box) -> None:
        canvas, stage, editor, camera = ui.canvas, self._stage, self._editor, self._stage.camera
        widgets.panel(canvas, box)
        camera.box = box.inset(4)
        control = board_control(ui, camera.box, camera, lambda: self._click(ui.mouse))
        control.press, control.drag, control.release = (
            self._press,
            self._drag,
            lambda: self._release(ui.mouse),
        )
        give_cursor(ui, control, self._move_cursor, editor.use_cursor)
        for arrow in ARROWS:
            ui.shortcut(f"Ctrl+{arrow}", partial(editor.nudge, arrow))
        feel = ui.add(control)
        with canvas.clipped(camera.box):
            if isinstance(editor.selected, int) and editor.selected < len(stage.curves):
                stage.draw_edge(
                    canvas, editor.selected, theme.mix(theme.PANEL, theme.BEST, 0.6), 12
                )
            source = editor.selected if self._pulling else editor.joining
            if isinstance(source, str) and source in stage.places:
                keyed = feel.focused and isinstance(editor.selected, str)
                tip = (
                    stage.point(str(editor.selected))
                    if keyed
                    else ui.mouse
                    if feel.hovered
                    else stage.point(source)
                )
                canvas.stroke([stage.point(source), tip], theme.BEST, 3)
            stage.draw(ui, Sight(None, chosen=editor.selected if editor.vertex else None))
            if handle := self._handle():
                canvas.circle(handle, _HANDLE, theme.BEST)
                canvas.icon("plus", handle, theme.INK, 14)
        if not stage.places:
            canvas.text(
                "Click anywhere to add the first vertex.",
                box,
                theme.HEADLINE,
                theme.FAINT,
                "centre",
            )

    def _handle(self) -> Point | None:
        if self._editor.selected not in self._stage.places or self._editor.joining is not None:
            return None
        (x, y), away = self._stage.point(str(self._editor.selected)), self._stage.radius * 0.75 + 10
        return x + away, y + away

    def _on_handle(self, point: Point) -> bool:
        return bool((handle := self._handle()) and math.dist(handle, point) <= _HANDLE + 3)

    def _press(self, point: Point, button: int) -> None:
        self.commit()
        self._pulling = button == 1 and self._on_handle(point)
        self._held = self._stage.node_at(point) if button == 1 and not self._pulling else None

    def _drag(self, drag: Drag) -> None:
        camera = self._stage.camera
        if self._held is not None:
            x, y, _, _ = Box(*drag.now, 0, 0).kept_inside(camera.box.inset(12))
            self._editor.carry(self._held, camera.to_world((x, y)))
        elif not self._pulling:
            camera.drag(drag)

    def _release(self, point: Point) -> None:
        target = self._stage.node_at(point)
        if self._pulling and target is not None and not self._on_handle(point):
            self._editor.join(str(self._editor.selected), target)
        self._pulling = False
        self._editor.put_down()

    def _click(self, point: Point) -> None:
        stage = self._stage
        if self._on_handle(point):
            self._editor.start_joining()
        else:
            vertex = stage.node_at(point)
            self._editor.click(
                stage.edge_at(point) if vertex is None else vertex, stage.camera.to_world(point)
            )

    def _move_cursor(self, arrow: str) -> None:
        self.commit()
        if spot := self._editor.move_cursor(arrow):
            self._stage.camera.reveal(spot)

    def _draw_panel(self, ui: Ui, column: Column) -> None:
        canvas, game, editor = ui.canvas, self._game, self._editor
        vertex, link, directed = editor.vertex, editor.link, editor.drawing.directed
        if vertex:
            widgets.heading(canvas, column.take(24), "Vertex")
            self._field(ui, column, "Name", vertex.name, editor.rename)
            self._field(
                ui, column, "Estimate h", "" if vertex.h is None else number(vertex.h), editor.set_h
            )
            draw_ends(ui, column.take(30, 6), game, vertex.name)
            left, right = column.take(30, 12).columns(2, 6)
            widgets.slim_button(
                ui, left, "Join to…", partial(self._start_joining, ui), icon="link", key="J"
            )
        elif link:
            widgets.heading(
                canvas,
                column.take(24),
                "Edge",
                f"{link.source} {'→' if directed else '–'} {link.target}",
            )
            self._field(ui, column, "Weight", number(link.weight), editor.set_weight)
            left, right = column.take(30, 12).columns(2, 6)
            both = None if directed else "Edges go both ways"
            widgets.slim_button(
                ui, left, "Reverse", editor.reverse, icon="arrow-left-right", key="V", disabled=both
            )
        if vertex or link:
            widgets.slim_button(ui, right, "Remove", editor.remove, icon="trash", key="Delete")
            ui.shortcut("Backspace", editor.remove)
        widgets.heading(canvas, column.take(24), "Graph")
        widgets.switch(
            ui,
            column.take(30, 4),
            "Edges go one way",
            directed,
            lambda on: game.play(Change(directed=on)),
            key="D",
        )
        widgets.slim_button(
            ui, column.take(30, 12), "Add a vertex", editor.add_vertex, icon="plus", key="A"
        )
        for words in _HELP:
            draw_note(canvas, column, words, theme.SOFT)

    def _start_joining(self, ui: Ui) -> None:
        self._editor.start_joining()
        ui.focus = BOARD

    def _field(
        self, ui: Ui, column: Column, name: str, text: str, apply: Callable[[str], None]
    ) -> None:
        label, box = column.take(34, 6).cut_left(90)
        ui.canvas.text(name, label, theme.BODY, theme.SOFT)
        if ui.focus == name and (not self._typing or self._typing[2] != text):
            self._typing = name, Field(text, LONGEST_NAME, len(text)), text, apply
        field = self._typing[1] if self._typing and self._typing[0] == name else Field(text)
        text_field(ui, box, name, field, "None")
