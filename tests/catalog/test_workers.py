import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from tavola.catalog.workers import JobError, OutOfMemoryError, Worker, WorkerEndedError


@pytest.fixture
def worker():
    worker = Worker()
    yield worker
    worker.end()


def test_jobs_run_in_one_other_process_whatever_they_print_or_read(worker):
    process = worker.run(os.getpid)
    assert worker.run(partial(print, "hello")) is None
    with pytest.raises(JobError, match="EOF"):
        worker.run(input)
    assert worker.run(partial(bytes, 3_000_000)) == bytes(3_000_000)
    assert worker.run(os.getpid) == process != os.getpid()


@pytest.mark.parametrize(
    ("job", "kind"),
    [
        (partial(int, "x"), "ValueError"),
        (partial(sys.exit, 1), "SystemExit"),
        (partial(memoryview, b"cannot be pickled"), "TypeError"),
    ],
)
def test_a_job_that_fails_gives_its_traceback_and_the_worker_goes_on(worker, job, kind):
    with pytest.raises(JobError) as caught:
        worker.run(job)
    assert kind in caught.value.__notes__[0]
    assert worker.run(partial(int, "7")) == 7


def test_a_file_that_no_longer_loads_is_named_and_tried_again(tmp_path):
    file = tmp_path / "game.py"
    file.write_text("1 / 0")
    worker = Worker([file])
    with pytest.raises(JobError, match=r"game\.py:1"):
        worker.run(int)
    file.write_text("")
    assert worker.run(int) == 0
    worker.end()


def test_a_job_that_ends_its_process_is_reported(worker):
    for job in (partial(os._exit, 1), int):
        with pytest.raises(WorkerEndedError):
            worker.run(job)


def test_ending_a_stuck_worker_frees_its_caller_and_spares_the_others(worker):
    stuck = Worker()
    stuck.run(int)
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(stuck.run, partial(time.sleep, 1000))
        stuck.end()
        assert isinstance(waiting.exception(), WorkerEndedError)
    assert worker.run(int) == 0


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_a_job_cannot_pass_the_memory_limit(worker):
    limited, job = Worker(memory_mb=100), partial(eval, "len(bytes(200 << 20))")
    with pytest.raises(OutOfMemoryError):
        limited.run(job)
    limited.end()
    assert worker.run(job) == 200 << 20
