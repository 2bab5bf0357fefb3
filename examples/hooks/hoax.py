"""Claim any role to use its power, and hope that nobody calls your bluff. Eight coins win."""

from typing import Literal, Self, get_args

from msgspec import Struct

from tavola import Action, Chance, Event, Game, Options, Play, Result, Seat

Role = Literal["banker", "spy", "thief"]
GOAL = 8


class Claim(Action, omit_defaults=True):
    """A banker takes two coins. A thief steals two. A spy takes one and peeks at a card."""

    role: Role
    target: Seat | None = None


# An answer names its claim, so that a late click cannot hit the next one.
class Challenge(Action):
    claim: int


class Allow(Action):
    claim: int


class Claimed(Event, omit_defaults=True):
    seat: Seat
    role: Role
    target: Seat | None = None


class Challenged(Event):
    seat: Seat
    card: Role
    was_bluff: bool


class Peeked(Event, omit_defaults=True):
    seat: Seat
    target: Seat
    card: Role | None = None


class Player(Struct):
    coins: int
    card: Role | None  # None if this viewer has not seen it


class View(Struct):
    players: list[Player]
    turn: Seat
    claim: Claim | None
    last_shown: Role | None  # what an event reveals belongs in the view too


class Hoax(Game):
    players = range(2, 6)
    actions = (Claim, Challenge, Allow)

    cards: list[Role]  # one for each seat, and then the deck
    seen_by: list[list[Seat]]  # for each seat's card; everyone knows who has looked
    coins: list[int]
    turn: Seat = 0
    claims: int = 0
    claim: Claim | None = None
    undecided: list[Seat] = []
    last_shown: Role | None = None

    @classmethod
    def setup(cls, players: int, options: Options, play: Play) -> Self:
        cards = play.chance.shuffled(get_args(Role) * 3)
        return cls(cards, [[seat] for seat in range(players)], [0] * players)

    def legal(self, seat: Seat) -> list[Action]:
        if seat in self.undecided:
            return [Challenge(self.claims), Allow(self.claims)]
        if self.claim or seat != self.turn:
            return []
        others = self._others(seat)
        thefts = [Claim("thief", other) for other in others if self.coins[other]]
        return [Claim("banker"), *thefts, *(Claim("spy", other) for other in others)]

    def apply(self, seat: Seat, action: Action, play: Play) -> None:
        match action:
            case Claim(role, target):
                self.claim, self.undecided = action, self._others(seat)
                self.claims += 1
                play.emit(Claimed(seat, role, target))
            case Challenge():
                self._challenge(seat, play)
            case Allow():
                self.undecided.remove(seat)
                if not self.undecided:
                    self._use_power(play)
                    self._next_turn()

    def view(self, seat: Seat | None) -> View:
        players = [
            Player(coins, self.cards[owner] if seat in self.seen_by[owner] else None)
            for owner, coins in enumerate(self.coins)
        ]
        return View(players, self.turn, self.claim, self.last_shown)

    def result(self) -> Result | None:
        winners = [seat for seat, coins in enumerate(self.coins) if coins >= GOAL]
        return Result(winners, self.coins) if winners else None

    def resample(self, seat: Seat, chance: Chance) -> Self:
        guess = self.copy()
        seen = [owner for owner, seats in enumerate(self.seen_by) if seat in seats]
        unseen = [place for place in range(len(self.cards)) if place not in seen]
        redrawn = chance.shuffled(sorted(self.cards[place] for place in unseen))
        for place, card in zip(unseen, redrawn, strict=True):
            guess.cards[place] = card
        return guess

    def invariant(self) -> None:
        assert sorted(self.cards) == sorted(get_args(Role) * 3)
        assert min(self.coins) >= 0

    def _challenge(self, challenger: Seat, play: Play) -> None:
        """Catching a bluff earns a coin; a false accusation hands the claimant one."""
        assert self.claim
        card = self.last_shown = self.cards[self.turn]
        was_bluff = card != self.claim.role
        play.emit(Challenged(challenger, card, was_bluff))
        self.coins[challenger if was_bluff else self.turn] += 1
        if not was_bluff:
            self._use_power(play)
        deck = slice(len(self.coins), None)
        shuffled = play.chance.shuffled([card, *self.cards[deck]])
        self.cards[self.turn], self.cards[deck] = shuffled[0], shuffled[1:]
        self.seen_by[self.turn] = [self.turn]
        self._next_turn()

    def _use_power(self, play: Play) -> None:
        seat = self.turn
        match self.claim:
            case Claim("banker"):
                self.coins[seat] += 2
            case Claim("thief", int(target)):
                loot = min(2, self.coins[target])
                self.coins[target] -= loot
                self.coins[seat] += loot
            case Claim("spy", int(target)):
                self.coins[seat] += 1
                self.seen_by[target] = sorted({*self.seen_by[target], seat})
                card = self.cards[target]
                play.emit(Peeked(seat, target, card), to=seat, others=Peeked(seat, target))

    def _next_turn(self) -> None:
        self.claim, self.undecided = None, []
        self.turn = (self.turn + 1) % len(self.coins)

    def _others(self, seat: Seat) -> list[Seat]:
        return [other for other in range(len(self.coins)) if other != seat]
