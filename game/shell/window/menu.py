"""The first screen: a card for each game."""

from functools import partial

from game.players.views.chip import draw_chip
from game.shell.dialogs.dialog import Help
from game.shell.dialogs.files import open_file
from game.shell.match import LIBRARY
from game.shell.scene import App, Game, Scene
from game.shell.window.topbar import help_tool, open_tool, settings_tool, toolbar
from game.ui import shapes, theme, widgets
from game.ui.controls import Control, Ui
from game.ui.layout import Box

LOGO_VIEW = Box(-30, -30, 60, 60)
_ABOUT = {
    "Play, get advice, watch": (
        "Each game here is played on a graph. A solver runs in the background: it gives hints when "
        "you ask, and you can replay its search step by step with the bar under the board."
    ),
    "Reading a search": (
        "Solid blue has been visited. A ring is on the frontier: found, but not yet visited. "
        "Pink is where the search stands now, and gold is the best path."
    ),
    "Your games are kept": (
        "Every move is saved at once, and Continue takes up the latest game. My games lists "
        "them all, to continue or review. You can also drop a file on the window."
    ),
    "Unofficial": "Frontier is not affiliated with, or endorsed by, the games' publishers.",
}
COACH_TABS = ("My games", "list", "G"), ("Practice", "target", "P"), ("Progress", "chart-line", "R")
_MOTTOS = "Five games on graphs. Play them, and watch the solver think.", "Five games on graphs"
_GAP = 20
_CARD_RADIUS = 14
_CAPTION = 134


def logo(ring: theme.Colour) -> shapes.Shape:
    """Return Frontier's logo. `ring` is the colour of its ring, which must suit the background."""
    return (
        shapes.line([(-21, -10), (0, 2), (-17, 17)], stroke="#47546B", width=3)
        + shapes.line([(3, -13), (0, 2)], stroke="#47546B", width=3)
        + shapes.line([(0, 2), (21, 10)], stroke=theme.Fixed.BEST, width=3)
        + shapes.circle((-21, -10), 6.5, fill=theme.Fixed.VISITED_LATE)
        + shapes.circle((-17, 17), 6.5, fill=theme.Fixed.VISITED_LATE)
        + shapes.circle((4, -19), 5.5, stroke=ring, width=2.4)
        + shapes.circle((21, 10), 6.5, fill=theme.Fixed.BEST)
        + shapes.circle((0, 2), 6, fill=theme.WHITE, stroke=theme.Fixed.CURRENT, width=4)
    )


