"""Graphviz's DOT language, by recursive descent.

pydot would not do: its parser is far too slow for a large graph, and it knows no limits.
"""

import html
import re
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from solvers.errors import BadInput, quoted
from solvers.graph.formats import builder
from solvers.graph.formats.attributes import set_weights
from solvers.graph.formats.builder import Builder
from solvers.graph.formats.directions import Way
from solvers.notes import note

MAX_NESTING = 100

Attributes = dict[str, str]

_COMMENT = r"//[^\n]*+|/\*.*?\*/|#[^\n]*+"
_BLANKS = rf"(?:\s++|{_COMMENT})*+"
_STRING = r'"(?:[^"\\]++|\\.)*+"'
_BARE = r"-?[0-9]*+\.[0-9]++(?:[eE][+-]?[0-9]++)?|-?[0-9]++\.|-?[^\x00-/:-@\[-^`{-\x7f]++"
_ID = rf"(?>{_STRING}|{_BARE})"
_TOKEN = re.compile(rf"{_BLANKS}({_ID}|--|->|.|\Z)", re.DOTALL)
# The usual statement of a large file, matched whole, which is three times as quick.
_PLAIN = r'("[^"\\]++"|[0-9A-Za-z_]++)'
_PLAIN_EDGE = re.compile(
    rf"\s*+{_PLAIN} *+(--|->) *+{_PLAIN}[ \t]*+((?:\[(?:[^\]\"<>/#]++|{_STRING})*+\])?);", re.DOTALL
)
HEADER = re.compile(rf"{_BLANKS}(?:strict\s+)?(?:di)?graph\b\s*{_ID}?{_BLANKS}\{{", re.I | re.S)
_VERTEX_DEFAULTS = re.compile(r"node\s*\[[^\]]{,1000}\b(h|pos|label|shape)\b")
_KEYWORDS = {"node", "edge", "graph", "digraph", "subgraph", "strict"}
# Graphviz's own attributes of an edge that can be numbers, but say only how it is drawn.
_STYLES = frozenset(
    [
        "arrowsize",
        "color",
        "constraint",
        "decorate",
        "fillcolor",
        "fontcolor",
        "fontsize",
        "head_lp",
        "headclip",
        "headlabel",
        "headport",
        "id",
        "labelangle",
        "labeldistance",
        "labelfloat",
        "labelfontsize",
        "layer",
        "lp",
        "minlen",
        "nojustify",
        "penwidth",
        "pos",
        "samearrowhead",
        "samearrowtail",
        "samehead",
        "sametail",
        "showboxes",
        "tail_lp",
        "tailclip",
        "taillabel",
        "tailport",
        "tooltip",
        "xlp",
        "comment",
        "fontname",
        "height",
        "width",
    ]
)


def read_dot(text: str, graph: Builder) -> None:
    if text.count("--") + text.count("->") > builder.MAX_EDGES:
        bare = re.sub(rf"{_STRING}|{_COMMENT}", "", text, flags=re.DOTALL)
        builder.check_edge_count(bare.count("--") + bare.count("->"))
    parser = _Parser(text, graph)
    try:
        parser.read()
    except BadInput as error:
        raise BadInput(f"line {parser.line()}: {error}") from None
    graph.defines_default, graph.line_of = True, lambda place: text.count("\n", 0, place) + 1
    set_weights(graph, parser.edges, _STYLES)


class _Tokens:
    def __init__(self, text: str) -> None:
        self.text, self.token = text, ""
        self.start = self.end = self.taken = 0  # of the token, and the end of the one before

    def advance(self) -> str:
        """Move to the next token, and return the one that was passed."""
        passed, self.taken = self.token, self.end
        match = _TOKEN.match(self.text, self.end)
        assert match
        self.token, (self.start, self.end) = match[1], match.span(1)
        return passed

    def line(self) -> int:
        return self.text.count("\n", 0, self.taken) + 1

    def accept(self, *words: str) -> str:
        return self.advance().lower() if self.token.lower() in words else ""

    def expect(self, *words: str) -> str:
        if not (word := self.accept(*words)):
            raise self._unexpected(" or ".join(map(quoted, words)))
        return word

    def name(self, what: str) -> str:
        if self.token == "<":
            return self._html()
        if not re.fullmatch(_ID, self.token, re.DOTALL):
            raise self._unexpected(what)
        name = _unquoted(self.advance())
        while self.accept("+"):
            name += _unquoted(self.advance())
        return name

    def attributes(self) -> Attributes:
        found = {}
        while self.accept("["):
            while not self.accept("]"):
                key = self.name('an attribute or "]"').lower()
                found[key] = self.name("a value") if self.accept("=") else "true"
                self.accept(",", ";")
        if "label" in found:
            found["label"] = html.unescape(found["label"])
        return found

    def _html(self) -> str:
        depth = 0
        for bracket in re.compile("[<>]").finditer(self.text, self.start):
            depth += 1 if bracket[0] == "<" else -1
            if not depth:
                inside, self.end = self.text[self.start + 1 : bracket.start()], bracket.end()
                self.advance()
                spaced = re.sub(r"(?i)<(?:br|/td)\b[^<>]*>", " ", inside)
                return " ".join(re.sub("<[^<>]*>", "", spaced).split())
        raise self._unexpected('a ">" to close this')

    def _unexpected(self, wanted: str) -> BadInput:
        if not self.token:
            return BadInput(f"the file is cut off before {wanted}")
        self.taken = self.start
        if self.token == '"':
            return BadInput("a quotation mark is never closed")
        return BadInput(f"expected {wanted}, but found {quoted(self.token)}")


