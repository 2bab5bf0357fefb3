"""Waiting between attempts."""

import asyncio
import random
from time import monotonic

_FIRST_S = 0.05
_LONGEST_S = 5.0


class Backoff:
    """Pauses that double, and are uneven so that a server's clients do not all return at once."""

    def __init__(self, patience_s: float) -> None:
        self._patience_s = patience_s
        self._deadline: float | None = None
        self._pause_s = _FIRST_S

    async def wait(self) -> bool:
        """False, at once, when patience has run out since the first call."""
        self._deadline = self._deadline or monotonic() + self._patience_s
        if monotonic() >= self._deadline:
            return False
        await asyncio.sleep(self._pause_s * random.uniform(0.5, 1))
        self._pause_s = min(2 * self._pause_s, _LONGEST_S)
        return True
