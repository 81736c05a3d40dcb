"""The lab's whole screen. A scene may add to it, as the graphs do with their editor and guides."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.lab.controller import LabController
from game.lab.views import settings
from game.lab.views.banner import Note, draw_note, draw_sentence, notes_of
from game.lab.views.code import draw_code
from game.lab.views.details import draw_details
from game.lab.views.frontier import draw_frontier
from game.lab.views.legend import draw_legend
from game.lab.views.stage import Sight, Stage, bold
from game.lab.views.transport import draw_bar
from game.lab.views.tree import TreeStage
from game.ui import theme, widgets
from game.ui.board import board_control, give_cursor, zoom_buttons
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from solvers.lab.words import Words, amount
from solvers.search.problem import Id

_LANE_HEAD = 42
_PRESENTED = 1.55  # the size of words and numbers


class Screen:
    last_button: Callable[[Ui, Box], None] | None = None
    story_foot: Callable[[Ui, Box], Box] | None = None

    def __init__(self, game: LabController[Any], stage: Stage) -> None:
        self.game, self.stage = game, stage
        self._tree = TreeStage(most=100)
        self._cursor: Id | None = None  # where the arrow keys are
        self._followed: object = None
        self.whole = self.board = Box(0, 0, 1, 1)  # as last drawn, for pictures

    def idle_words(self) -> Words:
        work = self.game.jobs.work
        return Words(f"{work.words}…" if work else "There is no search to show.")

    def notes(self) -> list[Note]:
        return notes_of(self.game)

    def draw(self, ui: Ui, box: Box) -> None:
        game, gap = self.game, theme.GUTTER
        size = _PRESENTED if game.presenting else 1
        if not game.presenting:
            bar, box = box.cut_top(settings.HEIGHT, gap)
            settings.draw_settings(ui, bar, game, self.last_button)
        self.whole, wide = box, box.w >= 1300
        side, main = box.cut_right((400 if wide else 340) + 50 * game.presenting, gap)
        bar, self.board = main.cut_bottom(theme.PLAYBACK_BAR, gap)
        self._draw_board(ui, self.board, size)
        draw_bar(ui, bar, game)
        sight = self._sight(game.lane, size, cursor=False)
        code, side = side.cut_bottom(
            box.h * 0.42 if game.presenting else max(176, min(262, box.h * 0.31)), gap
        )
        if game.presenting:
            draw_frontier(ui, side, game, self.stage, sight)
        else:
            frontier, details = side.cut_top(side.h * 0.48, gap)
            draw_frontier(ui, frontier, game, self.stage, sight)
            draw_details(ui, details, game, sight, self._tree, self.story_foot)
        asking = game.quiz and game.quiz.wants_node
        draw_code(ui.canvas, code, game.method, None if asking else sight.moment, sight.by_line)

    def _sight(self, lane: int, size: float, cursor: bool) -> Sight:
        game, verdict = self.game, self.game.heuristic_verdict if self.game.doubting else None
        secret = bool(game.quiz and game.quiz.wants_node)
        chosen, witness = (
            self._cursor if cursor else game.chosen,
            verdict.witness if verdict else None,
        )
        return Sight(game.moment_of(lane), game.by_line, secret, chosen, witness, size)

    def _draw_board(self, ui: Ui, box: Box, size: float) -> None:
        game = self.game
        widgets.panel(ui.canvas, box)
        height = box.h * 0.26 if game.presenting else 96 if box.h > 600 else 82
        banner, rest = box.inset(6).cut_top(height, 6)
        draw_sentence(ui, banner, game, game.words or self.idle_words(), size)
        for note in self.notes():
            rest = draw_note(ui, rest, note, (size + 2) / 3)
        self._follow()
        if (moment := game.moment) and not self.stage.pictured:
            legend, rest = rest.cut_bottom(20 * size, 2)
            meanings = moment.record.letter, self._gold_words(), self.stage.parent_words
            ui.canvas.part(draw_legend, legend, *meanings, (1 + size) / 2)
        count = len(game.lanes) if game.records else 1
        cards = max(
            (_cards(rest, count, across) for across in range(1, count + 1)), key=self._scale_in
        )
        for lane in sorted(range(count), key=lambda lane: lane == game.lane):  # its camera stays
            card = self._draw_lane_head(ui, cards[lane], lane, size) if count > 1 else cards[lane]
            self._draw_stage(ui, card, lane if count > 1 else game.lane, size)
        zoom_buttons(ui, self.stage.camera, (rest.right - 2, rest.bottom - 2))

    def _gold_words(self) -> str:
        """Gold is the next node while a search runs, and its path once it has found one."""
        moments = list(filter(None, map(self.game.moment_of, range(len(self.game.lanes)))))
        running = any(not each.ended for each in moments)
        found = any(each.ended and each.record.cost is not None for each in moments)
        return "Next, or the path" if running and found else "Next" if running else "Path" * found

    def _scale_in(self, cards: list[Box]) -> float:
        world = self.stage.camera.world
        return min(cards[0].w / world.w, (cards[0].h - _LANE_HEAD) / world.h)

    def _follow(self) -> None:
        """Keep in view what a single step, or the heuristic's verdict, is about."""
        game, sight = self.game, self._sight(self.game.lane, 1, cursor=False)
        if sight.moment and (now := (sight.moment, sight.witness)) != self._followed:
            self._followed, node = now, sight.moment.current
            if sight.witness is not None:
                self.stage.reveal(sight.witness)
            elif node is not None and not game.playback.playing and not game.host.asking:
                self.stage.reveal(sight.moment.record.ids[node])

    def _draw_lane_head(self, ui: Ui, card: Box, lane: int, size: float) -> Box:
        canvas, game = ui.canvas, self.game
        method, moment, chosen = game.lanes[lane], game.moment_of(lane), lane == game.lane
        canvas.rect(
            card, None, theme.RADIUS + 2, theme.ACCENT if chosen else theme.LINE, 1 + chosen
        )
        head, rest = card.inset(3).cut_top(_LANE_HEAD * size)
        select = partial(setattr, game, "lane", lane)
        feel = ui.add(
            Control(f"Search {lane + 1}", head, select, tip="Inspect and change this search")
        )
        widgets.focus_ring(canvas, head, feel)
        close, head = head.inset(8, 2).cut_right(26)
        if method:
            remove, name = partial(game.remove_lane, lane), f"Remove search {lane + 1}"
            widgets.quiet_button(ui, close.centred(h=26), "", remove, icon="x", tip=name)
        top, bottom = head.rows(2)
        canvas.text(game.title_of(method) if method else "The trace", top, bold(14 * size))
        if moment:
            words, ink, cost = f"{moment.expansions:,} expanded", theme.SOFT, moment.record.cost
            if moment.ended:
                verdict = game.path_verdict(lane)
                words += " · no path" if cost is None else f" · cost {amount(cost)}"
                words += f" ({verdict.title.lower()})" if verdict and cost is not None else ""
                ink = ink if not verdict else theme.GOOD if verdict.good else theme.BAD
            canvas.text(words, bottom, bold(12 * size), ink)
        return rest

    def _draw_stage(self, ui: Ui, box: Box, lane: int, size: float) -> None:
        game, stage, camera = self.game, self.stage, self.stage.camera

        def click() -> None:
            camera.box, game.lane = box, lane
            game.choose(stage.node_at(ui.mouse))

        def move(arrow: str) -> None:
            self._cursor = stage.beside(self._cursor, arrow)

        def wheel(notches: float) -> None:
            camera.box = box
            camera.wheel(notches, ui.mouse)

        camera.box = box
        control = board_control(ui, box, camera, click)
        control.wheel = wheel
        if lane == game.lane:
            give_cursor(ui, control, move, lambda: game.choose(self._cursor))
        else:
            control.name += f" {lane + 1}"
        feel = ui.add(control)
        control.hand = feel.hovered and stage.node_at(ui.mouse) is not None
        with ui.canvas.clipped(box):
            stage.draw(ui, self._sight(lane, size, feel.focused))
        widgets.focus_ring(ui.canvas, box.inset(2), feel)


def _cards(box: Box, count: int, across: int) -> list[Box]:
    return [card for row in box.rows(-(-count // across), 6) for card in row.columns(across, 6)]
