"""The lines that `docs/architecture.md` draws."""

import ast
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from game.launch import GAMES

ROOT = Path(__file__).parent.parent
KEYS = [game.key for game in GAMES]


def imports_of(folder):
    found = set()
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                found |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                found |= {f"{node.module}.{alias.name}" for alias in node.names}
    assert found
    return found


def any_within(names, packages):
    return [name for name in names if any(f"{name}.".startswith(f"{p}.") for p in packages)]


def modules_after(code):
    script = f"import sys\n{code}\nprint(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_imports_run_one_way():
    assert not any_within(imports_of("solvers"), ["game", "pygame", "click"])
    assert not any_within(imports_of("assets"), ["game", "solvers"])
    assert not any_within(imports_of("game/ui"), ["solvers", "game.shell"])


@pytest.mark.parametrize("folder", ["game/shell", "game/ui", "solvers/graph", *KEYS])
def test_no_game_is_imported_by_another_or_by_the_shared_code(folder):
    folders = [f"game/{folder}", f"solvers/{folder}"] if folder in KEYS else [folder]
    others = [f"{top}.{key}" for top in ("game", "solvers") for key in KEYS if key != folder]
    for each in folders:
        assert not any_within(imports_of(each), others)


def test_the_window_never_imports_numba():
    assert "numba" not in modules_after("import game.launch")


def test_headless_commands_do_not_import_pygame():
    code = """
import io
from game.cli import run
sys.stdin = io.TextIOWrapper(io.BytesIO(b'{"tickets": [], "players": [{"routes": []}]}'))
assert run(["ttr", "advise", "-"]) == 0
"""
    assert "pygame" not in modules_after(code)


def test_both_lists_of_requirements_agree():
    listed = (ROOT / "requirements.txt").read_text().partition("# To test")[0].splitlines()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert [line for line in listed if line and line[0] != "#"] == project["dependencies"]
