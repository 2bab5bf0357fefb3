"""Requests to a table that come by other ways than its socket, and who may make them."""

from typing import Literal, TypeAlias

from msgspec import Struct, field
from msgspec.structs import replace

from tavola.protocol import ChatLine, RematchTerms
from tavola.rules import Emote, Notice, Refusal, Result, Seat, log
from tavola.table import absence, chat, handover, rematch, seating, wishes
from tavola.table.effects import Finished
from tavola.table.info import can_call_off, no_shows
from tavola.table.ledger import encode
from tavola.table.records import Outcome, Person, Row
from tavola.table.table import Table

# `decline`: a player who was paired for a quick match will not come.
# `step_down`: the creator's role passes to someone who plays on.
Control = Literal[
    "start", "leave", "resign", "pause", "resume", "abort", "return", "decline", "step_down"
]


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


class AnswerOffer(_Command, frozen=True):
    seat: Seat
    agree: bool


class ClaimSeat(_Command, frozen=True):
    code: str


class Rematch(_Command, frozen=True):
    terms: RematchTerms = field(default_factory=RematchTerms)


class MakeWish(_Command, frozen=True):
    kind: wishes.Kind
    seq: int | None = None


class DropWish(_Command, frozen=True):
    kind: wishes.Kind


class Remove(_Command, frozen=True):
    seat: Seat


class Arrange(_Command, frozen=True):
    order: list[Seat]


class PassRole(_Command, frozen=True):
    seat: Seat


class Rename(_Command, frozen=True):
    """`by` has a new name."""


# These three are the server's own, so nobody's right to them is checked.


class ReplaceName(_Command, frozen=True):
    """The old name of `by` must go, even from a bot's seat or a finished table."""


class EditChat(_Command, frozen=True):
    removed: list[int]
    added: list[ChatLine]


class Close(_Command, frozen=True):
    """End the table with no winner, and take it off the lists."""


SERVER = Person("", "")


Command: TypeAlias = (
    Rematch
    | MakeWish
    | DropWish
    | Remove
    | Arrange
    | PassRole
    | Rename
    | ReplaceName
    | EditChat
    | Close
    | Sit
    | AddBot
    | Resize
    | Do
    | StandIn
    | OfferSeat
    | AnswerOffer
    | ClaimSeat
)

_ONLY_THE_CREATOR = "Only the table's creator can do that."
_WHILE_SET_ASIDE = "abort", "leave"
_NEED_NO_GAME = Rematch, Rename, ReplaceName, EditChat, Close


def run(table: Table, command: Command, now: float, unix_time: float) -> Seat | None:
    """Gives the seat that the command filled, if it filled one."""
    by, why = command.by, table.header.progress.set_aside
    needs_no_game = isinstance(command, Do) and command.what in _WHILE_SET_ASIDE
    if why and not (needs_no_game or isinstance(command, _NEED_NO_GAME)):
        raise Refusal(why, "conflict")
    match command:
        case Sit(seat=seat):
            return seating.sit(table, by, seat, now)
        case AddBot(bot=bot, title=title, seat=seat):
            _require(table.policy.may_add_bots(by), _ONLY_THE_CREATOR)
            return seating.fill(table, seating.server_bot(bot, title), seat, now)
        case ClaimSeat(code=code):
            return handover.claim(table, by, code, now)
        case OfferSeat(seat=seat, code=code):
            _require_playing(table)
            handover.offer(table, by, seat, code, now)
        case AnswerOffer(seat=seat, agree=agree):
            handover.consent(table, _seat_of(table, by), seat, agree)
        case Resize(players=players):
            _require(table.policy.may_start(by), _ONLY_THE_CREATOR)
            seating.resize(table, players, now)
        case StandIn(seat=seat):
            _require_creator_of_game(table, by)
            if seat in table.connected or table.occupant(seat).server_bot:
                raise Refusal("That seat's player is here.", "conflict")
            if seat not in table.match.away:
                table.enter(log.Leave(table.time(now), seat), now)
            table.occupant(seat).stand_in = True
        case Rematch(terms=terms):
            seating.rename(table, by)
            rematch.ask(table, _seat_of(table, by), terms, now, unix_time)
        case MakeWish(kind=kind, seq=seq):
            _require_playing(table)
            wishes.ask(table, _seat_of(table, by), kind, seq, now)
        case DropWish(kind=kind):
            _require_playing(table)
            wishes.drop(table, _seat_of(table, by), kind)
        case Remove(seat=seat):
            _require(by.id == table.header.creator, _ONLY_THE_CREATOR)
            seating.remove(table, seat, now)
        case Arrange(order=order):
            _require(by.id == table.header.creator, _ONLY_THE_CREATOR)
            seating.arrange(table, order, now)
        case PassRole(seat=seat):
            _require(by.id == table.header.creator, _ONLY_THE_CREATOR)
            if not seating.pass_role(table, [seat]):
                raise Refusal("Only a person who plays in the page can take the role.", "conflict")
            table.send_info()
        case Rename():
            if seating.rename(table, by):
                table.send_info()
        case ReplaceName():
            _replace_name(table, by)
        case EditChat(removed=removed, added=added):
            chat.edit(table, removed, added)
        case Close():
            if table.header.status != "finished":
                _call_off(table, now)
            table.header.setup = replace(table.header.setup, public=False)
            table.policy.close()
        case Do(what=what):
            _control(table, by, what, now)
    return None


