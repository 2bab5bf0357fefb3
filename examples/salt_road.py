"""Draw goods, trade them, and build a chain of trading posts across the desert."""

from dataclasses import replace
from typing import Literal, get_args

from tavola import Seat
from tavola.parts import (
    Area,
    Bag,
    Dice,
    GraphBoard,
    Hand,
    Layout,
    Look,
    PerSeat,
    Row,
    Space,
    Tabletop,
    move,
    several,
)

Good = Literal["salt", "dates", "copper", "cloth"]
GOODS: tuple[Good, ...] = get_args(Good)

# Each town, and the good that a post there costs.
WANTS: dict[Space, Good] = {
    "Harbour": "salt",
    "Vineyard": "copper",
    "Citadel": "cloth",
    "Quarry": "dates",
    "Ford": "cloth",
    "Bazaar": "dates",
    "Oasis": "salt",
    "Pass": "copper",
    "Marsh": "copper",
    "Shrine": "salt",
    "Dunes": "dates",
    "Mines": "cloth",
}
ROADS = {
    "Harbour": ["Vineyard", "Ford"],
    "Vineyard": ["Citadel", "Bazaar"],
    "Citadel": ["Quarry", "Oasis"],
    "Quarry": ["Pass"],
    "Ford": ["Bazaar", "Marsh"],
    "Bazaar": ["Oasis", "Shrine"],
    "Oasis": ["Pass", "Dunes"],
    "Pass": ["Mines"],
    "Shrine": ["Marsh", "Dunes"],
    "Dunes": ["Mines"],
}
CENTRES = {
    "Harbour": (95, 95),
    "Vineyard": (300, 75),
    "Citadel": (500, 95),
    "Quarry": (705, 75),
    "Ford": (115, 270),
    "Bazaar": (305, 250),
    "Oasis": (495, 275),
    "Pass": (700, 250),
    "Marsh": (95, 450),
    "Shrine": (295, 430),
    "Dunes": (500, 455),
    "Mines": (705, 435),
}
LOOKS = {
    "salt": Look(emoji="🧂", colour="#dfe9f0"),
    "dates": Look(emoji="🌴", colour="#d5e3ac"),
    "copper": Look(emoji="🔔", colour="#efb58c"),
    "cloth": Look(emoji="🧵", colour="#dcc3ea"),
}
PRICE = 3
INCOME = 2
SAFE_LOAD = 5  # bandits take half of any larger hand
BANDITS = 1  # on the die
OFFER_S = 30


