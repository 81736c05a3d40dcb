"""The players' cards, with their clocks."""

import math
from functools import partial

from game.hex.controller import HexController, WhoPlays
from game.hex.views import art
from game.ui import theme, widgets
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from solvers.hex import Stone

_AIMS = {Stone.BLACK: "Top to bottom", Stone.WHITE: "Left to right"}
_SHORT_OF_TIME = 20  # seconds


def draw_players(ui: Ui, cards: list[Box], game: HexController) -> None:
    """Draw Black's and White's cards in these two boxes. A click on one chooses who plays it."""
    canvas = ui.canvas
    position = game.match.state
    for colour, card in zip(_AIMS, cards, strict=True):
        moving = colour is position.to_move and not game.match.over
        border = theme.SOFT if moving else None
        canvas.rect(card, theme.RAISED, border=theme.BEST if colour is position.victor else border)
        change = partial(game.host.ask, WhoPlays(colour))
        tip = "Choose who plays this side"
        control_state = ui.add(Control(f"Player: {colour}", card, change, tip=tip))
        widgets.focus_ring(canvas, card, control_state)
        mark, words = card.inset(8, 0).centred(h=38).cut_left(30, 6)
        canvas.circle(mark.centre, 15, art.WOOD)
        canvas.shape(art.stone(colour), art.CELL_VIEW, mark.centred(36, 36))
        name, aim = words.rows(2)
        canvas.text(game.match.player(colour).name, name, theme.ROW_TITLE)
        if (left := game.match.time_left(colour)) is not None:
            minutes, seconds = divmod(math.ceil(left), 60)
            ink = theme.TEXT if moving else theme.SOFT
            if left < _SHORT_OF_TIME:
                ink = theme.BAD
            canvas.text(f"{minutes}:{seconds:02}", aim, theme.COUNTER, ink)
        else:
            edges = f"{colour.name.title()} edges" if game.options.diamond else _AIMS[colour]
            canvas.text(edges, aim, theme.CAPTION, theme.SOFT)
