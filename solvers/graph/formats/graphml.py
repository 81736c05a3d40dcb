"""GraphML, as networkx, igraph, Gephi and yEd write it.

networkx's reader would not do: its errors name no line, and it holds the whole document at once.
"""

from xml.parsers import expat

from solvers.errors import BadInput, quoted
from solvers.graph.formats.builder import Builder, check_edge_count, weight_and_label

MAX_NESTING = 100

Attributes = dict[str, str]


def read_graphml(text: str, graph: Builder) -> None:
    check_edge_count(text.count("<edge "))
    parser, reader = expat.ParserCreate(), _Reader(graph)
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = reader.start, reader.end
    parser.CharacterDataHandler = reader.text.append
    parser.EntityDeclHandler = _refuse_entity
    body = text.lstrip()
    above = text.count("\n", 0, len(text) - len(body))
    try:
        parser.Parse(body.encode(errors="replace").decode(), True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code).replace("no element found", "the file is cut off")
        raise BadInput(f"line {above + error.lineno}: broken XML: {cause}") from None
    except BadInput as error:
        raise BadInput(f"line {above + parser.CurrentLineNumber}: {error}") from None


def _refuse_entity(*_: object) -> None:
    raise BadInput("it defines an XML entity, which could grow without limit")


class _Reader:
    def __init__(self, graph: Builder) -> None:
        self.text: list[str] = []
        self._graph = graph
        self._open: list[tuple[str, Attributes]] = []  # the elements around this place
        self._data: list[Attributes] = []  # of each node and edge among them
        self._key_names: dict[str, str] = {}
        self._defaults: dict[str, Attributes] = {"node": {}, "edge": {}}
        self._edge_defaults: list[bool] = []  # whether each graph around this place is directed

    def start(self, name: str, attributes: Attributes) -> None:
        name = name.rpartition(":")[2]
        self.text.clear()
        if not self._open and name != "graphml":
            raise BadInput(f"this is not GraphML: it begins with the element {quoted(name)}")
        if len(self._open) == MAX_NESTING:
            raise BadInput(f"elements are nested deeper than the limit of {MAX_NESTING}")
        self._open.append((name, attributes))
        if name in ("node", "edge"):
            self._data.append(dict(self._defaults[name]))
            if name == "node":
                self._graph.add_vertex(attributes.get("id", ""))
        elif name == "key":
            key = attributes.get("id", "")
            self._key_names[key] = attributes.get("attr.name", key).lower()
        elif name == "graph":
            self._start_graph(attributes.get("edgedefault", "undirected").lower() == "directed")
        elif name == "hyperedge":
            raise BadInput("a hyperedge joins more than two vertices, which no edge here can")
        elif name == "Geometry" and self._data:  # yEd's
            self._data[-1] = {axis: attributes.get(axis, "") for axis in "xy"} | self._data[-1]

    def end(self, _: str) -> None:
        name, attributes = self._open.pop()
        text = "".join(self.text).strip()
        if name == "data" and self._data and text:
            key = attributes.get("key", "")
            self._data[-1][self._key_names.get(key, key.lower())] = text
        elif name == "node":
            data = self._data.pop()
            self._graph.annotate(attributes["id"], {"label": data.get("name", "")} | data)
        elif name == "edge":
            self._add_edge(attributes, self._data.pop())
        elif name in ("NodeLabel", "EdgeLabel") and self._data and text:  # yEd's
            self._data[-1].setdefault("label", text)
        elif name == "default" and self._open[-1][0] == "key":
            key_attributes = self._open[-1][1]
            for kind, defaults in self._defaults.items():
                if key_attributes.get("for", "all") in (kind, "all"):
                    defaults[self._key_names[key_attributes.get("id", "")]] = text
        elif name == "graph":
            self._edge_defaults.pop()

    def _start_graph(self, directed: bool) -> None:
        if not self._edge_defaults:
            if self._graph.directed is not None:
                raise BadInput("a second graph begins here; give a file that holds one")
            self._graph.directed = directed
        self._edge_defaults.append(directed)

    def _add_edge(self, attributes: Attributes, data: Attributes) -> None:
        if not self._edge_defaults:
            raise BadInput("an edge stands outside any graph")
        source, target = attributes.get("source", ""), attributes.get("target", "")
        self._graph.add_edge(source, target, *weight_and_label(data))
        own = attributes.get("directed")
        self._graph.state_direction(
            own.lower() in ("true", "1") if own else self._edge_defaults[-1]
        )