class SaltRoad(Tabletop):
    players = range(2, 5)

    towns: GraphBoard[Seat] = GraphBoard(ROADS)
    bag: Bag[Good] = Bag(12 * GOODS)
    hands: PerSeat[Hand[Good]]
    stall: Row[Good]
    die: Dice = Dice(1)
    has_offered: bool = False

    layout = Layout(
        hidden=["has_offered"],
        looks=LOOKS,
        rules={
            "A turn": "Draw two goods. Then build, make one offer to the others, and rest.",
            "Posts": "Pay three of what the town wants, and any one good for each town you pass.",
            "Bandits": "On a roll of one, they take half of any hand of more than five goods.",
            "The end": "When all towns are taken, score your posts and your longest chain of them.",
        },
        areas={
            "towns": Area(
                image="pictures/salt_road.svg",
                size=(800, 560),
                centres=CENTRES,
                spaces={
                    town: replace(LOOKS[good], note=f"wants {good}") for town, good in WANTS.items()
                },
            )
        },
    )

    def begin(self) -> None:
        self.bag.deal(self.hands, INCOME)
        self.take_turns(self.settle, first=self.seats[-1], rounds=1, backwards=True)
        self.take_turns(self.have_turn)

    def free_towns(self) -> list[Space]:
        """Choose a town that has no post."""
        return self.towns.empty()

    @move(town=free_towns, prompt="Choose a town for your first post.")
    def settle(self, seat: Seat, town: Space) -> None:
        """{seat} sets out from {town}."""
        self.towns[town] = seat

    def have_turn(self, seat: Seat) -> None:
        self.has_offered = False
        self.die.roll()
        if self.die.total == BANDITS:
            self.say("Bandits!")
            laden = [each for each in self.seats if len(self.hands[each]) > SAFE_LOAD]
            self.together(laden, self.surrender)
        self.then(self.draw_goods, seat)
        self.ask(seat, self.build, self.offer, self.rest)

    def draw_goods(self, seat: Seat) -> None:
        self.bag.deal(self.hands[seat], min(INCOME, len(self.bag)))

    def hand(self, seat: Seat) -> Hand[Good]:
        return self.hands[seat]

    def half(self, seat: Seat) -> int:
        return len(self.hands[seat]) // 2

    @move(goods=several(hand, half), prompt="Give the bandits half of your goods.")
    def surrender(self, seat: Seat, goods: list[Good]) -> None:
        """{seat} is robbed."""
        self.hands[seat].move(*goods, to=self.bag)

    # Building

    def affordable(self, seat: Seat) -> list[Space]:
        """A post costs three of the good that its town wants."""
        return [town for town in self.towns.empty() if self.hands[seat].count(WANTS[town]) >= PRICE]

    def spare_goods(self, seat: Seat, town: Space) -> list[Good]:
        """Pay one more good for each town that you must pass on the way."""
        goods = list(self.hands[seat])
        for _ in range(PRICE):
            goods.remove(WANTS[town])
        return goods

    def towns_passed(self, seat: Seat, town: Space) -> int:
        return min(self.towns.distance(post, town) for post in self.towns.holding(seat)) - 1

    @move(town=affordable, toll=several(spare_goods, towns_passed))
    def build(self, seat: Seat, town: Space, toll: list[Good]) -> None:
        """{seat} builds a post at {town}."""
        self.hands[seat].move(*[WANTS[town]] * PRICE, *toll, to=self.stall)
        self.stall.move_all(to=self.bag)
        self.towns[town] = seat
        if self.towns.empty():
            self.ask_again()
        else:
            self.end_by_score([self.score(each) for each in self.seats])

    def score(self, seat: Seat) -> int:
        """A point for each post, and another for each post of the longest chain."""
        posts = self.towns.holding(seat)
        return len(posts) + max(len(self.towns.group(post)) for post in posts)

    # Trading

    def may_offer(self) -> bool:
        """You may make one offer in a turn."""
        return not self.has_offered

    def other_goods(self, goods: list[Good]) -> list[Good]:
        """What do you want for it?"""
        return [good for good in GOODS if good not in goods]

    @move(
        goods=several(hand, 1, 2),
        wanted=other_goods,
        when=may_offer,
        prompt="Offer one or two goods.",
    )
    def offer(self, seat: Seat, goods: list[Good], wanted: Good) -> None:
        """{seat} offers {goods} for {wanted}."""
        self.has_offered = True
        self.hands[seat].move(*goods, to=self.stall)
        window = self.react(self.others(seat), self.accept, wanted=wanted, seconds=OFFER_S)
        window.otherwise(self.take_back)
        self.ask_again()

    def can_pay(self, seat: Seat, wanted: Good) -> bool:
        """You do not have what is wanted."""
        return wanted in self.hands[seat]

    @move(when=can_pay, prompt="Will you give {wanted} for what is on the stall?")
    def accept(self, seat: Seat, wanted: Good) -> None:
        """{seat} accepts."""
        self.stall.move_all(to=self.hands[seat])
        self.hands[seat].move(wanted, to=self.stall)
        self.take_back()

    def take_back(self) -> None:
        self.stall.move_all(to=self.hands[self.turn])

    @move
    def rest(self, seat: Seat) -> None:
        """{seat} rests."""
