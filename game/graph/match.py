"""A graph and the question asked of it. Each edit and each choice is a move, so undo goes back."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TypeVar

import msgspec
from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from game.graph.examples import EXAMPLES, Example
from game.lab.match import Bench, Methods, title_of
from solvers.documents import convert
from solvers.errors import BadInput, IllegalMove, quoted, unknown
from solvers.graph import ReadOptions, load_graph
from solvers.graph.drawing import MAX_EDGES, MAX_VERTICES, Drawing, Link, Vertex
from solvers.graph.formats import format_of, graph_text
from solvers.lab import Algorithm, GraphProblem, Method
from solvers.notes import collecting
from solvers.wording import counted

T = TypeVar("T")
_TOO_LARGE = f"the window draws up to {MAX_VERTICES:,} vertices and {MAX_EDGES:,} edges"


class Lesson(NamedTuple):
    drawing: Drawing
    start: str | None = None
    goal: str | None = None
    methods: tuple[Method, ...] = (Method(Algorithm.DIJKSTRA),)
    page: int | None = None  # of the guide, which an edit closes


class Change(msgspec.Struct, frozen=True, omit_defaults=True):
    """Only what is set changes. `vertex` takes the place of the one `named`, and `link` of the one
    at `index`. Either without the other adds or removes."""

    start: str | UnsetType | None = UNSET
    goal: str | UnsetType | None = UNSET
    methods: Methods | None = None
    algorithm: Algorithm | None = None  # in place of `methods`, in saves of format 1
    directed: bool | None = None
    page: Annotated[int, msgspec.Meta(ge=0)] | None = None
    vertex: Vertex | None = None
    named: str | None = None
    link: Link | None = None
    index: int | None = None


class _Setup(msgspec.Struct, omit_defaults=True):
    name: str
    drawing: Drawing | None = None
    example: str | None = None
    text: str = ""  # in place of `drawing`, in saves of format 1


class GraphMatch(Bench[Lesson, Change]):
    game = "graph"

    def __init__(self, title: str, drawing: Drawing, example: str | None = None) -> None:
        if drawing.too_large:
            raise BadInput(f'{_TOO_LARGE}; "frontier graph path" searches larger graphs')
        if example is not None and example not in EXAMPLES:
            raise unknown("example", example, EXAMPLES)
        self.title, self._example = title.encode(errors="replace").decode(), example
        self._problem: GraphProblem | None = None
        lesson = Lesson(drawing)
        super().__init__(self.execute(lesson, Change(page=0)) if example else lesson)

    @classmethod
    def of_example(cls, key: str) -> "GraphMatch":
        return cls(EXAMPLES[key].title, EXAMPLES[key].drawing, key)

    @classmethod
    def from_file(
        cls, data: bytes, path: Path, choices: Mapping[str, Any] | None = None
    ) -> "GraphMatch":
        """`choices` may hold a `format`, and any fields of `ReadOptions`."""
        text, options = graph_text(data), dict(choices or {})
        format = options.pop("format", None) or format_of(text, path.name)
        read = load_graph(text, format, options=ReadOptions(**options))
        return cls(path.name, Drawing.of(read.named()))

    @classmethod
    def from_setup(cls, value: Any) -> "GraphMatch":
        given = convert(value, _Setup)
        with collecting():  # the notes on a saved graph were news when it was first opened
            drawing = given.drawing or _drawing_of_format_1(given.text)
        return cls(given.name, drawing, given.example)

    @property
    def example(self) -> Example | None:
        return EXAMPLES[self._example] if self._example else None

    @property
    def problem(self) -> GraphProblem | None:
        (drawing, start, goal, *_), old = self.state, self._problem
        if start is None or goal is None:
            return None
        if not old or (old.drawing, old.start, old.goal) != (drawing, start, goal):
            self._problem = GraphProblem(drawing, start, goal)
        return self._problem

    @property
    def methods(self) -> tuple[Method, ...]:
        """A heuristic that the graph no longer has gives way to its first."""
        known = self.problem.heuristics if self.problem else {}
        return tuple(
            m if m.heuristic in known else replace(m, heuristic=None) for m in self.state.methods
        )

    def choosing(self, methods: tuple[Method, ...]) -> Change:
        return Change(methods=methods)

    def execute(self, state: Lesson, move: Change) -> Lesson:
        if move.page is not None:
            if not self.example or move.page >= len(self.example.pages):
                raise IllegalMove("the guide has no such page")
            page = self.example.pages[move.page]
            state = Lesson(state.drawing, page.start, page.goal, page.methods, move.page)
        drawing, renamed = _edited(state.drawing, move)
        start, goal = (
            renamed.get(old, old) if new is UNSET else new
            for old, new in ((state.start, move.start), (state.goal, move.goal))
        )
        for end in {start, goal} - {None, *(vertex.name for vertex in drawing.vertices)}:
            raise IllegalMove(f"the graph has no vertex {quoted(str(end))}")
        methods = (Method(move.algorithm),) if move.algorithm else move.methods
        if methods == ():
            raise IllegalMove("the lab needs at least one search")
        guided = state.page if drawing is state.drawing else None
        return Lesson(drawing, start, goal, methods or state.methods, guided)

    def write_setup(self) -> Any:
        return msgspec.to_builtins(_Setup(self.title, self.start.drawing, self._example))

    def read_move(self, state: Lesson, value: Any) -> Change:
        return convert(value, Change)

    def describe(self, state: Lesson, move: Change) -> str:
        after = self.execute(state, move)
        if after.drawing is not state.drawing and not move.algorithm:
            edge = move.link or (None if move.index is None else state.drawing.links[move.index])
            name = move.vertex.name if move.vertex else move.named
            return f"Edit {f'{edge.source} – {edge.target}' if edge else name or 'the direction'}"
        ends = " to ".join(end for end in (after.start, after.goal) if end is not None)
        return f"{' against '.join(map(title_of, after.methods))}, from {ends or 'no vertex yet'}"

    def summary(self) -> str:
        count, edges = len(self.state.drawing.vertices), len(self.state.drawing.links)
        vertices = "1 vertex" if count == 1 else f"{count:,} vertices"
        return f"{self.title} · {vertices} · {counted(edges, 'edge')}"


def _drawing_of_format_1(text: str) -> Drawing:
    """A save of format 1 holds its file, which must be read as it was then."""
    as_then = ReadOptions(source="1", header=False, decimal="point")
    drawing = Drawing.of(load_graph(text, "colon", options=as_then))
    return replace(drawing, directed=False)


def _edited(drawing: Drawing, move: Change) -> tuple[Drawing, dict[str | None, str | None]]:
    """The drawing itself if the move is no edit; and the new name of any vertex, or None."""
    vertices, links, renamed = drawing.vertices, drawing.links, dict[str | None, str | None]()
    directed = drawing.directed if move.directed is None else move.directed
    names = [vertex.name for vertex in vertices]
    if move.vertex or move.named is not None:
        if move.named is not None and move.named not in names:
            raise IllegalMove(f"the graph has no vertex {quoted(move.named)}")
        new = move.vertex.name if move.vertex else None
        if new != move.named and new in names:
            raise IllegalMove(f"there is a vertex {quoted(new or '')} already")
        vertices = _put(
            vertices, None if move.named is None else names.index(move.named), move.vertex
        )
        if move.named is not None and new != move.named:
            renamed[move.named] = new
            ends = (
                (k, renamed.get(k.source, k.source), renamed.get(k.target, k.target)) for k in links
            )
            links = tuple(
                replace(k, source=a, target=b)
                for k, a, b in ends
                if a is not None and b is not None
            )
    if move.link or move.index is not None:
        if move.index is not None and not 0 <= move.index < len(links):
            raise IllegalMove("the graph has no such edge")
        links = _put(links, move.index, move.link)
    if (vertices, links, directed) == (drawing.vertices, drawing.links, drawing.directed):
        return drawing, renamed
    if (edited := Drawing(vertices, links, directed)).too_large:
        raise IllegalMove(_TOO_LARGE)
    return edited, renamed


def _put(items: tuple[T, ...], index: int | None, item: T | None) -> tuple[T, ...]:
    at = len(items) if index is None else index
    return (*items[:at], *([item] if item else []), *items[at + 1 :])
