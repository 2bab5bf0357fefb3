"""The floor: no game and no storage. Any frame is answered with a fixed one to both players."""

import json
from collections import defaultdict

import uvloop
from picows import WSFrame, WSListener, WSMsgType, WSTransport, ws_create_server

UPDATE = json.dumps({"board": [50] * 81, "hand": [50] * 5, "turn": 0}, separators=(",", ":"))
FRAME = UPDATE.encode()
TEXT = WSMsgType.TEXT

tables: defaultdict[bytes, list[WSTransport]] = defaultdict(list)


class Player(WSListener):
    def __init__(self, table: bytes) -> None:
        self.table = tables[table]

    def on_ws_connected(self, transport: WSTransport) -> None:
        self.table.append(transport)
        transport.send(TEXT, b"joined")

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        for player in self.table:
            player.send(TEXT, FRAME)


async def main() -> None:
    server = await ws_create_server(lambda request: Player(request.path), "127.0.0.1", 0)
    print(f"Open http://127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    uvloop.run(main())
