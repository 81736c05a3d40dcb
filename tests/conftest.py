import gc
import io
import itertools
import json
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import NamedTuple

import pytest
from hypothesis import settings

from game.catalogue import kernel_modules
from game.ui import theme
from solvers.compiling import compile_in_subprocess, is_compiled

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


_SERIALS = itertools.count()


@pytest.hookimpl(tryfirst=True)
def pytest_sessionstart(session):
    """On a first run, compile each kernel once, and not once in every process that tests."""
    if not hasattr(session.config, "workerinput"):
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(
                pool.map(
                    compile_in_subprocess,
                    [name for name in kernel_modules() if not is_compiled(name)],
                )
            )


def pytest_collection_finish():
    """The collector would go through every module, and every oracle's cache, again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test touches the real user's saves."""
    monkeypatch.setenv("FRONTIER_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr("game.folders._playing", "first")
    return tmp_path / "data"


@pytest.fixture(autouse=True)
def dark_theme():
    """The theme is global, and must not pass from one test to the next."""
    yield
    theme.use(light=False)


@pytest.fixture(scope="session")
def cached_render():
    """Return a `shapes.render` that remembers its pictures, as most tests paint the same boards."""
    from game.ui.shapes import render

    remembered = lru_cache(maxsize=96)(render)
    return lambda shape, view, size: remembered(shape, view, size).copy()


@pytest.fixture
def open_app(request, monkeypatch, cached_render):
    from tests.driver import Driver

    monkeypatch.setattr("game.ui.shapes.render", cached_render)
    monkeypatch.setattr("game.ui.backdrop.render", cached_render)

    if "expert" not in request.node.nodeid:  # or every hint would go on to simulate for seconds
        monkeypatch.setattr("game.ttr.jobs.can_simulate", lambda view: False)

    # At its usual low priority it would starve on a busy machine, and fall behind by many tests.
    monkeypatch.setattr("game.ui.backdrop._painter", painter := ThreadPoolExecutor(1))
    drivers = []

    def open_one(**options):
        while drivers:
            drivers.pop().close()
        drivers.append(Driver(**options))
        return drivers[0]

    yield open_one
    painter.shutdown(wait=False, cancel_futures=True)
    for driver in drivers:
        driver.close()


@pytest.fixture
def driver(open_app):
    return open_app()


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    def refused(self, *causes):
        """Status 2, no output, and one line that names the causes."""
        assert (self.status, self.out, self.err.count("\n")) == (2, "", 1), self
        for cause in causes:
            assert cause in self.err


@pytest.fixture
def frontier(capsys, monkeypatch):
    from game.cli import run

    def call(*arguments, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        status = run([str(argument) for argument in arguments])
        return Ran(status, *capsys.readouterr())

    return call


SAVED_FORMS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "utf-8 mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "trailing blanks": lambda text: text.replace("\n", " \t\n").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "no final newline": lambda text: text.rstrip("\n").encode(),
}


@pytest.fixture(params=SAVED_FORMS)
def as_saved(request):
    """Turns clean text into bytes as some editor would save them."""
    return SAVED_FORMS[request.param]


@pytest.fixture
def host():
    from tests.host import Host

    host = Host()
    yield host
    host.worker.close()


@pytest.fixture(scope="session")
def spare_workers():
    yield (spare := [])
    for life in spare:
        life.stop()


@pytest.fixture(autouse=True)
def one_worker(monkeypatch, spare_workers):
    """A test takes over the last one's worker, as loading the kernels would be most of its time."""
    from game.shell import worker

    start = worker._Process

    def reuse():
        life = spare_workers.pop() if spare_workers else None
        return life if life and life.process.is_alive() else start()

    def hand_on(self):
        self.compiler.close()
        for job in [*self._tasks]:
            self.cancel(job)
        if self._process and not spare_workers:
            spare_workers.append(self._process)
            self._process = None
        self._stop()

    monkeypatch.setattr(worker, "_Process", reuse)
    monkeypatch.setattr(worker, "count", lambda: _SERIALS)  # so that no old report finds a new job
    monkeypatch.setattr(worker.Worker, "close", hand_on)
