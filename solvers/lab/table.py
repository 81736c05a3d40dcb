"""A search's steps as a table for a spreadsheet."""

import csv
import io

from solvers.lab.record import NONE, Kind, Record
from solvers.wording import number

_EVENTS = {
    Kind.START: "start",
    Kind.NEW: "added",
    Kind.BETTER: "cheaper way",
    Kind.RENEWED: "newer way",
    Kind.REOPENED: "reopened",
    Kind.TAKEN: "expanded",
    Kind.KEPT: "kept its way",
    Kind.CLOSED: "visited already",
    Kind.DEAD_END: "dead end",
}


def steps_csv(record: Record) -> bytes:
    """A line for each node taken and each edge looked at. The mark tells Excel that it is UTF-8."""
    writer = csv.writer(file := io.StringIO())
    writer.writerow(["expansion", "event", "node", "from", "g", "h", "f", "g before"])
    names, expansion = [_as_text(record.name(node)) for node in range(len(record.ids))], 0
    for row in map(record.row, range(len(record.rows))):
        expansion += row.kind is Kind.TAKEN
        if row.kind is not Kind.EMPTY:
            entry = record.row(row.prior) if row.prior != NONE else None
            source = entry.source if entry and row.kind is Kind.TAKEN else row.source
            parent = "" if source == NONE else names[record.row(source).node]
            h = record.h.item(row.node)
            figures = map(number, (row.g, h, row.g + h))
            before = number(entry.g) if entry and row.kind is not Kind.TAKEN else ""
            writer.writerow(
                [expansion, _EVENTS[row.kind], names[row.node], parent, *figures, before]
            )
    return file.getvalue().encode("utf-8-sig", "replace")


def _as_text(name: str) -> str:
    """A spreadsheet would run a name that begins like a formula."""
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@")) else name
