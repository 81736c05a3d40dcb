"""Where an own map's cities lie: as x to the east and y to the north, or as on the globe."""

import math
from statistics import fmean

from solvers.errors import BadInput, quoted
from solvers.ttr.formats.sheets import Row
from solvers.ttr.rules.board import Board, City, Place

_LIMITS = {"x": 1e9, "y": 1e9, "longitude": 360, "latitude": 90}


class Coordinates:
    """They are gathered row by row. A city needs them in only one of its rows."""

    def __init__(self) -> None:
        self._found: dict[City, dict[str, float]] = {}

    def read(self, city: City, row: Row, suffix: str = "") -> None:
        for axis, limit in _LIMITS.items():
            if text := row.get(axis + suffix):
                number = _number(text, axis, limit)
                earlier = self._found.setdefault(city, {}).setdefault(axis, number)
                if earlier != number:
                    raise BadInput(f"the {axis} of {city} is {text} here, but {earlier:g} above")

    def places(self, board: Board) -> tuple[Place, ...]:
        """For all the cities, or for none."""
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


def _number(text: str, axis: str, limit: float) -> float:
    try:
        number = float(text.replace(",", ".").replace("−", "-").removesuffix("°"))
    except ValueError:
        number = math.nan
    if not abs(number) <= limit:
        within = f"from -{limit:,.0f} to {limit:,.0f}"
        raise BadInput(f"the {axis} must be a number {within}, not {quoted(text)}")
    return number
