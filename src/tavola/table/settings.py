"""The operator's numbers for life at a table."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

Amount: TypeAlias = Annotated[float, Meta(ge=0, le=1e9)]
Whole: TypeAlias = Annotated[int, Meta(ge=0)]


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    """A part of the settings file. An unknown key in it is an error."""


class TableSettings(Section, frozen=True):
    evict_s: Amount = 60  # in memory with nobody connected
    grace_s: Amount = 30  # to reconnect after a restart or a dropped link, before being absent
    waiting_expiry_s: Amount = 86400  # a waiting table with nobody connected
    retention_days: Amount = 0  # for finished tables; 0 keeps them
    history: Whole = 2000  # the most log entries that one `since` reaches back
    handover_after_s: Amount = 86400  # gone, before a seat can be given to someone else
    # A game that passes either of these is taken to be endless, and is set aside.
    entries: Whole = 200_000
    entries_without_players: Whole = 10_000  # in a row, from timers and the server's bots


class PresenceSettings(Section, frozen=True):
    emote_burst: Amount = 3
    emotes_per_s: Amount = 0.5
    mouse_per_s: Amount = 10
    frame_bytes: Whole = 1024
    frames_per_5_s: Whole = 500


class ChatSettings(Section, frozen=True):
    line_length: Whole = 500
    burst: Amount = 8
    lines_per_s: Amount = 1
    lines_per_table: Whole = 10000


class CoreSettings(Section, frozen=True):
    tables: TableSettings = TableSettings()
    presence: PresenceSettings = PresenceSettings()
    chat: ChatSettings = ChatSettings()
