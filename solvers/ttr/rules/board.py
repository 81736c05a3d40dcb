"""A board is data: cities, the routes between them, and the tickets."""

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
from solvers.ttr.rules.ruleset import USUAL, Ruleset

City = str
Place = tuple[City, float, float]  # to the east and to the north, in any unit
ROUTE_POINTS = {1: 1, 2: 2, 3: 4, 4: 7, 5: 10, 6: 15, 7: 18, 8: 21, 9: 27}
OWN_MAP = "own"  # the name of any board that does not ship with Frontier
MAPS = assets.ROOT / "maps"
# The accents of Latin, Greek and Cyrillic, and the optional points of Hebrew and Arabic. In other
# scripts a mark is a vowel or a tone, and makes another word.
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u064b-\u0655\u0670]")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "\u0131": "i"})


class Route(NamedTuple):
    """One track. `a` comes before `b` in the alphabet; `number` is its place in `Board.routes`."""

    a: City
    b: City
    colour: str
    length: int
    number: int
    tunnel: bool = False
    ferry: int = 0  # the locomotives that must be among the cards paid

    @property
    def cities(self) -> tuple[City, City]:
        """Its two ends."""
        return self.a, self.b

    @property
    def points(self) -> int:
        """What claiming it scores."""
        return ROUTE_POINTS[self.length]

    def __str__(self) -> str:
        return f"{self.a} – {self.b}"


class Ticket(NamedTuple):
    """Two cities to join, in alphabetical order, and the points that are won or lost by it."""

    a: City
    b: City
    points: int

    @property
    def cities(self) -> tuple[City, City]:
        """Its two ends."""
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
    spellings: Mapping[str, City] = field(default_factory=dict, repr=False, compare=False)
    stations: int = 0  # for each player
    long_tickets: tuple[Ticket, ...] = field(default=(), repr=False)  # dealt only at the start
    rules: Ruleset = field(default=USUAL, repr=False)
    geography: str = field(default="", repr=False, compare=False)  # the map whose routes it has
    places: tuple[Place, ...] = field(default=(), repr=False, kw_only=True)  # an own map may have

    def __post_init__(self) -> None:
        if self.long_tickets and self.rules is USUAL:  # or a long ticket could go under the deck
            object.__setattr__(self, "rules", Ruleset(opening_returns_leave=True))

    @cached_property
    def cities(self) -> tuple[City, ...]:
        """All the cities, in alphabetical order."""
        return tuple(sorted({city for route in self.routes for city in route.cities}))

    def between(self, a: City, b: City) -> tuple[Route, ...]:
        """The routes that join two cities directly: none, one, or both halves of a double."""
        return self._by_cities.get((min(a, b), max(a, b)), ())

    def city(self, name: str) -> City:
        """The city that a person means by `name`. Raises `BadInput`, offering the nearest."""
        cities = self._meant_by(name)
        if not cities:
            raise unknown("city", name, self.cities)
        if len(cities) > 1:
            choices = " or ".join(map(quoted, sorted(cities)[:4]))
            raise BadInput(f"the city {quoted(name)} could be {choices}; spell it as the map does")
        return min(cities)

    def knows(self, names: Iterable[str]) -> bool:
        """Whether each name is that of a different city of this board."""
        meant = [self._meant_by(name) for name in names]
        return all(len(cities) == 1 for cities in meant) and len(set(meant)) == len(meant)

    def other_names(self, city: City) -> list[str]:
        """List the other spellings of a city."""
        return [name for name, meant in self.spellings.items() if meant == city]

    def ticket(self, a: str, b: str) -> Ticket:
        """The ticket between two cities, in either order. Raises `BadInput`."""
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
        """The cities that fit the name in the strictest way that any does."""
        fits = (names.get(form(name)) for form, names in self._by_spelling.items())
        return next(filter(None, fits), frozenset())

    @cached_property
    def _by_spelling(self) -> dict[Callable[[str], str], dict[str, frozenset[City]]]:
        spellings = {**self.spellings, **{city: city for city in self.cities}}
        tables: dict[Callable[[str], str], dict[str, frozenset[City]]] = {}
        for form in (str, tidy, _caseless, fold):
            names: dict[str, frozenset[City]] = defaultdict(frozenset)
            for name, city in spellings.items():
                names[form(name)] |= {city}
            tables[form] = names
        return tables


def trains_in(routes: Iterable[Route]) -> int:
    return sum(route.length for route in routes)


def load_board(name: str = "usa") -> Board:
    """A board that ships with Frontier. Raises `BadInput` for any other name."""
    return _load(name.strip().lower())


@cache
def shipped_maps() -> tuple[str, ...]:
    names = (about.parent.name for about in MAPS.glob("*/board.json"))
    return tuple(sorted(names, key=lambda name: _about(name)["place"]))


def _about(name: str) -> Any:
    return json.loads((MAPS / name / "board.json").read_text("utf-8"))


@cache
def _load(name: str) -> Board:
    if name not in shipped_maps():
        raise BadInput(f"unknown map {quoted(name)}; the maps are: {', '.join(shipped_maps())}")

    def rows(folder: str, file: str) -> list[list[str]]:
        return list(csv.reader((MAPS / folder / file).read_text("utf-8").splitlines()))[1:]

    geography = _about(name).get("board", name)
    about = _about(geography) | _about(name)
    routes = tuple(
        Route(min(a, b), max(a, b), colour, int(length), number, *_crossing(*rest))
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


def _crossing(tunnel: str = "0", ferry: str = "0") -> tuple[bool, int]:
    return tunnel == "1", int(ferry)


def tidy(name: str) -> str:
    """The one way to write names that look alike: with single spaces and composed accents."""
    return unicodedata.normalize("NFC", " ".join(name.split()))


def _caseless(name: str) -> str:
    """Not a lambda, since a board that has cached it goes to the worker."""
    return tidy(name).casefold()


def fold(name: str) -> str:
    """A name without case, accents, punctuation or spaces, and with every saint as "st".

    It serves to find what someone has typed, never to tell whether two cities are one.

    >>> fold("Sault Ste. Marie"), fold("Tromsø"), fold("C1_11") == fold("C11_1")
    ('saultstmarie', 'tromso', False)
    """
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", name).casefold())
    kinds = ((c, unicodedata.category(c)) for c in bare.translate(_PLAIN_LETTERS))
    spaced = "".join(" " if kind[0] in "PZC" or kind == "Sk" else c for c, kind in kinds)
    words = re.sub(r"(?<=\d) +(?=\d)", "-", spaced).split()
    return "".join("st" if word in ("saint", "sainte", "ste") else word for word in words) or name
