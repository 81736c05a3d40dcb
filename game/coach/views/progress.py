"""The page of one person's progress: a panel for each game that they have finished."""

import time
from statistics import fmean

from game.coach.library.controller import LibraryController
from game.coach.library.player_stats import FinishedGame, commonest_mistakes
from game.coach.views.chart import draw_axis
from game.coach.views.players import draw_empty_page, draw_player_bar
from game.players.lineup import in_a_sentence
from game.players.results import Standing
from game.ui import theme, widgets
from game.ui.canvas import Canvas
from game.ui.controls import Ui
from game.ui.layout import Box
from game.ui.scroll import scrolling
from solvers.wording import counted, percent

_PLOTTED = 40  # the latest games that are shown
_LATELY = 5  # the latest reviewed games over which accuracy is averaged
_KINDS = 4  # the kinds of mistake that are listed


def draw_progress(ui: Ui, head: Box, room: Box, library: LibraryController) -> None:
    """Draw the page Progress: the chosen player's record and accuracy in each game."""
    draw_player_bar(ui, head, library)
    if not library.finished_games:
        words = "Finish a game, and your results and accuracy begin to show here."
        draw_empty_page(ui, room, "chart-line", "No finished game yet", words)
        return
    canvas = ui.canvas
    with scrolling(ui, room, "Progress") as column:
        for key, games in library.finished_games.items():
            game = library.games[key]
            box = column.take(268 if game.levels else 200, 10)
            widgets.panel(canvas, box)
            title, box = box.inset(20, 14).cut_top(30, 8)
            used = canvas.text(game.title, title, theme.HEADLINE)
            record = _record(games) if game.levels else f"{len(games):,} solved"
            canvas.text(record, title.cut_left(used + 14)[1].moved(0, 2), theme.PROSE, theme.SOFT)
            if game.levels:
                side, box = box.cut_right(340, 32)
                _draw_advice(canvas, side, games[-_PLOTTED:], library.standings.get(key))
            _draw_accuracy(ui, box, key, games[-_PLOTTED:], bool(game.levels))


def _record(games: list[FinishedGame]) -> str:
    """Return words for the wins in the fair games, and for how many others there were."""
    helped = sum(each.helped for each in games)
    wins = sum(each.is_fair_win for each in games)
    record = f"{wins:,} won of {counted(len(games) - helped, 'fair game')}"
    return f"{record}, and {helped:,} played with help" if helped else record


def _draw_accuracy(ui: Ui, box: Box, game: str, games: list[FinishedGame], contested: bool) -> None:
    """Draw a chart of accuracy game by game, and if `contested`, the wins and losses."""
    canvas = ui.canvas
    known = {n: each.own.accuracy for n, each in enumerate(games) if each.own.accuracy is not None}
    recent = list(known.values())[-_LATELY:]
    lately = (
        f"{percent(fmean(recent))} in the last {counted(len(recent), 'reviewed game')}"
        if recent
        else ""
    )
    head, box = box.cut_top(22, 10)
    widgets.heading(
        canvas, head, "Accuracy, game by game", lately.replace(" 1 reviewed", " reviewed")
    )
    results, box = box.cut_bottom(20 if contested else 0, 10)
    plot = draw_axis(canvas, box)
    cells = plot.columns(max(len(games), 8))
    points = [
        (cells[n].centre[0], plot.bottom - plot.h * accuracy) for n, accuracy in known.items()
    ]
    canvas.stroke(points, theme.ACCENT, 2)
    for point in points:
        canvas.circle(point, 4, theme.ACCENT, theme.PANEL)
    if not known:
        canvas.text(
            "None has been reviewed yet.", plot.moved(0, -14), theme.BODY, theme.FAINT, "centre"
        )
    for number, (finished, cell) in enumerate(zip(games, cells, strict=False)):
        won = bool(finished.own.share)
        if contested:
            mark = Box.around((cell.centre[0], results.centre[1]), min(18, cell.w - 1), 18)
            letter, ink = ("W", theme.GOOD) if won else ("L", theme.BAD)
            if won and finished.helped:
                letter, ink = "H", theme.SOFT
            canvas.rect(mark, theme.mix(theme.PANEL, ink, 0.22), 4)
            canvas.text(letter, mark, theme.SECTION, ink, "centre")
        against = ", ".join(seat.name for seat in finished.others)
        tip = time.strftime("%Y-%m-%d", time.localtime(finished.date))
        if contested:
            tip += f": {'won' if won else 'lost'} against {against}"
            tip += ", with help" if finished.helped else ""
        ui.cover(f"{game} {number + 1}", cell._replace(h=results.bottom - cell.y), tip)


def _draw_advice(
    canvas: Canvas, box: Box, games: list[FinishedGame], standing: Standing | None
) -> None:
    """Draw a player's commonest mistakes, and unless they are a guest, whom to play next."""
    card, box = box.cut_bottom(74, 6)
    if standing:
        canvas.rect(card, theme.GOLD_PANEL, border=theme.BEST)
        title, words = card.inset(12, 8).cut_top(22, 1)
        opponent = in_a_sentence(standing.suggestion.name)
        canvas.text(f"Play {opponent} next", title, theme.ROW_TITLE, theme.GOLD_TEXT)
        canvas.paragraph(standing.explanation, words, theme.CAPTION)
    head, box = box.cut_top(22, 2)
    widgets.heading(canvas, head, "Commonest mistakes")
    mistakes = commonest_mistakes(games)[:_KINDS]
    if not mistakes:
        canvas.text("No review has found any.", box.cut_top(24)[0], theme.BODY, theme.FAINT)
    for (kind, count), row in zip(mistakes, box.rows(_KINDS), strict=False):
        name, bar = row.cut_left(140, 8)
        figure, bar = bar.cut_right(30, 6)
        canvas.text(kind, name, theme.BODY)
        widgets.progress(canvas, bar.centred(h=8), count / mistakes[0][1], theme.BAD)
        canvas.text(str(count), figure, theme.STRONG, align="right")
