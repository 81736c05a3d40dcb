"""A board from two files, of routes and of tickets: lines of fields between colons, or CSV."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TypeVar

from solvers.errors import BadInput, is_printable, located, printable, quoted
from solvers.files import MEGABYTE, about_file, read_lines, read_text, source_name, whole_number
from solvers.graph import UGraph, dijkstra
from solvers.notes import note
from solvers.ttr.formats.coordinates import Coordinates
from solvers.ttr.formats.route_colours import check_letters, route_colour
from solvers.ttr.formats.sheets import Row, read_sheet, write_sheet
from solvers.ttr.rules.board import (
    OWN_MAP,
    Board,
    City,
    Route,
    Ticket,
    load_board,
    shipped_maps,
    tidy,
)
from solvers.ttr.rules.limits import MAX_CITIES, MAX_LENGTH, MAX_ROUTES, MAX_TICKETS
from solvers.wording import counted

MAX_FILE_BYTES = MEGABYTE
MAX_TRACKS = 4  # between two cities
MAX_POINTS = 999
LONGEST_NAME = 40
TRAINS = 45

T = TypeVar("T")

_ENDS = "a", "b"
_FIELDS = {"route": (*_ENDS, "length", "colour"), "ticket": (*_ENDS, "points")}  # the last may lack
_WANTED = {"route": ("length", "colour", "tunnel", "ferry"), "ticket": ("points",)}
_FORMS = {
    "route": "City A:City B:length[:colour], or CSV under a header such as from,to,length",
    "ticket": "City A:City B[:points], or CSV under a header such as from,to,points",
}
_NO, _YES = ("0", "0.0", "no", "n", "false", "-"), ("1", "1.0", "yes", "y", "true", "x", "tunnel")


def choose_board(
    routes: str | Path, tickets: str | Path | None = None, cities: str | Path | None = None
) -> Board:
    """A shipped board by its name, or the board that the files describe. Raises `BadInput`.

    The coordinates for `isle_routes.csv` are by default those of `isle_cities.csv`, if it exists.
    """
    if tickets is None:
        if str(routes).strip().lower() not in shipped_maps() and Path(routes).suffix:
            raise BadInput(f"{source_name(routes)}: a map of your own also needs a file of tickets")
        return load_board(str(routes))
    if str(routes).strip().lower() in shipped_maps() and not Path(routes).exists():
        raise BadInput(
            f"{routes} has its own tickets; a file of tickets goes with a file of routes"
        )
    with about_file(routes):
        board = parse_routes(
            read_text(routes, MAX_FILE_BYTES), printable(Path(routes).stem)[:LONGEST_NAME]
        )
    name = Path(routes).name
    if cities is None and not board.places and "routes" in name and name.endswith(".csv"):
        beside = Path(routes).with_name(name.replace("routes", "cities"))
        cities = beside if beside.is_file() else None
    if cities is not None:
        with about_file(cities):
            board = with_places(board, read_text(cities, MAX_FILE_BYTES))
    with about_file(tickets):
        return with_tickets(board, read_text(tickets, MAX_FILE_BYTES))


def parse_map(routes: str, tickets: str, title: str = "Own map") -> Board:
    r"""The board that the texts of the two files describe. Raises `BadInput`.

    >>> board = parse_map("Mill:Pond:2:red\nPond:Inn:3", "Inn:Mill")
    >>> board.tickets
    (Ticket(a='Inn', b='Mill', points=5),)
    """
    with located("routes"):
        board = parse_routes(routes, title)
    with located("tickets"):
        return with_tickets(board, tickets)


def parse_routes(text: str, title: str) -> Board:
    """A board with no tickets yet."""
    names: set[City] = set()
    routes: list[Route] = []
    coordinates = Coordinates()
    lines = _read(text, "route", _route, MAX_ROUTES)
    check_letters(row.get("colour", "") for _, row, _ in lines)
    for number, row, route in lines:
        with located(f"line {number}"):
            names.update(route.cities)
            if len(names) > MAX_CITIES:
                raise BadInput(f"the map has more than the limit of {MAX_CITIES} cities")
            _check_twins(route, [other for other in routes if other.cities == route.cities])
            routes.append(route._replace(number=len(routes)))
            for end in _ENDS:
                coordinates.read(_name(row, end), row, f"_{end}")
    known = [board for board in map(load_board, shipped_maps()) if board.knows(names)]
    spellings = {  # so that St. Louis is still Saint Louis on a map of American cities
        spelling: city
        for board in known
        for city in sorted(names)
        for spelling in (board.city(city), *board.other_names(board.city(city)))
    }
    board = Board(OWN_MAP, title, TRAINS, tuple(routes), (), spellings)
    return replace(board, places=coordinates.places(board))


def with_places(board: Board, text: str) -> Board:
    rows, coordinates = read_sheet(text, ["city"]), Coordinates()
    for number, row in rows or ():
        if "city" in row and board.knows([row["city"]]):  # the sheet may have other cities too
            with located(f"line {number}"):
                coordinates.read(board.city(row["city"]), row)
    if not (places := coordinates.places(board)):
        header = "city,x,y or city,latitude,longitude"
        raise BadInput(f"it places none of the map's cities; write CSV under the header {header}")
    return replace(board, places=places)


def with_tickets(board: Board, text: str) -> Board:
    graph: UGraph[City] = UGraph()
    for route in board.routes:
        graph.add_edge(route.a, route.b, route.length)
    tickets: dict[tuple[City, City], Ticket] = {}
    lines = _read(text, "ticket", partial(_ticket, board), MAX_TICKETS)
    if unpriced := [number for number, _, ticket in lines if not ticket.points]:
        if len(unpriced) < len(lines) and read_sheet(text, _ENDS):
            raise BadInput(f"line {unpriced[0]}: the points are blank, but not in every row")
        how_many = counted(len(unpriced), "ticket")
        note(f"{how_many} without points: each is worth its shortest distance")
    for number, _, (a, b, points) in lines:
        with located(f"line {number}"):
            if (a, b) in tickets:
                raise BadInput(f"the ticket {a} – {b} is listed twice")
            if not (points := points or int(dijkstra(graph, a).get(b, 0))):
                raise BadInput(f"no routes join {a} and {b}, so this ticket needs its points")
            tickets[a, b] = Ticket(a, b, points)
    return replace(board, tickets=tuple(tickets.values()))


def write_map(board: Board) -> tuple[str, str]:
    """The texts of the two files. They are CSV only where fields between colons would not do."""
    special = any(route.tunnel or route.ferry for route in board.routes)
    if not (special or board.places or any(":" in c or c[0] == "#" for c in board.cities)):
        routes = "".join(f"{r.a}:{r.b}:{r.length}:{r.colour}\n" for r in board.routes)
        return routes, "".join(f"{t.a}:{t.b}:{t.points}\n" for t in board.tickets)
    rows = [{field: getattr(r, field) for field in _FIELDS["route"]} for r in board.routes]
    places = {city: (x, y) for city, x, y in board.places}
    for row, route in zip(rows, board.routes, strict=True):
        row |= {"tunnel": int(route.tunnel), "ferry": route.ferry}
        for end in _ENDS if places else ():
            row[f"x_{end}"], row[f"y_{end}"] = places[row[end]]
    return write_sheet(rows), write_sheet([ticket._asdict() for ticket in board.tickets])


def _read(text: str, kind: str, read: Callable[[Row], T], most: int) -> list[tuple[int, Row, T]]:
    """Each line's number, its fields, and what `read` makes of them."""

    def read_line(line: str) -> tuple[Row, T]:
        fields, columns = line.removesuffix(":").split(":"), _FIELDS[kind]
        if not 0 <= len(columns) - len(fields) <= 1:
            raise BadInput(f"{quoted(line)} is not a {kind}; write {_FORMS[kind]}")
        row = dict(zip(columns, map(str.strip, fields), strict=False))
        return row, read(row)

    def read_rows(rows: Iterable[tuple[int, Row]]) -> Iterator[tuple[int, tuple[Row, T]]]:
        for number, row in rows:
            with located(f"line {number}"):
                made = read(row)
            yield number, (row, made)

    sheet = read_sheet(text, _ENDS, _WANTED[kind])
    found = list(islice(read_rows(sheet) if sheet else read_lines(text, read_line), most + 1))
    if not found:
        raise BadInput(f"it holds no {kind}s; write one a line, as {_FORMS[kind]}")
    if len(found) > most:
        raise BadInput(f"line {found[most][0]}: there are more than the limit of {most} {kind}s")
    return [(number, *rest) for number, rest in found]


