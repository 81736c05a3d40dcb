"""Zooming and panning over a board."""

from functools import lru_cache

from game.ui.layout import Box, Drag, Point

_WHEEL_ZOOM = 1.2


class Camera:
    """Chooses which part of `world` is shown in `box`. At zoom 1 the whole world just fits."""

    def __init__(self, world: Box, most_zoom: float) -> None:
        self.world = world
        self.most_zoom = most_zoom
        self.box = world
        self.zoom = 1.0
        self._centre = world.centre

    @property
    def scale(self) -> float:
        """The units of layout for each unit of the world."""
        return self._view_and_scale[1]

    @property
    def view(self) -> Box:
        """The part of the world that the box shows."""
        return self._view_and_scale[0]

    @property
    def _view_and_scale(self) -> tuple[Box, float]:
        return _compute_view_and_scale(self.world, self.box, self.zoom, self._centre)

    def to_screen(self, point: Point) -> Point:
        view, scale = self._view_and_scale
        return self.box.x + (point[0] - view.x) * scale, self.box.y + (point[1] - view.y) * scale

    def to_world(self, point: Point) -> Point:
        view, scale = self._view_and_scale
        return view.x + (point[0] - self.box.x) / scale, view.y + (point[1] - self.box.y) / scale

    def zoom_by(self, factor: float, about: Point | None = None) -> None:
        """Multiply the zoom by a factor, keeping what is under the point `about` in place."""
        about = about or self.box.centre
        spot = self.to_world(about)
        self.zoom = max(1.0, min(self.most_zoom, self.zoom * factor))
        moved = self.to_screen(spot)
        self.pan(about[0] - moved[0], about[1] - moved[1])

    def wheel(self, notches: float, about: Point) -> None:
        """Zoom by some notches of the mouse wheel, about a point of the screen."""
        self.zoom_by(_WHEEL_ZOOM ** max(-20, min(20, notches)), about)

    def pan(self, x: float, y: float) -> None:
        """Slide the board by a distance on the screen."""
        centre = self.view.centre
        self._centre = centre[0] - x / self.scale, centre[1] - y / self.scale

    def drag(self, drag: Drag) -> None:
        self.pan(drag.now[0] - drag.previous[0], drag.now[1] - drag.previous[1])

    def reveal(self, spot: Point) -> None:
        """Centre the view on a point of the world, if that is near the edge or out of sight."""
        view = self.view
        if not view.inset(view.w / 10, view.h / 10).contains(spot):
            self._centre = spot

    def cover(self, box: Box) -> None:
        """Zoom just far enough for the world to fill the box."""
        ratios = box.w / self.world.w, box.h / self.world.h
        self.box = box
        self.zoom = max(ratios) / min(ratios)

    def fit(self) -> None:
        """Zoom out to show the whole world."""
        self.zoom = 1.0
        self._centre = self.world.centre


@lru_cache(maxsize=16)
def _compute_view_and_scale(world: Box, box: Box, zoom: float, centre: Point) -> tuple[Box, float]:
    scale = zoom * min(box.w / world.w, box.h / world.h)
    whole = world.centred(box.w / scale * zoom, box.h / scale * zoom)
    return Box.around(centre, box.w / scale, box.h / scale).kept_inside(whole), scale
