"""A client of the old protocol, on a real socket."""

from weakref import WeakKeyDictionary

from tests.support.server import PATIENCE_S

TYPES = ("player1", "player2")

# By server. A socket that a test no longer names would be collected, and so leave its seat.
KEPT_OPEN = WeakKeyDictionary()


class OldClient:
    def __init__(self, ws, game):
        self.ws = ws
        self.game = game
        self.state = None  # the latest gameState
        self.side = None

    async def send(self, kind, **fields):
        await self.ws.send_json({"messageType": kind, "gameID": self.game, **fields})

    async def receive(self):
        message = await self.ws.receive_json(timeout=PATIENCE_S)
        data = message.get("data", {})
        self.state = data.get("gameState", self.state)
        return message["messageType"], data

    async def expect(self, *kinds):
        """Exactly these come next. Gives the last one's data."""
        for kind in kinds:
            heard, data = await self.receive()
            assert heard == kind, data
        return data

    async def ask(self, kind, answer, **fields):
        await self.send(kind, **fields)
        return await self.expect(*answer.split())

    async def error(self, kind, **fields):
        return (await self.ask(kind, "error", **fields))["errorType"]

    async def heard(self):
        """The types of all that is on its way. Answers keep their order, so one marks the end."""
        await self.send("connect")
        kinds = []
        while (kind := (await self.receive())[0]) != "connected":
            kinds.append(kind)
        return kinds

    async def until_free(self, seat):
        while not (await self.ask("connect", "connected"))[TYPES[seat]]:
            pass

    async def join(self, seat, answer="joined", **fields):
        self.side = f"p{seat + 1}"
        return await self.ask("join", answer, playerType=TYPES[seat], **fields)

    async def move(self, source, target, base=None):
        """Nobody else may be moving, and this client must have read all before."""
        await self.ask("card_move", "game_state", **{"from": source, "to": target, "toBase": base})
        return self.state

    async def dig(self, **plays):
        """Draw until each named type of card has been played, once, as `(to, toBase)`."""
        await self.heard()
        while plays:
            await self.move("deck", "hand")
            kind = self.state[self.side]["hand"]["cardType"]
            await self.move("hand", *plays.pop(kind, ["discard"]))

    async def close(self):
        await self.ws.close()


async def new_game(server):
    return (await server.get("/brawl/new_game"))["gameID"]


async def socket(server, game=None, path="/play"):
    ws = await server.http.ws_connect(server.url + path)
    KEPT_OPEN.setdefault(server, []).append(ws)
    return OldClient(ws, game)


async def watcher(server, game):
    client = await socket(server, game)
    await client.ask("connect", "connected")
    return client


async def seated(server):
    """Two clients in the lobby of a new game."""
    game = await new_game(server)
    pair = [await socket(server, game) for _ in TYPES]
    for seat, client in enumerate(pair):
        await client.join(seat)
    return pair


async def running(server, decks=("chris", "hale")):
    pair = await seated(server)
    for client, deck in zip(pair, decks, strict=True):
        await client.ask("choose_character", "character_chosen", character=deck)
    for client in pair:
        await client.expect("started")
    return pair


async def over(server):
    """A round that the first client ended in a draw, by freezing both opening bases."""
    first, second = await running(server)
    await first.dig(freeze=("base", 1))
    await first.dig(freeze=("base", 2))
    await first.expect("game_over")
    assert (await second.heard())[-1] == "game_over"
    return first, second
