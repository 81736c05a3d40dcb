"""The rules of a board in words, for the help and the set-up. Every number is the board's own."""

from solvers.ttr import Board, Ruleset
from solvers.ttr.rules.board import ROUTE_POINTS
from solvers.ttr.rules.limits import MIN_PLAYERS
from solvers.wording import counted, listed, sentence

_HELP = {
    "The table companion": (
        "For a game on a physical board: choose it under New. It follows the turns, and the bar "
        "under the board says what to enter next. Click the route that was claimed, or point at "
        "the face-up card that was taken and click the colour that came up. Any turn in the log "
        "can be entered again, and Correct sets routes, cards and tickets freely."
    ),
    "The advisor": (
        "Hint ranks your moves by their chance of winning, if all play as well as the advisor. "
        "Its plan is gold on the board: solid where a ticket needs the route, and dashed where it "
        "is for points. The numbers are the turns of the race clock. Watch replays its search. "
        "Plan has the cards that you need, and Rivals guesses the others' tickets. Point at a "
        "ticket for its path. Click it, or any two cities, to watch the search for the shortest: "
        "each number is the trains needed to get there, with your own routes free."
    ),
}


def synopsis(board: Board) -> str:
    """Return one line on what sets an edition apart: players, tickets, features and bonuses."""
    rules = board.rules
    routes = board.routes
    has = {
        "tunnels": any(route.tunnel for route in routes),
        "ferries": any(route.ferry for route in routes),
        "stations": board.stations,
    }
    parts = [
        f"{MIN_PLAYERS} to {rules.most_players} players",
        counted(len(board.tickets), "ticket"),
        ", ".join(name for name, there in has.items() if there),
    ]
    if rules.longest_path_bonus:
        parts.append(f"longest path +{rules.longest_path_bonus}")
    if rules.most_tickets_bonus:
        parts.append(f"most tickets +{rules.most_tickets_bonus}")
    if not _bonuses(rules):
        parts.append("no bonus")
    return " · ".join(filter(None, parts))


def help_for(board: Board) -> dict[str, str]:
    """Return the help for a board, as paragraphs by heading."""
    rules = board.rules
    lengths = sorted({route.length for route in board.routes})
    points = listed([str(ROUTE_POINTS[length]) for length in lengths])
    bonus = f" There is a bonus of {listed(_bonuses(rules))}." if _bonuses(rules) else ""
    reset = ""
    if rules.wilds_reset_display:
        reset = "When three face-up cards are locomotives, all five are replaced. "
    ties = ["the most completed tickets"]
    if board.stations:
        ties.append("the fewest stations used")
    paragraphs = {
        f"{board.title}: the aim": (
            "Score the most points: for routes, and for tickets whose two cities your routes "
            f"join. A ticket that you fail costs its points.{bonus}"
        ),
        "On your turn, do one of these": _bullets(_actions(board)),
        "Routes": (
            f"Routes of length {listed([str(n) for n in lengths])} score {points}. Nobody may own "
            f"both halves of a double route, and with fewer than {rules.players_for_doubles} "
            "players, claiming one half closes the other."
        ),
        "Special routes": _bullets(_special_routes(board)),
        "The cards": (
            f"{reset}The discards are reshuffled when the deck runs "
            "out. While both are empty, nobody can begin to draw."
        ),
        "The end": (
            f"You have {board.trains} trains. When someone ends a turn with "
            f"{rules.last_round_trains} or fewer, everyone has one more turn, that player too. A "
            f"tie goes to {', then '.join(ties)}, then the longest path."
        ),
    }
    return {title: words for title, words in paragraphs.items() if words} | _HELP


def _bonuses(rules: Ruleset) -> list[str]:
    """Return a phrase for each bonus that the rules give at the end."""
    bonuses = {
        "the longest continuous path": rules.longest_path_bonus,
        "the most completed tickets (the Globetrotter)": rules.most_tickets_bonus,
    }
    return [f"{points} for {what}" for what, points in bonuses.items() if points]


def _actions(board: Board) -> list[str]:
    """Return a paragraph for each thing that a player may do on a turn."""
    rules = board.rules
    if rules.wild_is_whole_draw:
        wild = "is your whole draw, and cannot be your second card"
    else:
        wild = "counts as one card, like any other"
    where = "" if rules.wild_on_plain_routes else ", but only on tunnels and ferries"
    dealt = rules.opening_tickets + bool(board.long_tickets)
    returns = "leave the game" if rules.drawn_returns_leave else "go under the deck"
    prices = listed([str(price) for price in range(1, board.stations + 1)])
    station = (
        f"build a station. Yours cost {prices} cards of one colour, in turn. Each lends your "
        f"tickets one opponent’s route into its city. Unused, it scores {rules.station_points}"
    )
    actions = [
        f"draw two cards, face up or from the deck. A face-up locomotive {wild}",
        "claim a route, by paying one card of its colour for each slot. A grey route takes any one "
        f"colour, and a locomotive stands for any{where}. With the plan hidden, those that you can "
        "afford have a green rim",
        f"draw {counted(rules.drawn_tickets, 'ticket')}, and keep at least {rules.drawn_keep}; the "
        f"rest {returns}. At first you are dealt {dealt}, and keep at least {rules.opening_keep}",
    ]
    return [*actions, station] if board.stations else actions


def _special_routes(board: Board) -> list[str]:
    """Return a paragraph for each special kind of route that the board has."""
    rules = board.rules
    words = []
    if any(route.ferry for route in board.routes):
        ferry = "a ferry needs one locomotive for each slot that shows one"
        if rules.ferry_barter:
            ferry += f". Any {rules.ferry_barter} cards may replace a locomotive or a coloured card"
        words.append(ferry)
    if any(route.tunnel for route in board.routes):
        words.append(
            f"a tunnel has a toothed rim. When you try one, {rules.tunnel_cards} cards are turned "
            "up, and each that is a locomotive or the colour paid costs one more. If you cannot "
            "or will not pay, the turn is lost"
        )
    long = [str(route) for route in board.routes if route.length >= rules.long_route]
    if long and rules.long_route_barter:
        words.append(f"on {listed(long)}, any {rules.long_route_barter} cards may replace one")
    return words


def _bullets(items: list[str]) -> str:
    """Return the items as a bulleted list of sentences."""
    return "\n".join(f"•  {sentence(item)}" for item in items)
