"""The list of lessons and puzzles, with what has been solved."""

from functools import partial

from game.hex.course.controller import Course, NumberedExercise, numbered_exercises
from game.levels.progress_store import RESULTS
from game.levels.views.course_list import draw_card, draw_key, draw_result, grid
from game.ui import theme, widgets
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from game.ui.scroll import scrolling
from solvers.hex.course.exercises import Unit

_LESSONS_ACROSS, _PUZZLES_ACROSS = 5, 18


def draw_contents(ui: Ui, box: Box, course: Course) -> None:
    """Draw a card for every lesson and puzzle, marking what is solved and what comes next."""
    canvas = ui.canvas
    waiting = course.unsolved(*course.lessons, *course.grades)
    next_up = waiting[0] if waiting else None
    if next_up:
        ui.shortcut("Enter", partial(course.open, next_up))
    with scrolling(ui, box.inset(12, 0), "Course") as column:
        widgets.heading(canvas, column.take(34).moved(4, 3), "Lessons")
        cells = grid(column, len(course.lessons), _LESSONS_ACROSS, 98)
        for number, (lesson, cell) in enumerate(zip(course.lessons, cells, strict=False), 1):
            _draw_lesson(ui, cell, course, lesson, number, next_up)
        for grade in course.grades:
            head = column.take(34).moved(4, 3)
            widgets.heading(canvas, head, f"{grade.title} puzzles")
            canvas.text(grade.about, head.cut_left(130)[1], theme.CAPTION, theme.SOFT)
            cells = grid(column, len(grade.exercises), _PUZZLES_ACROSS, 48)
            for item, cell in zip(numbered_exercises(grade), cells, strict=False):
                _draw_puzzle(ui, cell, course, item, next_up)
        draw_key(canvas, column)


def _draw_lesson(
    ui: Ui, box: Box, course: Course, lesson: Unit, number: int, next_up: NumberedExercise | None
) -> None:
    canvas = ui.canvas
    items = numbered_exercises(lesson)
    first = (course.unsolved(lesson) or items)[0]
    draw_card(ui, Control(lesson.title, box, partial(course.open, first)), next_up in items)
    title, rest = box.inset(12, 8).cut_top(22, 2)
    marks, about = rest.cut_bottom(20)
    canvas.text(f"{number}. {lesson.title}", title, theme.ROW_TITLE)
    canvas.paragraph(lesson.about, about, theme.CAPTION, theme.SOFT)
    for index, item in enumerate(items):
        centre = marks.x + 8 + 22 * index, marks.centre[1]
        if not (best := course.progress.best(item.exercise.key)):
            canvas.circle(centre, 6.5, None, theme.DISABLED, 1.5)
        else:
            draw_result(canvas, centre, best.aid)
    if next_up in items:
        canvas.text("Next", marks, theme.CAPTION, theme.GOLD_TEXT, "right")


def _draw_puzzle(
    ui: Ui, box: Box, course: Course, item: NumberedExercise, next_up: NumberedExercise | None
) -> None:
    canvas = ui.canvas
    size = item.exercise.size
    best = course.progress.best(item.exercise.key)
    result = best.aid if best else None
    tip = RESULTS[result] if result else ""
    draw_card(ui, Control(item.title, box, partial(course.open, item), tip=tip), item == next_up)
    number, mark = box.inset(0, 6).rows(2)
    canvas.text(str(item.number), number, theme.ROW_TITLE, theme.TEXT, "centre")
    draw_result(canvas, mark.centre, result)
    canvas.text("" if result else f"{size} × {size}", mark, theme.TINY, theme.FAINT, "centre")
