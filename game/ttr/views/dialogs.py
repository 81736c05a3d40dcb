"""The dialogs: how to pay, and for the companion, which tickets and which card."""

from functools import partial
from typing import Any, Generic, TypeVar

from game.shell.dialogs.dialog import Dialog
from game.shell.scene import App
from game.ttr.companion.controller import WhichCard, WhichTickets
from game.ttr.controller import HowToPay
from game.ttr.views import art
from game.ttr.views.panels.tray import draw_held
from game.ui import theme, widgets
from game.ui.controls import Control, Ui
from game.ui.field import Field, text_field
from game.ui.layout import Box
from game.ui.scroll import scrolling
from game.ui.widgets import Look
from solvers.ttr import Ticket
from solvers.ttr.rules.board import fold
from solvers.ttr.rules.cards import Cards, add, describe, total
from solvers.ttr.rules.prices import Price
from solvers.wording import counted

Q = TypeVar("Q", HowToPay, WhichCard, WhichTickets)

_ROW, _GAP, _MOST_ROWS = 48, 6, 8
_COLUMNS, _PICKER = 3, 208


class _Asking(Dialog, Generic[Q]):
    def __init__(self, app: App, question: Q) -> None:
        super().__init__(app)
        self.question: Q = question

    def answer(self, value: Any) -> None:
        self.close()
        self.question.done(value)


class Payment(_Asking[HowToPay]):
    """Where any few cards may replace one, the cards can also be picked one by one."""

    def __init__(self, app: App, question: HowToPay) -> None:
        super().__init__(app, question)
        self._picked = dict(question.ways[-1])

    def draw(self, ui: Ui) -> None:
        ways, price = self.question.ways, self.question.price
        height = min(len(ways), _MOST_ROWS - 3 * bool(price)) * (_ROW + _GAP) - _GAP
        content = self.frame(
            ui, f"Pay for {self.question.what}", 620, height + _PICKER * bool(price)
        )
        if price:
            picker, content = content.cut_bottom(_PICKER)
            self._draw_picker(ui, picker, price)
        with scrolling(ui, content, f"Payments for {self.question.what}") as column:
            for number, pay in enumerate(ways, 1):
                self._draw_way(ui, column.take(_ROW, _GAP), number, pay)

    def _draw_way(self, ui: Ui, row: Box, number: int, pay: Cards) -> None:
        canvas, choose = ui.canvas, partial(self.answer, pay)
        feel = ui.add(Control(f"Pay {describe(pay)}", row, choose))
        canvas.rect(row, theme.HOVERED if feel.lit else theme.RAISED)
        key, words = row.inset(8, 0).cut_left(18, 8)
        if number < 10:
            ui.shortcut(str(number), choose)
            canvas.text(str(number), key, theme.CAPTION_BOLD, theme.FAINT, "centre")
        cards = [card for card, count in pay.items() for _ in range(count)]
        step = min(34, 200 / len(cards))
        for index, card in enumerate(cards):
            x = row.right - 38 - step * (len(cards) - 1 - index)
            art.draw_card(canvas, Box(x, row.y + 6, 31, 36), card)
        words = words.cut_right(step * len(cards) + 30)[1]
        height = canvas.height_of(describe(pay), theme.STRONG, words.w)
        canvas.paragraph(describe(pay), words.centred(h=height), theme.STRONG, theme.TEXT)
        widgets.focus_ring(canvas, row, feel)

    def _draw_picker(self, ui: Ui, box: Box, price: Price) -> None:
        canvas, hand, picked = ui.canvas, self.question.hand, self._picked
        head, box = box.cut_top(10)[1].cut_top(26, 2)
        widgets.heading(canvas, head, "Or pick the cards", f"Any {price.barter} cards replace one")
        row, box = box.cut_top(122, 12)
        for card, cell in zip(art.HAND_ORDER, row.columns(len(art.HAND_ORDER), 6), strict=True):
            face, rest = cell.cut_top(76)
            caption, steps = rest.cut_top(20)
            count, held = picked.get(card, 0), hand.get(card, 0)
            draw_held(canvas, face, card, count, None)
            if held:
                canvas.text(f"{count} of {held}", caption, theme.CAPTION, theme.SOFT, "centre")
                fewer, more = steps.columns(2, 2)
                for spot, icon, step in ((fewer, "minus", -1), (more, "plus", 1)):
                    change = partial(picked.__setitem__, card, count + step)
                    tip = f"One {card} {'more' if step > 0 else 'fewer'}"
                    why = None if 0 <= count + step <= held else f"You pay {count} of your {held}"
                    widgets.button(ui, spot, "", change, icon=icon, tip=tip, disabled=why)
        pay = add(picked, {})
        wrong = None if price.read(pay) else f"These do not make up {price}"
        button, words = box.cut_top(theme.BUTTON)[0].cut_right(150, 12)
        canvas.paragraph(wrong or f"It takes {price}.", words, theme.BODY, theme.SOFT)
        label, answer = f"Pay {counted(total(pay), 'card')}", partial(self.answer, pay)
        widgets.main_button(ui, button, label, answer, name="Pay these", disabled=wrong)


