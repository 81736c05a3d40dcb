"""A board from two text files: one of routes and one of tickets."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from solvers.errors import BadInput, located, printable, quoted
from solvers.files import MEGABYTE, numbered_lines, read_text, source_name
from solvers.graph import UGraph, dijkstra
from solvers.ttr.rules.board import (
    OWN_MAP,
    Board,
    City,
    Route,
    Ticket,
    fold,
    load_board,
    shipped_maps,
)
from solvers.ttr.rules.cards import COLOURS, GREY, colour_named
from solvers.ttr.rules.limits import MAX_CITIES, MAX_LENGTH, MAX_ROUTES, MAX_TICKETS

MAX_FILE_BYTES = MEGABYTE
MAX_TRACKS = 4  # between two cities
MAX_POINTS = 999
LONGEST_NAME = 40
TRAINS = 45


def choose_board(routes: str | Path, tickets: str | Path | None = None) -> Board:
    """A shipped board by its name, or the board that two files describe. Raises `BadInput`."""
    if tickets is None:
        if str(routes).strip().lower() not in shipped_maps() and Path(routes).suffix:
            raise BadInput(f"{source_name(routes)}: a map of your own also needs a file of tickets")
        return load_board(str(routes))
    if str(routes).strip().lower() in shipped_maps() and not Path(routes).exists():
        raise BadInput(
            f"{routes} has its own tickets; a file of tickets goes with a file of routes"
        )
    with located(source_name(routes)):
        board = parse_routes(
            read_text(routes, MAX_FILE_BYTES), printable(Path(routes).stem)[:LONGEST_NAME]
        )
    with located(source_name(tickets)):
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
    names: dict[str, City] = {}  # a city keeps the spelling in which it first appears
    routes: list[Route] = []
    for number, fields in _rows(text, "routes", "City A:City B:length", MAX_ROUTES):
        with located(f"line {number}"):
            if not 3 <= len(fields) <= 4:
                raise _not_a("route", fields, "City A:City B:length or City A:City B:length:colour")
            a, b = _ends(names.setdefault(fold(name), _name(name)) for name in fields[:2])
            if len(names) > MAX_CITIES:
                raise BadInput(f"the map has more than the limit of {MAX_CITIES} cities")
            length, colour = _whole(fields[2], "length", MAX_LENGTH), "".join(fields[3:])
            colour = GREY if colour.lower() in ("", "none") else colour
            colour = colour_named(colour, "colour", (*COLOURS, GREY))
            route = Route(a, b, colour, length, len(routes))
            _check_twins(route, [other for other in routes if other.cities == route.cities])
            routes.append(route)
    known = [board for board in map(load_board, shipped_maps()) if board.knows(names.values())]
    spellings = {  # so that St. Louis is still Saint Louis on a map of American cities
        spelling: city
        for board in known
        for city in names.values()
        for spelling in (board.city(city), *board.other_names(board.city(city)))
    }
    return Board(OWN_MAP, title, TRAINS, tuple(routes), (), spellings)


def with_tickets(board: Board, text: str) -> Board:
    graph: UGraph[City] = UGraph()
    for route in board.routes:
        graph.add_edge(route.a, route.b, route.length)
    tickets: dict[tuple[City, City], Ticket] = {}
    for number, fields in _rows(text, "tickets", "City A:City B", MAX_TICKETS):
        with located(f"line {number}"):
            if not 2 <= len(fields) <= 3:
                raise _not_a("ticket", fields, "City A:City B or City A:City B:points")
            a, b = _ends(board.city(_name(name)) for name in fields[:2])
            if (a, b) in tickets:
                raise BadInput(f"the ticket {a} – {b} is listed twice")
            if fields[2:]:
                points = _whole(fields[2], "points", MAX_POINTS)
            elif not (points := int(dijkstra(graph, a).get(b, 0))):
                raise BadInput(f"no routes join {a} and {b}, so this ticket needs its points")
            tickets[a, b] = Ticket(a, b, points)
    return replace(board, tickets=tuple(tickets.values()))


def write_map(board: Board) -> tuple[str, str]:
    """The texts of the two files."""
    routes = "".join(f"{r.a}:{r.b}:{r.length}:{r.colour}\n" for r in board.routes)
    return routes, "".join(f"{t.a}:{t.b}:{t.points}\n" for t in board.tickets)


def _rows(text: str, kind: str, form: str, most: int) -> list[tuple[int, list[str]]]:
    lines = [(n, line) for n, line in numbered_lines(text) if line.split()[0] != "#"]
    if not lines:
        raise BadInput(f"it holds no {kind}; write one a line, as {form}")
    if len(lines) > most:
        raise BadInput(f"line {lines[most][0]}: there are more than the limit of {most} {kind}")
    return [
        (n, [" ".join(f.split()) for f in line.removesuffix(":").split(":")]) for n, line in lines
    ]


def _not_a(kind: str, fields: list[str], form: str) -> BadInput:
    return BadInput(f"{quoted(':'.join(fields))} is not a {kind}; write {form}")


def _name(name: str) -> str:
    if not name:
        raise BadInput("a city's name is missing")
    if len(name) > LONGEST_NAME:
        raise BadInput(f"the name {quoted(name)} is beyond the limit of {LONGEST_NAME} characters")
    if not name.isprintable() or name.split()[0] == "#":
        raise BadInput(f"{quoted(name)} cannot be the name of a city")
    return name


def _ends(cities: Iterable[City]) -> tuple[City, City]:
    a, b = sorted(cities)
    if a == b:
        raise BadInput(f"both ends are {a}")
    return a, b


def _whole(text: str, what: str, most: int) -> int:
    if not re.fullmatch(r"\+?[0-9]{1,9}(\.0*)?", text) or not 1 <= float(text) <= most:
        raise BadInput(f"the {what} must be a whole number from 1 to {most}, not {quoted(text)}")
    return int(float(text))


def _check_twins(route: Route, twins: list[Route]) -> None:
    if len(twins) >= MAX_TRACKS:
        raise BadInput(f"{route} has more than the limit of {MAX_TRACKS} tracks")
    for twin in twins:  # a move names a route by its cities and colour alone
        if twin.colour == route.colour and twin.length != route.length:
            raise BadInput(f"{route} already has a {twin.colour} track, of length {twin.length}")
