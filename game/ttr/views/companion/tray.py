"""Entering the hand and the face-up cards, both of which are optional."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from game.ttr.views import art
from game.ttr.views.companion.pickers import CardPicker
from game.ttr.views.panels.tray import draw_held, draw_station, mark_best, tray_groups
from game.ui import theme, widgets
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from solvers.ttr import TakeCard
from solvers.ttr.rules.cards import total
from solvers.ttr.rules.piles import DISPLAY_SIZE
from solvers.wording import counted

if TYPE_CHECKING:
    from game.ttr.companion.scene import Companion

_STEPS = {"Up": 1, "+": 1, "Down": -1, "-": -1, "Backspace": -1, "Delete": -1}


def draw_tray(ui: Ui, box: Box, scene: Companion) -> None:
    canvas, view = ui.canvas, scene.ledger.view
    hand, face_up, (_, tools) = tray_groups(ui, box, 1 + bool(view.board.stations))
    aside = "Optional: click to add" if view.hand is None else counted(total(view.hand), "card")
    widgets.heading(canvas, hand[0], "Your hand", aside)
    for card, cell in zip(art.HAND_ORDER, hand[1], strict=True):
        _hand_card(ui, cell, scene, card)
    widgets.heading(canvas, face_up[0], "Face up", "Optional" * (not view.face_up))
    for slot, cell in enumerate(face_up[1][:DISPLAY_SIZE]):
        pick = partial(scene.app.show_dialog, CardPicker(scene.app, partial(scene.show_card, slot)))
        feel = ui.add(Control(f"Face up {slot + 1}", cell, pick, tip="Click to say which card"))
        if slot < len(view.face_up):
            art.draw_card(canvas, cell, view.face_up[slot])
            if scene.hinted_move == TakeCard(view.face_up[slot]):
                mark_best(canvas, cell)
        else:
            art.draw_empty_card(canvas, cell)
            canvas.icon("plus", cell.centre, theme.SOFT if feel.lit else theme.DISABLED)
        widgets.focus_ring(canvas, cell, feel, 6)
    forget = partial(scene.enter, scene.ledger.with_view(hand=None, face_up=()))
    none = "No cards are entered" if view.hand is None and not view.face_up else None
    tip = "Forget the cards, and get advice on routes and tickets alone"
    widgets.button(
        ui, tools[0], "", forget, icon="eraser", name="Forget cards", tip=tip, disabled=none
    )
    if view.board.stations:
        left = view.board.stations - len(view.players[scene.chosen_seat].stations)
        draw_station(ui, tools[1], scene, scene.chosen_seat, left, None)


def _hand_card(ui: Ui, cell: Box, scene: Companion, card: str) -> None:
    def by_key(key: str) -> bool:
        if key in _STEPS:
            scene.count_card(card, _STEPS[key])
        return key in _STEPS

    tip = f"{card.title()}: click for one more, right-click for one fewer"
    control = Control(
        f"Hand: {card}", cell, partial(scene.count_card, card, 1), key=by_key, tip=tip
    )
    control.press = lambda _, button: button == 3 and by_key("Down")
    feel, count = ui.add(control), (scene.ledger.view.hand or {}).get(card, 0)
    draw_held(ui.canvas, cell, card, count, scene.hinted_move)
    if not count:  # its colour must show, for it to be found
        ui.canvas.rect(cell.inset(6).cut_bottom(4)[0], art.CARD_COLOURS.get(card, theme.SOFT), 2)
    elif cell.inset(-2).contains(ui.mouse):
        fewer = cell.cut_bottom(20)[0]
        widgets.button(
            ui, fewer, "", partial(by_key, "Down"), icon="minus", tip=f"One {card} fewer"
        )
    widgets.focus_ring(ui.canvas, cell, feel, 6)