class TicketPicker(_Asking[WhichTickets]):
    """Typing narrows the list, and Enter ticks its first ticket. With nothing typed, Enter ends."""

    def __init__(self, app: App, question: WhichTickets) -> None:
        super().__init__(app, question)
        self._ticked = list(question.ticked)
        self._search = Field(longest=60)
        aliases = question.board.other_names
        self._names = {
            ticket: [fold(name) for city in ticket.cities for name in (city, *aliases(city))]
            for ticket in sorted(question.free)
        }

    def draw(self, ui: Ui) -> None:
        canvas, content = ui.canvas, self.frame(ui, self.question.title, 900, 510)
        ui.focus = ui.focus or "Find a ticket"
        row, content = content.cut_top(theme.BUTTON, 12)
        done, row = row.cut_right(130, 12)
        count, row = row.cut_right(130, 12)
        text_field(ui, row, "Find a ticket", self._search, "Type a city or two, then Enter")
        ticked = counted(len(self._ticked), "ticket")
        canvas.text(f"{ticked} ticked", count, theme.BODY, theme.SOFT, "right")
        words = [fold(word) for word in self._search.text.replace("-", " ").split()]
        found = [
            t for t, names in self._names.items() if all(any(w in n for n in names) for w in words)
        ]
        widgets.button(ui, done, "Done", self._finish, look=Look.MAIN, key="" if words else "Enter")
        if words and found:
            ui.shortcut("Enter", partial(self._toggle, found[0]))
        with scrolling(ui, content, "Tickets to tick") as column:
            for first in range(0, len(found), _COLUMNS):
                cells = column.take(32, 4).columns(_COLUMNS, 6)
                for ticket, cell in zip(found[first : first + _COLUMNS], cells, strict=False):
                    self._draw_ticket(ui, cell, ticket, bool(words) and ticket == found[0])
            if not found:
                row = column.take(60)
                canvas.text("No free ticket has that name.", row, theme.BODY, theme.FAINT, "centre")

    def _draw_ticket(self, ui: Ui, cell: Box, ticket: Ticket, first: bool) -> None:
        canvas, ticked = ui.canvas, ticket in self._ticked
        feel = ui.add(Control(f"Tick {ticket}", cell, partial(self._toggle, ticket)))
        fill = art.PARCHMENT if ticked else theme.HOVERED if feel.hovered else theme.RAISED
        canvas.rect(cell, fill, border=theme.ACCENT if first else None)
        mark, words = cell.inset(8, 0).cut_left(16, 6)
        ink = theme.INK if ticked else theme.TEXT
        if ticked:
            canvas.icon("check", mark.centre, ink, 15)
        used = canvas.text(str(ticket.points), words, theme.STRONG, ink, "right")
        canvas.text(str(ticket), words.cut_right(used + 6)[1], theme.BODY, ink)
        widgets.focus_ring(canvas, cell, feel)

    def _toggle(self, ticket: Ticket) -> None:
        if ticket in self._ticked:
            self._ticked.remove(ticket)
        elif len(self._ticked) == self.question.most:
            self.app.notify(f"At most {self.question.most} tickets are offered at once.")
        else:
            self._ticked.append(ticket)
        if self._search.text:
            self._search.set("")
            self.app.ui.focus = None

    def _finish(self) -> None:
        self.answer(tuple(self._ticked))


class CardPicker(_Asking[WhichCard]):
    def draw(self, ui: Ui) -> None:
        cards, rest = self.frame(ui, "Which card lies here?", 620, 134).cut_top(66, 2)
        cells = cards.columns(len(art.HAND_ORDER), 8)
        for number, (card, cell) in enumerate(zip(art.HAND_ORDER, cells, strict=True), 1):
            choose = partial(self.answer, card)
            feel = ui.add(Control(f"Card: {card}", cell, choose, tip=card.title()))
            ui.shortcut(str(number), choose)
            art.draw_card(ui.canvas, cell.moved(0, -3 * feel.lit), card)
            key = cell._replace(y=rest.y, h=18)
            ui.canvas.text(str(number), key, theme.CAPTION, theme.FAINT, "centre")
            widgets.focus_ring(ui.canvas, cell, feel, 6)
        none = rest.cut_bottom(theme.BUTTON)[0].cut_right(110)[0]
        widgets.button(ui, none, "None", partial(self.answer, None), key="0")
