"""Key presses as the names that people read in tooltips, such as "Ctrl+Z"."""

from string import ascii_uppercase

import pygame

_SPELLED_ALIKE = "Space Tab Backspace Delete Left Right Up Down Home End PageUp PageDown"
_NAMED = {getattr(pygame, f"K_{name.upper()}"): name for name in _SPELLED_ALIKE.split()}
_NAMED |= {pygame.K_RETURN: "Enter", pygame.K_KP_ENTER: "Enter", pygame.K_ESCAPE: "Esc"}
_NAMED |= {pygame.K_F1: "F1", pygame.K_F2: "F2", pygame.K_F5: "F5", pygame.K_F11: "F11"}
_SYMBOLS = {*"0123456789,.[]+-=?"}  # all that shortcuts use
# What an American keyboard has at each of SDL's scan codes.
_AMERICAN = dict(enumerate(f"{ascii_uppercase}1234567890", pygame.KSCAN_A))
_AMERICAN |= dict(enumerate("-=[]", pygame.KSCAN_MINUS))
_AMERICAN |= dict(enumerate(",./", pygame.KSCAN_COMMA))
_SHIFTED = {"/": "?", "=": "+"}


def key_name(event: pygame.Event) -> str:
    """Return the name of a key press, such as "Ctrl+Z", or "" if no shortcut could use it.

    A Latin letter or a shortcut's symbol is named as it is printed, and Command counts as Ctrl. Any
    other key, such as a Cyrillic letter or AZERTY's "é", is named by its place on an American
    keyboard. So a shortcut never needs a change of layout.

    >>> key_name(pygame.Event(pygame.KEYDOWN, key=pygame.K_z, mod=pygame.KMOD_LCTRL))
    'Ctrl+Z'
    >>> key_name(pygame.Event(pygame.KEYDOWN, key=pygame.K_SLASH, mod=1, unicode="?"))
    '?'
    >>> key_name(pygame.Event(pygame.KEYDOWN, key=ord("é"), scancode=pygame.KSCAN_2, unicode="é"))
    '2'
    """
    held = getattr(event, "mod", 0)
    typed = getattr(event, "unicode", "")
    control = "Ctrl+" if held & (pygame.KMOD_CTRL | pygame.KMOD_GUI) else ""
    shift = "Shift+" if held & pygame.KMOD_SHIFT else ""
    american = _AMERICAN.get(getattr(event, "scancode", 0), "")
    symbol = typed.replace("=", "+") if typed in _SYMBOLS else ""
    if event.key in _NAMED:
        return control + shift + _NAMED[event.key]
    if control and held & pygame.KMOD_ALT:  # Windows reports AltGr as Ctrl and Alt
        return symbol
    # Arabic has symbols above its letters, but there Shift and a letter is what a person means.
    shifted_letter = shift and american.isalpha() and chr(event.key & 0xFFFF).isalpha()
    if symbol and not control and not shifted_letter:
        return symbol
    if pygame.K_a <= event.key <= pygame.K_z:
        return control + shift + chr(event.key).upper()
    if american.isalpha():
        return control + shift + american
    symbol = _SHIFTED.get(american, "") if shift else american.replace("=", "+")
    return control + symbol if symbol else ""
