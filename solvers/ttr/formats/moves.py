"""Reading and writing moves as JSON values."""

from typing import Any

import msgspec

from solvers.documents import convert
from solvers.errors import BadInput, unknown
from solvers.ttr.formats import names
from solvers.ttr.formats.names import Count, Json, Names, read_cards, routes_named
from solvers.ttr.rules import moves
from solvers.ttr.rules.board import Board
from solvers.ttr.rules.moves import Move
from solvers.ttr.rules.view import View


class _Move(msgspec.Struct):
    """The fields that a move may have in JSON."""

    claim: list[str] | None = None
    pay: dict[str, Count] = {}
    half: Count | None = None
    draw: str | None = None
    slot: Count | None = None
    keep: Names | None = None
    station: str | None = None
    tunnel: str | None = None
    pass_: bool = msgspec.field(default=False, name="pass")


def read_move(value: Any, view: View) -> Move:
    """Return the move that a JSON value describes, legal or not. Raises `BadInput`."""
    given = convert(value, _Move)
    kinds = given.claim, given.draw, given.keep, given.station, given.tunnel
    if sum(kind is not None for kind in kinds) + given.pass_ != 1:
        raise BadInput("a move has exactly one of claim, draw, keep, station, tunnel and pass")
    if given.station is not None:
        return moves.BuildStation(view.board.city(given.station), read_cards("pay", given.pay))
    if given.tunnel is not None:
        answers: dict[str, Move] = {"pay": moves.PayTunnel(read_cards("pay", given.pay))}
        answers["withdraw"] = moves.Withdraw()
        if (answer := given.tunnel.strip().lower()) not in answers:
            raise unknown("answer to a tunnel", answer, answers)
        return answers[answer]
    if given.claim is not None:
        halves = routes_named(view.board, given.claim)
        if given.half is not None and given.half < len(halves):
            halves = [halves[given.half]]
        route = names.first_free(halves, view.owners) or halves[0]
        return moves.Claim(route, read_cards("pay", given.pay))
    if given.keep is not None:
        return moves.Keep(names.read_tickets(view.board, "keep", given.keep, set()))
    if given.draw is None:
        return moves.Pass()
    piles: dict[str, Move] = {"deck": moves.DrawCard(), "tickets": moves.DrawTickets()}
    pile = piles.get(given.draw.strip().lower())
    return pile or moves.TakeCard(names.read_card(given.draw), given.slot)


def write_move(move: Move) -> Json:
    """Write a move as the JSON value that `read_move` reads."""
    match move:
        case moves.Claim(route, pay):
            return {"claim": names.route_name(route), "pay": dict(pay)}
        case moves.TakeCard(card):
            return {"draw": card}
        case moves.DrawCard():
            return {"draw": "deck"}
        case moves.DrawTickets():
            return {"draw": "tickets"}
        case moves.Keep(tickets):
            return {"keep": names.ticket_names(tickets)}
        case moves.BuildStation(city, pay):
            return {"station": city, "pay": dict(pay)}
        case moves.PayTunnel(pay):
            return {"tunnel": "pay", "pay": dict(pay)}
        case moves.Withdraw():
            return {"tunnel": "withdraw"}
        case moves.Pass():
            return {"pass": True}
    raise TypeError(f"{move!r} is not a move")


def write_exact_move(move: Move, board: Board) -> Json:
    """Write a move for a save, which also says which of two equal cards or tracks was meant."""
    value = write_move(move)
    if isinstance(move, moves.TakeCard) and move.slot is not None:
        value["slot"] = move.slot
    if isinstance(move, moves.Claim):
        halves = routes_named(board, value["claim"])
        if len(halves) > 1:
            value["half"] = halves.index(move.route)
    return value
