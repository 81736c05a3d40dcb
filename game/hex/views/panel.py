"""The side panel: the players, what can be done now, the advice, and the moves."""

from functools import partial

from game.hex.controller import HexController, WhoPlays
from game.hex.counsel import FILL, PHASES, TEST, study_of
from game.hex.views import art, moves
from game.shell.views import actions
from game.shell.views.score import draw_result
from game.ui import theme, widgets
from game.ui.controls import Action, Control, Ui
from game.ui.layout import Box
from game.ui.scroll import Column
from game.ui.widgets import Look, slim_button
from solvers.hex import Analysis, Proof, SetUp, Stone, Swap, name_of
from solvers.hex.flat import Demonstration

_AIMS = {Stone.BLACK: "Top to bottom", Stone.WHITE: "Left to right"}
_PROOFS = {Proof.WIN: "A proven win", Proof.LOSS: "A proven loss"}


def draw_panel(ui: Ui, box: Box, game: HexController) -> None:
    counsel, match = game.counsel, game.match
    widgets.panel(ui.canvas, box)
    buttons, room = box.inset(theme.GUTTER).cut_bottom(actions.FOOTER, theme.GUTTER)
    column = Column(room.x, room.y, room.w)
    _draw_players(ui, column.take(54, 8), game)
    if game.editing:
        _draw_set_up(ui, column, game)
    elif counsel.flat.answer:
        _draw_flat(ui, column, game, counsel.flat.answer)
    elif work := counsel.flat.work:
        widgets.working(ui, column.take(36, 8).inset(8, 0), *work)
    elif victor := match.state.victor:
        won = not match.player(victor).bot
        again = "New game", game.new_game
        draw_result(ui, column, "trophy" if won else "flag", game.verdict, again, won)
    else:
        _draw_turn(ui, column, game)
    if work := counsel.review.work:
        widgets.working(ui, column.take(36, 8).inset(8, 0), *work)
    elif study_of(match.line[0]).judgement and room.bottom - column.y > 200:
        moves.draw_graph(ui, column.take(116 if room.h > 700 else 96), game)
    moves.draw_moves(ui, room.cut_top(column.y - room.y)[1], game)
    _draw_buttons(ui, buttons, game)


def _draw_players(ui: Ui, box: Box, game: HexController) -> None:
    canvas, position = ui.canvas, game.match.state
    for colour, card in zip(_AIMS, box.columns(2, 6), strict=True):
        moving = colour is position.to_move and not game.match.over
        border = theme.SOFT if moving else None
        canvas.rect(card, theme.RAISED, border=theme.BEST if colour is position.victor else border)
        change, tip = partial(game.host.ask, WhoPlays(colour)), "Choose who plays this side"
        feel = ui.add(Control(f"Player: {colour}", card, change, tip=tip))
        widgets.focus_ring(canvas, card, feel)
        mark, words = card.inset(8).cut_left(30, 6)
        canvas.circle(mark.centre, 15, art.WOOD)
        canvas.shape(art.stone(colour), art.CELL_VIEW, mark.centred(36, 36))
        name, aim = words.rows(2)
        canvas.text(game.match.player(colour).name, name, theme.ROW_TITLE)
        edges = f"{colour.name.title()} edges" if game.options.diamond else _AIMS[colour]
        canvas.text(edges, aim, theme.CAPTION, theme.SOFT)


def _draw_turn(ui: Ui, column: Column, game: HexController) -> None:
    counsel, position = game.counsel, game.match.state
    if not game.acting and not game.match.at_end:
        row = column.take(theme.BUTTON, 8)
        widgets.button(ui, row, "Let the computer play from here", game.ask_bot, icon="play")
    if game.acting and game.match.may_swap and position.swappable:
        row, swap = column.take(theme.BUTTON, 8), partial(game.play, Swap(position.to_move))
        tip = "Take the first stone as your own, mirrored across the long diagonal"
        widgets.button(ui, row, "Swap", swap, icon="repeat-2", key="S", tip=tip)
    if not counsel.hinting:
        tip = "Show win rates, the best move and the expected line"
        actions.show_hints(ui, column.take(theme.BUTTON, 8), counsel.toggle_hints, tip)
        return
    analysis = counsel.analysis
    close, head = column.take(26, 2).cut_right(26)
    opening = game.match.may_swap and not any(position.stones)
    aside = _PROOFS[analysis.proven] if analysis and analysis.proven else "Win rate · visits"
    title = "Even openings" if opening else "Best moves"
    widgets.heading(ui.canvas, head.inset(8, 0), title, aside)
    ui.cover("Ranking", head, "" if opening else "The most visited move is the most trusted")
    actions.hide_hints(ui, close, counsel.toggle_hints)
    box = column.take(3 * 34 + 26 + theme.BUTTON, 8)
    if analysis and analysis.moves:
        _draw_advice(ui, box, game, analysis)
    elif work := counsel.hint.work:
        widgets.working(ui, box.centred(h=36).inset(8, 0), *work)
    elif not counsel.hint.failure:
        ui.canvas.text("Hints return on your turn.", box, theme.BODY, theme.FAINT, "centre")


