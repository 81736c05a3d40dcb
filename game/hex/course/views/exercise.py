"""An exercise: its board, and the panel with its words, its hints and its outcome."""

from functools import partial

from game.hex.course.controller import Attempt, Step
from game.hex.views import art, ideas, links
from game.hex.views.board import draw_preview
from game.hex.views.marks import BoardView
from game.levels.progress_store import RESULTS
from game.levels.views.course_list import draw_result
from game.shell.views import actions
from game.shell.views.score import draw_note
from game.ui import theme, widgets
from game.ui.board import BOARD, add_keyboard_cursor
from game.ui.canvas import Canvas
from game.ui.controls import Action, Control, Ui
from game.ui.layout import Box
from game.ui.scroll import Column, keep_in_view, scrolling
from solvers.hex import Place, Stone, Swap, name_of
from solvers.hex.course.exercises import cells_in
from solvers.hex.routes import bridges, shortest_route
from solvers.hex.rules import is_cell
from solvers.hex.virtual_connections import BoardLinks
from solvers.wording import listed

_MARKED = "#A5D8BE"
_HINTED = "#8FB8F5"
_MISTAKE = "#D6342A"
_EDGES = {Stone.BLACK: "the top to the bottom", Stone.WHITE: "the left to the right"}
_ASKS = {Step.NONE: "Hint: the idea", Step.IDEA: "Hint: the place", Step.PLACE: "Hint: the move"}


def draw_board(ui: Ui, box: Box, attempt: Attempt, view: BoardView) -> None:
    canvas = ui.canvas
    position = attempt.position
    control = Control(BOARD, box, lambda: attempt.choose(view.cell_at(ui.mouse)))
    choosing = attempt.acting and attempt.mistake is None  # or else Enter is the main button's
    use = (lambda: attempt.choose(attempt.cursor_cell)) if choosing else None
    add_keyboard_cursor(ui, control, attempt.move_cursor, use)
    control_state = ui.add(control)
    cell = view.cell_at(ui.mouse) if control_state.hovered else None
    if control_state.focused:
        cell = attempt.cursor_cell
    preview = attempt.move_at(cell) if cell else None
    control.hand = preview is not None
    with canvas.clipped(box):
        view.draw_board(ui, box)
        _draw_stones(canvas, attempt, view)
        if preview:
            draw_preview(canvas, view, position, preview)
        if cell and control_state.focused:
            view.draw_ring(canvas, cell, theme.Fixed.FRONTIER, size=1.1)
    canvas.round_off(box, theme.PANEL_RADIUS, theme.WINDOW)


def _draw_stones(canvas: Canvas, attempt: Attempt, view: BoardView) -> None:
    """Draw the stones and their numbers, with any hint, mistake or winning bridges."""
    position = attempt.position
    hint = attempt.hint
    winner = position.to_move.other  # it has won only if the attempt is over
    if hint and attempt.step is Step.PLACE:
        view.draw_tint(canvas, hint.place, _HINTED)
    elif hint and attempt.step is Step.MOVE:
        ideas.draw_areas(canvas, view, hint.markup)
    elif not attempt.over:
        view.draw_tint(canvas, cells_in(attempt.exercise.marked), _MARKED)
    route = shortest_route(position, winner) if attempt.over and not position.winner else None
    if route:
        found = bridges(position, winner, to_edges=True)
        used = (
            b
            for b in found
            if b.stone in route.cells and (b.end in route.cells or not is_cell(b.end))
        )
        links.draw_links(canvas, view, BoardLinks(tuple(used)))
    view.draw_stones(canvas, position)
    if position.winner:
        view.draw_path(canvas, position.winning_chain(), winner, won=True)
    played = [(n, move.cell) for n, move in enumerate(attempt.moves, 1) if isinstance(move, Place)]
    view.draw_numbers(canvas, position, {cell: number for number, cell in played})
    for number, cell in played:
        if number - 1 == attempt.mistake:
            view.draw_shape(canvas, art.outline(0, _MISTAKE), [cell])
        elif number == len(attempt.moves):
            view.draw_ring(canvas, cell, theme.Fixed.CURRENT)
    if hint and attempt.step is Step.MOVE:
        ideas.draw_pieces(canvas, view, hint.markup, position, position.to_move)
        cell = hint.move.cell if isinstance(hint.move, Place) else hint.place[0]
        view.draw_ring(canvas, cell, theme.Fixed.BEST, "#1C2F6680")


def draw_panel(ui: Ui, box: Box, attempt: Attempt, go_on: Action) -> None:
    canvas = ui.canvas
    exercise, unit, number = attempt.item
    widgets.panel(canvas, box)
    buttons, room = box.inset(theme.GUTTER).cut_bottom(theme.BUTTON + 38, theme.GUTTER)
    with scrolling(ui, room, "Exercise") as column:
        kind = "Lesson" if exercise.words else "Puzzle"
        place = f"{number} of {len(unit.exercises)}"
        widgets.heading(canvas, column.take(26).inset(8, 0), kind, place)
        canvas.text(attempt.item.title, column.take(32, 6).inset(8, 0), theme.FIGURE)
        for paragraph in exercise.words.split("\n\n") if exercise.words else ():
            draw_note(canvas, column, " ".join(paragraph.split()), theme.TEXT, theme.PROSE)
        _draw_task(canvas, column, attempt)
        top = column.y
        _draw_outcome(canvas, column, attempt)
        _draw_hint(ui, column, attempt)
        news = (
            attempt.item,
            attempt.step,
            attempt.hint,
            attempt.mistake,
            attempt.refused_win,
            attempt.solved,
        )
        keep_in_view(ui, "News", news, Box(column.x, top, column.w, column.y - top))
    _draw_buttons(ui, buttons, attempt, go_on)


