"""One move with every kind of choice: dependent, several, and free."""

from tavola import Seat
from tavola.parts import Tabletop, anything, move, several

FOODS = {"sweet": ["cake", "figs"], "savoury": ["cheese", "olives"]}


class Picnic(Tabletop):
    basket: str = ""

    def begin(self) -> None:
        self.take_turns(self.pack)

    def foods(self, taste: str) -> list[str]:
        return FOODS[taste]

    @move(taste=list(FOODS), dishes=several(foods, 1, 2), note=anything(["fresh"]))
    def pack(self, seat: Seat, taste: str, dishes: list[str], note: str) -> None:
        """{seat} packs {{{dishes}}}."""
        self.basket = f"{taste}: {' and '.join(dishes)}, {note}"

    def view(self, seat: Seat | None) -> dict[str, str]:
        """A view of its own makes it a game for the generic board."""
        return {"basket": self.basket}
