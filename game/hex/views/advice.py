"""The best move with its reason, and the candidates."""

from functools import partial

from game.hex.controller import HexController, Overlay
from game.ui import theme, widgets
from game.ui.controls import Action, Control, Ui
from game.ui.scroll import Column
from solvers.hex import Analysis, Place, Swap, name_of
from solvers.hex.analysis import MAX_CANDIDATES
from solvers.hex.swap_map import opening_on
from solvers.wording import percent

ROW = 27
_TITLE, _REASON = theme.TextStyle("InterDisplay-Bold", 27), theme.TextStyle("Inter-Regular", 16)


def draw_best(ui: Ui, column: Column, game: HexController, analysis: Analysis) -> None:
    """Draw the card with the best move, its win rate, its reason and a button to play it."""
    canvas = ui.canvas
    position = game.match.state
    best = analysis.moves[0].cell
    reason = game.jobs.reason(analysis)
    title, words, _ = reason
    if any(reason.markup.areas) and game.options.overlay is Overlay.PLAIN:
        words += " The cells at stake are tinted."
    rate = analysis.win_rate
    proved = bool(analysis.proven)
    label = f"Play {name_of(best)}"
    action: Action = partial(game.play, Place(position.to_move, best))
    if game.jobs.advises_swap:
        label = "Swap"
        action = partial(game.play, Swap(position.to_move))
        rate = opening_on(position).chance
        proved = opening_on(position).proved
    style = _REASON if column.w > 320 else theme.PROSE
    # Room for three lines, so that the button keeps still as the reason changes.
    height = max(3 * style.line_height, canvas.height_of(words, style, column.w - 24))
    card = column.take(height + 116, 6)
    canvas.rect(card, theme.GOLD_PANEL, border=theme.BEST)
    head, rest = card.inset(12, 10).cut_top(18, 2)
    kind = "QUICK HINT" if analysis is game.jobs.quick else "BEST MOVE"
    canvas.text(kind, head, theme.SECTION, theme.GOLD_TEXT)
    chance = f"{percent(rate)} for {position.to_move.name.title()}"
    canvas.text(f"{chance}, proved" if proved else chance, head, theme.STRONG, align="right")
    head, rest = rest.cut_top(34, 2)
    canvas.text(title, head, _TITLE)
    canvas.paragraph(words, rest, style, theme.TEXT)
    watching = None if game.acting else "The computer holds this side"
    play = rest.cut_bottom(34)[0]
    widgets.main_button(ui, play, label, action, key="P", name="Play hint", disabled=watching)


def draw_candidates(
    ui: Ui, column: Column, game: HexController, analysis: Analysis, clickable: bool = True
) -> None:
    """Draw the list of the best few moves, each with its win rate and its visits."""
    canvas = ui.canvas
    match = game.match
    aside = f"{match.state.to_move.name.title()} wins · times tried"
    widgets.heading(canvas, column.take(22).inset(8, 0), "Candidates", aside)
    following = None if match.at_end else match.line[match.cursor + 1].move
    tried = (
        move for rank, move in enumerate(analysis.moves) if move.visits or move.line or not rank
    )
    rows = column.take(MAX_CANDIDATES * ROW, 4).rows(MAX_CANDIDATES)
    for rank, (row, move) in enumerate(zip(rows, tried, strict=False)):
        control = Control(f"Hint {rank + 1}", row, partial(game.choose, move.cell), focusable=False)
        canvas.rect(row, theme.HOVERED if clickable and ui.add(control).hovered else None, 6)
        name, rest = row.inset(8, 0).cut_left(76)
        visits, rest = rest.cut_right(60)
        rate, bar = rest.cut_right(44, 4)
        colour, ink = (theme.ACCENT, theme.TEXT) if rank else (theme.BEST, theme.GOLD_TEXT)
        used = canvas.text(name_of(move.cell), name, theme.ROW_TITLE, ink)
        if isinstance(following, Place) and following.cell == move.cell:
            canvas.text("played", name.cut_left(used + 6)[1], theme.CAPTION, theme.SOFT)
        if analysis.is_reliable(move):
            widgets.progress(canvas, bar.centred(h=6), move.win_rate, colour)
            canvas.text(percent(move.win_rate), rate, theme.STRONG, ink, "right")
        else:
            canvas.text("tried too seldom to say", rest, theme.CAPTION, theme.FAINT, "right")
        canvas.text(
            f"{move.visits:,}" if move.visits else "–", visits, theme.CAPTION, theme.FAINT, "right"
        )


def pointed_rank(ui: Ui) -> int | None:
    """Return the rank, from 0, of the candidate whose row is under the pointer, if any."""
    names = [f"Hint {rank + 1}" for rank in range(MAX_CANDIDATES)]
    return names.index(ui.hovered.name) if ui.hovered and ui.hovered.name in names else None
