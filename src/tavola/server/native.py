"""The native socket: a hello, and then messages between one connection and one table."""

from collections import deque
from contextlib import suppress
from typing import Any

import msgspec
from aiohttp import web

from tavola.protocol import Act, Choose, Hello, Mute, Ping, Sample, Say, UserUi
from tavola.rules import Refusal
from tavola.runtime.journal import not_stored
from tavola.runtime.loaded import Link
from tavola.server.http import ADDRESS
from tavola.server.services import Services
from tavola.server.sockets import Socket
from tavola.store import StoreError
from tavola.store.players import token_hash
from tavola.table.commands import Rename
from tavola.table.effects import Outbound, error
from tavola.table.inputs import Inbound, Invalid

UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)

_decode = msgspec.json.Decoder(Act | Choose | Hello | Say | Mute | Ping | Sample | UserUi).decode
_encode = msgspec.json.Encoder().encode
_PRESENCE = UserUi.__struct_config__.tag
_PRESENCE_WINDOW_S = 5
_CHAT_ROW_BYTES = 120  # stored with a line, beside its text


class _Envelope(msgspec.Struct):
    """What can still be told of a message that is not valid."""

    type: Any = None
    id: Any = None


class NativeSockets:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._clients: set[_Client] = set()
        services.accounts.on_revoke.append(self._sign_out)

    async def handle(self, request: web.Request) -> web.StreamResponse:
        socket = self._services.sockets.accept(request)
        self._clients.add(client := _Client(self._services, socket, request[ADDRESS]))
        try:
            if await client.greet():
                while (line := await socket.pass_on(client.pass_on)) is not None:
                    await client.say(line)
        except Refusal as refusal:
            client.end(refusal)
        except StoreError:
            client.end(not_stored())
        finally:
            self._clients.remove(client)
            if client.link is not None:
                client.link.close()
            response = await socket.release()
        return response

    def end_all(self, why: Refusal) -> None:
        for client in self._clients:
            client.end(why)

    def _sign_out(self, revoked: str) -> None:
        for client in self._clients:
            if client.token_hash == revoked:
                if client.link is not None:
                    client.link.close()
                self._services.runtime.spawn(client.end_as_revoked())


class _Latest:
    """Spectators are sent one message in a row, which is so encoded only once."""

    message: Outbound | None = None
    frame = b""


_latest = _Latest()


