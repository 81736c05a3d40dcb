"""The advisor's Hint tab: the best move and its reason, other moves, the race and threats."""

import re
from collections.abc import Sequence
from functools import cache, partial

from game.ttr.base_controller import AnyTtrController
from game.ttr.jobs import Tab
from game.ttr.views.panels import outlook
from game.ttr.views.panels.parts import (
    BOLD_ROOM,
    draw_placeholder,
    emphasised,
    fit_text,
    fitted,
    hover,
)
from game.ttr.views.panels.race import draw_race
from game.ttr.views.panels.watching import draw_watched
from game.ui import theme, widgets
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from game.ui.scroll import Column, scrolling
from game.ui.widgets import ButtonStyle
from solvers.ttr import Advice, Board, BuildStation, Claim, Hint, Keep, Move, View
from solvers.ttr.rules.cards import LOCOMOTIVE, total
from solvers.wording import percent

_MOVES_SHOWN = 6
_AS_GOOD_SHOWN = 2  # how many of them may stand above the race
_ROOMY = 380  # the panel's least height for the larger type on the hint's card
_ABOUT_CHANCES = (
    "The chance assumes that everyone plays as well as the advisor. A network that learned by "
    "self-play judges each move, a few turns on, over many deals of the hidden cards and tickets."
)


def draw_advisor(ui: Ui, box: Box, game: AnyTtrController, view: View) -> None:
    """Draw the Hint tab or the Plan tab, or a message if there is no advice yet."""
    jobs = game.jobs
    advice = game.jobs.advice
    if advice and jobs.tab is Tab.PLAN:
        outlook.draw_plan(ui, box, game, view, advice)
    elif game.why_no_hints and jobs.tab is Tab.MOVES:
        draw_placeholder(ui, box, game.why_no_hints)
    elif not advice or not jobs.chosen:
        _waiting(ui, box, jobs.progress)
    elif report := jobs.watched_report:
        draw_watched(ui, box, game, report)
    else:
        with scrolling(ui, box, f"Hints {game.match.cursor} {jobs.picked}") as column:
            _card(ui, column, game, view, jobs.chosen, box.h >= _ROOMY and box.w > 320)
            _below_card(ui, column, game, view, advice)


def _below_card(ui: Ui, column: Column, game: AnyTtrController, view: View, advice: Advice) -> None:
    """Draw what follows the chosen hint: moves as good, the race, threats and other moves."""
    others = [hint for hint in advice.moves[:_MOVES_SHOWN] if hint is not game.jobs.chosen]
    good = [hint for hint in others if hint.as_good][:_AS_GOOD_SHOWN]
    on_best = game.jobs.chosen is advice.moves[0]
    _move_list(ui, column, game, "About as good" if on_best else "The best moves", good)
    outlook.draw_given_up(ui, column, advice)
    if race := game.jobs.race:
        clock = {seat: n for seat, n in enumerate(advice.clock) if n and seat != view.seat}
        draw_race(ui, column, game, race, clock)
    outlook.draw_route_warnings(ui, column, game, view, advice)
    _move_list(ui, column, game, "Other moves", [hint for hint in others if hint not in good])


def _card(
    ui: Ui, column: Column, game: AnyTtrController, view: View, hint: Hint, roomy: bool
) -> None:
    """Draw the chosen hint as a card with its move, reason and buttons."""
    canvas = ui.canvas
    rank = game.jobs.hints.index(hint)
    width = column.w - 26
    title = _pairs(view.board).sub(_unbroken, outlook.title_of(game, hint.move))
    large = fitted(canvas, title, theme.FIGURE._replace(size=27 if roomy else 22), width, 20)
    prose = theme.PROSE._replace(size=16 if roomy else 14)
    lines = canvas.lines(title, large, width)
    title_height = len(lines) * (large.size + 4)
    why_height = canvas.height_of(hint.why, prose, width - BOLD_ROOM)
    card = column.take(title_height + why_height + 98, 4)
    ui.cover(f"Hint {rank + 1}", card)
    canvas.rect(card, theme.GOLD_PANEL, 10, theme.BEST, 1.5)
    head, rest = card.inset(13, 11).cut_top(18, 6)
    _card_head(ui, head, game, hint, "AS GOOD" if hint.as_good else f"CHOICE {rank + 1}", rank)
    rows, rest = rest.cut_top(title_height, 6)
    for line, row in zip(lines, rows.rows(len(lines)), strict=True):
        canvas.text(line, row, large, theme.TEXT)
    emphasised(canvas, hint.why, _pairs(view.board), rest.cut_right(BOLD_ROOM)[1], prose)
    _buttons(ui, rest.cut_bottom(theme.BUTTON)[0], game, view, hint.move)


@cache
def _pairs(board: Board) -> re.Pattern[str]:
    """Return a pattern that matches the name of a route or a ticket, as in "Denver – Omaha"."""
    city = "|".join(map(re.escape, sorted(board.cities, key=len, reverse=True)))
    return re.compile(f"(?:{city}) – (?:{city})")


