"""Rate limits."""

_FEW = 1000


class Budget:
    """Allows a burst, then `per_s` a second. A rate or a burst of 0 allows everything."""

    __slots__ = ("_at", "_burst", "_left", "_per_s")

    def __init__(self, per_s: float, burst: float) -> None:
        self._per_s = per_s if burst else 0
        self._burst = self._left = max(burst, 1)
        self._at = float("-inf")

    def spend(self, now: float, cost: float = 1) -> bool:
        """A cost below 0 gives back what was spent."""
        if not self._per_s:
            return True
        if now > self._at:  # The running clock is set back after a database's outage.
            self._left = min(self._burst, self._left + (now - self._at) * self._per_s)
        self._at = now
        if self._left < cost:
            return False
        self._left -= cost
        return True

    def is_full(self, now: float) -> bool:
        """A full budget is as good as a new one, so it can be forgotten."""
        return not self._per_s or self._left + (now - self._at) * self._per_s >= self._burst


class Budgets:
    """A budget for each key. Memory is bounded by the keys that are in debt."""

    def __init__(self, per_s: float, burst: float) -> None:
        self._per_s = per_s
        self._burst = burst
        self._budgets: dict[str, Budget] = {}
        self._tidy_at = _FEW

    def spend(self, key: str, now: float, cost: float = 1) -> bool:
        if not self._per_s:
            return True
        if key not in self._budgets:
            if len(self._budgets) >= self._tidy_at:
                self._budgets = {k: b for k, b in self._budgets.items() if not b.is_full(now)}
                self._tidy_at = max(_FEW, 2 * len(self._budgets))
            self._budgets[key] = Budget(self._per_s, self._burst)
        return self._budgets[key].spend(now, cost)
