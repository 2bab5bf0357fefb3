"""Making a tournament, who is in it, and what is kept of them."""

import asyncio
import csv
import io

import pytest

from tavola.community.housekeeping import tidy
from tests.support.playing import CARDS, refusal
from tests.support.server import Refused
from tests.support.site import SITE, admin, listed
from tests.tournaments.cups import cup, points

PAIRS = {"players": 4, "options": {"teams": True, "moves": 1}}
DAY_S = 86400


async def reason(request):
    with pytest.raises(Refused) as caught:
        await request
    assert caught.value.status in (400, 403, 404, 409, 429)
    return caught.value.message


def names(info):
    return [entry["name"] for entry in info["entries"]]


async def test_an_impossible_tournament_is_refused_with_the_reason(server):
    when_made = {
        "is for 2 to 4 players, not 5": {"game": "watten", "players": 5},
        "Blind Watten": {"game": "watten", "players": 2, "options": {"preset": "tirol-blind"}},
        "two sides or more": {"players": 1},
        "no such game": {"game": "go"},
        "no such preset": {"preset": "prize"},
        "more rounds (4) than opponents (3)": {"rounds": 4, "most_entries": 4},
        "follow from its entries": {"format": "knockout", "rounds": 2},
        "Only Swiss": {"format": "round_robin", "top": 4},
        "would not fill a table": {"game": "hexbattle", "players": 5, "top": 4},
        "takes no clock": {"game": "brawl", "clock": {"move_s": 9}},
        "name cannot be empty": {"name": " "},
        "Invalid enum value 'ladder'": {"format": "ladder"},
        "unknown field `round`": {"round": 3},
        "failed to set up": {"options": {"fault": "setup"}},
    }
    for words, terms in when_made.items():
        with pytest.raises(Refused) as caught:
            await cup(server, **terms)
        assert words in caught.value.message
    when_started = {
        "needs 2 entries or more, and has 1": {"bots": 1},
        "needs 3 entries or more, and has 2": {"bots": 2, "players": 3},
        "needs 8 entries or more, and has 5": {"bots": 5, "top": 8},
        "more rounds (3) than opponents (2)": {"bots": 3, "rounds": 3},
        "more rounds (4) than opponents (3)": {"bots": 4, "rounds": 4, "format": "round_robin"},
        "without a partner": {"people": 3, "bots": 1, **PAIRS},
    }
    for words, terms in when_started.items():
        made = await cup(server, **terms)
        before = await made.info()
        assert words in await reason(made.do("start"))
        assert await made.info() == before


async def test_only_the_organiser_runs_it(server):
    made = await cup(server, people=2)
    ada = made.players[1]
    for what, body in [
        ("start", {}),
        ("abort", {}),
        ("partners", {}),
        ("entries", {"bot": "random"}),
        ("entries/2/admit", {}),
        ("results", {"table": "any", "winners": []}),
    ]:
        assert await refusal(made.do(what, body, ada)) == (403, "forbidden")
    assert await refusal(made.remove(2, ada)) == (403, "forbidden")
    assert await refusal(made.remove("x")) == (404, "not_found")
    assert await refusal(server.get("/api/tournaments/none")) == (404, "not_found")
    assert names(await made.remove(1)) == ["Player 2"]
    assert "has removed you" in await reason(made.do("entries", {}, ada))


async def test_partners_are_chosen_drawn_or_bots_and_sit_opposite(server):
    made = await cup(server, **PAIRS, most_entries=4)
    ada, entry = await made.enter("Ada")
    assert await made.do("entries", {}, ada) == entry
    assert (await made.info(made.organiser))["entries"][0]["partner_code"] is None
    assert "no longer works" in await reason(made.enter("Eve", partner="guess"))
    ben, pair = await made.enter("Ben", partner=entry["partner_code"])
    assert (pair["name"], pair["partner_code"]) == ("Ada & Ben", None)
    assert "no free place" in await reason(made.enter("Eve", partner=entry["partner_code"]))
    singles = [(await made.enter(name))[1]["id"] for name in ("Cy", "Di", "Ed", "Flo", "Gus")]
    await made.do("partners", {"entries": singles[:2]})
    await made.do("entries", {"bot": "random", "entry": singles[2]})
    assert "is full" in await reason(made.enter("Eve"))
    assert names(await made.remove(entry["id"], ben))[0] == "Ada"
    await made.do("entries", {"partner": (await made.info(ada))["entries"][0]["partner_code"]}, ben)
    info = await made.do("start", {"rounds": 1})
    assert names(info)[:3] == ["Ada & Ben", "Cy & Di", "Ed & Random 1"]
    assert names(info)[3] in ("Flo & Gus", "Gus & Flo")
    seated = []
    for table in info["rounds"][0]["tables"]:
        seats = [seat["name"] for seat in (await server.get(f"/api/tables/{table}"))["seats"]]
        seated += [" & ".join(seats[0::2]), " & ".join(seats[1::2])]
    assert sorted(seated) == sorted(names(info))
    drawn = await cup(server, **PAIRS, drawn_partners=True)
    assert (await drawn.enter("Ada"))[1]["partner_code"] is None


