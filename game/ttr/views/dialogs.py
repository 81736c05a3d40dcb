"""The dialog that asks how to pay."""

from functools import partial

from game.shell.dialogs.dialog import Dialog
from game.shell.scene import App
from game.ttr.controller import HowToPay
from game.ttr.views import art
from game.ttr.views.panels.parts import fit_text
from game.ttr.views.panels.tray import draw_held
from game.ui import theme, widgets
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from game.ui.scroll import scrolling
from solvers.ttr.rules.cards import LOCOMOTIVE, Cards, add, describe, total
from solvers.ttr.rules.prices import Price
from solvers.wording import counted

_ROW = 48  # the height of one way to pay
_GAP = 6
_MAX_ROWS = 8
_PICKER = 208  # the height of the part that picks cards one by one
_MAX_ROWS_WITH_PICKER = 5


class Payment(Dialog):
    """A dialog that lists the ways to pay for a route or a station.

    Where any few cards may replace one, the cards can also be picked one by one.
    """

    def __init__(self, app: App, question: HowToPay) -> None:
        super().__init__(app)
        self.question = question
        self._picked = dict(question.ways[-1])

    def answer(self, pay: Cards) -> None:
        """Close the dialog, and pay with these cards."""
        self.close()
        self.question.done(pay)

    def draw(self, ui: Ui) -> None:
        advice = self.question.advice
        ways = advice.ways if advice else self.question.ways
        price = self.question.price
        rows = min(len(ways), _MAX_ROWS_WITH_PICKER if price else _MAX_ROWS)
        height = rows * (_ROW + _GAP) - _GAP + (_PICKER if price else 0)
        content = self.frame(ui, f"Pay for {self.question.what}", 620, height)
        if price:
            picker, content = content.cut_bottom(_PICKER)
            self._draw_picker(ui, picker, price)
        with scrolling(ui, content, f"Payments for {self.question.what}") as column:
            for number, pay in enumerate(ways, 1):
                self._draw_way(ui, column.take(_ROW, _GAP), number, pay)

    def _draw_way(self, ui: Ui, row: Box, number: int, pay: Cards) -> None:
        """Draw one way to pay as a row that a click, or its number's key, chooses."""
        canvas = ui.canvas
        choose = partial(self.answer, pay)
        control_state = ui.add(Control(f"Pay {describe(pay)}", row, choose))
        advice = self.question.advice
        is_advised = pay == self.question.advised
        ground = theme.GOLD_PANEL if is_advised else theme.RAISED
        border = theme.BEST if is_advised else None
        canvas.rect(row, theme.HOVERED if control_state.highlighted else ground, border=border)
        key, words = row.inset(8, 0).cut_left(22, 12)
        if number < 10:
            ui.shortcut(str(number), choose)
            # Drawn as a key, or it would read as part of the count of cards beside it.
            canvas.rect(key.centred(h=22), theme.WINDOW, 5, theme.LINE)
            canvas.text(str(number), key, theme.CAPTION_BOLD, theme.FAINT, "centre")
        cards = [card for card, count in pay.items() for _ in range(count)]
        step = min(34, 200 / len(cards))
        for index, card in enumerate(cards):
            x = row.right - 38 - step * (len(cards) - 1 - index)
            art.draw_card(canvas, Box(x, row.y + 6, 31, 36), card)
        words = words.cut_right(step * len(cards) + 30)[1]
        if advice:
            note, words = words.inset(0, 5).cut_bottom(16)
            ink = theme.GOLD_TEXT if is_advised else theme.SOFT
            lead = "Advised. " if is_advised else ""
            fit_text(canvas, lead + _spare_words(pay, advice.spare), note, theme.CAPTION, ink)
        fit_text(canvas, describe(pay), words, theme.STRONG, theme.TEXT)
        widgets.focus_ring(canvas, row, control_state)

    def _draw_picker(self, ui: Ui, box: Box, price: Price) -> None:
        """Draw the hand with buttons that pick cards one by one, and the button that pays them."""
        canvas = ui.canvas
        hand = self.question.hand
        picked = self._picked
        head, box = box.cut_top(10)[1].cut_top(26, 2)
        widgets.heading(canvas, head, "Or pick the cards", f"Any {price.barter} cards replace one")
        row, box = box.cut_top(122, 12)
        for card, cell in zip(art.HAND_ORDER, row.columns(len(art.HAND_ORDER), 6), strict=True):
            face, rest = cell.cut_top(76)
            caption, steps = rest.cut_top(20)
            count = picked.get(card, 0)
            held = hand.get(card, 0)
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
        label = f"Pay {counted(total(pay), 'card')}"
        answer = partial(self.answer, pay)
        widgets.main_button(ui, button, label, answer, name="Pay these", disabled=wrong)


def _spare_words(pay: Cards, spare: Cards) -> str:
    """Return words that say which of a payment's coloured cards the other routes could use."""
    coloured = {card: count for card, count in pay.items() if card != LOCOMOTIVE}
    wanted = {card: n - spare[card] for card, n in coloured.items() if n > spare[card]}
    if wanted:
        return f"Your other routes could use {describe(wanted)}."
    if not coloured:
        return "A locomotive can stand in on other routes too."
    if coloured == pay:
        return "All spare: your other routes can do without them."
    return f"The {describe(coloured)} can be spared."
