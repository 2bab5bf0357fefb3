import asyncio

import asyncpg
import pytest

from tavola.store import Changes, StoreError, counters, leases, tables
from tavola.store.base import Conflict, Statement
from tavola.store.postgres import Lease, PostgresStore
from tests.store.rows import create, header, moves, saved, seqs
from tests.support.local import eventually


@pytest.fixture
async def session(db):
    """A connection of the test's own, with which it holds locks."""
    connection = await asyncpg.connect(db)
    yield connection
    connection.terminate()


async def claim(store, wanted):
    return {id: held.node for id, held in (await leases.claim(store, store.node, wanted)).items()}


async def take(store, table_id):
    lease = Lease(table_id, store.new_epoch())
    if is_taken := await claim(store, [lease]) == {table_id: store.node}:
        store.leases[table_id] = lease
    return is_taken


async def until_blocked(store, count):
    sql = "SELECT FROM pg_stat_activity WHERE wait_event_type = 'Lock'"

    async def are_waiting():
        return len(await store.fetch(sql)) == count

    await eventually(are_waiting)


async def test_servers_that_start_together_migrate_once(db):
    stores = await asyncio.gather(*(PostgresStore.open(db) for _ in range(6)))
    sql = "SELECT FROM tavola_format, counters WHERE name = 'running_time'"
    assert len(await stores[0].fetch(sql)) == 1
    for store in stores:
        await store.close()


async def test_a_newer_format_is_left_alone(joined, db):
    await (await joined()).fetch("UPDATE tavola_format SET common = 99")
    with pytest.raises(StoreError, match="from a newer Tavola"):
        await PostgresStore.open(db)


async def test_another_programs_database_is_left_alone(session, db):
    await session.execute("CREATE TABLE invoices (id INTEGER)")
    with pytest.raises(StoreError, match="another program's database"):
        await PostgresStore.open(db)
    assert await session.fetchval("SELECT to_regclass('players')") is None


async def test_a_database_that_cannot_hold_every_name_is_refused(postgres):
    with pytest.raises(StoreError, match="create it with encoding UTF8"):
        await PostgresStore.open(postgres.new_database("ENCODING LATIN1 TEMPLATE template0"))


async def test_only_a_dead_nodes_table_is_taken_and_by_one_node(joined):
    owner, *others = [await joined() for _ in range(5)]
    await create(owner, header("t"))
    assert not await take(others[0], "t")
    await leases.leave(owner)
    assert sum(await asyncio.gather(*(take(other, "t") for other in others))) == 1
    assert not (await leases.renew(owner, owner.node, 600, 9999, False, None)).renewed
    assert await counters.read(owner, counters.RUNNING_TIME) < 9999


async def test_nodes_that_claim_the_same_tables_at_once_agree_on_their_holders(joined):
    owner, *others = [await joined() for _ in range(4)]
    ids = [(await create(owner, header(f"t{number}"))).id for number in range(30)]
    await leases.leave(owner)
    wanted = [Lease(id, 1) for id in (*ids, "missing")]
    claims = (claim(o, wanted[:: (-1) ** n]) for n, o in enumerate(others))
    assert await asyncio.gather(*claims) == [await leases.holders(owner, ids)] * 3


async def test_a_commit_is_fenced_out_of_the_tables_that_were_taken_and_no_others(joined):
    owner, other = await joined(), await joined()
    taken, _ = [await create(owner, header(id)) for id in ("taken", "kept")]
    await leases.leave(owner)
    await take(other, "taken")
    taken.status = "playing"
    changes = moves(("taken", 1), ("kept", 1))
    changes.tables.append(saved(taken))
    assert await owner.commit(changes) == {"taken"}
    assert (await seqs(other, "taken"), await seqs(other, "kept")) == ([], [1])
    assert (await tables.header(other, "taken")).status == "waiting"


async def test_a_nodes_own_new_epoch_fences_its_late_commit(joined):
    owner = await joined()
    await create(owner, header("t"))
    before = owner.leases["t"]
    await take(owner, "t")
    owner.leases["t"] = before
    assert await owner.commit(moves(("t", 1))) == {"t"}


async def test_a_takeover_waits_for_a_commit_that_has_passed_the_fence(joined, session):
    owner, other = await joined(), await joined()
    await create(owner, header("t"))
    async with session.transaction():
        await session.execute("INSERT INTO entries VALUES ('t', 1, '')")
        committing = asyncio.create_task(owner.commit(moves(("t", 1))))
        await until_blocked(other, 1)
        await leases.leave(owner)
        taking = asyncio.create_task(take(other, "t"))
        await until_blocked(other, 2)
        await session.execute("DELETE FROM entries")
    assert await taking
    assert await seqs(other, "t") == [1]
    assert not await committing


async def test_a_commit_that_meets_a_takeover_under_way_is_fenced(joined, session):
    owner = await joined()
    await create(owner, header("t"))
    async with session.transaction():
        await session.execute("UPDATE leases SET node = 'another'")
        committing = asyncio.create_task(owner.commit(moves(("t", 1))))
        await until_blocked(owner, 1)
    assert await committing == {"t"}
    assert await seqs(owner, "t") == []


@pytest.mark.parametrize("is_fenced", [True, False])
async def test_a_next_table_is_stored_or_fenced_off_with_the_one_before(joined, is_fenced):
    owner, other = await joined(), await joined()
    last = await create(owner, header("last"))
    owner.leases["next"] = owner.leases["last"]
    if is_fenced:
        await leases.leave(owner)
        await take(other, "last")
    lost = await owner.commit(Changes(tables=[saved(last), saved(header("next"))]))
    assert lost == ({"last", "next"} if is_fenced else set())
    assert await leases.holders(other, ["next"]) == ({} if is_fenced else {"next": owner.node})
    assert (await tables.header(other, "next") is None) == is_fenced


async def test_a_dead_nodes_open_transaction_does_not_block_a_takeover(joined, session):
    owner, other = await joined(), await joined()
    await create(owner, header("t"))
    await session.execute(f"SET application_name = '{owner.process}'")
    await session.execute("BEGIN; SELECT FROM leases FOR SHARE")
    await leases.leave(owner)

    async def is_cut_off():
        return await leases.orphans(other, [owner.node]) == ["t"] and session.is_closed()

    await eventually(is_cut_off)
    assert await take(other, "t")


@pytest.mark.parametrize("text", ["it's", "\\x00", "'); DROP TABLE odd; --", "$1 %s 李", "", None])
async def test_a_write_changes_neither_its_sql_nor_its_arguments(joined, text):
    store = await joined()
    await store.fetch("CREATE TABLE odd (price TEXT, a TEXT, b BYTEA, c FLOAT8, d BIGINT, e BOOL)")
    row = text, bytes(range(256)), 0.1 + 0.2, -(2**63), True
    insert = Statement("INSERT INTO odd VALUES ('$1', $1, $2, $3, $4, $5)", row, changes=1)
    with pytest.raises(Conflict):
        await store.transact(insert, insert._replace(changes=2))
    await store.transact(insert)
    assert [tuple(found) for found in await store.fetch("SELECT * FROM odd")] == [("$1", *row)]


async def test_the_format_is_not_changed_under_a_node_that_would_fail_by_it(joined, db):
    older = await joined()
    await older.fetch("UPDATE tavola_format SET own = 1")
    with pytest.raises(StoreError, match="stop every node"):
        await PostgresStore.open(db)
    await leases.leave(older)
    await (await PostgresStore.open(db)).close()
