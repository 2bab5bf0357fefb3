"""What people may type as a name or a line of chat."""

import unicodedata

from tavola.rules import Refusal

_UNSEEN = {"Zs", "Cf", "Mn"}  # spaces, marks of format, and accents with nothing to sit on
_BREAKS_AND_CONTROLS = {"Cc", "Cs", "Zl", "Zp"}


def checked_text(text: str, what: str, longest: int) -> str:
    """The text as typed, or a `Refusal` with the reason. A `longest` of 0 is no limit."""
    if longest and len(text) > longest:
        raise Refusal(f"{what} has at most {longest} characters.", "bad_request")
    if all(unicodedata.category(character) in _UNSEEN for character in text):
        raise Refusal(f"{what} cannot be empty.", "bad_request")
    if any(unicodedata.category(character) in _BREAKS_AND_CONTROLS for character in text):
        raise Refusal(f"{what} cannot hold a line break or a control character.", "bad_request")
    return text
