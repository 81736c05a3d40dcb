"""The side panel: the players, what can be done now, the advice, and the moves."""

from functools import partial

from game.hex.controller import HexController
from game.hex.jobs import PHASES, SLOW_FILLS, TALLY, TEST, findings_of
from game.hex.portraits import PORTRAITS
from game.hex.views import advice, moves, players, study
from game.hex.views.plot import draw_graph
from game.hex.winner.controller import WhoHasWon
from game.players.views.rating import draw_rating_report
from game.shell.views import actions
from game.shell.views.score import draw_result
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.layout import Box
from game.ui.scroll import Column
from game.ui.widgets import ButtonStyle, slim_button
from solvers.hex import SetUp, Stone, Swap, name_of
from solvers.hex.flat import RecordedFills


def draw_panel(ui: Ui, box: Box, game: HexController) -> None:
    jobs = game.jobs
    match = game.match
    widgets.panel(ui.canvas, box)
    buttons, room = box.inset(theme.GUTTER).cut_bottom(actions.FOOTER, theme.GUTTER)
    column = Column(room.x, room.y, room.w)
    if game.studying and not game.editing and not jobs.watching:
        study.draw_study(ui, room, game)
        _draw_buttons(ui, buttons, game)
        return
    if not game.studying:
        players.draw_players(ui, column.take(54, 8).columns(2, 6), game)
    if game.editing:
        _draw_set_up(ui, column, game)
    elif jobs.flat.answer:
        _draw_flat(ui, column, game, jobs.flat.answer)
    elif work := jobs.flat.work:
        widgets.working(ui, column.take(36, 8).inset(8, 0), *work)
    elif victor := match.state.victor:
        won = not match.player(victor).bot
        again = "New game", game.new_game
        draw_result(ui, column, "trophy" if won else "flag", game.result_words, again, won)
        if report := game.rating_report:
            against = game.new_game_against
            column.y += draw_rating_report(ui, column.take(0), report, PORTRAITS, against) + 8
    else:
        _draw_turn(ui, column, game)
    if findings_of(match.line[0]).value and room.bottom - column.y > 200:
        draw_graph(ui, column.take(116 if room.h > 700 else 96), game)
    moves.draw_moves(ui, room.cut_top(min(column.y - room.y, room.h - 28))[1], game)
    _draw_buttons(ui, buttons, game)


def _draw_turn(ui: Ui, column: Column, game: HexController) -> None:
    """Draw what the current turn offers: the swap, an offer to resign, and the hint."""
    jobs = game.jobs
    position = game.match.state
    if not game.acting and not game.match.at_end:
        row = column.take(theme.BUTTON, 8)
        widgets.button(ui, row, "Let the computer play from here", game.ask_bot, icon="play")
    if game.acting and game.match.may_swap and position.swappable:
        row = column.take(theme.BUTTON, 8)
        swap = partial(game.play, Swap(position.to_move))
        tip = "Take the first stone as your own, mirrored across the long diagonal"
        widgets.button(ui, row, "Swap", swap, icon="repeat-2", key="S", tip=tip)
    if game.resigning:
        _draw_offer(ui, column, game, game.resigning)
    if not jobs.hinting:
        tip = "Show the best move, its reason and the other candidates"
        row = column.take(theme.BUTTON, 8)
        actions.show_hints(ui, row, jobs.toggle_hints, tip, disabled=game.match.help_objection)
        return
    close, head = column.take(24).cut_right(26)
    widgets.heading(ui.canvas, head.inset(8, 0), "Hint", "Point to look ahead")
    actions.hide_hints(ui, close, jobs.toggle_hints)
    if (analysis := jobs.analysis) and analysis.moves:
        advice.draw_best(ui, column, game, analysis)
        advice.draw_candidates(ui, column, game, analysis)
        return
    box = column.take(313)  # as tall as the advice, so that the moves keep their place
    if work := jobs.hint.work:
        widgets.working(ui, box.centred(h=36).inset(8, 0), *work)
    elif not jobs.hint.failure:
        ui.canvas.text("Hints return on your turn.", box, theme.BODY, theme.FAINT, "centre")


def _draw_offer(ui: Ui, column: Column, game: HexController, loser: Stone) -> None:
    """Draw the computer's offer to resign, with buttons to accept it or play on."""
    words = (
        f"{game.match.player(loser).name} offers to resign: it is proved that you can force a win."
    )
    height = ui.canvas.height_of(words, theme.BODY, column.w - 24)
    card = column.take(height + 58, 8)
    ui.canvas.rect(card, theme.GOLD_PANEL, border=theme.BEST)
    buttons, room = card.inset(12, 10).cut_bottom(32, 6)
    ui.canvas.paragraph(words, room, theme.BODY, theme.TEXT)
    accept, decline = buttons.columns(2, 6)
    slim_button(ui, accept, "Accept", partial(game.answer_offer, True), icon="trophy", key="Y")
    tip = "Finish the game on the board. Making a move does the same"
    slim_button(ui, decline, "Play on", partial(game.answer_offer, False), tip=tip)