class _Subgraph(NamedTuple):
    """One that is named again goes on where it left off."""

    vertices: dict[str, None]
    defaults: dict[str, Attributes]  # that it has set itself


class _Parser(_Tokens):
    def __init__(self, text: str, graph: Builder) -> None:
        super().__init__(text)
        self.edges: list[Attributes] = []  # of each edge that has been added
        self._graph = graph
        self._arrow, self._depth = "", 0
        # A strict graph's edges, each with its place in the text.
        self._merged: dict[tuple[str, str], tuple[int, Attributes]] | None = None
        self._seen: set[str] = set()
        self._records: set[str] = set()  # the vertices whose labels are made of fields
        self._subgraphs: dict[str, _Subgraph] = {}
        # Defaults for vertices hold from a first mention, of which the quick way keeps no note.
        self._quick = not _VERTEX_DEFAULTS.search(text.lower())

    def read(self) -> None:
        self.advance()
        self._merged = {} if self.accept("strict") else None
        self._graph.directed = self.expect("graph", "digraph") == "digraph"
        self._arrow = "->" if self._graph.directed else "--"
        self._block({}, {})
        self.accept(";")
        if self.token:
            raise self._unexpected("the end of the file")
        for ends, (place, attributes) in (self._merged or {}).items():
            self._keep_edge(place, *ends, _drawn_edge(attributes))
        if "\\" in self.text:
            self._graph.rename(_drawn)

    def _block(self, node: Attributes, edge: Attributes) -> list[str]:
        """Read `[name] { statements }` under these defaults, and return its vertices."""
        block = _Subgraph({}, {"node": {}, "edge": {}, "graph": {}})
        if self.token != "{":
            name = self.name('"{"')
            block = self._subgraphs.setdefault(name, block) if self._depth else block
            if self.token != "{" and block.vertices:
                return list(block.vertices)
        self.expect("{")
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise BadInput(f"subgraphs are nested deeper than the limit of {MAX_NESTING}")
        node, edge = node | block.defaults["node"], edge | block.defaults["edge"]
        while not self.accept("}"):
            if kind := self.accept(*block.defaults):
                block.defaults[kind] |= self.attributes()
                node, edge = node | block.defaults["node"], edge | block.defaults["edge"]
            elif not (self.accept(";") or self._plain_edges(edge)):
                block.vertices.update(dict.fromkeys(self._statement(node, edge)))
        self._depth -= 1
        return list(block.vertices)

    def _plain_edges(self, edge: Attributes) -> bool:
        """Read any run of statements such as `A -- B [...];` that needs no more than that."""
        if self._depth > 1 or self._merged is not None or not self._quick:
            return False
        start, defaults = self.start, tuple(edge.items())
        position = start
        while (match := _PLAIN_EDGE.match(self.text, position)) and match[2] == self._arrow:
            position = self.taken = match.end()
            source, _, target, attributes = match.groups()
            drawn = _plain_attributes(attributes, defaults)
            self._keep_edge(position, source.strip('"'), target.strip('"'), drawn)
        if position > start:
            self.end = position
            self.advance()
        return position > start

    def _statement(self, node: Attributes, edge: Attributes) -> list[str]:
        groups = [self._vertices(node, edge)]
        while arrow := self.accept("--", "->"):
            if arrow != self._arrow:
                kind = "digraph" if self._graph.directed else "graph"
                raise BadInput(f"the edges of a {kind} are written {self._arrow}, not {arrow}")
            groups.append(self._vertices(node, edge))
        attributes = self.attributes()
        for vertex in groups[0] if len(groups) == 1 else ():
            self._annotate(vertex, attributes)
        for sources, targets in pairwise(groups):
            before = len(self._merged or self._graph)
            builder.check_edge_count(before + len(sources) * len(targets))
            for source, target in product(sources, targets):
                self._add_edge(source, target, edge, attributes)
        return [vertex for group in groups for vertex in group]

    def _vertices(self, node: Attributes, edge: Attributes) -> list[str]:
        """One side of an arrow: a subgraph, or a list of vertices."""
        if self.accept("subgraph") or self.token == "{":
            return self._block(node, edge)
        vertices: list[str] = []
        while not vertices or self.accept(","):
            if self.token.lower() in _KEYWORDS:
                raise self._unexpected("a vertex")
            name = self.name('a vertex or "}"')
            if self.accept("="):  # an attribute of the graph
                self.name("a value")
                break
            while self.accept(":"):  # a port says only where on the vertex an edge is drawn
                self.name("a port")
            if name not in self._seen:
                self._seen.add(name)
                self._graph.add_vertex(name)
                self._annotate(name, node)
            vertices.append(name)
        return vertices

    def _annotate(self, vertex: str, attributes: Attributes) -> None:
        x, _, rest = attributes.get("pos", "").replace(" ", "").rstrip("!").partition(",")
        if x and not rest:
            raise BadInput(f'the position {quoted(attributes["pos"])} is not "x,y"')
        # igraph numbers the vertices, and keeps their names in an attribute.
        label = attributes.get("label", attributes.get("name", "")).replace("\\N", vertex)
        if attributes.get("shape", "").lower() in ("record", "mrecord"):
            self._records.add(vertex)
        if vertex in self._records:
            fields = (
                re.sub(r"^\s*<[^<>]*>", "", each).strip()
                for each in re.split(r"(?<!\\)[|{}]", label)
            )
            label = " | ".join(filter(None, fields))
        place = {"x": x, "y": rest.partition(",")[0]}
        self._graph.annotate(vertex, place | {"h": attributes.get("h", ""), "label": _drawn(label)})

    def _add_edge(self, source: str, target: str, defaults: Attributes, own: Attributes) -> None:
        if self._merged is None:
            self._keep_edge(self.taken, source, target, _drawn_edge(defaults | own))
            return
        if not self._graph.directed and (target, source) in self._merged:
            source, target = target, source
        _, merged = self._merged.get((source, target), (0, defaults))
        self._merged[source, target] = self.taken, merged | own

    def _keep_edge(self, place: int, source: str, target: str, attributes: Attributes) -> None:
        way = Way.UNSTATED
        if "dir" in attributes or "arrowhead" in attributes:
            way = _way_of(attributes, bool(self._graph.directed))
        self._graph.add_edge(place, source, target, way=way)
        self.edges.append(attributes)


