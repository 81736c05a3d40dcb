"""Reading Graphviz's DOT language, by recursive descent.

pydot would not do: its parser is far too slow for a large graph, and it knows no limits.
"""

import html
import re
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from solvers.errors import BadInput, quoted
from solvers.graph.formats.attributes import set_weights
from solvers.graph.formats.builder import GraphBuilder, check_edge_count, is_too_many_edges
from solvers.graph.formats.directions import Direction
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


def read_dot(text: str, builder: GraphBuilder) -> None:
    """Read a DOT file into the builder."""
    if is_too_many_edges(text.count("--") + text.count("->")):  # but some may not be edges
        bare = re.sub(rf"{_STRING}|{_COMMENT}", "", text, flags=re.DOTALL)
        check_edge_count(bare.count("--") + bare.count("->"))
    parser = _Parser(text, builder)
    try:
        parser.read()
    except BadInput as error:
        raise BadInput(f"line {parser.line()}: {error}") from None
    builder.missing_weight_is_one = True
    builder.line_of = lambda place: text.count("\n", 0, place) + 1
    set_weights(builder, parser.edges, _STYLES)


class _Tokens:
    """A cursor over the tokens of a DOT text."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.token = ""  # the current token, which is empty at the end of the text
        self.start = self.end = 0  # its place in the text
        self.taken = 0  # where the token before it ends

    def advance(self) -> str:
        """Move to the next token, and return the one that was passed."""
        passed = self.token
        self.taken = self.end
        match = _TOKEN.match(self.text, self.end)
        assert match
        self.token = match[1]
        self.start, self.end = match.span(1)
        return passed

    def line(self) -> int:
        """Return the number of the line that has been read up to."""
        return self.text.count("\n", 0, self.taken) + 1

    def accept(self, *words: str) -> str:
        """If the token is one of these words, pass it and return it in lower case.

        Otherwise return "".
        """
        return self.advance().lower() if self.token.lower() in words else ""

    def expect(self, *words: str) -> str:
        """Pass and return a token that must be one of these words. Raises `BadInput` otherwise."""
        if not (word := self.accept(*words)):
            raise self._unexpected(" or ".join(map(quoted, words)))
        return word

    def name(self, what: str) -> str:
        """Read an identifier, which may be quoted or HTML. `what` describes it for an error."""
        if self.token == "<":
            return self._html()
        if not re.fullmatch(_ID, self.token, re.DOTALL):
            raise self._unexpected(what)
        name = _unquoted(self.advance())
        while self.accept("+"):
            name += _unquoted(self.advance())
        return name

    def attributes(self) -> Attributes:
        """Read any `[key=value, ...]` lists, and return their attributes."""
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
        """Read an HTML string in angle brackets, and return its text without the tags."""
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
    """What is known of a subgraph so far. A later block with the same name continues it."""

    vertices: dict[str, None]
    defaults: dict[str, Attributes]  # those that it has set itself, for "node", "edge" and "graph"


class _Parser(_Tokens):
    """Reads the statements of a DOT text, and adds their vertices and edges to a builder."""

    def __init__(self, text: str, builder: GraphBuilder) -> None:
        super().__init__(text)
        self.edges: list[Attributes] = []  # the attributes of each edge that has been added
        self._builder = builder
        self._arrow = ""  # "->" in a digraph, and "--" in a graph
        self._depth = 0  # how many blocks are open
        # A strict graph's edges, each with its place in the text.
        self._merged: dict[tuple[str, str], tuple[int, Attributes]] | None = None
        self._seen: set[str] = set()
        self._records: set[str] = set()  # the vertices whose labels are made of fields
        self._subgraphs: dict[str, _Subgraph] = {}
        # Defaults apply to a vertex at its first mention, which `_plain_edges` does not track.
        self._may_take_short_cut = not _VERTEX_DEFAULTS.search(text.lower())

    def read(self) -> None:
        self.advance()
        self._merged = {} if self.accept("strict") else None
        self._builder.directed = self.expect("graph", "digraph") == "digraph"
        self._arrow = "->" if self._builder.directed else "--"
        self._block({}, {})
        self.accept(";")
        if self.token:
            raise self._unexpected("the end of the file")
        for ends, (place, attributes) in (self._merged or {}).items():
            self._keep_edge(place, *ends, _with_shown_label(attributes))
        if "\\" in self.text:
            self._builder.rename(_shown_text)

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
        """Quickly read a run of simple `A -- B [...];` statements. Return whether there was one."""
        if self._depth > 1 or self._merged is not None or not self._may_take_short_cut:
            return False
        defaults = tuple(edge.items())
        start = position = self.start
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
        """Read a statement of vertices or edges, and return the vertices that it mentions."""
        groups = [self._vertices(node, edge)]
        while arrow := self.accept("--", "->"):
            if arrow != self._arrow:
                kind = "digraph" if self._builder.directed else "graph"
                raise BadInput(f"the edges of a {kind} are written {self._arrow}, not {arrow}")
            groups.append(self._vertices(node, edge))
        attributes = self.attributes()
        if len(groups) == 1:  # there is no edge, so the attributes are the vertices'
            for vertex in groups[0]:
                self._annotate(vertex, attributes)
        for sources, targets in pairwise(groups):
            before = len(self._merged or self._builder)
            check_edge_count(before + len(sources) * len(targets))
            for source, target in product(sources, targets):
                self._add_edge(source, target, edge, attributes)
        return [vertex for group in groups for vertex in group]

    def _vertices(self, node: Attributes, edge: Attributes) -> list[str]:
        """Read one side of an arrow, a subgraph or a list of names, and return its vertices."""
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
                self._builder.add_vertex(name)
                self._annotate(name, node)
            vertices.append(name)
        return vertices

    def _annotate(self, vertex: str, attributes: Attributes) -> None:
        """Give the builder the position, `h` and label that a vertex's attributes state."""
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
        self._builder.annotate(
            vertex, place | {"h": attributes.get("h", ""), "label": _shown_text(label)}
        )

    def _add_edge(self, source: str, target: str, defaults: Attributes, own: Attributes) -> None:
        """Add an edge. In a strict graph, merge it with any earlier edge between its ends."""
        if self._merged is None:
            self._keep_edge(self.taken, source, target, _with_shown_label(defaults | own))
            return
        if not self._builder.directed and (target, source) in self._merged:
            source, target = target, source
        _, merged = self._merged.get((source, target), (0, defaults))
        self._merged[source, target] = self.taken, merged | own

    def _keep_edge(self, place: int, source: str, target: str, attributes: Attributes) -> None:
        """Hand an edge to the builder, and keep its attributes for `set_weights`."""
        direction = Direction.UNSTATED
        if "dir" in attributes or "arrowhead" in attributes:
            direction = _direction_of(attributes, bool(self._builder.directed))
        self._builder.add_edge(place, source, target, direction=direction)
        self.edges.append(attributes)


