"""What is stored of a tournament. Points and standings never are: they follow from the scores."""

import hmac
import re
import secrets
from dataclasses import dataclass
from typing import NamedTuple

from msgspec import Struct, field

from tavola.protocol import EntryState, HowItEnded, Status, TournamentTerms

_TABLE_ID = re.compile(r"([0-9a-f]{16})r(\d+)t(\d+)g(\d+)")


class Member(Struct, frozen=True, omit_defaults=True):
    player: str = ""
    bot: str = ""  # one of the server's own, in place of a player
    name: str = ""  # that bot's


class Entry(Struct):
    id: int
    members: list[Member]
    state: EntryState = "in"
    code: str = field(default_factory=lambda: secrets.token_urlsafe(9))  # lets a partner join
    lot: int = field(default_factory=lambda: secrets.randbits(48))  # the last tie-break


class Round(Struct):
    """Times are on the running clock."""

    pairings: list[list[int]]  # each its entries, in the order of their seats; one alone is a bye
    knockout: bool
    started: float
    closed: bool = False  # it gets no more tables, and those still being played are stopped
    ended: float | None = None


class Score(Struct, frozen=True, omit_defaults=True):
    """How a table ended, by side."""

    how: HowItEnded
    places: list[int]  # the lowest is first, and sides may share a place
    scores: list[float] | None = None  # the game's own, if it has any that mean something
    forfeits: list[int] = []


class Correction(Struct, frozen=True):
    table: str
    before: Score | None
    after: Score
    note: str
    at: float  # Unix time


class Tournament(Struct, kw_only=True):
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    secret: bytes = field(default_factory=lambda: secrets.token_bytes(32))
    organiser: str
    terms: TournamentTerms
    sides: list[list[int]]  # the seats of each
    status: Status = "waiting"
    called_off: bool = False
    go: bool = False  # the organiser has asked for the next round
    entries: list[Entry] = []
    entered: int = 0  # ever, which numbers the entries
    kept_out: list[str] = []  # players whom the organiser has removed
    rounds: list[Round] = []
    seeds: list[int] = []  # the entries of the knockout, best first
    corrections: list[Correction] = []

    @property
    def side_size(self) -> int:
        return len(self.sides[0])

    @property
    def tables_per_deal(self) -> int:
        return len(self.sides) if self.terms.mirrored else 1

    def call_off(self) -> None:
        """The results so far stay."""
        if self.status != "finished":
            self.status, self.called_off = "finished", True
            for each in self.rounds:
                each.closed = True

    def active(self) -> list[int]:
        return [entry.id for entry in self.entries if entry.state == "in"]

    def admitted(self) -> list[Entry]:
        """Those that are in the standings."""
        return [entry for entry in self.entries if entry.state != "applied"]

    def entry_of(self, player: str) -> Entry | None:
        return next((e for e in self.entries if Member(player) in e.members), None)

    def players(self) -> set[str]:
        members = (member for entry in self.entries for member in entry.members)
        return {self.organiser, *(member.player for member in members if member.player)}


class Slot(NamedTuple):
    """A game's place in a tournament, each part from 0. Its table's id says the same."""

    tournament: str
    round: int
    pairing: int
    game: int

    @classmethod
    def of(cls, table_id: str) -> "Slot | None":
        """None for an ordinary table, whose id is all hexadecimal."""
        if (found := _TABLE_ID.fullmatch(table_id)) is None or len(table_id) > 32:
            return None
        return cls(found[1], int(found[2]) - 1, int(found[3]) - 1, int(found[4]) - 1)

    @property
    def table(self) -> str:
        return f"{self.tournament}r{self.round + 1}t{self.pairing + 1}g{self.game + 1}"

    def entries(self, tournament: Tournament) -> list[int]:
        """By side. They move round from each game of a pairing to the next."""
        entries = tournament.rounds[self.round].pairings[self.pairing]
        turn = self.game % len(entries)
        return entries[turn:] + entries[:turn]

    def of_same_deal(self, tournament: Tournament) -> list["Slot"]:
        count = tournament.tables_per_deal
        first = self.game - self.game % count
        return [self._replace(game=first + each) for each in range(count)]

    def seed(self, tournament: Tournament) -> bytes:
        """Whichever node makes a table, it gets this seed. One seed tells nothing of another."""
        deal = self.of_same_deal(tournament)[0].table
        return hmac.digest(tournament.secret, deal.encode(), "sha256")


class Played(Struct, frozen=True):
    """A game that has been given its table, or decided without one."""

    started: float | None  # on the running clock; None if it has no table
    absent: list[int]  # the sides that are to forfeit
    score: Score | None


@dataclass
class State:
    """A tournament with its games, as they were read."""

    tournament: Tournament
    played: dict[str, Played]  # by table
    version: int = 0
    news: int = 0

    def live_tables(self) -> list[str]:
        return [table for table, played in self.played.items() if played.score is None]
