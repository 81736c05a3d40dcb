"""Dialogs for entering tickets and cards."""

from collections.abc import Callable, Sequence
from functools import partial

from game.shell.dialogs.dialog import Dialog
from game.shell.scene import App
from game.ttr.views import art
from game.ui import theme, widgets
from game.ui.controls import Control, Ui
from game.ui.field import Field, text_field
from game.ui.layout import Box
from game.ui.scroll import scrolling
from game.ui.widgets import Look
from solvers.ttr import Board, Ticket
from solvers.ttr.rules.board import fold
from solvers.wording import counted

_COLUMNS = 3


class TicketPicker(Dialog):
    """Typing narrows the list, and Enter ticks its first ticket. With nothing typed, Enter ends."""

    def __init__(
        self,
        app: App,
        title: str,
        board: Board,
        tickets: Sequence[Ticket],
        ticked: Sequence[Ticket],
        done: Callable[[tuple[Ticket, ...]], object],
        most: int | None = None,
    ) -> None:
        super().__init__(app)
        self._title, self._ticked, self._done, self._most = title, list(ticked), done, most
        self._search = Field(longest=60)
        self._names = {
            ticket: [
                fold(name) for city in ticket.cities for name in (city, *board.other_names(city))
            ]
            for ticket in sorted(tickets)
        }

    def draw(self, ui: Ui) -> None:
        canvas, content = ui.canvas, self.frame(ui, self._title, 900, 510)
        ui.focus = ui.focus or "Find a ticket"
        row, content = content.cut_top(theme.BUTTON, 12)
        done, row = row.cut_right(130, 12)
        count, row = row.cut_right(130, 12)
        text_field(ui, row, "Find a ticket", self._search, "Type a city or two, then Enter")
        canvas.text(
            f"{counted(len(self._ticked), 'ticket')} ticked", count, theme.BODY, theme.SOFT, "right"
        )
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
                canvas.text(
                    "No free ticket has that name.",
                    column.take(60),
                    theme.BODY,
                    theme.FAINT,
                    "centre",
                )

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
        elif len(self._ticked) == self._most:
            self.app.notify(f"At most {self._most} tickets are offered at once.")
        else:
            self._ticked.append(ticket)
        if self._search.text:
            self._search.set("")
            self.app.ui.focus = None

    def _finish(self) -> None:
        self.close()
        self._done(tuple(self._ticked))


class CardPicker(Dialog):
    def __init__(self, app: App, done: Callable[[str | None], object]) -> None:
        super().__init__(app)
        self._done = done

    def draw(self, ui: Ui) -> None:
        cards, rest = self.frame(ui, "Which card lies here?", 620, 134).cut_top(66, 2)
        cells = cards.columns(len(art.HAND_ORDER), 8)
        for number, (card, cell) in enumerate(zip(art.HAND_ORDER, cells, strict=True), 1):
            feel = ui.add(
                Control(f"Card: {card}", cell, partial(self._choose, card), tip=card.title())
            )
            ui.shortcut(str(number), partial(self._choose, card))
            art.draw_card(ui.canvas, cell.moved(0, -3 * feel.lit), card)
            key = cell._replace(y=rest.y, h=18)
            ui.canvas.text(str(number), key, theme.CAPTION, theme.FAINT, "centre")
            widgets.focus_ring(ui.canvas, cell, feel, 6)
        none = rest.cut_bottom(theme.BUTTON)[0].cut_right(110)[0]
        widgets.button(ui, none, "None", partial(self._choose, None), key="0")

    def _choose(self, card: str | None) -> None:
        self.close()
        self._done(card)
