"""What a table's creator may choose."""

from typing import Annotated

from msgspec import Meta

from tavola.rules import HIDDEN, Options


class RenaissanceOptions(Options, frozen=True):
    open_piles: Annotated[
        bool,
        Meta(
            title="Open piles",
            description="Everyone may know the order of the development cards.",
        ),
        HIDDEN,
    ] = False
