"""One socket: which game it is attached to, and which request goes where."""

from typing import Any

from tavola import Refusal
from tavola.dialect import Dialect, Wire, old_client
from tavola.games.brawl.dialect import messages, requests
from tavola.games.brawl.dialect.attachment import Attachment
from tavola.games.brawl.dialect.requests import Request


class Client:
    def __init__(self, dialect: Dialect[Any], wire: Wire) -> None:
        self._dialect = dialect
        self._wire = wire
        self._game: Attachment | None = None

    async def answer(self, frame: bytes) -> None:
        try:
            request = requests.read(frame)
            game, fields = await self._attach(request), request.fields
            match request.kind:
                case "connect":
                    game.describe()
                case "join":
                    await game.join(requests.seat(fields), fields.get("deck"))
                case "choose_character":
                    await game.choose(fields.get("character"))
                case "card_move":
                    await game.move(requests.move(fields))
                case "get_game_state":
                    game.show()
                case "rematch":
                    await game.vote()
        except Refusal as refusal:
            self._wire.send(messages.error(refusal))

    def close(self) -> None:
        if self._game is not None:
            self._game.close()
            self._game = None

    async def _attach(self, request: Request) -> Attachment:
        named = request.fields.get("gameID")
        game_id = requests.as_id(named)
        if self._game is not None and (named is None or game_id == self._game.game_id):
            return self._game
        table_id = await self._dialect.find_table(str(game_id)) if game_id else None
        if game_id is None or table_id is None:
            raise _no_such_game()
        if self._game is not None and request.kind != "connect":
            raise Refusal("This connection belongs to another game.", "bad_request")
        self.close()
        game = Attachment(game_id, self._wire)
        try:
            await self._dialect.visit(table_id, old_client(address=self._wire.address), game)
        except Refusal as refusal:
            raise _no_such_game() if refusal.code == "not_found" else refusal from None
        self._game = game
        return game


def _no_such_game() -> Refusal:
    return Refusal("There is no game with that id.", "game_not_found")
