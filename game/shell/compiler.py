"""Compiling kernels on a first run, in short-lived processes that hold nothing else up."""

import multiprocessing
from collections.abc import Iterable
from multiprocessing.process import BaseProcess

from solvers.compiling import compile_kernels, is_compiled


class Compiler:
    """One module at a time, and the one that a job is waiting for first."""

    def __init__(self) -> None:
        self._done: set[str] = set()
        self._waiting: list[str] = []
        self._process: BaseProcess | None = None  # at work on the first that is waiting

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
            process = multiprocessing.get_context("spawn").Process
            self._process = process(target=compile_kernels, args=self._waiting[:1], daemon=True)
            self._process.start()
        return False

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.join(0.5)
        self._process = None
