"""Running code in a new process that is spared the second that Numba takes to start.

This imports nothing of the project, so that such a process can import a copy of it instead.
"""

import multiprocessing
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from unittest.mock import patch

import numba

numba.njit(lambda number: number + 1)(0)  # Numba loads most of itself for its first function


def evaluate_in_fork(folder, imports, expression):
    """Return an expression's value in a new process, which imports from `folder` first."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__])
    # The path of a test's own temporary folder can be too long for the server's socket.
    with patch("tempfile.tempdir", None), ProcessPoolExecutor(1, context) as pool:
        return pool.submit(_evaluate, str(folder), dict(os.environ), imports, expression).result()


def _evaluate(folder, environment, imports, expression):
    assert "solvers" not in sys.modules
    os.environ.clear()
    os.environ.update(environment)
    sys.path.insert(0, folder)
    sys.dont_write_bytecode = True  # or Python itself could miss an edit made within the second
    names = {}
    exec(imports, names)
    return eval(expression, names)
