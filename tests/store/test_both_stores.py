import asyncio

import msgspec
import pytest

from tavola.community import housekeeping
from tavola.community.names import compared
from tavola.protocol import ChatLine, Rating
from tavola.store import (
    NEWEST,
    Changes,
    Conflict,
    Statement,
    StoreError,
    counters,
    players,
    queue,
    ratings,
    tables,
)
from tavola.store.queue import Ticket
from tavola.store.ratings import Skill
from tavola.table.records import Person, Row
from tests.store.rows import create, header, moves, saved, seqs
from tests.support.local import eventually
from tests.support.playing import CARDS, party, refusal

AWKWARD = 'O\'Neil \\ "$1" {a,b} NULL; -- ß🎲'


def ids(headers):
    return [each.id for each in headers]


async def test_a_commit_comes_back_byte_for_byte(store):
    table = await create(store, header("t", "ada"))
    rows = [Row(1, bytes(range(256)), None), Row(2, b"", b"[]"), Row(3, b"{}", b"\0")]
    snapshot = msgspec.msgpack.encode({"seq": 1, "rest": bytes(range(256))})
    line = ChatLine(1, AWKWARD, 0, AWKWARD, 1.5)
    changes = Changes(
        tables=[saved(table, snapshot, wake_at=0.1 + 0.2)],
        rows=[("t", row) for row in rows],
        lines=[("t", line, "ada")],
    )
    assert not await store.commit(changes)
    assert await tables.load(store, "t") == (table, snapshot, rows[1:], 0.1 + 0.2, 0)
    assert await tables.rows(store, "t", until=2) == rows[:2]
    assert await tables.chat(store, "t") == [line]


async def test_a_second_entry_for_one_seq_fails_the_whole_commit(store):
    for id in "ab":
        await create(store, header(id))
    await store.commit(moves(("a", 1)))
    with pytest.raises(StoreError):
        await store.commit(moves(("b", 1), ("a", 1)))
    await store.commit(moves(*(("a", seq) for seq in range(2, 1000))))
    assert (await seqs(store, "a"), await seqs(store, "b")) == (list(range(1, 1000)), [])


async def test_a_transaction_that_meets_a_surprise_changes_nothing(store):
    add = Statement("INSERT INTO tokens VALUES ($1, $2, 0)", ("hash", "ada"))
    for surprise in (add, Statement("DELETE FROM tokens WHERE player = $1", ("bob",), changes=1)):
        with pytest.raises(Conflict):
            await store.transact(add, surprise)
    assert not await store.fetch("SELECT hash FROM tokens")


async def test_a_deleted_table_leaves_no_row(store):
    await create(store, header("t", "ada"))
    await store.commit(moves(("t", 1)))
    await store.commit(Changes(lines=[("t", ChatLine(1, "Ada", 0, "Hi", 1), "ada")], deleted=["t"]))
    for name in ("tables", "entries", "members", "chat"):
        assert not await store.fetch(f"SELECT 1 FROM {name}")


async def test_a_join_code_is_unique_and_passes_to_the_next_table(store):
    first = await create(store, header("first", join_code=AWKWARD))
    second = await create(store, header("second", legacy=True))
    with pytest.raises(Conflict):
        await create(store, header("third", join_code=AWKWARD))
    first.legacy.join_code, second.legacy.join_code = None, AWKWARD
    await store.commit(Changes(tables=[saved(second), saved(first)]))
    assert await tables.with_join_code(store, "cards", AWKWARD) == "second"


async def test_lobby_pages_miss_no_table_made_at_the_same_moment(store):
    for id, created in zip("abcd", [1.25, 2.000001, 2.000001, 3], strict=True):
        await create(store, header(id, created=created, legacy=id == "b"))
    await create(store, header("hidden", public=False))
    await create(store, header("other", game="chess", status="playing", created=0.5))
    assert ids(await tables.listed(store, "cards", "waiting", NEWEST, 2)) == ["d", "c"]
    assert ids(await tables.listed(store, "", "", (2.000001, "c"), 9)) == ["b", "a", "other"]
    assert ids(await tables.listed(store, "", "playing", NEWEST, 9)) == ["other"]
    assert await tables.vacant(store, "cards", 9) == ["b"]


