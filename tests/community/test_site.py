"""Signing in by the site's token, and the tables that the site makes."""

import asyncio
import time

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa

from tavola.community.housekeeping import tidy
from tavola.server.api import ENDPOINTS
from tavola.server.configuration import SettingsError, gather, read_settings
from tests.support.playing import CARDS, Party, refusal
from tests.support.server import Player
from tests.support.site import ADMIN, SECRET, SITE, WEBHOOK_SECRET, admin, listed, signed, user

ADA, BEN = {"sub": "7", "name": "Ada"}, {"sub": "8", "name": "Ben"}


@pytest.fixture
async def site(local):
    return await local(SITE, CARDS)


async def test_one_sub_is_one_player_whose_name_follows_the_site(site):
    first, *others = await asyncio.gather(*(user(site) for _ in range(4)))
    assert {each.id for each in others} == {first.id} != {(await user(site, sub="8")).id}
    table = await site.table("cards", [first, None])
    await site.restart()
    again = await user(site, name="Countess")
    assert (again.id, again.name) == (first.id, "Countess")
    assert (await site.get(f"/api/tables/{table}"))["seats"][0]["name"] == "Countess"
    assert (await site.get("/api/me", first))["from_site"]


async def test_a_bad_token_gets_401_and_makes_no_player(local):
    server = await local(SITE | {"auth.jwt_issuer": "https://a.test", "auth.jwt_audience": "games"})
    good = {"iss": "https://a.test", "aud": "games"}
    faults = [
        {"exp": time.time() - 1},
        {"exp": None},
        {"exp": "soon"},
        {"exp": float("inf")},
        {"nbf": time.time() + 60},
        {"key": None, "algorithm": "none"},
        {"key": SECRET[::-1]},
        {"algorithm": "HS512"},
        {"aud": "shop"},
        {"aud": None},
        {"iss": "https://b.test"},
        {"iss": None},
        {"sub": None},
        {"sub": ""},
        {"sub": 7},
        {"sub": "a\0"},
        {"sub": "\ud800"},
        {"name": None},
        {"name": ["Ada"]},
    ]
    for token in ["", "a.b.c", "é", *(signed(**good | fault) for fault in faults)]:
        assert await refusal(server.post("/api/sessions", {"jwt": token})) == (401, "unauthorized")
    assert await listed(server, "players") == []
    assert (await user(server, **good, iat=time.time() + 5)).name == "Ada"


async def test_a_token_for_some_audience_is_not_for_a_server_that_names_none(site):
    assert await refusal(user(site, aud="shop")) == (401, "unauthorized")


@pytest.mark.parametrize(
    ("algorithm", "make"),
    [
        ("RS256", lambda: rsa.generate_private_key(65537, 2048)),
        ("ES256", lambda: ec.generate_private_key(ec.SECP256R1())),
        ("EdDSA", ed25519.Ed25519PrivateKey.generate),
    ],
)
async def test_a_public_key_decides_the_algorithm(local, tmp_path, algorithm, make):
    key, form = make(), serialization.PublicFormat.SubjectPublicKeyInfo
    file = tmp_path / "site.pem"
    file.write_bytes(key.public_key().public_bytes(serialization.Encoding.PEM, form))
    server = await local({"auth.jwt_public_key": str(file)})
    assert (await user(server, key=key, algorithm=algorithm)).name == "Ada"
    assert await refusal(user(server, key=make(), algorithm=algorithm)) == (401, "unauthorized")
    assert await refusal(user(server)) == (401, "unauthorized")


async def test_a_sites_name_is_made_to_fit_and_guests_cannot_take_it(site):
    names = {"A\u202eda\n L": "Ada L", "x" * 99: "x" * 40, "\u200b": "Player", "Bоb": "Bоb"}  # noqa: RUF001
    for number, (given, shown) in enumerate(names.items()):
        assert (await user(site, sub=str(number), name=given)).name == shown
    assert (await user(site, sub="twin", name="Ada L")).name == "Ada L"
    assert await refusal(site.player("ada l")) == (409, "name_taken")
    attempt = site.post("/api/sessions", {"name": "Ada L", "password": ""})
    assert await refusal(attempt) == (401, "unauthorized")


async def test_the_site_alone_keeps_its_users_name_and_sign_in(site):
    ada = await user(site)
    assert await refusal(site.post("/api/me", {"name": "Eve"}, ada)) == (403, "forbidden")
    password = {"password": "a way round the site"}
    assert await refusal(site.post("/api/accounts", password, ada)) == (403, "forbidden")
    site.time.unix_time += 400 * 86400
    await tidy(site.runtime, site.services.settings)
    assert (await user(site)).id == ada.id


async def test_only_a_players_latest_hundred_tokens_are_kept(site):
    tokens = []
    for _ in range(101):
        tokens.append(await user(site))
        site.time.unix_time += 1
    assert await refusal(site.get("/api/me", tokens[0])) == (401, "unauthorized")
    assert (await site.get("/api/me", tokens[1]))["name"] == "Ada"


async def test_with_guests_off_only_the_sites_users_play(site):
    guest, login = await site.player("Gus"), {"name": "Gus", "password": "long enough"}
    code = (await site.post("/api/accounts", login, guest))["recovery_code"]
    site.settings["auth.guests"] = False
    await site.restart()
    assert await refusal(site.player()) == (403, "forbidden")
    assert await refusal(site.post("/api/sessions", login)) == (403, "forbidden")
    recovery = {"code": code, "password": "long enough"}
    assert await refusal(site.post("/api/recovery", recovery)) == (403, "forbidden")
    assert await refusal(site.get("/api/me", guest)) == (401, "unauthorized")
    assert (site.ports, site.services.lobby.dialects) == ({}, {})
    assert (await site.get("/api/server"))["guests"] is False
    assert (await site.get("/api/me", await user(site, bot=True)))["bot"]


