"""Filling in what a migration's SQL cannot work out. It is safe to repeat, or to interrupt."""

from tavola.community import names
from tavola.store import Store, players

_AT_ONCE = 500


async def upgrade(store: Store) -> None:
    while found := await players.without_skeleton(store, _AT_ONCE):
        await players.add_skeletons(store, {id: names.compared(name) for id, name in found})