async def test_many_who_enter_at_once_all_get_in(server):
    made = await cup(server)
    await asyncio.gather(*(made.enter(f"Player {number}") for number in range(40)))
    assert len(set(names(await made.info()))) == 40


async def test_a_latecomer_plays_once_admitted(server):
    made = await cup(server, people=3, rounds=2, by_hand=True)
    await made.do("start")
    (_, late), (_, unwanted) = await made.enter("Late"), await made.enter("Later")
    assert (late["state"], len((await made.info())["standings"])) == ("applied", 3)
    await made.do(f"entries/{late['id']}/admit")
    assert "still being played" in await reason(made.do("start"))
    await made.play(*await made.round(1))
    await made.until(lambda info: info["rounds"][0]["over"])
    await server.advance(3600)
    assert (await made.info())["round"] == 1
    await made.do("start")
    seated = {entry for game in await made.round(2) for entry in game["entries"]}
    assert late["id"] in seated and unwanted["id"] not in seated
    assert "last round has begun" in await reason(made.enter("Latest"))


async def test_names_follow_a_renaming_and_go_with_a_deletion_and_the_banned_get_no_table(local):
    server = await local(SITE, CARDS)
    made = await cup(server, people=5, rounds=2, by_hand=True)
    await admin(server, f"players/{made.players[5].id}/ban")
    assert len((await made.do("start"))["entries"]) == 4
    for game in await made.round(1):
        await made.play(game)
    await made.until(lambda info: info["rounds"][0]["over"])
    assert [
        t["id"] for t in (await server.get("/api/me/data", made.players[1]))["tournaments"]
    ] == [made.id]
    await server.request("DELETE", "/api/me", {}, made.players[1])
    await admin(server, f"players/{made.players[2].id}/ban")
    await admin(server, f"players/{made.players[3].id}/rename", name="Polite")
    info = await made.do("start")
    assert names(info) == ["Deleted player", "Player 2", "Polite", "Player 4"]
    assert [entry["state"] for entry in info["entries"]] == ["withdrawn", "withdrawn", "in", "in"]
    assert [sorted(game["entries"]) for game in await made.round(2)] == [[3, 4]]
    assert "Player" not in (await server.runtime.store.fetch("SELECT body FROM tournaments"))[0][0]


@pytest.mark.parametrize("is_banned", [False, True])
async def test_rounds_start_by_themselves_once_the_organiser_is_gone(local, is_banned):
    server = await local(SITE, CARDS)
    made = await cup(server, bots=4, rounds=2, by_hand=True)
    await made.do("start")
    await made.until(lambda info: info["rounds"][0]["over"])
    await server.advance(2)
    if is_banned:
        await admin(server, f"players/{made.organiser.id}/ban")
    else:
        await server.request("DELETE", "/api/me", {}, made.organiser)
    info = await made.finished(step_s=5)
    assert (info["round"], info["organiser"]) == (2, "Olga" if is_banned else "Deleted player")


async def test_an_address_and_an_organiser_can_store_only_so_much(local):
    limits = {"limits.requests_per_s": 1e6, "limits.tournament_tables_per_hour": 40}
    server = await local(limits | {"tournaments.per_organiser": 1}, CARDS)
    made = await cup(server, bots=8, format="round_robin")
    assert "tournament_tables_per_hour is 40" in await reason(made.do("start"))
    another = {"name": "Another", "game": "cards"}
    assert "1 unfinished" in await reason(server.post("/api/tournaments", another, made.organiser))
    assert (await made.do("start", {"rounds": 2}))["status"] != "waiting"


async def test_removing_an_entry_again_stores_nothing(server):
    made = await cup(server, people=4, by_hand=True)
    await made.do("start")
    await made.remove(1)
    await server.events_heard()
    news = (await made.info())["news"]
    assert (await made.remove(1))["news"] == news


async def test_a_round_robin_takes_200_entries_at_most(server):
    made = await cup(server, format="round_robin")
    assert (await made.info())["terms"]["most_entries"] == 200


