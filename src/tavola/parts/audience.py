"""Sets of viewers as bits: the lowest for the spectators, and then one for each seat.

Spectators know only what every seat knows, or a player could learn by watching. So their bit is
set in `EVERYONE` and in no other audience.
"""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from tavola.rules import Event, Play, Seat

Audience: TypeAlias = int
SeenBy: TypeAlias = Literal["everyone", "owner", "team", "others", "nobody"]
Viewers: TypeAlias = Seat | Iterable[Seat] | None  # None is everyone

EVERYONE: Audience = -1
NOBODY: Audience = 0


def bit_of(viewer: Seat | None) -> Audience:
    return 1 if viewer is None else 2 << viewer


def audience_of(viewers: Viewers) -> Audience:
    if viewers is None:
        return EVERYONE
    return bit_of(viewers) if isinstance(viewers, int) else sum(map(bit_of, set(viewers)))


def seats_in(audience: Audience, players: int) -> list[Seat]:
    return [seat for seat in range(players) if audience & (2 << seat)]


def tell(play: Play, audience: Audience, event: Event, others: Event) -> None:
    if audience == EVERYONE:
        play.emit(event)
    else:
        play.emit(event, to=seats_in(audience, play.players), others=others)
