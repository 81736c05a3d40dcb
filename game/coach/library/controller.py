"""The library's state and actions, without pixels."""

import re
import time
import unicodedata
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from game.coach.library import game_files, index, player_stats, schedule
from game.coach.library.game_files import LoadedGame
from game.coach.library.index import Games, IndexEntry
from game.coach.review import Review
from game.folders import player_folder
from game.players.people import YOU, People, Person
from game.players.report import standing_of
from game.players.results import Standing
from game.shell.job import Job
from game.shell.worker import Worker
from solvers.errors import BadInput
from solvers.wording import sentence

ALL = ""  # the game filter that lets every game through


class LibraryController:
    """The state and actions of My games, Practice and Progress."""

    def __init__(
        self,
        worker: Worker,
        games: Games,
        notify: Callable[[str], object],
        deleted: list[tuple[Path, Path]],
        player: str,
        people: People,
        owner: Person,
    ) -> None:
        self._persons = people
        self._owner = owner.id  # whose folder this is
        self._worker = worker
        self.games = games
        self._notify = notify
        self.job = Job(worker, index.indexing, on_report=self._set_entries, doing="Reading games")
        self.entries: list[IndexEntry] = []
        self.query = ""
        self.game = ALL
        self.player = player
        self.chosen = 0  # the selected row of `found`
        self.deleted = deleted  # where each is now, and where it was. The list outlives the scene
        self.backlog: list[IndexEntry] = []  # games that wait for a review
        self.review: Review | None = None  # of the first of them
        self._found: tuple[object, list[IndexEntry]] = None, []
        self._words: dict[IndexEntry, str] = {}
        self.refresh()

    def refresh(self) -> None:
        """List the saves again, and start indexing any that are new or changed."""
        self._set_entries(index.listing(player_folder()))
        self.job.cancel()
        if not all(entry.info for entry in self.entries):
            self.job.want(player_folder(), self.games)

    @property
    def found(self) -> list[IndexEntry]:
        """The entries that pass the game filter and the search.

        Those that hold the query as a phrase are preferred to those that only hold all its words.
        """
        key = self.query, self.game
        if self._found[0] != key:
            words = [f" {word}" for word in _folded(self.query).split()]
            found = self.entries
            if self.game:
                found = [each for each in found if each.info and each.info.game == self.game]
            if words:
                found = [e for e in found if all(map(self._searchable(e).__contains__, words))]
                is_result = " won" in words  # "Bo won" must not find every game that Bo was in
                phrased = [each for each in found if "".join(words) in self._searchable(each)]
                found = phrased if phrased or is_result else found
            self._found = (key, found)
            self.chosen = min(self.chosen, max(0, len(found) - 1))
        return self._found[1]

    @cached_property
    def flashcards(self) -> dict[str, schedule.Flashcard]:
        """The stored flashcards, or none if their file cannot be read."""
        try:
            return schedule.load_flashcards()
        except BadInput as error:
            self._notify(f"Your practice is not being kept. {error}.")
            return {}

    def title_of(self, entry: IndexEntry) -> str:
        """Return a save's own name, or its game's title, or for an unread one its file name."""
        info = entry.info
        if not info or info.damage:
            return Path(entry.file).name
        return info.label or self.games[info.game].title

    def step(self, rows: int) -> None:
        """Move the selection so many rows down the list, or up if negative."""
        self.chosen = max(0, min(len(self.found) - 1, self.chosen + rows))

    def rename(self, game: LoadedGame, label: str) -> None:
        game.match.label = label.strip()
        self._attempt(lambda: game_files.save_changes(game))

    def delete(self, entry: IndexEntry) -> None:
        path = Path(entry.file)
        self._attempt(lambda: self.deleted.append((game_files.delete(path), path)))

    def undo_delete(self) -> None:
        self._attempt(lambda: game_files.restore(*self.deleted.pop()))

    def unreviewed(self) -> list[IndexEntry]:
        """Return the chosen player's finished games that lack a review, the newest first.

        Puzzles are left out, and so is a game of which any copy has been reviewed.
        """
        waiting: dict[str, IndexEntry | None] = {}
        for entry in self.entries:
            if (info := entry.info) and info.result and len(info.seats) > 1:
                for seat in (seat for seat in info.seats if seat.name == self.player):
                    done = not seat.unreviewed or waiting.get(info.id, entry) is None
                    waiting[info.id] = None if done else waiting.get(info.id, entry)
        return [entry for entry in waiting.values() if entry]

    def toggle_backlog(self) -> None:
        """Start reviewing all of the chosen player's unreviewed games, or stop."""
        self.backlog = [] if self.backlog else self.unreviewed()
        self.stop_reviewing()

    def stop_reviewing(self) -> None:
        if review := self.review:
            self.review = None
            review.close()

    def update(self) -> bool:
        """Go on to the next game of the backlog when one is done. Return whether it moved on."""
        if not self.backlog or (self.review and self.review.work):
            return False
        if self.review:
            self.review = None
            self.backlog = self.backlog[1:]
            return True
        try:
            game = game_files.load_game(Path(self.backlog[0].file), self.games)
        except BadInput as error:
            self._notify(sentence(str(error)))
        else:
            make_judge = self.games[game.match.game].judge
            judge = make_judge(game.match) if make_judge else None
            if judge and judge.decisions(judge.main_line()):
                line = judge.main_line()
                self.review = Review(self._worker, judge, line, lambda: self._keep(game))
        if not self.review:  # this game cannot be reviewed, so it is passed over
            self.backlog = self.backlog[1:]
        return True

    def _keep(self, game: LoadedGame) -> None:
        """Write a game's review to its file."""
        self._attempt(lambda: game_files.save_changes(game))

    def _attempt(self, change: Callable[[], object]) -> None:
        """Make a change to the files, show a notice if it fails, and list them again."""
        try:
            change()
        except BadInput as error:
            self._notify(sentence(str(error)))
        self.refresh()

    def _set_entries(self, entries: list[IndexEntry]) -> None:
        """Show these entries, and forget all that was worked out from the old ones."""
        names = self._current_names()
        owner = names.get(self._owner, YOU)
        entries = [player_stats.with_current_names(entry, names, owner) for entry in entries]
        self.entries = entries
        self._found = (None, [])
        self.people = player_stats.people(entries)
        if self.player and self.player not in self.people and not all(e.info for e in entries):
            self.people.append(self.player)  # their only game may be one that is being read again
        usual = owner if owner in self.people else next(iter(self.people), "")
        self.choose_player(self.player if self.player in self.people else usual)

    def _current_names(self) -> dict[str, str]:
        """Return each person's name by their id. An owner who has given none is "You"."""
        everyone = self._persons.everyone
        return {
            each.id: each.own_name if each.id == self._owner else each.name for each in everyone
        }

    def choose_player(self, name: str) -> None:
        """Show this person's practice and progress."""
        self.player = name
        for derived in ("exercises", "finished_games", "standings", "to_review"):
            self.__dict__.pop(derived, None)

    @cached_property
    def exercises(self) -> list[schedule.Exercise]:
        """The chosen player's exercises."""
        return schedule.exercises(self.entries, self.player, self.flashcards)

    @cached_property
    def finished_games(self) -> dict[str, list[player_stats.FinishedGame]]:
        """The chosen player's finished matches, by game. A game with none is left out."""
        games = {
            game: player_stats.finished_games(self.entries, self.player, game)
            for game in self.games
        }
        return {game: each for game, each in games.items() if each}

    @cached_property
    def standings(self) -> dict[str, Standing]:
        """The chosen player's standing in each game with opponents. A guest has none."""
        ids = [id for id, name in self._current_names().items() if name == self.player]
        return {
            key: standing_of(id, key, game.opponents(), self._notify)
            for id in ids
            for key, game in self.games.items()
            if game.opponents()
        }

    @cached_property
    def to_review(self) -> int:
        """How many of the chosen player's games lack a review."""
        return len(self.unreviewed())

    def _searchable(self, entry: IndexEntry) -> str:
        """Return the text in which a search looks for an entry, without case or accents."""
        if entry not in self._words:
            parts = [self.title_of(entry), time.strftime("%Y-%m-%d %B", time.localtime(entry.date))]
            if info := entry.info:
                state = "finished" if info.result else "unfinished"
                parts += [info.summary, info.result, "damaged" if info.damage else state]
                parts += [f"{seat.name} {seat.level or ''}" for seat in info.seats]
                if info.game:
                    parts.append(self.games[info.game].title)
            self._words[entry] = _folded(" " + " · ".join(parts))
        return self._words[entry]


def _folded(text: str) -> str:
    """Return text in lower case and without accents.

    >>> _folded("Zoë")
    'zoe'
    """
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
