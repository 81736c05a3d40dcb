"""A puzzle's Hint button, and the card that takes its place: a hint in steps, or the whole way."""

from collections.abc import Callable
from typing import NamedTuple

from game.coach.stepped_hint import STEPS
from game.levels.base_controller import AnyPuzzleController
from game.ui import theme, widgets
from game.ui.controls import Action, Ui
from game.ui.scroll import Column
from game.ui.widgets import ButtonStyle
from solvers.jobs import Work

_NEXT_STEP = ("Show me where", "Show the move")
_PADDING = 12


class Advice(NamedTuple):
    """What a card says, and the action that plays its move, if it names one."""

    title: str
    words: str
    play: Action | None = None


def draw_hint(
    ui: Ui,
    column: Column,
    game: AnyPuzzleController,
    whole_way: Callable[[], Advice | Work],
    look: ButtonStyle = ButtonStyle.MAIN,
) -> None:
    """Draw the Hint button, or the open hint. `whole_way` gives the advice once that is shown."""
    if game.showing_way:
        _draw_card(ui, column, "The whole way", whole_way(), None, game.toggle_way)
        return
    if game.hint:
        _draw_steps(ui, column, game, game.hint.step)
        if game.advice and game.advice.play is None:
            return
        tip = "Show a best solution from wherever you stand"
        box = column.take(28, 8).moved(0, -4)
        widgets.quiet_button(
            ui, box, "Show the whole way", game.show_way, icon="route", key="Shift+H", tip=tip
        )
    else:
        box = column.take(theme.BUTTON, 12)
        tip = "A hint in three steps: the idea, the place, the move"
        ask = game.advance_hint
        widgets.button(ui, box, "Hint", ask, icon="lightbulb", look=look, key="H", tip=tip)
        ui.shortcut("Shift+H", game.show_way)
    ui.explain_key("P", "Press H until the hint names a move, and then P to play it")


def _draw_steps(ui: Ui, column: Column, game: AnyPuzzleController, step: int) -> None:
    """Draw the card of a hint in steps, as far as it has been revealed."""
    assert game.hint is not None
    job = game.hint.job
    hint = game.advice
    heading = f"{'Quick hint' if job.quick else 'Hint'} {step + 1} of {len(STEPS)}: {STEPS[step]}"
    advice: Advice | Work
    onward = _NEXT_STEP[step : step + 1]
    if not hint:
        advice = job.work or Advice("No hint", "The search for one failed.")
    elif hint.play is None:
        heading, advice, onward = "Hint", Advice(hint.title, hint.idea), ()
    elif onward:
        advice = Advice(hint.title, hint[step])
    else:
        advice = Advice(hint.title, hint.move, game.play_hint)
    next_step = (onward[0], game.advance_hint) if onward else None
    _draw_card(ui, column, heading, advice, next_step, game.close_hint)


def _draw_card(
    ui: Ui,
    column: Column,
    heading: str,
    advice: Advice | Work,
    next_step: tuple[str, Action] | None,
    close: Action,
) -> None:
    """Draw a gold card. H takes its next step, or closes it if it has none."""
    canvas = ui.canvas
    width = column.w - 2 * _PADDING
    title, words, play = advice if isinstance(advice, Advice) else Advice(" ", " ")
    title_height = canvas.height_of(title, theme.TITLE, width)
    words_height = canvas.height_of(words, theme.BODY, width)
    height = 2 * _PADDING + 22 + title_height + words_height + (40 if next_step or play else 0)
    card = column.take(height, 10)
    canvas.rect(card, theme.GOLD_PANEL, theme.PANEL_RADIUS, theme.BEST)
    inside = Column(card.x + _PADDING, card.y + _PADDING - 2, width)
    corner, head = inside.take(20, 2).cut_right(22)
    canvas.text(heading.upper(), head, theme.SECTION, theme.GOLD_TEXT)
    if isinstance(advice, Work):
        widgets.working(ui, inside.take(title_height + words_height, 12), *advice)
    else:
        canvas.paragraph(title, inside.take(title_height, 2), theme.TITLE, theme.TEXT)
        canvas.paragraph(words, inside.take(words_height, 10), theme.BODY)
    if next_step:
        widgets.button(ui, inside.take(32), *next_step, key="H", name="Next step")
    elif play:
        widgets.button(ui, inside.take(32), "Play this move", play, key="P", name="Play hint")
    key = "" if next_step else "H"
    widgets.quiet_button(ui, corner.moved(4, 0), "", close, icon="x", key=key, tip="Hide hints")
