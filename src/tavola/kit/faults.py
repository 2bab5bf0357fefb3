"""What `tavola check` finds, and the lines that replay it."""

from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

import msgspec

from tavola.rules import Game, Options, log

Kind: TypeAlias = Literal[
    "crash",
    "dead end",
    "endless",
    "legality",
    "side effect",
    "unseeded chance",
    "snapshot",
    "wire format",
    "leak",
    "resample",
    "invariant",
    "result",
    "bot",
    "encoder",
]

_SHORT_REPLAY = 20


@dataclass
class Trial:
    """One match as far as it has been played."""

    rules: type[Game]
    players: int
    options: Options
    seed: int
    entries: list[log.Entry] = field(default_factory=list)

    def changed_options(self) -> dict[str, Any]:
        plain, usual = map(msgspec.to_builtins, (self.options, self.rules.options_type()))
        return {name: value for name, value in plain.items() if usual.get(name) != value}

    def replay(self) -> list[str]:
        """Python that leads to the fault, given the game's names, `Match` and `log`."""
        options = f", options={changed!r}" if (changed := self.changed_options()) else ""
        start = f"Match({self.rules.__name__}, players={self.players}{options}, seed={self.seed})"
        return [f"match = {start}", *map(_as_python, self.entries)]


class Fault(AssertionError):
    """Something wrong with a game, with the match that shows it."""

    def __init__(self, kind: Kind, message: str, place: str = "") -> None:
        super().__init__(kind, message, place)
        self.kind = kind
        self.message = message
        self.place = place
        self.trial: Trial | None = None

    def describe(self, whole: bool = False) -> str:
        lines = [f"{self.kind}: {self.message}", *([f"  at {self.place}"] if self.place else [])]
        if self.trial:
            replay = self.trial.replay()
            if not whole and (extra := len(replay) - _SHORT_REPLAY) > 1:
                replay[1 : extra + 1] = [f"# ... {extra} more moves ..."]
            lines += ["", "Replay:", *(f"    {line}" for line in replay)]
        return "\n".join(lines)

    def __str__(self) -> str:
        return self.describe()


def _as_python(entry: log.Entry) -> str:
    if isinstance(entry, log.Act):
        return f"match.act({entry.seat}, {entry.action!r})"
    if isinstance(entry, log.Timer):
        return f"match.enter(match.next_timer())  # {entry.name}"
    return f"match.enter(log.{entry!r})"
