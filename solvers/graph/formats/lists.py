"""Graph files with an edge on each line: `A:B:weight`, or words between blanks."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import chain, islice, takewhile

from solvers.errors import BadInput, quoted
from solvers.files import each_line, read_lines
from solvers.graph.formats import lookalikes
from solvers.graph.formats.attributes import Attributes, set_weights
from solvers.graph.formats.builder import Builder, check_edge_lines, check_line_lengths
from solvers.graph.formats.columns import named_ends
from solvers.graph.formats.directions import directed_by_note
from solvers.graph.formats.rows import Line, read_rows
from solvers.graph.formats.weights import NUMBER
from solvers.notes import note

_WORD = re.compile(r'"([^"]+)"(?!\S)|(\S+)')
_ARROW = re.compile(r"^([^\s<>:-]+) ?(<?-{1,2}>|<-{1,2}|→) ?([^\s:]+):?")  # as in "A->B: 5"
_REMARK = re.compile(r"\s#(?:\s.*|[^\d\s].*)?$")
# An item of a Python dict. NumPy writes its numbers as np.float64(2.5).
_ITEM = re.compile(
    r"""(['"])([^'"]+)\1\s*:\s*(?:(['"])((?:(?!\3)[^\\]|\\.)*+)\3|(?:np\.\w+\()?([^,)}]*))"""
)


def first_lines(text: str) -> list[str]:
    """Enough lines, other than notes, to tell how the file is laid out."""
    lines = (line[:1000] for _, line in islice(each_line(text), 1000))
    return list(islice((line for line in lines if line[0] not in "#%"), 20))


def read_notes(text: str, graph: Builder) -> list[Line]:
    """Obey a direction that the notes at the top state. Return those notes, each as its words."""
    notes = list(takewhile(lambda line: line[1][0] in "#%", islice(each_line(text), 1000)))
    for number, line in notes:
        if graph.directed is None and (directed := directed_by_note(line)) is not None:
            graph.directed = directed
            note(f"line {number} says that edges lead {'one way' if directed else 'both ways'}")
    return [(number, line.lstrip("#%").split()) for number, line in notes]


def read_colons(text: str, graph: Builder) -> None:
    check_edge_lines(text, r"[^#\s]|#[^\s:]++:")
    graph.defines_default = True
    read_notes(text, graph)
    head = [list(map(str.strip, line.split(":", 3))) for line in first_lines(text)]
    if not (graph.options.source or graph.options.target):
        lookalikes.check_colon_rows(head)
    headed = graph.options.header
    if headed is None and (headed := named_ends(head) == [(0, 1)]):
        note("its first line is a header")
    for number, fields in islice(read_lines(text, _colon_fields), headed, None):
        graph.add_edge(number, *fields)  # type: ignore[arg-type]
    if not graph:
        raise BadInput("it holds no edges; write one a line, as A:B or A:B:weight")


def _colon_fields(line: str) -> list[str]:
    fields = list(map(str.strip, line.split(":", 3)))
    if len(fields) < 2 or (line[0] == "#" and not _is_edge(*fields)):
        raise BadInput(f"{quoted(line)} is not an edge; write A:B, A:B:weight or A:B:weight:label")
    if not (fields[0] and fields[1]):
        raise BadInput("the edge lacks a vertex name")
    return fields


def _is_edge(source: str, target: str, weight: str = "", label: str = "") -> bool:
    return bool(source and target and NUMBER.fullmatch(weight or "1"))


def read_words(text: str, graph: Builder) -> None:
    """`A B`, `A B weight` or `A B weight label`; or `A B {'weight': 2}`, as networkx writes."""
    check_line_lengths(text)
    head = first_lines(text)
    tabs = _parted_by_tabs(head)
    headed = bool(named_ends([_words(line, tabs) for line in head]))
    check_edge_lines(text, r"[^#%\s]", spare=headed)
    notes = read_notes(text, graph)
    lines = ((number, line) for number, line in each_line(text) if line[0] not in "#%")
    if any(line.endswith("}") and "{" in line for line in head):
        _read_dicts(lines, tabs, graph)
        return
    split = _cells if tabs and headed else partial(_words, tabs=tabs)
    rows: Iterator[Line] = ((number, split(line)) for number, line in lines)
    # SNAP names its columns in the last note.
    if notes and head and not headed and graph.options.header is None:
        number, words = notes[-1]
        if len(words) == len(_words(head[0], tabs)) and named_ends([words]):
            rows = chain([(number, words)], rows)
    read_rows(rows, graph, spaced=True)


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
    if "<" in line or ">" in line or "→" in line:
        line = _ARROW.sub(r"\1 \2 \3 ", line)
    return [a or b for a, b in _WORD.findall(line)] if '"' in line else line.split()


def _cells(line: str) -> list[str]:
    """Under a header, two tabs together leave a cell blank. Elsewhere they only line words up."""
    return [cell.strip().strip('"') for cell in _REMARK.sub("", line).split("\t")]


def has_arrows(head: list[str]) -> bool:
    return bool(head) and all(map(_ARROW.match, head))


def _read_dicts(lines: Iterator[tuple[int, str]], tabs: bool, graph: Builder) -> None:
    edges = []
    for number, line in lines:
        names, _, items = line.partition("{")
        if len(ends := _words(names.rstrip(), tabs)) != 2:
            cause = f"{quoted(names)} is not two names; put one with a space in quotes"
            raise BadInput(f"line {number}: {cause}")
        graph.add_edge(number, ends[0], ends[1])
        edges.append(_dict_items(items))
    set_weights(graph, edges)


@lru_cache(maxsize=4096)
def _dict_items(text: str) -> Attributes:
    return {key.lower(): words or value for _, key, _, words, value in _ITEM.findall(text)}
