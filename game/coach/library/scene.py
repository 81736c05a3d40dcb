"""The screen of My games, Practice and Progress, and how it opens a match or a review."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from game.coach.coached_scene import CoachedScene, review_with_retry
from game.coach.library import game_files, schedule
from game.coach.library.controller import LibraryController
from game.coach.library.game_files import LoadedGame
from game.coach.library.index import IndexEntry
from game.coach.library.rename import RenameDialog
from game.coach.library.schedule import Exercise
from game.coach.modes import Practising
from game.coach.review_scene import ReviewRequest
from game.coach.views.games import Commands, Thumbnails, draw_games
from game.coach.views.practice import draw_practice
from game.coach.views.progress import draw_progress
from game.players.views.chip import draw_chip
from game.shell.controller import Export, Status
from game.shell.dialogs import files
from game.shell.match import LIBRARY
from game.shell.scene import App, Game, Scene, Screens
from game.shell.storage import saves
from game.shell.storage.autosave import Slot
from game.shell.views.failures import draw_failures
from game.shell.window.menu import COACH_TABS
from game.shell.window.topbar import open_tool, top_bar
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.text_field import TextField
from solvers.errors import BadInput
from solvers.wording import sentence

GAMES, PRACTICE, PROGRESS = TABS = [tab for tab, _, _ in COACH_TABS]
_WIDEST = 1280
_RULES = {
    GAMES: (
        "Every game that you have saved or played. Search by player, name, "
        "map, result or date. A deleted game goes to the folder “deleted”, so nothing is lost."
    ),
    PRACTICE: (
        "The mistakes and blunders that reviews found in your games of Ticket to Ride and Hex. "
        "Any move that is as good as the best counts. A position returns after ten minutes if you "
        "miss it, and at growing intervals until you have been right four times in a row."
    ),
    PROGRESS: (
        "Finished games, for each name that has played. Accuracy is the share of best moves, and "
        "is known once a game has been reviewed. A win with hints or undo is marked H, and is not "
        "counted."
    ),
}
_KEYS = {
    "Up, Down": "Choose a game",
    "Enter, V": "Open it, review it",
    "N, E, Delete": "Rename, export, delete it",
    "Ctrl+F": "Search",
    "Ctrl+Z": "Undo a deletion",
    "1, 2, 3": "The three pages",
}


class LibraryScene(Scene):
    """The screen with the three pages My games, Practice and Progress."""

    def __init__(
        self,
        app: App,
        game: Game,
        deleted: list[tuple[Path, Path]],
        tab: str = GAMES,
        player: str = "",
        query: str = "",
    ) -> None:
        super().__init__(app)
        app.autosaves.flush()
        self.game = game
        self.tab = tab
        self._games = {game.key: game for game in app.games if game.key != LIBRARY}
        self.library = LibraryController(
            app.worker, self._games, app.notify, deleted, player, app.people, app.person
        )
        self.search = TextField(query, longest=80)
        self._thumbnails = Thumbnails(self._games)

    def shown(self) -> None:
        self.app.resume = None

    def leave(self) -> None:
        self.library.backlog = []
        self.library.stop_reviewing()

    def update(self, seconds: float) -> None:
        if self.library.update():
            self.app.ui.animate()

    def draw(self, ui: Ui) -> None:
        app = self.app
        library = self.library
        work = library.job.work
        status = Status(work.words, theme.ACCENT, busy=True) if work else None
        chip = partial(draw_chip, app=app, then=partial(app.start, self.game, tab=self.tab))
        room = top_bar(ui, app, self.game, "", status, [open_tool(app)], False, chip)
        room = draw_failures(ui, room.centred(min(room.w - 24, _WIDEST)), app.worker.failures)
        head, room = room.cut_top(8)[1].cut_top(38, 12)
        tabs, head = head.cut_left(330, 16)
        show = partial(setattr, self, "tab")
        widgets.choice(ui, tabs, "Page", {tab: tab for tab in TABS}, self.tab, show)
        for number, tab in enumerate(TABS, 1):
            ui.shortcut(str(number), partial(show, tab))
        icons = {key: game.screens.icon for key, game in self._games.items()}
        if self.tab == GAMES:
            commands = Commands(self._continue, self._review, self._rename, self._export)
            draw_games(ui, head, room, library, self.search, self._thumbnails, icons, commands)
        elif self.tab == PRACTICE:
            draw_practice(ui, head, room, library, self._practise)
        else:
            draw_progress(ui, head, room, library)

    def _return_here(self) -> Callable[[], object]:
        """Return an action that opens this screen again, with its page, player and search."""
        options = {"tab": self.tab, "player": self.library.player, "query": self.search.text}
        return partial(self.app.start, self.game, **options)

    def _open(self, entry: IndexEntry, done: Callable[[LoadedGame], object]) -> None:
        """Load a saved game in the background, and pass it to `done`."""
        path = Path(entry.file)
        files.read(
            self.app, path.name, lambda _: game_files.load_game(path, self.library.games), done
        )

    def _continue(self, entry: IndexEntry) -> None:
        """Open a saved game in its own scene."""
        files.open_file(self.app, Path(entry.file))

    def _rename(self, entry: IndexEntry) -> None:
        def ask(game: LoadedGame) -> None:
            self.app.show_dialog(
                RenameDialog(self.app, game.match.label, partial(self.library.rename, game))
            )

        self._open(entry, ask)

    def _export(self, entry: IndexEntry) -> None:
        def ask(game: LoadedGame) -> None:
            match = game.match
            judge = self.library.games[game.match.game].judge
            others = judge(match).exports() if judge else []
            save = Export(saves.SUFFIX, "Game", lambda: game.content)
            files.ask_to_save(self.app, match.game, save, *others)

        self._open(entry, ask)

    def _review(self, entry: IndexEntry) -> None:
        """Open the review of a saved game. Its verdicts are written back to the file."""
        app = self.app
        back = self._return_here()

        def begin(game: LoadedGame) -> None:
            make_diagram = self._games[game.match.game].screens.diagram
            if not make_diagram:  # its row cannot know until it is indexed
                app.notify("Only games and puzzles are reviewed.")
                return

            def keep() -> None:
                nonlocal game
                try:
                    game = game_files.save_changes(game)
                except BadInput as error:
                    app.notify(f"This review has not been saved. {error}.")

            diagram = make_diagram(game.match)
            request = ReviewRequest(diagram, diagram.judge.main_line(), keep, back)

            def slot() -> Slot:
                return Slot(game.path, game.content) if app.autosaves.holds(game.path) else Slot()

            review_with_retry(app, self._games[game.match.game], request, slot)

        self._open(entry, begin)

    def _practise(self, queue: list[Exercise], place: int = 0) -> None:
        """Open the exercise at `place` in the queue. Each leads on to the next."""
        app = self.app
        exercise = queue[place]
        more = place + 1 < len(queue)
        onward = partial(self._practise, queue, place + 1) if more else self._return_here()

        def answered(right: bool) -> str:
            now = time.time()
            try:
                flashcard = schedule.note_answer(exercise.mistake, right, now)
            except BadInput as error:
                return sentence(f"this answer has not been kept: {error}")
            if flashcard.learned:
                return "You have learned this one, so it will not come again."
            return f"This position comes again {schedule.wait_words(flashcard.due - now)}."

        def open_exercise(game: LoadedGame) -> None:
            played = self._games[game.match.game]
            assert played.judge, "only a game with a judge has exercises"
            judge = played.judge(game.match)
            moves = [node.written for node in judge.main_line()[1 : exercise.mistake.depth]]
            saved = saves.Saved(
                saves.FORMAT,
                saves.VERSION,
                game.match.game,
                judge.practice_setup(),
                moves,
                len(moves),
            )
            match = saves.replayed(saved, played.read_setup)
            title = f"Practice {place + 1} of {len(queue)}: find the best move"
            mode = Practising(title, answered, ("Next" if more else "Done", onward))

            def make_scene(*_: object) -> Scene:
                scene = played.screens.scene(app, played, match)
                assert isinstance(scene, CoachedScene)
                scene.set_mode(mode)
                return scene

            app.start(played.with_screens(start=make_scene, introduction=()))
            app.resume = self._return_here()

        self._open(exercise.entry, open_exercise)


def _no_match(*_: Any) -> NoReturn:
    """Refuse to make a match, which a `Game` must offer but the library cannot."""
    raise BadInput("the library is no game")


# The list of deletions outlives the scene, so that one can be undone after a visit elsewhere.
_SCREENS = Screens("graduation-cap", _RULES, _KEYS, partial(LibraryScene, deleted=[]), _no_match)
MY_GAMES = Game(LIBRARY, "Coach", "Coach", _no_match, lambda: _SCREENS)
