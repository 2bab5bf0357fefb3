"""Reading a table's header. One of format 1 is rewritten when its table is next saved."""

from typing import Any

import msgspec

from tavola.table.records import Header

_decode = msgspec.json.Decoder(Header).decode


def read_header(encoded: bytes) -> Header:
    try:
        return _decode(encoded)
    except msgspec.ValidationError as error:
        try:
            return _decode(msgspec.json.encode(_from_format_1(msgspec.json.decode(encoded))))
        except (KeyError, TypeError):
            raise error from None


def _from_format_1(old: dict[str, Any]) -> dict[str, Any]:
    """Format 1 is flat. Each part takes the keys that it knows, and passes over the rest."""
    seats = old["seats"]
    for seat in filter(None, seats):
        muted = (seats[each] for each in seat.get("muted", ()) if each < len(seats))
        seat |= {"muted": [other["person"]["id"] for other in muted if other], "came": old["rated"]}
    paused = {"paused": old["paused_at"] is not None, "stopped_at": old["paused_at"]}
    quitters = [seat for seat, place in enumerate(old["places"]) if place == 2]
    return old | {
        "setup": old,
        "legacy": old if old["legacy"] else None,
        "timing": old | paused,
        "progress": old,
        "outcome": old | {"moved": [True] * len(seats), "quitters": quitters}
        if old["result"]
        else None,
    }
