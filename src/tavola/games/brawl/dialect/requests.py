"""Reading what old clients send."""

import re
from typing import Any, NamedTuple

import msgspec

from tavola import Refusal, Seat
from tavola.games.brawl.rules.actions import (
    AddBase,
    Discard,
    Draw,
    Move,
    PlayOnBase,
    PlayOnSide,
    Take,
)

LARGEST_ID = 2**53 - 1
KINDS = ("connect", "join", "choose_character", "card_move", "get_game_state", "rematch")
LOCATIONS = ("deck", "discard", "hand", "base", "base_p1", "base_p2", "base_left", "base_right")

_PLAYER_TYPES = ("player1", "player2")
_DIGITS = re.compile("[0-9]{1,32}")
_WITHOUT_A_BASE: dict[tuple[str, str], Move] = {
    ("deck", "hand"): Draw(),
    ("discard", "hand"): Take(),
    ("hand", "discard"): Discard(),
    ("hand", "base_left"): AddBase("left"),
    ("hand", "base_right"): AddBase("right"),
}


class Request(NamedTuple):
    kind: str
    fields: dict[str, Any]  # from the top level and from `data`, which wins


def read(frame: bytes) -> Request:
    try:
        message = msgspec.json.decode(frame, type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise Refusal("A request is a JSON object in a text frame.", "bad_request") from None
    kind, data = message.get("messageType"), message.get("data")
    if kind not in KINDS:
        raise Refusal(f"messageType must be one of: {', '.join(KINDS)}.", "bad_request")
    if type(data) is dict:
        message |= data
    elif type(data) in (int, float, str):
        message["gameID"] = data
    return Request(kind, message)


def as_id(value: object) -> int | None:
    """An id comes as an integer or as a string of digits."""
    if type(value) is str and _DIGITS.fullmatch(digits := value.strip()):
        value = int(digits)
    return value if type(value) is int and 1 <= value <= LARGEST_ID else None


def seat(fields: dict[str, Any]) -> Seat:
    if fields.get("playerType") not in _PLAYER_TYPES:
        raise Refusal("playerType must be player1 or player2.", "join_failed")
    return _PLAYER_TYPES.index(fields["playerType"])


def move(fields: dict[str, Any]) -> Move | None:
    """None if the game has no such move, as from hand to deck."""
    source, target = fields.get("from"), fields.get("to")
    if source not in LOCATIONS or target not in LOCATIONS:
        raise Refusal(f"from and to must be among: {', '.join(LOCATIONS)}.", "bad_move")
    base = as_id(fields.get("toBase"))
    if source == "hand" and base is not None:
        if target == "base":
            return PlayOnBase(base)
        if target in ("base_p1", "base_p2"):
            return PlayOnSide(base, 0 if target == "base_p1" else 1)
    return _WITHOUT_A_BASE.get((source, target))
