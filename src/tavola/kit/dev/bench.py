"""Keeps the session, watches the author's files, and runs each command in the worker."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec

from tavola.catalog.loading import is_file
from tavola.catalog.workers import JobError, Worker, WorkerEndedError
from tavola.kit.dev.session import Answer, Command, Look, Request, Session
from tavola.kit.dev.worker import PATIENCE_S, respond_in_time

_POLL_S = 0.15
_STOPPED = (
    f"The rules ended their process, or ran for {PATIENCE_S} seconds without returning. "
    "The terminal may show where."
)


class Bench:
    def __init__(self, game: str, session: Session, tell: Callable[[], Awaitable[None]]) -> None:
        """`tell` is called whenever there is a new `answer`."""
        self.answer = Answer(session)
        self.version = 0  # rises with each reload
        self.ui: Path | None = None
        self._game = game
        self._tell = tell
        self._sources: set[Path] = set()
        self._ui_folders: set[Path] = set()
        if is_file(game):
            path = Path(game).resolve()
            self._sources = {path}
            self._ui_folders = {path.with_name("ui"), path.with_name(f"{path.stem}_ui")}
        self._stamps = self._look_at_files()
        self._worker: Worker | None = None
        self._one_at_a_time = asyncio.Lock()

    async def run(self, command: Command) -> Answer:
        """A save starts the command again under the new rules, even if it was stuck."""
        async with self._one_at_a_time:
            request = Request(self.answer.session, command)
            while (reply := await self._ask(request)) is None:
                pass
            if reply:
                self._accept(msgspec.json.decode(reply, type=Answer))
            else:
                self.stop()
                self.answer = Answer(request.session, self.answer.picture, _STOPPED, "Not done.")
            await self._tell()
            return self.answer

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(_POLL_S)
            if not self._one_at_a_time.locked() and self._look_at_files() != self._stamps:
                await self.run(Look())

    def stop(self) -> None:
        worker, self._worker = self._worker, None
        if worker is not None:
            worker.end()

    async def _ask(self, request: Request) -> bytes | None:
        """None if a file was saved meanwhile, and empty if the rules stopped their process."""
        if (stamps := self._look_at_files()) != self._stamps:
            self._stamps = stamps
            self.version += 1
            self.stop()
        worker = self._worker = self._worker or Worker()
        job = partial(respond_in_time, self._game, request)
        reply = asyncio.create_task(asyncio.to_thread(_reply, worker, job))
        while self._look_at_files() == self._stamps:
            await asyncio.wait([reply], timeout=_POLL_S)
            if reply.done():
                return reply.result()
        self.stop()
        return None

    def _accept(self, answer: Answer) -> None:
        self.answer = answer
        self.ui = Path(answer.ui) if answer.ui else None
        self._sources.update(map(Path, answer.files))
        self._ui_folders.update([self.ui] if self.ui else [])
        self._stamps = self._look_at_files() | self._stamps

    def _look_at_files(self) -> dict[Path, tuple[int, int]]:
        shown = [file for folder in self._ui_folders for file in folder.rglob("[!.]*.*")]
        stamps = {}
        for file in (*self._sources, *shown):
            with suppress(OSError):  # an editor may be replacing it just now
                status = file.stat()
                stamps[file] = status.st_mtime_ns, status.st_size
        return stamps


def _reply(worker: Worker, job: Callable[[], bytes]) -> bytes:
    try:
        return worker.run(job)
    except JobError as error:
        print(*error.__notes__, file=sys.stderr)
    except WorkerEndedError:
        pass
    return b""
