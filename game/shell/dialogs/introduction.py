"""A few lines about a game, for someone who has not played it here before."""

from collections.abc import Sequence
from functools import partial

from game.shell.dialogs.dialog import MARGIN, Dialog
from game.shell.scene import App, Game, MenuLink
from game.shell.storage.settings import introduction_key
from game.ui import theme, widgets
from game.ui.controls import Ui

_ICONS = ("target", "mouse-pointer-click", "lightbulb")
_WIDTH = 680
_PICTURE = 200


class Introduction(Dialog):
    """The dialog that introduces a game, once, with a picture and three points."""

    def __init__(self, app: App, game: Game) -> None:
        super().__init__(app)
        self._game = game
        self._preview = game.screens.preview and game.screens.preview()

    def draw(self, ui: Ui) -> None:
        canvas = ui.canvas
        points = self._game.screens.introduction
        width = _WIDTH - 2 * MARGIN - 40
        rows = [canvas.height_of(words, theme.PROSE, width) + 14 for words in points]
        height = _PICTURE + 16 + sum(rows) + 8 + theme.BUTTON
        picture, rest = self.frame(ui, self._game.title, _WIDTH, height).cut_top(_PICTURE, 16)
        if self._preview:
            self._preview(ui, picture)
            canvas.round_off(picture, theme.RADIUS, theme.PANEL)
        for icon, words, tall in zip(_ICONS, points, rows, strict=True):
            row, rest = rest.cut_top(tall)
            mark, row = row.cut_left(28, 12)
            canvas.icon(icon, mark.cut_top(24)[0].centre, theme.GOLD_TEXT, 22)
            canvas.paragraph(words, row, theme.PROSE, theme.TEXT)
        go, row = rest.cut_bottom(theme.BUTTON)[0].cut_right(130, theme.GUTTER)
        if (lessons := self._game.screens.lessons) and not self.app.scene.has_lessons:
            cell, row = row.cut_right(
                widgets.button_width(canvas, lessons.label, True), theme.GUTTER
            )
            widgets.button(
                ui, cell, lessons.label, partial(self._learn, lessons), icon=lessons.icon
            )
        skip, row = row.cut_right(160, theme.GUTTER)
        canvas.text("Press ? for rules and keys.", row, theme.CAPTION, theme.FAINT)
        widgets.quiet_button(ui, skip, "Skip all introductions", self._skip_all)
        widgets.main_button(ui, go, "Got it", self.close)

    def close(self) -> None:
        super().close()
        self._note_seen([self._game])

    def _learn(self, lessons: MenuLink) -> None:
        self.close()
        lessons.follow(self.app, self._game)

    def _skip_all(self) -> None:
        super().close()
        self._note_seen(self.app.games)

    def _note_seen(self, games: Sequence[Game]) -> None:
        app = self.app
        keys = (introduction_key(game.key, app.person.id) for game in games)
        app.change_settings(introduced=tuple(dict.fromkeys((*app.settings.introduced, *keys))))
