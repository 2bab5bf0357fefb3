"""Two histories that a viewer cannot tell apart send that viewer the same bytes.

One script of operations is run in many worlds, which differ in the deal, a draw or a secret pick. A
witness, written without the library's bookkeeping, notes what each viewer would see at a real
table. Worlds with the same notes must be sent the same.
"""

import os
from collections import Counter
from functools import partial
from random import Random
from typing import NamedTuple

import pytest
from msgspec import msgpack

from tavola import Chance
from tavola.parts import Bag, Cup, Deck, Discards, Hand, PerSeat, Row, Secret, Track, each, rotate
from tests.parts.sandbox import Sandbox, assert_json_views_agree, do, sent, start

VIEWERS = (0, 1, 2, None)
SCRIPTS = 1500 if os.environ.get("HYPOTHESIS_PROFILE") == "fuzz" else 80
BRANCHES = 4  # new worlds at each step


class Tile(NamedTuple):
    letter: str
    back: str


class Everything(Sandbox):
    deck: Deck[Tile] = Deck([*(Tile(letter, "red") for letter in "aabbc"), Tile("a", "blue")])
    hands: PerSeat[Hand[Tile]]
    racks: PerSeat[Row[Tile]] = each(Row(seen_by="others"))
    shelves: PerSeat[Row[Tile]] = each(Row(seen_by="owner"))
    table: Discards[Tile]
    bag: Bag[Tile]
    cups: PerSeat[Cup] = each(Cup(1, sides=2))
    bids: PerSeat[Secret[int]]
    motto: str = "100% of %b, and \0"

    def begin(self):
        self.deck.deal(self.hands[:2], 2)


SEEN_BY = {
    "deck": (),
    "hands.0": (0,),
    "hands.1": (1,),
    "hands.2": (2,),
    "racks.0": (1, 2),
    "shelves.1": (1,),
    "table": VIEWERS,
    "bag": (),
}
KINDS = [
    "deal",
    "pick",
    "pick",
    "all",
    "rotate",
    "at",
    "shuffle",
    "show",
    "show",
    "box",
    "clue",
    "roll",
    "bid",
]
# Others know a part of the deck and of two hands, which is where tracking would show.
OPENING = [("show", 0, "deck", 1, 0), ("show", 1, "deck", 1, 2), ("show", 2, "deck", 1, None)]


def script(random):
    """A kind, which of the piles that hold something, a target, a count and a viewer."""
    options = KINDS, range(12), list(SEEN_BY), (1, 1, 2), VIEWERS
    return OPENING + [tuple(map(random.choice, options)) for _ in range(4)]


def pile_of(holder, name):
    field, _, seat = name.partition(".")
    return getattr(holder, field)[int(seat)] if seat else getattr(holder, field)


def operate(game, operation, secretly):
    """Gives what was seen in passing, as pairs of viewers and a sight."""
    kind, which, target_name, count, viewer = operation
    filled = [name for name in SEEN_BY if pile_of(game, name)]
    name = filled[which % len(filled)]
    source, target = pile_of(game, name), pile_of(game, target_name)
    count, watchers = min(count, len(source)), {*SEEN_BY[name], *SEEN_BY[target_name]}
    picked = sorted(secretly.sample(list(source), count))
    audience = VIEWERS if viewer is None else {viewer, *SEEN_BY[name]}
    if kind == "deal":
        moved = source.deal(target, count)
    elif kind == "pick":
        source.move(*(moved := picked), to=target)
    elif kind == "all":
        moved = list(source)
        source.move_all(to=target)
    elif kind == "rotate":
        rotate(game.hands)
        return []
    elif kind == "at" and source.ordered:
        moved = [source.move_at(0, to=target)]
    elif kind == "show" and source.ordered:
        source.show_at(-1, to=viewer)
        return [(audience, source.top)]
    elif kind == "show":
        source.show(*picked, to=viewer)
        return [(audience, picked)]
    elif kind == "box":
        source.remove(*picked)
        target.add(*picked)
        return [(VIEWERS, picked)]
    elif kind == "clue" and source.ordered:
        source.point_out(letter="a")
        return [(VIEWERS, [tile.letter == "a" for tile in source])]
    elif kind == "clue":
        if lacking := all(tile.letter != "c" for tile in source):
            source.lacks(letter="c")
        return [(VIEWERS, lacking)]
    elif kind == "roll":
        return [([0], game.cups[0].roll())]
    elif kind == "bid":
        game.bids[1].keep(bid := secretly.randrange(2), among=[0, 1])
        return [([1], bid)]
    else:
        game.deck.shuffle()
        return []
    laid = list(target)[-len(moved) :] if target.ordered else None
    return [(watchers, (moved, laid)), (VIEWERS, sorted(tile.back for tile in moved))]


