"""One old client: its clicks as actions, and its table's news as messages.

The old protocol has the server keep which unit is selected. That is no part of the game, so it
is kept here and takes no entry in the log.
"""

import asyncio
from collections.abc import Iterable
from typing import Any

from tavola import Refusal, Result, Seat
from tavola.dialect import State, TableInfo, Visit, Wire, old_client
from tavola.games.hexbattle.dialect import messages
from tavola.games.hexbattle.dialect.messages import (
    Click,
    Message,
    SkipTurn,
    StartGame,
    Target,
    place_of,
)
from tavola.games.hexbattle.dialect.settings import HexSettings
from tavola.games.hexbattle.rules.actions import Attack, EndTurn, Move
from tavola.games.hexbattle.rules.events import Attacked, Eliminated, Moved, Passed
from tavola.games.hexbattle.rules.units import Unit
from tavola.games.hexbattle.rules.view import View

_TIMEOUTS_TO_HANG_UP = 3


class Client:
    def __init__(self, wire: Wire, settings: HexSettings) -> None:
        self.person = old_client()
        self.needs_table = asyncio.Event()  # its table is over, and none follows
        self._wire = wire
        self._settings = settings
        self._visit: Visit[View] | None = None
        self._waited_at: str | None = None  # the last table that it saw before its start
        self._shown: View | None = None  # None in the lobby
        self._seat: Seat | None = None  # in the game that is shown
        self._selected: Unit | None = None
        self._numbers: tuple[int, int] | None = None  # of the last `queue`

    def leave(self) -> None:
        if self._visit is not None:
            self._visit.close()
            self._visit = None

    # Requests

    async def answer(self, frame: bytes) -> None:
        try:
            match messages.read(frame):
                case Click(target=target):
                    await self._click(target)
                case SkipTurn():
                    await self._require_turn()[0].act(EndTurn())
                case StartGame():
                    if self._visit is None:
                        raise Refusal("No table is ready yet. Try again in a moment.", "retry")
                    await self._visit.start()
        except Refusal as refusal:
            self._send(messages.error(refusal))
            self._send_state()

    async def _click(self, target: Target) -> None:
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

    def _require_turn(self) -> tuple[Visit[View], View]:
        if self._visit is None or self._shown is None:
            raise Refusal("No game is being played.")
        if self._shown.turn != self._seat:
            raise Refusal("It is not your turn.")
        return self._visit, self._shown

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

    # The table's news

    def on_state(self, visit: Visit[Any], state: State[Any, Any, Any]) -> None:
        self._visit = visit
        if (before := self._shown) is not None and state.view is not None:
            self._shown = state.view
            for event in state.events:
                self._translate(event)
            if state.result is None:
                self._follow_turn(before, state.view, state.events)
            else:
                self._end_game(state.result)
        self._follow_table(visit)

    def on_table(self, visit: Visit[Any], before: TableInfo) -> None:
        info = None if visit.seat is None else visit.table.seats[visit.seat]
        if info is not None and info.timeouts >= _TIMEOUTS_TO_HANG_UP:
            self._wire.close()
        self._follow_table(visit)

    def on_end(self, visit: Visit[Any]) -> None:
        if self._shown is None:
            self._numbers = None
            self.needs_table.set()
        else:
            self._wire.close()

    def _follow_table(self, visit: Visit[View]) -> None:
        """Tell the client its place, and then the game: its place is how it learns its seat."""
        table, view = visit.table, visit.state.view
        if table.status == "finished":
            if table.queue_length is None:
                self.needs_table.set()
            return
        self.needs_table.clear()
        if view is None:
            self._waited_at = table.id
        numbers = messages.queue_numbers(table)
        if numbers is None:
            return
        if numbers != self._numbers:
            self._numbers = numbers
            in_lobby = self._shown is None and self._waited_at == table.id
            self._send(messages.queue(*numbers, started=not in_lobby))
        if view is not None and self._shown is None:
            self._begin_game(view, visit.seat)

    def _begin_game(self, view: View, seat: Seat | None) -> None:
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

    def _end_game(self, result: Result) -> None:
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
                self._wire.send(messages.encode(message))
