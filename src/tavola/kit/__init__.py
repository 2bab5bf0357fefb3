"""For a game's author and for bot writers: checks, the arena, a workbench, learning."""

from tavola.kit.checks import check
from tavola.kit.faults import Fault
from tavola.kit.match_checker import Report

__all__ = ["Fault", "Report", "check"]
