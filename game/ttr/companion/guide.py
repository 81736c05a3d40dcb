"""What the bar under the board asks for next, and the answers that it offers."""

from functools import partial

from msgspec.structs import replace

from game.ttr.companion import entries as e
from game.ttr.companion.controller import Companion
from game.ttr.companion.questions import Choice, Prompt
from solvers.ttr import PayTunnel, Withdraw
from solvers.ttr.rules.cards import LOCOMOTIVE, Cards, total
from solvers.wording import counted, listed

_PAID = "Say which cards were paid"


def next_prompt(game: Companion) -> Prompt:
    if game.question:
        return game.question
    if game.typed is not None:
        words = f"Click {game.whose(game.actor, 'your')} {'city' if game.siting else 'route'}"
        return Prompt(f"{words}, or type its label", [Choice("Cancel", "Esc", game.toggle_labels)])
    prompt = _correcting(game) if game.correcting else _dealing(game) or _playing(game)
    if not game.rewrite:
        return prompt
    can_end = bool(game.rewrite.entries) and not game.ledger.view.offered
    ends = [Choice("Done", "Enter", partial(game.end_rewrite, True))] * can_end
    ends += [Choice("Cancel", "Esc", partial(game.end_rewrite, False), "Leave the log as it was")]
    return prompt._replace(choices=[*(c for c in prompt.choices if c.key != "Esc"), *ends])


def _correcting(game: Companion) -> Prompt:
    """Whose turn it is, and whether the last round has begun, follow from no other correction."""
    ledger, seat = game.ledger, game.mover
    words = f"Correcting: a click on a route gives it to {ledger.who(seat, 'you')}"
    left = None if ledger.turns_left else len(ledger.names)
    turn = e.Next(seat, ledger.turns_left or None)
    choices = [
        Choice("Their turn" if seat != ledger.you else "My turn", "N", partial(game.enter, turn))
    ]
    if seat == ledger.turn:
        label = "Last round" if left else "Not last round"
        tip = "Everyone has one more turn, starting with this one" if left else ""
        choices = [Choice(label, "R", partial(game.enter, e.Next(seat, left)), tip)]
    done = [] if game.rewrite else [Choice("Done", "Esc", game.toggle_correcting)]
    return Prompt(words, [*choices, *done])


def _dealing(game: Companion) -> Prompt | None:
    ledger, view, rules = game.ledger, game.ledger.view, game.match.board.rules
    if ledger.turn is not None or view.offered:
        return None

    def skip(question: str) -> Choice:
        return Choice("Skip", "Space", partial(game.skip, question), "It can be entered later")

    asks = set() if view.owners else {"hand", "tickets", "counts"} - game.skipped
    if "hand" in asks and (held := total(view.hand or {})) < rules.starting_cards:
        words = f"Your cards: which is number {held + 1} of {rules.starting_cards}?"
        return Prompt(words, [skip("hand")], game.click_hand)
    if game.awaits_card:
        return _face_up(game)
    if "tickets" in asks and not view.tickets:
        choices = [Choice("Tickets…", "Enter", game.draw_tickets), skip("tickets")]
        return Prompt("Which tickets were you dealt?", choices)
    entries = (each.entry for each in ledger.history())
    done = {ledger.you, *(entry.seat for entry in entries if isinstance(entry, e.Counted))}
    seats = range(len(ledger.names))
    if "counts" in asks and (seat := next((s for s in seats if s not in done), None)) is not None:
        counts = range(view.players[seat].tickets, ledger.most_offered + 1)
        answers = ((str(n), partial(game.enter, e.Counted(seat, "tickets", n))) for n in counts)
        choices = [Choice(key, key, answer) for key, answer in answers]
        return Prompt(f"How many tickets did {ledger.who(seat)} keep?", [*choices, skip("counts")])
    names = [name if len(name) < 9 else f"{name[:6]}…" for name in map(ledger.who, seats)]
    starts = [Choice(names[s], str(s + 1), partial(game.show_seat, s)) for s in seats]
    return Prompt("Whose turn is it?" if view.owners else "Who goes first?", starts)


