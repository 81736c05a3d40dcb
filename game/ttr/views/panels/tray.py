"""The row of cards under the board: the hand, the face-up cards and the two decks."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from game.ttr.base_controller import AnyTtrController
from game.ttr.controller import TtrController
from game.ttr.views import art
from game.ttr.views.panels.parts import chip_of
from game.ui import theme, widgets
from game.ui.canvas import Canvas
from game.ui.controls import Control, Ui
from game.ui.layout import Box, between, eased
from game.ui.widgets import ButtonStyle
from solvers.ttr import BuildStation, DrawCard, DrawTickets, Move, TakeCard
from solvers.ttr.rules.cards import LOCOMOTIVE, Cards, subtract, total
from solvers.ttr.rules.piles import DISPLAY_SIZE
from solvers.wording import counted, sentence

_SLIVER = 16  # the width of a colour that is not held
_HEAD = 24  # the height of a heading


def draw_tray(ui: Ui, box: Box, game: TtrController) -> None:
    """Draw the hand, the face-up cards, the two decks and any button for stations."""
    widgets.panel(ui.canvas, box)
    roomy = box.w > 900
    rest = box.inset(14 if roomy else 10, 6).cut_bottom(5)[1]
    gap = 6 if roomy else 4
    width = min((rest.h - _HEAD) * 0.74, rest.w / 15)
    piles, rest = rest.cut_right(112 if roomy else 96, 2 * gap)
    face_up, rest = rest.cut_right(DISPLAY_SIZE * (width + gap) - gap)
    divider, hand = rest.cut_right(4 * gap)
    widgets.upright_rule(ui.canvas, divider.inset(0, 6))
    head, row = hand.cut_top(_HEAD)
    _hand(ui, game, head, _hand_cells(row, (game.view and game.view.hand) or {}, width, gap))
    head, row = face_up.cut_top(_HEAD)
    _face_up(ui, game, head, row.columns(DISPLAY_SIZE, gap))
    if game.match.board.stations:
        cells = piles.cut_top(4)[1].rows(3, 4)
        _station(ui, cells[2], game)
    else:
        head, piles = piles.cut_top(_HEAD)
        widgets.heading(ui.canvas, head, "Draw")
        cells = piles.rows(2, gap)
    _decks(ui, game, cells[:2])


def _hand_cells(row: Box, hand: Cards, widest: float, gap: float) -> list[Box]:
    """Return a box for each colour of the hand. One that is not held shrinks to a sliver."""
    kinds = len(art.HAND_ORDER)
    cells = []
    room = row.w - (kinds - 1) * gap - (kinds - len(hand)) * _SLIVER
    for card in art.HAND_ORDER:
        width = int(min(widest, room / len(hand))) if card in hand else _SLIVER
        cell, row = row.cut_left(width, gap)
        cells.append(cell)
    return cells


def _station(ui: Ui, cell: Box, game: TtrController) -> None:
    """Draw the button for stations, disabled if the player cannot build one now."""
    if view := game.view:
        free = next((c for c in view.board.cities if c not in view.station_owners), "")
        objection = game.objection(BuildStation(free, next(iter(view.station_payments()), {})))
        draw_station(ui, cell, game, view.seat, view.stations_left, objection)


def draw_flight(ui: Ui, game: TtrController) -> None:
    """Draw the card that was just taken, flying to its new owner.

    Call it after the panels, since it finds both ends of the flight among their controls.
    """
    flight = game.animation
    if not flight or ui.reduced_motion:
        return
    seat = flight.before.seat
    before, after = flight.before, flight.after
    match flight.move:
        case TakeCard(card, slot):
            slot = before.piles.face_up.index(card) if slot is None else slot
            source = ui.find(f"Face up {slot + 1}")
        case DrawCard():
            (drawn,) = subtract(after.players[seat].hand, before.players[seat].hand)
            card = drawn if seat == game.shown_seat else art.DECK
            source = ui.find("Deck")
        case DrawTickets():
            card = art.TICKETS
            source = ui.find("Tickets")
        case _:
            return
    held = ui.find(f"Hand: {card}") if seat == game.shown_seat else None
    if source and (player := ui.find(f"Player {seat + 1}")):
        target = held.box if held else chip_of(player.box)[0]
        x, y = between(source.box.centre, target.centre, eased(flight.share))
        hop = 120 * flight.share * (1 - flight.share)
        size = (ui.find("Face up 1") or source).box
        shrink = 1 if held else 1 - round(6 * flight.share) / 10  # in steps, for the sprites' cache
        box = Box.around((x, y - hop), size.w * shrink, size.h * shrink)
        ui.canvas.rect(box.inset(-2).moved(1, 3), "#00000055", 8)
        art.draw_card(ui.canvas, box, card)


def draw_held(canvas: Canvas, cell: Box, card: str, count: int, hinted: Move | None) -> None:
    """Draw a card of the hand with its count, outlined if the hinted move pays with it."""
    if not count:
        art.draw_empty_card(canvas, cell, card)
        return
    art.draw_card(canvas, cell, card)
    radius, style = (11.5, theme.ROW_TITLE) if cell.w > 56 else (9.5, theme.CAPTION_BOLD)
    badge = cell.right - radius - 1.5, cell.y + radius + 1.5
    canvas.circle(badge, radius, "#14161C")
    canvas.text(str(count), Box.around(badge, 24, 20), style, art.CREAM, "centre")
    if card in getattr(hinted, "pay", ()):
        mark_best(canvas, cell)


def draw_station(
    ui: Ui, cell: Box, game: AnyTtrController, seat: int, left: int, objection: str | None
) -> None:
    """Draw the button that starts placing a station. An `objection` disables it."""
    look = ButtonStyle.ON if game.placing_station else ButtonStyle.PLAIN
    tip = "Place a station: click here, then a city"
    why = sentence(objection) if objection else None
    widgets.button(
        ui,
        cell,
        "",
        game.toggle_placing_station,
        look=look,
        key="S",
        name="Station",
        tip=tip,
        disabled=why,
    )
    if cell.w > 2 * cell.h:
        house, figure = cell.inset(6, 0).cut_left(cell.h)
    else:
        house, figure = cell.inset(0, 4).cut_top(cell.h / 2)
    side = min(house.w, house.h)
    shape = art.station(game.match.seats[seat].colour)
    ui.canvas.shape(shape, Box(-13, -13, 26, 26), house.centred(side, side))
    ink = theme.DISABLED if why else theme.TEXT
    ui.canvas.text(f"{left} left", figure, theme.TINY, ink, "centre")
    if isinstance(game.hinted_move, BuildStation):
        mark_best(ui.canvas, cell)


def _hand(ui: Ui, game: TtrController, head: Box, cells: list[Box]) -> None:
    """Draw the hand of the seat that is shown, or empty places while hands are hidden."""
    canvas = ui.canvas
    view = game.view
    if view is None:
        widgets.heading(canvas, head, "Hands are hidden")
        for cell in cells:
            art.draw_empty_card(canvas, cell)
        return
    hand = view.hand or {}
    hinted = game.hinted_move
    if (flight := game.animation) and flight.before.seat == view.seat and not ui.reduced_motion:
        before = flight.before.players[view.seat].hand
        hand = subtract(hand, subtract(hand, before))  # a card counts once it has landed
    widgets.heading(canvas, head, f"{game.whose(view.seat)} hand", counted(total(hand), "card"))
    for card, cell in zip(art.HAND_ORDER, cells, strict=True):
        count = hand.get(card, 0)
        kind = card if card == LOCOMOTIVE else f"{card} card"
        ui.cover(f"Hand: {card}", cell, counted(count, kind))
        draw_held(canvas, cell, card, count, hinted)


def _face_up(ui: Ui, game: TtrController, head: Box, cells: list[Box]) -> None:
    """Draw the face-up cards, each of which a click or its number's key takes."""
    widgets.heading(ui.canvas, head, "Face up")
    cards = game.match.state.piles.face_up
    for slot, cell in enumerate(cells):
        name = f"Face up {slot + 1}"
        if slot < len(cards):
            card = cards[slot]
            whole = " as your whole draw" if game.match.board.rules.wild_is_whole_draw else ""
            tip = f"Take the locomotive{whole}" if card == LOCOMOTIVE else f"Take {card}"
            with _drawable(ui, game, cell, TakeCard(card, slot), name, tip, str(slot + 1)) as place:
                art.draw_card(ui.canvas, place, card)
        else:
            ui.cover(name, cell)  # a card may still be flying from here
            art.draw_empty_card(ui.canvas, cell)


