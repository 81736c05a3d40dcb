"""Other keyboards, and other scripts."""

import pygame
import pytest

from game.ui import text
from game.ui.keys import key_name
from game.ui.typesetting import scripts
from game.ui.typesetting.runs import runs

SHIFT, CTRL, ALT = pygame.KMOD_LSHIFT, pygame.KMOD_LCTRL, pygame.KMOD_RALT


@pytest.mark.parametrize(
    ("place", "unshifted", "held", "typed", "name"),
    [
        ("W", "z", CTRL, "\x1a", "Ctrl+Z"),  # AZERTY
        ("1", "&", 0, "&", "1"),
        ("0", "à", 0, "à", "0"),
        ("6", "-", 0, "-", "-"),
        ("6", "-", SHIFT, "6", "6"),
        ("M", ",", 0, ",", ","),
        ("M", ",", SHIFT, "?", "?"),
        ("5", "(", CTRL | ALT, "[", "["),
        ("A", "a", CTRL | ALT, "ą", ""),  # Polish
        ("Z", "я", CTRL, "", "Ctrl+Z"),  # Russian
        ("D", "в", SHIFT, "Д", "Shift+D"),
        ("COMMA", "б", 0, "б", ","),  # noqa: RUF001
        ("W", "'", 0, "'", "W"),  # Hebrew
        ("D", "ي", SHIFT, "]", "Shift+D"),  # Arabic
        ("SLASH", "ظ", SHIFT, "؟", "?"),
        ("H", "\u0e49", 0, "\u0e49", "H"),  # Thai
        ("SLASH", "/", SHIFT, "/", "?"),  # with text input off
    ],
)
def test_a_shortcut_is_found_on_any_layout(place, unshifted, held, typed, name):
    scancode = getattr(pygame, f"KSCAN_{place}")
    press = {"key": ord(unshifted), "scancode": scancode, "mod": held, "unicode": typed}
    assert key_name(pygame.Event(pygame.KEYDOWN, press)) == name


HEBREW = str.maketrans("ABCDEF", "".join(map(chr, range(0x5D0, 0x5D6))))


@pytest.mark.parametrize(
    ("line", "seen"),
    [
        ("ABC DEF wins", "FED CBA wins"),
        ("to ABC, then DEF.", "to CBA, then FED."),
        ("by AB 1.25 CD here", "by DC 1.25 BA here"),
        ("ABC 12!", "!12 CBA"),
        ("by AB (CD) now", "by (DC) BA now"),
        ("you (ABC) won", "you (CBA) won"),
        ("ABC 12 points", "CBA 12 points"),
        ("ABC → DEF", "CBA → FED"),
    ],
)
def test_right_to_left_names_are_ordered_within_a_line(line, seen):
    """Capitals stand for Hebrew letters, as in UAX 9."""
    mirror = str.maketrans("()", ")(")
    parts = runs(line.translate(HEBREW))
    drawn = [run.text[::-1].translate(mirror) if run.backward else run.text for run in parts]
    assert "".join(drawn) == seen.translate(HEBREW)


def test_the_caret_starts_on_the_right_of_a_hebrew_name(driver):
    carets = text.carets("ABC".translate(HEBREW), "Inter-Regular", 14)
    assert [*carets] == sorted(set(carets), reverse=True) and carets[-1] == 0


def test_only_scripts_that_inter_lacks_borrow_a_system_font(driver, monkeypatch):
    asked = []
    monkeypatch.setattr(pygame.font, "match_font", lambda name, bold: asked.append(name))
    monkeypatch.setattr(scripts, "_installed", scripts._installed.__wrapped__)
    assert text.measure("Zürich, Київ", "Inter-Regular", 47) > 0  # a size that nothing has cached
    assert not asked
    assert text.measure("서울", "Inter-Regular", 47) > 0  # in Inter after all, as none was found
    assert "Malgun Gothic" in asked


@pytest.mark.parametrize("letters", ["\u0633\u0633\u0633", "\u0915\u094d\u0937"])
def test_arabic_letters_join_and_devanagari_forms_conjuncts(driver, letters):
    if not scripts._installed(scripts.script_of(letters[0], False), False):
        pytest.skip("this system has no font for the script")
    apart = text.measure("\u200c".join(letters), "Inter-Regular", 40)
    assert text.render(letters, "Inter-Regular", 40, "#FFFFFF").width < 0.9 * apart
