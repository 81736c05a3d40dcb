import multiprocessing
import os
import signal
import subprocess
import sys
import time

import pytest

from game.bootstrap import ROOT
from game.shell.worker import Worker
from tests.game.shell.solvers_for_tests import echo, fatal, faulty, forever, stuck


@pytest.fixture
def heard():
    return []


@pytest.fixture
def worker(heard):
    worker = Worker(heard.append)
    yield worker
    worker.close()


def poll_until(worker, condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        worker.poll()
        time.sleep(0.002)


def test_channels_take_turns_and_a_new_job_replaces_only_its_own(worker, heard):
    worker.start("slow", forever, done=heard.append)
    worker.start("quick", echo, "stale", done=heard.append)
    poll_until(worker, lambda: worker.progress("slow") or heard)
    heard.clear()
    worker.start("quick", echo, "stale", 0, done=heard.append)
    time.sleep(0.1)  # its answer is on the way when it is replaced
    worker.start("quick", echo, b"fresh" * 100_000, 5, done=heard.append)
    poll_until(worker, lambda: heard)
    assert heard == [b"fresh" * 100_000]
    assert worker.running("slow")


def test_a_fault_is_reported_and_the_worker_goes_on(worker, heard):
    worker.start("a", faulty, done=heard.append, failed=lambda: heard.append("failed"))
    worker.start("b", echo, "fine", 5, done=heard.append)
    poll_until(worker, lambda: not worker.busy)
    assert heard == ["The solver failed: ValueError: out of cheese.", "failed", "fine"]


def test_a_dead_worker_is_restarted_with_its_jobs(worker, heard):
    worker.start("a", forever, done=heard.append)
    poll_until(worker, lambda: worker.progress("a"))
    first = worker.pid
    os.kill(first, signal.SIGTERM)
    worker.start("b", echo, "survived", done=heard.append)
    poll_until(worker, lambda: "survived" in heard)
    assert "restarted" in heard[0]
    assert worker.pid != first


def test_a_job_that_always_kills_the_worker_is_given_up(worker, heard):
    worker.start("a", fatal, done=heard.append)
    poll_until(worker, lambda: not worker.busy)
    assert "given up" in heard[-1]


def test_closing_ends_a_worker_in_mid_batch(worker, heard):
    worker.start("a", stuck, done=heard.append)
    poll_until(worker, lambda: worker.progress("a"))
    worker.close()
    assert multiprocessing.active_children() == []


def test_the_worker_exits_when_the_window_is_killed():
    script = """
import time
from game.shell.worker import Worker
from tests.game.shell.solvers_for_tests import stuck
worker = Worker(print)
worker.start("a", stuck, done=print)
while not worker.progress("a"):
    worker.poll()
    time.sleep(0.01)
print("ready", flush=True)
time.sleep(600)
"""
    window = subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, stdout=subprocess.PIPE)
    assert window.stdout.readline().strip() == b"ready"
    window.kill()
    # Every child holds the pipe open, so it ends only once they have all gone.
    assert window.communicate(timeout=20)[0] == b""


def test_a_job_gets_its_arguments_as_they_were_when_it_was_started(worker, heard):
    worker.start("first", echo, bytes(2_000_000), done=len)  # so that the next must wait its turn
    changing = {"before": 1}
    worker.start("second", echo, changing, done=heard.append)
    changing["after"] = 2
    poll_until(worker, lambda: heard)
    assert heard == [{"before": 1}]
