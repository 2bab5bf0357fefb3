import math

import msgspec
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from tavola import Match, Refusal
from tavola.catalog.loading import load_file
from tavola.table.replay import read_record, verify
from tests.rules import every_type
from tests.rules.every_type import Chosen, Everything, Put, Shelf


def values_of(kind):
    """Any value of a type, within the limits that the rules' reference states."""
    types = msgspec.inspect
    match kind:
        case types.IntType():
            return st.integers(-(2**63), 2**64 - 1)
        case types.FloatType():
            return st.floats(allow_nan=False, allow_infinity=False)
        case types.StrType() | types.BytesType() | types.BoolType() | types.NoneType():
            plain = {types.StrType: st.text(), types.BytesType: st.binary()}
            return (plain | {types.BoolType: st.booleans()}).get(type(kind), st.none())
        case types.LiteralType(values=values) | types.EnumType(cls=values):
            return st.sampled_from(values)
        case types.UnionType(types=members):
            return st.one_of(*map(values_of, members))
        case types.TupleType(item_types=items):
            return st.tuples(*map(values_of, items))
        case types.DictType(key_type=key, value_type=value):
            return st.dictionaries(values_of(key), values_of(value), max_size=2)
        case types.StructType() | types.DataclassType():
            return st.builds(kind.cls, **{each.name: values_of(each.type) for each in kind.fields})
    holders = {types.ListType: list, types.VarTupleType: tuple, types.SetType: set}
    return st.lists(values_of(kind.item_type), max_size=2).map(holders.get(type(kind), frozenset))


everything = values_of(msgspec.inspect.type_info(Everything))
UNHURRIED = [HealthCheck.function_scoped_fixture, HealthCheck.too_slow]


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


@settings(max_examples=40, suppress_health_check=UNHURRIED)
@given(everything, everything)
def test_every_type_comes_through_json_and_a_snapshot(first, put):
    options = as_json(Chosen(first, {0: 2}))
    match = Match(Shelf, 1, options)
    match.act(0, as_json(Put(put)))
    restored = Match.restore(Shelf, 1, options, match.seed, match.snapshot())
    assert restored.options == Chosen(first, {0: 2})
    assert restored.game == match.game
    assert restored.game.values == [first, put]


@settings(max_examples=6, phases=[Phase.generate], suppress_health_check=UNHURRIED)
@given(everything, everything, st.sampled_from([3, 67]))
async def test_every_type_comes_through_a_server_its_restart_and_a_record(local, first, put, moves):
    """A person and a bot take turns. The longer game passes a snapshot."""
    server = await local({}, every_type.__file__)
    ada = await server.player()
    options = as_json(Chosen(first, {1: 5}, moves))
    table = await server.table("shelf", [ada, "echo"], options=options)
    socket = await server.connect(table, ada)
    for _ in range(moves // 2):
        state = await socket.act(as_json(Put(put)))
        assert msgspec.convert(state["events"][0]["value"], Everything, str_keys=True) == put
        await socket.next("state", lambda state: state["awaited"] == [0])
    await socket.close()
    await server.restart()
    state = await (await server.connect(table, ada)).act(as_json(Put(put)))
    shown = msgspec.convert(state["view"], tuple[list[Everything], dict[int, int]], str_keys=True)
    assert shown == (([first, put] * moves)[: moves + 1], {1: 5})
    record = msgspec.json.encode(await server.get(f"/api/tables/{table}/record"))
    verify(read_record(record.decode()), [load_file(every_type.__file__).rules])
    await server.close()


@pytest.mark.parametrize(
    "value",
    [
        Everything(fraction=math.inf),
        Everything(whole=2**64),
        Everything(whole="3"),
        Everything(text="\ud800"),
        Everything(by_number={(1, 2): 3}),
    ],
)
def test_a_bots_action_that_the_log_could_not_give_back_is_refused(value):
    with pytest.raises(Refusal):
        Match(Shelf, 1).act(0, Put(value))


def test_the_rules_get_a_bots_action_as_a_replay_will_give_it():
    match = Match(Shelf, 1)
    match.act(0, Put(Everything(many=["spades"])))
    assert match.game.values[-1].many == (every_type.Suit.SPADES,)
