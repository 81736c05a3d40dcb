"""The side panel of a study: the engine's switch, its advice, the graph and the comment."""

from functools import partial

from game.hex.controller import HexController
from game.hex.views import advice, moves
from game.ui import theme, widgets
from game.ui.area import Area, text_area
from game.ui.controls import Ui
from game.ui.layout import Box
from game.ui.scroll import Column, scrolling
from solvers.hex import Swap
from solvers.wording import counted

_LONGEST_COMMENT = 20_000  # that can be wrapped as it is typed
_LEAST_COMMENT, _LEAST_GRAPH, _MOST_GRAPH = 88, 76, 170  # heights


def draw_study(ui: Ui, box: Box, game: HexController) -> None:
    with scrolling(ui, box, "Study") as column:
        top = column.y
        _draw_switch(ui, column.take(36, 6), game)
        _draw_advice(ui, column, game)
        if work := game.counsel.review.work:
            widgets.working(ui, column.take(32, 4).inset(8, 0), *work)
        spare = box.h - (column.y - top)
        moves.draw_graph(ui, column.take(max(_LEAST_GRAPH, min(_MOST_GRAPH, spare * 0.52))), game)
        _draw_comment(ui, column.take(max(_LEAST_COMMENT, box.h - (column.y - top))), game)


def _draw_switch(ui: Ui, box: Box, game: HexController) -> None:
    counsel, analysis = game.counsel, game.counsel.analysis
    ui.canvas.rect(box, theme.RAISED)
    mark, words = box.inset(10, 0).cut_left(18, 8)
    if work := counsel.ponder.work:
        widgets.spinner(ui, mark.centre)
    else:
        ui.canvas.icon("check" if counsel.pondering else "pause", mark.centre, theme.SOFT, 15)
    state = "Analysing" if work else "Analysed" if counsel.pondering else "Stopped"
    if analysis:
        state += f", {counted(counsel.effort(analysis), 'playout')}"
    else:
        state = work.words if work else "Nothing to analyse" if counsel.pondering else state
    tip = "Think about each position until stopped"
    ui.canvas.text(state, words.cut_right(44)[1], theme.ROW_TITLE)
    widgets.switch(ui, words, "", counsel.pondering, counsel.set_pondering, tip=tip, key="H")
    ui.shortcut("Space", lambda: counsel.set_pondering(not counsel.pondering))


def _draw_advice(ui: Ui, column: Column, game: HexController) -> None:
    analysis, position = game.counsel.analysis, game.match.state
    if game.acting and game.match.may_swap and position.swappable:
        ui.shortcut("S", partial(game.play, Swap(position.to_move)))
    if analysis and analysis.moves:
        advice.draw_best(ui, column, game, analysis)
        advice.draw_candidates(ui, column, game, analysis)
        return
    # As tall as the advice will be, so that the comment does not jump from under the pointer.
    waiting = game.counsel.ponder.work
    box = column.take(322 if waiting else 60)
    words = "Press H or Space to analyse this position."
    if game.match.over or waiting:
        words = "" if waiting else f"{game.verdict}."
    ui.canvas.text(words, box, theme.PROSE, theme.SOFT, "centre")
    ui.excuse("P", "There is no best move to play")


def _draw_comment(ui: Ui, box: Box, game: HexController) -> None:
    node = game.match.node
    head, box = box.cut_top(22)
    moved = node.parent and node.state.turns > node.parent.state.turns
    title = f"Comment on move {node.state.turns}" if moved else "Comment"
    if len(node.comment) > _LONGEST_COMMENT:
        widgets.heading(ui.canvas, head.inset(8, 0), title, "Too long to edit")
        with scrolling(ui, box.inset(8, 0), "Long comment") as column:
            shown = node.comment[:_LONGEST_COMMENT] + "…"
            column.y += ui.canvas.paragraph(shown, column.take(0), theme.PROSE)
        return
    widgets.heading(ui.canvas, head.inset(8, 0), title)
    owner, area = ui.memory.get("Comment", (None, None))
    if owner is not node:
        area = Area(node.comment, _LONGEST_COMMENT, len(node.comment))
        ui.memory["Comment"] = node, area
        ui.memory.pop("Comment lines", None)
    ui.shortcut("C", lambda: ui.focus_on("Comment"))
    text_area(
        ui, box, "Comment", area, lambda: game.comment(area.text), "Click, or press C, to write"
    )
