"""Reading GraphML, as networkx, igraph, Gephi, OSMnx and yEd write it.

networkx's reader would not do: its errors name no line, and it holds the whole document at once.
"""

from dataclasses import dataclass, field
from xml.parsers import expat

from solvers.errors import BadInput, quoted
from solvers.graph.formats.attributes import set_weights
from solvers.graph.formats.builder import GraphBuilder, check_edge_count
from solvers.graph.formats.directions import Direction
from solvers.graph.formats.weights import NUMBER, is_amount
from solvers.notes import note

MAX_NESTING = 100

Attributes = dict[str, str]

_OWNERS = "graph", "node", "edge", "port", "endpoint", "graphml"  # the elements that may have data
_LABELS = "label", "edge label", "name"  # the best first; some Gephi files use the second
_GEOGRAPHIC = ("longitude", "latitude"), ("lon", "lat"), ("lng", "lat"), ("long", "lat")
_YFILES_LABELS = "NodeLabel", "EdgeLabel", "Label.Text"


@dataclass(slots=True)
class _Element:
    """An XML element that is being read, with what has been found inside it so far."""

    name: str
    attributes: Attributes
    text: list[str] = field(default_factory=list)  # its own, without that of its children
    data: Attributes = field(default_factory=dict)  # its <data> values, by their keys' names
    drawn: Attributes = field(default_factory=dict)  # what yEd's graphics say


def read_graphml(text: str, builder: GraphBuilder) -> None:
    """Read a GraphML file into the builder."""
    check_edge_count(text.count("<edge "))
    body = text.lstrip()
    blank_lines = text.count("\n", 0, len(text) - len(body))
    parser = expat.ParserCreate()
    reader = _Reader(builder, parser)
    parser.buffer_text = True
    parser.StartElementHandler = reader.start
    parser.EndElementHandler = reader.end
    parser.CharacterDataHandler = reader.characters
    parser.EntityDeclHandler = _refuse_entity
    builder.line_of = lambda line: blank_lines + line
    try:
        parser.Parse(body.encode(errors="replace").decode(), True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code).replace("no element found", "the file is cut off")
        raise BadInput(f"line {blank_lines + error.lineno}: broken XML: {cause}") from None
    except BadInput as error:
        raise BadInput(f"line {blank_lines + parser.CurrentLineNumber}: {error}") from None
    set_weights(builder, reader.edges)


def _refuse_entity(*_: object) -> None:
    raise BadInput("it defines an XML entity, which could grow without limit")


