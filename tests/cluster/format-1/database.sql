SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE FUNCTION public.append(holder text, ids text[], epochs bigint[], steps jsonb, row_epochs bigint[], row_ids text[], seqs integer[], acts bytea[], told bytea[]) RETURNS bigint[]
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    AS $$
        DECLARE lost BIGINT[] := lost_epochs(holder, ids, epochs); BEGIN
            INSERT INTO entries SELECT id, seq, entry, events
                FROM unnest(row_epochs, row_ids, seqs, acts, told)
                    AS new (epoch, id, seq, entry, events)
                WHERE epoch <> ALL (lost);
            IF steps <> '[]' THEN
                PERFORM run_steps(steps, lost);
            END IF;
            RETURN lost;
        END $$;
CREATE FUNCTION public.lost_epochs(holder text, ids text[], epochs bigint[]) RETURNS bigint[]
    LANGUAGE plpgsql
    AS $$ BEGIN
            RETURN ARRAY(
                SELECT claimed.epoch FROM unnest(ids, epochs) AS claimed (id, epoch)
                LEFT JOIN LATERAL (
                    SELECT node, epoch FROM leases WHERE table_id = claimed.id FOR SHARE
                ) AS held ON true
                WHERE (held.node, held.epoch) IS DISTINCT FROM (holder, claimed.epoch)
            );
        END $$;
CREATE FUNCTION public.note_revoked() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN
            INSERT INTO revoked SELECT OLD.hash, now() FROM players WHERE id = OLD.player;
            RETURN NULL;
        END $$;
