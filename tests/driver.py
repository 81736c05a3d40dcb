"""Drives the real app the way a person does: by posting mouse and keyboard events."""

import time
from contextlib import contextmanager

import msgspec
import numpy as np
import pygame

from game.launch import WINDOW_GAMES
from game.shell.dialogs.waiting import ReadingDialog
from game.shell.window.loop import Window
from game.ui import backdrop

_MODIFIERS = {"Ctrl": pygame.KMOD_LCTRL, "Shift": pygame.KMOD_LSHIFT}
_KEYS = {"Enter": "return", "Esc": "escape", "PageUp": "page up", "PageDown": "page down"}


class Driver:
    """A real window, with methods that act on it by the names of its controls."""

    def __init__(self, size=(1440, 900), seed=1, newcomer=False):
        self.app = Window(WINDOW_GAMES, seed, size)
        if not newcomer:
            everything = tuple(game.key for game in WINDOW_GAMES)
            self.app.settings = msgspec.structs.replace(self.app.settings, introduced=everything)
        self.ui = self.app.ui
        self.posted = 0
        self._batching = False
        pygame.event.clear()
        self.app.frame(0)

    @property
    def scene(self):
        return self.app.scene

    @property
    def opening(self):
        """Whether a dialog is waiting for a file to be read or written."""
        return any(isinstance(dialog, ReadingDialog) for dialog in self.app.dialogs[-1:])

    def post(self, kind, **attributes):
        """Post an event, run a frame, and wait for any file that this opens."""
        pygame.event.post(pygame.Event(kind, **attributes))
        self.posted += 1
        if not self._batching:
            self.app.frame(0)
            # Whether a file opens at once or behind a dialog depends on how busy the machine is.
            self.until(lambda: not self.opening, step=0)

    @contextmanager
    def in_one_frame(self):
        """Hold the block's events for the next frame, as when they come faster than frames."""
        self._batching = True
        yield
        self._batching = False

    def names(self):
        """Return the names of the controls on screen."""
        return [control.name for control in self.ui.controls]

    def control(self, name):
        control = self.ui.find(name)
        assert control, f"no control {name!r} among {self.names()}"
        return control

    def _pixels(self, target):
        point = self.control(target).box.centre if isinstance(target, str) else target
        return tuple(round(n * self.ui.canvas.scale) for n in point)

    def hover(self, target):
        """Move the mouse to a target, which is a control's name or a point."""
        self.post(pygame.MOUSEMOTION, pos=self._pixels(target), rel=(0, 0), buttons=(0, 0, 0))

    def click(self, target, button=1):
        self.drag(target, button=button)

    def drag(self, *targets, button=1):
        """Press the mouse at the first target, move through the rest, and let go at the last."""
        points = [self._pixels(target) for target in targets]
        self.hover(targets[0])
        self.post(pygame.MOUSEBUTTONDOWN, pos=points[0], button=button)
        for point in points[1:]:
            self.post(pygame.MOUSEMOTION, pos=point, rel=(0, 0), buttons=(1, 0, 0))
        self.post(pygame.MOUSEBUTTONUP, pos=points[-1], button=button)

    def wheel(self, target, notches):
        self.hover(target)
        self.post(pygame.MOUSEWHEEL, x=0, y=notches)

    def press(self, *keys):
        """Press and release each key, given by a name such as "Ctrl+Z"."""
        for key in keys:
            *held, name = key.split("+") if len(key) > 1 else [key]
            code = (
                ord(name.lower()) if len(name) == 1 else pygame.key.key_code(_KEYS.get(name, name))
            )
            mod = sum(_MODIFIERS[each] for each in held)
            typed = name if len(name) == 1 else ""
            focused = self.ui.find(self.ui.focus)
            in_field = focused and focused.typed  # a field gets its text from `type`
            self.post(pygame.KEYDOWN, key=code, mod=mod, unicode=typed)
            if typed and not mod and not in_field:  # as a real keyboard does
                self.post(pygame.TEXTINPUT, text=typed.lower())
            self.post(pygame.KEYUP, key=code, mod=mod)

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))

    def resize(self, size):
        self.app.window.size = size
        self.post(pygame.WINDOWSIZECHANGED, x=size[0], y=size[1])

    def wait(self, seconds):
        """Run one frame in which so many seconds pass on the app's own clock."""
        self.app.frame(seconds)

    def until(self, condition, step=0.5, timeout=90):
        """Run frames of `step` seconds until the condition holds."""
        deadline = time.monotonic() + timeout
        while not condition():
            assert time.monotonic() < deadline, "waited too long"
            self._await_worker()
            self.app.frame(step)

    def _await_worker(self):
        """Wait briefly for the worker to report, since drawing would only take its core."""
        worker = self.app.worker
        for _ in range(50):
            time.sleep(0.002)
            if not (worker.busy and worker.ensure_process().inbox.empty()):
                break

    def settle(self):
        """Wait for pictures and jobs, while the app's clock stands still."""
        self.wait(3)  # for any animation to end
        backdrop._painter.submit(lambda: None).result()  # cheaper than drawing frames meanwhile
        self.until(lambda: not self.app.worker.busy and not self.app.frame(0), step=0)

    def screen(self):
        return self.app.window.get_surface()

    def stale_pixels(self):
        """Count the bytes on screen that differ from a full repaint of the last frame."""
        fresh = self.screen().copy()
        for area, clip, painter, details in self.app._repainter._shown:
            fresh.set_clip(clip)
            painter(fresh, area, *details)
        painted, shown = (np.asarray(each.get_view("0")) for each in (fresh, self.screen()))
        differ = np.flatnonzero(painted != shown)
        differ = differ[differ % 4 < 3]  # the fourth byte is unused
        # pygame shades a long smooth line up to 5 levels differently when it is clipped.
        return np.count_nonzero(abs(painted[differ].astype(int) - shown[differ]) > 6)

    def close(self):
        self.app.close()
