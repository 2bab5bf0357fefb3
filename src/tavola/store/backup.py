"""Copying a SQLite database while a server may be using it."""

import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tavola.store.base import StoreError
from tavola.store.sqlite import APPLICATION_ID, connect


def back_up(path: Path, copy: Path) -> None:
    """A consistent copy as of one moment. It gets its name only once it is whole and on disk."""
    if not path.is_file():
        raise StoreError(f"there is no database {path}; name it with --db")
    if copy.exists():
        raise StoreError(f"{copy} exists already; name a new file")
    try:
        with TemporaryDirectory(dir=copy.parent) as folder:
            draft = Path(folder, "copy")
            with closing(connect(path)) as source, closing(connect(draft)) as target:
                if source.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
                    raise StoreError(f"{path} is not a Tavola database")
                source.backup(target)
                target.execute("PRAGMA journal_mode = DELETE")
                if target.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                    raise StoreError(f"the database {path} is corrupt; no copy was made")
            draft.chmod(0o600)
            _sync(draft)
            draft.rename(copy)
        _sync(copy.parent)  # A name is on disk only once its folder is.
    except sqlite3.Error as error:
        raise StoreError(f"cannot copy {path} to {copy}: {error}") from None
    except OSError as error:
        raise StoreError(f"cannot write {copy}: {error.strerror}") from None


def _sync(path: Path) -> None:
    if sys.platform != "win32":  # It cannot open a folder, and SQLite has synced the file's bytes.
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