class Menu(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._previews = {
            game.key: game.screens.preview() for game in app.games if game.screens.preview
        }
        self._games = [game for game in app.games if game.screens.preview]
        self._recent = {game.key: app.autosaves.newest(game.key) for game in self._games}

    def draw(self, ui: Ui) -> None:
        canvas = ui.canvas
        app = self.app
        margin = 40 if canvas.box.h >= 800 else 20
        head, cards = canvas.box.inset(margin, margin * 0.7).cut_top(64, margin * 0.6)
        mark, head = head.cut_left(60, 10)
        canvas.shape(logo(theme.FRONTIER), LOGO_VIEW, mark.centred(h=60))
        head = head.cut_left(canvas.text("Frontier", head, theme.BIG_FIGURE))[1]
        divider, head = head.cut_left(40)
        for game, box in zip(self._games, _card_boxes(cards, len(self._games)), strict=True):
            self._draw_card(ui, box, game)
        settings = settings_tool(app)._replace(brief=False)
        about = help_tool(app, Help(app, "Frontier", _ABOUT, {}))
        head = draw_chip(ui, head, app, app.show_menu)
        head = self._draw_coach(ui, toolbar(ui, head, [open_tool(app), settings, about]))
        style = theme.TextStyle("Inter-Regular", 16)
        words = next((each for each in _MOTTOS if canvas.width_of(each, style) <= head.w), "")
        if words:
            widgets.upright_rule(canvas, divider.inset(0, 15))
            canvas.text(words, head, style, theme.SOFT)

    def _draw_coach(self, ui: Ui, box: Box) -> Box:
        """Draw the buttons for My games, Practice and Progress, and return the room left."""
        for library in (game for game in self.app.games if game.key == LIBRARY):
            for tab, icon, key in reversed(COACH_TABS):
                width = widgets.button_width(ui.canvas, tab, True)
                cell, box = box.cut_right(6)[1].cut_right(width)
                go = partial(self.app.start, library, tab=tab)
                widgets.button(ui, cell.centred(h=theme.BUTTON), tab, go, icon=icon, key=key)
        return box

    def _draw_card(self, ui: Ui, box: Box, game: Game) -> None:
        """Draw a game's card: its picture, its title, and buttons to start or continue it."""
        canvas = ui.canvas
        app = self.app
        recent = self._recent[game.key]
        start = partial(app.start, game)
        go = partial(open_file, app, recent.path) if recent else start
        ui.add(Control(game.title, box, go, focusable=False))
        hovered = box.contains(ui.mouse) and not app.dialogs
        canvas.rect(box, theme.PANEL, _CARD_RADIUS)
        caption, picture = box.cut_bottom(_CAPTION)
        self._previews[game.key](ui, picture)
        canvas.round_off(box, _CARD_RADIUS, theme.WINDOW)
        border, thickness = (theme.BEST, 2) if hovered else (theme.LINE, 1)
        canvas.rect(box, None, _CARD_RADIUS, border, thickness)
        self._draw_links(ui, picture.inset(12, 10).cut_top(30)[0], game)
        title, rest = caption.inset(20, 16).cut_top(28, 4)
        icon, title = title.cut_left(22, 9)
        canvas.icon(game.screens.icon, icon.centre, theme.GOLD_TEXT, 21)
        free = title.w - canvas.text(game.title, title, theme.HEADLINE)
        if canvas.width_of(game.screens.badge, theme.SECTION) + 26 <= free:
            widgets.chip(canvas, (title.right, title.centre[1]), game.screens.badge, theme.ACCENT)
        if canvas.width_of(game.screens.tagline, theme.PROSE) <= rest.w:
            canvas.text(game.screens.tagline, rest.cut_top(22)[0], theme.PROSE, theme.SOFT)
        else:
            canvas.paragraph(game.screens.tagline, rest.moved(0, -2), theme.CAPTION)
        first, row = rest.cut_bottom(theme.BUTTON)[0].cut_left(116, 4)
        label = "Continue" if recent else game.screens.start_label
        button = widgets.main_button if game is self._games[0] else widgets.button
        button(ui, first, label, go, icon="play", name=f"{label}: {game.title}")
        if recent:
            name = f"{game.screens.start_label}: {game.title}"
            widgets.quiet_button(
                ui, row.cut_left(88)[0], game.screens.start_label, start, name=name
            )
            note = recent.summary
            ink = theme.SOFT
            if note is None:
                note = "The last autosave is damaged"
                ink = theme.BAD
            width = min(box.w - 24, canvas.width_of(note, theme.CAPTION) + 22)
            pill = picture.inset(12, 10).cut_bottom(24)[0].cut_left(width)[0]
            canvas.rect(pill, theme.WINDOW, 12)
            canvas.text(note, pill, theme.CAPTION, ink, "centre")

    def _draw_links(self, ui: Ui, row: Box, game: Game) -> None:
        """Draw a button for each of a game's links, at the right of a row."""
        for link in reversed(game.screens.links):
            cell, row = row.cut_right(widgets.button_width(ui.canvas, link.label, True), 6)
            follow = partial(link.follow, self.app, game)
            name = f"{link.label}: {game.title}"
            widgets.slim_button(ui, cell, link.label, follow, icon=link.icon, name=name)


def _card_boxes(box: Box, count: int) -> list[Box]:
    """Lay out the games' cards in up to two rows. The first card is the widest."""
    if count == 1:
        return [box]
    top, bottom = box.cut_top(box.h * 0.53 - _GAP / 2, _GAP) if count > 2 else (box, box)
    first, second = top.cut_left((2 * top.w - _GAP) / 3, _GAP)
    return [first, second, *(bottom.columns(count - 2, _GAP) if count > 2 else [])]