def _decks(ui: Ui, game: TtrController, cells: list[Box]) -> None:
    """Draw the deck of cards and the deck of tickets, with how many each has left."""
    canvas = ui.canvas
    state = game.match.state
    discards = counted(len(state.piles.discards), "discard")
    tickets = counted(min(len(state.ticket_deck), state.board.rules.drawn_tickets), "ticket")
    decks: tuple[tuple[str, int, Move, str, str], ...] = (
        (art.DECK, len(state.piles.deck), DrawCard(), f"Draw unseen. {discards} will follow", "D"),
        (art.TICKETS, len(state.ticket_deck), DrawTickets(), f"Draw {tickets}", "T"),
    )
    for cell, (back, count, move, tip, key) in zip(cells, decks, strict=True):
        with _drawable(ui, game, cell, move, back.title(), tip, key) as place:
            fill, ink = art.BACKS[back]
            canvas.rect(place, fill, 6)
            words = place.inset(8, 0)
            if place.h > 38:
                icon, words = words.cut_left(22, 8)
                canvas.icon("train-front" if back == art.DECK else "ticket", icon.centre, ink, 20)
                name, figure = words.centred(h=34).rows(2)
                canvas.text(str(count), figure, theme.ROW_TITLE, ink)
            else:
                name = words
                canvas.text(str(count), words, theme.ROW_TITLE, ink, "right")
            canvas.text(back.title(), name, theme.CAPTION, ink)


@contextmanager
def _drawable(
    ui: Ui, game: TtrController, cell: Box, move: Move, name: str, tip: str, key: str
) -> Iterator[Box]:
    """Add the control for a card or deck that can be taken, and yield the box to draw it in.

    The box lifts under the mouse. Afterwards it is dimmed if the move is illegal, or outlined
    if hinted.
    """
    objection = game.objection(move)
    take = partial(game.attempt, move)
    tip = sentence(objection) if objection else f"{tip}  ({key})"
    control_state = ui.add(Control(name, cell, take, tip=tip, hand=not objection))
    ui.shortcut(key, take)
    cell = cell.moved(0, -3) if control_state.highlighted and not objection else cell
    yield cell
    if objection and game.acting:
        ui.canvas.rect(cell, theme.faded(theme.PANEL, 0.5), 6)
    if move == game.hinted_move:
        mark_best(ui.canvas, cell)
    widgets.focus_ring(ui.canvas, cell, control_state, 6)


def mark_best(canvas: Canvas, cell: Box) -> None:
    """Draw the outline that marks a card or a button as part of the hinted move."""
    canvas.rect(cell.inset(-3), None, 9, theme.BEST, 2)
