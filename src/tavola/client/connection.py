"""A socket to one table that outlasts the network's and the server's failures."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, Generic, Self, TypeVar

import aiohttp
import msgspec

from tavola.client.backoff import Backoff
from tavola.client.errors import TEMPORARY, Refused, Unreachable
from tavola.client.messages import Message, Reader
from tavola.protocol import (
    Act,
    Choose,
    Error,
    Guess,
    Hello,
    NextChoice,
    Sample,
    Say,
    State,
    TableInfo,
    TableUpdate,
)
from tavola.rules import Game
from tavola.rules.match import typed_action

ViewT = TypeVar("ViewT")
_Inbox = asyncio.Queue[Message | Exception]

_HEARTBEAT_S = 20


@dataclass
class _Request:
    message: Act | Choose | Sample
    answer: "asyncio.Future[Any]" = field(default_factory=asyncio.Future)

    def is_answered_by(self, message: Message) -> bool:
        if isinstance(self.message, Sample):
            return isinstance(message, Guess) or (isinstance(message, Error) and not message.id)
        if isinstance(message, State):
            return message.ack == self.message.id
        return isinstance(message, Error | NextChoice) and message.id == self.message.id


class Connection(Generic[ViewT]):
    """`state` and `table` are always the latest that the server has sent.

    One request is open at a time. After a reconnection it is sent again under the same id, which
    the server applies at most once, and the next state brings the events that were missed.
    """

    state: State[ViewT, Any, dict[str, Any]]
    table: TableInfo

    def __init__(
        self,
        http: aiohttp.ClientSession,
        url: str,
        hello: Hello,
        rules: type[Game] | None,
        patience_s: float,
    ) -> None:
        self.rules = rules
        self.connected = False
        self._http = http
        self._url = url
        self._hello = hello
        self._reader = Reader(rules)
        self._patience_s = patience_s
        self._socket: aiohttp.ClientWebSocketResponse | None = None
        self._request: _Request | None = None
        self._one_at_a_time = asyncio.Lock()
        self._inboxes: list[_Inbox] = []
        self._failure: Exception | None = None
        self._refusals = 0

    async def __aenter__(self) -> Self:
        self._task = asyncio.create_task(self._stay_connected())
        try:
            await self.wait_for(lambda: self.connected)
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])
        self._fail(Unreachable("The connection is closed."))

    @property
    def my_turn(self) -> bool:
        """Whether the game waits for this seat, and it has something to do."""
        state = self.state
        return state.seat in state.awaited and bool(state.legal or state.open)

    async def act(self, action: object, seq: int | None = None) -> State[ViewT, Any, Any]:
        """The state after the action, once it is stored. With `seq`, only if the table is there."""
        state: State[ViewT, Any, Any] = await self._ask(Act(secrets.token_hex(8), action, seq))
        return state

    async def choose(self, kind: str, chosen: Sequence[object] = ()) -> Any:
        """In a move of several choices, the `Choice` after those `chosen`, or else the action."""
        answer: NextChoice = await self._ask(Choose(secrets.token_hex(8), kind, list(chosen)))
        if answer.choice is None and self.rules:
            return typed_action(self.rules, answer.action)
        return answer.choice or answer.action

    async def sample(self, state: bool = True) -> Guess:
        """Some open actions and, with `state`, a state that fits what this seat knows."""
        guess: Guess = await self._ask(Sample(state))
        return guess

    async def say(self, text: str) -> None:
        """Chat. It is sent once, and any refusal comes among the `messages`."""
        await self.wait_for(lambda: self.connected)
        await self._send(Say(text))

    async def turns(self) -> AsyncIterator[State[ViewT, Any, dict[str, Any]]]:
        """The latest state whenever it is `my_turn`, and again after a refusal, until the end."""
        seen, refusals = None, 0

        def is_new_turn() -> bool:
            return self.my_turn and (self.state is not seen or self._refusals != refusals)

        while True:
            await self.wait_for(lambda: is_new_turn() or self.state.status == "finished")
            if self.state.status == "finished":
                return
            seen, refusals = self.state, self._refusals
            yield seen

    async def states(self) -> AsyncIterator[State[ViewT, Any, dict[str, Any]]]:
        """The present state and each later one, to the last of the game."""
        with self._inbox() as inbox:
            yield (state := self.state)
            while state.status != "finished":
                if isinstance(message := await _next(inbox), State):
                    yield (state := message)

    async def messages(self) -> AsyncIterator[Message]:
        """All that arrives from now on: states, chat, emotes, news of the table and errors."""
        with self._inbox() as inbox:
            while True:
                yield await _next(inbox)

    async def wait_for(self, condition: Callable[[], object]) -> None:
        """Return when the condition holds. It is tried now, and after each message."""
        with self._inbox() as inbox:
            while not condition():
                await _next(inbox)

    @contextmanager
    def _inbox(self) -> Iterator[_Inbox]:
        """Collects messages only while it is open, so that none waits unread for ever."""
        self._inboxes.append(inbox := _Inbox())
        if self._failure:
            inbox.put_nowait(self._failure)
        try:
            yield inbox
        finally:
            self._inboxes.remove(inbox)

    async def _ask(self, message: Act | Choose | Sample) -> Any:
        async with self._one_at_a_time:
            backoff = Backoff(self._patience_s)
            while True:
                if self._failure:
                    raise self._failure
                self._request = request = _Request(message)
                try:
                    if self.connected:
                        await self._send(message)
                    answer = await request.answer
                finally:
                    self._request = None
                if not isinstance(answer, Error):
                    return answer
                if answer.code not in TEMPORARY or not await backoff.wait():
                    raise Refused(answer.code, answer.message)

    async def _send(self, message: msgspec.Struct) -> None:
        assert self._socket is not None
        with suppress(ConnectionError):  # the reader notices too, and reconnects
            await self._socket.send_frame(msgspec.json.encode(message), aiohttp.WSMsgType.TEXT)

    async def _stay_connected(self) -> None:
        backoff = Backoff(self._patience_s)
        try:
            while True:
                cause = await self._listen()
                if self.connected:
                    self.connected, backoff = False, Backoff(self._patience_s)
                # A server that never answered is more likely a wrong address than an outage.
                never_answered = self._hello.since is None and not isinstance(cause, Refused)
                if never_answered or not await backoff.wait():
                    raise Unreachable(f"Cannot reach {self._url}: {cause}")
        except Exception as error:
            self._fail(error)

    async def _listen(self) -> object:
        """Use one socket for as long as it lasts. Gives the reason why it ended."""
        cause: object = "the socket was closed"
        try:
            async with self._http.ws_connect(
                self._url, heartbeat=_HEARTBEAT_S, max_msg_size=0
            ) as self._socket:
                await self._send(self._hello)
                async for frame in self._socket:
                    text = frame.data if frame.type is aiohttp.WSMsgType.TEXT else None
                    message = self._reader.read(text) if text else None
                    if isinstance(message, Error) and not self.connected:
                        cause = Refused(message.code, message.message)
                        if message.code not in TEMPORARY:
                            raise cause
                        break
                    if message is not None:
                        await self._receive(message)
                if self._socket.close_code == aiohttp.WSCloseCode.MESSAGE_TOO_BIG:
                    self._answer(Error("bad_request", "That is too large for the server."))
        except aiohttp.WSServerHandshakeError as error:
            busy = error.status in (429, 503)
            return Refused("retry", "the server is busy") if busy else error
        except (aiohttp.ClientError, TimeoutError) as error:
            return error
        return cause

    async def _receive(self, message: Message) -> None:
        if isinstance(message, State | TableUpdate) and message.table is not None:
            self.table = message.table
        if self._request and self._request.is_answered_by(message):
            self._answer(message)
        for inbox in self._inboxes:
            inbox.put_nowait(message)
        if isinstance(message, State):
            self.state, self._hello.since = message, message.seq
            was_connected, self.connected = self.connected, True
            if self._request and not was_connected:
                await self._send(self._request.message)

    def _answer(self, answer: Message) -> None:
        request, self._request = self._request, None
        self._refusals += isinstance(answer, Error) and answer.code not in TEMPORARY
        if request and not request.answer.done():
            request.answer.set_result(answer)

    def _fail(self, error: Exception) -> None:
        self._failure, self.connected = self._failure or error, False
        if self._request and not self._request.answer.done():
            self._request.answer.set_exception(self._failure)
        for inbox in self._inboxes:
            inbox.put_nowait(self._failure)


async def _next(inbox: _Inbox) -> Message:
    if isinstance(message := await inbox.get(), Exception):
        raise message
    return message
