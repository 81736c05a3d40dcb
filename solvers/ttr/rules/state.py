"""The whole game, hidden cards included. Playing a move returns a new state."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property

from solvers.errors import BadInput, IllegalMove
from solvers.ttr.rules import moves
from solvers.ttr.rules.board import Board, City, Route, Ticket, load_board, trains_in
from solvers.ttr.rules.cards import LOCOMOTIVE, Cards, add, subtract, total
from solvers.ttr.rules.limits import MIN_PLAYERS
from solvers.ttr.rules.moves import Move, Phase
from solvers.ttr.rules.piles import Piles, shuffled
from solvers.ttr.rules.scoring import Outcome, holding, score
from solvers.ttr.rules.tunnels import Tunnel
from solvers.ttr.rules.view import Seen, View


@dataclass(frozen=True)
class Player:
    """All that one player has, hidden or not."""

    hand: Cards = field(default_factory=dict)
    known_cards: Cards = field(default_factory=dict)  # taken face up, and not yet spent
    routes: tuple[Route, ...] = ()
    tickets: tuple[Ticket, ...] = ()
    offered: tuple[Ticket, ...] = ()
    stations: tuple[City, ...] = ()


@dataclass(frozen=True)
class State:
    """A whole game at one moment, hidden cards included.

    Until it is `over`, show `view()` to the player in `seat`, and `play` the move that they choose.

    >>> state = new_game(players=2, seed=1)
    >>> state = state.play(moves.Keep(state.view().offered[:2]))
    >>> state.seat, len(state.players[0].tickets)
    (1, 2)
    """

    board: Board
    players: tuple[Player, ...]
    piles: Piles
    ticket_deck: tuple[Ticket, ...]
    seat: int = 0
    phase: Phase = Phase.KEEP_TICKETS
    turn: int = 0  # turns finished, the opening choices of tickets included
    turns_left: int | None = None  # in the last round: this turn and those after it
    passes: int = 0  # how many players in a row have passed
    tunnel: Tunnel | None = None  # the attempt that the last move made, if it made one

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self.turns_left == 0 or self.passes == len(self.players) or self.filled

    @cached_property
    def filled(self) -> bool:
        """Whether no route is left that anyone could ever claim, as happens on small maps."""
        view = self.view()
        return self.turns_left is None and not any(
            route.length <= view.trains_of(seat)
            for seat in range(len(self.players))
            for route in view.routes_open_to(seat)
        )

    @property
    def round(self) -> int:
        """The number of the round: 0 while the opening tickets are chosen, then 1, 2 and so on."""
        return self.turn // len(self.players)

    def view(self, seat: int | None = None) -> View:
        """Return the game as one seat may know it. The default is the seat to move."""
        seat = self.seat if seat is None else seat
        if seat not in range(len(self.players)):
            raise BadInput(f"{seat} is not among the seats 0 to {len(self.players) - 1}")
        player = self.players[seat]
        rules = self.board.rules
        phase = self.phase if seat == self.seat else Phase.TURN
        offered = player.offered if phase is Phase.KEEP_TICKETS else ()
        return View(
            board=self.board,
            players=tuple(
                Seen(p.routes, total(p.hand), dict(p.known_cards), len(p.tickets), p.stations)
                for p in self.players
            ),
            seat=seat,
            phase=phase,
            hand=dict(player.hand),
            tickets=player.tickets,
            offered=offered,
            keep_at_least=min(len(offered), rules.drawn_keep if self.round else rules.opening_keep),
            face_up=self.piles.face_up,
            deck=len(self.piles.deck),
            discards=add(Counter(self.piles.discards), {}),
            ticket_deck=len(self.ticket_deck),
            turns_left=self.turns_left,
            tunnel=self.tunnel if phase is Phase.TUNNEL else None,
        )

    def outcome(self) -> Outcome:
        """Return the scores and the winners if the game ended now."""
        return score([holding(self.board, p.routes, p.tickets, p.stations) for p in self.players])

    def play(self, move: Move) -> "State":
        """Return the state after the move. Raises `IllegalMove`."""
        if self.over:
            raise IllegalMove("the game is over")
        self.view().check(move)
        if isinstance(move, moves.Claim) and move.route.tunnel:
            return self._attempt_tunnel(Tunnel(move.route, add(move.pay, {})))
        return replace(self._after(move), tunnel=None)

    def _after(self, move: Move) -> "State":
        """Return the state after a legal move other than an attempt on a tunnel."""
        match move:
            case moves.BuildStation(city, pay):
                mover = replace(self._mover, stations=(*self._mover.stations, city))
                return self._with_mover(mover)._spend(pay)
            case moves.PayTunnel(extra) if self.tunnel:
                return self._claim(self.tunnel.route, add(self.tunnel.pay, extra))
            case moves.Withdraw() if self.tunnel:
                shown = Counter(self._mover.known_cards) | Counter(self.tunnel.pay)
                return self._with_mover(
                    replace(self._mover, known_cards=add(shown, {}))
                )._end_turn()
            case moves.Claim(route, pay):
                return self._claim(route, pay)
            case moves.TakeCard(card, slot):
                piles = self.piles.take(self.piles.face_up.index(card) if slot is None else slot)
                return self._receive(card, piles, seen=True)
            case moves.DrawCard():
                return self._receive(*self.piles.draw(), seen=False)
            case moves.DrawTickets():
                offered = self.ticket_deck[: self.board.rules.drawn_tickets]
                state = self._with_mover(replace(self._mover, offered=offered))
                rest = self.ticket_deck[len(offered) :]
                return replace(state, ticket_deck=rest, phase=Phase.KEEP_TICKETS)
            case moves.Keep(tickets):
                return self._keep(tickets)
            case moves.Pass():
                return self._end_turn(passed=True)
        raise IllegalMove(f"{move!r} is not a move")

    @property
    def _mover(self) -> Player:
        return self.players[self.seat]

    def _with_mover(self, player: Player) -> "State":
        """Return the state with the player to move replaced by this one."""
        players = (*self.players[: self.seat], player, *self.players[self.seat + 1 :])
        return replace(self, players=players)

    def _attempt_tunnel(self, tunnel: Tunnel) -> "State":
        """Turn up a tunnel's cards, and claim it if none matches.

        Otherwise the player must decide.
        """
        piles = self.piles
        while len(tunnel.turned) < self.board.rules.tunnel_cards and piles.deck:
            card, piles = piles.draw()
            tunnel = replace(tunnel, turned=(*tunnel.turned, card))
        state = replace(self, piles=piles.discard(Counter(tunnel.turned)), tunnel=tunnel)
        if tunnel.extra:
            return replace(state, phase=Phase.TUNNEL)
        return state._claim(tunnel.route, tunnel.pay)

    def _claim(self, route: Route, pay: Cards) -> "State":
        mover = replace(self._mover, routes=(*self._mover.routes, route))
        return self._with_mover(mover)._spend(pay)

    def _spend(self, pay: Cards) -> "State":
        """Move the cards from the mover's hand to the discards, and end the turn."""
        mover = replace(
            self._mover,
            hand=subtract(self._mover.hand, pay),
            known_cards=subtract(self._mover.known_cards, pay),
        )
        piles = self.piles.discard(pay).refilled()
        return replace(self._with_mover(mover), piles=piles)._end_turn()

    def _receive(self, card: str, piles: Piles, seen: bool) -> "State":
        """Give the mover a card, and end the turn unless they may take a second.

        `piles` are those without the card, and `seen` says whether it was face up.
        """
        mover = replace(
            self._mover,
            hand=add(self._mover.hand, {card: 1}),
            known_cards=add(self._mover.known_cards, {card: int(seen)}),
        )
        state = replace(self._with_mover(mover), piles=piles)
        counts_as_two = LOCOMOTIVE if self.board.rules.wild_is_whole_draw else None
        whole_draw = self.phase is Phase.SECOND_CARD or (seen and card == counts_as_two)
        second_exists = piles.deck or any(other != counts_as_two for other in piles.face_up)
        if whole_draw or not second_exists:
            return state._end_turn()
        return replace(state, phase=Phase.SECOND_CARD)

    def _keep(self, kept: tuple[Ticket, ...]) -> "State":
        """Give the mover the tickets that they keep, put back the others, and end the turn."""
        returned = tuple(ticket for ticket in self._mover.offered if ticket not in kept)
        rules = self.board.rules
        if rules.drawn_returns_leave if self.round else rules.opening_returns_leave:
            returned = ()
        mover = replace(self._mover, tickets=(*self._mover.tickets, *kept), offered=())
        return replace(self._with_mover(mover), ticket_deck=self.ticket_deck + returned)._end_turn()

    def _end_turn(self, passed: bool = False) -> "State":
        """Hand the turn to the next seat, starting or counting down the last round."""
        trains_left = self.board.trains - trains_in(self._mover.routes)
        turns_left = self.turns_left
        if turns_left is not None:
            turns_left -= 1
        elif trains_left <= self.board.rules.last_round_trains:
            turns_left = len(self.players)
        seat = (self.seat + 1) % len(self.players)
        return replace(
            self,
            seat=seat,
            phase=Phase.KEEP_TICKETS if self.players[seat].offered else Phase.TURN,
            turn=self.turn + 1,
            turns_left=turns_left,
            passes=self.passes + 1 if passed else 0,
        )


