"""The parts of the bundle's recipe that need no PyInstaller. `bundle/trial.py` tries the rest."""

import sys
from pathlib import Path

import click
import pygame
import pytest
from PIL import Image

from bundle import contents, licences, windowed
from bundle.icon import write_icons
from game.catalogue import kernel_modules
from game.cli import run


def test_what_is_found_only_by_name_is_bundled():
    assert {*kernel_modules(), "game.launch", "game.cli"} < {*contents.own_modules()}
    places = {(folder / file.name).as_posix() for file, folder in contents.data_files()}
    assert {"assets/hex/network.npz", "assets/fonts/Inter-Regular.otf"} < places


def test_the_systems_libraries_stay_out_but_a_packages_own_copy_goes_in():
    names = "libstdc++.so.6", "libX11.so.6", "libXau-154567c4.so.6.0.0", "libffi.so.8"
    assert [*map(contents.is_wanted, names)] == [False, False, True, True]


def test_a_bundled_package_brings_its_licence_and_no_other_does(tmp_path):
    licences.write_licences(tmp_path, [Path(click.__file__)], [Path("SDL2.dll")])
    (licence,) = tmp_path.glob("click-*/LICENSE*")
    assert "Pallets" in licence.read_text("utf-8")
    assert "PYTHON SOFTWARE FOUNDATION" in (tmp_path / "Python.txt").read_text("utf-8")
    assert (tmp_path / "assets" / "Inter.txt").exists() and not [*tmp_path.glob("pytest*")]


def test_a_library_with_no_licence_stops_the_build(tmp_path):
    names = "libogg-15db22d2.so.0.8.6", "ffi-8.dll", "_ctypes.pyd", "libreadline.so.8"
    with pytest.raises(SystemExit, match=r"no licence for libreadline\.so\.8$"):
        licences.write_licences(tmp_path, [], map(Path, names))


def test_the_icon_has_the_sizes_that_windows_shows(tmp_path):
    write_icons(tmp_path)
    with Image.open(tmp_path / "frontier.ico") as icon:
        assert {(16, 16), (32, 32), (48, 48), (256, 256)} <= icon.info["sizes"]


def test_with_no_console_a_dropped_file_is_opened_and_a_failure_is_shown(tmp_path, monkeypatch):
    (file := tmp_path / "broken.frontier").write_text("{")
    shown = []
    monkeypatch.setattr(pygame.display, "message_box", lambda _, words, **__: shown.append(words))
    monkeypatch.setattr("game.cli.main", lambda: sys.exit(run(sys.argv[1:])))
    monkeypatch.setattr(sys, "argv", ["Frontier.exe", str(file)])
    monkeypatch.setattr(sys, "stderr", None)
    with pytest.raises(SystemExit, match="2"):
        windowed.main()
    assert "broken.frontier" in shown[0] and "--help" not in shown[0]
