"""The lab's front page: the guided examples, the heap, a blank graph, and a file."""

import math
from functools import partial

from game.graph.examples import EXAMPLES
from game.graph.match import GraphMatch
from game.graph.views.preview import preview_of
from game.lab.heap.view import draw_preview
from game.shell.dialogs.files import ask_to_open
from game.shell.scene import App, Game, Scene
from game.shell.window.topbar import open_tool, top_bar
from game.ui import theme, widgets
from game.ui.controls import Action, Control, Ui
from game.ui.layout import Box
from solvers.graph.drawing import GraphDrawing

_CARDS_ACROSS = 5
_GAP = 12
_CAPTION_HEIGHT = 80


class Gallery(Scene):
    """A scene with a card for each example, and for the heap, a blank graph and a file."""

    def __init__(self, app: App, game: Game) -> None:
        super().__init__(app)
        self._game = game
        self._previews = {key: preview_of(example) for key, example in EXAMPLES.items()}

    def draw(self, ui: Ui) -> None:
        app = self.app
        subtitle = "Choose an example, or bring your own"
        room = top_bar(ui, app, self._game, subtitle, None, [open_tool(app)])
        other_cards = (
            (
                "Draw a graph",
                "Place vertices, join them, and set weights and estimates.",
                "pencil",
                self._open_blank_graph,
            ),
            (
                "Open a file",
                "A graph from another tool, or the trace of your own search.",
                "folder-open",
                partial(ask_to_open, app),
            ),
        )
        count = len(EXAMPLES) + 1 + len(other_cards)
        rows = room.inset(_GAP, 4).rows(math.ceil(count / _CARDS_ACROSS), _GAP)
        cards = (card for row in rows for card in row.columns(_CARDS_ACROSS, _GAP))
        for key, example in EXAMPLES.items():
            open_example = partial(self._open_example, key)
            picture = _draw_card(ui, next(cards), example.title, example.tagline, open_example)
            self._previews[key](ui, picture)
        tagline = "Add your own keys, and step through each swap."
        open_heap = partial(app.start, self._game, heap=True)
        draw_preview(ui, _draw_card(ui, next(cards), "A heap to play with", tagline, open_heap))
        for title, tagline, icon, action in other_cards:
            picture = _draw_card(ui, next(cards), title, tagline, action)
            ui.canvas.icon(icon, picture.centre, theme.FAINT, 44)

    def _open_example(self, key: str) -> None:
        self.app.play(self._game, GraphMatch.of_example(key))

    def _open_blank_graph(self) -> None:
        self.app.play(self._game, GraphMatch("My graph", GraphDrawing()))


def _draw_card(ui: Ui, box: Box, title: str, tagline: str, action: Action) -> Box:
    """Draw a card that can be clicked, with its caption. Returns the room for its picture."""
    canvas = ui.canvas
    control_state = ui.add(Control(title, box, action))
    widgets.panel(canvas, box, theme.GOLD_DARK if control_state.hovered else None)
    caption, picture = box.inset(14 if box.w > 240 else 9, 6).cut_bottom(_CAPTION_HEIGHT)
    head, rest = caption.cut_top(24)
    styles = theme.COUNTER, theme.ROW_TITLE, theme.STRONG
    fitting = (style for style in styles if canvas.width_of(title, style) <= head.w)
    canvas.text(title, head, next(fitting, theme.CAPTION_BOLD))
    canvas.paragraph(tagline, rest, theme.BODY)
    widgets.focus_ring(canvas, box, control_state, theme.PANEL_RADIUS)
    return picture
