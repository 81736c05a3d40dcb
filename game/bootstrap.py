"""Getting a checkout to run on a machine that has only Python.

This uses the standard library alone, in a form that an old Python can still read far enough to say
that it is too old. All messages go to standard error, because a command's output may be JSON.
"""

import os
import re
import shutil
import subprocess
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent.parent
REQUIREMENTS = ROOT / "requirements.txt"


def _venv_folder() -> Path:
    """Return where the virtual environment belongs, which is usually `.venv` in the checkout.

    If the checkout is read-only and not set up, it is a folder in the user's cache.
    """
    usual = ROOT / ".venv"
    if os.access(ROOT, os.W_OK):
        return usual
    with suppress(OSError):
        if (usual / "frontier-requirements.txt").read_bytes() == REQUIREMENTS.read_bytes():
            return usual
    home = "~/Library/Caches" if sys.platform == "darwin" else "~/.cache"
    cache = os.environ.get("LOCALAPPDATA") or os.environ.get("XDG_CACHE_HOME") or home
    folder = Path(os.path.expanduser(cache))  # noqa: PTH111  # pathlib's raises if there is no home
    # On Windows the folder Frontier holds the saves, and the cache is a folder within it.
    own = Path("Frontier", "Cache") if sys.platform == "win32" else Path("Frontier")
    return folder / own / f"venv-{zlib.crc32(bytes(ROOT)):08x}"


VENV = _venv_folder()

_TEST_SECTION = "# To test"
_READY = VENV / "frontier-requirements.txt"  # a copy of what was installed, written last of all
_INSTALLING = VENV / "frontier-installing"
_WITHOUT_NUMBA = VENV / "frontier-without-numba.txt"
_RELAUNCHED = "FRONTIER_RELAUNCHED"
_WINDOWS = os.name == "nt"
_PYTHON = VENV / ("Scripts/python.exe" if _WINDOWS else "bin/python")
_FAILED, _INTERRUPTED = 2, 130  # exit statuses


class SetupError(Exception):
    """A step of the set-up failed. The message says which, and what may help."""


def ensure_packages(arguments: "list[str]", testing: bool = False) -> None:
    """Return if the required packages are installed, and otherwise relaunch in `.venv`.

    That sets up `.venv` if need be, runs `python arguments` from it, and never returns.
    """
    if sys.version_info < OLDEST_PYTHON:
        needed, found = (".".join(map(str, v[:2])) for v in (OLDEST_PYTHON, sys.version_info))
        _say(f"Python {needed} or later is needed, and this is {found}.")
        sys.exit(_FAILED)
    relaunched = os.environ.pop(_RELAUNCHED, None)
    fresh = False  # whether this run installs the packages
    try:
        missing = missing_packages(testing)
        if not missing and not (_inside_venv() and _INSTALLING.exists()):
            return
        with _lock():
            if relaunched == "fresh":  # installing again would only go round in circles
                _READY.unlink(missing_ok=True)
                raise SetupError(f"{', '.join(missing)} is still missing from {VENV}")
            # A finished set-up that still lacks packages has been damaged since.
            fresh = _inside_venv() or not _is_ready()
            if fresh:
                _say(f"missing packages: {', '.join(missing) or 'some'}. Setting up {VENV} ...")
                _install()
    except (SetupError, OSError) as error:
        _say(f"set-up failed: {error}.\nIt will be tried again next time.")
        _say("To do it yourself, in any environment: pip install -r requirements.txt")
        sys.exit(_FAILED)
    except KeyboardInterrupt:
        if fresh:
            _say("set-up was interrupted. It will be tried again next time.")
        sys.exit(_INTERRUPTED)
    _relaunch(arguments, "fresh" if fresh else "ready")


def missing_packages(testing: bool) -> "list[str]":
    """Return the required packages that this Python lacks, or has too old a version of."""
    from importlib.metadata import PackageNotFoundError, version

    def installed(name: str) -> "tuple[int, ...]":
        try:
            return _version_numbers(version(name) or "")
        except PackageNotFoundError:
            return ()

    text = REQUIREMENTS.read_text("utf-8")
    section = text if testing else text.partition(_TEST_SECTION)[0]
    wanted = dict(re.findall(r"^([\w-]+)>=([\d.]+)", section, re.MULTILINE))
    missing = {
        name for name, oldest in wanted.items() if installed(name) < _version_numbers(oldest)
    }
    if "pygame-ce" in wanted and installed("pygame"):  # the two overwrite each other's files
        missing.add("pygame-ce")
    if _inside_venv() and _WITHOUT_NUMBA.exists():
        missing.discard("numba")
    return sorted(missing)


def _version_numbers(version: str) -> "tuple[int, ...]":
    return tuple(int(number) for number in re.findall(r"\d+", version)[:3])


def _inside_venv() -> bool:
    return Path(sys.prefix).resolve() == VENV.resolve()


def _is_ready() -> bool:
    """Return whether the virtual environment was set up for today's `requirements.txt`."""
    return _PYTHON.exists() and _READY.exists() and _READY.read_bytes() == REQUIREMENTS.read_bytes()


