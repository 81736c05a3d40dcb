"""What every reader of a graph file fills in, with the limits and the rules for numbers."""

import re
from collections.abc import Callable, Mapping
from itertools import compress, islice
from typing import Any

from solvers.errors import BadInput, quoted
from solvers.graph.annotated import AnnotatedGraph, Position
from solvers.graph.graph import Graph
from solvers.graph.packed import pack, plain_graph

MAX_EDGES = 1_000_000
MAX_NOTES = 1_000_000
MAX_LINE = 100_000  # characters
MAX_WEIGHT = 10**15
PACKED_FROM = 40_000  # names

NUMBER = re.compile(r"[+-]?(?:[0-9]++(?:\.[0-9]*+)?|\.[0-9]++)(?:[eE][+-]?[0-9]++)?")
# What files call an edge's weight, in order of preference.
WEIGHT_WORDS = ("weight", "cost", "distance", "dist", "length", "len", "value", "w", "time")

_TOO_MANY = f"it holds more than the limit of {MAX_EDGES:,} edges"
_KEPT_WEIGHTS = 10_000


class Builder:
    def __init__(self, allow_negative: bool) -> None:
        self.directed: bool | None = None  # as the file states it
        self.positions: dict[str, Position] = {}
        self.h: dict[str, float] = {}
        self.labels: dict[str, str] = {}
        self._allow_negative = allow_negative
        self._mentions: list[str] = []  # each vertex's name, each time that it stands in the file
        self._alone: list[int] = []  # the places there that are not the end of an edge
        self._weights: list[float] = []
        self._edge_labels: list[str | None] = []
        self._both_ways: list[tuple[int, int]] = []  # each such edge, and its source's mention
        self._known_weights: dict[str, float] = {"": 1}

    def __len__(self) -> int:
        return len(self._weights)

    def add_vertex(self, name: str) -> None:
        if not name:
            raise BadInput("a vertex has no name")
        self._alone.append(len(self._mentions))
        self._mentions.append(name)

    def add_edge(self, source: str, target: str, weight: str = "", label: str = "") -> None:
        """If it raises `BadInput`, nothing has been added."""
        if not source or not target:
            raise BadInput("the edge lacks a vertex name")
        if len(self._weights) == MAX_EDGES:
            raise BadInput(_TOO_MANY)
        self._weights.append(self._known_weights.get(weight) or self.read_weight(weight))
        self._mentions += source, target
        self._edge_labels.append(label or None)

    def state_direction(self, directed: bool) -> None:
        """Of the last edge. If a file has both kinds, each two-way edge becomes two."""
        self.directed = self.directed or directed
        if not directed:
            self._both_ways.append((len(self) - 1, len(self._mentions) - 2))

    def annotate(self, vertex: str, attributes: Mapping[str, str]) -> None:
        """Keep any `x` and `y`, `h` and `label`."""
        if (x := attributes.get("x")) and (y := attributes.get("y")):
            self.positions[vertex] = parse_number(x, "x"), parse_number(y, "y")
        if h := attributes.get("h"):
            self.h[vertex] = parse_number(h, "h")
        if (label := attributes.get("label")) and label != vertex:
            self.labels[vertex] = label

    def rename(self, rule: Callable[[str], str]) -> None:
        """Rename every vertex by the rule, unless two would then have one name."""
        names = {name: rule(name) for name in set(self._mentions)}
        if len(set(names.values())) == len(names):
            self._mentions = [names[name] for name in self._mentions]
            for table in list[dict[str, Any]]((self.positions, self.h, self.labels)):
                table.update({names[name]: table.pop(name) for name in list(table)})

    def build(self, format: str, directed: bool) -> AnnotatedGraph:
        """`directed` counts only if the file has not said."""
        if not self._mentions:
            raise BadInput("it holds no edges")
        stated = self.directed is not None
        graph = self._graph(directed if self.directed is None else self.directed)
        return AnnotatedGraph(graph, self.positions, self.h, self.labels, format, stated)

    def _graph(self, directed: bool) -> Graph[str]:
        mentions, weights, labels = self._mentions, self._weights, self._edge_labels
        for index, place in self._both_ways if directed else ():
            mentions += mentions[place + 1], mentions[place]
            weights.append(weights[index])
            labels.append(labels[index])
        of_edges = bytearray(b"\1") * len(mentions)
        for place in self._alone:
            of_edges[place] = False
        if len(mentions) >= PACKED_FROM:
            return pack(mentions, of_edges, weights, labels, directed)
        ends = compress(mentions, of_edges)
        return plain_graph(mentions, zip(ends, ends, weights, labels, strict=True), directed)

    def read_weight(self, text: str) -> float:
        weight = parse_number(text, "weight") if text else 1
        if weight < 0 and not self._allow_negative:
            raise BadInput(f"the weight {weight} is negative, which Dijkstra and A* cannot take")
        if len(self._known_weights) < _KEPT_WEIGHTS:
            self._known_weights[text] = weight
        return weight


def parse_number(text: str, what: str) -> float:
    """
    >>> parse_number("3.0", "weight"), parse_number("2.5", "weight")
    (3, 2.5)
    """
    if not NUMBER.fullmatch(text):
        raise BadInput(f"the {what} {quoted(text)} is not a number such as 3 or 2.5")
    value = float(text)
    if abs(value) > MAX_WEIGHT:
        raise BadInput(f"the {what} {quoted(text)} is beyond the limit of {MAX_WEIGHT:.0e}")
    return int(value) if value.is_integer() else value


def weight_and_label(attributes: Mapping[str, str]) -> tuple[str, str]:
    """A drawn graph often has its weight only in its label, as `Graph.to_dot` writes it.

    >>> weight_and_label({"label": "ferry (2)"}), weight_and_label({"label": "7", "cost": "2"})
    (('2', 'ferry'), ('2', '7'))
    """
    label = attributes.get("label", "")
    for word in WEIGHT_WORDS:
        if weight := attributes.get(word):
            return weight.strip(), label
    if NUMBER.fullmatch(label.strip()):
        return label.strip(), ""
    words, bracket, rest = label.rpartition(" (")
    if bracket and rest.endswith(")") and NUMBER.fullmatch(rest[:-1]):
        return rest[:-1], words
    return "", label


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