CREATE FUNCTION public.run_steps(steps jsonb, lost bigint[]) RETURNS void
    LANGUAGE plpgsql
    AS $$ DECLARE step RECORD; changed BIGINT; BEGIN
            FOR step IN SELECT * FROM jsonb_to_recordset(steps)
                AS (sql TEXT, arguments TEXT[], changes BIGINT, epoch BIGINT)
            LOOP
                CONTINUE WHEN step.epoch = ANY (lost);
                EXECUTE step.sql USING step.arguments;
                GET DIAGNOSTICS changed = ROW_COUNT;
                IF changed <> step.changes THEN
                    RAISE unique_violation
                        USING MESSAGE = format('%s rows changed, not %s', changed, step.changes);
                END IF;
            END LOOP;
        END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.chat (
    table_id text NOT NULL,
    number integer NOT NULL,
    line bytea NOT NULL
);
CREATE TABLE public.counters (
    name text NOT NULL,
    value double precision NOT NULL
);
CREATE TABLE public.entries (
    table_id text NOT NULL,
    seq integer NOT NULL,
    entry bytea NOT NULL,
    events bytea
);
CREATE TABLE public.leases (
    table_id text NOT NULL,
    node text NOT NULL,
    epoch bigint NOT NULL
);
CREATE TABLE public.members (
    table_id text NOT NULL,
    player text NOT NULL,
    finished integer NOT NULL,
    created double precision NOT NULL
);
CREATE TABLE public.nodes (
    id text NOT NULL,
    protocol integer NOT NULL,
    relaying boolean NOT NULL,
    running_time double precision,
    renewed timestamp with time zone NOT NULL,
    expires timestamp with time zone NOT NULL
);
CREATE TABLE public.players (
    id text NOT NULL,
    name text NOT NULL,
    bot integer NOT NULL,
    seen double precision NOT NULL,
    login text,
    password text
);
CREATE TABLE public.queue (
    player text NOT NULL,
    game text NOT NULL,
    size integer NOT NULL,
    rating double precision NOT NULL,
    since double precision NOT NULL,
    asked double precision NOT NULL,
    table_id text
);
CREATE TABLE public.ratings (
    player text NOT NULL,
    game text NOT NULL,
    mu double precision NOT NULL,
    sigma double precision NOT NULL,
    games integer NOT NULL,
    rating double precision NOT NULL
);
CREATE TABLE public.revoked (
    hash text NOT NULL,
    at timestamp with time zone NOT NULL
);
CREATE TABLE public.tables (
    id text NOT NULL,
    game text NOT NULL,
    status text NOT NULL,
    listed integer NOT NULL,
    vacant integer NOT NULL,
    join_code text,
    created double precision NOT NULL,
    changed double precision NOT NULL,
    wake_at double precision,
    unrated integer NOT NULL,
    header bytea NOT NULL,
    snapshot bytea
);
CREATE TABLE public.tavola_format (
    common integer,
    own integer
);
CREATE TABLE public.tokens (
    hash text NOT NULL,
    player text NOT NULL
);
INSERT INTO public.chat VALUES ('a7ee4150d72ac08ba797', 1, '\x7b226e756d626572223a312c226e616d65223a22416461222c2273656174223a302c2274657874223a22476cc3bc636b20617566222c226174223a313739383630343036342e343539353936347d');
INSERT INTO public.counters VALUES ('running_time', 1.0021804639995935);
INSERT INTO public.entries VALUES ('a7ee4150d72ac08ba797', 1, '\x7b226b696e64223a227374617274222c226174223a302e307d', '\x5b5b7b2274797065223a226465616c74222c226e756d626572223a312c22666f726568616e64223a302c226465616c6572223a317d2c6e756c6c5d2c5b7b2274797065223a2268616e645f7365656e222c226361726473223a5b31382c392c31362c32342c31395d7d2c5b305d5d2c5b7b2274797065223a2268616e645f7365656e222c226361726473223a5b32302c33322c32362c332c32395d7d2c5b315d5d5d');
INSERT INTO public.entries VALUES ('a7ee4150d72ac08ba797', 2, '\x7b226b696e64223a22616374222c226174223a302e30352c2273656174223a312c22616374696f6e223a7b2274797065223a226b656570227d2c226964223a226130227d', '\x5b5b7b2274797065223a226b657074222c2273656174223a317d2c6e756c6c5d5d');
INSERT INTO public.entries VALUES ('a7ee4150d72ac08ba797', 3, '\x7b226b696e64223a22616374222c226174223a302e3037362c2273656174223a302c22616374696f6e223a7b2274797065223a226e616d655f7363686c6167222c227363686c6167223a307d2c226964223a226131227d', '\x5b5b7b2274797065223a227363686c61675f6e616d6564222c2273656174223a302c227363686c6167223a307d2c6e756c6c5d5d');
INSERT INTO public.entries VALUES ('a7ee4150d72ac08ba797', 4, '\x7b226b696e64223a22616374222c226174223a302e3039382c2273656174223a312c22616374696f6e223a7b2274797065223a226e616d655f7472756d70222c227472756d70223a307d2c226964223a226132227d', '\x5b5b7b2274797065223a227472756d705f6e616d6564222c2273656174223a312c227472756d70223a307d2c6e756c6c5d5d');
INSERT INTO public.leases VALUES ('a7ee4150d72ac08ba797', 'tavola-dbef8e89b331.1', 2);
INSERT INTO public.members VALUES ('a7ee4150d72ac08ba797', '03ae0d643aae377f7890', 0, 1798604064.1957512);
INSERT INTO public.members VALUES ('a7ee4150d72ac08ba797', '0c111ee53f63c13c5450', 0, 1798604064.1957512);
INSERT INTO public.nodes VALUES ('tavola-dbef8e89b331.1', 1, true, 1.0021804639995935, '2026-12-30 04:14:24.11432+00', '2026-12-30 04:14:24.614386+00');
INSERT INTO public.players VALUES ('03ae0d643aae377f7890', 'Ada', 0, 1798604064.1459837, NULL, NULL);
INSERT INTO public.players VALUES ('0c111ee53f63c13c5450', 'Ben', 0, 1798604064.191147, NULL, NULL);
INSERT INTO public.tables VALUES ('a7ee4150d72ac08ba797', 'watten', 'playing', 1, 0, NULL, 1798604064.1957512, 1798604064.459806, 0, 0, '\x7b226964223a226137656534313530643732616330386261373937222c2267616d65223a2277617474656e222c2276657273696f6e223a312c226f7074696f6e73223a7b22707265736574223a6e756c6c2c22746172676574223a6e756c6c2c22677561746572223a6e756c6c2c226b7269746973636865223a6e756c6c2c2277656c69223a6e756c6c2c2277656c695f7472756d70223a6e756c6c2c226f626c69676174696f6e223a6e756c6c2c2272616973696e67223a6e756c6c2c226765737472696368656e223a6e756c6c2c227363686f656e657265223a6e756c6c2c227363686c6167746175736368223a6e756c6c2c227363686c65636b656e223a6e756c6c2c226d61736368696e65223a6e756c6c2c22666f726568616e645f6e616d65735f626f7468223a6e756c6c2c22666f726568616e64223a302c22726f756e6473223a5b5d7d2c2273656564223a2264303068713055694e645151786b4f766a7a564e6946523637595057747a524f5a5569716356486d4c61553d222c227365617473223a5b7b22706572736f6e223a7b226964223a223033616530643634336161653337376637383930222c226e616d65223a22416461227d7d2c7b22706572736f6e223a7b226964223a223063313131656535336636336331336335343530222c226e616d65223a2242656e227d7d5d2c2263726561746564223a313739383630343036342e313935373531322c2263726561746f72223a223033616530643634336161653337376637383930222c227075626c6963223a747275652c226c6567616379223a66616c73652c227261746564223a66616c73652c2270726573656e6365223a747275652c22636c6f636b223a7b22696e697469616c5f73223a3630302e307d2c22706f6c696379223a7b7d2c226a6f696e5f636f6465223a6e756c6c2c22737461747573223a22706c6179696e67222c226f726967696e223a312e323432393831353637393939373737332c2268656c64223a66616c73652c227061757365645f6174223a6e756c6c2c22666f72666569745f6174223a6e756c6c2c22657870697265735f6174223a6e756c6c2c22636c6f736564223a66616c73652c226e657874223a6e756c6c2c22636861745f6c696e6573223a312c22736571223a342c2261776169746564223a5b305d2c22726573756c74223a6e756c6c2c227465616d73223a5b5d2c22706c61636573223a5b5d7d', NULL);
INSERT INTO public.tavola_format VALUES (1, 1);
INSERT INTO public.tokens VALUES ('48555abf5eec4f2885e30ff0e528c1e81d2ea7f2e97dbd2ff78092b74cd9ff8b', '03ae0d643aae377f7890');
INSERT INTO public.tokens VALUES ('59709aa5a680ba27589e6d9cb0092e64bb087ef6c828108918ba57e96ea535d4', '0c111ee53f63c13c5450');
ALTER TABLE ONLY public.chat
    ADD CONSTRAINT chat_pkey PRIMARY KEY (table_id, number);
