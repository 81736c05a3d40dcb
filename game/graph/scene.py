"""Picking two vertices, and watching a search between them."""

import math
from typing import Any

from msgspec.structs import replace

from game.graph.match import Answer, GraphMatch, Question
from game.graph.views.picture import RADIUS, Moment, Picture, world_of
from game.shell.controller import Export, Status
from game.shell.playback import Readout, legend_for
from game.shell.scene import App, Game
from game.shell.window.legacy import Table
from game.ui import theme, widgets
from game.ui.backdrop import Backdrop
from game.ui.board import board_control, give_cursor, zoom_buttons
from game.ui.camera import Camera
from game.ui.compass import next_toward
from game.ui.controls import Ui, draw_bubble
from game.ui.layout import Box
from game.ui.scroll import scrolling
from solvers.graph.algorithms import Algorithm
from solvers.wording import counted, number

_ABOUT = {
    Algorithm.DFS: "Depth first: the newest vertex next. It finds some path.",
    Algorithm.BFS: "Breadth first: the oldest vertex next. It finds the fewest edges.",
    Algorithm.DIJKSTRA: "The nearest vertex next. It finds the least total weight.",
}
_MOST_LISTED = 60


class GraphTable(Table[GraphMatch]):
    def __init__(self, app: App, game: Game, match: GraphMatch) -> None:
        super().__init__(app, game, match)
        world = world_of(match)
        self.camera = Camera(world, max(2.0, world.w / 400))
        self._backdrop = Backdrop(Picture(match).paint)
        self.answer: Answer | None = None
        self._keyed: str | None = None
        self.changed(None)

    def pick(self, vertex: str | None) -> None:
        """The first click chooses where the search starts, and the second its goal."""
        question = self.match.state
        if vertex is not None and question.start is not None and question.goal is None:
            self._ask(goal=vertex)
        elif vertex is not None:
            self._ask(start=vertex, goal=None)

    def changed(self, move: Question | None) -> None:
        self.answer = self.match.answer()
        steps = len(self.answer.trace) if self.answer else 0
        self.playback.load(steps, max(2, steps / 12))

    def new_game(self) -> None:
        self._ask(start=None, goal=None)

    def exports(self) -> list[Export]:
        return [Export(".dot", "Graphviz", lambda: self.match.searched.to_dot().encode())]

    def subtitle(self) -> str:
        return f"{self.match.name} · {self.match.summary()}"

    def status(self) -> Status:
        question = self.match.state
        if question.start is None:
            return Status("Click the vertex to search from")
        if not self.answer:
            return Status("Now click the vertex to search for")
        if not self.playback.finished:
            return Status("Searching", theme.ACCENT)
        if not self.answer.path:
            return Status("No path leads there", theme.BAD)
        return Status("Found. Click a vertex to search again", theme.GOLD)

    def draw_table(self, ui: Ui, main: Box, side: Box) -> None:
        self._draw_board(ui, main)
        self._draw_side(ui, side)

    def readout(self) -> Readout:
        if not self.answer:
            return Readout("To watch a search, click two vertices.")
        question, moment = self.match.state, self.answer.trace.at(self.playback.step)
        counters = {"Visited": str(len(moment.visited)), "Frontier": str(len(moment.frontier))}
        title = f"{question.algorithm}: {question.start} to {question.goal}"
        return Readout(title, counters, legend_for(question.algorithm is Algorithm.DIJKSTRA))

    def _ask(self, **changes: Any) -> None:
        self.play(replace(self.match.state, **changes))

    def _under_mouse(self) -> str | None:
        spot = self.camera.to_world(self.app.ui.mouse)
        distance, vertex = min((math.dist(spot, at), v) for v, at in self.match.places.items())
        return vertex if distance <= RADIUS + 6 / self.camera.scale else None

    def _move_cursor(self, arrow: str) -> None:
        self._keyed = next_toward(self.match.places, self._keyed, arrow)
        self.camera.reveal(self.match.places[self._keyed])

    def _draw_board(self, ui: Ui, box: Box) -> None:
        canvas, camera, question = ui.canvas, self.camera, self.match.state
        camera.box = box
        control = board_control(ui, box, camera, lambda: self.pick(self._under_mouse()))
        give_cursor(ui, control, self._move_cursor, lambda: self.pick(self._keyed))
        feel = ui.add(control)
        pointed = self._under_mouse() if feel.hovered else None
        if feel.focused:
            pointed = self._keyed
        control.hand = pointed is not None
        with canvas.clipped(box):
            self._backdrop.draw(
                ui, box, camera.view, Moment(self.answer, self.playback.step, question.directed)
            )
            for vertex, ink in (
                (question.start, theme.GOOD),
                (question.goal, theme.BEST),
                (pointed, theme.WHITE),
            ):
                if vertex is not None:
                    centre = camera.to_screen(self.match.places[vertex])
                    canvas.circle(centre, RADIUS * camera.scale + 4, None, ink, 2.5)
            if pointed is not None:
                draw_bubble(
                    canvas, pointed[:200], Box.around(centre, 0, 2 * RADIUS * camera.scale + 8)
                )
        canvas.round_off(box, theme.PANEL_RADIUS, theme.WINDOW)
        widgets.focus_ring(canvas, box, feel, theme.PANEL_RADIUS)
        zoom_buttons(ui, camera, (box.right - 8, box.bottom - 8))

    def _draw_side(self, ui: Ui, box: Box) -> None:
        canvas, question = ui.canvas, self.match.state
        widgets.panel(canvas, box)
        row, box = box.inset(theme.PADDING).cut_top(32, 8)
        options = {algorithm: algorithm.value for algorithm in _ABOUT}
        widgets.choice(
            ui, row, "Algorithm", options, question.algorithm, lambda a: self._ask(algorithm=a)
        )
        row, box = box.cut_top(40)
        canvas.paragraph(_ABOUT[question.algorithm], row, theme.CAPTION)
        row, box = box.cut_top(30, 8)

        def direct(on: bool) -> None:
            self._ask(directed=on)

        widgets.switch(ui, row, "Edges go one way", question.directed, direct, key="D")
        if not self.answer:
            return
        moment, path = self.answer.trace.at(self.playback.step), self.answer.path
        title, aside, listed = "Frontier", "", list(moment.frontier.items())
        if path and self.playback.finished:
            title, aside = "Path", f"{counted(len(path.edges), 'edge')}, cost {number(path.cost)}"
            listed = [(vertex, moment.visited.get(vertex, path.cost)) for vertex in path.vertices]
        head, box = box.cut_top(26)
        widgets.heading(canvas, head, title, aside)
        with scrolling(ui, box, title) as column:
            for vertex, cost in listed[:_MOST_LISTED]:
                row = column.take(24)
                used = canvas.text(number(cost), row, theme.BODY, theme.SOFT, "right")
                canvas.text(vertex, row.cut_right(used + 8)[1], theme.BODY)
            if len(listed) > _MOST_LISTED:
                more = f"and {len(listed) - _MOST_LISTED:,} more"
                canvas.text(more, column.take(24), theme.BODY, theme.FAINT)
