"""A connection's tie to a table. It outlasts the table's being reloaded or moved."""

from collections.abc import Callable
from typing import Protocol

from tavola.protocol import Ping, UserUi
from tavola.rules import Refusal
from tavola.runtime.journal import not_stored
from tavola.table.effects import Viewer
from tavola.table.frames import error_frame
from tavola.table.inputs import Inbound
from tavola.table.records import Person


class Target(Protocol):
    """Where a link's messages go: a room here, or a relay to the node that has it."""

    def receive(self, link: "Link", message: Inbound) -> None: ...

    def disconnect(self, link: "Link") -> None: ...


class Link(Viewer):
    """`send` gets each frame in order, and must neither block nor raise. `end` says it is over."""

    __slots__ = ("closed", "end", "table_id", "target")

    def __init__(
        self,
        table_id: str,
        person: Person | None,
        send: Callable[[bytes], None],
        end: Callable[[Refusal], None],
        wants_legal: bool = True,
    ) -> None:
        super().__init__(person, send, wants_legal)
        self.table_id = table_id
        self.end = end
        self.target: Target | None = None
        self.closed = False

    def receive(self, message: Inbound) -> None:
        if self.target is not None:
            self.target.receive(self, message)
        elif not isinstance(message, Ping | UserUi):
            self.send(error_frame(not_stored(), getattr(message, "id", None)))

    def close(self) -> None:
        target, self.target, self.closed = self.target, None, True
        if target is not None:
            target.disconnect(self)
