"""The end of a walk in the dark: the player's trail beside the Stack's, Queue's and Heap's."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame

from game.maze.controller import MazeController
from game.maze.match import State
from game.maze.views.raster import SOLID_WALL, ground
from game.maze.wording import SEARCHERS, format_cost
from game.ui import theme, widgets
from game.ui.canvas import Canvas
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.maze import Maze
from solvers.maze.grid import Cell, cost_of
from solvers.maze.shots.solver import cells_of
from solvers.maze.watch import WatchedSearch


class Exploration(NamedTuple):
    """How the player or one searcher found the flag."""

    name: str
    about: str
    visited: frozenset[Cell]
    share: float  # of the cells that can be entered
    path: tuple[Cell, ...]
    cost: float


def explorations(game: MazeController) -> tuple[Exploration, ...]:
    """Return the player's exploration and each racer's, or none until the searches have run."""
    searches = game.jobs.comparison.answer
    return _explorations(game.match.state, tuple(searches)) if searches else ()


def lesson(compared: tuple[Exploration, ...]) -> str:
    """Return a few sentences on what the comparison shows."""
    you, *racers = compared
    beaten = [each.name for each in racers if len(you.visited) < len(each.visited)]
    fewest = min(racers, key=lambda each: len(each.visited))
    if len(beaten) == len(racers):
        words = "You visited fewer cells than all three searchers."
    else:
        words = (
            f"You visited {you.share:.0%} of the cells, and the {fewest.name} {fewest.share:.0%}."
        )
    return (
        f"{words} They were in the dark too. The Stack pushes on, the Queue spreads out evenly, "
        "and only the Heap steers toward the flag, as you could."
    )


def draw_comparison(ui: Ui, box: Box, game: MazeController) -> None:
    """Draw a card for each exploration, in two rows of two."""
    compared = explorations(game)
    cards = [cell for row in box.rows(2, theme.GUTTER) for cell in row.columns(2, theme.GUTTER)]
    for each, card in zip(compared, cards, strict=True):
        canvas = ui.canvas
        widgets.panel(canvas, card)
        head, board = card.inset(14, 10).cut_top(46, 14)
        title, about = head.cut_top(26)
        canvas.text(each.name, title, theme.TITLE)
        used = canvas.text(" of the cells", title.moved(0, 2), theme.CAPTION, theme.SOFT, "right")
        canvas.text(f"{each.share:.0%}", title.cut_right(used)[1], theme.FIGURE, align="right")
        used = canvas.text(
            f"{format_cost(each.cost)} steps", about, theme.CAPTION, theme.SOFT, "right"
        )
        canvas.text(each.about, about.cut_right(used + 8)[1], theme.CAPTION, theme.SOFT)
        widgets.progress(canvas, Box(head.x, head.bottom + 3, head.w, 4), each.share)
        _draw_map(canvas, board, game.match.state.puzzle.maze, each)


def _draw_map(canvas: Canvas, box: Box, maze: Maze, exploration: Exploration) -> None:
    """Draw a maze with the cells that were visited, and the way that was taken to the flag."""
    scale = min(box.w / maze.width, box.h / maze.height)
    box = box.centred(maze.width * scale, maze.height * scale)
    area = canvas.pixels(box)
    colours = SOLID_WALL, ground(), theme.mix(theme.VISITED_EARLY, theme.VISITED_LATE, 0.6)
    canvas.put(_picture(maze, exploration.visited, area.size, colours), area.topleft)
    points = [(box.x + (x + 0.5) * scale, box.y + (y + 0.5) * scale) for x, y in exploration.path]
    canvas.stroke(points, theme.TEXT, max(2, scale / 6))
    canvas.circle(points[0], max(3, scale / 3), theme.TEXT)
    canvas.circle(points[-1], 10, theme.GOOD)
    canvas.icon("flag", points[-1], theme.PANEL, 13)


@lru_cache(maxsize=4)
def _picture(
    maze: Maze, visited: frozenset[Cell], size: tuple[int, int], colours: tuple[theme.Colour, ...]
) -> pygame.Surface:
    """Return a picture of a maze in three colours: for walls, open cells and visited ones."""
    cells = (maze.costs() > 0).astype(np.uint8)
    for x, y in visited:
        cells[y, x] = 2
    picture = pygame.image.frombytes(cells.tobytes(), (maze.width, maze.height), "P")
    picture.set_palette(list(map(pygame.Color, colours)))
    return pygame.transform.scale(picture, size)


@lru_cache(maxsize=1)
def _explorations(state: State, searches: tuple[WatchedSearch, ...]) -> tuple[Exploration, ...]:
    def explored(
        name: str, about: str, cells: list[Cell], path: list[Cell], cost: float
    ) -> Exploration:
        visited = frozenset(cells)
        return Exploration(
            name, about, visited, len(visited) / searches[0].cells, tuple(path), cost
        )

    trail = state.trail.cells()
    found = [explored("You", "On foot, with a lantern", trail, trail, cost_of(state.trail.units))]
    for search in searches:
        name, about = search.algorithm.title(), SEARCHERS[search.algorithm].method
        cells = list(map(search.cell_at, range(len(search))))
        found.append(
            explored(name, about, cells, cells_of(search.solution), search.solution.cost or 0)
        )
    return tuple(found)
