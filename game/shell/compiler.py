"""Compiling kernels on a first run, in short-lived processes that hold nothing else up."""

import multiprocessing
from collections.abc import Iterable
from ctypes import c_double
from multiprocessing.process import BaseProcess

from solvers.compiling import compile_in_background, is_compiled


class Compiler:
    """One module at a time, and the one that a job is waiting for first."""

    def __init__(self) -> None:
        self._done: set[str] = set()
        self._waiting: list[str] = []
        self._process: BaseProcess | None = None  # at work on the first that is waiting
        self._share = c_double()  # of that module's kernels, which the process writes as it goes

    def share_done(self, module: str) -> float:
        """Return what share of a module's kernels has been compiled, from 0 to 1."""
        return self._share.value if self._process and self._waiting[0] == module else 0

    def ready(self, module: str) -> bool:
        if module not in self._done and is_compiled(module):
            self._done.add(module)
        return module in self._done

    def queue(self, modules: Iterable[str]) -> None:
        self._waiting += [m for m in modules if m not in self._waiting and not self.ready(m)]

    def hurry(self, module: str) -> None:
        if self._waiting[:1] != [module]:
            self.close()  # what it has compiled so far stays in the cache
            self._waiting = [module, *(other for other in self._waiting if other != module)]

    def poll(self) -> bool:
        """True if a module has just been finished."""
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
        if self._process:
            self._process.kill()
            self._process.join(0.5)
        self._process = None
