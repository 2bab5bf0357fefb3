"""Claim any role you like. Anyone may call your bluff. The last player with a hidden card wins."""

from typing import Literal, get_args

from tavola import Seat
from tavola.parts import Deck, Hand, PerSeat, Row, Tabletop, each, move, several

Role = Literal["Duke", "Assassin", "Captain", "Envoy", "Countess"]
Deed = Literal["income", "aid", "tax", "exchange", "steal", "murder", "coup"]

NEEDS = {"tax": "Duke", "exchange": "Envoy", "steal": "Captain", "murder": "Assassin"}
BLOCKERS = {"aid": ["Duke"], "steal": ["Captain", "Envoy"], "murder": ["Countess"]}
COST = {"murder": 3, "coup": 7}
GAIN = {"income": 1, "aid": 2, "tax": 3}
WINDOW_S = 20


class Claims(Tabletop):
    players = range(2, 7)
    safe_to_sample = True  # What follows a challenge depends on a card, but everyone learns of it.

    deck: Deck[Role] = Deck(3 * get_args(Role))
    hands: PerSeat[Hand[Role]]
    lost: PerSeat[Row[Role]]
    coins: PerSeat[int] = each(2)
    deed: Deed = "income"
    target: Seat | None = None

    def begin(self) -> None:
        self.deck.deal(self.hands, 2)
        self.take_turns(self.declare)

    def deeds(self, seat: Seat) -> list[Deed]:
        """Murder costs three coins and a coup seven. With ten, you must make a coup."""
        affordable = [deed for deed in get_args(Deed) if self.coins[seat] >= COST.get(deed, 0)]
        return ["coup"] if self.coins[seat] >= 10 else affordable

    def targets(self, seat: Seat, deed: Deed) -> list[Seat] | list[None]:
        return self.others(seat) if deed in ("steal", "murder", "coup") else [None]

    @move(deed=deeds, target=targets)
    def declare(self, seat: Seat, deed: Deed, target: Seat | None) -> None:
        """{seat} declares {deed}."""
        if target is not None:
            self.say("The target is {seat}.", seat=target)
        self.deed, self.target = deed, target
        self.coins[seat] -= COST.get(deed, 0)
        if deed in NEEDS:
            window = self.react(
                self.others(seat), self.challenge, claimant=seat, role=NEEDS[deed], seconds=WINDOW_S
            )
            window.otherwise(self.allow_blocks)
        else:
            self.allow_blocks()

    def allow_blocks(self) -> None:
        rivals = [seat for seat in self.others(self.turn) if self.target in (None, seat)]
        blockers = rivals if self.deed in BLOCKERS else []
        self.react(blockers, self.block, seconds=WINDOW_S).otherwise(self.resolve)

    @move(role=lambda self: BLOCKERS[self.deed])
    def block(self, seat: Seat, role: Role) -> None:
        """{seat} blocks it as the {role}."""
        self.react(self.others(seat), self.challenge, claimant=seat, role=role, seconds=WINDOW_S)

    @move(prompt="Is {claimant} really the {role}?")
    def challenge(self, seat: Seat, claimant: Seat, role: Role) -> None:
        """{seat} doubts that {claimant} is the {role}."""
        hand = self.hands[claimant]
        honest = role in hand
        self.ask(seat if honest else claimant, self.lose)
        if honest:
            hand.show(role)
            hand.move(role, to=self.deck)
            self.deck.shuffle()
            self.deck.deal(hand)
            if claimant == self.turn:
                self.then(self.allow_blocks)
        elif claimant == self.turn:
            self.coins[claimant] += COST.get(self.deed, 0)
        else:
            self.then(self.resolve)

    def resolve(self) -> None:
        self.coins[self.turn] += GAIN.get(self.deed, 0)
        if self.deed == "exchange":
            self.deck.deal(self.hands[self.turn], 2)
            self.ask(self.turn, self.put_back)
        elif self.target is not None and self.deed == "steal":
            loot = min(2, self.coins[self.target])
            self.coins[self.target] -= loot
            self.coins[self.turn] += loot
        elif self.target is not None:
            self.ask(self.target, self.lose)

    def hand(self, seat: Seat) -> Hand[Role]:
        return self.hands[seat]

    @move(card=hand, prompt="Choose a card to lose.")
    def lose(self, seat: Seat, card: Role) -> None:
        """{seat} loses the {card}."""
        self.hands[seat].move(card, to=self.lost[seat])
        if not self.hands[seat]:
            self.knock_out(seat)

    @move(cards=several(hand, 2), prompt="Put two cards back.")
    def put_back(self, seat: Seat, cards: list[Role]) -> None:
        """{seat} puts two cards back."""
        self.hands[seat].move(*cards, to=self.deck)
        self.deck.shuffle()
