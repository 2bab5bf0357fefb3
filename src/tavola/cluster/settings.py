"""The operator's numbers for a server on PostgreSQL."""

from typing import Annotated

from msgspec import Meta

from tavola.table.settings import Section


class ClusterSettings(Section, frozen=True):
    lease_s: Annotated[float, Meta(ge=0.5, le=600)] = 3  # a node this long silent loses its tables
    connections: Annotated[int, Meta(ge=1, le=1000)] = 8  # for queries; a node opens two more
