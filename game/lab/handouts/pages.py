"""The lab's two documents: its steps as they look on screen, and a worksheet with its key."""

from collections.abc import Sequence
from functools import partial

from game.lab.controller import AnyLabController
from game.lab.handouts.document import A4, MAX_PAGES, Document, Page
from game.lab.match import title_of
from game.lab.views.renderer import ProblemRenderer, SearchDisplay, bold
from game.lab.views.screen import LabScreen
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.lab.moment import Moment, last_step
from solvers.lab.worksheet import Worksheet, worksheet_of

_ROW_HEIGHT = 34
_SPARE_ROWS = 2  # at least, so that the table's length does not give the answer away
# How many rows the first page of a worksheet has room for, and each later one
_ROWS_ON_FIRST = 12
_ROWS_ON_OTHERS = 27


def steps_for_pages(game: AnyLabController) -> range:
    """Return the steps of playback that get a page: all, or else as many as fit from this one."""
    count = game.playback.length + 1
    first = min(game.playback.step, max(0, count - MAX_PAGES))
    return range(first, min(count, first + MAX_PAGES))


def steps_document(screen: LabScreen) -> Document:
    """Return the document that has a page for each step, at the present size of step."""
    game = screen.game
    playback, title = game.playback, game.match.title

    def draw_step(step: int, ui: Ui, box: Box) -> None:
        playback.seek(step)
        foot, box = box.cut_bottom(16, 6)
        screen.draw_page(ui, box)
        _draw_foot(ui.canvas, foot, title, f"Step {step:,} of {playback.length:,}")

    pages = [partial(draw_step, step) for step in steps_for_pages(game)]
    return Document(title, (A4[1], A4[0]), pages, partial(playback.seek, playback.step))


def worksheet_document(game: AnyLabController, renderer: ProblemRenderer) -> Document:
    """Return a blank worksheet on the selected search, followed by its key."""
    trace = game.traces[game.lane]
    assert trace.method
    sheet = worksheet_of(trace)
    title = f"{game.match.title} · {title_of(trace.method)}"
    rows = len(sheet.rows) + _SPARE_ROWS
    firsts = [0, *range(_ROWS_ON_FIRST, rows, _ROWS_ON_OTHERS)]
    blank = SearchDisplay(None, estimate=sheet.estimates.get, marks_goal=trace.method.has_goal)
    solved = SearchDisplay(Moment(trace, last_step(trace)))

    def draw_sheet(is_key: bool, first: int, ui: Ui, box: Box) -> None:
        canvas = ui.canvas
        foot, box = box.cut_bottom(16, 6)
        page = f"Page {firsts.index(first) + 1} of {len(firsts)}"
        _draw_foot(canvas, foot, f"{title} · {'Key' if is_key else 'Worksheet'}", page)
        if not first:
            box = _draw_task(canvas, box, title, sheet, is_key)
            board, box = box.cut_top(box.h - _ROW_HEIGHT * (_ROWS_ON_FIRST + 2) - 16, 8)
            _draw_graph(ui, board, renderer, *((solved, "") if is_key else (blank, sheet.facts)))
        numbers = range(first, first + (_ROWS_ON_OTHERS if first else _ROWS_ON_FIRST))
        box = _draw_table(canvas, box, sheet, numbers, is_key)
        if first == firsts[-1] and trace.method and trace.method.has_goal:
            _draw_result(canvas, box.cut_top(_ROW_HEIGHT)[0], sheet, is_key)

    zoom = renderer.camera.zoom
    renderer.camera.zoom = 1
    pages: list[Page] = [partial(draw_sheet, key, n) for key in (False, True) for n in firsts]
    return Document(title, A4, pages, partial(setattr, renderer.camera, "zoom", zoom))


