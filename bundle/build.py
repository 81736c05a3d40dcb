"""Build the bundle with the packages of this Python: `python -m bundle.build`."""

import shutil
import sys
import sysconfig

import PyInstaller.__main__

from bundle.contents import ROOT
from bundle.icon import write_icons
from game import __version__
from game.catalogue import kernel_modules
from solvers.compiling import ship
from solvers.kernel_cache import levels

_WINDOWS = sys.platform == "win32"


def main() -> None:
    name = f"Frontier-{__version__}-{sysconfig.get_platform()}"
    work, dist = ROOT / "build" / sys.platform / "work", ROOT / "dist" / name
    shutil.rmtree(work, ignore_errors=True)
    print("Compiling the kernels for each kind of processor", flush=True)
    ship(work / "shipped", kernel_modules(), levels())
    write_icons(work)
    places = f"--workpath={work}", f"--distpath={dist}"
    recipe = str(ROOT / "bundle" / "frontier.spec")
    PyInstaller.__main__.run([recipe, "--noconfirm", "--log-level=WARN", *places, "--", str(work)])
    folder = dist / "Frontier"
    shutil.copytree(work / "licences", folder / "licences")
    shutil.copy(ROOT / "bundle" / "README.txt", folder)
    if not _WINDOWS:
        shutil.copy(work / "frontier.png", folder)
    packed = shutil.make_archive(str(dist), "zip" if _WINDOWS else "gztar", dist, folder.name)
    print(f"Built {folder}\nPacked as {packed}")


if __name__ == "__main__":
    main()
