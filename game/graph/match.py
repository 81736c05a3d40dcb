"""A graph's match. Each edit, and each choice of ends or searches, is a move that can be undone."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TypeVar

import msgspec
from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from game.graph.examples import EXAMPLES, Example
from game.lab.match import BaseLabMatch, Methods, title_of
from solvers.documents import convert
from solvers.errors import BadInput, IllegalMove, quoted, unknown
from solvers.graph import ReadOptions, load_graph
from solvers.graph.drawing import MAX_EDGES, MAX_VERTICES, DrawnEdge, DrawnVertex, GraphDrawing
from solvers.graph.formats import decode_graph, format_of
from solvers.lab import Algorithm, GraphProblem, Method
from solvers.notes import collecting
from solvers.wording import counted

T = TypeVar("T")
_TOO_LARGE = f"the window draws up to {MAX_VERTICES:,} vertices and {MAX_EDGES:,} edges"


class GraphState(NamedTuple):
    """A graph, the two ends of the path that is sought in it, and the searches that seek it."""

    drawing: GraphDrawing
    start: str | None = None
    goal: str | None = None
    methods: tuple[Method, ...] = (Method(Algorithm.DIJKSTRA),)
    page: int | None = None  # the open page of an example's guide, which any edit closes


class Change(msgspec.Struct, frozen=True, omit_defaults=True):
    """A move in a graph's match. Only the fields that are set change anything.

    `vertex` takes the place of the vertex that is `named`, and `edge` of the edge at `index`.
    A `vertex` or an `edge` alone is added, and `named` or `index` alone removes one.
    """

    start: str | UnsetType | None = UNSET
    goal: str | UnsetType | None = UNSET
    methods: Methods | None = None
    algorithm: Algorithm | None = None  # in place of `methods`, in saves of format 1
    directed: bool | None = None
    page: Annotated[int, msgspec.Meta(ge=0)] | None = None
    vertex: DrawnVertex | None = None
    named: str | None = None
    edge: DrawnEdge | None = msgspec.field(default=None, name="link")
    index: int | None = None


class _Setup(msgspec.Struct, omit_defaults=True):
    """What a save holds of a `GraphMatch` besides its moves."""

    name: str
    drawing: GraphDrawing | None = None
    example: str | None = None
    text: str = ""  # in place of `drawing`, in saves of format 1


class GraphMatch(BaseLabMatch[GraphState, Change]):
    """A graph that is searched and edited in the lab. `example` is a key of `EXAMPLES`."""

    game = "graph"

    def __init__(self, title: str, drawing: GraphDrawing, example: str | None = None) -> None:
        if drawing.too_large:
            raise BadInput(f'{_TOO_LARGE}; "frontier graph path" searches larger graphs')
        if example is not None and example not in EXAMPLES:
            raise unknown("example", example, EXAMPLES)
        self.title = title.encode(errors="replace").decode()
        self._example = example
        self._problem: GraphProblem | None = None
        state = GraphState(drawing)
        super().__init__(self.execute(state, Change(page=0)) if example else state)

    @classmethod
    def of_example(cls, key: str) -> "GraphMatch":
        """Start a match on one of the guided examples, at the first page of its guide."""
        return cls(EXAMPLES[key].title, EXAMPLES[key].drawing, key)

    @classmethod
    def from_file(
        cls, data: bytes, path: Path, choices: Mapping[str, Any] | None = None
    ) -> "GraphMatch":
        """Start a match on a graph file. `choices` may hold a `format`, and any `ReadOptions`."""
        text = decode_graph(data)
        options = dict(choices or {})
        format = options.pop("format", None) or format_of(text, path.name)
        graph = load_graph(text, format, options=ReadOptions(**options))
        return cls(path.name, GraphDrawing.of(graph.named()))

    @classmethod
    def from_setup(cls, value: Any) -> "GraphMatch":
        """Make the match, with no moves yet, from the set-up in a save. Raises `BadInput`."""
        setup = convert(value, _Setup)
        with collecting():  # drops the reader's notes, which were shown when the file was opened
            drawing = setup.drawing or _drawing_of_format_1(setup.text)
        return cls(setup.name, drawing, setup.example)

    @property
    def example(self) -> Example | None:
        """The guided example that the match began as, if it did."""
        return EXAMPLES[self._example] if self._example else None

    @property
    def problem(self) -> GraphProblem | None:
        drawing, start, goal = self.state.drawing, self.state.start, self.state.goal
        if goal is None and not any(method.has_goal for method in self.state.methods):
            goal = start  # which none of them looks for
        if start is None or goal is None:
            return None
        old = self._problem
        if not old or (old.drawing, old.start, old.goal) != (drawing, start, goal):
            self._problem = GraphProblem(drawing, start, goal)
        return self._problem

    @property
    def methods(self) -> tuple[Method, ...]:
        """The method of each search, with a default in place of what an edit has ruled out."""
        problem = self.problem
        methods = []
        for method in self.state.methods:
            if not problem or method.heuristic not in problem.heuristics:
                method = replace(method, heuristic=None)
            if problem and method.objection(problem):
                fallback = Algorithm.A_STAR if method.informed else Algorithm.DIJKSTRA
                method = replace(method, algorithm=fallback)
            methods.append(method)
        return tuple(methods)

    def move_to_show(self, methods: tuple[Method, ...]) -> Change:
        return Change(methods=methods)

    def execute(self, state: GraphState, move: Change) -> GraphState:
        if move.page is not None:
            if not self.example or move.page >= len(self.example.pages):
                raise IllegalMove("the guide has no such page")
            page = self.example.pages[move.page]
            state = GraphState(state.drawing, page.start, page.goal, page.methods, move.page)
        drawing = _edited(state.drawing, move)
        start = _name_after(move, state.start) if move.start is UNSET else move.start
        goal = _name_after(move, state.goal) if move.goal is UNSET else move.goal
        names = {vertex.name for vertex in drawing.vertices}
        for end in (start, goal):
            if end is not None and end not in names:
                raise IllegalMove(f"the graph has no vertex {quoted(end)}")
        methods = (Method(move.algorithm),) if move.algorithm else move.methods
        if methods == ():
            raise IllegalMove("the lab needs at least one search")
        open_page = state.page if drawing is state.drawing else None
        return GraphState(drawing, start, goal, methods or state.methods, open_page)

    def write_setup(self) -> Any:
        return msgspec.to_builtins(_Setup(self.title, self.start.drawing, self._example))

    def read_move(self, state: GraphState, value: Any) -> Change:
        return convert(value, Change)

    def describe(self, state: GraphState, move: Change) -> str:
        after = self.execute(state, move)
        if after.drawing is not state.drawing and not move.algorithm:
            edge = move.edge or (None if move.index is None else state.drawing.edges[move.index])
            if edge:
                return f"Edit {edge.source} – {edge.target}"
            name = move.vertex.name if move.vertex else move.named
            return f"Edit {name or 'the direction'}"
        ends = " to ".join(end for end in (after.start, after.goal) if end is not None)
        return f"{' against '.join(map(title_of, after.methods))}, from {ends or 'no vertex yet'}"

    def summary(self) -> str:
        drawing = self.state.drawing
        count = len(drawing.vertices)
        vertices = "1 vertex" if count == 1 else f"{count:,} vertices"
        return f"{self.title} · {vertices} · {counted(len(drawing.edges), 'edge')}"


def _drawing_of_format_1(text: str) -> GraphDrawing:
    """Read the graph file that a save of format 1 holds, by the rules that applied to it then."""
    as_then = ReadOptions(source="1", header=False, decimal="point")
    drawing = GraphDrawing.of(load_graph(text, "colon", options=as_then))
    return replace(drawing, directed=False)


def _edited(drawing: GraphDrawing, move: Change) -> GraphDrawing:
    """Return a graph after a move, or the same object if it is unchanged. Raises `IllegalMove`."""
    vertices, edges = drawing.vertices, drawing.edges
    directed = drawing.directed if move.directed is None else move.directed
    if move.vertex or move.named is not None:
        names = [vertex.name for vertex in vertices]
        if move.named is not None and move.named not in names:
            raise IllegalMove(f"the graph has no vertex {quoted(move.named)}")
        if move.vertex and move.vertex.name != move.named and move.vertex.name in names:
            raise IllegalMove(f"there is a vertex {quoted(move.vertex.name)} already")
        index = None if move.named is None else names.index(move.named)
        vertices = _replaced(vertices, index, move.vertex)
        if _name_after(move, move.named) != move.named:
            edges = _with_renamed_ends(edges, move)
    if move.edge or move.index is not None:
        if move.index is not None and not 0 <= move.index < len(edges):
            raise IllegalMove("the graph has no such edge")
        edges = _replaced(edges, move.index, move.edge)
    if (vertices, edges, directed) == (drawing.vertices, drawing.edges, drawing.directed):
        return drawing
    edited = GraphDrawing(vertices, edges, directed)
    if edited.too_large:
        raise IllegalMove(_TOO_LARGE)
    return edited


def _name_after(move: Change, name: str | None) -> str | None:
    """Return the name that a vertex has after a move, or None if the move removes it."""
    if name is None or name != move.named:
        return name
    return move.vertex.name if move.vertex else None


def _with_renamed_ends(edges: tuple[DrawnEdge, ...], move: Change) -> tuple[DrawnEdge, ...]:
    """Return the edges after a move has renamed a vertex, or without those of one it removed."""
    kept = []
    for edge in edges:
        source, target = _name_after(move, edge.source), _name_after(move, edge.target)
        if source is not None and target is not None:
            kept.append(replace(edge, source=source, target=target))
    return tuple(kept)


def _replaced(items: tuple[T, ...], index: int | None, item: T | None) -> tuple[T, ...]:
    """Return a tuple with one item replaced. No `index` appends, and no `item` removes."""
    at = len(items) if index is None else index
    new = () if item is None else (item,)
    return (*items[:at], *new, *items[at + 1 :])
