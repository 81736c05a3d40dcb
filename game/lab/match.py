"""What is on the lab's bench: a problem, and the searches chosen for it. Each choice is a move."""

from abc import abstractmethod
from pathlib import Path
from typing import Annotated, Any

import msgspec

from game.shell.history import M, S
from game.shell.match import LAB, Match
from game.shell.storage import saves
from solvers.documents import convert
from solvers.errors import BadInput, IllegalMove, located
from solvers.lab import Algorithm, Method, posthoc
from solvers.lab.words import amount
from solvers.search.problem import FROM_TRACE, StoredProblem
from solvers.search.trace import Trace

MAX_LANES = 4
Methods = Annotated[tuple[Method, ...], msgspec.Meta(max_length=MAX_LANES)]


def title_of(method: Method, problem: StoredProblem[Any] | None = None) -> str:
    """With the problem, it also names the heuristic.

    >>> title_of(Method(weight=2))
    'A* with 2 × h'
    """
    weighted = f" with {amount(method.weight)} × h" * (method.key == "f" and method.weight != 1)
    known = problem.heuristics if problem and method.informed else {}
    chosen = known.get(method.heuristic or next(iter(known), ""))
    return method.algorithm + weighted + (f" · {chosen.title}" if chosen else "")


class Bench(Match[S, M, None]):
    title: str
    trace: Trace | None = None  # somebody's own search, which takes the first lane

    @property
    @abstractmethod
    def problem(self) -> StoredProblem[Any] | None:
        """The same object for as long as the problem is the same."""

    @property
    @abstractmethod
    def methods(self) -> tuple[Method, ...]: ...

    @abstractmethod
    def choosing(self, methods: tuple[Method, ...]) -> M:
        """The move that puts these searches on the bench."""


class _Setup(msgspec.Struct):
    title: str
    methods: Methods
    subject: Any = None
    trace: str | None = None  # the file, packed
    trace_bytes: Annotated[int, msgspec.Meta(ge=0, le=posthoc.MAX_FILE_BYTES)] = 0


class LabMatch(Bench[tuple[Method, ...], tuple[Method, ...]]):
    """A problem that a game or a trace has brought, and that the lab does not change."""

    game = LAB

    def __init__(self, title: str, problem: StoredProblem[Any] | None, methods: Methods) -> None:
        self.title, self._problem, self._file = title, problem, b""
        super().__init__(methods)

    @classmethod
    def from_file(cls, data: bytes, path: Path) -> "LabMatch":
        """A trace, beside the search that it says it is, or else A* with its h, or Dijkstra."""
        trace = posthoc.parse_trace(data)
        rival = trace.method or Method(Algorithm.DIJKSTRA)
        if trace.problem and trace.has_estimates and not trace.method:
            trace.problem.h_from_trace = dict(zip(trace.ids, trace.h.tolist(), strict=True))
            rival = Method(heuristic=FROM_TRACE)
        methods = (rival,) if trace.problem else ()
        match = cls(path.name.encode(errors="replace").decode(), trace.problem, methods)
        match.trace, match._file = trace, data
        match.execute(methods, methods)
        return match

    @classmethod
    def from_setup(cls, value: Any) -> "LabMatch":
        given = convert(value, _Setup)
        if given.trace is not None:
            with located("trace"):
                return cls.from_file(
                    saves.unpack(given.trace, given.trace_bytes), Path(given.title)
                )
        with located("subject"):
            match = cls(given.title, posthoc.read_subject(given.subject)[0], given.methods)
        match.execute(given.methods, given.methods)
        return match

    @property
    def problem(self) -> StoredProblem[Any] | None:
        return self._problem

    @property
    def methods(self) -> tuple[Method, ...]:
        return self.state

    def choosing(self, methods: tuple[Method, ...]) -> tuple[Method, ...]:
        return methods

    def execute(self, state: tuple[Method, ...], move: tuple[Method, ...]) -> tuple[Method, ...]:
        known = self._problem.heuristics if self._problem else {}
        if not 1 <= len(move) + (self.trace is not None) <= MAX_LANES or (move and not known):
            raise IllegalMove(f"the lab shows 1 to {MAX_LANES} searches of a problem")
        if any(method.heuristic and method.heuristic not in known for method in move):
            raise IllegalMove(f"this problem’s heuristics are {', '.join(known)}")
        return move

    def write_setup(self) -> Any:
        setup = _Setup(self.title, self.start)
        if self._file:
            setup.trace, setup.trace_bytes = saves.pack(self._file), len(self._file)
        elif self._problem:
            setup.subject = posthoc.write_subject(self._problem)
        return msgspec.to_builtins(setup)

    def read_move(self, state: tuple[Method, ...], value: Any) -> tuple[Method, ...]:
        if not isinstance(value, list | tuple):
            raise BadInput("a move is a list of searches")
        return tuple(convert(each, Method) for each in value)

    def describe(self, state: tuple[Method, ...], move: tuple[Method, ...]) -> str:
        return " against ".join(map(title_of, move)) or "The trace alone"

    def summary(self) -> str:
        return self.title