async def test_housekeeping_keeps_results_and_their_players_and_clears_what_never_began(local):
    server = await local({}, CARDS)
    unused = await cup(server, people=1)
    played = await cup(server, people=2, options={"moves": 9}, round_s=60)
    await played.do("start")
    (game,) = await played.round(1)
    first, _ = sockets = await played.connect(game)
    await first.act({"type": "lay", "slot": 0})
    before = await played.finished(step_s=20)
    for socket in sockets:
        await socket.close()
    await server.restart(down_s=60 * DAY_S)
    await tidy(server.runtime, server.services.settings)
    assert names(await unused.info()) == ["Player 1"]
    await server.restart(down_s=60 * DAY_S)
    await tidy(server.runtime, server.services.settings)
    assert await refusal(unused.info()) == (404, "not_found")
    assert await played.info() == before
    assert await server.get(f"/api/tables/{game['table']}/replay")
    server.settings["tables.retention_days"] = 100
    await server.restart()
    await tidy(server.runtime, server.services.settings)
    for name in ("tournaments", "tournament_players", "tournament_tables"):
        assert not await server.runtime.store.fetch(f"SELECT 1 FROM {name}")


async def test_one_that_is_run_by_hand_and_abandoned_is_called_off_with_its_results(local):
    server = await local({"tournaments.per_organiser": 1}, CARDS)
    made = await cup(server, people=4, by_hand=True)
    slow = await cup(server, people=2, by_hand=True, no_show_s=DAY_S)
    await slow.do("start")
    await made.do("start")
    for game in await made.round(1):
        await made.play(game)
    before = await made.until(lambda info: info["rounds"][0]["over"])
    for days, status in (89, "playing"), (2, "finished"), (100, "finished"):
        await server.advance(2)
        await server.restart(down_s=days * DAY_S)
        await tidy(server.runtime, server.services.settings)
        info = await made.info()
        assert (info["status"], info["called_off"]) == (status, status == "finished")
        assert (info["standings"], info["rounds"]) == (before["standings"], before["rounds"])
    assert (await slow.info())["status"] == "playing"  # Its round is still being played.
    await server.post("/api/tournaments", {"name": "Another", "game": "cards"}, made.organiser)


async def test_a_moderator_ends_a_tournament_and_its_name_goes(local):
    server = await local(SITE, CARDS)
    made = await cup(server, people=4, name="Rude")
    path = f"tournaments/{made.id}/close"
    assert await refusal(server.post(f"/api/admin/{path}", {}, made.organiser)) == (
        401,
        "unauthorized",
    )
    assert await refusal(admin(server, "tournaments/none/close")) == (404, "not_found")
    await made.do("start")
    won, running = await made.round(1)
    await made.play(won)
    await server.events_heard()
    (shown,) = await listed(server, f"tournaments?status=playing&player={made.players[1].id}")
    assert (shown["name"], shown["organiser_name"], shown["live_tables"]) == ("Rude", "Olga", 1)
    logged = await admin(server, path, reason="Abuse")
    assert (await server.get(f"/api/tables/{running['table']}"))["status"] == "finished"
    await server.restart()
    assert await listed(server, f"log?player={made.organiser.id}") == [logged]
    assert (logged["act"], logged["detail"]) == ("close_tournament", f"Rude ({made.id})")
    info, own = await made.info(), await server.get("/api/me/tournaments", made.players[1])
    assert (info["called_off"], points(info)[won["entries"][0]]) == (True, 1)
    assert "Rude" not in str([info, own])
    assert await listed(server, "tournaments?status=playing") == []


async def test_the_sheets_suit_the_language_and_names_stay_text(local):
    server = await local({"public_url": "http://127.0.0.1/games"}, CARDS)
    made = await cup(server, rounds=1)
    shown = {"=1+1": "'=1+1", "007": "'007", "Mai 5": "'Mai 5", "Wahr": "'Wahr", "@x": "'@x"}
    shown |= {'Jörg "J"; 1,5': 'Jörg "J"; 1,5', "Maria;=A1": "Maria;'=A1"}
    shown |= {"Mo 5. Mai": "'Mo 5. Mai", "Montag, 5.1.26": "'Montag, 5.1.26"}
    for name in shown:
        await made.enter(name)
    await made.do("start")
    for game in await made.round(1):
        await made.do("results", {"table": game["table"], "winners": []})
    assert sorted(points(await made.finished()).values()) == [0.5] * 8 + [1]

    async def sheet(name, delimiter, **how):
        async with server.http.get(f"{server.url}/games{made.path}/{name}", **how) as reply:
            assert reply.content_type == "text/csv"
            text = (await reply.read()).decode()
        assert text.startswith("\ufeff")
        return list(csv.DictReader(io.StringIO(text[1:]), delimiter=delimiter))

    english = await sheet("standings.csv", ",")
    german = await sheet("standings.csv", ";", headers={"Accept-Language": "de-AT,en;q=0.5"})
    assert sorted(row["Name"] for row in english) == sorted(shown.values())
    assert (english[1]["Points"], german[1]["Punkte"], german[0]["Punkte"]) == ("0.5", "0,5", "1")
    games = await sheet("results.csv?lang=de", ";")
    assert [row["Ausgang"] for row in games] == ["Korrigiert"] * 8 + ["Freilos"]
