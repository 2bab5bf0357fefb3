"""The messages of the native socket and the bodies of the HTTP API."""

# So a new message or body needs no second listing here.
# ruff: noqa: F403
from tavola.protocol.messages import *
from tavola.protocol.people import *
from tavola.protocol.tables import *
from tavola.protocol.tournaments import *
from tavola.protocol.welcome import *
