"""The old protocol's queue: the clients at one table, players first."""

from dataclasses import dataclass, field

from tavola import Result
from tavola.dialect import TableInfo
from tavola.games.hexbattle.dialect.client import Client


@dataclass(eq=False)
class Line:
    table_id: str | None
    clients: list[Client] = field(default_factory=list)
    after_game: bool = False  # its next table follows an `end`

    def unseated(self) -> list[Client]:
        return [client for client in self.clients if client.seat is None]

    def announce(self, table: TableInfo) -> None:
        """Tell each its place. Browsers and bots count too, so that places match seats."""
        seated = {client.seat: client for client in self.clients}
        standing = self.unseated()
        places: list[Client | None] = []
        for seat, plate in enumerate(table.seats):
            if seat in seated:
                places.append(seated[seat])
            elif plate is None:
                if standing:
                    places.append(standing.pop(0))
            elif not plate.deserted:
                places.append(None)
        places += standing
        for place, client in enumerate(places, 1):
            if client is not None:
                client.tell_place(len(places), place, table.status == "playing")

    def leave_table(self, result: Result | None) -> None:
        """After a game its players go behind the spectators, so that those get to play."""
        if result is not None:
            self.clients.sort(key=lambda client: -1 if client.seat is None else client.seat)
        for client in self.clients:
            client.leave_table(result)
        self.table_id, self.after_game = None, result is not None
