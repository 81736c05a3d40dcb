"""PyInstaller's recipe. `bundle/build.py` runs it, with the folder of kernels and icons."""

import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis

from bundle.contents import UNUSED, data_files, is_wanted, own_modules
from bundle.licences import write_licences
from game import __version__

HERE = Path(SPECPATH)  # noqa: F821  # PyInstaller defines it
WORK = Path(sys.argv[1])
WINDOWS = sys.platform == "win32"
# Windows ignores case, so the two programs cannot be Frontier and frontier.
PROGRAMS = {"windowed": "Frontier", "console": "frontier-cli"} if WINDOWS else {"console": "frontier"}


def version_resource(name):
    """Return the name and version that Windows shows in a program's properties."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, __version__.split(".")), 0)
    words = dict.fromkeys(["ProductName", "FileDescription"], "Frontier")
    words |= dict.fromkeys(["ProductVersion", "FileVersion"], __version__)
    words["OriginalFilename"] = f"{name}.exe"
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in words.items()])
    english = info.VarFileInfo([info.VarStruct("Translation", [0x0409, 0x04B0])])
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), english]
    )


found = Analysis(
    [HERE / f"{script}.py" for script in PROGRAMS],
    pathex=[HERE.parent],
    hiddenimports=own_modules(),
    excludes=UNUSED,
    datas=[*data_files(), (WORK / "shipped", "solvers/shipped")],
)
binaries = [each for each in found.binaries if is_wanted(each[0])]
datas = [each for each in found.datas if is_wanted(each[0])]
sources = [Path(source) for _, source, _ in (*found.pure, *binaries) if source]
write_licences(WORK / "licences", sources, [Path(source) for _, source, _ in binaries])
modules = PYZ(found.pure)
programs = [
    EXE(
        modules,
        [each for each in found.scripts if each[0] == script or each[0] not in PROGRAMS],
        exclude_binaries=True,
        name=name,
        console=script == "console",
        icon=str(WORK / "frontier.ico") if WINDOWS else None,
        version=version_resource(name) if WINDOWS else None,
    )
    for script, name in PROGRAMS.items()
]
COLLECT(*programs, binaries, datas, name="Frontier")
