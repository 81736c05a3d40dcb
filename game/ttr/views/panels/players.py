"""The row of players above the board, with what each has just done."""

from functools import partial

from game.players.views.portraits import draw_portrait
from game.ttr.base_controller import AnyTtrController
from game.ttr.log import LastTurn
from game.ttr.views import art
from game.ttr.views.panels.parts import fit_text
from game.ttr.views.portraits import PORTRAITS
from game.ui import theme, widgets
from game.ui.canvas import Canvas
from game.ui.controls import Action, Control, Ui
from game.ui.layout import Box
from solvers import ttr
from solvers.ttr.advice.characters import character_of
from solvers.ttr.rules.cards import describe
from solvers.ttr.rules.scoring import route_points
from solvers.wording import counted

HEIGHT = 48
LOW_ON_TRAINS = 8  # with this many or fewer, the count is red
_ROOMY = 196  # the least width of a seat that spells its counts out
_PORTRAYED = 290  # the least width of a seat that shows a character's portrait
_WIDEST = 360  # the greatest width of a seat


def draw_seats(
    ui: Ui, box: Box, game: AnyTtrController, view: ttr.View, lit: int | None, click: str
) -> None:
    """Draw each player's name, points and counts, with the seat `lit` outlined.

    `click` is the tooltip's sentence on what a click does. If it is empty, a click does
    nothing.
    """
    canvas = ui.canvas
    for index, cell in enumerate(_cells(box, len(view.players))):
        seat = game.match.seats[index]
        player = view.players[index]
        left = view.trains_of(index)
        trains = counted(left, "train")
        cards = "? cards" if player.cards is None else counted(player.cards, "card")
        tickets = counted(player.tickets, "ticket")
        held = f"{trains}, {cards} and {tickets}"
        tip = f"{seat.name}: {held}."
        if seat.bot:
            tip += f" {character_of(seat.bot).style}"
        if player.known_cards:
            tip += f" Seen to hold {describe(player.known_cards)}."
        tip += " Points are for routes alone."
        control = Control(f"Player {index + 1}", cell, tip=tip, focusable=False, hand=False)
        if click:
            control.click = partial(game.show_seat, index)
            control.tip = f"{tip} {click}"
            control.focusable = control.hand = True
        widgets.focus_ring(canvas, cell, ui.add(control), 10)
        if index == lit:
            canvas.rect(cell, theme.RAISED, 10, theme.ACCENT, 1.5)
        else:
            canvas.rect(cell, theme.PANEL, 10, theme.LINE)
        points = str(route_points(player.routes))
        low = left <= LOW_ON_TRAINS
        ink = theme.BAD if low else theme.SOFT
        if cell.w >= _ROOMY:
            chip, rest = cell.inset(8, 6).cut_left(42, 8)
            art.draw_player_badge(canvas, chip, seat.colour, 30)
            if seat.opponent and cell.w >= _PORTRAYED:
                face, rest = rest.cut_left(rest.h, 8)
                draw_portrait(canvas, face, PORTRAITS[seat.opponent])
            top, bottom = rest.cut_top(20)
            used = canvas.text(points, top.inset(2, 0), theme.TITLE, theme.TEXT, "right")
            fit_text(canvas, seat.name, top.cut_right(used + 8)[1], theme.ROW_TITLE, theme.TEXT)
            used = canvas.text(trains, bottom, theme.CAPTION_BOLD if low else theme.CAPTION, ink)
            if canvas.width_of(f" · {cards} · {tickets}", theme.CAPTION) <= bottom.w - used:
                cards += f" · {tickets}"
            canvas.text(f" · {cards}", bottom.cut_left(used)[1], theme.CAPTION, theme.SOFT)
            continue
        top, bottom = cell.inset(7, 4).rows(2)
        fit_text(canvas, seat.name, top, theme.STRONG, theme.TEXT)
        canvas.text(points, bottom, theme.COUNTER, theme.TEXT, "right")
        chip, bottom = bottom.cut_left(30, 5)
        art.draw_player_badge(canvas, chip, seat.colour, 18)
        figure, bottom = bottom.cut_left(24)
        canvas.text(str(left), figure, theme.CAPTION_BOLD, ink)
        back, figure = bottom.cut_left(10, 5)
        canvas.rect(back.centred(h=14), art.BACKS[art.DECK][0], 2, theme.FAINT)
        canvas.text(cards.split()[0], figure, theme.CAPTION_BOLD, theme.SOFT)


def draw_last_draws(ui: Ui, box: Box, game: AnyTtrController) -> None:
    """Draw a tab under each player whose last turn built nothing, to say what they did."""
    cells = _cells(box, len(game.match.seats))
    for seat, turn in game.last_turns.items():
        words, cards = _drawn(turn)
        if words and not ui.hide_buttons:
            _draw_tab(ui.canvas, cells[seat], words, cards)


def draw_hurry(ui: Ui, board: Box, hurry: Action) -> None:
    """Draw the button that hurries the bots, in a corner of the board."""
    box = board.inset(10).cut_bottom(32)[0].cut_left(104)[0]
    tip = "Rush through the computer’s moves, up to your turn"
    widgets.button(ui, box, "Hurry", hurry, icon="skip-forward", key="Space", tip=tip)


def _cells(box: Box, count: int) -> list[Box]:
    """Return the box of each of `count` seats in the row."""
    return box.cut_left(min(box.w, count * _WIDEST))[0].columns(count, 6)


def _drawn(turn: LastTurn) -> tuple[str, list[str]]:
    """Return the words and cards for a turn's tab. There are none if the turn built something."""
    match turn.moves[-1]:
        case ttr.TakeCard() | ttr.DrawCard():
            return "Took", [m.card if isinstance(m, ttr.TakeCard) else art.DECK for m in turn.moves]
        case ttr.Keep(tickets):
            return f"Kept {counted(len(tickets), 'new ticket')}", []
        case ttr.Withdraw():
            return "Gave up a tunnel", []
        case ttr.Pass():
            return "Passed", []
    return "", []


def _draw_tab(canvas: Canvas, seat: Box, words: str, cards: list[str]) -> None:
    """Draw a tab that hangs from a seat's box, with words and small cards on it."""
    width = canvas.width_of(words, theme.SECTION)
    tab = Box(seat.x + 8, seat.bottom - 3, width + 16 + 21 * len(cards), 24)
    canvas.rect(tab, theme.RAISED, 7, theme.SELECTED)
    label, rest = tab.inset(8, 3).cut_left(width, 5)
    canvas.text(words, label, theme.SECTION, theme.SOFT)
    for card in cards:
        cell, rest = rest.cut_left(18, 3)
        art.draw_card(canvas, cell, card)
