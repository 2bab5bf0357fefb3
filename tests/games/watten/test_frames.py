import asyncio
import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tavola import Refusal
from tavola.games.watten.dialect.endpoint import WattenSettings
from tavola.games.watten.dialect.messages import Login, frame, read_body, read_card, read_login

TEXTS = st.text(st.characters(), max_size=40)
VALUES = st.recursive(st.none() | st.booleans() | st.integers() | st.floats() | TEXTS, st.lists)
MESSAGES = st.fixed_dictionaries(
    {},
    optional={
        "user": VALUES,
        "password": VALUES,
        "command": st.just("PLAY_CARD") | VALUES,
        "from": st.just("Anna") | VALUES,
        "card": st.integers(-1, 33) | VALUES,
    },
)
BODIES = st.binary() | MESSAGES.map(lambda message: json.dumps(message).encode())


def test_a_frame_is_a_count_in_sixteen_bytes_and_then_json():
    assert frame("X", to="Ä") == bytes(15) + b"\x19" + '{"command":"X","to":"Ä"}'.encode()


@pytest.mark.parametrize("name", ["Anna", "123", "null", "}{", '{"user": 1}', "Jörg", "ä" * 32])
def test_whatever_is_not_the_late_login_is_a_name(name):
    assert read_login(name.encode()) == Login(name, None)


@given(BODIES)
def test_a_login_is_read_or_refused(body):
    with suppress(Refusal):
        name, password = read_login(body)
        assert 1 <= len(name) <= 32 and (name + (password or "")).encode()


@given(BODIES)
def test_a_move_is_read_or_refused(body):
    with suppress(Refusal):
        card = read_card(body, "Anna")
        assert type(card) is int and 0 <= card <= 32


@given(st.binary() | st.binary().map(lambda tail: bytes(15) + tail))
def test_any_stream_gives_a_body_or_ends(stream):
    async def read():
        reader = asyncio.StreamReader()
        reader.feed_data(stream)
        reader.feed_eof()
        with suppress(asyncio.IncompleteReadError):
            return await read_body(reader)

    assert asyncio.run(read()) in (None, stream[16 : 16 + int.from_bytes(stream[:16])])


def test_bots_cannot_be_set_to_come_sooner_than_friends_can_log_in():
    with pytest.raises(ValueError, match="at least 10"):
        WattenSettings(bots_after_s=3)
