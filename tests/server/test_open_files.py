import asyncio
import sys

import psutil
import pytest

from tests.support.local import eventually

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it sets another process's limit")


async def test_out_of_file_descriptors_newcomers_are_refused_and_the_log_says_why(serve):
    server = await serve()
    await server.get("/healthz")
    psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_NOFILE, (80, 80))
    writers, answers = [], []
    for _ in range(120):
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        writer.write(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        writers.append(writer)
        answers.append((await reader.readline())[9:12])
    assert (answers[0], answers[-1], set(answers)) == (b"200", b"503", {b"200", b"503"})
    assert server.log.count("ulimit -n") == 1
    async with server.http.get(server.url) as page:  # The first connection can still open a file.
        assert page.status == 200
    for writer in writers:
        writer.close()

    async def takes_newcomers():
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        writer.write(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        answer = await reader.readline()
        writer.close()
        return b"200" in answer

    await eventually(takes_newcomers)