def in_sight(game, viewer):
    for name, seen_by in SEEN_BY.items():
        pile = pile_of(game, name)
        backs = [tile.back for tile in pile]
        yield list(pile) if viewer in seen_by else backs if pile.ordered else sorted(backs)


def assert_true_and_consistent(game, viewer):
    view = game.view(viewer)
    for name in SEEN_BY:
        pile, shown = pile_of(game, name), pile_of(view, name)
        assert Counter(filter(None, shown)) <= Counter(pile)
        if pile.ordered:
            assert all(tile in (None, true) for tile, true in zip(shown, pile, strict=True))
    if viewer is not None:
        guess = game.resample(viewer, Chance(1))
        guess.invariant()
        assert (guess.view(viewer), guess.view(None)) == (view, game.view(None))


def step(game, notes, operation, luck):
    """Gives the world after the operation, and what was heard in it."""
    after, sights, saved = game.copy(), [], msgpack.encode(game)
    play = do(after, lambda game: sights.extend(operate(game, operation, Random(luck))), luck)
    assert msgpack.encode(game) == saved
    glimpsed = {v: [sight for viewers, sight in sights if v in viewers] for v in VIEWERS}
    return after, {v: notes[v] + repr([glimpsed[v], *in_sight(after, v)]) for v in VIEWERS}, play


@pytest.mark.fuzz
def test_histories_that_look_alike_are_sent_alike():
    compared = 0
    for number in range(SCRIPTS):
        games = [start(Everything, seed=10 * number + deal) for deal in range(2)]
        worlds = [(game, {v: repr(list(in_sight(game, v))) for v in VIEWERS}) for game in games]
        for count, operation in enumerate(operations := script(Random(number))):
            luck, sent_for, distinct = 100 * number + 10 * count, {}, {}
            outcomes = [step(*world, operation, luck) for world in worlds]
            outcomes += [step(*worlds[0], operation, luck + other) for other in range(1, BRANCHES)]
            for game, notes, play in outcomes:
                if (world := (repr(notes), msgpack.encode(game))) not in distinct:
                    distinct[world] = game, notes
                    for viewer in VIEWERS:
                        told, key = sent(game, viewer, play), (viewer, notes[viewer])
                        compared += key in sent_for
                        assert sent_for.setdefault(key, told) == told, (number, operations, viewer)
            worlds = list(distinct.values())
        game = worlds[0][0]
        assert msgpack.decode(msgpack.encode(game), type=Everything) == game
        for viewer in VIEWERS:
            assert_true_and_consistent(game, viewer)
    assert compared > 10 * SCRIPTS


def test_a_table_sends_the_bytes_of_each_view_whatever_has_changed():
    for number in range(SCRIPTS):
        game = start(Everything, seed=number)
        json_views = game.json_views()
        for operation in script(Random(number)):
            do(game, partial(operate, operation=operation, secretly=Random(number)))
            assert_json_views_agree(game, json_views)


class Race(Sandbox):
    track: Track[str] = Track(3)


def test_a_table_sends_the_bytes_of_a_view_in_which_only_the_order_has_changed():
    game = start(Race)
    do(game, lambda game: [game.track.put(1, "hare"), game.track.put(2, "fox")])
    json_views = game.json_views()
    assert_json_views_agree(game, json_views)
    do(game, lambda game: game.track.move(1, 1, "hare"))
    assert_json_views_agree(game, json_views)
