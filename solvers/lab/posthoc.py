"""Reading and writing search traces in Posthoc's format. `docs/lab.md` has the fields.

A trace's `views` hold expressions, which are for Posthoc alone: reading one here runs nothing.
"""

import os
import re
from collections.abc import Iterator
from math import inf, isfinite
from pathlib import Path
from typing import Any

import msgspec

from solvers.documents import convert
from solvers.errors import BadInput, LimitReached, located, printable, quoted, unknown
from solvers.files import MEGABYTE, check_length, decode, os_reason, read_bytes, write_atomically
from solvers.lab.recorder import Recorder, ReportedTrace
from solvers.lab.rerun import rerun
from solvers.notes import note
from solvers.search.loop import Event
from solvers.search.method import Method
from solvers.search.problem import FROM_TRACE, Id, StoredProblem
from solvers.search.trace import NONE, Trace
from solvers.wording import counted

POSTHOC_VERSION = "1.4.0"
VERSION = 2  # of `_SavedSearch`. One whose method `is_basic` is written as version 1
SUFFIXES = ".trace.json", ".trace.yaml"  # the only names that Posthoc opens
MAX_FILE_BYTES = 64 * MEGABYTE
_MAX_YAML_BYTES = 4 * MEGABYTE
_MAX_MESSAGE = 200  # characters of a parser's own error
_MAX_ID_DIGITS = 9  # so that a numbered id fits in 32 bits
_MAX_EXACT_FLOAT = 2**53

_COLOURS = {
    "source": "#4FD1A1",
    "destination": "#FFC53D",
    "generate": "#8FEAF5",
    "expand": "#FF5C93",
    "close": "#5B93F0",
}

# The types of event that are read, as various programs spell them
_EXPANDING = "expand", "expanding"
_CLOSING = "close", "closing"
_GENERATING = "source", "start", "generate", "generating", "update", "updating", "relax", "relaxing"
_GOALS = "destination", "goal"
_ENDS = "end", "solution"
_NOT_GENERATING = *_EXPANDING, *_CLOSING, *_GOALS, *_ENDS, "path"

_YAML_NULLS = "null", "~", ""
_YAML_NUMBERS = {".inf": "inf", "+.inf": "inf", "-.inf": "-inf", ".nan": "nan"}
# A string, which is to be left alone, or else an infinity as Python's json writes it
_BARE_INFINITY = re.compile(r'("(?:[^"\\]|\\.)*+")|(-?)Infinity')


class _SavedSearch(msgspec.Struct):
    """A problem and its method, as a trace holds them under `frontier`, and as a save does."""

    version: int
    kind: str
    problem: Any
    method: Method | None = None


class _Answer(msgspec.Struct):
    """What a trace may hold under `frontier` besides its `_SavedSearch`."""

    path: list[Id] | None = None  # as the search itself gave it
    exact: bool = False  # whether it compared costs exactly. Only a search to run again says so


class _FileEvent(msgspec.Struct, gc=False):
    """One event of a trace file, with the fields that the lab reads."""

    type: str | None = None
    id: int | float | str | None = None
    parent: int | float | str | None = msgspec.field(default=None, name="pId")
    g: float | None = None
    h: float | None = None
    f: float | None = None

    @property
    def kind(self) -> str:
        """The event's type in lower case, or "" if it has none."""
        return (self.type or "").strip().lower()


class _File(msgspec.Struct):
    """A trace file, with the fields that the lab reads."""

    events: list[_FileEvent] | None = None
    # Posthoc's name for the events before its version 1.0.5
    event_list: list[_FileEvent] | None = msgspec.field(default=None, name="eventList")
    frontier: Any = None


def write_search(problem: StoredProblem[Any], method: Method | None = None) -> Any:
    """Return a problem and a method as the JSON value that `read_search` takes."""
    version = VERSION if method and not method.is_basic else 1
    return msgspec.to_builtins(_SavedSearch(version, problem.kind, problem.write(), method))


def read_search(value: Any) -> tuple[StoredProblem[Any], Method | None]:
    """Make a problem of any kind, and its method if any, from a JSON value. Raises `BadInput`."""
    version = value.get("version") if isinstance(value, dict) else None
    if isinstance(version, int) and version > VERSION:
        raise BadInput(f"a newer Frontier wrote this, in format {version}")
    saved = convert(value, _SavedSearch)
    if saved.kind not in StoredProblem.kinds:
        raise unknown("kind of problem", saved.kind, StoredProblem.kinds)
    with located("problem"):
        return StoredProblem.kinds[saved.kind].read(saved.problem), saved.method


