"""A connection's hold on a table that may be reloaded, moved, or cut off for a while."""

import asyncio
import time
from typing import TYPE_CHECKING

from tavola.protocol import Act, Error, Guess, Ping, Pong, Sample, UserUi
from tavola.rules import Refusal
from tavola.runtime.journal import not_stored
from tavola.runtime.loaded import Link
from tavola.store import StoreError
from tavola.table.effects import FrozenState, Outbound, answered_id, error
from tavola.table.inputs import Inbound
from tavola.table.ledger import IDS_REMEMBERED

if TYPE_CHECKING:
    from tavola.cluster.leased import LeasedHost

_MOST_HELD = 64
_FIRST_PAUSE_S, _LONGEST_PAUSE_S = 0.02, 0.25


class Unwritten(Refusal):
    """The way to a table has broken, and nothing that is unanswered was stored."""

    def __init__(self) -> None:
        super().__init__(not_stored().message, "retry")


class Tether:
    """The target of a client's link. It has a link of its own to the table, and replaces that.

    A new link is greeted with the events that the last one missed. An action whose fate is unknown
    is sent again, and so the table's log says whether it was stored: an id counts only once.
    """

    __slots__ = (
        "_attached",
        "_former",
        "_held",
        "_inner",
        "_outer",
        "_runtime",
        "_since",
        "_stranded",
        "_unanswered",
    )

    def __init__(self, runtime: "LeasedHost", outer: Link, since: int | None) -> None:
        self._runtime = runtime
        self._outer = outer
        self._since = since
        self._inner: Link | None = None
        self._attached = False
        self._stranded = False  # by an outage, which is not worth waiting for
        self._former: list[Link] = []  # kept until replaced, so that the table sees nobody leave
        self._unanswered: dict[str | None, Act | Sample] = {}
        self._held: list[Inbound] = []

    async def attach(self, patience_s: float | None = None) -> None:
        """With `patience_s`, an outage or a longer wait is a `Refusal`."""
        runtime, outer = self._runtime, self._outer
        outer.target = self
        began, pause_s = time.monotonic(), _FIRST_PAUSE_S
        try:
            while not outer.closed and not await self._try_once():
                is_late = patience_s is not None and time.monotonic() > began + patience_s
                is_cut_off = self._stranded and (patience_s is not None or self._should_move())
                if runtime.stopping or is_late or is_cut_off:
                    raise Refusal(runtime.trouble() or not_stored().message, "retry")
                if self._stranded:
                    self._refuse_held()
                    await runtime.next_chance()
                else:
                    await asyncio.sleep(pause_s)
                    pause_s = min(2 * pause_s, _LONGEST_PAUSE_S)
        except BaseException:
            self.disconnect(outer)
            raise

    def receive(self, link: Link, message: Inbound) -> None:
        if self._attached and self._inner is not None:
            if type(message) is Act:
                self._unanswered[message.id] = message
            elif type(message) is Sample:
                self._unanswered[None] = message
            self._inner.receive(message)
        elif self._stranded or len(self._held) >= _MOST_HELD:
            self._refuse(message)
        elif type(message) is not UserUi:
            self._held.append(message)

    def disconnect(self, link: Link) -> None:
        self._outer.target = None
        self._let_go()
        self._close_former()

    def _should_move(self) -> bool:
        """Its clock is running elsewhere. An old client would not find another server."""
        person = self._outer.person
        return self._runtime.is_left_out() and not (person and person.old_client)

    async def _try_once(self) -> bool:
        outer = self._outer

        def hear(message: Outbound) -> None:
            if inner is self._inner:
                self._hear(message)

        def end(why: Refusal) -> None:
            if inner is self._inner:
                self._end(why)

        inner = self._inner = Link(outer.table_id, outer.person, hear, end, outer.wants_legal)
        try:
            await self._runtime.attach(inner, self._since)
        except (StoreError, Refusal) as failure:
            if isinstance(failure, Refusal) and failure.code != "retry":
                raise
            self._let_go()
            self._stranded = isinstance(failure, StoreError) or self._runtime.trouble() is not None
        if inner is not self._inner:
            return False
        self._attached, self._stranded = True, False
        self._close_former()
        waiting: list[Inbound] = [*self._unanswered.values(), *self._held]
        self._unanswered, self._held = {}, []
        for message in waiting:
            outer.receive(message)
        return True

    def _hear(self, message: Outbound) -> None:
        if type(message) is FrozenState:
            self._since = message.seq
        if self._unanswered and (
            (act_id := answered_id(message)) or type(message) in (Guess, Error)
        ):
            self._unanswered.pop(act_id, None)
        self._outer.send(message)

    def _end(self, why: Refusal) -> None:
        was_attached = self._attached
        self._let_go()
        if isinstance(why, Unwritten) and was_attached:
            unanswered, self._unanswered = self._unanswered, {}
            for message in unanswered.values():
                self._refuse(message)
        # The table remembers only so many ids. Older ones would be applied a second time.
        if why.code != "retry" or len(self._unanswered) > IDS_REMEMBERED or self._runtime.stopping:
            self.disconnect(self._outer)
            self._outer.end(why)
        elif was_attached:
            self._runtime.spawn(self._attach_again())

    async def _attach_again(self) -> None:
        if (
            self._runtime.trouble()
        ):  # A table may load well, and fail at its first commit each time.
            await asyncio.sleep(_LONGEST_PAUSE_S)
        try:
            await self.attach()
        except Refusal as refusal:
            self._outer.end(refusal)

    def _let_go(self) -> None:
        inner, self._inner, self._attached = self._inner, None, False
        if inner is not None and inner.target is not None:
            self._former.append(inner)
        elif inner is not None:
            inner.close()

    def _close_former(self) -> None:
        while self._former:
            self._former.pop().close()

    def _refuse_held(self) -> None:
        held, self._held = self._held, []
        for message in held:
            self._refuse(message)

    def _refuse(self, message: Inbound) -> None:
        """An action whose first sending may have been stored gets that one's answer, in time."""
        act_id = getattr(message, "id", None)
        if type(message) is Ping:
            self._outer.send(Pong())
        elif type(message) is not UserUi and not (act_id and act_id in self._unanswered):
            self._outer.send(error(not_stored(), act_id))
