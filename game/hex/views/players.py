"""The players' cards, with their clocks."""

import math
from functools import partial

from game.hex.controller import HexController, WhoPlays
from game.hex.portraits import PORTRAITS
from game.hex.views import art
from game.players.views.portraits import draw_portrait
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
        player = game.match.player(colour)
        moving = colour is position.to_move and not game.match.over
        border = theme.SOFT if moving else None
        canvas.rect(card, theme.RAISED, border=theme.BEST if colour is position.victor else border)
        change = partial(game.host.ask, WhoPlays(colour))
        tip = "Choose who plays this side"
        if game.match.help_objection:
            control = Control(f"Player: {colour}", card, focusable=False, hand=False)
        else:
            control = Control(f"Player: {colour}", card, change, tip=tip)
        control_state = ui.add(control)
        widgets.focus_ring(canvas, card, control_state)
        mark, words = card.inset(8, 0).centred(h=38).cut_left(30, 6)
        if player.opponent:
            draw_portrait(canvas, mark.centred(34, 34), PORTRAITS[player.opponent])
            stone = Box.around((mark.right - 4, mark.bottom - 5), 16, 16)
        else:
            stone = mark.centred(30, 30)
        canvas.circle(stone.centre, stone.w / 2, art.WOOD)
        canvas.shape(art.stone(colour), art.CELL_VIEW, stone.inset(-stone.w / 10))
        name, aim = words.rows(2)
        fits = canvas.width_of(player.name, theme.ROW_TITLE) <= name.w
        canvas.text(
            player.name if fits else player.name.removeprefix("The "), name, theme.ROW_TITLE
        )
        if (left := game.match.time_left(colour)) is not None:
            minutes, seconds = divmod(math.ceil(left), 60)
            ink = theme.TEXT if moving else theme.SOFT
            if left < _SHORT_OF_TIME:
                ink = theme.BAD
            canvas.text(f"{minutes}:{seconds:02}", aim, theme.COUNTER, ink)
        else:
            edges = f"{colour.name.title()} edges" if game.options.diamond else _AIMS[colour]
            if canvas.width_of(edges, theme.CAPTION) > aim.w:
                edges = "Downward" if colour is Stone.BLACK else "Across"
            canvas.text(edges, aim, theme.CAPTION, theme.SOFT)