def _unbroken(pair: re.Match[str]) -> str:
    """Return a route's name with no-break spaces, so that it wraps only between its cities."""
    return pair[0].replace(" ", "\N{NO-BREAK SPACE}").replace("–\N{NO-BREAK SPACE}", "– ")


def _card_head(ui: Ui, box: Box, game: AnyTtrController, hint: Hint, label: str, rank: int) -> None:
    """Draw the top line of a hint's card: its rank, and its chance or the advisor's progress."""
    canvas = ui.canvas
    icon, rest = box.cut_left(15, 6)
    if game.jobs.progress:
        widgets.spinner(ui, icon.centre, theme.GOLD_TEXT, 14)
    else:
        canvas.icon("lightbulb", icon.centre, theme.GOLD_TEXT, 15)
    best = "QUICK HINT" if game.jobs.quick else "BEST MOVE"
    canvas.text(label if rank else best, rest, theme.SECTION, theme.GOLD_TEXT)
    if hint.win_chance is not None and hint.margin is not None:
        lead = f" The lead to expect is {round(hint.margin):+} points.".replace("-", "−")
        ui.cover("About the chances", rest.cut_right(90)[0], _ABOUT_CHANCES + lead)
        used = canvas.text(" to win", rest, theme.BODY, theme.SOFT, "right")
        chance = percent(hint.win_chance)
        canvas.text(chance, rest.cut_right(used)[1], theme.STRONG, theme.GOLD_TEXT, "right")
    elif progress := game.jobs.progress:
        fit_text(canvas, f"{progress}…", rest.cut_left(76)[1], theme.TINY, theme.SOFT, "right")


def _buttons(ui: Ui, box: Box, game: AnyTtrController, view: View, move: Move) -> None:
    """Draw the buttons that watch the hint's search and that play its move."""
    eye, box = box.cut_right(88, 8)
    tip = "Watch the search weigh the moves, and see what this one is for"
    widgets.button(ui, eye, "Watch", game.jobs.watch_hint, icon="eye", key="W", tip=tip)
    label = "Play this move"
    if isinstance(move, Keep):
        label = "Keep this ticket" if len(move.tickets) == 1 else "Keep these"
    tip = ""
    if isinstance(move, Claim | BuildStation) and view.hand:
        verb = "Claim" if isinstance(move, Claim) else "Build"
        cards = (f"{n} {'wild' if card == LOCOMOTIVE else card}" for card, n in move.pay.items())
        tip = f"{verb}: {' + '.join(cards)}"
        label = tip if len(move.pay) < 3 else f"{verb} with {total(move.pay)} cards"
    why = None if game.acting else "A bot holds this seat"
    if game.jobs.settling:
        label = "Weighing…"
        why = "The search is about to give its first chances"
    style = fitted(ui.canvas, label, theme.ROW_TITLE, box.w - 12, 10)
    button = partial(widgets.button, look=ButtonStyle.MAIN, key="P", name="Play hint", style=style)
    button(ui, box, label, partial(game.attempt, move), tip=tip, disabled=why)


def _move_list(
    ui: Ui, column: Column, game: AnyTtrController, title: str, hints: Sequence[Hint]
) -> None:
    """Draw hints as a titled list with their chances. A click on one shows it in full."""
    if not hints:
        return
    canvas = ui.canvas
    jobs = game.jobs
    widgets.heading(canvas, column.take(24).inset(6, 0), title)
    box = column.take(30 * len(hints), 4)
    canvas.rect(box, theme.RAISED)
    for hint, row in zip(hints, box.rows(len(hints)), strict=True):
        name = f"Hint {jobs.hints.index(hint) + 1}"
        pick = partial(jobs.pick_hint, hint.move)
        control_state = ui.add(Control(name, row, pick, tip=hint.why))
        if control_state.highlighted:
            canvas.rect(row, theme.HOVERED)
            hover(ui).route = hint.move.route if isinstance(hint.move, Claim) else None
        words = row.inset(12, 0)
        if hint is not hints[0]:
            widgets.rule(canvas, words._replace(h=0))
        chance = "" if hint.win_chance is None else percent(hint.win_chance)
        used = canvas.text(chance, words, theme.STRONG, theme.SOFT, "right")
        move = outlook.title_of(game, hint.move, brief=True)
        fit_text(canvas, move, words.cut_right(used + 8)[1], theme.PROSE, theme.TEXT)
        widgets.focus_ring(canvas, row, control_state)


def _waiting(ui: Ui, box: Box, progress: str | None) -> None:
    """Draw what the advisor is doing, with a spinner, or say that there is no advice."""
    if progress:
        widgets.spinner(ui, (box.centre[0], box.y + 56))
    draw_placeholder(
        ui, box, f"{progress}…" if progress else "There is no advice. Press H twice to retry."
    )