def _direction_of(attributes: Attributes, directed: bool) -> Direction:
    """Return where an edge leads, by the arrows that Graphviz would draw."""
    ends = attributes.get("dir", "").lower() or ("forward" if directed else "none")
    at_source = ends in ("back", "both") and attributes.get("arrowtail") != "none"
    at_target = ends in ("forward", "both") and attributes.get("arrowhead") != "none"
    direction = Direction.of_arrows(at_source, at_target)
    if direction is not (Direction.FORWARD if directed else Direction.BOTH):
        note("edges lead as their arrows are drawn, and both ways if they have none")
    return direction


def _unquoted(token: str) -> str:
    if not token.startswith('"'):
        return token
    return re.sub(r'\\(")|\\\n|(\\.)', r"\1\2", token[1:-1]) if "\\" in token else token[1:-1]


def _shown_text(text: str) -> str:
    """Return the text that Graphviz shows for a name or a label, with its escapes resolved."""
    return re.sub(r"\\[\\nlr]", lambda escape: "\\" if escape[0] == "\\\\" else "\n", text)


def _with_shown_label(attributes: Attributes) -> Attributes:
    """Return an edge's attributes with `label` set to the text that Graphviz shows for the edge."""
    label = attributes.get("label") or attributes.get("xlabel", "")
    return attributes | {"label": _shown_text(label), "xlabel": ""}


@lru_cache(maxsize=4096)
def _plain_attributes(text: str, defaults: tuple[tuple[str, str], ...]) -> Attributes:
    """Parse an edge's `[key=value, ...]` text, and return those attributes over the defaults."""
    tokens = _Tokens(text)
    tokens.advance()
    return _with_shown_label(dict(defaults) | tokens.attributes())
