"""The system's limit on open files, of which every connection takes one."""

import sys
from contextlib import suppress

if sys.platform == "win32":

    def limit() -> int:
        return sys.maxsize

    def raise_limit() -> None:
        """Windows has no such limit."""

else:
    from resource import RLIM_INFINITY, RLIMIT_NOFILE, getrlimit, setrlimit

    def limit() -> int:
        soft, _ = getrlimit(RLIMIT_NOFILE)
        return sys.maxsize if soft == RLIM_INFINITY else soft

    def raise_limit() -> None:
        """The usual soft limit of 1,024 would be the limit on players."""
        with suppress(ValueError, OSError):
            soft, hard = getrlimit(RLIMIT_NOFILE)
            if hard == RLIM_INFINITY:  # macOS says so, and may then refuse to give it.
                setrlimit(RLIMIT_NOFILE, (max(soft, 10240), hard))
            setrlimit(RLIMIT_NOFILE, (hard, hard))
