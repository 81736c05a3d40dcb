"""First runs in a copy of the checkout, with one tiny package served from a folder."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from game import bootstrap

PROGRAM = """
import sys
from game.bootstrap import ensure_packages
ensure_packages([__file__, *sys.argv[1:]])
import pebble
print(pebble.NAME, sys.argv[1], sys.stdin.read())
sys.exit(7)
"""


def publish(folder, name):
    """Write a minimal wheel for a package of this name into the folder."""
    info = f"{name}-1.0.dist-info"
    with zipfile.ZipFile(folder / f"{name}-1.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr(f"{name}.py", f"NAME = '{name}'")
        wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(f"{info}/RECORD", "")


def test_a_failed_set_up_is_explained_then_retried_then_remembered(tmp_path):
    checkout, wheels = tmp_path / "my checkout", tmp_path / "wheels"
    (checkout / "game").mkdir(parents=True)
    wheels.mkdir()
    shutil.copy(bootstrap.__file__, checkout / "game")
    (checkout / "game" / "__init__.py").touch()
    (checkout / "main.py").write_text(PROGRAM)
    (checkout / "requirements.txt").write_text("numba>=0.60\npebble>=1.0\n")

    def run():
        settings = {**os.environ, "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": wheels.as_uri()}
        command = [sys.executable, checkout / "main.py", "two words"]
        return subprocess.run(command, input="piped", env=settings, capture_output=True, text=True)

    failed = run()
    assert (failed.returncode, failed.stdout) == (2, "")
    assert "missing packages: pebble" in failed.stderr
    assert "tried again next time" in failed.stderr
    assert "Traceback" not in failed.stderr
    for name in ("pebble", "click"):  # but no Numba, as on a platform that it does not serve
        publish(wheels, name)
    first, second = run(), run()
    assert "set-up is done" in first.stderr
    assert "Numba has no build" in first.stderr
    assert second.stderr == ""
    for done in (first, second):
        assert (done.returncode, done.stdout) == (7, "pebble two words piped\n")


@pytest.mark.parametrize(
    ("changes", "testing", "missing"),
    [
        ({}, True, []),
        ({"pygame": "2.6.1"}, False, ["pygame-ce"]),
        ({"click": "7.1.2"}, False, ["click"]),
        ({"pytest": None}, False, []),
        ({"pytest": None}, True, ["pytest"]),
    ],
)
def test_which_packages_count_as_missing(monkeypatch, changes, testing, missing):
    from importlib import metadata

    def version(name):
        if found := {"pygame": None, **changes}.get(name, "999.0"):
            return found
        raise metadata.PackageNotFoundError(name)

    monkeypatch.setattr(metadata, "version", version)
    assert bootstrap.missing_packages(testing) == missing


def test_a_read_only_checkout_is_set_up_in_the_users_cache(monkeypatch, tmp_path):
    monkeypatch.setattr(bootstrap, "ROOT", tmp_path)
    assert bootstrap._venv_folder() == tmp_path / ".venv"
    monkeypatch.setattr(os, "access", lambda *_: False)
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path / "cache"))
    own = "Frontier/Cache" if sys.platform == "win32" else "Frontier"
    assert bootstrap._venv_folder().parent == tmp_path / "cache" / own