def _route(row: Row) -> Route:
    a, b = _ends(_name(row, end) for end in _ENDS)
    length = _whole(row.get("length", ""), "length", MAX_LENGTH)
    tunnel, ferry = row.get("tunnel", "no").lower(), row.get("ferry", "no").lower()
    if tunnel not in _NO + _YES:
        raise BadInput(f"a tunnel is marked yes or no, not {quoted(tunnel)}")
    wild = 0 if ferry in _NO else _whole(ferry, "ferry's locomotives", length)
    if wild and tunnel in _YES:
        raise BadInput(f"{a} – {b} cannot be both a tunnel and a ferry")
    return Route(a, b, route_colour(row.get("colour", "")), length, 0, tunnel in _YES, wild)


def _ticket(board: Board, row: Row) -> Ticket:
    """It has 0 points if none are given."""
    a, b = _ends(board.city(_name(row, end)) for end in _ENDS)
    if row["a"][0] == "#" and "#" not in (a[0], b[0]):  # finding the city has overlooked the sign
        raise BadInput(f"unknown city {quoted(row['a'])}")
    return Ticket(a, b, _whole(row["points"], "points", MAX_POINTS) if "points" in row else 0)


def _name(row: Row, end: str) -> str:
    if not (name := tidy(row.get(end, ""))):
        raise BadInput("a city's name is missing")
    if len(name) > LONGEST_NAME:
        raise BadInput(f"the name {quoted(name)} is beyond the limit of {LONGEST_NAME} characters")
    if not is_printable(name) or name.split()[0] == "#":
        raise BadInput(f"{quoted(name)} cannot be the name of a city")
    return name


def _ends(cities: Iterable[City]) -> tuple[City, City]:
    a, b = sorted(cities)
    if a == b:
        raise BadInput(f"both ends are {a}")
    return a, b


def _whole(text: str, what: str, most: int) -> int:
    with suppress(BadInput):
        if 1 <= (number := whole_number(text)) <= most:
            return number
    raise BadInput(f"the {what} must be a whole number from 1 to {most}, not {quoted(text)}")


def _check_twins(route: Route, twins: list[Route]) -> None:
    if len(twins) >= MAX_TRACKS:
        raise BadInput(f"{route} has more than the limit of {MAX_TRACKS} tracks")
    for twin in twins:  # a move names a route by its cities and colour alone
        if twin.colour == route.colour and twin._replace(number=route.number) != route:
            kind = "tunnel" if twin.tunnel else "ferry" if twin.ferry else "track"
            raise BadInput(f"{route} already has a {twin.colour} {kind}, of length {twin.length}")
