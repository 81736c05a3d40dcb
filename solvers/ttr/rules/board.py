"""A board's cities, routes and tickets, and how the shipped boards are loaded."""

import csv
import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, NamedTuple

import assets
from solvers.errors import BadInput, quoted, unknown
from solvers.ttr.rules.ruleset import USA_RULES, Ruleset

City = str
Place = tuple[City, float, float]  # a city, and how far east and north it lies, in any unit
ROUTE_POINTS = {1: 1, 2: 2, 3: 4, 4: 7, 5: 10, 6: 15, 7: 18, 8: 21, 9: 27}
OWN_MAP = "own"  # the name of any board that does not ship with Frontier
MAPS = assets.ROOT / "maps"
# The accents of Latin, Greek and Cyrillic, and the optional points of Hebrew and Arabic. In other
# scripts a mark is a vowel or a tone, and makes another word.
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u064b-\u0655\u0670]")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "\u0131": "i"})


class Route(NamedTuple):
    """One track between two cities. A double route is two of these.

    `a` comes before `b` in the alphabet, and `number` is the route's index in `Board.routes`.
    """

    a: City
    b: City
    colour: str
    length: int
    number: int
    tunnel: bool = False
    ferry: int = 0  # the locomotives that must be among the cards paid

    @property
    def cities(self) -> tuple[City, City]:
        """The two cities that the route joins."""
        return self.a, self.b

    @property
    def points(self) -> int:
        """The points that claiming the route scores."""
        return ROUTE_POINTS[self.length]

    def __str__(self) -> str:
        return f"{self.a} – {self.b}"


class Ticket(NamedTuple):
    """A destination ticket: two cities in alphabetical order, and the points won or lost by it."""

    a: City
    b: City
    points: int

    @property
    def cities(self) -> tuple[City, City]:
        """The two cities that the ticket asks to be joined."""
        return self.a, self.b

    def __str__(self) -> str:
        return f"{self.a} – {self.b}"


@dataclass(frozen=True)
class Board:
    """A map, with its tickets and its rules.

    >>> usa = load_board("usa")
    >>> usa.city("st. louis"), usa.ticket("Seattle", "NYC").points
    ('Saint Louis', 22)
    >>> [route.colour for route in usa.between("Chicago", "Saint Louis")]
    ['green', 'white']
    """

    name: str
    title: str
    trains: int
    routes: tuple[Route, ...] = field(repr=False)
    tickets: tuple[Ticket, ...] = field(repr=False)
    # Other names of cities, each with the city that it means.
    spellings: Mapping[str, City] = field(default_factory=dict, repr=False, compare=False)
    stations: int = 0  # how many each player has
    long_tickets: tuple[Ticket, ...] = field(default=(), repr=False)  # dealt only at the start
    rules: Ruleset = field(default=USA_RULES, repr=False)
    # The name of the shipped map whose routes and drawing this board uses.
    geography: str = field(default="", repr=False, compare=False)
    # The cities' coordinates, if this is an own map whose files give them.
    places: tuple[Place, ...] = field(default=(), repr=False, kw_only=True)

    def __post_init__(self) -> None:
        if (
            self.long_tickets and self.rules is USA_RULES
        ):  # or a long ticket could go under the deck
            object.__setattr__(self, "rules", Ruleset(opening_returns_leave=True))

    @cached_property
    def cities(self) -> tuple[City, ...]:
        """All the cities, in alphabetical order."""
        return tuple(sorted({city for route in self.routes for city in route.cities}))

    def between(self, a: City, b: City) -> tuple[Route, ...]:
        """Return the routes that join two cities directly: none, one, or a double's halves."""
        return self._by_cities.get((min(a, b), max(a, b)), ())

    def city(self, name: str) -> City:
        """Return the city that a person means by `name`, whatever its case and accents.

        Raises `BadInput`, suggesting the nearest, if it fits no city or several.
        """
        cities = self._meant_by(name)
        if not cities:
            raise unknown("city", name, self.cities)
        if len(cities) > 1:
            choices = " or ".join(map(quoted, sorted(cities)[:4]))
            raise BadInput(f"the city {quoted(name)} could be {choices}; spell it as the map does")
        return min(cities)

    def knows(self, names: Iterable[str]) -> bool:
        """Return whether each name means exactly one city of this board, and no two the same."""
        meant = [self._meant_by(name) for name in names]
        return all(len(cities) == 1 for cities in meant) and len(set(meant)) == len(meant)

    def other_names(self, city: City) -> list[str]:
        """List the other spellings of a city."""
        return [name for name, meant in self.spellings.items() if meant == city]

    def ticket(self, a: str, b: str) -> Ticket:
        """Return the ticket between two cities, in either order. Raises `BadInput` if none is."""
        first, second = self.city(a), self.city(b)
        for ticket in self.tickets:
            if {first, second} == set(ticket.cities):
                return ticket
        raise BadInput(f"the {self.title} map has no ticket {first} – {second}")

    @cached_property
    def _by_cities(self) -> dict[tuple[City, City], tuple[Route, ...]]:
        found: dict[tuple[City, City], tuple[Route, ...]] = defaultdict(tuple)
        for route in self.routes:
            found[route.cities] += (route,)
        return dict(found)

    def _meant_by(self, name: str) -> frozenset[City]:
        """Return the cities that a name may mean, by the strictest comparison that finds any."""
        fits = (names.get(normalise(name)) for normalise, names in self._by_spelling.items())
        return next(filter(None, fits), frozenset())

    @cached_property
    def _by_spelling(self) -> dict[Callable[[str], str], dict[str, frozenset[City]]]:
        """For each way to normalise a name, strictest first, the cities under each spelling."""
        spellings = {**self.spellings, **{city: city for city in self.cities}}
        tables: dict[Callable[[str], str], dict[str, frozenset[City]]] = {}
        for normalise in (str, tidy, _caseless, fold):
            names: dict[str, frozenset[City]] = defaultdict(frozenset)
            for name, city in spellings.items():
                names[normalise(name)] |= {city}
            tables[normalise] = names
        return tables


