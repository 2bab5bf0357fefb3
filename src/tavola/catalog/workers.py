"""A process that runs an author's code, one job at a time.

Unlike one in a `ProcessPoolExecutor`, it can be ended alone while it is stuck, Ctrl+C never reaches
it, and it goes at once and in silence when its parent does, even by SIGKILL.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import BinaryIO, TypeVar, cast

from tavola.catalog.loading import load_module

_Value = TypeVar("_Value")
_PIPE_CLOSED = (EOFError, OSError, ValueError, pickle.UnpicklingError)
# Otherwise numpy and its like reserve a stack and buffers for each core, which count as memory.
_ONE_THREAD = {"OMP_NUM_THREADS": "1"}


class JobError(Exception):
    """The job raised. The text is that error's, and a note has its traceback."""


class OutOfMemoryError(JobError):
    """The job passed the memory limit. What it left behind may fail the next job too."""


class WorkerEndedError(Exception):
    """The process is gone, and can run no more jobs."""


class Worker:
    def __init__(self, files: Sequence[Path] = (), memory_mb: int = 0, **environment: str) -> None:
        """The process loads `files` first, so that jobs may refer to their classes.

        A `memory_mb` of 0 sets no limit. Only Linux enforces one.
        """
        defaults = _ONE_THREAD if memory_mb else {}
        self._process = subprocess.Popen(
            (sys.executable, "-P", "-u", "-c", f"import {__name__} as w; w.work()", *files),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=defaults | os.environ | environment | {"PYTHONPATH": os.pathsep.join(sys.path)},
            process_group=0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        if memory_mb:
            _limit_memory(self._process.pid, memory_mb << 20)
        self._jobs = cast(BinaryIO, self._process.stdin)
        self._answers = cast(BinaryIO, self._process.stdout)

    def run(self, job: Callable[[], _Value]) -> _Value:
        """Blocks until the job returns, or another thread calls `end`."""
        request = pickle.dumps(job)
        try:
            _send(request, self._jobs)
            answer = pickle.load(self._answers)
        except _PIPE_CLOSED:
            raise WorkerEndedError("the process ended before it answered") from None
        value = pickle.loads(answer)
        if isinstance(value, JobError):
            raise value
        return cast(_Value, value)

    def end(self) -> None:
        if self._process.returncode is not None:
            return
        with suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            else:  # The group has any processes that the author's code started.
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self._answers.close()
        with suppress(OSError):
            self._jobs.close()


def _limit_memory(process: int, most_bytes: int) -> None:
    """Of data, not of addresses: libraries and threads reserve many that they never use."""
    if sys.platform == "linux":
        import resource

        inherited, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if inherited == resource.RLIM_INFINITY or most_bytes < inherited:
            resource.prlimit(process, resource.RLIMIT_DATA, (most_bytes, hard))


def _send(message: bytes, pipe: BinaryIO) -> None:
    """Pickling the bytes again frames them, so that a message that will not load does no harm."""
    pickle.dump(message, pipe)
    pipe.flush()


def work() -> None:
    """The worker's own program."""
    files = [Path(file) for file in sys.argv[1:]]
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # The author's `print` goes to the terminal.
    jobs: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests, jobs), daemon=True).start()
    while True:
        answer = _answer(jobs.get(), files)
        with suppress(OSError):
            _send(answer, answers)


def _listen(requests: BinaryIO, jobs: SimpleQueue[bytes]) -> None:
    """A thread of its own sees the parent go, even while a job is stuck."""
    with suppress(*_PIPE_CLOSED):
        while True:
            jobs.put(pickle.load(requests))
    os._exit(0)


def _answer(job: bytes, unloaded: list[Path]) -> bytes:
    try:
        while unloaded:
            load_module(unloaded[0])
            del unloaded[0]
        return pickle.dumps(pickle.loads(job)())
    except BaseException as error:
        traceback.clear_frames(error.__traceback__)  # Frees memory to write the report with.
        failure = (OutOfMemoryError if isinstance(error, MemoryError) else JobError)(str(error))
        failure.add_note(traceback.format_exc().rstrip())
        return pickle.dumps(failure)
