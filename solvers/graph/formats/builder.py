"""The builder that every reader of a graph file fills in, and the limits that they share."""

import re
from array import array
from collections.abc import Callable, Mapping
from itertools import compress, islice
from typing import Any

from solvers.errors import Ambiguous, BadInput, Question, quoted
from solvers.graph.annotated import AnnotatedGraph, Position
from solvers.graph.formats.directions import Direction
from solvers.graph.formats.options import NO_WEIGHT, ReadOptions
from solvers.graph.formats.weights import WeightParser, parse_number
from solvers.graph.graph import Graph
from solvers.graph.packed import pack, pack_numbered, plain_graph
from solvers.notes import note
from solvers.wording import counted, number

MAX_EDGES = 1_000_000
MAX_COMMENTS = 1_000_000
MAX_LINE = 100_000  # characters
PREVIEW_ROWS = 6
PACKED_FROM = 40_000  # a file that mentions vertices this often becomes a `PackedGraph`

_TOO_MANY = f"it holds more than the limit of {MAX_EDGES:,} edges"
_EDGES_COMPARED = 2000  # how many of the first edges are searched for things worth a note


class GraphBuilder:
    """Collects the vertices and edges that a reader finds, and then builds the graph.

    It keeps the weights as text until the end, since one alone may not show its decimal mark.
    """

    def __init__(self, options: ReadOptions, allow_negative: bool) -> None:
        self.options = options
        self._allow_negative = allow_negative
        self.directed: bool | None = None  # as the file states it for the whole graph
        self.positions: dict[str, Position] = {}
        self.h: dict[str, float] = {}
        self.labels: dict[str, str] = {}
        self.y_up = True
        self.on_globe = False
        self.numbered = 0  # if the vertices are 1 to some count, that count
        self.missing_weight_is_one = False  # whether the format says that a missing weight is 1
        self.hand_typed = True  # whether a person may have typed the weights, so 1.200 is in doubt
        self.comma_locale = False  # whether the file comes from where a comma marks decimals
        self.line_of: Callable[[int], int] = int  # turns an edge's place into its line number
        self.weights: list[str] = []
        self.edge_labels: list[str | None] = []
        self._mentions: list[str] = []  # each vertex's name, each time that it stands in the file
        self._alone: list[int] = []  # the indices of the mentions that are not the end of an edge
        self._places = array("q")  # where each edge stands in the file
        self._directions = bytearray()  # each edge's `Direction`

    def __len__(self) -> int:
        return len(self.weights)

    @property
    def first_rows(self) -> list[list[str]]:
        """The source, target and weight of the first few edges, for a preview."""
        alone = set(self._alone)
        ends = (name for place, name in enumerate(self._mentions) if place not in alone)
        rows = zip(ends, ends, self.weights, strict=False)
        return [list(row) for row in islice(rows, PREVIEW_ROWS)]

    def mentions_of(self, name: str) -> int:
        """Count the times that the file has mentioned a vertex."""
        return self._mentions.count(name)

    def add_vertex(self, name: str) -> None:
        self._alone.append(len(self._mentions))
        self._mentions.append(name)

    def add_edge(
        self,
        place: int,
        source: str,
        target: str,
        weight: str = "",
        label: str = "",
        direction: Direction = Direction.UNSTATED,
    ) -> None:
        """Add an edge. `place` is its line number, or whatever `line_of` turns into one."""
        if len(self.weights) == MAX_EDGES:
            raise BadInput(_TOO_MANY)
        self._mentions += (target, source) if direction is Direction.BACKWARD else (source, target)
        self.weights.append(weight)
        self.edge_labels.append(label or None)
        self._places.append(place)
        self._directions.append(direction)

    def clear_edges(self) -> None:
        """Forget every edge and vertex that has been added, so that a file can be read again."""
        self.weights.clear()
        self.edge_labels.clear()
        self._mentions.clear()
        self._alone.clear()
        self._places = array("q")
        self._directions.clear()

    def annotate(self, vertex: str, attributes: Mapping[str, str]) -> None:
        """Record a vertex's position, heuristic and label from any `x`, `y`, `h` and `label`."""
        if (x := attributes.get("x")) and (y := attributes.get("y")):
            self.positions[vertex] = parse_number(x, "x"), parse_number(y, "y")
        if h := attributes.get("h"):
            self.h[vertex] = parse_number(h, "h")
        if label := attributes.get("label"):
            self.labels[vertex] = label
            if label == vertex:
                del self.labels[vertex]

    def rename(self, rule: Callable[[str], str]) -> None:
        """Rename every vertex by the rule, unless two would then have one name."""
        names = {name: rule(name) for name in set(self._mentions)}
        if len(set(names.values())) == len(names):
            self._mentions = [names[name] for name in self._mentions]
            for table in list[dict[str, Any]]((self.positions, self.h, self.labels)):
                table.update({names[name]: table.pop(name) for name in list(table)})

    def build(self, format: str, directed: bool) -> AnnotatedGraph:
        """Return the finished graph.

        `directed` applies only to edges whose direction the file has not stated.
        """
        if not (self._mentions or self.numbered):
            raise BadInput("it holds no edges")
        weights = self._parse_weights()
        directions = set(self._directions) or {Direction.UNSTATED}
        stated = self.directed is not None or Direction.UNSTATED not in directions
        directed_by_default = directed if self.directed is None else self.directed
        one_way = bool(directions & {Direction.FORWARD, Direction.BACKWARD}) or (
            directed_by_default and Direction.UNSTATED in directions
        )
        if directed and not one_way:
            note("the file says that its edges lead both ways, which overrides --directed")
        elif not stated and not directed:
            self._note_opposed_edges(weights)
        self._note_split_names()
        two_way = {Direction.BOTH} if directed_by_default else {Direction.BOTH, Direction.UNSTATED}
        graph = self._make_graph(weights, one_way, two_way)
        tables = self.positions, self.h, self.labels
        return AnnotatedGraph(graph, *tables, format, stated, self.y_up, self.on_globe)

    def _parse_weights(self) -> list[float]:
        """Return each edge's weight as a number. If no edge has a weight, each is 1."""
        texts = [] if self.options.weight == NO_WEIGHT else list(dict.fromkeys(self.weights))
        given = list(filter(None, texts))
        if not given:
            return [1] * len(self)
        parser = WeightParser(self._first_line_with, self.options.decimal, self.comma_locale)
        numbers = parser.parse(given, self.hand_typed)
        if len(given) < len(texts):
            numbers[""] = self._missing_weight()
        if not self._allow_negative and min(numbers.values()) < 0:
            text = next(text for text in texts if numbers[text] < 0)
            cause = f"the weight {numbers[text]} is negative, which least-cost searches cannot take"
            raise BadInput(f"{self._first_line_with(text)}: {cause}")
        return list(map(numbers.__getitem__, self.weights))

    def _missing_weight(self) -> float:
        """Return the weight of an edge that has none.

        Raises `Ambiguous` if nothing says what it is.
        """
        if self.options.missing_weight is not None:
            return self.options.missing_weight
        if not self.missing_weight_is_one:
            raise Ambiguous(
                f"{self._first_line_with('')}: the edge has no weight, though others have",
                f"fill it in, or give --missing-weight N or --weight {NO_WEIGHT}",
                [Question("missing_weight", "A missing weight is", {"0": 0, "1": 1})],
            )
        note(f"the weight is 1 where none is given ({counted(self.weights.count(''), 'edge')})")
        return 1

    def _first_line_with(self, weight: str) -> str:
        """Return "line N" for the first edge whose weight is written so."""
        return f"line {self.line_of(self._places[self.weights.index(weight)])}"

    def _note_opposed_edges(self, weights: list[float]) -> None:
        """Make a note if a pair is listed both ways at two costs, which suggests `--directed`."""
        ends = iter(self._mentions[: 2 * _EDGES_COMPARED] if not self._alone else ())
        costs = dict(zip(zip(ends, ends, strict=True), weights, strict=False))
        for (source, target), cost in costs.items():
            if (back := costs.get((target, source), cost)) != cost:
                pair = f"{quoted(source)} to {quoted(target)}"
                costs_of_pair = f"{pair} costs {number(cost)} and back {number(back)}"
                note(f"edges lead both ways without --directed, though {costs_of_pair}")
                return

    def _note_split_names(self) -> None:
        """Make a note if both 2 and 2.0 are vertices, as when a spreadsheet has reformatted ids."""
        names = dict.fromkeys(self._mentions[: 2 * _EDGES_COMPARED])
        if name := next((name for name in names if f"{name}.0" in names), None):
            note(f"{quoted(name)} and {quoted(name + '.0')} are different vertices")

    def _make_graph(
        self, weights: list[float], directed: bool, two_way: set[Direction]
    ) -> Graph[str]:
        """Return the `Graph`, which is packed if it is large.

        In a directed graph, each edge whose direction is in `two_way` becomes a pair of opposite
        edges, unless it is a loop.
        """
        mentions, labels = self._mentions, self.edge_labels
        is_edge_end = bytearray(b"\1") * len(mentions)
        for place in self._alone:
            is_edge_end[place] = False
        if directed and not two_way.isdisjoint(self._directions):
            ends = compress(mentions[:], is_edge_end[:])
            for index, (source, target) in enumerate(zip(ends, ends, strict=True)):
                if self._directions[index] in two_way and source != target:
                    mentions += target, source
                    is_edge_end += b"\1\1"
                    weights.append(weights[index])
                    labels.append(labels[index])
        if max(len(mentions), self.numbered) >= PACKED_FROM:
            if self.numbered:
                return pack_numbered(self.numbered, mentions, weights, labels, directed)
            return pack(mentions, is_edge_end, weights, labels, directed)
        vertices = [*map(str, range(1, self.numbered + 1)), *mentions]
        ends = compress(mentions, is_edge_end)
        return plain_graph(vertices, zip(ends, ends, weights, labels, strict=True), directed)


