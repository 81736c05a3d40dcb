"""A search's steps as a table for a spreadsheet."""

import csv
import io

from solvers.search.loop import Event
from solvers.search.trace import NONE, Trace
from solvers.wording import number

_EVENTS = {
    Event.START: "start",
    Event.NEW: "added",
    Event.BETTER: "cheaper way",
    Event.RENEWED: "newer way",
    Event.REOPENED: "reopened",
    Event.TAKEN: "expanded",
    Event.KEPT: "kept its way",
    Event.CLOSED: "visited already",
    Event.DEAD_END: "dead end",
}


def steps_csv(record: Trace) -> bytes:
    """A line for each node taken and each edge looked at. The mark tells Excel that it is UTF-8."""
    writer = csv.writer(file := io.StringIO())
    writer.writerow(["expansion", "event", "node", "from", "g", "h", "f", "g before"])
    names, expansion = [_as_text(record.name(node)) for node in range(len(record.ids))], 0
    for row in map(record.row, range(len(record.rows))):
        expansion += row.event is Event.TAKEN
        if row.event is not Event.EMPTY:
            entry = record.row(row.prior) if row.prior != NONE else None
            source = entry.source if entry and row.event is Event.TAKEN else row.source
            parent = "" if source == NONE else names[record.row(source).node]
            h = record.h.item(row.node)
            figures = map(number, (row.g, h, row.g + h))
            before = number(entry.g) if entry and row.event is not Event.TAKEN else ""
            writer.writerow(
                [expansion, _EVENTS[row.event], names[row.node], parent, *figures, before]
            )
    return file.getvalue().encode("utf-8-sig", "replace")


def _as_text(name: str) -> str:
    """A spreadsheet would run a name that begins like a formula."""
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@")) else name