async def test_a_players_tables_are_counted_and_paged(store):
    for created, (id, status) in enumerate(zip("abc", ["finished"] * 2 + ["playing"], strict=True)):
        await create(store, header(id, "ada", status=status, created=created))
    assert [await tables.unfinished_count(store, "ada", but) for but in ("", "c")] == [1, 0]
    assert ids(await tables.of_player(store, "ada", True, NEWEST, 9)) == ["b", "a"]
    assert ids(await tables.of_player(store, "ada", True, (1, "b"), 9)) == ["a"]
    assert await tables.last_seqs(store, "ada") == {"c": 0}
    await store.commit(moves(("a", 1), ("c", 1), ("c", 2)))
    assert await tables.last_seqs(store, "ada") == {"c": 2}


async def test_deadlines_old_tables_and_the_running_time_are_found(store):
    for id, wake_at in {"live": tables.LIVE, "soon": 5, "late": 50, "never": None}.items():
        await create(store, header(id), wake_at=wake_at)
    for id, changed in {"old": 10, "new": 90}.items():
        await create(store, header(id, status="finished"), changed=changed)
    assert await tables.due(store, -1, 10) == ["live", "soon"]
    assert await tables.finished_between(store, (0.0, ""), 50, 9) == [(10, "old")]
    for now in (7.5, 3):
        await store.transact(counters.raise_to(counters.RUNNING_TIME, now))
    assert await counters.read(store, counters.RUNNING_TIME) == 7.5


async def holder(store, token):
    return await players.with_token_hash(store, players.token_hash(token))


async def guest(store, name):
    person, token = await players.create(store, compared(name), False, 1)
    return await players.with_id(store, person.id), token


async def test_an_account_has_one_login_and_a_new_password_revokes_its_other_tokens(store):
    (ada, token), (bob, _) = await guest(store, AWKWARD), await guest(store, "Bob")
    await players.set_password(store, ada, "old", compared("Bob"), token)
    with pytest.raises(Conflict):
        await players.set_password(store, bob, "other", compared("B0b"), "")
    assert (await players.with_id(store, bob.id))[:5] == (bob.id, "Bob", "Bob (guest)", None, None)
    (ada,) = await players.accounts(store, compared("B0B"))
    await players.rename(store, ada, compared(AWKWARD))
    spare = await players.add_token(store, ada, 1)
    assert await players.set_password(store, ada, "new", None, token) == [players.token_hash(spare)]
    assert [each[:5] for each in await players.accounts(store, compared("bob"))] == [
        (ada.id, AWKWARD, AWKWARD, "bob", "new")
    ]
    assert [bool(await holder(store, each)) for each in (token, spare)] == [1, 0]
    await players.revoke(store, token)
    assert await holder(store, token) is None


async def test_only_guests_with_nothing_expire(store):
    made = [await guest(store, name) for name in ("Gone", "Sat", "Back", "Own")]
    _, seated, back, _ = (person.id for person, _ in made)
    await create(store, header("t", seated))
    await players.mark_seen(store, back, 100)
    await players.set_password(store, made[3][0], "hash", compared("Own"), made[3][1])
    assert [await players.expire_guests(store, 50, 9) for _ in range(2)] == [1, 0]
    assert [bool(await holder(store, token)) for _, token in made] == [0, 1, 1, 1]
    assert len(await store.fetch("SELECT 1 FROM tokens")) == 3


async def test_racing_raters_count_a_game_once(store):
    ada, _ = await guest(store, "Ada")
    skill = Skill(27.123456789012345, 8, 1, ("ben", "cleo"))
    racing = (store.transact(ratings.save("cards", ada.id, skill)) for _ in range(5))
    assert (await asyncio.gather(*racing, return_exceptions=True)).count(None) == 1
    assert await ratings.skill(store, "cards", ada.id) == skill
    assert [(s.name, s.rating) for s in await ratings.best(store, "cards", 2, 9)] == [
        ("Ada", skill.rating)
    ]
    assert await ratings.of(store, ada.id, 3) == [Rating("cards", skill.rating, 1, 1)]


