"""The window and its loop: events in, one scene and its dialogs out."""

import gc
import random
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
import pygame

from game.crashes import describe, log_error
from game.folders import player_folder, use_player
from game.players.people import People, Person
from game.shell.dialogs.dialog import Message
from game.shell.dialogs.files import open_file
from game.shell.dialogs.introduction import Introduction
from game.shell.match import AnyMatch
from game.shell.scene import App, Game, Scene
from game.shell.sounds import Sound
from game.shell.speaker import Speaker
from game.shell.storage.autosave import Autosaves, Slot
from game.shell.storage.disk import Disk
from game.shell.storage.settings import introduction_key, load_settings, store_changes
from game.shell.window.display import density, interface_scale, open_window, start_display
from game.shell.window.input_method import InputMethod
from game.shell.window.match_scene import MatchScene
from game.shell.window.menu import LOGO_VIEW, Menu, logo
from game.shell.window.repainting import Repainter
from game.shell.worker import Worker
from game.ui import shapes, theme
from game.ui.backdrop import window_is_drawing
from game.ui.canvas import Canvas
from game.ui.controls import Action, Ui
from game.ui.layout import Box
from solvers.wording import sentence

FRAME_RATE = 60
_LONGEST_STEP = 0.1  # seconds; after a stall, animations go on from where they were
_NOTICE_SECONDS = 4.0
_MAX_FAULTS = 3  # within two seconds, after which the window gives up
# Events that may change which controls there are.
_ACTING_EVENTS = (pygame.KEYDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL, pygame.DROPFILE)
# Events after which the window's pixels may be lost.
_REPAINT_EVENTS = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.WINDOWRESTORED)


