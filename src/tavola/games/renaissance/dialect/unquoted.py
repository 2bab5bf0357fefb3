"""The Java client's action payloads: JSON with every quote stripped. Strict JSON is read too.

    {resources:{GOLD:1},type:SETUP_CHOOSE_RESOURCES,username:ada}

A token does not show its type, so all but a bare `null` come out as text.
"""

import re
from collections.abc import Iterator
from typing import TypeAlias

import msgspec

Value: TypeAlias = "str | list[Value] | dict[str, Value] | None"

DEEPEST = 32
_MARKS = frozenset("{}[]:,")
_TOKEN = re.compile(r'[{}\[\]:,]|"(?:[^"\\]|\\.)*+"?|[^\s{}\[\]:,]+', re.DOTALL)


class MalformedError(Exception):
    """The protocol's bad line."""


def parse(text: str) -> Value:
    tokens = (found[0] for found in _TOKEN.finditer(text))
    value = _value(_next(tokens), tokens, DEEPEST)
    if next(tokens, None) is not None:
        raise MalformedError("something follows the value")
    return value


def _value(token: str, tokens: Iterator[str], depth_left: int) -> Value:
    if depth_left < 0:
        raise MalformedError("nested too deeply")
    if token == "[":
        return [_value(first, tokens, depth_left - 1) for first in _members(tokens, "]")]
    if token == "{":
        fields = {}
        for key in _members(tokens, "}"):
            if _next(tokens) != ":":
                raise MalformedError("a key has no colon")
            fields[_text(key)] = _value(_next(tokens), tokens, depth_left - 1)
        return fields
    return None if token == "null" else _text(token)


def _members(tokens: Iterator[str], closer: str) -> Iterator[str]:
    """The first token of each member. The caller takes the rest of it."""
    token = _next(tokens)
    if token == closer:
        return
    yield token
    while (token := _next(tokens)) == ",":
        yield _next(tokens)
    if token != closer:
        raise MalformedError(f"a comma or {closer} is missing")


def _text(token: str) -> str:
    if token in _MARKS:
        raise MalformedError(f"{token} is out of place")
    if not token.startswith('"'):
        return token
    try:
        return msgspec.json.decode(token, type=str)
    except ValueError as error:
        raise MalformedError(str(error)) from None


def _next(tokens: Iterator[str]) -> str:
    token = next(tokens, None)
    if token is None:
        raise MalformedError("the text ends too soon")
    return token
