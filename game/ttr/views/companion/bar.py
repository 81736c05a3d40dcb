"""The bar under the board: what to enter next, and what was entered last."""

import math
from functools import partial
from string import ascii_uppercase, digits

from game.ttr.companion.controller import CompanionController
from game.ttr.companion.questions import CARD_KEYS, Prompt
from game.ttr.geometry import Target
from game.ttr.jobs import Tab
from game.ttr.views import art
from game.ttr.views.board.board_view import BoardView
from game.ttr.views.panels.parts import fit_text, hover
from game.ui import theme, widgets
from game.ui.controls import Action, Control, Ui
from game.ui.layout import Box, Point
from game.ui.widgets import ButtonStyle
from solvers.ttr import Route
from solvers.wording import counted

_TWIN_GAP = 11  # from the middle of a double route to each of its labels


def draw_bar(ui: Ui, box: Box, game: CompanionController, prompt: Prompt) -> None:
    """Draw the prompt, a button or a card for each answer, and the latest entry."""
    canvas = ui.canvas
    urgent = game.rewrite or game.correcting or prompt.pick or game.question
    widgets.panel(canvas, box, theme.GOLD_DARK if urgent else theme.LINE)
    chip, rest = box.inset(10, 7).cut_left(42, 10)
    art.draw_player_badge(canvas, chip, game.match.player_colours[game.mover], 30)
    show_log = partial(setattr, game.jobs, "tab", Tab.LOG)
    ui.shortcut("L", show_log)
    for label, key, action, tip in reversed(prompt.choices):
        key_hint = key if len(key) == 1 and key != label else ""
        width = max(36, canvas.width_of(label, theme.CAPTION_BOLD) + 22)
        cell, rest = rest.cut_right(width + 14 if key_hint else width, 5)
        look = ButtonStyle.MAIN if key == "Enter" else ButtonStyle.PLAIN
        widgets.button(
            ui, cell, "", action, look=look, key=key, tip=tip or label, name=f"Answer {key}"
        )
        letter, words = cell.cut_right(20 if key_hint else 0)
        if key_hint:
            words = words.moved(3, 0)
        canvas.text(label, words, theme.CAPTION_BOLD, look.colours[3], "centre")
        canvas.text(key_hint, letter.moved(-2, 0), theme.TINY, theme.FAINT, "centre")
    if prompt.pick:
        cards = [card for card in art.HAND_ORDER if card in prompt.cards]
        row, rest = rest.cut_right(len(cards) * (41 if box.w > 900 else 33), 5)
        for card, cell in zip(cards, row.inset(2, 0).columns(len(cards), 3), strict=True):
            draw_swatch(
                ui, cell, f"Card: {card}", card, partial(prompt.pick, card), CARD_KEYS[card]
            )
    top, bottom = rest.cut_top(19)
    fit_text(canvas, prompt.words, top, theme.ROW_TITLE, theme.TEXT)
    _draw_latest(ui, bottom, game, show_log)


def _draw_latest(ui: Ui, box: Box, game: CompanionController, show_log: Action) -> None:
    """Draw the log's latest line, or during a rewrite how many lines come after it."""
    line = game.latest_line
    if game.rewrite:
        later = counted(game.lines_after_rewrite, "later line")
        fit_text(ui.canvas, f"Editing the log: {later} kept", box, theme.CAPTION, theme.GOLD_TEXT)
    elif line:
        words = f"{line.warning} {line.words}" if line.warning else line.words
        tip = f"{words} Click for the log, where any turn can be corrected  (L)"
        if ui.add(Control("Latest entry", box, show_log, tip=tip, focusable=False)).highlighted:
            hover(ui).route = line.route
        ui.canvas.text(words, box, theme.CAPTION, theme.BAD if line.warning else theme.SOFT)


def draw_swatch(ui: Ui, cell: Box, name: str, card: str, pick: Action, key: str = "") -> None:
    """Draw a button in a card's colour, with its symbol and any key that presses it."""
    canvas = ui.canvas
    tip = f"{card.title()}  ({key})" if key else card.title()
    control_state = ui.add(Control(name, cell, pick, tip=tip))
    if key:
        ui.shortcut(key, pick)
    fill = art.CARD_COLOURS.get(card, art.CREAM)
    ink = art.ink_on(card) if card in art.CARD_COLOURS else theme.INK
    lit = theme.either(theme.WHITE, theme.TEXT)
    canvas.rect(
        cell,
        fill,
        6,
        lit if control_state.hovered else theme.SELECTED,
        2 if control_state.hovered else 1,
    )
    mark, letter = cell.inset(0, 2).rows(2)
    mark = mark.centred(20, 20).moved(0, 1) if key else cell.centred(28, 28)
    canvas.shape(art.symbol(card, ink), Box(-6, -6, 12, 12), mark)
    canvas.text(key, letter, theme.CAPTION_BOLD, ink, "centre")
    widgets.focus_ring(canvas, cell, control_state, 6)


def draw_labels(ui: Ui, box: Box, game: CompanionController, board: BoardView) -> None:
    """Draw the keyboard's label on each route or city, and take the keys that type one."""
    if game.typed is None:
        return
    for key in ascii_uppercase + digits:
        ui.shortcut(key, partial(game.type_label, key))
    with ui.canvas.clipped(box):
        for label, target in game.labels().items():
            tag = Box.around(_label_point(game, board, target), 9 + 8 * len(label), 17)
            ui.canvas.rect(tag, theme.GOLD if len(label) == 1 else theme.WHITE, 4, theme.INK)
            ui.canvas.text(label, tag.inset(-2), theme.CAPTION_BOLD, theme.INK, "centre")


def _label_point(game: CompanionController, board: BoardView, target: Target) -> Point:
    """Return where a label goes on screen. The labels of a double route are pushed apart."""
    x, y = point = board.point_of(target)
    twins = game.match.board.between(*target.cities) if isinstance(target, Route) else ()
    if len(twins) != 2:
        return point
    other = board.point_of(twins[1] if twins[0] == target else twins[0])
    push = max(0.0, _TWIN_GAP / (math.dist(point, other) or 1) - 0.5)
    return x + (x - other[0]) * push, y + (y - other[1]) * push
