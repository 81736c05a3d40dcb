"""What every reader of a graph file fills in, and the limits that they share."""

import re
from array import array
from collections.abc import Callable, Mapping
from itertools import compress, islice
from typing import Any

from solvers.errors import Ambiguous, BadInput, Question, quoted
from solvers.graph.annotated import AnnotatedGraph, Position
from solvers.graph.formats.directions import Way
from solvers.graph.formats.options import NO_WEIGHT, ReadOptions
from solvers.graph.formats.weights import WeightParser, parse_number
from solvers.graph.graph import Graph
from solvers.graph.packed import pack, pack_numbered, plain_graph
from solvers.notes import note
from solvers.wording import counted, number

MAX_EDGES = 1_000_000
MAX_NOTES = 1_000_000
MAX_LINE = 100_000  # characters
PREVIEWED = 6  # rows
PACKED_FROM = 40_000  # names

_TOO_MANY = f"it holds more than the limit of {MAX_EDGES:,} edges"
_EDGES_COMPARED = 2000  # among which a pair that is listed both ways is looked for


class Builder:
    """It keeps the weights as texts until the end, when it can read them together."""

    def __init__(self, options: ReadOptions, allow_negative: bool) -> None:
        self.options, self._allow_negative = options, allow_negative
        self.directed: bool | None = None  # as the file states it for the whole graph
        self.positions: dict[str, Position] = {}
        self.h: dict[str, float] = {}
        self.labels: dict[str, str] = {}
        self.y_up, self.on_globe = True, False
        self.numbered = 0  # if the vertices are 1 to some count, that count
        self.defines_default = False  # whether the format says that a missing weight is 1
        self.typed, self.local = True, False  # as `WeightParser` takes them
        self.line_of: Callable[[int], int] = int  # from the place that a reader gave an edge
        self.weights: list[str] = []
        self.edge_labels: list[str | None] = []
        self._mentions: list[str] = []  # each vertex's name, each time that it stands in the file
        self._alone: list[int] = []  # the places there that are not the end of an edge
        self._places, self._ways = array("q"), bytearray()  # of each edge

    def __len__(self) -> int:
        return len(self.weights)

    @property
    def first_rows(self) -> list[list[str]]:
        """The first few edges as they have been read, for a preview."""
        alone = set(self._alone)
        ends = (name for place, name in enumerate(self._mentions) if place not in alone)
        return [list(row) for row in islice(zip(ends, ends, self.weights, strict=False), PREVIEWED)]

    def mentions_of(self, name: str) -> int:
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
        way: Way = Way.UNSTATED,
    ) -> None:
        if len(self.weights) == MAX_EDGES:
            raise BadInput(_TOO_MANY)
        self._mentions += (target, source) if way is Way.BACKWARD else (source, target)
        self.weights.append(weight)
        self.edge_labels.append(label or None)
        self._places.append(place)
        self._ways.append(way)

    def annotate(self, vertex: str, attributes: Mapping[str, str]) -> None:
        """Keep any `x` and `y`, `h` and `label`."""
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
        """`directed` counts only for the edges of which the file has not said."""
        if not (self._mentions or self.numbered):
            raise BadInput("it holds no edges")
        weights, ways = self._numbers(), set(self._ways) or {Way.UNSTATED}
        stated = self.directed is not None or Way.UNSTATED not in ways
        usual = directed if self.directed is None else self.directed
        one_way = bool(ways & {Way.FORWARD, Way.BACKWARD}) or (usual and Way.UNSTATED in ways)
        if directed and not one_way:
            note("the file says that its edges lead both ways, which counts over --directed")
        elif not stated and not directed:
            self._note_opposed_edges(weights)
        self._note_split_names()
        graph = self._graph(
            weights, one_way, doubled={Way.BOTH, Way.BOTH if usual else Way.UNSTATED}
        )
        tables = self.positions, self.h, self.labels
        return AnnotatedGraph(graph, *tables, format, stated, self.y_up, self.on_globe)

    def _numbers(self) -> list[float]:
        texts = [] if self.options.weight == NO_WEIGHT else list(dict.fromkeys(self.weights))
        given = list(filter(None, texts))
        if not given:
            return [1] * len(self)
        parser = WeightParser(self._place_of, self.options.decimal, self.local)
        numbers = parser.parse(given, self.typed)
        if len(given) < len(texts):
            numbers[""] = self._missing_weight()
        if not self._allow_negative and min(numbers.values()) < 0:
            text = next(text for text in texts if numbers[text] < 0)
            cause = f"the weight {numbers[text]} is negative, which Dijkstra and A* cannot take"
            raise BadInput(f"{self._place_of(text)}: {cause}")
        return list(map(numbers.__getitem__, self.weights))

    def _missing_weight(self) -> float:
        if self.options.missing_weight is not None:
            return self.options.missing_weight
        if not self.defines_default:
            raise Ambiguous(
                f"{self._place_of('')}: the edge has no weight, though others have",
                f"fill it in, or give --missing-weight N or --weight {NO_WEIGHT}",
                [Question("missing_weight", "A missing weight is", {"0": 0, "1": 1})],
            )
        note(f"the weight is 1 where none is given ({counted(self.weights.count(''), 'edge')})")
        return 1

    def _place_of(self, weight: str) -> str:
        return f"line {self.line_of(self._places[self.weights.index(weight)])}"

    def _note_opposed_edges(self, weights: list[float]) -> None:
        """A pair that is listed both ways, at two costs, suggests that `--directed` was meant."""
        ends = iter(self._mentions[: 2 * _EDGES_COMPARED] if not self._alone else ())
        costs = dict(zip(zip(ends, ends, strict=True), weights, strict=False))
        for (source, target), cost in costs.items():
            if (back := costs.get((target, source), cost)) != cost:
                pair = f"{quoted(source)} to {quoted(target)}"
                costs_of_pair = f"{pair} costs {number(cost)} and back {number(back)}"
                note(f"edges lead both ways without --directed, though {costs_of_pair}")
                return

    def _note_split_names(self) -> None:
        """A spreadsheet may write one column of ids as 2, and the other as 2.0."""
        names = dict.fromkeys(self._mentions[: 2 * _EDGES_COMPARED])
        if name := next((name for name in names if f"{name}.0" in names), None):
            note(f"{quoted(name)} and {quoted(name + '.0')} are different vertices")

    def _graph(self, weights: list[float], directed: bool, doubled: set[Way]) -> Graph[str]:
        """In a graph with one-way edges, an edge of the `doubled` kinds becomes two."""
        mentions, labels = self._mentions, self.edge_labels
        of_edges = bytearray(b"\1") * len(mentions)
        for place in self._alone:
            of_edges[place] = False
        if directed and not doubled.isdisjoint(self._ways):
            ends = compress(mentions[:], of_edges[:])
            for index, (source, target) in enumerate(zip(ends, ends, strict=True)):
                if self._ways[index] in doubled and source != target:
                    mentions += target, source
                    of_edges += b"\1\1"
                    weights.append(weights[index])
                    labels.append(labels[index])
        if max(len(mentions), self.numbered) >= PACKED_FROM:
            if self.numbered:
                return pack_numbered(self.numbered, mentions, weights, labels, directed)
            return pack(mentions, of_edges, weights, labels, directed)
        vertices = [*map(str, range(1, self.numbered + 1)), *mentions]
        ends = compress(mentions, of_edges)
        return plain_graph(vertices, zip(ends, ends, weights, labels, strict=True), directed)


def check_edge_count(edges: int) -> None:
    if edges > MAX_EDGES:
        raise BadInput(_TOO_MANY)


def check_line_lengths(text: str) -> None:
    for start in range(0, len(text) - MAX_LINE, MAX_LINE // 2):
        if text.find("\n", start, start + MAX_LINE) < 0:
            line = text.count("\n", 0, start) + 1
            raise BadInput(f"line {line}: it is longer than the limit of {MAX_LINE:,} characters")


def check_edge_lines(text: str, beginning: str, spare: int = 0) -> None:
    """Count the lines that begin so, to refuse too many before any has been read."""
    if text.count("\n#") > MAX_NOTES:
        raise BadInput(f"it holds more than the limit of {MAX_NOTES:,} lines that begin with #")
    if text.count("\n", 0, -1) >= MAX_EDGES + spare:
        found = re.finditer(rf"\n[ \t]*+(?:{beginning})", "\n" + text)
        if next(islice(found, MAX_EDGES + spare, None), None):
            raise BadInput(_TOO_MANY)
