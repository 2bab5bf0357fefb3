"""Whether an event that tells a viewer more than the view does is a leak.

A settled challenge, opened bids and an accepted offer all tell more, and rightly. One step can look
like a leak by coincidence, so each kind of event is judged on several.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from tavola.kit.faults import Fault
from tavola.kit.probes import fault
from tavola.kit.steps import Outcome, Step
from tavola.kit.values import at, atoms, differences, walk
from tavola.rules import Seat

_JUDGEMENTS = 8
_REDRAWS = 12


@dataclass
class _Candidate:
    fault: Fault | None = None
    judged: int = 0
    leaks: int = 0


class LeakCandidates:
    def __init__(self) -> None:
        self._all: dict[object, _Candidate] = defaultdict(_Candidate)

    def add(self, kind: object, step: Step, message: str, is_leak: Callable[[], bool]) -> None:
        candidate = self._all[kind]
        if candidate.judged < _JUDGEMENTS:
            candidate.judged += 1
            if is_leak():
                candidate.leaks += 1
                candidate.fault = candidate.fault or _fault(step, message)

    def confirmed(self) -> Fault | None:
        leaks = (each.fault for each in self._all.values() if each.leaks >= each.judged * 0.75)
        return next(leaks, None)


def _fault(step: Step, message: str) -> Fault:
    found = fault(step.real.game, step.hook, "leak", message)
    found.trial = replace(step.trial, entries=[*step.trial.entries])
    return found


class EventDifference:
    """The kind of event in which two outcomes differ for a viewer, and its field that does."""

    def __init__(self, step: Step, other: Outcome, viewer: Seat | None) -> None:
        self.step = step
        self.viewer = viewer
        ours, theirs = step.real.events(viewer), other.events(viewer)
        pairs = zip([*ours, None], [*theirs, None], strict=False)
        first, second = next(pair for pair in pairs if pair[0] != pair[1])
        self.event_type = type(first or second)
        self.field = next(differences(first, second))[0][:1]

    def explains_the_view(self, others: Sequence[Outcome]) -> bool:
        """Whether some change in the view follows from this event, as a score from a card shown."""
        real = self.step.real
        shown = real.shown(self.viewer)
        varied = {path for each in others for path, *_ in differences(shown, self._shown(each))}
        first_with: dict[str, Outcome] = {repr(self._events(real)): real}
        for each in others:
            alike = first_with.setdefault(repr(self._events(each)), each)
            ours, theirs = self._shown(each), self._shown(alike)
            varied = {path for path in varied if at(ours, path) == at(theirs, path)}
        return bool(varied)

    def names_a_secret(self, others: Sequence[Outcome]) -> bool:
        """Whether the field's value always lies in one part of the state that is still hidden."""
        step, game, said = self.step, self.step.real.game, self._said(self.step.real)
        others = [each for each in others if self._said(each) != said]
        if not (self.field and others) or game.result():
            return False
        seats = step.seats if self.viewer is None else [self.viewer]
        guesses = [game.resample(seat, step.chance) for seat in seats for _ in range(_REDRAWS)]
        return any(
            all(self._said(each) <= atoms(at(each.game, path)) for each in others)
            and 2 * sum(said <= atoms(at(each.game, path)) for each in others) <= len(others)
            and not all(said <= atoms(at(guess, path)) for guess in guesses)
            for path, part in walk(game)
            if said <= atoms(part)
        )

    def _shown(self, outcome: Outcome) -> Any:
        return outcome.shown(self.viewer)

    def _events(self, outcome: Outcome) -> list[Any]:
        return [event for event in outcome.events(self.viewer) if type(event) is self.event_type]

    def _said(self, outcome: Outcome) -> Any:
        return atoms([at(event, self.field) for event in self._events(outcome)])
