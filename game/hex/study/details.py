"""The dialog for a game's details: its players, its occasion and its result."""

from game.hex.controller import HexController
from game.hex.match import main_line
from game.hex.records import root_properties
from game.shell.dialogs.dialog import Dialog
from game.shell.scene import App
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.text_field import TextField, text_field
from solvers.hex.sgf import read_result
from solvers.hex.sgf_syntax import escaped, simple_text

# By the property of SGF: each field's label, and an example of what it holds.
_FIELDS = {
    "PB": ("Black", ""),
    "PW": ("White", ""),
    "GN": ("Title", ""),
    "EV": ("Event", ""),
    "RO": ("Round", ""),
    "PC": ("Place", ""),
    "DT": ("Date", "2027-01-31"),
    "RE": ("Result", "B+, W+Resign or B+Time"),
}
_NO_RESULTS = "", "?", "void"
_ROW = 34
_GAP = 8
_LONGEST = 200  # the most characters that can be typed in a field


class DetailsDialog(Dialog):
    """The form that edits a game's players, title, event, round, place, date and result."""

    def __init__(self, app: App, game: HexController) -> None:
        super().__init__(app)
        self._game = game
        root = root_properties(game.match)
        self._sides_swapped = main_line(game.match.line[0])[-1].state.sides_swapped
        self._before = {name: simple_text(root, name) for name in _FIELDS}
        self._fields = {
            name: TextField(text, max(_LONGEST, len(text)), len(text))
            for name, text in self._before.items()
        }

    def draw(self, ui: Ui) -> None:
        height = len(_FIELDS) * (_ROW + _GAP) + theme.BUTTON + 8
        bottom, rest = self.frame(ui, "Game details", 560, height).cut_bottom(theme.BUTTON)
        ui.focus = ui.focus or _FIELDS["PB"][0]
        for name, (label, example) in _FIELDS.items():
            row, rest = rest.cut_top(_ROW, _GAP)
            words, box = row.cut_left(116)
            began = "Began as " if self._sides_swapped and name in ("PB", "PW") else ""
            ui.canvas.text(began + label, words, theme.BODY, theme.SOFT)
            text_field(ui, box, label, self._fields[name], example)
        button, note = bottom.cut_right(110, theme.GUTTER)
        ui.canvas.text(self._result_error() or "", note, theme.CAPTION, theme.BAD)
        widgets.main_button(ui, button, "OK", self._accept, disabled=self._result_error())

    def _changes(self) -> dict[str, str]:
        """Return only the fields that were edited, so that the others stay as the file has them."""
        texts = {name: field.text.strip() for name, field in self._fields.items()}
        return {name: text for name, text in texts.items() if text != self._before[name]}

    def _result_error(self) -> str | None:
        """Return what is wrong with the result that has been typed, or None if it will do."""
        text = self._changes().get("RE", "")
        if text.lower() in _NO_RESULTS:
            return None
        if not (result := read_result({"RE": [escaped(text)]})):
            return "Write the result as B+ or W+, with Resign, Time or Forfeit"
        victor = main_line(self._game.match.line[0])[-1].state.victor
        if victor and victor is not result.winner:
            return f"The main line ends in a win for {victor.name.title()}"
        return None

    def _accept(self) -> None:
        self.close()
        self._game.set_details(self._changes())
