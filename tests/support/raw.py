"""Connections that can misbehave as no client library would."""

import asyncio

UPGRADE = (
    "GET {} HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


async def raw_socket(server, path="/api/socket"):
    """The reader and writer of a WebSocket whose handshake is done."""
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(UPGRADE.format(path).encode())
    assert b" 101 " in await reader.readuntil(b"\r\n\r\n")
    return reader, writer


def short_frame(text):
    """A text frame of under 126 bytes, with a mask of zeros."""
    return bytes([0x81, 0x80 + len(text), 0, 0, 0, 0]) + text.encode()
