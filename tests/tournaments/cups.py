"""A tournament on a server, as its organiser and its players use the API."""

import asyncio
from collections import Counter
from dataclasses import dataclass

from tavola.runtime.bots import BotRunner
from tests.support.local import eventually
from tests.support.playing import LAY
from tests.support.server import Player


@dataclass
class Cup:
    server: object
    id: str
    organiser: Player
    players: dict  # by entry

    @property
    def path(self):
        return f"/api/tournaments/{self.id}"

    async def info(self, player=None):
        return await self.server.get(self.path, player)

    async def do(self, what, body=None, player=None):
        return await self.server.post(f"{self.path}/{what}", body, player or self.organiser)

    async def enter(self, name, bot=False, **body):
        player = Player(**await self.server.post("/api/players", {"name": name, "bot": bot}))
        entry = await self.do("entries", body, player)
        self.players.setdefault(entry["id"], player)
        return player, entry

    async def remove(self, entry, player=None):
        path = f"{self.path}/entries/{entry}"
        return await self.server.request("DELETE", path, None, player or self.organiser)

    async def until(self, fits, step_s=0):
        """The tournament once it fits. Meanwhile the fake clock goes on by these steps."""

        async def look():
            if step_s:
                await self.server.advance(step_s)
            return fits(info := await self.info()) and info

        return await eventually(look)

    async def finished(self, step_s=0):
        return await self.until(lambda info: info["status"] == "finished", step_s)

    async def round(self, number):
        """Its games, once all have their tables."""

        def is_seated(info):
            pairings = info["rounds"][number - 1]["pairings"] if info["round"] >= number else None
            return pairings and all(p["games"] or len(p["entries"]) < 2 for p in pairings)

        return games_of((await self.until(is_seated))["rounds"][number - 1])

    async def connect(self, game):
        table = game["table"]
        return [await self.server.connect(table, self.players[e]) for e in game["entries"]]

    async def play(self, game):
        """A game of one move, which the first side makes and wins."""
        socket = await self.server.connect(game["table"], self.players[game["entries"][0]])
        assert (await socket.act(LAY))["status"] == "finished"
        await socket.close()


async def cup(server, people=0, bots=0, **terms):
    """Unless the terms say otherwise, of the game in `cards.py`, cut to one move."""
    organiser = await server.player("Olga")
    cards = {} if "game" in terms else {"game": "cards", "players": 2, "options": {"moves": 1}}
    made = await server.post("/api/tournaments", {"name": "Cup", **cards, **terms}, organiser)
    new = Cup(server, made["id"], organiser, {})
    for number in range(people):
        await new.enter(f"Player {number + 1}", bot=terms.get("mirrored", False))
    for _ in range(bots):
        await new.do("entries", {"bot": "random"})
    return new


def hold_bots(monkeypatch):
    """Gives the tables whose bots have begun to think, and the event that lets them finish."""
    thinking, go, decide = [], asyncio.Event(), BotRunner._decide

    async def held(self, table, *more):
        thinking.append(table.header.id)
        await go.wait()
        return await decide(self, table, *more)

    monkeypatch.setattr(BotRunner, "_decide", held)
    return thinking, go


def games_of(its_round):
    return [game for pairing in its_round["pairings"] for game in pairing["games"]]


def points(info):
    return {each["entry"]: each["points"] for each in info["standings"]}


async def prize_standings_from_records(server, info):
    """Each pair's names, points and points conceded, best first, from the tables' records alone."""
    won, conceded = Counter(), Counter()
    for table in (table for each in info["rounds"] for table in each["tables"]):
        record = await server.get(f"/api/tables/{table}/record")
        result, names = record["result"], [player["name"] for player in record["players"]]
        for side in (0, 1):
            pair = " & ".join(sorted(names[side::2]))
            won[pair] += result["scores"][side] + 3 * (side in result["winners"])
            conceded[pair] += result["scores"][1 - side]
    return sorted(((pair, won[pair], conceded[pair]) for pair in won), key=prize_order)


def prize_standings(info):
    """The same, as the tournament has them. Only those that are level in both are put in order."""
    rows = [
        (" & ".join(sorted(each["name"].split(" & "))), each["points"], each["conceded"])
        for each in info["standings"]
    ]
    ordered = sorted(rows, key=prize_order)
    assert [row[1:] for row in rows] == [row[1:] for row in ordered]
    return ordered


def prize_order(row):
    return -row[1], row[2], row[0]
