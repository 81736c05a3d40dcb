"""Compiling kernels on a first run, in short-lived processes that hold nothing else up."""

import multiprocessing
from collections.abc import Iterable
from ctypes import c_double
from multiprocessing.process import BaseProcess

from solvers.compiling import compile_in_background, is_compiled


class Compiler:
    """A queue of modules whose kernels are compiled in the background, one at a time."""

    def __init__(self) -> None:
        self._done: set[str] = set()
        self._waiting: list[str] = []
        self._process: BaseProcess | None = None  # it compiles `_waiting[0]`
        self._share = c_double()  # how far the process has got, in shared memory

    def share_done(self, module: str) -> float:
        """Return what share of a module's kernels has been compiled, from 0 to 1."""
        return self._share.value if self._process and self._waiting[0] == module else 0

    def ready(self, module: str) -> bool:
        """Return whether a module needs no more compiling here."""
        if module not in self._done and is_compiled(module):
            self._done.add(module)
        return module in self._done

    def queue(self, modules: Iterable[str]) -> None:
        """Add to the end of the queue any of these modules that need compiling."""
        self._waiting += [m for m in modules if m not in self._waiting and not self.ready(m)]

    def prioritise(self, module: str) -> None:
        """Move a module to the front of the queue, interrupting any other."""
        if self._waiting[:1] != [module]:
            self.close()  # what it has compiled so far stays in the cache
            self._waiting = [module, *(other for other in self._waiting if other != module)]

    def poll(self) -> bool:
        """Start the next module if none is under way. Return whether one has just finished."""
        if self._process and not self._process.is_alive():
            self._process = None
            self._done.add(self._waiting.pop(0))
            return True
        if self._waiting and not self._process:
            context = multiprocessing.get_context("spawn")
            self._share = context.RawValue(c_double)
            arguments = self._waiting[0], self._share
            self._process = context.Process(
                target=compile_in_background, args=arguments, daemon=True
            )
            self._process.start()
        return False

    def close(self) -> None:
        """Kill the process that is compiling, if there is one."""
        if self._process:
            self._process.kill()
            self._process.join(0.5)
        self._process = None
