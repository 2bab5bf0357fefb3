"""The example in docs/dialects.md, used as that page says."""

import asyncio
import re
from pathlib import Path

from tests.support.server import PATIENCE_S

ROOT = Path(__file__).parents[2]


def save_example(page, name, folder):
    text = (ROOT / page).read_text("utf-8")
    (folder / name).write_text(re.search(rf"```python\n(# {name}\n.*?)```", text, re.DOTALL)[1])
    return folder / name


async def test_two_terminals_play_nim_to_its_end(serve, tmp_path):
    save_example("docs/rules.md", "nim.py", tmp_path)
    dialect = save_example("docs/dialects.md", "nim_lines.py", tmp_path)
    server = await serve({}, "--game", dialect)
    async with asyncio.timeout(PATIENCE_S):
        clients = [await asyncio.open_connection("127.0.0.1", server.ports["nim"]) for _ in "ab"]
        (first, to_first), (second, to_second) = clients
        assert [await first.readline(), await second.readline()] == [b"GO 21\n", b"WAIT 21\n"]
        to_second.write(b"1\nthree\n")
        assert [await second.readline(), await second.readline()] == [b"NO\n", b"NO\n"]
        for move, left in enumerate(range(18, 0, -3)):
            clients[move % 2][1].write(b"3\n")
            assert {await first.readline(), await second.readline()} == {
                b"GO %d\n" % left,
                b"WAIT %d\n" % left,
            }
        to_first.write(b"3\n")
        assert [await first.read(), await second.read()] == [b"WON\n", b"LOST\n"]
    to_first.close()
    to_second.close()
    assert not server.log
