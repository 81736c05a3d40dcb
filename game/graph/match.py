"""A graph and the question asked of it. Each new question is a move, so undo goes back."""

from pathlib import Path
from statistics import median_high
from typing import Any, NamedTuple

import msgspec

from game.shell.match import Match
from solvers import graph
from solvers.documents import convert
from solvers.errors import BadInput, IllegalMove, quoted
from solvers.graph.algorithms import Algorithm, traced_path
from solvers.graph.formats import format_of, graph_text
from solvers.graph.layout import lay_out
from solvers.wording import counted

MAX_VERTICES, MAX_EDGES = 1000, 5000
SPACING = 120.0  # of a typical edge, in the drawing's units
_MOST_STATEMENTS = 40 * MAX_EDGES  # more than any format needs, so it is refused unread
_TOO_LARGE = (
    f"the window draws up to {MAX_VERTICES:,} vertices and {MAX_EDGES:,} edges; "
    '"frontier graph path" searches larger graphs'
)


class Question(msgspec.Struct, frozen=True):
    start: str | None = None
    goal: str | None = None
    algorithm: Algorithm = Algorithm.DIJKSTRA
    directed: bool = False


class Answer(NamedTuple):
    trace: graph.Trace[str]
    path: graph.Path[str] | None


class _Setup(msgspec.Struct):
    name: str
    text: str
    format: str = "colon"


class GraphMatch(Match[Question, Question, Answer]):
    game = "graph"

    def __init__(self, name: str, text: str, format: str = "colon") -> None:
        self.name, self._text, self._format = name, text, format
        if text.count("\n") + text.count(";") > _MOST_STATEMENTS:
            raise BadInput(_TOO_LARGE)
        read = graph.load_graph(text, format, directed=True)
        self.graph, self._stated = read.graph, read.states_direction
        self.edges = self.graph.edges()
        if len(self.graph) > MAX_VERTICES or len(self.edges) > MAX_EDGES:
            raise BadInput(_TOO_LARGE)
        self._both_ways = graph.load_graph(text, format).graph
        typical = median_high([abs(edge.weight) for edge in self.edges] or [1]) or 1

        def length(edge: graph.Edge[str]) -> float:
            return SPACING * max(0.75, min(2.0, float((abs(edge.weight) / typical) ** 0.5)))

        self.places = lay_out(self.graph, length, 0.7 * SPACING)
        algorithm = Algorithm.BFS if self.graph.negative_edge() else Algorithm.DIJKSTRA
        super().__init__(Question(algorithm=algorithm, directed=self._both_ways.directed))

    @classmethod
    def from_file(cls, data: bytes, path: Path, format: str | None = None) -> "GraphMatch":
        text = graph_text(data)
        return cls(path.name, text, format or format_of(text, path.name))

    @classmethod
    def from_setup(cls, value: Any) -> "GraphMatch":
        setup = convert(value, _Setup)
        return cls(setup.name, setup.text, setup.format)

    @property
    def searched(self) -> graph.Graph[str]:
        return self.graph if self.state.directed else self._both_ways

    def answer(self) -> Answer | None:
        question, node = self.state, self.node
        if node.analysis is None and question.start is not None and question.goal is not None:
            found = traced_path(self.searched, question.start, question.goal, question.algorithm)
            node.analysis = Answer(*found)
        return node.analysis

    def execute(self, state: Question, move: Question) -> Question:
        for vertex in (move.start, move.goal):
            if vertex is not None and vertex not in self.graph:
                raise IllegalMove(f"the graph has no vertex {quoted(vertex)}")
        if self._stated and move.directed != self.graph.directed:
            ways = "one way" if self.graph.directed else "both ways"
            raise IllegalMove(f"the file says that its edges go {ways}")
        if move.algorithm is Algorithm.A_STAR:
            raise IllegalMove("A* needs an estimate, and this window makes none")
        if move.algorithm is Algorithm.DIJKSTRA and self.graph.negative_edge():
            raise IllegalMove("this graph has a negative weight, which Dijkstra cannot take")
        return move

    def write_setup(self) -> Any:
        name = self.name.encode(errors="replace").decode()
        return {"name": name, "text": self._text, "format": self._format}

    def read_move(self, state: Question, value: Any) -> Question:
        return convert(value, Question)

    def describe(self, state: Question, move: Question) -> str:
        ends = " to ".join(vertex for vertex in (move.start, move.goal) if vertex is not None)
        return f"{move.algorithm}{' one way' * move.directed}, from {ends or 'no vertex yet'}"

    def summary(self) -> str:
        vertices = f"{len(self.graph):,} vertices" if len(self.graph) > 1 else "1 vertex"
        return f"{vertices} · {counted(len(self.edges), 'edge')}"
