"""`python -m bundle`: build the bundle for this system, in `dist/`.

It is built in an environment of its own, so that no stray package is bundled.
"""

import subprocess
import sys
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def main() -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    packages = *project["dependencies"], *project["optional-dependencies"]["bundle"]
    folder = ROOT / "build" / sys.platform / "venv"
    venv.create(folder, with_pip=True)
    python = folder / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    for step in (["pip", "install", "--quiet", *packages], ["bundle.build"]):
        if status := subprocess.call([python, "-m", *step], cwd=ROOT):
            sys.exit(status)


if __name__ == "__main__":
    main()
