"""Tables: making, finding, sitting at and running them, and their records."""

import asyncio
import io
import secrets

import segno
from msgspec import UNSET, Struct, structs

from tavola.community.lobby import checked_clock
from tavola.community.paging import PageQuery
from tavola.protocol import (
    AtPosition,
    Consent,
    Count,
    NewTable,
    OneSeat,
    RematchTerms,
    Replay,
    SeatCode,
    Seated,
    SeatOrder,
    SeatRequest,
    Status,
    TableInfo,
    Tables,
)
from tavola.rules import Refusal
from tavola.server.api.endpoint import Endpoints, Svg
from tavola.server.services import Services
from tavola.table import commands, wishes
from tavola.table.records import Person
from tavola.table.replay import Record

endpoints = Endpoints()

_TABLE = "/api/tables/{table_id}"
_CONTROLS: dict[commands.Control, str] = {  # do not translate
    "start": "Start with those who are seated. For the creator.",
    "resign": "Give the game up.",
    "pause": "Stop play and the clocks. For the creator of an unrated table.",
    "resume": "End a pause. For the creator.",
    "return": "Take your seat back from the bot that stands in.",
}


class LobbyQuery(PageQuery):
    game: str = ""
    status: Status | None = None


class ReplayQuery(Struct):
    seat: Count | None = None
    after: Count = 0


@endpoints.at("POST", "/api/tables", counts="tables_per_hour")
async def create_table(services: Services, player: Person, body: NewTable) -> TableInfo:
    """Make a table. You are not seated yet."""
    return await services.runtime.info(await services.lobby.create(body, player), player)


@endpoints.at("GET", "/api/tables")
async def list_tables(services: Services, asker: Person | None, query: LobbyQuery) -> Tables:
    """Public tables, newest first, in pages."""
    return await services.lobby.public_tables(asker, query.game, query.status or "", query.cursor)


@endpoints.at("GET", _TABLE)
async def get_table(services: Services, asker: Person | None, table_id: str) -> TableInfo:
    """One table."""
    return await services.runtime.info(table_id, asker)


@endpoints.at("POST", f"{_TABLE}/seats")
async def take_seat(services: Services, player: Person, table_id: str, body: SeatRequest) -> Seated:
    """Sit down, or seat a bot. Play starts when the last seat fills."""
    command: commands.Command
    if body.bot is None:
        await services.lobby.check_table_limit(player, table_id)
        command = commands.Sit(player, body.seat)
    else:
        table = await services.runtime.info(table_id, None)
        box = services.lobby.box(table.game)
        bots = box.versions().get(table.version, box).all_bots()
        if body.bot not in bots:
            raise Refusal(f"This game's bots are: {', '.join(bots)}.", "bad_request")
        command = commands.AddBot(player, body.bot, bots[body.bot].title, body.seat)
    return await _seated(services, table_id, command)


@endpoints.at("DELETE", f"{_TABLE}/seats")
async def leave_seat(services: Services, player: Person, table_id: str) -> TableInfo:
    """Give up your seat at a waiting table."""
    return await _run(services, table_id, commands.Do(player, "leave"))


def _add_control(what: commands.Control, summary: str) -> None:
    async def control(services: Services, player: Person, table_id: str) -> TableInfo:
        return await _run(services, table_id, commands.Do(player, what))

    control.__name__, control.__doc__ = what, summary
    endpoints.at("POST", f"{_TABLE}/{what}")(control)


for _what, _summary in _CONTROLS.items():
    _add_control(_what, _summary)


def _add_wish(kind: wishes.Kind, summary: str) -> None:
    async def make(
        services: Services, player: Person, address: str, table_id: str, body: AtPosition
    ) -> TableInfo:
        if kind == "undo":
            services.limiter.count_undo(address)
        return await _run(services, table_id, commands.MakeWish(player, kind, body.seq))

    async def drop(services: Services, player: Person, table_id: str) -> TableInfo:
        """Withdraw that wish, or decline it."""
        return await _run(services, table_id, commands.DropWish(player, kind))

    make.__name__, make.__doc__, drop.__name__ = kind, summary, f"drop_{kind}"
    endpoints.at("POST", f"{_TABLE}/{kind}")(make)
    endpoints.at("DELETE", f"{_TABLE}/{kind}")(drop)


_add_wish(
    "undo", "Ask to take your last move back, or agree to another's wish."
)  # do not translate
_add_wish("draw", "Offer a draw, or accept one.")  # do not translate