def _install() -> None:
    """Create the virtual environment if need be, and install the requirements into it."""
    _READY.unlink(missing_ok=True)
    current = f"import sys; sys.exit(sys.version_info < {OLDEST_PYTHON})"
    if not (VENV / "pyvenv.cfg").exists() or not _succeeds(str(_PYTHON), "-c", current):
        for link in VENV.glob("bin/python*"):  # venv keeps old links, even dangling ones
            link.unlink()
        _run("creating the environment", sys.executable, "-m", "venv", "--without-pip", str(VENV))
    pip = _find_pip()
    if _succeeds(str(_PYTHON), "-c", "import importlib.metadata as m; m.version('pygame')"):
        _INSTALLING.touch()
        confirm = [] if _is_uv(pip) else ["--yes"]
        _run("removing the old pygame", *_pip_command(pip, "uninstall"), *confirm, "pygame")
    # An install that was cut off can leave a package that looks whole and is not.
    again = ["--force-reinstall"] if _INSTALLING.exists() else []
    _INSTALLING.touch()
    install = [*_pip_command(pip, "install"), *again, "--only-binary", "numba,llvmlite", "-r"]
    step = "installing the packages (pip's reason is above; is the network up?)"
    _WITHOUT_NUMBA.unlink(missing_ok=True)
    try:
        _run(step, *install, str(REQUIREMENTS))
    except SetupError:
        if not _lacks_numba_wheel(pip):
            raise
        lines = REQUIREMENTS.read_text("utf-8").splitlines(keepends=True)
        _WITHOUT_NUMBA.write_text("".join(n for n in lines if not n.startswith("numba")), "utf-8")
        _run(step, *install, str(_WITHOUT_NUMBA))
        _say(
            "Numba has no build for this Python and platform, so the solvers that need it are off."
        )
        _say(f"To try again, perhaps with an older Python, delete {VENV}.")
    _INSTALLING.unlink()
    _READY.write_bytes(REQUIREMENTS.read_bytes())
    _say("set-up is done.")


def _lacks_numba_wheel(pip: "list[str]") -> bool:
    """Return whether the package index answers, but has no Numba that this Python can use."""
    probe = [*_pip_command(pip, "install"), "--dry-run", "--only-binary", ":all:"]
    return _succeeds(*probe, "click") and not _succeeds(*probe, "numba")


def _find_pip() -> "list[str]":
    """Return the start of a pip or uv command that installs into `.venv`.

    Some Linux systems ship Python without `ensurepip`, so there are three to try.
    """
    inner = [str(_PYTHON), "-m", "pip"]
    if _succeeds(*inner, "--version") or _succeeds(str(_PYTHON), "-m", "ensurepip", "--upgrade"):
        return inner
    outer = [sys.executable, "-m", "pip", "--python", str(_PYTHON)]
    if _succeeds(*outer, "--version"):
        return outer
    uv = shutil.which("uv")
    if uv:
        return [uv, "pip"]
    raise SetupError(
        "this Python has neither ensurepip nor pip. "
        "Install one (on Debian and Ubuntu: apt install python3-venv), or uv"
    )


def _is_uv(pip: "list[str]") -> bool:
    return pip[1] == "pip"  # as in `uv pip`; the others begin `python -m`


def _pip_command(pip: "list[str]", verb: str) -> "list[str]":
    if _is_uv(pip):
        return [*pip, verb, "--python", str(_PYTHON)]
    return [*pip, verb, "--disable-pip-version-check", "--no-input"]


def _succeeds(*command: str) -> bool:
    """Run a command silently, and return whether it succeeded."""
    nowhere = subprocess.DEVNULL
    with suppress(OSError):
        return subprocess.call(command, stdin=nowhere, stdout=nowhere, stderr=nowhere) == 0
    return False


def _run(step: str, *command: str) -> None:
    """Run a command with its output on standard error. Raises `SetupError`, naming the step."""
    if subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr) != 0:
        raise SetupError(f"something went wrong while {step}")


@contextmanager
def _lock() -> "Iterator[None]":
    """Hold a file lock during the block, so that two first runs cannot install at once.

    The system frees the lock if its holder dies.
    """
    if _is_ready() and not _inside_venv():  # a finished checkout may be read-only
        yield
        return
    VENV.parent.mkdir(parents=True, exist_ok=True)
    with VENV.with_name(VENV.name + ".lock").open("w") as file:
        if not _try_lock(file.fileno()):
            _say("waiting for another copy to finish setting up ...")
            while not _try_lock(file.fileno()):
                time.sleep(0.2)
        yield


def _try_lock(descriptor: int) -> bool:
    """Try to lock an open file without waiting, and return whether that succeeded."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


def _relaunch(arguments: "list[str]", stage: str) -> None:
    """Run `python arguments` from the virtual environment, in place of this process."""
    command = [str(_PYTHON), *arguments]
    os.environ[_RELAUNCHED] = stage
    if not _WINDOWS:
        os.execv(command[0], command)
    child = subprocess.Popen(command)  # on Windows, execv loses pipes and the exit status
    while True:
        with suppress(KeyboardInterrupt):  # the child gets it too, and decides
            sys.exit(child.wait())


def _say(message: str) -> None:
    print(f"frontier: {message}", file=sys.stderr, flush=True)
