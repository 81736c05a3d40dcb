"""Reading graph files with an edge on each line: `A:B:weight`, or words between blanks."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import chain, islice, takewhile

from solvers.errors import BadInput, quoted
from solvers.files import each_line, read_lines
from solvers.graph.formats import lookalikes
from solvers.graph.formats.attributes import Attributes, set_weights
from solvers.graph.formats.builder import GraphBuilder, check_edge_lines, check_line_lengths
from solvers.graph.formats.columns import named_ends
from solvers.graph.formats.directions import directed_by_comment
from solvers.graph.formats.rows import NumberedRow, read_rows
from solvers.graph.formats.weights import NUMBER
from solvers.notes import note

_WORD = re.compile(r'"([^"]+)"(?!\S)|(\S+)')
_ARROW = re.compile(r"^([^\s<>:-]+) ?(<?-{1,2}>|<-{1,2}|→) ?([^\s:]+):?")  # as in "A->B: 5"
_TRAILING_COMMENT = re.compile(r"\s#(?:\s.*|[^\d\s].*)?$")
# An item of a Python dict. NumPy writes its numbers as np.float64(2.5).
_ITEM = re.compile(
    r"""(['"])([^'"]+)\1\s*:\s*(?:(['"])((?:(?!\3)[^\\]|\\.)*+)\3|(?:np\.\w+\()?([^,)}]*))"""
)


def first_lines(text: str) -> list[str]:
    """Return the first 20 lines that are not comments, which show how a file is laid out."""
    lines = (line[:1000] for _, line in islice(each_line(text), 1000))
    return list(islice((line for line in lines if line[0] not in "#%"), 20))


def read_comments(text: str, builder: GraphBuilder) -> list[NumberedRow]:
    """Read the comments at the top of a file, and tell the builder any direction that they state.

    Returns the line number and the words of each comment.
    """
    comments = list(takewhile(lambda line: line[1][0] in "#%", islice(each_line(text), 1000)))
    for number, line in comments:
        if builder.directed is None and (directed := directed_by_comment(line)) is not None:
            builder.directed = directed
            note(f"line {number} says that edges lead {'one way' if directed else 'both ways'}")
    return [(number, line.lstrip("#%").split()) for number, line in comments]


def read_colons(text: str, builder: GraphBuilder) -> None:
    """Read lines of `A:B`, `A:B:weight` or `A:B:weight:label` into the builder."""
    check_edge_lines(text, r"[^#\s]|#[^\s:]++:")
    builder.missing_weight_is_one = True
    read_comments(text, builder)
    head = [list(map(str.strip, line.split(":", 3))) for line in first_lines(text)]
    if not (builder.options.source or builder.options.target):
        lookalikes.check_colon_rows(head)
    headed = builder.options.header
    if headed is None and named_ends(head) == [(0, 1)]:
        headed = True
        note("its first line is a header")
    for number, fields in islice(read_lines(text, _colon_fields), 1 if headed else 0, None):
        builder.add_edge(number, *fields)  # type: ignore[arg-type]
    if not builder:
        raise BadInput("it holds no edges; write one a line, as A:B or A:B:weight")


def _colon_fields(line: str) -> list[str]:
    """Split a line at its colons. Raises `BadInput` if it is not an edge."""
    fields = list(map(str.strip, line.split(":", 3)))
    if len(fields) < 2 or (line[0] == "#" and not _is_edge(*fields)):
        raise BadInput(f"{quoted(line)} is not an edge; write A:B, A:B:weight or A:B:weight:label")
    if not (fields[0] and fields[1]):
        raise BadInput("the edge lacks a vertex name")
    return fields


def _is_edge(source: str, target: str, weight: str = "", label: str = "") -> bool:
    return bool(source and target and NUMBER.fullmatch(weight or "1"))


def read_edge_list(text: str, builder: GraphBuilder) -> None:
    """Read an edge list into the builder.

    Each line is `A B`, `A B weight` or `A B weight label`; or `A B {'weight': 2}`, as networkx
    writes it.
    """
    check_line_lengths(text)
    head = first_lines(text)
    tabs = _is_tab_separated(head)
    headed = bool(named_ends([_words(line, tabs) for line in head]))
    check_edge_lines(text, r"[^#%\s]", spare=headed)
    comments = read_comments(text, builder)
    if any(line.endswith("}") and "{" in line for line in head):
        _read_dicts(_without_comments(text), tabs, builder)
        return
    header: list[NumberedRow] = []
    # SNAP names its columns in the last comment.
    if comments and head and not headed and builder.options.header is None:
        _, words = comments[-1]
        if len(words) == len(_words(head[0], tabs)) and named_ends([words]):
            header = comments[-1:]
    split = _cells if tabs and headed else partial(_words, tabs=tabs)

    def all_rows() -> Iterator[NumberedRow]:
        return chain(header, ((number, split(line)) for number, line in _without_comments(text)))

    read_rows(all_rows, builder, spaced=True)


def _without_comments(text: str) -> Iterator[tuple[int, str]]:
    """Return the number and the text of each line that is neither blank nor a comment."""
    return ((number, line) for number, line in each_line(text) if line[0] not in "#%")


def _is_tab_separated(head: list[str]) -> bool:
    """Return whether only tabs separate the words of these lines, so that names may hold spaces."""
    spaced = [line.split() for line in head]
    weighted = all(len(words) == 3 and NUMBER.fullmatch(words[2]) for words in spaced)
    return all("\t" in line for line in head) and not weighted


def _words(line: str, tabs: bool) -> list[str]:
    """Split a line into words, keeping quoted names whole and dropping a comment at its end."""
    if "#" in line:
        line = _TRAILING_COMMENT.sub("", line)
    if tabs:
        return [word.strip().strip('"') for word in line.split("\t") if word.strip()]
    if "<" in line or ">" in line or "→" in line:
        line = _ARROW.sub(r"\1 \2 \3 ", line)
    return [a or b for a, b in _WORD.findall(line)] if '"' in line else line.split()


def _cells(line: str) -> list[str]:
    """Split a line at every tab, so that two tabs together leave a blank cell.

    That is right only under a header. Elsewhere, extra tabs merely line the words up.
    """
    return [cell.strip().strip('"') for cell in _TRAILING_COMMENT.sub("", line).split("\t")]


def has_arrows(head: list[str]) -> bool:
    """Return whether every one of these lines begins with an edge such as `A -> B`."""
    return bool(head) and all(map(_ARROW.match, head))


def _read_dicts(lines: Iterator[tuple[int, str]], tabs: bool, builder: GraphBuilder) -> None:
    """Read lines such as `A B {'weight': 2}`, which networkx writes, into the builder."""
    edges = []
    for number, line in lines:
        names, _, items = line.partition("{")
        if len(ends := _words(names.rstrip(), tabs)) != 2:
            cause = f"{quoted(names)} is not two names; put one with a space in quotes"
            raise BadInput(f"line {number}: {cause}")
        builder.add_edge(number, ends[0], ends[1])
        edges.append(_dict_items(items))
    set_weights(builder, edges)


@lru_cache(maxsize=4096)
def _dict_items(text: str) -> Attributes:
    """Return the keys and values in the text of a Python dict, all as strings."""
    return {key.lower(): words or value for _, key, _, words, value in _ITEM.findall(text)}
