"""Links on the board: bridges, edge templates and the must-play region, named in words."""

from math import dist

from game.hex.controller import HexController
from game.hex.views import art
from game.hex.views.marks import BoardView
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import Box, Point
from solvers.hex import Cell, Stone, name_of
from solvers.hex.routes import Link, name_of_end
from solvers.hex.rules import is_cell
from solvers.hex.virtual_connections import BoardLinks

_TINTS = {Stone.BLACK: "#A5D8BE", Stone.WHITE: "#D5CBF5"}
_LINES = {Stone.BLACK: "#157A73", Stone.WHITE: "#6B50C8"}
_TITLES = {Stone.BLACK: "#7FE0CC", Stone.WHITE: "#C4B5FD"}
_URGENT = "#D6342A"
_WORDS = "#D5DCE8"
_LEADER = "#6F7F99"  # the line from a note to its stone
_NOTE_WIDTH = 184

Note = tuple[str, str, theme.Colour, Cell | None]  # a title, words, a colour, and what it is about


def draw_links(canvas: Canvas, view: BoardView, found: BoardLinks) -> None:
    """Draw bridges, templates and the must-play region. Call it before the stones are drawn.

    A template's cells are tinted, and a bridge has a line through each of its two cells.
    """
    scale = view.camera.scale
    for link in found.templates:
        view.draw_tint(canvas, link.carrier, theme.faded(_TINTS[link.colour], 0.85))
    for link in (*found.templates, *found.bridges):
        ink = _LINES[link.colour]
        start = view.point(link.stone)
        if len(link.carrier) > 2:
            canvas.stroke([start, view.point(_foot(link))], ink, max(2, 3 * scale))
            continue
        for cell in link.carrier:
            end = link.end if is_cell(link.end) else _on_edge(link, cell)
            canvas.stroke([start, view.point(cell), view.point(end)], ink, max(2, 3 * scale))
            canvas.circle(view.point(cell), max(3, 5 * scale), art.INKS[link.colour], ink, 1.5)
    view.draw_shape(canvas, art.outline(view.layout.degrees, _URGENT), found.must_play)


def draw_notes(
    canvas: Canvas, box: Box, view: BoardView, game: HexController, pointed: Cell | None
) -> None:
    """Draw notes that explain the links under the pointer, or else those nearest the last move."""
    found = game.jobs.links
    if not found or game.finished:
        return
    y = box.y + 8
    for title, words, colour, about in _notes(game, found, pointed)[: 2 if box.w > 900 else 1]:
        height = canvas.height_of(words, theme.BODY, _NOTE_WIDTH - 16) + 32
        card = Box(box.right - 8 - _NOTE_WIDTH, y, _NOTE_WIDTH, height)
        if about:
            canvas.stroke([view.point(about), (card.x, card.y + 15)], _LEADER, 1.5)
            canvas.circle(view.point(about), 3, _LEADER)
        canvas.rect(card, art.GROUND, border=theme.faded(colour, 0.45))
        head, rest = card.inset(8, 5).cut_top(21)
        canvas.text(title, head, theme.ROW_TITLE, colour)
        canvas.paragraph(words, rest, theme.BODY, _WORDS)
        y += height + 6


def _notes(game: HexController, found: BoardLinks, pointed: Cell | None) -> list[Note]:
    """Return the notes on a position's links, with any on the cell under the pointer first."""
    mover = game.match.state.to_move
    notes: list[Note] = []
    if winner := found.linked:
        words = f"{winner.name.title()}’s edges cannot be parted, whoever moves."
        notes.append(("Linked", words, _TITLES[winner], None))
    if region := found.must_play:
        cells = f"one of the {len(region)} red cells" if len(region) > 1 else name_of(region[0])
        if game.match.may_swap and game.match.state.swappable:
            cells += " or swaps"
        words = f"Unless {mover.name.title()} plays {cells}, {mover.other.name.title()} wins."
        notes.append(("Must-play region", words, theme.Fixed.BAD, None))
    centre = game.layout.point(pointed or game.last_cell or game.cursor_cell)
    touched: list[Note] = []
    for links, title in ((found.templates, "Edge template"), (found.bridges, "Bridge")):
        under = [link for link in links if pointed in (link.stone, link.end, *link.carrier)]
        if links:
            link = min(under or links, key=lambda each: dist(game.layout.point(each.stone), centre))
            note = title, _sentence(link), _TITLES[link.colour], link.stone
            (touched if under else notes).append(note)
    none = "No bridge or edge template has been found."
    return touched + notes or [("No links", none, theme.Fixed.FAINT, None)]


def _sentence(link: Link) -> str:
    """Return a sentence that says why a bridge or a template holds."""
    stone = name_of(link.stone)
    opponent = link.colour.other.name.title()
    if not is_cell(link.end):
        return f"{stone} reaches {name_of_end(link.end)}, even if {opponent} plays first."
    one, other = map(name_of, link.carrier)
    return f"{stone} to {name_of(link.end)}: if {opponent} takes {one} or {other}, take the other."


def _on_edge(link: Link, cell: Point) -> Point:
    """Return the point on a link's edge that lies straight out from a cell of the outermost row."""
    out = 0.6 if link.end[1] == -2 else -0.6
    return (
        (cell[0] - out / 2, cell[1] + out)
        if link.colour is Stone.BLACK
        else (cell[0] + out, cell[1] - out / 2)
    )


def _foot(link: Link) -> Point:
    """Return the point on the edge below the middle of a template's base."""
    axis = int(link.colour is Stone.BLACK)
    line = (max if link.end[1] == -2 else min)(cell[axis] for cell in link.carrier)
    xs, ys = zip(*(cell for cell in link.carrier if cell[axis] == line), strict=True)
    return _on_edge(link, (sum(xs) / len(xs), sum(ys) / len(ys)))
