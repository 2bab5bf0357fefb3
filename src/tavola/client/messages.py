"""Reading the socket's frames into the protocol's types, and a game's."""

from typing import Any, TypeAlias

import msgspec

from tavola.bots.bot import view_type
from tavola.client.errors import Unreachable
from tavola.protocol import Chat, Error, Guess, Muted, NextChoice, State, TableUpdate, UserUi
from tavola.rules import Game
from tavola.rules.match import action_type

AnyState: TypeAlias = State[Any, Any, Any]
Message: TypeAlias = AnyState | TableUpdate | Chat | Muted | Guess | NextChoice | UserUi | Error


class _Envelope(msgspec.Struct):
    type: str


class Reader:
    def __init__(self, rules: type[Game] | None) -> None:
        view, action = (view_type(rules), action_type(rules)) if rules else (Any, Any)
        others = (TableUpdate, Chat, Muted, Guess, NextChoice, UserUi, Error)
        self._types: dict[object, Any] = {kind.__struct_config__.tag: kind for kind in others}
        self._types["state"] = State[view, action, dict[str, Any]]  # type: ignore[valid-type]

    def read(self, frame: str) -> Message | None:
        """None for a type of message that this client does not know."""
        try:
            kind = self._types.get(msgspec.json.decode(frame, type=_Envelope).type)
            return msgspec.json.decode(frame, type=kind) if kind else None
        except msgspec.DecodeError as error:
            hint = "Does the server run another version of the game?"
            raise Unreachable(f"The server's message cannot be read: {error}. {hint}") from error
