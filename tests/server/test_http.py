import hashlib
import io
import re

import pytest
import segno

from tests.support.playing import CARDS, party, refusal
from tests.support.server import Player, Refused


async def test_games_are_listed_with_the_schema_of_their_options(server):
    games = {game["name"]: game for game in (await server.get("/api/games"))["games"]}
    assert list(games) == ["cards", "brawl", "hexbattle", "renaissance", "watten"]
    cards = games["cards"]
    assert (cards["safe_to_sample"], games["watten"]["safe_to_sample"]) == (False, True)
    assert (cards["title"], cards["min_players"], cards["max_players"]) == ("Cards", 1, 4)
    assert cards["options"]["properties"]["moves"] == {"type": "integer", "default": 6}


async def test_acting_needs_a_valid_token(server):
    request = {"game": "cards", "players": 2}
    for player in (None, Player("", "", "guess")):
        assert await refusal(server.post("/api/tables", request, player)) == (401, "unauthorized")


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ({"players": 2}, "`game`"),
        ({"game": "cards", "players": "2"}, "players"),
        ({"game": "cards", "players": 2, "pubilc": False}, "pubilc"),
        ({"game": "cards", "players": 9}, "1 to 4"),
        ({"game": "cards", "players": 2, "options": {"mvoes": 1}}, "mvoes"),
        ({"game": "cards", "players": 2, "legacy": True}, "No old client"),
    ],
)
async def test_a_bad_table_is_refused_with_the_reason(server, body, reason):
    with pytest.raises(Refused, match=f"400.*{reason}"):
        await server.post("/api/tables", body, await server.player())


async def test_every_error_is_json(server):
    for path in ("/api/tables/none", "/api/tables/%00", "/api/none", "/web/none.js"):
        assert await refusal(server.get(path)) == (404, "not_found")
    for path in ("/api/socket", "/api/tables?status=odd", "/api/tables?after=odd"):
        assert await refusal(server.get(path)) == (400, "bad_request")
    assert await refusal(server.request("PUT", "/api/games")) == (405, "bad_request")


async def test_public_tables_come_in_pages_and_by_filter(server):
    ada = await server.player()
    waiting = {await server.table("cards", [None, None], ada) for _ in range(55)}
    await server.table("cards", [None, None], ada, public=False)
    playing = await party(server)
    first = await server.get("/api/tables?game=cards&status=waiting")
    second = await server.get(f"/api/tables?game=cards&status=waiting&after={first['next']}")
    assert (len(first["tables"]), len(second["tables"]), second["next"]) == (50, 5, None)
    assert {table["id"] for table in first["tables"] + second["tables"]} == waiting
    (listed,) = (await server.get("/api/tables?game=&status=playing"))["tables"]
    assert (listed["id"], listed["seats"][0]["connected"]) == (playing.table, True)


async def test_the_record_comes_after_the_end_with_the_seed_that_was_promised(server):
    game = await party(server)
    promised = (await game.info())["seed_hash"]
    for what in ("record", "replay"):
        assert await refusal(server.get(f"{game.path}/{what}")) == (409, "conflict")
    await game.finish()
    record = await server.get(f"{game.path}/record")
    assert hashlib.sha256(bytes.fromhex(record["seed"])).hexdigest() == promised
    assert [entry["kind"] for entry in record["log"]] == ["start"] + ["act"] * 6


async def test_a_replay_shows_what_a_seat_saw_page_after_page(server, monkeypatch):
    monkeypatch.setattr("tavola.runtime.replays.PAGE", 3)
    game = await party(server)
    await game.finish()
    await game.sockets[1].until(lambda state: state["result"])
    seen = [message for message in game.sockets[1].received if message["type"] == "state"]
    frames, after = [], 0
    while after is not None:
        page = await server.get(f"{game.path}/replay?seat=1&after={after}")
        frames, after = frames + page["frames"], page["next"]
    assert [frame["view"] for frame in frames] == [state["view"] for state in seen]
    assert [frame["events"] for frame in frames[1:]] == [state["events"] for state in seen[1:]]
    assert (await server.get(f"{game.path}/replay?seat=1&after=5"))["frames"] == frames[5:]


async def test_pages_come_with_a_strict_policy_and_only_the_pages_own_files(server):
    for path in ("/", "/t/any", "/web/shell/main.js"):
        reply = await server.http.get(server.url + path)
        policy = reply.headers["Content-Security-Policy"]
        assert reply.status == 200
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy
    for path in ("/web/..%2Fprotocol.py", "/web/dev/index.html", "/games/brawl/..%2Fgame.py"):
        assert await refusal(server.get(path)) == (404, "not_found")


async def test_metrics_count_and_hold_no_secret(server):
    game = await party(server)
    await game.move(0)
    text = await (await server.http.get(server.url + "/metrics")).text()
    assert re.search(r"^tavola_entries_total 2\.0$", text, re.MULTILINE)
    assert re.search(r"^tavola_sockets 2\.0$", text, re.MULTILINE)
    assert game.table not in text
    assert game.players[0].token not in text


async def test_the_qr_code_holds_the_public_address(local):
    server = await local({"public_url": "https://a.example/games/"}, CARDS)
    table = await server.table("cards", [None, None])
    assert (await server.get("/api/server"))["public_url"] == "https://a.example/games"
    expected = io.BytesIO()
    code = segno.make_qr(f"https://a.example/games/t/{table}")
    code.save(expected, "svg", light="#fff", omitsize=True)
    reply = await server.http.get(f"{server.url}/api/tables/{table}/qr.svg")
    assert await reply.read() == expected.getvalue()
