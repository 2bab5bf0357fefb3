"""A socket at one game: its requests become actions, and the table's news its messages.

The protocol's lobby lasts until the deal, so it covers both a waiting table and the choice of
characters at a playing one.
"""

import asyncio
import secrets
from contextlib import suppress
from typing import Any

from tavola import Refusal, Seat
from tavola.dialect import State, TableInfo, Visit, Wire
from tavola.games.brawl.dialect import messages
from tavola.games.brawl.dialect.requests import LARGEST_ID
from tavola.games.brawl.rules.actions import Choose, Move
from tavola.games.brawl.rules.characters import CHARACTERS, Character
from tavola.games.brawl.rules.events import Chose, Discarded, Drew, Played, Took
from tavola.games.brawl.rules.view import View

_CARD_MOVES = (Drew, Took, Discarded, Played)


class Attachment:
    _visit: Visit[View]  # from the greeting on

    def __init__(self, game_id: int, wire: Wire) -> None:
        self.game_id = game_id
        self._wire = wire
        self._greeted = False
        self._seated = False
        # What the client has been told, or what was so already when it came.
        self._dealt_at: str | None = None  # a table's id
        self._ended_at: str | None = None
        self._paused = False
        self._had_started = False
        self._owed_pause = False
        self._owed_choice: Character | None = None
        # A character that the table could not take yet.
        self._kept_choice: Character | None = None
        self._handing_in: asyncio.Task[None] | None = None

    @property
    def _round(self) -> View | None:
        """The view, once the cards are dealt."""
        view = self._visit.state.view
        return view if view is not None and view.bases else None

    def close(self) -> None:
        if self._handing_in is not None:
            self._handing_in.cancel()
        self._wire.playing_realtime = False
        self._visit.close()

    # Requests

    def describe(self) -> None:
        free = [s is None or s.deserted for s in self._visit.table.seats]
        self._wire.send(messages.connected(self._round is not None, free))

    async def join(self, seat: Seat, deck: object) -> None:
        if self._seated:
            raise Refusal("You have a seat already.", "join_failed")
        try:
            await self._visit.sit(seat)
        except Refusal as refusal:
            raise Refusal(refusal.message, "join_failed") from None
        if self._owed_pause:
            self._owed_pause = False
            self._wire.send(messages.PAUSE)
        if deck and self._round is None:
            await self.choose(deck)

    async def choose(self, named: object) -> None:
        seat = self._visit.seat
        if seat is None:
            raise Refusal("A spectator has no character.", "bad_request")
        choice = next((c for c in CHARACTERS if c == named), None) or secrets.choice(CHARACTERS)
        self._owed_choice = self._kept_choice = choice
        await self._hand_in_choice()
        if self._owed_choice is not None:
            self._owed_choice, view = None, self._round
            in_use = choice if view is None else view.fighters[seat].character
            self._wire.send(messages.character_chosen(in_use))

    async def move(self, move: Move | None) -> None:
        if self._visit.seat is None:
            raise Refusal("A spectator cannot move cards.", "bad_move")
        if self._round is None:
            raise Refusal("The cards have not been dealt.", "bad_move")
        if move is not None:
            with suppress(Refusal):
                await self._visit.act(move)
                return
        # The browser client guesses, and would show an error after nearly every click.
        self._wire.send(messages.game_state(self._round))

    def show(self) -> None:
        view, result = self._round, self._visit.state.result
        if view is None or self._had_started:
            self._wire.send(messages.game_state(view))
            return
        self._send_started(view)
        self._wire.send(messages.game_state(view))
        if result is not None:
            self._wire.send(messages.game_over(result))
        elif self._paused:
            self._wire.send(messages.PAUSE)

    async def vote(self) -> None:
        if self._seated and self._visit.state.result is not None:
            with suppress(Refusal):
                await self._visit.rematch()

    async def _hand_in_choice(self) -> None:
        choice = self._kept_choice
        if self._round is not None:
            self._kept_choice = None
        elif choice is not None and Choose(choice) in self._visit.state.legal:
            self._kept_choice = None
            try:
                await self._visit.act(Choose(choice))
            except Refusal:
                self._kept_choice = self._kept_choice or choice

    # The table's news

    def on_state(self, visit: Visit[Any], state: State[Any, Any, Any]) -> None:
        if not self._greeted:
            self._note_greeting(visit)
            return
        if state.seat is not None and not self._seated:
            self._welcome()
        if state.seat is not None and self._owed_choice is not None:
            self._confirm_choice(state.seat)
        view = self._round
        if view is None:
            if self._kept_choice is not None and state.legal:
                self._handing_in = asyncio.create_task(self._hand_in_choice())
        elif self._dealt_at != visit.table.id:
            self._dealt_at, self._paused = visit.table.id, False
            self._send_started(view)
        elif any(isinstance(event, _CARD_MOVES) for event in state.events):
            self._wire.send(messages.game_state(view))
        self._tell_phase()

    def on_table(self, visit: Visit[Any], before: TableInfo) -> None:
        self._tell_phase()

    def on_end(self, visit: Visit[Any]) -> None:
        self._wire.send(messages.error(Refusal("This game has closed.", "game_not_found")))
        self._wire.close()

    def _note_greeting(self, visit: Visit[View]) -> None:
        """Attaching is silent: a `started` that nobody asked for would close the client's menu."""
        self._visit, self._greeted = visit, True
        if self._round is not None:
            self._dealt_at, self._paused = visit.table.id, visit.table.paused
        if visit.state.result is not None:
            self._ended_at = visit.table.id

    def _welcome(self) -> None:
        self._seated = True
        view, result = self._round, self._visit.state.result
        self._wire.send(messages.joined(1 + secrets.randbelow(LARGEST_ID), view is not None))
        if view is not None:
            self._send_started(view)
        if result is not None:
            self._wire.send(messages.game_over(result))
        # Whether this arrival ends the pause is known only when `sit` returns.
        self._owed_pause = self._paused and result is None

    def _confirm_choice(self, seat: Seat) -> None:
        """The same entry may deal, and `started` must come last, to clear the client's banner."""
        if Chose(seat, self._owed_choice) in self._visit.state.events:
            self._wire.send(messages.character_chosen(self._owed_choice))
            self._owed_choice = None

    def _send_started(self, view: View) -> None:
        self._had_started = True
        self._wire.send(messages.started(view))

    def _tell_phase(self) -> None:
        table, result = self._visit.table, self._visit.state.result
        self._wire.playing_realtime = self._seated and self._round is not None and result is None
        if result is not None:
            if self._ended_at != table.id:
                self._ended_at, self._owed_pause = table.id, False
                self._wire.send(messages.game_over(result))
        elif self._round is not None and table.paused != self._paused:
            self._paused, self._owed_pause = table.paused, False
            self._wire.send(messages.PAUSE if table.paused else messages.RESUME)
