"""Reports, and what a moderator does about them."""

import pytest

from tests.support.playing import CARDS, news, party, refusal
from tests.support.site import SITE, admin, chat_at, listed, say, user

LOGIN = {"name": "Ada", "password": "long enough"}


@pytest.fixture
async def server(local):
    return await local(SITE | {"players.leaderboard_opponents": 0}, CARDS)


async def undo(server, logged):
    return await admin(server, f"log/{logged['id']}/undo")


async def ratings(server, game):
    await server.events_heard()
    return [(await server.get("/api/me", player))["ratings"] for player in game.players]


async def test_a_report_keeps_the_line_and_names_its_author(server):
    game = await party(server)
    ada, ben = game.players
    heckler = await server.player("Heckler")
    line = await say(await server.connect(game.table, heckler), "boo")
    about_line = {"table": game.table, "line": line["number"], "reason": "rude"}
    for report in (about_line, about_line, {"table": game.table, "seat": 1}, {"player": ben.id}):
        await server.post("/api/reports", report, ada)
        server.time.unix_time += 1
    await admin(server, f"tables/{game.table}/lines/{line['number']}", "DELETE")
    found = await listed(server, "reports")
    assert [(r["player"], r["name"], r["quote"], r["reason"], r["reporter"]) for r in found] == [
        (ben.id, ben.name, "", "", ada.id),
        (ben.id, ben.name, "", "", ada.id),
        (heckler.id, "Heckler", "boo", "rude", ada.id),
    ]
    closed = await admin(server, f"reports/{found[0]['id']}/close")
    assert await listed(server, "reports") == found[1:]
    assert await listed(server, "reports?open=false") == [found[0] | {"open": False}]
    await undo(server, closed)
    assert await listed(server, "reports") == found


async def test_bad_reports_are_refused_and_one_player_has_twenty_open(server):
    game = await party(server)
    ada, table = game.players[0], game.table
    for status, report in [
        (400, {}),
        (400, {"table": table, "line": 1, "seat": 1}),
        (400, {"player": ada.id}),
        (400, {"table": table, "seat": 1, "reason": "x" * 501}),
        (400, {"player": "a\0"}),
        (404, {"table": table, "line": 1}),
        (404, {"table": table, "seat": 9}),
        (404, {"player": "nobody"}),
    ]:
        assert (await refusal(server.post("/api/reports", report, ada)))[0] == status
    for _ in range(20):
        await server.post("/api/reports", {"player": (await server.player()).id}, ada)
    one_more = server.post("/api/reports", {"table": table, "seat": 1}, ada)
    assert await refusal(one_more) == (429, "rate_limited")


async def test_a_muted_player_plays_on_but_cannot_chat_until_it_lapses(server):
    game = await party(server)
    path, socket = f"players/{game.players[0].id}/mute", game.sockets[0]
    await admin(server, path, hours=1)
    assert (await say(socket, "one"))["message"] == (
        "A moderator has muted you until 2027-01-15 09:00 UTC."
    )
    await game.move(0)
    await undo(server, await admin(server, path))
    assert (await say(socket, "two"))["code"] == "forbidden"
    server.time.unix_time += 3601
    await say(socket, "three")
    await admin(server, path)
    await admin(server, path, "DELETE")
    await say(socket, "four")
    assert [text for _, text in await chat_at(server, game.table)] == ["three", "four"]


