"""Tells one old client what happens at its table."""

from typing import Any, Literal, TypeAlias

from tavola import Notice, Seat
from tavola.dialect import State, TableInfo, Visit, Wire
from tavola.games.renaissance.dialect.messages import plain
from tavola.games.renaissance.dialect.updates import Updates
from tavola.games.renaissance.rules import View

Arrival: TypeAlias = Literal["creating", "joining", "returning"]


class Translator:
    """A visit's listener. It is silent until the client has a seat."""

    def __init__(self, wire: Wire, name: str, arrival: Arrival, published: bool) -> None:
        self.name = name
        self.arrival = arrival
        self.welcomed = False
        self._wire = wire
        self._published = published
        self._seq = 0
        self._lobby_names: list[str] = []
        self._away: set[Seat] = set()  # as of the latest entry; the table's own news comes later

    def log_in(self) -> None:
        kind = "LOGIN_SUCCESFUL" if self._published else "LOGIN_SUCCESSFUL"
        self._wire.send(plain(kind, self.name))

    def on_state(self, visit: Visit[View], state: State[View, Any, Any]) -> None:
        if state.seat is None:
            return
        if self._seq == 0 and self.arrival != "returning":
            self._tell_of_lobby(visit.table)
        if state.view is None or state.seq == self._seq:
            return
        updates = Updates(state.view, state.seat, visit.table.names)
        if self.welcomed:
            self._wire.send(b"".join(self._entry(visit.table, state, updates)))
        elif _can_be_replayed(state.view, state.seat):
            self._welcome_back(visit.table, state, updates)
        else:
            return
        self._seq = state.seq

    def on_table(self, visit: Visit[View], before: TableInfo) -> None:
        if self.welcomed and before.status == "playing":
            for was, seat in zip(before.seats, visit.table.seats, strict=True):
                if was and seat and seat.away and not was.away and seat.name != self.name:
                    self._wire.send(_disconnected(seat.name))

    def on_end(self, visit: Visit[View]) -> None:
        if self.welcomed or self.arrival == "creating":
            self._wire.close()

    def _tell_of_lobby(self, table: TableInfo) -> None:
        send, names, free = self._wire.send, table.names, str(table.seats.count(None))
        if self.welcomed:
            for name in self._lobby_names:
                if name not in names:
                    send(_disconnected(name))
            if set(names).difference(self._lobby_names):
                send(plain("OTHER_USER_JOINED", self.name, free))
        elif self.arrival == "creating":
            send(plain("LOBBY_CREATED", self.name))
        else:
            self.log_in()
            send(plain("YOU_JOINED", self.name, free))
        self.welcomed, self._lobby_names = True, names

    def _welcome_back(
        self, table: TableInfo, state: State[View, Any, Any], updates: Updates
    ) -> None:
        self.welcomed = True
        self._away = {seat for seat, info in enumerate(table.seats) if info and info.away}
        self.log_in()
        lines = [plain("RECONNECTED", self.name), *self._setup(updates), *updates.replay()]
        self._wire.send(b"".join(lines))

    def _setup(self, updates: Updates) -> list[bytes]:
        opening = [] if self._published else [plain("STARTING_GAME_SETUP")]
        return [*opening, *updates.setup()]

    def _entry(
        self, table: TableInfo, state: State[View, Any, Any], updates: Updates
    ) -> list[bytes]:
        lines = list(updates.changes(state.events))
        if state.seq == 1:
            return self._setup(updates) + lines
        notice = next((event for event in state.events if isinstance(event, Notice)), None)
        if notice and notice.what == "left" and notice.seat is not None:
            self._away.add(notice.seat)
        elif notice and notice.what == "returned":
            self._away.discard(notice.seat)
        was_a_move = notice is None or notice.what == "skipped"
        if state.result is not None:
            lines.append(updates.ending(state.result))
        elif was_a_move and not self._will_be_skipped(table, updates.view.turn):
            lines.append(updates.turn_state())
        return lines

    def _will_be_skipped(self, table: TableInfo, seat: Seat) -> bool:
        """A move gets exactly one NEXT_TURN_STATE, which names someone who is there to play."""
        info = table.seats[seat]
        return seat in self._away and info is not None and info.old_client and not info.stand_in


def _can_be_replayed(view: View, seat: Seat) -> bool:
    """A client cannot rebuild the marbles in its hand."""
    return view.turn != seat or view.phase not in ("marbles", "white")


def _disconnected(name: str) -> bytes:
    return plain("DISCONNECTED", name, name)