def _draw_graph(
    ui: Ui, box: Box, renderer: ProblemRenderer, display: SearchDisplay, facts: str
) -> None:
    """Draw a worksheet's graph. If it has no room for all that is needed, the facts go beneath."""
    canvas = ui.canvas

    def draw_in(board: Box) -> None:
        renderer.camera.box = board
        with canvas.clipped(board):
            renderer.draw(ui, display)

    draw_in(box)
    if facts and not renderer.writes_everything(display):
        canvas.fill(box, theme.WHITE)
        style = theme.TextStyle("Inter-Regular", 9)
        words, board = box.cut_bottom(min(box.h * 0.7, canvas.height_of(facts, style, box.w)), 4)
        draw_in(board)
        with canvas.clipped(words):
            canvas.paragraph(facts, words, style, theme.TEXT)


def _draw_foot(canvas: Canvas, box: Box, left: str, right: str) -> None:
    used = canvas.text(right, box, theme.CAPTION, theme.SOFT, "right")
    canvas.text(left, box.cut_right(used + 20)[1], theme.CAPTION, theme.SOFT)


def _draw_task(canvas: Canvas, box: Box, title: str, sheet: Worksheet, is_key: bool) -> Box:
    """Draw a worksheet's title, the line for a name, and its task. Returns the room beneath."""
    head, box = box.cut_top(30, 6)
    corner, head = head.cut_right(210, 10)
    canvas.text(title, head, theme.TITLE)
    if is_key:
        canvas.text("Key", corner, theme.TITLE, theme.ACCENT, "right")
    else:
        _draw_answer_line(canvas, corner, "Name", "")
    return box.cut_top(canvas.paragraph(sheet.task, box, theme.BODY, theme.TEXT), 6)[1]


def _draw_table(canvas: Canvas, box: Box, sheet: Worksheet, numbers: range, is_key: bool) -> Box:
    """Draw the rows with these numbers under the headings. Returns the room beneath."""
    widths = [30, 104, 104, *[50] * (len(sheet.headings) - 3)]
    widths.append(round(box.w) - sum(widths))

    def draw_row(row: Box, texts: Sequence[str], ink: str) -> None:
        for words, width in zip(texts, widths, strict=True):
            cell, row = row.cut_left(width)
            canvas.rect(cell._replace(w=cell.w + 1, h=cell.h + 1), None, 0, theme.DISABLED)
            _write_to_fit(canvas, cell.inset(5, 1), words, ink)

    row, box = box.cut_top(_ROW_HEIGHT)
    canvas.fill(row, theme.RAISED)
    draw_row(row, ["", *sheet.headings], theme.TEXT)
    for number in numbers:
        row, box = box.cut_top(_ROW_HEIGHT)
        is_filled = is_key and number < len(sheet.rows)
        answers = sheet.rows[number] if is_filled else [""] * len(sheet.headings)
        draw_row(row, [str(number + 1), *answers], theme.ACCENT if is_filled else theme.SOFT)
    return box.cut_top(8)[1]


def _write_to_fit(canvas: Canvas, box: Box, words: str, ink: str) -> None:
    """Write some words in a cell, on more lines and smaller if they need that."""
    styles = [bold(size) for size in (12, 11, 10, 9, 8)]
    fitting = (style for style in styles if canvas.height_of(words, style, box.w) <= box.h + 1)
    style = next(fitting, styles[-1])
    with canvas.clipped(box):
        height = min(box.h, canvas.height_of(words, style, box.w))
        canvas.paragraph(words, box.centred(h=height), style, ink)


def _draw_result(canvas: Canvas, box: Box, sheet: Worksheet, is_key: bool) -> None:
    cost, path = box.cut_right(140, 20)
    _draw_answer_line(canvas, path, "Path", sheet.path if is_key else "")
    _draw_answer_line(canvas, cost, "Cost", sheet.cost if is_key else "")


def _draw_answer_line(canvas: Canvas, box: Box, label: str, answer: str) -> None:
    """Draw a label and a line to write on, with any answer above the line."""
    _, line = box.cut_left(canvas.text(f"{label}:", box, theme.STRONG), 8)
    canvas.fill(line.cut_bottom(1)[0], theme.DISABLED)
    _write_to_fit(canvas, line, answer, theme.ACCENT)
