"""Chat, and muting."""

from collections.abc import Iterable

from tavola.protocol import Chat, ChatLine, Mute, Muted
from tavola.rules import Refusal
from tavola.table import frames
from tavola.table.budget import Budget
from tavola.table.effects import Viewer
from tavola.table.table import Table
from tavola.table.text import checked_text


def say(table: Table, viewer: Viewer, text: str, now: float, unix_time: float) -> None:
    header, limits, person = table.header, table.house.chat, viewer.person
    if person is None:
        raise Refusal("Choose a name to chat.", "unauthorized")
    checked_text(text, "A line of chat", limits.line_length)
    # Anyone can watch, so spectators must not be able to silence the players.
    most = limits.lines_per_table / (2 if viewer.seat is None else 1)
    if most and header.chat_lines >= most:
        raise Refusal("This table's chat is full.", "rate_limited")
    budget = table.chat_budgets.setdefault(person.id, Budget(limits.lines_per_s, limits.burst))
    if not budget.spend(now):
        raise Refusal("You are writing too fast; wait a moment.", "rate_limited")
    header.chat_lines += 1
    name = person.name if viewer.seat is None else table.occupant(viewer.seat).person.name
    line = ChatLine(header.chat_lines, name, viewer.seat, text, unix_time)
    table.out.line, table.out.speaker, table.out.save = line, viewer, True
    frame = frames.encode(Chat([line]))
    table.out.frames += [(v, frame) for v in table.viewers if _hears(table, v, line)]


def send_history(table: Table, viewer: Viewer, lines: Iterable[ChatLine]) -> None:
    if heard := [line for line in lines if _hears(table, viewer, line)]:
        table.send(viewer, Chat(heard))


def _hears(table: Table, viewer: Viewer, line: ChatLine) -> bool:
    if line.seat is None:
        return viewer.seat is None or table.header.status != "playing"
    return line.seat not in viewer.muted


def mute(table: Table, viewer: Viewer, request: Mute) -> None:
    """A seated viewer shares its list with its seat, and so with the header that is stored."""
    if request.seat >= len(table.header.seats):
        raise Refusal(f"This table has no seat {request.seat}.", "bad_request")
    others = {seat for seat in viewer.muted if seat != request.seat}
    viewer.muted[:] = sorted(others | {request.seat} if request.muted else others)
    table.out.save = viewer.seat is not None
    table.send(viewer, Muted(viewer.muted))
