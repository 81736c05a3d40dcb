"""Entering the hand and the face-up cards, both of which are optional."""

from functools import partial

from game.ttr.companion.controller import Companion
from game.ttr.views import art
from game.ttr.views.panels.tray import draw_held, draw_station, mark_best, tray_groups
from game.ui import theme, widgets
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from solvers.ttr import TakeCard
from solvers.ttr.rules.cards import total
from solvers.ttr.rules.piles import DISPLAY_SIZE
from solvers.wording import counted

_STEPS = {"Up": 1, "+": 1, "Down": -1, "-": -1, "Backspace": -1, "Delete": -1}


def draw_entries(ui: Ui, box: Box, game: Companion) -> None:
    canvas, view = ui.canvas, game.ledger.view
    hand, face_up, (_, tools) = tray_groups(ui, box, 1 + bool(view.board.stations))
    aside = "Optional: click to add" if view.hand is None else counted(total(view.hand), "card")
    widgets.heading(canvas, hand[0], "Your hand", aside)
    for card, cell in zip(art.HAND_ORDER, hand[1], strict=True):
        _hand_card(ui, cell, game, card)
    widgets.heading(canvas, face_up[0], "Face up", "Optional" * (not view.face_up))
    for slot, cell in enumerate(face_up[1][:DISPLAY_SIZE]):
        pick = partial(game.edit_card, slot)
        feel = ui.add(Control(f"Face up {slot + 1}", cell, pick, tip="Click to say which card"))
        if slot < len(view.face_up):
            art.draw_card(canvas, cell, view.face_up[slot])
            if game.hinted_move == TakeCard(view.face_up[slot]):
                mark_best(canvas, cell)
        else:
            art.draw_empty_card(canvas, cell)
            canvas.icon("plus", cell.centre, theme.SOFT if feel.lit else theme.DISABLED)
        widgets.focus_ring(canvas, cell, feel, 6)
    none = "No cards are entered" if view.hand is None and not view.face_up else None
    tip = "Forget the cards, and get advice on routes and tickets alone"
    widgets.button(
        ui,
        tools[0],
        "",
        game.forget_cards,
        icon="eraser",
        name="Forget cards",
        tip=tip,
        disabled=none,
    )
    if view.board.stations:
        left = view.board.stations - len(view.players[game.chosen_seat].stations)
        draw_station(ui, tools[1], game, game.chosen_seat, left, None)


def _hand_card(ui: Ui, cell: Box, game: Companion, card: str) -> None:
    def by_key(key: str) -> bool:
        if key in _STEPS:
            game.count_card(card, _STEPS[key])
        return key in _STEPS

    tip = f"{card.title()}: click for one more, right-click for one fewer"
    control = Control(f"Hand: {card}", cell, partial(by_key, "Up"), key=by_key, tip=tip)
    control.press = lambda _, button: button == 3 and by_key("Down")
    feel, count = ui.add(control), (game.ledger.view.hand or {}).get(card, 0)
    draw_held(ui.canvas, cell, card, count, game.hinted_move)
    if not count:  # its colour must show, for it to be found
        ui.canvas.rect(cell.inset(6).cut_bottom(4)[0], art.CARD_COLOURS.get(card, theme.SOFT), 2)
    elif cell.inset(-2).contains(ui.mouse):
        fewer = cell.cut_bottom(20)[0]
        tip = f"One {card} fewer"
        widgets.button(ui, fewer, "", partial(by_key, "Down"), icon="minus", tip=tip)
    widgets.focus_ring(ui.canvas, cell, feel, 6)
