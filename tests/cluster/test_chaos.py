import msgspec

from chaos.cluster import FAULTS
from chaos.history import History, Seen, contradictions, departures
from chaos.run import GAMES, run
from tavola.table.replay import Record
from tests.support.cards import Cards
from tests.support.playing import LAY, party


async def test_one_fault_of_each_kind_loses_nothing(tmp_path):
    report = await run(tmp_path, seed=1, tables=8, faults=len(FAULTS), lease_s=2)
    assert report.problems == []
    assert (set(report.faults), set(report.finished)) == (set(FAULTS), set(GAMES))


def test_the_check_finds_two_states_for_one_seq():
    history = History(0, states=[Seen(1, 10), Seen(2, 20), Seen(2, 20), Seen(2, 21)])
    assert list(contradictions(history)) == ["seat 0 got two states for seq 2"]


async def test_the_check_finds_a_lost_move_a_doubled_one_and_a_state_that_never_was(server):
    game = await party(server, options={"moves": 3})
    await game.finish()
    record = msgspec.convert(await server.get(f"{game.path}/record"), Record)

    def problems(**told):
        return " / ".join(departures([History(0, **told)], record, Cards))

    assert "moves" not in problems(acknowledged=[LAY] * 2)
    assert "had 3 moves acknowledged, which are not the 2" in problems(acknowledged=[LAY] * 3)
    assert "had 1 moves acknowledged, which are not the 2" in problems(acknowledged=[LAY])
    assert "a state for seq 2 that is not the record's" in problems(states=[Seen(2, 0)])
