"""The people who play on this computer.

Each has a folder, with their name in a file of its own. So two windows never write the same file
unless both change the same person, and damage to one person's file touches nobody else.
"""

import os
import time
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Any, NamedTuple

import msgspec

from game.folders import FIRST_PLAYER, PLAYERS, data_folder, folder_of, is_person_id
from game.shell.storage import stored
from solvers.documents import convert
from solvers.errors import BadInput, located, printable

FILE = "person.json"
VERSION = 1
LONGEST_NAME = 16
MAX_PEOPLE = 50  # not counting those who have been removed
YOU = "You"  # the name at the table of someone who has given none, and who plays alone


class _File(msgspec.Struct):
    name: Annotated[str, msgspec.Meta(max_length=LONGEST_NAME)] = ""
    joined: Annotated[float, msgspec.Meta(ge=0, le=1e11)] = 0  # seconds since the epoch
    removed: bool = False


class Person(NamedTuple):
    """Someone who plays here. Removing them only takes them off the list, and keeps their files."""

    id: str
    number: int  # from 1, in the order of joining
    given_name: str = ""
    removed: bool = False

    @property
    def name(self) -> str:
        return self.given_name or f"Player {self.number}"

    @property
    def own_name(self) -> str:
        """What they are called where they are the only person."""
        return self.given_name or YOU


class People:
    """The list of people. The first is always on it, even before any file exists.

    `report` is told of a file that cannot be read, which is then left as it is.
    """

    def __init__(self, report: Callable[[str], object]) -> None:
        self._report = report
        self._by_id: dict[str, Person] = {}
        self.reload()

    @property
    def everyone(self) -> list[Person]:
        """All the people in the order of joining, those who have been removed included."""
        return list(self._by_id.values())

    @property
    def present(self) -> list[Person]:
        return [person for person in self.everyone if not person.removed]

    def get(self, id: str) -> Person | None:
        return self._by_id.get(id)

    def or_first(self, id: str) -> Person:
        """Return the person with this id if they are present, and otherwise the first who is."""
        person = self.get(id)
        return person if person and not person.removed else (self.present or self.everyone)[0]

    def reload(self) -> None:
        """Read the list again, as another window may have changed it."""
        ids = [FIRST_PLAYER]
        with suppress(OSError):
            folders = sorted((data_folder() / PLAYERS).iterdir())
            ids += [each.name for each in folders if is_person_id(each.name) and each.is_dir()]
        files = {}
        for id in ids:
            try:
                files[id] = _read(id)[1]
            except BadInput as error:
                self._report(f"A player’s name cannot be read, but their games are safe. {error}.")
                files[id] = _File()
        ids[1:] = sorted(ids[1:], key=lambda id: files[id].joined)
        self._by_id = {
            id: Person(id, number, printable(files[id].name)[:LONGEST_NAME], files[id].removed)
            for number, id in enumerate(ids, 1)
        }

    def name_objection(self, name: str, id: str = "") -> str | None:
        """Return why the person with this id, or a new one, cannot have a name, or None."""
        name = _tidied(name)
        if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
            return f"A name has from 1 to {LONGEST_NAME} letters"
        if name.casefold() == YOU.casefold():
            return "Everyone is “You”, so choose another name"
        for other in self.everyone:
            if other.id != id and other.name.casefold() == name.casefold():
                return f"{other.name} is already " + (
                    "among the removed" if other.removed else "here"
                )
        return None

    def add(self, name: str) -> Person:
        """Add a person, and return them. Raises `BadInput`."""
        self.reload()
        if len(self.present) >= MAX_PEOPLE:
            raise BadInput(f"there is room for {MAX_PEOPLE} people")
        id = os.urandom(4).hex()
        latest = max(_joined(person.id) for person in self.everyone)
        self._change(id, name=self._checked(name, id), joined=max(time.time(), latest + 0.001))
        return self._by_id[id]

    def rename(self, id: str, name: str) -> None:
        """Give a person a name. Raises `BadInput`."""
        self.reload()
        self._change(id, name=self._checked(name, id))

    def set_removed(self, id: str, removed: bool) -> None:
        """Take a person off the list, or bring them back. Raises `BadInput`."""
        self._change(id, removed=removed)

    def _checked(self, name: str, id: str) -> str:
        if objection := self.name_objection(name, id):
            raise BadInput(objection)
        return _tidied(name)

    def _change(self, id: str, **changes: Any) -> None:
        """Change some fields of a person's file, and leave the rest as they are now."""
        stored.store(folder_of(id) / FILE, VERSION, _read(id)[0] | changes)
        self.reload()


def _read(id: str) -> tuple[dict[str, Any], _File]:
    """Return a person's file, as it is and as it is understood. Raises `BadInput`."""
    fields = stored.load(folder_of(id) / FILE, VERSION)
    with located(FILE):
        return fields, convert(fields, _File)


def _joined(id: str) -> float:
    """Return when a person joined, or 0 if their file cannot be read."""
    with suppress(BadInput):
        return _read(id)[1].joined
    return 0


def _tidied(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())
