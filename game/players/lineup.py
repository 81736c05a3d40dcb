"""Who is to play a new game, in which order, as it is being chosen."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from game.players.people import LONGEST_NAME, YOU, People
from game.ui.text_field import TextField
from solvers.opponents import Opponent

MIN_SEATS = 2


@dataclass(eq=False)
class Entrant:
    """One seat: a person of this computer, one of its characters, or with neither a guest."""

    person: str = ""  # by id
    bot: str | None = None  # by id
    colour: int = 0  # in a game whose pieces have a choice of colours
    # For this game only. While it is blank, the usual name is used.
    name: TextField = field(default_factory=lambda: TextField("", LONGEST_NAME))


class Seated(NamedTuple):
    """A seat as the game begins."""

    name: str
    person: str
    bot: str | None
    colour: int


class Lineup:
    """The seats of a new game, in their order round the table."""

    def __init__(self, people: People, opponents: Sequence[Opponent], most: int) -> None:
        self.people = people
        self.opponents = {opponent.id: opponent for opponent in opponents}
        self.most = most  # seats, on any board
        self.entrants: list[Entrant] = []
        self.starter: Entrant | None = None  # with None, the first seat starts
        self.speaks_to_first = False  # whether the first seat is "You" even among other people

    @property
    def bots(self) -> list[Opponent]:
        return [self.opponents[entrant.bot] for entrant in self.entrants if entrant.bot]

    @property
    def humans(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if not entrant.bot]

    def restore(self, seats: Sequence[Seated]) -> None:
        """Take the seats of an earlier game, with its first person first and the same starter."""
        entrants = [
            Entrant(seat.person if self.people.get(seat.person) else "", seat.bot, seat.colour)
            for seat in seats
        ]
        first = next((index for index, seat in enumerate(seats) if not seat.bot), 0)
        self.entrants = entrants[first:] + entrants[:first]
        self.starter = entrants[0]
        usual = dict(zip(self.entrants, self.usual_names(), strict=True))
        for entrant, seat in zip(entrants, seats, strict=True):
            is_guest = not (entrant.person or entrant.bot)
            if is_guest and seat.name != usual[entrant]:
                entrant.name.set(seat.name[:LONGEST_NAME])

    def add(self, person: str = "", bot: str | None = None) -> None:
        """Add a seat with an unused colour. At a full table it replaces the last bot's, if any."""
        if len(self.entrants) >= self.most:
            bots = [entrant for entrant in self.entrants if entrant.bot]
            self.remove((bots or self.entrants)[-1])
        used = {entrant.colour for entrant in self.entrants}
        self.entrants.append(Entrant(person, bot, colour=min(set(range(self.most)) - used)))

    def remove(self, entrant: Entrant) -> None:
        self.entrants.remove(entrant)
        if entrant is self.starter:
            self.starter = None

    def choose_only(self, bot: str) -> None:
        """Make a character the only one of the computer's at the table.

        Among bots alone, the first keeps its seat, so that there is still a game to watch.
        """
        seats = [entrant for entrant in self.entrants[1:] if entrant.bot]
        if self.entrants[0].bot and self.humans:
            seats.insert(0, self.entrants[0])
        for entrant in seats[1:]:
            self.remove(entrant)
        if seats:
            self.seat(seats[0], bot=bot)
        else:
            self.add(bot=bot)

    def dismiss(self, bot: str) -> None:
        """Remove the last seat that a character has."""
        self.remove([entrant for entrant in self.entrants if entrant.bot == bot][-1])

    def seat(self, entrant: Entrant, person: str = "", bot: str | None = None) -> None:
        """Give a seat to someone else. A person who had another seat leaves that to a guest."""
        for other in self.entrants:
            if person and other.person == person:
                other.person = ""
        entrant.person = person
        entrant.bot = bot
        entrant.name.set("")

    def recolour(self, entrant: Entrant) -> None:
        """Give a seat the next colour, swapping with any seat that has it."""
        wanted = (entrant.colour + 1) % self.most
        for other in self.entrants:
            if other.colour == wanted:
                other.colour = entrant.colour
        entrant.colour = wanted

    def usual_names(self) -> list[str]:
        """Return the name that each seat has unless another is typed. No two are the same."""
        names: list[str] = []
        seen: Counter[str] = Counter()
        alone = len(self.humans) == 1
        for entrant in self.entrants:
            if entrant.bot:
                name = self.opponents[entrant.bot].name
            elif person := self.people.get(entrant.person):
                name = (
                    person.own_name
                    if alone or (self.speaks_to_first and not names)
                    else person.name
                )
            else:
                name = "Guest"
            seen[name] += 1
            names.append(name if seen[name] == 1 else f"{name[:14]} {seen[name]}")
        return names

    def names(self) -> list[str]:
        usual = self.usual_names()
        return [
            each.name.text.strip() or name for each, name in zip(self.entrants, usual, strict=True)
        ]

    def seated(self, seed: int, draw_lots: bool) -> list[Seated]:
        """Return the seats in their order of play.

        Lots are drawn from the seed, but apart from the cards, so a seed's deal stays the same.
        """
        seats = [
            Seated(name, entrant.person, entrant.bot, entrant.colour)
            for name, entrant in zip(self.names(), self.entrants, strict=True)
        ]
        first = self.entrants.index(self.starter) if self.starter else 0
        if draw_lots:
            first = random.Random(f"who starts {seed}").randrange(len(seats))
        return seats[first:] + seats[:first]


def in_a_sentence(name: str) -> str:
    """Return a name as it is written after the start of a sentence.

    >>> in_a_sentence("The Porter"), in_a_sentence("You"), in_a_sentence("Theo")
    ('the Porter', 'you', 'Theo')
    """
    return name[0].lower() + name[1:] if name == YOU or name.startswith("The ") else name