async def test_a_ban_shuts_every_door_and_lifting_it_gives_all_back(server):
    ada = await server.player()
    code = (await server.post("/api/accounts", LOGIN, ada))["recovery_code"]
    players = [ada, await server.player("Ben")]
    await (await party(server, players=players, rated=True)).finish()
    await server.events_heard()
    game, waiting = await party(server, players=players), await server.table("cards", [ada, None])
    banned = await admin(server, f"players/{ada.id}/ban", reason="abuse", moderator="Mo")
    assert (await game.sockets[0].next("error"))["code"] == "banned"
    assert (await game.sockets[0].ws.receive()).type.name == "CLOSE"
    await server.restart()
    recovery = {"code": code, "password": "another one"}
    assert await refusal(server.get("/api/me", ada)) == (401, "banned")
    assert await refusal(server.post("/api/sessions", LOGIN)) == (401, "banned")
    assert await refusal(server.post("/api/recovery", recovery)) == (401, "banned")
    assert not await server.services.accounts.may_log_in("Ada", LOGIN["password"], "")
    assert (await server.get(f"/api/tables/{waiting}"))["seats"] == [None, None]
    leaders = (await server.get("/api/leaderboard?game=cards"))["players"]
    assert [each["name"] for each in leaders] == ["Ben"]
    assert await listed(server, "log") == [banned]
    assert (banned["act"], banned["reason"], banned["moderator"]) == ("ban", "abuse", "Mo")

    await undo(server, banned)
    await game.reconnect(0)
    await game.move(0)
    assert await refusal(undo(server, banned)) == (409, "conflict")


async def test_the_site_cannot_sign_a_banned_user_in(server):
    ada = await user(server)
    await admin(server, f"players/{ada.id}/ban", hours=2)
    assert await refusal(user(server)) == (401, "banned")
    server.time.unix_time += 7201
    assert (await user(server)).id == ada.id


async def test_a_new_name_replaces_the_old_everywhere_and_stays(server):
    players = [rude := await server.player("Rude"), await server.player("Ben")]
    over, going = await party(server, players=players), await party(server, players=players)
    await say(over.sockets[0], "hello")
    await over.finish()
    await server.restart()
    watcher, own = await server.connect(over.table), await going.reconnect(0)
    renamed = await admin(server, f"players/{rude.id}/rename", name="Polite")
    assert (await own.next("error"))["code"] == "retry"
    edit = await watcher.next("chat", lambda message: "removed" in message)
    assert (edit["removed"], edit["lines"][0]["name"]) == ([1], "Polite")
    await server.restart()
    assert [(await game.info())["seats"][0]["name"] for game in (over, going)] == ["Polite"] * 2
    assert await chat_at(server, over.table) == [("Polite", "hello")]
    for path, body in ("me", {"name": "Rude"}), ("accounts", LOGIN | {"name": "Rude"}):
        assert await refusal(server.post(f"/api/{path}", body, rude)) == (403, "forbidden")
    await undo(server, renamed)
    assert await chat_at(server, over.table) == [("Rude", "hello")]
    assert (await server.post("/api/me", {"name": "Free"}, rude))["name"] == "Free"


async def test_the_site_does_not_bring_a_replaced_name_back(server):
    await admin(server, f"players/{(await user(server)).id}/rename", name="Polite")
    assert (await user(server)).name == "Polite"


async def test_a_deleted_line_leaves_open_pages_and_can_be_put_back(server):
    game = await party(server)
    for text in "abc":
        await say(game.sockets[0], text)
    deleted = await admin(server, f"tables/{game.table}/lines/2", "DELETE")
    assert {"type": "chat", "lines": [], "removed": [2]} in await news(game.sockets[1])
    for _ in range(2):
        assert [text for _, text in await chat_at(server, game.table)] == ["a", "c"]
        await server.restart()
    assert (await (await game.reconnect(0)).next("chat"))["removed"] == [2]
    await undo(server, deleted)
    await say(game.sockets[0], "d")
    assert [text for _, text in await chat_at(server, game.table)] == [*"abcd"]
    lines = (await admin(server, f"tables/{game.table}", "GET"))["lines"]
    assert [each["player"] for each in lines] == [game.players[0].id] * 4


async def test_a_spectators_restored_line_still_does_not_reach_the_players(server):
    game = await party(server)
    await say(await server.connect(game.table, await server.player()), "she has the ace")
    await undo(server, await admin(server, f"tables/{game.table}/lines/1", "DELETE"))
    assert "ace" not in str([m.get("lines") for m in await news(game.sockets[0])])


