"""Picking two vertices, and watching a search between them."""

import math
from typing import Any

from msgspec.structs import replace

from game.graph.match import SPACING, GraphMatch, Question
from game.shell.controller import Controller, Export, Host, Status
from game.shell.playback import Readout, legend_for
from game.ui import theme
from game.ui.camera import Camera
from game.ui.compass import next_toward
from game.ui.layout import Box, Point
from solvers.graph.algorithms import Algorithm

RADIUS = 15.0  # of a vertex
_SMALLEST = 900, 560


class GraphController(Controller[GraphMatch]):
    def __init__(self, host: Host, match: GraphMatch) -> None:
        super().__init__(host, match)
        xs, ys = zip(*match.places.values(), strict=True)
        box = Box(0, 0, max(xs), max(ys)).inset(-0.7 * SPACING, -0.5 * SPACING)
        world = box.centred(max(box.w, _SMALLEST[0]), max(box.h, _SMALLEST[1]))
        self.camera = Camera(world, max(2.0, world.w / 400))
        self.keyed: str | None = None  # what the arrow keys have chosen
        self.changed(None)

    def vertex_at(self, point: Point) -> str | None:
        spot = self.camera.to_world(point)
        distance, vertex = min((math.dist(spot, at), v) for v, at in self.match.places.items())
        return vertex if distance <= RADIUS + 6 / self.camera.scale else None

    def pick(self, vertex: str | None) -> None:
        """The first click chooses where the search starts, and the second its goal."""
        question = self.match.state
        if vertex is not None and question.start is not None and question.goal is None:
            self.amend(goal=vertex)
        elif vertex is not None:
            self.amend(start=vertex, goal=None)

    def amend(self, **changes: Any) -> None:
        self.play(replace(self.match.state, **changes))

    def move_cursor(self, arrow: str) -> None:
        self.keyed = next_toward(self.match.places, self.keyed, arrow)
        self.camera.reveal(self.match.places[self.keyed])

    def new_game(self) -> None:
        self.amend(start=None, goal=None)

    def exports(self) -> list[Export]:
        return [Export(".dot", "Graphviz", lambda: self.match.searched.to_dot().encode())]

    def changed(self, move: Question | None) -> None:
        self.answer = self.match.answer()
        steps = len(self.answer.trace) if self.answer else 0
        self.playback.load(steps, max(2, steps / 12))

    def subtitle(self) -> str:
        return f"{self.match.name} · {self.match.summary()}"

    def status(self) -> Status:
        if self.match.state.start is None:
            return Status("Click the vertex to search from")
        if not self.answer:
            return Status("Now click the vertex to search for")
        if not self.playback.finished:
            return Status("Searching", theme.ACCENT)
        if not self.answer.path:
            return Status("No path leads there", theme.BAD)
        return Status("Found. Click a vertex to search again", theme.GOLD)

    def readout(self) -> Readout:
        if not self.answer:
            return Readout("To watch a search, click two vertices.")
        question, moment = self.match.state, self.answer.trace.at(self.playback.step)
        counters = {"Visited": str(len(moment.visited)), "Frontier": str(len(moment.frontier))}
        title = f"{question.algorithm}: {question.start} to {question.goal}"
        return Readout(title, counters, legend_for(question.algorithm is Algorithm.DIJKSTRA))
