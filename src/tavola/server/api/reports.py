"""Reporting to the moderators, where there are any."""

from tavola.community import reports
from tavola.protocol.moderation import NewReport
from tavola.server.api.endpoint import Endpoints
from tavola.server.services import Services
from tavola.table.records import Person

endpoints = Endpoints()

_REPORT_BYTES = 1000  # about the most that one stores


@endpoints.at("POST", "/api/reports")
async def report(services: Services, player: Person, address: str, body: NewReport) -> None:
    """Tell the moderators of a line of chat, or of a player."""
    services.limiter.spend("chat_bytes_per_hour", address, _REPORT_BYTES)
    await reports.add(services.runtime, player, body)
