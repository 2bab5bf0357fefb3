"""One of each kind of control that the generic board has. The view shows the last action."""

from typing import Annotated, Literal

from msgspec import Meta, to_builtins

from tavola import Action, Game, Refusal


class Drop(Action):
    column: int


class Discard(Action):
    card: str


class Trade(Action):
    goods: str
    price: int


class Order(Action):
    amount: Annotated[int, Meta(ge=1)]
    goods: Literal["salt", "silk"]
    urgent: bool = False
    notes: list[str] = []


class Bazaar(Game):
    players = range(1, 2)
    actions = (Drop, Discard, Trade, Order)

    last: str = ""

    def legal(self, seat):
        trades = [Trade("salt", price) for price in range(1, 11)]
        trades += [Trade("silk", price) for price in range(20, 30)]
        return [Drop(0), Drop(2), Discard("7♥"), *trades]

    def open_actions(self, seat):
        return [Order]

    def check(self, seat, action):
        super().check(seat, action)
        if isinstance(action, Order) and action.amount > 100:
            raise Refusal("The camel cannot carry that much.")

    def apply(self, seat, action, play):
        self.last = " ".join(str(value) for value in to_builtins(action).values())

    def view(self, seat):
        return {"board": [[None] * 3, [None, "X", None]], "hand": ["7♥", "K♠"], "last": self.last}

    def result(self):
        return None
