"""A puzzle's score with its stars, its result, and the grid of its pack."""

from functools import partial

from game.coach.puzzle import amount
from game.levels.base_controller import AnyPuzzleController
from game.levels.packs import MAX_STARS, most_for_two_stars, stars
from game.levels.progress_store import Aid
from game.shell.views import actions
from game.ui import shapes, theme, widgets
from game.ui.canvas import Canvas
from game.ui.controls import Action, Control, Ui
from game.ui.layout import Box
from game.ui.scroll import Column

_STAR = "M12 2l3 6.6 7.2.8-5.3 4.9 1.4 7.1-6.3-3.6-6.3 3.6 1.4-7.1L1.8 9.4 9 8.6z"
_ROUNDING = 1e-6
_GRID_COLUMNS = 5


def draw_stars(canvas: Canvas, box: Box, earned: int, size: float = 16) -> None:
    """Draw three stars at the right of the box. Those earned are filled, and the rest outlined."""
    gap = size / 6
    cells = box.cut_right(MAX_STARS * (size + gap) - gap)[0].columns(MAX_STARS, gap)
    for index, cell in enumerate(cells):
        if index < earned:
            star = shapes.path(_STAR, fill=theme.BEST)
        else:
            star = shapes.path(_STAR, stroke=theme.DISABLED, width=1.5)
        canvas.shape(star, Box(0, 0, 24, 24), cell.centred(size, size))


def draw_score(
    canvas: Canvas, column: Column, game: AnyPuzzleController, title: str, onward: float | None
) -> None:
    """Draw the cost so far with a bar, against the stars that it allows or else the best.

    `onward` is the least cost still needed, if the whole way is being shown.
    """
    spent, best = game.spent, game.best
    for_stars = not game.match.in_sandbox
    head = column.take(24).inset(8, 0)
    widgets.heading(canvas, head, title)
    row = column.take(46).inset(8, 0)
    used = canvas.text(_figure(spent), row, theme.BIG_FIGURE)
    if best is not None:
        words = _target(spent, best) if for_stars else f"of {_figure(best)} at best"
        canvas.text(words, row.cut_left(used + 10)[1].moved(0, 7), theme.PROSE, theme.SOFT)
    over = best is not None and spent > best + _ROUNDING
    bar = column.take(8, 10).inset(8, 0)
    widgets.progress(canvas, bar, spent / best if best else 0, theme.FAINT if over else theme.TEXT)
    if for_stars:
        if best is not None and game.earns_result:
            draw_stars(canvas, head, stars(spent, best), 20)
        _draw_record(canvas, column, game)
    elif best is not None and (game.finished or onward is not None):
        extra = spent + (onward or 0) - best
        label, colour = "Perfect" if game.finished else "On a best path", theme.GOOD
        if extra > _ROUNDING:
            label = (
                f"{_figure(extra)} over" if game.finished else f"On course for +{_figure(extra)}"
            )
            colour = theme.GOLD_TEXT
        widgets.chip(canvas, (head.right, head.centre[1]), label, colour)


def draw_result(
    ui: Ui,
    column: Column,
    game: AnyPuzzleController,
    title: str,
    onward: tuple[str, Action] | None = None,
) -> None:
    """Draw a solved puzzle's card, with its stars and the buttons to go on or to review.

    `onward` is the label and action of its main button, if that is not to lead to the next level.
    """
    canvas = ui.canvas
    match = game.match
    best = game.best
    for_stars = best is not None and game.earns_result and not match.in_sandbox
    words = _verdict(game)
    width = column.w - 24
    heights = (
        canvas.height_of(title, theme.FIGURE, width),
        canvas.height_of(words, theme.BODY, width),
    )
    card = column.take(48 * for_stars + sum(heights) + 126, 12)
    canvas.rect(card, theme.RAISED, theme.PANEL_RADIUS)
    inside = Column(card.x + 12, card.y + 14, width)
    if best is not None and for_stars:
        draw_stars(canvas, inside.take(40, 8).centred(126), stars(game.spent, best), 38)
    canvas.paragraph(title, inside.take(heights[0], 4), theme.FIGURE, theme.TEXT, "centre")
    canvas.paragraph(words, inside.take(heights[1], 12), theme.BODY, theme.SOFT, "centre")
    label = f"{'Next' if game.next_level else 'Choose a'} {match.levels.noun.lower()}"
    actions.play_on(ui, inside.take(40, 8), *(onward or (label, game.open_next_level)))
    actions.review(ui, inside.take(theme.BUTTON), game.review)


def draw_pack(ui: Ui, column: Column, game: AnyPuzzleController) -> None:
    """Draw a button with its stars for each level in the pack of the one that is being played."""
    current = game.match.built_in
    if not current:
        return
    canvas = ui.canvas
    levels = game.match.levels
    members = levels.packs[current.pack]
    tally = levels.tally(members, game.progress)
    widgets.heading(canvas, column.take(26, 2).inset(8, 0), current.pack, tally)
    for first in range(0, len(members), _GRID_COLUMNS):
        cells = column.take(50, 5).columns(_GRID_COLUMNS, 5)
        for level, cell in zip(members[first:], cells, strict=False):
            play = partial(game.open_level, level)
            control_state = ui.add(
                Control(f"{levels.noun} {level.number}", cell, play, tip=level.name)
            )
            fill = theme.HOVERED if control_state.hovered else theme.RAISED
            here = level is current
            canvas.rect(cell, fill, border=theme.TEXT if here else theme.LINE, width=1 + here)
            number, row = cell.inset(0, 5).cut_top(24)
            canvas.text(str(level.number), number, theme.COUNTER, align="centre")
            draw_stars(canvas, row.centred(37), levels.earned(level, game.progress), 11)
            widgets.focus_ring(canvas, cell, control_state)


def levels_button(ui: Ui, box: Box, game: AnyPuzzleController) -> None:
    actions.small_button(ui, box, game.match.levels.plural, game.open_levels, "layout-grid", "L")


def sandbox_button(ui: Ui, box: Box, game: AnyPuzzleController, tip: str) -> None:
    actions.small_button(ui, box, "Sandbox", game.open_sandbox, "shuffle", "X", tip)


def _figure(cost: float) -> str:
    return amount(cost, "").split()[0]


def _target(spent: float, best: float) -> str:
    """Return words for the most stars that an attempt of this cost can still earn."""
    earned = stars(spent, best)
    if earned == MAX_STARS:
        return f"of {_figure(best)} for three stars"
    if earned == 2:
        return f"of {_figure(most_for_two_stars(best))} for two stars"
    return f"The best is {_figure(best)}"


def _verdict(game: AnyPuzzleController) -> str:
    """Return a sentence or two on how a solution compares with the best."""
    if not game.earns_result:
        return "Restart to earn its stars yourself."
    match = game.match
    words = amount(game.spent, match.levels.unit)
    if game.best is None:
        words += "."
    elif game.spent > game.best + _ROUNDING:
        words += f". It can be done in {_figure(game.best)}."
    else:
        words += ". It cannot be done in fewer."
    return f"{words} Solved with hints." if match.is_aided(match.node) else words


def _draw_record(canvas: Canvas, column: Column, game: AnyPuzzleController) -> None:
    """Draw a line with the player's best result on this puzzle, if there is one."""
    if record := game.record:
        words = f"Your best: {amount(record.moves, game.match.levels.unit)}"
        if record.aid is Aid.HINTED:
            words += ", with hints"
        canvas.text(words, column.take(16, 10).inset(8, 0), theme.CAPTION, theme.SOFT)
