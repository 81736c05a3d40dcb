"""Writing a graph in Graphviz's DOT language."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from solvers.graph.graph import Edge, Graph


def to_dot(graph: Graph[Any]) -> str:
    kind, arrow = ("digraph", "->") if graph.directed else ("graph", "--")
    lines = [f"{kind} {{"]
    ids: dict[object, str] = {}
    taken: set[str] = set()
    for vertex in graph:
        name = unique = str(vertex)
        while unique in taken:  # 1 and "1" are two vertices
            unique += "'"
        taken.add(unique)
        ids[vertex] = _dot_string(unique)
        plain = unique == name and "&" not in name and not name.startswith("%")
        lines.append(f"  {ids[vertex]}{'' if plain else _dot_label(name)};")
    for edge in graph.edges():
        caption = _caption(edge)
        label = _dot_label(caption) if caption else ""
        lines.append(f"  {ids[edge.source]} {arrow} {ids[edge.target]}{label};")
    return "\n".join([*lines, "}", ""])


def _caption(edge: Edge[Any]) -> str:
    weight = "" if edge.weight == 1 else str(edge.weight)
    if edge.label is None:
        return weight
    return f"{edge.label} ({weight})" if weight else str(edge.label)


def _dot_label(text: str) -> str:
    return f" [label={_dot_string(text.replace('&', '&amp;'))}]"  # Graphviz expands entities


def _dot_string(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return f'"{escaped}"'
