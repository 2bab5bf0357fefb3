"""What PostgreSQL holds beside the common schema, and bringing a database up to date."""

from tavola.store import schema
from tavola.store.base import StoreError
from tavola.store.connections import Connection

MIGRATING, JOINING = 0x54564C41, 0x54564C42  # advisory locks

MIGRATIONS: list[list[str]] = [
    [
        # One row for each time that a server joins: after its lease expires, it gets a new id.
        # protocol: 0 for a server that runs alone. running_time: its clock as of `renewed`.
        """CREATE TABLE nodes (
            id TEXT PRIMARY KEY,
            protocol INTEGER NOT NULL,
            relaying BOOLEAN NOT NULL,
            running_time DOUBLE PRECISION,
            renewed TIMESTAMPTZ NOT NULL,
            expires TIMESTAMPTZ NOT NULL
        )""",
        # One row for each table in some node's memory. It lasts as long as that node does.
        """CREATE TABLE leases (
            table_id TEXT PRIMARY KEY,
            node TEXT NOT NULL,
            epoch BIGINT NOT NULL
        )""",
        "CREATE INDEX leases_by_node ON leases (node)",
        # So that every node closes a revoked token's sockets, however long it was cut off.
        "CREATE TABLE revoked (hash TEXT NOT NULL, at TIMESTAMPTZ NOT NULL)",
        "CREATE INDEX revoked_by_time ON revoked (at)",
        """CREATE FUNCTION note_revoked() RETURNS TRIGGER LANGUAGE plpgsql AS $$ BEGIN
            INSERT INTO revoked SELECT OLD.hash, now() FROM players WHERE id = OLD.player;
            RETURN NULL;
        END $$""",
        """CREATE TRIGGER revoking AFTER DELETE ON tokens
            FOR EACH ROW EXECUTE FUNCTION note_revoked()""",
        # The fence. The locks last until the commit, so a takeover comes wholly before or after it.
        """CREATE FUNCTION lost_epochs(holder TEXT, ids TEXT[], epochs BIGINT[]) RETURNS BIGINT[]
        LANGUAGE plpgsql AS $$ BEGIN
            RETURN ARRAY(
                SELECT claimed.epoch FROM unnest(ids, epochs) AS claimed (id, epoch)
                LEFT JOIN LATERAL (
                    SELECT node, epoch FROM leases WHERE table_id = claimed.id FOR SHARE
                ) AS held ON true
                WHERE (held.node, held.epoch) IS DISTINCT FROM (holder, claimed.epoch)
            );
        END $$""",
        """CREATE FUNCTION append(
            holder TEXT, ids TEXT[], epochs BIGINT[], steps JSONB,
            row_epochs BIGINT[], row_ids TEXT[], seqs INTEGER[], acts BYTEA[], told BYTEA[]
        ) RETURNS BIGINT[] LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan
            SET enable_seqscan = off AS $$
        DECLARE lost BIGINT[] := lost_epochs(holder, ids, epochs); BEGIN
            INSERT INTO entries SELECT id, seq, entry, events
                FROM unnest(row_epochs, row_ids, seqs, acts, told)
                    AS new (epoch, id, seq, entry, events)
                WHERE epoch <> ALL (lost);
            IF steps <> '[]' THEN
                PERFORM run_steps(steps, lost);
            END IF;
            RETURN lost;
        END $$""",
    ],
    [
        # Running servers of the format before this one would fail on their next write.
        """DO $$ BEGIN IF EXISTS (SELECT FROM nodes WHERE expires > now()) THEN
            RAISE 'an older Tavola still uses it; stop every node before starting this version';
        END IF; END $$""",
        # A transaction as one statement, so that no lock ever waits for a client. Each step's SQL
        # is prepared once in a session, and PostgreSQL reads its arguments as the types it needs.
        """CREATE OR REPLACE FUNCTION run_steps(steps JSONB, lost BIGINT[]) RETURNS VOID
        LANGUAGE plpgsql AS $$ DECLARE
            prepared TEXT[] := ARRAY(SELECT name FROM pg_prepared_statements);
            step RECORD; command TEXT; changed BIGINT;
        BEGIN
            FOR step IN SELECT * FROM jsonb_to_recordset(steps)
                AS (name TEXT, sql TEXT, arguments TEXT[], changes BIGINT, epoch BIGINT)
            LOOP
                CONTINUE WHEN step.epoch = ANY (lost);
                IF step.name <> ALL (prepared) THEN
                    EXECUTE format('PREPARE %I AS %s', step.name, step.sql);
                    prepared := prepared || step.name;
                END IF;
                SELECT concat('EXECUTE ', quote_ident(step.name),
                    '(' || string_agg(quote_nullable(value), ', ' ORDER BY place) || ')')
                INTO command FROM unnest(step.arguments) WITH ORDINALITY AS given (value, place);
                IF step.changes IS NULL THEN
                    EXECUTE command;
                ELSE
                    EXECUTE command INTO changed;
                    IF changed <> step.changes THEN
                        RAISE unique_violation USING MESSAGE =
                            format('%s rows changed, not %s', changed, step.changes);
                    END IF;
                END IF;
            END LOOP;
        END $$""",
    ],
]


async def migrate(connection: Connection, name: str) -> None:
    """Servers that start together take turns, and all but the first find nothing to do."""
    async with connection.transaction():
        await connection.execute("SET LOCAL statement_timeout = 0")
        await connection.execute("SELECT pg_advisory_xact_lock($1)", MIGRATING)
        common, own = await _format(connection, name)
        if common > len(schema.MIGRATIONS) or own > len(MIGRATIONS):
            raise StoreError(
                f"the database {name} has format {common}.{own}, from a newer Tavola; "
                f"this one reads up to format {len(schema.MIGRATIONS)}.{len(MIGRATIONS)}"
            )
        if missing := schema.MIGRATIONS[common:] + MIGRATIONS[own:]:
            await connection.execute(";".join(sql for migration in missing for sql in migration))
            sql = "UPDATE tavola_format SET common = $1, own = $2"
            await connection.execute(sql, len(schema.MIGRATIONS), len(MIGRATIONS))


async def _format(connection: Connection, name: str) -> tuple[int, int]:
    sql = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
    present = [table for (table,) in await connection.fetch(sql)]
    if "tavola_format" not in present:
        if present:
            raise StoreError(f"{name} is another program's database; give Tavola an empty one")
        if (encoding := await connection.fetchval("SHOW server_encoding")) != "UTF8":
            raise StoreError(f"the database {name} is in {encoding}; create it with encoding UTF8")
        await connection.execute("CREATE TABLE tavola_format AS SELECT 0 AS common, 0 AS own")
    common, own = (await connection.fetch("SELECT common, own FROM tavola_format"))[0]
    return common, own