def _way_of(attributes: Attributes, directed: bool) -> Way:
    """Return where an edge leads, by the arrows that Graphviz would draw."""
    ends = attributes.get("dir", "").lower() or ("forward" if directed else "none")
    at_source = ends in ("back", "both") and attributes.get("arrowtail") != "none"
    at_target = ends in ("forward", "both") and attributes.get("arrowhead") != "none"
    way = Way.of_arrows(at_source, at_target)
    if way is not (Way.FORWARD if directed else Way.BOTH):
        note("edges lead as their arrows are drawn, and both ways if they have none")
    return way


def _unquoted(token: str) -> str:
    if not token.startswith('"'):
        return token
    return re.sub(r'\\(")|\\\n|(\\.)', r"\1\2", token[1:-1]) if "\\" in token else token[1:-1]


def _drawn(text: str) -> str:
    """The text that Graphviz shows for this name or label."""
    return re.sub(r"\\[\\nlr]", lambda escape: "\\" if escape[0] == "\\\\" else "\n", text)


def _drawn_edge(attributes: Attributes) -> Attributes:
    """Return an edge's attributes with its label as it is shown, beside the edge or on it."""
    label = attributes.get("label") or attributes.get("xlabel", "")
    return attributes | {"label": _drawn(label), "xlabel": ""}


@lru_cache(maxsize=4096)
def _plain_attributes(text: str, defaults: tuple[tuple[str, str], ...]) -> Attributes:
    tokens = _Tokens(text)
    tokens.advance()
    return _drawn_edge(dict(defaults) | tokens.attributes())
