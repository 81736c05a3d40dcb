"""Drawing a heap's step: its sentence, the tree and the array, the heap property, and the quiz."""

from functools import partial

from game.lab.heap.controller import HeapStepper
from game.lab.views.heap import HeapCell, draw_heap, slots_below
from game.lab.views.renderer import NodeColours
from game.shell.views.stepping import draw_sentence, draw_step_bar
from game.ui import theme, widgets
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from solvers.costs import amount
from solvers.lab.heap_steps import StepKind

_MIN_LEVELS = 3
_MAX_LEVELS = 5  # of a deeper heap, a subtree is shown
_ANSWER_KEYS = {
    "Its parent": "Up",
    "Left child": "Left",
    "Right child": "Right",
    "It stays": "Down",
}
_RULE = "Slot i has the children 2i + 1 and 2i + 2."


def draw_stepper(ui: Ui, box: Box, stepper: HeapStepper) -> None:
    """Draw the step on show, with the playback bar or the quiz's controls beneath it."""
    banner, rest = box.cut_top(100, 8)
    bar, rest = rest.cut_bottom(40, 10)
    status, rest = rest.cut_bottom(24, 8)
    _draw_banner(ui, banner, stepper)
    root = _draw_tree_and_array(ui, rest.inset(8, 0), stepper)
    _draw_property(ui, status.inset(8, 0), stepper, root)
    cell, bar = bar.cut_right(128, 12)
    toggle = partial(stepper.set_quiz, not stepper.quizzing)
    label = "End the quiz" if stepper.quizzing else "Quiz me"
    widgets.button(ui, cell.centred(h=34), label, toggle, icon="graduation-cap", key="Q")
    if stepper.quizzing:
        _draw_quiz(ui, bar, stepper)
    else:
        draw_step_bar(ui, bar, stepper.playback)


def draw_preview(ui: Ui, box: Box) -> None:
    """Draw a small heap in the middle of a swap, for the card that opens the playground."""
    plain = NodeColours(theme.FRONTIER_PANEL, theme.FRONTIER, theme.TEXT)
    cells = {
        slot: HeapCell("", str(key), plain, slot in (1, 4), theme.CURRENT if slot == 4 else None)
        for slot, key in enumerate((2, 5, 6, 17, 9, 8))
    }
    draw_heap(ui.canvas, box.centred(h=min(box.h - 8, 170)), cells, _MIN_LEVELS)


def _draw_banner(ui: Ui, box: Box, stepper: HeapStepper) -> None:
    step = stepper.step
    words, fill = step.words, None
    if feedback := stepper.feedback:
        words = feedback.words
        fill = theme.mix(theme.PANEL, theme.GOOD if feedback.is_right else theme.BAD, 0.16)
    elif stepper.is_asking:
        words += " Does it swap next, and with which?"
    draw_sentence(ui.canvas, box, step.operation, words, fill)


def _draw_tree_and_array(ui: Ui, box: Box, stepper: HeapStepper) -> int:
    """Draw the heap, or of a deep one the subtree where the step is. Returns its root's slot."""
    step, items = stepper.step, stepper.items
    levels = min(_MAX_LEVELS, max(_MIN_LEVELS, len(items).bit_length()))
    # The subtree reaches down to the children of the lowest slot that the step is about.
    lowest = max(step.slots, default=0) + 1  # counted from 1, so that halving gives its parent
    depth = min(lowest.bit_length() + 1, len(items).bit_length())
    hidden_levels = max(0, depth - levels)  # above the subtree
    root = (lowest >> (lowest.bit_length() - 1 - hidden_levels)) - 1
    faults = set() if stepper.is_asking else set(stepper.faults)  # they would give the answer away
    joins = step.kind in (StepKind.COMPARE, StepKind.SWAP)
    plain = NodeColours(theme.FRONTIER_PANEL, theme.FRONTIER, theme.TEXT)
    lead = NodeColours(theme.PINK_PANEL, theme.CURRENT, theme.TEXT)
    cells = {}
    for slot in (slot for level in slots_below(root, levels) for slot in level):
        if slot >= len(items):
            break
        item, picked = items[slot], slot in step.slots
        branch = theme.CURRENT if joins and picked and (slot - 1) // 2 in step.slots else None
        colours = lead if step.slots[:1] == (slot,) else plain
        cells[slot] = HeapCell(item.name, amount(item.key), colours, picked, branch, slot in faults)
    boxes = draw_heap(ui.canvas, box, cells, levels, 1.7 if box.h > 330 else 1.4)
    for slot in stepper.answers.values() if stepper.is_asking else ():
        if slot in boxes:
            answer = partial(stepper.answer, slot)
            target = boxes[slot].centred(min(boxes[slot].w, 120))
            ui.add(Control(f"Slot {slot}", target, answer, focusable=False))
    return root


def _draw_property(ui: Ui, box: Box, stepper: HeapStepper, root: int) -> None:
    """Say whether the heap property holds at this step, and which part of the heap is shown."""
    canvas, size = ui.canvas, len(stepper.items)
    note = _RULE
    if root or size.bit_length() > _MAX_LEVELS:
        note = f"Of {size:,} slots, these are {_MAX_LEVELS} levels from slot {root:,} down."
    canvas.text(note, box, theme.PROSE, theme.SOFT, "right")
    if stepper.is_asking or not size:
        return
    words = "The heap property holds: no item is less than its parent."
    icon, ink = "check", theme.GOOD
    if faults := stepper.faults:
        more = f", and at {len(faults) - 1} more" if len(faults) > 1 else ""
        words, icon, ink = f"The heap property is broken at slot {faults[0]}{more}.", "x", theme.BAD
    mark, rest = box.cut_left(20, 6)
    canvas.icon(f"circle-{icon}", mark.centre, ink)
    canvas.text(words, rest, theme.ROW_TITLE, ink)


def _draw_quiz(ui: Ui, box: Box, stepper: HeapStepper) -> None:
    """Draw the score, and the buttons that answer the question or go on to the next."""
    ui.shortcut("PageDown", stepper.go_on)  # a presenter's clicker sends these
    ui.shortcut("PageUp", stepper.go_back)
    score, rest = box.cut_left(190)
    ui.canvas.text(
        f"Quiz: {stepper.right} of {stepper.asked} right", score.inset(8, 0), theme.COUNTER
    )
    if not stepper.is_asking:
        widgets.main_button(ui, rest.cut_left(120)[0].centred(h=34), "Next", stepper.go_on)
        return
    for title, slot in stepper.answers.items():
        cell, rest = rest.cut_left(128, 6)
        key = _ANSWER_KEYS[title]
        answer = partial(stepper.answer, slot)
        widgets.button(ui, cell.centred(h=34), title, answer, icon=f"arrow-{key.lower()}", key=key)
