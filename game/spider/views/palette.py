"""The colours of the box. A thread paints with them, so it is given them as one value."""

from typing import NamedTuple

from game.ui import theme
from game.ui.theme import Colour


class Palette(NamedTuple):
    """The colours of the box in one light. They are the same in both themes."""

    floors: tuple[Colour, Colour]  # two shades, for neighbouring plates
    seam: Colour  # between the plates, and their rivets
    wall: Colour
    wall_top: Colour
    slab: Colour  # the edge of each level's floor
    sunlit: bool  # whether light falls on the ladders

    def floor(self, shade: float | None, plate: int) -> Colour:
        """Return a chamber's colour: dry for None, or else water from early at 0 to late at 1."""
        return self.floors[plate % 2] if shade is None else theme.mix(*_WATER, shade)


_WATER = "#2F56A8", theme.Fixed.VISITED_LATE
BRIGHT = Palette(("#F4CB55", "#EFC146"), "#D3A12E", "#A85A24", "#E4975A", "#8A5D12", sunlit=True)
# The floors are dimmed so that a search, or the gold of the whole way, stands out.
DIM = Palette(("#8F7F4A", "#897945"), "#6E6033", "#5E351A", "#A8744A", "#4F3A14", sunlit=False)
