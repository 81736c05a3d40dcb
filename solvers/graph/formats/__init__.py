"""Reading a graph from a file, in whichever of six formats it is."""

import os
import re
from itertools import dropwhile
from pathlib import PurePath

from solvers.errors import Ambiguous, BadInput, quoted, unknown
from solvers.files import MEGABYTE, about_file, clean, decode, read_bytes
from solvers.graph.annotated import AnnotatedGraph
from solvers.graph.formats import columns, dimacs, dot, graphml, lists, lookalikes, tables
from solvers.graph.formats.builder import GraphBuilder
from solvers.graph.formats.options import ReadOptions

MAX_FILE_BYTES = 32 * MEGABYTE

_READERS = {
    "colon": lists.read_colons,
    "csv": tables.read_table,
    "edgelist": lists.read_edge_list,
    "dot": dot.read_dot,
    "graphml": graphml.read_graphml,
    "dimacs": dimacs.read_dimacs,
}
_SUFFIXES = {
    "csv": (".csv", ".tsv"),
    "edgelist": (".edgelist", ".edges", ".el", ".ncol", ".weighted_edgelist"),
    "dot": (".dot", ".gv"),
    "graphml": (".graphml",),
    "dimacs": (".gr", ".dimacs", ".col"),
}
SUFFIXES = {suffix: format for format, suffixes in _SUFFIXES.items() for suffix in suffixes}
FORMATS = tuple(_READERS)

_DIMACS = re.compile(
    r"\s*+(?:c(?:[ \t].*)?\n\s*+)*+p[ \t]+[a-z]+([ \t]+[0-9.]+){2}\s*?$", re.I | re.M
)
_XML = re.compile(r"\s*+<(\?xml|!--|!DOCTYPE|graphml)")
_XML_ENCODING = re.compile(rb"""\s*+<\?xml[^>]*encoding=["']((?!utf)[\w.-]+)""", re.IGNORECASE)
_NETWORKX = re.compile(r"""[^:{]+\s\{(['"][^'"]*['"]: |\}$)""")


def load_graph(
    source: os.PathLike[str] | str,
    format: str | None = None,
    *,
    directed: bool = False,
    allow_negative: bool = True,
    options: ReadOptions | None = None,
) -> AnnotatedGraph:
    """Read a graph from the file at a `Path`, or from the text in a `str`.

    `format` is "colon", "csv", "edgelist", "dot", "graphml" or "dimacs", and by default is told
    from the file's extension and its text. `directed` counts only if the file does not say. Raises
    `BadInput`, naming the line. A file with two readings is refused unless the `options` choose
    one.

    >>> read = load_graph('digraph { Mill [h=4, pos="0,1"]; Mill -> Inn [weight=5] }')
    >>> read.graph, read.positions, read.h
    (<Graph: 2 vertices, 1 edges>, {'Mill': (0, 1)}, {'Mill': 4})
    """
    if not isinstance(source, str):
        path = os.fspath(source)
        with about_file(path):
            text = decode_graph(read_bytes(path, MAX_FILE_BYTES))
            format = format or format_of(text, path)
            return load_graph(
                text, format, directed=directed, allow_negative=allow_negative, options=options
            )
    text = source.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    format = (format or format_of(text)).lower()
    format = SUFFIXES.get("." + format.lstrip("."), format)  # an extension will do for a name
    if format not in _READERS:
        raise unknown("format", format, FORMATS)
    options = options or ReadOptions()
    if format not in ("dot", "graphml") and not (options.source or options.target):
        lookalikes.check_beginning(text)
    builder = GraphBuilder(options, allow_negative)
    try:
        _READERS[format](text, builder)
        return builder.build(format, directed)
    except Ambiguous as error:
        error.rows = error.rows or builder.first_rows
        raise


def decode_graph(data: bytes) -> str:
    """Decode a graph file as `decode` does, but in the encoding that XML declares, if any."""
    if declared := _XML_ENCODING.match(data):
        charset = declared[1].decode()
        try:
            return clean(data.decode(charset))
        except (LookupError, ValueError):
            raise BadInput(
                f"its text cannot be read as {quoted(charset)}, which it declares"
            ) from None
    return decode(data)


def evident_format(text: str) -> str | None:
    """Return the format that the text's beginning proves it to be in, or None."""
    head = lists.first_lines(text)
    if dot.HEADER.match(text):
        return "dot"
    if _XML.match(text) and "<graphml" in text:
        return "graphml"
    if _DIMACS.match(text):
        return "dimacs"
    if lists.has_arrows(head) or (head and _NETWORKX.match(head[0])):
        return "edgelist"
    rows = [re.split(r"[,;\t|]", line) for line in head[:5] if ":" not in line]
    if any(columns.named_ends([row]) for row in rows):
        return "csv"
    return None


def format_of(text: str, file_name: str = "") -> str:
    """Return a graph file's format, judged by its extension if that is known, and by its text."""
    named = SUFFIXES.get(PurePath(file_name).suffix.lower())
    evident = evident_format(text)
    head = lists.first_lines(text)
    if evident and (not named or named == "edgelist"):
        return evident
    if named:  # the extension decides, except that a file of A:B lines may have any
        separator = r"[,;\t|]" if named == "csv" else r"(?<![:\s])\s+(?![:\s])"
        colons = all(":" in line for line in head) and not all(
            re.search(separator, n) for n in head
        )
        return "colon" if colons and not evident else named
    head = list(dropwhile(str.isdigit, head))  # counts may stand above the edges
    if not head or any(":" in line for line in head) or not re.search(r"[\s,;]", head[0]):
        return "colon"
    return "csv" if all(re.search("[,;]", line) for line in head) else "edgelist"
