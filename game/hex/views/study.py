"""A study's side panel: the engine's switch, the solver, the advice, the graph and the comment."""

from functools import partial

from game.hex.controller import HexController
from game.hex.views import advice
from game.hex.views.plot import draw_graph
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.layout import Box
from game.ui.scroll import Column, scrolling
from game.ui.text_area import TextArea, text_area
from solvers.hex import Swap, name_of
from solvers.wording import counted

_LONGEST_COMMENT = 20_000  # the most characters that can be wrapped as fast as they are typed
_MIN_COMMENT = 88  # the least height of the comment's box
_MIN_GRAPH, _MAX_GRAPH = 76, 170  # the least and the most height of the graph


def draw_study(ui: Ui, box: Box, game: HexController) -> None:
    with scrolling(ui, box, "Study") as column:
        top = column.y
        _draw_switch(ui, column.take(36, 6), game)
        _draw_solver(ui, column.take(30, 6), game)
        _draw_advice(ui, column, game)
        spare = box.h - (column.y - top)
        draw_graph(ui, column.take(max(_MIN_GRAPH, min(_MAX_GRAPH, spare * 0.52))), game)
        _draw_comment(ui, column.take(max(_MIN_COMMENT, box.h - (column.y - top))), game)


def _draw_switch(ui: Ui, box: Box, game: HexController) -> None:
    """Draw the switch that starts and stops the engine, with what the engine is doing."""
    jobs = game.jobs
    analysis = jobs.analysis
    ui.canvas.rect(box, theme.RAISED)
    mark, words = box.inset(10, 0).cut_left(18, 8)
    if work := jobs.ponder.work:
        widgets.spinner(ui, mark.centre)
    else:
        ui.canvas.icon("check" if jobs.pondering else "pause", mark.centre, theme.SOFT, 15)
    state = "Analysed" if jobs.pondering else "Stopped"
    if work:
        state = "Analysing"
    if analysis and not jobs.showing_quick:
        state += f", {counted(jobs.effort(analysis), 'playout')}"
    elif work:
        state = work.words
    elif jobs.pondering:
        state = "Nothing to analyse"
    tip = "Think about each position until stopped"
    ui.canvas.text(state, words.cut_right(44)[1], theme.ROW_TITLE)
    widgets.switch(ui, words, "", jobs.pondering, jobs.set_pondering, tip=tip, key="H")
    ui.shortcut("Space", lambda: jobs.set_pondering(not jobs.pondering))


def _draw_solver(ui: Ui, box: Box, game: HexController) -> None:
    """Draw the Solve button, with the solver's progress or its result."""
    jobs = game.jobs
    match = game.match
    position = match.state
    button, line = box.cut_right(72, 6)
    line = line.inset(8, 0)
    work = jobs.solver.work
    words = "Prove who wins from here"
    why = None
    if match.over:
        why = "The game is over"
    elif match.may_swap and position.turns < 2:
        why = "A proof would not allow for the swap"
    elif found := jobs.solution:
        winner = position.to_move if found.move else position.to_move.other
        how = f"with {name_of(found.move)}" if found.move else "against any move"
        words = f"Proved: {winner.name.title()} wins {how}"
        why = "It is solved"
    if work:
        so_far = jobs.solver.answer
        doing = f"Solving, {counted(so_far.nodes, 'position')}" if so_far else work.words
        widgets.working(ui, line, doing, None)
    else:
        ui.canvas.text(words, line, theme.BODY, theme.TEXT if jobs.solution else theme.SOFT)
    label = "Stop" if work else "Solve"
    tip = "Search for a proof, until it is found or you stop"
    widgets.slim_button(ui, button, label, jobs.toggle_solving, key="O", tip=tip, disabled=why)


def _draw_advice(ui: Ui, column: Column, game: HexController) -> None:
    analysis = game.jobs.analysis
    position = game.match.state
    if game.acting and game.match.may_swap and position.swappable:
        ui.shortcut("S", partial(game.play, Swap(position.to_move)))
    if analysis and analysis.moves:
        advice.draw_best(ui, column, game, analysis)
        advice.draw_candidates(ui, column, game, analysis)
        return
    # As tall as the advice will be, so that the comment does not jump from under the pointer.
    waiting = game.jobs.ponder.work
    box = column.take(322 if waiting else 60)
    words = "Press H or Space to analyse this position."
    if game.match.over:
        words = f"{game.result_words}."
    elif waiting or game.jobs.solver.work:
        words = ""
    ui.canvas.text(words, box, theme.PROSE, theme.SOFT, "centre")
    ui.explain_key("P", "There is no best move to play")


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
        area = TextArea(node.comment, _LONGEST_COMMENT, len(node.comment))
        ui.memory["Comment"] = node, area
        ui.memory.pop("Comment lines", None)
    ui.shortcut("C", lambda: ui.focus_on("Comment"))
    text_area(
        ui, box, "Comment", area, lambda: game.comment(area.text), "Click, or press C, to write"
    )
