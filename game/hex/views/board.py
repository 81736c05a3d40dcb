"""Draws the board of a game or a study with all its overlays, and takes its clicks and keys."""

from functools import partial

from game.coach.views.badges import draw_grade
from game.hex.controller import HexController, OpenCourse, Overlay
from game.hex.jobs import FILL, PHASES, SLOW_FILLS, TALLY
from game.hex.study.marking import Mark
from game.hex.views import advice, art, ideas, links, moves, players, swaps
from game.hex.views.marks import BoardView
from game.ui import theme, widgets
from game.ui.board import add_keyboard_cursor, board_control, zoom_buttons
from game.ui.canvas import Canvas
from game.ui.controls import Ui, draw_bubble
from game.ui.layout import Box
from solvers.hex import Analysis, Cell, Position, Stone, Swap, name_of
from solvers.hex.flat import RecordedFills, reached_from_north
from solvers.hex.ideas.idea import Markup
from solvers.hex.rules import Move
from solvers.wording import counted, percent

_SLOW_STEPS = SLOW_FILLS * len(PHASES)  # the steps of Watch that are slow enough to be seen
_STRIP = 38  # the height of the row of buttons above the board
_OVERLAYS = {
    Overlay.SWAPS: ("X", "The swap map: which first moves to take over"),
    Overlay.LINKS: ("L", "Which stones are as good as joined, and where a threat must be met"),
    Overlay.PATHS: ("T", "Each side’s shortest way to finish"),
    Overlay.NUMBERS: ("N", "The number of each move"),
    Overlay.HEAT: ("F", "Every move that the search has tried, and the expected line"),
}


def draw_board(ui: Ui, whole: Box, game: HexController, view: BoardView) -> None:
    """Draw the board with the row of buttons above it, and register its controls."""
    canvas = ui.canvas
    jobs = game.jobs
    strip, box = whole.cut_top(_STRIP)
    canvas.fill(strip, art.GROUND)
    control = board_control(ui, box, view.camera, lambda: game.choose(view.cell_at(ui.mouse)))
    if game.studying:
        control.wheel = moves.wheel_steps(ui, game, zoom=control.wheel)
    usable = game.editing or game.marker or not game.match.over
    use = (lambda: game.choose(game.cursor_cell)) if usable else None
    add_keyboard_cursor(ui, control, game.move_cursor, use)
    control_state = ui.add(control)
    cell = view.cell_at(ui.mouse) if control_state.hovered and not ui.dragging else None
    if control_state.focused:
        cell = game.cursor_cell
    preview = game.move_at(cell) if cell else None
    control.hand = bool(preview or (cell and game.marker))
    with canvas.clipped(box):
        view.draw_board(ui, box)
        if jobs.flat.answer:
            _draw_fill(canvas, view, jobs.flat.answer, game)
        else:
            line = _pointed_line(ui, game, cell)
            if game.options.overlay is Overlay.SWAPS:
                swaps.draw_swap_map(canvas, box, view, game.match.state)
            _draw_game(canvas, view, game, line)
            if game.options.overlay is Overlay.LINKS:
                links.draw_notes(canvas, box, view, game, cell)
            if preview and not line:
                draw_preview(canvas, view, game.match.state, preview)
            if cell and control_state.focused:
                view.draw_ring(canvas, cell, theme.Fixed.FRONTIER, size=1.1)
            if cell and jobs.analysis and not line:
                _draw_bubble(canvas, view, jobs.analysis, cell)
    canvas.round_off(whole, theme.PANEL_RADIUS, theme.WINDOW)
    corner = box.inset(8).cut_left(176)[0]
    if game.studying:
        cards, corner = corner.cut_bottom(94, 6)
        players.draw_players(ui, cards.rows(2, 4), game)
    if jobs.flat.answer or (jobs.analysis and game.options.overlay is Overlay.HEAT):
        _draw_key(
            canvas, strip.moved(0, _STRIP) if game.studying else strip, bool(jobs.flat.answer)
        )
    if not ui.hide_buttons:
        _draw_options(ui, strip, game)
    if game.studying and not ui.hide_buttons:
        _draw_markers(ui, strip, game)
    zoom_buttons(ui, view.camera, (corner.x + 32, corner.bottom))