class _Reader:
    """The handlers for expat's events, which add a GraphML file's graph to a builder."""

    def __init__(self, builder: GraphBuilder, parser: expat.XMLParserType) -> None:
        self.edges: list[Attributes] = []  # the data of each edge that has been added
        self._builder = builder
        self._parser = parser
        self._open: list[_Element] = []  # the elements around this place
        self._owners: list[_Element] = []  # those among them that may have data
        self._key_names: dict[str, str] = {}
        self._defaults: dict[str, Attributes] = {"node": {}, "edge": {}}
        self._edge_defaults: list[bool] = []  # whether each graph around this place is directed

    def characters(self, text: str) -> None:
        self._open[-1].text.append(text)

    def start(self, name: str, attributes: Attributes) -> None:
        name = name.rpartition(":")[2]
        if not self._open and name != "graphml":
            raise BadInput(f"this is not GraphML: it begins with the element {quoted(name)}")
        if len(self._open) == MAX_NESTING:
            raise BadInput(f"elements are nested deeper than the limit of {MAX_NESTING}")
        element = _Element(name, attributes)
        self._open.append(element)
        if name in _OWNERS:
            self._owners.append(element)
        if name == "node":
            self._builder.add_vertex(_required(attributes, "id", "a node"))
        elif name == "key":
            key = attributes.get("id", "")
            self._key_names[key] = attributes.get("attr.name", key).lower()
        elif name == "graph":
            self._start_graph(attributes.get("edgedefault", "undirected").lower() == "directed")
        elif name == "hyperedge":
            raise BadInput("a hyperedge joins more than two vertices, which no edge here can")
        elif name in ("Geometry", "RectD", "Arrows"):  # yEd writes these
            drawn = {key.lower(): value for key, value in attributes.items()}
            self._owners[-1].drawn = drawn | self._owners[-1].drawn
        elif name == "Label" and attributes.get("Text"):  # yEd Live writes this
            self._owners[-1].drawn.setdefault("label", attributes["Text"])

    def end(self, _: str) -> None:
        element = self._open.pop()
        name = element.name
        text = "".join(element.text).strip()
        if name in _OWNERS:
            self._owners.pop()
        if name == "data" and text:
            key = element.attributes.get("key", "")
            self._owners[-1].data[self._key_names.get(key, key.lower())] = text
        elif name == "node":
            self._add_node(element)
        elif name == "edge":
            self._add_edge(element)
        elif name in _YFILES_LABELS and text:
            drawn = self._owners[-1].drawn
            if name == "EdgeLabel" and "label" in drawn:  # a second label, such as a weight
                words, last = sorted((drawn["label"], text), key=is_amount)
                drawn["label"] = f"{words} ({last})"
            drawn.setdefault("label", text)
        elif name == "default" and self._open[-1].name == "key":
            key_attributes = self._open[-1].attributes
            for kind, defaults in self._defaults.items():
                if text and key_attributes.get("for", "all") in (kind, "all"):
                    defaults[self._key_names[key_attributes.get("id", "")]] = text
        elif name == "graph":
            self._edge_defaults.pop()
            self._builder.on_globe |= "4326" in element.data.get("crs", "")  # EPSG:4326 is degrees

    def _start_graph(self, directed: bool) -> None:
        if not self._edge_defaults:
            if self._builder.directed is not None:
                raise BadInput("a second graph begins here; give a file that holds one")
            self._builder.directed = directed
        self._edge_defaults.append(directed)

    def _data_of(self, element: _Element) -> Attributes:
        """Return an element's data with the defaults filled in, and its best label as "label"."""
        data = self._defaults[element.name] | element.data
        names = _LABELS if element.name == "node" else _LABELS[:2]
        labels = element.drawn.get("label"), *map(element.data.get, names), *map(data.get, names)
        data.pop("edge label", None)
        return data | {"label": next(filter(None, labels), "")}

    def _add_node(self, node: _Element) -> None:
        data = self._data_of(node)
        drawn = node.drawn
        if "h" in data and not NUMBER.fullmatch(data["h"]):
            del data["h"]
            note('the attribute "h" is left out where it is no number')
        place = next((axes for axes in (("x", "y"), *_GEOGRAPHIC) if set(axes) <= set(data)), None)
        x, y = (data[axis] for axis in place) if place else (drawn.get("x"), drawn.get("y"))
        data["x"] = data["y"] = ""
        if x and y and NUMBER.fullmatch(x) and NUMBER.fullmatch(y):
            data["x"], data["y"] = x, y
            self._builder.y_up = place is not None
            self._builder.on_globe |= place in _GEOGRAPHIC
        self._builder.annotate(node.attributes["id"], data)

    def _add_edge(self, edge: _Element) -> None:
        if not self._edge_defaults:
            raise BadInput("an edge stands outside any graph")
        source, target = (
            _required(edge.attributes, end, "an edge") for end in ("source", "target")
        )
        own = edge.attributes.get("directed")
        directed = own.lower() in ("true", "1") if own else self._edge_defaults[-1]
        direction = Direction.FORWARD if directed else Direction.BOTH
        if "source" in edge.drawn:  # yEd calls every edge directed, and draws what is meant
            arrows = (edge.drawn.get(end, "none") != "none" for end in ("source", "target"))
            if (drawn := Direction.of_arrows(*arrows)) is not direction:
                note("edges lead as their arrows are drawn, and both ways if they have none")
                direction = drawn
        self._builder.add_edge(self._parser.CurrentLineNumber, source, target, direction=direction)
        self.edges.append(self._data_of(edge))


def _required(attributes: Attributes, name: str, owner: str) -> str:
    """Return an XML attribute's value. Raises `BadInput` if it is missing or empty."""
    if not attributes.get(name):
        raise BadInput(f"{owner} has no {name}")
    return attributes[name]
