import pytest

from tests.games.watten.pygame_client import NAMES, OldClient, framed, full_table
from tests.support.local import eventually
from tests.support.server import Refused

REFUSED = ["CONNECTION_REFUSED", "CONNECTION_REFUSE"]
BAVARIAN = {"preset": "bavarian"}


async def answer_to(server, data):
    client = await OldClient.connect(server)
    client.writer.write(data)
    return await client.rest()


async def waiting_tables(server):
    return (await server.get("/api/tables?game=watten&status=waiting"))["tables"]


async def test_both_logins_are_seated_in_order_and_the_fourth_starts_the_table(start):
    server = await start()
    passwords = (None, "secret", None, "")
    clients = [await OldClient.log_in(server, *pair) for pair in zip(NAMES, passwords, strict=True)]
    assert (await clients[2].receive())["players"] == ["Cilli", "Dolf", "Anna", "Bernd"]


async def test_the_address_that_the_client_dials_is_listened_on(start, other_address):
    server = await start()
    await OldClient.log_in(server, "Anna", host=other_address)
    assert len(await waiting_tables(server)) == 1


async def test_a_login_that_cannot_be_a_name_is_refused_under_both_spellings(start):
    server = await start()
    bodies = ["", "x" * 33, "An\nna", b"\xff\xfe", '{"user": "\\ud800"}', "[" * 4096, {"user": ""}]
    for body in bodies:
        assert await answer_to(server, framed(body)) == REFUSED


async def test_unframed_bytes_and_overlong_frames_are_hung_up_on(start):
    server = await start()
    for data in (b"Anna", (4097).to_bytes(16), framed("[" * 10_000), b"\0" + b"\xff" * 15):
        assert await answer_to(server, data) == []


async def test_a_name_is_refused_only_while_it_is_connected(start):
    server = await start()
    anna, *_ = await full_table(server)
    assert await answer_to(server, framed("Anna")) == REFUSED
    anna.writer.write_eof()
    await anna.rest()
    await OldClient.log_in(server, "Anna")


async def test_an_accounts_name_needs_its_password(start):
    server = await start()
    account = {"name": "Anna", "password": "correct horse"}
    await server.post("/api/accounts", account, await server.player("Anna"))
    assert await answer_to(server, framed("Anna")) == REFUSED
    assert await answer_to(server, framed({"user": "Anna", "password": "wrong"})) == REFUSED
    await OldClient.log_in(server, "Anna", "correct horse")


async def test_a_refusal_is_held_back_to_slow_the_early_clients_retries(start):
    server = await start(refusal_pause_s=1)
    client = await OldClient.connect(server)
    client.send("")
    await OldClient.log_in(server, "Anna")
    await server.advance(0.9)
    assert not client.has_news()
    await server.advance(0.2)
    assert await client.rest() == REFUSED


async def test_a_silent_or_unfinished_login_blocks_nobody_and_ends_after_ten_seconds(start):
    server = await start()
    silent, unfinished = await OldClient.connect(server), await OldClient.connect(server)
    unfinished.writer.write(framed("Bernd")[:18])
    await OldClient.log_in(server, "Anna")
    await server.advance(9)
    assert not silent.reader.at_eof()
    await server.advance(1.1)
    assert set(await silent.rest() + await unfinished.rest()) <= set(REFUSED)


async def test_a_login_that_arrives_byte_by_byte_is_put_together(start):
    server = await start()
    client = await OldClient.connect(server)
    for byte in framed("Jörg"):
        client.writer.write(bytes([byte]))
        await server.settle()
    assert await client.receive() == {"command": "CONNECTED", "to": "Jörg"}


async def test_a_fifth_login_starts_the_next_table(start):
    server = await start()
    await full_table(server)
    fifth, *_ = await full_table(server, "EFGH")
    assert (await fifth.receive())["players"] == list("EFGH")


async def test_a_client_that_leaves_before_the_start_frees_its_seat(start):
    server = await start()
    anna, bernd = await full_table(server, NAMES[:2])
    anna.writer.close()

    async def has_moved_up():
        return (await waiting_tables(server))[0]["seats"][1] is None

    await eventually(has_moved_up)
    await full_table(server, "XYZ")
    assert (await bernd.receive())["players"] == ["Bernd", "X", "Y", "Z"]


async def test_bots_take_the_free_seats_a_while_after_the_last_login(start):
    server = await start(bots_after_s=20)
    anna = await OldClient.log_in(server, "Anna")
    await server.advance(15)
    await OldClient.log_in(server, "Bernd")
    await server.advance(15)
    assert len(await waiting_tables(server)) == 1
    await server.advance(6)
    assert (await anna.receive())["players"] == ["Anna", "Bernd", "Bot", "Bot 2"]


async def test_an_old_client_sits_only_at_a_legacy_table(start):
    server = await start()
    ada = await server.player()
    with pytest.raises(Refused, match="only the preset legacy"):
        await server.table("watten", [ada, None, None, None], legacy=True, options=BAVARIAN)
    await server.table("watten", [ada, "random", "random", None])
    await server.table("watten", [None, ada, "random", "random"], legacy=True)
    anna = await OldClient.log_in(server, "Anna")
    assert (await anna.receive())["players"][:2] == ["Anna", "Ada"]
