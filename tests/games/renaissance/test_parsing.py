"""Reading the old client's lines."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tavola.games.renaissance.dialect import messages, requests
from tavola.games.renaissance.dialect.unquoted import MalformedError, parse
from tavola.games.renaissance.rules import Reason
from tavola.games.renaissance.rules import actions as do

FRAGMENTS = [*'{}[]:,"\\ \n', "null", "a", "-1", "1e999", "\ud800", "\\ud800", "\\u0041", "李"]
TAGS = ["SETUP_CHOOSE_RESOURCES", "BUY_CARD", "SHOP_MARKET", "BASE_PRODUCE", "END_TURN"]
FIELDS = ["resources", "row", "column", "cardSlotIndex", "inRow", "index", "resource1", "product"]


def nested(leaves, keys):
    return st.recursive(
        leaves, lambda inner: st.lists(inner) | st.dictionaries(keys, inner), max_leaves=8
    )


@given(st.text() | st.lists(st.sampled_from(FRAGMENTS)).map("".join))
def test_the_unquoted_parser_only_ever_returns_or_refuses(text):
    with suppress(MalformedError):
        assert isinstance(parse(text), str | list | dict | None)


@given(nested(st.none() | st.text(), st.text()))
def test_strict_json_is_read_as_json_reads_it(value):
    assert parse(json.dumps(value, indent=1)) == value


words = st.text("abcXYZ0179", min_size=1)


@given(nested(st.none() | words, words))
def test_stripping_the_quotes_from_plain_words_loses_nothing(value):
    assert parse(json.dumps(value).replace('"', "")) == value


goods = st.sampled_from(["GOLD", "FAITH", "WOOD"])
values = nested(st.none() | st.booleans() | st.integers() | st.floats() | goods, goods)


@given(st.sampled_from(TAGS) | values, st.dictionaries(st.sampled_from(FIELDS), values))
def test_any_fields_give_an_order_an_invalid_action_or_a_bad_line(tag, fields):
    with suppress(MalformedError):
        order = requests.read(json.dumps({"type": tag, **fields}))
        assert order is None or isinstance(order.action, do.ACTIONS)


@given(st.binary() | st.dictionaries(st.sampled_from(["username", "payload"]), values))
def test_any_line_gives_an_envelope_or_is_a_bad_line(line):
    with suppress(MalformedError):
        message = messages.read(line if isinstance(line, bytes) else json.dumps(line).encode())
        assert isinstance(message.text, str | None)


@pytest.mark.parametrize(
    ("payload", "action"),
    [
        (
            "{resources:{GOLD:1},type:SETUP_CHOOSE_RESOURCES,username:ada}",
            do.ChooseResources(("gold",)),
        ),
        ("{type:END_TURN,username:null}", do.EndTurn()),
        ("{type:END_TURN,username:1e5,more:[007,{}]}", do.EndTurn()),
        ('{"type": "SHOP_MARKET", "inRow": false, "index": "2"}', do.TakeMarbles("column", 2)),
        ("{row:2,column:1,cardSlotIndex:0,type:BUY_CARD}", do.BuyCard(3, "blue", 0)),
        ("{type:ChooseInitialResourcesAction,resourcesMap:{}}", do.ChooseResources(())),
        ("{type:ChooseLeaderOnWhiteMarbleAction,leaderID:9}", do.ConvertWhite(9)),
    ],
)
def test_unquoted_strict_and_published_payloads_are_all_read(payload, action):
    assert requests.read(payload).action == action


@pytest.mark.parametrize(
    "payload",
    [
        *("", "{u}", "[]", "{}", "{type:FLY}", "{type:END_TURN", "{type:END_TURN,}"),
        *("{type:END_TURN}x", '{type:"END_TURN}', '{type:END_TURN,a:"\\ud800"}', "[" * 10_000),
        *(f"{{type:PRODUCE,cardIndex:{bad}}}" for bad in ("x", "1.5", "1e999", "[1]", "9" * 5000)),
        "{type:BUY_CARD,column:x}",
    ],
    ids=lambda payload: payload[:32],
)
def test_these_payloads_are_malformed(payload):
    with pytest.raises(MalformedError):
        requests.read(payload)


def test_every_refusal_that_an_old_client_can_earn_has_an_error_name():
    assert set(Reason) - set(requests.ERRORS) == {Reason.NOTHING_TO_DISCARD}
