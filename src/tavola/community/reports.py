"""A player's report of a line of chat, or of another player."""

from tavola.protocol.moderation import NewReport, Report
from tavola.rules import Refusal
from tavola.runtime.runtime import Runtime
from tavola.store import Store, chat, moderation, players, tables
from tavola.table.records import Person, new_id

_MOST_OPEN = 20  # by one player


async def add(runtime: Runtime, by: Person, new: NewReport) -> None:
    """The name and the line are copied, so that changing them hides nothing."""
    store, now = runtime.store, runtime.time.moment().unix_time
    player, name, quote = await _subject(store, new)
    if player == by.id:
        raise Refusal("You cannot report yourself.", "bad_request")
    earlier = await moderation.open_reports_by(store, by.id)
    about = player, name, new.table, new.line
    if any((each.player, each.name, each.table, each.line) == about for each in earlier):
        return
    if len(earlier) >= _MOST_OPEN:
        raise Refusal(f"{_MOST_OPEN} of your reports have yet to be read.", "rate_limited")
    report = Report(new_id(), now, by.id, by.name, *about, quote, new.reason, open=True)
    await store.transact(moderation.add_report(report))


async def _subject(store: Store, report: NewReport) -> tuple[str | None, str, str]:
    match report:
        case NewReport(table=str(table), line=int(number), seat=None, player=None):
            if written := await chat.one(store, table, number):
                return written.player, written.line.name, written.line.text
        case NewReport(table=str(table), line=None, seat=int(seat), player=None):
            header = await tables.header(store, table)
            if header and (occupant := dict(header.people()).get(seat)):
                person = occupant.person
                return None if person.old_client else person.id, person.name, ""
        case NewReport(table=None, line=None, seat=None, player=str(player_id)):
            if (player := await players.with_id(store, player_id)) and not player.deleted:
                return player.id, player.shown, ""
        case _:
            why = "A report has `table` with `line` or `seat`, or else `player`."
            raise Refusal(why, "bad_request")
    raise Refusal("There is no such line or player.", "not_found")