class _Client:
    __slots__ = ("_address", "_presence_times", "_services", "_socket", "link", "token_hash")

    def __init__(self, services: Services, socket: Socket, address: str) -> None:
        self._address = address
        self._services = services
        self._socket = socket
        self._presence_times: deque[float] | None = None
        self.link: Link | None = None
        self.token_hash: str | None = None

    def send(self, message: Outbound) -> None:
        if message is not _latest.message:
            _latest.message, _latest.frame = message, _encode(message)
        self._socket.send(_latest.frame, droppable=type(message) is UserUi)
        if (table := getattr(message, "table", None)) is not None:
            box = self._services.runtime.boxes.get(table.game)
            is_playing = table.status == "playing" and table.your_seat is not None
            self._socket.ping_often(is_playing and box is not None and box.rules.realtime)

    def end(self, why: Refusal) -> None:
        self.send(error(why))
        self._socket.close(why)

    async def end_as_revoked(self) -> None:
        """A page forgets a token that is no longer valid, and a banned player's may be again."""
        try:
            await self._services.accounts.holder_of_hash(self.token_hash or "")
            self.end(Refusal("Connect again.", "retry"))
        except Refusal as refusal:
            is_banned = refusal.code == "banned"
            self.end(refusal if is_banned else Refusal("You have signed out.", "unauthorized"))
        except StoreError:
            self.end(not_stored())

    def pass_on(self, frame: bytes) -> Say | None:
        """Gives back a line of chat, which must go by way of `say`."""
        message = self._read(frame)
        if type(message) is Hello:
            message = Invalid("bad_request", "You have said hello already.")
        elif type(message) is Say and self.token_hash is not None:
            return message
        self.link.receive(message)  # type: ignore[arg-type, union-attr]
        return None

    async def say(self, line: Say) -> None:
        """A table limits each person's chat, but one address can be any number of guests."""
        link = self.link
        assert link is not None and link.person is not None
        text = line.text[: self._services.settings.chat.line_length or None]
        size = len(_encode(text)) + _CHAT_ROW_BYTES
        try:
            self._services.limiter.spend("chat_bytes_per_hour", self._address, size)
            person = await self._services.accounts.speaker(link.person)
            if person.name != link.person.name:
                await self._services.runtime.command(link.table_id, Rename(person))
                link.person = person
        except (Refusal, StoreError) as failure:
            refusal = failure if isinstance(failure, Refusal) else not_stored()
            link.receive(Invalid(refusal.code, refusal.message))
        else:
            link.receive(line)

    async def greet(self) -> Link | None:
        """A refused hello may be followed by another, for as long as the time to say it lasts."""
        limiter = self._services.limiter
        deadline = limiter.time.now() + limiter.limits.hello_s
        while (hello := await self._hello_by(deadline)) is not None:
            try:
                return await self._join(hello)
            except Refusal as refusal:
                self.send(error(refusal))
        return None

    async def _hello_by(self, deadline: float) -> Hello | None:
        limiter, socket = self._services.limiter, self._socket

        def too_late() -> None:
            self.end(limiter.refusal("hello_s", "No hello came in time", "bad_request"))

        left_s = deadline - limiter.time.now()
        alarm = limiter.time.call_later(left_s, too_late) if limiter.limits.hello_s else None
        try:
            while (frame := await socket.receive()) is not None:
                message = self._read(frame)
                if isinstance(message, Hello):
                    return message
                why = message.message if isinstance(message, Invalid) else "Say hello first."
                self.send(error(Refusal(why, "bad_request"), getattr(message, "id", None)))
            return None
        finally:
            if alarm is not None:
                alarm.cancel()

    async def _join(self, hello: Hello) -> Link:
        person = None
        self.token_hash = None if hello.token is None else token_hash(hello.token)
        if hello.token is not None:
            person = await self._services.accounts.holder_of(hello.token)
        link = self.link = Link(hello.table, person, self.send, self.end, hello.legal)
        try:
            await self._services.runtime.connect(link, hello.since)
        except Refusal:
            link.close()
            raise
        return link

    def _read(self, frame: bytes) -> Inbound | Hello:
        """Presence has a budget of its own, so that it never costs a move."""
        message: Inbound | Hello
        try:
            message = _decode(frame)
            is_presence = type(message) is UserUi
        except UNREADABLE as failure:
            message, is_presence = _invalid(frame, failure)
        if is_presence:
            self._count_presence(self._services.runtime.time.now())
            if len(frame) > (most := self._services.settings.presence.frame_bytes) > 0:
                return Invalid("bad_request", f"A user_ui frame has at most {most} bytes.")
        else:
            self._socket.count_message()
        return message

    def _count_presence(self, now: float) -> None:
        most = self._services.settings.presence.frames_per_5_s
        times = self._presence_times = self._presence_times or deque(maxlen=most)
        if most and len(times) == most and now - times[0] < _PRESENCE_WINDOW_S:
            raise Refusal(f"Over {most} user_ui frames came in 5 seconds.", "rate_limited")
        times.append(now)


def _invalid(frame: bytes, failure: Exception) -> tuple[Invalid, bool]:
    """The refusal, and whether the frame was meant as presence."""
    envelope = _Envelope()
    with suppress(*UNREADABLE):
        envelope = msgspec.json.decode(frame, type=_Envelope)
    why = f"Bad message: {str(failure)[:200]}." if frame else "Send one JSON object per text frame."
    has_id = (
        envelope.type in ("act", "choose")
        and isinstance(envelope.id, str)
        and len(envelope.id) < 1000
    )
    return Invalid("bad_request", why, envelope.id if has_id else None), envelope.type == _PRESENCE
