"""The sentence above the board, and the notes beneath it."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from game.lab.controller import LabController
from game.lab.views.stage import bold, look_of
from game.ui import theme, widgets
from game.ui.canvas import Canvas
from game.ui.controls import Action, Ui
from game.ui.field import Field, text_field
from game.ui.layout import Box
from game.ui.theme import Colour, Type
from solvers.lab.words import Words

_COST = "Cost"


class Note(NamedTuple):
    title: str
    words: str
    colour: Colour
    buttons: Sequence[tuple[str, str, Action]] = ()  # a label, its key and its action


def draw_sentence(ui: Ui, box: Box, game: LabController[Any], words: Words, size: float) -> None:
    canvas, quiz, moment = ui.canvas, game.quiz, game.moment
    fill = theme.GOLD_PANEL
    if quiz and quiz.verdict:
        fill = theme.mix(theme.PANEL, theme.GOOD if quiz.was_right else theme.BAD, 0.16)
    canvas.rect(box, fill, theme.PANEL_RADIUS)
    rest = box.inset(18, 8)
    if quiz and not ui.bare:
        rest = _draw_answering(ui, rest, game)
    if moment and words.node is not None and len(name := moment.record.name(words.node)) <= 4:
        badge, rest = rest.cut_left(54 * size, 16)
        look = look_of(moment.standing(words.node), words.node == moment.upcoming)
        canvas.circle(badge.centre, badge.w / 2, look.fill, look.ring, 2)
        canvas.text(name, badge, bold((24 if len(name) < 3 else 16) * size), look.ink, "centre")
    head, detail = _fitting(canvas, words, rest, size)
    heights = [
        canvas.height_of(text, style, rest.w) * bool(text)
        for text, style in zip(words[:2], (head, detail), strict=True)
    ]
    top, bottom = rest.centred(h=sum(heights)).cut_top(heights[0])
    with canvas.clipped(box):
        canvas.paragraph(words.headline, top, head, theme.TEXT)
        canvas.paragraph(words.detail, bottom, detail, theme.SOFT)


def _fitting(canvas: Canvas, words: Words, box: Box, size: float) -> tuple[Type, Type]:
    """The largest type at which all of it fits."""
    for head, detail in ((29, 18), (26, 17), (23, 16), (20, 15), (17, 13), (14, 12)):
        styles = (
            Type("InterDisplay-Bold", round(head * size)),
            Type("Inter-Regular", round(detail * size)),
        )
        pairs = zip(words[:2], styles, strict=True)
        if sum(canvas.height_of(text, style, box.w) for text, style in pairs if text) <= box.h:
            break
    return styles


def _draw_answering(ui: Ui, box: Box, game: LabController[Any]) -> Box:
    """The quiz's field or button. Returns the room that is left."""
    quiz = game.quiz
    if not quiz or quiz.wants_node:
        return box
    cell, box = box.cut_right(96, 12)
    cell = cell.centred(h=theme.BUTTON)
    if not quiz.wants_cost:
        label, go = (
            ("Next", quiz.go_on) if quiz.question else ("Done", partial(game.set_quiz, False))
        )
        if ui.focus != label:
            ui.focus = None  # or Enter would go to the node that was just chosen
        widgets.main_button(ui, cell, label, go)
        return box
    asked, field = ui.memory.get(_COST, (None, None))
    if asked is not quiz.question:
        ui.memory[_COST] = quiz.question, (field := Field(longest=20))
        ui.focus_on(_COST)
    widgets.main_button(ui, cell, "Check", lambda: game.answer(field.text))
    entry, box = box.cut_right(90, 12)
    text_field(ui, entry.centred(h=theme.BUTTON).moved(4, 0), _COST, field, "g = ?")
    return box


def draw_note(ui: Ui, box: Box, note: Note, size: float) -> Box:
    """Draw it at the top of the box, and return what is left."""
    canvas, style = ui.canvas, Type("Inter-Regular", round(15 * size))
    widths = [widgets.button_width(canvas, label) for label, _, _ in note.buttons]
    room = box.w - 36 - sum(widths) - 6 * len(widths)
    title = bold(13 * size)
    strip, box = box.cut_top(canvas.height_of(note.words, style, room) + title.line_height + 16, 6)
    canvas.rect(strip, theme.mix(theme.PANEL, note.colour, 0.12), theme.RADIUS + 2)
    rest = strip.inset(14, 8)
    for (label, key, action), width in reversed(list(zip(note.buttons, widths, strict=True))):
        cell, rest = rest.cut_right(width, 6)
        widgets.button(
            ui, cell.centred(h=32), label, action, key=key, name=f"{label}: {note.title}"
        )
    head, body = rest._replace(w=room).cut_top(title.line_height)
    canvas.text(note.title, head, title, note.colour)
    canvas.paragraph(note.words, body, style, theme.TEXT)
    return box


def notes_of(game: LabController[Any]) -> list[Note]:
    """What the lab has to say of a trace, and of the heuristic if it is asked."""
    notes, audit = [], game.jobs.audit
    if game.match.trace is not None and game.records and not game.quiz:
        for finding, colour in ((audit.answer, theme.BAD), (game.difference, theme.ACCENT)):
            if finding:
                go = "Go there", "", partial(game.jump, finding.step, 0)
                notes.append(Note(finding.title, finding.words, colour, [go]))
        if audit.done and not audit.answer:
            words = "Every step is legal, and every cost adds up."
            same = " It expands the same nodes as its rival, in the same order."
            notes.insert(
                0, Note("No fault", words + same * (game.racing and not notes), theme.GOOD)
            )
        notes = [
            note._replace(
                buttons=[*note.buttons, ("Close", "", partial(game.dismissed.add, note.title))]
            )
            for note in notes
            if note.title not in game.dismissed
        ]
    if game.doubting and (verdict := game.heuristic_verdict):
        close = "Close", "", partial(setattr, game, "doubting", False)
        colour = theme.GOOD if verdict.good else theme.BAD
        notes.append(Note(verdict.title, verdict.words, colour, [close]))
    return notes
