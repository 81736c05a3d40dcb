"""The explanation above the lab's board, and the callouts beneath it."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from game.lab.controller import AnyLabController
from game.lab.views.renderer import bold, colours_of
from game.ui import theme, widgets
from game.ui.controls import Action, Ui
from game.ui.layout import Box
from game.ui.text_field import TextField, text_field
from game.ui.theme import Colour, TextStyle
from solvers.lab.explanations import Explanation
from solvers.search.problem import Id

_COST_FIELD = "Cost"
_MAX_BADGE_NAME = 4  # characters of a node's name that fit in its disc
# The sizes of a headline and its detail, which are tried in turn until the text fits
_TEXT_SIZES = (29, 18), (26, 17), (23, 16), (20, 15), (17, 13), (14, 12)

CalloutButton = tuple[str, str, Action]  # a label, a key and an action


class Callout(NamedTuple):
    """A coloured strip of text above the board, such as a page of a guide or a trace's fault."""

    title: str
    words: str
    colour: Colour
    buttons: Sequence[CalloutButton] = ()


def draw_explanation(
    ui: Ui, box: Box, game: AnyLabController, explanation: Explanation, size: float
) -> None:
    """Draw the text above the board, with the node that it is about and the quiz's controls."""
    canvas, quiz, moment = ui.canvas, game.quiz, game.moment
    fill = theme.GOLD_PANEL
    if quiz and quiz.feedback:
        fill = theme.mix(theme.PANEL, theme.GOOD if quiz.was_right else theme.BAD, 0.16)
    canvas.rect(box, fill, theme.PANEL_RADIUS)
    rest = box.inset(18, 8)
    if quiz and not ui.hide_buttons:
        rest = _draw_quiz_controls(ui, rest, game)
    node = explanation.node
    if moment and node is not None and len(moment.trace.name(node)) <= _MAX_BADGE_NAME:
        name = moment.trace.name(node)
        badge, rest = rest.cut_left(54 * size, 16)
        colours = colours_of(moment.status_of(node), node == moment.upcoming)
        canvas.circle(badge.centre, badge.w / 2, colours.fill, colours.ring, 2)
        canvas.text(name, badge, bold((24 if len(name) < 3 else 16) * size), colours.ink, "centre")

    def height_of(text: str, style: TextStyle) -> float:
        return canvas.height_of(text, style, rest.w) if text else 0

    for headline_size, detail_size in _TEXT_SIZES:
        headline_style = TextStyle("InterDisplay-Bold", round(headline_size * size))
        detail_style = TextStyle("Inter-Regular", round(detail_size * size))
        headline_height = height_of(explanation.headline, headline_style)
        height = headline_height + height_of(explanation.detail, detail_style)
        if height <= rest.h:
            break
    top, bottom = rest.centred(h=height).cut_top(headline_height)
    with canvas.clipped(box):
        canvas.paragraph(explanation.headline, top, headline_style, theme.TEXT)
        canvas.paragraph(explanation.detail, bottom, detail_style, theme.SOFT)


def _draw_quiz_controls(ui: Ui, box: Box, game: AnyLabController) -> Box:
    """Draw the quiz's field for a cost, or its button to go on. Returns the room that is left."""
    quiz = game.quiz
    if not quiz or quiz.wants_node:
        return box
    cell, box = box.cut_right(96, 12)
    cell = cell.centred(h=theme.BUTTON)
    if not quiz.wants_cost:
        label = "Next" if quiz.question else "Done"
        go_on = quiz.next_question if quiz.question else partial(game.set_quiz, False)
        if ui.focus != label:
            ui.focus = None  # or Enter would go to the node that was just chosen
        widgets.main_button(ui, cell, label, go_on)
        return box
    asked, field = ui.memory.get(_COST_FIELD, (None, None))
    if asked is not quiz.question:
        field = TextField(longest=20)
        ui.memory[_COST_FIELD] = quiz.question, field
        ui.focus_on(_COST_FIELD)
    widgets.main_button(ui, cell, "Check", lambda: game.answer_cost(field.text))
    entry, box = box.cut_right(90, 12)
    text_field(ui, entry.centred(h=theme.BUTTON).moved(4, 0), _COST_FIELD, field, "g = ?")
    return box


def draw_callout(ui: Ui, box: Box, callout: Callout, size: float) -> Box:
    """Draw a callout at the top of a box, and return the room that is left beneath it."""
    canvas = ui.canvas
    title_style = bold(13 * size)
    style = TextStyle("Inter-Regular", round(15 * size))
    widths = [widgets.button_width(canvas, label) for label, _, _ in callout.buttons]
    text_width = box.w - 36 - sum(widths) - 6 * len(widths)
    height = canvas.height_of(callout.words, style, text_width) + title_style.line_height + 16
    strip, box = box.cut_top(height, 6)
    canvas.rect(strip, theme.mix(theme.PANEL, callout.colour, 0.12), theme.RADIUS + 2)
    rest = strip.inset(14, 8)
    for (label, key, action), width in reversed(list(zip(callout.buttons, widths, strict=True))):
        cell, rest = rest.cut_right(width, 6)
        name = f"{label}: {callout.title}"
        widgets.button(ui, cell.centred(h=32), label, action, key=key, name=name)
    head, body = rest._replace(w=text_width).cut_top(title_style.line_height)
    canvas.text(callout.title, head, title_style, callout.colour)
    canvas.paragraph(callout.words, body, style, theme.TEXT)
    return box


def callouts_of(game: AnyLabController) -> list[Callout]:
    """List the callouts to show: those on an opened trace, and the heuristic's check if asked."""
    callouts = []
    if game.match.trace is not None and game.traces and not game.quiz:
        for callout in _callouts_on_trace(game):
            if callout.title not in game.dismissed:
                dismiss = "Close", "", partial(game.dismissed.add, callout.title)
                callouts.append(callout._replace(buttons=[*callout.buttons, dismiss]))
    if game.shows_heuristic_check and (check := game.heuristic_check):
        close = "Close", "", partial(setattr, game, "shows_heuristic_check", False)
        colour = theme.GOOD if check.good else theme.BAD
        callouts.append(Callout(check.title, check.words, colour, [close]))
    return callouts


def _callouts_on_trace(game: AnyLabController) -> list[Callout]:
    """List the verdict on an opened trace, and where it differs from the lab's search."""

    def go_to(step: int | None, witness: Id | None = None) -> list[CalloutButton]:
        return [] if step is None else [("Go there", "", partial(game.show_finding, step, witness))]

    audit, difference = game.jobs.audit.answer, game.difference
    callouts = []
    if audit:
        words = " ".join([audit.words, *audit.unchecked])
        colour = theme.GOOD if audit.is_judged and audit.step is None else theme.ACCENT
        if audit.fault:
            colour = theme.BAD
            words = f"Step {audit.fault.step:,}: {words}"
        elif game.racing and not difference:
            words += " It expands the same nodes as the search beside it, in the same order."
        callouts.append(Callout(audit.title, words, colour, go_to(audit.step, audit.witness)))
    if difference and not (audit and audit.fault):  # a fault matters more, and room is short
        title, words, step = difference
        callouts.append(Callout(title, words, theme.ACCENT, go_to(step)))
    return callouts
