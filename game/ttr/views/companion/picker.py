"""The dialog that chooses one player's tickets."""

from functools import partial

from game.shell.dialogs.dialog import Dialog
from game.shell.scene import App
from game.ttr.companion.questions import WhichTickets
from game.ttr.views import art
from game.ttr.views.panels.parts import fit_text
from game.ui import theme, widgets
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from game.ui.scroll import scrolling
from game.ui.text_field import TextField, text_field
from game.ui.widgets import ButtonStyle
from solvers.ttr import Ticket
from solvers.wording import counted

_COLUMNS = 4


class TicketPicker(Dialog):
    """A dialog that lists the map's tickets, to tick those that a player has.

    Typing narrows the list, and Enter ticks its first ticket. With nothing typed, Enter
    confirms.
    """

    def __init__(self, app: App, question: WhichTickets) -> None:
        super().__init__(app)
        self._question = question
        self._ticked = list(question.ticked)
        self._search = TextField(longest=60)

    def draw(self, ui: Ui) -> None:
        question = self._question
        typed = self._search.text.strip()
        canvas = ui.canvas
        content = self.frame(ui, question.title, 1068, 560)
        ui.focus = ui.focus or "Find a ticket"
        row, content = content.cut_top(theme.BUTTON, 12)
        done, row = row.cut_right(widgets.button_width(canvas, question.verb) + 20, 12)
        count, row = row.cut_right(130, 12)
        chip, row = row.cut_left(42, 10)
        art.draw_player_badge(canvas, chip, question.player_colour, theme.BUTTON)
        text_field(ui, row, "Find a ticket", self._search, "Type a city or two, then Enter")
        ticked = len(self._ticked)
        expected = question.expected
        words = f"{ticked} of {expected}" if expected else counted(ticked, "ticket")
        ink = theme.BAD if expected and ticked > expected else theme.SOFT
        canvas.text(f"{words} ticked", count, theme.BODY, ink, "right")
        key = "" if typed else "Enter"
        found = question.find(typed)
        widgets.button(
            ui, done, question.verb, self._finish, look=ButtonStyle.MAIN, key=key, name="Done"
        )
        if typed and found:
            ui.shortcut("Enter", partial(self._toggle, found[0]))
        with scrolling(ui, content, "Tickets to tick") as column:
            for first in range(0, len(found), _COLUMNS):
                cells = column.take(28, 4).columns(_COLUMNS, 6)
                for ticket, cell in zip(found[first : first + _COLUMNS], cells, strict=False):
                    self._draw_ticket(ui, cell, ticket, bool(typed) and ticket == found[0])
            if not found:
                row = column.take(60)
                canvas.text("No ticket has that name.", row, theme.BODY, theme.FAINT, "centre")

    def _draw_ticket(self, ui: Ui, cell: Box, ticket: Ticket, first: bool) -> None:
        """Draw a ticket that can be ticked. `first` outlines the one that Enter would tick."""
        canvas = ui.canvas
        ticked = ticket in self._ticked
        holder = self._question.holders.get(ticket)
        tip = f"This is entered as {holder}. Ticking it here moves it" if holder else ""
        control_state = ui.add(
            Control(f"Tick {ticket}", cell, partial(self._toggle, ticket), tip=tip)
        )
        if ticked:
            fill, ink = art.PARCHMENT, theme.INK
        else:
            fill = theme.HOVERED if control_state.hovered else theme.RAISED
            ink = theme.FAINT if holder else theme.TEXT
        canvas.rect(cell, fill, border=theme.ACCENT if first else None)
        mark, words = cell.inset(8, 0).cut_left(12, 4)
        if ticked:
            canvas.icon("check", mark.centre, ink, 15)
        aside = f"was {holder}" if holder and ticked else holder or str(ticket.points)
        used = canvas.text(aside, words.cut_right(96)[0], theme.STRONG, ink, "right")
        fit_text(canvas, str(ticket), words.cut_right(used + 6)[1], theme.BODY, ink)
        widgets.focus_ring(canvas, cell, control_state)

    def _toggle(self, ticket: Ticket) -> None:
        """Tick or untick a ticket, and clear the search."""
        if ticket in self._ticked:
            self._ticked.remove(ticket)
        elif len(self._ticked) == self._question.most:
            self.app.notify(f"At most {self._question.most} tickets are offered at once.")
        else:
            self._ticked.append(ticket)
        if self._search.text:
            self._search.set("")
            self.app.ui.focus = None

    def _finish(self) -> None:
        """Close the dialog, and answer its question with the ticked tickets."""
        self.close()
        self._question.done(tuple(self._ticked))