def _control(table: Table, by: Person, what: Control, now: float) -> None:
    header = table.header
    match what:
        case "start":
            _require(table.policy.may_start(by), _ONLY_THE_CREATOR)
            seating.start(table, now)
        case "leave":
            seating.leave(table, _seat_of(table, by), now)
        case "return":
            absence.come_back(table, _seat_of(table, by), now)
        case "resign":
            seat = _seat_of(table, by)
            _require_playing(table)
            if table.resigning_calls_off(seat):
                absence.call_off(table, now)
            else:
                table.enter(log.Resign(table.time(now), seat), now)
                table.emote(seat, Emote.CONCEDE)
                _step_down(table, by)
        case "step_down":
            _step_down(table, by)
        case "decline":
            _require_playing(table)
            if not header.setup.quick_match or _seat_of(table, by) not in no_shows(header):
                raise Refusal("You have come to this table; resign instead.", "conflict")
            for _, occupant in header.people():  # The others may still be on their way.
                occupant.came = occupant.person.id != by.id
            absence.call_off(table, now)
        case "pause" | "resume":
            _require_creator_of_game(table, by)
            header.timing.held = what == "pause"
        case "abort":
            if not can_call_off(header, by):
                _require_creator_of_game(table, by)
            _call_off(table, now)


def _step_down(table: Table, person: Person) -> None:
    header = table.header
    if table.is_playing and person.id == header.creator:
        others = (seat for seat, occupant in header.people() if occupant.person.id != person.id)
        seating.pass_role(table, (seat for seat in others if seat not in table.match.resigned))


def _replace_name(table: Table, person: Person) -> None:
    occupant = table.occupant(_seat_of(table, person))
    if table.policy.keeps_seats and table.header.status != "finished":
        raise Refusal("Old clients know this seat by its name until the game ends.", "conflict")
    seating.rename(table, person)
    occupant.person = replace(occupant.person, name=person.name)
    if table.header.next is None:
        occupant.rematch = False  # A deleted player could not come to it.
    table.send_info()


def _call_off(table: Table, now: float) -> None:
    if table.header.status == "waiting":
        table.is_deleted = True
    elif table.header.progress.set_aside:
        _call_off_without_the_game(table, now)
    else:
        absence.call_off(table, now)


def _call_off_without_the_game(table: Table, now: float) -> None:
    header, players = table.header, len(table.header.seats)
    timing, result = header.timing, Result([], [0] * players, "aborted")
    entry = log.Stop(round((timing.stopped_at or now) - timing.origin, 3), "aborted", state_hash=0)
    table.seq += 1
    table.out.rows.append(Row(table.seq, encode(entry), encode([(Notice("aborted"), None)])))
    table.out.events.append(Finished())
    header.status = "finished"
    header.outcome = Outcome(result, [*range(players)], [0] * players, [False] * players)
    table.send_states(now)


def _seat_of(table: Table, person: Person) -> Seat:
    seat = table.header.seat_of(person)
    if seat is None:
        raise Refusal("You have no seat at this table.", "forbidden")
    return seat


def _require(is_allowed: bool, why_not: str) -> None:
    if not is_allowed:
        raise Refusal(why_not, "forbidden")


def _require_playing(table: Table) -> None:
    if table.header.status != "playing":
        raise Refusal("The game is not being played.", "conflict")


def _require_creator_of_game(table: Table, person: Person) -> None:
    _require(person.id == table.header.creator, _ONLY_THE_CREATOR)
    _require(not table.header.setup.rated, "Nobody can do that at a rated table.")
    _require_playing(table)
