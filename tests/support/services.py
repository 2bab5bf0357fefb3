"""Real PostgreSQL and NATS servers, on free loopback ports and in temporary folders."""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from abc import ABC, abstractmethod
from contextlib import suppress
from pathlib import Path
from typing import Self

from tests.support.browser import require

PATIENCE_S = 120
PASSWORD = "sesame"

# Each of pytest's workers has a range of its own, and runs side by side begin apart within it.
_worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0")[2:])
_ports = itertools.count(20000 + _worker % 4 * 3000 + os.getpid() % 20 * 100)


def program(name: str) -> str:
    """Debian keeps these off a user's path."""
    versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    places = os.pathsep.join(map(str, [*versions, os.environ["PATH"], "/usr/sbin"]))
    return require(shutil.which(name, path=places), name)


def free_port() -> int:
    """Below those that the system hands out, so that none takes it during a restart."""
    while True:
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", port := next(_ports)))
            return port


class Service(ABC):
    """A process of ours. Its methods block, so a coroutine calls them through a thread."""

    crash = signal.SIGKILL
    user: str | None = None

    def __init__(self) -> None:
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="tavola-"))
        self.process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()
        shutil.rmtree(self.folder)

    @abstractmethod
    def command(self) -> list[str]: ...

    def start(self) -> None:
        if self.process is not None:
            return
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen(
                self.command(), stdout=log, stderr=log, cwd=self.folder, user=self.user
            )
        give_up_at = time.monotonic() + PATIENCE_S
        while not self.is_ready():
            is_hopeless = self.process.poll() is not None or time.monotonic() > give_up_at
            assert not is_hopeless, (self.folder / "log").read_text()
            time.sleep(0.02)

    def stop(self, how: signal.Signals | None = None) -> None:
        process, self.process = self.process, None
        if process is not None:
            process.send_signal(how or self.crash)
            process.wait(PATIENCE_S)

    def is_ready(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class Postgres(Service):
    """Unless `synced`, what it commits survives its own crash but not the machine's."""

    crash = signal.SIGQUIT  # It leaves without a checkpoint, and recovers from its log.
    user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.

    def __init__(self, synced: bool = False) -> None:
        initdb = program("initdb")
        super().__init__()
        self._synced = synced
        self._names = (f"tavola{number}" for number in itertools.count())
        (self.folder / "password").write_text(PASSWORD)
        if self.user:
            shutil.chown(self.folder, self.user)
        options = "-D data -U tavola -A password --pwfile password -E UTF8 --no-locale --no-sync"
        command = [initdb, *options.split()]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, capture_output=True)

    def command(self) -> list[str]:
        place = f"-D data -h 127.0.0.1 -p {self.port} -c unix_socket_directories="
        return [program("postgres"), *place.split(), "-c", f"fsync={self._synced}"]

    def is_ready(self) -> bool:
        command = [program("pg_isready"), "-q", "-d", self.url()]
        return super().is_ready() and subprocess.run(command).returncode == 0

    def url(self, database: str = "postgres") -> str:
        return f"postgresql://tavola:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def new_database(self, options: str = "") -> str:
        name = next(self._names)
        self.sql(self.url(), f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def new_schema(self) -> str:
        """A URL that is as good as an empty database's, and far quicker to make."""
        name = next(self._names)
        self.sql(self.url(), f"CREATE SCHEMA {name}")
        return f"{self.url()}?options=-csearch_path%3D{name}"

    def sql(self, url: str, sql: str) -> str:
        command = [program("psql"), "-XqAt", "-v", "ON_ERROR_STOP=1", "-c", sql, url]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


class Nats(Service):
    def __init__(self) -> None:
        self._program = program("nats-server")
        super().__init__()
        self.url = f"nats://tavola:{PASSWORD}@127.0.0.1:{self.port}"

    def command(self) -> list[str]:
        options = f"-a 127.0.0.1 -p {self.port} --user tavola --pass {PASSWORD}"
        return [self._program, *options.split()]
