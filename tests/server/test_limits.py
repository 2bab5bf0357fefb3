import asyncio
import json

import aiohttp
import msgspec
import pytest
import segno
from hypothesis import given
from hypothesis import strategies as st

from tavola import Refusal
from tavola.server.limiter import Limiter
from tavola.server.settings import Limits, Settings
from tests.support.fake_time import FakeTime
from tests.support.local import eventually
from tests.support.playing import CARDS, party, refusal
from tests.support.raw import raw_socket, short_frame

TCP_GAMES = ["watten", "renaissance"]


async def closing_error(socket):
    error = await socket.next("error")
    assert (await socket.ws.receive()).type is aiohttp.WSMsgType.CLOSE
    return error["code"], error["message"]


async def hung_up(reader):
    try:
        return await asyncio.wait_for(reader.read(), 20)
    except ConnectionResetError:
        return b""


def refused(server, limit):
    return eventually(lambda: server.services.limiter.refusals[limit])


async def test_too_many_messages_close_that_socket_alone(local):
    game = await party(await local({"limits.messages_per_s": 5}, CARDS))
    for _ in range(11):
        await game.sockets[1].send(type="ping")
    error = "rate_limited", "Too many messages (limits.messages_per_s is 5)."
    assert await closing_error(game.sockets[1]) == error
    await game.move(0)


@pytest.mark.parametrize(
    ("text", "limit"), [(" " * 65537, "message_bytes"), ("[" * 33 + "]" * 33, "nesting")], ids=len
)
async def test_a_message_or_body_too_large_or_deep_is_refused_by_name(server, text, limit):
    socket = await server.socket()
    await socket.ws.send_str(text)
    code, message = await closing_error(socket)
    assert (code, limit in message) == ("too_large", True)
    reply = await server.http.post(server.url + "/api/players", data=text)
    assert (reply.status, limit in (await reply.json())["message"]) == (413, True)


async def test_a_huge_frame_is_refused_before_it_has_come(server):
    reader, writer = await raw_socket(server)
    writer.write(b"\x81\xff" + (1 << 30).to_bytes(8, "big") + bytes(4))
    kind, _, *code = await reader.readexactly(4)
    assert (kind, int.from_bytes(code)) == (0x88, 1009)
    writer.close()


def masked(first_byte, payload):
    return bytes([first_byte, 0x80 | len(payload)]) + bytes(4) + payload


async def test_a_message_in_fragments_is_whole_even_with_a_ping_between(server):
    reader, writer = await raw_socket(server)
    writer.write(masked(0x01, b'{"type":') + masked(0x89, b"hi") + masked(0x80, b'"ping"}'))
    assert await reader.readexactly(4) == b"\x8a\x02hi"
    assert b"Say hello first" in await reader.readuntil(b"}")
    writer.close()


@pytest.mark.parametrize(
    ("frames", "said"),
    [
        (masked(0x80, b"{}"), b"out of order"),
        (masked(0x01, b"{") + masked(0x81, b"{}"), b"out of order"),
        (masked(0x01, b"") + masked(0x00, b" " * 100) * 700, b"message_bytes"),
        (masked(0x01, b"") + masked(0x00, b"") * 700, b"messages_per_s"),
    ],
    ids=["no first", "two firsts", "too long", "endless"],
)
async def test_bad_fragments_are_refused_and_end_the_connection(local, frames, said):
    server = await local({"limits.messages_per_s": 100})
    reader, writer = await raw_socket(server)
    writer.write(frames)
    assert said in await reader.readuntil(b"\x88")
    writer.close()
    await eventually(lambda: not server.services.sockets.open)


async def test_a_body_of_unannounced_length_is_bounded_too(server):
    async def chunks():
        for _ in range(100):
            yield b" " * 1000

    assert (await server.http.post(server.url + "/api/players", data=chunks())).status == 413


async def test_too_many_requests_are_refused_until_time_has_passed(local):
    server = await local({"limits.requests_per_s": 1}, CARDS)
    for _ in range(5):
        await server.get("/healthz")
    assert await refusal(server.get("/healthz")) == (429, "rate_limited")
    await server.advance(1)
    await server.get("/healthz")


async def test_connections_from_one_address_are_counted_on_all_ports_together(local):
    server = await local({"limits.connections_per_address": 2}, CARDS)
    first, _second = await server.socket(), await server.socket()
    assert await refusal(server.get("/healthz")) == (429, "rate_limited")
    for port in server.ports.values():
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        await hung_up(reader)
        writer.close()
    assert server.services.limiter.refusals["connections_per_address"] == 1 + len(TCP_GAMES)
    await first.close()
    await server.settle()
    await server.get("/healthz")


async def test_a_player_has_only_so_many_unfinished_tables(local):
    server = await local({"limits.tables_per_player": 1}, CARDS)
    game = await party(server)
    assert await refusal(server.table("cards", [None], game.players[0])) == (429, "rate_limited")
    other = f"/api/tables/{await server.table('cards', [None, None])}/seats"
    assert await refusal(server.post(other, {}, game.players[1])) == (429, "rate_limited")
    await game.finish()
    await server.post(other, {}, game.players[1])


async def test_a_socket_must_say_hello_in_time(server):
    game, silent = await party(server), await server.socket()
    await server.advance(10)
    assert "hello_s" in (await closing_error(silent))[1]
    await game.move(0)


