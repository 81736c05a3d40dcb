"""The lab's front page: the guided examples, a blank graph, and a file."""

from functools import partial

from game.graph.examples import EXAMPLES
from game.graph.match import GraphMatch
from game.graph.views.preview import preview_of
from game.shell.dialogs.files import ask_to_open
from game.shell.scene import App, Game, Scene
from game.shell.window.topbar import open_tool, top_bar
from game.ui import theme, widgets
from game.ui.controls import Action, Control, Ui
from game.ui.layout import Box
from solvers.graph.drawing import Drawing

_ACROSS, _GAP, _CAPTION = 4, 12, 76


class Gallery(Scene):
    def __init__(self, app: App, game: Game) -> None:
        super().__init__(app)
        self._game = game
        self._previews = {key: preview_of(example) for key, example in EXAMPLES.items()}

    def draw(self, ui: Ui) -> None:
        app = self.app
        room = top_bar(
            ui, app, self._game, "Choose an example, or bring your own", None, [open_tool(app)]
        )
        rows = room.inset(_GAP, 4).rows(-(-(len(EXAMPLES) + 2) // _ACROSS), _GAP)
        cards = (card for row in rows for card in row.columns(_ACROSS, _GAP))
        for key, example in EXAMPLES.items():
            play = partial(self._play, key)
            self._previews[key](ui, _draw_card(ui, next(cards), example.title, example.blurb, play))
        for title, blurb, icon, action in (
            (
                "Draw a graph",
                "Place vertices, join them, and set weights and estimates.",
                "pencil",
                self._draw_one,
            ),
            (
                "Open a file",
                "A graph from another tool, or the trace of your own search.",
                "folder-open",
                partial(ask_to_open, app),
            ),
        ):
            picture = _draw_card(ui, next(cards), title, blurb, action)
            ui.canvas.icon(icon, picture.centre, theme.FAINT, 44)

    def _play(self, key: str) -> None:
        self.app.play(self._game, GraphMatch.of_example(key))

    def _draw_one(self) -> None:
        self.app.play(self._game, GraphMatch("My graph", Drawing()))


def _draw_card(ui: Ui, box: Box, title: str, blurb: str, action: Action) -> Box:
    """Returns the room for its picture."""
    canvas, feel = ui.canvas, ui.add(Control(title, box, action))
    widgets.panel(canvas, box, theme.GOLD_DARK if feel.hovered else None)
    caption, picture = box.inset(14, 6).cut_bottom(_CAPTION - 12)
    head, rest = caption.cut_top(24)
    canvas.text(title, head, theme.COUNTER if box.w > 290 else theme.ROW_TITLE)
    canvas.paragraph(blurb, rest, theme.BODY)
    widgets.focus_ring(canvas, box, feel, theme.PANEL_RADIUS)
    return picture
