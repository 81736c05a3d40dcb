"""The guided game. It allows only the script's moves at first, and then just says what matters."""

from game.shell.controller import Status
from game.ttr.controller import TtrController
from game.ttr.learn.lesson import Lesson
from game.ttr.match import PlayerColour, Seat, Setup, TtrMatch
from solvers.ttr import Claim, Move, Phase
from solvers.ttr import Status as TicketStatus
from solvers.ttr.advice.characters import CHARACTERS
from solvers.ttr.advice.ranking import unpaid
from solvers.ttr.course.first_game import LESSONS, MAP, Step, script
from solvers.ttr.rules.cards import describe
from solvers.wording import counted, listed

_OPPONENT = "tourist"
_TICKETS, _LAST_ROUND = len(LESSONS) - 2, len(LESSONS) - 1
_FEW_TRAINS = 7  # from which one claim could start the last round


def guided_match() -> TtrMatch:
    """Return a new guided game."""
    opponent = Seat(CHARACTERS[_OPPONENT].name, PlayerColour.RED, _OPPONENT)
    return TtrMatch(Setup((Seat("You", PlayerColour.BLUE, None), opponent), 0, MAP, guided=True))


class GuideController(TtrController):
    """A game that follows the script of the first game, for as long as that lasts."""

    @property
    def step(self) -> Step | None:
        """The script's next step, or None once the game has left the script."""
        steps, cursor = script(), self.match.cursor
        played = (node.move for node in self.match.line[1 : cursor + 1])
        if cursor < len(steps) and all(a == b.move for a, b in zip(played, steps, strict=False)):
            return steps[cursor]
        return None

    @property
    def bot_move(self) -> Move | None:
        if self.step and self.match.mover.bot:
            return self.step.move
        return super().bot_move

    @property
    def hinted_move(self) -> Move | None:
        return self.step.move if self.step and self.acting else super().hinted_move

    @property
    def advises_payments(self) -> bool:
        return not self.step

    def objection(self, move: Move) -> str | None:
        """Return why a move is not allowed, which is also so for any but the script's."""
        if objection := super().objection(move):
            return objection
        if self.step and unpaid(move) != unpaid(self.step.move):
            return f"not yet. {self.step.task}"
        return None

    def attempt(self, move: Move) -> None:
        wanted = self.step.move if self.step else None
        if isinstance(wanted, Claim) and not self.objection(move) and move != wanted:
            self.refuse(f"you will want those cards later, so pay {describe(wanted.pay)}")
        else:
            super().attempt(move)

    @property
    def hint_objection(self) -> str | None:
        return "The gold words say what to do for now" if self.step else None

    def show_seat(self, seat: int | None) -> None:
        if self.step:  # a hint would name a move that is not allowed yet
            self.jobs.hinted_seats.clear()
        super().show_seat(seat)
        if self.step:
            self.pieces = self.pieces._replace(affordable=frozenset())

    def status(self) -> Status:
        if self.step and self.acting:
            return Status("Your turn: follow the gold words")
        return super().status()

    def lesson(self) -> Lesson:
        """Return what the guide says now."""
        if self.outcome:
            return Lesson(
                "The end",
                "The score",
                "Routes and finished tickets score, and failed tickets cost. The longest path, an "
                "unbroken line of trains, earns 10 more.",
                "That is the whole game. The large maps have the same turns.",
            )
        if self.step:
            return self._scripted_lesson()
        lesson = self._free_lesson()
        return lesson if self.acting else lesson._replace(task="")

    def _scripted_lesson(self) -> Lesson:
        """Return the lesson of the person's next step, with its task only once it is their turn."""
        step = next(each for each in script()[self.match.cursor :] if each.words)
        waiting = f"First {self.match.mover.name} takes a turn."
        return _numbered(step.lesson, step.words, step.task if self.acting else waiting)

    def _free_lesson(self) -> Lesson:
        """Return the lesson for a position after the script: the ticket, points, or the end."""
        state, view = self.match.state, self.public
        limit = state.board.rules.last_round_trains
        if state.turns_left:
            words = f"A player has {limit} trains or fewer, so everyone gets one last turn."
            return _numbered(_LAST_ROUND, words, self._last_task())
        if self.acting and state.phase is Phase.KEEP_TICKETS:
            words = "Point at a ticket to see a way between its cities."
            return _numbered(_TICKETS, words, "Keep only those that you have the trains to finish.")
        if task := self._ticket_task():
            words = (
                "From here on you choose. A ticket’s letter marks its two cities on the map. "
                f"Join them before the last round, which comes when anyone is down to {limit} "
                "trains."
            )
            return _numbered(_TICKETS, words, task)
        words = (
            f"Once a player has {limit} trains or fewer, everyone gets one last turn. Then tickets "
            "are counted, and the longest path, an unbroken line of trains, earns 10 points."
        )
        fewest = min(map(view.trains_of, range(len(view.players))))
        task = "Now collect cards and claim routes for points. Hint suggests a move."
        if fewest <= _FEW_TRAINS:
            left = counted(view.trains_of(0), "train")
            task = f"You have {left} left. Collect cards, and claim routes while you still can."
        return _numbered(_LAST_ROUND, words, task)

    def _last_task(self) -> str:
        """Return what to do on the last turn."""
        phase = self.match.state.phase
        if phase is Phase.KEEP_TICKETS:
            return "Keep any that is already done, or else only the one with the fewest points."
        if phase is Phase.SECOND_CARD:
            return "Take a second card to end your turn."
        if self.clickable_routes:
            return "Cards that are left over score nothing, so claim a route."
        return "You cannot claim a route. Draw cards, or gamble on a ticket that is already done."

    def _ticket_task(self) -> str:
        """Return what to do for the first ticket that can still be finished, or "" if none can."""
        view = self.view
        report = next(
            (r for r in self.jobs.reports.values() if r.status is TicketStatus.OPEN), None
        )
        if not (view and report):
            return ""
        routes = [route for route in report.path if route not in view.owners]
        ready = [route for route in routes if view.payments(route)]
        if ready and self.match.state.phase is Phase.TURN:
            return f"You can pay for {ready[0]}, which {report.ticket} needs. Click it."
        needs = f"{report.ticket} still needs {listed(list(map(str, routes)))}."
        if ready:
            return f"{needs} Take your second card, and claim next turn."
        return f"{needs} Collect {view.price(routes[0]).lacking(view.hand or {})}."


def _numbered(lesson: int, words: str, task: str) -> Lesson:
    return Lesson(f"{lesson + 1} of {len(LESSONS)}", LESSONS[lesson], words, task)
