"""When each past mistake is due for practice again, by spaced repetition (the Leitner system)."""

from collections.abc import Iterable
from typing import Annotated, NamedTuple

import msgspec

from game.coach.library.index import IndexEntry, Mistake
from game.folders import player_folder
from game.shell.storage import stored
from solvers.documents import convert
from solvers.errors import located

FILE = "practice.json"
VERSION = 1
_DAY = 20 * 3600  # short of 24 hours, so that the same time tomorrow is never too early
WAITS = (600, _DAY, 3 * _DAY, 8 * _DAY)  # seconds, after so many right answers in a row


class Flashcard(msgspec.Struct, frozen=True):
    """How the practice of one position is going. Its fields are stored."""

    streak: Annotated[int, msgspec.Meta(ge=0)] = 0  # right answers in a row
    due: Annotated[float, msgspec.Meta(ge=0, le=1e11)] = 0  # seconds since the epoch; 0 if new

    @property
    def learned(self) -> bool:
        return self.streak >= len(WAITS)


class Exercise(NamedTuple):
    """A mistake to practise, with the game that it was made in."""

    entry: IndexEntry
    mistake: Mistake
    flashcard: Flashcard


def load_flashcards() -> dict[str, Flashcard]:
    """Return the stored flashcards, by the id of their mistake. Raises `BadInput`."""
    fields = stored.load(player_folder() / FILE, VERSION)
    with located(FILE):
        return convert(fields.get("cards", {}), dict[str, Flashcard])


def note_answer(mistake: Mistake, right: bool, now: float) -> Flashcard:
    """Store an answer to an exercise, and return its new flashcard. Raises `BadInput`.

    The file is read afresh, as another copy of Frontier may have changed it.
    """
    flashcards = load_flashcards()
    streak = flashcards.get(mistake.id, Flashcard()).streak + 1 if right else 0
    flashcards[mistake.id] = Flashcard(streak, now + WAITS[min(streak, len(WAITS) - 1)])
    stored.store(player_folder() / FILE, VERSION, {"cards": flashcards})
    return flashcards[mistake.id]


def exercises(
    entries: Iterable[IndexEntry], name: str, flashcards: dict[str, Flashcard]
) -> list[Exercise]:
    """Return an exercise for each of a person's mistakes and blunders.

    Those tried before come first, in the order in which they fall due, and then the new ones.
    """
    found: dict[str, Exercise] = {}
    for entry in entries:
        for seat in entry.info.seats if entry.info else ():
            for mistake in seat.mistakes if seat.name == name else ():
                if mistake.serious:
                    found.setdefault(
                        mistake.id,
                        Exercise(entry, mistake, flashcards.get(mistake.id, Flashcard())),
                    )
    return sorted(found.values(), key=lambda each: (not each.flashcard.due, each.flashcard.due))


def due(among: Iterable[Exercise], now: float) -> list[Exercise]:
    """Return the exercises that are due for practice now."""
    return [each for each in among if not each.flashcard.learned and each.flashcard.due <= now]


def wait_words(seconds: float) -> str:
    """Return words for a time so many seconds from now.

    >>> [wait_words(wait) for wait in WAITS]
    ['in 10 minutes', 'tomorrow', 'in 3 days', 'in 7 days']
    """
    if seconds >= 36 * 3600:
        return f"in {int(seconds / 86400 + 0.5)} days"
    if seconds >= 5400:
        return "tomorrow" if seconds >= 18 * 3600 else f"in {round(seconds / 3600)} hours"
    return f"in {max(2, round(seconds / 60))} minutes"
