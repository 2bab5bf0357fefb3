"""The endpoint: its settings, the policy of its tables, and the pings."""

import asyncio
import secrets
from typing import Any, Literal

from tavola import Refusal
from tavola.dialect import Amount, Policy, Port, TcpDialect, TcpSettings, Wire
from tavola.games.renaissance.dialect import messages
from tavola.games.renaissance.dialect.client import Client
from tavola.games.renaissance.rules import View, events

_PING_S = 2
_PING = messages.plain("PING")
_CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that looks like another
_CODE_LENGTH = 8


class RenaissanceSettings(TcpSettings, frozen=True):
    port: Port = 6754
    # "published" follows the protocol's document where the Java client departs from it.
    dialect: Literal["java", "published"] = "java"
    silence_s: Amount = 6  # a connection with no line for this long is dropped; 0 is never
    keep_paused_s: Amount = 3600  # how long a match waits once all its players have gone


class RenaissanceDialect(TcpDialect[RenaissanceSettings]):
    settings_type = RenaissanceSettings
    view_type = View
    event_type = events.AnyEvent

    def policy(self) -> Policy:
        return Policy(
            absence="skip",
            rejoin_from_same_address=True,
            skip_on_timeout=True,
            expire_playing_s=self.settings.keep_paused_s,
            unsafe_in_names="[^A-Za-z0-9]",
            notice="Old clients are sent the order of every pile of development cards, "
            "so at this table everyone may look through the piles.",
        )

    def table_options(self, players: int | None, chosen: dict[str, Any]) -> dict[str, Any]:
        return chosen | {"open_piles": True}

    def new_join_code(self) -> str:
        return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))

    async def read_message(self, reader: asyncio.StreamReader) -> bytes:
        return await reader.readuntil(b"\n")

    async def serve(self, wire: Wire) -> None:
        wire.send(_PING)
        pinging = self.spawn(self._ping(wire))
        client = Client(self, wire, self.settings.dialect == "published")
        try:
            while (line := await wire.receive(self.settings.silence_s)) is not None:
                await client.hear(line)
        finally:
            pinging.cancel()
            client.leave()

    def refuse(self, wire: Wire, refusal: Refusal) -> None:
        if refusal.code == "retry":
            wire.send(messages.plain("SERVER_DOWN"))
        else:
            too_large = refusal.code == "too_large"
            wire.send(messages.error("MALFORMED_MESSAGE" if too_large else "UNKNOWN_ERROR"))

    async def _ping(self, wire: Wire) -> None:
        while True:
            await self.time.sleep(_PING_S)
            wire.send(_PING)