def _draw_flat(ui: Ui, column: Column, game: HexController, recording: RecordedFills) -> None:
    """Draw Watch's panel: the three steps of the current fill, and the best moves so far."""
    canvas = ui.canvas
    mover = recording.position.to_move
    number, phase = divmod(max(0, game.playback.step - 1), len(PHASES))
    cell = name_of(recording.moves[number % len(recording.moves)])
    won = recording.wins[number]
    black_won = won == (mover is Stone.BLACK)
    aside = "Then at full speed" if game.playback.finished else f"Fill {number + 1:,}"
    widgets.heading(canvas, column.take(26).inset(8, 0), "Flat Monte Carlo", aside)
    steps = [
        f"1. Fill: try {cell}, and deal out the rest",
        "2. Test: does north reach south?",
        "3. Tally",
    ]
    if phase >= TEST:
        steps[TEST] += " Yes" if black_won else " No"
    if phase == TALLY:
        steps[TALLY] += f": {'a win' if won else 'a loss'} for {cell}"
    racing = game.playback.playing and number >= SLOW_FILLS
    for index, words in enumerate(steps):
        row = column.take(26, 2)
        canvas.rect(row, theme.PINK_PANEL if index == phase and not racing else None, 6)
        ink = theme.TEXT if index == phase or racing else theme.FAINT
        canvas.text(words, row.inset(8, 0), theme.BODY, ink)
    ask = partial(game.host.ask, WhoHasWon(recording.fill(number)))
    tip = "Step through this fill’s test, by union-find or by a path search"
    slim_button(ui, column.take(30, 6), "Who has won it?", ask, icon="network", key="U", tip=tip)
    tally = recording.after(number + 1 if phase == TALLY else number)
    advice.draw_candidates(ui, column, game, tally, clickable=False)
    actions.back_to_game(ui, column, game.jobs.toggle_watching)


def _draw_set_up(ui: Ui, column: Column, game: HexController) -> None:
    """Draw the editor's panel, which chooses the stone to place and the side to move."""
    canvas = ui.canvas
    position = game.match.state
    colours = {colour: colour.name.title() for colour in (Stone.BLACK, Stone.WHITE)}
    widgets.heading(canvas, column.take(24).inset(8, 0), "Stone", "Click, or arrows and Enter")
    brushes = colours | {Stone.EMPTY: "Erase"}
    choose = partial(setattr, game, "brush")
    widgets.choice(ui, column.take(30, 6), "Brush", brushes, game.brush, choose)
    widgets.heading(canvas, column.take(24).inset(8, 0), "To move")

    def give_move(colour: Stone) -> None:
        game.set_up(SetUp(to_move=colour))

    widgets.choice(ui, column.take(30, 10), "To move", colours, position.to_move, give_move)
    actions.back_to_game(ui, column, game.toggle_editing, ButtonStyle.MAIN)


def _draw_buttons(ui: Ui, box: Box, game: HexController) -> None:
    """Draw the buttons at the foot of the panel, from Watch to Resign."""
    match = game.match
    jobs = game.jobs
    watch, beside, (restart, edit, resign) = actions.footer_cells(box)
    link, beside = beside.cut_right(32, 6)
    mode, review = beside.columns(2, 6)
    off = match.help_objection
    look = ButtonStyle.ON if game.studying else ButtonStyle.PLAIN
    tip = "Back to playing" if game.studying else "Analyse, branch and comment"
    slim_button(ui, mode, "Study", game.toggle_studying, look=look, key="A", tip=tip, disabled=off)
    over = "The game is over" if match.over else None
    tip = "Watch the computer judge moves by playing random games"
    actions.watch(ui, watch, game.toggle_watching, jobs.watching, tip, over or off)
    tip = "Go through the game with the coach"
    why = off if match.length else "No move has been made"
    slim_button(ui, review, "Review", game.review, key="V", tip=tip, disabled=why)
    tip = "Copy a HexWorld link. Ctrl+V opens one"
    slim_button(ui, link, "", game.copy_link, icon="link", key="Ctrl+C", tip=tip, name="Link")
    actions.restart(ui, restart, partial(game.go_to_move, 0), match.cursor > 0)
    actions.edit(ui, edit, game.toggle_editing, game.editing, "Set up any position")
    waiting = over or (None if game.acting else "It is not your turn")
    slim_button(ui, resign, "Resign", game.ask_to_resign, icon="flag", disabled=waiting)
