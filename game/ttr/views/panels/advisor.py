"""The ranked moves, and the search that ranked them."""

from functools import partial

from game.shell.views import actions
from game.ttr.counsel import Tab
from game.ttr.desk import AnyDesk
from game.ttr.views.panels import outlook
from game.ttr.views.panels.parts import note, pointing
from game.ui import theme, widgets
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from game.ui.scroll import Column, scrolling
from game.ui.widgets import Look
from solvers.ttr import Advice, BuildStation, Claim, Hint, Keep, Move, View
from solvers.ttr.advice.phrases import move_title
from solvers.ttr.rules.cards import describe
from solvers.wording import counted, listed

_MOVES_SHOWN, _MOVES_WATCHED = 6, 4
_ABOUT_CHANCES = (
    "A network that learned by self-play judges each move, a few turns on, over many deals of the "
    "hidden cards and tickets. Under each chance is the lead in points that you can expect."
)
_ASSUMPTION = "Chances assume that everyone plays as well as the advisor."
_ABOUT_SEARCH = (
    "Each bar is where a move’s chance may lie. It narrows as the move meets more deals."
)


def draw_advisor(ui: Ui, box: Box, game: AnyDesk, view: View) -> None:
    """The tab of moves, or that of the plan."""
    counsel, advice = game.counsel, game.counsel.advice
    if advice and counsel.tab is Tab.PLAN:
        outlook.draw_plan(ui, box, game, view, advice)
    elif game.hints_wait and counsel.tab is Tab.MOVES:
        note(ui, box, game.hints_wait)
    elif not advice or not counsel.hints:
        _waiting(ui, box, counsel.progress)
    elif report := counsel.watched_report:
        _draw_search(ui, box, game, report)
    else:
        with scrolling(ui, box, f"Hints {game.match.cursor}") as column:
            _draw_moves(ui, column, game, view, advice)


def _draw_moves(ui: Ui, column: Column, game: AnyDesk, view: View, advice: Advice) -> None:
    first, *others = enumerate(advice.moves[:_MOVES_SHOWN])

    def section(title: str, as_good: bool) -> None:
        if hints := [(rank, hint) for rank, hint in others if hint.as_good == as_good]:
            widgets.heading(ui.canvas, column.take(24).inset(8, 0), title)
        for rank, hint in hints:
            _hint_row(ui, column, game, rank, hint)

    _search_note(ui, column, game.counsel.progress, advice.rollouts > 0)
    _hint_row(ui, column, game, *first)
    outlook.draw_given_up(ui, column, advice)
    section("As good", True)
    outlook.draw_race(ui, column, game, view, advice)
    section("Other moves", False)


def _search_note(ui: Ui, column: Column, progress: str | None, searched: bool) -> None:
    if searched or progress:
        row = column.take(18, 4).inset(8, 0)
        ui.cover("About the chances", row, f"{_ASSUMPTION} {_ABOUT_CHANCES}")
        if progress:
            mark, row = row.cut_right(14, 6)
            widgets.spinner(ui, mark.centre, size=13)
        words = "To win, if all play as well as the advisor" if searched else f"{progress}…"
        ui.canvas.text(words, row, theme.TINY, theme.FAINT)


def _draw_search(ui: Ui, box: Box, game: AnyDesk, report: Advice) -> None:
    """The moves that end up best, as the search saw them at one moment."""
    canvas, counsel = ui.canvas, game.counsel
    seen = {hint.move: hint for hint in report.moves}
    finals = counsel.hints[:_MOVES_WATCHED]
    middle, reach = finals[0].win_chance or 0, 0.03
    reach += max(middle - (hint.win_chance or middle) for hint in finals)
    with scrolling(ui, box, "The search") as column:
        for final in finals:
            hint, row = seen[final.move], column.take(40, 4)
            pick, chosen = partial(setattr, counsel, "picked", hint.move), final is counsel.chosen
            widgets.focus_ring(canvas, row, ui.add(Control(f"Candidate: {hint.move}", row, pick)))
            canvas.rect(
                row,
                theme.GOLD_PANEL if chosen else theme.RAISED,
                border=theme.GOLD if chosen else None,
            )
            words, track = row.inset(10, 5).cut_top(18, 4)
            chance = "…" if hint.win_chance is None else f"{hint.win_chance:.1%}"
            used = canvas.text(chance, words, theme.CAPTION_BOLD, align="right")
            canvas.text(_title(hint.move, game.view), words.cut_right(used + 6)[1], theme.CAPTION)
            canvas.rect(track.centred(h=2), theme.LINE, 1)
            if hint.win_chance is not None:
                x = track.x + track.w * max(
                    0, min(1, (hint.win_chance - middle + reach) / (reach + 0.03))
                )
                bar = Box.around((x, track.centre[1]), 4 * hint.doubt * track.w / (reach + 0.03), 6)
                canvas.rect(bar.overlap(track), theme.GOLD if chosen else theme.ACCENT, 3)
                canvas.circle((x, track.centre[1]), 3.5, theme.WHITE)
        actions.back_to_game(ui, column, counsel.stop_watching)
        widgets.heading(canvas, column.take(24).inset(8, 0), "Likely to follow", "Share of deals")
        for number, (seat, route, share) in enumerate(counsel.likely_line, 1):
            outlook.say(
                ui, column, f"{number}. {game.match.seats[seat].name}: {route}, {share:.0%}"
            )
        if not counsel.likely_line:
            outlook.say(ui, column, "No one claim is likely in the next few turns.")
        outlook.say(ui, column, _ABOUT_SEARCH, theme.FAINT)


