import asyncio

import pytest

from tavola.rules import Refusal
from tests.community.test_accounts import PASSWORD, account, sign_in
from tests.support.local import eventually
from tests.support.playing import CARDS, refusal

HOME, STRANGER = "192.0.2.1", "192.0.2.2"


@pytest.fixture
def checked(server, monkeypatch):
    """The passwords that have been checked. A real hash takes too long to make a hundred."""
    passwords = []

    async def matches(hashed, password):
        passwords.append(password)
        return password == PASSWORD

    monkeypatch.setattr(server.services.accounts, "_matches", matches)
    return passwords


async def attempt(server, password, address, name="Ada"):
    try:
        await server.services.accounts.sign_in(name, password, address)
    except Refusal as error:
        return error.code
    return "signed in"


async def start_guessing(server, addresses, name="Ada"):
    """Starts a guess from each address, and gives the guesses once all are answered or waiting."""
    guesses = [asyncio.create_task(attempt(server, "wrong", each, name)) for each in addresses]
    await asyncio.sleep(0)
    for _ in range(3):  # The store answers in order, so the guesses' own reads come first.
        await server.runtime.store.fetch("SELECT 1")
    return guesses


async def finish(server, attempts):
    await server.advance(30)
    return await asyncio.gather(*attempts)


async def test_a_strangers_guesses_do_not_lock_the_owner_out(server, checked):
    await account(server)
    guesses = await start_guessing(server, [STRANGER] * 30)
    for _ in range(5):
        assert await attempt(server, PASSWORD, HOME) == "signed in"
        assert await server.services.accounts.may_log_in("Ada", PASSWORD, HOME)
    assert set(await finish(server, guesses)) == {"unauthorized", "rate_limited"}


async def test_an_owner_at_the_strangers_address_waits_a_turn(server, checked):
    await account(server)
    guesses = await start_guessing(server, [HOME] * 12)
    owner = asyncio.create_task(attempt(server, PASSWORD, HOME))
    await server.advance(1)
    assert PASSWORD not in checked
    assert (await finish(server, [*guesses, owner]))[-1] == "signed in"


async def test_guesses_at_a_name_or_an_id_do_not_stop_a_change_of_password(server, checked):
    ada = await account(server)
    guesses = await start_guessing(server, ["127.0.0.1"] * 12, ada.id)
    guesses += await start_guessing(server, ["127.0.0.1"] * 150)
    change = {"password": "something new", "current_password": PASSWORD}
    assert (await server.post("/api/accounts", change, ada))["account"]
    await finish(server, guesses)


async def test_guessing_stays_slow_by_either_of_an_accounts_names(server, checked):
    await server.post("/api/me", {"name": "Countess"}, await account(server))
    guesses = []
    for name in ("Ada", "Countess") * 10:  # two minutes
        guesses += await start_guessing(server, [STRANGER] * 5, name)
        await server.advance(6)
    assert 20 <= len(checked) <= 10 + 2 * 10 + 4
    await finish(server, guesses)


async def test_each_further_address_adds_only_three_guesses(server, checked):
    await account(server)
    guesses = await start_guessing(server, [STRANGER] * 10)
    guesses += await start_guessing(server, [f"192.0.2.{n}" for n in range(10, 15)] * 10)
    assert len(checked) == 10 + 5 * 3
    await finish(server, guesses)


async def test_an_old_clients_guesses_are_as_slow(server, checked):
    await account(server)
    may_log_in = server.services.accounts.may_log_in
    guesses = [asyncio.create_task(may_log_in("Ada", "wrong", STRANGER)) for _ in range(30)]
    await eventually(lambda: sum(guess.done() for guess in guesses) >= 26)
    assert len(checked) == 10
    assert not any(await finish(server, guesses))


async def test_a_stolen_token_guesses_slowly_and_does_not_stop_the_owners_other_device(
    server, checked
):
    ada, stolen = await account(server), await sign_in(server)
    change = {"password": "something new", "current_password": "wrong"}
    answers = [await refusal(server.post("/api/accounts", change, stolen)) for _ in range(11)]
    assert [status for status, _ in answers] == [403] * 10 + [429]
    await server.post("/api/accounts", change | {"current_password": PASSWORD}, ada)
    assert await refusal(server.get("/api/me", stolen)) == (401, "unauthorized")


async def test_attempts_are_limited_by_address(local):
    server = await local({"players.logins_per_address_per_minute": 3}, CARDS)
    answers = [await refusal(sign_in(server, f"name {number}")) for number in range(4)]
    assert [status for status, _ in answers] == [401, 401, 401, 429]
