"""Games that keep, reveal or give away secrets in the ways that are easily taken for each other."""

from typing import Literal

from tavola import Action, Event, Game, Refusal, Result
from tests.kit.games import Duel, Laid

SHIELD = 0
KINDS = 4


class Strike(Action):
    pass


class Accuse(Action):
    """Of holding a shield as the first card."""


class Parry(Action):
    window: int


class Allow(Action):
    window: int


class Struck(Event):
    seat: int


class Shown(Event):
    card: int


class Drew(Event):
    cards: list[int]


class Fence(Game):
    """A strike may be parried with a shield. An accused seat shows a card, and gets a new hand."""

    actions = (Strike, Accuse, Parry, Allow)

    deck: list[int]
    hands: list[list[int]]
    points: list[int]
    turns: int = 0
    window: int = 0
    asking: bool = False

    @classmethod
    def setup(cls, players, options, play):
        deck = play.chance.shuffled([*range(KINDS)] * 3)
        return cls(deck[4:], [sorted(deck[:2]), sorted(deck[2:4])], [0, 0])

    def legal(self, seat):
        if (seat == self.turns % 2) == self.asking:
            return []
        if self.asking:
            return [Allow(self.window), *[Parry(self.window)] * (SHIELD in self.hands[seat])]
        return [Strike(), Accuse()]

    def apply(self, seat, action, play):
        match action:
            case Strike():
                play.emit(Struck(seat))
                if self.may_answer(1 - seat):
                    self.asking, self.window = True, self.window + 1
                    return
                self.points[seat] += 1
            case Allow():
                self.points[1 - seat] += 1
            case Accuse():
                play.emit(Shown(card := self.hands[1 - seat][0]))
                self.points[seat if card == SHIELD else 1 - seat] += 1
                self.new_hand(1 - seat, play)
        self.asking, self.turns = False, self.turns + 1

    def may_answer(self, seat):
        return True

    def new_hand(self, seat, play):
        cards = play.chance.shuffled(self.deck + self.hands[seat])
        self.deck, self.hands[seat] = cards[2:], sorted(cards[:2])
        self.tell_hand(seat, cards[:2], play)

    def tell_hand(self, seat, cards, play):
        play.emit(Drew(cards), to=seat)

    def view(self, seat):
        hand = [] if seat is None else self.hands[seat]
        return {"hand": hand, "points": self.points, "turns": self.turns}

    def result(self):
        return Result([int(self.points[1] > self.points[0])]) if self.turns == 10 else None

    def resample(self, seat, chance):
        guess = self.copy()
        unseen = chance.shuffled(sorted(self.deck + self.hands[1 - seat]))
        guess.deck, guess.hands[1 - seat] = unseen[2:], sorted(unseen[:2])
        return guess


class AsksOnlyWhoCanAnswer(Fence):
    def may_answer(self, seat):
        return SHIELD in self.hands[seat]


class AsksOnlyWhoCanAnswerAndCounts(AsksOnlyWhoCanAnswer):
    def view(self, seat):
        return super().view(seat) | {"window": self.window}


class AnnouncesTheNewHand(Fence):
    def tell_hand(self, seat, cards, play):
        play.emit(Drew(cards))


class TellsTheWrongSeat(Fence):
    def tell_hand(self, seat, cards, play):
        play.emit(Drew(cards), to=1 - seat)


class Glimpsed(Event):
    card: int


class ShowdownNamesAKeptCard(Fence):
    """The score depends on the card, which stays where `resample` redraws it."""

    def apply(self, seat, action, play):
        if not isinstance(action, Accuse):
            super().apply(seat, action, play)
            return
        play.emit(Glimpsed(card := self.hands[1 - seat][0]))
        self.points[seat] += card == SHIELD
        self.turns += 1


class AnnouncesATotalWhileDrawing(Fence):
    def tell_hand(self, seat, cards, play):
        super().tell_hand(seat, cards, play)
        play.emit(Laid(seat, 100 + sum(self.hands[1 - seat])))


class KeepsADerivedSecret(Fence):
    unguarded: bool = False

    def apply(self, seat, action, play):
        super().apply(seat, action, play)
        self.unguarded = SHIELD not in self.hands[seat]


class KeepsADrawnSecret(Duel):
    joker: int = 0

    @classmethod
    def setup(cls, players, options, play):
        game = super().setup(players, options, play)
        game.joker = play.chance.below(12)
        return game


class OnlyReordersTheHand(Duel):
    def resample(self, seat, chance):
        guess = self.copy()
        chance.shuffle(guess.hands[1 - seat])
        return guess


class Flip(Action):
    pass


