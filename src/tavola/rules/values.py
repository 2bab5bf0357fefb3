"""The values that rules take and give."""

import re
from collections.abc import Sequence
from typing import Annotated, Literal, TypeAlias, dataclass_transform

from msgspec import Meta, Struct, field

from tavola.rules.emote import Emote

# The format lets a page show a player's name where it would show a number.
Seat: TypeAlias = Annotated[int, Meta(extra_json_schema={"format": "seat"})]

# In an option's `Annotated`, this keeps it out of the lobby's form.
HIDDEN = Meta(extra_json_schema={"hidden": True})


def snake_case(class_name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", class_name.rpartition(".")[2]).lower()


# Subclasses inherit `frozen`, but type checkers know that only from the decorator.
@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Action(Struct, frozen=True, tag=snake_case):
    """Something a seat does. `PlayCard(card=3)` travels as `{"type": "play_card", "card": 3}`."""


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Event(Struct, frozen=True, tag=snake_case):
    """Something that happened, for logs and animations. It travels as an action does."""


class Notice(Event, frozen=True, tag="tavola:notice"):
    """An event of the table itself, in any game."""

    what: Literal[
        "left",
        "returned",
        "handed_over",
        "skipped",
        "timed_out",
        "resigned",
        "aborted",
        "forfeit",
        "undone",
        "draw",
    ]
    seat: Seat | None = None


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Options(Struct, frozen=True, forbid_unknown_fields=True):
    """What a table's creator may choose. Every field needs a default."""


class Result(Struct, frozen=True, omit_defaults=True):
    """How a game ended. With no `scores`, each winner gets 1 and everyone else 0."""

    winners: Sequence[Seat]
    scores: Sequence[int | float] = ()
    reason: str = ""


class Piece(Struct, frozen=True):
    """How one viewer knows something that can be pointed at. `hidden` means face down."""

    id: int
    hidden: bool = False


class Refusal(Exception):
    """A request that changes nothing: a sentence for people, and a code for programs."""

    def __init__(
        self, message: str, code: str = "illegal", emote: Emote = Emote.ERROR_GENERIC
    ) -> None:
        super().__init__(message, code, emote)
        self.message = message
        self.code = code
        self.emote = emote

    def __str__(self) -> str:
        return self.message
