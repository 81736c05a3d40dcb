import multiprocessing
import os
import signal
import subprocess
import sys
import time

import pytest

from game.bootstrap import ROOT
from game.shell.dialogs.waiting import JobDialog
from game.shell.job import Done, Failed, Idle, Job
from solvers.jobs import Work
from tests.game.shell.solvers_for_tests import echo, fatal, faulty, forever, needs_file, stuck
from tests.game.shell.test_settings import start_maze


@pytest.fixture(autouse=True)
def one_worker(spare_workers):
    """These tests are about a worker's life, so each has its own."""
    while spare_workers:
        spare_workers.pop().stop()


@pytest.fixture
def ask(host):
    def start(solver, *arguments, **options):
        job = Job(host.worker, solver, **options)
        job.want(*arguments)
        return job

    return start


def test_jobs_take_turns_and_a_new_question_replaces_only_its_own(host, ask):
    heard = []
    slow, quick = ask(forever), ask(echo, "first", on_report=heard.append)
    host.until(lambda: slow.answer and quick.done)
    quick.want("stale", 0)
    time.sleep(0.1)  # its answer is on the way when it is replaced
    quick.want(b"fresh" * 100_000, batches=5)
    assert quick.answer is None
    host.until(lambda: quick.done)
    assert heard == ["first", b"fresh" * 100_000]
    assert slow.work


def test_the_same_question_is_not_asked_again_until_it_has_been_cancelled(host, ask):
    job = ask(echo, "same")
    host.until(lambda: job.done)
    job.want("same")
    assert (job.state, host.worker.busy) == (Done("same"), False)
    job.cancel()
    assert isinstance(job.state, Idle)
    job.want("same")
    assert job.work


def test_a_fault_is_a_state_and_the_worker_goes_on(host, ask):
    bad, good = ask(faulty), ask(echo, "fine", 5)
    host.until(lambda: not host.worker.busy)
    cause = "The solver failed: ValueError: out of cheese."
    assert (bad.state, good.answer, host.worker.failures) == (Failed(cause), "fine", {bad: cause})
    bad.cancel()
    assert not host.worker.failures


def test_a_job_waits_for_its_kernels_while_others_run(host, ask, monkeypatch):
    compiled, compiler = [], host.worker.compiler
    monkeypatch.setattr(compiler, "ready", compiled.__contains__)
    monkeypatch.setattr(compiler, "poll", lambda: bool(compiled))
    held, free = ask(echo, "held", kernels=lambda value: f"{value}.kernels"), ask(echo, "free")
    host.until(lambda: free.done)
    assert "Compiling" in held.work.words
    compiled.append("held.kernels")
    host.until(lambda: held.answer == "held")


def test_a_dead_worker_is_restarted_with_its_jobs(host, ask):
    first = ask(forever)
    host.until(lambda: first.answer)
    pid = host.worker.ensure_process().process.pid
    os.kill(pid, signal.SIGTERM)
    second = ask(echo, "survived")
    host.until(lambda: second.done)
    assert "restarted" in host.notices[0]
    assert (host.worker.ensure_process().process.pid != pid, bool(first.work)) == (True, True)


def test_a_job_that_always_kills_the_worker_is_given_up(host, ask):
    job = ask(fatal)
    host.until(lambda: job.failure)
    assert "given up" in job.failure


def test_closing_ends_a_worker_in_mid_batch(host, ask):
    job = ask(stuck)
    host.until(lambda: job.work == Work("Stuck"))
    host.worker.close()
    assert multiprocessing.active_children() == []


def test_the_worker_exits_when_the_window_is_killed():
    script = """
import time
from game.shell.job import Job
from tests.game.shell.solvers_for_tests import stuck
from tests.host import Host
host = Host()
job = Job(host.worker, stuck)
job.want()
host.until(lambda: job.work.words == "Stuck")
print("ready", flush=True)
time.sleep(600)
"""
    window = subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, stdout=subprocess.PIPE)
    assert window.stdout.readline().strip() == b"ready"
    window.kill()
    # Every child holds the pipe open, so it ends only once they have all gone.
    assert window.communicate(timeout=20)[0] == b""


def test_a_job_gets_its_arguments_as_they_were_when_it_was_asked(host, ask):
    ask(echo, bytes(2_000_000))  # so that the next must wait its turn
    changing = {"before": 1}
    job = ask(echo, changing)
    changing["after"] = 2
    host.until(lambda: job.done)
    assert job.answer == {"before": 1}


@pytest.mark.parametrize("in_dialog", [False, True])
def test_a_failed_job_shows_its_cause_and_can_be_tried_again(driver, tmp_path, in_dialog):
    start_maze(driver)
    answers, file = [], tmp_path / "needed"
    job = Job(driver.app.worker, needs_file, on_report=answers.append)
    job.want(file)
    if in_dialog:
        driver.app.show_dialog(JobDialog(driver.app, "Reading", job, answers.append))
    driver.until(lambda: "Try again" in driver.names())
    assert in_dialog or "FileNotFoundError" in driver.control("Failure").tip
    file.write_text("there")
    driver.click("Try again") if in_dialog else driver.press("F5")
    driver.until(lambda: len(answers) == 1 + in_dialog)
    driver.wait(0)
    assert (set(answers), "Try again" in driver.names()) == ({"there"}, False)
