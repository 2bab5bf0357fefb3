"""Play on a Tavola server from Python."""

from tavola.client.api import Client
from tavola.client.connection import Connection
from tavola.client.errors import Refused, Unreachable
from tavola.client.remote import play, play_tournament

__all__ = ["Client", "Connection", "Refused", "Unreachable", "play", "play_tournament"]
