"""What nodes say to each other. A relay's client has a player's socket; its server, the table."""

from typing import TypeAlias

from msgspec import Struct

from tavola.rules import Refusal
from tavola.runtime.journal import not_stored
from tavola.table.commands import Command
from tavola.table.records import Person

# Nodes that differ in this refuse to share a database. Raise it with any change to these messages,
# to commands or to inbound messages that an older node could not read.
PROTOCOL = 2


class NotApplied(Refusal):
    """The way to a table has broken, and nothing that is unanswered was stored."""

    def __init__(self) -> None:
        super().__init__(not_stored().message, "retry")


class Open(Struct, tag=True):
    """Tie a link to a table. Its channel has the number of this request."""

    table_id: str
    person: Person | None
    wants_legal: bool
    since: int | None


class Run(Struct, tag=True):
    table_id: str
    command: Command


class Info(Struct, tag=True):
    table_id: str
    asker: Person | None


class Describe(Struct, tag=True):
    """Those of the tables that are in memory."""

    table_ids: list[str]
    asker: Person | None


Request: TypeAlias = Open | Run | Info | Describe


class _Item(Struct, array_like=True, tag=True, gc=False):
    """Its `bytes` are JSON, which unlike MessagePack carries any number that a client sent."""


class Call(_Item):
    number: int
    request: bytes


class Forward(_Item):
    number: int
    message: bytes


class Close(_Item):
    number: int


class Reply(_Item):
    number: int
    value: bytes


class Deliver(_Item):
    numbers: list[int]
    message: bytes


class Refuse(_Item):
    """A call is refused, or a channel is over."""

    number: int
    code: str
    message: str
    not_applied: bool


class Reset(_Item):
    """Something that you sent was lost, so your channels here are over."""


class Heartbeat(_Item):
    has_database: bool


class Goodbye(_Item):
    """The sender has stopped, and its tables are free."""


ToServer: TypeAlias = Call | Forward | Close
ToClient: TypeAlias = Reply | Deliver | Refuse | Reset
Item: TypeAlias = ToServer | ToClient | Heartbeat | Goodbye
