"""The scenes of the heap to play with and of a student's, and the dialog for a search's heap."""

from collections.abc import Callable
from functools import partial

from game.lab.controller import StepHeap
from game.lab.heap.controller import HeapPlayground, HeapStepper
from game.lab.heap.view import draw_stepper
from game.lab.match import HeapTraceMatch
from game.shell.dialogs.dialog import Dialog
from game.shell.dialogs.waiting import JobDialog
from game.shell.job import Job
from game.shell.scene import App, Game, Scene
from game.shell.sounds import Sound
from game.shell.window.topbar import top_bar
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.layout import Box
from game.ui.text_field import TextField, text_field
from solvers.jobs import finish
from solvers.lab.heap_steps import Recording, recording_heap
from solvers.wording import sentence

_KEYS_FIELD = "Keys"
_FIRST_KEYS = "4 9 6 17 12 8 21"
_QUICK_ROWS = 500  # up to this row of a trace, its heap is filled again without the worker
_HEAP_RULES = {
    "A binary heap": (
        "It is an array that is read as a tree: slot i has the children 2i + 1 and 2i + 2. The "
        "heap property is that no item is less than its parent, so the least is at the root."
    ),
    "Adding and removing": (
        "A new key goes at the end, and swaps with its parent for as long as it is the lesser. To "
        "remove the least, the last item takes the root, and swaps with its lesser child for as "
        "long as that child is less than it."
    ),
}
_RULES = _HEAP_RULES | {
    "Your own array": (
        "As array puts the keys that you type in the slots just as they are. Test then checks the "
        "heap property slot by slot, and Heapify makes it hold."
    ),
    "The quiz": "It stops before each comparison, and asks where the item goes next.",
}
_TRACE_RULES = _HEAP_RULES | {
    "A program’s trace": (
        "It opens at the first array that the program got wrong. Step back for the arrays before "
        "that, and forward to see a correct heap carry out the same operation."
    ),
}
_STEP_KEYS = {
    ", and .": "Step back, forward",
    "PageUp, PageDown": "The same, for a clicker",
    "Space": "Play or pause",
    "Q, arrows": "Quiz me, answer",
}
_KEYS = {
    "0 to 9, Enter": "Type keys, add them",
    "A, R": "Add a random key, remove",
    "Y, T, H": "As array, test, heapify",
} | _STEP_KEYS


