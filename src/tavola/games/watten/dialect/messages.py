"""Frames, and the two messages that a client sends."""

import asyncio
import itertools
import json
import unicodedata
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

from tavola import Refusal, Seat
from tavola.games.watten.rules.cards import WELI, Card

LONGEST_NAME = 32

_HEADER_BYTES = 16
_LONGEST_BODY = 4096
# A body that is sent has at most 1,024 bytes. The longest, a score, holds the receiver's name
# (up to 128 bytes) three times, other names four times, and under 200 bytes besides.
_OTHERS_NAME_BYTES = 102  # as JSON, with its quotes
_SHORTENED_TO = 24  # characters, of up to four bytes each
_BREAKS_AND_CONTROLS = {"Cc", "Cs", "Zl", "Zp"}


class Login(NamedTuple):
    name: str
    password: str | None


def frame(command: str, **fields: object) -> bytes:
    """Header and body together, since the client cannot read either in parts."""
    body = msgspec.json.encode({"command": command, **fields})
    return len(body).to_bytes(_HEADER_BYTES) + body


def shown_names(names: Sequence[str], own_seat: Seat) -> list[str]:
    """The names as one client is told them. It stops reading if its own is altered."""
    shown = list(names)
    for seat, name in enumerate(names):
        if seat != own_seat and len(msgspec.json.encode(name)) > _OTHERS_NAME_BYTES:
            candidates = (f"{name[:_SHORTENED_TO]}…{number}" for number in itertools.count(1))
            shown[seat] = next(short for short in candidates if short not in shown)
    return shown


async def read_body(reader: asyncio.StreamReader) -> bytes | None:
    """None if the stream is not in frames, or the body is too long."""
    # Unframed text may be shorter than a header, so it is told by its first byte.
    if await reader.readexactly(1) != b"\0":
        return None
    length = int.from_bytes(await reader.readexactly(_HEADER_BYTES - 1))
    return await reader.readexactly(length) if length <= _LONGEST_BODY else None


def read_login(body: bytes) -> Login:
    """The late client's object with `user` and `password`, or else the early client's bare name."""
    text = _text(body)
    fields = _fields(text)
    late = isinstance(fields.get("user"), str)
    name, password = (fields["user"], fields.get("password")) if late else (text, None)
    if not 1 <= len(name) <= LONGEST_NAME or _BREAKS_AND_CONTROLS & _categories(name):
        raise Refusal(f"A name has 1 to {LONGEST_NAME} characters, none of them a control.")
    usable = isinstance(password, str) and "Cs" not in _categories(password)
    return Login(name, password if usable else None)


def read_card(body: bytes, name: str) -> Card:
    """The card of a `PLAY_CARD` from the client of this name."""
    fields = _fields(_text(body))
    if fields.get("command") != "PLAY_CARD":
        raise Refusal("The only command is PLAY_CARD, in a JSON object.")
    if fields.get("from") != name:
        raise Refusal("`from` must be your own name.")
    card = fields.get("card")
    if type(card) is not int or not 0 <= card <= WELI:
        raise Refusal(f"`card` is a whole number from 0 to {WELI}.")
    return card


def _text(body: bytes) -> str:
    try:
        return body.decode()
    except UnicodeDecodeError:
        raise Refusal("A message is UTF-8 text.") from None


def _fields(text: str) -> dict[str, Any]:
    """Empty unless the text is a JSON object."""
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def _categories(text: str) -> set[str]:
    return set(map(unicodedata.category, text))
