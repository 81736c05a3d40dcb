"""Zoom and pan over a board."""

from functools import lru_cache, partial

from game.ui import theme
from game.ui.controls import Drag, Ui
from game.ui.layout import Box, Point
from game.ui.widgets import Look, button

_WHEEL_ZOOM, _BUTTON_ZOOM = 1.2, 1.5
_KEY_PAN = 80
_PANS = {"Shift+Left": (1, 0), "Shift+Right": (-1, 0), "Shift+Up": (0, 1), "Shift+Down": (0, -1)}


class Camera:
    """Shows part of `world` in `box`. At zoom 1 the whole world just fits."""

    def __init__(self, world: Box, most_zoom: float) -> None:
        self.world, self.most_zoom = world, most_zoom
        self.box = world
        self.zoom = 1.0
        self._centre = world.centre

    @property
    def scale(self) -> float:
        """Layout units for each unit of the world."""
        return self._sight[1]

    @property
    def view(self) -> Box:
        """The part of the world that the box shows."""
        return self._sight[0]

    @property
    def _sight(self) -> tuple[Box, float]:
        return _view_and_scale(self.world, self.box, self.zoom, self._centre)

    def to_screen(self, point: Point) -> Point:
        view, scale = self._sight
        return self.box.x + (point[0] - view.x) * scale, self.box.y + (point[1] - view.y) * scale

    def to_world(self, point: Point) -> Point:
        view, scale = self._sight
        return view.x + (point[0] - self.box.x) / scale, view.y + (point[1] - self.box.y) / scale

    def zoom_by(self, factor: float, about: Point | None = None) -> None:
        """Zoom, keeping the same spot under the screen point `about`."""
        about = about or self.box.centre
        spot = self.to_world(about)
        self.zoom = max(1.0, min(self.most_zoom, self.zoom * factor))
        moved = self.to_screen(spot)
        self.pan(about[0] - moved[0], about[1] - moved[1])

    def wheel(self, notches: float, about: Point) -> None:
        self.zoom_by(_WHEEL_ZOOM ** max(-20, min(20, notches)), about)

    def pan(self, x: float, y: float) -> None:
        centre = self.view.centre
        self._centre = centre[0] - x / self.scale, centre[1] - y / self.scale

    def drag(self, drag: Drag) -> None:
        self.pan(drag.now[0] - drag.previous[0], drag.now[1] - drag.previous[1])

    def reveal(self, spot: Point) -> None:
        """Centre on a spot of the world if it is near the edge or out of sight."""
        view = self.view
        if not view.inset(view.w / 10, view.h / 10).contains(spot):
            self._centre = spot

    def cover(self, box: Box) -> None:
        """Zoom just far enough for the world to fill the box."""
        ratios = box.w / self.world.w, box.h / self.world.h
        self.box, self.zoom = box, max(ratios) / min(ratios)

    def fit(self) -> None:
        self.zoom, self._centre = 1.0, self.world.centre


@lru_cache(maxsize=16)
def _view_and_scale(world: Box, box: Box, zoom: float, centre: Point) -> tuple[Box, float]:
    scale = zoom * min(box.w / world.w, box.h / world.h)
    whole = world.centred(box.w / scale * zoom, box.h / scale * zoom)
    return Box.around(centre, box.w / scale, box.h / scale).kept_inside(whole), scale


def zoom_buttons(ui: Ui, camera: Camera, corner: Point) -> None:
    """Three buttons in a column that ends at `corner`, and the keys that zoom and pan."""
    if ui.bare:
        return
    box = Box(corner[0] - 32, corner[1] - 88, 32, 88)
    ui.cover("Zoom", box)
    ui.canvas.rect(box, theme.PANEL, theme.RADIUS + 2)
    whole = "The whole board is in view" if camera.zoom == 1 else None
    closest = "This is as close as it goes" if camera.zoom == camera.most_zoom else None
    buttons = [
        ("plus", "Zoom in", "+", lambda: camera.zoom_by(_BUTTON_ZOOM), closest),
        ("minus", "Zoom out", "-", lambda: camera.zoom_by(1 / _BUTTON_ZOOM), whole),
        ("scan", "Show the whole board", "0", camera.fit, whole),
    ]
    for cell, (icon, tip, key, action, why) in zip(box.inset(2).rows(3), buttons, strict=True):
        button(ui, cell, "", action, icon=icon, look=Look.QUIET, key=key, tip=tip, disabled=why)
    for key, (x, y) in _PANS.items():
        ui.shortcut(key, partial(camera.pan, x * _KEY_PAN, y * _KEY_PAN))
