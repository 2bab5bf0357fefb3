"""One line per event, as text or JSON."""

import json
import logging
from datetime import UTC, datetime

from tavola.server.settings import LogSettings


class OneLine(logging.Formatter):
    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        event = {"time": time, "level": record.levelname.lower(), "message": record.getMessage()}
        if record.exc_info:
            event["error"] = self.formatException(record.exc_info)
        if self._as_json:
            return json.dumps(event)
        line = " ".join(event.values())
        return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in line)


def start_logging(settings: LogSettings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(OneLine(settings.format == "json"))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("tavola").setLevel(settings.level.upper())
    logging.getLogger("aiohttp.websocket").setLevel(logging.ERROR)  # It quotes clients' headers.
    logging.captureWarnings(True)
