"""The endpoint: its settings, the policy of its tables, and the login."""

import asyncio
from contextlib import closing
from typing import Annotated, Any

from msgspec import Meta, structs

from tavola import Refusal
from tavola.dialect import Amount, Clock, Policy, Port, TcpDialect, TcpSettings, Wire, old_client
from tavola.games.watten.dialect import messages
from tavola.games.watten.dialect.client import PLAYERS, Client
from tavola.games.watten.rules.events import AnyEvent
from tavola.games.watten.rules.view import View

_LOGIN_S = 10
_SOONEST_BOTS_S = 10
_NOTICE = (
    "The pygame client can sit here, so the rules are its own: Schlag and trump come from the "
    "first cards dealt, and there is no raising. One round follows another."
)


class WattenSettings(TcpSettings, frozen=True):
    port: Port = 3333
    trick_pause_s: Amount = 1.5  # a full trick stays on the client's screen this long
    refusal_pause_s: Amount = 1  # the early client retries a refused login at once, without end
    move_s: Annotated[float, Meta(ge=0, le=86400)] = 90  # then a bot plays the card; 0 is no limit
    bots_after_s: Amount = 60  # after the last login, bots take the free seats; 0 is never

    def __post_init__(self) -> None:
        if 0 < self.bots_after_s < _SOONEST_BOTS_S:
            raise ValueError(f"bots_after_s is 0, for never, or at least {_SOONEST_BOTS_S}")


class WattenDialect(TcpDialect[WattenSettings]):
    settings_type = WattenSettings
    view_type = View
    event_type = AnyEvent
    loopback_aliases = ("127.0.0.2",)  # the only address that the client dials

    def prepare(self) -> None:
        self._logged_in: dict[str, Wire] = {}

    def policy(self) -> Policy:
        return Policy(
            absence="stand_in",
            close_ranks=True,
            endless=True,
            longest_name=messages.LONGEST_NAME,
            notice=_NOTICE,
        )

    def clock(self) -> Clock | None:
        return Clock(move_s=self.settings.move_s) if self.settings.move_s else None

    def table_options(self, players: int | None, chosen: dict[str, Any]) -> dict[str, Any]:
        if players != PLAYERS or chosen.get("preset") not in (None, "legacy"):
            raise Refusal("The old client plays only the preset legacy, for 4.", "bad_request")
        return chosen | {"preset": "legacy"}

    async def read_message(self, reader: asyncio.StreamReader) -> bytes | None:
        return await messages.read_body(reader)

    async def serve(self, wire: Wire) -> None:
        if (body := await wire.receive(_LOGIN_S)) is None:
            return
        try:
            name, password = messages.read_login(body)
            if not await self.may_log_in(name, password, wire) or name in self._logged_in:
                raise Refusal("That name is taken.", "name_taken")
            await self._seat(wire, name)
        except Refusal as refusal:
            wire.pause(self.settings.refusal_pause_s)
            self.refuse(wire, refusal)

    def refuse(self, wire: Wire, refusal: Refusal) -> None:
        if wire not in self._logged_in.values():
            wire.send(messages.frame("CONNECTION_REFUSED") + messages.frame("CONNECTION_REFUSE"))

    async def _seat(self, wire: Wire, name: str) -> None:
        client = Client(wire, name, self.settings.trick_pause_s)
        # Old clients cannot add bots, so at a table that they open, bots come by themselves.
        policy = structs.replace(self.policy(), fill_with_bots_s=self.settings.bots_after_s)
        self._logged_in[name] = wire
        try:
            visit = await self.sit_anywhere(PLAYERS, old_client(name), client, policy)
            with closing(visit):
                async for body in wire:
                    await client.move(visit, body)
        finally:
            del self._logged_in[name]
