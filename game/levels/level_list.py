"""The screen that lists a game's levels with their stars, and the way into the day's puzzle."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from typing import Any, ClassVar, NamedTuple

from game.levels.days import day_key, streak
from game.levels.match import AnyPuzzleMatch
from game.levels.packs import PackLevel
from game.levels.progress_store import Aid, ProgressStore
from game.levels.views.score import draw_stars
from game.shell.controller import Status
from game.shell.dialogs.waiting import JobDialog
from game.shell.job import Job
from game.shell.scene import App, Game, MenuLink, Scene
from game.shell.window.topbar import Tool, open_tool, top_bar
from game.ui import theme, widgets
from game.ui.controls import Action, Control, Ui
from game.ui.layout import Box
from game.ui.scroll import Column, scrolling
from game.ui.shapes import Shape
from solvers.wording import counted

_CARD_WIDTH, _CARD_HEIGHT = 250, 84
_DAILY = "Today’s puzzle"


class Offer(NamedTuple):
    """A way to play that is not a level, such as the sandbox. It has a card above the packs."""

    title: str
    words: str
    icon: str
    key: str
    action: Action


def open_daily(match_type: type[AnyPuzzleMatch], app: App, game: Game) -> None:
    """Make today's puzzle in the worker, and play it."""
    today = date.today()
    job = Job(app.worker, match_type.levels.making_daily)
    job.want(today.isoformat())

    def play(puzzle: object) -> None:
        app.play(game, match_type.for_puzzle(puzzle, today))

    app.show_dialog(JobDialog(app, "Making today’s puzzle", job, play))


def daily_link(match_type: type[AnyPuzzleMatch]) -> MenuLink:
    """Return the menu's link to a game's puzzle of the day."""
    return MenuLink(_DAILY, "calendar", partial(open_daily, match_type))


