"""A finished table's record: making it, reading it, and proving it by playing it again."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from tavola.protocol import Clock
from tavola.rules import Game, Match, Refusal, Result, log
from tavola.rules.chance import seed_hash
from tavola.rules.log import Entry
from tavola.table.ledger import read_entry
from tavola.table.records import Header, Row

FORMAT_VERSION = 2

Hex = Annotated[str, Meta(pattern="^[0-9a-f]{64}$", max_length=64)]


class RecordError(Exception):
    """The text says what is wrong with the record, in one line."""


class RecordedPlayer(Struct):
    name: str
    bot: bool


class _Heading(Struct):
    format: Literal["tavola-record"]
    format_version: int


class Record(_Heading, omit_defaults=True):
    """All that rebuilds a game. `checksum` covers the other values, however they are laid out."""

    table: str
    game: str
    rules_version: int
    created: float  # Unix time
    players: list[RecordedPlayer]
    options: dict[str, Any]
    clock: Clock | None
    seed: Hex
    seed_hash: Hex
    log: list[Entry]
    result: Result
    checksum: str
    format_1_entries: int = 0  # so many were made while format 1's rules for results held


def make_record(header: Header, rows: Iterable[Row]) -> Record:
    assert header.outcome is not None
    setup, entries = header.setup, [read_entry(row.entry) for row in rows]
    format_1_entries = sum(entry.state_hash is None for entry in entries)
    is_format_1 = format_1_entries == len(entries)
    for entry in entries:
        entry.state_hash = None  # A record must outlast changes to how a game keeps its state.
        if isinstance(entry, log.Act):
            entry.id = ""  # It is the client's own, and no part of the game.
    record = Record(
        format="tavola-record",
        format_version=1 if is_format_1 else FORMAT_VERSION,
        format_1_entries=0 if is_format_1 else format_1_entries,
        table=header.id,
        game=setup.game,
        rules_version=setup.version,
        created=header.created,
        players=[RecordedPlayer(o.person.name, o.person.bot) for o in header.seats if o],
        options=setup.options,
        clock=setup.clock,
        seed=header.seed.hex(),
        seed_hash=seed_hash(header.seed),
        log=entries,
        result=header.outcome.result,
        checksum="",
    )
    record.checksum = _checksum(record)
    return record


def read_record(text: str) -> Record:
    try:
        version = msgspec.json.decode(text, type=_Heading).format_version
        if version > FORMAT_VERSION:
            raise RecordError(
                f"it has format {version}, from a newer Tavola; this one reads {FORMAT_VERSION}"
            )
        return msgspec.json.decode(text, type=Record)
    except msgspec.ValidationError as error:
        raise RecordError(f"it is no Tavola record, or has been tampered with: {error}") from None
    except (msgspec.DecodeError, RecursionError) as error:
        if "truncated" in str(error):
            raise RecordError("it is cut short: the file ends before the record does") from None
        raise RecordError(f"it is not valid JSON: {error}") from None


def verify(
    record: Record, versions: Sequence[type[Game]], published_hash: str | None = None
) -> None:
    """Raise a `RecordError` unless the record is a true game by its version of the rules."""
    rules = next((each for each in versions if each.version == record.rules_version), None)
    if rules is None:
        newest = max(each.version for each in versions)
        age = "newer" if record.rules_version > newest else "older"
        raise RecordError(
            f"it was made by {age} rules (version {record.rules_version}) than are installed "
            f"(version {newest})"
        )
    if seed_hash(bytes.fromhex(record.seed)) != record.seed_hash:
        raise _tampered("its seed does not match its hash")
    if published_hash is not None and published_hash.strip().lower() != record.seed_hash:
        raise _tampered("its seed is not the one whose hash was published")
    match = _play(record, rules)
    if match.result is None:
        raise RecordError(f"it is cut short: the game is not over after entry {match.seq}")
    if _canonical(match.result) != _canonical(record.result):
        raise _tampered("its log leads to another result")
    if _checksum(record) != record.checksum:
        raise _tampered("it is a legal game, but no longer matches its checksum")


def _play(record: Record, rules: type[Game]) -> Match[Any]:
    if not record.log:
        raise RecordError("it is cut short: its log is empty")
    if not isinstance(record.log[0], log.Start):
        raise _tampered("its log does not begin with the start")
    seq = 1
    try:
        match = Match(rules, len(record.players), record.options, bytes.fromhex(record.seed))
        if any(isinstance(entry, log.Undo) for entry in record.log):
            match.steps = []
        is_format_1 = record.format_version == 1
        match.format_1_entries = len(record.log) if is_format_1 else record.format_1_entries
        for entry in record.log[1:]:
            seq += 1
            match.enter(msgspec.structs.replace(entry))
    except Refusal as refusal:
        raise _tampered(f"entry {seq} is not legal: {refusal}") from None
    except Exception as error:
        raise RecordError(f"the game's code failed at entry {seq}: {error!r}") from None
    return match


def _tampered(how: str) -> RecordError:
    return RecordError(f"it has been tampered with: {how}")


def _checksum(record: Record) -> str:
    return hashlib.sha256(_canonical(msgspec.structs.replace(record, checksum=""))).hexdigest()


def _canonical(value: object) -> bytes:
    """Editors write 1.0 as 1, and may sort keys."""
    plain = _read_numbers_by_value(msgspec.json.encode(value))
    return msgspec.json.encode(plain, order="sorted")


def _by_value(number: str) -> float:
    return int(value) if (value := float(number)).is_integer() else value


_read_numbers_by_value = msgspec.json.Decoder(float_hook=_by_value).decode
