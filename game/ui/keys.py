"""Key presses as the names that people read in tooltips, such as "Ctrl+Z"."""

import pygame

_SPELLED_ALIKE = "Space Tab Backspace Delete Left Right Up Down Home End PageUp PageDown"
_NAMED = {getattr(pygame, f"K_{name.upper()}"): name for name in _SPELLED_ALIKE.split()}
_NAMED |= {pygame.K_RETURN: "Enter", pygame.K_KP_ENTER: "Enter", pygame.K_ESCAPE: "Esc"}
_NAMED |= {pygame.K_F1: "F1", pygame.K_F2: "F2", pygame.K_F5: "F5", pygame.K_F11: "F11"}
_LAST_ASCII = 126


def key_name(event: pygame.Event) -> str:
    """Command counts as Ctrl. A symbol is named by what it types, whatever the keyboard's layout.

    >>> key_name(pygame.Event(pygame.KEYDOWN, key=pygame.K_z, mod=pygame.KMOD_LCTRL))
    'Ctrl+Z'
    >>> key_name(pygame.Event(pygame.KEYDOWN, key=pygame.K_SLASH, mod=1, unicode="?"))
    '?'
    """
    held, typed = getattr(event, "mod", 0), getattr(event, "unicode", "")
    control = "Ctrl+" if held & (pygame.KMOD_CTRL | pygame.KMOD_GUI) else ""
    shift = "Shift+" if held & pygame.KMOD_SHIFT else ""
    if event.key in _NAMED:
        return control + shift + _NAMED[event.key]
    if not control and len(typed) == 1 and typed.isprintable() and not typed.isalpha():
        return "+" if typed == "=" else typed
    return control + shift + chr(event.key).upper() if 0 < event.key <= _LAST_ASCII else ""
