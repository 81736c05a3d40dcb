"""The graph editor on screen: the graph under the mouse and keys, and the panel beside it."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.graph.controller import GraphController
from game.graph.editor import MAX_NAME_LENGTH
from game.graph.match import Change
from game.graph.views.renderer import GraphRenderer
from game.graph.views.screen import draw_end_buttons
from game.lab.views.renderer import SearchDisplay
from game.shell.views.score import draw_note
from game.ui import theme, widgets
from game.ui.arrow_keys import ARROWS
from game.ui.board import BOARD, add_keyboard_cursor, board_control, zoom_buttons
from game.ui.controls import Ui
from game.ui.layout import Box, Drag, Point
from game.ui.scroll import Column, scrolling
from game.ui.text_field import TextField, text_field
from solvers.graph.drawing import DrawnEdge, DrawnVertex
from solvers.wording import number

_HELP = (
    "Click the page to add a vertex, and type to name it. Drag a vertex to move it, or from its + "
    "to another to join them, and type the weight. Click a vertex or an edge to change it.",
    "By keyboard: the arrows select, A adds a vertex, J starts an edge and Enter ends it. Ctrl and "
    "an arrow move the vertex. Tab reaches its fields.",
)
_HANDLE_RADIUS = 10  # of the + beside the selected vertex, from which a new edge is dragged
_LEFT_BUTTON = 1
_NAME_FIELD = "Name"
_WEIGHT_FIELD = "Weight"
# Until a new vertex's name has been begun, these keys do what they do on the graph.
_KEPT_KEYS = {*ARROWS, "Delete", "Backspace", "+", "-"}
_KEPT_AFTER_KEY = {"A", "J"}  # and these too, if it was added by key, so that one can go on so


class _Typing(NamedTuple):
    """The text field that is being typed in."""

    name: str
    field: TextField
    old_text: str
    apply: Callable[[str], None]


class EditorView:
    """Draws the graph editor. Between frames it keeps the text being typed, and any drag."""

    def __init__(self, game: GraphController, renderer: GraphRenderer) -> None:
        self._game = game
        self._editor = game.editor
        self._renderer = renderer
        self._typing: _Typing | None = None
        self._pressed_vertex: str | None = None  # the one that a drag would move
        self._dragging_edge = False  # whether a new edge is being dragged from the handle
        self._kept_keys: set[str] = set()  # while the field of a new vertex's name is untouched

    def commit_typing(self) -> None:
        """Apply whatever has been typed into a field, and stop typing in it."""
        typing = self._typing
        self._typing = None
        self._kept_keys = set()
        if typing and typing.field.text != typing.old_text:
            typing.apply(typing.field.text)

    def draw(self, ui: Ui, main: Box, side: Box) -> None:
        """Draw the graph in `main`, and the editor's panel in `side`."""
        if self._kept_keys and ui.focus == _NAME_FIELD and self._editor.placed is None:
            ui.focus = BOARD  # the new vertex has gone, or has been moved
        if self._typing and ui.focus != self._typing.name:
            self.commit_typing()
            ui.animate()
        self._draw_graph(ui, main)
        widgets.panel(ui.canvas, side)
        done, room = side.inset(12).cut_bottom(theme.BUTTON, 8)
        with scrolling(ui, room, "Panel") as column:
            self._draw_panel(ui, column)
        widgets.main_button(ui, done, "Done", self._game.toggle_editing, key="E")
        # These are drawn last, so that Tab goes from the graph straight to its fields.
        zoom_buttons(ui, self._renderer.camera, (main.right - 8, main.bottom - 8))
        if self._typing:
            ui.shortcut("Enter", lambda: ui.focus_on(BOARD))
        ui.shortcut("Esc", partial(self._escape, ui))

    def _escape(self, ui: Ui) -> None:
        """Act on Esc: abandon the typing, or else deselect, or else leave the editor."""
        if self._typing:
            self._typing = None
            self._kept_keys = set()
            ui.focus_on(BOARD)
        elif self._editor.selected is not None:
            self._editor.selected = self._editor.joining = None
        else:
            self._game.toggle_editing()

    # The graph

    def _draw_graph(self, ui: Ui, box: Box) -> None:
        """Draw the graph with its selection and any new edge, and take its mouse and keys."""
        canvas, renderer, editor = ui.canvas, self._renderer, self._editor
        camera = renderer.camera
        widgets.panel(canvas, box)
        camera.box = box.inset(4)
        control = board_control(ui, camera.box, camera, lambda: self._click(ui))
        control.press = self._press
        control.drag = self._drag
        control.release = lambda: self._release(ui.mouse)
        add_keyboard_cursor(ui, control, self._move_cursor, editor.use_cursor)
        for arrow in ARROWS:
            ui.shortcut(f"Ctrl+{arrow}", partial(editor.nudge, arrow))
        control_state = ui.add(control)
        with canvas.clipped(camera.box):
            if isinstance(editor.selected, int) and editor.selected < len(renderer.curves):
                glow = theme.mix(theme.PANEL, theme.BEST, 0.6)
                renderer.draw_edge(canvas, editor.selected, glow, 12)
            source = editor.selected if self._dragging_edge else editor.joining
            if isinstance(source, str) and source in renderer.places:
                if control_state.focused and isinstance(editor.selected, str):
                    tip = renderer.point(editor.selected)
                else:
                    tip = ui.mouse if control_state.hovered else renderer.point(source)
                canvas.stroke([renderer.point(source), tip], theme.BEST, 3)
            renderer.draw(
                ui, SearchDisplay(None, chosen=editor.selected if editor.vertex else None)
            )
            if handle := self._handle():
                canvas.circle(handle, _HANDLE_RADIUS, theme.BEST)
                canvas.icon("plus", handle, theme.INK, 14)
        if not renderer.places:
            words = "Click anywhere to add the first vertex."
            canvas.text(words, box, theme.HEADLINE, theme.FAINT, "centre")

    def _handle(self) -> Point | None:
        """Return where the + beside the selected vertex is on screen, or None if it is hidden."""
        if self._editor.selected not in self._renderer.places or self._editor.joining is not None:
            return None
        x, y = self._renderer.point(str(self._editor.selected))
        offset = self._renderer.radius * 0.75 + 10
        return x + offset, y + offset

    def _is_on_handle(self, point: Point) -> bool:
        handle = self._handle()
        return handle is not None and math.dist(handle, point) <= _HANDLE_RADIUS + 3

    def _press(self, point: Point, button: int) -> None:
        """Note whether a drag from this point would make an edge, move a vertex or pan."""
        self.commit_typing()
        self._dragging_edge = button == _LEFT_BUTTON and self._is_on_handle(point)
        may_move = button == _LEFT_BUTTON and not self._dragging_edge
        self._pressed_vertex = self._renderer.node_at(point) if may_move else None

    def _drag(self, drag: Drag) -> None:
        """Move the pressed vertex with the mouse, keeping it in view, or else pan the camera."""
        camera = self._renderer.camera
        if self._pressed_vertex is not None:
            x, y, _, _ = Box(*drag.now, 0, 0).kept_inside(camera.box.inset(12))
            self._editor.drag(self._pressed_vertex, camera.to_world((x, y)))
        elif not self._dragging_edge:
            camera.drag(drag)

    def _release(self, point: Point) -> None:
        """End a drag: join a new edge to the vertex at this point, or drop the dragged vertex."""
        target = self._renderer.node_at(point)
        if self._dragging_edge and target is not None and not self._is_on_handle(point):
            self._editor.join(str(self._editor.selected), target)
        self._dragging_edge = False
        self._editor.end_drag()

    def _click(self, ui: Ui) -> None:
        renderer, point = self._renderer, ui.mouse
        if self._is_on_handle(point):
            self._editor.start_joining()
        else:
            vertex = renderer.node_at(point)
            part = renderer.edge_at(point) if vertex is None else vertex
            self._editor.click(part, renderer.camera.to_world(point))
            self._offer_naming(ui, _KEPT_KEYS)

    def _add_vertex(self, ui: Ui) -> None:
        self.commit_typing()
        self._editor.add_vertex()
        self._offer_naming(ui, _KEPT_KEYS | _KEPT_AFTER_KEY)

    def _offer_naming(self, ui: Ui, kept_keys: set[str]) -> None:
        """Send typing to the name of the vertex that has just been added, if one has."""
        if self._editor.placed is not None:
            self._kept_keys = kept_keys
            ui.focus = _NAME_FIELD

    def _key_in_name(self, field: TextField, key: str) -> bool:
        """Offer a key to a new vertex's name, unless the graph keeps it. Returns if it was used."""
        is_untouched = field.selected and self._typing and field.text == self._typing.old_text
        is_command = key.startswith("Ctrl+") and key != "Ctrl+V"
        return not (is_untouched and (key in self._kept_keys or is_command)) and field.key(key)

    def _move_cursor(self, arrow: str) -> None:
        self.commit_typing()
        if point := self._editor.move_cursor(arrow):
            self._renderer.camera.reveal(point)

    # The panel

    def _draw_panel(self, ui: Ui, column: Column) -> None:
        """Draw the controls for the selected vertex or edge, those for the graph, and the help."""
        editor = self._editor
        if editor.vertex:
            self._draw_vertex_controls(ui, column, editor.vertex)
        elif editor.edge:
            self._draw_edge_controls(ui, column, editor.edge)

        def set_directed(directed: bool) -> None:
            self._game.play(Change(directed=directed))

        widgets.heading(ui.canvas, column.take(24), "Graph")
        directed = editor.drawing.directed
        widgets.switch(ui, column.take(30, 4), "Edges go one way", directed, set_directed, key="D")
        row = column.take(30, 12)
        widgets.slim_button(
            ui, row, "Add a vertex", partial(self._add_vertex, ui), icon="plus", key="A"
        )
        for words in _HELP:
            draw_note(ui.canvas, column, words, theme.SOFT)

    def _draw_vertex_controls(self, ui: Ui, column: Column, vertex: DrawnVertex) -> None:
        widgets.heading(ui.canvas, column.take(24), "Vertex")
        self._draw_field(ui, column, _NAME_FIELD, vertex.name, self._editor.rename)
        h = "" if vertex.h is None else number(vertex.h)
        self._draw_field(ui, column, "Estimate h", h, self._editor.set_h)
        draw_end_buttons(ui, column.take(30, 6), self._game, vertex.name)
        left, right = column.take(30, 12).columns(2, 6)
        join = partial(self._start_joining, ui)
        widgets.slim_button(ui, left, "Join to…", join, icon="link", key="J")
        self._draw_remove_button(ui, right)

    def _draw_edge_controls(self, ui: Ui, column: Column, edge: DrawnEdge) -> None:
        editor = self._editor
        directed = editor.drawing.directed
        ends = f"{edge.source} {'→' if directed else '–'} {edge.target}"
        widgets.heading(ui.canvas, column.take(24), "Edge", ends)
        self._draw_field(ui, column, _WEIGHT_FIELD, number(edge.weight), editor.set_weight)
        for digit in "123456789":  # 0 fits the view
            ui.shortcut(digit, partial(self._start_weight, ui, edge, digit))
        left, right = column.take(30, 12).columns(2, 6)
        why_not = None if directed else "Edges go both ways"
        widgets.slim_button(
            ui, left, "Reverse", editor.reverse, icon="arrow-left-right", key="V", disabled=why_not
        )
        self._draw_remove_button(ui, right)

    def _start_weight(self, ui: Ui, edge: DrawnEdge, digit: str) -> None:
        """Begin typing a new weight for an edge, with its first digit."""
        field = TextField(digit, MAX_NAME_LENGTH, caret=1, selected=False)
        self._typing = _Typing(_WEIGHT_FIELD, field, number(edge.weight), self._editor.set_weight)
        ui.focus_on(_WEIGHT_FIELD)

    def _draw_remove_button(self, ui: Ui, box: Box) -> None:
        widgets.slim_button(ui, box, "Remove", self._editor.remove, icon="trash", key="Delete")
        ui.shortcut("Backspace", self._editor.remove)

    def _start_joining(self, ui: Ui) -> None:
        """Begin a new edge, and give the graph the focus, so that the arrows can choose its end."""
        self._editor.start_joining()
        ui.focus = BOARD

    def _draw_field(
        self, ui: Ui, column: Column, name: str, text: str, apply: Callable[[str], None]
    ) -> None:
        """Draw a labelled text field. If its text is changed, `apply` gets it when it is left."""
        label, box = column.take(34, 6).cut_left(90)
        ui.canvas.text(name, label, theme.BODY, theme.SOFT)
        if ui.focus == name and (not self._typing or self._typing.old_text != text):
            self._typing = _Typing(name, TextField(text, MAX_NAME_LENGTH, len(text)), text, apply)
        field = (
            self._typing.field if self._typing and self._typing.name == name else TextField(text)
        )
        text_field(ui, box, name, field, "None")
        if self._kept_keys and name == _NAME_FIELD and (control := ui.find(name)):
            control.key = partial(self._key_in_name, field)
