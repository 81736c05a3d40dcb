"""Stands in for the window, so that a controller can be tested without pixels."""

import time

from game.shell.storage import saves
from game.shell.storage.settings import Settings
from game.shell.worker import Worker


class Host:
    """Records what a controller asks of the window, and gives it a real worker."""

    def __init__(self):
        self.notices = []
        self.sounds = []
        self.questions = []
        self.matches = []
        self.worker = Worker(self.notify)
        self.settings = Settings()
        self.asking = False
        self.controller = self.saved = self.clipboard = None

    def control(self, controller_type, match):
        """Make and return a controller for a match, cancelling the last one's jobs."""
        self.worker.cancel_all()
        self.controller = controller_type(self, match)
        return self.controller

    def until(self, condition, step=0.5, timeout=90):
        """Poll the worker and update the controller until the condition holds."""
        deadline = time.monotonic() + timeout
        while not condition():
            assert time.monotonic() < deadline, "waited too long"
            time.sleep(0.005)
            self.worker.poll()
            if self.controller:
                self.controller.update(step)

    def notify(self, words):
        self.notices.append(words)

    def withdraw(self, words):
        pass

    def sound(self, sound):
        self.sounds.append(sound)

    def copy(self, text, done):
        self.clipboard = text

    def redraw(self):
        pass

    def autosave(self):
        self.saved = saves.snapshot(self.controller.match)

    def open(self, match):
        self.matches.append(match)

    def ask(self, question):
        self.questions.append(question)
