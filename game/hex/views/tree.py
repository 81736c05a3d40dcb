"""The tree of variations, under the board. The main line keeps the top row as the others scroll."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from game.coach.views.badges import MARKED, draw_grade
from game.hex.controller import EditDetails, HexController, WhichGame
from game.hex.match import HexNode
from game.hex.views import art, moves
from game.ui import theme, widgets
from game.ui.controls import Control, Ui
from game.ui.layout import Box, Drag, Point
from solvers.hex import Place, SetUp

_COLUMN, _ROW = 44, 38
_RADIUS = 15
_SCALE = 16  # the height of the row of move numbers


@dataclass
class _Pan:
    """How far the tree has been scrolled, in pixels."""

    x: float = 0
    y: float = 0
    shown: object = None  # what was last brought into view

    def drag(self, drag: Drag) -> None:
        self.x -= drag.now[0] - drag.previous[0]
        self.y -= drag.now[1] - drag.previous[1]


def draw_tree(ui: Ui, box: Box, game: HexController) -> None:
    canvas = ui.canvas
    match = game.match
    tree = game.variations
    widgets.panel(canvas, box)
    head, room = box.inset(theme.GUTTER, 4).cut_top(30)
    _draw_heading(ui, head, game)
    scale, room = room.cut_top(_SCALE)
    pan: _Pan = ui.memory.setdefault("Variations", _Pan())
    shown = match.node, tree, room
    if pan.shown != shown:
        x, y = match.cursor * _COLUMN, tree.rows[match.node] * _ROW
        pan.x = min(x - 2 * _COLUMN, max(pan.x, x + 4 * _COLUMN - room.w))
        if y:
            pan.y = min(y - _ROW, max(pan.y, y + _ROW - room.h))
        pan.shown = shown
    pan.x = max(0, min(pan.x, len(tree.columns) * _COLUMN - room.w))
    pan.y = max(0, min(pan.y, tree.height * _ROW - room.h))
    wheel = moves.wheel_steps(ui, game)
    ui.add(Control("Variations", room, drag=pan.drag, wheel=wheel, focusable=False, hand=False))

    def point(node: HexNode) -> Point:
        row = tree.rows[node]
        x, y = (node.depth + 0.5) * _COLUMN - pan.x, (row + 0.5) * _ROW - (pan.y if row else 0)
        return room.x + x, room.y + y

    first = int(pan.x // _COLUMN)
    depths = range(first, min(len(tree.columns), first + int(room.w // _COLUMN) + 3))
    top, bottom = pan.y / _ROW - 1, (pan.y + room.h) / _ROW + 1
    highest = (tree.columns[depth][0] for depth in depths)
    on_main = [node for node in highest if not tree.rows[node]]
    variations = [node for depth in depths for node in tree.reaching(depth, max(1, top), bottom)]
    with canvas.clipped(scale):
        for node in match.line[first : depths.stop]:
            if node.parent and node.state.turns > node.parent.state.turns:
                ink = theme.CURRENT if node is match.node else theme.FAINT
                label = Box.around((point(node)[0], scale.centre[1]), _COLUMN, _SCALE)
                canvas.text(str(node.state.turns), label, theme.TINY, ink, "centre")
    main, below = room.cut_top(_ROW)
    with canvas.clipped(below if pan.y else room):
        _draw_branches(ui, game, variations, point)
    with canvas.clipped(main):
        _draw_branches(ui, game, on_main, point)
    for node in on_main + variations:
        area = below if tree.rows[node] else main
        if area.y - _ROW < point(node)[1] < area.bottom + _ROW:
            with canvas.clipped(area):
                _draw_node(ui, point(node), game, node, pan)
    if pan.y:
        canvas.fill(below._replace(h=1), theme.LINE)


def _draw_branches(
    ui: Ui, game: HexController, nodes: list[HexNode], point: Callable[[HexNode], Point]
) -> None:
    """Join each node to its parent. The line being followed goes on top."""
    line = game.match.line
    room = ui.canvas.clip
    for followed in (False, True):
        for node in nodes:
            if node.parent and (line[node.depth : node.depth + 1] == [node]) == followed:
                (x1, y1), (x2, y2) = point(node.parent), point(node)
                if y1 < room.bottom + _ROW and y2 > room.y:
                    bend = x1, max(y1, y2 - _ROW)
                    ink = theme.SOFT if followed else theme.SELECTED
                    ui.canvas.stroke([(x1, y1), bend, (x2, y2)], ink, 2)


def _draw_heading(ui: Ui, box: Box, game: HexController) -> None:
    """Draw the row above the tree: its title, its key and its buttons."""
    match = game.match
    box = moves.draw_steps(ui, box, game)
    ui.shortcut("Ctrl+Up", partial(game.go_beside, -1))
    ui.shortcut("Ctrl+Down", partial(game.go_beside, 1))
    cell, box = box.cut_right(140, 4)
    why = None if game.variations.rows[match.line[-1]] else "This is the main line"
    label = "Make main line"
    tip = "Put the line being followed first"
    widgets.quiet_button(ui, cell, label, game.promote, icon="arrow-up", tip=tip, disabled=why)
    cell, box = box.cut_right(30, 2)
    tip = "Delete this variation" if match.variation_start() else "Delete the main line from here"
    why = None if match.cursor else "Go to a move to delete it"
    widgets.quiet_button(
        ui,
        cell,
        "",
        game.ask_to_delete,
        icon="trash",
        key="Delete",
        tip=tip,
        disabled=why,
        name="Delete",
    )
    cell, box = box.cut_right(88, 4)
    ask = partial(game.host.ask, EditDetails())
    tip = "The players, event, date and result"
    widgets.quiet_button(ui, cell, "Details", ask, icon="pencil", key="J", tip=tip)
    if match.in_collection:
        cell, box = box.cut_right(90, 4)
        choose = partial(game.host.ask, WhichGame())
        widgets.quiet_button(ui, cell, "Games", choose, icon="list", key="G")
    title, rest = box.inset(8, 0).cut_left(90)
    widgets.heading(ui.canvas, title, "Variations")
    has_room_for_key = rest.w > (480 if game.occasion else 280)
    for grade in MARKED if has_room_for_key else ():
        cell, rest = rest.cut_left(ui.canvas.width_of(grade.name.title(), theme.CAPTION) + 34)
        draw_grade(ui.canvas, (cell.x + 9, cell.centre[1]), grade)
        ui.canvas.text(grade.name.title(), cell.cut_left(22)[1], theme.CAPTION, theme.SOFT)
    ui.canvas.text(game.occasion, rest, theme.CAPTION, theme.FAINT, "right")


def _draw_node(ui: Ui, at: Point, game: HexController, node: HexNode, pan: _Pan) -> None:
    """Draw one move of the tree as a stone that can be clicked, with its grade and comment dot."""
    canvas = ui.canvas
    move = node.move
    words = game.match.describe(node.state, move) if move else "start"
    name = f"Node {node.depth}.{game.variations.rows[node]}"
    box = Box.around(at, 34, 34)
    control = Control(name, box, partial(game.go_to, node), drag=pan.drag, focusable=False)
    control.tip = " ".join(node.comment[:200].split()) or ("" if isinstance(move, Place) else words)
    hovered = ui.add(control).hovered
    if node is game.match.node or hovered:
        ring = theme.CURRENT if node is game.match.node else theme.SOFT
        canvas.circle(at, _RADIUS + 4, theme.PANEL, ring, 2)
    if move is None or isinstance(move, SetUp):
        canvas.circle(at, _RADIUS, theme.RAISED, theme.FAINT)
        canvas.icon("pencil" if move else "hexagon", at, theme.SOFT, 14)
    else:
        canvas.circle(at, _RADIUS, art.INKS[move.colour], theme.FAINT)
        ink = art.INKS[move.colour.other]
        icons = {"swap": "repeat-2", "pass": "minus"}
        if isinstance(move, Place):
            canvas.text(words, box, theme.CAPTION_BOLD, ink, "centre")
        else:
            canvas.icon(icons.get(words, "flag"), at, ink, 14)
    if node.comment:
        canvas.circle((at[0] + 11, at[1] + 11), 4.5, theme.ACCENT, theme.PANEL)
    if grade := game.jobs.grade(node):
        draw_grade(canvas, (at[0] + 14, at[1] - 10), grade)
