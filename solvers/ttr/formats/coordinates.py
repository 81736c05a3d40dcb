"""Reading where an own map's cities lie: as x and y, or as longitude and latitude."""

import math
from statistics import fmean

from solvers.errors import BadInput, quoted
from solvers.ttr.formats.sheets import Row
from solvers.ttr.rules.board import Board, City, Place

_LIMITS = {"x": 1e9, "y": 1e9, "longitude": 360, "latitude": 90}


class Coordinates:
    """Collects the cities' coordinates row by row. A city needs them in only one of its rows."""

    def __init__(self) -> None:
        self._found: dict[City, dict[str, float]] = {}

    def read(self, city: City, row: Row, suffix: str = "") -> None:
        """Record any coordinates that a row gives for a city, in the columns with this suffix.

        Raises `BadInput` if they contradict an earlier row.
        """
        for axis, limit in _LIMITS.items():
            if text := row.get(axis + suffix):
                number = _parse_coordinate(text, axis, limit)
                earlier = self._found.setdefault(city, {}).setdefault(axis, number)
                if earlier != number:
                    raise BadInput(f"the {axis} of {city} is {text} here, but {earlier:g} above")

    def places(self, board: Board) -> tuple[Place, ...]:
        """Return every city's place on a flat map, or nothing if no coordinates were given.

        Raises `BadInput` if only some cities have them.
        """
        if not self._found:
            return ()
        flat = any("x" in found for found in self._found.values())
        axes = ("x", "y") if flat else ("longitude", "latitude")
        for city in board.cities:
            if lacking := [axis for axis in axes if axis not in self._found.get(city, ())]:
                raise BadInput(f"{city} has no {lacking[0]}; give one for all cities, or for none")
        xs, ys = ([self._found[city][axis] for city in board.cities] for axis in axes)
        if not flat:  # an equirectangular projection, which may span the date line
            xs = min(xs, [x % 360 for x in xs], key=lambda east: max(east) - min(east))
            xs = [round(x * math.cos(math.radians(fmean(ys))), 6) for x in xs]
        return tuple(zip(board.cities, xs, ys, strict=True))


def _parse_coordinate(text: str, axis: str, limit: float) -> float:
    """Parse a coordinate, which may have a decimal comma or a degree sign. Raises `BadInput`."""
    try:
        number = float(text.replace(",", ".").replace("−", "-").removesuffix("°"))
    except ValueError:
        number = math.nan
    if not abs(number) <= limit:
        within = f"from -{limit:,.0f} to {limit:,.0f}"
        raise BadInput(f"the {axis} must be a number {within}, not {quoted(text)}")
    return number
