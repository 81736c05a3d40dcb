"""The race clock: a row of the fastest rival's turns, above a row of the plan's turns."""

from game.ttr.base_controller import AnyTtrController
from game.ttr.match import PlayerColour
from game.ttr.views import art
from game.ttr.views.panels.outlook import draw_paragraph
from game.ttr.views.panels.parts import draw_plan_box, fit_text, hover
from game.ui import theme, widgets
from game.ui.canvas import Canvas
from game.ui.controls import Ui
from game.ui.layout import Box
from game.ui.scroll import Column
from solvers.ttr.advice.race import TURNS_SHOWN, PlannedTurn, Race, TurnKind
from solvers.wording import counted

_ROW = 22
_GAP = 4
_ICONS = {TurnKind.TICKETS: "ticket", TurnKind.STATION: "house", TurnKind.NOTHING: "minus"}
_ABOUT = "The fewest turns in which each could start the last round, if every card suited them:"


def draw_race(
    ui: Ui, column: Column, game: AnyTtrController, race: Race, clock: dict[int, int]
) -> None:
    """Draw the race clock. `clock` has the turns each rival needs to start the last round."""
    canvas = ui.canvas
    seats = game.match.seats
    widgets.heading(canvas, column.take(22).inset(6, 0), "Race", "from the best move on")
    if race.rival is None:
        last = race.turns_assured == 1
        words = "This is your last turn." if last else "No rival can start the last round."
        ui.cover("Race", draw_paragraph(ui, column, words, theme.TEXT, theme.ROW_TITLE))
        if last:
            return
    else:
        rival = seats[race.rival]
        words = f"{rival.name} could start the last round in {counted(race.rival_turns, 'turn')}"
        row = draw_paragraph(
            ui, column, words, theme.BAD if race.short_of_time else theme.TEXT, theme.STRONG
        )
        rivals = (f"{seats[seat].name}: {turns}" for seat, turns in clock.items())
        ui.cover("Race", row, "\n".join([_ABOUT, *rivals]))
    count = min(TURNS_SHOWN, max(len(race.turns), race.turns_assured or 0, 5))

    def cells(player_colour: PlayerColour) -> list[Box]:
        """Start a row with a player's badge, and return a box for each turn in it."""
        chip, rest = column.take(_ROW, _GAP).inset(6, 0).cut_left(32, 6)
        art.draw_player_badge(canvas, chip, player_colour, _ROW)
        return rest.columns(count, _GAP)

    top = column.y
    if race.rival is not None:
        _rival_row(canvas, cells(rival.colour), race, rival.colour)
    own = cells(seats[game.shown_seat or 0].colour)
    for number, (turn, cell) in enumerate(zip(race.turns, own, strict=False), 1):
        _own_turn(ui, cell, number, turn)
    if race.turns_assured and race.turns_assured < count:
        canvas.fill(
            Box(own[race.turns_assured].x - _GAP / 2 - 1, top, 2, column.y - top - _GAP), theme.TEXT
        )
    column.y += 2
    draw_paragraph(ui, column, race.summary())


def _rival_row(canvas: Canvas, cells: list[Box], race: Race, player_colour: PlayerColour) -> None:
    """Draw a bar over the rival's turns, with a flag where they could start the last round."""
    fill, ink = art.PLAYER_COLOURS[player_colour], art.ink_on_player_colour(player_colour)
    bar = cells[0]._replace(w=cells[: race.rival_turns][-1].right - cells[0].x)
    canvas.rect(bar, fill, 5, theme.mix(fill, theme.TEXT, 0.25))
    if race.rival_turns > len(cells):
        canvas.text(f"{race.rival_turns} turns or more", bar, theme.SECTION, ink, "centre")
        return
    for cell in cells[1 : race.rival_turns]:
        canvas.fill(Box(cell.x - _GAP / 2 - 1, cell.y, 2, cell.h), theme.PANEL)
    canvas.icon("flag", cells[race.rival_turns - 1].centre, ink, 13)
    turns_assured = race.turns_assured or 0
    if race.rival_turns < turns_assured <= len(cells):
        fit_text(canvas, "last", cells[turns_assured - 1], theme.TINY, theme.SOFT, "centre")
    if turns_assured < len(cells):
        beyond = (
            cells[turns_assured]._replace(w=cells[-1].right - cells[turns_assured].x).cut_left(4)[1]
        )
        fit_text(canvas, "at risk", beyond, theme.TINY, theme.FAINT)


def _own_turn(ui: Ui, cell: Box, number: int, turn: PlannedTurn) -> None:
    """Draw one turn of the plan: its number if it is a claim, or else what it is spent on."""
    canvas = ui.canvas
    tip = f"Turn {number}: {turn.kind.lower()} {turn.route or ''}".strip()
    if ui.cover(f"Turn {number}", cell, tip).hovered:
        hover(ui).route = turn.route
    if turn.route:
        draw_plan_box(canvas, cell, turn.essential)
        canvas.text(str(number), cell, theme.CAPTION_BOLD, art.INK, "centre")
        return
    canvas.rect(cell, theme.SELECTED, 5)
    if turn.kind is TurnKind.DRAW:
        fit_text(canvas, "Draw", cell.inset(2, 0), theme.SECTION, theme.TEXT, "centre")
    else:
        canvas.icon(_ICONS[turn.kind], cell.centre, theme.TEXT, 14)
