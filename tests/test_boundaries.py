"""The lines that `docs/architecture.md` draws."""

import ast
import subprocess
import sys
import tomllib
from collections import Counter
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from game.launch import GAMES

ROOT = Path(__file__).parent.parent
SOURCE = ["game", "solvers", "benchmarks", "bundle", "training"]
KEYS = [game.key for game in GAMES]


@cache
def imports_in(path):
    found = set()
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            found |= {f"{node.module}.{alias.name}" for alias in node.names}
    return found


def imports_of(folder):
    found = set().union(*map(imports_in, (ROOT / folder).rglob("*.py")))
    assert found
    return found


def any_within(names, packages):
    return [name for name in names if any(f"{name}.".startswith(f"{p}.") for p in packages)]


def modules_after(code):
    script = f"import sys\n{code}\nprint(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def module_graph():
    """What each module of the source imports: at the top, in a function, or only for types."""
    paths = [path for top in SOURCE for path in (ROOT / top).rglob("*.py")]
    names = {".".join(p.relative_to(ROOT).with_suffix("").parts): p for p in paths}
    modules = {name.removesuffix(".__init__"): path for name, path in names.items()}
    return {
        module: {n if n in modules else n.rpartition(".")[0] for n in imports_in(path)}
        & set(modules)
        for module, path in modules.items()
    }


def test_no_import_runs_in_a_circle():
    graph = module_graph()
    assert "game.hex.controller" in graph["game.hex.views.panel"]
    TopologicalSorter(graph).prepare()


def test_the_layers_of_ticket_to_ride_import_only_those_below():
    layers = [f"solvers.ttr.{name}" for name in ("rules", "formats", "planner", "engine", "advice")]
    for place, layer in enumerate(layers, 1):
        assert not any_within(imports_of(layer.replace(".", "/")), layers[place:])


def test_controllers_draw_nothing_and_views_take_no_scene():
    graph = module_graph()
    controllers = [name for name in graph if name.endswith(".controller")]
    assert {name.split(".")[1] for name in controllers} == {*KEYS, "coach", "graph", "lab", "shell"}
    assert "pygame" not in modules_after(f"import {', '.join(controllers)}")
    for name, imported in graph.items():
        if ".views." in name:
            assert not any_within(
                imported, ["game.shell.window", f"game.{name.split('.')[1]}.scene"]
            )


def test_only_a_job_starts_work_in_the_worker():
    sources = {path: path.read_text("utf-8") for path in (ROOT / "game").rglob("*.py")}
    assert [path.name for path, code in sources.items() if "worker.start(" in code] == ["job.py"]


def test_no_folder_of_source_has_more_than_16_files():
    sizes = Counter(path.parent for top in SOURCE for path in (ROOT / top).rglob("*.py"))
    assert max(sizes.values()) <= 16, sizes.most_common(1)


def test_imports_run_one_way():
    assert not any_within(imports_of("solvers"), ["game", "pygame", "click"])
    assert not any_within(imports_of("solvers/lab"), ["solvers.grader"])
    assert not any_within(imports_of("assets"), ["game", "solvers"])
    assert not any_within(imports_of("game/ui"), ["solvers", "game.shell"])


@pytest.mark.parametrize(
    "folder",
    ["game/shell", "game/ui", "game/lab", "game/coach", "game/graph", "solvers/graph", *KEYS],
)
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
import game.catalogue, game.coach.reviewing
"""
    assert "pygame" not in modules_after(code)


def test_both_lists_of_requirements_agree():
    listed = (ROOT / "requirements.txt").read_text().partition("# To test")[0].splitlines()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert [line for line in listed if line and line[0] != "#"] == project["dependencies"]
