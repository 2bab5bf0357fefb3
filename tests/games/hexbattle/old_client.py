"""A client of the old protocol, on a real socket."""

from tests.support.server import PATIENCE_S

PAGE = "http://127.0.0.1:8080"  # where the browser client comes from


def at(x, y):
    return {"x": x, "y": y}


def state(name):
    return {"cmd": "state", "state": name}


def queue(length, place, started=False):
    return {"cmd": "queue", "players_number": length, "your_number": place, "game_started": started}


def end(outcome, you_win):
    return {"cmd": "end", "you_win": you_win, "state": outcome}


def deselecting(x, y):
    return {"cmd": "deselecting", "target": at(x, y)}


class OldClient:
    def __init__(self, ws):
        self.ws = ws

    @classmethod
    async def arrive(cls, server, path="/ws/", origin=None):
        """A client that has heard its first `queue`, and keeps it as `greeting`."""
        client = cls(await server.http.ws_connect(server.url + path, origin=origin))
        [client.greeting] = await client.hear(1)
        return client

    async def send(self, cmd, **fields):
        await self.ws.send_json({"cmd": cmd, **fields})

    async def click(self, x, y):
        await self.send("click", target=at(x, y))

    async def hear(self, count):
        return [await self.ws.receive_json(timeout=PATIENCE_S) for _ in range(count)]

    async def hear_until(self, last):
        """All messages up to this one, or to the next with this `cmd`."""
        heard = await self.hear(1)
        while last not in (heard[-1], heard[-1]["cmd"]):
            heard += await self.hear(1)
        return heard

    async def expect(self, *messages):
        assert await self.hear(len(messages)) == list(messages)

    async def expect_refusal(self, phase, reason=""):
        error, present = await self.hear(2)
        assert (error["cmd"], present) == ("error", state(phase))
        assert error["message"] and reason in error["message"]

    async def expect_nothing(self, phase):
        """A refusal keeps its place in order, so none came before it."""
        await self.send("are_you_there")
        await self.expect_refusal(phase, "no command")

    async def leave(self):
        await self.ws.close()
