"""Enters a simulated game in the companion as a user would, and counts the clicks or keys."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from game.ttr.companion.prompts import next_prompt
from game.ttr.companion.questions import CARD_KEYS
from solvers import ttr
from solvers.ttr.rules.cards import subtract, total
from solvers.ttr.rules.piles import DISPLAY_SIZE, Piles

_KINDS = {ttr.Claim: "claim", ttr.TakeCard: "draw", ttr.DrawCard: "draw"}


class EnteredTurn(NamedTuple):
    """One turn of the game, and what it took to enter it."""

    state: ttr.State  # the true state after the turn
    kind: str  # "your" or "their", then "claim", "draw" or "other"
    inputs: int  # the clicks or keys
    reset_inputs: int  # those of them that named new face-up cards after three locomotives


def _choices(game):
    return {choice.label: choice for choice in next_prompt(game).choices}


class Clicks:
    """A user who needs no window: each call of the controller counts as one click."""

    def __init__(self, game):
        self.game, self.count = game, 0

    def _click(self, action, *arguments):
        self.count += 1
        action(*arguments)

    def card(self, card):
        self._click(next_prompt(self.game).pick, card)

    def choice(self, label):
        self._click(_choices(self.game)[label].action)

    def route(self, route):
        self._click(self.game.choose, route)

    def station(self, city):
        self._click(self.game.toggle_placing_station)
        self._click(self.game.choose, city)

    def take(self, slot, then):
        self._click(self.game.take, slot, then)

    def deck(self, most):
        self._click(self.game.draw, most)

    def hand(self, card):
        self._click(self.game.click_hand, card)

    def tickets(self):
        self._click(self.game.draw_tickets)

    def name_tickets(self, tickets):
        self.count += len(tickets)
        self._click(self.game.host.questions.pop().done, tickets)

    def keep(self, tickets):
        self.count += len(tickets)
        self._click(self.game.attempt, ttr.Keep(tickets))


class Mouse:
    """A user who enters everything by clicking in the real window."""

    def __init__(self, driver):
        self.driver, self.game, self.count = driver, driver.scene.controller, 0

    def _click(self, *targets):
        for target in targets:
            self.count += 1
            with self.driver.in_one_frame():
                self.driver.click(target)
            self.driver.wait(0.5)

    def card(self, card):
        self._click(f"Card: {card}")

    def choice(self, label):
        self._click(f"Answer {_choices(self.game)[label].key}")

    def route(self, route):
        cars = self.game.layout.tracks[route].cars
        self._click(self.game.camera.to_screen(cars[len(cars) // 2].centre))

    def station(self, city):
        self._click("Station", self.driver.scene.board.point_of(city))

    def take(self, slot, then):
        self.driver.hover(f"Face up {slot + 1}")
        self._click(f"Replaced by {then}" if then else f"Face up {slot + 1}")

    def deck(self, most):
        self._click("Deck" if most == 2 else "One")

    def hand(self, card):
        self._click(f"Hand: {card}")

    def tickets(self):
        self._click("Tickets")

    def name_tickets(self, tickets):
        for ticket in tickets:
            self.driver.control(f"Tick {ticket}").reveal()
            self.driver.hover("Find a ticket")
            self._click(f"Tick {ticket}")
        self._click("Done")

    def keep(self, tickets):
        self._click(*(f"Offer {self.game.view.offered.index(t) + 1}" for t in tickets), "Keep")


class Keyboard:
    """A user who enters everything by keys in the real window."""

    def __init__(self, driver):
        self.driver, self.game, self.count = driver, driver.scene.controller, 0

    def _press(self, *keys):
        for key in keys:
            self.count += 1
            with self.driver.in_one_frame():
                self.driver.press(key)
            self.driver.wait(0)

    def _label(self, key, fits):
        self._press(key)
        self._press(*next(label for label, at in self.game.labels().items() if fits(at)))

    def card(self, card):
        self._press(CARD_KEYS[card])

    def choice(self, label):
        self._press(_choices(self.game)[label].key)

    def route(self, route):
        self._label("A", lambda other: other[:3] == route[:3])

    def station(self, city):
        self._label("S", city.__eq__)

    def take(self, slot, then):
        self._press(str(slot + 1), *([CARD_KEYS[then]] if then else []))

    def deck(self, most):
        self._press("D" if most == 2 else "Shift+D")

    def hand(self, card):
        self._press(f"Shift+{CARD_KEYS[card]}")

    def tickets(self):
        self._press("T")

    def name_tickets(self, tickets):
        for ticket in tickets:
            typed = " ".join(city.replace(" ", "")[:4] for city in ticket.cities)
            self.count += len(typed)
            self.driver.type(typed)
            self._press("Enter")
        self._press("Enter")

    def keep(self, tickets):
        self._press(*(str(self.game.view.offered.index(t) + 1) for t in tickets), "Enter")


def enter_game(user, state, choose):
    """Enter the deal and then each turn as seat 0 sees them, and yield each `EnteredTurn`."""
    for card in Counter(state.players[0].hand).elements():
        user.card(card)
    piles = Piles.new(state.piles.seed, may_reset=False)
    piles = replace(piles, deck=piles.deck[sum(p.cards for p in state.view().players) :]).refilled()
    for card in piles.face_up:
        user.card(card)
    _enter_resets(user, piles, state.piles)
    user.choice("Tickets…")
    user.name_tickets(state.view().offered)
    while not state.round:
        move = choose(state.view())
        if state.seat:
            user.choice(str(len(move.tickets)))
        else:
            user.keep(move.tickets)
        state = state.play(move)
    user.choice("You")
    while not state.over:
        steps, turn = [], state.turn
        while state.turn == turn:
            move = choose(state.view())
            after = state.play(move)
            steps.append((state, move, after))
            state = after
        count = user.count
        _enter_turn(user, steps)
        before, move, _ = steps[0]
        kind = f"{'their' if before.seat else 'your'} {_KINDS.get(type(move), 'other')}"
        resets = 0 if state.over else state.piles.resets - before.piles.resets
        yield EnteredTurn(state, kind, user.count - count, resets * DISPLAY_SIZE)


def _enter_turn(user, steps):
    """Enter one turn, given as the state before, the move and the state after of each step."""
    first, move, _ = steps[0]
    seat, last = first.seat, steps[-1][2]
    paid = subtract(first.players[seat].hand, last.players[seat].hand)
    if isinstance(move, ttr.Claim | ttr.BuildStation):
        if isinstance(move, ttr.Claim):
            user.route(move.route)
        else:
            user.station(move.city)
        if not seat:
            _enter_payment(user, steps, paid)
        elif not paid:
            user.choice("Withdrew")
        elif isinstance(move, ttr.Claim):
            while total(paid) > move.route.length + user.game.table.entry.extra:
                user.choice(next_prompt(user.game).choices[0].label)
    elif isinstance(move, ttr.DrawTickets):
        user.tickets()
        kept = steps[1][1].tickets
        if seat:
            user.choice(str(len(kept)))
        else:
            user.name_tickets(steps[1][0].view().offered)
            user.keep(kept)
    elif seat and [step[1] for step in steps] == [ttr.DrawCard()] * 2:
        user.deck(2)
    else:
        for step in steps:
            _enter_card(user, *step)


def _enter_card(user, before, move, after):
    if isinstance(move, ttr.DrawCard) and before.seat:
        user.deck(2 if before.phase is ttr.Phase.SECOND_CARD else 1)
    elif isinstance(move, ttr.DrawCard):
        user.hand(before.piles.deck[0])
    else:
        slot = before.piles.face_up.index(move.card)
        user.take(slot, None if after.over else before.piles.deck[0])
        if after.over:
            return
        _enter_resets(user, replace(before.piles, may_reset=False).take(slot), after.piles)


def _enter_resets(user, piles, settled):
    """Enter each new row of face-up cards, until one has fewer than three locomotives."""
    for _ in range(piles.resets, settled.resets):
        piles = replace(piles, face_up=(), discards=piles.discards + piles.face_up)
        piles = piles.discard({}).refilled()
        for card in piles.face_up:
            user.card(card)


def _enter_payment(user, steps, paid):
    """Answer the companion's questions until it has the cards that seat 0 really paid."""
    game, (_, move, after) = user.game, steps[0]

    def name_cards(cards):
        for card in Counter(cards).elements():
            user.card(card)
        user.choice("Done")

    if game.question and game.question.words.startswith("Which colour"):
        user.card(
            next(card for card in (*move.pay, *game.question.cards) if card in game.question.cards)
        )
    elif game.question and game.question.pick:
        name_cards(move.pay)
    if game.question:  # a tunnel, for which other cards may have been offered
        if game.question.choices[1].action.args[0].pay != move.pay:
            user.choice("Paid…")
            name_cards(move.pay)
        user.choice(str(after.tunnel.extra))
    if steps[1:]:
        user.choice(next(c.label for c in _choices(game).values() if steps[1][1] in c.action.args))
    elif game.table.entry.pay != paid:
        user.choice("Paid…")
        name_cards(paid)
