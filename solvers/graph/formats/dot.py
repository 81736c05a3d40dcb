"""Graphviz's DOT language, by recursive descent.

pydot would not do: its parser is far too slow for a large graph, and it knows no limits.
"""

import html
import re
from functools import lru_cache
from itertools import pairwise, product

from solvers.errors import BadInput, quoted
from solvers.graph.formats import builder
from solvers.graph.formats.builder import Builder, weight_and_label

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
_VERTEX_DEFAULTS = re.compile(r"node\s*\[[^\]]{,1000}\b(h|pos)\b")
_KEYWORDS = {"node", "edge", "graph", "digraph", "subgraph", "strict"}


def read_dot(text: str, graph: Builder) -> None:
    if text.count("--") + text.count("->") > builder.MAX_EDGES:
        bare = re.sub(rf"{_STRING}|{_COMMENT}", "", text, flags=re.DOTALL)
        builder.check_edge_count(bare.count("--") + bare.count("->"))
    parser = _Parser(text, graph)
    try:
        parser.read()
    except BadInput as error:
        raise BadInput(f"line {parser.line()}: {error}") from None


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
                return re.sub("<[^<>]*>", "", inside).strip()
        raise self._unexpected('a ">" to close this')

    def _unexpected(self, wanted: str) -> BadInput:
        if not self.token:
            return BadInput(f"the file is cut off before {wanted}")
        self.taken = self.start
        if self.token == '"':
            return BadInput("a quotation mark is never closed")
        return BadInput(f"expected {wanted}, but found {quoted(self.token)}")


class _Parser(_Tokens):
    def __init__(self, text: str, graph: Builder) -> None:
        super().__init__(text)
        self._graph = graph
        self._arrow, self._depth = "", 0
        self._merged: dict[tuple[str, str], Attributes] | None = None  # a strict graph's edges
        self._seen: set[str] = set()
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
        for ends, attributes in (self._merged or {}).items():
            self._graph.add_edge(*ends, *_drawn_edge(attributes))
        if "\\" in self.text:
            self._graph.rename(_drawn)

    def _block(self, node: Attributes, edge: Attributes) -> list[str]:
        """Read `[name] { statements }` under these defaults, and return its vertices."""
        if self.token != "{":
            self.name('"{"')
        self.expect("{")
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise BadInput(f"subgraphs are nested deeper than the limit of {MAX_NESTING}")
        defaults = {"node": dict(node), "edge": dict(edge), "graph": {}}
        vertices: list[str] = []
        while not self.accept("}"):
            if kind := self.accept(*defaults):
                defaults[kind] |= self.attributes()
            elif not (self.accept(";") or self._plain_edges(defaults["edge"])):
                vertices += self._statement(defaults["node"], defaults["edge"])
        self._depth -= 1
        return list(dict.fromkeys(vertices))

    def _plain_edges(self, edge: Attributes) -> bool:
        """Read any run of statements such as `A -- B [...];` that needs no more than that."""
        if self._depth > 1 or self._merged is not None or not self._quick:
            return False
        start, defaults = self.start, tuple(edge.items())
        position, add_edge = start, self._graph.add_edge
        while (match := _PLAIN_EDGE.match(self.text, position)) and match[2] == self._arrow:
            position = self.taken = match.end()
            source, _, target, attributes = match.groups()
            weight, label = _plain_attributes(attributes, defaults)
            add_edge(source.strip('"'), target.strip('"'), weight, label)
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
        label = attributes.get("label", "").replace("\\N", vertex)
        place = {"x": x, "y": rest.partition(",")[0]}
        self._graph.annotate(vertex, place | {"h": attributes.get("h", ""), "label": _drawn(label)})

    def _add_edge(self, source: str, target: str, defaults: Attributes, own: Attributes) -> None:
        if self._merged is None:
            self._graph.add_edge(source, target, *_drawn_edge(defaults | own))
            return
        if not self._graph.directed and (target, source) in self._merged:
            source, target = target, source
        merged = self._merged.setdefault((source, target), dict(defaults))
        merged |= own
        self._graph.read_weight(weight_and_label(merged)[0])  # while the line is known


def _unquoted(token: str) -> str:
    if not token.startswith('"'):
        return token
    return re.sub(r'\\(")|\\\n|(\\.)', r"\1\2", token[1:-1]) if "\\" in token else token[1:-1]


def _drawn(text: str) -> str:
    """The text that Graphviz shows for this name or label."""
    return re.sub(r"\\[\\n]", lambda escape: "\n" if escape[0] == "\\n" else "\\", text)


def _drawn_edge(attributes: Attributes) -> tuple[str, str]:
    weight, label = weight_and_label(attributes)
    return weight, _drawn(label)


@lru_cache(maxsize=4096)
def _plain_attributes(text: str, defaults: tuple[tuple[str, str], ...]) -> tuple[str, str]:
    tokens = _Tokens(text)
    tokens.advance()
    return _drawn_edge(dict(defaults) | tokens.attributes())
