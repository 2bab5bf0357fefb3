import asyncio
import json
from contextlib import suppress

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tavola import Refusal
from tavola.games.watten.dialect.endpoint import WattenSettings
from tavola.games.watten.dialect.messages import (
    Login,
    frame,
    read_body,
    read_card,
    read_login,
    shown_names,
)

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


NAMES = st.text('😀…12"\\李a', min_size=1, max_size=32) | st.text("😀😁", min_size=24, max_size=32)


@given(st.lists(NAMES, min_size=4, max_size=4, unique=True))
@example(["😀" * 24 + "…1", "😀" * 32, "😀" * 31, "😀" * 24 + "…2"])
def test_only_others_names_are_shortened_and_only_when_they_are_too_many_bytes(names):
    shown = shown_names(names, 0)
    assert shown[0] == names[0] and len(set(shown)) == 4
    for name, short in zip(names[1:], shown[1:], strict=True):
        assert len(json.dumps(short, ensure_ascii=False).encode()) <= 102
        assert short == name or len(json.dumps(name, ensure_ascii=False).encode()) > 102


def test_bots_cannot_be_set_to_come_sooner_than_friends_can_log_in():
    with pytest.raises(ValueError, match="at least 10"):
        WattenSettings(bots_after_s=3)
