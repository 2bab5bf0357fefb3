from pathlib import Path

from tests.support.local import eventually

LOOPING = Path(__file__).parents[1] / "runtime" / "looping.py"


async def test_a_node_interrupts_a_stuck_game_before_it_loses_its_lease(serve, db, nats):
    settings = {"db": db, "cluster.lease_s": 4, "watchdog_s": 600}
    owner, other = [await serve(settings, "--nats", nats.url, "--game", LOOPING) for _ in range(2)]
    ada = await owner.player()
    table = await owner.table("looping", [ada], options={"where": "on_timer", "how": "sleep"})
    socket = await owner.connect(table, ada)
    await socket.act({"type": "step"})

    async def is_set_aside():
        return (await other.get(f"/api/tables/{table}"))["set_aside"]

    await eventually(is_set_aside)
    assert "Stuck" in owner.log
    assert "Stuck" not in other.log
