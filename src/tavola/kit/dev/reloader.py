"""Keeps the session, runs each command in a worker, and replaces the worker after a save."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

import msgspec
from watchfiles import Change, awatch

from tavola.catalog.box import ui_folders
from tavola.catalog.loading import is_file
from tavola.catalog.workers import JobError, Worker, WorkerEndedError
from tavola.kit.dev.session import Answer, Command, Look, Session
from tavola.kit.dev.worker import PATIENCE_S, respond_in_time

_STOPPED = (
    f"The rules ended their process, or ran for {PATIENCE_S} seconds without returning. "
    "The terminal may show where."
)


class Reloader:
    def __init__(self, game: str, session: Session, tell: Callable[[], Awaitable[None]]) -> None:
        """`tell` is called whenever there is a new `answer`."""
        self.answer = Answer(session, folders=[str(Path(game).resolve().parent)] * is_file(game))
        self.version = 0  # rises with each reload
        self._game = game
        self._tell = tell
        self._ui_folders = set(ui_folders(Path(game).resolve()) if is_file(game) else ())
        self._watchers: dict[Path, asyncio.Task[None]] = {}
        self._worker: Worker | None = None
        self._one_at_a_time = asyncio.Lock()
        self._saved, self._closing = asyncio.Event(), asyncio.Event()
        self._reloading = asyncio.create_task(self._reload_on_save())
        self._watch_new_folders()

    async def run(self, command: Command) -> Answer:
        """A save starts the command again under the new rules, even if it was stuck."""
        async with self._one_at_a_time:
            session, version = self.answer.session, None
            while version != self.version:
                version, self._worker = self.version, self._worker or Worker()
                job = partial(respond_in_time, self._game, session, command)
                reply = await asyncio.to_thread(_reply, self._worker, job)
            if reply:
                self.answer = msgspec.json.decode(reply, type=Answer)
            else:
                self._end_worker()
                self.answer = Answer(session, self.answer.picture, _STOPPED, "Not done.")
            self._watch_new_folders()
            await self._tell()
            return self.answer

    async def close(self) -> None:
        self._closing.set()
        self._reloading.cancel()
        await asyncio.wait([self._reloading, *self._watchers.values()])
        self._end_worker()

    async def _reload_on_save(self) -> None:
        while await self._saved.wait():
            self._saved.clear()
            await self.run(Look())

    def _watch_new_folders(self) -> None:
        self._ui_folders.update([Path(self.answer.ui)] if self.answer.ui else [])
        for folder in {*map(Path, self.answer.folders), *self._ui_folders}:
            if folder.is_dir() and (folder not in self._watchers or self._watchers[folder].done()):
                self._watchers[folder] = asyncio.create_task(self._watch(folder))

    async def _watch(self, folder: Path) -> None:
        """Only a UI is watched with its subfolders: the rules may lie in a home directory."""
        is_ui = folder in self._ui_folders

        def matters(_: Change, name: str) -> bool:
            hidden = Path(name).name.startswith(".")
            return not hidden and (is_ui or is_file(name) or Path(name) in self._ui_folders)

        saves = awatch(folder, watch_filter=matters, recursive=is_ui, stop_event=self._closing)
        async for changes in saves:
            self.version += 1
            self._end_worker()
            self._saved.set()
            if (Change.deleted, str(folder)) in changes:
                return

    def _end_worker(self) -> None:
        worker, self._worker = self._worker, None
        if worker is not None:
            worker.end()


def _reply(worker: Worker, job: Callable[[], bytes]) -> bytes:
    """Empty if the worker failed or was ended."""
    try:
        return worker.run(job)
    except JobError as error:
        print(*error.__notes__, file=sys.stderr)
    except WorkerEndedError:
        pass
    return b""
