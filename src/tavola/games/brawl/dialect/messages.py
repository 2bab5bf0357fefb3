"""What old clients are sent."""

from collections.abc import Iterable
from typing import Any

import msgspec

from tavola import Refusal, Result
from tavola.games.brawl.rules.cards import Card
from tavola.games.brawl.rules.characters import CHARACTERS, Character
from tavola.games.brawl.rules.game import PLAYED_OUT
from tavola.games.brawl.rules.row import Base
from tavola.games.brawl.rules.view import Fighter, View

_SEAT_NAMES = ("p1", "p2")
_ERROR_TYPES = ("bad_request", "game_not_found", "join_failed", "bad_move")
_CARDS = {
    card: {"cardType": card.kind.replace("hit2", "hit-2"), "color": card.color or "none"}
    for card in Card
}

PAUSE = b'{"messageType":"pause"}'
RESUME = b'{"messageType":"resume"}'


def connected(started: bool, free: list[bool]) -> bytes:
    return _message(
        "connected", started=started, player1=free[0], player2=free[1], decks=CHARACTERS
    )


def joined(player_id: int, started: bool) -> bytes:
    return _message("joined", playerID=player_id, started=started)


def character_chosen(character: Character | None) -> bytes:
    return _message("character_chosen", character=character)


def started(view: View) -> bytes:
    first, second = (fighter.character for fighter in view.fighters)
    return _message("started", player1Deck=first, player2Deck=second, gameState=_state(view))


def game_state(view: View | None) -> bytes:
    return _message("game_state", gameState=_state(view))


def game_over(result: Result) -> bytes:
    """The protocol has one word, forfeit, for a round that was resigned, abandoned or aborted."""
    played_out = result.reason == PLAYED_OUT
    return _message(
        "game_over",
        winner=_SEAT_NAMES[result.winners[0]] if result.winners else "no_winner",
        score=dict(zip(_SEAT_NAMES, result.scores if played_out else (0, 0), strict=True)),
        reason="frozen" if played_out else "forfeit",
    )


def error(refusal: Refusal) -> bytes:
    kind = refusal.code if refusal.code in _ERROR_TYPES else "bad_request"
    return _message("error", errorType=kind, errorMessage=refusal.message)


def _message(kind: str, **data: Any) -> bytes:
    return msgspec.json.encode({"messageType": kind, "data": data})


def _state(view: View | None) -> dict[str, Any]:
    bases, fighters = (view.bases, view.fighters) if view else ([], [Fighter(), Fighter()])
    return {"bases": [_base(base) for base in bases], **_by_seat(*map(_corner, fighters))}


def _base(base: Base) -> dict[str, Any]:
    return {
        "id": base.id,
        "owner": _SEAT_NAMES[base.owner],
        "modifiers": _pile(base.modifiers),
        **_by_seat(*map(_pile, base.sides)),
    }


def _corner(fighter: Fighter) -> dict[str, Any]:
    return {
        "hand": _CARDS[fighter.hand] if fighter.hand else None,
        "discard": _CARDS[fighter.discard[-1]] if fighter.discard else None,
    }


def _pile(cards: Iterable[Card]) -> list[dict[str, str]]:
    return [_CARDS[card] for card in cards]


def _by_seat(first: object, second: object) -> dict[str, object]:
    """The browser client reads the small letters, and the published protocol has the capitals."""
    return {"p1": first, "p2": second, "P1": first, "P2": second}
