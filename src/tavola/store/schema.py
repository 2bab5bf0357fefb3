"""The database's format. Version N is made by running the first N migrations.

Types are PostgreSQL's; SQLite reads them by its own rules of affinity.
"""

MIGRATIONS: list[list[str]] = [
    [
        # `value` of running_time: seconds that a server has been up, by which deadlines are set.
        "CREATE TABLE counters (name TEXT PRIMARY KEY, value DOUBLE PRECISION NOT NULL)",
        "INSERT INTO counters VALUES ('running_time', 1)",
        """CREATE TABLE players (
            id TEXT PRIMARY KEY,
            name TEXT NOT NULL,
            bot INTEGER NOT NULL,
            seen DOUBLE PRECISION NOT NULL,
            login TEXT,
            password TEXT
        )""",
        # A guest has no login. An account's is its name, folded.
        "CREATE UNIQUE INDEX logins ON players (login) WHERE login IS NOT NULL",
        "CREATE INDEX guests ON players (seen) WHERE login IS NULL",
        """CREATE TABLE ratings (
            player TEXT NOT NULL,
            game TEXT NOT NULL,
            mu DOUBLE PRECISION NOT NULL,
            sigma DOUBLE PRECISION NOT NULL,
            games INTEGER NOT NULL,
            rating DOUBLE PRECISION NOT NULL,
            PRIMARY KEY (player, game)
        )""",
        "CREATE INDEX leaderboard ON ratings (game, rating)",
        """CREATE TABLE queue (
            player TEXT PRIMARY KEY,
            game TEXT NOT NULL,
            size INTEGER NOT NULL,
            rating DOUBLE PRECISION NOT NULL,
            since DOUBLE PRECISION NOT NULL,
            asked DOUBLE PRECISION NOT NULL,
            table_id TEXT
        )""",
        "CREATE INDEX queue_by_wish ON queue (game, size, asked)",
        "CREATE TABLE tokens (hash TEXT PRIMARY KEY, player TEXT NOT NULL)",
        "CREATE INDEX tokens_by_player ON tokens (player)",
        # All but `header` and `snapshot` repeat the header for the sake of queries.
        # wake_at: 0 while a server keeps time for it, else its next deadline, or NULL for none.
        # vacant: a waiting legacy table that takes the next old client to arrive.
        # unrated: a finished rated table whose ratings have yet to change.
        """CREATE TABLE tables (
            id TEXT PRIMARY KEY,
            game TEXT NOT NULL,
            status TEXT NOT NULL,
            listed INTEGER NOT NULL,
            vacant INTEGER NOT NULL,
            join_code TEXT,
            created DOUBLE PRECISION NOT NULL,
            changed DOUBLE PRECISION NOT NULL,
            wake_at DOUBLE PRECISION,
            unrated INTEGER NOT NULL,
            header BYTEA NOT NULL,
            snapshot BYTEA
        )""",
        "CREATE INDEX lobby ON tables (created, id) WHERE listed = 1",
        "CREATE INDEX lobby_by_game ON tables (game, created, id) WHERE listed = 1",
        "CREATE INDEX lobby_by_status ON tables (status, created, id) WHERE listed = 1",
        "CREATE INDEX lobby_by_both ON tables (game, status, created, id) WHERE listed = 1",
        "CREATE INDEX vacancies ON tables (game, created) WHERE vacant = 1",
        "CREATE UNIQUE INDEX join_codes ON tables (game, join_code) WHERE join_code IS NOT NULL",
        "CREATE INDEX deadlines ON tables (wake_at) WHERE wake_at IS NOT NULL",
        "CREATE INDEX to_rate ON tables (changed) WHERE unrated = 1",
        "CREATE INDEX by_age ON tables (changed, id) WHERE status = 'finished'",
        """CREATE TABLE entries (
            table_id TEXT NOT NULL,
            seq INTEGER NOT NULL,
            entry BYTEA NOT NULL,
            events BYTEA,
            PRIMARY KEY (table_id, seq)
        )""",
        # A table's creator and its seated players.
        """CREATE TABLE members (
            table_id TEXT NOT NULL,
            player TEXT NOT NULL,
            finished INTEGER NOT NULL,
            created DOUBLE PRECISION NOT NULL,
            PRIMARY KEY (table_id, player)
        )""",
        "CREATE INDEX members_by_player ON members (player, finished, created, table_id)",
        """CREATE TABLE chat (
            table_id TEXT NOT NULL,
            number INTEGER NOT NULL,
            line BYTEA NOT NULL,
            PRIMARY KEY (table_id, number)
        )""",
    ],
    [
        # Names that look alike share a skeleton. `community.upgrade` fills in the NULLs.
        "ALTER TABLE players ADD COLUMN skeleton TEXT",
        "CREATE INDEX without_skeleton ON players (id) WHERE skeleton IS NULL",
        # What accounts have reserved: each its sign-in name, and the nickname that it shows.
        """CREATE TABLE names (
            skeleton TEXT PRIMARY KEY,
            player TEXT NOT NULL,
            is_nickname INTEGER NOT NULL
        )""",
        "CREATE INDEX names_by_player ON names (player)",
        "ALTER TABLE queue ADD COLUMN told INTEGER NOT NULL DEFAULT 0",
        "DROP INDEX queue_by_wish",
        "CREATE INDEX queue_by_wish ON queue (game, size, asked) WHERE table_id IS NULL",
        # The first few different opponents' ids, with spaces between. NULL is as for `skeleton`.
        "ALTER TABLE ratings ADD COLUMN opponents TEXT",
        "ALTER TABLE ratings ADD COLUMN opponent_count INTEGER NOT NULL DEFAULT 0",
        "CREATE INDEX without_opponents ON ratings (player, game) WHERE opponents IS NULL",
        # Tables that were stored before unplayed ones were cleared away stay.
        "INSERT INTO counters SELECT 'cleared_until', coalesce(max(changed) + 1, 0) FROM tables",
        "DROP INDEX by_age",
        "CREATE INDEX by_age ON tables (changed, id)",
        # Each event of a table, once for each listener that has yet to hear it.
        """CREATE TABLE events (
            id TEXT PRIMARY KEY,
            table_id TEXT NOT NULL,
            listener TEXT NOT NULL,
            not_before DOUBLE PRECISION NOT NULL,
            tries INTEGER NOT NULL,
            event TEXT NOT NULL,
            header BYTEA NOT NULL
        )""",
        "CREATE INDEX events_by_listener ON events (listener, not_before)",
        """INSERT INTO events SELECT id, id, 'ratings', 0, 0, '{"type": "Finished"}', header
            FROM tables WHERE unrated = 1""",
        # code: the fingerprint of the game's code that last rebuilt the table's whole log, or 0.
        "UPDATE tables SET unrated = 0 WHERE unrated = 1",
        "DROP INDEX to_rate",
        "ALTER TABLE tables RENAME COLUMN unrated TO code",
        "CREATE INDEX by_game ON tables (game, status, created, code)",
        "UPDATE tables SET vacant = 0 WHERE vacant = 1 AND listed = 0",
        # place: orders the events of one table. at: Unix time, as are all times from here on.
        "ALTER TABLE events ADD COLUMN place INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE events ADD COLUMN at DOUBLE PRECISION NOT NULL DEFAULT 0",
        "CREATE INDEX events_by_table ON events (table_id, listener, place)",
        # site_id: the `sub` by which the operator's site knows the player.
        "ALTER TABLE players ADD COLUMN site_id TEXT",
        "CREATE UNIQUE INDEX site_ids ON players (site_id) WHERE site_id IS NOT NULL",
        "ALTER TABLE players ADD COLUMN muted_until DOUBLE PRECISION NOT NULL DEFAULT 0",
        "ALTER TABLE players ADD COLUMN banned_until DOUBLE PRECISION NOT NULL DEFAULT 0",
        "ALTER TABLE players ADD COLUMN name_locked INTEGER NOT NULL DEFAULT 0",
        # deleted: 1 while tables may still hold the name or the chat, and then 2.
        "ALTER TABLE players ADD COLUMN deleted INTEGER NOT NULL DEFAULT 0",
        "CREATE INDEX being_deleted ON players (id) WHERE deleted = 1",
        "ALTER TABLE tokens ADD COLUMN made DOUBLE PRECISION NOT NULL DEFAULT 0",
        # One-use codes that set a password. kind: the player's `recovery`, or a moderator's `link`.
        """CREATE TABLE codes (
            player TEXT NOT NULL,
            kind TEXT NOT NULL,
            hash TEXT NOT NULL UNIQUE,
            expires DOUBLE PRECISION NOT NULL,
            PRIMARY KEY (player, kind)
        )""",
        # Who wrote the line, or '' if that is not known. NULL is as for `skeleton`.
        "ALTER TABLE chat ADD COLUMN player TEXT",
        "CREATE INDEX chat_by_player ON chat (player, table_id, number)",
        # What a table added to a player's row of `ratings`, so that it can be taken off again.
        """CREATE TABLE rating_changes (
            table_id TEXT NOT NULL,
            player TEXT NOT NULL,
            game TEXT NOT NULL,
            mu DOUBLE PRECISION NOT NULL,
            sigma DOUBLE PRECISION NOT NULL,
            opponents TEXT NOT NULL,
            is_void INTEGER NOT NULL,
            PRIMARY KEY (table_id, player)
        )""",
        "CREATE INDEX rating_changes_by_player ON rating_changes (player)",
        # player: who is reported. line: its number, or 0. quote: its text when it was reported.
        """CREATE TABLE reports (
            id TEXT PRIMARY KEY,
            at DOUBLE PRECISION NOT NULL,
            reporter TEXT NOT NULL,
            player TEXT NOT NULL,
            name TEXT NOT NULL,
            table_id TEXT NOT NULL,
            line INTEGER NOT NULL,
            quote TEXT NOT NULL,
            reason TEXT NOT NULL,
            is_open INTEGER NOT NULL
        )""",
        "CREATE INDEX reports_by_time ON reports (is_open, at, id)",
        "CREATE INDEX reports_by_player ON reports (player)",
        "CREATE INDEX reports_by_reporter ON reports (reporter)",
        # What moderators did. former: what an undo puts back, or NULL if there can be none.
        """CREATE TABLE moderation (
            id TEXT PRIMARY KEY,
            at DOUBLE PRECISION NOT NULL,
            act TEXT NOT NULL,
            player TEXT NOT NULL,
            table_id TEXT NOT NULL,
            detail TEXT NOT NULL,
            reason TEXT NOT NULL,
            moderator TEXT NOT NULL,
            former TEXT
        )""",
        "CREATE INDEX moderation_by_time ON moderation (at, id)",
        "CREATE INDEX moderation_by_player ON moderation (player, at, id)",
        # For Web Push. token: the hash of the one that it was made with.
        """CREATE TABLE subscriptions (
            token TEXT PRIMARY KEY,
            player TEXT NOT NULL,
            endpoint TEXT NOT NULL UNIQUE,
            p256dh TEXT NOT NULL,
            auth TEXT NOT NULL,
            language TEXT NOT NULL,
            made DOUBLE PRECISION NOT NULL
        )""",
        "CREATE INDEX subscriptions_by_player ON subscriptions (player)",
        "CREATE INDEX subscriptions_by_time ON subscriptions (made)",
        "CREATE TABLE secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        # version: of `body`. news: grows with its tables' rows too. busy: a server must look to it.
        """CREATE TABLE tournaments (
            id TEXT PRIMARY KEY,
            name TEXT NOT NULL,
            game TEXT NOT NULL,
            organiser TEXT NOT NULL,
            status TEXT NOT NULL,
            created DOUBLE PRECISION NOT NULL,
            changed DOUBLE PRECISION NOT NULL,
            version INTEGER NOT NULL,
            news INTEGER NOT NULL,
            busy INTEGER NOT NULL,
            body TEXT NOT NULL
        )""",
        "CREATE INDEX busy_tournaments ON tournaments (id) WHERE busy = 1",
        # A tournament's organiser and its entries' players.
        """CREATE TABLE tournament_players (
            tournament TEXT NOT NULL,
            player TEXT NOT NULL,
            PRIMARY KEY (tournament, player)
        )""",
        "CREATE INDEX tournaments_by_player ON tournament_players (player)",
        # started: running time, or NULL for a walkover that needed no table.
        """CREATE TABLE tournament_tables (
            id TEXT PRIMARY KEY,
            tournament TEXT NOT NULL,
            started DOUBLE PRECISION,
            absent TEXT NOT NULL,
            score TEXT
        )""",
        "CREATE INDEX tables_by_tournament ON tournament_tables (tournament)",
    ],
]
