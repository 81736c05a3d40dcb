"""The review of a finished game: one player's chance of winning, and their costliest moves."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from game.shell.worker import Channels
from game.ttr.match import TtrMatch
from game.ui import theme, widgets
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from game.ui.plot import chance_plot
from game.ui.scroll import scrolling
from solvers.jobs import Work
from solvers.ttr import Move, View
from solvers.ttr.advice.phrases import move_title
from solvers.ttr.advice.review import COSTLY, Judgement, reviewing
from solvers.ttr.engine.expert import KERNELS

_CHANNEL = "review"
_MOVES_SHOWN = 5


class Decision(NamedTuple):
    view: View
    move: Move
    round: int


class Review:
    def __init__(self, worker: Channels) -> None:
        self._worker = worker
        self.open = False
        self.decisions: list[Decision] = []
        self.judgements: list[Judgement] = []
        self._chosen: int | None = None

    @property
    def moment(self) -> tuple[Decision, Judgement] | None:
        """The decision whose board is on show."""
        if not self.open or self._chosen is None:
            return None
        return self.decisions[self._chosen], self.judgements[self._chosen]

    def begin(self, match: TtrMatch, seat: int) -> None:
        played = zip(match.states, match.moves[: match.cursor], strict=False)
        decisions = [Decision(s.view(), move, s.round) for s, move in played if s.seat == seat]
        self.open, self._chosen = True, None
        if decisions != self.decisions or not self.judgements:
            self.decisions, self.judgements = decisions, []
            done, pairs = partial(setattr, self, "judgements"), [d[:2] for d in decisions]
            self._worker.start(
                _CHANNEL, reviewing, pairs, done=done, failed=self.close, kernels=KERNELS
            )

    def close(self) -> None:
        self.open = False
        self._worker.cancel(_CHANNEL)

    def draw(self, ui: Ui, box: Box, whose: str) -> None:
        canvas, choose = ui.canvas, partial(setattr, self, "_chosen")
        if self._worker.running(_CHANNEL):
            work = self._worker.progress(_CHANNEL) or Work("Starting")
            widgets.working(ui, box.inset(8).cut_top(36)[0], *work)
            return
        head, box = box.cut_top(24, 4)
        here = f"{self.moment[1].win_chance:.0%}" if self.moment else ""
        widgets.heading(canvas, head.inset(8, 0), f"{whose} chance of winning", here)
        plot, box = box.cut_top(min(130, box.h / 3), 8)
        costly = [index for index, each in enumerate(self.judgements) if each.cost >= COSTLY]
        chances = {index: each.win_chance for index, each in enumerate(self.judgements)}
        chance_plot(ui, plot.inset(8, 0), chances, len(chances) - 1, costly, self._chosen, choose)
        head, box = box.cut_top(24)
        widgets.heading(canvas, head.inset(8, 0), "Costliest moves")
        costly.sort(key=lambda index: -self.judgements[index].cost)
        with scrolling(ui, box, "Costliest moves") as column:
            for index in costly[:_MOVES_SHOWN]:
                decision, judgement = self.decisions[index], self.judgements[index]
                words = f"Played: {move_title(decision.move)}\n"
                words += f"Better: {move_title(judgement.best, True)}"
                row = column.take(canvas.height_of(words, theme.CAPTION, column.w - 20) + 36, 6)
                feel = ui.add(Control(f"Decision {index + 1}", row, partial(choose, index)))
                border = theme.GOLD if index == self._chosen else None
                canvas.rect(row, theme.HOVERED if feel.hovered else theme.RAISED, border=border)
                title, rest = row.inset(10, 8).cut_top(18, 2)
                canvas.text(f"Round {max(1, decision.round)}", title, theme.STRONG)
                canvas.text(f"−{judgement.cost:.0%}", title, theme.STRONG, theme.BAD, "right")
                canvas.paragraph(words, rest, theme.CAPTION)
                widgets.focus_ring(canvas, row, feel)
            if not costly:
                words = f"No move gave away {COSTLY:.0%} or more of the chance of winning."
                canvas.paragraph(words, column.take(40).inset(8, 0), theme.BODY)
