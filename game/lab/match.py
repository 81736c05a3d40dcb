"""The lab's match: a problem, and the searches to run on it. Each choice of searches is a move."""

from abc import abstractmethod
from pathlib import Path
from typing import Annotated, Any

import msgspec

from game.shell.history import M, S
from game.shell.match import LAB, Match
from game.shell.storage import saves
from solvers.costs import amount
from solvers.documents import convert
from solvers.errors import BadInput, IllegalMove, located
from solvers.grader.heap_trace import parse_heap_trace, replay_of
from solvers.lab import Algorithm, GraphProblem, Method, posthoc
from solvers.lab.estimates import matching_heuristic
from solvers.search.problem import FROM_TRACE, StoredProblem
from solvers.search.trace import Trace

MAX_LANES = 4
Methods = Annotated[tuple[Method, ...], msgspec.Meta(max_length=MAX_LANES)]


def title_of(method: Method, problem: StoredProblem[Any] | None = None) -> str:
    """Return a method's name for people. Given the problem, it names the heuristic too.

    >>> title_of(Method(weight=2))
    'A* with 2 × h'
    """
    title = str(method.algorithm)
    if method.key == "f" and method.weight != 1:
        title += f" with {amount(method.weight)} × h"
    if not method.has_goal:
        title += ", no goal"
    if method.keeps_stale_entries:
        title += ", duplicate entries"
    if method.deepens and not method.remember:
        title += ", avoiding only its path"
    if problem and method.informed:
        known = problem.heuristics
        if heuristic := known.get(method.heuristic or next(iter(known))):
            title += f" · {heuristic.title}"
    return title


class BaseLabMatch(Match[S, M, None]):
    """Any match that the lab can show: it has a problem, and the methods by which to search it."""

    title: str
    trace: Trace | None = None  # one that was opened from a file, which takes the first lane

    @property
    @abstractmethod
    def problem(self) -> StoredProblem[Any] | None:
        """The problem to search, if there is one. It stays the same object until it changes."""

    @property
    @abstractmethod
    def methods(self) -> tuple[Method, ...]:
        """The method of each search that the lab runs."""

    @abstractmethod
    def move_to_show(self, methods: tuple[Method, ...]) -> M:
        """Return the move that replaces the lab's searches with these."""

    def lanes_for(self, methods: tuple[Method, ...]) -> list[Method | None]:
        """List the method of each lane. A trace that was opened comes first, and has None."""
        return [*methods] if self.trace is None else [None, *methods]


def _rival_heuristic(problem: StoredProblem[Any]) -> str:
    """Return the heuristic for the A* beside a trace that gives an h of its own.

    A game's own heuristic is known at every node, so it is better if it has the same values. A
    graph's h is only data, which shows nothing about the search's h where that is not given.
    """
    if isinstance(problem, GraphProblem) or problem.kernels:  # reading a file loads no kernel
        return FROM_TRACE
    return matching_heuristic(problem) or FROM_TRACE


class _Setup(msgspec.Struct):
    """What a save holds of a `LabMatch` besides its moves: a problem, or else a trace's file."""

    title: str
    methods: Methods
    search: Any = msgspec.field(default=None, name="subject")  # from `posthoc.write_search`
    trace: str | None = None  # the file, packed
    trace_bytes: Annotated[int, msgspec.Meta(ge=0, le=posthoc.MAX_FILE_BYTES)] = 0


class LabMatch(BaseLabMatch[tuple[Method, ...], tuple[Method, ...]]):
    """A match on a fixed problem, from a game or a trace. Its states and moves are methods."""

    game = LAB

    def __init__(self, title: str, problem: StoredProblem[Any] | None, methods: Methods) -> None:
        self.title = title.encode(errors="replace").decode()
        self._problem = problem
        self._trace_file = b""
        super().__init__(methods)

    @classmethod
    def from_file(cls, data: bytes, path: Path) -> "LabMatch":
        """Open a trace file, with one of the lab's own searches beside it if it has a problem.

        That search is the method that the trace names, or else A* with its h, or else Dijkstra.
        """
        trace = posthoc.parse_trace(data)
        rival = trace.method or Method(Algorithm.DIJKSTRA)
        if trace.problem and trace.problem.h_from_trace:
            rival = Method(heuristic=_rival_heuristic(trace.problem))
        methods = (rival,) if trace.problem else ()
        match = cls(path.name, trace.problem, methods)
        match.trace = trace
        match._trace_file = data
        match._check(methods)
        return match

    @classmethod
    def from_setup(cls, value: Any) -> "LabMatch":
        """Make the match, with no moves yet, from the set-up in a save. Raises `BadInput`."""
        setup = convert(value, _Setup)
        if setup.trace is not None:
            with located("trace"):
                data = saves.unpack(setup.trace, setup.trace_bytes)
                return cls.from_file(data, Path(setup.title))
        with located("subject"):
            problem, _ = posthoc.read_search(setup.search)
            match = cls(setup.title, problem, setup.methods)
        match._check(setup.methods)
        return match

    @property
    def problem(self) -> StoredProblem[Any] | None:
        return self._problem

    @property
    def methods(self) -> tuple[Method, ...]:
        return self.state

    def move_to_show(self, methods: tuple[Method, ...]) -> tuple[Method, ...]:
        return methods

    def execute(self, state: tuple[Method, ...], move: tuple[Method, ...]) -> tuple[Method, ...]:
        self._check(move)
        return move

    def _check(self, methods: tuple[Method, ...]) -> None:
        """Raise `IllegalMove` unless the lab can show these searches of its problem."""
        lanes = len(self.lanes_for(methods))
        if not 1 <= lanes <= MAX_LANES or (methods and not self._problem):
            raise IllegalMove(f"the lab shows 1 to {MAX_LANES} searches of a problem")
        known = self._problem.heuristics if self._problem else {}
        if any(method.heuristic and method.heuristic not in known for method in methods):
            raise IllegalMove(f"this problem’s heuristics are {', '.join(known)}")
        for method in methods:
            if self._problem and (objection := method.objection(self._problem)):
                raise IllegalMove(objection)

    def write_setup(self) -> Any:
        setup = _Setup(self.title, self.start)
        if self._trace_file:
            setup.trace = saves.pack(self._trace_file)
            setup.trace_bytes = len(self._trace_file)
        elif self._problem:
            setup.search = posthoc.write_search(self._problem)
        return msgspec.to_builtins(setup)

    def read_move(self, state: tuple[Method, ...], value: Any) -> tuple[Method, ...]:
        if not isinstance(value, list | tuple):
            raise BadInput("a move is a list of searches")
        return tuple(convert(each, Method) for each in value)

    def describe(self, state: tuple[Method, ...], move: tuple[Method, ...]) -> str:
        return " against ".join(map(title_of, move)) or "The trace alone"

    def summary(self) -> str:
        return self.title


class HeapTraceMatch(LabMatch):
    """The trace of a student's heap. It has no search, so it is only looked at, and never saved."""

    def __init__(self, data: bytes, path: Path) -> None:
        super().__init__(path.name, None, ())
        self.replay = replay_of(parse_heap_trace(data))
