"""The endpoint: the policy of its tables, and which table a client comes to."""

from msgspec.structs import replace

from tavola import Refusal
from tavola.dialect import Clock, Dialect, Policy, Wire
from tavola.games.hexbattle.dialect.client import Client
from tavola.games.hexbattle.dialect.messages import encode, error
from tavola.games.hexbattle.dialect.settings import HexSettings
from tavola.games.hexbattle.rules.events import AnyEvent
from tavola.games.hexbattle.rules.view import View

# The protocol has one table with one queue. A join code names one table, on every node.
_QUEUE_CODE = "queue"
_NOTICE = (
    "An old client cannot reconnect: the game ends if it leaves. "
    "After the game it waits at a new table, in the lobby."
)


class HexDialect(Dialect[HexSettings]):
    settings_type = HexSettings
    paths = ("/ws/", "/ws")
    speaks_first = False
    view_type = View
    event_type = AnyEvent

    def policy(self) -> Policy:
        return Policy(
            absence="abort",
            skip_on_timeout=True,
            auto_start=self.settings.auto_start,
            close_ranks=True,
            notice=_NOTICE,
        )

    def clock(self) -> Clock | None:
        return Clock(move_s=self.settings.turn_timeout_s) if self.settings.turn_timeout_s else None

    def refuse(self, wire: Wire, refusal: Refusal) -> None:
        wire.send(encode(error(refusal)))

    async def serve(self, wire: Wire) -> None:
        client = Client(wire, self.settings)
        await self._arrive(client)
        moving_on = self.spawn(self._move_on(client, wire))
        try:
            async for frame in wire:
                await client.answer(frame)
        finally:
            moving_on.cancel()
            client.leave()

    async def _arrive(self, client: Client) -> None:
        """At a table that was made for old clients in the web lobby, or else in the queue."""
        if await self.sit_at_vacant(client.person, client) is None:
            try:
                await self._join_queue(client)
            except Refusal as refusal:
                if refusal.code not in ("conflict", "not_found"):
                    raise
                await self._join_queue(client)  # The queue's table has just opened, or closed.

    async def _join_queue(self, client: Client) -> None:
        table_id = await self.find_table(_QUEUE_CODE)
        if table_id is None:
            seats, pause_s = self.settings.seats, self.settings.rematch_delay_s
            policy = replace(self.policy(), queue_seats=seats, queue_pause_s=pause_s)
            table_id = await self.open_table(seats, _QUEUE_CODE, policy=policy)
        await self.visit(table_id, client.person, client)

    async def _move_on(self, client: Client, wire: Wire) -> None:
        """No table follows one from the web lobby, so its clients then arrive anew."""
        try:
            while await client.needs_table.wait():
                client.leave()
                await self._arrive(client)
        except Refusal as refusal:
            self.refuse(wire, refusal)
            wire.close()
