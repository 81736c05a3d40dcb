"""When a compiled kernel is stale, and whether the patches of Numba still take."""

import ast
import compileall
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import solvers
from solvers import kernel_cache, stamps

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
from solvers.kernels import kernel
from solvers.rules.scores import TOP

@kernel
def _add(a, b):
    return a + b

@kernel
def score(points):
    return _add(_add(points, 1), 2) + TOP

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
    for name in ("kernels", "compiling", "kernel_cache", "stamps", "pipeline", "errors"):
        shutil.copy(SOLVERS / f"{name}.py", tmp_path / "solvers")
    return tmp_path / "solvers"


def value_in(project, expression, imports="from solvers.engine.toy import _add, score"):
    script = f"from solvers.compiling import *\n{imports}\nprint(repr(({expression})))"
    # Without -B, Python itself could miss an edit made within the second.
    command = [sys.executable, "-B", "-c", script]
    return ast.literal_eval(subprocess.check_output(command, cwd=project.parent, text=True))


REUSED = "is_compiled('solvers.engine.toy'), score(0), len(score.stats.cache_hits)"


def test_a_kernel_is_compiled_again_for_an_edit_or_damage_but_not_for_another_checkout(
    project, tmp_path
):
    once_for_all_constants = "compile_now('solvers.engine.toy'), len(_add.signatures)"
    assert value_in(project, once_for_all_constants) == (None, 1)
    copy = shutil.copytree(project, tmp_path / "élse where/solvers", copy_function=shutil.copy)
    shutil.rmtree(project)
    (copy / "engine/neighbour.py").write_text("UNRELATED = 1\n")
    assert value_in(copy, REUSED) == (True, 13, 1)
    [code] = tmp_path.rglob("*.nbc")
    code.write_bytes(code.read_bytes()[:-400] + bytes(400))
    assert value_in(copy, REUSED) == (True, 13, 0)
    code.write_bytes(b"")
    assert not value_in(copy, "is_compiled('solvers.engine.toy')", imports="")
    assert value_in(copy, REUSED) == (False, 13, 0)
    (copy / "rules/bonus.py").write_text("BONUS = 20\n")
    assert value_in(copy, REUSED) == (False, 23, 0)


def test_the_checkout_serves_when_the_users_cache_cannot_be_written(project, tmp_path):
    (tmp_path / "home").write_text("in the way, even for an administrator")
    value_in(project, "compile_now('solvers.engine.toy')")
    assert value_in(project, REUSED) == (True, 13, 1)


@pytest.mark.skipif(not kernel_cache.levels(), reason="kernels are shipped only for x86-64")
def test_a_bundle_without_sources_uses_its_own_kernels_or_else_compiles(project, tmp_path):
    shipping = "ship(Path('made'), kernel_cache.levels()[-1:], ['solvers.engine.toy'])"
    value_in(project, shipping, "")
    shutil.move(tmp_path / "made", project / "shipped")
    shutil.rmtree(tmp_path / "home")
    compileall.compile_dir(project, legacy=True, quiet=1)
    for source in project.rglob("*.py"):
        source.unlink()
    assert value_in(project, REUSED) == (True, 13, 1)
    older = "kernel_cache.levels = list\nfrom solvers.engine.toy import score"
    assert value_in(project, REUSED, older) == (False, 13, 0)
    assert len(list((tmp_path / "home").rglob("*.nbc"))) == 1


def test_the_cache_drops_what_has_gone_longest_unused(tmp_path, monkeypatch):
    monkeypatch.setattr(kernel_cache, "folder", lambda: tmp_path)
    monkeypatch.setattr(kernel_cache, "used", {})
    monkeypatch.setattr(kernel_cache, "MAX_BYTES", 350)
    for time, name in enumerate("abc"):
        kernel_cache.write(name, bytes(100))
        os.utime(tmp_path / name, (time, time))
    assert kernel_cache.read("a") == bytes(100)
    kernel_cache.write("d", bytes(100))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "c", "d"]


MIXTURE = """
import numpy as np
from solvers.kernels import inlined, kernel, shared
RECORD = np.dtype((np.record, [("a", "i1", 3), ("b", "f4", (2, 3)), ("c", "i8")]), align=True)

@inlined
def twice(n: int):
    return 2 * n

@shared
def inner(record, grid, n):
    record.b[-1][n] = max(record.a[n], record.b[0, -n], 1.5) + record.c
    grid[n, -1], grid[-2][n] = min(grid[n, n], -n), twice(record.a[-1])
    return int(record.b[1][n]) + int(-2.7) + len(record.b[0]) + grid[::2, 1][n]

@kernel
def outer(record, grid):
    return inner(record, grid, 0) + inner(record, grid, 1)

def run(function, *more):
    record = np.array([((4, -5, 100), np.arange(6).reshape(2, 3), 7)], RECORD)[0]
    grid = np.arange(12).reshape(4, 3)
    return int(function(record, grid, *more)), record.b.tolist(), grid.tolist()
"""


def test_kernels_give_the_answers_of_numbas_own_compiler_however_they_are_cached(project):
    (project / "engine/mixture.py").write_text(MIXTURE)
    imports = "from solvers.engine.mixture import *"
    own = f"from numba import njit as inlined, njit as kernel, njit as shared\n{MIXTURE}"
    exec(own.replace("from solvers", "# "), scope := {})
    expected = scope["run"](scope["outer"])
    assert value_in(project, "run(inner, 1)", imports) == scope["run"](scope["inner"], 1)
    hits = "run(outer), len(inner.stats.cache_hits), len(outer.stats.cache_hits)"
    assert value_in(project, hits, imports) == (expected, 1, 0)
    assert value_in(project, hits, imports) == (expected, 0, 1)


def test_only_imported_code_counts_as_a_change(project):
    def is_compiled_after_editing(*names):
        for name in names:
            (project / name).write_text((project / name).read_text() + "# edited\n")
        answer = value_in(project, "is_compiled('solvers.engine.toy')", "")
        for name in names:
            (project / name).write_text((project / name).read_text().removesuffix("# edited\n"))
        return answer

    assert not is_compiled_after_editing()
    value_in(project, "compile_now('solvers.engine.toy')", "")
    assert is_compiled_after_editing("engine/neighbour.py", "rules/__init__.py", "rules/names.py")
    for name in ("engine/toy.py", "rules/bonus.py", "rules/late.py", "kernels.py"):
        assert not is_compiled_after_editing(name), name

    (project / "rules/late.py").write_text("from solvers.rules import NAME\n")
    value_in(project, "compile_now('solvers.engine.toy')", "")
    assert not is_compiled_after_editing("rules/names.py")


def test_the_quick_scan_misses_no_import_that_the_parser_finds():
    for path in SOLVERS.rglob("*.py"):
        module = ".".join(path.relative_to(SOLVERS.parent).with_suffix("").parts)
        _, found = stamps._scan(module.removesuffix(".__init__"))
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                assert not node.level, f"{path}: the scan does not follow relative imports"
                for alias in node.names if node.module.startswith("solvers") else ():
                    origin = stamps._handed_on(node.module).get(alias.name, node.module)
                    assert found & {origin, f"{node.module}.{alias.name}"}, path