async def test_closing_ends_even_a_rated_game_with_no_loser(server):
    game = await party(server, rated=True)
    await game.move(0, 1)
    waiting = await server.table("cards", [game.players[0], None])
    for table in game.table, waiting:
        assert not (await admin(server, f"tables/{table}/close"))["can_undo"]
    state = await game.sockets[1].until(lambda state: state["result"])
    assert (state["result"]["winners"], state["result"]["reason"]) == ([], "aborted")
    assert await ratings(server, game) == [[], []]
    assert await refusal(server.get(f"/api/tables/{waiting}")) == (404, "not_found")
    assert (await server.get("/api/tables"))["tables"] == []


async def test_voiding_takes_one_games_change_off_and_leaves_later_ones(server):
    first = await party(server, rated=True)
    await first.finish()
    after_one = await ratings(server, first)
    voided = await admin(server, f"tables/{first.table}/void")
    assert await ratings(server, first) == [[], []]
    assert await refusal(admin(server, f"tables/{first.table}/void")) == (409, "conflict")
    await undo(server, voided)
    assert await ratings(server, first) == after_one
    await (await party(server, players=first.players, rated=True)).finish()
    after_two = await ratings(server, first)
    await admin(server, f"tables/{first.table}/void")
    for (one,), (two,), (now,) in zip(
        after_one, after_two, await ratings(server, first), strict=True
    ):
        assert now["rating"] == pytest.approx(two["rating"] - (one["rating"] - 1000))
        assert now["games"] == 1


async def test_a_password_link_works_once_within_a_day_unless_it_is_undone(server):
    ada = await server.player()
    path = f"players/{ada.id}/password-link"
    assert await refusal(admin(server, path)) == (409, "conflict")
    await server.post("/api/accounts", LOGIN, ada)

    def use(link):
        start, code = link["url"].split("#reset=")
        assert start == f"{server.url}/"
        return server.post("/api/recovery", {"code": code, "password": "a new password"})

    await undo(server, (cancelled := await admin(server, path))["logged"])
    assert await refusal(use(cancelled)) == (401, "unauthorized")
    late = await admin(server, path)
    server.time.unix_time += 86401
    assert await refusal(use(late)) == (401, "unauthorized")
    link = await admin(server, path)
    assert (await use(link))["id"] == ada.id
    assert await refusal(use(link)) == (401, "unauthorized")
    assert await server.post("/api/sessions", LOGIN | {"password": "a new password"})
    assert link["url"][-20:] not in str(await listed(server, "log"))


async def test_lists_come_in_pages_and_can_be_searched(server):
    players = [await server.player(f"Player {number}") for number in range(51)]
    odd = await server.player("100% sure")
    first = await admin(server, "players", "GET")
    rest = await admin(server, f"players?after={first['next']}", "GET")
    assert sorted(p["id"] for p in first["items"] + rest["items"]) == sorted(
        p.id for p in (*players, odd)
    )
    for search in "%25", "SURE", odd.id:
        assert [p["id"] for p in await listed(server, f"players?search={search}")] == [odd.id]
    table = await server.table("cards", [odd, None], public=False)
    await party(server)
    for query in f"player={odd.id}", "status=waiting":
        assert [each["table"]["id"] for each in await listed(server, f"tables?{query}")] == [table]


async def test_what_does_not_exist_is_not_found_and_nothing_is_logged(server):
    for path in "players/x/ban", "players/%00/mute", "tables/x/close", "log/x/undo":
        assert await refusal(admin(server, path)) == (404, "not_found")
    for line in "1", "x", "9" * 30:
        assert await refusal(admin(server, f"tables/x/lines/{line}", "DELETE")) == (
            404,
            "not_found",
        )
    assert await listed(server, "log") == []


async def test_a_banned_creators_role_passes_on_so_that_a_pause_can_end(server):
    game = await party(server)
    await game.do(0, "pause")
    await admin(server, f"players/{game.players[0].id}/ban")
    assert not (await game.do(1, "resume"))["paused"]
