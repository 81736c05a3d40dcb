"""The page My games. Only the rows in view are drawn, so a long list scrolls as fast as a short."""

import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame

from game.coach.library.controller import ALL, LibraryController
from game.coach.library.game_files import load_game
from game.coach.library.index import GameInfo, Games, IndexEntry
from game.ui import shapes, theme, widgets
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from game.ui.scroll import keep_in_view, scrolling
from game.ui.shapes import Size
from game.ui.text_field import TextField, text_field
from solvers.errors import BadInput
from solvers.wording import counted, listed, percent

Command = Callable[[IndexEntry], object]

_ROW = 72
_GAP = 6
_PICTURE = 96
_MAX_THUMBNAILS = 200
_MAX_PICTURED_BYTES = 2_000_000

_painter = ThreadPoolExecutor(1, thread_name_prefix="thumbnails")


class Commands(NamedTuple):
    """What the buttons of a saved game's row do."""

    resume: Command
    review: Command
    rename: Command
    export: Command


class Thumbnails:
    """Small pictures, painted in a thread from the files of the rows in view."""

    def __init__(self, games: Games) -> None:
        self._games = games
        self._made: dict[tuple[IndexEntry, Size], Future[pygame.Surface | None]] = {}
        self._last: Future[pygame.Surface | None] | None = None

    def of(self, ui: Ui, entry: IndexEntry, size: Size) -> pygame.Surface | None:
        """Return a saved game's picture, or None if it has none or it is not painted yet.

        One is painted at a time, so that none is for a row that has long scrolled away.
        """
        key = entry, size
        if key not in self._made and (not self._last or self._last.done()):
            self._made = dict(list(self._made.items())[-_MAX_THUMBNAILS:])
            self._last = self._made[key] = _painter.submit(self._paint, entry, size)
        if key in self._made and self._made[key].done():
            return self._made[key].result()
        ui.animate()
        return None

    def _paint(self, entry: IndexEntry, size: Size) -> pygame.Surface | None:
        """Load a saved game, and return a picture of its last position, or None."""
        try:
            match = load_game(Path(entry.file), self._games).match
        except BadInput:
            return None
        if not (make_diagram := self._games[match.game].screens.diagram):
            return None
        diagram = make_diagram(match)
        shape, view, ground = diagram.thumbnail(diagram.judge.main_line()[-1])
        scale = max(view.w / size[0], view.h / size[1])
        view = view.centred(size[0] * scale, size[1] * scale)
        return shapes.render(shapes.rect(view, fill=ground) + shape, view, size)


