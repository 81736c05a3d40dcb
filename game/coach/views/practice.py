"""The page from which past mistakes are practised."""

import time
from collections.abc import Callable
from functools import partial

from game.coach.library.controller import LibraryController
from game.coach.library.schedule import WAITS, Exercise, due, wait_words
from game.coach.views.players import draw_empty_page, draw_player_bar
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.layout import Box
from game.ui.scroll import scrolling
from solvers.wording import counted

Practise = Callable[[list[Exercise]], object]

_IN_ONE_GO = 10  # the most positions that Start practising serves
_LISTED = 60  # the most that the page lists


def draw_practice(
    ui: Ui, head: Box, room: Box, library: LibraryController, practise: Practise
) -> None:
    """Draw the page Practice: how many positions are due, and the list of them."""
    canvas = ui.canvas
    now = time.time()
    draw_player_bar(ui, head, library)
    if not (exercises := library.exercises):
        advice = "Review a game of Ticket to Ride or Hex, and its mistakes come here as puzzles."
        draw_empty_page(ui, room, "target", "Nothing to practise yet", advice)
        return
    ready = due(exercises, now)
    learning = [each for each in exercises if not each.flashcard.learned]
    banner, room = room.cut_top(104, 12)
    widgets.panel(canvas, banner)
    button, words = banner.inset(24, 16).cut_right(200, 16)
    title, note = words.cut_top(44)
    count = counted(len(ready), "position")
    canvas.text(
        f"{count} to practise" if ready else "All done for now",
        title,
        theme.FIGURE._replace(size=28),
    )
    line = f"{len(exercises) - len(learning):,} of {len(exercises):,} learned."
    if learning and not ready:
        line += (
            f" The next is due {wait_words(min(each.flashcard.due for each in learning) - now)}."
        )
    canvas.text(line, note, theme.PROSE, theme.SOFT)
    start = partial(practise, ready[:_IN_ONE_GO])
    none = None if ready else "No position is due"
    widgets.main_button(
        ui, button.centred(h=44), "Start practising", start, icon="play", disabled=none
    )
    with scrolling(ui, room, "Exercises") as column:
        later = [each for each in learning if each.flashcard.due > now]
        for number, exercise in enumerate([*ready, *later][:_LISTED], 1):
            _draw_exercise(ui, column.take(48, 4), number, exercise, library, practise)


def _draw_exercise(
    ui: Ui,
    box: Box,
    number: int,
    exercise: Exercise,
    library: LibraryController,
    practise: Practise,
) -> None:
    """Draw one exercise's row. Its kind of mistake is left off, since that would be a hint."""
    canvas = ui.canvas
    entry, mistake, flashcard = exercise
    wait = flashcard.due - time.time()
    widgets.panel(canvas, box)
    button, rest = box.inset(16, 8).cut_right(90, 16)
    early = None if wait <= 0 else f"It is due {wait_words(wait)}"
    widgets.slim_button(
        ui, button, "Try it", partial(practise, [exercise]), name=f"Try {number}", disabled=early
    )
    when, rest = rest.cut_right(130, 16)
    if not flashcard.due:
        words = "New"
    elif early:
        words = wait_words(wait).capitalize()
    else:
        words = "Due"
    canvas.text(words, when, theme.BODY, theme.SOFT if early else theme.GOLD_TEXT, "right")
    streak, rest = rest.cut_right(18 * len(WAITS), 16)
    ui.cover(f"Streak {number}", streak, f"Right {counted(flashcard.streak, 'time')} in a row")
    for place, cell in enumerate(streak.columns(len(WAITS))):
        canvas.circle(cell.centre, 5, theme.GOOD if place < flashcard.streak else theme.SELECTED)
    title, rest = rest.cut_left(220, 12)
    canvas.text(library.title_of(entry), title, theme.ROW_TITLE)
    date = time.localtime(entry.date)
    words = (
        f"{mistake.when.capitalize()}, in the game of {date.tm_mday} {time.strftime('%B %Y', date)}"
    )
    canvas.text(words, rest, theme.BODY, theme.SOFT)
