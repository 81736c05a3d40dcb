"""The board on screen: its cached picture, and what is drawn over that in each frame."""

import math
from collections.abc import Iterable
from functools import lru_cache, partial

from game.ttr.geometry import CITY_RADIUS, Geometry, Target, geometry
from game.ttr.match import PlayerColour
from game.ttr.views import art
from game.ttr.views.board.notes import Note, draw_note, size_of
from game.ttr.views.board.painter import Marks, paint, train
from game.ui import shapes, theme
from game.ui.backdrop import Backdrop
from game.ui.camera import Camera
from game.ui.canvas import Canvas
from game.ui.controls import Ui
from game.ui.layout import Box, Point
from solvers.graph import Snapshot
from solvers.ttr import Board, Line, Route, View
from solvers.ttr.rules.board import City

_NAME_ROOM = -40, -10  # a negative inset, which leaves room for a city's name
_CONFETTI = 26


class BoardView:
    """Draws one board under a camera, and the searches and animations on top of it."""

    def __init__(self, board: Board, camera: Camera | None = None) -> None:
        self.layout = geometry(board)
        self.camera = camera or self.layout.camera()
        self.backdrop: Backdrop[Marks] = Backdrop(partial(paint, self.layout))

    def place(self, box: Box) -> Box:
        """Fit the board into as much of the box as the map can fill, and return that part."""
        board = self.layout.box
        extent = self.layout.extent
        width, height = box.h * extent.w / board.h, box.w * extent.h / board.w
        self.camera.box = box.centred(min(box.w, int(width)), min(box.h, int(height)))
        return self.camera.box

    def draw(self, ui: Ui, marks: Marks) -> None:
        """Draw the map with these marks. A thread paints it, so it may be a few frames behind."""
        if self.backdrop.shown is None:
            ui.canvas.fill(self.camera.box, art.PARCHMENT)
        self.backdrop.draw(ui, self.camera.box, self.camera.view, marks)

    def clearest(self, boxes: tuple[Box, ...]) -> Box:
        """Return the first of the boxes that hides the fewest cities with the whole map in view."""
        return _clearest(self.layout, self.camera.box, boxes)

    def point_of(self, target: Target) -> Point:
        """Return where on the screen a city, or the middle of a route, is."""
        return self.camera.to_screen(self.layout.spot_of(target))

    def draw_search(self, canvas: Canvas, moment: Snapshot[City]) -> None:
        """Draw a badge with its distance on each city that a search has reached."""
        radius = max(9, round(11 * self.camera.scale))
        style = theme.TextStyle("Inter-Bold", round(radius * 1.08))

        def badge(city: City, cost: float, fill: str, ring: str, width: float, ink: str) -> None:
            centre = self.point_of(city)
            canvas.circle(centre, radius, fill, ring, width)
            canvas.text(str(int(cost)), Box.around(centre, 40, 20), style, ink, "centre")

        for order, (city, cost) in enumerate(moment.visited.items()):
            late = order / len(self.layout.places)
            fill = theme.mix(theme.Fixed.VISITED_EARLY, theme.Fixed.VISITED_LATE, 0.85 * late)
            badge(city, cost, fill, theme.WHITE, 1.5, theme.WHITE)
        for city, cost in moment.frontier.items():
            canvas.circle(self.point_of(city), radius + 2, "#12303A")
            badge(city, cost, "#12303A", theme.Fixed.FRONTIER, 2.4, theme.WHITE)
        if moment.current in moment.visited:
            canvas.circle(self.point_of(moment.current), radius + 7, theme.Fixed.CURRENT + "50")
            canvas.circle(self.point_of(moment.current), radius + 3, theme.Fixed.CURRENT)
            cost = moment.visited[moment.current]
            badge(moment.current, cost, theme.WHITE, theme.Fixed.CURRENT, 1, theme.INK)

    def draw_rings(self, canvas: Canvas, cities: Iterable[City], colour: theme.Colour) -> None:
        """Draw a ring around each of the cities."""
        radius = (CITY_RADIUS + 6) * self.camera.scale + 1
        for city in cities:
            canvas.circle(self.point_of(city), radius, None, theme.INK, 5)
            canvas.circle(self.point_of(city), radius - 1, None, colour, 3)

    def draw_callout(self, canvas: Canvas, note: Note) -> None:
        """Draw a note above its target at once, for one too brief to be painted into the map."""
        point = self.point_of(note.target)
        if self.camera.box.contains(point):
            box = Box.around((point[0], point[1] - 32), *size_of(canvas, note))
            draw_note(canvas, box.kept_inside(self.camera.box.inset(4)), note, point)

    def draw_confetti(self, canvas: Canvas, city: City, share: float) -> None:
        """Draw confetti that bursts from a city and falls, as `share` goes from 0 to 1."""
        (x, y) = self.point_of(city)
        inks = list(art.PLAYER_COLOURS.values())
        for index in range(_CONFETTI):
            # The golden angle and a stride through 46 lengths scatter them without any state.
            angle = 2.4 * index
            reach = (28 + index * 37 % 46) * (1 - (1 - share) ** 3)
            spot = x + reach * math.cos(angle), y + reach * math.sin(angle) + 30 * share**2
            canvas.circle(spot, round(8 * (1 - share**2)) / 2, inks[index % 4])

    def draw_path_progress(self, canvas: Canvas, path: Line, share: float) -> None:
        """Draw a gold line along the first `share` of a path."""
        points = [self.layout.places[path.cities[0]]]
        for route, city in zip(path.routes, path.cities, strict=False):
            curve = self.layout.tracks[route].whole
            points += (curve if route.a == city else curve[::-1])[1:]
        shown = [self.camera.to_screen(point) for point in points[: 1 + int(share * len(points))]]
        canvas.stroke(shown, art.GOLD_EDGE, 7)
        canvas.stroke(shown, art.GOLD, 4)
        canvas.circle(shown[-1], 8, art.GOLD, art.INK, 2)

    def draw_arriving_train(
        self, canvas: Canvas, route: Route, player_colour: PlayerColour, share: float
    ) -> None:
        """Draw a train that rolls onto its route, and is in place when `share` is 1."""
        track = self.layout.tracks[route]
        shape = train(self.layout, route, player_colour, route.length * (1 - share) ** 2)
        xs, ys = zip(*track.whole, strict=True)
        around = Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inset(-32)
        view = around.overlap(self.camera.view)
        if view.w > 1 and view.h > 1:
            scale = self.camera.scale * canvas.scale
            picture = shapes.render(shape, view, (round(view.w * scale), round(view.h * scale)))
            canvas.blit(picture, self.camera.to_screen(view.centre))


@lru_cache(maxsize=4)
def _clearest(layout: Geometry, board: Box, boxes: tuple[Box, ...]) -> Box:
    """Return the first of the boxes that hides the fewest cities of a map that fills `board`."""
    whole = Camera(layout.box, most_zoom=1)
    whole.box = board
    points = [whole.to_screen(place) for place in layout.places.values()]
    return min(boxes, key=lambda box: sum(map(box.inset(*_NAME_ROOM).contains, points)))


def searched_routes(view: View, moment: Snapshot[City]) -> frozenset[Route]:
    """Return the routes by which a search came to the cities that it has visited."""
    usable = [*view.routes, *view.open_routes, *view.owners]  # a station may lend any route
    pairs = (view.board.between(city, moment.came_from.get(city, city)) for city in moment.visited)
    return frozenset(
        min((half for half in halves if half in usable), key=usable.index)
        for halves in pairs
        if halves
    )
