"""Weights and labels from edges' named attributes, as DOT, GraphML and networkx give them."""

import re
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence

from solvers.errors import quoted, unknown
from solvers.graph.formats.builder import GraphBuilder
from solvers.graph.formats.options import NO_WEIGHT
from solvers.graph.formats.weights import NUMBER, choose_weight, is_amount
from solvers.notes import note

Attributes = Mapping[str, str]  # the keys are in lower case

LABEL = "label"
_NAMED_WEIGHT = re.compile(r"(?:w|weight|cost|d|dist|distance|length) ?[=:] ?([-+.0-9]+)")
_SAMPLED = 1000  # how many different values of an attribute are looked at, to judge it


def set_weights(
    builder: GraphBuilder, edges: Sequence[Attributes], styles: Container[str] = ()
) -> None:
    """Set the weight and the label of each edge in the builder, from its attributes in `edges`.

    The attributes named in `styles` are never the weight. A drawn graph often has its weights only
    in its labels, as `Graph.to_dot` writes them.
    """
    # A reader may give one object for edges with equal attributes, which is then read only once.
    distinct = list({id(edge): edge for edge in edges}.values())
    values = defaultdict[str, dict[str, None]](dict)
    for attributes in distinct:
        for key, text in attributes.items():
            if key not in styles and len(values[key]) < _SAMPLED:
                values[key][text.strip()] = None
    labels = list(filter(None, values.pop(LABEL, ())))
    name = _chosen_attribute(builder, [*values, LABEL]) or choose_weight(values, "attribute")
    amounts = [label for label in labels if is_amount(_split_label(label)[0])]
    # In DOT, an edge with no weight of its own may always have one in its label.
    by_label = name == LABEL or (amounts == labels and not name) or builder.missing_weight_is_one
    allows_units = name == LABEL or amounts == labels

    def read(attributes: Attributes) -> tuple[str, str]:
        """Return the text of an edge's weight, which is empty if it has none, and its label."""
        label = attributes.get(LABEL, "")
        if name not in (None, LABEL) and (weight := attributes.get(name or "", "").strip()):
            return weight, label
        amount, words = _split_label(label)
        has_unit = allows_units and (is_amount(amount) or name == LABEL)
        is_weight = NUMBER.fullmatch(amount) or has_unit
        return (amount, words) if by_label and is_weight and name != NO_WEIGHT else ("", label)

    found = {id(attributes): read(attributes) for attributes in distinct}
    builder.weights = [found[id(edge)][0] for edge in edges]
    builder.edge_labels = [found[id(edge)][1] or None for edge in edges]
    # A person may have typed 1.200 in a label, but `to_dot` writes no zero at the end.
    has_units = any(len(text) > 4 and not text[-1].isdigit() for text in amounts)
    has_final_zeros = any(text[-4:-3] == "." and text[-1] == "0" for text in amounts)
    builder.hand_typed = not name and (has_units or has_final_zeros)
    if amounts and not builder.options.weight:
        taken = any(found[id(each)][1] != each.get(LABEL, "") for each in distinct)
        unless = f", where they have no {quoted(name)}" if name and taken else ""
        note(f"the numbers in the edges’ labels are {'' if taken else 'not '}their weights{unless}")
    elif not name and any(map(str.isdigit, "".join(labels))):
        note("every edge costs 1, since no label is a number alone")


def _chosen_attribute(builder: GraphBuilder, names: Sequence[str]) -> str | None:
    """Return the attribute that the user has named as the weight, if any."""
    name = (builder.options.weight or "").lower()
    if name not in ("", NO_WEIGHT, *names):
        raise unknown("edge attribute", name, names)
    return name or None


def _split_label(label: str) -> tuple[str, str]:
    """Split an edge's label into the part that may be its weight, and the rest.

    >>> _split_label("ferry (2)"), _split_label("9 km")
    (('2', 'ferry'), ('9 km', ''))
    """
    if named := _NAMED_WEIGHT.fullmatch(label):
        return named[1], ""
    words, bracket, rest = label.rpartition(" (")
    if bracket and rest.endswith(")"):
        return rest[:-1], words
    return label.strip(), ""