ALTER TABLE ONLY public.counters
    ADD CONSTRAINT counters_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_pkey PRIMARY KEY (table_id, seq);
ALTER TABLE ONLY public.leases
    ADD CONSTRAINT leases_pkey PRIMARY KEY (table_id);
ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_pkey PRIMARY KEY (table_id, player);
ALTER TABLE ONLY public.nodes
    ADD CONSTRAINT nodes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.queue
    ADD CONSTRAINT queue_pkey PRIMARY KEY (player);
ALTER TABLE ONLY public.ratings
    ADD CONSTRAINT ratings_pkey PRIMARY KEY (player, game);
ALTER TABLE ONLY public.tables
    ADD CONSTRAINT tables_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (hash);
CREATE INDEX by_age ON public.tables USING btree (changed, id) WHERE (status = 'finished'::text);
CREATE INDEX deadlines ON public.tables USING btree (wake_at) WHERE (wake_at IS NOT NULL);
CREATE INDEX guests ON public.players USING btree (seen) WHERE (login IS NULL);
CREATE UNIQUE INDEX join_codes ON public.tables USING btree (game, join_code) WHERE (join_code IS NOT NULL);
CREATE INDEX leaderboard ON public.ratings USING btree (game, rating);
CREATE INDEX leases_by_node ON public.leases USING btree (node);
CREATE INDEX lobby ON public.tables USING btree (created, id) WHERE (listed = 1);
CREATE INDEX lobby_by_both ON public.tables USING btree (game, status, created, id) WHERE (listed = 1);
CREATE INDEX lobby_by_game ON public.tables USING btree (game, created, id) WHERE (listed = 1);
CREATE INDEX lobby_by_status ON public.tables USING btree (status, created, id) WHERE (listed = 1);
CREATE UNIQUE INDEX logins ON public.players USING btree (login) WHERE (login IS NOT NULL);
CREATE INDEX members_by_player ON public.members USING btree (player, finished, created, table_id);
CREATE INDEX queue_by_wish ON public.queue USING btree (game, size, asked);
CREATE INDEX revoked_by_time ON public.revoked USING btree (at);
CREATE INDEX to_rate ON public.tables USING btree (changed) WHERE (unrated = 1);
CREATE INDEX tokens_by_player ON public.tokens USING btree (player);
CREATE INDEX vacancies ON public.tables USING btree (game, created) WHERE (vacant = 1);
CREATE TRIGGER revoking AFTER DELETE ON public.tokens FOR EACH ROW EXECUTE FUNCTION public.note_revoked();
