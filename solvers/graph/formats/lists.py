"""Graph files with an edge on each line: `A:B:weight`, words between blanks, and DIMACS."""

import re
from functools import lru_cache
from itertools import islice

from solvers.errors import BadInput, quoted
from solvers.files import each_line, read_lines, whole_number
from solvers.graph.formats import builder
from solvers.graph.formats.builder import NUMBER, WEIGHT_WORDS, Builder, check_edge_lines
from solvers.graph.formats.tables import named_columns

MAX_VERTICES = 2 * builder.MAX_EDGES  # that a DIMACS file may promise

_WORD = re.compile(r'"([^"]+)"(?!\S)|(\S+)')
_USUAL_ARC = re.compile(r"a ([1-9][0-9]{,8}+) ([1-9][0-9]{,8}+) ([0-9]++)")
_REMARK = re.compile(r"\s#(?:\s.*|[^\d\s].*)?$")
# An item of a Python dict. NumPy writes its numbers as np.float64(2.5).
_ITEM = re.compile(
    r"""(['"])(\w+)\1\s*:\s*(?:(['"])((?:(?!\3)[^\\]|\\.)*+)\3|(?:np\.\w+\()?([^,)}]*))"""
)


def first_lines(text: str) -> list[str]:
    """Enough lines, other than notes, to tell how the file is laid out."""
    lines = (line[:1000] for _, line in islice(each_line(text), 1000))
    return list(islice((line for line in lines if line[0] not in "#%"), 20))


def read_colons(text: str, graph: Builder) -> None:
    check_edge_lines(text, r"[^#\s]|#[^\s:]++:")
    for number, fields in read_lines(text, _colon_fields):
        try:
            graph.add_edge(*fields)
        except BadInput as error:
            raise BadInput(f"line {number}: {error}") from None
    if not graph:
        raise BadInput("it holds no edges; write one a line, as A:B or A:B:weight")


def _colon_fields(line: str) -> list[str]:
    fields = list(map(str.strip, line.split(":", 3)))
    if len(fields) < 2 or (line[0] == "#" and not _is_edge(*fields)):
        raise BadInput(f"{quoted(line)} is not an edge; write A:B, A:B:weight or A:B:weight:label")
    return fields


def _is_edge(source: str, target: str, weight: str = "", label: str = "") -> bool:
    return bool(source and target and NUMBER.fullmatch(weight or "1"))


def read_words(text: str, graph: Builder) -> None:
    """`A B`, `A B weight` or `A B weight label`; or `A B {'weight': 2}`, as networkx writes."""
    builder.check_line_lengths(text)
    head = first_lines(text)
    tabs = _parted_by_tabs(head)
    columns = named_columns([_words(line, tabs) for line in head])
    header = head[0] if columns else None
    order = [columns[role] for role in ("source", "target", "weight") if role in columns]
    check_edge_lines(text, r"[^#%\s]", spare=header is not None)

    def read(line: str) -> None:
        if line[0] in "#%" or line == header:
            return
        if line[-1] != "}" or "{" not in line:
            words = _words(line, tabs)
            if header and len(words) <= max(order):
                raise BadInput(f"{quoted(line)} has fewer words than the header")
            if header:
                words = [words[index] for index in order]
            if len(words) < 2:
                raise BadInput(f"{quoted(line)} is not an edge; write A B, or A B weight")
            if len(words) > 4:
                words[3:] = [" ".join(words[3:])]
            graph.add_edge(*words)
            return
        names, _, items = line.partition("{")
        if len(ends := _words(names.rstrip(), tabs)) != 2:
            raise BadInput(f"{quoted(names)} is not two names; put one with a space in quotes")
        graph.add_edge(ends[0], ends[1], *_dict_items(items))

    for _ in read_lines(text, read):
        pass


def _parted_by_tabs(head: list[str]) -> bool:
    """Whether only tabs part the words, so that names may hold spaces."""
    spaced = [line.split() for line in head]
    weighted = all(len(words) == 3 and NUMBER.fullmatch(words[2]) for words in spaced)
    return all("\t" in line for line in head) and not weighted


def _words(line: str, tabs: bool) -> list[str]:
    if "#" in line:
        line = _REMARK.sub("", line)
    if tabs:
        return [word.strip().strip('"') for word in line.split("\t") if word.strip()]
    return [a or b for a, b in _WORD.findall(line)] if '"' in line else line.split()


@lru_cache(maxsize=4096)
def _dict_items(text: str) -> tuple[str, str]:
    items = {key.lower(): words or value for _, key, _, words, value in _ITEM.findall(text)}
    weight = next((items[word] for word in WEIGHT_WORDS if word in items), "")
    return weight.strip(), items.get("label", "")


def read_dimacs(text: str, graph: Builder) -> None:
    """`p sp VERTICES ARCS` and `a FROM TO WEIGHT`; or `p edge` and `e A B`, which go both ways."""
    vertices = promised = -1

    def vertex(word: str) -> str:
        if 0 < (number := whole_number(word)) <= vertices:
            return str(number)
        raise BadInput(f"the vertex {number} is not among the 1 to {vertices} promised")

    def read(line: str) -> None:
        nonlocal vertices, promised
        if (arc := _USUAL_ARC.fullmatch(line)) and int(arc[1]) <= vertices >= int(arc[2]):
            graph.add_edge(*arc.groups())
            return
        kind, *words = (f"e {line}" if line[0].isdigit() else line.lower()).split()  # PACE has no e
        if kind in ("a", "e") and 2 <= len(words) <= 3 and promised >= 0:
            graph.add_edge(vertex(words[0]), vertex(words[1]), *words[2:])
        elif kind[0] in "c#%":
            return
        elif kind == "p" and len(words) == 3 and promised < 0:
            vertices, promised = map(whole_number, words[1:])
            if vertices > MAX_VERTICES:
                raise BadInput(f"it holds more than the limit of {MAX_VERTICES:,} vertices")
            builder.check_edge_count(promised)
            for number in range(vertices):
                graph.add_vertex(str(number + 1))
            graph.directed = words[0] not in ("edge", "edges", "col", "tw", "ds", "td")
        elif promised < 0:
            raise BadInput(f'expected "p sp VERTICES ARCS", but found {quoted(line)}')
        elif kind == "v" and len(words) == 3:
            graph.annotate(vertex(words[0]), {"x": words[1], "y": words[2]})
        elif kind != "n":
            raise BadInput(f'expected "a FROM TO WEIGHT", but found {quoted(line)}')

    check_edge_lines(text, r"[aeAE0-9]")
    last = max(read_lines(text, read), default=(1,))[0]
    # Files of two-way edges often count each one twice.
    if len(graph) < promised and (graph.directed or 2 * len(graph) != promised):
        held = f"{len(graph):,} of the {promised:,} edges promised"
        raise BadInput(f"line {last}: the file ends after {held}")