def trains_in(routes: Iterable[Route]) -> int:
    """Return the total length of the routes, in trains."""
    return sum(route.length for route in routes)


def load_board(name: str = "usa") -> Board:
    """Return a board that ships with Frontier. Raises `BadInput` for any other name."""
    return _load(name.strip().lower())


@cache
def shipped_maps() -> tuple[str, ...]:
    """Return the names of the boards that ship with Frontier, in the order of the menu."""
    names = (about.parent.name for about in MAPS.glob("*/board.json"))
    return tuple(sorted(names, key=lambda name: _read_board_json(name)["place"]))


def _read_board_json(name: str) -> Any:
    """Return the parsed `board.json` of a shipped map."""
    return json.loads((MAPS / name / "board.json").read_text("utf-8"))


@cache
def _load(name: str) -> Board:
    if name not in shipped_maps():
        raise BadInput(f"unknown map {quoted(name)}; the maps are: {', '.join(shipped_maps())}")

    def rows(folder: str, file: str) -> list[list[str]]:
        return list(csv.reader((MAPS / folder / file).read_text("utf-8").splitlines()))[1:]

    geography = _read_board_json(name).get("board", name)
    about = _read_board_json(geography) | _read_board_json(name)
    routes = tuple(
        Route(min(a, b), max(a, b), colour, int(length), number, *_tunnel_and_ferry(*rest))
        for number, (a, b, length, colour, *rest) in enumerate(rows(geography, "routes.csv"))
    )
    is_long = {
        Ticket(min(a, b), max(a, b), int(points)): rest == ["1"]
        for a, b, points, *rest in rows(name, "tickets.csv")
    }
    spellings = {other: city for city, others in about["spellings"].items() for other in others}
    return Board(
        name,
        about["title"],
        about["trains"],
        routes,
        tuple(is_long),
        spellings,
        about.get("stations", 0),
        tuple(ticket for ticket, long in is_long.items() if long),
        Ruleset(**about.get("rules", {})),
        geography,
    )


def _tunnel_and_ferry(tunnel: str = "0", ferry: str = "0") -> tuple[bool, int]:
    """Parse the optional last cells of a route's row: if it is a tunnel, and its locomotives."""
    return tunnel == "1", int(ferry)


def tidy(name: str) -> str:
    """Return a name with single spaces and composed accents, so that lookalikes become equal."""
    return unicodedata.normalize("NFC", " ".join(name.split()))


def _caseless(name: str) -> str:
    """Return a name tidied and case-folded.

    This is no lambda, because a board that has cached it must be pickled for the worker.
    """
    return tidy(name).casefold()


def fold(name: str) -> str:
    """Return a name without case, accents, punctuation or spaces, and with every saint as "st".

    It serves to find what someone has typed, never to tell whether two cities are one.

    >>> fold("Sault Ste. Marie"), fold("Tromsø"), fold("C1_11") == fold("C11_1")
    ('saultstmarie', 'tromso', False)
    """
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", name).casefold())
    kinds = ((c, unicodedata.category(c)) for c in bare.translate(_PLAIN_LETTERS))
    # Punctuation, separators, controls and free-standing accents all become spaces.
    spaced = "".join(" " if kind[0] in "PZC" or kind == "Sk" else c for c, kind in kinds)
    words = re.sub(r"(?<=\d) +(?=\d)", "-", spaced).split()
    return "".join("st" if word in ("saint", "sainte", "ste") else word for word in words) or name
