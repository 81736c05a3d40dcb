"""The cards under the board. A click on one says that the player to move has taken it."""

from collections.abc import Sequence
from functools import partial

import pygame

from game.ttr.companion.controller import CompanionController
from game.ttr.companion.questions import CARD_KEYS
from game.ttr.views import art
from game.ttr.views.companion.bar import draw_swatch
from game.ttr.views.panels.tray import draw_held, draw_station, mark_best
from game.ui import theme, widgets
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from solvers.ttr import DrawCard, DrawTickets, TakeCard
from solvers.ttr.rules.cards import total
from solvers.ttr.rules.piles import DISPLAY_SIZE
from solvers.wording import counted

_HEAD = 20  # the height of a heading
_REPLACING = "Replacing"  # the pop-up's name, and its key in `Ui.memory`
# By key, for a card's count.
_STEPS = {"Up": 1, "+": 1, "Down": -1, "-": -1, "Backspace": -1, "Delete": -1}


def draw_tray(ui: Ui, box: Box, game: CompanionController) -> list[Box]:
    """Draw your hand, the face-up cards and the buttons, and return the face-up cards' boxes."""
    canvas = ui.canvas
    view = game.table.view
    widgets.panel(canvas, box)
    rest = box.inset(10, 4).cut_bottom(4)[1]
    gap = 6 if box.w > 900 else 4
    piles, rest = rest.cut_right(204 if box.w > 900 else 168, 3 * gap)
    width = (rest.w - 2 * gap) // (len(art.HAND_ORDER) + DISPLAY_SIZE)
    face_up, hand = rest.cut_right(DISPLAY_SIZE * width - gap)
    hand = hand.cut_left(len(art.HAND_ORDER) * width - gap)[0]
    widgets.upright_rule(canvas, Box(hand.right, box.y + 12, face_up.x - hand.right, box.h - 24))
    aside = "Not entered" if view.hand is None else counted(total(view.hand), "card")
    if game.correcting:
        aside = "Click for one more, right-click for one fewer"
    elif game.holds_cards and game.table.turn is not None:
        aside = "Click what you draw from the deck"
    head, row = hand.cut_top(_HEAD)
    widgets.heading(canvas, head, "Your hand", aside)
    for card, cell in zip(art.HAND_ORDER, row.columns(len(art.HAND_ORDER), gap), strict=True):
        _hand_card(ui, cell, game, card)
    head, row = face_up.cut_top(_HEAD)
    widgets.heading(canvas, head, "Face up", "" if game.correcting else "Keys 1 to 5")
    slots = row.columns(DISPLAY_SIZE, gap)
    for slot, cell in enumerate(slots):
        _face_up_card(ui, cell, game, slot)
    _piles(ui, piles.cut_top(4)[1], game)
    return slots


def draw_replacements(ui: Ui, slots: Sequence[Box], game: CompanionController) -> None:
    """Draw a pop-up of colours above the face-up card that is pointed at.

    One click on a colour then enters both the card that was taken and the one that came up.
    """
    # The pop-up stays open while the mouse is inside it and nothing has been entered.
    slot, last_box, last_table = ui.memory.pop(_REPLACING, (None, None, None))
    if not (last_table is game.table and last_box.contains(ui.mouse)):
        hovered = ui.hovered and ui.hovered.name
        slot = next((n for n in range(len(slots)) if hovered == f"Face up {n + 1}"), None)
    card = None if slot is None else game.table.display[slot]
    if not card or game.correcting or game.table.turn is None or ui.hide_buttons:
        return
    box = Box(slots[slot].centre[0] - 72, slots[slot].y - 162, 144, 162)
    ui.memory[_REPLACING] = slot, box, game.table
    ui.cover(_REPLACING, box)
    ui.canvas.rect(box.cut_bottom(3)[1], theme.WINDOW, theme.RADIUS, theme.GOLD_DARK)
    head, grid = box.inset(8, 4).cut_bottom(6)[1].cut_top(34)
    who, taken = head.cut_bottom(2)[1].rows(2)
    ui.canvas.text(f"{game.table.who(game.mover)} took it,", who, theme.SECTION, align="centre")
    ui.canvas.text("and up came", taken, theme.TINY, theme.SOFT, "centre")
    cells = [cell for row in grid.rows(3, 3) for cell in row.columns(3, 3)]
    for then, cell in zip(art.HAND_ORDER, cells, strict=True):
        draw_swatch(ui, cell, f"Replaced by {then}", then, partial(game.take, slot, then))


