"""Chat, and muting."""

from collections import deque
from collections.abc import Iterable
from operator import attrgetter

from tavola.protocol import Chat, ChatLine, Mute, Muted
from tavola.rules import Refusal, Seat
from tavola.table import seating
from tavola.table.budget import Budgets
from tavola.table.effects import Viewer
from tavola.table.table import Table
from tavola.table.text import checked_line

HISTORY = 100  # of the players' lines, and as many of the spectators'


def say(table: Table, viewer: Viewer, text: str, now: float, unix_time: float) -> None:
    progress, limits, person = table.header.progress, table.settings.chat, viewer.person
    if person is None:
        raise Refusal("Choose a name to chat.", "unauthorized")
    checked_line(text, limits.line_length)
    # Anyone can watch, so spectators must not be able to silence the players.
    most = limits.lines_per_table / (2 if viewer.seat is None else 1)
    if most and progress.chat_lines >= most:
        raise Refusal("This table's chat is full.", "rate_limited")
    table.chat_budgets = table.chat_budgets or Budgets(limits.lines_per_s, limits.burst)
    if not table.chat_budgets.spend(person.id, now):
        raise Refusal("You are writing too fast; wait a moment.", "rate_limited")
    if table.header.status == "finished" and seating.rename(table, person):
        table.send_info()
    progress.chat_lines += 1
    name = person.name if viewer.seat is None else table.occupant(viewer.seat).person.name
    line = ChatLine(progress.chat_lines, name, viewer.seat, text, unix_time)
    table.out.line, table.out.speaker = line, viewer
    remember(table, [line])
    message = Chat([line])
    table.out.messages += [(v, message) for v in table.viewers if _hears(table, v, line)]


def remember(table: Table, lines: Iterable[ChatLine]) -> None:
    for line in lines:
        table.lines.setdefault(line.seat is not None, deque(maxlen=HISTORY)).append(line)


def edit(table: Table, removed: list[int], added: list[ChatLine]) -> None:
    """Follow a change that has been made to the stored lines."""
    gone = {*removed, *(line.number for line in added)}
    kept = [line for kind in table.lines.values() for line in kind if line.number not in gone]
    table.lines = {}
    remember(table, sorted(kept + added, key=attrgetter("number")))
    recent = [line for line in added if line in table.lines[line.seat is not None]]
    for viewer in table.viewers:
        table.send(viewer, Chat([line for line in recent if _hears(table, viewer, line)], removed))


def greet(table: Table, viewer: Viewer) -> None:
    send_muted(table, viewer)
    lines = sorted(
        (line for kind in table.lines.values() for line in kind), key=attrgetter("number")
    )
    heard = [line for line in lines if _hears(table, viewer, line)]
    # A page that was cut off may still show a line that has been deleted since.
    last, kept = table.header.progress.chat_lines, {line.number for line in lines}
    removed = [n for n in range(max(last - HISTORY, 0) + 1, last + 1) if n not in kept]
    if heard or removed:
        table.send(viewer, Chat(heard, removed))


def share_spectators_lines(table: Table) -> None:
    """They could have given a hand away, and now the game is over."""
    if lines := table.lines.get(False):
        message = Chat([*lines])
        table.out.messages += [(v, message) for v in table.viewers if v.seat is not None]


def mute(table: Table, viewer: Viewer, request: Mute) -> None:
    """A seated viewer shares its list with its seat, and so with the header that is stored."""
    seats = table.header.seats
    if request.seat >= len(seats) or (occupant := seats[request.seat]) is None:
        raise Refusal(f"Nobody sits in seat {request.seat}.", "bad_request")
    others = [person_id for person_id in viewer.muted if person_id != occupant.person.id]
    viewer.muted[:] = [*others, occupant.person.id] if request.muted else others
    table.send(viewer, Muted(muted_seats(table, viewer)))


def send_muted(table: Table, viewer: Viewer) -> None:
    if viewer.muted:
        table.send(viewer, Muted(muted_seats(table, viewer)))


def muted_seats(table: Table, viewer: Viewer) -> list[Seat]:
    return [s for s, o in enumerate(table.header.seats) if o and o.person.id in viewer.muted]


def _hears(table: Table, viewer: Viewer, line: ChatLine) -> bool:
    if line.seat is None:
        return viewer.seat is None or table.header.status != "playing"
    if not viewer.muted:
        return True
    # Seats or names may have changed since the line was written, and two may share a name.
    named = [s for s, o in enumerate(table.header.seats) if o and o.person.name == line.name]
    speakers = named if named and line.seat not in named else [line.seat]
    return not set(speakers) & set(muted_seats(table, viewer))
