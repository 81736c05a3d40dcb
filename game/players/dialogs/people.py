"""The dialogs that list the people of this computer, and that ask for a name."""

from collections.abc import Callable
from functools import partial

from game.players.people import LONGEST_NAME, Person
from game.players.report import standing_of
from game.players.views.portraits import draw_initial
from game.shell.dialogs.dialog import Dialog, Message
from game.shell.scene import App
from game.ui import theme, widgets
from game.ui.controls import Action, Control, Ui
from game.ui.layout import Box
from game.ui.scroll import scrolling
from game.ui.text_field import TextField, text_field
from solvers.errors import BadInput
from solvers.wording import sentence

_ROW = 54
_GAP = 6
_MAX_SHOWN = 7
_ABOUT = "Each person has their own games, stars, practice and ratings."


class NameDialog(Dialog):
    """Asks for a person's name, or with None for a new person's, and stores it."""

    def __init__(self, app: App, person: Person | None, done: Callable[[Person], object]) -> None:
        super().__init__(app)
        self._id = person.id if person else ""
        self._field = TextField(person.given_name if person else "", LONGEST_NAME)
        self._done = done

    def draw(self, ui: Ui) -> None:
        title, verb = ("Change the name", "Rename") if self._id else ("Add a person", "Add")
        row, rest = self.frame(ui, title, 520, 2 * theme.BUTTON + 16).cut_top(theme.BUTTON)
        ui.focus = ui.focus or "Name"
        text_field(ui, row, "Name", self._field, "Name")
        objection = self.app.people.name_objection(self._field.text, self._id)
        accept, rest = rest.cut_bottom(theme.BUTTON)[0].cut_right(100, theme.GUTTER)
        cancel, note = rest.cut_right(90, theme.GUTTER)
        if objection and self._field.text:
            ui.canvas.text(objection, note, theme.CAPTION, theme.BAD)
        widgets.button(ui, cancel, "Cancel", self.close)
        widgets.main_button(ui, accept, verb, self._accept, disabled=objection)

    def _accept(self) -> None:
        people = self.app.people
        try:
            if self._id:
                people.rename(self._id, self._field.text)
            person = people.get(self._id) or people.add(self._field.text)
        except BadInput as error:
            self.app.notify(sentence(str(error)))
            return
        self.close()
        self._done(person)


class PeopleDialog(Dialog):
    """Lists the people, to choose who plays, or to add, rename, remove or bring back someone.

    `then` shows a scene afresh once another person has been chosen.
    """

    def __init__(self, app: App, then: Action) -> None:
        super().__init__(app)
        self._then = then
        self._showing_removed = False
        app.people.reload()
        self._ratings = {person.id: self._ratings_of(person) for person in app.people.everyone}

    def draw(self, ui: Ui) -> None:
        people = self.app.people
        removed = [person for person in people.everyone if person.removed]
        shown = people.present + (removed if self._showing_removed else [])
        height = 34 + min(len(shown), _MAX_SHOWN) * (_ROW + _GAP) + 8 + theme.BUTTON
        about, room = self.frame(ui, "Who is playing?", 560, height).cut_top(22, 12)
        ui.canvas.text(_ABOUT, about, theme.BODY, theme.SOFT)
        buttons, room = room.cut_bottom(theme.BUTTON, 8)
        with scrolling(ui, room, "People") as column:
            for person in shown:
                self._draw_row(ui, column.take(_ROW, _GAP), person)
        add, rest = buttons.cut_left(150, 8)
        widgets.button(ui, add, "Add a person", partial(self._ask_for_name, None), icon="plus")
        if removed and not self._showing_removed:
            show = partial(setattr, self, "_showing_removed", True)
            widgets.quiet_button(ui, rest.cut_left(160)[0], "Show the removed", show)
        widgets.main_button(ui, rest.cut_right(110)[0], "Done", self.close)

    def _draw_row(self, ui: Ui, box: Box, person: Person) -> None:
        canvas = ui.canvas
        playing = person.id == self.app.person.id
        choose = None if person.removed else partial(self._switch, person)
        state = ui.add(Control(f"Person {person.number}", box, choose, hand=bool(choose)))
        fill = theme.HOVERED if state.hovered and choose else theme.RAISED
        canvas.rect(box, fill, border=theme.ACCENT if playing else None)
        widgets.focus_ring(canvas, box, state)
        disc, rest = box.inset(10).cut_left(34, 12)
        draw_initial(canvas, disc, person)
        buttons, words = rest.cut_right(110, 8)
        name, note = words.centred(h=38).rows(2)
        used = canvas.text(
            person.name, name, theme.ROW_TITLE, theme.FAINT if person.removed else None
        )
        if playing:
            canvas.text("playing now", name.cut_left(used + 10)[1], theme.CAPTION, theme.ACCENT)
        canvas.text(
            self._ratings.get(person.id) or "No rating yet", note, theme.CAPTION, theme.SOFT
        )
        if person.removed:
            back = partial(self._set_removed, person, False)
            widgets.button(ui, buttons, "Bring back", back, name=f"Bring back {person.number}")
            return
        rename, remove = buttons.cut_right(72)[0].columns(2, 4)
        busy = "Choose someone else first" if playing else None
        for cell, icon, tip, action, why in (
            (rename, "pencil", "Rename", self._ask_for_name, None),
            (remove, "trash", "Remove", self._ask_to_remove, busy),
        ):
            go = partial(action, person)
            label = f"{tip} {person.number}"
            widgets.quiet_button(ui, cell, "", go, icon=icon, tip=tip, disabled=why, name=label)

    def _ratings_of(self, person: Person) -> str:
        """Return a person's rating in each game in which they have one."""
        figures = {
            game.title: standing_of(person.id, game.key, game.opponents(), self.app.notify).figure
            for game in self.app.games
            if game.opponents()
        }
        return " · ".join(f"{title} {figure}" for title, figure in figures.items() if figure)

    def _switch(self, person: Person) -> None:
        if person.id == self.app.person.id:
            self.close()
        else:
            self.app.switch_person(person.id, self._then)

    def _ask_for_name(self, person: Person | None) -> None:
        """Ask for a name. A new person is then the one who plays."""
        done = (lambda _: None) if person else self._switch
        self.app.show_dialog(NameDialog(self.app, person, done))

    def _ask_to_remove(self, person: Person) -> None:
        words = (
            f"{person.name} leaves this list. Their games, stars and ratings stay on this "
            "computer, and Show the removed brings them back."
        )
        remove = "Remove", partial(self._set_removed, person, True)
        self.app.show_dialog(Message(self.app, f"Remove {person.name}?", words, remove))

    def _set_removed(self, person: Person, removed: bool) -> None:
        try:
            self.app.people.set_removed(person.id, removed)
        except BadInput as error:
            self.app.notify(sentence(str(error)))
