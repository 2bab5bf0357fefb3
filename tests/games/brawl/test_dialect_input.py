"""Frames that no client should send, and the folder of client files."""

import json
from contextlib import suppress

import aiohttp
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from yarl import URL

from tavola.games.brawl.dialect import files, requests
from tavola.games.brawl.dialect.endpoint import BrawlSettings
from tavola.rules import Refusal
from tavola.server.settings import Limits
from tests.games.brawl.old_client import running

JUNK = [
    "",
    "{",
    "{u}",
    "[]",
    "null",
    "{}",
    '{"messageType": "card_move", "from": "de',
    '{"messageType": "game_state"}',
    '{"messageType": ["connect"]}',
    '{"messageType": "connect", "gameID": 1e999}',
    r'{"messageType": "connect", "gameID": "\ud800"}',
]
NESTED = b'{"messageType": "connect", "data": ' + b"[" * 10_000 + b"]" * 10_000 + b"}"
NOT_UTF_8 = b'{"messageType": "\xff"}'

NAMES = st.sampled_from(["messageType", "data", "gameID", "playerType", "from", "to", "toBase"])
WORDS = st.sampled_from([*requests.KINDS, *requests.LOCATIONS, "player1", " 7", "²", "٣"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | WORDS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(NAMES, inner),
    max_leaves=6,
)
REQUESTS = st.builds(
    lambda kind, fields: json.dumps(fields | {"messageType": kind}).encode(),
    st.sampled_from(requests.KINDS),
    st.dictionaries(NAMES, VALUES),
)


@given(st.binary() | VALUES.map(lambda value: json.dumps(value).encode()) | REQUESTS)
@example(NESTED)
@example(NOT_UTF_8)
@example(b'{"messageType": "connect", "gameID": ' + b"9" * 5000 + b"}")
def test_any_frame_is_read_or_refused(frame):
    try:
        request = requests.read(frame)
    except Refusal as refusal:
        assert refusal.code == "bad_request"
        return
    assert 1 <= (requests.as_id(request.fields.get("gameID")) or 1) < 2**53
    for part in (requests.seat, requests.move):
        with suppress(Refusal):
            part(request.fields)


async def test_junk_earns_its_sender_an_error_and_the_round_goes_on(server):
    first, second = await running(server)
    for frame in (*map(str.encode, JUNK), NOT_UTF_8):
        await first.ws.send_frame(frame, aiohttp.WSMsgType.TEXT)
        assert (await first.expect("error"))["errorType"] == "bad_request", frame
    await first.ws.send_bytes(b'{"messageType": "connect"}')
    assert (await first.expect("error"))["errorType"] == "bad_request"
    assert (await first.move("deck", "hand"))["p1"]["hand"]
    assert await second.heard() == ["game_state"]


async def test_a_frame_nested_past_the_limit_closes_that_socket_alone(server):
    first, second = await running(server)
    await first.ws.send_frame(NESTED, aiohttp.WSMsgType.TEXT)
    assert (await first.expect("error"))["errorType"] == "bad_request"
    await second.expect("pause")


async def test_the_default_rate_limit_lets_a_burst_of_clicks_through(local):
    server = await local({"limits.messages_per_s": Limits().messages_per_s})
    first, _ = await running(server)
    click = [("hand", "discard"), ("deck", "hand"), ("discard", "hand")]
    for source, target in click * 34:
        await first.send("card_move", **{"from": source, "to": target})
    assert await first.heard() == ["game_state"] * 102


@pytest.fixture
def folder(tmp_path):
    root = tmp_path / "client"
    for name in ("index.html", "js/main.js", "help/index.html", ".git/config", "../secret.txt"):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(name)
    (root / "link.txt").symlink_to(tmp_path / "secret.txt")
    (root / "loop").symlink_to(root / "loop")
    return root


async def fetch(server, path):
    async with server.http.get(URL(server.url + path, encoded=True)) as reply:
        return await reply.text() if reply.status == 200 else reply.status


async def test_the_client_files_are_served_and_nothing_outside_or_hidden(local, folder):
    server = await local({"dialects.brawl.client_files": str(folder)})
    assert await fetch(server, "/client") == await fetch(server, "/client/") == "index.html"
    assert await fetch(server, "/client/js/main.js?v=2") == "js/main.js"
    assert await fetch(server, "/client/help/") == "help/index.html"
    outside = ["../secret.txt", "%2e%2e%2fsecret.txt", str(folder.parent / "secret.txt")]
    for name in (*outside, "link.txt", "loop", ".git/config", "js/", "a%00b", "x" * 500):
        assert await fetch(server, f"/client/{name}") == 404, name


async def test_the_flag_serves_a_page_that_may_run_its_inline_scripts(serve, folder):
    server = await serve({}, "--client-files", folder)
    async with server.http.get(f"{server.url}/client/") as reply:
        assert (reply.status, reply.content_type) == (200, "text/html")
        assert "default-src" not in reply.headers.get("Content-Security-Policy", "")


async def test_without_the_setting_there_are_no_client_files(server):
    assert await fetch(server, "/client/index.html") == 404


def test_any_name_finds_a_file_inside_the_folder_or_none(folder):
    pieces = st.sampled_from(["..", ".", "/", "js", "main.js", "link.txt", "secret.txt", "\0"])

    @given(st.lists(pieces | st.text(max_size=3)).map("".join))
    def check(name):
        found = files.find(folder.resolve(), name)
        assert found is None or found.read_text() in ("index.html", "js/main.js")

    check()


def test_a_client_folder_that_does_not_exist_is_named_at_the_start(tmp_path):
    with pytest.raises(ValueError, match="nowhere"):
        BrawlSettings(client_files=str(tmp_path / "nowhere"))
