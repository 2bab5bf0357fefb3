"""Tables whose players are on different nodes."""

from tests.support.local import eventually
from tests.support.playing import LAY, Party
from tests.support.server import Refused

ENDLESS = {"moves": 10_000}
SHORT_LEASE = {"cluster.lease_s": 3}  # not less, or a busy machine makes it expire


async def until_acquainted(*nodes):
    await eventually(lambda: all(each.runtime.router.membership.others for each in nodes))


async def spread(owner, *socket_nodes, options=ENDLESS, **table):
    """A started table that `owner` has, with one seat's socket on each of the socket_nodes."""
    players = [await owner.player(f"Player {seat}") for seat in range(len(socket_nodes))]
    made = await owner.table("cards", players, options=options, **table)
    sockets = [await via.connect(made, p) for via, p in zip(socket_nodes, players, strict=True)]
    return Party(socket_nodes[-1], made, players, sockets)


async def insist(socket, id, action=LAY):
    """The verdict on an action, which is sent again for as long as the answer says to retry."""

    async def verdict():
        answer = await socket.act(action, id)
        return answer.get("code") != "retry" and answer

    return await eventually(verdict)


async def health(server):
    try:
        await server.get("/healthz")
    except Refused as refusal:
        assert (refusal.status, refusal.code) == (503, "retry")
        return refusal.message
    return "ok"


async def until_health(server, expected):
    async def is_so():
        return await health(server) == expected

    await eventually(is_so)


def draws(socket):
    """Who drew each card that this socket has been told of since its greeting."""
    states = [message for message in socket.received if message["type"] == "state"]
    return [e["seat"] for state in states for e in state["events"] if e["type"] == "drew"]
