"""Limits on password attempts. They keep guessing slow, and do not lock the owner out."""

from collections import Counter, OrderedDict

from tavola.community.settings import PlayerSettings
from tavola.rules import Refusal
from tavola.runtime.clock import RunningClock
from tavola.table.budget import Budgets

_MISSES_PER_ADDRESS = 3
_MISSES_KEPT_S = 900
_LONGEST_WAIT_S = 25


def too_many() -> Refusal:
    return Refusal("Too many wrong passwords; wait a minute.", "rate_limited")


class Attempts:
    """An account has a budget of attempts. Once a stranger has spent it, the owner still gets in:
    at once from an address that has not been guessing, and from any other by waiting a turn."""

    def __init__(self, settings: PlayerSettings, time: RunningClock) -> None:
        per_name, per_address = settings.logins_per_minute, settings.logins_per_address_per_minute
        self._time = time
        self._per_minute = per_name
        self._by_account = Budgets(per_name / 60, per_name)
        self._by_token = Budgets(per_name / 60, per_name)
        self._by_address = Budgets(per_address / 60, per_address)
        # By account and address: how many, and when the last was. The oldest comes first.
        self._misses: OrderedDict[tuple[str, str], tuple[int, float]] = OrderedDict()
        self._waiting: Counter[str] = Counter()

    def count_address(self, address: str, attempts: int = 1) -> None:
        if not self._by_address.spend(address, self._time.now(), attempts):
            raise Refusal("Too many attempts from your address; wait a minute.", "rate_limited")

    def count_token(self, token: str) -> None:
        if not self._by_token.spend(token, self._time.now()):
            raise too_many()

    async def take_turn(self, account: str, address: str) -> bool:
        """Returns once a password may be checked. Gives whether the account had budget left."""
        now = self._time.now()
        while self._misses and next(iter(self._misses.values()))[1] < now - _MISSES_KEPT_S:
            self._misses.popitem(last=False)
        # Counted before the check, or attempts sent together would all be the first.
        misses, _ = self._misses.pop((account, address), (0, now))
        self._misses[account, address] = misses + 1, now
        if not self._waiting[account] and self._by_account.spend(account, now):
            return True
        if misses >= _MISSES_PER_ADDRESS:
            await self._wait(account)
        return False

    def succeeded(self, account: str, address: str) -> None:
        self._misses.pop((account, address), None)

    async def _wait(self, account: str) -> None:
        wait_s = (self._waiting[account] + 1) * 60 / self._per_minute
        if wait_s > _LONGEST_WAIT_S:
            raise too_many()
        self._waiting[account] += 1
        try:
            await self._time.sleep(wait_s)
            self._by_account.spend(account, self._time.now())
        finally:
            self._waiting[account] -= 1
            if not self._waiting[account]:
                del self._waiting[account]
