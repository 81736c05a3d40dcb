"""Reading and writing a map of one's own, as a file of routes and a file of tickets.

Each file is either CSV, or lines of fields between colons.
"""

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
MAX_TRACKS = 4  # the most routes between one pair of cities
MAX_POINTS = 999
LONGEST_NAME = 40
TRAINS = 45

T = TypeVar("T")

_ENDS = "a", "b"
# The fields of a line with colons, of which the last is optional.
_FIELDS = {"route": (*_ENDS, "length", "colour"), "ticket": (*_ENDS, "points")}
_WANTED = {"route": ("length", "colour", "tunnel", "ferry"), "ticket": ("points",)}
_FORMS = {
    "route": "City A:City B:length[:colour], or CSV under a header such as from,to,length",
    "ticket": "City A:City B[:points], or CSV under a header such as from,to,points",
}
_NO = "0", "0.0", "no", "n", "false", "-"
_YES = "1", "1.0", "yes", "y", "true", "x", "tunnel"


def choose_board(
    routes: str | Path, tickets: str | Path | None = None, cities: str | Path | None = None
) -> Board:
    """Return a shipped board by its name, or the board that the files describe.

    The coordinates for `isle_routes.csv` are by default those of `isle_cities.csv`, if it exists.
    Raises `BadInput`.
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
    r"""Return the board that the texts of the two files describe. Raises `BadInput`.

    >>> board = parse_map("Mill:Pond:2:red\nPond:Inn:3", "Inn:Mill")
    >>> board.tickets
    (Ticket(a='Inn', b='Mill', points=5),)
    """
    with located("routes"):
        board = parse_routes(routes, title)
    with located("tickets"):
        return with_tickets(board, tickets)


def parse_routes(text: str, title: str) -> Board:
    """Return the board that the text of a file of routes describes, with no tickets yet."""
    names: set[City] = set()
    routes: list[Route] = []
    coordinates = Coordinates()
    lines = _read_entries(text, "route", _parse_route, MAX_ROUTES)
    check_letters(row.get("colour", "") for _, row, _ in lines)
    for number, row, route in lines:
        with located(f"line {number}"):
            names.update(route.cities)
            if len(names) > MAX_CITIES:
                raise BadInput(f"the map has more than the limit of {MAX_CITIES} cities")
            _check_parallel_routes(
                route, [other for other in routes if other.cities == route.cities]
            )
            routes.append(route._replace(number=len(routes)))
            for end in _ENDS:
                coordinates.read(_city_name(row, end), row, f"_{end}")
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
    """Return the board with the coordinates that the CSV text of a file of cities gives."""
    rows = read_sheet(text, ["city"])
    coordinates = Coordinates()
    for number, row in rows or ():
        if "city" in row and board.knows([row["city"]]):  # the sheet may have other cities too
            with located(f"line {number}"):
                coordinates.read(board.city(row["city"]), row)
    if not (places := coordinates.places(board)):
        header = "city,x,y or city,latitude,longitude"
        raise BadInput(f"it places none of the map's cities; write CSV under the header {header}")
    return replace(board, places=places)


def with_tickets(board: Board, text: str) -> Board:
    """Return the board with the tickets that the text of a file of tickets lists.

    A ticket without points is worth the shortest distance between its cities.
    """
    graph: UGraph[City] = UGraph()
    for route in board.routes:
        graph.add_edge(route.a, route.b, route.length)
    tickets: dict[tuple[City, City], Ticket] = {}
    lines = _read_entries(text, "ticket", partial(_parse_ticket, board), MAX_TICKETS)
    if unpriced := [number for number, _, ticket in lines if not ticket.points]:
        if len(unpriced) < len(lines) and read_sheet(text, _ENDS):
            raise BadInput(f"line {unpriced[0]}: the points are blank, but not in every row")
        how_many = counted(len(unpriced), "ticket")
        note(f"{how_many} without points: each is worth its shortest distance")
    for number, _, (a, b, points) in lines:
        with located(f"line {number}"):
            if (a, b) in tickets:
                raise BadInput(f"the ticket {a} – {b} is listed twice")
            points = points or int(dijkstra(graph, a).get(b, 0))
            if not points:
                raise BadInput(f"no routes join {a} and {b}, so this ticket needs its points")
            tickets[a, b] = Ticket(a, b, points)
    return replace(board, tickets=tuple(tickets.values()))


def write_map(board: Board) -> tuple[str, str]:
    """Return the texts of a board's file of routes and its file of tickets.

    They are CSV only where fields between colons would not do.
    """
    special = any(route.tunnel or route.ferry for route in board.routes)
    if not (special or board.places or any(":" in c or c[0] == "#" for c in board.cities)):
        routes = "".join(f"{r.a}:{r.b}:{r.length}:{r.colour}\n" for r in board.routes)
        return routes, "".join(f"{t.a}:{t.b}:{t.points}\n" for t in board.tickets)
    rows = [{field: getattr(r, field) for field in _FIELDS["route"]} for r in board.routes]
    places = {city: (x, y) for city, x, y in board.places}
    for row, route in zip(rows, board.routes, strict=True):
        row |= {"tunnel": int(route.tunnel), "ferry": route.ferry}
        if places:
            for end in _ENDS:
                row[f"x_{end}"], row[f"y_{end}"] = places[row[end]]
    return write_sheet(rows), write_sheet([ticket._asdict() for ticket in board.tickets])


def _read_entries(
    text: str, kind: str, read: Callable[[Row], T], most: int
) -> list[tuple[int, Row, T]]:
    """Return each line's number, its fields, and what `read` makes of those fields.

    `kind` is "route" or "ticket". Raises `BadInput` if there are no lines, or more than `most`.
    """

    def read_line(line: str) -> tuple[Row, T]:
        fields = line.removesuffix(":").split(":")
        columns = _FIELDS[kind]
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


def _parse_route(row: Row) -> Route:
    a, b = _sorted_ends(_city_name(row, end) for end in _ENDS)
    length = _parse_count(row.get("length", ""), "length", MAX_LENGTH)
    tunnel = row.get("tunnel", "no").lower()
    ferry = row.get("ferry", "no").lower()
    if tunnel not in _NO + _YES:
        raise BadInput(f"a tunnel is marked yes or no, not {quoted(tunnel)}")
    wild = 0 if ferry in _NO else _parse_count(ferry, "ferry's locomotives", length)
    if wild and tunnel in _YES:
        raise BadInput(f"{a} – {b} cannot be both a tunnel and a ferry")
    return Route(a, b, route_colour(row.get("colour", "")), length, 0, tunnel in _YES, wild)


def _parse_ticket(board: Board, row: Row) -> Ticket:
    """Return the ticket that a row describes, with 0 points if the row gives none."""
    a, b = _sorted_ends(board.city(_city_name(row, end)) for end in _ENDS)
    # Looking up a city ignores punctuation, so a line that is commented out would be a ticket.
    if row["a"][0] == "#" and "#" not in (a[0], b[0]):
        raise BadInput(f"unknown city {quoted(row['a'])}")
    return Ticket(a, b, _parse_count(row["points"], "points", MAX_POINTS) if "points" in row else 0)


def _city_name(row: Row, end: str) -> str:
    """Return the city's name in one column of a row. Raises `BadInput` if it is no valid name."""
    if not (name := tidy(row.get(end, ""))):
        raise BadInput("a city's name is missing")
    if len(name) > LONGEST_NAME:
        raise BadInput(f"the name {quoted(name)} is beyond the limit of {LONGEST_NAME} characters")
    if not is_printable(name) or name.split()[0] == "#":
        raise BadInput(f"{quoted(name)} cannot be the name of a city")
    return name


def _sorted_ends(cities: Iterable[City]) -> tuple[City, City]:
    """Return two cities in alphabetical order. Raises `BadInput` if they are the same."""
    a, b = sorted(cities)
    if a == b:
        raise BadInput(f"both ends are {a}")
    return a, b


def _parse_count(text: str, what: str, most: int) -> int:
    """Parse a whole number from 1 to `most`. An error calls the number `what`."""
    with suppress(BadInput):
        if 1 <= (number := whole_number(text)) <= most:
            return number
    raise BadInput(f"the {what} must be a whole number from 1 to {most}, not {quoted(text)}")


def _check_parallel_routes(route: Route, twins: list[Route]) -> None:
    """Raise `BadInput` if the route cannot stand beside the earlier ones between its cities."""
    if len(twins) >= MAX_TRACKS:
        raise BadInput(f"{route} has more than the limit of {MAX_TRACKS} tracks")
    for twin in twins:  # a move names a route by its cities and colour alone
        if twin.colour == route.colour and twin._replace(number=route.number) != route:
            kind = "track"
            if twin.tunnel:
                kind = "tunnel"
            elif twin.ferry:
                kind = "ferry"
            raise BadInput(f"{route} already has a {twin.colour} {kind}, of length {twin.length}")
