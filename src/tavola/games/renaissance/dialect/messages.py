"""The one line of JSON that carries every message, both ways."""

from typing import Any

import msgspec

from tavola.games.renaissance.dialect.unquoted import MalformedError


class Envelope(msgspec.Struct, frozen=True, rename="camel"):
    username: Any = None
    message_type: Any = None
    payload: str | int | float | bool | None = None

    @property
    def text(self) -> str | None:
        """The payload. A number that should have been sent as a string counts as its digits."""
        return None if self.payload is None else str(self.payload)


_decode = msgspec.json.Decoder(Envelope).decode
_encode = msgspec.json.Encoder().encode


def read(line: bytes) -> Envelope:
    try:
        return _decode(line)
    except (ValueError, RecursionError) as error:
        raise MalformedError(str(error)) from None


def plain(kind: str, username: str | None = None, payload: str | None = None) -> bytes:
    return _encode(Envelope(username, kind, payload)) + b"\n"


def structured(kind: str, username: str | None, payload: object) -> bytes:
    """An object as the payload would stop the client's reader, so it travels as JSON text."""
    return plain(kind, username, _encode(payload).decode())


def error(name: str, username: str | None = None) -> bytes:
    return structured("ERROR", username, name)
