import pytest

from tests.support.playing import party, refusal
from tests.support.server import Player

PASSWORD = "correct horse é"


async def account(server, name="Ada"):
    player = await server.player(name)
    assert (await server.post("/api/accounts", {"password": PASSWORD}, player))["account"]
    return player


async def sign_in(server, name="Ada", password=PASSWORD):
    return Player(**await server.post("/api/sessions", {"name": name, "password": password}))


async def test_a_guest_adds_a_password_and_takes_their_seat_from_elsewhere(server):
    ada = await account(server)
    game = await party(server, players=[ada, await server.player("Ben")])
    await server.restart()
    phone = await sign_in(server, " ADA", "correct horse e\u0301")
    assert (phone.id, phone.name) == (ada.id, "Ada")
    assert (await server.connect(game.table, phone)).state["seat"] == 0


async def test_signing_out_revokes_that_token_alone_and_closes_its_sockets(server):
    ada = await account(server)
    phone = await sign_in(server)
    game = await party(server, players=[phone, await server.player("Ben")])
    await server.request("DELETE", "/api/sessions", None, phone)
    assert (await game.sockets[0].next("error"))["code"] == "unauthorized"
    assert await refusal(server.get("/api/me", phone)) == (401, "unauthorized")
    assert (await server.get("/api/me", ada))["name"] == "Ada"


async def test_changing_a_password_needs_the_old_one_and_signs_other_devices_out(server):
    ada = await account(server)
    phone = await sign_in(server)
    change = {"password": "something new"}
    assert await refusal(server.post("/api/accounts", change, ada)) == (403, "forbidden")
    await server.post("/api/accounts", change | {"current_password": PASSWORD}, ada)
    assert await refusal(server.get("/api/me", phone)) == (401, "unauthorized")
    assert (await sign_in(server, password="something new")).id == ada.id


async def test_a_nickname_leaves_the_sign_in_name_as_it_was(server):
    ada = await account(server)
    me = await server.post("/api/me", {"name": "Countess"}, ada)
    for name in ("Ada", "Countess"):
        signed_in = await sign_in(server, name)
        assert (signed_in.id, signed_in.name) == (ada.id, "Countess")
    assert (me["name"], me["sign_in_name"]) == ("Countess", "ada")


async def test_an_account_holds_its_sign_in_name_and_only_its_latest_nickname(server):
    ada, ben = await account(server), await account(server, "Ben")
    for nickname in ("Countess", "Enchantress"):
        await server.post("/api/me", {"name": nickname}, ada)
    for name in ("ADA", "enchantress"):
        assert await refusal(server.post("/api/me", {"name": name}, ben)) == (409, "name_taken")
    assert (await server.post("/api/me", {"name": "Countess"}, ben))["name"] == "Countess"
    assert (await server.post("/api/me", {"name": "Ada"}, ada))["name"] == "Ada"


async def test_the_sign_in_name_changes_with_the_current_password(server):
    ada = await account(server)
    change = {"name": "Lovelace", "password": PASSWORD}
    assert await refusal(server.post("/api/accounts", change, ada)) == (403, "forbidden")
    assert (await server.get("/api/me", ada))["name"] == "Ada"
    await server.post("/api/accounts", change | {"current_password": PASSWORD}, ada)
    assert (await sign_in(server, "Lovelace")).name == "Lovelace"
    assert await refusal(sign_in(server)) == (401, "unauthorized")
    assert (await server.player("Ada")).name == "Ada"


@pytest.mark.parametrize(
    ("name", "password", "status"),
    [("Cleo", "short", 400), ("Ada", PASSWORD, 409), ("\u3164", PASSWORD, 400)],
)
async def test_a_name_and_a_password_are_taken_together_or_not_at_all(
    server, name, password, status
):
    await account(server)
    guest = await server.player("Guest")
    request = server.post("/api/accounts", {"name": name, "password": password}, guest)
    assert (await refusal(request))[0] == status
    me = await server.get("/api/me", guest)
    assert (me["name"], me["account"]) == ("Guest", False)
    me = await server.post("/api/accounts", {"name": "Cleo", "password": PASSWORD}, guest)
    assert (me["name"], me["account"]) == ("Cleo", True)


async def test_a_dialects_login_needs_the_password_only_for_an_accounts_name(server):
    await account(server)
    tries = [("Ben", None), ("Ada", None), ("Ada", "wrong"), ("Ada", PASSWORD)]
    answers = [await server.services.accounts.may_log_in(*each, "127.0.0.1") for each in tries]
    assert answers == [True, False, False, True]


async def test_neither_token_nor_password_is_stored(server):
    ada = await account(server)
    await server.stop()
    stored = b"".join(file.read_bytes() for file in server.folder.glob("tavola.db*"))
    assert b"Ada" in stored
    assert ada.token.encode() not in stored
    assert b"correct horse" not in stored


async def test_the_old_password_does_not_sign_in_across_its_change(server, monkeypatch):
    ada = await account(server)
    accounts = server.services.accounts
    matches = accounts._matches

    async def change_meanwhile(hashed, password):
        monkeypatch.undo()
        change = {"password": "another password", "current_password": PASSWORD}
        await server.post("/api/accounts", change, ada)
        return await matches(hashed, password)

    monkeypatch.setattr(accounts, "_matches", change_meanwhile)
    assert await refusal(sign_in(server)) == (401, "unauthorized")