async def test_the_site_makes_a_table_that_its_users_find_and_play(site):
    made = await admin(site, "tables", game="cards", seats=[ADA, BEN], rated=True)
    table, players = made["table"], [await user(site, **who) for who in (ADA, BEN)]
    assert (table["status"], table["public"]) == ("playing", False)
    assert made["players"] == [{"id": p.id, "sub": s} for p, s in zip(players, "78", strict=True)]
    (mine,) = (await site.get("/api/me/tables", players[1]))["tables"]
    assert (mine["id"], mine["your_seat"], mine["can_call_off"]) == (table["id"], 1, False)
    game = Party(site, table["id"], players, [await site.connect(table["id"], p) for p in players])
    await game.finish()
    await site.events_heard()
    assert (await site.get("/api/me", players[0]))["ratings"][0]["games"] == 1
    await game.do(0, "rematch")
    assert (await game.do(1, "rematch"))["next"]


async def test_a_user_cannot_pass_the_seat_and_its_result_on(site):
    table = (await admin(site, "tables", game="cards", seats=[ADA, BEN]))["table"]["id"]
    asking = site.post(f"/api/tables/{table}/handover", {"seat": 0}, await user(site, **ADA))
    assert await refusal(asking) == (403, "forbidden")


async def test_the_site_adds_bots_and_fills_a_seat_later(site):
    made = await admin(site, "tables", game="cards", seats=[ADA, None, {"bot": "random"}])
    assert made["table"]["status"] == "waiting"
    made = await admin(site, f"tables/{made['table']['id']}/seats", **BEN)
    assert made["table"]["status"] == "playing"
    assert [each and each["sub"] for each in made["players"]] == ["7", "8", None]


async def test_a_table_that_the_site_cannot_have_is_refused(site):
    for seats in ([ADA, ADA], [ADA, {"sub": "8"}], [ADA, {"bot": "nobody"}], []):
        assert (await refusal(admin(site, "tables", game="cards", seats=seats)))[0] == 400
    rated = admin(site, "tables", game="cards", seats=[ADA, {"bot": "random"}], rated=True)
    assert await refusal(rated) == (400, "bad_request")
    await admin(site, f"players/{(await user(site)).id}/ban")
    assert await refusal(admin(site, "tables", game="cards", seats=[ADA, BEN])) == (409, "conflict")
    assert await listed(site, "tables") == []


def admin_routes():
    routes = [(e.method, e.path) for e in ENDPOINTS if e.path.startswith("/api/admin/")]
    assert len(routes) > 15
    return [(method, path.replace("{", "").replace("}", "")) for method, path in routes]


async def test_with_none_of_the_settings_nothing_of_this_is_reachable(server):
    pages = [("GET", "/admin"), ("GET", "/web/admin/main.js"), ("POST", "/api/reports")]
    for method, path in admin_routes() + pages:
        assert await refusal(server.request(method, path, None, ADMIN)) == (404, "not_found")
    assert await refusal(user(server)) == (401, "unauthorized")
    assert not [p for p in (await server.get("/api/openapi.json"))["paths"] if "admin" in p]
    assert (await server.get("/api/server"))["reports"] is False


async def test_every_admin_route_needs_the_token_and_guessing_is_slow(site):
    ada = await site.player()
    for method, path in admin_routes():
        for who in (None, ada, Player("", "", "")):
            assert await refusal(site.request(method, path, None, who)) == (401, "unauthorized")
    assert await refusal(site.get("/api/me", ADMIN)) == (401, "unauthorized")
    site.settings["players.logins_per_address_per_minute"] = 2
    await site.restart()
    for _ in range(5):
        await listed(site, "log")
    tries = [await refusal(site.get("/api/admin/log", who)) for who in (ada, ada, ADMIN)]
    assert [status for status, _ in tries] == [401, 401, 429]


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"auth.jwt_secret": "short"}, "length >= 32"),
        ({"auth.jwt_secret": "-----BEGIN PUBLIC KEY-----" * 2}, "is a key"),
        ({"auth.jwt_secret": SECRET, "auth.jwt_public_key": "a.pem"}, "not both"),
        ({"auth.jwt_public_key": "absent.pem"}, "No such file"),
        ({"auth.jwt_public_key": __file__}, "no public key"),
        ({"auth.guests": False}, "needs jwt_secret"),
        ({"admin.token": ""}, "admin.token"),
        ({"webhooks.url": "https://a.test"}, "both url and secret"),
        ({"webhooks.url": "a.test", "webhooks.secret": WEBHOOK_SECRET}, "no http"),
        ({"webhooks.url": "https://a.test", "webhooks.secret": "whsec_abc"}, "base64"),
    ],
)
def test_a_bad_setting_is_named(given, words):
    with pytest.raises(SettingsError, match=words):
        read_settings(gather(None, {}, given))


async def test_a_user_cannot_escape_a_loss_by_a_draw_with_the_sites_bot(site):
    made = await admin(site, "tables", game="cards", seats=[ADA, {"bot": "random"}])
    offer = site.post(f"/api/tables/{made['table']['id']}/draw", {}, await user(site))
    assert await refusal(offer) == (409, "conflict")
