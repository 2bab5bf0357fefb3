"""A socket's tie to a table that may be reloaded, moved, or out of reach for a while."""

import asyncio
import time
from typing import Protocol

from tavola.cluster.messages import NotApplied
from tavola.protocol import Act, Chat, Choose, Error, Guess, Ping, Pong, Sample, Say, UserUi
from tavola.rules import Refusal
from tavola.runtime.cache import TableCache
from tavola.runtime.journal import not_stored
from tavola.runtime.loaded import Link
from tavola.store import StoreError
from tavola.table.effects import FrozenState, Outbound, answered_id, error
from tavola.table.inputs import Inbound
from tavola.table.ledger import IDS_REMEMBERED

_ANSWERED = (Act, Choose, Sample, Say)
_MOST_QUEUED = 64
_FIRST_PAUSE_S, _LONGEST_PAUSE_S = 0.02, 0.25


class Node(Protocol):
    cache: TableCache

    async def attach(self, link: Link, since: int | None) -> None:
        """Tie a link to its table's present owner. It ends with `retry` if that changes."""

    async def wait_to_retry(self) -> None:
        """Wait until what failed in an outage is worth trying again."""

    def is_isolated(self) -> bool: ...

    def trouble(self) -> str | None: ...


class ReconnectingTarget:
    """The target of a socket's link. It has an inner link to the table, and replaces that.

    A new link is greeted with the events that the last one missed. A move whose fate is unknown is
    sent again, which is safe because the table applies each id only once. A line of chat is sent
    again unless the greeting has it.
    """

    def __init__(self, node: Node, outer: Link, since: int | None) -> None:
        self._node = node
        self._outer = outer
        self._since = since
        self._inner: Link | None = None
        self._attached = False
        self._in_outage = False  # so messages are refused, and not queued
        self._former: list[Link] = []  # kept until replaced, so that the table sees nobody leave
        self._unanswered: list[Act | Choose | Sample | Say] = []
        self._chat_number = 0  # of the latest line heard
        self._queued: list[Inbound] = []

    async def attach(self, patience_s: float | None = None) -> None:
        """With `patience_s`, an outage or a longer wait is a `Refusal`."""
        node, outer = self._node, self._outer
        outer.target = self
        began, pause_s = time.monotonic(), _FIRST_PAUSE_S
        try:
            while not outer.closed and not await self._try_once():
                is_late = patience_s is not None and time.monotonic() > began + patience_s
                gives_up = self._in_outage and (patience_s is not None or self._should_move())
                if node.cache.stopping or is_late or gives_up:
                    raise Refusal(node.trouble() or not_stored().message, "retry")
                if self._in_outage:
                    while self._queued:
                        self._refuse(self._queued.pop(0))
                    await node.wait_to_retry()
                else:
                    await asyncio.sleep(pause_s)
                    pause_s = min(2 * pause_s, _LONGEST_PAUSE_S)
        except BaseException:
            self.disconnect(outer)
            raise

    def receive(self, link: Link, message: Inbound) -> None:
        if self._attached and self._inner is not None:
            if isinstance(message, _ANSWERED) and message not in self._unanswered:
                self._unanswered.append(message)
            self._inner.receive(message)
        elif self._in_outage or len(self._queued) >= _MOST_QUEUED:
            self._refuse(message)
        elif type(message) is not UserUi:
            self._queued.append(message)

    def disconnect(self, link: Link) -> None:
        self._outer.target = None
        self._detach()
        self._close_former()

    def _should_move(self) -> bool:
        """The table goes on at another node. An old client would not find its way there."""
        person = self._outer.person
        return self._node.is_isolated() and not (person and person.old_client)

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
            await self._node.attach(inner, self._since)
        except (StoreError, Refusal) as failure:
            if isinstance(failure, Refusal) and failure.code != "retry":
                raise
            self._detach()
            self._in_outage = isinstance(failure, StoreError) or self._node.trouble() is not None
        if inner is not self._inner:
            return False
        self._attached, self._in_outage = True, False
        self._close_former()
        waiting: list[Inbound] = [*self._unanswered, *self._queued]
        self._unanswered, self._queued = [], []
        for message in waiting:
            outer.receive(message)
        return True

    def _hear(self, message: Outbound) -> None:
        if type(message) is FrozenState:
            self._since = message.seq
        if self._unanswered:
            self._unanswered = [m for m in self._unanswered if not self._answers(message, m)]
        if type(message) is Chat and message.lines:
            self._chat_number = max(self._chat_number, message.lines[-1].number)
        self._outer.send(message)

    def _answers(self, message: Outbound, request: Inbound) -> bool:
        if type(request) is Say and type(message) is Chat:
            new = (line for line in message.lines if line.number > self._chat_number)
            return any(line.text == request.text for line in new)
        if type(message) is Guess:
            return type(request) is Sample
        id = answered_id(message)
        return id == _id_of(request) and (id is not None or type(message) is Error)

    def _end(self, why: Refusal) -> None:
        was_attached, cache = self._attached, self._node.cache
        self._detach()
        if isinstance(why, NotApplied) and was_attached:
            unanswered, self._unanswered = self._unanswered, []
            for message in unanswered:
                self._refuse(message)
        # The table remembers only so many ids. Older ones would be applied a second time.
        if why.code != "retry" or len(self._unanswered) > IDS_REMEMBERED or cache.stopping:
            self.disconnect(self._outer)
            self._outer.end(why)
        elif was_attached:
            cache.spawn(self._attach_again())

    async def _attach_again(self) -> None:
        if self._node.trouble():  # A table may load well, and fail at its first commit each time.
            await asyncio.sleep(_LONGEST_PAUSE_S)
        try:
            await self.attach()
        except Refusal as refusal:
            self._outer.end(refusal)

    def _detach(self) -> None:
        inner, self._inner, self._attached = self._inner, None, False
        if inner is not None and inner.target is not None:
            self._former.append(inner)
        elif inner is not None:
            inner.close()

    def _close_former(self) -> None:
        while self._former:
            self._former.pop().close()

    def _refuse(self, message: Inbound) -> None:
        """A move whose first sending may have been stored gets that one's answer, in time."""
        id = _id_of(message)
        if type(message) is Ping:
            self._outer.send(Pong())
        elif type(message) is not UserUi and not (id and id in map(_id_of, self._unanswered)):
            self._outer.send(error(not_stored(), id))


def _id_of(message: Inbound) -> str | None:
    return getattr(message, "id", None)
