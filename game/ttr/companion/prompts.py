"""What the bar under the board asks for next, and the answers that it offers."""

from functools import partial

from msgspec.structs import replace

from game.ttr.companion import entries as e
from game.ttr.companion.controller import CompanionController
from game.ttr.companion.questions import Choice, Prompt
from solvers.ttr import PayTunnel, Withdraw
from solvers.ttr.rules.cards import LOCOMOTIVE, Cards, total
from solvers.wording import counted, listed

_PAID = "Say which cards were paid"


def next_prompt(game: CompanionController) -> Prompt:
    """Return what the bar under the board should ask now, with its answers."""
    if game.question:
        return game.question
    if game.typed is not None:
        words = (
            f"Click {game.whose(game.actor, 'your')} {'city' if game.placing_station else 'route'}"
        )
        return Prompt(f"{words}, or type its label", [Choice("Cancel", "Esc", game.toggle_labels)])
    prompt = _correcting(game) if game.correcting else _dealing(game) or _playing(game)
    if not game.rewrite:
        return prompt
    choices = [choice for choice in prompt.choices if choice.key != "Esc"]
    if game.rewrite.entries and not game.table.view.offered:
        choices.append(Choice("Done", "Enter", partial(game.end_rewrite, True)))
    cancel = partial(game.end_rewrite, False)
    choices.append(Choice("Cancel", "Esc", cancel, "Leave the log as it was"))
    return prompt._replace(choices=choices)


def _correcting(game: CompanionController) -> Prompt:
    """Return the prompt while correcting, whose buttons set the turn or the last round."""
    table = game.table
    seat = game.mover
    words = f"Correcting: a click on a route gives it to {table.who(seat, 'you')}"
    left = None if table.turns_left else len(table.names)
    turn = e.SetTurn(seat, table.turns_left or None)
    choices = [
        Choice("Their turn" if seat != table.you else "My turn", "N", partial(game.enter, turn))
    ]
    if seat == table.turn:
        label = "Last round" if left else "Not last round"
        tip = "Everyone has one more turn, starting with this one" if left else ""
        choices = [Choice(label, "R", partial(game.enter, e.SetTurn(seat, left)), tip)]
    done = [] if game.rewrite else [Choice("Done", "Esc", game.toggle_correcting)]
    return Prompt(words, [*choices, *done])


def _dealing(game: CompanionController) -> Prompt | None:
    """Return the next question about the deal, or None in play or while tickets are on offer."""
    table = game.table
    view = game.table.view
    rules = game.match.board.rules
    if table.turn is not None or view.offered:
        return None

    def skip(question: str) -> Choice:
        return Choice("Skip", "Space", partial(game.skip, question), "It can be entered later")

    asks = set() if view.owners else {"hand", "tickets", "counts"} - game.skipped
    held = total(view.hand or {})
    if "hand" in asks and held < rules.starting_cards:
        words = f"Your cards: which is number {held + 1} of {rules.starting_cards}?"
        return Prompt(words, [skip("hand")], game.click_hand)
    if game.awaits_card:
        return _face_up(game)
    if "tickets" in asks and not view.tickets:
        choices = [Choice("Tickets…", "Enter", game.draw_tickets), skip("tickets")]
        return Prompt("Which tickets were you dealt?", choices)
    entries = (each.entry for each in table.history())
    done = {table.you, *(entry.seat for entry in entries if isinstance(entry, e.SetCount))}
    seats = range(len(table.names))
    uncounted = [seat for seat in seats if seat not in done]
    if "counts" in asks and uncounted:
        seat = uncounted[0]
        counts = range(view.players[seat].tickets, table.most_offered + 1)
        answers = ((str(n), partial(game.enter, e.SetCount(seat, "tickets", n))) for n in counts)
        choices = [Choice(key, key, answer) for key, answer in answers]
        return Prompt(f"How many tickets did {table.who(seat)} keep?", [*choices, skip("counts")])
    names = [name if len(name) < 9 else f"{name[:6]}…" for name in map(table.who, seats)]
    starts = [Choice(names[s], str(s + 1), partial(game.show_seat, s)) for s in seats]
    return Prompt("Whose turn is it?" if view.owners else "Who goes first?", starts)


