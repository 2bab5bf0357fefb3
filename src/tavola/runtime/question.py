"""Whether a bot's answer still stands, when the table has moved while the bot thought."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from tavola.rules import Action, Match, Refusal, Seat, log
from tavola.table.ledger import Ledger, read_entry


class Question:
    """The position in which a seat was asked to move."""

    def __init__(self, ledger: Ledger, seat: Seat) -> None:
        self._ledger = ledger
        self._seat = seat
        self._seq = ledger.match.seq
        self._snapshot = ledger.match.snapshot()

    def is_still_open(self, answer: Action) -> bool:
        now = self._ledger.match
        if now.seq == self._seq:
            return True
        then = self._played_on([])
        if not set(now.awaited()) <= set(then.awaited()):
            return False
        return self._seen_in(then) == self._seen_in(now) or self._others_only_answered(answer)

    def _seen_in(self, match: Match[Any]) -> object:
        return match.game.view(self._seat), list(match.legal(self._seat)), match.timers

    def _others_only_answered(self, answer: Action) -> bool:
        """They are done, and the game comes out the same whether they or this seat moved first."""
        now = self._ledger.match
        since = [read_entry(row.entry) for row in self._ledger.tail if row.seq > self._seq]
        if len(since) < now.seq - self._seq:  # A snapshot has taken the place of some.
            return False
        if any(type(entry) is not log.Act or now.game.awaits(entry.seat) for entry in since):
            return False
        own = log.Act(now.time, self._seat, answer)
        try:
            return bool(self._played_on([own, *since]).game == self._played_on([*since, own]).game)
        except Refusal:
            return False

    def _played_on(self, entries: Iterable[log.Entry]) -> Match[Any]:
        live = self._ledger.match
        copy = Match.restore(
            self._ledger.rules, live.players, live.options, live.seed, self._snapshot
        )
        for entry in entries:
            copy.enter(replace(entry))
        return copy