def is_too_many_edges(edges: int) -> bool:
    return edges > MAX_EDGES


def check_edge_count(edges: int) -> None:
    """Raise `BadInput` if a file has more edges than the limit."""
    if is_too_many_edges(edges):
        raise BadInput(_TOO_MANY)


def check_line_lengths(text: str) -> None:
    """Raise `BadInput` if the text has a line that is far too long to be an edge."""
    for start in range(0, len(text) - MAX_LINE, MAX_LINE // 2):
        if text.find("\n", start, start + MAX_LINE) < 0:
            line = text.count("\n", 0, start) + 1
            raise BadInput(f"line {line}: it is longer than the limit of {MAX_LINE:,} characters")


def check_edge_lines(text: str, beginning: str, spare: int = 0) -> None:
    """Raise `BadInput` if the text has too many edges or comments, before any is parsed.

    A line counts as an edge if it starts with the pattern `beginning`. `spare` more are allowed,
    such as a header.
    """
    if text.count("\n#") > MAX_COMMENTS:
        raise BadInput(f"it holds more than the limit of {MAX_COMMENTS:,} lines that begin with #")
    if text.count("\n", 0, -1) >= MAX_EDGES + spare:
        found = re.finditer(rf"\n[ \t]*+(?:{beginning})", "\n" + text)
        if next(islice(found, MAX_EDGES + spare, None), None):
            raise BadInput(_TOO_MANY)