def _face_up(game: CompanionController) -> Prompt:
    """Return the prompt that asks for the first unknown face-up card."""
    table = game.table
    slot = game.table.display.index(None)
    words = f"Which is face-up card {slot + 1}?"
    if isinstance(table.entry, e.TookCard) and table.entry.slot == slot:
        words = f"What came up in place of the {table.entry.card}?"
    elif isinstance(table.entry, e.TurnedUpCard) and not any(table.display):
        words = "Three locomotives: enter five new cards"
    skip = Choice("Skip", "Space", partial(game.skip, "display"), "The card stays unknown")
    return Prompt(words, [skip], partial(game.turn_up, slot))


def _playing(game: CompanionController) -> Prompt:
    """Return the prompt during play: what the mover has to finish, or else whose turn it is."""
    table = game.table
    view = game.table.view
    seat = game.mover
    if view.offered:
        return Prompt(f"Tick the tickets that you keep, at least {view.keep_at_least}")
    if view.tunnel and seat == table.you:
        ways = enumerate(view.tunnel.payments(view.hand or {}), 1)
        choices = [
            Choice(_briefly(w), str(n), partial(game.attempt, PayTunnel(w))) for n, w in ways
        ]
        choices.append(Choice("Withdraw", "U", partial(game.attempt, Withdraw())))
        return Prompt(f"The tunnel costs {counted(view.tunnel.extra, 'more card')}", choices)
    amendments = [] if game.rewrite else _amendments(game)
    if table.over:
        score = Choice("Score", "Enter", game.toggle_scoring)
        return Prompt("The game is over", [*amendments, score])
    if missed := game.passed_over(seat):
        names = listed([table.who(each, "you") for each in missed])
        back = Choice("Cancel", "Esc", partial(game.show_seat, None))
        return Prompt(f"{game.whose(seat)} turn, passing over {names}", [back])
    if game.awaits_card and not amendments:
        return _face_up(game)
    if game.drawn:
        task = "a second card"
    elif seat == table.you:
        task = "click what you did"
    else:
        task = "click what they did"
    tip = f"Go on without {game.whose(seat, 'your')} turn. It counts as a draw from the deck"
    missed_it = Choice("Missed it", "N", game.miss_turn, tip)
    words = f"{game.whose(seat)} turn: {task}"
    return Prompt(words, [*amendments, missed_it])


def _briefly(cards: Cards) -> str:
    """Return cards in short words for a button, such as "2 red + 1 wild"."""
    return " + ".join(f"{n} {'wild' if card == LOCOMOTIVE else card}" for card, n in cards.items())


def _amendments(game: CompanionController) -> list[Choice]:
    """Return the buttons that amend the claim or station that has just been entered."""
    table = game.table.history()[game.latest]
    rules = game.match.board.rules
    action = table.entry
    choices = []
    if isinstance(action, e.BuiltStation):
        return [Choice("Paid…", "V", partial(game.ask_payment, action, game.amend), _PAID)]
    if not isinstance(action, e.ClaimedRoute):
        return []
    route = action.route
    barter = table.view.price(action.route).barter
    from_hand = action.seat == table.you and table.view.hand is not None
    if not (action.pay or from_hand) and (route.tunnel or barter):
        if route.tunnel:
            step = 1
            most = rules.tunnel_cards
        else:
            step = barter - 1
            most = step * route.length
        # Each click adds a step to the extra cards, and one past the most goes back to none.
        more = partial(game.amend, replace(action, extra=(action.extra + step) % (most + step)))
        tip = "The tunnel cost more" if route.tunnel else f"{barter} cards replaced one"
        choices.append(Choice(f"+{counted(step, 'card')}", "X", more, tip))
    if route.tunnel:
        withdraw = partial(game.amend, e.WithdrewFromTunnel(action.seat, route))
        choices.append(Choice("Withdrew", "U", withdraw, "The tunnel was not built"))
    return [*choices, Choice("Paid…", "V", partial(game.ask_payment, action, game.amend), _PAID)]
