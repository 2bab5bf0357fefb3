from tavola.parts import Deck, Hand, PerSeat, Tabletop, move


class Guard(Tabletop):
    """Seat 1 could block with a guard, and never has one."""

    deck: Deck[str] = Deck(["penny", "hut"])
    hands: PerSeat[Hand[str]]

    def begin(self):
        self.deck.deal(self.hands)
        self.react(1, self.block)
        self.take_turns(self.block, self.wait)

    @move(when=lambda self, seat: "guard" in self.hands[seat])
    def block(self, seat): ...

    @move
    def wait(self, seat): ...
