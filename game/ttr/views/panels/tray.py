"""The row of cards under the board: the hand, the face-up cards and the two decks."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from game.ttr.views import art
from game.ui import theme, widgets
from game.ui.canvas import Canvas
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from game.ui.widgets import Look
from solvers.ttr import BuildStation, DrawCard, DrawTickets, Move, TakeCard
from solvers.ttr.rules.cards import LOCOMOTIVE, total
from solvers.ttr.rules.piles import DISPLAY_SIZE
from solvers.wording import counted, sentence

if TYPE_CHECKING:
    from game.ttr.desk import Desk
    from game.ttr.scene import TtrTable

_WIDEST_CARD = 54


def draw_tray(ui: Ui, box: Box, table: TtrTable) -> None:
    stations = table.match.board.stations
    hand, face_up, (head, piles) = tray_groups(ui, box, 2 + bool(stations))
    _hand(ui, table, *hand)
    _face_up(ui, table, *face_up)
    _decks(ui, table, head, piles[:2])
    if stations and (view := table.view):
        free = next((c for c in view.board.cities if c not in view.station_owners), "")
        pay = next(iter(view.station_payments()), {})
        objection = table.objection(BuildStation(free, pay))
        draw_station(ui, piles[2], table, view.seat, view.stations_left, objection)


def tray_groups(ui: Ui, box: Box, others: int) -> list[tuple[Box, list[Box]]]:
    """The room for a heading and for each card: of the hand, the display, and the other piles."""
    widgets.panel(ui.canvas, box)
    counts = len(art.HAND_ORDER), DISPLAY_SIZE, others
    inside = box.inset(theme.PADDING if box.w > 900 else 12, 6)
    gap = 7 if box.w > 900 else 4
    width = min(_WIDEST_CARD, int((inside.w - 44 + 3 * gap) / sum(counts)) - gap)
    height = min(inside.h - 24, round(width * art.CARD_VIEW.h / art.CARD_VIEW.w))
    spacing = (inside.w - sum(counts) * (width + gap) + 3 * gap) / 2
    groups: list[tuple[Box, list[Box]]] = []
    for count in counts:
        group, inside = inside.cut_left(count * (width + gap) - gap, spacing)
        if groups:
            widgets.upright_rule(ui.canvas, Box(group.x - spacing, box.y + 14, spacing, box.h - 28))
        head, cards = group.cut_top(20)
        groups.append((head, cards.centred(h=height).columns(count, gap)))
    return groups


def draw_held(canvas: Canvas, cell: Box, card: str, count: int, hinted: Move | None) -> None:
    if not count:
        art.draw_empty_card(canvas, cell, card)
        return
    art.draw_card(canvas, cell, card)
    badge = (cell.right - 10, cell.y + 10)
    canvas.circle(badge, 9.5, theme.WINDOW)
    canvas.text(str(count), Box.around(badge, 20, 20), theme.CAPTION_BOLD, align="centre")
    if card in getattr(hinted, "pay", ()):
        mark_best(canvas, cell)


def draw_station(
    ui: Ui, cell: Box, table: Desk[Any], seat: int, left: int, objection: str | None
) -> None:
    look, tip = Look.ON if table.siting else Look.PLAIN, "Place a station: click here, then a city"
    why = sentence(objection) if objection else None
    widgets.button(
        ui, cell, "", table.toggle_siting, look=look, key="S", name="Station", tip=tip, disabled=why
    )
    house, figure = cell.inset(0, 4).cut_top(cell.h * 0.5)
    side = min(house.w, house.h)
    ui.canvas.shape(
        art.station(table.match.seats[seat].colour),
        Box(-13, -13, 26, 26),
        house.centred(side, side),
    )
    ui.canvas.text(
        f"{left} left", figure, theme.TINY, theme.DISABLED if why else theme.TEXT, "centre"
    )
    if isinstance(table.hinted_move, BuildStation):
        mark_best(ui.canvas, cell)


def _hand(ui: Ui, table: TtrTable, head: Box, cells: list[Box]) -> None:
    canvas, view = ui.canvas, table.view
    if view is None:
        widgets.heading(canvas, head, "Hands are hidden")
        for cell in cells:
            art.draw_empty_card(canvas, cell)
        return
    hand, hinted = view.hand or {}, table.hinted_move
    widgets.heading(canvas, head, f"{table.whose(view.seat)} hand", counted(total(hand), "card"))
    for card, cell in zip(art.HAND_ORDER, cells, strict=True):
        table.spots[f"hand {card}"] = cell
        count = hand.get(card, 0)
        ui.cover(
            f"Hand: {card}", cell, counted(count, card if card == LOCOMOTIVE else f"{card} card")
        )
        draw_held(canvas, cell, card, count, hinted)


def _face_up(ui: Ui, table: TtrTable, head: Box, cells: list[Box]) -> None:
    widgets.heading(ui.canvas, head, "Face up")
    cards = table.match.state.piles.face_up
    for slot, cell in enumerate(cells):
        table.spots[f"face up {slot}"] = cell
        if slot < len(cards):
            card = cards[slot]
            tip = "Take the locomotive as your whole draw" if card == LOCOMOTIVE else f"Take {card}"
            move, name = TakeCard(card, slot), f"Face up {slot + 1}"
            _drawable(ui, table, cell, card, move, name, tip, str(slot + 1))
        else:
            art.draw_empty_card(ui.canvas, cell)


def _decks(ui: Ui, table: TtrTable, head: Box, cells: list[Box]) -> None:
    canvas, state = ui.canvas, table.match.state
    discards = counted(len(state.piles.discards), "discard")
    decks: tuple[tuple[str, int, Move, str, str], ...] = (
        (art.DECK, len(state.piles.deck), DrawCard(), f"Draw unseen. {discards} will follow", "D"),
        (art.TICKETS, len(state.ticket_deck), DrawTickets(), "Draw three tickets", "T"),
    )
    for cell, (back, count, move, tip, key) in zip(cells, decks, strict=True):
        table.spots[back] = cell
        title = Box.around((cell.centre[0], head.centre[1]), 70, head.h)
        canvas.text(back.title(), title, theme.TINY, theme.FAINT, "centre")
        cell = _drawable(ui, table, cell, back, move, back.title(), tip, key)
        ink = "#E3D3AC" if back == art.DECK else "#5A4526"
        canvas.text(
            str(count), cell.cut_bottom(cell.h * 0.56)[0], theme.CAPTION_BOLD, ink, "centre"
        )


def _drawable(
    ui: Ui, table: TtrTable, cell: Box, card: str, move: Move, name: str, tip: str, key: str
) -> Box:
    """A card that can be taken. Returns where it is drawn, since it lifts under the mouse."""
    objection, take = table.objection(move), partial(table.attempt, move)
    tip = sentence(objection) if objection else f"{tip}  ({key})"
    feel = ui.add(Control(name, cell, take, tip=tip, hand=not objection))
    ui.shortcut(key, take)
    cell = cell.moved(0, -3) if feel.lit and not objection else cell
    art.draw_card(ui.canvas, cell, card)
    if objection and table.acting:
        ui.canvas.rect(cell, theme.faded(theme.PANEL, 0.55), 6)
    if move == table.hinted_move:
        mark_best(ui.canvas, cell)
    widgets.focus_ring(ui.canvas, cell, feel, 6)
    return cell


def mark_best(canvas: Canvas, cell: Box) -> None:
    canvas.rect(cell.inset(-3), None, 9, theme.BEST, 2)