def _draw_advice(ui: Ui, box: Box, game: HexController, analysis: Analysis) -> None:
    canvas, position = ui.canvas, game.match.state
    play, box = box.cut_bottom(theme.BUTTON)
    line, box = box.cut_bottom(26)
    _draw_ranking(ui, box, game, analysis, clickable=True)
    used = canvas.text("Expected", line.inset(8, 0), theme.CAPTION, theme.FAINT)
    expected = "  ".join(map(name_of, analysis.line[:6]))
    canvas.text(expected, line.inset(8, 0).cut_left(used + 8)[1], theme.CAPTION_BOLD, align="right")
    best = analysis.moves[0].cell
    label = f"Play {name_of(best)}"
    action: Action = partial(game.choose, best)
    if game.match.may_swap and position.swappable and analysis.win_rate < 0.5:
        label = f"Swap, to win {1 - analysis.win_rate:.0%}"
        action = partial(game.play, Swap(position.to_move))
    watching = None if game.acting else "The computer holds this side"
    widgets.main_button(ui, play, label, action, key="P", name="Play hint", disabled=watching)


def _draw_ranking(
    ui: Ui, box: Box, game: HexController, analysis: Analysis, clickable: bool
) -> None:
    canvas = ui.canvas
    tried = (move for rank, move in enumerate(analysis.moves) if move.visits or not rank)
    for rank, (row, move) in enumerate(zip(box.rows(3, 4), tried, strict=False)):
        fill = theme.RAISED if rank else theme.GOLD_PANEL
        play = partial(game.choose, move.cell)
        if clickable and ui.add(Control(f"Hint {rank + 1}", row, play, focusable=False)).hovered:
            fill = theme.HOVERED
        canvas.rect(row, fill, border=None if rank else theme.BEST)
        name, rest = row.inset(10, 0).cut_left(36)
        visits, rest = rest.cut_right(52)
        rate, bar = rest.cut_right(44, 4)
        canvas.text(name_of(move.cell), name, theme.ROW_TITLE)
        colour, ink = (theme.ACCENT, theme.TEXT) if rank else (theme.BEST, theme.GOLD_TEXT)
        widgets.progress(canvas, bar.centred(h=6), move.win_rate, colour)
        canvas.text(f"{move.win_rate:.0%}", rate, theme.STRONG, ink, "right")
        canvas.text(f"{move.visits:,}", visits, theme.CAPTION, theme.FAINT, "right")


def _draw_flat(ui: Ui, column: Column, game: HexController, shown: Demonstration) -> None:
    canvas, mover = ui.canvas, shown.position.to_move
    number, phase = divmod(max(0, game.playback.step - 1), len(PHASES))
    cell, won = name_of(shown.moves[number % len(shown.moves)]), shown.wins[number]
    black_won = won == (mover is Stone.BLACK)
    aside = "Then at full speed" if game.playback.finished else f"Fill {number + 1:,}"
    widgets.heading(canvas, column.take(26).inset(8, 0), "Flat Monte Carlo", aside)
    steps = (
        f"1. Fill: try {cell}, and deal out the rest",
        "2. Test: does north reach south?" + (" Yes" if black_won else " No") * (phase != FILL),
        "3. Tally" + f": {'a win' if won else 'a loss'} for {cell}" * (phase > TEST),
    )
    racing = game.playback.playing and number >= 5
    for index, words in enumerate(steps):
        row = column.take(26, 2)
        canvas.rect(row, theme.PINK_PANEL if index == phase and not racing else None, 6)
        ink = theme.TEXT if index == phase or racing else theme.FAINT
        canvas.text(words, row.inset(8, 0), theme.BODY, ink)
    column.y += 6
    tally = shown.after(number + (phase > TEST))
    _draw_ranking(ui, column.take(3 * 34, 8), game, tally, clickable=False)
    actions.back_to_game(ui, column, game.counsel.toggle_watching)


def _draw_set_up(ui: Ui, column: Column, game: HexController) -> None:
    canvas, position = ui.canvas, game.match.state
    colours = {colour: colour.name.title() for colour in _AIMS}
    widgets.heading(canvas, column.take(24).inset(8, 0), "Stone", "Click, or arrows and Enter")
    brushes, choose = colours | {Stone.EMPTY: "Erase"}, partial(setattr, game, "brush")
    widgets.choice(ui, column.take(30, 6), "Brush", brushes, game.brush, choose)
    widgets.heading(canvas, column.take(24).inset(8, 0), "To move")

    def give_move(colour: Stone) -> None:
        game.set_up(SetUp(to_move=colour))

    widgets.choice(ui, column.take(30, 10), "To move", colours, position.to_move, give_move)
    actions.back_to_game(ui, column, game.toggle_editing, Look.MAIN)


def _draw_buttons(ui: Ui, box: Box, game: HexController) -> None:
    match, counsel = game.match, game.counsel
    watch, beside, (restart, edit, resign) = actions.footer_cells(box)
    review, link = beside.columns(2, 6)
    over = "The game is over" if match.over else None
    tip = "Watch the flat engine judge moves by random fills"
    actions.watch(ui, watch, game.counsel.toggle_watching, counsel.watching, tip, over)
    tip, go = "Graph the win rate, and mark the blunders", counsel.start_review
    why = None if match.length else "No move has been made"
    slim_button(ui, review, "Review", go, icon="chart-line", key="V", tip=tip, disabled=why)
    tip = "Copy a HexWorld link. Ctrl+V opens one"
    actions.small_button(ui, link, "Link", game.copy_link, "link", "Ctrl+C", tip)
    actions.restart(ui, restart, partial(game.go_to_move, 0), match.cursor > 0)
    actions.edit(ui, edit, game.toggle_editing, game.editing, "Set up any position")
    waiting = over or (None if game.acting else "It is not your turn")
    slim_button(ui, resign, "Resign", game.ask_to_resign, icon="flag", disabled=waiting)
