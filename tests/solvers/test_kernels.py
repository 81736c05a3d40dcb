"""When a compiled kernel is used again, and when it is compiled afresh."""

import ast
import compileall
import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import solvers
from solvers import compiling, kernel_cache, stamps

SOLVERS = Path(solvers.__file__).parent
TOY = {
    "rules/__init__.py": "from solvers.rules.names import NAME\n",
    "rules/names.py": "NAME = 'toy'\n",
    "rules/bonus.py": "BONUS = 10\n",
    "rules/scores.py": "from solvers.rules import (\n    bonus as b,  # (ten)\n)\nTOP = b.BONUS\n",
    "rules/late.py": "",
    "engine/__init__.py": "",
    "engine/neighbour.py": "",
    "engine/toy.py": """\
from solvers.kernels import kernel, subroutine
from solvers.rules.scores import TOP

@subroutine
def _add(a, b):
    return a + b

@kernel
def score(points):
    assert points >= 0
    return _add(_add(points, 1), 2) + TOP

@kernel
def item(array, index):
    return array[index]

def warm_up():
    import solvers.rules.late
    score(0)
""",
}


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A package with the real machinery and a toy kernel."""
    for variable in ("HOME", "XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    for name, code in {"__init__.py": "", **TOY}.items():
        (tmp_path / "solvers" / name).parent.mkdir(exist_ok=True)
        (tmp_path / "solvers" / name).write_text(code)
    for name in ("kernels", "compiling", "kernel_cache", "stamps", "errors"):
        shutil.copy(SOLVERS / f"{name}.py", tmp_path / "solvers")
    (tmp_path / "solvers/files.py").write_text(
        "from pathlib import Path\nwrite_atomically = Path.write_bytes"
    )
    return tmp_path / "solvers"


def value_in(project, expression, imports="from solvers.engine.toy import score"):
    """Return an expression's value in a new Python that runs in the project."""
    script = f"from solvers.compiling import *\n{imports}\nprint(repr(({expression})))"
    # Without -B, Python itself could miss an edit made within the second.
    command = [sys.executable, "-B", "-c", script]
    return ast.literal_eval(subprocess.check_output(command, cwd=project.parent, text=True))


def value_in_fork(project, expression, imports="from solvers.engine.toy import score"):
    """Return what `value_in` would, but sooner, as Numba has started and read its settings."""
    if sys.platform != "linux":
        return value_in(project, expression, imports)
    from tests.solvers.forking import evaluate_in_fork

    return evaluate_in_fork(
        project.parent, f"from solvers.compiling import *\n{imports}", expression
    )


REUSED = "is_compiled('solvers.engine.toy'), score(0), len(score.stats.cache_hits)"


def test_a_kernel_is_compiled_again_for_an_edit_or_damage_but_not_for_another_checkout(
    project, tmp_path
):
    value_in_fork(project, "compile_now('solvers.engine.toy')")
    copy = shutil.copytree(project, tmp_path / "élse where/solvers", copy_function=shutil.copy)
    shutil.rmtree(project)
    (copy / "engine/neighbour.py").write_text("UNRELATED = 1\n")
    assert value_in_fork(copy, REUSED) == (True, 13, 1)
    [code] = tmp_path.rglob("*.nbc")
    code.write_bytes(code.read_bytes()[:-400] + bytes(400))
    assert value_in_fork(copy, REUSED) == (False, 13, 0)
    code.write_bytes(b"")
    assert not value_in_fork(copy, "is_compiled('solvers.engine.toy')", imports="")
    assert value_in_fork(copy, REUSED) == (False, 13, 0)
    (copy / "rules/bonus.py").write_text("BONUS = 20\n")
    assert value_in_fork(copy, REUSED) == (False, 23, 0)


def test_the_checkout_serves_when_the_users_cache_cannot_be_written(project, tmp_path):
    (tmp_path / "home").write_text("in the way, even for an administrator")
    value_in_fork(project, "compile_now('solvers.engine.toy')")
    assert value_in_fork(project, REUSED) == (True, 13, 1)


