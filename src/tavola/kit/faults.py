"""What `tavola check` finds, and the lines that replay it."""

from collections.abc import Sequence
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


def difference(first: Any, second: Any, path: str) -> str:
    """The first place where two unequal values differ, and what each holds there."""
    for name, one, other in _parts(first, second):
        if one != other:
            return difference(one, other, path + name)
    return f"{path} is {_brief(first)} in one and {_brief(second)} in the other"


def _parts(first: Any, second: Any) -> Sequence[tuple[str, Any, Any]]:
    if type(first) is not type(second):
        return ()
    if isinstance(first, msgspec.Struct):
        return [(f".{n}", getattr(first, n), getattr(second, n)) for n in first.__struct_fields__]
    if isinstance(first, dict) and first.keys() == second.keys():
        return [(f"[{key!r}]", first[key], second[key]) for key in first]
    if isinstance(first, list | tuple) and len(first) == len(second):
        return [(f"[{index}]", first[index], second[index]) for index in range(len(first))]
    return ()


def _brief(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 120 else text[:117] + "..."


def _as_python(entry: log.Entry) -> str:
    if isinstance(entry, log.Act):
        return f"match.act({entry.seat}, {entry.action!r})"
    if isinstance(entry, log.Timer):
        return f"match.enter(match.next_timer())  # {entry.name}"
    return f"match.enter(log.{entry!r})"
