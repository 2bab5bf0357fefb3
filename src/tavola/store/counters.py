"""Named numbers that only ever rise."""

from tavola.store.base import Statement, Store

RUNNING_TIME = "running_time"
CLEARED_UNTIL = "cleared_until"  # the Unix time before which no guests' table is left to clear away


async def read(store: Store, name: str) -> float:
    return await store.select_one(float, "SELECT value FROM counters WHERE name = $1", name) or 0


def raise_to(name: str, value: float, must_rise: bool = False) -> Statement:
    """With `must_rise`, a `Conflict` if another server has raised it that far already."""
    sql = """INSERT INTO counters VALUES ($1, $2) ON CONFLICT (name)
        DO UPDATE SET value = excluded.value WHERE counters.value < excluded.value"""
    return Statement(sql, (name, value), 1 if must_rise else None)
