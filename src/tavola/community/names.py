"""Which names a player may have, and which names look alike."""

import re
import unicodedata
from contextlib import suppress
from functools import lru_cache

import precis_i18n
from confusable_homoglyphs import confusables

from tavola.rules import Refusal
from tavola.store.players import Name
from tavola.table.text import checked_name

LONGEST = 40

_NICKNAME = precis_i18n.get_profile("NicknameCasePreserved")  # RFC 8266
_FREE_FORM = precis_i18n.get_profile("FreeFormClass")
# Keyboards put the first after an emoji, and RFC 8266 refuses it. It allows the two blank symbols.
_TIDY = {0xFE0F: "", 0x2800: " ", 0x1D159: " "}
# Chinese, Japanese and Korean are written in several scripts at once.
_MIXABLE_SCRIPTS = ["COMMON", "INHERITED", "HAN", "HIRAGANA", "KATAKANA", "HANGUL", "BOPOMOFO"]


def checked(typed: str) -> str:
    """The name as it is kept and shown, or a `Refusal` with the reason."""
    try:
        name = _NICKNAME.enforce(checked_name(typed.translate(_TIDY), LONGEST))
    except UnicodeEncodeError:
        raise Refusal(
            "A name cannot hold an invisible or unknown character.", "bad_request"
        ) from None
    for word in re.split(r"[ ._-]", checked_name(name, LONGEST)):
        if confusables.is_mixed_script(word, _MIXABLE_SCRIPTS):
            raise Refusal("A word in a name cannot mix alphabets.", "bad_request")
    return name


def fitted(name: str) -> str:
    """A site's name for its user, who cannot be asked for another."""
    spaced = " ".join(name[: 4 * LONGEST].translate(_TIDY).split())
    with suppress(Refusal):
        return checked(spaced)
    return "".join(filter(_is_visible, spaced)).strip()[:LONGEST].strip() or "Player"


def compared(name: str) -> Name:
    """The name with the forms by which the store compares it."""
    return Name(name, unicodedata.normalize("NFKC", name).casefold().strip(), skeletons(name))


def skeletons(name: str) -> tuple[str, str]:
    """Two names look alike if they share one of these (Unicode Technical Standard 39).

    Case is folded first in one and last in the other, because "I" is both an "i" and an "l".
    """
    seen = filter(_is_visible, unicodedata.normalize("NFKC", name.translate(_TIDY)))
    name = " ".join("".join(seen).split())
    return _skeleton(name.casefold()), _skeleton(name)


def _skeleton(name: str) -> str:
    for _ in range(2):  # "0" becomes "O", and "M" becomes "m" and then "rn".
        name = unicodedata.normalize("NFD", name).translate(_PROTOTYPES).casefold()
    return name


@lru_cache(maxsize=4096)
def _is_visible(character: str) -> bool:
    with suppress(UnicodeEncodeError):
        return bool(_FREE_FORM.enforce(character))
    return False


def _prototypes() -> dict[int, str]:
    """Each confusable character, and the text that stands for all that look like it.

    The library lists both directions, so the prototype is the one with the most look-alikes.
    It wraps right-to-left characters in direction marks.
    """
    alike = confusables.confusables_data
    prototypes = {}
    for text, others in alike.items():
        prototype = max(text, others[0]["c"], key=lambda each: (len(alike[each]), len(each), each))
        if len(character := text.strip("\u200e")) == 1:
            prototypes[ord(character)] = prototype.strip("\u200e")
    return prototypes


_PROTOTYPES = _prototypes()
