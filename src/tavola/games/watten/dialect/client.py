"""One seated pygame client: the table's events as its messages, and its cards as actions."""

from typing import Any

from tavola import Event, Refusal, Seat
from tavola.dialect import State, TableInfo, Visit, Wire
from tavola.games.watten.dialect import messages
from tavola.games.watten.rules import events
from tavola.games.watten.rules.actions import PlayCard
from tavola.games.watten.rules.cards import WELI, WELI_RANK
from tavola.games.watten.rules.view import View

PLAYERS = 4
_NONE_YET = (0,) * PLAYERS


class Client:
    def __init__(self, wire: Wire, name: str, trick_pause_s: float) -> None:
        self._wire = wire
        self._name = name
        self._trick_pause_s = trick_pause_s
        self._seated = False
        self._names: list[str] = []
        # A state may bring many events, so the counts are kept as of the event being told.
        self._rounds: tuple[int, ...] = _NONE_YET
        self._points: tuple[int, ...] = _NONE_YET
        self._turns: tuple[int, ...] = _NONE_YET
        self._forehand: Seat = 0
        self._cards_on_table = False
        self._asked = False  # it has had a PLAYER_TURN for the card that it owes
        self._overtaken = False  # its last card was played for it
        self._hand_is_wrong = False  # on its screen, until the next deal

    async def move(self, visit: Visit[View], body: bytes) -> None:
        asked, card = self._asked, None
        try:
            card = messages.read_card(body, self._name)
            await visit.act(PlayCard(card))
        except Refusal as refusal:
            self._send("ERROR", reason=refusal.message)
            # The client lets go of a card on the click, even if the table then cannot take it.
            halted = visit.table.paused or refusal.code == "retry"
            self._hand_is_wrong |= card is not None and (halted or self._overtaken)
            if asked:
                self._asked = False
                self._ask(visit.state)

    def on_state(self, visit: Visit[View], state: State[View, Any, Any]) -> None:
        if state.seat is None:
            return
        if not self._seated:
            self._seated = True
            self._send("CONNECTED")
            self._send("CONNECTION", name=self._name)
        if state.view is not None and not self._names:
            self._names = messages.shown_names(visit.table.names, state.seat)
            self._send(
                "PLAYER_NAMES", players=self._names[state.seat :] + self._names[: state.seat]
            )
        for event in state.events:
            self._tell(event, state)
        self._ask(state)
        if state.result is not None and state.result.reason == "aborted":
            self._wire.close()

    def on_table(self, visit: Visit[View], before: TableInfo) -> None:
        """The protocol has no word for who comes and goes."""

    def on_end(self, visit: Visit[View]) -> None:
        if self._seated:
            self._wire.close()

    def _ask(self, state: State[View, Any, Any]) -> None:
        if state.legal and state.view is not None and not self._asked:
            self._asked = True
            if self._hand_is_wrong:
                self._send("NEW_CARD", cards=state.view.hand)
            self._send("PLAYER_TURN", available=[action.card for action in state.legal])

    def _tell(self, event: Event, state: State[View, Any, Any]) -> None:
        assert state.view is not None
        match event:
            case events.Dealt(number, forehand):
                self._forehand, self._asked, self._hand_is_wrong = forehand, False, False
                if number == 1:
                    self._rounds, self._points = state.view.rounds, _NONE_YET
            case events.HandSeen(cards):
                self._send("NEW_CARD", cards=cards)
            case events.CardsShown(schlag, trump, forehands, dealers):
                highest = WELI if schlag == WELI_RANK else 8 * trump + schlag
                is_forehand = state.seat == self._forehand
                showed = (dealers, forehands) if is_forehand else (forehands, dealers)
                self._send("HIGHEST", highest=highest, showed=showed)
            case events.CardPlayed(seat, _, trick):
                self._cards_on_table = True
                if seat == state.seat:
                    self._asked, self._overtaken = False, state.ack is None
                    self._hand_is_wrong |= self._overtaken
                self._send("UPDATE_TURN", played=trick, last_played=self._names[seat])
            case events.TrickWon(seat, tricks=tricks):
                self._turns = tricks
                self._clear_table(seat)
            case events.DealWon(winners, scores=scores):
                self._points, self._turns = scores, _NONE_YET
                self._send_score("POINT_WINNER", [self._names[seat] for seat in winners])
            case events.RoundWon(winners, rounds=rounds):
                self._rounds, self._turns = rounds, _NONE_YET
                if self._cards_on_table:  # Someone resigned in the middle of a trick.
                    self._clear_table(winners[0])
                self._send_score("ROUND_WINNER", [self._names[seat] for seat in winners])

    def _clear_table(self, winner: Seat) -> None:
        self._cards_on_table = False
        self._wire.pause(self._trick_pause_s)
        self._send_score("TURN_WINNER", self._names[winner])

    def _send_score(self, command: str, winner: str | list[str]) -> None:
        first, second = (
            {
                "player": self._names[seat::2],
                "rounds": self._rounds[seat],
                "points": self._points[seat],
                "turns": self._turns[seat],
            }
            for seat in (0, 1)
        )
        self._send(command, winner=winner, team1=first, team2=second)

    def _send(self, command: str, **fields: object) -> None:
        self._wire.send(messages.frame(command, to=self._name, **fields))