def _hand_card(ui: Ui, cell: Box, game: CompanionController, card: str) -> None:
    """Draw one colour of your hand. A click adds a card of it, and a right-click removes one."""

    def by_key(key: str) -> bool:
        if key in _STEPS:
            game.count_card(card, _STEPS[key])
        return key in _STEPS

    key = f"Shift+{CARD_KEYS[card]}"
    click = partial(game.click_hand, card)
    when = "for one more" if game.correcting or game.table.turn is None else "if you drew one"
    tip = f"{card.title()}: click {when}  ({key}). Right-click for one fewer"
    control = Control(f"Hand: {card}", cell, click, key=by_key, tip=tip)
    control.press = lambda _, button: button == pygame.BUTTON_RIGHT and by_key("Down")
    ui.shortcut(key, click)
    control_state = ui.add(control)
    count = (game.table.view.hand or {}).get(card, 0)
    draw_held(
        ui.canvas,
        cell.moved(0, -3 if control_state.highlighted else 0),
        card,
        count,
        game.hinted_move,
    )
    if not count:  # an empty place still shows its colour, so that it can be found
        ui.canvas.rect(cell.inset(6).cut_bottom(6)[0], art.CARD_COLOURS.get(card, art.CREAM), 3)
    widgets.focus_ring(ui.canvas, cell, control_state, 6)


def _face_up_card(ui: Ui, cell: Box, game: CompanionController, slot: int) -> None:
    """Draw a face-up slot, which a click takes or names."""
    canvas = ui.canvas
    card = game.table.display[slot]
    take = partial(game.take, slot)
    taking = card and game.table.turn is not None and not game.correcting
    tip = "" if taking else "Click to say which card lies here"
    control_state = ui.add(Control(f"Face up {slot + 1}", cell, take, tip=tip))
    if not game.correcting:  # while correcting, the digits choose a player
        ui.shortcut(str(slot + 1), take)
    if card:
        art.draw_card(canvas, cell, card)
    else:
        art.draw_empty_card(canvas, cell)
        canvas.text(
            "?",
            cell,
            theme.TITLE,
            theme.SOFT if control_state.highlighted else theme.DISABLED,
            "centre",
        )
    if card and game.hinted_move == TakeCard(card):
        mark_best(canvas, cell)
    widgets.focus_ring(canvas, cell, control_state, 6)


def _piles(ui: Ui, box: Box, game: CompanionController) -> None:
    """Draw the buttons that enter draws from the deck, tickets, routes and stations."""
    view = game.table.view
    button = partial(widgets.slim_button, ui)
    top, bottom = box.rows(2, 4)
    name = game.table.who(game.actor)
    if game.correcting:
        none = "No hand is entered" if view.hand is None else None
        tip = "Get advice on routes and tickets alone"
        button(top, "Forget my hand", game.forget_hand, icon="eraser", tip=tip, disabled=none)
    elif game.holds_cards or game.drawn:
        button(top, "One from the deck", game.draw, key="D", name="Deck")
        ui.shortcut("Shift+D", game.draw)
    else:
        one, both = top.cut_right(44, 4)
        button(both, "Two from the deck", game.draw, key="D", name="Deck")
        button(one, "One", partial(game.draw, 1), key="Shift+D", tip="One from the deck")
    cells = bottom.columns(3 if view.board.stations else 2, 4)
    tip = f"{game.whose(game.actor)} tickets" if game.correcting else f"{name} drew tickets"
    button(cells[0], "Tickets", game.draw_tickets, key="T", tip=tip)
    button(cells[1], "Route", game.toggle_labels, key="A", tip="Label the routes with keys")
    if view.board.stations:
        left = view.board.stations - len(view.players[game.actor].stations)
        draw_station(ui, cells[2], game, game.actor, left, None)
    for move, cell in (DrawCard(), top), (DrawTickets(), cells[0]):
        if game.hinted_move == move:
            mark_best(ui.canvas, cell)
