"""Search traces in Posthoc's format, version 1.4.0. `docs/lab.md` has the fields.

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
from solvers.lab.recorder import Recorder
from solvers.notes import note
from solvers.search.loop import Event
from solvers.search.method import Method
from solvers.search.problem import Id, StoredProblem
from solvers.search.trace import NONE, Trace
from solvers.wording import counted

POSTHOC_VERSION, VERSION = "1.4.0", 1
MAX_FILE_BYTES, _MAX_YAML_BYTES, _MAX_DEPTH = 64 * MEGABYTE, 4 * MEGABYTE, 50

SUFFIXES = ".trace.json", ".trace.yaml"  # the only names that Posthoc opens

_COLOURS = {
    "source": "#4FD1A1",
    "destination": "#FFC53D",
    "generate": "#8FEAF5",
    "expand": "#FF5C93",
    "close": "#5B93F0",
}
_EXPANDING, _CLOSING = ("expand", "expanding"), ("close", "closing")
_TOLD = (
    Event.KEPT,
    Event.CLOSED,
)  # which are written of somebody's own search, so as to be checked
_GENERATING = "source", "start", "generate", "generating", "update", "updating", "relax", "relaxing"
_GOALS, _ENDS = ("destination", "goal"), ("end", "solution")
_YAML_WORDS = {"null": None, "~": None, "": None}
_YAML_NUMBERS = {".inf": "inf", "+.inf": "inf", "-.inf": "-inf", ".nan": "nan"}
_BARE_INFINITY = re.compile(r'("(?:[^"\\]|\\.)*+")|(-?)Infinity')  # as Python's json writes it


class Subject(msgspec.Struct):
    """What a trace holds under `frontier`."""

    version: int
    kind: str
    problem: Any
    method: Method | None = None


class _Event(msgspec.Struct, gc=False):
    type: str | None = None
    id: int | float | str | None = None
    parent: int | float | str | None = msgspec.field(default=None, name="pId")
    g: float | None = None
    h: float | None = None
    f: float | None = None


class _Trace(msgspec.Struct):
    events: list[_Event] | None = None
    event_list: list[_Event] | None = msgspec.field(default=None, name="eventList")  # before 1.0.5
    frontier: Any = None


def write_subject(problem: StoredProblem[Any], method: Method | None = None) -> Any:
    return msgspec.to_builtins(Subject(VERSION, problem.kind, problem.write(), method))


def read_subject(value: Any) -> tuple[StoredProblem[Any], Method | None]:
    if (
        isinstance(value, dict)
        and isinstance(found := value.get("version"), int)
        and found > VERSION
    ):
        raise BadInput(f"a newer Frontier wrote this, in format {found}")
    given = convert(value, Subject)
    if given.kind not in StoredProblem.kinds:
        raise unknown("kind of problem", given.kind, StoredProblem.kinds)
    with located("problem"):
        return StoredProblem.kinds[given.kind].read(given.problem), given.method


def save_trace(record: Trace, path: os.PathLike[str] | str) -> None:
    """Write a search as a trace, which Posthoc and `frontier open` both play. Raises `BadInput`."""
    try:
        write_atomically(Path(path), write_trace(record))
    except OSError as error:
        raise BadInput(f"{printable(str(path))}: cannot be written: {os_reason(error)}") from None


def write_trace(record: Trace) -> bytes:
    head: dict[str, Any] = {"version": POSTHOC_VERSION}
    if problem := record.problem:
        at = {"x": "${{ $.x }}", "y": "${{ $.y }}"}
        marks = [
            {"$": "circle", **at, "radius": 0.4, "fill": colour, "$if": _when(kind)}
            for kind, colour in _COLOURS.items()
        ]
        main = [{"$": "problem", "$if": _when("source")}, *marks]
        head["frontier"] = write_subject(problem, record.method)
        head |= {"views": {"problem": problem.shapes(), "main": main}, "pivot": at | {"scale": 1}}
    lines = b",\n".join(map(msgspec.json.encode, _events(record)))
    return msgspec.json.encode(head)[:-1] + b',"events":[\n' + lines + b"\n]}\n"


def _when(kind: str) -> str:
    return f"${{{{ $.type == '{kind}' }}}}"


def _events(record: Trace) -> Iterator[dict[str, Any]]:
    problem, ids = record.problem, record.ids

    def event(kind: str, id: Id, parent: Id | None, g: float, h: float) -> dict[str, Any]:
        h = h if isfinite(h) else 0
        figures = (int(n) if n == int(n) and abs(n) < 2**53 else n for n in (float(g), g + h, h))
        fields = {"type": kind, "id": id, "pId": parent, **dict(zip("gfh", figures, strict=True))}
        return fields | (dict(zip("xy", problem.place(id), strict=True)) if problem else {})

    closing = None
    for index in range(len(record.rows)):
        row = record.row(index)
        taken, h = row.event is Event.TAKEN, record.h.item(row.node)
        source = record.row(row.prior).source if taken and row.prior != NONE else row.source
        facts = ids[row.node], None if source == NONE else ids[record.row(source).node], row.g, h
        if taken:
            yield from [closing] if closing else []
            closing = event("close", *facts)
            is_goal = record.found and index == record.takes[-1]
            if not (is_goal and problem and not problem.counts_goal):
                yield closing | {"type": "expand"}
            elif problem and problem.goal_id is None:
                yield closing | {"type": "destination"}
        elif row.event < Event.TAKEN or (not record.method and row.event in _TOLD):
            yield event("source" if row.event is Event.START else "generate", *facts)
        if not index and problem and problem.goal_id is not None:
            yield event("destination", problem.goal_id, None, record.cost or 0, 0)
    yield from [closing] if closing else []


def read_trace(path: os.PathLike[str] | str) -> Trace:
    """Read a trace in JSON or YAML, Frontier's or anyone's. Raises `BadInput`."""
    with located(printable(Path(path).name)):
        return parse_trace(read_bytes(Path(path), MAX_FILE_BYTES))


def parse_trace(data: bytes) -> Trace:
    trace, problem, method = _parse(decode(data)), None, None
    if (events := trace.events or trace.event_list) is None:
        raise BadInput("a trace needs a list of events")
    if trace.frontier is not None:
        with located("frontier"):
            problem, method = read_subject(trace.frontier)
    recorder, current, goals = Recorder(problem), None, _goals(events, problem)
    for number, event in enumerate(events, 1):
        kind, g, f = (event.type or "").strip().lower(), event.g, event.f
        if (id := _id(event.id, problem)) is None or (g == inf and kind not in _EXPANDING):
            continue  # a node at an infinite cost has not been reached
        parent = _id(event.parent, problem)
        f = g + event.h if f is None and g is not None and event.h is not None else f
        try:
            closes_goal = kind in _CLOSING and problem and not problem.counts_goal
            ends_at_goal = kind in _ENDS and not problem and id in goals
            if kind in _EXPANDING or ((closes_goal or ends_at_goal) and id != current):
                recorder.note_expanded(current := id, parent, g, f)
            elif kind not in (*_CLOSING, *_GOALS, *_ENDS, "path"):
                recorder.note_generated(id, parent, g, f)
        except (BadInput, LimitReached) as error:
            raise BadInput(f"event {number:,}: {error}") from None
    _note_guesses(events)
    return recorder.finish(method, goals)


def _goals(events: list[_Event], problem: StoredProblem[Any] | None) -> set[Id]:
    """Return the stated destinations, or else the far end of the path on which the trace ends."""
    ends = [event for event in events if (event.type or "").strip().lower() in _GOALS + _ENDS]
    stated = [event for event in ends if (event.type or "").strip().lower() in _GOALS]
    if not stated and ends:  # a path may be listed from either end
        start = next(event.id for event in events if event.id is not None or event is ends[0])
        stated = [ends[0] if ends[-1].id == start else ends[-1]]
    return {id for event in stated if (id := _id(event.id, problem)) is not None}


def _note_guesses(events: list[_Event]) -> None:
    known = *_EXPANDING, *_CLOSING, *_GENERATING, *_GOALS, *_ENDS, "path"
    named = [event for event in events if event.id is not None]
    kinds = dict.fromkeys((event.type or "").strip().lower() for event in named)
    if others := [quoted(kind) for kind in kinds if kind not in known]:
        note(f"events of the type {' or '.join(others[:3])} count as generating their node")
    if len(named) < len(events):
        note(f"it has {counted(len(events) - len(named), 'event')} with no id, which the lab skips")
    if any(event.g is None and event.parent is not None for event in named):
        note("an edge costs 1 where an event gives no g")


def _id(value: float | str | None, problem: StoredProblem[Any] | None) -> Id | None:
    """Other programs print the same node now as a number, and now as text."""
    if value is None:
        return None
    text = str(int(value) if isinstance(value, float) and value.is_integer() else value)
    numbered = problem and isinstance(problem.goal_id, int) and text.isdecimal() and len(text) < 10
    return int(text) if numbered else text


def _parse(text: str) -> _Trace:
    try:
        if text.lstrip().startswith("{"):
            if "Infinity" in text:
                text = _BARE_INFINITY.sub(lambda found: found[1] or f'"{found[2]}inf"', text)
            return msgspec.json.decode(text, type=_Trace, strict=False)
        return msgspec.convert(_parse_yaml(text), _Trace, strict=False)
    except (msgspec.DecodeError, UnicodeError) as error:
        cause = str(error).replace("`", "").replace(" - at $.", ", at ")
        raise BadInput(
            printable(cause[:1].lower() + cause[1:200]).replace("jSON", "JSON")
        ) from None
    except RecursionError:
        raise BadInput("it is nested too deeply") from None


def _parse_yaml(text: str) -> Any:
    import yaml

    check_length(len(text), _MAX_YAML_BYTES)
    try:
        depth = 0
        for event in yaml.parse(text, yaml.CSafeLoader):  # its loader would recurse in C
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > _MAX_DEPTH:
                raise RecursionError
        # This loader leaves every value as text, so a node called "no" or "1e3" keeps its name.
        value = yaml.load(text, yaml.CBaseLoader)
    except yaml.YAMLError as error:
        raise BadInput(f"broken YAML: {printable(' '.join(str(error).split()))[:200]}") from None
    events = value.get("events") or value.get("eventList") if isinstance(value, dict) else None
    for each in events if isinstance(events, list) else ():
        for key in ("id", "pId", "g", "h", "f") if isinstance(each, dict) else ():
            if isinstance(word := each.get(key), str):
                each[key] = _YAML_WORDS.get(word, word)
                if key in ("g", "h", "f"):
                    each[key] = _YAML_NUMBERS.get(word.lower(), each[key])
    return {"events": events}
