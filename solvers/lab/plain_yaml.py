"""Reading YAML into lists, dicts and text, in one pass over the events of PyYAML's parser.

PyYAML's own loader takes five times as long, and recurses in C, so deep nesting would crash it.
"""

from typing import Any

import yaml

MAX_NESTING = 50


def parse_yaml(text: str) -> Any:
    """Return a YAML document's value. Raises `yaml.YAMLError`, or `RecursionError` if too deep.

    Tags are ignored and every scalar stays text, so a node called "no" or "1e3" keeps its name. An
    alias is the very object that its anchor names, so aliases cannot multiply a file's size.

    >>> parse_yaml("{open: &both [no, 1e3], closed: *both}")
    {'open': ['no', '1e3'], 'closed': ['no', '1e3']}
    """
    # The items of the innermost open collection. A mapping's are its keys and values in turn.
    items: list[Any] = []
    outer: list[tuple[list[Any], Any]] = []  # for each open one, the items around it and its start
    anchors: dict[str, Any] = {}
    event: Any
    for event in iter(yaml.CBaseLoader(text).get_event, None):
        kind = type(event)
        if kind is yaml.ScalarEvent:
            value = event.value
        elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
            if len(outer) == MAX_NESTING:
                raise RecursionError
            outer.append((items, event))
            items = []
            continue
        elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
            value = items if kind is yaml.SequenceEndEvent else _mapping(items, outer[-1][1])
            items, event = outer.pop()
        elif kind is yaml.AliasEvent:
            if event.anchor not in anchors:  # nor is it, until its collection has ended
                raise _error("found undefined alias", event)
            value = anchors[event.anchor]
        elif kind is yaml.DocumentStartEvent and items:
            raise _error("expected a single document, but found another", event)
        else:
            continue
        items.append(value)
        if event.anchor:
            anchors[event.anchor] = value
    return items[0] if items else None


def _mapping(items: list[Any], start: Any) -> dict[str, Any]:
    """Return the dict whose keys and values stand in turn in a list."""
    try:
        return dict(zip(items[::2], items[1::2], strict=True))
    except TypeError:
        raise _error("found a list or a mapping as a key", start) from None


def _error(problem: str, event: Any) -> yaml.YAMLError:
    """Return an error that names the line and the column of an event."""
    return yaml.MarkedYAMLError(problem=problem, problem_mark=event.start_mark)
