"""The keys of `[dialects.hexbattle]`."""

from typing import Annotated, Literal

from msgspec import Meta

from tavola.dialect import DialectSettings


class HexSettings(DialectSettings, frozen=True):
    dialect: Literal["both", "published"] = "both"  # `published` sends nothing that it lacks
    moving: Literal["pair", "path"] = "pair"  # a move's two ends, or its every step
    seats: Annotated[int, Meta(ge=2, le=5)] = 2
    auto_start: bool = True
    rematch_delay_s: Annotated[float, Meta(ge=1, le=86400)] = 5
    turn_timeout_s: Annotated[float, Meta(ge=0, le=86400)] = 120  # 0 is never
