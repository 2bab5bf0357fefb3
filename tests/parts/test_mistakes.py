"""Each game marks the line that its mistake must be reported at."""

import re
from pathlib import Path
from textwrap import dedent, indent

import pytest

from tavola import Chance, Match
from tavola.parts import Mistake

HEAD = """\
from msgspec import Struct
from tavola.parts import *

class Player(Struct):
    hand: Hand[str]

class Faulty(Tabletop):
    deck: Deck[str] = Deck(["ace", "king"])
    hands: PerSeat[Hand[str]]
    table: Row[str]

    def begin(self):
        self.take_turns(self.go)

    @move
    def go(self, seat):
"""
IN_A_MOVE = {
    "self.deck.deal(self.hands, 2)": "`deck` holds 2, so it cannot deal 4",
    "self.table.deal(self.hands[0])": "`table` is empty, so it cannot deal 1",
    "self.table.top": "`table` is empty",
    "self.hands[1].move('ace', to=self.table)": "`hands[1]` does not hold 'ace'",
    "self.deck.move('ace', 'ace', to=self.table)": "does not hold 'ace' that often",
    "self.table.add(self.deck.top)": "would be in two places; `move` it from `deck`",
    "self.table.add('joker')": "'joker' is not in the box",
    "self.deck.deal(Hand())": "only to a pile that is a field of the game",
    "self.table = self.deck": "`table` cannot be replaced",
    "self.flow = self.hands[0]": "`flow` is public, so it cannot hold a part",
    "self.hands[0] = self.hands[1]": "a part stays where it is declared",
    "self.hands.reverse()": "a part stays where it is declared",
    "self.deck.lacks('ace')": "`deck` does not lack 'ace'",
    "self.ask(2, self.go)": "2 is no seat at a table of 2",
    "self.ask(seat, self.begin)": "`begin` is no move of this game",
    "self.ask(seat, self.go, price=3)": "none of these moves has a parameter `price`",
    "self.then(self.go, seat)": "`go` is a move, so somebody must be asked",
    "self.then(lambda: None)": "a step is a method of the game",
    "self.then(self.begin, 1)": "`begin` cannot be called so",
    "self.say('{hand}', hand=self.hands[0])": "would show a part to everyone",
    "self.leader = seat": "`leader` is no field; declare it",
    "self.deck.deal(1, self.table)": "`deal` takes a pile and then a count",
    "self.deck.move(['ace'], to=self.table)": "put a `*` before a list",
    "self.hands[0].move(['ace'], to=self.table)": "put a `*` before a list",
    "self.ask(self.go)": "`go` is no seat at a table of 2",
    "self.together(self.go)": "`go` is no seat at a table of 2",
    "self.ask(seat, [self.go])": "name the moves one after another",
    "self.end_by_score({0: 5, 1: 3})": "a list with one score for each seat",
    "self.end_by_score([5])": "a list with one score for each seat",
    "self.say('{who} wins')": "pass `who=...`",
}
IN_THE_CLASS = {
    """
    @move(card=[])  # here
    def play(self, seat, card: str): ...
    """: "this choice has no values",
    """
    @move(card=["ace"])  # here
    def play(self, seat, card): ...
    """: "give the choice `card` a type",
    """
    @move(cards=["ace"])  # here
    def play(self, seat, card: str): ...
    """: "`play` has no parameter for its choice `cards`",
    """
    @move(a=lambda self, b: [b], b=[1])  # here
    def play(self, seat, a: int, b: int): ...
    """: "needs `b`, which is not chosen yet",
    """
    @move  # here
    def play(self, seat):
        "{seat} plays {card}."
    """: "names {card}; it has {seat}",
    """
    @move  # here
    def check(self, seat): ...
    """: "`check` is a name that `Tabletop` uses",
    "def turn(self, seat): ...  # here": "`turn` is a name that `Tabletop` uses; give the method",
    "def others(self): ...  # here": "`others` is a name that `Tabletop` uses; give the method",
    """
    def prices(self, card): ...
    @move(price=prices)
    def buy(self, seat, price: int): ...
    def begin(self):
        self.ask(0, self.buy)  # here
    """: "`buy` needs `card` for `prices`",
    "turn: int = 0  # here": "`turn` is a name that `Tabletop` uses",
    "people: PerSeat[Player]  # here": "holds a part where its secrets could not be kept",
    "spare: Deck[str] | None = None  # here": "holds a part where its secrets could not be kept",
    "spare: Deck  # here": "needs the type of its pieces",
    "spare: Hand[str]  # here": "`spare` needs an owner",
    "spare: Row[str] = Deck()  # here": "is not of its declared type",
    "spare: Deck[list[int]] = Deck([[1]])  # here": "holds [1], which can change",
    "coins: PerSeat[int] = 2  # here": "write its default as `each(...)`",
    """
    def begin(self):
        self.ask(0, self.play)
    @move(card=lambda self, seat: self.hands[seat])  # here
    def play(self, seat, card: str): ...
    """: "seat 0 is asked for a move but has none: the choice `card` of `play` has no values",
    """
    def begin(self):
        self.ask(0, self.play)  # here
    @move
    def play(self, seat, price: int): ...
    """: "`play` needs `price`",
    """
    def begin(self):
        self.ask(0, self.play)
    def cards(self, seat):
        return self.deck.deal(self.hands[seat])  # here
    @move(card=cards)
    def play(self, seat, card: str): ...
    """: "not while choices are listed",
    """
    def begin(self):
        self.ask(0, self.play)
    def cards(self, seat):  # here
        pass
    @move(card=cards)
    def play(self, seat, card: str): ...
    """: "the choice `card` needs a list of values, not None",
    """
    def begin(self):
        self.ask(0, self.play)
    @move  # here
    def play(self, seat): ...
    """: "nothing is left to do, but the game has no result",
    """
    def begin(self):
        self.then(self.wait)
    def wait(self):  # here
        self.then(self.wait)
    """: "nobody has been asked for a move",
}
CASES = [(f"        {line}  # here\n", words) for line, words in IN_A_MOVE.items()] + [
    ("        pass\n" + indent(dedent(lines), "    "), words)
    for lines, words in IN_THE_CLASS.items()
]


@pytest.mark.parametrize(("lines", "words"), CASES, ids=[words for _, words in CASES])
def test_a_mistake_is_reported_at_the_authors_line(lines, words, tmp_path, monkeypatch, request):
    file = Path(tmp_path, f"faulty_{request.node.callspec.indices['lines']}.py")
    file.write_text(source := HEAD + lines)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(Mistake, match=re.escape(words)) as raised:
        match = Match(__import__(file.stem).Faulty)
        match.act(0, match.game.random_action(0, Chance(0)))
    assert raised.value.place == f"{file}:{source.partition('# here')[0].count(chr(10)) + 1}"
