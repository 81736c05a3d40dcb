"""The base class of dialogs, the message box, and the help."""

from collections.abc import Mapping

from game.shell.scene import App, Scene
from game.ui import theme, widgets
from game.ui.controls import Action, Control, Ui
from game.ui.layout import Box
from game.ui.scroll import scrolling

Offer = tuple[str, Action]  # a button's label, and what it does
Texts = Mapping[str, str]

MARGIN = 24
FRAME_HEIGHT = 2 * MARGIN + 40  # a dialog's height without its content
MATCH_KEYS = {
    "Ctrl+Z, Ctrl+Y": "Undo, redo",
    "Ctrl+L": "Other lines of play",
    "Ctrl+N": "New game",
    "Ctrl+S": "Save",
    "Ctrl+E": "Save a picture or a GIF",
    "Ctrl+R": "Review with the coach",
    "Space": "Play or pause the search",
    ", and .": "Step the search back, forward",
    "[ and ]": "Slower, faster",
    "Home, End": "The search’s start, its result",
    "I": "Open the search in the lab",
    "+, - and 0": "Zoom in, out, to fit",
    "Shift+arrows": "Pan",
}
_WINDOW_KEYS = {
    "Ctrl+O": "Open",
    "Tab, Enter": "Next control, use it",
    "Esc": "Back",
    "F2": "Settings",
    "M": "Mute",
    "F11": "Full screen",
}


class Dialog(Scene):
    """A panel in front of the scene, which takes all input while it is open."""

    def close(self) -> None:
        self.app.close_dialog(self)

    def frame(self, ui: Ui, title: str, width: float, height: float) -> Box:
        """Dim the scene, draw the panel, and return the room for `height` of content."""
        canvas = ui.canvas
        ui.block()
        ui.add(Control("Outside", canvas.box, self.close, focusable=False, hand=False))
        canvas.fill(canvas.box, theme.either("#070A10A8", "#1B243366"))
        box = canvas.box.centred(width, min(height + FRAME_HEIGHT, canvas.box.h - 32))
        ui.cover("Dialog", box)
        canvas.rect(box, theme.PANEL, 14, theme.SELECTED)
        head, content = box.inset(MARGIN).cut_top(28, 12)
        close, head = head.cut_right(28)
        canvas.text(title, head, theme.HEADLINE)
        widgets.quiet_button(ui, close, "", self.close, icon="x", key="Esc", tip="Close")
        return content

    def draw_words(self, ui: Ui, title: str, words: str, main: Offer, cancel: bool = True) -> None:
        """Draw a whole dialog of one paragraph and a main button, with Cancel if asked."""
        width = 500
        height = ui.canvas.height_of(words, theme.PROSE, width - 2 * MARGIN)
        content = self.frame(ui, title, width, height + 20 + theme.BUTTON)
        row, room = content.cut_bottom(theme.BUTTON)
        with ui.canvas.clipped(room):
            ui.canvas.paragraph(words, room, theme.PROSE)
        button, row = row.cut_right(110, theme.GUTTER)
        if cancel:
            widgets.button(ui, row.cut_right(110)[0], "Cancel", self.close)
        widgets.main_button(ui, button, *main)


class Message(Dialog):
    """A message with an OK button, or with `confirm`, a question that can be cancelled."""

    def __init__(self, app: App, title: str, words: str, confirm: Offer | None = None) -> None:
        super().__init__(app)
        self.title = title
        self.words = words
        self._confirm = confirm

    def draw(self, ui: Ui) -> None:
        label = self._confirm[0] if self._confirm else "OK"
        self.draw_words(ui, self.title, self.words, (label, self._accept), bool(self._confirm))

    def _accept(self) -> None:
        self.close()
        if self._confirm:
            self._confirm[1]()


class Help(Dialog):
    """The dialog that lists a screen's rules and keys."""

    def __init__(self, app: App, title: str, rules: Texts, keys: Texts) -> None:
        super().__init__(app)
        self._title = title
        self._rules = rules
        self._keys = {**keys, **_WINDOW_KEYS}

    def draw(self, ui: Ui) -> None:
        canvas = ui.canvas
        keys, rules = self.frame(ui, self._title, 1000, 570).cut_right(350, 28)
        ui.shortcut("?", self.close)
        with scrolling(ui, rules, "Rules") as column:
            for title, words in self._rules.items():
                canvas.text(title, column.take(22, 2), theme.ROW_TITLE)
                column.y += canvas.paragraph(words, column.take(0), theme.BODY) + 12
        with scrolling(ui, keys, "Keys") as column:
            widgets.heading(canvas, column.take(22, 2), "Keys")
            for key, meaning in self._keys.items():
                left, right = column.take(21).cut_left(132)
                canvas.text(key, left, theme.CAPTION_BOLD)
                canvas.text(meaning, right, theme.CAPTION, theme.SOFT)