def draw_games(
    ui: Ui,
    head: Box,
    room: Box,
    library: LibraryController,
    search: TextField,
    thumbnails: Thumbnails,
    icons: Mapping[str, str],
    commands: Commands,
) -> None:
    """Draw the page My games: the filter and search in `head`, and the list in `room`."""
    canvas = ui.canvas
    field, head = head.cut_right(min(300, head.w - 420), 12)
    filters = {ALL: "All"} | {
        key: game.short_title for key, game in library.games.items() if game.judge
    }
    widgets.choice(
        ui, head.cut_right(408)[0], "Game", filters, library.game, partial(setattr, library, "game")
    )
    text_field(ui, field, "Search", search, "Search names, maps, dates")
    ui.shortcut("Ctrl+F", partial(ui.focus_on, "Search"))
    library.query = search.text
    foot, room = room.cut_bottom(34, 4)
    found = library.found
    count = counted(len(library.entries), "game")
    some = f"{len(found):,} of " if len(found) < len(library.entries) else ""
    canvas.text(some + count, foot.inset(8, 0), theme.BODY, theme.FAINT)
    if library.deleted:
        undo, words = foot.cut_right(150, 10)
        canvas.text(
            f"{counted(len(library.deleted), 'game')} deleted",
            words,
            theme.BODY,
            theme.SOFT,
            "right",
        )
        widgets.button(ui, undo, "Undo delete", library.undo_delete, icon="undo-2", key="Ctrl+Z")
    if not found:
        empty = "No game matches." if library.entries else "Every game that you play is kept here."
        canvas.text(empty, room, theme.TITLE, theme.FAINT, "centre")
        return
    page = int(room.h // (_ROW + _GAP))
    for down, up, rows in (
        ("Down", "Up", 1),
        ("PageDown", "PageUp", page),
        ("End", "Home", len(found)),
    ):
        ui.shortcut(down, partial(library.step, rows))
        ui.shortcut(up, partial(library.step, -rows))
    with scrolling(ui, room, f"Games {library.game} {library.query}") as column:
        whole = column.take(len(found) * (_ROW + _GAP))
        chosen = Box(whole.x, whole.y + library.chosen * (_ROW + _GAP), whole.w, _ROW)
        keep_in_view(ui, "Chosen game", library.chosen, chosen)
        first = max(0, int((room.y - whole.y) // (_ROW + _GAP)) - 1)  # one more, for Tab to reach
        for place in range(first, min(len(found), first + int(room.h // (_ROW + _GAP)) + 4)):
            box = Box(whole.x, whole.y + place * (_ROW + _GAP), whole.w, _ROW)
            entry = found[place]
            words, picture = _draw_buttons(ui, box, place + 1, entry, library, commands)
            _draw_words(ui, words, place + 1, entry, library)
            info = entry.info or GameInfo()
            drawn = info.moves and entry.stamp[2] < _MAX_PICTURED_BYTES
            thumbnail = thumbnails.of(ui, entry, canvas.pixels(picture).size) if drawn else None
            if thumbnail:
                canvas.blit(thumbnail, picture.centre)
                canvas.round_off(picture, 6, theme.PANEL)
            else:
                canvas.rect(picture, theme.RAISED, 6)
                icon = "circle-x" if info.damage else icons.get(info.game, "file")
                canvas.icon(icon, picture.centre, theme.BAD if info.damage else theme.FAINT, 24)


def _draw_buttons(
    ui: Ui, box: Box, number: int, entry: IndexEntry, library: LibraryController, commands: Commands
) -> tuple[Box, Box]:
    """Draw a row's panel and buttons, and return the boxes for its words and its picture."""
    info = entry.info or GameInfo()
    chosen = number == library.chosen + 1
    widgets.panel(ui.canvas, box, theme.ACCENT if chosen else None)
    picture, rest = box.inset(7).cut_left(_PICTURE, 14)
    buttons, rest = rest.cut_right(2 * 92 + 3 * 34 + 14, 8)
    broken = "This file is damaged" if info.damage else None
    ui.add(
        Control(
            f"Picture {number}",
            picture,
            None if broken else partial(commands.resume, entry),
            focusable=False,
        )
    )
    unjudged = None if info.seats or not entry.info else "Only games and puzzles are reviewed"
    row = buttons.centred(h=34)
    for label, key, command, why in (
        ("Open" if info.result else "Continue", "Enter", commands.resume, broken),
        ("Review", "V", commands.review, broken or unjudged),
    ):
        cell, row = row.cut_left(92, 6)
        widgets.button(
            ui,
            cell,
            label,
            partial(command, entry),
            disabled=why,
            key=key if chosen else "",
            name=f"{label} {number}",
        )
    for tip, icon, key, command, why in (
        ("Rename", "pencil", "N", commands.rename, broken),
        ("Export", "download", "E", commands.export, broken),
        ("Delete", "trash", "Delete", library.delete, None),
    ):
        cell, row = row.cut_left(34)
        go = partial(command, entry)
        name = f"{tip} {number}"
        widgets.quiet_button(
            ui, cell, "", go, icon=icon, key=key if chosen else "", tip=tip, disabled=why, name=name
        )
    return rest, picture


def _draw_words(
    ui: Ui, box: Box, number: int, entry: IndexEntry, library: LibraryController
) -> None:
    """Draw a row's title, summary, result, players, accuracy and date."""
    canvas = ui.canvas
    info = entry.info or GameInfo(summary="Not read yet")
    ui.cover(f"Game {number}", box, f"{info.damage}\n{entry.file}".strip())
    box = box.centred(h=42)
    when, box = box.cut_right(96, 14)
    day, hour = when.rows(2)
    date = time.localtime(entry.date)
    canvas.text(
        f"{date.tm_mday} {time.strftime('%b %Y', date)}", day, theme.BODY, theme.SOFT, "right"
    )
    canvas.text(time.strftime("%H:%M", date), hour, theme.CAPTION, theme.FAINT, "right")
    if info.damage:
        title, cause = box.rows(2)
        canvas.text(library.title_of(entry), title, theme.ROW_TITLE)
        canvas.text(f"Damaged: {info.damage}", cause, theme.BODY, theme.BAD)
        return
    figure, box = box.cut_right(56, 10)
    known = [seat.accuracy for seat in info.seats if not seat.level and seat.accuracy is not None]
    if known:
        widgets.figure(canvas, figure, percent(known[0]), "accuracy")
    about, outcome = box.columns(2, 12)
    title, summary = about.rows(2)
    canvas.text(library.title_of(entry), title, theme.ROW_TITLE)
    path = Path(entry.file)
    copy = f" · {path.name}" if path.parent.name != "autosaves" else ""
    canvas.text(info.summary + copy, summary, theme.BODY, theme.SOFT)
    result, players = outcome.rows(2)
    won = any(seat.share and not seat.level for seat in info.seats)
    helped = f"With {listed(info.assists)}" if info.assists and len(info.seats) > 1 else ""
    if info.result:
        ink = theme.GOOD if won and not helped else theme.TEXT
        canvas.text(info.result, result, theme.CONTROL, ink)
    elif info.seats:
        canvas.text("Unfinished", result, theme.CONTROL, theme.FAINT)
    names = ", ".join(seat.name for seat in info.seats) if len(info.seats) > 1 else ""
    canvas.text(" · ".join(filter(None, (helped, names))), players, theme.BODY, theme.SOFT)
