"""Handing a connection from aiohttp to picows, which reads and writes WebSockets for far less CPU.

picows has no public way to share a port with another server. So this builds its protocol object,
whose constructor is not documented, and tells it the request again. Its version is pinned for that.
"""

import asyncio
import logging
from typing import Any

import picows
from aiohttp import web

from tavola.rules import Refusal

# None of the client's own words but its key, which has been checked.
_REQUEST = (
    "GET / HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: upgrade\r\n"
    "Sec-WebSocket-Key: {key}\r\nSec-WebSocket-Version: 13\r\n\r\n"
)
_READ_BUFFER_BYTES = 2048  # It grows when a message needs more.

# picows would log each bad frame from a stranger. With an adapter, it makes no logger per socket.
_silent = logging.Logger("picows", logging.CRITICAL + 1)
_logger = logging.LoggerAdapter(_silent)


def upgrade(request: web.Request, listener: picows.WSListener, largest_frame: int) -> None:
    """The listener is connected on return. It must tell aiohttp's protocol when that ends."""
    transport = request.transport
    if transport is None or not web.WebSocketResponse().can_prepare(request):
        raise Refusal("This address takes only WebSocket connections.", "bad_request")
    if request.headers["Sec-WebSocket-Version"] != "13":
        raise Refusal("This server speaks version 13 of WebSocket.", "bad_request")
    make: Any = picows.picows.WSProtocol  # type: ignore[attr-defined]
    protocol: asyncio.BufferedProtocol = make(
        host_port=None,
        ws_path=None,
        is_client_side=False,
        ws_listener_factory=lambda _: listener,
        logger=_logger,
        disconnect_on_exception=True,
        websocket_handshake_timeout=None,
        enable_auto_ping=False,
        auto_ping_idle_timeout=0,
        auto_ping_reply_timeout=0,
        auto_ping_strategy=picows.WSAutoPingStrategy.PING_WHEN_IDLE,
        enable_auto_pong=False,  # A ping counts against the sender's rate.
        max_frame_size=largest_frame,
        extra_headers=None,
        read_buffer_init_size=_READ_BUFFER_BYTES,
    )
    told = _REQUEST.format(key=request.headers["Sec-WebSocket-Key"][:64]).encode()
    transport.set_protocol(protocol)
    protocol.connection_made(transport)
    memoryview(protocol.get_buffer(len(told)))[: len(told)] = told
    protocol.buffer_updated(len(told))
