"""Saving the board as a PNG, or a search's playback as an animated GIF.

The scene draws itself off screen, a frame at a time, so the window stays alive.
"""

import io
import zlib
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Any, NamedTuple

import pygame

from game.shell.controller import Controller
from game.shell.dialogs.files import save_file
from game.shell.dialogs.picker import GIF, PNG, FilePicker, dated_name
from game.shell.dialogs.waiting import ProgressDialog
from game.shell.playback import Playback
from game.shell.scene import App, Scene
from game.shell.views.playback_bar import BAR
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.jobs import Work

BoxOf = Callable[[Ui], Box]
MAX_FRAMES = 72
_PNG_SCALE = 2  # pixels for each unit of layout: sharp on a projector
_GIF_SECONDS = 7.0  # the length of an animation, if it has frames enough
_SLOWEST_FRAME = 0.5  # seconds
_LAST_FRAME = 2.5  # seconds for which the result stays


def ask_for_picture(app: App, scene: Scene, controller: Controller[Any], box_of: BoxOf) -> None:
    """Ask for a file name, and save a PNG or GIF of the part of the scene in `box_of`."""
    playback = controller.playback
    title = "Save a picture"
    kinds = {PNG: "The board"}
    if playback.length:
        kinds[GIF] = "The search, animated"
    else:
        title += " (watch a search first, for a GIF)"

    def record(path: Path) -> None:
        app.show_dialog(PictureRecorder(scene, playback, box_of, path))

    app.show_dialog(FilePicker(app, title, record, dated_name(controller.match.game, PNG), kinds))


class PictureRecorder(ProgressDialog):
    """The dialog that draws a picture's frames off screen, one an update, and saves them."""

    hides_scene = True  # otherwise the board would be painted at two sizes in turn

    def __init__(self, scene: Scene, playback: Playback, box_of: BoxOf, path: Path) -> None:
        super().__init__(scene.app)
        self._scene = scene
        self._playback = playback
        self._box_of = box_of
        self._path = path
        self._animated = path.suffix.lower() == GIF
        self._sheet = Ui()
        self._sheet.reduced_motion = self._sheet.hide_buttons = True
        self._draw_off_screen(self.app.ui.canvas.scale)
        self._window = self._sheet.canvas.surface
        self._frames: list[Future[_Frame]] = []
        self._encoding: Future[bytes] | None = None
        self._resume = playback.step
        self._playing = playback.playing
        length = playback.length
        count = min(MAX_FRAMES, length + 1) if self._animated else 0
        steps = [round(length * n / max(1, count - 1)) for n in range(count)]
        self._steps = steps or [self._resume]

    def update(self, seconds: float) -> None:
        self.app.ui.animate()
        if self._encoding:
            if self._encoding.done():
                self.close()
                save_file(self.app, self._encoding.result, self._path)
            return
        if self._frames and not self._frames[-1].done():
            return  # or the frames that wait to be packed could fill the memory
        self._playback.seek(self._steps[len(self._frames)])
        self._scene.update(0)
        self._draw_off_screen(1 if self._animated else _PNG_SCALE)
        if not self._sheet.painting:
            self._frames.append(self.app.disk.thread.submit(_Frame.of, self._cut_out()))
        if len(self._frames) == len(self._steps):
            encode = _gif if self._animated else _png
            frames = self._frames  # the one thread packs them all before it comes to this
            self._encoding = self.app.disk.thread.submit(
                lambda: encode([frame.result() for frame in frames])
            )

    def draw(self, ui: Ui) -> None:
        ui.canvas.put(self._window)
        work = Work("Drawing", len(self._frames) / len(self._steps))
        self.draw_work(ui, f"Saving {self._path.name}", Work("Packing") if self._encoding else work)

    def close(self) -> None:
        self._playback.seek(self._resume)
        self._playback.playing = self._playing
        super().close()

    def _draw_off_screen(self, scale: float) -> None:
        """Draw the whole scene on a new surface off screen."""
        box = self.app.ui.canvas.box
        surface = pygame.Surface((round(box.w * scale), round(box.h * scale)), 0, 32)
        surface.fill(theme.WINDOW)
        self._sheet.begin(Canvas(surface, scale))
        self._scene.draw(self._sheet)

    def _cut_out(self) -> pygame.Surface:
        """Return the board from the scene just drawn, and for a GIF the playback bar too."""
        canvas = self._sheet.canvas
        bar = self._sheet.find(BAR)
        boxes = [self._box_of(self._sheet)]
        if bar and self._animated:
            boxes.append(bar.box)
        areas = [canvas.pixels(box).clip(canvas.surface.get_rect()) for box in boxes]
        height = sum(area.h for area in areas) + theme.GUTTER * (len(areas) - 1)
        picture = pygame.Surface((max(area.w for area in areas), height), 0, 32)
        y = 0
        picture.fill(theme.WINDOW)
        for area in areas:
            picture.blit(canvas.surface, ((picture.width - area.w) // 2, y), area)
            y += area.h + theme.GUTTER
        return picture


def image_of(frame: pygame.Surface) -> Any:
    """Return a surface as a Pillow image."""
    from PIL import Image

    return Image.frombytes("RGB", frame.size, pygame.image.tobytes(frame, "RGB"))


class _Frame(NamedTuple):
    """A picture that is kept compressed, since an animation's frames would otherwise be large."""

    size: tuple[int, int]
    pixels: bytes

    @classmethod
    def of(cls, surface: pygame.Surface) -> "_Frame":
        return cls(surface.size, zlib.compress(pygame.image.tobytes(surface, "RGB"), 1))

    def image(self) -> Any:
        """Return the picture as a Pillow image."""
        from PIL import Image

        return Image.frombytes("RGB", self.size, zlib.decompress(self.pixels))


def _png(frames: Sequence[_Frame]) -> bytes:
    file = io.BytesIO()
    frames[0].image().save(file, "PNG")
    return file.getvalue()


def _gif(frames: Sequence[_Frame]) -> bytes:
    """Encode frames as an animated GIF.

    They share one palette, so that only what changes is stored, and nothing flickers.
    """
    from PIL import Image

    (width, height) = frames[-1].size
    samples = (frames[0], frames[len(frames) // 2], frames[-1])
    strip = Image.new("RGB", (width, height * len(samples)))
    for index, frame in enumerate(samples):
        strip.paste(frame.image(), (0, index * height))
    common = strip.quantize(130, Image.Quantize.MEDIANCUT)  # for smooth grounds
    vivid = strip.quantize(125, Image.Quantize.MAXCOVERAGE)  # for small, bright marks
    palette = Image.new("P", (1, 1))
    palette.putpalette([*(common.getpalette() or ()), *(vivid.getpalette() or ())][: 3 * 255])
    images = (f.image().quantize(palette=palette, dither=Image.Dither.NONE) for f in frames)
    seconds = [min(_SLOWEST_FRAME, _GIF_SECONDS / len(frames))] * (len(frames) - 1) + [_LAST_FRAME]
    file = io.BytesIO()
    durations = [round(1000 * each) for each in seconds]
    next(images).save(file, "GIF", save_all=True, append_images=images, duration=durations, loop=0)
    return file.getvalue()