@endpoints.at("POST", f"{_TABLE}/rematch", counts="tables_per_hour")
async def rematch(
    services: Services, player: Person, table_id: str, body: RematchTerms
) -> TableInfo:
    """Ask for a rematch, perhaps on new terms. Once all have asked, `next` is its table."""
    await services.lobby.check_table_limit(player, table_id)
    if body.clock is not UNSET:
        table = await services.runtime.info(table_id, None)
        realtime = services.lobby.box(table.game).rules.realtime
        body = structs.replace(body, clock=checked_clock(body.clock, table.rated, realtime))
    return await _run(services, table_id, commands.Rematch(player, body))


@endpoints.at("POST", f"{_TABLE}/remove")
async def remove(services: Services, player: Person, table_id: str, body: OneSeat) -> TableInfo:
    """Take someone off a waiting table, and keep them off it. For the creator."""
    return await _run(services, table_id, commands.Remove(player, body.seat))


@endpoints.at("POST", f"{_TABLE}/arrange")
async def arrange(services: Services, player: Person, table_id: str, body: SeatOrder) -> TableInfo:
    """Put a waiting table's seats in this order, or with none shuffle them. For the creator."""
    if (order := body.order) is None:
        size = len((await services.runtime.info(table_id, None)).seats)
        order = secrets.SystemRandom().sample(range(size), size)
    return await _run(services, table_id, commands.Arrange(player, order))


@endpoints.at("POST", f"{_TABLE}/creator")
async def pass_role(services: Services, player: Person, table_id: str, body: OneSeat) -> TableInfo:
    """Make that seat's player the table's creator in your place."""
    return await _run(services, table_id, commands.PassRole(player, body.seat))


@endpoints.at("POST", f"{_TABLE}/abort")
async def abort(services: Services, player: Person, table_id: str) -> None:
    """End an unrated game with no winner, or clear a waiting table away. See `can_call_off`."""
    await services.runtime.command(table_id, commands.Do(player, "abort"))


@endpoints.at("POST", f"{_TABLE}/stand-in")
async def stand_in(services: Services, player: Person, table_id: str, body: OneSeat) -> TableInfo:
    """Hand an absent seat to a bot until its owner returns. For the creator of an unrated table."""
    return await _run(services, table_id, commands.StandIn(player, body.seat))


@endpoints.at("POST", f"{_TABLE}/handover")
async def handover(services: Services, player: Person, table_id: str, body: OneSeat) -> SeatCode:
    """Make a one-use code that takes your seat, or one whose player has long been gone."""
    code = secrets.token_urlsafe(18)
    await services.runtime.command(table_id, commands.OfferSeat(player, body.seat, code))
    return SeatCode(code)


@endpoints.at("POST", f"{_TABLE}/consent")
async def consent(services: Services, player: Person, table_id: str, body: Consent) -> TableInfo:
    """Agree that a seat goes to someone else, or void the code that is out for it."""
    return await _run(services, table_id, commands.AnswerOffer(player, body.seat, body.agree))


@endpoints.at("POST", f"{_TABLE}/claim")
async def claim(services: Services, player: Person, table_id: str, body: SeatCode) -> Seated:
    """Take a seat with a code from `handover`."""
    return await _seated(services, table_id, commands.ClaimSeat(player, body.code))


@endpoints.at("GET", f"{_TABLE}/record")
async def record(services: Services, table_id: str) -> Record:
    """A finished table's record; 409 before that."""
    await services.tournaments.require_open_deal(table_id)
    return await services.replays.record(table_id)


@endpoints.at("GET", f"{_TABLE}/replay")
async def replay(services: Services, table_id: str, query: ReplayQuery) -> Replay:
    """A finished table as a seat or a spectator saw it, entry by entry, in pages."""
    await services.tournaments.require_open_deal(table_id)
    return await services.replays.page(table_id, query.seat, query.after)


@endpoints.at("GET", f"{_TABLE}/qr.svg")
async def qr_code(services: Services, table_id: str, origin: str) -> Svg:
    """The invitation as a QR code."""
    table = await services.runtime.info(table_id, None)
    return await qr_code_of(services, origin, f"/t/{table.id}")


async def qr_code_of(services: Services, origin: str, path: str) -> Svg:
    address = origin + path
    if len(address) > 400 or not address.isprintable():
        raise Refusal("The Host header is no address.", "bad_request")
    async with services.drawing:  # A code takes 10 to 100 ms, which no table should wait for.
        code = await asyncio.to_thread(segno.make_qr, address)
    code.save(svg := io.BytesIO(), "svg", light="#fff", omitsize=True)
    return Svg(svg.getvalue())


async def _run(services: Services, table_id: str, command: commands.Command) -> TableInfo:
    await services.runtime.command(table_id, command)
    return await services.runtime.info(table_id, command.by)


async def _seated(services: Services, table_id: str, command: commands.Command) -> Seated:
    seat = await services.runtime.command(table_id, command)
    assert seat is not None
    return Seated(seat)