def test_kernels_are_compiled_though_their_manifest_cannot_be_written(tmp_path, monkeypatch):
    calls = []
    monkeypatch.setitem(sys.modules, "toy", SimpleNamespace(warm_up=lambda: calls.append(1)))
    monkeypatch.setattr(kernel_cache, "root", lambda: tmp_path / "gone")
    compiling.compile_now("toy")
    assert (calls, compiling.is_compiled("toy")) == ([1], False)


@pytest.mark.skipif(not kernel_cache.levels(), reason="kernels are shipped only for x86-64")
def test_a_bundle_without_sources_uses_its_own_kernels_or_else_compiles(project, tmp_path):
    shipping = "ship(Path('made'), ['solvers.engine.toy'], kernel_cache.levels()[-1:])"
    value_in(project, shipping, "")
    shutil.move(tmp_path / "made", project / "shipped")
    compileall.compile_dir(project, legacy=True, quiet=1)
    for source in project.rglob("*.py"):
        source.unlink()
    assert value_in(project, REUSED) == (True, 13, 1)
    older = "kernel_cache.levels = list\nfrom solvers.engine.toy import score"
    assert value_in(project, REUSED, older) == (False, 13, 0)
    assert len(list((tmp_path / "home").rglob("*.nbc"))) == 2  # one copied, and one compiled


def test_the_cache_drops_what_has_gone_longest_unused(tmp_path, monkeypatch):
    monkeypatch.setattr(kernel_cache, "root", lambda: tmp_path)
    monkeypatch.setattr(kernel_cache, "entry_name", str)
    monkeypatch.setattr(kernel_cache, "opened", set())
    monkeypatch.setattr(kernel_cache, "MAX_BYTES", 250)
    for time, name in enumerate("abc"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "code").write_bytes(bytes(100))
        os.utime(tmp_path / name, (time, time))
    kernel_cache.open_folder("a")
    kernel_cache.open_folder("new")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "c"]


FAULTS = """
import numpy as np
from solvers.engine.toy import item, score
def fault(function, *arguments):
    try:
        function(*arguments)
    except Exception as error:
        return type(error).__name__
shares = []
compile_now('solvers.engine.toy', shares.append)
"""


def test_kernels_assert_check_bounds_when_asked_and_report_progress(project, monkeypatch):
    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "1")
    asked = "fault(score, -1), fault(item, np.zeros(3), 3), shares"
    assert value_in(project, asked, FAULTS) == ("AssertionError", "IndexError", [0.25, 0.5])


def test_a_programs_own_kernels_keep_numbas_cache(project):
    (project.parent / "own.py").write_text("import numba\nf = numba.njit(cache=True)(lambda: 1)\n")
    assert value_in(project, "own.f()", "import solvers.engine.toy, own") == 1
    assert len(list(project.parent.glob("__pycache__/own*.nbc"))) == 1


def test_only_imported_code_counts_as_a_change(project):
    def is_compiled_after_editing(*names):
        for name in names:
            (project / name).write_text((project / name).read_text() + "# edited\n")
        answer = value_in_fork(project, "is_compiled('solvers.engine.toy')", "")
        for name in names:
            (project / name).write_text((project / name).read_text().removesuffix("# edited\n"))
        return answer

    assert not is_compiled_after_editing()
    value_in_fork(project, "compile_now('solvers.engine.toy')", "")
    assert is_compiled_after_editing("engine/neighbour.py", "rules/__init__.py", "rules/names.py")
    for name in ("engine/toy.py", "rules/bonus.py", "rules/late.py", "kernels.py"):
        assert not is_compiled_after_editing(name), name

    (project / "rules/late.py").write_text("from solvers.rules import NAME\n")
    value_in_fork(project, "compile_now('solvers.engine.toy')", "")
    assert not is_compiled_after_editing("rules/names.py")


def test_the_quick_scan_misses_no_import_that_the_parser_finds():
    for path in SOLVERS.rglob("*.py"):
        module = ".".join(path.relative_to(SOLVERS.parent).with_suffix("").parts)
        _, found = stamps._scan(module.removesuffix(".__init__"))
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                assert not node.level, f"{path}: the scan does not follow relative imports"
                for alias in node.names if node.module.startswith("solvers") else ():
                    origin = stamps._re_exports(node.module).get(alias.name, node.module)
                    assert found & {origin, f"{node.module}.{alias.name}"}, path