def _hint_row(ui: Ui, column: Column, game: AnyDesk, rank: int, hint: Hint) -> None:
    canvas, counsel = ui.canvas, game.counsel
    chosen, title, width = hint is counsel.chosen, _title(hint.move, game.view), column.w - 48
    width -= 47 * (hint.win_chance is not None)
    why = hint.why if chosen else ""
    if isinstance(hint.move, Claim | BuildStation) and chosen and game.view and game.view.hand:
        why += f"\nPay {describe(hint.move.pay)}."
    title_height = canvas.height_of(title, theme.STRONG, width)
    why_width = column.w - 48 if title_height > 30 else width  # if it starts below the figures
    height = title_height + (canvas.height_of(why, theme.CAPTION, why_width) + 20 if chosen else 18)
    row = column.take(height + (38 if chosen else 0), 6)
    if hint.move == counsel.picked and ui.revealer and ui.memory.get("Picked") != (hint.move, rank):
        ui.memory["Picked"] = hint.move, rank  # the simulations may move it down the list
        ui.revealer(row)
        ui.animate()
    feel = ui.add(Control(f"Hint {rank + 1}", row, partial(setattr, counsel, "picked", hint.move)))
    if feel.lit and isinstance(hint.move, Claim) and not chosen:
        pointing(ui).route = hint.move.route
    fill = theme.GOLD_PANEL if chosen else theme.HOVERED if feel.hovered else theme.RAISED
    canvas.rect(row, fill, border=theme.GOLD if chosen else None)
    badge = Box(row.x + 10, row.y + 8, 20, 20)
    canvas.circle(badge.centre, 10, theme.GOLD if hint.as_good else theme.SELECTED)
    mark, ink = ("=" if rank else "1", theme.INK) if hint.as_good else (str(rank + 1), theme.TEXT)
    canvas.text(mark, badge, theme.SECTION, ink, "centre")
    words = Box(row.x + 38, row.y + 9, width, 0)
    canvas.paragraph(title, words, theme.STRONG, theme.TEXT)
    canvas.paragraph(why, words.moved(0, title_height + 2)._replace(w=why_width), theme.CAPTION)
    if hint.win_chance is not None and hint.margin is not None:
        chance, margin = Box(row.right - 50, row.y + 8, 40, 36).rows(2)
        ink = theme.GOLD if hint.as_good else theme.TEXT
        canvas.text(f"{hint.win_chance:.0%}", chance, theme.ROW_TITLE, ink, "right")
        lead = f"{round(hint.margin):+} pts".replace("-", "−")
        canvas.text(lead * chosen, margin, theme.TINY, theme.FAINT, "right")
    widgets.focus_ring(canvas, row, feel)
    if chosen:
        _hint_buttons(ui, row.inset(9).cut_bottom(30)[0], game, hint.move)


def _title(move: Move, view: View | None) -> str:
    """The offer is listed below, so a choice of tickets is named by its shorter side."""
    if isinstance(move, Keep) and view:
        left = [str(ticket) for ticket in view.offered if ticket not in move.tickets]
        if len(left) < len(move.tickets) > 1:
            return f"Keep all but {listed(left)}" if left else "Keep them all"
    return move_title(move)


def _hint_buttons(ui: Ui, box: Box, game: AnyDesk, move: Move) -> None:
    if game.counsel.searches:
        eye, box = box.cut_right(84, 6)
        tip = "Watch the search weigh the moves"
        widgets.button(ui, eye, "Watch", game.counsel.watch_hint, icon="eye", key="W", tip=tip)
    label = "Keep these" if isinstance(move, Keep) else "Play this move"
    if isinstance(move, Claim):
        label = f"Claim for {counted(move.route.points, 'point')}"
    play = partial(game.attempt, move)
    why = None if game.acting else "A bot holds this seat"
    if game.counsel.settling:
        label, why = "Weighing…", "The search is about to give its first chances"
    widgets.button(ui, box, label, play, look=Look.MAIN, key="P", name="Play hint", disabled=why)


def _waiting(ui: Ui, box: Box, progress: str | None) -> None:
    if progress:
        widgets.spinner(ui, (box.centre[0], box.y + 56))
    note(ui, box, f"{progress}…" if progress else "There is no advice. Press H twice to retry.")
