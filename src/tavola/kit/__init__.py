"""For a game's author and for bot writers: checks, the arena, a workbench, learning."""

from tavola.kit.checks import check
from tavola.kit.examiner import Report
from tavola.kit.faults import Fault

__all__ = ["Fault", "Report", "check"]
