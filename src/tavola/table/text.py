"""What people may type as a name or a line of chat."""

import unicodedata

from tavola.rules import Refusal

_UNSEEN = {"Zs", "Cf", "Mn"}  # spaces, marks of format, and accents with nothing to sit on
_BREAKS_AND_CONTROLS = {"Cc", "Cs", "Zl", "Zp"}


def checked_name(text: str, longest: int) -> str:
    too_long = f"A name has at most {longest} characters."
    unprintable = "A name cannot hold a line break or a control character."
    return _checked(text, longest, too_long, "A name cannot be empty.", unprintable)


def checked_line(text: str, longest: int) -> str:
    too_long = f"A line of chat has at most {longest} characters."
    unprintable = "A line of chat cannot hold a line break or a control character."
    return _checked(text, longest, too_long, "A line of chat cannot be empty.", unprintable)


def _checked(text: str, longest: int, too_long: str, empty: str, unprintable: str) -> str:
    """The text as typed, or a `Refusal` with the reason. A `longest` of 0 is no limit."""
    if longest and len(text) > longest:
        raise Refusal(too_long, "bad_request")
    if all(unicodedata.category(character) in _UNSEEN for character in text):
        raise Refusal(empty, "bad_request")
    if any(unicodedata.category(character) in _BREAKS_AND_CONTROLS for character in text):
        raise Refusal(unprintable, "bad_request")
    return text