class DeckWithoutSecrets(Game):
    actions = (Flip,)
    secrets = False

    deck: list[int]

    @classmethod
    def setup(cls, players, options, play):
        return cls(play.chance.shuffled(range(30)))

    def legal(self, seat):
        return [Flip()] if seat == len(self.deck) % 2 else []

    def apply(self, seat, action, play):
        self.deck.pop()

    def view(self, seat):
        return {"market": self.deck[-5:]}

    def result(self):
        return Result([0]) if len(self.deck) < 20 else None


class Hold(Action):
    pass


class PushYourLuck(Game):
    """A blank and then a hold end as a bust does, yet the seat was asked nothing new."""

    actions = (Flip, Hold)

    deck: list[str]
    turn: int = 0

    @classmethod
    def setup(cls, players, options, play):
        return cls(play.chance.shuffled(["blank", "bust"] * 5))

    def legal(self, seat):
        return [Flip(), Hold()] if seat == self.turn else []

    def apply(self, seat, action, play):
        if action == Hold() or self.deck.pop() == "bust":
            self.turn = 1 - seat

    def view(self, seat):
        return {"cards": len(self.deck)}

    def result(self):
        return None if self.deck else Result([self.turn])

    def resample(self, seat, chance):
        return type(self)(chance.shuffled(self.deck), self.turn)


class Bid(Action):
    amount: int


class Opened(Event):
    bids: list[int]


class Auction(Game):
    """Sealed bids are opened in an event alone. The view has only the points."""

    actions = (Bid,)

    bids: list[int | None]
    points: list[int]

    @classmethod
    def setup(cls, players, options, play):
        return cls([None, None], [0, 0])

    def legal(self, seat):
        return [Bid(amount) for amount in range(5) if self.bids[seat] is None]

    def apply(self, seat, action, play):
        self.bids[seat] = action.amount
        if None not in self.bids:
            play.emit(Opened(self.bids))
            self.points[self.bids.index(max(self.bids))] += 1
            self.bids = [None, None]

    def view(self, seat):
        return {"points": self.points, "bid": None if seat is None else self.bids[seat]}

    def result(self):
        return Result([self.points.index(3)]) if 3 in self.points else None

    def resample(self, seat, chance):
        guess = self.copy()
        if self.bids[1 - seat] is not None:
            guess.bids[1 - seat] = chance.below(5)
        return guess


class BidsWithoutSecrets(Auction):
    secrets = False
    resample = Game.resample


class Announced(Event):
    text: str


class AnnouncesASealedBid(Auction):
    def apply(self, seat, action, play):
        play.emit(Announced(f"Seat {seat} bids {action.amount}."))
        super().apply(seat, action, play)


class Reply(Action):
    answer: Literal["accept", "decline"]


class Replied(Event):
    answer: str


class Swaps(Game):
    """Everyone hears whether a swap is accepted. Only its two parties see the cards."""

    players = range(3, 4)
    actions = (Reply,)

    cards: list[str]
    turns: int = 0

    @classmethod
    def setup(cls, players, options, play):
        return cls(play.chance.shuffled("abcd"))

    def legal(self, seat):
        return [Reply("accept"), Reply("decline")] if seat == self.turns % 3 else []

    def apply(self, seat, action, play):
        play.emit(Replied(action.answer))
        cards, other = self.cards, (seat + 1) % 3
        if action.answer == "accept":
            cards[seat], cards[other] = cards[other], cards[seat]
        self.turns += 1

    def view(self, seat):
        return {"card": None if seat is None else self.cards[seat], "turns": self.turns}

    def result(self):
        return Result([self.cards.index(max(self.cards[:3]))]) if self.turns == 6 else None

    def resample(self, seat, chance):
        cards = chance.shuffled(sorted(set(self.cards) - {self.cards[seat]}))
        return type(self)([*cards[:seat], self.cards[seat], *cards[seat:]], self.turns)


class Offer(Action):
    give: int
    want: dict[int, int] = {}


class RefusesAnOfferByTheOtherHand(Duel):
    """No sample wants anything."""

    actions = (*Duel.actions, Offer)

    def open_actions(self, seat):
        return [Offer] if self.legal(seat) else []

    def samples(self, seat, chance):
        return [Offer(action.card) for action in self.legal(seat)]

    def check(self, seat, action):
        super().check(seat, action)
        if isinstance(action, Offer) and action.give not in self.hands[seat]:
            raise Refusal("You do not hold that card.")
        if isinstance(action, Offer) and not action.want.keys() <= {*self.hands[1 - seat]}:
            raise Refusal("That offer cannot be met.")

    def apply(self, seat, action, play):
        if not isinstance(action, Offer):
            super().apply(seat, action, play)