async def test_time_that_the_server_takes_over_a_hello_is_not_the_clients(server, monkeypatch):
    game, accounts, asked = await party(server), server.services.accounts, asyncio.Event()
    holder_of = accounts.holder_of

    async def slowly(token):
        asked.set()
        await server.time.sleep(20)
        return await holder_of(token)

    monkeypatch.setattr(accounts, "holder_of", slowly)
    joining = asyncio.ensure_future(game.reconnect(0))
    await asked.wait()
    await server.advance(20)
    assert (await joining).state["seat"] == 0


@pytest.mark.parametrize(
    "start",
    [b"GET / HT", b"POST /api/players HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{"],
)
async def test_an_unfinished_request_is_not_waited_for(local, start):
    server = await local({"limits.idle_s": 0.1, "limits.hello_s": 0.1}, CARDS)
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(start)
    first_line = await asyncio.wait_for(reader.readline(), 20)
    assert first_line == (b"" if start.startswith(b"GET") else b"HTTP/1.1 400 Bad Request\r\n")
    writer.close()


@pytest.mark.parametrize("game", TCP_GAMES)
async def test_an_old_client_must_speak_and_must_finish_its_message(server, game):
    _, silent = await asyncio.open_connection("127.0.0.1", server.ports[game])
    await server.advance(0)
    _, slow = await asyncio.open_connection("127.0.0.1", server.ports[game])
    await eventually(lambda: len(server.server.dialects.wires) == 2)
    slow.write(b"{" if game == "renaissance" else b"1")
    await server.advance(10)
    await eventually(lambda: len(server.server.dialects.wires) <= 1)
    await server.advance(600)
    await eventually(lambda: not server.server.dialects.wires)
    silent.close()
    slow.close()


@pytest.mark.parametrize("path", ["/ws/", "/play"])
async def test_a_dialects_socket_has_the_same_limits(local, path):
    server = await local({"limits.messages_per_s": 5}, CARDS)
    for limit, texts in [
        ("message_bytes", [" " * 65537]),
        ("nesting", ["[" * 33]),
        ("messages_per_s", ["{}"] * 11),
    ]:
        socket = await server.http.ws_connect(server.url + path)
        for text in texts:
            await socket.send_str(text)
        async for _ in socket:
            pass
        assert await refused(server, limit)


async def test_a_client_that_never_reads_is_dropped_and_delays_nobody(local):
    server = await local({"limits.outbox_bytes": 100_000}, CARDS)
    game = await party(server, 1, {"moves": 10**6, "padding": 50_000})
    _, writer = await raw_socket(server)
    writer.write(short_frame(json.dumps({"type": "hello", "table": game.table})))
    for _ in range(1000):
        await game.move(0)
        if server.services.limiter.refusals["outbox_bytes"]:
            break
    await eventually(lambda: len(server.services.sockets.open) == 1)
    await game.move(0)
    writer.close()


async def test_a_proxys_header_counts_only_from_a_trusted_proxy(local):
    for trusted, statuses in (([], {200, 429}), (["127.0.0.0/8"], {200})):
        server = await local({"limits.requests_per_s": 1, "trusted_proxies": trusted}, CARDS)
        headers = [{"X-Forwarded-For": f"203.0.113.{number}"} for number in range(10)]
        replies = [await server.http.get(server.url + "/healthz", headers=h) for h in headers]
        assert {reply.status for reply in replies} == statuses


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "client"),
    [
        ("198.51.100.7", ["203.0.113.1"], "198.51.100.7"),
        ("10.0.0.1", ["192.0.2.66, 203.0.113.1"], "203.0.113.1"),
        ("10.0.0.1", ["192.0.2.66", "203.0.113.1, 10.0.0.2"], "203.0.113.1"),
        ("::ffff:10.0.0.1", ["203.0.113.1"], "203.0.113.1"),
        ("10.0.0.1", ["nonsense"], "10.0.0.1"),
        ("2001:db8::1:2", [], "2001:db8::/64"),
    ],
)
def test_the_client_is_the_last_hop_that_is_no_trusted_proxy(peer, forwarded_for, client):
    limiter = Limiter(Settings(trusted_proxies=("10.0.0.0/8",)), FakeTime())
    assert limiter.client_address(peer, forwarded_for) == client


def depth(value):
    if not isinstance(value, list | dict):
        return 0
    return 1 + max(map(depth, value.values() if isinstance(value, dict) else value), default=0)


tricky = st.text('[]{}"\\a')


@given(st.recursive(tricky, lambda inner: st.lists(inner) | st.dictionaries(tricky, inner)))
def test_nesting_is_measured_exactly_whatever_the_strings_hold(value):
    limiter = Limiter(Settings(limits=Limits(nesting=2)), FakeTime())
    if depth(value) <= 2:
        limiter.check_message(msgspec.json.encode(value))
    else:
        with pytest.raises(Refusal, match="nested"):
            limiter.check_message(msgspec.json.encode(value))


async def test_a_rematch_counts_as_an_unfinished_table(local):
    server = await local({"limits.tables_per_player": 1}, CARDS)
    game = await party(server, 1)
    await game.finish()
    await party(server, players=game.players)
    assert await refusal(game.do(0, "rematch")) == (429, "rate_limited")


async def test_tables_play_on_while_a_qr_code_is_drawn(server, monkeypatch):
    game, make_qr = await party(server), segno.make_qr
    loop = asyncio.get_running_loop()

    def draw_after_a_move(address):
        asyncio.run_coroutine_threadsafe(game.move(0), loop).result(10)
        return make_qr(address)

    monkeypatch.setattr(segno, "make_qr", draw_after_a_move)
    async with server.http.get(f"{server.url}{game.path}/qr.svg") as reply:
        assert reply.status == 200
