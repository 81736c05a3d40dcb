"""What a person at a terminal, or a program at the end of a pipe, meets."""

import errno
import io
import sys
import threading

import pytest

from game import bootstrap, progress_line
from game.cli import run
from solvers.jobs import Work


class Terminal(io.StringIO):
    def __init__(self):
        super().__init__()
        self.halfway = threading.Event()

    def isatty(self):
        return True

    def flush(self):
        if "50%" in self.getvalue():
            self.halfway.set()


def test_progress_appears_during_one_long_call_and_is_wiped(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    monkeypatch.setattr(progress_line, "_QUIET_SECONDS", 0)
    with progress_line.working("Reading"), progress_line.working("Working") as show:
        show(Work("Carving", 0.5))
        assert terminal.halfway.wait(30)
    *_, line, wipe, rest = terminal.getvalue().split("\r")
    assert line.startswith("Carving")
    assert (wipe, rest, capsys.readouterr().out) == (" " * len(line.rstrip()), "", "")


def test_a_closed_pipe_on_windows_ends_quietly(monkeypatch, capsys, tmp_path):
    def refuse(_):
        raise OSError(errno.EINVAL, "Invalid argument")

    (tmp_path / "roads.txt").write_text("A:B")
    with (tmp_path / "out").open("w") as out, monkeypatch.context() as patch:
        out.write = refuse
        patch.setattr(sys, "stdout", out)
        patch.setattr(sys, "platform", "win32")
        status = run(["graph", "dot", str(tmp_path / "roads.txt")])
    assert (status, capsys.readouterr().err) == (141, "")


def test_an_interrupted_start_blames_no_set_up(monkeypatch, capsys):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(bootstrap, "missing_packages", interrupt)
    with pytest.raises(SystemExit, match="130"):
        bootstrap.ensure_packages([])
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    ("command", "text", "cause"),
    [
        ("hex show -", "(;GM[11]" + ";" * 100_000 + ")", "limit of 100,000 nodes"),
        ("hex show -", "(;GM[11]" + ";B[a1]" * 5001 + ")", "limit of 5,000 moves"),
        ("hex show -", "(;GM[11]AB" + "[a1:z26]" * 200 + ")", "limit of 100,000 stones"),
        ("hex show -", "(;GM[11](;B[a1])" + "(;" * 1000, "nested deeper"),
        ("hex show -", "(;GM[11](;B[a1])(;B[a2]C[)])\n(B[a3]))", "line 2: the record is malformed"),
        ("hex show -", "hexworld.org/board/#11," + "a1" * 50_000, "100,000 characters"),
        ("planks solve -", "[" + "," * 5_000_000, "5,000,000 values"),
        ("graph dot - --format csv", "a,b\n" + "," * 200_000, "line 2: it is longer"),
        ("maze solve -", "S\nG\n" + ".\n" * 5000, "line 2002: the rows go on past the limit"),
    ],
    ids=range(9),
)
def test_what_is_past_a_limit_is_refused(frontier, command, text, cause):
    frontier(*command.split(), stdin=text).refused(cause)


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("hex show -", "(;GM[11]SZ[5{0}];B[a1])"),
        ("spider solve - -o -", "1{0}\n2{0} 1 1\n0{0} 0 0\n1{0} 0 0\n000010\n000001"),
    ],
)
def test_a_count_may_be_written_with_a_point(frontier, command, text):
    plain, pointed = (frontier(*command.split(), stdin=text.format(end)) for end in ("", ".0"))
    assert plain == pointed
    assert plain.status == 0