# Writing


def save_trace(trace: Trace, path: os.PathLike[str] | str) -> None:
    """Write a trace to a file that Posthoc and `frontier open` both play. Raises `BadInput`."""
    try:
        write_atomically(Path(path), write_trace(trace))
    except OSError as error:
        raise BadInput(f"{printable(str(path))}: cannot be written: {os_reason(error)}") from None


def write_trace(trace: Trace) -> bytes:
    """Return a trace as a JSON file in Posthoc's format, with one event on each line."""
    header: dict[str, Any] = {"version": POSTHOC_VERSION}
    if problem := trace.problem:
        at_event = {"x": "${{ $.x }}", "y": "${{ $.y }}"}
        marks = [
            {"$": "circle", **at_event, "radius": 0.4, "fill": colour, "$if": _is_of_type(kind)}
            for kind, colour in _COLOURS.items()
        ]
        main = [{"$": "problem", "$if": _is_of_type("source")}, *marks]
        # An h that came from another trace is no heuristic that this file's problem would have.
        is_borrowed = trace.method and trace.method.heuristic == FROM_TRACE
        header["frontier"] = write_search(problem, None if is_borrowed else trace.method)
        if isinstance(trace, ReportedTrace) and trace.stated_path is not None:
            header["frontier"]["path"] = trace.stated_path
        if problem.exact and trace.method and not trace.method.is_basic:
            header["frontier"]["exact"] = True
        header["views"] = {"problem": problem.shapes(), "main": main}
        header["pivot"] = at_event | {"scale": 1}
    events = b",\n".join(map(msgspec.json.encode, _events_to_write(trace)))
    unclosed_header = msgspec.json.encode(header).removesuffix(b"}")
    return unclosed_header + b',"events":[\n' + events + b"\n]}\n"


def _is_of_type(kind: str) -> str:
    """Return the expression by which Posthoc tests for a type of event."""
    return f"${{{{ $.type == '{kind}' }}}}"


def _events_to_write(trace: Trace) -> Iterator[dict[str, Any]]:
    """Yield a trace's events as Posthoc has them. A node is closed when the next is expanded."""
    problem = trace.problem
    is_reported = isinstance(trace, ReportedTrace) and (not trace.method or trace.method.is_basic)
    known_h = trace.known_h if isinstance(trace, ReportedTrace) and trace.has_estimates else None

    def event(kind: str, id: Id, parent: Id | None, g: float, h: float) -> dict[str, Any]:
        fields: dict[str, Any] = {"type": kind, "id": id, "pId": parent, "g": _int_if_whole(g)}
        if isfinite(h) and (known_h is None or id in known_h):
            fields |= {"f": _int_if_whole(g + h), "h": _int_if_whole(h)}
        else:
            fields |= {"f": None, "h": None}
        if problem:
            fields["x"], fields["y"] = problem.place(id)
        return fields

    closing = None
    for index in range(len(trace.rows)):
        row = trace.row(index)
        is_taken = row.event is Event.TAKEN
        source = trace.row(row.prior).source if is_taken and row.prior != NONE else row.source
        parent = None if source == NONE else trace.ids[trace.row(source).node]
        facts = trace.ids[row.node], parent, row.g, trace.h.item(row.node)
        if is_taken:
            if closing:
                yield closing
            closing = event("close", *facts)
            is_goal = trace.found and index == trace.takes[-1]
            if not is_goal or not problem or problem.counts_goal:
                yield closing | {"type": "expand"}
            elif problem.goal_id is None:
                yield closing | {"type": "destination"}
        elif row.event < Event.TAKEN or row.event is Event.CUT_OFF:
            yield event("source" if row.event is Event.START else "generate", *facts)
        elif (is_reported or not trace.method) and row.event in (Event.KEPT, Event.CLOSED):
            # Somebody's own search is written in full, so that all of it can be checked.
            yield event("generate", *facts)
        if index == 0 and problem and problem.goal_id is not None:
            yield event("destination", problem.goal_id, None, trace.cost or 0, 0)
    if closing:
        yield closing