class HeapScene(Scene):
    """The heap to play with. It is not saved."""

    def __init__(self, app: App, game: Game) -> None:
        super().__init__(app)
        self.game = game.with_screens(rules=_RULES, keys=_KEYS)
        self.playground = HeapPlayground(self._refuse, app.next_seed())
        self.playground.arrange(_FIRST_KEYS)
        self._field = TextField()

    def update(self, seconds: float) -> None:
        if self.playground.playback.advance(seconds):
            self.app.ui.animate()

    def draw(self, ui: Ui) -> None:
        room = top_bar(ui, self.app, self.game, "A heap to play with", None, [], in_match=False)
        bar, room = room.cut_top(52, theme.GUTTER)
        widgets.panel(ui.canvas, bar)
        if self.playground.quizzing:
            words = "The quiz adds and removes keys of its own."
            ui.canvas.text(words, bar.inset(16, 0), theme.BODY, theme.SOFT)
        else:
            self._draw_operations(ui, bar.inset(10, 9))
        widgets.panel(ui.canvas, room)
        draw_stepper(ui, room.inset(8), self.playground)

    def _draw_operations(self, ui: Ui, box: Box) -> None:
        """Draw the field for keys, and a button for each thing that the heap can do."""
        heap = self.playground
        cell, box = box.cut_left(250, 6)
        text_field(ui, cell, _KEYS_FIELD, self._field, "Keys, such as 5 13 2")
        for digit in "0123456789-":
            ui.shortcut(digit, partial(self._start_typing, ui, digit))
        if ui.focus == _KEYS_FIELD:
            ui.shortcut("Esc", partial(setattr, ui, "focus", None))
        add, arrange = (partial(self._use_keys, ui, each) for each in (heap.add, heap.arrange))
        random = "" if self._field.text.strip() else " random"
        buttons = (
            ("Add", "plus", "A", add, f"Add{random} keys", heap.why_not_add),
            ("Remove the least", "minus", "R", heap.remove, "", heap.why_not_remove),
            ("As array", "list", "Y", arrange, f"Fill the array with{random} keys, unsorted", None),
            ("Test", "check", "T", heap.test, "Test the heap property", heap.why_not_test),
            ("Heapify", "network", "H", heap.heapify, "Make the array a heap", heap.why_not_test),
            ("Clear", "trash", "Delete", heap.clear, "Empty the heap", heap.why_not_test),
        )
        for label, icon, key, action, tip, why_not in buttons:
            cell, box = box.cut_left(widgets.button_width(ui.canvas, label, True), 6)
            widgets.button(ui, cell, label, action, icon=icon, key=key, tip=tip, disabled=why_not)
        ui.shortcut("Enter", partial(self._refuse, heap.why_not_add) if heap.why_not_add else add)

    def _start_typing(self, ui: Ui, character: str) -> None:
        self._field = TextField(character, caret=1, selected=False)
        ui.focus_on(_KEYS_FIELD)

    def _use_keys(self, ui: Ui, use: Callable[[str], bool]) -> None:
        """Give an action the keys that have been typed, and if it takes them, empty the field."""
        if use(self._field.text):
            self._field = TextField()
            ui.focus = None

    def _refuse(self, reason: str) -> None:
        self.app.notify(sentence(reason))
        self.app.sound(Sound.REFUSAL)


class HeapTraceScene(Scene):
    """Steps through the arrays that a student's heap has printed."""

    def __init__(self, app: App, game: Game, match: HeapTraceMatch) -> None:
        super().__init__(app)
        self.game = game.with_screens(rules=_TRACE_RULES, keys=_STEP_KEYS)
        self._title = match.title
        self.stepper = HeapStepper(match.replay.recording)
        self.stepper.playback.seek(match.replay.opening_step)

    def update(self, seconds: float) -> None:
        if self.stepper.playback.advance(seconds):
            self.app.ui.animate()

    def draw(self, ui: Ui) -> None:
        room = top_bar(ui, self.app, self.game, self._title, None, [], in_match=False)
        widgets.panel(ui.canvas, room)
        draw_stepper(ui, room.inset(8), self.stepper)


class HeapDialog(Dialog):
    """Steps through a search's heap, in front of the lab."""

    def __init__(self, app: App, title: str, recording: Recording, row: int) -> None:
        super().__init__(app)
        self._title = title
        self.stepper = HeapStepper(recording)
        self.stepper.seek_row(row)

    def update(self, seconds: float) -> None:
        if self.stepper.playback.advance(seconds):
            self.app.ui.animate()

    def draw(self, ui: Ui) -> None:
        window = ui.canvas.box
        room = self.frame(ui, self._title, min(1500, window.w - 32), min(800, window.h))
        draw_stepper(ui, room, self.stepper)


def open_heap(app: App, question: StepHeap) -> None:
    """Show a search's heap at a row of its trace, once it has been filled again up to there."""
    trace, row, backward = question
    method = trace.method
    assert method
    side = ("The goal’s heap" if backward else "The start’s heap") if len(trace.backward) else ""
    title = f"{side or 'The heap'} of {method.algorithm}, by {method.key}"

    def show(recording: Recording) -> None:
        app.show_dialog(HeapDialog(app, title, recording, row))

    if row <= _QUICK_ROWS:
        show(finish(recording_heap(*question)))
        return
    job = Job(app.worker, recording_heap, doing="Filling the heap again")
    job.want(*question)
    app.show_dialog(JobDialog(app, title, job, show))
