"""The scene of a game against the computer, whose result counts toward its players' ratings."""

from game.coach.coached_scene import CoachedScene
from game.players import report
from game.shell.match import AnyMatch
from game.shell.scene import App, Game
from game.shell.window.match_scene import C


class RatedScene(CoachedScene[C]):
    """A `CoachedScene` that stores a game's first ending, and says when a game stops being fair."""

    def __init__(self, app: App, game: Game, match: AnyMatch) -> None:
        self._was_fair = not match.assists
        self._reported: object = None  # the last node of the line that the report is for
        super().__init__(app, game, match)
        self._settle()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        match = self.match
        if self._was_fair and match.assists:
            self._was_fair = False
            contest = match.contest()
            is_rated = contest and not contest.objection and not match.ending
            if is_rated and report.rated_people(match, self.app.people):
                self.notify(f"With {match.assists[0]}, this game is kept but not rated.")

    def autosave(self) -> None:
        self._settle()
        super().autosave()

    def _settle(self) -> None:
        """Bring the results and the report up to date with the match."""
        match = self.match
        people = self.app.people
        if not report.rated_people(match, people):
            self.controller.rating_report = None
            return
        last = match.line[-1]
        if last is not self._reported and match.places():
            if not match.ending:
                match.ending = last  # so that whatever is tried afterwards leaves the result alone
                report.enter_results(match, people, self.notify)
            self._reported = last
            opponents = self.game.opponents()
            self.controller.rating_report = report.rating_report(
                match, people, opponents, self.notify
            )
