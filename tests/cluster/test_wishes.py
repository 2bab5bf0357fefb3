"""Undo, draws and a rematch's terms, asked of a node that does not own the table."""


async def test_wishes_and_terms_reach_the_owner_whole(pair):
    owner, other = pair
    players = [await owner.player(name) for name in ("Ada", "Ben")]
    table = await owner.table("hexbattle", players, clock={"move_s": 600})
    socket, path = await other.connect(table, players[0]), f"/api/tables/{table}"

    async def both_ask(what, terms=None):
        await other.post(f"{path}/{what}", terms, players[0])
        return await other.post(f"{path}/{what}", terms, players[1])

    first_view = socket.state["view"]
    await socket.act({"type": "end_turn"})
    await both_ask("undo")
    assert (await socket.until(lambda state: state["seq"] == 3))["view"] == first_view
    assert (await both_ask("draw"))["result"]["reason"] == "draw"
    await owner.post(f"{path}/rematch", {"clock": {"move_s": 1}}, players[0])
    assert (await other.post(f"{path}/rematch", {}, players[1]))["next"] is None
    following = (await both_ask("rematch", {"clock": None, "seats": [0, 1]}))["next"]
    rematch = await other.get(f"/api/tables/{following}", players[0])
    assert (rematch["clock"], rematch["your_seat"]) == (None, 0)
