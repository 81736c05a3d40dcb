"""The library's state and actions, without pixels."""

import re
import time
import unicodedata
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from game.coach.library import filing, index, progress, schedule
from game.coach.library.filing import Shelved
from game.coach.library.index import Entry, Games
from game.coach.review import Review
from game.folders import data_folder
from game.shell.job import Job
from game.shell.worker import Worker
from solvers.errors import BadInput
from solvers.wording import sentence

ALL = ""


class Shelf:
    def __init__(
        self,
        worker: Worker,
        games: Games,
        notify: Callable[[str], object],
        deleted: list[tuple[Path, Path]],
        player: str,
    ) -> None:
        self._worker, self.games, self._notify = worker, games, notify
        self.job = Job(worker, index.indexing, on_report=self._take, doing="Reading games")
        self.entries: list[Entry] = []
        self.query, self.game, self.player = "", ALL, player
        self.chosen = 0  # among those found, for the keys
        self.deleted = deleted  # where each is now, and where it was. The list outlives the shelf
        self.backlog: list[Entry] = []  # games that wait for a review
        self.review: Review | None = None  # of the first of them
        self._found: tuple[object, list[Entry]] = None, []
        self._words: dict[Entry, str] = {}
        self.refresh()

    def refresh(self) -> None:
        self._take(index.listing(data_folder()))
        self.job.cancel()
        if not all(entry.facts for entry in self.entries):
            self.job.want(data_folder(), self.games)

    @property
    def found(self) -> list[Entry]:
        """Those of the chosen game that hold the query as a phrase, or else all its words."""
        if self._found[0] != (key := (self.query, self.game)):
            words, found = [f" {word}" for word in _folded(self.query).split()], self.entries
            if self.game:
                found = [each for each in found if each.facts and each.facts.game == self.game]
            if words:
                found = [e for e in found if all(map(self._searchable(e).__contains__, words))]
                is_result = " won" in words  # "Bo won" must not find every game that Bo was in
                phrased = [each for each in found if "".join(words) in self._searchable(each)]
                found = phrased if phrased or is_result else found
            self._found, self.chosen = (key, found), min(self.chosen, max(0, len(found) - 1))
        return self._found[1]

    @cached_property
    def cards(self) -> dict[str, schedule.Card]:
        try:
            return schedule.load_cards()
        except BadInput as error:
            self._notify(f"Your practice is not being kept. {error}.")
            return {}

    def title_of(self, entry: Entry) -> str:
        facts = entry.facts
        if not facts or facts.damage:
            return Path(entry.file).name
        return facts.label or self.games[facts.game].title

    def step(self, rows: int) -> None:
        self.chosen = max(0, min(len(self.found) - 1, self.chosen + rows))

    def rename(self, game: Shelved, label: str) -> None:
        game.match.label = label.strip()
        self._attempt(lambda: filing.put_back(game))

    def delete(self, entry: Entry) -> None:
        path = Path(entry.file)
        self._attempt(lambda: self.deleted.append((filing.delete(path), path)))

    def undo_delete(self) -> None:
        self._attempt(lambda: filing.restore(*self.deleted.pop()))

    def unreviewed(self) -> list[Entry]:
        """The chosen player's finished games against others, the newest first."""
        waiting: dict[str, Entry | None] = {}
        for entry in self.entries:
            if (facts := entry.facts) and facts.result and len(facts.seats) > 1:
                for seat in (seat for seat in facts.seats if seat.name == self.player):
                    done = not seat.unreviewed or waiting.get(facts.id, entry) is None
                    waiting[facts.id] = None if done else waiting.get(facts.id, entry)
        return [entry for entry in waiting.values() if entry]

    def toggle_backlog(self) -> None:
        self.backlog = [] if self.backlog else self.unreviewed()
        self.stop_reviewing()

    def stop_reviewing(self) -> None:
        if review := self.review:
            self.review = None
            review.close()

    def update(self) -> bool:
        """Go on with the backlog. True if it has moved on."""
        if not self.backlog or (self.review and self.review.work):
            return False
        if self.review:
            self.review, self.backlog = None, self.backlog[1:]
            return True
        try:
            game = filing.take_down(Path(self.backlog[0].file), self.games)
        except BadInput as error:
            self._notify(sentence(str(error)))
        else:
            judge = (make := self.games[game.match.game].judge) and make(game.match)
            if judge and judge.decisions(line := judge.main_line()):
                self.review = Review(self._worker, judge, line, lambda: self._keep(game))
        self.backlog = self.backlog[not self.review :]
        return True

    def _keep(self, game: Shelved) -> None:
        self._attempt(lambda: filing.put_back(game))

    def _attempt(self, change: Callable[[], object]) -> None:
        try:
            change()
        except BadInput as error:
            self._notify(sentence(str(error)))
        self.refresh()

    def _take(self, entries: list[Entry]) -> None:
        self.entries, self._found = entries, (None, [])
        self.people = progress.people(entries)
        if self.player and self.player not in self.people and not all(e.facts for e in entries):
            self.people.append(self.player)  # their only game may be one that is being read again
        self.choose_player(self.player if self.player in self.people else [*self.people, ""][0])

    def choose_player(self, name: str) -> None:
        self.player = name
        for derived in ("exercises", "outings", "to_review"):
            self.__dict__.pop(derived, None)

    @cached_property
    def exercises(self) -> list[schedule.Exercise]:
        return schedule.exercises(self.entries, self.player, self.cards)

    @cached_property
    def outings(self) -> dict[str, list[progress.Outing]]:
        """By game, for those that the chosen player has finished."""
        games = {game: progress.outings(self.entries, self.player, game) for game in self.games}
        return {game: each for game, each in games.items() if each}

    @cached_property
    def to_review(self) -> int:
        return len(self.unreviewed())

    def _searchable(self, entry: Entry) -> str:
        if entry not in self._words:
            parts = [self.title_of(entry), time.strftime("%Y-%m-%d %B", time.localtime(entry.date))]
            if facts := entry.facts:
                state = "damaged" if facts.damage else "finished" if facts.result else "unfinished"
                parts += [facts.summary, facts.result, state]
                parts += [f"{seat.name} {seat.level or ''}" for seat in facts.seats]
                parts += [self.games[facts.game].title] if facts.game else []
            self._words[entry] = _folded(" " + " · ".join(parts))
        return self._words[entry]


def _folded(text: str) -> str:
    """
    >>> _folded("Zoë")
    'zoe'
    """
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