def _pointed_line(ui: Ui, game: HexController, cell: Cell | None) -> tuple[Cell, ...]:
    """Return the expected line of the candidate under the pointer, on the board or in the panel."""
    analysis = game.jobs.analysis
    pointed = advice.pointed_rank(ui)
    for rank, move in enumerate(analysis.moves if analysis else ()):
        if rank == pointed or (move.cell == cell and not game.marker):
            return move.line
    return ()


def draw_preview(canvas: Canvas, view: BoardView, position: Position, move: Move) -> None:
    """Preview a move: faint stones where it adds them, and red rings where it removes them."""
    after = position.play(move)
    for colour in (Stone.BLACK, Stone.WHITE):
        before, then = set(position.cells(colour)), set(after.cells(colour))
        view.draw_shape(canvas, art.stone(colour, 0.55), then - before)
        for cell in before - then:
            view.draw_ring(canvas, cell, theme.Fixed.BAD)
            if isinstance(move, Swap):
                draw_bubble(canvas, "Swap", Box.around(view.point(cell), 0, 50))


def _draw_game(
    canvas: Canvas, view: BoardView, game: HexController, line: tuple[Cell, ...]
) -> None:
    """Draw the stones, the overlay and the hint. Any `line` replaces the candidates."""
    position = game.match.state
    analysis = game.jobs.analysis
    overlay = game.options.overlay
    if analysis and overlay is Overlay.HEAT and not line:
        view.draw_heat(canvas, analysis)
    if overlay is Overlay.LINKS and game.jobs.links:
        links.draw_links(canvas, view, game.jobs.links)
    for colour, path in game.paths.items():
        view.draw_path(canvas, path.cells, colour)
        for cell in (cell for cell in path.cells if not position[cell]):
            view.draw_ring(canvas, cell, art.INKS[colour.other], art.INKS[colour], 0.36)
    explained = analysis and not line and overlay is Overlay.PLAIN
    markup = game.jobs.reason(analysis).markup if analysis and explained else Markup()
    ideas.draw_areas(canvas, view, markup)
    view.draw_stones(canvas, position)
    ideas.draw_pieces(canvas, view, markup, position, position.to_move)
    if position.winner:
        view.draw_path(canvas, game.chain, position.winner, won=True)
    if overlay is Overlay.NUMBERS:
        view.draw_numbers(canvas, position, game.numbers)
    else:
        view.draw_marks(canvas, position, game.marks)
    marked = any(cell == game.last_cell for _, cell, _ in game.marks)
    if game.last_cell and (overlay is Overlay.NUMBERS or marked):
        view.draw_ring(canvas, game.last_cell, theme.Fixed.CURRENT)
    elif game.last_cell:
        view.draw_ring(canvas, game.last_cell, theme.Fixed.CURRENT, theme.WHITE, 0.32)
    if game.last_cell and (grade := game.jobs.grade(game.match.node)):
        x, y = view.point(game.last_cell)
        reach = 16 * view.camera.scale
        draw_grade(canvas, (x - reach, y + reach), grade)
    if line:
        view.draw_sequence(canvas, line, position.to_move)
    elif analysis and overlay is Overlay.HEAT:
        view.draw_line(canvas, analysis, position.to_move)
    elif analysis:
        view.draw_candidates(canvas, analysis)
    elif better := game.better_move:
        view.draw_ring(canvas, better, theme.Fixed.BEST, "#1C2F6680")


def _draw_fill(
    canvas: Canvas, view: BoardView, recording: RecordedFills, game: HexController
) -> None:
    """Draw Watch's current step: a random fill, its test, or the win rates so far."""
    step = game.playback.step
    position = recording.position
    number, phase = divmod(max(0, step - 1), len(PHASES))
    racing = game.playback.playing and step > _SLOW_STEPS  # too fast for each fill to be seen
    if not step or phase == TALLY or racing:
        tally = recording.after(number + (phase == TALLY))
        view.draw_heat(canvas, tally, by_rate=True)
        view.draw_stones(canvas, position)
        if game.playback.finished:
            view.draw_line(canvas, tally, position.to_move)
        return
    filled = recording.fill(number)
    if phase != FILL:
        view.draw_tint(canvas, reached_from_north(filled), theme.Fixed.VISITED_LATE)
    for colour in (Stone.BLACK, Stone.WHITE):
        view.draw_shape(canvas, art.stone(colour, 0.7), filled.cells(colour))
    view.draw_stones(canvas, position)
    if phase != FILL and filled.winner is Stone.BLACK:
        view.draw_path(canvas, filled.winning_chain(), Stone.BLACK, won=True)
    view.draw_ring(canvas, recording.moves[number % len(recording.moves)], theme.Fixed.CURRENT)


