"""One player's board. All of it is public."""

from msgspec import Struct, field

from tavola.games.renaissance.rules import warehouse
from tavola.games.renaissance.rules.components import (
    CARDS,
    LEADERS,
    MARBLE_GIVES,
    RESOURCES,
    RESOURCES_PER_POINT,
    SECTIONS,
    SLOTS,
    TRACK_POINTS,
    Ability,
    Bag,
    Card,
    Leader,
    Marble,
    Resource,
)
from tavola.games.renaissance.rules.warehouse import Warehouse


class Score(Struct, frozen=True, gc=False):
    cards: int = 0
    faith: int = 0
    tiles: int = 0
    leaders: int = 0
    resources: int = 0
    total: int = 0


class Board(Struct):
    warehouse: Warehouse = field(default_factory=warehouse.empty)
    strongbox: Bag = {}
    pending: Bag = {}  # made this turn, and not yet to be spent
    slots: list[list[int]] = field(default_factory=lambda: [[] for _ in SLOTS])  # top card last
    leaders: list[int] = []  # the active ones, in the order of their activation
    faith: int = 0
    tiles: list[bool] = []  # for each report held so far, whether its tile was won

    def stock(self) -> Bag:
        """What can be spent, with an entry for every kind."""
        stock = dict.fromkeys(RESOURCES, 0) | self.strongbox
        for place in self.warehouse:
            if place.resource:
                stock[place.resource] += place.count
        return stock

    def resource_count(self) -> int:
        count = sum(self.strongbox.values()) + sum(self.pending.values())
        for place in self.warehouse:
            count += place.count
        return count

    def cards(self) -> list[Card]:
        return [CARDS[card] for slot in self.slots for card in slot]

    def leaders_with(self, ability: Ability) -> list[Leader]:
        return [LEADERS[leader] for leader in self.leaders if LEADERS[leader].ability == ability]

    def price(self, card: Card) -> Bag:
        price = card.cost
        for leader in map(LEADERS.__getitem__, self.leaders):
            if leader.ability == "discount" and price.get(leader.resource):
                price = price | {leader.resource: price[leader.resource] - 1}
        return price

    def slots_for(self, level: int) -> list[int]:
        """Levels rise by one from an empty slot, so a slot's height is its top card's level."""
        return [slot for slot in SLOTS if len(self.slots[slot]) == level - 1]

    def gifts(self, marble: Marble) -> list[Resource]:
        """The resources that this marble could become."""
        if marble == "white":
            return [leader.resource for leader in self.leaders_with("white")]
        return [MARBLE_GIVES[marble]] if marble in MARBLE_GIVES else []

    def meets(self, leader: Leader) -> bool:
        if leader.needs_resources:
            stock = self.stock()
            for resource, count in self.pending.items():
                stock[resource] += count
            return covers(stock, leader.needs_resources)
        colours = [card.colour for card in self.cards() if leader.needs_level in (None, card.level)]
        return all(colours.count(colour) >= count for colour, count in leader.needs_cards.items())

    def score(self) -> Score:
        cards = tiles = leaders = 0
        for slot in self.slots:
            for card in slot:
                cards += CARDS[card].points
        for section, won in enumerate(self.tiles):
            tiles += won * SECTIONS[section].points
        for leader in self.leaders:
            leaders += LEADERS[leader].points
        faith = TRACK_POINTS[self.faith]
        resources = self.resource_count() // RESOURCES_PER_POINT
        total = cards + faith + tiles + leaders + resources
        return Score(cards, faith, tiles, leaders, resources, total)


def covers(stock: Bag, price: Bag) -> bool:
    for resource, count in price.items():  # noqa: SIM110 (thrice as fast as `all`, and hot)
        if stock[resource] < count:
            return False
    return True
