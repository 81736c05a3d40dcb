"""The colours of the maze. A thread paints with them, so it is given them as one value."""

from typing import NamedTuple

from game.ui import theme
from game.ui.theme import Colour, either


class Palette(NamedTuple):
    """The colours of the maze's pictures in one theme."""

    ground: Colour
    grout: Colour  # between the floors
    unvisited: Colour
    visited: tuple[Colour, Colour]  # early and late
    frontier: Colour
    best: Colour
    trail: tuple[Colour, Colour]  # the spider's trail and its outline
    number: Colour
    wall: Colour
    shadow: Colour
    faces: tuple[Colour, Colour]  # the exploded view's walls that face south, and east
    slab: tuple[Colour, Colour]  # the top and the rim of the slab under each level

    def floor(self, shade: float | None) -> Colour:
        """Return a chamber's colour: unvisited for None, or else from early at 0 to late at 1."""
        return self.unvisited if shade is None else theme.mix(*self.visited, shade)


def current_palette() -> Palette:
    """Return the maze's colours in the theme that is in use."""
    return Palette(
        ground=either("#141B28", theme.PANEL),
        grout=either(theme.RAISED, theme.LINE),
        unvisited=either("#485365", "#E9EDF4"),
        visited=(theme.VISITED_EARLY, either(theme.VISITED_LATE, "#638CDB")),
        frontier=theme.FRONTIER,
        best=theme.BEST,
        trail=either(("#F4F7FC", "#00000060"), (theme.TEXT, "#FFFFFF90")),
        number=either(theme.WHITE, theme.TEXT),
        wall=either("#E1E8F4", "#2A3549"),
        shadow=either("#00000045", "#00000018"),
        faces=either(("#9AA8BF", "#76849C"), ("#8795AD", "#66748C")),
        slab=either(("#1B2433", "#566379"), ("#B4BFD0", "#9AA5B6")),
    )