class LevelList(Scene):
    """The list of a game's levels. A subclass draws their thumbnails, and adds its own offers."""

    match_type: ClassVar[type[AnyPuzzleMatch]]

    def __init__(self, app: App, game: Game) -> None:
        super().__init__(app)
        self._game = game
        self._levels = self.match_type.levels

    @abstractmethod
    def thumbnail(self, level: PackLevel[Any]) -> tuple[Shape, Box]:
        """Return a small drawing of a level, and the square that the drawing fills."""

    @abstractmethod
    def describe(self, level: PackLevel[Any]) -> str:
        """Return a few words for a level's size."""

    @abstractmethod
    def offers(self) -> list[Offer]:
        """List the ways to play besides the levels and the puzzle of the day."""

    def draw_own_levels(self, ui: Ui, column: Column) -> None:
        """Draw any levels that follow the built-in ones."""

    def shown(self) -> None:
        self._progress = ProgressStore(self.match_type.game, self.app.notify)
        levels = self._levels
        self._unsolved = [each for each in levels.levels if not levels.earned(each, self._progress)]

    def draw(self, ui: Ui) -> None:
        levels = self._levels
        total = len(levels.levels)
        status = Status(f"{total - len(self._unsolved)} of {total} solved")
        tools: list[Tool] = [open_tool(self.app)]
        body = top_bar(ui, self.app, self._game, levels.plural, status, tools)
        if self._unsolved:
            ui.shortcut("Enter", partial(self._play, self._unsolved[0]))
        with scrolling(ui, body.inset(12, 0), "Levels") as column:
            offers = [self._daily_offer(), *self.offers()]
            column.y += 4
            cells = column.take(64, 4).columns(len(offers), theme.GUTTER)
            for offer, cell in zip(offers, cells, strict=True):
                _draw_offer(ui, cell, offer)
            for pack, members in levels.packs.items():
                self.draw_cards(ui, column, pack, levels.tally(members, self._progress), members)
            self.draw_own_levels(ui, column)

    def draw_cards(
        self,
        ui: Ui,
        column: Column,
        title: str,
        aside: str,
        levels: Sequence[PackLevel[Any]],
        remove: Callable[[PackLevel[Any]], object] | None = None,
    ) -> None:
        """Draw a heading and a card for each level. With `remove`, each has a button for that."""
        widgets.heading(ui.canvas, column.take(30).inset(4, 0).moved(0, 3), title, aside)
        across = int(column.w // _CARD_WIDTH)
        for first in range(0, len(levels), across):
            cells = column.take(_CARD_HEIGHT, theme.GUTTER).columns(across, theme.GUTTER)
            for level, cell in zip(levels[first:], cells, strict=False):
                self._draw_card(ui, cell, level, partial(remove, level) if remove else None)

    def _daily_offer(self) -> Offer:
        today = date.today()
        words = "A new one each day, the same for everyone"
        if result := self._progress.best(day_key(today)):
            words = f"Solved in {counted(result.moves, self._levels.unit)}"
        if (days := streak(self._progress, today)) > 1:
            words = f"{words if result else 'Not solved yet'} · {days} days in a row"
        play = partial(open_daily, self.match_type, self.app, self._game)
        return Offer(_DAILY, words, "circle-check" if result else "calendar", "T", play)

    def _draw_card(self, ui: Ui, box: Box, level: PackLevel[Any], remove: Action | None) -> None:
        """Draw a level's card, with a gold border if it is the first unsolved one."""
        canvas = ui.canvas
        levels = self._levels
        name = f"{levels.noun} {level.number}"
        control_state = ui.add(Control(name, box, partial(self._play, level)))
        if not box.overlap(canvas.clip).h:
            return
        next_up = bool(self._unsolved) and level is self._unsolved[0]
        fill = theme.RAISED if control_state.hovered else theme.PANEL
        canvas.rect(box, fill, 10, theme.BEST if next_up else theme.LINE)
        picture, words = box.inset(8).cut_left(_CARD_HEIGHT - 16, 12)
        canvas.shape(*self.thumbnail(level), picture)
        title, size, row = words.rows(3)
        about = self.describe(level)
        if level.best is not None:
            about += f" · {counted(level.best, levels.unit)}"
        canvas.text(f"{level.number}. {level.name}", title, theme.STRONG)
        canvas.text(about, size, theme.CAPTION, theme.SOFT)
        result = self._progress.best(levels.key(level.puzzle))
        label = "Next" if next_up else ""
        if result:
            label = f"Best {result.moves}"
        used = canvas.text(label, row, theme.CAPTION, theme.GOLD_TEXT if next_up else theme.SOFT)
        if result and result.aid is Aid.HINTED:
            canvas.icon("lightbulb", (row.x + used + 10, row.centre[1]), theme.SOFT, 13)
        if remove:
            cell = row.cut_right(26)[0].centred(h=26)
            widgets.quiet_button(ui, cell, "", remove, icon="x", tip=f"Remove {level.name.lower()}")
        else:
            draw_stars(canvas, row, levels.earned(level, self._progress))
        widgets.focus_ring(canvas, box, control_state, 10)

    def _play(self, level: PackLevel[Any]) -> None:
        self.app.play(self._game, self.match_type.for_puzzle(level.puzzle))


def _draw_offer(ui: Ui, box: Box, offer: Offer) -> None:
    canvas = ui.canvas
    control_state = ui.add(
        Control(offer.title, box, offer.action, tip=f"{offer.title}  ({offer.key})")
    )
    ui.shortcut(offer.key, offer.action)
    canvas.rect(box, theme.RAISED if control_state.hovered else theme.PANEL, 10, theme.LINE)
    icon, words = box.inset(14, 11).cut_left(28, 12)
    canvas.icon(offer.icon, icon.centre, theme.ACCENT, 26)
    title, about = words.rows(2)
    canvas.text(offer.title, title, theme.ROW_TITLE)
    canvas.text(offer.words, about, theme.CAPTION, theme.SOFT)
    widgets.focus_ring(canvas, box, control_state, 10)