async def test_the_queue_gives_those_who_still_ask_and_each_ticket_one_table(store):
    tickets = []
    for name, asked in [("Me", 9), ("Other", 9), ("Leaver", 9), ("Gone", 2)]:
        person, _ = await guest(store, name)
        tickets.append(Ticket(person.id, "cards", 2, 1000, 1, asked))
    await queue.keep(store, tickets)
    me, other, leaver, _ = tickets
    racing = (store.transact(queue.give_table(me, table, False)) for table in "abcde")
    winner = (await asyncio.gather(*racing, return_exceptions=True)).index(None)
    await queue.keep(store, [me])
    await queue.mark_told(store, paired := me._replace(table_id="abcde"[winner], told=1))
    for each in (me, leaver):
        await queue.remove(store, each.player, None)
    assert await queue.ticket_of(store, me.player) == paired
    assert await queue.waiting(store, "cards", 2, 5) == {other: Person(other.player, "Other")}
    await queue.remove_stale(store, 5)
    await queue.remove(store, me.player, paired.table_id)
    assert len(await store.fetch("SELECT 1 FROM queue")) == 1


async def test_upgrading_and_clearing_away_work_on_either_store(local, either_db):
    server = await local({"db": either_db, "cluster.lease_s": 60}, CARDS)
    played, aborted = await party(server, rated=True), await party(server)
    await server.post("/api/accounts", {"password": "a long password"}, played.players[0])
    await played.finish()
    await aborted.do(0, "abort")
    await server.events_heard()
    as_in_format_1 = (
        "DELETE FROM names",
        "UPDATE players SET skeleton = NULL",
        "UPDATE ratings SET opponents = NULL, opponent_count = 0",
    )
    await server.runtime.store.transact(*map(Statement, as_in_format_1))
    await server.restart(down_s=8 * 86400)
    assert await refusal(server.player("PIayer O")) == (409, "name_taken")
    assert (await server.get("/api/me", played.players[0]))["ratings"][0]["opponents_needed"] == 2

    async def only_the_played_one_is_left():
        await server.advance(5)  # The leases of the last run keep a table for a moment.
        await housekeeping.tidy(server.runtime, server.services.settings)
        return [each["id"] for each in (await server.get("/api/tables"))["tables"]] == [
            played.table
        ]

    assert await eventually(only_the_played_one_is_left)


async def test_a_long_game_with_its_chat_and_clock_outlasts_a_restart(local, either_db):
    server = await local({"db": either_db, "cluster.lease_s": 60}, CARDS)
    game = await party(server, options={"moves": 100}, clock={"move_s": 60})
    await game.sockets[0].send(type="chat", text=AWKWARD)
    await game.move(*[0, 1] * 35)
    await server.advance(20)
    await server.restart(down_s=3600)
    socket = await game.reconnect(0, since=1)
    assert (socket.state["seq"], len(socket.state["events"])) == (71, 70)
    assert socket.state["clocks"][0] == 40
    assert (await socket.next("chat"))["lines"][0]["text"] == AWKWARD


async def test_text_that_postgres_cannot_hold_is_never_the_databases_fault(local, either_db):
    server = await local({"db": either_db, "cluster.lease_s": 60}, CARDS)
    ada = await server.player()
    for request in (
        server.get("/api/tables/a%00b"),
        server.get("/api/tables/a%00b/record"),
        server.get("/api/tables?game=%00"),
        server.get("/api/tables?after=1_%00"),
        server.get("/api/leaderboard?game=%00"),
        server.post("/api/players", {"name": "a\0b"}),
        server.post("/api/me", {"name": "a\0b"}, ada),
        server.post("/api/sessions", {"name": "a\0b", "password": "a\0b"}),
        server.post("/api/queue", {"game": "cards", "players": 2**31 - 1}, ada),
    ):
        assert 400 <= (await refusal(request))[0] < 500
