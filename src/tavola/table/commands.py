"""Requests to a table that come by other ways than its socket, and who may make them."""

from typing import TypeAlias

from msgspec import Struct

from tavola.rules import Emote, Refusal, Seat, log
from tavola.table import absence, seating
from tavola.table.records import Control, Person
from tavola.table.table import Table


class _Command(Struct, frozen=True, tag=True):
    by: Person


class Sit(_Command, frozen=True):
    seat: Seat | None = None


class AddBot(_Command, frozen=True):
    bot: str
    title: str
    seat: Seat | None = None


class Resize(_Command, frozen=True):
    players: int


class Do(_Command, frozen=True):
    what: Control


class StandIn(_Command, frozen=True):
    seat: Seat


class OfferSeat(_Command, frozen=True):
    seat: Seat
    code: str


class ClaimSeat(_Command, frozen=True):
    code: str


Command: TypeAlias = Sit | AddBot | Resize | Do | StandIn | OfferSeat | ClaimSeat


def run(table: Table, command: Command, now: float, unix_time: float) -> Seat | None:
    """Gives the seat that the command filled, if it filled one."""
    by = command.by
    if by.old_client and not table.header.legacy:
        raise Refusal("There is no such table.", "not_found")
    match command:
        case Sit(seat=seat):
            return seating.sit(table, by, seat, now)
        case AddBot(bot=bot, title=title, seat=seat):
            # Where an old client waits, anyone could take the seat, so anyone may send a bot.
            if table.header.creator is not None:
                _require_host(table, by)
            return seating.add_bot(table, bot, title, seat, now)
        case ClaimSeat(code=code):
            return seating.claim_seat(table, by, code, now)
        case Resize(players=players):
            _require_host(table, by)
            seating.resize(table, players, now)
        case StandIn(seat=seat):
            _require_absent(table, by, seat)
            if seat not in table.match.away:
                table.enter(log.Leave(table.time(now), seat), now)
            table.occupant(seat).stand_in = table.out.save = True
        case OfferSeat(seat=seat, code=code):
            _require_absent(table, by, seat)
            if table.occupant(seat).person.old_client:
                raise Refusal("Only an old client can take an old client's seat.", "conflict")
            seating.offer_seat(table, seat, code)
        case Do(what=what):
            _control(table, by, what, now, unix_time)
    return None


def _control(table: Table, by: Person, what: Control, now: float, unix_time: float) -> None:
    header = table.header
    match what:
        case "start":
            _require_host(table, by)
            seating.start(table, now)
        case "leave":
            seating.leave(table, _seat_of(table, by), now)
        case "rematch":
            seating.ask_for_rematch(table, _seat_of(table, by), now, unix_time)
        case "return":
            absence.come_back(table, _seat_of(table, by), now)
        case "resign":
            seat = _seat_of(table, by)
            _require_playing(table)
            if header.rated and not table.match.game.underway():
                # Else a player who never gets ready would win by waiting.
                table.enter(log.Stop(table.time(now), "aborted"), now)
            else:
                table.enter(log.Resign(table.time(now), seat), now)
                table.emote(seat, Emote.CONCEDE)
        case "pause" | "resume":
            _require_creator(table, by)
            _require_playing(table)
            header.held, table.out.save = what == "pause", True
        case "abort" if header.status == "waiting" and by.id == header.creator:
            table.out.delete = True
        case "abort":
            _require_creator(table, by)
            _require_playing(table)
            table.enter(log.Stop(table.time(now), "aborted"), now)


def _seat_of(table: Table, person: Person) -> Seat:
    seat = table.header.seat_of(person)
    if seat is None:
        raise Refusal("You have no seat at this table.", "forbidden")
    return seat


def _require_playing(table: Table) -> None:
    if table.header.status != "playing":
        raise Refusal("The game is not being played.", "conflict")


def _require_host(table: Table, person: Person) -> None:
    header = table.header
    shares_table = header.legacy and (person.old_client or header.seat_of(person) is not None)
    if person.id != header.creator and not shares_table:
        raise Refusal("Only the table's creator can do that.", "forbidden")


def _require_creator(table: Table, person: Person) -> None:
    if person.id != table.header.creator:
        raise Refusal("Only the table's creator can do that.", "forbidden")
    if table.header.rated:
        raise Refusal("Nobody can do that at a rated table.", "forbidden")


def _require_absent(table: Table, by: Person, seat: Seat) -> None:
    _require_creator(table, by)
    _require_playing(table)
    if seat in table.connected or table.occupant(seat).house_bot:
        raise Refusal("That seat's player is here.", "conflict")
