"""What a player has left at tables, which is their name and their chat: changing or erasing it."""

from contextlib import suppress

from msgspec.structs import replace

from tavola.rules import Refusal
from tavola.runtime.runtime import Runtime
from tavola.store import chat, events, history, moderation, players, ratings
from tavola.table.chat import HISTORY
from tavola.table.commands import SERVER, Control, Do, EditChat, ReplaceName
from tavola.table.records import Header, Person


async def replace_name(runtime: Runtime, person: Person) -> None:
    """At finished tables too, and on each line of chat."""
    store = runtime.store
    async for table in history.tables_of(store, person.id):
        await _replace_name_at(runtime, table, person)
    async for table_id, written in chat.by_player(store, person.id):
        lines = [replace(each.line, name=person.name) for each in written]
        await store.transact(*(chat.rewrite(table_id, line) for line in lines))
        edit = EditChat(SERVER, [line.number for line in lines], lines[-2 * HISTORY :])
        await runtime.try_command(table_id, edit)


async def erase(runtime: Runtime, player_id: str) -> bool:
    """For a deleted player. It is safe to repeat. True if there was nothing left to do."""
    store, person, was_clean = runtime.store, Person(player_id, players.DELETED_NAME), True
    async for table in history.tables_of(store, player_id):
        if table.status != "finished":
            await runtime.try_command(table.id, Do(person, _how_to_leave(table, person)))
        was_clean &= not await _replace_name_at(runtime, table, person)
    async for table_id, written in chat.by_player(store, player_id):
        was_clean = False
        edit = EditChat(SERVER, [each.line.number for each in written], [])
        await runtime.try_command(table_id, edit)  # First, so that a failure leaves them to find.
        await store.transact(*map(chat.delete, written))
    await store.transact(*moderation.erase(player_id))
    return was_clean


async def finish_erasing(runtime: Runtime) -> None:
    """Make up for a crash, or a legacy game that went on. Ratings go last, since the games that
    the player gave up are rated by them."""
    for player_id in await players.being_deleted(runtime.store):
        with suppress(Refusal):
            if await erase(runtime, player_id):
                done = players.finish_deleting(player_id)
                await runtime.store.transact(*ratings.erase(player_id), done)


def _how_to_leave(table: Header, person: Person) -> Control:
    if table.seat_of(person) is None:  # They only made it.
        return "abort" if table.status == "waiting" else "resume"
    return "leave" if table.status == "waiting" else "resign"


async def _replace_name_at(runtime: Runtime, table: Header, person: Person) -> bool:
    """True if the table had another name for this person."""
    seat = table.seat_of(person)
    shown = table.seats[seat] if seat is not None else None
    if shown is None or shown.person.name == person.name:
        return False
    await runtime.try_command(table.id, ReplaceName(person))
    for waiting in await events.of_table(runtime.store, table.id):
        _, then = waiting.read()
        for _, occupant in then.people():
            if occupant.person.id == person.id:
                occupant.person = replace(occupant.person, name=person.name)
        await runtime.store.transact(events.rewrite(waiting, then))
    return True