class Window(App):
    """The app: the window, its loop, and the scene and dialogs in it.

    `seed`, if given, is used for the first new game.
    """

    def __init__(
        self, games: Sequence[Game], seed: int | None = None, size: tuple[int, int] | None = None
    ) -> None:
        sys.setswitchinterval(0.001)  # a helper thread must hand the interpreter back promptly
        start_display()
        pygame.font.init()
        pygame.key.set_repeat(350, 45)
        self.window = open_window(size)
        self._input_method = InputMethod()
        self._repainter = Repainter()
        self._needs_flip = False
        self.window.set_icon(shapes.render(logo(theme.Fixed.FRONTIER), LOGO_VIEW, (64, 64)))
        self.games = games
        self.running = True
        self.ui = Ui(lambda reason: self.notify(sentence(reason)))
        self.worker = Worker(self.notify)
        self.disk = Disk()
        self.resume: Action | None = None
        self.dialogs = []
        self.notice = ""
        self._notice_until = 0.0
        self._notice_unseen = False
        self._seed = seed
        self._full_screen = self._hand = False
        self._faults: list[float] = []
        self.settings = load_settings(self.notify)
        self.people = People(self.notify)
        self._seat(self.people.or_first(self.settings.player).id)
        self.speaker = Speaker()
        theme.use(self.settings.light)
        self.scene: Scene = Menu(self)

    def run(self) -> None:
        """Start the worker and the compiler, and draw frames until the window is closed."""
        clock = pygame.Clock()
        self.guarded_frame(0)
        self.worker.ensure_process()
        if self.settings.sound:
            self.speaker.open()
        self.worker.compiler.queue(module for game in self.games for module in game.kernels)
        gc.freeze()  # otherwise a full collection would cost two frames now and then
        while self.running:
            self.guarded_frame(min(_LONGEST_STEP, clock.tick(FRAME_RATE) / 1000))

    def guarded_frame(self, seconds: float) -> None:
        """Run one frame. After an unexpected error, save the game and go on from the menu."""
        try:
            self.frame(seconds)
        except Exception as error:
            self._faults.append(time.monotonic())
            if sum(self._faults[-1] - then < 2 for then in self._faults) > _MAX_FAULTS:
                raise  # the menu fails too, so nothing can be shown
            self._recover(error)

    def _recover(self, error: Exception) -> None:
        """Log an unexpected error, save the match, and show the menu with a message."""
        words = [describe(error), log_error(error)]
        offer = None
        with suppress(Exception):
            self.scene.leave()
        scene = self.scene
        if isinstance(scene, MatchScene) and scene.has_work:
            with suppress(Exception):
                scene.autosave()
                self.autosaves.flush()
                offer = ("Save it…", scene.ask_to_save) if self.autosaves.failing else None
                words.insert(1, "Autosave has failed too." if offer else "Your game was saved.")
        self._show(partial(Menu, self))
        self.show_dialog(Message(self, "Something went wrong", "\n\n".join(words), offer))

    def frame(self, seconds: float) -> bool:
        """Handle events, let time pass, and draw if anything changed. Return whether it drew."""
        ui = self.ui
        outdated = False
        for event in pygame.event.get():
            if outdated:  # the next event must meet the controls that the last one brought about
                self._draw()
            self._handle(event)
            outdated = event.type in _ACTING_EVENTS
        ui.tick(seconds)
        if self.worker.poll():
            ui.animate()
        if problem := self.autosaves.take_problem():
            self.notify(problem)
        (self.dialogs[-1] if self.dialogs else self.scene).update(seconds)
        if self.notice and ui.now > self._notice_until:
            self.notify("")
        if not ui.stale:
            return False
        with window_is_drawing:
            self._draw()
            if self._needs_flip:
                self.window.flip()
            self._needs_flip = False
        return True

    def close(self) -> None:
        self.worker.close()
        self.autosaves.close()
        self.speaker.close()
        self.disk.thread.shutdown(wait=False, cancel_futures=True)
        self.window.destroy()

    def next_seed(self) -> int:
        seed = self._seed
        self._seed = None
        return random.randrange(1_000_000) if seed is None else seed

    def change_settings(self, **changes: Any) -> None:
        self.settings = msgspec.structs.replace(self.settings, **changes)
        store_changes(changes, self.notify)
        theme.use(self.settings.light)
        self.ui.animate()

    def sound(self, sound: Sound) -> None:
        if self.settings.sound:
            self.speaker.play(sound, self.ui.now, self.settings.volume)

    def _toggle_sound(self) -> None:
        self.notify("Sound is off" if self.settings.sound else "Sound is on")
        self.change_settings(sound=not self.settings.sound)

    # People

    @property
    def person(self) -> Person:
        return self.people.get(self._person_id) or Person(self._person_id, 1)

    def switch_person(self, id: str, then: Action) -> None:
        def switch() -> None:
            self.autosaves.close()
            self._seat(id)
            self.disk.last_folder = None
            self.change_settings(player=id)
            then()

        self.leave(switch)

    def _seat(self, id: str) -> None:
        """Make the person with this id the one whose files are read and written."""
        self._person_id = id
        use_player(id)
        self.autosaves = Autosaves(player_folder() / "autosaves")

    # Scenes and dialogs

    def leave(self, go: Callable[[], object]) -> None:
        """Leave the scene by calling `go`, but ask first if that would lose an unsaved game."""
        self.scene.leave()
        self.autosaves.flush()
        if self.autosaves.failing and isinstance(self.scene, MatchScene) and self.scene.has_work:
            self.dialogs.clear()  # one click on the close button may come as two events
            words = "Autosave has failed. Cancel, then use Save to keep this game somewhere else."
            self.show_dialog(Message(self, "This game is not saved", words, ("Discard it", go)))
        else:
            go()

    def show_menu(self) -> None:
        self.leave(partial(self._show, partial(Menu, self)))

    def start(self, game: Game, **options: Any) -> None:
        self.leave(partial(self._show, partial(game.screens.start, self, game, **options), game))

    def play(self, game: Game, match: AnyMatch, slot: Slot | None = None) -> None:
        def make() -> Scene:
            scene = game.screens.scene(self, game, match)
            if isinstance(scene, MatchScene):
                scene.slot = slot or scene.slot
                # Neither an untouched game nor a look at an old one may displace one in progress.
                if match.length and not (scene.slot.path and scene.over):
                    scene.autosave()
                else:
                    scene.slot.moves = [node.written for node in match.line[1:]]
            return scene

        self.leave(partial(self._show, make, game))

    def show_dialog(self, dialog: Scene) -> None:
        self.dialogs.append(dialog)
        self.ui.focus = None
        self.ui.animate()

    def close_dialog(self, dialog: Scene) -> None:
        self.dialogs.remove(dialog)
        self.ui.focus = None

    def notify(self, words: str) -> None:
        """Show a passing notice. If the last has not been on screen yet, both are shown."""
        if self._notice_unseen and words not in self.notice:
            words = f"{self.notice}\n{words}"
        elif self._notice_unseen:
            words = self.notice
        self.notice = words
        self._notice_unseen = bool(words)
        self._notice_until = self.ui.now + _NOTICE_SECONDS + len(words) / 40
        self.ui.animate()

    def withdraw(self, words: str) -> None:
        if self.notice == words:
            self._notice_unseen = False
            self.notify("")

    def _show(self, make: Callable[[], Scene], game: Game | None = None) -> None:
        """Cancel all jobs and replace the scene, introducing `game` if it is new to the person."""
        self.worker.cancel_all()
        scene = make()
        resume = self.scene.resume if isinstance(self.scene, MatchScene) else None
        is_detour = scene.is_detour and game is not None
        can_go_back = is_detour or not isinstance(scene, MatchScene | Menu)
        self.resume = resume if can_go_back else None
        self.scene = scene
        self.dialogs = []
        self.notify("")  # an old notice goes with its scene, unless nobody has seen it yet
        self.ui.reset()
        self.ui.block()  # the old scene's controls must not outlive it
        scene.shown()
        seen = game and introduction_key(game.key, self.person.id) in self.settings.introduced
        if game and game.screens.introduction and not seen:
            self.show_dialog(Introduction(self, game))

    def _handle(self, event: pygame.Event) -> None:
        """Act on the window's own events, and pass every event on to the controls."""
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.leave(partial(setattr, self, "running", False))
        elif event.type in _REPAINT_EVENTS:
            self._repainter.forget()
        elif event.type == pygame.DROPFILE:
            open_file(self, Path(event.file))
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_F11:
            self._full_screen = not self._full_screen
            with suppress(pygame.error):  # not every video driver can
                if self._full_screen:
                    self.window.set_fullscreen(desktop=True)
                else:
                    self.window.set_windowed()
        self._input_method.handle(event, self.ui)
        self.ui.handle(event)

    def _draw(self) -> None:
        """Draw the scene, its dialogs and any notice, without showing the result yet."""
        ui = self.ui
        surface = self.window.get_surface()
        ui.pixel_ratio = surface.width / self.window.size[0]
        scale = interface_scale(surface.size, self.settings.scale, density(ui.pixel_ratio))
        ui.begin(canvas := self._repainter.begin(surface, scale))
        ui.reduced_motion = self.settings.reduced_motion
        ui.shortcut("M", self._toggle_sound)
        canvas.fill(canvas.box, theme.WINDOW)
        layers = [self.scene, *self.dialogs]
        lowest = max((n for n, layer in enumerate(layers) if layer.hides_scene), default=0)
        for layer in layers[lowest:]:
            layer.draw(ui)
        if self.notice:
            _draw_notice(ui.canvas, self.notice, max(theme.TOP_BAR, self.scene.notice_top))
            self._notice_unseen = False
        ui.end()
        self._needs_flip |= self._repainter.end()
        self._input_method.follow(ui)
        if (hand := bool(ui.hovered and ui.hovered.hand)) != self._hand:
            self._hand = hand
            with suppress(pygame.error):  # not every video driver has a pointer
                pointer = pygame.SYSTEM_CURSOR_HAND if hand else pygame.SYSTEM_CURSOR_ARROW
                pygame.mouse.set_cursor(pointer)


def _draw_notice(canvas: Canvas, words: str, top: float) -> None:
    width = min(640, max(canvas.width_of(line, theme.CONTROL) for line in words.split("\n")) + 2)
    height = canvas.height_of(words, theme.CONTROL, width)
    box = Box((canvas.box.w - width) / 2 - 16, top + 12, width + 32, height + 20)
    canvas.rect(box, theme.WINDOW, 10, theme.BEST)
    canvas.paragraph(words, box.inset(16, 10), theme.CONTROL, theme.TEXT, "centre")
