import pytest

from tavola import Action
from tavola.bots import Encoder


class Take(Action):
    stones: int


class Listed(Encoder):
    all_actions = (Take(1), Take(2), Take(3))


def test_listed_actions_are_counted_and_numbered_in_order():
    encoder = Listed(2, None)
    assert encoder.action_count == 3
    assert encoder.choices(0, None, [Take(3), Take(1)]) == {2: Take(3), 0: Take(1)}


def test_an_encoder_may_count_more_actions_than_it_lists():
    class Wider(Encoder):
        all_actions = Listed.all_actions
        action_count = 5

    assert (Wider.action_count, Wider(2, None).index(0, None, Take(2))) == (5, 1)


def test_an_action_that_is_not_listed_is_named():
    with pytest.raises(NotImplementedError, match=r"Take\(stones=4\) has no index"):
        Listed(2, None).index(0, None, Take(4))


def test_one_of_marks_the_items_place_or_none():
    assert Encoder.one_of(0, (2, 0, 1)) == [0, 1, 0]
    assert Encoder.one_of(None, (2, 0, 1)) == [0, 0, 0]
