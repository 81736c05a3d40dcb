"""The scripts that Inter, the bundled font, lacks, and the system's fonts that have them."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import pygame

import assets


class Script(NamedTuple):
    """A writing system, with its characters and the font families that can draw it."""

    code: str  # its ISO 15924 code, which tells HarfBuzz how to shape it
    letters: str  # its ranges of characters, as between the brackets of a regular expression
    families: tuple[str, ...] = ()  # those of Linux, Windows and macOS, in order of preference


def _indic(code: str, letters: str, name: str) -> Script:
    """Return an Indic script, with the usual names of the fonts that have it."""
    families = f"Noto Sans {name}", "Nirmala UI", f"{name} Sangam MN", f"Lohit {name}", "FreeSans"
    return Script(code, letters, families)


_WIDE = "Segoe UI", "Arial", "Tahoma", "DejaVu Sans"
_NOTO = "Noto Sans CJK JP", "Noto Sans CJK SC"
_HAN = "\u3000-\u303f\u3400-\u9fff\uf900-\ufaff\uff00-\uffef"

LATIN = Script("Latn", "")  # and all else that Inter has
_ARABIC = Script(
    "Arab",
    "\u0600-\u06ff\u0750-\u077f\u08a0-\u08ff\ufb50-\ufdff\ufe70-\ufefc",
    ("Noto Sans Arabic", "Geeza Pro", *_WIDE),
)
_HEBREW = Script("Hebr", "\u0590-\u05ff\ufb1d-\ufb4f", ("Noto Sans Hebrew", "Arial Hebrew", *_WIDE))
_JAPANESE = Script(
    "Kana", f"\u3040-\u30ff{_HAN}", (*_NOTO, "Hiragino Sans", "Yu Gothic", "MS Gothic")
)
_CHINESE = Script(
    "Hani", f"\u3100-\u312f{_HAN}", (*_NOTO[::-1], "PingFang SC", "Heiti SC", "Microsoft YaHei")
)
_OTHERS = (
    _ARABIC,
    _HEBREW,
    Script(
        "Thai", "\u0e00-\u0e7f", ("Noto Sans Thai", "Leelawadee UI", "Thonburi", "Tahoma", "Loma")
    ),
    _indic("Deva", "\u0900-\u097f", "Devanagari"),
    _indic("Beng", "\u0980-\u09ff", "Bengali"),
    _indic("Taml", "\u0b80-\u0bff", "Tamil"),
    Script("Hang", "\u3130-\u318f\uac00-\ud7af", (*_NOTO, "Apple SD Gothic Neo", "Malgun Gothic")),
)
_KANA = re.compile("[\u3040-\u30ff]")
_BORROWED = re.compile(f"[{''.join(each.letters for each in (*_OTHERS, _JAPANESE, _CHINESE))}]")


def is_plain(line: str) -> bool:
    """Return whether a line needs no font but Inter."""
    return line.isascii() or not _BORROWED.search(line)


def has_kana(line: str) -> bool:
    """Return whether a line has Japanese kana, so that its Chinese characters are Japanese too."""
    return bool(_KANA.search(line))


@lru_cache(maxsize=4096)
def script_of(character: str, japanese: bool) -> Script:
    """Return the script of a character.

    Chinese characters have other forms in Japanese, so the caller says if the line is that.
    """
    scripts = (*_OTHERS, _JAPANESE, _CHINESE) if japanese else (*_OTHERS, _CHINESE)
    return next((each for each in scripts if re.match(f"[{each.letters}]", character)), LATIN)


@lru_cache(maxsize=256)
def font(face: str, size: int, script: Script, backward: bool) -> pygame.font.Font:
    """Return the font for a script and a direction: an installed one if need be, or else Inter.

    Each pair has a font object of its own, since the painting thread shares them and so none may be
    changed.
    """
    path = _installed(script, "Bold" in face) or assets.ROOT / "fonts" / f"{face}.otf"
    found = pygame.font.Font(path, max(1, size))
    if script is not LATIN:
        found.set_script(script.code)
    if backward:
        found.set_direction(pygame.DIRECTION_RTL)
    return found


@lru_cache(maxsize=64)
def _installed(script: Script, bold: bool) -> str | None:
    """Return the path of the first installed font that really has the script, or None.

    A name is not enough, since some systems' Arial or Tahoma lacks a script that others have.
    """
    for family in script.families:
        with suppress(OSError, pygame.error):
            if path := pygame.font.match_font(family, bold=bold):
                # A font answers for a letter that it lacks with the measures of its empty box.
                letter, box = pygame.font.Font(path, 99).metrics(_a_letter(script) + "\uffff")
                if letter != box:
                    return path
    return None


def _a_letter(script: Script) -> str:
    """Return one ordinary letter of a script, by which to test whether a font has that script."""
    first, last = ord(script.letters[0]), ord(script.letters[2])
    letters = [letter for letter in map(chr, range(first, last)) if letter.isalpha()]
    return letters[len(letters) // 8]
