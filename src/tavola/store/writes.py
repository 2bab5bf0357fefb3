"""The statements that write tables."""

from collections.abc import Iterator

import msgspec

from tavola.store.base import Changes, Saved, Statement
from tavola.table.records import Header

_SAVE = """
    INSERT INTO tables VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)
    ON CONFLICT (id) DO UPDATE SET
        status = $3, listed = $4, vacant = $5, join_code = $6, changed = $8, wake_at = $9,
        code = $10, header = $11, snapshot = $12
"""


def saved(
    header: Header, snapshot: bytes | None, wake_at: float | None, unix_time: float, code: int = 0
) -> Saved:
    people = [occupant.person for _, occupant in header.people()]
    members = {header.creator, *(person.id for person in people if not person.old_client)}
    public, legacy = header.setup.public, header.legacy
    is_attended = not header.progress.is_deserted if header.creator else any(header.seats)
    if header.status == "playing" and legacy is None and people:
        is_attended = any(occupant.gone_at is None for _, occupant in header.people())
    has_free_seat = header.status == "waiting" and None in header.seats
    return Saved(
        id=header.id,
        game=header.setup.game,
        status=header.status,
        listed=int(public and is_attended),
        vacant=int(public and has_free_seat and legacy is not None and legacy.join_code is None),
        join_code=legacy.join_code if legacy else None,
        created=header.created,
        changed=unix_time,
        wake_at=wake_at,
        code=code,
        header=msgspec.json.encode(header),
        snapshot=snapshot,
        members=sorted(member for member in members if member is not None),
    )


def save_table(table: Saved) -> Iterator[Statement]:
    yield Statement(_SAVE, table[:-1])
    yield Statement("DELETE FROM members WHERE table_id = $1", (table.id,))
    for player in table.members:
        member = table.id, player, int(table.status == "finished"), table.created
        yield Statement("INSERT INTO members VALUES ($1, $2, $3, $4)", member)


def delete_table(table_id: str) -> Iterator[Statement]:
    for name in ("entries", "members", "chat"):
        yield Statement(f"DELETE FROM {name} WHERE table_id = $1", (table_id,))
    yield Statement("DELETE FROM tables WHERE id = $1", (table_id,))


def all_but_rows(changes: Changes) -> Iterator[Statement]:
    """The log's rows are the busy path, which each database writes in its own fastest way.

    Each statement's first argument is its table's id, by which PostgreSQL fences it.
    """
    # A join code passes from a finished table to the next, so it must be given up first.
    for table in sorted(changes.tables, key=lambda table: table.join_code is not None):
        yield from save_table(table)
    for snapshot in changes.snapshots:
        sql = "UPDATE tables SET header = $2, snapshot = $3, code = $4 WHERE id = $1"
        yield Statement(sql, snapshot)
    yield from changes.events
    for table_id, line, author in changes.lines:
        stored = table_id, line.number, msgspec.json.encode(line), author
        yield Statement("INSERT INTO chat VALUES ($1, $2, $3, $4)", stored)
    for table_id in changes.deleted:
        yield from delete_table(table_id)
