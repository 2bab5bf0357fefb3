"""What a table's creator may choose."""

from typing import Annotated

from msgspec import Meta

from tavola.games.brawl.rules.characters import Character
from tavola.rules import HIDDEN, Options


class BrawlOptions(Options, frozen=True):
    countdown_s: Annotated[
        int,
        Meta(
            ge=0,
            le=10,
            title="Countdown",
            description="Seconds between the choice of characters and the deal.",
        ),
    ] = 3
    # What one round hands on to the next.
    characters: Annotated[tuple[Character | None, Character | None], HIDDEN] = (None, None)
    first_base: Annotated[int, Meta(ge=1, le=2**48), HIDDEN] = 1
