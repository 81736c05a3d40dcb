"""The board in play: the mouse and keys on it, and the marks that the moment calls for."""

from functools import partial

from game.hex.controller import HexController
from game.hex.counsel import FILL, PHASES, TALLY
from game.hex.views import art
from game.hex.views.marks import BoardView
from game.ui import theme, widgets
from game.ui.board import board_control, give_cursor, zoom_buttons
from game.ui.canvas import Canvas
from game.ui.controls import Ui, draw_bubble
from game.ui.layout import Box
from solvers.hex import Analysis, Cell, Position, Stone, Swap, name_of
from solvers.hex.flat import Demonstration, reached_from_north
from solvers.hex.rules import Move
from solvers.wording import counted

_SLOW_STEPS = 15


def draw_board(ui: Ui, box: Box, game: HexController, view: BoardView) -> None:
    canvas, counsel = ui.canvas, game.counsel
    control = board_control(ui, box, view.camera, lambda: game.choose(view.cell_at(ui.mouse)))
    use = None if game.match.over and not game.editing else lambda: game.choose(game.keyed)
    give_cursor(ui, control, game.move_cursor, use)
    feel = ui.add(control)
    cell = view.cell_at(ui.mouse) if feel.hovered and not ui.dragging else None
    if feel.focused:
        cell = game.keyed
    meant = game.meant(cell) if cell else None
    control.hand = meant is not None
    with canvas.clipped(box):
        view.draw_board(ui, box)
        if counsel.flat.answer:
            _draw_fill(canvas, view, counsel.flat.answer, game)
        else:
            _draw_game(canvas, view, game)
            if meant:
                _draw_meant(canvas, view, game.match.state, meant)
            if cell and feel.focused:
                view.draw_ring(canvas, cell, theme.Fixed.FRONTIER, size=1.1)
            if cell and counsel.analysis:
                _draw_bubble(canvas, view, counsel.analysis, cell)
    canvas.round_off(box, theme.PANEL_RADIUS, theme.WINDOW)
    if counsel.analysis or counsel.flat.answer:
        _draw_key(canvas, box, bool(counsel.flat.answer))
    if not ui.bare:
        _draw_options(ui, box, game)
    zoom_buttons(ui, view.camera, (box.right - 8, box.y + 138))


def _draw_meant(canvas: Canvas, view: BoardView, position: Position, move: Move) -> None:
    """Faint stones where a click would put them, and red rings round those that it would take."""
    after = position.play(move)
    for colour in (Stone.BLACK, Stone.WHITE):
        before, then = set(position.cells(colour)), set(after.cells(colour))
        view.draw_shape(canvas, art.stone(colour, 0.55), then - before)
        for cell in before - then:
            view.draw_ring(canvas, cell, theme.Fixed.BAD)
            if isinstance(move, Swap):
                draw_bubble(canvas, "Swap", Box.around(view.point(cell), 0, 50))


def _draw_game(canvas: Canvas, view: BoardView, game: HexController) -> None:
    position, analysis = game.match.state, game.counsel.analysis
    if analysis:
        view.draw_heat(canvas, analysis)
    for colour, path in game.paths.items():
        view.draw_path(canvas, path, colour)
    if analysis and game.paths:  # again, so that no line hides a figure
        view.draw_heat(canvas, analysis, under=0.62)
    view.draw_stones(canvas, position)
    if position.winner:
        view.draw_path(canvas, game.chain, position.winner, won=True)
    if game.options.numbers:
        view.draw_numbers(canvas, position, game.numbers)
    if game.last_cell and game.options.numbers:
        view.draw_ring(canvas, game.last_cell, theme.Fixed.CURRENT)
    elif game.last_cell:
        view.draw_ring(canvas, game.last_cell, theme.Fixed.CURRENT, theme.WHITE, 0.32)
    if analysis:
        view.draw_line(canvas, analysis, position.to_move)
    elif better := game.better_move:
        view.draw_ring(canvas, better, theme.Fixed.BEST, "#1C2F6680")


def _draw_fill(canvas: Canvas, view: BoardView, shown: Demonstration, game: HexController) -> None:
    step, position = game.playback.step, shown.position
    number, phase = divmod(max(0, step - 1), len(PHASES))
    racing = game.playback.playing and step > _SLOW_STEPS  # too fast for each fill to be seen
    if not step or phase == TALLY or racing:
        tally = shown.after(number + (phase == TALLY))
        view.draw_heat(canvas, tally, by_rate=True)
        view.draw_stones(canvas, position)
        if game.playback.finished:
            view.draw_line(canvas, tally, position.to_move)
        return
    filled = shown.fill(number)
    if phase != FILL:
        view.draw_tint(canvas, reached_from_north(filled), theme.Fixed.VISITED_LATE)
    for colour in (Stone.BLACK, Stone.WHITE):
        view.draw_shape(canvas, art.stone(colour, 0.7), filled.cells(colour))
    view.draw_stones(canvas, position)
    if phase != FILL and filled.winner is Stone.BLACK:
        view.draw_path(canvas, filled.winning_chain(), Stone.BLACK, won=True)
    view.draw_ring(canvas, shown.moves[number % len(shown.moves)], theme.Fixed.CURRENT)


def _draw_bubble(canvas: Canvas, view: BoardView, analysis: Analysis, cell: Cell) -> None:
    for move in analysis.moves:
        if move.cell == cell and move.visits:
            words = f"{counted(move.visits, 'visit')}, from a prior of {move.prior:.0%}"
            title = f"{name_of(cell)} wins {move.win_rate:.0%}"
            draw_bubble(canvas, words, Box.around(view.point(cell), 0, 50), title)


def _draw_key(canvas: Canvas, box: Box, by_rate: bool) -> None:
    title, bar = Box(box.x + 16, box.bottom - 46, 170, 30).cut_top(20)
    ink = theme.Fixed.FAINT
    canvas.text(f"DARKER: {'WINS MORE' if by_rate else 'MORE VISITS'}", title, theme.SECTION, ink)
    if not by_rate:
        canvas.text("Faint stones: the expected line", title.moved(0, -20), theme.TINY, ink)
    for index, cell in enumerate(bar.columns(10)):
        canvas.fill(cell, theme.mix(art.COOL, art.HOT, index / 9))


def _draw_options(ui: Ui, box: Box, game: HexController) -> None:
    options = game.options
    strip = Box(box.right - 8 - 246, box.y + 8, 246, 34)
    ui.cover("View options", strip)
    ui.canvas.rect(strip, theme.PANEL, theme.RADIUS + 2)
    toggles = (
        ("Numbers", "numbers", "N", "Show the number of each move"),
        ("Paths", "paths", "T", "Show each side’s shortest remaining path, by Dijkstra"),
        ("Diamond", "diamond", "D", "Turn the board"),
    )
    for cell, (label, field, key, tip) in zip(strip.inset(2).columns(3, 2), toggles, strict=True):
        look = widgets.Look.ON if getattr(options, field) else widgets.Look.QUIET
        toggle = partial(game.toggle_option, field)
        widgets.slim_button(ui, cell, label, toggle, look=look, key=key, tip=tip)
