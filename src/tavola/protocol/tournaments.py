"""A tournament as clients know it, and the bodies of the requests about tournaments."""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType

from tavola.protocol.tables import Clock, Count, Seconds, Status

TournamentFormat: TypeAlias = Literal["swiss", "round_robin", "knockout"]
Scoring: TypeAlias = Literal["wins", "points"]
# `applied`: a latecomer whom the organiser has yet to admit.
EntryState: TypeAlias = Literal["in", "applied", "withdrawn", "removed"]
# `stopped`: called off, as at the time limit. `absent`: a side did not come, or left.
HowItEnded: TypeAlias = Literal["played", "resigned", "absent", "stopped", "corrected"]
TieBreak: TypeAlias = Literal["knockout", "opponents", "beaten", "conceded", "wins", "lot"]

_Rounds: TypeAlias = Annotated[int, Meta(ge=1, le=200)]
_Points: TypeAlias = Annotated[float, Meta(ge=0, le=1e6)]
_Score: TypeAlias = Annotated[float, Meta(ge=-1e9, le=1e9)]


class NewTournament(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """What is left out comes from the `preset`, or else is as in `TournamentTerms`."""

    name: str
    game: str
    players: Count | UnsetType = UNSET  # at a table
    format: TournamentFormat | UnsetType = UNSET
    rounds: _Rounds | UnsetType | None = UNSET
    options: dict[str, Any] | UnsetType | None = UNSET
    clock: Clock | UnsetType | None = UNSET
    preset: str | None = None
    top: Literal[0, 4, 8] | UnsetType = UNSET
    scoring: Scoring | UnsetType = UNSET
    win_bonus: _Points | UnsetType = UNSET
    walkover_points: _Points | UnsetType = UNSET
    most_entries: Annotated[int, Meta(ge=2, le=2000)] | UnsetType = UNSET
    drawn_partners: bool | UnsetType = UNSET
    by_hand: bool | UnsetType = UNSET
    pause_s: Seconds | UnsetType = UNSET
    no_show_s: Annotated[float, Meta(ge=1, le=31 * 86400)] | UnsetType = UNSET
    round_s: Seconds | UnsetType = UNSET
    deals: Annotated[int, Meta(ge=1, le=100)] | UnsetType = UNSET
    mirrored: bool | UnsetType = UNSET


class TournamentTerms(Struct, kw_only=True):
    name: str
    game: str
    players: int
    format: TournamentFormat = "swiss"
    rounds: int | None = None  # before any knockout; None leaves it to the number of entries
    options: dict[str, Any] | None = None
    clock: Clock | None = None
    preset: str | None = None
    top: int = 0  # so many go on from the Swiss rounds to a knockout
    scoring: Scoring = "wins"
    win_bonus: float = 0  # these two count where the scoring is `points`
    walkover_points: float = 0
    most_entries: int = 2000
    drawn_partners: bool = False  # nobody chooses a partner
    by_hand: bool = False  # the organiser starts each round
    pause_s: float = 0  # between rounds
    no_show_s: float = 300
    round_s: float = 0  # a round's time limit; 0 is none
    deals: int = 1  # in each pairing
    mirrored: bool = False  # each deal is played once from every side


class TournamentStart(Struct, forbid_unknown_fields=True):
    rounds: _Rounds | None = None  # now that the entries are known; at the first round only


class NewEntry(Struct, omit_defaults=True, forbid_unknown_fields=True):
    partner: str | None = None  # the `partner_code` of the entry to join
    bot: str | None = None
    entry: Count | None = None  # with `bot`: the entry whose free places it takes


class Partners(Struct, forbid_unknown_fields=True):
    entries: Annotated[list[Count], Meta(max_length=64)] | None = None  # to join; None draws all


class NewResult(Struct, forbid_unknown_fields=True):
    table: str
    winners: Annotated[list[Count], Meta(max_length=64)]  # entries; none for a draw
    scores: Annotated[list[_Score], Meta(max_length=64)] | None = None  # as the game's `entries`
    note: str = ""


class EntryMember(Struct):
    name: str
    bot: bool
    server_bot: str | None = None  # the name of the server's own bot, if it is one


class EntryInfo(Struct):
    id: int
    name: str
    members: list[EntryMember]
    state: EntryState
    partner_code: str | None = None  # for its own members, while it has a free place


class TableResult(Struct):
    """The lists go by the game's `entries`."""

    how: HowItEnded
    winners: list[int]  # entries
    forfeited: list[int]  # entries
    scores: list[float] | None  # the game's own
    points: list[float]


class TournamentGame(Struct):
    table: str | None  # None for a walkover that needed no table
    entries: list[int]  # in the order of their seats
    result: TableResult | None


class PairingInfo(Struct):
    """With one entry it is a bye."""

    entries: list[int]
    games: list[TournamentGame]
    points: list[float]
    over: bool
    advancing: list[int]  # in a knockout
    by_seed: bool  # it stayed level, so the better seed advanced


class RoundInfo(Struct):
    tables: list[str]
    pairings: list[PairingInfo]
    knockout: bool
    over: bool


class EntryStanding(Struct):
    place: int  # from 1
    entry: int
    name: str
    points: float
    games: int
    wins: float  # a shared win counts in part
    conceded: float
    opponents: float  # the sum of their points
    beaten: float  # the same, each weighted by the wins against that opponent
    tie_break: TieBreak | None  # what sets it apart from a neighbour with as many points


class CorrectionInfo(Struct):
    table: str
    round: int  # from 1
    entries: list[int]
    before: TableResult | None  # None if the game was still being played
    after: TableResult
    note: str
    at: float  # Unix time


class TournamentProgress(Struct, kw_only=True):
    """The little that is worth asking for every second or two."""

    id: str
    name: str
    game: str
    status: Status
    news: int  # grows whenever entries, pairings or results change
    round: int  # the latest, from 1
    your_entry: int | None
    your_tables: list[str]  # that are being played
    no_show_in_s: float | None
    round_ends_in_s: float | None
    next_round_in_s: float | None


class TournamentInfo(TournamentProgress, kw_only=True):
    terms: TournamentTerms
    side_size: int  # the players in an entry
    organiser: str
    yours: bool  # the asker organises it
    called_off: bool
    planned_rounds: int  # with those of a knockout
    seeds: list[int]  # the entries of the knockout, best first
    entries: list[EntryInfo]
    rounds: list[RoundInfo]
    standings: list[EntryStanding]
    corrections: list[CorrectionInfo]


class TournamentSummary(Struct):
    id: str
    name: str
    game: str
    status: Status
    created: float  # Unix time
    yours: bool


class TournamentList(Struct):
    tournaments: list[TournamentSummary]
