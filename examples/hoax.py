"""Claim any role to use its power, and hope that nobody calls your bluff. Eight coins win."""

from typing import Literal

from tavola import Seat
from tavola.parts import Area, Deck, Hand, Layout, Look, PerSeat, Tabletop, move

Role = Literal["banker", "spy", "thief"]
ROLES: list[Role] = ["banker", "spy", "thief"]
GOAL = 8


class Hoax(Tabletop):
    players = range(2, 6)

    deck: Deck[Role] = Deck(3 * ROLES)
    hands: PerSeat[Hand[Role]]
    coins: PerSeat[int]

    layout = Layout(
        areas={"coins": Area(style="tokens")},
        looks={
            "banker": Look(emoji="💰", colour="#f3dc9a", note="+2"),
            "spy": Look(emoji="🔍", colour="#bcd8ee", note="Peek, +1"),
            "thief": Look(emoji="🦊", colour="#f2c3ab", note="Steal 2"),
        },
        rules={"Doubting": "Whoever was right gains a coin. A liar does not get the power."},
    )

    def begin(self) -> None:
        self.deck.deal(self.hands)
        self.take_turns(self.claim)

    def targets(self, seat: Seat, role: Role) -> list[Seat] | list[None]:
        """A thief robs someone who has coins. A spy looks at anyone's card."""
        if role == "banker":
            return [None]
        return [other for other in self.others(seat) if role == "spy" or self.coins[other]]

    @move(role=ROLES, target=targets, prompt="Claim any role, true or not.")
    def claim(self, seat: Seat, role: Role, target: Seat | None) -> None:
        """{seat} claims to be the {role}."""
        if target is not None:
            self.say("The target is {seat}.", seat=target)
        window = self.react(self.others(seat), self.challenge, role=role, target=target)
        window.otherwise(self.use_power, role, target)

    @move(prompt="Challenge the claim to be the {role}?")
    def challenge(self, seat: Seat, role: Role, target: Seat | None) -> None:
        """{seat} doubts it."""
        hand = self.hands[self.turn]
        honest = role in hand
        hand.show_all()
        hand.move_all(to=self.deck)
        self.deck.shuffle()
        self.deck.deal(hand)
        if honest:
            self.use_power(role, target)
        self.earn(self.turn if honest else seat, 1)

    def use_power(self, role: Role, target: Seat | None) -> None:
        if target is None:
            self.earn(self.turn, 2)
        elif role == "spy":
            self.hands[target].show_all(to=self.turn)
            self.earn(self.turn, 1)
        else:
            loot = min(2, self.coins[target])
            self.coins[target] -= loot
            self.earn(self.turn, loot)

    def earn(self, seat: Seat, coins: int) -> None:
        self.coins[seat] += coins
        if self.coins[seat] >= GOAL:
            self.end(seat, scores=self.coins)
