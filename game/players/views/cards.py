"""The cards of the screen for a new game: one for each board, and one for each opponent."""

from collections.abc import Callable
from typing import NamedTuple

from game.players.views.portraits import Portrait, draw_portrait
from game.ui import theme, widgets
from game.ui.canvas import Canvas
from game.ui.controls import Action, Control, Ui
from game.ui.layout import Box
from solvers.opponents import Opponent

TALL_CARD = 150  # the least height of an opponent's card that has its sentence below the portrait
_RADIUS = 12
_ABOUT_RATINGS = "The number is its rating: the higher, the stronger."


class BoardCard(NamedTuple):
    """A choice in the row of boards. It may also lead elsewhere, as to a game's lessons."""

    title: str
    caption: str
    picture: Callable[[Ui, Box], None]
    choose: Action
    chosen: bool = False
    tip: str = ""
    key: str = ""


class OpponentCard(NamedTuple):
    """An opponent as one person sees it, and what its card can do."""

    opponent: Opponent
    portrait: Portrait
    record: str
    tag: str  # words that recommend it, if any
    seats: int  # how many it has at the table
    choose: Action
    add: Action | None  # gives it a further seat
    dismiss: Action | None


def draw_board_card(ui: Ui, box: Box, card: BoardCard) -> None:
    canvas = ui.canvas
    tip = f"{card.tip or card.title}  ({card.key})" if card.key else card.tip
    control = Control(f"Board: {card.title}", box, card.choose, tip=tip)
    fill = _draw_frame(ui, control, card.chosen)
    if card.key:
        ui.shortcut(card.key, card.choose)
    words, picture = box.inset(8).cut_bottom(40, 6)
    with canvas.clipped(picture):
        card.picture(ui, picture)
    canvas.round_off(picture, 7, fill)
    title, caption = words.inset(6, 0).cut_top(22)
    if card.chosen:
        tick, title = title.cut_right(18)
        canvas.icon("circle-check", tick.centre, theme.GOLD_TEXT, 17)
    canvas.text(card.title, title, theme.ROW_TITLE)
    canvas.text(card.caption, caption, theme.CAPTION, theme.SOFT)


def draw_icon_picture(icon: str, ui: Ui, box: Box) -> None:
    """Draw the picture of a card that stands for no one board."""
    ui.canvas.fill(box, theme.HOVERED)
    ui.canvas.icon(icon, box.centre, theme.SOFT, 34)


def draw_opponent_card(ui: Ui, box: Box, card: OpponentCard) -> None:
    """Draw an opponent's portrait, name, rating, record and sentence, in a tall or a low box."""
    canvas = ui.canvas
    name = card.opponent.name
    _draw_frame(ui, Control(name, box, card.choose, tip=_ABOUT_RATINGS), card.seats > 0)
    face = (_draw_tall if box.h >= TALL_CARD else _draw_low)(canvas, box, card)
    draw_portrait(canvas, face, card.portrait)
    if card.seats:
        badge = Box.around((face.right - 0.13 * face.w, face.bottom - 0.13 * face.h), 24, 24)
        canvas.circle(badge.centre, 12, theme.GOLD, theme.GOLD_PANEL, 2)
        if card.seats == 1:
            canvas.icon("check", badge.centre, theme.INK, 15)
        else:
            canvas.text(f"×{card.seats}", badge, theme.SECTION, theme.INK, "centre")
    if card.tag:
        width = canvas.width_of(card.tag, theme.CAPTION_BOLD) + 22
        tag = Box(box.right - width - 14, box.y - 10, width, 18)
        canvas.rect(tag, theme.GOLD, 9)
        canvas.text(card.tag, tag, theme.CAPTION_BOLD, theme.INK, "centre")
    corner = box.inset(8).cut_right(28)[0]
    for action, icon, verb, tip in (
        (card.add, "plus", "Add", "Give it a seat beside the others"),
        (card.dismiss, "minus", "Dismiss", "Take its seat away"),
    ):
        cell, corner = corner.cut_bottom(28, 4)
        if action:
            widgets.button(ui, cell, "", action, icon=icon, tip=tip, name=f"{verb} {name}")


def _draw_frame(ui: Ui, control: Control, chosen: bool) -> theme.Colour:
    """Add a card's control, draw its ground and border, and return the ground's colour."""
    box = control.box
    state = ui.add(control)
    fill = theme.RAISED if state.hovered else theme.PANEL
    if chosen:
        fill = theme.GOLD_PANEL
    ui.canvas.rect(box, fill, _RADIUS, theme.BEST if chosen else theme.LINE, 2 if chosen else 1)
    widgets.focus_ring(ui.canvas, box, state, _RADIUS)
    return fill


def _draw_tall(canvas: Canvas, box: Box, card: OpponentCard) -> Box:
    """Draw the words of a tall card, and return the portrait's box."""
    roomy = box.w >= 300
    inside = box.inset(16 if roomy else 12)
    top, sentence = inside.cut_top(min(100, inside.h - 58, inside.w * 0.36), 12 if roomy else 8)
    face, words = top.cut_left(top.h, 16 if roomy else 12)
    name, rest = words.centred(h=70).cut_top(28)
    rating, record = rest.rows(2)
    canvas.text(card.opponent.name, name, theme.HEADLINE if roomy else theme.COUNTER)
    canvas.text(str(card.opponent.rating), rating, theme.COUNTER, theme.GOLD_TEXT)
    canvas.text(card.record, record, theme.BODY, theme.FAINT)
    style = theme.PROSE._replace(size=15) if roomy else theme.BODY
    canvas.paragraph(card.opponent.style, sentence.cut_right(28)[1].moved(2, 0), style)
    return face


def _draw_low(canvas: Canvas, box: Box, card: OpponentCard) -> Box:
    """Draw the words of a low card, and return the portrait's box."""
    side = min(box.h - 20, box.w * 0.23)
    face, words = box.inset(10, 0).cut_left(side, 10)
    name, rest = words.centred(h=74).cut_top(22, 1)
    record, sentence = rest.cut_bottom(17)
    used = canvas.text(str(card.opponent.rating), name, theme.ROW_TITLE, theme.GOLD_TEXT, "right")
    canvas.text(card.opponent.name, name.cut_right(used + 4)[1], theme.ROW_TITLE)
    canvas.paragraph(card.opponent.style, sentence, theme.CAPTION)
    canvas.text(card.record, record, theme.CAPTION, theme.FAINT)
    return face.centred(h=side)
