"""Run a folder's outside checkers, each against a server of its own."""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.support.server import Server

ARGUMENTS = {
    "hexbattle": "ws://127.0.0.1:{http}/ws/",
    "watten": "127.0.0.1 {own} --games 20",
    "brawl": "http://127.0.0.1:{http}",
    "renaissance": "127.0.0.1 {own} --games 20",
}


async def passes(checkers: Path, game: str) -> bool:
    # In memory, or each move would wait for a disk that the tests keep busy.
    with TemporaryDirectory(dir="/dev/shm") as folder:
        server = Server(Path(folder), {})
        try:
            await server.start()
            arguments = ARGUMENTS[game].format(http=server.port, own=server.ports.get(game))
            checker = await asyncio.create_subprocess_exec(
                *(sys.executable, checkers / f"{game}.py", *arguments.split()),
                stdout=asyncio.subprocess.PIPE,
            )
            report = (await checker.communicate())[0].decode()
            stopped_cleanly = await server.stop() == 0
        finally:
            await server.close()
        passed = checker.returncode == 0 and stopped_cleanly and not server.log
        print(f"{game}:", report.splitlines()[-1] if passed else report + server.log, flush=True)
        return passed


async def main(checkers: Path) -> bool:
    return all([await passes(checkers, game) for game in ARGUMENTS])


if __name__ == "__main__":
    sys.exit(0 if asyncio.run(main(Path(sys.argv[1]))) else 1)
