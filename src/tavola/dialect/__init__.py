"""What a game's dialect is written against."""

from tavola.dialect.dialect import (
    Dialect,
    DialectSettings,
    Port,
    TcpDialect,
    TcpSettings,
    old_client,
)
from tavola.dialect.policy import Policy
from tavola.dialect.visit import Listener, Visit
from tavola.dialect.wire import Wire
from tavola.protocol import Clock, SeatInfo, State, TableInfo
from tavola.table.records import Person
from tavola.table.settings import Amount

__all__ = [
    "Amount",
    "Clock",
    "Dialect",
    "DialectSettings",
    "Listener",
    "Person",
    "Policy",
    "Port",
    "SeatInfo",
    "State",
    "TableInfo",
    "TcpDialect",
    "TcpSettings",
    "Visit",
    "Wire",
    "old_client",
]
