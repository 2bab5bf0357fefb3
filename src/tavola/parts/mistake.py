"""An author's mistake, reported at the author's own line."""

import inspect
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

_LIBRARY = str(Path(__file__).parent)
_DATACLASS_INIT = "<string>"


class Mistake(Exception):
    """Something wrong with a game's rules, as opposed to a player's wrong move."""

    def __init__(self, message: str, place: str = "") -> None:
        self.message = message
        self.place = place or place_of_caller()
        super().__init__(self.message, self.place)

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


def place_of_function(function: Callable[..., Any]) -> str:
    return f"{function.__code__.co_filename}:{function.__code__.co_firstlineno}"


def place_of_field(rules: type, name: str) -> str:
    """Where the class, or a base of it, declares the field. Without source, the caller's line."""
    for base in rules.__mro__:
        with suppress(OSError, TypeError):
            lines, first = inspect.getsourcelines(base)
            for number, line in enumerate(lines, first):
                if re.match(rf"\s+{name}\s*:", line):
                    return f"{inspect.getsourcefile(base)}:{number}"
    return place_of_caller()


def place_of_caller() -> str:
    frame = inspect.currentframe()
    while frame and frame.f_code.co_filename.startswith((_LIBRARY, _DATACLASS_INIT)):
        frame = frame.f_back
    return f"{frame.f_code.co_filename}:{frame.f_lineno}" if frame else ""