def _int_if_whole(number: float) -> float:
    return int(number) if number == int(number) and abs(number) < _MAX_EXACT_FLOAT else number


# Reading


def read_trace(path: os.PathLike[str] | str) -> Trace:
    """Read a trace file in JSON or YAML, Frontier's or anyone's. Raises `BadInput`."""
    with located(printable(Path(path).name)):
        return parse_trace(read_bytes(Path(path), MAX_FILE_BYTES))


def parse_trace(data: bytes) -> ReportedTrace:
    """Make a trace from the contents of a file in JSON or YAML. Raises `BadInput`."""
    text = decode(data)
    file = _parse_file(text)
    events = file.events or file.event_list
    if events is None:
        raise BadInput("a trace needs a list of events")
    problem = method = path = None
    why_no_problem = ""
    if file.frontier is not None and not _is_json(text):
        why_no_problem = "its problem is read only from JSON"
    elif file.frontier is not None:
        with located('the field "frontier"'):
            problem, method = read_search(file.frontier)
            answer = convert(file.frontier, _Answer)
            path = answer.path
    if problem and method and not method.is_basic:
        problem.exact = answer.exact
        if (again := _rerun(events, problem, method)) is not None:
            return again
        why_no_problem = f"its steps could not be matched to {method.algorithm}"
        problem = method = None
    if why_no_problem:
        note(f"{why_no_problem}, so it is shown only as a tree")

    trace = _recorded(events, problem, method)
    trace.why_no_problem = why_no_problem
    if path is not None:
        trace.stated_path = [id for each in path if (id := _normal_id(each, problem)) is not None]
    if problem and trace.has_estimates and not method:
        problem.h_from_trace = trace.known_h
    return trace


def _recorded(
    events: list[_FileEvent], problem: StoredProblem[Any] | None, method: Method | None
) -> ReportedTrace:
    """Report a file's events to a `Recorder`, and return its trace. Raises `BadInput`."""
    goals = _goals(events, problem)
    recorder = Recorder(problem)
    current = None  # the id of the node last expanded
    for number, event in enumerate(events, 1):
        kind = event.kind
        id = _normal_id(event.id, problem)
        if id is None or (event.g == inf and kind not in _EXPANDING):
            continue  # a node at an infinite cost has not been reached
        parent = _normal_id(event.parent, problem)
        f = event.f
        if f in (None, event.h) and event.g is not None and event.h is not None:
            f = event.g + event.h  # a greedy search may give its key, which is h, as its f
        # Some searches stop at the goal without expanding it, but the lab shows it being taken.
        if problem:
            may_be_goal = kind in _CLOSING and not problem.counts_goal
        else:
            may_be_goal = kind in _ENDS and id in goals
        try:
            if kind in _EXPANDING or (may_be_goal and id != current):
                current = id
                recorder.note_expanded(id, parent, event.g, f)
            elif kind not in _NOT_GENERATING:
                recorder.note_generated(id, parent, event.g, f)
        except (BadInput, LimitReached) as error:
            raise BadInput(f"event {number:,}: {error}") from None
    _note_guesses(events)
    return recorder.finish(method, goals)


def _rerun(
    events: list[_FileEvent], problem: StoredProblem[Any], method: Method
) -> ReportedTrace | None:
    """Return the trace of a method, if these are its events."""
    named = [(id, event) for event in events if (id := _normal_id(event.id, problem)) is not None]
    order = [id for id, event in named if event.kind in _EXPANDING]
    generated = ((id, event.h) for id, event in named if event.kind in _GENERATING)
    return rerun(problem, method, order, {id: h for id, h in generated if h is not None})


def _goals(events: list[_FileEvent], problem: StoredProblem[Any] | None) -> set[Id]:
    """Return the stated destinations, or else the far end of the path on which the trace ends."""
    ends = [event for event in events if event.kind in _GOALS + _ENDS]
    stated = [event for event in ends if event.kind in _GOALS]
    if not stated and ends:  # a path may be listed from either end
        start = next(event.id for event in events if event.id is not None or event is ends[0])
        stated = [ends[0] if ends[-1].id == start else ends[-1]]
    ids = (_normal_id(event.id, problem) for event in stated)
    return {id for id in ids if id is not None}