def new_game(players: int = 2, seed: int = 0, board: Board | str | None = None) -> State:
    """Deal a game on a board or a named one, by default the USA. A seed fixes the deal."""
    if not isinstance(board, Board):
        board = load_board(board or "usa")
    most = board.rules.most_players
    if not MIN_PLAYERS <= players <= most:
        raise BadInput(f"the game is for {MIN_PLAYERS} to {most} players, not {players}")
    regular = [ticket for ticket in board.tickets if ticket not in board.long_tickets]
    piles = Piles.new(seed, board.rules.wilds_reset_display)
    tickets = shuffled(regular, f"tickets {seed}")
    long = shuffled(board.long_tickets, f"long tickets {seed}")
    # An own map may have too few tickets for a full deal.
    tickets_each = min(board.rules.opening_tickets, len(tickets) // players)
    dealt = []
    for seat in range(players):
        hand: Cards = {}
        for _ in range(board.rules.starting_cards):
            card, piles = piles.draw()
            hand = add(hand, {card: 1})
        dealt.append(Player(hand, offered=long[seat : seat + 1] + tickets[:tickets_each]))
        tickets = tickets[tickets_each:]
    state = State(board, tuple(dealt), piles.refilled(), tickets)
    return state if dealt[0].offered else replace(state, phase=Phase.TURN, turn=players)
