"""One old client: its clicks as actions, and its table's news as messages.

The old protocol has the server keep which unit is selected. That is no part of the game, so it
is kept here and takes no entry in the log.
"""

from collections.abc import Callable, Iterable
from typing import Any

import msgspec

from tavola import Refusal, Result, Seat
from tavola.dialect import State, TableInfo, Visit, Wire, old_client
from tavola.games.hexbattle.dialect import messages
from tavola.games.hexbattle.dialect.messages import Message, Target, place_of
from tavola.games.hexbattle.dialect.settings import HexSettings
from tavola.games.hexbattle.rules.actions import Attack, EndTurn, Move
from tavola.games.hexbattle.rules.events import Attacked, Eliminated, Moved, Passed
from tavola.games.hexbattle.rules.units import Unit
from tavola.games.hexbattle.rules.view import View

_TIMEOUTS_TO_HANG_UP = 3


class Client:
    def __init__(self, wire: Wire, settings: HexSettings, on_change: Callable[[], None]) -> None:
        self.person = old_client()
        self.visit: Visit[View] | None = None
        self._wire = wire
        self._settings = settings
        self._on_change = on_change  # of its table's seats or status
        self._shown: View | None = None  # None in the lobby
        self._seat: Seat | None = None  # in the game that is shown
        self._selected: Unit | None = None
        self._numbers: tuple[int, int] | None = None  # of the last `queue`

    @property
    def seat(self) -> Seat | None:
        return None if self.visit is None else self.visit.seat

    # Requests

    async def click(self, target: Target) -> None:
        visit, view = self._require_turn()
        unit = next((u for u in view.units if (u.x, u.y) == (target.x, target.y)), None)
        if unit is not None and unit.seat == self._seat and view.moved is None:
            self._toggle(unit, visit.state.legal)
        elif self._selected is None:
            raise Refusal("Select one of your units first.")
        elif unit is None:
            await visit.act(Move(self._selected.id, target.x, target.y))
        else:
            await visit.act(Attack(self._selected.id, unit.id))

    async def skip_turn(self) -> None:
        visit, _ = self._require_turn()
        await visit.act(EndTurn())

    def refuse(self, refusal: Refusal) -> None:
        self._send(messages.error(refusal))
        self._send_state()

    def _require_turn(self) -> tuple[Visit[View], View]:
        if self.visit is None or self._shown is None:
            raise Refusal("No game is being played.")
        if self._shown.turn != self._seat:
            raise Refusal("It is not your turn.")
        return self.visit, self._shown

    def _toggle(self, unit: Unit, legal: Iterable[object]) -> None:
        was_selected = unit == self._selected
        self._deselect()
        if not was_selected:
            self._selected = unit
            moves = [(m.x, m.y) for m in legal if isinstance(m, Move) and m.unit == unit.id]
            reach = messages.points(moves)
            self._send({"cmd": "selecting", "target": place_of(unit), "highlight_hexes": reach})
        self._send_state()

    def _deselect(self) -> None:
        if self._selected is not None:
            self._send({"cmd": "deselecting", "target": place_of(self._selected)})
            self._selected = None

    # The queue

    def tell_place(self, length: int, place: int, started: bool) -> None:
        """Send `queue`, unless the client knows these numbers."""
        if self._numbers != (length, place):
            self._numbers = length, place
            numbers = {"players_number": length, "your_number": place}
            self._send({"cmd": "queue", **numbers, "game_started": started})

    def leave_table(self, result: Result | None = None) -> None:
        self._end_game(result)
        if self.visit is not None:
            self.visit.close()
            self.visit = None

    # The table's news

    def on_state(self, visit: Visit[Any], state: State[Any, Any, Any]) -> None:
        before, view = self._shown, state.view
        if view is None:
            return
        if before is not None:
            self._shown = view
            for event in state.events:
                self._translate(event)
            if state.result is None:
                self._follow_turn(before, view, state.events)
            else:
                self._end_game(state.result)
        elif state.result is None:
            self._begin_game(view, state.seat, len(visit.table.seats))

    def on_table(self, visit: Visit[Any], before: TableInfo) -> None:
        plate = None if visit.seat is None else visit.table.seats[visit.seat]
        if plate is not None and plate.timeouts >= _TIMEOUTS_TO_HANG_UP:
            self._wire.close()
        self._on_change()

    def on_end(self, visit: Visit[Any]) -> None:
        if self._shown is None:
            self._on_change()
        else:
            self._wire.close()

    def _begin_game(self, view: View, seat: Seat | None, players: int) -> None:
        if seat is not None and self._numbers is not None:
            # A browser or a bot may have started the game by sitting down, and a client learns
            # its seat from its place in the queue alone.
            self.tell_place(max(self._numbers[0], players), seat + 1, started=False)
        self._shown, self._seat = view, seat
        self._send_state("watch" if seat is None else "wait")
        self._send(*messages.board(view))
        if view.turn == seat:
            self._send_state("action")

    def _translate(self, event: object) -> None:
        match event:
            case Moved(unit=unit, path=path):
                steps = path if self._settings.moving == "path" else [path[0], path[-1]]
                self._send({"cmd": "moving", "coords": messages.points(steps)})
                if unit.seat == self._seat:
                    self._selected = unit
                    self._send_state()
            case Attacked():
                self._deselect()
                self._send(*messages.strike(event))
            case Passed():
                self._deselect()

    def _follow_turn(self, before: View, view: View, events: list[object]) -> None:
        fallen = [event.seat for event in events if isinstance(event, Eliminated)]
        if fallen and not any(isinstance(event, Attacked) for event in events):
            self._withdraw([unit for unit in before.units if unit.seat in fallen], view)
        if self._seat in fallen:
            self._send_state("watch")
        elif before.turn != view.turn and self._seat in (before.turn, view.turn):
            self._send_state("wait" if self._seat == before.turn else "action")

    def _withdraw(self, army: list[Unit], view: View) -> None:
        """A player in a browser has resigned, for which the old protocol has no word."""
        if self._settings.dialect == "published":
            self._send(*messages.board(view))
        else:
            self._send({"cmd": "die", "hexes": [place_of(unit) for unit in army]})

    def _end_game(self, result: Result | None) -> None:
        if self._shown is not None:
            result = result or Result([], reason="aborted")
            self._send(messages.end(result, self._seat, self._wire.from_page))
            self._shown = self._seat = self._selected = self._numbers = None

    def _phase(self) -> str:
        view = self._shown
        if view is None:
            return "wait"
        if not any(unit.seat == self._seat for unit in view.units):
            return "watch"
        if view.turn != self._seat:
            return "wait"
        if view.moved is not None:
            return "attack"
        return "select" if self._selected is None else "action"

    def _send_state(self, state: str | None = None) -> None:
        self._send({"cmd": "state", "state": state or self._phase()})

    def _send(self, *outgoing: Message) -> None:
        for whole in outgoing:
            message = messages.published(whole) if self._settings.dialect == "published" else whole
            if message is not None:
                self._wire.send(msgspec.json.encode(message))
