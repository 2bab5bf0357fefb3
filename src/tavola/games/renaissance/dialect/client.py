"""What one old client asks for: its way through the lobby, and its actions."""

from typing import Any, TypeGuard

from tavola import Refusal
from tavola.dialect import Dialect, TableInfo, Visit, Wire, old_client
from tavola.games.renaissance.dialect import messages, requests
from tavola.games.renaissance.dialect.translator import Arrival, Translator
from tavola.games.renaissance.dialect.unquoted import MalformedError
from tavola.games.renaissance.rules import View

LONGEST_WORD = 64  # a name, or a match's id


class Client:
    """One player in one match."""

    def __init__(self, dialect: Dialect[Any], wire: Wire, published: bool) -> None:
        self._dialect = dialect
        self._wire = wire
        self._published = published
        self._joined: tuple[Visit[View], Translator] | None = None
        self._last_line_was_bad = False

    async def hear(self, line: bytes) -> None:
        try:
            await self._handle(messages.read(line))
        except MalformedError:
            self._refuse("MALFORMED_MESSAGE")
            if self._last_line_was_bad:
                self._wire.close()
            self._last_line_was_bad = True
            return
        except Refusal as refusal:
            self._refuse("CANNOT_JOIN_MATCH" if refusal.code == "not_found" else "UNKNOWN_ERROR")
        self._last_line_was_bad = False

    def leave(self) -> None:
        if self._joined is not None:
            self._joined[0].close()
            self._joined = None

    async def _handle(self, message: messages.Envelope) -> None:
        kind = message.message_type
        visit, translator = self._joined or (None, None)
        if translator is not None and message.username != translator.name:
            return
        if kind == "QUIT":
            self._wire.close()
        elif kind == "ACTION":
            await self._act(requests.read(message.text))
        elif visit is None:
            if kind == "CREATE_MATCH":
                await self._create(message.text, message.username)
            elif kind == "JOIN_MATCH":
                await self._join(message.text, message.username)
        elif kind == "NUMBER_OF_PLAYERS" and visit.seat is None:
            await self._choose_size(visit, message.text)
        await self._resolve_marbles()

    async def _create(self, match_id: str | None, name: object) -> None:
        if not _is_word(match_id):
            return self._refuse("CANNOT_JOIN_MATCH")
        if await self._dialect.find_table(match_id):
            return self._refuse("MATCH_ALREADY_EXISTS")
        if not _is_word(name) or await self._is_an_account(name):
            return self._refuse("INVALID_LOGIN_USERNAME")
        try:
            table_id = await self._dialect.open_table(None, match_id)
        except Refusal as refusal:
            if refusal.code != "conflict":
                raise
            return self._refuse("MATCH_ALREADY_EXISTS")
        _, translator = await self._enter(table_id, name, "creating")
        translator.log_in()
        return self._wire.send(messages.plain("NUMBER_OF_PLAYERS"))

    async def _choose_size(self, visit: Visit[View], size: str | None) -> None:
        if size is None or size not in map(str, self._dialect.rules.players):
            return self._refuse("INVALID_NUMBER_OF_PLAYERS")
        if not visit.table.seats:
            await visit.resize(int(size))
        return await self._sit(visit, None)

    async def _join(self, match_id: str | None, name: object) -> None:
        table_id = await self._dialect.find_table(match_id) if _is_word(match_id) else None
        if table_id is None:
            return self._refuse("CANNOT_JOIN_MATCH")
        table = await self._dialect.look_at(table_id)
        if not table.seats:
            sentence = "The match's creator is still choosing the number of players."
            return self._wire.send(messages.plain("WAIT_FOR_LOBBY_CREATION", None, sentence))
        seat = _absent_seat(table, name)
        if table.status != "waiting" and seat is None:
            return self._turn_away()
        if not _is_word(name) or (seat is None and await self._is_an_account(name)):
            return self._refuse("INVALID_LOGIN_USERNAME")
        visit, _ = await self._enter(table_id, name, "joining" if seat is None else "returning")
        return await self._sit(visit, seat)

    async def _is_an_account(self, name: str) -> bool:
        """The protocol has no password with which to prove that the account is one's own."""
        return not await self._dialect.may_log_in(name, None, self._wire)

    async def _enter(
        self, table_id: str, name: str, arrival: Arrival
    ) -> tuple[Visit[View], Translator]:
        translator = Translator(self._wire, name, arrival, self._published)
        person = old_client(name, self._wire.address)
        self._joined = await self._dialect.visit(table_id, person, translator), translator
        return self._joined

    async def _sit(self, visit: Visit[View], seat: int | None) -> None:
        try:
            await visit.sit(seat)
        except Refusal as refusal:
            self.leave()
            if refusal.code == "name_taken":
                self._refuse("INVALID_LOGIN_USERNAME")
            elif refusal.code == "conflict":
                self._turn_away()
            else:
                raise

    async def _resolve_marbles(self) -> None:
        """Finish what a restart cut short, as leaving would have, so that the replay can go out."""
        if self._joined is not None:
            visit, translator = self._joined
            while not translator.welcomed and visit.state.legal:
                await visit.act(visit.state.legal[0])

    async def _act(self, request: requests.Request | None) -> None:
        if self._joined is None or self._joined[0].state.status != "playing":
            return self._refuse("WRONG_ACTION")
        visit = self._joined[0]
        if request is None:
            return self._refuse("INVALID_ACTION", _actor(visit))
        try:
            return await visit.act(request.action)
        except Refusal as refusal:
            return self._refuse(requests.error_name(request, refusal), _actor(visit))

    def _refuse(self, error: str, actor: str | None = None) -> None:
        self._wire.send(messages.error(error, actor))

    def _turn_away(self) -> None:
        self._refuse("GAME_ALREADY_STARTED")
        self._wire.close()


def _is_word(text: object) -> TypeGuard[str]:
    """Others' pages show these, so they must be short and visible."""
    if not isinstance(text, str):
        return False
    return len(text) <= LONGEST_WORD and text.isprintable() and bool(text.strip())


def _absent_seat(table: TableInfo, name: object) -> int | None:
    if table.status == "playing":
        for seat, info in enumerate(table.seats):
            if info and info.name == name and info.deserted:
                return seat
    return None


def _actor(visit: Visit[View]) -> str | None:
    info = visit.table.seats[visit.state.view.turn] if visit.state.view else None
    return info.name if info else None