def _draw_bubble(canvas: Canvas, view: BoardView, analysis: Analysis, cell: Cell) -> None:
    """Draw a bubble with the win rate, visits and prior of a cell, if the search tried it."""
    for move in analysis.moves:
        if move.cell == cell and move.visits:
            words = f"{counted(move.visits, 'visit')}, from a prior of {move.prior:.0%}"
            title = f"{name_of(cell)} wins {percent(move.win_rate)}"
            if not analysis.is_reliable(move):
                title = f"{name_of(cell)} has too few visits for a win rate"
            draw_bubble(canvas, words, Box.around(view.point(cell), 0, 50), title)


def _draw_key(canvas: Canvas, strip: Box, by_rate: bool) -> None:
    """Draw the key to the heat map, which shows either win rates or visits."""
    bar, words = strip.inset(16, 0).moved(0, 4).cut_left(70, 8)
    for index, cell in enumerate(bar.centred(h=10).columns(10)):
        canvas.fill(cell, theme.mix(art.COOL, art.HOT, index / 9))
    key = "Darker: wins more" if by_rate else "Darker: more visits"
    canvas.text(key, words, theme.CAPTION, theme.Fixed.FAINT)


def _draw_markers(ui: Ui, strip: Box, game: HexController) -> None:
    """Draw the buttons that choose which mark a click puts on the board."""
    rest = Box(strip.x + 8, strip.y + 6, strip.w, 32)
    for number, mark in enumerate(Mark, 1):
        box, rest = rest.cut_left(30, 2)
        look = widgets.ButtonStyle.ON if mark is game.marker else widgets.ButtonStyle.PLAIN
        label = "A" if mark is Mark.LETTER else ""
        tip = f"Mark cells with a {mark.name.lower()}"
        choose = partial(game.choose_marker, mark)
        name = f"Mark: {mark.name.lower()}"
        widgets.button(ui, box, label, choose, look=look, key=str(number), tip=tip, name=name)
        if not label:
            ui.canvas.shape(art.mark(mark, theme.TEXT), art.CELL_VIEW, box.centred(40, 40))
    if game.marker:
        ui.shortcut("Esc", partial(game.choose_marker, None))


def _draw_options(ui: Ui, strip: Box, game: HexController) -> None:
    """Draw the buttons that choose the overlay, turn the board and open the course."""
    course, rest = Box(strip.x, strip.y + 6, strip.w - 8, 32).cut_right(32, 6)
    turn, rest = rest.cut_right(76, 6)
    labels = {overlay: str(overlay) for overlay in game.overlays}
    tips = {overlay: f"{tip}  ({key})" for overlay, (key, tip) in _OVERLAYS.items()}
    box = rest.cut_right(60 * len(labels))[0]
    widgets.choice(ui, box, "Overlay", labels, game.options.overlay, game.show, tips)
    for overlay, (key, _) in _OVERLAYS.items():
        if overlay in labels:
            ui.shortcut(key, partial(game.toggle_overlay, overlay))
        else:
            when = "the first two moves of a study, or of a game with the swap rule"
            ui.explain_key(key, f"The swap map is for {when}")
    look = widgets.ButtonStyle.ON if game.options.diamond else widgets.ButtonStyle.PLAIN
    tip = "Turn the board"
    widgets.slim_button(ui, turn, "Diamond", game.turn_board, look=look, key="D", tip=tip)
    tip = "Lessons and puzzles"
    go = partial(game.host.ask, OpenCourse())
    widgets.slim_button(ui, course, "", go, icon="graduation-cap", key="K", tip=tip)