def _draw_task(canvas: Canvas, column: Column, attempt: Attempt) -> None:
    """Draw who is to play, and what counts as a win."""
    learner = attempt.exercise.learner
    stone, words = column.take(26, 2).inset(8, 0).cut_left(18, 8)
    canvas.circle(stone.centre, 9, art.INKS[learner], theme.FAINT)
    canvas.text(f"{learner.name.title()} to play and win", words, theme.ROW_TITLE)
    task = f"Join {_EDGES[learner]}"
    task += " with stones." if attempt.exercise.play_out else ". A bridge counts as joined."
    only = "" if attempt.exercise.words else " Only one first move wins."
    draw_note(canvas, column, task + only, theme.SOFT)


def _draw_outcome(canvas: Canvas, column: Column, attempt: Attempt) -> None:
    """Draw the card that says the exercise is solved, or a move lost or missed the idea."""
    opponent = attempt.exercise.learner.other.name.title()
    if attempt.solved:
        chain = "Your chain is complete."
        words = chain if attempt.position.winner else f"{opponent} cannot break these bridges."
        head = _card(canvas, column, RESULTS[attempt.result], words, theme.GOOD)
        draw_result(canvas, head.cut_right(20)[0].centre, attempt.result, 18)
    elif attempt.mistake is not None:
        mistake, answer = (
            name_of(move.cell) if isinstance(move, Place) else "The swap"
            for move in attempt.moves[attempt.mistake :][:2]
        )
        words = f"{opponent} answers {answer}, and is proved to win. "
        words += "Take it back." if attempt.over else "Take it back, or play on to see why."
        _card(canvas, column, f"{mistake} loses", words, theme.BAD)
    elif move := attempt.refused_win:
        name = name_of(move.cell) if isinstance(move, Place) else "The swap"
        words = f"It wins too, and does not count as a mistake. {attempt.exercise.reminder}"
        _card(canvas, column, f"{name} is not this lesson’s idea", words, theme.BEST)


def _draw_hint(ui: Ui, column: Column, attempt: Attempt) -> None:
    if work := attempt.hinting.work:
        widgets.working(ui, column.take(36, 8).inset(8, 0), *work)
    if hint := attempt.hint:
        place = f"Choose among {listed([name_of(cell) for cell in hint.place])}."
        move = f"Play {name_of(hint.move.cell)}" if isinstance(hint.move, Place) else "Swap"
        steps = [
            ("The idea", hint.idea),
            ("The place", place if isinstance(hint.move, Place) else "Look at the stone itself."),
            (move, hint.reason),
        ]
        for title, words in steps[: attempt.step]:
            _card(ui.canvas, column, title, words, theme.BEST)


def _card(canvas: Canvas, column: Column, title: str, words: str, colour: theme.Colour) -> Box:
    """Draw a tinted card with a title and a paragraph, and return the box of its title."""
    box = column.take(canvas.height_of(words, theme.BODY, column.w - 24) + 40, 6)
    canvas.rect(box, theme.mix(theme.PANEL, colour, 0.1), border=colour)
    head, rest = box.inset(12, 8).cut_top(22, 2)
    canvas.text(title, head, theme.ROW_TITLE)
    canvas.paragraph(words, rest, theme.BODY, theme.TEXT)
    return head


def _draw_buttons(ui: Ui, box: Box, attempt: Attempt, go_on: Action) -> None:
    main, row = box.cut_top(theme.BUTTON, 6)
    if attempt.solved:
        actions.play_on(ui, main, "Go on", go_on)
    elif attempt.mistake is not None:
        widgets.main_button(ui, main, "Try again", attempt.take_back, icon="undo-2")
    elif (hint := attempt.hint) and attempt.step is Step.MOVE:
        widgets.button(ui, main, "Play this move", partial(attempt.play, hint.move), key="P")
    else:
        label = _ASKS.get(attempt.step, "Hint")
        why = None if attempt.acting else "Wait for the reply"
        tip = "It will be marked as solved with hints"
        ask = attempt.ask_for_hint
        widgets.button(
            ui, main, label, ask, icon="lightbulb", key="H", tip=tip, disabled=why, name="Hint"
        )
    restart, undo, *swap = row.columns(3 if attempt.may_swap else 2, 6)
    actions.restart(ui, restart, attempt.restart, bool(attempt.moves))
    why = None if attempt.moves else "Nothing has moved yet"
    widgets.slim_button(
        ui, undo, "Undo", attempt.take_back, icon="undo-2", key="Ctrl+Z", disabled=why
    )
    for cell in swap:
        take = partial(attempt.play, Swap(attempt.exercise.learner))
        widgets.slim_button(ui, cell, "Swap", take, icon="repeat-2", key="S")
