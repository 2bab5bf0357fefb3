"""What nodes say to each other. A gateway has a client's connection, and an owner its table."""

from typing import TypeAlias

from msgspec import Struct

from tavola.table.commands import Command
from tavola.table.records import Person

# Nodes that differ in this refuse to share a database. Raise it with any change to these messages,
# to commands or to inbound messages that an older node could not read.
PROTOCOL = 2


# Questions travel as JSON, which carries any number that a client's JSON did.


class Open(Struct, tag=True):
    """Tie a link to a table. Its channel has the number that this was asked under."""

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


Question: TypeAlias = Open | Run | Info | Describe


class _Item(Struct, array_like=True, tag=True, gc=False):
    pass


# From a gateway


class Ask(_Item):
    number: int
    question: bytes


class Pass(_Item):
    channel: int
    message: bytes


class Close(_Item):
    channel: int


# From an owner


class Answer(_Item):
    number: int
    value: bytes


class Frame(_Item):
    channels: list[int]
    frame: bytes


class End(_Item):
    """A question is refused, or a channel is over. `untouched`: nothing unanswered was done."""

    number: int
    code: str
    message: str
    untouched: bool


class Resync(_Item):
    """Something that you sent was lost, so your channels here are over."""


Upstream: TypeAlias = Ask | Pass | Close
Downstream: TypeAlias = Answer | Frame | End | Resync
Item: TypeAlias = Upstream | Downstream
