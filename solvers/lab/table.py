"""A search's steps as a table for a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence
from math import isnan

from solvers.lab.estimates import h_of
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
    Event.STALE: "stale entry skipped",
    Event.ROUND: "new round",
    Event.CUT_OFF: "cut off",
    Event.RETURNED: "returned",
    Event.MET: "sides met",
}


def steps_csv(trace: Trace) -> bytes:
    """Return a trace as CSV, with a line for each node taken and each edge looked at.

    A search in rounds has a column for the bound too, and one from both ends has one for the side.
    """
    has_rounds, has_sides = len(trace.rows_of(Event.ROUND)) > 0, len(trace.backward) > 0
    headings = ["expansion", "event", "node", "from", "g", "h", "f", "g before"]
    lines: list[Sequence[object]] = [headings + ["bound"] * has_rounds + ["side"] * has_sides]
    names = [as_text(trace.name(node)) for node in range(len(trace.ids))]
    expansion = 0
    bound = 0.0
    for row in map(trace.row, range(len(trace.rows))):
        if row.event not in _EVENTS:
            continue
        if row.event is Event.ROUND:
            bound = row.g
            row = row._replace(g=0, prior=NONE)
        prior = None if row.prior == NONE else trace.row(row.prior)
        if row.event is Event.TAKEN:
            expansion += 1
            source = prior.source if prior else row.source
            g_before = ""
        elif row.event in (Event.STALE, Event.RETURNED, Event.MET):
            source = NONE if row.event is Event.MET else trace.row(row.source).source
            g_before = ""
        else:
            source = row.source
            g_before = number(prior.g) if prior else ""
        parent = "" if source == NONE else names[trace.row(source).node]
        h = h_of(trace, row.node)
        costs = ("" if isnan(cost) else number(cost) for cost in (row.g, h, row.g + h))
        cells = [expansion, _EVENTS[row.event], names[row.node], parent, *costs, g_before]
        side = "backward" if trace.is_backward(row.node) else "forward"
        lines.append(cells + [number(bound)] * has_rounds + [side] * has_sides)
    return as_csv(lines)


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """Return rows as a CSV file, with the byte order mark that tells Excel that it is UTF-8."""
    file = io.StringIO()
    csv.writer(file).writerows(rows)
    return file.getvalue().encode("utf-8-sig", "replace")


def as_text(name: str) -> str:
    """Put a quote before a name that begins like a formula, which a spreadsheet would run."""
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@")) else name
