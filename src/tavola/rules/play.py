"""All that rules can do besides changing their own state."""

from collections.abc import Iterable

from msgspec import Struct

from tavola.rules.chance import Chance
from tavola.rules.emote import Emote
from tavola.rules.values import Event, Seat

# An event and who hears it: these seats (None among them is the spectators), or everyone if None.
Told = tuple[Event, tuple[Seat | None, ...] | None]


class Play(Struct, eq=False):
    """Handed to the rules for one log entry. It collects what they announce."""

    players: int
    chance: Chance
    told: list[Told] = []
    timers: dict[str, float | None] = {}
    emotes: list[tuple[Seat, Emote]] = []

    def emit(
        self, event: Event, to: Seat | Iterable[Seat] | None = None, others: Event | None = None
    ) -> None:
        """Tell everyone, or only the seats in `to`. The rest then hear `others`, if it is given."""
        if to is None:
            self.told.append((event, None))
            return
        seats = (to,) if isinstance(to, int) else tuple(to)
        self.told.append((event, seats))
        if others is not None:
            rest = [seat for seat in range(self.players) if seat not in seats]
            self.told.append((others, (*rest, None)))

    def set_timer(self, name: str, seconds: float) -> None:
        """Have `on_timer(name)` called later. Timers are public; setting one again restarts it."""
        self.timers[name] = seconds

    def cancel_timer(self, name: str) -> None:
        self.timers[name] = None

    def emote(self, seat: Seat, emote: Emote) -> None:
        """Raise a server emote about `seat`. It must follow from public facts alone."""
        self.emotes.append((seat, emote))

    def events(self, viewer: Seat | None) -> list[Event]:
        """What this seat, or with None a spectator, has been told."""
        return [event for event, audience in self.told if audience is None or viewer in audience]