def _note_guesses(events: list[_FileEvent]) -> None:
    """Tell the user what had to be guessed or skipped in order to read these events."""
    named = [event for event in events if event.id is not None]
    kinds = dict.fromkeys(event.kind for event in named)
    if others := [quoted(kind) for kind in kinds if kind not in _GENERATING + _NOT_GENERATING]:
        note(f"events of the type {' or '.join(others[:3])} count as generating their node")
    if len(named) < len(events):
        note(f"it has {counted(len(events) - len(named), 'event')} with no id, which the lab skips")
    if any(event.g is None and event.parent is not None for event in named):
        note("an edge costs 1 where an event gives no g")


def _normal_id(value: float | str | None, problem: StoredProblem[Any] | None) -> Id | None:
    """Return an event's id as a number if the problem numbers its nodes, and otherwise as text.

    Other programs print the same node now as a number, and now as text.
    """
    if value is None:
        return None
    text = str(int(value) if isinstance(value, float) and value.is_integer() else value)
    numbers_nodes = problem and isinstance(problem.id_of(problem.start), int)
    if numbers_nodes and text.isdecimal() and len(text) <= _MAX_ID_DIGITS:
        return int(text)
    return text


def _is_json(text: str) -> bool:
    """Return whether a trace file is JSON, which begins with a brace. Any other is YAML."""
    return text.lstrip().startswith("{")


def _parse_file(text: str) -> _File:
    """Parse a trace file in JSON or YAML. Raises `BadInput`."""
    try:
        if _is_json(text):
            return msgspec.json.decode(_with_infinities_quoted(text), type=_File, strict=False)
        return msgspec.convert(_parse_yaml(text), _File, strict=False)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise BadInput(_describe_error(str(error), text)) from None
    except RecursionError:
        raise BadInput("it is nested too deeply") from None


def _with_infinities_quoted(text: str) -> str:
    """Return JSON with each bare Infinity as a string, padded so that errors keep their places."""

    def replacement(found: re.Match[str]) -> str:
        return found[1] or f'"{found[2]}inf"'.ljust(len(found[0]))

    return _BARE_INFINITY.sub(replacement, text) if "Infinity" in text else text


def _describe_error(message: str, text: str) -> str:
    """Reword one of msgspec's messages, with a line and a column where it counts bytes."""
    if found := re.fullmatch(r"JSON is malformed: (.*) \(byte (\d+)\)", message):
        before = text.encode(errors="replace")[: int(found[2])].decode(errors="ignore")
        line, column = before.count("\n") + 1, len(before) - before.rfind("\n")
        return f"broken JSON at line {line}, column {column}: {found[1]}"
    cause = message.replace("`", "").replace(" - at $.", ", at ")[:_MAX_MESSAGE]
    return printable(cause if cause.startswith("JSON") else cause[:1].lower() + cause[1:])


def _parse_yaml(text: str) -> Any:
    """Parse a trace in YAML into plain values, keeping only the fields of a `_File`."""
    import yaml

    from solvers.lab.plain_yaml import parse_yaml

    check_length(len(text), _MAX_YAML_BYTES)
    try:
        value = parse_yaml(text)
    except yaml.YAMLError as error:
        place, cause = "", str(error)
        if isinstance(error, yaml.MarkedYAMLError) and (mark := error.problem_mark):
            place, cause = f" at line {mark.line + 1}, column {mark.column + 1}", str(error.problem)
        cause = printable(" ".join(cause.split()))[:_MAX_MESSAGE]
        raise BadInput(f"broken YAML{place}: {cause}") from None
    if not isinstance(value, dict):
        return {}
    events = value.get("events") or value.get("eventList")
    if isinstance(events, list):
        for event in events:
            if isinstance(event, dict):
                _translate_yaml_words(event)
    return {"events": events, "frontier": value.get("frontier")}


def _translate_yaml_words(event: dict[str, Any]) -> None:
    """Replace YAML's spellings of null, infinity and NaN in an event with those of msgspec."""
    for key in ("id", "pId", "g", "h", "f"):
        word = event.get(key)
        if word in _YAML_NULLS:
            event[key] = None
        elif isinstance(word, str) and key in ("g", "h", "f"):
            event[key] = _YAML_NUMBERS.get(word.lower(), word)
