"""Stored tables are replayed and restored by this code, and their games' versions do not cover it.

If one of these checksums changes, so has the outcome of old logs or the layout of old snapshots.
"""

from zlib import crc32

from msgspec import json

from tavola import Match, Seat
from tavola.parts import (
    Bag,
    Counter,
    Cup,
    Deck,
    GraphBoard,
    Hand,
    HexBoard,
    PerSeat,
    Secret,
    SquareBoard,
    Tabletop,
    Track,
    each,
    move,
    several,
)
from tavola.rules import log


class Sampler(Tabletop):
    players = range(3, 4)

    deck: Deck[int] = Deck(range(20))
    bag: Bag[int] = Bag([1, 1, 2, 3])
    hands: PerSeat[Hand[int]]
    cups: PerSeat[Cup] = each(Cup(2))
    code: Secret[str]
    fuel: Counter = Counter(99)
    squares: SquareBoard[int] = SquareBoard(2)
    hexes: HexBoard[int] = HexBoard(2)
    towns: GraphBoard[int] = GraphBoard({"a": ["b"]})
    track: Track[Seat] = Track(12)

    def begin(self):
        self.deck.deal(self.hands, 3)
        self.bag.deal(self.hands)
        self.code.draw("xyz")
        self.together(self.seats, self.exchange)
        self.take_turns(self.advance, rounds=1)
        self.ask(0, self.exchange, seconds=5)
        self.then(self.end, 1)

    @move(cards=several(lambda self, seat: self.hands[seat], 2))
    def exchange(self, seat, cards: list[int]):
        self.hands[seat].move(*cards, to=self.deck, under=True)
        self.deck.deal(self.hands[seat], 2)

    @move(cost=[1, 2])
    def advance(self, seat, cost: int):
        self.fuel.pay(cost)
        self.track.put(self.cups[seat].roll(), seat)
        self.react(self.others(seat), self.object, cost=cost).otherwise(self.peek, seat)

    @move
    def object(self, seat, cost: int):
        pass

    def peek(self, seat):
        self.deck.show_at(-1, to=seat)


def test_a_log_leads_to_the_positions_and_events_that_it_always_has():
    match, states, events = Match(Sampler, seed=1), 0, 0
    while not match.result:
        play = match.enter(match.next_timer() or log.Skip(0, match.awaited()[0]))
        states = crc32(json.encode(match.game), states)
        events = crc32(json.encode(play.told), events)
    assert (match.seq, states, events) == (14, 2090324720, 1619406835)