def _face_up(game: Companion) -> Prompt:
    ledger, slot = game.ledger, game.ledger.display.index(None)
    words = f"Which is face-up card {slot + 1}?"
    if isinstance(ledger.entry, e.Took) and ledger.entry.slot == slot:
        words = f"What came up in place of the {ledger.entry.card}?"
    elif isinstance(ledger.entry, e.Turned) and not any(ledger.display):
        words = "Three locomotives: enter five new cards"
    skip = Choice("Skip", "Space", partial(game.skip, "display"), "The card stays unknown")
    return Prompt(words, [skip], partial(game.turn_up, slot))


def _playing(game: Companion) -> Prompt:
    ledger, view, seat = game.ledger, game.ledger.view, game.mover
    if view.offered:
        return Prompt(f"Tick the tickets that you keep, at least {view.keep_at_least}")
    if view.tunnel and seat == ledger.you:
        ways = enumerate(view.tunnel.payments(view.hand or {}), 1)
        choices = [
            Choice(_briefly(w), str(n), partial(game.attempt, PayTunnel(w))) for n, w in ways
        ]
        choices.append(Choice("Withdraw", "U", partial(game.attempt, Withdraw())))
        return Prompt(f"The tunnel costs {counted(view.tunnel.extra, 'more card')}", choices)
    afterthoughts = [] if game.rewrite else _afterthoughts(game)
    if ledger.over:
        score = Choice("Score", "Enter", game.toggle_scoring)
        return Prompt("The game is over", [*afterthoughts, score])
    if missed := game.passed_over(seat):
        names = listed([ledger.who(each, "you") for each in missed])
        back = Choice("Cancel", "Esc", partial(game.show_seat, None))
        return Prompt(f"{game.whose(seat)} turn, passing over {names}", [back])
    if game.awaits_card and not afterthoughts:
        return _face_up(game)
    words = "a second card" if game.drawn else "click what you did" if seat == ledger.you else ""
    tip = f"Go on without {game.whose(seat, 'your')} turn. It counts as a draw from the deck"
    missed_it = Choice("Missed it", "N", game.miss_turn, tip)
    words = f"{game.whose(seat)} turn: {words or 'click what they did'}"
    return Prompt(words, [*afterthoughts, missed_it])


def _briefly(cards: Cards) -> str:
    return " + ".join(f"{n} {'wild' if card == LOCOMOTIVE else card}" for card, n in cards.items())


def _afterthoughts(game: Companion) -> list[Choice]:
    """What may be added to the claim that has just been entered."""
    ledger, rules = game.ledger.history()[game.latest], game.match.board.rules
    deed, choices = ledger.entry, []
    if isinstance(deed, e.Built):
        return [Choice("Paid…", "V", partial(game.ask_payment, deed, game.amend), _PAID)]
    if not isinstance(deed, e.Claimed):
        return []
    route, barter = deed.route, ledger.view.price(deed.route).barter
    from_hand = deed.seat == ledger.you and ledger.view.hand is not None
    if not (deed.pay or from_hand) and (route.tunnel or barter):
        step, most = (
            (1, rules.tunnel_cards) if route.tunnel else (barter - 1, (barter - 1) * route.length)
        )
        more = partial(game.amend, replace(deed, extra=(deed.extra + step) % (most + step)))
        tip = "The tunnel cost more" if route.tunnel else f"{barter} cards stood for one"
        choices.append(Choice(f"+{counted(step, 'card')}", "X", more, tip))
    if route.tunnel:
        withdraw = partial(game.amend, e.Withdrew(deed.seat, route))
        choices.append(Choice("Withdrew", "U", withdraw, "The tunnel was not built"))
    return [*choices, Choice("Paid…", "V", partial(game.ask_payment, deed, game.amend), _PAID)]
