"""What holds in every position of many seeded games."""

from collections import Counter
from itertools import permutations

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tavola import Chance
from tavola.games.renaissance.encoder import RenaissanceEncoder
from tavola.games.renaissance.rules import Reason, Renaissance, warehouse
from tavola.games.renaissance.rules import actions as do
from tavola.games.renaissance.rules.components import COLOURS, LEADERS, RESOURCES
from tavola.rules import Match
from tests.games.renaissance.positions import refusal, wander

GOODS = [*RESOURCES, "faith"]


def any_action(chance):
    """Of any kind, with values in and just out of range."""
    small, leader = chance.between(-1, 4), chance.between(0, 17)
    goods = tuple(chance.choice(GOODS) for _ in range(3))
    return chance.choice(
        [
            do.ChooseResources(goods[: chance.below(4)]),
            do.ReturnLeaders((leader, chance.between(0, 17))),
            do.TakeMarbles(chance.choice(["row", "column"]), small),
            do.PlaceMarble(small),
            do.DiscardMarble(small),
            do.ConvertWhite(leader),
            do.BuyCard(small, chance.choice(COLOURS), chance.between(-1, 3)),
            do.ProduceCard(small),
            do.ProduceBase(goods[:2], goods[2]),
            do.ProduceLeader(leader, goods[0]),
            do.ActivateLeader(leader),
            do.DiscardLeader(leader),
            do.EndTurn(),
        ]
    )


@pytest.mark.parametrize("players", Renaissance.players)
def test_an_action_that_is_not_listed_is_refused_and_changes_nothing(players):
    chance, reasons = Chance(players), set()
    for match in wander(players, seed=players):
        match.game.invariant()
        for _ in range(12):
            seat = match.game.turn if chance.below(8) else chance.below(players)
            action = any_action(chance)
            if action in match.legal(seat):
                match.game.check(seat, action)
            else:
                reasons.add(Reason(refusal(match, action, seat)))
    assert len(reasons) >= 12


def can_be_arranged(held, depots):
    """By trying every way to give three kinds a shelf each."""
    for shelved in permutations(RESOURCES, 3):
        room = Counter(dict(zip(shelved, (1, 2, 3), strict=True))) + Counter(depots * 2)
        if held <= room:
            return True
    return False


steps = st.tuples(
    st.sampled_from(["add"] * 8 + ["pay", "pay", "depot"]), st.sampled_from(RESOURCES)
)


@given(st.lists(steps, min_size=30, max_size=80))
def test_the_warehouse_takes_a_resource_exactly_when_some_arrangement_has_room(steps):
    places, held, depots = warehouse.empty(), Counter(), []
    for step, kind in steps:
        if step == "add":
            fits = can_be_arranged(held + Counter([kind]), depots)
            assert (warehouse.add(places, kind) is not None) == fits
            held[kind] += fits
        elif step == "pay":
            assert sum(warehouse.take(places, kind, 1).values()) == min(held[kind], 1)
            held -= Counter([kind])
        elif kind not in depots and len(depots) < 2:
            warehouse.open_depot(places, kind)
            depots.append(kind)
        assert Counter(place.resource for place in places for _ in range(place.count)) == held
        assert all(place.count <= place.size for place in places)
        shelved = [shelf.resource for shelf in places[:3] if shelf.count]
        assert len(shelved) == len(set(shelved))


def all_that_is_shown(game, viewer):
    legal = [] if viewer is None else game.legal(viewer)
    return msgspec.json.encode([game.view(viewer), legal, list(game.pieces(viewer).values())])


@pytest.mark.parametrize("players", [2, 3])
def test_nothing_shown_to_others_depends_on_the_leaders_that_a_seat_hides(players):
    chance = Chance(7)
    for match in wander(players, seed=10 + players):
        game, twin = match.game, match.game.copy()
        groups = [*game.hands, *game.discards, *(board.leaders for board in game.boards)]
        undealt = chance.shuffled(set(LEADERS).difference(*groups))
        twin.hands[0] = [undealt.pop() for _ in game.hands[0]]
        twin.discards[0] = [undealt.pop() for _ in game.discards[0]]
        for viewer in (1, None):
            assert all_that_is_shown(twin, viewer) == all_that_is_shown(game, viewer)
            told = [getattr(event, "leader", None) for event in match.last.events(viewer)]
            assert not set(told) & {*game.hands[0], *game.discards[0]}
        if game.turn == 1:
            for leader in game.hands[0]:
                ask = do.DiscardLeader(leader), do.DiscardLeader(twin.hands[0][0])
                assert refusal(match, ask[0], 1) == refusal(match, ask[1], 1)


def test_resampling_redraws_hands_and_piles_but_not_open_piles():
    game = Match(Renaissance, 2).game
    guess = game.resample(0, Chance(1))
    assert guess.view(0) == game.view(0)
    assert guess.hands[1] != game.hands[1]
    assert guess.piles != game.piles
    opened = Match(Renaissance, 2, {"open_piles": True}).game
    assert opened.resample(0, Chance(1)).piles == opened.piles


def test_the_encoder_gives_legal_actions_their_own_indexes_and_views_one_length():
    encoder, lengths = RenaissanceEncoder(2, Renaissance.options_type()), set()
    for match in wander(2, seed=5):
        seat = match.game.turn
        view, legal = match.game.view(seat), match.legal(seat)
        assert len({encoder.index(seat, view, action) for action in legal}) == len(legal)
        lengths.add(len(encoder.encode(seat, view)))
    assert len(lengths) == 1
